//! The business's deposits and spending that no invoice stands behind.

use lienzo_ledger::{
    Books, Result,
    invoices::{Register, Seeker},
    query::selection::Selection,
};
use lienzo_shared::{
    Lang, Money, Period,
    domain::{
        books::{Context, Kind},
        categories::{BONUS, CASH, OWNER_DRAW},
        invoices::Side,
    },
    messages,
};

use crate::taxes::Taxes;

/// No invoice is to be had for these.
const NEVER_INVOICED: [&str; 10] = [
    OWNER_DRAW,
    CASH,
    BONUS,
    "payroll",
    "taxes",
    "loan_payment",
    "salary",
    "scholarship",
    "interest",
    "gifts",
];
const IVA_PCT: i64 = 16;

messages! {
    spending: "Gastos sin factura", "Spending with no invoice";
    deposits: "Depósitos sin factura", "Deposits with no invoice";
    lost_iva: "IVA que no acreditas, como máximo", "IVA credit lost, at most";
    unbilled_iva: "IVA que llevarían, como máximo", "IVA that they would hold, at most";
    covered: "Cubierto por facturas globales y ventas en efectivo", "Covered by global invoices and sales in cash";
    is_mixed: "No tienes cuentas de negocio, así que aquí también hay movimientos personales.", "You have no business account, so personal transactions are here too.";
    in_global: "Se omiten los meses cuya factura global cubre sus depósitos.", "Months whose global invoice covers their deposits are left out.";
    may_have_one: "Algunos pueden tener una factura que aún no se les liga. Revísalo en Facturas, en «Por conciliar».",
        "Some may have an invoice that is not matched to them yet. Look under Invoices, in “To match”.";
}

/// What the figures are called.
pub struct Labels {
    pub title: &'static str,
    pub covered: &'static str,
    pub iva: &'static str,
}

pub struct Missing {
    pub selection: Selection,
    pub count: u32,
    /// Positive, whichever way it went.
    pub amount: Money,
    /// The part of the deposits that global invoices and sales in cash stand behind.
    pub covered: Money,
    /// The books have no business account, so the rows are the person's own too.
    is_mixed: bool,
}

impl Missing {
    /// The year so far, from the month of its first invoice.
    pub fn usual_days(register: &Register, books: &Books) -> Period {
        let last = register.entries.last().map_or(books.today, |it| it.invoice.date.min(books.today));
        let first = register.entries.iter().map(|it| it.invoice.date).find(|date| date.year() == last.year());
        Period::new(first.map_or(last.first_of_year(), |date| date.min(last).first_of_month()), books.today)
    }

    /// A month whose deposits are all covered is left out.
    pub async fn of(books: &Books, register: &Register, side: Side, days: Period) -> Result<Self> {
        let context = super::home(books).await?;
        let kinds = vec![if side == Side::Issued { Kind::Income } else { Kind::Expense }];
        let without_categories = NEVER_INVOICED.map(Into::into).into();
        let mut selection = Selection {
            kinds,
            without_categories,
            without_invoice: true,
            ..Selection::of(context.into(), days)
        };
        let mut covered = Money::ZERO;
        for (month, cover) in covers(register, days).into_iter().filter(|_| side == Side::Issued) {
            match books.total(&selection.during(month)).await?.amount {
                deposits if deposits <= cover => selection.without_periods.push(month),
                _ => covered += cover,
            }
        }
        let total = books.total(&selection).await?;
        Ok(Self {
            selection,
            count: total.count,
            amount: total.amount.abs(),
            covered,
            is_mixed: context == Context::Personal,
        })
    }

    pub fn labels(side: Side, lang: Lang) -> Labels {
        let (title, iva) = if side == Side::Issued {
            (deposits(lang), unbilled_iva(lang))
        } else {
            (spending(lang), lost_iva(lang))
        };
        Labels { title, covered: covered(lang), iva }
    }

    pub fn notes(&self, register: &Register, side: Side, lang: Lang) -> Vec<&'static str> {
        let is_near =
            |it: &Seeker<'_>| it.entry.side == side && it.days.intersect(self.selection.period).is_some();
        let has_candidates = register.unmatched().iter().any(is_near)
            || register.live().any(|it| it.side == side && !it.uncovered.is_empty());
        let all = [
            (self.is_mixed, is_mixed(lang)),
            (!self.selection.without_periods.is_empty(), in_global(lang)),
            (has_candidates && self.count > 0, may_have_one(lang)),
        ];
        all.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note).collect()
    }

    /// The most IVA that the rest could hold.
    pub fn iva(&self) -> Money {
        (self.amount - self.covered).times(IVA_PCT).over(100 + IVA_PCT).unwrap_or_default()
    }
}

/// What each month sold with no row of its own.
fn covers(register: &Register, days: Period) -> Vec<(Period, Money)> {
    let Some(invoiced) =
        register.entries.iter().map(|it| Period::month_of(it.invoice.date)).reduce(Period::hull)
    else {
        return Vec::new();
    };
    let Some(days) = Period::new(invoiced.previous().from, invoiced.to).intersect(days) else {
        return Vec::new();
    };
    let cover = |month: &crate::taxes::Month<'_>| {
        let its = month
            .counted
            .iter()
            .filter(|it| it.is_issued() && (it.is_cash || it.entry.invoice.global_month.is_some()));
        let sum: Money = its.map(|it| it.pesos(|it| it.base + it.iva + it.ieps)).sum();
        month.days.intersect(days).filter(|_| sum.is_positive()).map(|days| (days, sum))
    };
    Taxes::of(register, days).during(days).iter().filter_map(cover).collect()
}
