//! Why a call gave no result.

use lienzo_shared::{Lang, limits, messages, screen::plan::Fault};

use crate::Role;

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The call itself is wrong. Nothing was changed.
    Faults(Vec<Fault>),
    Refused(Refusal),
    Ledger(lienzo_ledger::Error),
}

/// A well-formed call that cannot be done, for a reason that the person should read.
#[derive(Debug)]
pub(crate) enum Refusal {
    NoApplication,
    NotAnAmount,
    NoChangeToUndo,
    ConfirmInApp { web_url: String },
    NoEditToUndo,
    NoScreenToSave,
    TooManyPins,
    NothingToBudget,
    BudgetStands,
}

messages! {
    none_started: "No hay ninguna solicitud de préstamo. Pide una nueva.", "There is no loan application. Ask for a new one.";
    not_an_amount: "Escribe el monto como 3500 o 3,500.50", "Write the amount as 3500 or 3,500.50";
    no_change_to_undo: "No hay un cambio del asistente que deshacer.", "There is no change by the assistant to undo.";
    confirm_in_app(url): "Los cambios solo se confirman en Lienzo: {url}/history", "Changes are confirmed only in Lienzo: {url}/history";
    no_edit_to_undo: "No hay nada que deshacer.", "There is nothing to undo.";
    no_screen_to_save: "Aún no hay una pantalla que guardar.", "There is no screen to save yet.";
    nothing_to_budget: "Para proponer un presupuesto hacen falta gastos clasificados que se repitan de un mes a otro. Importa más meses, o clasifica los que hay.",
        "Proposing a budget takes sorted spending that comes back from month to month. Import more months, or sort those that are there.";
    budget_stands: "Tu presupuesto ya es el que saldría de tus últimos meses.", "Your budget is already the one that your latest months would give.";
    too_many_pins(most): "Puedes fijar hasta {most} tarjetas.", "You can pin up to {most} cards.";
    off_screen: "Eso ya no está en la pantalla, que cambió desde otro lugar. Revísala e inténtalo de nuevo.",
        "That is no longer on the screen, which has changed elsewhere. Look it over and try again.";
    bad_period: "Ese periodo no se puede usar. Elige fechas reales, con el inicio antes del final.",
        "That period cannot be used. Choose real dates, with the start before the end.";
    bad_value: "Ese valor no se puede usar aquí. Prueba con otro.", "That value cannot be used here. Try another.";
}

impl Refusal {
    fn words(&self, lang: Lang) -> String {
        match self {
            Self::NoApplication => none_started(lang).into(),
            Self::NotAnAmount => not_an_amount(lang).into(),
            Self::NoChangeToUndo => no_change_to_undo(lang).into(),
            Self::ConfirmInApp { web_url } => confirm_in_app(lang, web_url),
            Self::NoEditToUndo => no_edit_to_undo(lang).into(),
            Self::NoScreenToSave => no_screen_to_save(lang).into(),
            Self::TooManyPins => too_many_pins(lang, limits::PINNED_CARDS),
            Self::NothingToBudget => nothing_to_budget(lang).into(),
            Self::BudgetStands => budget_stands(lang).into(),
        }
    }
}

impl Failure {
    pub fn at(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self::Faults(vec![Fault::new(path, message)])
    }

    /// `given` is not among the `valid` names of its kind.
    pub fn unknown<T: AsRef<str>>(path: &str, given: &str, valid: impl IntoIterator<Item = T>) -> Self {
        Self::at(path, not_one_of(given, valid))
    }

    /// A call's faults are for programs, in English. This is what to tell a person whose control made the call.
    pub fn for_person(&self, lang: Lang) -> Option<&'static str> {
        let Self::Faults(faults) = self else { return None };
        Some(match faults.first()?.path.rsplit('.').next()? {
            "componentId" | "figure" | "changeId" | "applicationId" => off_screen(lang),
            "period" | "from" | "to" | "months" => bad_period(lang),
            _ => bad_value(lang),
        })
    }

    /// The words of the error result.
    pub fn text(&self, role: Role, lang: Lang) -> String {
        match self {
            Self::Faults(faults) => faults.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"),
            Self::Refused(refusal) => refusal.words(lang),
            Self::Ledger(error) if role == Role::Person || error.is_unexpected() => error.for_person(lang),
            Self::Ledger(error) => error.in_detail(lang),
        }
    }
}

/// Says what was given, cut short, and what could have been.
pub(crate) fn not_one_of<T: AsRef<str>>(given: &str, valid: impl IntoIterator<Item = T>) -> String {
    let given: String = given.chars().take(limits::ID_CHARS).collect();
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

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}
