//! Figures and sentences. Every amount on screen goes through here, so the privacy switch misses none.

use leptos::prelude::*;
use lienzo_shared::{
    Lang,
    domain::untrusted::fold,
    text::{
        Segment, Text,
        figure::{Figure, Format},
    },
};

use crate::{
    action::Action,
    appearance::{is_private, use_lang},
};

/// Stands for any amount, whatever its size or sign.
const VEIL: &str = "•••••";
const STOPS: [char; 7] = ['.', ',', ';', ':', ')', '?', '!'];
/// Words that make an amount of the number before them, in either language.
const UNITS: [&str; 10] =
    ["k", "mil", "millon", "millones", "thousand", "million", "pesos", "dolares", "dollars", "euros"];
const CURRENCY_SIGNS: [char; 3] = ['$', '€', '£'];

/// A figure as the person may see it.
pub fn shown(figure: &Figure, lang: Lang, private: bool) -> String {
    if private && figure.format == Format::Currency && figure.value.is_some() {
        VEIL.into()
    } else {
        figure.display(lang)
    }
}

/// One figure, in tabular numerals. With a reference it is a button that opens it.
#[component]
pub fn Amount(
    figure: Figure,
    /// Writes a plus before a positive value.
    #[prop(optional)]
    signed: bool,
) -> impl IntoView {
    let lang = use_lang();
    let plus = signed && figure.value.is_some_and(|value| value.is_sign_positive() && !value.is_zero());
    let opens = figure.reference.clone().filter(|_| figure.value.is_some());
    let text = move || match shown(&figure, lang, is_private()) {
        digits if plus && digits != VEIL => format!("+{digits}"),
        text => text,
    };
    match opens {
        Some(reference) => view! {
            <button
                type="button"
                class="amount"
                aria-haspopup="dialog"
                data-action=Action::Open(reference).declare()
            >
                {text}
            </button>
        }
        .into_any(),
        None => view! { <span class="amount">{text}</span> }.into_any(),
    }
}

/// Words with figures among them.
#[component]
pub fn Sentence(
    text: Text,
    /// Its figures belong to another screen than the current one, so they cannot be opened.
    #[prop(optional)]
    past: bool,
) -> impl IntoView {
    let mut segments = text.0.into_iter().peekable();
    let mut parts = Vec::new();
    while let Some(segment) = segments.next() {
        parts.push(match segment {
            Segment::Words(text) => view! { <Words text /> }.into_any(),
            Segment::Figure(mut figure) => {
                figure.reference.take_if(|_| past);
                // A line may break after a button, which would strand the stop that follows it.
                let stop = match segments.peek_mut() {
                    Some(Segment::Words(next)) if next.starts_with(STOPS) => Some(next.remove(0).to_string()),
                    _ => None,
                };
                segments.next_if_eq(&Segment::Words(String::new()));
                view! { <span class="unbroken"><Amount figure />{stop}</span> }.into_any()
            }
        });
    }
    parts
}

/// Plain text that may have an amount written in it: a question, a filter, a bank's description.
#[component]
pub fn Words(#[prop(into)] text: String) -> impl IntoView {
    discreet(text)
}

/// The same text, for an attribute.
pub(crate) fn discreet(text: impl Into<String>) -> impl Fn() -> String + Clone {
    veiling(text.into(), false)
}

/// Text that the person wrote, in which a bare number may be an amount too.
pub(crate) fn discreet_own(text: impl Into<String>) -> impl Fn() -> String + Clone {
    veiling(text.into(), true)
}

fn veiling(text: String, is_own: bool) -> impl Fn() -> String + Clone {
    move || if is_private() { veil_amounts(&text, is_own) } else { text.clone() }
}

/// Hides each number that has a currency sign, cents or thousands, or that a word such as "mil" follows. In the
/// person's own text, it hides any other of three digits or more that is not a year.
fn veil_amounts(text: &str, is_own: bool) -> String {
    let is_unit =
        |word: &str| UNITS.contains(&fold(word.trim_matches(|c: char| !c.is_alphabetic())).as_str());
    let mut words = text.split(' ').peekable();
    let mut veiled = Vec::new();
    while let Some(mut word) = words.next() {
        let number = word.trim_matches(|c: char| !c.is_ascii_digit());
        let grouped = number.rsplit_once([',', '.']).is_some_and(|(_, last)| matches!(last.len(), 2 | 3));
        let is_bare = is_own && number.parse().is_ok_and(|it: u64| it >= 100 && !(2001..2050).contains(&it));
        let mut is_amount = is_bare || grouped || word.contains(CURRENCY_SIGNS) || is_unit(word);
        if number.is_empty() || word.contains('%') {
            is_amount = false;
        } else {
            while let Some(unit) = words.next_if(|next| is_unit(next) && !next.contains(char::is_numeric)) {
                (word, is_amount) = (unit, true);
            }
        }
        let stops = word.strip_prefix(word.trim_end_matches(STOPS)).unwrap_or_default();
        veiled.push(if is_amount { format!("{VEIL}{stops}") } else { word.to_owned() });
    }
    veiled.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hides_amounts_written_in_words_and_leaves_dates_and_rates() {
        assert_eq!(veil_amounts("¿Me alcanza con $18,000?", false), "¿Me alcanza con •••••?");
        assert_eq!(veil_amounts("desde 1.234,56\u{a0}€, o $2.5k", false), "desde •••••, o •••••");
        assert_eq!(veil_amounts("¿Y con 3 mil pesos, 5k o 20 mil?", false), "¿Y con •••••, ••••• o •••••?");
        assert_eq!(veil_amounts("CHF\u{a0}12.00 en total", false), "••••• en total");
        assert_eq!(
            veil_amounts("Dec 15, 2026 at 9.25% in 7-Eleven", false),
            "Dec 15, 2026 at 9.25% in 7-Eleven"
        );
        assert_eq!(veil_amounts("Top 10 de 2026: más de 5000", true), "Top 10 de 2026: más de •••••");
    }
}
