//! Opens a figure of the screen, or lists all that is behind a card.

use lienzo_ledger::query::{
    selection::{Selection, Valuation},
    sums::{Order, Page},
};
use lienzo_shared::{
    Lang, Money,
    screen::{
        cards::{Body, CardType, Row},
        explanation::{Explanation, RowPage},
    },
    text::figure::Figure,
};
use serde_json::{Value, json};

use super::{Composition, cards, composition::run_source, current_snapshot};
use crate::{
    Server,
    failure::{Failure, Result},
    report::Lines,
    source::Snapshot,
};

const EXPLAINED_ROWS: u32 = 50;
const EXPORTED_ROWS: u32 = 5_000;

pub(crate) async fn explain(server: &Server, reference: &str, offset: u32) -> Result<Explanation> {
    let snapshot = current_snapshot(server).await?;
    let plan = &snapshot.screen.current.plan;
    let gone =
        || Failure::Ledger(lienzo_ledger::Error::NotFound { what: "figure", id: reference.to_owned() });
    let id = reference.split_once('.').map(|(id, _)| id);
    let source = plan.sources.iter().find(|source| Some(source.id.as_str()) == id).ok_or_else(gone)?;
    let report = run_source(server, &snapshot, plan, source).await?;
    let (figure, basis) = report.recorded(reference).ok_or_else(gone)?.clone();
    let (mut scope, mut rows) = (report.scope.clone(), None);
    if let Some(lines) = &basis.lines {
        // One bar of a chart is about its own month, not the whole chart's period.
        let (own, whole) = (lines.selection.period, scope.period.map(|period| period.label(report.lang)));
        scope.labels.retain(|label| Some(label) != whole.as_ref());
        if own.from <= own.to {
            scope.labels.insert(scope.labels.len().min(1), own.label(report.lang));
            scope.period = Some(own);
        }
        rows = Some(page(&snapshot, lines, offset, report.lang).await?);
    }
    Ok(Explanation {
        figure,
        source: source.clone(),
        scope,
        provenance: report.provenance,
        method: basis.method,
        terms: basis.terms,
        rows,
    })
}

async fn page(snapshot: &Snapshot, lines: &Lines, offset: u32, lang: Lang) -> Result<RowPage> {
    let total = snapshot.books.total(&lines.selection).await?;
    let page = Page { order: Order::Newest, offset, limit: EXPLAINED_ROWS };
    let rows = snapshot.books.rows(&lines.selection, page, lang).await?;
    let rows = rows.into_iter().map(|row| Row { amount: lines.sign.of(row.amount), ..row }).collect();
    let sum: Money = lines.sign.of(total.amount);
    Ok(RowPage { rows, offset, count: snapshot.books.line_count(&lines.selection).await?, sum })
}

/// A `table`; or a page of the transactions behind a card; or a loan's `schedule`; or else its `figures`.
pub(crate) async fn export(server: &Server, card_id: &str, offset: u32) -> Result<Value> {
    let snapshot = current_snapshot(server).await?;
    let composition = Composition::run(server, &snapshot, snapshot.screen.clone()).await?;
    let cards = &composition.plan().components;
    let planned = cards.iter().find(|card| card.id == card_id);
    let planned =
        planned.ok_or_else(|| Failure::unknown("componentId", card_id, cards.iter().map(|card| &card.id)))?;
    let props = composition.card(planned, 1, &composition.filler()).map(|card| card.props);
    if let Some(Body::Table(table)) = props.as_ref().map(|props| &props.body) {
        return Ok(json!({ "table": table }));
    }
    let report = planned.source_id().and_then(|id| composition.report(id));
    let lines = report.and_then(|report| {
        let key = cards::kpi_key(planned, report).filter(|_| planned.card_type == CardType::KpiCard.key());
        key.and_then(|key| report.figure(key)?.1.lines.as_ref())
            .or(report.lines.as_ref())
            .map(|lines| (lines, report.lang))
    });
    if let Some((lines, lang)) = lines {
        let selection = Selection { valuation: Valuation::Own, ..lines.selection.clone() };
        let rows = snapshot
            .books
            .rows(&selection, Page { order: Order::Oldest, offset, limit: EXPORTED_ROWS }, lang)
            .await?;
        let next = (rows.len() == EXPORTED_ROWS as usize).then(|| offset.saturating_add(EXPORTED_ROWS));
        return Ok(json!({ "transactions": rows, "nextOffset": next }));
    }
    if let Some(Body::Amortization(schedule)) = props.as_ref().map(|props| &props.body) {
        return Ok(json!({ "schedule": schedule }));
    }
    let mut references = Vec::new();
    collect_references(&json!(props), &mut references);
    // As recorded, a figure has its whole label: "Real value · Aug 2027", not only its place on an axis.
    let recorded = |reference: &String| composition.report(reference.split_once('.')?.0)?.recorded(reference);
    let figures: Vec<&Figure> = references.iter().filter_map(recorded).map(|(figure, _)| figure).collect();
    Ok(json!({ "figures": figures }))
}

fn collect_references(props: &Value, references: &mut Vec<String>) {
    match props {
        Value::Object(fields) => {
            references.extend(fields.get("ref").and_then(Value::as_str).map(str::to_owned));
            fields.values().for_each(|field| collect_references(field, references));
        }
        Value::Array(items) => items.iter().for_each(|item| collect_references(item, references)),
        _ => {}
    }
}
