//! Taxes follow the money: what each invoice and each payment adds, and to which month.

use lienzo_ledger::invoices::{Entry, Register};
use lienzo_shared::{
    Date, Decimal, Money,
    domain::invoices::{InvoiceType, Paid, Parts, Payment, Side},
    keyed_enum, labels,
};

/// Above this, what is paid in cash cannot be deducted.
const CASH_LIMIT: Money = Money::from_units(2_000);

keyed_enum! {
    /// Why a received invoice gives no credit and no deduction.
    pub enum Bar {
        NoEffect = "no_effect",
        Personal = "personal",
        Cash = "cash",
        Fuel = "fuel",
        Private = "private",
        Salaried = "salaried",
    }
}

labels!(pub Bar::label {
    NoEffect: "sin efectos fiscales", "no tax effect";
    Personal: "deducción personal", "a personal deduction";
    Cash: "pago en efectivo por encima del límite", "paid in cash, above the limit";
    Fuel: "combustible pagado en efectivo", "fuel paid in cash";
    Private: "no es del negocio", "not for the business";
    Salaried: "régimen de sueldos", "the regime is that of salaries";
});

/// Picks one figure of an invoice.
pub type Part = fn(&Parts) -> Decimal;

pub struct Counted<'a> {
    /// The invoice, or the complement where that is missing.
    pub entry: &'a Entry,
    /// When the money moved, and the first day of the month in which that counts.
    pub date: Date,
    pub month: Date,
    /// As printed. A credit note's are negative.
    pub printed: Parts,
    /// For one payment of an invoice: what it paid, of what total.
    pub share: Option<(Decimal, Decimal)>,
    /// Pesos for one unit of the payment's currency, and the invoice's currency for the same.
    pub rates: (Decimal, Decimal),
    pub is_cash: bool,
    /// The `UsoCFDI` of the purchase, also for its refund.
    pub usage: &'a str,
    pub bar: Option<Bar>,
}

impl<'a> Counted<'a> {
    /// Rounded once, with every division last.
    pub fn pesos(&self, part: Part) -> Money {
        let ((paid, total), (rate, equivalence)) =
            (self.share.unwrap_or((Decimal::ONE, Decimal::ONE)), self.rates);
        let above = part(&self.printed).saturating_mul(paid).saturating_mul(rate);
        Money::round(above.checked_div(total.saturating_mul(equivalence)).unwrap_or_default())
    }

    pub fn is_issued(&self) -> bool {
        self.entry.side == Side::Issued
    }

    pub fn is_creditable(&self) -> bool {
        !self.is_issued() && self.bar.is_none()
    }

    fn whole(entry: &'a Entry, register: &'a Register) -> Self {
        let invoice = &entry.invoice;
        let signed = |amount: Decimal| if invoice.kind == InvoiceType::CreditNote { -amount } else { amount };
        let Parts { base, iva, ieps, iva_withheld, isr_withheld } = invoice.parts;
        let [base, iva, ieps, iva_withheld, isr_withheld] =
            [base, iva, ieps, iva_withheld, isr_withheld].map(signed);
        // A refund is treated as its purchase was.
        let purchase = register.credited_by(entry).next().unwrap_or(entry);
        Self {
            entry,
            date: invoice.date,
            month: invoice.global_month.unwrap_or(invoice.date.first_of_month()),
            printed: Parts { base, iva, ieps, iva_withheld, isr_withheld },
            share: None,
            rates: (invoice.rate, Decimal::ONE),
            is_cash: invoice.is_cash,
            usage: &purchase.invoice.usage,
            bar: bar(purchase, purchase.invoice.is_cash).or(entry.is_private.then_some(Bar::Private)),
        }
    }

    /// `None` where the invoice is missing and the complement does not give its taxes.
    fn payment(
        complement: &'a Entry,
        payment: &Payment,
        paid: &Paid,
        register: &'a Register,
    ) -> Option<Self> {
        let (entry, printed, share, bar) = match register.get(&paid.invoice) {
            Some(entry) => (
                entry,
                entry.invoice.parts,
                Some((paid.amount, entry.invoice.total)),
                bar(entry, payment.is_cash),
            ),
            None => {
                let owed = paid
                    .owed_before
                    .saturating_mul(payment.rate)
                    .checked_div(paid.equivalence)
                    .unwrap_or_default();
                let is_barred =
                    complement.side == Side::Received && payment.is_cash && Money::round(owed) > CASH_LIMIT;
                (complement, paid.parts?, None, is_barred.then_some(Bar::Cash))
            }
        };
        let (date, rates) = (payment.date, (payment.rate, paid.equivalence));
        Some(Self {
            entry,
            date,
            month: date.first_of_month(),
            printed,
            share,
            rates,
            is_cash: payment.is_cash,
            usage: &entry.invoice.usage,
            bar,
        })
    }
}

fn is_personal(usage: &str) -> bool {
    usage.strip_prefix('D').is_some_and(|number| matches!(number.parse(), Ok(1..=10)))
}

pub fn bar(entry: &Entry, is_cash: bool) -> Option<Bar> {
    let invoice = &entry.invoice;
    let all = [
        (invoice.usage == "S01", Bar::NoEffect),
        (is_personal(&invoice.usage), Bar::Personal),
        (is_cash && invoice.in_pesos(invoice.total) > CASH_LIMIT, Bar::Cash),
        (is_cash && invoice.is_fuel, Bar::Fuel),
        (entry.is_private, Bar::Private),
    ];
    all.into_iter().find(|(applies, _)| *applies && entry.side == Side::Received).map(|(_, bar)| bar)
}

/// All that counts, oldest first, and the days of the payments that cannot.
pub(super) fn all(register: &Register) -> (Vec<Counted<'_>>, Vec<Date>) {
    let (mut counted, mut uncounted) = (Vec::new(), Vec::new());
    for entry in register.live() {
        counted.extend(entry.is_paid_at_once().then(|| Counted::whole(entry, register)));
        for (payment, paid) in entry.payments().flat_map(|(_, it)| it.pays.iter().map(move |paid| (it, paid)))
        {
            match Counted::payment(entry, payment, paid, register).filter(|_| register.counts(paid)) {
                Some(found) => counted.push(found),
                None => uncounted.push(payment.date),
            }
        }
    }
    counted.sort_by_key(|it| (it.month, it.date));
    (counted, uncounted)
}
