//! The terms of a sum that a person reads.

use serde::{Deserialize, Serialize};

use crate::{keyed_enum, text::figure::Figure};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Term {
    pub operator: Operator,
    pub figure: Figure,
}

keyed_enum! {
    /// What a term does to those above it. The key is the sign to print.
    pub enum Operator {
        /// The first term, or one that the method's words refer to.
        Given = "",
        Plus = "+",
        Minus = "−",
        Times = "×",
        Over = "÷",
    }
}
