//! Props of the cards that list things.

use serde::{Deserialize, Serialize};

use super::{Color, Status};
use crate::{
    Currency, Date, Money,
    books::{Context, GoalId, Kind, TransactionId},
    figure::Figure,
};

/// One line of a transaction; a split transaction has several.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Row {
    pub id: TransactionId,
    pub revision: i64,
    pub date: Date,
    pub merchant: String,
    /// The bank's words, with account numbers masked.
    pub description: String,
    pub category: String,
    pub color: Color,
    pub account: String,
    pub context: Context,
    pub kind: Kind,
    pub amount: Money,
    pub currency: Currency,
    pub note: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rows {
    pub rows: Vec<Row>,
    /// How many match, shown or not.
    pub count: u32,
    /// Of all that match. Opening it lists them all.
    pub total: Figure,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Goals {
    pub goals: Vec<GoalProgress>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GoalProgress {
    pub id: GoalId,
    pub revision: i64,
    pub name: String,
    pub target_date: Option<Date>,
    pub saved: Figure,
    pub target: Figure,
    /// A percentage, which may pass one hundred.
    pub progress: Figure,
    pub remaining: Figure,
    /// What it needs each month to be on time.
    pub required_monthly: Figure,
    /// What the person really saves each month.
    pub actual_monthly: Figure,
    pub status: Status,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Recurring {
    pub monthly_total: Figure,
    /// Soonest first.
    pub payments: Vec<RecurringPayment>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RecurringPayment {
    /// The latest charge, labelled with the merchant.
    pub amount: Figure,
    pub category: String,
    pub color: Color,
    /// "Mensual".
    pub cadence: String,
    pub next_date: Date,
    /// By what percentage a fixed price last went up; the label says when.
    pub price_rise: Option<Figure>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Products {
    /// Best first within each category.
    pub products: Vec<Product>,
    /// Says that they are examples, not offers.
    pub note: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Product {
    pub name: String,
    pub provider: String,
    /// Its terms in a few words, with no figures.
    pub terms: String,
    /// The same labels for every product: rate, fee, minimum, and what an amount would earn or cost.
    pub figures: Vec<Figure>,
    pub best: bool,
}
