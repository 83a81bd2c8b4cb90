//! Telling the person how a statement was read and what comes of it.

use std::collections::HashSet;

use lienzo_shared::{
    Currency, Lang, Money,
    api::{
        importing::{Check, LineNote, SampleRow, StatementReport},
        receipt::{LineCounts, ListedRow, StatementReceipt},
    },
    domain::{calendar::day_label, categories::UNCATEGORIZED, untrusted::mask_account_numbers},
    messages,
};
use lienzo_statements::{CardTerms, LeftOut, Reconciliation};

use super::{
    part::{Counterpart, Part},
    sorting::Sorter,
    targets::Target,
};

const SAMPLE_ROWS: usize = 6;

messages! {
    differs(difference): "No cuadra con el banco: {difference}.", "It does not add up to the bank's figures: {difference}.";
    counterpart(description, day, amount): "«{description}», {day}, {amount}", "“{description}”, {day}, {amount}";
    typed_as(row): "Lo habías anotado: {row}", "You had typed it in: {row}";
    stored_as(row): "Ya está como {row}", "Already here as {row}";
    replaces(row): "Reemplaza a {row}", "It replaces {row}";
    typed_count(count): "Movimientos que habías anotado a mano: {count}. Conservan tu categoría y tu nota, y toman la fecha del banco.",
        "Transactions that you had typed in: {count}. They keep your category and note, and take the bank's date.";
    replaced_count(count): "Movimientos que una versión anterior leyó con otro monto o signo, y se reemplazan: {count}.",
        "Transactions that an earlier version read with another amount or sign, and that are replaced: {count}.";
    withdrawn_count(count): "Movimientos que el banco corrige o anula, y se quitan si ya los tenías: {count}.",
        "Transactions that the bank corrects or cancels, and that are taken out if you had them: {count}.";
    unlisted(count, row): "Movimientos de esta cuenta en esos días que el archivo no trae: {count}. El primero: {row}.",
        "Transactions of this account in those days that the file does not list: {count}. The first: {row}.";
    cut_off(day): "Corte: {day}", "Cut-off: {day}";
    due(day): "Fecha límite de pago: {day}", "Due: {day}";
    to_avoid_interest(amount): "Pago para no generar intereses: {amount}", "Payment to avoid interest: {amount}";
    plan(name, number, count, pending): "{name}: mensualidad {number} de {count}; faltan {pending}",
        "{name}: instalment {number} of {count}; {pending} to go";
}

/// All but [`uncategorized`], which takes a pass over every row.
pub(super) fn of_file(
    parts: &[Part],
    targets: Vec<Target>,
    sorter: &Sorter,
    listed: usize,
    lang: Lang,
) -> Vec<StatementReceipt> {
    // A line that is both sides of a transfer counts once, under the first of its accounts.
    let mut counted = HashSet::new();
    let receipt = |(part, target): (&Part, Target)| StatementReceipt {
        report: summary(part, target, sorter, lang),
        dialect: part.parsed.dialect.map(str::to_owned),
        lines: count_lines(part, part.parsed.dialect.is_some().then_some(&mut counted)),
        stored_rows: list(part, false, listed, lang),
        known_rows: list(part, true, listed, lang),
    };
    parts.iter().zip(targets).map(receipt).collect()
}

/// A line is new if any of its rows is.
fn count_lines(part: &Part, mut counted: Option<&mut HashSet<u32>>) -> LineCounts {
    let mut lines: Vec<_> = part
        .rows()
        .iter()
        .zip(&part.matches.is_duplicate)
        .map(|(row, &is_known)| (row.line, is_known))
        .collect();
    lines.sort_unstable();
    lines.dedup_by_key(|&mut (line, _)| line);
    lines.retain(|&(line, _)| counted.as_mut().is_none_or(|counted| counted.insert(line)));
    let joined = part
        .parsed
        .joined
        .iter()
        .filter_map(|line| Some(&lines[lines.binary_search_by_key(line, |&(line, _)| line).ok()?]));
    let (mut stored, mut known) = (0, 0);
    lines
        .iter()
        .chain(joined)
        .for_each(|&(_, is_known)| *if is_known { &mut known } else { &mut stored } += 1);
    let (skipped, rejected) = (part.parsed.statement.skipped.len(), part.parsed.statement.rejected.len());
    LineCounts { total: stored + known + skipped + rejected, stored, known, skipped, rejected }
}

fn describe(row: &Counterpart, currency: Currency, lang: Lang) -> String {
    counterpart(
        lang,
        mask_account_numbers(&row.description),
        day_label(row.date, lang),
        row.amount.display(currency, lang),
    )
}

fn list(part: &Part, known: bool, most: usize, lang: Lang) -> Vec<ListedRow> {
    let matches = &part.matches;
    let remark = |index: usize| {
        let told = |row| describe(row, part.account.currency, lang);
        (matches.typed.get(&index).map(|row| typed_as(lang, told(row))))
            .or_else(|| matches.reworded.get(&index).map(|row| stored_as(lang, told(row))))
            .or_else(|| matches.replaced.get(&index).map(|row| replaces(lang, told(row))))
    };
    let rows =
        part.rows().iter().enumerate().filter(|&(index, _)| matches.is_duplicate[index] == known).take(most);
    rows.map(|(index, row)| ListedRow {
        line: row.line,
        date: row.date,
        description: mask_account_numbers(&row.description),
        amount: row.amount,
        remark: remark(index),
    })
    .collect()
}

/// What the import does to the transactions that are stored, or finds among them.
fn findings(Part { parsed, matches, account, .. }: &Part, lang: Lang) -> impl Iterator<Item = String> {
    let counted = |count: usize, tell: fn(Lang, usize) -> String| (count > 0).then(|| tell(lang, count));
    // Only a file that adds up is known to list everything.
    let first_unlisted =
        matches.unlisted.first().filter(|_| parsed.statement.reconciliation == Reconciliation::Matches);
    [
        counted(matches.typed.len(), typed_count),
        counted(matches.replaced.len(), replaced_count),
        counted(parsed.withdrawn.len(), withdrawn_count),
        first_unlisted
            .map(|row| unlisted(lang, matches.unlisted.len(), describe(row, account.currency, lang))),
    ]
    .into_iter()
    .flatten()
}

fn summary(part: &Part, target: Target, sorter: &Sorter, lang: Lang) -> StatementReport {
    let statement = &part.parsed.statement;
    let sum = |keep: fn(Money) -> bool| {
        statement.rows.iter().map(|row| row.amount).filter(|&amount| keep(amount)).sum()
    };
    let notes = |lines: &[LeftOut]| {
        lines.iter().map(|left| LineNote { line: left.line, reason: left.reason.message(lang) }).collect()
    };
    let mut warnings = target.warnings;
    let check = match &statement.reconciliation {
        Reconciliation::NothingToCheck => Check::NothingToCheck,
        Reconciliation::Matches => Check::Matches,
        Reconciliation::Differs(difference) => {
            warnings.insert(0, differs(lang, difference.message(lang)));
            Check::Differs
        }
    };
    warnings.extend(statement.warnings.iter().map(|warning| warning.message(lang)));
    warnings
        .extend(part.parsed.remarks.iter().map(|remark| remark.message(lang)).chain(findings(part, lang)));
    let sample = statement.rows.iter().zip(&part.matches.is_duplicate).enumerate().take(SAMPLE_ROWS).map(
        |(index, (row, &is_duplicate))| {
            let entry = sorter.posting(part, index).entry;
            SampleRow {
                date: row.date,
                merchant: mask_account_numbers(&entry.merchant),
                description: mask_account_numbers(&entry.description),
                category: sorter.categories.label(&entry.category.as_str().into(), lang),
                amount: row.amount,
                is_duplicate,
            }
        },
    );
    let imported = part.new_rows().count();
    StatementReport {
        format: statement.format,
        table: statement.table.clone(),
        period: statement.period.or(statement.span()),
        imported,
        duplicates: statement.rows.len() - imported,
        uncategorized: 0,
        money_in: sum(Money::is_positive),
        money_out: sum(Money::is_negative),
        opening: statement.opening,
        closing: statement.closing.map(|closing| closing.amount),
        check,
        card_terms: statement
            .card
            .as_ref()
            .map(|terms| card_terms(terms, part.account.currency, lang))
            .unwrap_or_default(),
        rejected: notes(&statement.rejected),
        skipped: notes(&statement.skipped),
        warnings,
        sample: sample.collect(),
        account: target.shown,
    }
}

/// For each statement, how many of its new rows have no category.
pub(super) async fn uncategorized(parts: &[Part], sorter: &Sorter) -> Vec<usize> {
    let mut counts = Vec::new();
    for part in parts {
        let mut count = 0;
        for (index, _) in part.new_rows() {
            count += usize::from(sorter.posting(part, index).entry.category == UNCATEGORIZED);
            // A million rows must not keep other requests off this thread.
            tokio::task::consume_budget().await;
        }
        counts.push(count);
    }
    counts
}

fn card_terms(terms: &CardTerms, currency: Currency, lang: Lang) -> Vec<String> {
    let mut lines = vec![cut_off(lang, day_label(terms.cut_off, lang))];
    lines.extend(terms.due.map(|day| due(lang, day_label(day, lang))));
    lines.extend(
        terms.to_avoid_interest.map(|amount| to_avoid_interest(lang, amount.display(currency, lang))),
    );
    lines.extend(terms.plans.iter().map(|each| {
        let (name, pending) = (mask_account_numbers(&each.description), each.pending.display(currency, lang));
        plan(lang, name, each.instalment.number, each.instalment.count, pending)
    }));
    lines
}
