//! What any card may say of itself: how things stand, or why it has nothing to show.

use serde::{Deserialize, Serialize};

use crate::{keyed_enum, text::Tone};

/// A computed judgement in a word or two: "Con retraso".
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub tone: Tone,
    pub label: String,
}

/// Why a card has nothing to show.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Empty {
    pub reason: EmptyReason,
    pub message: String,
}

keyed_enum! {
    /// Each reason has its own remedy.
    pub enum EmptyReason {
        /// The books hold nothing for this context or period: import a statement.
        NoData = "no_data",
        /// There is data, but the filter matches none of it: widen the period.
        NoMatch = "no_match",
        /// Too few months to tell: import older statements.
        TooLittleHistory = "too_little_history",
        /// There is no goal yet: create one.
        NoGoal = "no_goal",
        /// There is no budget yet: set one.
        NoBudget = "no_budget",
        /// There is no debt on record: enter one.
        NoDebt = "no_debt",
        /// No loan has been applied for: start an application.
        NoApplication = "no_application",
        /// The payments never end the debt: review its terms.
        Unpayable = "unpayable",
        /// An account's balance is needed and unknown: state it.
        NoBalance = "no_balance",
        /// The tool failed: try again.
        Failed = "failed",
    }
}
