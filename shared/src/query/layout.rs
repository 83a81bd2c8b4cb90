//! The cards that suit a query. They follow from the form of its result, and all read one source.

use super::{Aggregate, Grouping, Measure, QUERY_TOOL, Query, Sort};
use crate::screen::{
    cards::CardType::{self, *},
    plan::{Layout, Plan, PlannedCard, Source},
};

/// The id of the source that holds a screen's query.
pub const ANSWER: &str = "answer";

impl Query {
    /// The first card answers, and the rest support it.
    fn card_types(&self) -> Vec<CardType> {
        let is_sum = self.aggregate == Aggregate::Sum && self.against.is_none();
        match self.group_by[..] {
            _ if self.list.is_some() => vec![TransactionList],
            [] if self.against.is_some() => vec![KpiCard, ComparisonChart],
            [] if matches!(self.aggregate, Aggregate::Min | Aggregate::Max) => vec![KpiCard, TransactionList],
            [] if is_sum && self.measure == Measure::Spending && !self.names_a_payee() => {
                vec![KpiCard, DonutChart, TransactionList]
            }
            [] => vec![KpiCard, ComparisonChart, TransactionList],
            [_] if self.against.is_some() => vec![DataTable],
            [Grouping::Category] if is_sum && self.measure == Measure::Net => vec![MoneyFlow, DataTable],
            [Grouping::Day] if self.order() == Sort::Key => vec![CalendarHeatmap, KpiCard, TransactionList],
            [by] if by.is_time() && by != Grouping::Weekday && self.order() == Sort::Key => {
                vec![LineChart, KpiCard]
            }
            [Grouping::Category | Grouping::Account | Grouping::Context] if is_sum => {
                vec![DonutChart, KpiCard, TransactionList]
            }
            [by] if self.is_additive() || by.is_time() => vec![ComparisonChart, KpiCard, TransactionList],
            _ => vec![DataTable],
        }
    }

    /// Its parts by name would be one part.
    pub fn names_a_payee(&self) -> bool {
        let filter = &self.filter;
        !filter.match_any
            && (filter.merchant.is_some() || filter.text.is_some() || filter.merchants.len() == 1)
    }

    /// Each has its type for an id.
    pub fn cards(&self) -> Vec<PlannedCard> {
        self.card_types().into_iter().map(|card| PlannedCard::new(card.key(), card).source(ANSWER)).collect()
    }

    /// Its screen.
    pub fn plan(&self) -> Plan {
        let mut components = self.cards();
        components.iter_mut().take(1).for_each(|lead| lead.requested = true);
        Plan {
            layout: if components.len() == 1 { Layout::Focus } else { Layout::Dashboard },
            narrative: format!("{{{ANSWER}.summary}}"),
            sources: vec![Source { id: ANSWER.into(), tool: QUERY_TOOL.into(), args: self.args() }],
            components,
            ..Plan::default()
        }
    }
}
