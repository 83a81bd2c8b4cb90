//! An opened figure: the parts, then the total, then the rows.

use serde::{Deserialize, Serialize};

pub use super::arithmetic::{Operator, Term};
use super::{
    cards::Row,
    dashboard::{Provenance, Scope},
    plan::Source,
};
use crate::{Money, text::figure::Figure};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Explanation {
    pub figure: Figure,
    pub source: Source,
    pub scope: Scope,
    pub provenance: Vec<Provenance>,
    /// How it is worked out, or who stated it, in words.
    pub method: Option<String>,
    /// Its arithmetic, read from the top. Each part can be opened in turn.
    pub terms: Vec<Term>,
    /// The transactions that add up to it, where it is a sum of transactions.
    pub rows: Option<RowPage>,
}

/// Some of the rows behind a figure. Each amount is signed as it counts towards the figure.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RowPage {
    pub rows: Vec<Row>,
    pub offset: u32,
    /// Of all the rows, not only this page.
    pub count: u32,
    pub sum: Money,
}
