//! Questions to offer: to start with, after an answer, or in place of one.

use lienzo_shared::Lang;

use super::kinds::Kind::{self, *};
use crate::book_names::BookNames;

const STARTERS: [Kind; 9] =
    [Overview, ByCategory, Goal, Business, Recurring, Recommendations, Largest, Compare, Balances];
const OFFERED_AT_START: usize = 6;
const OFFERED_LATER: usize = 3;

pub fn starters(books: &BookNames, lang: Lang) -> Vec<String> {
    questions(STARTERS, books, lang, OFFERED_AT_START)
}

/// The nearest kinds, made up with starters.
pub fn instead(nearest: Vec<Kind>, books: &BookNames, lang: Lang) -> Vec<String> {
    questions(nearest.into_iter().chain(STARTERS), books, lang, OFFERED_LATER)
}

pub fn after(kind: Kind, books: &BookNames, lang: Lang) -> Vec<String> {
    let next: &[Kind] = match kind {
        Overview => &[Goal, ByCategory, Business],
        Total | Share | List | LastTime => &[ByMerchant, Compare, Trend],
        ByCategory | ByMerchant | Largest | Count => &[Largest, Trend, Recurring],
        Average | Trend | Compare | ByMonth => &[ByCategory, CashFlow, Recommendations],
        Goal | CreateGoal | WhatIf => &[WhatIf, Inflation, Recommendations],
        Products => &[Invest, EmergencyFund, Borrow],
        Inflation | Rates => &[Business, Invest, EmergencyFund],
        Business | Profit => &[Recommendations, Trend, Recurring],
        Balances | CashFlow => &[Forecast, Afford, Budgets],
        Debts | Prepay | Amortization | Payoff => &[Prepay, Amortization, Payoff, Health],
        Borrow | LoanApplication => &[Debts, CashFlow, Forecast],
        Savings | Afford | Forecast => &[EmergencyFund, Health, Goal],
        _ => &[Total, Health, Balances],
    };
    questions(next.iter().copied().chain(STARTERS).filter(|next| *next != kind), books, lang, OFFERED_LATER)
}

fn questions(
    kinds: impl IntoIterator<Item = Kind>,
    books: &BookNames,
    lang: Lang,
    most: usize,
) -> Vec<String> {
    let suits = |kind: &Kind| match kind {
        Goal | WhatIf => !books.goals.is_empty(),
        Business | Profit => books.has_business,
        _ => true,
    };
    let mut offered = Vec::new();
    for question in kinds.into_iter().filter(suits).map(|kind| kind.question(lang)) {
        if offered.len() < most && !question.is_empty() && !offered.contains(&question) {
            offered.push(question);
        }
    }
    offered
}
