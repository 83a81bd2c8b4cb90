//! What a statement has in common with one account.

use std::collections::HashMap;

use lienzo_shared::{
    Date, Money, Period,
    domain::{
        books::{AccountType, Kind},
        calendar::add_days,
        categories::BuiltIn,
        records::Account,
    },
};
use lienzo_statements::{Reconciliation, Row, Statement, merchants, words};

use super::{
    fingerprint::Fingerprint,
    layouts::{self, Layouts, Trace},
    part::Part,
};
use crate::{
    Books, Result,
    db::{from_row, sql},
};

/// Stored rows that are enough to tell whether a file is of their account.
const SAMPLE_ROWS: u32 = 5_000;
/// Words of a file's name that are about no one account.
const COMMON_WORDS: &str = "movimientos movimiento estado estados edo cta cuenta de del la el mi descarga reporte consulta copia final \
    mes statement statements transactions export download activity account history report copy month data file \
    ene enero jan january feb febrero february mar marzo march abr abril apr april may mayo jun junio june jul julio july ago agosto \
    aug august sep sept septiembre september oct octubre october nov noviembre november dic diciembre dec december";

/// How the rows of the days that both have compare.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Overlap {
    NoDays,
    Same { rows: usize },
    Partly,
    Different,
}

/// `None` where there is nothing to compare.
pub(super) struct Evidence {
    pub same_number: Option<bool>,
    pub overlap: Overlap,
    /// The day of the stored balance that the file's balances agree with, or `Some(None)` if they do not.
    pub chain: Option<Option<Date>>,
    pub same_layout: bool,
    pub same_name: bool,
    pub same_type: Option<bool>,
}

from_row! {
    struct Stored {
        fingerprint: Option<String>,
        date: Date,
        amount_minor: Money,
    }
}

/// What is left of "bbva_debito_2026-08.csv" names the account in every month's file.
pub(super) fn telling_words(file_name: &str) -> Vec<&str> {
    let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    let is_telling =
        |word: &&str| word.len() > 1 && !COMMON_WORDS.split_whitespace().any(|common| common == words(word));
    stem.split(|c: char| !c.is_alphabetic()).filter(is_telling).take(3).collect()
}

fn is_purchase(row: &Row) -> bool {
    let category = merchants::recognise(&row.description, false, false).category.and_then(BuiltIn::find);
    category.is_some_and(|category| category.kind == Kind::Expense)
}

/// Whether it is a credit card's, where the file shows that one way or the other.
fn is_of_card(statement: &Statement) -> Option<bool> {
    let is_paid = || {
        let received =
            statement.rows.iter().take(SAMPLE_ROWS as usize).filter(|row| row.amount.is_positive());
        received.into_iter().any(|row| {
            matches!(merchants::recognise(&row.description, true, false).category, Some("salary" | "sales"))
        })
    };
    let holds_money = statement.reconciliation == Reconciliation::Matches
        && statement.closing.is_some_and(|it| it.amount.is_positive())
        && statement.rows.iter().any(|row| row.amount.is_negative());
    (statement.account.account_type.map(|known| known == AccountType::CreditCard))
        .or_else(|| (holds_money || is_paid()).then_some(false))
}

impl Books {
    /// `planned` holds the statements that come before it in the same import.
    pub(super) async fn evidence(
        &self,
        statement: &Statement,
        file_name: &str,
        account: &Account,
        layouts: &Layouts,
        planned: &[Part],
    ) -> Result<Evidence> {
        let traces: Vec<_> = layouts.traces_of(&account.id).collect();
        let planned: Vec<_> = planned.iter().filter(|part| part.account.id == account.id).collect();
        let numbers: Vec<_> = traces.iter().filter_map(|trace| trace.digits.as_ref()).collect();
        let number = statement.account.last_digits.as_ref();
        let is_in_name = number.is_some_and(|digits| {
            digits.len() == 4 && words(&account.name).split(' ').any(|word| word == digits)
        });
        let name_of = |file_name: &str| words(&telling_words(file_name).join(" "));
        let (name, layout) = (name_of(file_name), Some(layouts::layout(statement)));
        let names = traces.iter().map(|trace| name_of(&trace.origin)).chain([words(&account.name)]);
        Ok(Evidence {
            same_number: number
                .filter(|_| is_in_name || !numbers.is_empty())
                .map(|digits| is_in_name || numbers.contains(&digits)),
            overlap: self.overlap(statement, account, &traces, &planned).await?,
            chain: self.chain(statement, account, &traces, &planned).await?,
            same_layout: traces.iter().any(|trace| trace.layout == layout),
            same_name: !name.is_empty() && names.into_iter().any(|known| known == name),
            same_type: is_of_card(statement)
                .map(|is_card| is_card == (account.account_type == AccountType::CreditCard)),
        })
    }

    /// The bank's rows of these days, the earliest first.
    async fn bank_rows(
        &self,
        account: &Account,
        days: Period,
        planned: &[&Part],
    ) -> Result<Vec<Fingerprint>> {
        let query = sql!("SELECT fingerprint, date, amount_minor FROM transactions l WHERE").then(self.visible()).then(sql!(
            "AND account_id = ? AND date BETWEEN ? AND ? AND deleted < 2 AND (import_id IS NOT NULL OR fingerprint IS NOT NULL)
             ORDER BY date LIMIT ?",
            account.id, days.from, days.to, SAMPLE_ROWS,
        ));
        let print = |row: Stored| {
            row.fingerprint.as_deref().and_then(Fingerprint::parse).unwrap_or(Fingerprint::plain(
                row.date,
                row.amount_minor,
                "",
            ))
        };
        let mut rows: Vec<_> = self.db.all(query).await?.into_iter().map(print).collect();
        rows.extend(
            planned
                .iter()
                .flat_map(|part| part.as_known(days, None).take(SAMPLE_ROWS as usize))
                .map(|known| known.print),
        );
        Ok(rows)
    }

    /// By day and amount, whatever the sign: which way a file's signs go depends on the account that is being chosen.
    async fn overlap(
        &self,
        statement: &Statement,
        account: &Account,
        traces: &[&Trace],
        planned: &[&Part],
    ) -> Result<Overlap> {
        let Some(span) = statement.span() else { return Ok(Overlap::NoDays) };
        let stored = self.bank_rows(account, span, planned).await?;
        let Some(days) = stored.iter().map(|print| Period::day(print.date)).reduce(Period::hull) else {
            return Ok(Overlap::NoDays);
        };
        let is_compared =
            |date: Date| days.contains(date) && traces.iter().any(|trace| trace.covers.contains(date));
        let rows: Vec<_> = statement.rows.iter().filter(|row| is_compared(row.date)).collect();
        let mut free = HashMap::<Money, Vec<Date>>::new();
        stored.iter().rev().for_each(|print| free.entry(print.amount.abs()).or_default().push(print.date));
        let is_stored = |row: &&&Row| {
            let Some(dates) = free.get_mut(&row.amount.abs()) else { return false };
            // Another format may date a row a few days apart.
            while dates.pop_if(|date| *date < add_days(row.date, -3)).is_some() {}
            dates.pop_if(|date| *date <= add_days(row.date, 3)).is_some()
        };
        let common = rows.iter().filter(is_stored).count();
        let (fewer, more) = (rows.len().min(stored.len()), rows.len().max(stored.len()));
        let is_the_one_row = || Fingerprint::of(rows[0], false).wording == stored[0].wording;
        // A file may list only some of the account's rows, unless its balances chain. Transfers prove nothing, as both
        // their accounts have them.
        let is_covered = |row: &&Row| traces.iter().any(|trace| trace.covers.contains(row.date));
        let is_extract = || {
            statement.reconciliation != Reconciliation::Matches
                && common == statement.rows.iter().filter(is_covered).count()
                && common > 2
                && rows.iter().filter(|row| is_purchase(row)).nth(1).is_some()
        };
        Ok(match common {
            _ if common * 100 >= more * 85 && (common > 1 || is_the_one_row()) || is_extract() => {
                Overlap::Same { rows: common }
            }
            // A file's first or last day may have only some of its rows.
            0 if days.days() == 1 && [span.from, span.to].contains(&days.from) => Overlap::NoDays,
            // One whose balances chain has every row of its days.
            _ if statement.reconciliation == Reconciliation::Matches
                && (stored.len() - common) * 3 > stored.len()
                && stored.len() > 3 =>
            {
                Overlap::Different
            }
            _ if common * 2 >= fewer.max(1) => Overlap::Partly,
            _ => Overlap::Different,
        })
    }

    async fn chain(
        &self,
        statement: &Statement,
        account: &Account,
        traces: &[&Trace],
        planned: &[&Part],
    ) -> Result<Option<Option<Date>>> {
        let Some((opening, closing)) = statement.opening.zip(statement.closing) else { return Ok(None) };
        let balances = || traces.iter().filter_map(|trace| trace.closing);
        let before = balances().filter(|stated| stated.date <= closing.date).max_by_key(|stated| stated.date);
        let after = balances().filter(|stated| stated.date > closing.date).min_by_key(|stated| stated.date);
        // Any two accounts that were emptied agree.
        let agrees = |one: Money, other: Money| one.abs() == other.abs() && one != Money::ZERO;
        if let Some(stated) = before {
            let until = || statement.rows.iter().filter(|row| row.date <= stated.date);
            let at_end_of_day = opening + until().map(|row| row.amount).sum();
            // The stored file may have been downloaded before its last day was over.
            let in_the_day = until().filter(|row| row.date == stated.date).filter_map(|row| row.balance);
            if [at_end_of_day, opening]
                .into_iter()
                .chain(in_the_day)
                .any(|balance| agrees(balance, stated.amount))
            {
                return Ok(Some(Some(stated.date)));
            }
        }
        if let Some(stated) = after {
            let since =
                self.bank_rows(account, Period::new(add_days(closing.date, 1), stated.date), planned).await?;
            if agrees(stated.amount - since.iter().map(|print| print.amount).sum(), closing.amount) {
                return Ok(Some(Some(closing.date)));
            }
        }
        Ok(before
            .or(after)
            .filter(|stated| stated.amount != Money::ZERO || opening != Money::ZERO)
            .map(|_| None))
    }
}
