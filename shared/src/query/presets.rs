//! The sum tools as queries, so that a follow-up can start from any screen that uses one.

use serde::de::DeserializeOwned;

use super::{Against, Aggregate, Filter, Grouping, Listing, Measure, QUERY_TOOL, Query, Shift, Sort};
use crate::screen::plan::Source;

impl Query {
    /// The query that a source runs, or stands for. `None` if it is about something else.
    pub fn of_source(source: &Source) -> Option<Self> {
        fn read<T: DeserializeOwned>(value: impl Into<serde_json::Value>) -> Option<T> {
            serde_json::from_value(value.into()).ok()
        }
        let mut args = source.args.clone();
        args.retain(|_, value| !value.is_null());
        if source.tool == QUERY_TOOL {
            return read(args);
        }
        let word = |name: &str| args.get(name).and_then(|value| value.as_str()).unwrap_or_default();
        let limit = args.get("limit").cloned().and_then(read);
        let mut query = Self { filter: read(args.clone())?, limit, ..Self::default() };
        if source.tool == "get_income" || word("kind") == "income" || word("metric") == "income" {
            query.measure = Measure::Income;
        }
        match source.tool.as_str() {
            "get_expenses" | "get_income" => query.lead_with(word("lead")),
            "calculate_spending_by_category" | "get_transaction_summary" => {
                query.group_by = vec![word("groupBy").parse().unwrap_or(Grouping::Category)];
                query.sort = Some(if word("sort") == "least" { Sort::Lowest } else { Sort::Highest });
                query.aggregate = if word("sort") == "count" { Aggregate::Count } else { Aggregate::Sum };
            }
            "get_transactions" => {
                query.list = Some(word("sort").parse().unwrap_or(Listing::Newest));
                query.measure = match word("kind") {
                    "" => Measure::All,
                    "refund" => Measure::Refunds,
                    "expense" | "income" => query.measure,
                    _ => return None,
                };
            }
            "compare_periods" if word("metric") != "savings_rate" && !args.contains_key("periodsBack") => {
                query.measure = if word("metric") == "net" { Measure::Net } else { query.measure };
                query.against = Some(Box::new(match (args.get("versus"), word("against")) {
                    (Some(subject), _) => {
                        let filter: Filter = read(subject.clone())?;
                        Against { clear_filter: filter.narrows(), filter, ..Against::default() }
                    }
                    (None, "") => {
                        Against { shift: Some(Shift::Previous), same_days: true, ..Against::default() }
                    }
                    (None, period) => Against {
                        filter: Filter::default().in_period(period),
                        same_days: true,
                        ..Against::default()
                    },
                }));
            }
            _ => return None,
        }
        Some(query)
    }

    fn lead_with(&mut self, lead: &str) {
        self.aggregate = match lead {
            "count" => Aggregate::Count,
            "average" => Aggregate::Average,
            "dailyAverage" => Aggregate::PerDay,
            "weeklyAverage" => Aggregate::PerWeek,
            "quincenaAverage" => Aggregate::PerQuincena,
            "monthlyAverage" => Aggregate::PerMonth,
            "largest" => Aggregate::Max,
            _ => Aggregate::Sum,
        };
        if lead == "share" {
            self.against = Some(Box::new(Against { clear_filter: true, ..Against::default() }));
            self.combine = super::Combine::SharePct;
        }
    }
}
