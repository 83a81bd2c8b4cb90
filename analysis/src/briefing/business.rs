//! What the invoices say needs doing: collecting, paying, and declaring.

use lienzo_ledger::Result;
use lienzo_shared::{
    Money, Period,
    domain::{calendar::days_between, invoices::Side},
    screen::cards::ItemKind,
};

use super::{Search, What};
use crate::{
    forecast::business::{FORGOTTEN_DAYS, paid_to_sat},
    invoices::{debtors, home},
    taxes::{Line, Taxes, due_date, next_to_declare},
};

const TAX_NOTICE_DAYS: i64 = 12;

impl Search<'_> {
    pub(super) async fn invoices(&mut self) -> Result<()> {
        let (books, today) = (self.history.books, self.history.books.today);
        if home(books).await? != self.context || books.taxpayer().await?.is_none() {
            return Ok(());
        }
        let (register, paid) = (books.register().await?, paid_to_sat(self.history).await?);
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
        let month = next_to_declare(today);
        let (taxes, due) = (Taxes::of(&register, month), due_date(month.from));
        let is_pending =
            days_between(today, due) <= TAX_NOTICE_DAYS && !paid.iter().any(|row| row.date > month.to);
        if let Some(found) = taxes.during(month).first().filter(|_| is_pending && taxes.is_active(today)) {
            let (iva, isr) = (found.get(Line::IvaDue).unwrap_or(Money::ZERO), found.get(Line::IsrDue));
            let what = What::TaxDue { month, due, iva, isr, is_incomplete: taxes.is_incomplete(month) };
            self.add_for(ItemKind::TaxDue, "sat", Period::new(month.to, due), found.total(), what);
        }
        Ok(())
    }
}
