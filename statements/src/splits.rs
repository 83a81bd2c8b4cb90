//! A transaction that another app split over several categories.

use lienzo_shared::{Money, domain::books::Context};

use crate::{Part, Row, cells};

/// The category that marks a move between the person's own accounts.
pub const TRANSFER: &str = "transfer";

pub struct Share {
    pub amount: Money,
    pub category: String,
    pub note: String,
}

/// The rows of a split. A part that is a transfer becomes a row of its own, to be paired with its other side, and so
/// do the parts that go the other way: a transaction has one kind.
pub fn rows(whole: &Row, shares: Vec<Share>) -> Vec<Row> {
    let shares = shares.into_iter().filter(|share| share.amount != Money::ZERO);
    let (transfers, rest): (Vec<_>, Vec<_>) = shares.partition(|share| share.category == TRANSFER);
    let (received, paid): (Vec<_>, Vec<_>) = rest.into_iter().partition(|share| share.amount.is_positive());
    let groups = [paid, received].into_iter().chain(transfers.into_iter().map(|share| vec![share]));
    groups.filter(|group| !group.is_empty()).map(|group| row_of(whole, &group)).collect()
}

fn row_of(whole: &Row, shares: &[Share]) -> Row {
    let mut row =
        Row { amount: shares.iter().map(|share| share.amount).sum(), category: None, ..whole.clone() };
    let details = row.details.get_or_insert_default();
    let notes = shares.iter().map(|share| share.note.as_str());
    details.note = cells::tidy(&cells::describe([details.note.as_str()].into_iter().chain(notes)));
    match shares {
        [only] => row.category = (!only.category.is_empty()).then(|| only.category.as_str().into()),
        _ => {
            let part = |share: &Share| Part {
                amount: share.amount,
                category: share.category.clone(),
                context: Context::default(),
            };
            details.parts = shares.iter().map(part).collect();
        }
    }
    row
}
