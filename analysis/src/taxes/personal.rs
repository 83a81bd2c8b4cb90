//! A year's personal deductions (LISR 151 and 185), against their cap.

use lienzo_shared::{Money, Period, domain::invoices::Regime, keyed_enum, labels};

use super::{Counted, Taxes, tables};

keyed_enum! {
    /// Its key is the `UsoCFDI`.
    pub enum Purpose {
        Medical = "D01",
        Disability = "D02",
        Funeral = "D03",
        Donations = "D04",
        Mortgage = "D05",
        Retirement = "D06",
        HealthInsurance = "D07",
        SchoolTransport = "D08",
        SavingsPlans = "D09",
        Tuition = "D10",
    }
}

labels!(pub Purpose::label {
    Medical: "Gastos médicos", "Medical costs";
    Disability: "Gastos por discapacidad", "Disability costs";
    Funeral: "Gastos funerarios", "Funeral costs";
    Donations: "Donativos", "Donations";
    Mortgage: "Intereses de hipoteca", "Mortgage interest";
    Retirement: "Aportaciones para el retiro", "Retirement contributions";
    HealthInsurance: "Seguro de gastos médicos", "Health insurance";
    SchoolTransport: "Transporte escolar", "School transport";
    SavingsPlans: "Planes de ahorro", "Savings plans";
    Tuition: "Colegiaturas", "Tuition";
});

impl Purpose {
    /// The others have limits of their own, or none.
    pub fn is_under_the_cap(self) -> bool {
        !matches!(self, Self::Disability | Self::Retirement | Self::SavingsPlans | Self::Tuition)
    }

    fn takes_cash(self) -> bool {
        !matches!(self, Self::Medical | Self::Disability | Self::SchoolTransport | Self::Tuition)
    }
}

pub struct Deduction<'a> {
    pub purpose: Purpose,
    pub counted: Vec<&'a Counted<'a>>,
}

/// The cap is the lesser of the two.
pub struct Limit {
    pub of_income: Money,
    pub of_uma: Money,
}

pub struct Personal<'a> {
    pub deductions: Vec<Deduction<'a>>,
    /// Those that do not count because they were paid in cash.
    pub in_cash: Vec<&'a Counted<'a>>,
    /// Collected, and gross pay.
    pub income: Money,
    /// `None` for a year with no UMA.
    pub limit: Option<Limit>,
    /// They never lower RESICO's income.
    pub is_resico: bool,
}

impl Personal<'_> {
    /// What the person paid, IVA included.
    pub const PAID: super::Part = |it| it.base + it.iva + it.ieps;
    pub const CAP_PCT: u8 = 15;
}

impl Taxes<'_> {
    pub fn personal(&self, year: Period) -> Personal<'_> {
        let (months, mut in_cash, mut deductions) = (self.during(year), Vec::new(), Vec::new());
        for &purpose in Purpose::ALL {
            let its = months
                .iter()
                .flat_map(|month| &month.counted)
                .filter(|it| !it.is_issued() && it.usage == purpose.key());
            let (barred, counted): (Vec<_>, Vec<_>) = its.partition(|it| it.is_cash && !purpose.takes_cash());
            in_cash.extend(barred);
            deductions.extend((!counted.is_empty()).then_some(Deduction { purpose, counted }));
        }
        let income = self.all_income(year);
        let of_income = income.max(Money::ZERO).times(Personal::CAP_PCT).over(100).unwrap_or_default();
        Personal {
            deductions,
            in_cash,
            income,
            limit: tables::yearly_uma(year.from.year()).map(|uma| Limit { of_income, of_uma: uma.times(5) }),
            is_resico: months
                .iter()
                .filter_map(|month| month.regime.as_ref())
                .any(|it| it.as_str() == Regime::RESICO),
        }
    }
}
