//! The particulars of a question, which a follow-up may inherit.

use lienzo_shared::{Money, domain::books::ContextView};
use serde::{Deserialize, Serialize};

use super::{Name, When};

/// Money out, or money in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Spending,
    Income,
}

impl Side {
    /// What the tools call this kind of transaction.
    pub fn key(self) -> &'static str {
        match self {
            Self::Spending => "expense",
            Self::Income => "income",
        }
    }
}

/// What an average or a contribution is for each of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Per {
    Transaction,
    Day,
    Week,
    Quincena,
    Month,
    Year,
}

impl Per {
    /// An amount for each of these, as so much a month.
    pub fn monthly(self, amount: Money) -> Money {
        let times_a_year = match self {
            Self::Day => 365,
            Self::Week => 52,
            Self::Quincena => 24,
            Self::Month | Self::Transaction => 12,
            Self::Year => 1,
        };
        amount.times(times_a_year).over(12).unwrap_or(amount)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Slots {
    pub side: Option<Side>,
    pub context: Option<ContextView>,
    pub periods: Vec<When>,
    pub names: Vec<Name>,
    pub at_least: Option<Money>,
    pub at_most: Option<Money>,
    pub amounts: Vec<Money>,
    /// "Los cinco más grandes".
    pub count: Option<u32>,
    pub per: Option<Per>,
}

impl Slots {
    pub fn has_bounds(&self) -> bool {
        self.at_least.is_some() || self.at_most.is_some()
    }
}
