//! What the invoices say needs doing: collecting, paying, and declaring.

use lienzo_ledger::Result;
use lienzo_shared::{
    Money, Period,
    domain::{calendar::days_between, invoices::Side},
    screen::cards::ItemKind,
};

use super::{Search, What};
use crate::{
    forecast::business::FORGOTTEN_DAYS,
    invoices::{debtors, home},
    taxes::{Line, Pending, Taxes, paid_to_sat},
};

const TAX_NOTICE_DAYS: i64 = 12;

impl Search<'_> {
    pub(super) async fn invoices(&mut self) -> Result<()> {
        let (books, today) = (self.history.books, self.history.books.today);
        if home(books).await? != self.context || books.taxpayer().await?.is_none() {
            return Ok(());
        }
        let (register, paid) = (books.register().await?, paid_to_sat(books).await?);
        for (side, debtor) in
            Side::ALL.iter().flat_map(|&side| debtors(&register, side).into_iter().map(move |it| (side, it)))
        {
            let is_late = |due| side == Side::Issued || days_between(due, today) <= FORGOTTEN_DAYS;
            let late: Vec<_> =
                debtor.open.iter().filter(|it| it.is_overdue(today) && is_late(it.due)).collect();
            // It is news again when another of theirs falls overdue.
            let (Some(oldest), Some(newest)) = (late.first(), late.last()) else { continue };
            let invoices: Vec<_> =
                late.iter().map(|it| (it.entry.invoice.number().to_owned(), it.awaited())).collect();
            let size = invoices.iter().map(|it| it.1).sum();
            let what =
                What::InvoicesOverdue { side, party: debtor.name.clone(), since: oldest.due, invoices };
            self.add(ItemKind::InvoiceOverdue, newest.entry.invoice.uuid.as_str(), size, what);
        }
        let taxes = Taxes::of(&register, Period::months_ending(today, 2));
        let is_near =
            |it: &Pending<'_>| days_between(today, it.due) <= TAX_NOTICE_DAYS && taxes.is_active(today);
        if let Some(Pending { month: found, due, .. }) = taxes.pending(today, &paid).filter(is_near) {
            let (month, is_incomplete) =
                (found.days, taxes.is_incomplete(found.days) || taxes.uncovered(found.days).next().is_some());
            let (iva, isr) = (found.get(Line::IvaDue).unwrap_or(Money::ZERO), found.get(Line::IsrDue));
            let what = What::TaxDue { month, due, iva, isr, is_incomplete };
            self.add_for(ItemKind::TaxDue, "sat", Period::new(month.to, due), found.total(), what);
        }
        Ok(())
    }
}
