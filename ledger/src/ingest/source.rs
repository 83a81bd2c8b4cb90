//! What comes in from anything but a file.

use lienzo_shared::{
    Date, Money, Period,
    domain::{
        books::{Context, Kind},
        records::{NewAccount, StatedBalance},
    },
};

use crate::query::balances::CardBill;

/// Anything that can tell what happened in some accounts.
pub trait Source {
    fn feeds(self) -> Vec<Feed>;
}

/// What one account did over some days.
#[derive(Debug, Clone)]
pub struct Feed {
    /// Found by this name, also if it was created under it and renamed since; or else created.
    pub account: NewAccount,
    /// A file's name, or the name of the source.
    pub origin: String,
    /// The days that it accounts for, those with no entry included.
    pub covers: Period,
    pub balance: Option<StatedBalance>,
    pub card_bill: Option<CardBill>,
    pub entries: Vec<Entry>,
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub date: Date,
    /// Money out is negative.
    pub amount: Money,
    pub description: String,
    pub merchant: String,
    /// A category's id. Where it is empty, the merchant, category and kind are worked out as for a file's row.
    pub category: String,
    pub kind: Kind,
    /// Where it is not the account's.
    pub context: Option<Context>,
    /// The same on both sides of a transfer or an owner's draw.
    pub pair: Option<String>,
}
