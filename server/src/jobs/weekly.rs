//! The weekly summary: last week's money, this week's bills, and what still needs attention.

use lienzo_ledger::alerts::{Alert, ItemId};
use lienzo_shared::{
    Date, Decimal, Period, api::canvas::Refusal, domain::untrusted::printable, messages, query::QUERY_TOOL,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::without_numbers;
use crate::Visit;

messages! {
    heading: "Tu resumen semanal", "Your weekly summary";
    no_data: "No hay movimientos importados de la semana pasada.", "No transactions of last week have been imported.";
    spent_more: "La semana pasada gastaste más que la anterior.", "Last week you spent more than the week before.";
    spent_no_more: "La semana pasada no gastaste más que la anterior.", "Last week you spent no more than the week before.";
    most_on(category): "Lo mayor fue {category}.", "Most went to {category}.";
    bills_due(count): "Pagos que vencen esta semana: {count}.", "Bills due this week: {count}.";
    to_see(count): "Cosas que merecen tu atención: {count}.", "Things that deserve your attention: {count}.";
}

#[derive(Deserialize)]
struct Answered {
    status: String,
    summary: String,
    value: Option<Decimal>,
    top: Option<String>,
    #[serde(default)]
    count: u32,
}

async fn last_week(visit: &Visit, mut query: Value) -> Result<Answered, Refusal> {
    (query["period"], query["context"]) = ("last_week".into(), "all".into());
    visit.call(QUERY_TOOL, query).await
}

/// It is the same alert all week.
pub(super) async fn summary(visit: &Visit, today: Date, items: usize) -> Result<Alert, Refusal> {
    let lang = visit.lang;
    let change = last_week(visit, json!({ "against": { "shift": "previous" } })).await?;
    let (top, income) = (
        last_week(visit, json!({ "groupBy": ["category"], "limit": 1 })).await?,
        last_week(visit, json!({ "measure": "income" })).await?,
    );
    let bills: Answered = visit.call("get_bills", json!({ "period": "this_week", "context": "all" })).await?;
    let (mut discreet, mut full) = (vec![no_data(lang).to_owned()], vec![no_data(lang).to_owned()]);
    if change.status != "no_data" {
        let went = if change.value > Some(Decimal::ZERO) { spent_more(lang) } else { spent_no_more(lang) };
        discreet = [went.into()]
            .into_iter()
            .chain(top.top.as_ref().map(|name| most_on(lang, without_numbers(name))))
            .collect();
        full = [change.summary]
            .into_iter()
            .chain(top.top.map(|_| top.summary))
            .chain([income.summary])
            .collect();
    }
    let whole = |lines: Vec<String>, bills: String| {
        let lines = [heading(lang).into()].into_iter().chain(lines).chain([bills, to_see(lang, items)]);
        lines.map(|line: String| printable(&line)).collect::<Vec<_>>().join("\n")
    };
    let id = ItemId::new("summary", "", Period::week_of(today));
    Ok(Alert {
        id,
        discreet: whole(discreet, bills_due(lang, bills.count)),
        text: whole(full, bills.summary),
    })
}
