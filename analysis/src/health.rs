//! A score out of a hundred that sums up a context's finances. It is a guide, and keeps its parts.

use lienzo_ledger::{Books, Result, query::selection::Selection};
use lienzo_shared::{
    Decimal, Period,
    domain::{books::AccountType, money::round_half_up},
};

use crate::{
    emergency_fund::Fund,
    holdings::Holdings,
    months::{Average, UsualMonth},
};

/// A common guide for how much of an income to keep.
pub const HEALTHY_RATE_PCT: Decimal = Decimal::from_parts(20, 0, 0, false, 0);
pub const LOW_RATE_PCT: Decimal = Decimal::TEN;

const STRONG: u8 = 75;
const FAIR: u8 = 50;
/// A score from no more than this much of the weight would mislead.
const LEAST_WEIGHT: Decimal = Decimal::from_parts(50, 0, 0, false, 0);

pub struct Health {
    /// Saving, as a percentage of income.
    pub saving: Part,
    /// The months that the emergency fund covers.
    pub cushion: Part,
    /// Loan payments, as a percentage of income.
    pub loans: Part,
    /// Card debt, as a percentage of the liquid money.
    pub cards: Part,
    pub fund: Option<Fund>,
    pub loan_payments: Average,
}

/// One measure, scored on a straight line from its worst value to its best.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Part {
    /// `None` where the books cannot tell. Such a part does not count.
    pub measure: Option<Decimal>,
    pub worst: Decimal,
    pub best: Decimal,
    pub weight_pct: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grade {
    Strong,
    Fair,
    Fragile,
}

impl Grade {
    pub fn of(score: Decimal) -> Self {
        match score {
            _ if score >= STRONG.into() => Self::Strong,
            _ if score >= FAIR.into() => Self::Fair,
            _ => Self::Fragile,
        }
    }
}

impl Part {
    pub fn score(&self) -> Option<Decimal> {
        let position = (self.measure? - self.worst) / (self.best - self.worst);
        Some(round_half_up(position.clamp(Decimal::ZERO, Decimal::ONE) * Decimal::ONE_HUNDRED, 0))
    }
}

impl Health {
    pub async fn of(books: &Books, holdings: &Holdings, usual: &UsualMonth) -> Result<Self> {
        let repaid =
            Selection::of(usual.view, Period::ALL_TIME).in_category("loan_payment".into()).spending();
        let loan_payments = usual.months.average(books, &repaid).await?;
        let loan_load = (-loan_payments.amount().unwrap_or_default()).percent_of(usual.income());
        let on_cards = holdings.total(|kind| kind == AccountType::CreditCard);
        let card_load =
            on_cards.zip(holdings.liquid()).and_then(|(balance, liquid)| (-balance).percent_of(liquid));
        let fund = Fund::of(holdings, usual);
        let target_months = fund.map_or(Decimal::ONE, |fund| fund.target_months);
        let part =
            |measure, worst: u8, best, weight_pct| Part { measure, worst: worst.into(), best, weight_pct };
        Ok(Self {
            saving: part(usual.saving().percent_of(usual.income()), 0, HEALTHY_RATE_PCT, 30),
            cushion: part(fund.map(|fund| fund.months_covered), 0, target_months, 30),
            loans: part(loan_load, 50, Decimal::TEN, 20),
            cards: part(card_load, 100, Decimal::TEN, 20),
            fund,
            loan_payments,
        })
    }

    /// The mean of the parts by their weights. `None` where too few of them can be measured.
    pub fn score(&self) -> Option<Decimal> {
        let parts = [self.saving, self.cushion, self.loans, self.cards];
        let measured =
            || parts.iter().filter_map(|part| Some((part.score()?, Decimal::from(part.weight_pct))));
        let weights: Decimal = measured().map(|(_, weight)| weight).sum();
        let points: Decimal = measured().map(|(score, weight)| score * weight).sum();
        (weights > LEAST_WEIGHT).then(|| round_half_up(points / weights, 0))
    }
}
