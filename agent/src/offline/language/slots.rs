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

/// What a contribution is for each of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Per {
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
            Self::Month => 12,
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
    /// The id of the loan that the screen is about.
    pub loan: Option<String>,
    pub amounts: Vec<Money>,
    /// "Los cinco más grandes".
    pub count: Option<u32>,
    pub per: Option<Per>,
}
