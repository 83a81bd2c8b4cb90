//! A number on screen: what it is, how it is written, and how to open it.

use serde::{Deserialize, Serialize};

use crate::{Currency, Decimal, Lang, Money, domain::money::group_digits, keyed_enum, messages};

keyed_enum! {
    /// How a figure is written.
    pub enum Format {
        Currency = "currency",
        Percent = "percent",
        Number = "number",
        Months = "months",
    }
}

messages! {
    one_month: "1 mes", "1 month";
    some_months(count): "{count} meses", "{count} months";
}

/// Every number that the server shows is one of these.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub label: String,
    /// `None` where it is unknown or undefined, which is not the same as zero.
    pub value: Option<Decimal>,
    pub format: Format,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub currency: Option<Currency>,
    /// What to give `explain_figure` to open it: `source.key`.
    #[serde(rename = "ref", default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
}

impl Figure {
    pub fn money(label: impl Into<String>, amount: impl Into<Option<Money>>, currency: Currency) -> Self {
        let value = amount.into().map(Money::decimal);
        Self { currency: Some(currency), ..Self::new(label, value, Format::Currency) }
    }

    pub fn percent(label: impl Into<String>, value: impl Into<Option<Decimal>>) -> Self {
        Self::new(label, value.into().map(|value| value.normalize()), Format::Percent)
    }

    pub fn number(label: impl Into<String>, value: impl Into<Option<Decimal>>) -> Self {
        Self::new(label, value.into(), Format::Number)
    }

    pub fn months(label: impl Into<String>, value: impl Into<Option<Decimal>>) -> Self {
        Self::new(label, value.into().map(|value| value.normalize()), Format::Months)
    }

    fn new(label: impl Into<String>, value: Option<Decimal>, format: Format) -> Self {
        Self { label: label.into(), value, format, currency: None, reference: None }
    }

    /// The value as money, if it is money and is known.
    pub fn amount(&self) -> Option<Money> {
        self.currency.and(self.value).map(Money::round)
    }

    /// As a person reads it; a dash where it is unknown.
    pub fn display(&self, lang: Lang) -> String {
        let Some(value) = self.value else { return "—".to_owned() };
        let digits = group_digits(value, ',', '.');
        match (self.format, self.currency) {
            (Format::Currency, Some(currency)) => Money::round(value).display(currency, lang),
            (Format::Currency | Format::Number, _) => digits,
            (Format::Percent, _) => format!("{digits}%"),
            (Format::Months, _) if value == Decimal::ONE => one_month(lang).to_owned(),
            (Format::Months, _) => some_months(lang, digits),
        }
    }
}
