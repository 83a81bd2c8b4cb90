//! The one value behind every answer about transactions. It is the arguments of `query_transactions`, what the
//! planner makes of a question, what a screen stores, and what a follow-up or a chip changes.

mod filter;
mod layout;
mod parts;
mod presets;

pub use filter::{Filter, listed};
pub use layout::ANSWER;
pub use parts::{Aggregate, Combine, Grouping, Listing, Measure, Shift, Sort, Weekday};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Money, screen::plan::Args};

/// The tool that runs a [`Query`].
pub const QUERY_TOOL: &str = "query_transactions";

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase")]
pub struct Query {
    #[serde(flatten)]
    pub filter: Filter,
    /// spending is positive and net of refunds; net is income less spending; transfers are those that leave.
    #[serde(skip_serializing_if = "is_default")]
    pub measure: Measure,
    /// average, median, min and max are of single transactions. per_weekday counts only the filter's weekdays.
    #[serde(skip_serializing_if = "is_default")]
    pub aggregate: Aggregate,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(length(max = crate::limits::GROUPINGS)))]
    pub group_by: Vec<Grouping>,
    /// Laid over this query to make a second one.
    #[serde(skip_serializing_if = "is_default")]
    pub against: Option<Box<Against>>,
    /// With against: this less that, the change from that to this, or this over that.
    #[serde(skip_serializing_if = "is_default")]
    pub combine: Combine,
    /// Default: key for time, else highest.
    #[serde(skip_serializing_if = "is_default")]
    pub sort: Option<Sort>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = crate::limits::PAGE_ROWS)))]
    pub limit: Option<u32>,
    /// The row that the summary names: 2 for the runner-up.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = crate::limits::PAGE_ROWS)))]
    pub rank: Option<u32>,
    /// Lists the transactions, in this order.
    #[serde(skip_serializing_if = "is_default")]
    pub list: Option<Listing>,
    /// The summary says yes if the value is above this, or names the groups that are.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(extend("x-check" = "amount")))]
    pub above: Option<Money>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(extend("x-check" = "amount")))]
    pub below: Option<Money>,
}

/// What the second query of a comparison has in place of the first's.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase")]
pub struct Against {
    #[serde(flatten)]
    pub filter: Filter,
    #[serde(skip_serializing_if = "is_default")]
    pub measure: Option<Measure>,
    /// Keep only the first query's period and context: the whole, for a share.
    #[serde(skip_serializing_if = "is_default")]
    pub clear_filter: bool,
    /// In place of a period: the first query's, moved back.
    #[serde(skip_serializing_if = "is_default")]
    pub shift: Option<Shift>,
    /// If one period is still running, take as many days of the other.
    #[serde(skip_serializing_if = "is_default")]
    pub same_days: bool,
}

impl Query {
    pub fn args(&self) -> Args {
        match json!(self) {
            Value::Object(args) => args,
            _ => Args::new(),
        }
    }

    /// What `configure_component` must merge into `before` to leave this query.
    pub fn patch_over(&self, before: &Args) -> Args {
        before.keys().map(|name| (name.clone(), Value::Null)).chain(self.args()).collect()
    }

    /// The filter and the measure of the second query, before its period is shifted.
    pub fn other(&self) -> Option<(Filter, Measure)> {
        let against = self.against.as_deref()?;
        let base = if against.clear_filter { self.filter.cleared() } else { self.filter.clone() };
        Some((against.filter.laid_over(&base), against.measure.unwrap_or(self.measure)))
    }

    pub fn order(&self) -> Sort {
        let by_time = self.group_by.first().is_some_and(|first| first.is_time());
        self.sort.unwrap_or(if by_time && self.rank.is_none() { Sort::Key } else { Sort::Highest })
    }

    /// A longer period makes it larger.
    pub fn is_cumulative(&self) -> bool {
        matches!(self.aggregate, Aggregate::Sum | Aggregate::Count)
    }

    /// Its groups' values add up to its own.
    pub fn is_additive(&self) -> bool {
        self.against.is_none() && self.is_cumulative()
    }

    /// Its value is neither a count nor a percentage.
    pub fn gives_money(&self) -> bool {
        self.aggregate != Aggregate::Count && (self.against.is_none() || self.combine == Combine::Difference)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn query(args: Value) -> Query {
        serde_json::from_value(args).unwrap()
    }

    #[test]
    fn the_second_query_is_the_first_with_against_laid_over_it() {
        let other = |against: Value| {
            let first =
                json!({ "from": "2026-03-01", "category": "food", "weekdays": ["sat"], "against": against });
            json!(query(first).other().unwrap())
        };
        assert_eq!(
            other(json!({ "period": "2025", "category": "pets" })),
            json!([{ "period": "2025", "category": "pets", "weekdays": ["sat"] }, "spending"])
        );
        assert_eq!(
            other(json!({ "clearFilter": true, "measure": "income" })),
            json!([{ "from": "2026-03-01" }, "income"])
        );
    }

    #[test]
    fn a_patch_removes_what_the_new_query_lacks() {
        let before = query(json!({ "category": "food", "groupBy": ["month"] })).args();
        let patch = query(json!({ "category": "pets" })).patch_over(&before);
        assert_eq!(Value::Object(patch), json!({ "category": "pets", "groupBy": null }));
    }
}
