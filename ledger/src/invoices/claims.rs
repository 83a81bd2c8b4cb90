//! Which documents should have a bank row, and what that row would look like.

use lienzo_shared::{
    Currency, Date, Decimal, Money, Period,
    api::invoices::Claim,
    domain::{
        calendar::add_days,
        invoices::{InvoiceType, Side},
    },
};

use super::{Entry, LinkState, Register, register::NEAR_DAYS};

pub struct Seeker<'a> {
    pub claim: Claim,
    pub entry: &'a Entry,
    pub date: Date,
    /// The days on which its row may be.
    pub days: Period,
    pub currency: Currency,
    /// Signed as the row would be.
    pub amount: Money,
    pub pesos: Money,
}

impl<'a> Seeker<'a> {
    fn new(
        claim: Claim,
        entry: &'a Entry,
        date: Date,
        (amount, currency, rate): (Decimal, Currency, Decimal),
    ) -> Self {
        let signed = if entry.brings_money() { amount } else { -amount };
        let days = Period::new(add_days(date, -NEAR_DAYS), add_days(date, NEAR_DAYS));
        Self {
            claim,
            entry,
            date,
            days,
            currency,
            amount: Money::round(signed),
            pesos: Money::round(signed.saturating_mul(rate)),
        }
    }

    /// Its amount in each currency in which an account could show it.
    pub fn amounts(&self) -> impl Iterator<Item = (Currency, Money)> + use<> {
        let converted = (self.currency != Currency::MXN).then_some((Currency::MXN, self.pesos));
        [(self.currency, self.amount)].into_iter().chain(converted)
    }
}

impl Entry {
    pub(super) fn brings_money(&self) -> bool {
        (self.side == Side::Issued) != (self.invoice.kind == InvoiceType::CreditNote)
    }

    fn own_claim(&self) -> Claim {
        Claim { document: self.invoice.uuid.clone(), payment: 0 }
    }
}

impl Register {
    /// Each document that was paid at once and each payment, unless it is cancelled, in cash or global.
    pub fn seekers(&self) -> Vec<Seeker<'_>> {
        let mut all = Vec::new();
        for entry in self.live() {
            let invoice = &entry.invoice;
            let is_applied = invoice.is_advance && invoice.kind == InvoiceType::CreditNote;
            if entry.is_paid_at_once() && !invoice.is_cash && !is_applied && invoice.global_month.is_none() {
                let seeker = Seeker::new(
                    entry.own_claim(),
                    entry,
                    invoice.date,
                    (invoice.total, invoice.currency, invoice.rate),
                );
                all.push(Seeker { days: seeker.days.hull(Period::month_of(invoice.date)), ..seeker });
            }
            let by_bank = entry
                .payments()
                .filter(|(_, it)| !it.is_cash && it.pays.iter().any(|paid| self.counts(paid)));
            all.extend(
                by_bank
                    .map(|(claim, it)| Seeker::new(claim, entry, it.date, (it.amount, it.currency, it.rate))),
            );
        }
        all.retain(|seeker| seeker.amount != Money::ZERO);
        all
    }

    /// Those of them that have no row.
    pub fn unmatched(&self) -> Vec<Seeker<'_>> {
        self.seekers().into_iter().filter(|seeker| !self.settled.contains(&seeker.claim)).collect()
    }

    /// What is left of each invoice on credit, less the rows that the person has matched to it. Any later row may pay it.
    pub fn open_balances(&self, today: Date) -> Vec<Seeker<'_>> {
        let owed = self.entries.iter().filter(|entry| !entry.unpaid().is_zero());
        let left = owed.filter_map(|entry| {
            let (invoice, chosen) =
                (&entry.invoice, entry.uncovered.iter().filter(|it| it.state == LinkState::Chosen));
            let rate = |currency| if currency == invoice.currency { Decimal::ONE } else { invoice.rate };
            let left = entry.unpaid()
                - chosen
                    .filter_map(|it| it.row.amount.abs().decimal().checked_div(rate(it.row.currency)))
                    .sum::<Decimal>();
            let seeker =
                Seeker::new(entry.own_claim(), entry, invoice.date, (left, invoice.currency, invoice.rate));
            let first = entry.instalments.last().map_or(seeker.days.from, |last| last.date);
            Money::round(left)
                .is_positive()
                .then(|| Seeker { days: Period::new(first, today.max(first)), ..seeker })
        });
        left.collect()
    }
}
