//! How a question was read, as chips. Each alternative is a follow-up question, read like any other.

use lienzo_shared::{
    Date, Lang, Period,
    api::conversation::{self, Alternative, Chip},
    domain::books::ContextView,
    messages,
    screen::dashboard::Scope,
    text::capitalize,
};

use super::{
    kinds::{Kind, Takes},
    reading::Reading,
};
use crate::book_names::BookNames;

messages! {
    question: "Pregunta", "Question";
    filter: "Filtro", "Filter";
    goal: "Meta", "Goal";
    no_filter: "Sin filtro", "No filter";
    and_then(words): "¿Y {words}?", "And {words}?";
    for_goal(name): "para {name}", "for {name}";
    in_total: "en total", "in total";
    personal: "en lo personal", "personal";
    business: "del negocio", "the business";
    both: "todo junto", "all together";
    this_month: "este mes", "this month";
    last_month: "el mes pasado", "last month";
    last_quarter: "los últimos 3 meses", "the last 3 months";
    this_year: "este año", "this year";
    last_year: "el año pasado", "last year";
}

fn alternative(lang: Lang, label: impl Into<String>, words: impl std::fmt::Display) -> Alternative {
    Alternative { label: label.into(), question: and_then(lang, words) }
}

fn chip(name: &str, value: impl Into<String>, alternatives: impl IntoIterator<Item = Alternative>) -> Chip {
    let value = value.into();
    let alternatives = alternatives.into_iter().filter(|other| other.label != value).collect();
    Chip { name: name.into(), value, alternatives }
}

/// For programs that read an answer. The page draws a query's chips from the screen itself.
pub fn of_query(scope: &Scope, today: Date, lang: Lang) -> Vec<Chip> {
    let filters = scope.labels.iter().skip(2).filter(|label| !label.starts_with("vs. "));
    let filters =
        filters.map(|label| chip(filter(lang), label, [alternative(lang, no_filter(lang), in_total(lang))]));
    scope.period.map(|shown| period_chip(shown, today, lang)).into_iter().chain(filters).collect()
}

/// `shown` is the period on the screen, which the tools chose if the question named none.
pub fn of_intent(
    reading: &Reading,
    (view, chosen): (ContextView, Option<String>),
    shown: Option<Period>,
    books: &BookNames,
    today: Date,
    lang: Lang,
) -> Vec<Chip> {
    let kind = reading.kind;
    let mut chips = vec![chip(question(lang), kind.entry().label.get(lang), [])];
    if kind.takes(Takes::Period) && !kind.takes(Takes::Future) {
        chips.extend(shown.map(|shown| period_chip(shown, today, lang)));
    }
    if let Some(chosen) = chosen.filter(|_| matches!(kind, Kind::Goal | Kind::WhatIf)) {
        let goals = books.goals.iter().map(|goal| alternative(lang, &goal.name, for_goal(lang, &goal.name)));
        chips.push(chip(goal(lang), chosen, goals));
    }
    if books.has_business && kind.is_per_context() {
        let contexts = [
            (ContextView::Personal, personal(lang)),
            (ContextView::Business, business(lang)),
            (ContextView::All, both(lang)),
        ];
        chips.push(chip(
            conversation::context_chip(lang),
            view.label(lang),
            contexts.map(|(view, words)| alternative(lang, view.label(lang), words)),
        ));
    }
    chips
}

fn period_chip(shown: Period, today: Date, lang: Lang) -> Chip {
    let others = [
        ("this_month", this_month(lang)),
        ("last_month", last_month(lang)),
        ("last_3_months", last_quarter(lang)),
        ("this_year", this_year(lang)),
        ("last_year", last_year(lang)),
    ];
    let others = others.into_iter().filter(|(name, _)| Period::named(name, today) != Ok(shown));
    chip(
        conversation::period_chip(lang),
        shown.label(lang),
        others.map(|(_, words)| alternative(lang, capitalize(words), words)),
    )
}
