//! The tables of `data/taxes.toml`.

use std::{collections::HashMap, sync::LazyLock};

use lienzo_shared::{Decimal, Money};
use serde::Deserialize;

const CENT: Money = Money::from_minor(1);

/// The tests of the taxes fail if the file cannot be read.
static TABLES: LazyLock<Tables> =
    LazyLock::new(|| toml::from_str(include_str!("../../data/taxes.toml")).unwrap_or_default());

#[derive(Default, Deserialize)]
struct Tables {
    resico: Vec<Resico>,
    tariffs: Vec<Tariff>,
    uma: HashMap<String, Money>,
    depreciation: HashMap<String, u8>,
}

#[derive(Deserialize)]
struct Resico {
    years: Vec<i16>,
    yearly_ceiling: Money,
    rows: Vec<(Money, Decimal)>,
}

#[derive(Deserialize)]
struct Tariff {
    years: Vec<i16>,
    rows: Vec<(Money, Money, Decimal)>,
}

/// One row of the tariff, for so many months.
#[derive(Debug, Clone, Copy)]
pub struct Bracket {
    pub floor: Money,
    pub fixed: Money,
    pub rate_pct: Decimal,
}

fn resico(year: i16) -> Option<&'static Resico> {
    TABLES.resico.iter().find(|table| table.years.contains(&year))
}

/// Past the last row, the last rate goes on.
pub(super) fn resico_rate_pct(year: i16, income: Money) -> Option<Decimal> {
    let rows = &resico(year)?.rows;
    rows.iter().find(|(most, _)| income <= *most).or(rows.last()).map(|row| row.1)
}

pub fn resico_ceiling(year: i16) -> Option<Money> {
    resico(year).map(|table| table.yearly_ceiling)
}

pub(super) fn bracket(year: i16, months: i8, profit: Money) -> Option<Bracket> {
    let rows = &TABLES.tariffs.iter().find(|table| table.years.contains(&year))?.rows;
    let scaled = |&(floor, fixed, rate_pct): &(Money, Money, Decimal)| Bracket {
        floor: (floor - CENT).times(months) + CENT,
        fixed: fixed.times(months),
        rate_pct,
    };
    rows.iter().map(scaled).rfind(|row| row.floor <= profit.max(CENT))
}

pub(super) fn yearly_uma(year: i16) -> Option<Money> {
    TABLES.uma.get(&year.to_string()).copied()
}

pub(super) fn depreciation_pct(usage: &str) -> Option<u8> {
    TABLES.depreciation.get(usage).copied()
}
