//! A card's rows as a CSV file, in which text from statements stays text.

use axum::{
    extract::Path,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use lienzo_shared::{
    Lang,
    api::canvas::Refusal,
    domain::untrusted::spreadsheet_text,
    finance::debts::words::schedule_columns,
    messages,
    screen::cards::{Amortization, Row, Table},
    text::figure::Figure,
};
use serde::Deserialize;
use serde_json::json;

use crate::{Visit, web::request::reader::Reader};

/// Tells Excel that the file is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

messages! {
    transaction_columns: "Fecha,Comercio,Descripción,Categoría,Cuenta,Monto,Moneda", "Date,Merchant,Description,Category,Account,Amount,Currency";
    figure_columns: "Concepto,Valor,Unidad", "Item,Value,Unit";
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Page {
    transactions: Option<Vec<Row>>,
    figures: Option<Vec<Figure>>,
    schedule: Option<Amortization>,
    table: Option<Table>,
    next_offset: Option<u32>,
}

pub(crate) async fn download(visit: Visit, reader: Reader, Path(card): Path<String>) -> Response {
    match rows(&visit, &card).await {
        // Only the id of a card on the screen gets this far, and those are plain letters and digits.
        Ok(file) => {
            let name = format!("attachment; filename=\"lienzo-{card}.csv\"");
            ([(header::CONTENT_TYPE, "text/csv; charset=utf-8"), (header::CONTENT_DISPOSITION, &name)], file)
                .into_response()
        }
        Err(refusal) => reader.refuse(StatusCode::NOT_FOUND, refusal.0).into_response(),
    }
}

async fn rows(visit: &Visit, card: &str) -> Result<Vec<u8>, Refusal> {
    let mut file = csv::Writer::from_writer(BYTE_ORDER_MARK.as_bytes().to_vec());
    let mut offset = Some(0);
    while let Some(from) = offset {
        let page: Page =
            visit.call("export_component", json!({ "componentId": card, "offset": from })).await?;
        write(&mut file, &page, (from == 0).then_some(visit.lang)).map_err(|error| visit.failed(&error))?;
        offset = page.next_offset;
    }
    file.into_inner().map_err(|error| visit.failed(error.error()))
}

/// The first page comes with the header, in this language.
fn write(file: &mut csv::Writer<Vec<u8>>, page: &Page, header: Option<Lang>) -> csv::Result<()> {
    if let Some(table) = &page.table {
        file.write_record(
            [&table.heading].into_iter().chain(&table.columns).map(|name| spreadsheet_text(name)),
        )?;
        return table.rows.iter().chain([&table.total]).try_for_each(|row| {
            let cells =
                row.cells.iter().map(|cell| cell.value.map(|value| value.to_string()).unwrap_or_default());
            file.write_record([spreadsheet_text(&row.label)].into_iter().chain(cells))
        });
    }
    if let Some(lang) = header {
        let columns = match page {
            Page { transactions: Some(_), .. } => transaction_columns(lang),
            Page { schedule: Some(_), .. } => schedule_columns(lang),
            _ => figure_columns(lang),
        };
        file.write_record(columns.split(','))?;
    }
    for row in page.transactions.iter().flatten() {
        let texts =
            [&row.merchant, &row.description, &row.category, &row.account].map(|text| spreadsheet_text(text));
        file.write_record(
            [row.date.to_string()]
                .into_iter()
                .chain(texts)
                .chain([row.amount.to_string(), row.currency.to_string()]),
        )?;
    }
    if let Some(schedule) = &page.schedule {
        for row in &schedule.rows {
            let when = [row.month.to_string(), schedule.due(row).strftime("%Y-%m").to_string()];
            file.write_record(when.into_iter().chain(Amortization::amounts(row).map(|it| it.to_string())))?;
        }
    }
    for figure in page.figures.iter().flatten() {
        let unit = figure.currency.map_or(figure.format.to_string(), |currency| currency.to_string());
        file.write_record([
            spreadsheet_text(&figure.label),
            figure.value.map(|value| value.to_string()).unwrap_or_default(),
            unit,
        ])?;
    }
    Ok(())
}
