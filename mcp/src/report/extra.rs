//! The parts of a result that are neither figures nor sentences. Each says what kind of thing it holds, and that
//! decides who may see it.

use lienzo_shared::screen::cards::Row;
use serde_json::{Value, json};

use crate::schema::object;

pub(crate) enum Extra {
    /// An id, a state or an instruction: what a caller needs to go on. It tells nothing of anyone's money.
    Handle(Value),
    /// Accounts, goals or loans.
    Records(Vec<Record>),
    /// Sums, groups, dates or words: anything else that is not a single transaction.
    Aggregate(Value),
    Transactions(Vec<Row>),
    /// Single invoices, with their RFCs.
    Invoices(Vec<Value>),
    /// A query's groups, each with whether it gives away a single transaction.
    Groups(Vec<(Value, bool)>),
    /// The same, where each also lists its `transactionIds`.
    Items(Vec<(Value, bool)>),
}

/// One record, as two JSON objects.
pub(crate) struct Record {
    /// Its id, its name and whatever else it takes to ask about it.
    pub identity: Value,
    pub figures: Value,
}

impl Extra {
    pub(super) fn to_json(&self) -> Value {
        match self {
            Self::Handle(value) | Self::Aggregate(value) => value.clone(),
            Self::Records(records) => records.iter().map(Record::to_json).collect(),
            Self::Groups(groups) | Self::Items(groups) => {
                groups.iter().map(|(group, _)| group.clone()).collect()
            }
            Self::Invoices(invoices) => invoices.clone().into(),
            Self::Transactions(rows) => rows.iter().map(row_to_json).collect(),
        }
    }
}

impl Record {
    fn to_json(&self) -> Value {
        object(self.identity.clone()).into_iter().chain(object(self.figures.clone())).collect()
    }
}

fn row_to_json(row: &Row) -> Value {
    object(json!(row)).into_iter().filter(|(key, value)| key != "color" && !value.is_null()).collect()
}
