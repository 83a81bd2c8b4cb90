//! The audit, in words: everything that was done to the books, by whom, and what it altered.

use lienzo_ledger::edits::by_tool::AuditEntry;
use lienzo_shared::{
    Decimal, Lang,
    api::history::{History, HistoryEntry, Waiting},
    domain::{
        calendar::{day_label, parse_iso},
        categories::Categories,
        untrusted::mask_account_numbers,
    },
    messages,
    text::figure::Figure,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::effects::effects;
use crate::{
    Server,
    access::Output,
    catalog::{About, Action, Effect},
    failure::Result,
};

const PAGE_ENTRIES: u32 = 40;

/// Each audited action, in Spanish and English.
const ACTIONS: &[(&str, &str, &str)] = &[
    ("import", "Importación", "Import"),
    ("undo_import", "Importación deshecha", "Import undone"),
    ("mend_signs", "Signos corregidos", "Signs mended"),
    ("add_transaction", "Movimiento agregado", "Transaction added"),
    ("update_transaction", "Movimiento editado", "Transaction edited"),
    ("delete_transaction", "Movimiento eliminado", "Transaction deleted"),
    ("unpair_transaction", "Movimiento desligado", "Transaction unlinked"),
    ("sort_transactions", "Movimientos clasificados", "Transactions sorted"),
    ("mark_transactions", "Categoría o nota cambiada", "Category or note changed"),
    ("create_account", "Cuenta creada", "Account created"),
    ("update_account", "Cuenta editada", "Account edited"),
    ("delete_account", "Cuenta eliminada", "Account deleted"),
    ("state_balance", "Saldo capturado", "Balance stated"),
    ("create_category", "Categoría creada", "Category created"),
    ("rename_category", "Categoría renombrada", "Category renamed"),
    ("delete_category", "Categoría eliminada", "Category deleted"),
    ("set_rule", "Regla guardada", "Rule saved"),
    ("delete_rule", "Regla eliminada", "Rule deleted"),
    ("create_goal", "Meta creada", "Goal created"),
    ("update_goal", "Meta editada", "Goal edited"),
    ("delete_goal", "Meta eliminada", "Goal deleted"),
    ("set_budget", "Presupuesto cambiado", "Budget changed"),
    ("create_loan", "Deuda agregada", "Debt added"),
    ("update_loan", "Deuda editada", "Debt edited"),
    ("delete_loan", "Deuda eliminada", "Debt deleted"),
    ("update_profile", "Perfil editado", "Profile edited"),
    ("set_pin", "Clave de préstamos guardada", "Loan PIN saved"),
    ("set_rate", "Tipo de cambio guardado", "Exchange rate saved"),
    ("delete_rate", "Tipo de cambio eliminado", "Exchange rate deleted"),
];

/// The fields of a record that are worth showing when they change. The audit itself holds them all.
const FIELDS: &[(&str, &str, &str)] = &[
    ("name", "Nombre", "Name"),
    ("own_name", "Nombre", "Name"),
    ("businessName", "Negocio", "Business"),
    ("merchant", "Comercio", "Merchant"),
    ("description", "Descripción", "Description"),
    ("date", "Fecha", "Date"),
    ("amount", "Monto", "Amount"),
    ("category", "Categoría", "Category"),
    ("note", "Nota", "Note"),
    ("currency", "Moneda", "Currency"),
    ("target", "Meta", "Target"),
    ("saved", "Ahorrado", "Saved"),
    ("targetDate", "Fecha de la meta", "Goal's date"),
    ("monthly", "Al mes", "Each month"),
    ("balance", "Saldo", "Balance"),
    ("payment", "Pago", "Payment"),
    ("annualRatePct", "Tasa anual", "Yearly rate"),
    ("rate", "Tipo de cambio", "Rate"),
];

messages! {
    one_row: "1 movimiento", "1 transaction";
    many_rows(count): "{count} movimientos", "{count} transactions";
}

fn some_rows(lang: Lang, count: u64) -> String {
    if count == 1 { one_row(lang).into() } else { many_rows(lang, count) }
}

fn words((_, es, en): &(&str, &'static str, &'static str), lang: Lang) -> &'static str {
    if lang == Lang::Es { es } else { en }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ListChanges {
    /// The nextBefore of the page before.
    before: Option<u32>,
}

impl Action for ListChanges {
    const ABOUT: About = About {
        name: "list_changes",
        description: "Previews that wait for the person, and the changes made to the books, newest first.",
        effect: Effect::None,
        app_only: false,
        result: &[("pending", "array"), ("changes", "array"), ("nextBefore", "integer")],
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let (books, lang) = (server.books().await?, server.caller.lang);
        let categories = books.categories().await?;
        let waiting = books.pending_changes().await?.into_iter().map(|change| {
            let said: Vec<_> = effects(&change, &categories, books.profile.currency, lang)
                .iter()
                .map(|effect| effect.plain(lang))
                .collect();
            Waiting { change_id: change.id, asked_by: change.asked_by, summary: said.join(" ") }
        });
        let entries = books.audit_entries(self.before.map_or(i64::MAX, i64::from), PAGE_ENTRIES).await?;
        let next_before = entries.last().map(|oldest| oldest.number).filter(|&number| number > 1);
        let changes = entries.into_iter().map(|entry| describe(entry, &categories, lang)).collect();
        Ok(Output::History(History { pending: waiting.collect(), changes, next_before }))
    }
}

fn describe(entry: AuditEntry, categories: &Categories, lang: Lang) -> HistoryEntry {
    let shown = |record: &Value, field: &str| {
        let mut values = Vec::new();
        find(record, field, &mut values);
        let mut words: Vec<_> = values
            .into_iter()
            .map(|text| match field {
                "category" => categories.label(&text.into(), lang),
                "name" | "merchant" | "description" | "note" | "pattern" | "file" => {
                    mask_account_numbers(text)
                }
                "amount" | "target" | "saved" | "monthly" | "balance" | "payment" => {
                    Figure::number("", text.parse::<Decimal>().ok()).display(lang)
                }
                "date" | "targetDate" => parse_iso(text).map_or(text.to_owned(), |day| day_label(day, lang)),
                _ => text.to_owned(),
            })
            .collect();
        words.sort();
        words.dedup();
        words.join(", ")
    };
    let (before, after) = (&entry.before, &entry.after);
    let record = if after.is_object() { after } else { before };
    let rows = before.as_array().filter(|rows| rows.len() > 1 && entry.action.ends_with("_transactions"));
    let subject = match (rows, entry.action.as_str()) {
        (Some(rows), _) => Some(some_rows(lang, rows.len() as u64)),
        (None, "import") => after[1]
            .as_str()
            .zip(after[2].as_u64())
            .map(|(file, count)| format!("{} · {}", mask_account_numbers(file), some_rows(lang, count))),
        (None, _) => ["name", "own_name", "merchant", "pattern", "category"]
            .into_iter()
            .map(|field| shown(record, field))
            .find(|name| !name.is_empty()),
    };
    // Sorting records only the category that its rows went to.
    let sorted = json!({ "category": after });
    let after = if after.is_string() { &sorted } else { after };
    let detail = |field: &(&str, &'static str, &'static str)| {
        let (label, was, is) = (words(field, lang), shown(before, field.0), shown(after, field.0));
        let or_dash = |words: &str| if words.is_empty() { "—" } else { words }.to_owned();
        match (before.is_null(), after.is_null()) {
            _ if was == is => None,
            (true, _) => Some(format!("{label}: {is}")).filter(|_| Some(&is) != subject.as_ref()),
            (_, true) => Some(format!("{label}: {was}")).filter(|_| Some(&was) != subject.as_ref()),
            _ => Some(format!("{label}: {} → {}", or_dash(&was), or_dash(&is))),
        }
    };
    let details = FIELDS.iter().filter_map(detail).collect();
    let action = ACTIONS
        .iter()
        .find(|(key, ..)| *key == entry.action)
        .map_or(entry.action.as_str(), |action| words(action, lang));
    HistoryEntry {
        number: entry.number,
        date: entry.day,
        asked_by: entry.asked_by,
        user: entry.user,
        action: action.to_owned(),
        subject,
        details,
        change_id: entry.change,
    }
}

/// The text of this field, from the outermost objects of a record that have it.
fn find<'a>(record: &'a Value, field: &str, found: &mut Vec<&'a str>) {
    match record {
        Value::Object(fields) if fields.contains_key(field) => found.extend(fields[field].as_str()),
        Value::Object(fields) => fields.values().for_each(|inner| find(inner, field, found)),
        Value::Array(items) => items.iter().for_each(|inner| find(inner, field, found)),
        _ => {}
    }
}
