//! The invoices on credit that are still unpaid, by who owes them or is owed.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
    ops::RangeInclusive,
};

use lienzo_ledger::invoices::{Entry, Register};
use lienzo_shared::{
    Date, Money,
    domain::{
        calendar::{add_days, days_between},
        invoices::Side,
    },
};

/// A CFDI has no due date. This is the credit where its conditions name none.
const CREDIT_DAYS: u16 = 30;
/// The latest paid invoices, whose median is a party's habit.
const JUDGED: usize = 12;

/// Days since the invoice's date.
pub const AGES: [RangeInclusive<i64>; 4] = [i64::MIN..=30, 31..=60, 61..=90, 91..=i64::MAX];

/// Amounts are pesos.
pub struct Open<'a> {
    pub entry: &'a Entry,
    pub balance: Money,
    /// The part of it that the bank shows as paid, with no complement yet.
    pub in_bank: Money,
    pub due: Date,
}

pub struct Debtor<'a> {
    pub name: String,
    /// Their latest invoice.
    pub entry: &'a Entry,
    /// The payees under which the bank shows them, folded.
    pub(crate) payees: HashSet<&'a str>,
    /// Oldest first. There may be none.
    pub open: Vec<Open<'a>>,
    /// From an invoice to its last payment.
    pub usual_days: Option<i64>,
}

impl<'a> Open<'a> {
    pub fn of(entry: &'a Entry) -> Option<Self> {
        let (invoice, balance) = (&entry.invoice, Some(entry.balance()).filter(|it| it.is_positive())?);
        let in_bank: Money = entry.uncovered.iter().map(|link| entry.in_pesos(&link.row)).sum();
        let due = add_days(invoice.date, invoice.credit_days.unwrap_or(CREDIT_DAYS).into());
        Some(Self { entry, balance, in_bank: in_bank.min(balance), due })
    }

    /// What has yet to move.
    pub fn awaited(&self) -> Money {
        self.balance - self.in_bank
    }

    pub fn is_overdue(&self, today: Date) -> bool {
        self.due < today && self.awaited().is_positive()
    }
}

impl Debtor<'_> {
    pub fn balance(&self) -> Money {
        self.open.iter().map(|it| it.balance).sum()
    }

    pub fn expected(&self, open: &Open<'_>) -> Date {
        self.usual_days.map_or(open.due, |days| add_days(open.entry.invoice.date, days))
    }
}

/// Everyone with an invoice on credit, the largest balance first.
pub fn debtors(register: &Register, side: Side) -> Vec<Debtor<'_>> {
    let mut by_party = BTreeMap::<_, Vec<&Entry>>::new();
    for entry in register.live().filter(|it| it.side == side && it.invoice.is_on_credit) {
        let party = entry.party();
        by_party.entry((&party.rfc, party.rfc.is_generic().then_some(&party.name))).or_default().push(entry);
    }
    let mut all: Vec<_> = by_party.into_values().filter_map(debtor).collect();
    all.sort_by_cached_key(|it| Reverse(it.balance()));
    all
}

fn debtor(entries: Vec<&Entry>) -> Option<Debtor<'_>> {
    let paid = entries.iter().rev().filter(|it| !it.balance().is_positive());
    let mut days: Vec<_> = paid
        .filter_map(|it| Some(days_between(it.invoice.date, it.instalments.last()?.date).max(0)))
        .take(JUDGED)
        .collect();
    days.sort_unstable();
    let (entry, usual_days) = (*entries.last()?, days.get(days.len() / 2).copied());
    let payees = entries
        .iter()
        .flat_map(|it| it.rows.iter().chain(&it.uncovered))
        .map(|link| link.row.merchant_key.as_str())
        .collect();
    Some(Debtor {
        name: entry.party_name(),
        entry,
        payees,
        open: entries.into_iter().filter_map(Open::of).collect(),
        usual_days,
    })
}
