//! An estimate of each month's IVA and ISR, on a cash basis, in pesos.

mod counted;
mod doubts;
mod isr;
mod personal;
mod returns;
mod tables;

use std::collections::BTreeMap;

pub use counted::{Bar, Counted, Part, bar};
pub use doubts::Doubt;
pub use isr::{Cumulative, Isr, Method, NoIsr};
use lienzo_ledger::invoices::Register;
use lienzo_shared::{
    Date, Money, Period,
    domain::{
        bank_days::BankDays,
        calendar::{add_months, with_day},
        invoices::{InvoiceType, Regime, Side},
    },
    keyed_enum, labels,
};
pub use personal::{Deduction, Limit, Personal, Purpose};
pub use returns::{Pending, paid_to_sat};
pub use tables::{Bracket, resico_ceiling};

const DUE_DAY: i8 = 17;
const SALARIES: &str = "605";

keyed_enum! {
    /// A month's figures, in the order of its worksheet. Each key is the field of `estimate_taxes`.
    pub enum Line {
        Income = "incomeCollected",
        IvaCollected = "ivaCollected",
        IvaCreditable = "ivaCreditable",
        IvaWithheld = "ivaWithheld",
        IvaNet = "ivaNet",
        IvaApplied = "ivaApplied",
        IvaDue = "ivaDue",
        IvaInFavour = "ivaInFavour",
        IsrCaused = "isrCaused",
        IsrWithheld = "isrWithheld",
        IsrDue = "isrDue",
        Total = "total",
    }
}

labels!(pub Line::label {
    Income: "Ingresos cobrados, sin IVA", "Income collected, before IVA";
    IvaCollected: "IVA cobrado", "IVA collected";
    IvaCreditable: "IVA acreditable", "Creditable IVA";
    IvaWithheld: "IVA retenido por clientes", "IVA withheld by clients";
    IvaNet: "IVA neto", "Net IVA";
    IvaApplied: "IVA a favor de meses anteriores", "IVA in favour from earlier months";
    IvaDue: "IVA por pagar", "IVA to pay";
    IvaInFavour: "IVA a favor que queda", "IVA in favour that is left";
    IsrCaused: "ISR causado", "ISR caused";
    IsrWithheld: "ISR retenido por clientes", "ISR withheld by clients";
    IsrDue: "ISR por pagar", "ISR to pay";
    Total: "Impuestos estimados", "Estimated taxes";
});

pub struct Month<'a> {
    pub days: Period,
    pub regime: Option<Regime>,
    pub counted: Vec<Counted<'a>>,
    /// The IVA in favour that earlier months left.
    pub brought: Money,
    pub isr: Result<Isr<'a>, NoIsr>,
}

/// Every month from the January before the first invoice, since each rests on those before it.
pub struct Taxes<'a> {
    register: &'a Register,
    pub months: Vec<Month<'a>>,
    /// The days of the payments that count nowhere.
    uncounted: Vec<Date>,
}

/// The 17th of the next month, or the working day after it.
pub fn due_date(month: Date) -> Date {
    BankDays::of("MX").on_or_after(with_day(add_months(month.first_of_month(), 1), DUE_DAY))
}

impl Month<'_> {
    pub fn issued(&self, part: Part) -> Money {
        self.counted.iter().filter(|it| it.is_issued()).map(|it| it.pesos(part)).sum()
    }

    /// `None` for the ISR where it cannot be worked out. The total then holds the IVA alone.
    pub fn get(&self, line: Line) -> Option<Money> {
        let of = |line| self.get(line).unwrap_or_default();
        Some(match line {
            Line::Income => self.issued(|it| it.base),
            Line::IvaCollected => self.issued(|it| it.iva),
            Line::IvaCreditable => {
                self.counted.iter().filter(|it| it.is_creditable()).map(|it| it.pesos(|it| it.iva)).sum()
            }
            Line::IvaWithheld => self.issued(|it| it.iva_withheld),
            Line::IvaNet => of(Line::IvaCollected) - of(Line::IvaCreditable) - of(Line::IvaWithheld),
            Line::IvaApplied => of(Line::IvaNet).clamp(Money::ZERO, self.brought),
            Line::IvaDue => (of(Line::IvaNet) - self.brought).max(Money::ZERO),
            Line::IvaInFavour => (self.brought - of(Line::IvaNet)).max(Money::ZERO),
            Line::IsrCaused => self.isr.as_ref().ok()?.caused,
            Line::IsrWithheld => self.issued(|it| it.isr_withheld),
            Line::IsrDue => self.isr.as_ref().ok()?.due,
            Line::Total => of(Line::IvaDue) + of(Line::IsrDue),
        })
    }

    pub fn total(&self) -> Money {
        self.get(Line::Total).unwrap_or_default()
    }
}

impl<'a> Taxes<'a> {
    /// At least these months.
    pub fn of(register: &'a Register, asked: Period) -> Self {
        let (counted, uncounted) = counted::all(register);
        let first = counted.first().map_or(asked.from, |it| it.month.min(asked.from)).first_of_year();
        let has_sold = counted.iter().any(Counted::is_issued);
        let (mut counted, mut months) = (counted.into_iter().peekable(), Vec::<Month<'a>>::new());
        let (regimes, equipment) = (regimes(register), isr::equipment(register));
        for days in Period::new(first, asked.to.last_of_month()).months() {
            let stated = register.taxpayer.as_ref().and_then(|it| it.regime.as_ref());
            let printed = regimes.range(..=days.from.year()).next_back().or(regimes.first_key_value());
            let mut month = Month {
                days,
                regime: stated.or(printed.map(|it| *it.1)).cloned(),
                counted: std::iter::from_fn(|| counted.next_if(|it| it.month == days.from)).collect(),
                brought: months.last().and_then(|last| last.get(Line::IvaInFavour)).unwrap_or_default(),
                isr: Err(NoIsr::NoRegime),
            };
            if !has_sold && month.regime.as_ref().is_some_and(|it| it.as_str() == SALARIES) {
                month.counted.iter_mut().for_each(|it| _ = it.bar.get_or_insert(Bar::Salaried));
            }
            let this_year = &months[months.len() + 1 - days.from.month() as usize..];
            month.isr = isr::of(&month, this_year, &equipment, register);
            months.push(month);
        }
        Self { register, months, uncounted }
    }

    pub fn during(&self, days: Period) -> &[Month<'a>] {
        let place = |date: Date| self.months.partition_point(|month| month.days.to < date);
        &self.months[place(days.from)..(place(days.to) + 1).min(self.months.len())]
    }
}

/// For each year, the regime under which most was issued, or else under which most was received.
fn regimes(register: &Register) -> BTreeMap<i16, &Regime> {
    let mut sums = BTreeMap::<_, (Money, &Regime)>::new();
    for entry in
        register.live().filter(|it| matches!(it.invoice.kind, InvoiceType::Invoice | InvoiceType::Payroll))
    {
        let (invoice, is_issued) = (&entry.invoice, entry.side == Side::Issued);
        let Some(regime) = &if is_issued { &invoice.issuer } else { &invoice.receiver }.regime else {
            continue;
        };
        sums.entry((invoice.date.year(), is_issued, regime.as_str())).or_insert((Money::ZERO, regime)).0 +=
            invoice.in_pesos(invoice.total);
    }
    let mut ranked = Vec::from_iter(sums);
    ranked.sort_by_key(|&((year, is_issued, _), (sum, _))| (year, is_issued, sum));
    ranked.into_iter().map(|((year, ..), (_, regime))| (year, regime)).collect()
}
