//! Telling the person how a statement was read and what comes of it.

use lienzo_shared::{
    Currency, Lang, Money,
    api::importing::{Check, LineNote, SampleRow, StatementReport},
    domain::{calendar::day_label, categories::UNCATEGORIZED, untrusted::mask_account_numbers},
    messages,
};
use lienzo_statements::{CardTerms, LeftOut, Reconciliation};

use super::{part::Part, sorting::Sorter, targets::Target};

const SAMPLE_ROWS: usize = 6;

messages! {
    differs(difference): "No cuadra con el banco: {difference}.", "It does not add up to the bank's figures: {difference}.";
    cut_off(day): "Corte: {day}", "Cut-off: {day}";
    due(day): "Fecha límite de pago: {day}", "Due: {day}";
    to_avoid_interest(amount): "Pago para no generar intereses: {amount}", "Payment to avoid interest: {amount}";
    plan(name, number, count, pending): "{name}: mensualidad {number} de {count}; faltan {pending}",
        "{name}: instalment {number} of {count}; {pending} to go";
}

/// All but [`uncategorized`], which takes a pass over every row.
pub(super) fn of(part: &Part, target: Target, sorter: &Sorter, lang: Lang) -> StatementReport {
    let statement = &part.statement;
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
    let sample = statement.rows.iter().zip(&part.matches.is_duplicate).take(SAMPLE_ROWS).map(
        |(row, &is_duplicate)| {
            let entry = sorter.posting(String::new(), row, &part.account).entry;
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
        for (_, row) in part.new_rows() {
            let posting = sorter.posting(String::new(), row, &part.account);
            count += usize::from(posting.entry.category == UNCATEGORIZED);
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
