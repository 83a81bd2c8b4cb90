//! All of a profile's invoices, each with the payments, credit notes and bank rows that bear on it. It is worked out
//! afresh from the documents, so the order in which they came cannot matter.

use std::collections::{HashMap, HashSet};

use lienzo_shared::{
    Currency, Date, Decimal, Money,
    api::invoices::Claim,
    domain::{
        calendar::days_between,
        invoices::{Invoice, InvoiceType, Paid, Party, Payment, SatStatus, Side, Taxpayer, Uuid},
    },
};

use super::{BankRow, Link, LinkState};

/// How far a row may be from its document.
pub(super) const NEAR_DAYS: i64 = 5;
/// How far from a payment a row of its amount may be, where the person has matched that row to the invoice.
const SAME_PAYMENT_DAYS: i64 = 31;

#[derive(Default)]
pub struct Register {
    pub taxpayer: Option<Taxpayer>,
    /// Oldest first.
    pub entries: Vec<Entry>,
    /// What the SAT lists as valid, and the books have no XML of.
    pub absent: Vec<SatStatus>,
    pub links: Vec<Link>,
    /// Those that have their row.
    pub(super) settled: HashSet<Claim>,
    places: HashMap<Uuid, usize>,
    /// Whether each document in the metadata is cancelled.
    statuses: HashMap<Uuid, bool>,
}

pub struct Entry {
    pub invoice: Invoice,
    pub side: Side,
    pub is_cancelled: bool,

    pub is_private: bool,
    /// Another invoice says that it takes this one's place.
    pub is_replaced: bool,
    /// For an invoice on credit.
    pub instalments: Vec<Instalment>,
    /// What credit notes take off it.
    pub credited: Decimal,
    /// In pesos: the base of the credit notes that name it first, other than advances.
    pub refunded: Money,
    /// The total of the advances that are applied to it.
    pub advanced: Money,
    /// For a credit note: it comes off what is unpaid, and moves no money.
    pub lowers_a_balance: bool,
    /// The rows that it is matched to, itself or through its payments.
    pub rows: Vec<Link>,
    /// The rows that paid it, or probably did, and that no complement tells of.
    pub uncovered: Vec<Link>,
}

/// What one payment gave to an invoice, in the invoice's currency.
#[derive(Debug, Clone)]
pub struct Instalment {
    pub claim: Claim,
    pub date: Date,
    pub amount: Decimal,
}

impl Entry {
    pub(super) fn new(invoice: Invoice, side: Side, is_private: bool) -> Self {
        Self {
            invoice,
            side,
            is_cancelled: false,

            is_private,
            is_replaced: false,
            instalments: Vec::new(),
            credited: Decimal::ZERO,
            refunded: Money::ZERO,
            advanced: Money::ZERO,
            lowers_a_balance: false,
            rows: Vec::new(),
            uncovered: Vec::new(),
        }
    }

    pub fn party(&self) -> &Party {
        self.invoice.party(self.side)
    }

    /// The other party, as people would call them.
    pub fn party_name(&self) -> String {
        let Party { rfc, name, .. } = self.party();
        if name.is_empty() { rfc.to_string() } else { lienzo_statements::merchants::trade_name(name) }
    }

    pub fn paid(&self) -> Decimal {
        self.instalments.iter().map(|it| it.amount).sum()
    }

    /// In its own currency. Only an uncancelled invoice on credit has any.
    pub fn unpaid(&self) -> Decimal {
        let is_owed = self.invoice.is_on_credit && !self.is_cancelled;
        if is_owed {
            (self.invoice.total - self.paid() - self.credited).max(Decimal::ZERO)
        } else {
            Decimal::ZERO
        }
    }

    /// In pesos.
    pub fn balance(&self) -> Money {
        self.invoice.in_pesos(self.unpaid())
    }

    /// One of its rows, without its sign.
    pub fn in_pesos(&self, row: &BankRow) -> Money {
        if row.currency == Currency::MXN {
            row.amount.abs()
        } else {
            self.invoice.in_pesos(row.amount.abs().decimal())
        }
    }

    /// It is paid, or refunded, when it is issued.
    pub fn is_paid_at_once(&self) -> bool {
        let is_of_money = matches!(self.invoice.kind, InvoiceType::Invoice | InvoiceType::CreditNote);
        is_of_money && !self.is_cancelled && !self.invoice.is_on_credit && !self.lowers_a_balance
    }

    /// A complement's payments, unless it is cancelled.
    pub fn payments(&self) -> impl Iterator<Item = (Claim, &Payment)> {
        let numbered = (1..).zip(&self.invoice.payments).filter(|_| !self.is_cancelled);
        numbered.map(|(payment, it)| (Claim { document: self.invoice.uuid.clone(), payment }, it))
    }
}

impl Register {
    pub(super) fn new(
        taxpayer: Taxpayer,
        mut entries: Vec<Entry>,
        statuses: Vec<SatStatus>,
        links: Vec<Link>,
    ) -> Self {
        entries.sort_by(|one, other| {
            (one.invoice.date, &one.invoice.uuid).cmp(&(other.invoice.date, &other.invoice.uuid))
        });
        let places = entries.iter().map(|it| it.invoice.uuid.clone()).zip(0..).collect();
        let mut register = Self { taxpayer: Some(taxpayer), entries, places, ..Self::default() };
        for status in statuses {
            register.statuses.insert(status.uuid.clone(), status.is_cancelled);
            match register.get_mut(&status.uuid) {
                Some(entry) => entry.is_cancelled = status.is_cancelled,
                None => register.absent.extend(Some(status).filter(|it| !it.is_cancelled)),
            }
        }
        register.apply_payments();
        register.apply_credit_notes();
        register.apply_links(links);
        register
    }

    pub fn get(&self, uuid: &Uuid) -> Option<&Entry> {
        self.entries.get(*self.places.get(uuid)?)
    }

    fn get_mut(&mut self, uuid: &Uuid) -> Option<&mut Entry> {
        self.entries.get_mut(*self.places.get(uuid)?)
    }

    /// Whether any metadata says if it is cancelled.
    pub fn is_listed(&self, uuid: &Uuid) -> bool {
        self.statuses.contains_key(uuid)
    }

    /// The documents here that a credit note names.
    pub fn credited_by<'a>(&'a self, note: &'a Entry) -> impl Iterator<Item = &'a Entry> {
        let named = note.invoice.related.iter().filter(|_| note.invoice.kind == InvoiceType::CreditNote);
        named.filter_map(|uuid| self.get(uuid))
    }

    pub fn live(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries.iter().filter(|it| !it.is_cancelled)
    }

    /// A payment of a cancelled invoice counts nowhere, and one of an invoice that was paid at once has counted already.
    pub fn counts(&self, paid: &Paid) -> bool {
        self.statuses.get(&paid.invoice) != Some(&true)
            && self.get(&paid.invoice).is_none_or(|it| it.invoice.is_on_credit)
    }

    fn apply_payments(&mut self) {
        let mut found = Vec::new();
        for (claim, payment) in self.entries.iter().flat_map(Entry::payments) {
            for paid in payment.pays.iter().filter(|paid| self.counts(paid)) {
                found.push((
                    paid.invoice.clone(),
                    Instalment { claim: claim.clone(), date: payment.date, amount: paid.amount },
                ));
            }
        }
        found.sort_by_key(|(_, it)| it.date);
        for (uuid, instalment) in found {
            self.get_mut(&uuid).into_iter().for_each(|entry| entry.instalments.push(instalment.clone()));
        }
        for uuid in self.live().flat_map(|it| it.invoice.replaces.clone()).collect::<Vec<_>>() {
            self.get_mut(&uuid).into_iter().for_each(|entry| entry.is_replaced = true);
        }
    }

    /// A note lowers the invoices that it names if they have enough unpaid between them.
    fn apply_credit_notes(&mut self) {
        for place in 0..self.entries.len() {
            let Entry { invoice: note, is_cancelled: false, side, .. } = &self.entries[place] else {
                continue;
            };
            if note.kind != InvoiceType::CreditNote {
                continue;
            }
            let (mut left, mut lowered) = (note.total, HashMap::new());
            for &at in note.related.iter().filter_map(|uuid| self.places.get(uuid)) {
                let credited = &self.entries[at];
                let is_alike = credited.invoice.currency == note.currency;
                let rate =
                    if is_alike { Some(Decimal::ONE) } else { credited.invoice.rate.checked_div(note.rate) };
                let Some(rate) = rate.filter(|_| credited.side == *side && !lowered.contains_key(&at)) else {
                    continue;
                };
                let taken = left.min(credited.unpaid().saturating_mul(rate));
                lowered.insert(at, taken.checked_div(rate).unwrap_or_default());
                left -= taken;
            }
            let first = note.related.iter().find_map(|uuid| self.places.get(uuid).copied());
            let (base, total, is_advance) =
                (note.in_pesos(note.parts.base), Money::round(note.total), note.is_advance);
            match first.map(|at| &mut self.entries[at]) {
                Some(entry) if is_advance => entry.advanced += total,
                Some(entry) => entry.refunded += base,
                None => {}
            }
            if Money::round(left) == Money::ZERO {
                self.entries[place].lowers_a_balance = true;
                lowered.into_iter().for_each(|(at, amount)| self.entries[at].credited += amount);
            }
        }
    }

    fn apply_links(&mut self, mut links: Vec<Link>) {
        links.retain(|link| self.get(&link.claim.document).is_some_and(|it| !it.is_cancelled));
        for link in links.iter().filter(|link| link.state != LinkState::Refused) {
            let Some(entry) = self.get_mut(&link.claim.document) else { continue };
            entry.uncovered.extend(entry.invoice.is_on_credit.then(|| link.clone()));
            if link.state == LinkState::Likely {
                continue;
            }
            entry.rows.push(link.clone());
            let payment =
                link.claim.payment.checked_sub(1).and_then(|at| entry.invoice.payments.get(at as usize));
            for uuid in payment
                .into_iter()
                .flat_map(|it| &it.pays)
                .map(|paid| paid.invoice.clone())
                .collect::<HashSet<_>>()
            {
                self.get_mut(&uuid).into_iter().for_each(|paid| paid.rows.push(link.clone()));
            }
            self.settled.insert(link.claim.clone());
        }
        // A row that the person matched to the invoice is its payment's, once the complement comes.
        let has_own_row = self.settled.clone();
        for entry in self.entries.iter_mut().filter(|it| !it.uncovered.is_empty()) {
            for instalment in entry.instalments.iter().filter(|it| !has_own_row.contains(&it.claim)) {
                let apart = |link: &Link| days_between(link.row.date, instalment.date).abs();
                let is_it = |link: &Link| {
                    let is_as_much = link.row.amount.abs() == Money::round(instalment.amount);
                    link.state == LinkState::Chosen
                        && apart(link) <= if is_as_much { SAME_PAYMENT_DAYS } else { NEAR_DAYS }
                };
                let nearest = (0..)
                    .zip(&entry.uncovered)
                    .filter(|(_, link)| is_it(link))
                    .min_by_key(|(_, link)| apart(link));
                if let Some((at, _)) = nearest {
                    entry.uncovered.remove(at);
                    self.settled.insert(instalment.claim.clone());
                }
            }
        }
        self.links = links;
    }
}
