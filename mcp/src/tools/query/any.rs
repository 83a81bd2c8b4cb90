//! Any question about transactions.

use lienzo_shared::{
    query::{QUERY_TOOL, Query},
    screen::cards::Shape,
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    answer,
    failure::Result,
    report::{Report, Spec},
    source::{Reader, Reading},
};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct QueryTransactions(Query);

impl Reading for QueryTransactions {
    const SPEC: &'static Spec = &Spec {
        name: QUERY_TOOL,
        description: "Any question about past transactions: a filter, a measure, an aggregate, up to two groupings and \
            a comparison. Its summary answers it, and one source feeds every card that fits.",
        figures: &["value", "total", "current", "previous", "topValue"],
        counts: &["count"],
        words: &["top", "period", "context"],
        extras: &[("rows", "array"), ("transactions", "array"), ("otherPeriod", "object")],
        shapes: &[Shape::Breakdown, Shape::Series, Shape::Rows, Shape::Table, Shape::Flow, Shape::Calendar],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        answer::report(reader, &self.0).await
    }
}
