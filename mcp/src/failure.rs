//! Why a call gave no result.

use lienzo_shared::{Lang, plan::Fault};

use crate::Role;

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The call itself is wrong. Nothing was changed.
    Faults(Vec<Fault>),
    Ledger(lienzo_ledger::Error),
}

impl Failure {
    pub fn at(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self::Faults(vec![Fault::new(path, message)])
    }

    /// `given` is not among the `valid` names of its kind.
    pub fn unknown<T: AsRef<str>>(path: &str, given: &str, valid: impl IntoIterator<Item = T>) -> Self {
        Self::at(path, not_one_of(given, valid))
    }

    /// The words of the error result.
    pub fn text(&self, role: Role, lang: Lang) -> String {
        match self {
            Self::Faults(faults) => faults.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"),
            Self::Ledger(error) if role == Role::Person || error.is_unexpected() => error.for_person(lang),
            Self::Ledger(error) => error.to_string(),
        }
    }
}

/// Says what was given, cut short, and what could have been.
pub(crate) fn not_one_of<T: AsRef<str>>(given: &str, valid: impl IntoIterator<Item = T>) -> String {
    let given: String = given.chars().take(lienzo_shared::limits::ID_CHARS).collect();
    let valid: Vec<String> = valid.into_iter().map(|name| name.as_ref().to_owned()).collect();
    if valid.is_empty() {
        format!("{given:?} is unknown, and there are none to choose from")
    } else {
        format!("{given:?} is not one of: {}", valid.join(", "))
    }
}

/// `child` inside `parent`: `components[0]` and `args.period` give `components[0].args.period`.
pub(crate) fn path_in(parent: &str, child: &str) -> String {
    let dot = if parent.is_empty() || child.is_empty() { "" } else { "." };
    format!("{parent}{dot}{child}")
}

/// The same faults, as seen from the document that holds them at `parent`.
pub(crate) fn within(parent: &str, faults: Vec<Fault>) -> impl Iterator<Item = Fault> {
    faults.into_iter().map(move |fault| Fault { path: path_in(parent, &fault.path), ..fault })
}

impl From<lienzo_ledger::Error> for Failure {
    fn from(error: lienzo_ledger::Error) -> Self {
        Self::Ledger(error)
    }
}

impl From<Vec<Fault>> for Failure {
    fn from(faults: Vec<Fault>) -> Self {
        Self::Faults(faults)
    }
}
