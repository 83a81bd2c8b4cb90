//! Makes the figures of a sample, and stretches them for its extreme state.

pub mod words;

use lienzo_shared::{
    Currency, Date, Decimal, Lang, Money,
    domain::{
        calendar::{add_months, short_month_label},
        categories::BuiltIn,
        color::Color,
        records::Debt,
    },
    screen::cards::{Body, EmptyReason, Line, Status},
    text::{Tone, figure::Figure},
};

pub const TODAY: Date = Date::constant(2026, 12, 15);

/// A message of the catalog.
pub type Label = fn(Lang) -> &'static str;

#[derive(Clone, Copy)]
pub struct Sample {
    pub lang: Lang,
    pub extreme: bool,
}

impl Sample {
    pub fn name(self, name: &str) -> String {
        if self.extreme { format!("{name} {}", words::long_name(self.lang)) } else { name.into() }
    }

    /// `usual`, or `extreme` in that state.
    pub fn pick<T>(self, usual: T, extreme: T) -> T {
        if self.extreme { extreme } else { usual }
    }

    pub fn amount(self, pesos: i64) -> Money {
        Money::from_minor(pesos * self.pick(100, 98_765_431))
    }

    pub fn named_money(self, label: String, pesos: i64) -> Figure {
        openable(Figure::money(label, self.amount(pesos), Currency::MXN))
    }

    pub fn money(self, label: Label, pesos: i64) -> Figure {
        self.named_money(label(self.lang).into(), pesos)
    }

    pub fn percent(self, label: Label, tenths: i64) -> Figure {
        openable(Figure::percent(label(self.lang), Decimal::new(tenths, 1)))
    }

    pub fn months(self, label: Label, tenths: i64) -> Figure {
        openable(Figure::months(label(self.lang), Decimal::new(tenths, 1)))
    }

    pub fn status(self, tone: Tone, label: Label) -> Status {
        Status { tone, label: label(self.lang).into() }
    }

    pub fn category(self, key: &str) -> String {
        self.name(BuiltIn::find(key).map_or(key, |category| category.label(self.lang)))
    }

    pub fn debt(self, name: &str, balance: i64, rate: u8, payment: i64) -> Debt {
        Debt {
            name: self.name(name),
            balance: self.amount(balance),
            annual_rate_pct: rate.into(),
            payment: self.amount(payment),
            prepayment_fee_pct: Decimal::ONE,
            vat_pct: 16.into(),
        }
    }

    /// One point a month, the first `from` months after today.
    pub fn line(self, name: Label, color: u8, from: i64, pesos: &[i64]) -> Line {
        let point =
            |(month, &pesos)| self.named_money(short_month_label(add_months(TODAY, month), self.lang), pesos);
        let points = (from..).zip(pesos).map(point).collect();
        Line { name: self.name(name(self.lang)), color: Color(color), projected: from >= 0, points }
    }
}

fn openable(figure: Figure) -> Figure {
    Figure { reference: Some("source.field".into()), ..figure }
}

/// What the gallery shows a card type with.
pub struct Example {
    pub title: fn(Lang) -> &'static str,
    /// The tool that feeds it in a plan, if any does.
    pub tool: &'static str,
    /// The period that the plan asks for, if the tool takes one.
    pub period: Option<&'static str>,
    pub body: fn(Sample) -> Body,
    /// Its usual reason for having nothing to show.
    pub empty: EmptyReason,
}
