//! The choices that a query is made of, and their words.

use crate::{Date, Lang, Period, domain::calendar, keyed_enum, labels};

keyed_enum! {
    /// Which transactions count, and which way up.
    #[derive(Default)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum Measure {
        #[default]
        Spending = "spending",
        Income = "income",
        Net = "net",
        Refunds = "refunds",
        Transfers = "transfers",
        All = "all",
    }
}

labels!(pub Measure::label {
    Spending: "Gastos", "Spending";
    Income: "Ingresos", "Income";
    Net: "Ingresos menos gastos", "Income less spending";
    Refunds: "Reembolsos", "Refunds";
    Transfers: "Traspasos", "Transfers";
    All: "Movimientos", "Transactions";
});

impl Measure {
    /// It shows money that leaves as positive.
    pub const fn is_outflow(self) -> bool {
        matches!(self, Self::Spending | Self::Transfers)
    }
}

keyed_enum! {
    /// How many amounts become one figure.
    #[derive(Default)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum Aggregate {
        #[default]
        Sum = "sum",
        Count = "count",
        Average = "average",
        Median = "median",
        Min = "min",
        Max = "max",
        PerDay = "per_day",
        PerWeekday = "per_weekday",
        PerWeek = "per_week",
        PerQuincena = "per_quincena",
        PerMonth = "per_month",
    }
}

labels!(pub Aggregate::label {
    Sum: "Total", "Total";
    Count: "Número de movimientos", "Number of transactions";
    Average: "Promedio por movimiento", "Average per transaction";
    Median: "Mediana", "Median";
    Min: "El menor", "The smallest";
    Max: "El mayor", "The largest";
    PerDay: "Promedio diario", "Daily average";
    PerWeekday: "Promedio en esos días", "Average on those days";
    PerWeek: "Promedio semanal", "Weekly average";
    PerQuincena: "Promedio por quincena", "Average per quincena";
    PerMonth: "Promedio mensual", "Monthly average";
});

impl Aggregate {
    /// It is the amount of one transaction, or lies between those of two.
    pub const fn picks_a_transaction(self) -> bool {
        matches!(self, Self::Median | Self::Min | Self::Max)
    }

    /// It divides by a length of time.
    pub const fn is_rate(self) -> bool {
        matches!(self, Self::PerDay | Self::PerWeekday | Self::PerWeek | Self::PerQuincena | Self::PerMonth)
    }
}

keyed_enum! {
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum Grouping {
        Category = "category",
        Merchant = "merchant",
        Account = "account",
        Context = "context",
        Tag = "tag",
        Day = "day",
        Weekday = "weekday",
        Week = "week",
        Quincena = "quincena",
        Month = "month",
        Quarter = "quarter",
        Year = "year",
    }
}

labels!(pub Grouping::label {
    Category: "categoría", "category";
    Merchant: "comercio o persona", "merchant or person";
    Account: "cuenta", "account";
    Context: "contexto", "context";
    Tag: "etiqueta", "tag";
    Day: "día", "day";
    Weekday: "día de la semana", "day of the week";
    Week: "semana", "week";
    Quincena: "quincena", "quincena";
    Month: "mes", "month";
    Quarter: "trimestre", "quarter";
    Year: "año", "year";
});

impl Grouping {
    /// Its groups have an order of their own.
    pub const fn is_time(self) -> bool {
        !matches!(self, Self::Category | Self::Merchant | Self::Account | Self::Context | Self::Tag)
    }

    /// The group that holds this date, where groups are runs of days.
    pub fn around(self, date: Date) -> Option<Period> {
        Some(match self {
            Self::Day => Period::day(date),
            Self::Week => Period::week_of(date),
            Self::Quincena => Period::quincena_of(date),
            Self::Month => Period::month_of(date),
            Self::Quarter => Period::quarter_of(date),
            Self::Year => Period::year_of(date),
            _ => return None,
        })
    }
}

keyed_enum! {
    #[derive(Default)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum Combine {
        #[default]
        Difference = "difference",
        ChangePct = "change_pct",
        SharePct = "share_pct",
    }
}

labels!(pub Combine::label {
    Difference: "Diferencia", "Difference";
    ChangePct: "Cambio en porcentaje", "Change in percent";
    SharePct: "Proporción", "Share";
});

keyed_enum! {
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum Sort {
        Highest = "highest",
        Lowest = "lowest",
        Key = "key",
    }
}

labels!(pub Sort::label {
    Highest: "De mayor a menor", "Highest first";
    Lowest: "De menor a mayor", "Lowest first";
    Key: "Por fecha o nombre", "By date or name";
});

keyed_enum! {
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum Listing {
        Newest = "newest",
        Oldest = "oldest",
        Largest = "largest",
        Smallest = "smallest",
    }
}

labels!(pub Listing::label {
    Newest: "Movimientos recientes", "Recent transactions";
    Oldest: "Primeros movimientos", "Earliest transactions";
    Largest: "Movimientos más grandes", "Largest transactions";
    Smallest: "Movimientos más pequeños", "Smallest transactions";
});

keyed_enum! {
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum Shift {
        Previous = "previous",
        YearBefore = "year_before",
    }
}

labels!(pub Shift::label {
    Previous: "El periodo anterior", "The period before";
    YearBefore: "Un año antes", "A year before";
});

impl Shift {
    pub fn of(self, period: Period) -> Period {
        if self == Self::Previous {
            return period.previous();
        }
        let [from, to] = [period.from, period.to].map(|date| calendar::add_months(date, -12));
        Period::new(from, if period.to == period.to.last_of_month() { to.last_of_month() } else { to })
    }
}

keyed_enum! {
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum Weekday {
        Monday = "mon",
        Tuesday = "tue",
        Wednesday = "wed",
        Thursday = "thu",
        Friday = "fri",
        Saturday = "sat",
        Sunday = "sun",
    }
}

impl Weekday {
    pub const WEEKEND: [Self; 2] = [Self::Saturday, Self::Sunday];
    pub const WORKING: [Self; 5] =
        [Self::Monday, Self::Tuesday, Self::Wednesday, Self::Thursday, Self::Friday];

    pub fn of(date: Date) -> Self {
        Self::ALL[usize::from(date.weekday().to_monday_zero_offset().unsigned_abs())]
    }

    pub fn civil(self) -> jiff::civil::Weekday {
        jiff::civil::Weekday::Monday.wrapping_add(self as i64)
    }

    pub fn label(self, lang: Lang) -> &'static str {
        calendar::weekday_name(self.civil(), lang)
    }
}
