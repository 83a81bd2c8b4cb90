//! Fills a plan's placeholders, so that no figure on the screen is the agent's own.
//!
//! A placeholder renders with its own unit and sign, and a value that the plan supplied says so. A sentence in which
//! anything else could pass for a figure gives way to the computed one.

use lienzo_shared::{
    Decimal, Lang,
    domain::untrusted::fold,
    messages,
    screen::plan::{Plan, Source},
    text::{
        Piece, Text, pieces,
        wording::{could_be_an_amount, is_plain, is_unit, leads_to_a_year},
    },
};
use serde_json::Value;

use super::sentences::{own_words, placeholders, split};
use crate::report::Report;

messages! {
    assumed: " (supuesto)", " (assumed)";
    assumption: "Supuesto · {label}: {figure}.", "Assumed · {label}: {figure}.";
    quoted(name): "«{name}»", "“{name}”";
}

/// The fields that are whole sentences of the server's.
const SENTENCES: [&str; 12] = [
    "summary",
    "verdict",
    "next",
    "bill",
    "minimumDue",
    "credit",
    "instalments",
    "habit",
    "iva",
    "withheld",
    "ceiling",
    "deductions",
];
/// The fields that are dates.
const DATES: [&str; 2] = ["period", "against"];
/// Before a figure, these change its sign.
const SIGNS: [&str; 5] = ["menos", "minus", "negative", "negativo", "plus"];

pub(super) struct Filler<'a> {
    pub plan: &'a Plan,
    pub reports: Vec<(&'a Source, &'a Report)>,
    /// The names, dates and years that the plan's own words may repeat.
    pub known: Vec<String>,
    pub lang: Lang,
}

impl Filler<'_> {
    fn report(&self, id: &str) -> Option<&Report> {
        self.reports.iter().find(|(source, _)| source.id == id).map(|&(_, report)| report)
    }

    /// `own` is the source that answers in place of a sentence that fails and names none.
    pub fn text(&self, template: &str, own: Option<&str>) -> Text {
        let mut sentences: Vec<Text> = Vec::new();
        let apart = SENTENCES.iter().fold(template.replace(". ", ".\n"), |text, field| {
            text.replace(&format!(".{field}}} "), &format!(".{field}}}\n"))
        });
        // What is harmless in each sentence may not be so across them.
        let is_plain = is_plain(&own_words(template).replace('\n', " "), &self.known);
        for sentence in apart.lines() {
            let reports = || placeholders(sentence).filter_map(|(source, _)| self.report(source));
            // A sentence about a source with no data would read as a zero, so that source says why there is none.
            let filled = match reports().find(|report| report.has_no_figures()) {
                Some(empty) => empty.field("summary"),
                None if is_plain && self.stands_apart(sentence) => {
                    Some(Text::fill(sentence, |name| self.field(name)))
                }
                None => {
                    reports().next().or(own.and_then(|id| self.report(id))).and_then(|it| it.field("summary"))
                }
            };
            sentences.extend(filled.filter(|filled| !filled.is_empty() && !sentences.contains(filled)));
        }
        sentences.extend(self.unseen_assumptions(template));
        Text::sentences(sentences).capitalized()
    }

    /// `None` if it fails, or if a source that it names has nothing to say.
    pub fn title(&self, template: &str) -> Option<String> {
        let is_ready = |(source, _)| self.report(source).is_some_and(|report| !report.has_no_figures());
        (placeholders(template).all(is_ready)
            && is_plain(&own_words(template), &self.known)
            && self.stands_apart(template))
        .then(|| Text::fill(template, |name| self.field(name)).capitalized().plain(self.lang))
    }

    fn field(&self, name: &str) -> Option<Text> {
        let (id, key) = split(name);
        let &(source, report) = self.reports.iter().find(|(source, _)| source.id == id)?;
        let mut text = report.field(key)?;
        match report.figure(key) {
            Some((figure, _)) => {
                let is_given = report.assumptions.iter().any(|given| given.reference == figure.reference)
                    || figure
                        .currency
                        .and(figure.value)
                        .is_some_and(|value| source.args.values().any(|it| holds(it, value)));
                text.push(if is_given { assumed(self.lang) } else { "" });
            }
            None if SENTENCES.contains(&key) || DATES.contains(&key) => {}
            None if could_be_an_amount(&text.plain(self.lang)) => {
                text = quoted(self.lang, text.plain(self.lang)).into()
            }
            None => {}
        }
        Some(text)
    }

    /// Nothing touches a placeholder that could change how it reads: no sign, unit, letter or other placeholder.
    fn stands_apart(&self, sentence: &str) -> bool {
        let pieces = pieces(sentence);
        pieces.iter().enumerate().all(|(index, piece)| {
            let Piece::Placeholder(name) = piece else { return true };
            let [before, after] = [index.checked_sub(1), Some(index + 1)].map(|at| {
                match pieces.get(at.unwrap_or(usize::MAX)) {
                    Some(Piece::Words(words)) => Some(*words),
                    Some(Piece::Placeholder(_)) => None,
                    None => Some(""),
                }
            });
            let (Some(before), Some(after)) = (before, after) else { return false };
            let (id, key) = split(name);
            let is_last = index + 2 >= pieces.len();
            let is_year = DATES.contains(&key)
                && self.field(name).is_some_and(|it| it.plain(self.lang).parse::<u16>().is_ok());
            let is_figure = self.report(id).is_some_and(|report| report.figure(key).is_some());
            opens(before, is_figure)
                && closes(after, is_last)
                && (!is_year || leads_to_a_year(before) || before.is_empty() || before.ends_with(['(', ':']))
        })
    }

    /// What a quoted source was told to assume, where no card shows it.
    fn unseen_assumptions(&self, template: &str) -> Vec<Text> {
        let has_card = |id: &str| self.plan.components.iter().any(|card| card.source_id() == Some(id));
        let is_quoted = |id: &str| placeholders(template).any(|(source, _)| source == id);
        let unseen = self.reports.iter().filter(|(source, _)| is_quoted(&source.id) && !has_card(&source.id));
        let said = |figure: &lienzo_shared::text::figure::Figure| {
            let part = |name: &str| {
                Some(if name == "label" { figure.label.as_str().into() } else { figure.clone().into() })
            };
            Text::fill(assumption(self.lang), part)
        };
        unseen.flat_map(|(_, report)| &report.assumptions).map(said).collect()
    }
}

/// The words before a placeholder leave it as it is.
fn opens(before: &str, is_figure: bool) -> bool {
    let bare = before.trim_end_matches(['(', '«', '“', '"', '¿', '¡']);
    let last = fold(bare.split_whitespace().next_back().unwrap_or_default());
    (bare.is_empty() || bare.ends_with(' '))
        && !(is_figure && (last.ends_with(['-', '–']) || SIGNS.contains(&last.as_str()) || is_unit(&last)))
}

/// So do those after it. Unless they end the sentence, another placeholder follows them.
fn closes(after: &str, is_last: bool) -> bool {
    let bare = after.trim_start_matches(['.', ',', ';', ':', '?', '!', ')', '»', '”', '"', '…']);
    let folded = fold(bare);
    let mut next = folded.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let next = next.find(|word| !["de", "of", "por", "per", "y", "and", "en", "in"].contains(word));
    (bare.starts_with(' ') || bare.is_empty() && is_last)
        && (is_last || !after.trim().is_empty())
        && !next.is_some_and(|word| {
            is_unit(word) || word.starts_with(char::is_numeric) && bare.trim_start().starts_with(word)
        })
}

/// Whether an argument is this amount, or has it inside.
fn holds(argument: &Value, amount: Decimal) -> bool {
    match argument {
        Value::Array(items) => items.iter().any(|item| holds(item, amount)),
        Value::Object(fields) => fields.values().any(|field| holds(field, amount)),
        other => other.as_str().map_or(other.to_string(), str::to_owned).parse() == Ok(amount.abs()),
    }
}
