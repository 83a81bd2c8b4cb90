//! Questions to offer: to start with, after an answer, or in place of one.

use lienzo_shared::{Lang, messages};

use super::kinds::Kind::{self, *};
use crate::book_names::BookNames;

const OFFERED_AT_START: usize = 6;
const OFFERED_LATER: usize = 3;

messages! {
    total: "¿Cuánto gasté el mes pasado?", "How much did I spend last month?";
    by_category: "¿En qué se me va el dinero?", "Where does my money go?";
    by_merchant: "¿En qué comercios gasto más?", "Which stores do I spend the most at?";
    largest: "¿Cuál fue mi gasto más grande del mes pasado?", "What was my largest expense last month?";
    trend: "¿Cómo han cambiado mis gastos mes a mes?", "How has my spending changed month by month?";
    compared: "¿Gasté más este mes que el mes pasado?", "Did I spend more this month than last month?";
}

/// An intent's own question, or one about transactions.
#[derive(Clone, Copy)]
enum Offer {
    Of(Kind),
    Query(fn(Lang) -> &'static str),
}
use Offer::{Of, Query};

const STARTERS: [Offer; 10] = [
    Of(Overview),
    Query(by_category),
    Of(Goal),
    Of(Business),
    Of(Briefing),
    Of(Recommendations),
    Of(Recurring),
    Query(largest),
    Query(compared),
    Of(Balances),
];

pub fn starters(books: &BookNames, lang: Lang) -> Vec<String> {
    questions([], books, lang, OFFERED_AT_START)
}

/// The nearest kinds, made up with starters.
pub fn instead(nearest: Vec<Kind>, books: &BookNames, lang: Lang) -> Vec<String> {
    let first = [Query(total)].into_iter().chain(nearest.into_iter().map(Of));
    questions(first, books, lang, OFFERED_LATER)
}

pub fn after_query(books: &BookNames, lang: Lang) -> Vec<String> {
    questions([Query(by_merchant), Query(compared), Query(trend)], books, lang, OFFERED_LATER)
}

pub fn after(kind: Kind, books: &BookNames, lang: Lang) -> Vec<String> {
    let next: &[Offer] = match kind {
        Overview => &[Of(Goal), Query(by_category), Of(Business)],
        Goal | CreateGoal | WhatIf => &[Of(WhatIf), Of(Inflation), Of(Recommendations)],
        Products => &[Of(Invest), Of(EmergencyFund), Of(Borrow)],
        Inflation | Rates => &[Of(Business), Of(Invest), Of(EmergencyFund)],
        Business | Profit if !books.parties.is_empty() => {
            &[Of(Recommendations), Query(super::business::who_owes), Query(trend)]
        }
        Business | Profit => &[Of(Recommendations), Query(trend), Of(Recurring)],
        Balances | CashFlow => &[Of(Forecast), Of(Afford), Of(Budgets)],
        Debts | Prepay | Amortization | Payoff => &[Of(Prepay), Of(Amortization), Of(Payoff), Of(Health)],
        Borrow | LoanApplication => &[Of(Debts), Of(CashFlow), Of(Forecast)],
        Briefing | Bills | SafeToSpend => &[Of(Bills), Of(SafeToSpend), Of(Forecast), Of(Recurring)],
        Budgets | SetBudget => &[Of(ProposeBudget), Of(SafeToSpend), Query(by_category)],
        Savings | Afford | Forecast => &[Of(EmergencyFund), Of(Health), Of(Goal)],
        _ => &[Query(total), Of(Health), Of(Balances)],
    };
    let mut offered = questions(next.iter().copied(), books, lang, OFFERED_LATER + 1);
    offered.retain(|question| *question != kind.question(lang));
    offered.truncate(OFFERED_LATER);
    offered
}

fn questions(
    first: impl IntoIterator<Item = Offer>,
    books: &BookNames,
    lang: Lang,
    most: usize,
) -> Vec<String> {
    let question = |offer| match offer {
        Of(Goal | WhatIf) if books.goals.is_empty() => String::new(),
        Of(Business | Profit) if !books.has_business => String::new(),
        Of(ProposeBudget) if !books.has_data => String::new(),
        Of(kind) => kind.question(lang),
        Query(words) => words(lang).into(),
    };
    let mut offered = Vec::new();
    for question in first.into_iter().chain(STARTERS).map(question) {
        if offered.len() < most && !question.is_empty() && !offered.contains(&question) {
            offered.push(question);
        }
    }
    offered
}
