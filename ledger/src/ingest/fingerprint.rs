//! What identifies a row as its source gave it, whatever the person edits later.

use lienzo_shared::{Date, Money};
use lienzo_statements::{Row, words};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fingerprint {
    pub date: Date,
    pub amount: Money,
    pub wording: u64,
    pub bank_id: Option<u64>,
    /// Its id in the books that exported it.
    pub exported_as: Option<u64>,
}

impl Fingerprint {
    pub fn plain(date: Date, amount: Money, description: &str) -> Self {
        Self { date, amount, wording: hash(&words(description)), bank_id: None, exported_as: None }
    }

    /// In our own export, a row's id is not the bank's.
    pub fn of(row: &Row, is_export: bool) -> Self {
        let id = row.bank_id.as_deref().map(hash);
        let (bank_id, exported_as) = if is_export { (None, id) } else { (id, None) };
        Self { bank_id, exported_as, ..Self::plain(row.date, row.amount, &row.description) }
    }

    /// The date, the amount in minor units, and each hash in hexadecimal, the export's after an `@`.
    pub fn stored(self) -> String {
        let id =
            (self.bank_id.map(|id| format!(" {id:x}"))).or(self.exported_as.map(|id| format!(" @{id:x}")));
        format!("{} {} {:x}{}", self.date, self.amount.minor(), self.wording, id.unwrap_or_default())
    }

    pub fn parse(stored: &str) -> Option<Self> {
        let mut parts = stored.split(' ');
        let (date, minor) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        let (wording, id) = (from_hex(parts.next()?)?, parts.next().unwrap_or_default());
        let exported_as = id.strip_prefix('@').and_then(from_hex);
        Some(Self { date, amount: Money::from_minor(minor), wording, bank_id: from_hex(id), exported_as })
    }
}

pub(super) fn from_hex(text: &str) -> Option<u64> {
    u64::from_str_radix(text, 16).ok()
}

/// FNV-1a. It is stored, so it must never change, as the standard library's hasher may.
pub(super) fn hash(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
