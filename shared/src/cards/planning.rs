//! Props of the cards that look ahead: budgets and the forecast.

use serde::{Deserialize, Serialize};

use super::{Color, Series, Status};
use crate::{Date, Decimal, figure::Figure};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Budgets {
    /// All of them together.
    pub total: BudgetUse,
    /// The most used first.
    pub budgets: Vec<BudgetUse>,
    /// How much of the period has passed, while it is still running: the pace to keep.
    pub elapsed_pct: Option<Decimal>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BudgetUse {
    pub name: String,
    pub color: Color,
    pub spent: Figure,
    pub limit: Figure,
    /// Negative once the limit is passed.
    pub remaining: Figure,
    /// A percentage, which may pass one hundred.
    pub used: Figure,
    pub status: Status,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Forecast {
    pub lowest: Figure,
    pub lowest_on: Date,
    pub start: Figure,
    pub end: Figure,
    pub status: Status,
    /// The balance at the end of each day.
    pub series: Series,
    /// The largest payments and deposits expected, soonest first.
    pub upcoming: Vec<Expected>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Expected {
    pub date: Date,
    /// Labelled with what it is. Money out is negative.
    pub amount: Figure,
}
