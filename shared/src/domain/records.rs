//! Records as the ledger stores them and as the person edits them.

use serde::{Deserialize, Serialize};

use super::{
    books::{AccountId, AccountType, CategoryId, Context, GoalId, Kind, TransactionId},
    categories::UNCATEGORIZED,
};
use crate::{Currency, Date, Decimal, Lang, Money};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Account {
    pub id: AccountId,
    pub name: String,
    pub account_type: AccountType,
    pub context: Context,
    pub currency: Currency,
    /// No more statements are expected for it.
    pub closed: bool,
    pub revision: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NewAccount {
    pub name: String,
    pub account_type: AccountType,
    pub context: Context,
    pub currency: Currency,
}

/// What the bank or the person says an account held at the end of a day. A debt is negative.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatedBalance {
    pub date: Date,
    pub amount: Money,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Transaction {
    pub id: TransactionId,
    pub revision: i64,
    pub account: AccountId,
    /// The account that holds its other side, if it is a linked transfer or owner's draw.
    pub paired_with: Option<AccountId>,
    pub terms: TransactionTerms,
}

/// In its account's currency. Money out is negative.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TransactionTerms {
    pub date: Date,
    pub amount: Money,
    pub kind: Kind,
    pub merchant: String,
    pub description: String,
    /// May be empty.
    pub note: String,
    /// One, or several where it is split. They add up to `amount`.
    pub lines: Vec<Line>,
}

impl TransactionTerms {
    /// Some line has a category.
    pub fn is_sorted(&self) -> bool {
        self.lines.iter().any(|line| line.category.as_str() != UNCATEGORIZED)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub amount: Money,
    pub category: CategoryId,
    pub context: Context,
}

/// A description that holds this folded text belongs in that category.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub pattern: String,
    pub category: CategoryId,
}

/// In the profile's currency.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GoalTerms {
    pub context: Context,
    pub name: String,
    pub target: Money,
    pub saved: Money,
    pub target_date: Option<Date>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    pub id: GoalId,
    pub revision: i64,
    #[serde(flatten)]
    pub terms: GoalTerms,
}

/// Units of the profile's currency for one unit of `currency`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rate {
    pub currency: Currency,
    pub date: Date,
    pub rate: Decimal,
}

/// What a person says about themselves. Any of the names may be empty.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ProfileTerms {
    pub name: String,
    /// `None` follows the browser.
    pub lang: Option<Lang>,
    pub region: String,
    pub currency: Currency,
    pub school: String,
    pub business_name: String,
    pub preferences: Preferences,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Preferences {
    pub prefers_charts: bool,
    pub prefers_kpis: bool,
    pub compact_view: bool,
    pub interested_in_investing: bool,
}

/// A loan as it stands today. It has no count of instalments: the term follows from the rest.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Debt {
    pub name: String,
    pub balance: Money,
    pub annual_rate_pct: Decimal,
    /// Each month, VAT included.
    pub payment: Money,
    pub prepayment_fee_pct: Decimal,
    /// Charged on the interest.
    pub vat_pct: Decimal,
}

/// A loan, or the part of a card's balance that bears interest. In the profile's currency.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Loan {
    pub id: String,
    pub revision: i64,
    pub context: Context,
    #[serde(flatten)]
    pub terms: Debt,
}
