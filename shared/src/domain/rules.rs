//! The person's rules: conditions on a transaction, and what to do with one that meets them all.

use serde::{Deserialize, Serialize};

use super::books::{AccountId, CategoryId, Context};
use crate::{Money, id_type, keyed_enum, labels};

id_type! {
    RuleId,
}

keyed_enum! {
    pub enum Direction {
        Out = "out",
        In = "in",
    }
}

labels!(pub Direction::label {
    Out: "Sale dinero", "Money out";
    In: "Entra dinero", "Money in";
});

/// What is empty asks nothing.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Conditions {
    /// The payee's whole name.
    pub payee: String,
    /// Part of the description, folded.
    pub text: String,
    /// Bounds on the size of the amount, in the account's currency.
    pub min_amount: Option<Money>,
    pub max_amount: Option<Money>,
    pub account: Option<AccountId>,
    pub direction: Option<Direction>,
}

/// What a rule or a bulk edit gives a transaction. What is empty is left alone.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Actions {
    /// One of the transfer kind makes it a transfer.
    pub category: Option<CategoryId>,
    pub payee: String,
    pub context: Option<Context>,
    /// Without their `#`.
    pub tags: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SortingRule {
    /// `None` until it is stored.
    pub id: Option<RuleId>,
    pub when: Conditions,
    pub then: Actions,
}
