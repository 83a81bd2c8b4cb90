//! Which transactions a query is about. Every tool over transactions takes these arguments.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Weekday, is_default};
use crate::{Date, Money, Period, domain::books::ContextView};

// The schema of a name that is not blank.
#[cfg(feature = "schema")]
#[derive(schemars::JsonSchema)]
#[schemars(extend("x-check" = "name", "maxLength" = crate::limits::NAME_CHARS))]
#[expect(dead_code, reason = "only its schema is used")]
struct Name(String);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase")]
pub struct Filter {
    /// Default: the active one.
    #[serde(skip_serializing_if = "is_default")]
    pub context: Option<ContextView>,
    /// 2026, 2026-08, 2026-Q1, 2026-08-15, yesterday, this_/last_ + week|quincena|month|quarter|year,
    /// last_90_days, all_time. Default: the latest with data.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(extend("x-check" = "period")))]
    pub period: Option<String>,
    /// In place of period: so many calendar months, up to the latest with data.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = crate::limits::HORIZON_MONTHS)))]
    pub months: Option<u32>,
    /// In place of period: YYYY-MM-DD, inclusive.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>", extend("x-check" = "date")))]
    pub from: Option<Date>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>", extend("x-check" = "date")))]
    pub to: Option<Date>,
    /// Periods to leave out, separated by commas. Two joined by .. are a range.
    #[serde(skip_serializing_if = "is_default")]
    pub except_period: Option<String>,
    /// Ids or names, separated by commas.
    #[serde(skip_serializing_if = "is_default")]
    pub category: Option<String>,
    /// Categories to leave out.
    #[serde(skip_serializing_if = "is_default")]
    pub except_category: Option<String>,
    /// Part of the merchant's name.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<Name>"))]
    pub merchant: Option<String>,
    /// Several merchants, by their whole names.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(with = "Vec<Name>", length(max = crate::limits::FILTER_MERCHANTS)))]
    pub merchants: Vec<String>,
    /// Parts of names, separated by commas.
    #[serde(skip_serializing_if = "is_default")]
    pub except_merchant: Option<String>,
    /// One, or several separated by commas.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<Name>"))]
    pub account_id: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub except_account_id: Option<String>,
    /// Part of the description or note.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<Name>"))]
    pub text: Option<String>,
    /// Any one of several texts.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(with = "Vec<Name>", length(max = crate::limits::FILTER_MERCHANTS)))]
    pub texts: Vec<String>,
    /// Separated by commas.
    #[serde(skip_serializing_if = "is_default")]
    pub except_text: Option<String>,
    /// One of category, merchant, merchants, text and texts is enough.
    #[serde(skip_serializing_if = "is_default")]
    pub match_any: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(extend("x-check" = "amount")))]
    pub min_amount: Option<Money>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(extend("x-check" = "amount")))]
    pub max_amount: Option<Money>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(length(max = 7)))]
    pub weekdays: Vec<Weekday>,
    /// A #word in the note.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<Name>"))]
    pub tag: Option<String>,
    /// Leave out the owner's draw.
    #[serde(skip_serializing_if = "is_default")]
    pub before_draw: bool,
}

/// The items of an argument that separates them by commas.
pub fn listed(list: &Option<String>) -> impl Iterator<Item = &str> {
    list.iter().flat_map(|list| list.split(',')).map(str::trim).filter(|item| !item.is_empty())
}

impl Filter {
    pub fn names_a_period(&self) -> bool {
        self.period.is_some() || self.months.is_some() || self.from.is_some() || self.to.is_some()
    }

    /// The same, in the period of another filter.
    pub fn in_period_of(&self, other: &Self) -> Self {
        let Self { period, months, from, to, .. } = other.clone();
        Self { period, months, from, to, ..self.clone() }
    }

    pub fn during(&self, days: Period) -> Self {
        self.in_period_of(&Self { from: Some(days.from), to: Some(days.to), ..Self::default() })
    }

    /// The same, in the period that has this name.
    pub fn in_period(&self, name: &str) -> Self {
        self.in_period_of(&Self { period: Some(name.into()), ..Self::default() })
    }

    /// Only its period and its context.
    pub fn cleared(&self) -> Self {
        let Self { context, except_period, .. } = self.clone();
        Self { context, except_period, ..Self::default() }.in_period_of(self)
    }

    /// It leaves out some of the transactions of its period and context.
    pub fn narrows(&self) -> bool {
        *self != self.cleared()
    }

    /// `base`, with each argument that this one gives. A period replaces a period however either is written.
    pub fn laid_over(&self, base: &Self) -> Self {
        let base = if self.names_a_period() { base.in_period_of(self) } else { base.clone() };
        let (Value::Object(mut all), Value::Object(given)) = (json!(base), json!(self)) else { return base };
        all.extend(given);
        serde_json::from_value(all.into()).unwrap_or(base)
    }
}
