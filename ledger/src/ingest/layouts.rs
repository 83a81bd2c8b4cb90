//! What earlier files taught: the person's corrections, and what each account's files are like.

use std::collections::HashMap;

use lienzo_shared::{
    Date, Money, Period,
    api::importing::{Corrections, TableReading},
    domain::{
        books::{AccountId, ImportId},
        records::StatedBalance,
    },
};
use lienzo_statements::Statement;

use crate::{
    Books, Result,
    db::{FromRow, Row, from_row, sql},
};

/// The layout of whatever is no file.
pub(super) const OF_SOURCES: &str = "source:";

pub(super) struct Layouts {
    /// What version 1 kept of corrections, oldest first.
    old: Vec<Corrected>,
    /// Oldest first, with those of the import that is being planned.
    pub traces: Vec<Trace>,
}

from_row! {
    struct Corrected {
        account_id: AccountId,
        fingerprint: String,
        corrections: Corrections,
    }
}

/// What is kept of one statement.
pub(super) struct Trace {
    pub id: ImportId,
    pub account: AccountId,
    pub origin: String,
    /// See [`layout`]. Version 1 did not keep it for a file that printed its account's number.
    pub layout: Option<String>,
    pub digits: Option<String>,
    pub covers: Period,
    pub rows: usize,
    pub closing: Option<StatedBalance>,
    pub corrections: Corrections,
    /// Version 1 stored it.
    pub is_old: bool,
}

impl Trace {
    /// Whether the two look like readings of one file.
    pub fn is_file_of(&self, other: &Self) -> bool {
        let is_named_alike = self.origin == other.origin && self.covers.intersect(other.covers).is_some();
        (self.layout.is_none() || self.layout == other.layout)
            && (is_named_alike || (self.covers, self.rows) == (other.covers, other.rows))
    }
}

impl FromRow for Trace {
    fn from_row(row: &Row) -> Result<Self> {
        let (signature, layout): (Option<String>, Option<String>) =
            (row.get("signature")?, row.get("layout")?);
        let digits =
            signature.clone().filter(|signature| signature.bytes().all(|byte| byte.is_ascii_digit()));
        // Without digits, a signature of version 1 is the format, the account's type and the headings.
        let from_signature =
            || match signature.as_deref().map(|it| it.splitn(3, ' ').collect::<Vec<_>>()).as_deref() {
                None => Some(OF_SOURCES.to_owned()),
                Some([format, _, headings]) => Some(format!("{format}:{headings}")),
                Some(_) => None,
            };
        let closing = Option::<Date>::zip(row.get("closed_on")?, row.get::<Option<Money>>("closing_minor")?);
        Ok(Self {
            id: row.get("id")?,
            account: row.get("account_id")?,
            origin: row.get("origin")?,
            is_old: layout.is_none() && signature.is_some(),
            layout: layout.or_else(from_signature),
            digits,
            covers: Period::from_row(row)?,
            rows: row.get::<u32>("row_count")? as usize,
            closing: closing.map(|(date, amount)| StatedBalance { date, amount }),
            corrections: row.get::<Option<Corrections>>("corrections")?.unwrap_or_default(),
        })
    }
}

/// The same for every file laid out like this one: its format, a colon, and its headings.
pub(super) fn layout(statement: &Statement) -> String {
    format!("{}:{}", statement.format, statement.table.as_ref().map_or("", |table| &table.fingerprint))
}

impl Books {
    pub(super) async fn layouts(&self) -> Result<Layouts> {
        let corrected = sql!(
            "SELECT account_id, fingerprint, corrections FROM layouts WHERE profile_id = ? ORDER BY corrected_at",
            self.profile.id
        );
        let traces = sql!(
            "SELECT i.id, i.account_id, i.origin, i.signature, i.layout, i.covers_from AS first_day, i.covers_to AS last_day,
                    i.row_count, i.corrections, b.date AS closed_on, b.amount_minor AS closing_minor
             FROM imports i LEFT JOIN balances b
               ON b.profile_id = i.profile_id AND b.account_id = i.account_id AND b.import_id = i.id
             WHERE i.profile_id = ? AND i.published = 1 AND i.covers_from IS NOT NULL ORDER BY i.number, i.created_at",
            self.profile.id
        );
        Ok(Layouts { old: self.db.all(corrected).await?, traces: self.db.all(traces).await? })
    }
}

impl Layouts {
    pub fn traces_of<'a>(&'a self, account: &AccountId) -> impl Iterator<Item = &'a Trace> + Clone + use<'a> {
        let account = account.clone();
        self.traces.iter().filter(move |trace| trace.account == account)
    }

    /// By the fingerprint of their headings. Two banks may share their headings and still differ in signs and dates,
    /// so another account only lends what its columns mean.
    pub fn corrections(&self, account: Option<&AccountId>) -> HashMap<String, Corrections> {
        let old = self.old.iter().map(|it| (&it.account_id, it.fingerprint.as_str(), &it.corrections));
        let new = self
            .traces
            .iter()
            .filter_map(|it| Some((&it.account, it.layout.as_ref()?.split_once(':')?.1, &it.corrections)));
        let (mut lent, mut own) = (HashMap::new(), HashMap::<String, Corrections>::new());
        for (owner, fingerprint, corrections) in
            old.chain(new).filter(|(.., corrections)| !corrections.is_empty())
        {
            if Some(owner) == account {
                let earlier = own.entry(fingerprint.to_owned()).or_default();
                *earlier = corrections.clone().or(earlier);
            } else if corrections.columns.is_some() && !fingerprint.starts_with(TableReading::PDF_MARK) {
                lent.insert(
                    fingerprint.to_owned(),
                    Corrections { columns: corrections.columns.clone(), ..Corrections::default() },
                );
            }
        }
        lent.extend(own);
        lent
    }
}
