//! What an import did, for a terminal or a script.

use lienzo_shared::{
    Lang, Money,
    api::{
        importing::LineNote,
        invoices::{InvoiceReceipt, matched},
        receipt::{LineCounts, ListedRow, Receipt, StatementReceipt},
    },
    domain::untrusted::printable,
    messages,
};
use serde_json::{Value, json};

/// Lines that are listed before the rest are only counted. The JSON lists them all.
const LISTED_LINES: usize = 50;

messages! {
    counts(new, repeated, unsorted): "Nuevos: {new} ({unsorted} sin categoría). Ya los tenías: {repeated}.",
        "New: {new} ({unsorted} uncategorised). Already here: {repeated}.";
    balances(opening, closing): "Saldo inicial {opening}; saldo final {closing}.", "Opening balance {opening}; closing balance {closing}.";
    rejected(line, reason): "! Línea {line} no importada: {reason}", "! Line {line} not imported: {reason}";
    skipped(line, reason): "Línea {line} omitida: {reason}", "Line {line} skipped: {reason}";
    skipped_file(file, reason): "Omitido {file}: {reason}", "Skipped {file}: {reason}";
    listed_row(line, date, amount, what): "Línea {line}: {date} {amount} {what}", "Line {line}: {date} {amount} {what}";
    and_more(count): "y {count} más (--json las lista todas)", "and {count} more (--json lists them all)";
    paired(count): "Traspasos y pagos enlazados entre tus cuentas: {count}.", "Transfers and payments linked between your accounts: {count}.";
    stored(count): "Movimientos importados: {count}.", "Transactions imported: {count}.";
    would_store(count): "Prueba: no se guardó nada. Se importarían: {count}.", "Dry run: nothing was stored. It would import: {count}.";
}

pub(super) fn json(report: &Receipt) -> Value {
    let notes = |of: fn(&StatementReceipt) -> &[LineNote]| {
        let each = report
            .statements()
            .flat_map(|(file, statement)| of(statement).iter().map(move |note| (file, note)));
        each.map(|(file, note)| json!({ "file": file, "line": note.line, "reason": note.reason }))
            .collect::<Vec<_>>()
    };
    let named = |file: &str, warning: &str| {
        if report.files.len() > 1 { format!("{file}: {warning}") } else { warning.to_owned() }
    };
    let warnings = report
        .statements()
        .flat_map(|(file, statement)| statement.warnings.iter().map(move |warning| named(file, warning)));
    let summaries = report.statements().map(|(file, statement)| {
        json!({
            "file": file,
            "format": if statement.dialect.as_deref() == Some("MT940") { "mt940" } else { statement.format.key() },
"dialect": statement.dialect,
"lines": statement.lines,
"storedRows": statement.stored_rows,
"knownRows": statement.known_rows,
            "account": statement.account,
            "period": statement.period,
            "imported": statement.imported,
            "duplicates": statement.duplicates,
            "uncategorized": statement.uncategorized,
            "reconciliation": statement.check,
            "openingBalance": statement.opening,
            "closingBalance": statement.closing,
            "table": statement.table,
        })
    });
    let invoices = report.invoices.as_ref();
    let mut skipped = notes(|statement| &statement.skipped);
    skipped.extend(invoices.into_iter().flat_map(|it| &it.skipped).map(|it| json!(it)));
    let of_invoices = invoices.map(|it| {
        let (rfc, regime) = it.taxpayer.as_ref().map(|it| (&it.rfc, &it.regime)).unzip();
        json!({
            "rfc": rfc, "regime": regime, "imported": it.imported, "duplicates": it.duplicates, "skipped": it.skipped_files,
            "listedBySat": it.listed, "cancelled": it.cancelled, "withoutXml": it.absent, "cancellationUnknown": it.unchecked,
        })
    });
    json!({
        "imported": report.sum(|statement| statement.imported) + invoices.map_or(0, |it| it.imported),
        "duplicates": report.sum(|statement| statement.duplicates) + invoices.map_or(0, |it| it.duplicates),
        "rejected": notes(|statement| &statement.rejected),
        "warnings": warnings.collect::<Value>(),
        "skipped": skipped,
        "lines": report.statements().fold(LineCounts::default(), |sum, (_, statement)| sum + statement.lines),
    "files": report.files.iter().map(|file| json!({ "name": file.name, "account": file.account, "reason": file.reason })).collect::<Value>(),
        "paired": report.paired,
        "matched": report.matched,
        "invoices": of_invoices,
        "dryRun": report.id.is_none(),
        "statements": summaries.collect::<Value>(),
    })
}

pub(super) fn text(report: &Receipt, lang: Lang) -> String {
    let mut lines = Vec::new();
    for file in &report.files {
        for (index, statement) in file.outcome.iter().flatten().enumerate() {
            let period =
                statement.period.map(|period| format!(", {}", period.label(lang))).unwrap_or_default();
            lines.push(printable(&format!(
                "{} → {} ({}{period})",
                file.name,
                statement.account.name,
                statement.format_label(lang)
            )));
            let told = file.reason.clone().filter(|_| index == 0).into_iter().chain(details(statement, lang));
            lines.extend(told.map(|line| format!("  {}", printable(&line))));
        }
    }
    let imported = report.sum(|statement| statement.imported);
    lines.extend((report.paired > 0).then(|| paired(lang, report.paired)));
    lines.extend(
        report.invoices.iter().flat_map(|it| it.sentences(lang).into_iter().chain(skipped_files(it, lang))),
    );
    lines.extend((report.matched > 0).then(|| matched(lang, report.matched)));
    lines.extend(match report.id {
        Some(_) => (!report.files.is_empty()).then(|| stored(lang, imported)),
        None => Some(would_store(lang, imported + report.invoices.as_ref().map_or(0, |it| it.imported))),
    });
    lines.join("\n")
}

pub(super) fn skipped_files(receipt: &InvoiceReceipt, lang: Lang) -> Vec<String> {
    let named = receipt
        .skipped
        .iter()
        .take(LISTED_LINES)
        .map(|it| printable(&skipped_file(lang, &it.file, &it.reason)));
    named
        .chain(receipt.skipped.len().checked_sub(LISTED_LINES + 1).map(|more| and_more(lang, more + 1)))
        .collect()
}

fn details(statement: &StatementReceipt, lang: Lang) -> Vec<String> {
    let show = |amount: Money| amount.display(statement.account.currency, lang);
    let mut lines = Vec::from_iter(statement.account.created.clone());
    lines.push(statement.lines.arithmetic(lang));
    lines.push(counts(lang, statement.imported, statement.duplicates, statement.uncategorized));
    lines.push(format!("{}.", statement.check.label(lang)));
    lines.extend(
        statement
            .opening
            .zip(statement.closing)
            .map(|(opening, closing)| balances(lang, show(opening), show(closing))),
    );
    lines.extend(statement.card_terms.iter().cloned());
    lines.extend(statement.warnings.iter().map(|warning| format!("! {warning}")));
    let listed = |mark: char, row: &ListedRow| {
        let remark = row.remark.as_ref().map(|remark| format!(" ({remark})")).unwrap_or_default();
        format!(
            "{mark} {}",
            listed_row(lang, row.line, row.date, show(row.amount), format!("{}{remark}", row.description))
        )
    };
    lines.extend(statement.stored_rows.iter().map(|row| listed('+', row)));
    lines.extend(statement.known_rows.iter().map(|row| listed('=', row)));
    let mut list = |notes: &[LineNote], tell: &dyn Fn(&LineNote) -> String| {
        lines.extend(notes.iter().take(LISTED_LINES).map(tell));
        lines.extend((notes.len() > LISTED_LINES).then(|| and_more(lang, notes.len() - LISTED_LINES)));
    };
    list(&statement.rejected, &|note| rejected(lang, note.line, &note.reason));
    list(&statement.skipped, &|note| skipped(lang, note.line, &note.reason));
    lines
}
