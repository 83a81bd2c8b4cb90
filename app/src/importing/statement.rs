//! The preview of one statement: what is new, whether it adds up, and what was left out.

use leptos::prelude::*;
use lienzo_shared::{
    Currency, Money,
    api::importing::{Check, LineNote, SampleRow, StatementReport},
    domain::calendar,
    messages,
    text::{Tone, figure::Figure},
};

use crate::{
    appearance::use_lang,
    controls::{Amount, Badge, Callout, Words},
};

/// Lines that are listed before the rest are only counted.
const LISTED_LINES: usize = 200;

messages! {
    new_rows: "Nuevos", "New";
    duplicates: "Ya los tenías", "Already here";
    opening: "Saldo inicial", "Opening balance";
    money_in: "Entradas", "Money in";
    money_out: "Salidas", "Money out";
    closing: "Saldo final", "Closing balance";
    first_rows: "Primeros movimientos", "First transactions";
    already_here: "ya lo tenías", "already here";
    and_more(count): "y {count} más", "and {count} more";
    rejected(count): "Líneas que no se pudieron leer y no se importarán: {count}",
        "Lines that could not be read and will not be imported: {count}";
    skipped(count): "Líneas que no son movimientos: {count}", "Lines that are not transactions: {count}";
    line(number, reason): "Línea {number}: {reason}", "Line {number}: {reason}";
}

#[component]
pub fn StatementPreview(
    report: StatementReport,
    /// Says which account it goes to, where the file's own field does not.
    named: bool,
) -> impl IntoView {
    let (lang, currency) = (use_lang(), report.account.currency);
    let tone = match report.check {
        Check::Matches => Tone::Good,
        Check::Differs => Tone::Caution,
        Check::NothingToCheck => Tone::Neutral,
    };
    let count = |label, count: usize| (label, Figure::number("", lienzo_shared::Decimal::from(count)));
    let money =
        |label, amount: Option<Money>| amount.map(|amount| (label, Figure::money("", amount, currency)));
    let figures = [
        Some(count(new_rows(lang), report.imported)),
        (report.duplicates > 0).then(|| count(duplicates(lang), report.duplicates)),
        money(opening(lang), report.opening),
        money(money_in(lang), Some(report.money_in)),
        money(money_out(lang), Some(report.money_out)),
        money(closing(lang), report.closing),
    ];
    let figures = figures
        .into_iter()
        .flatten()
        .map(|(label, figure)| view! { <div><dt>{label}</dt><dd><Amount figure /></dd></div> });
    let warnings = report
        .warnings
        .into_iter()
        .map(|text| view! { <Callout tone=Tone::Caution><Words text /></Callout> });
    let terms = report.card_terms.into_iter().map(|text| view! { <li><Words text /></li> });
    let unlisted = report.imported + report.duplicates - report.sample.len();
    let rows = report.sample.into_iter().map(|row| view! { <Sample row currency /> });
    let (faults, others) = (report.rejected, report.skipped);
    view! {
        <div class="import-statement">
            <div class="import-verdict">
                {named.then(|| view! { <strong>{report.account.name}</strong> })}
                <span>{report.period.map(|period| lienzo_shared::text::capitalize(&period.label(lang)))}</span>
                <Badge tone>{report.check.label(lang)}</Badge>
            </div>
            <dl class="import-figures">{figures.collect_view()}</dl>
            <ul class="import-terms">{terms.collect_view()}</ul>
            {warnings.collect_view()}
            {(!faults.is_empty()).then(|| view! {
                <Callout tone=Tone::Caution><strong>{rejected(lang, faults.len())}</strong><Lines notes=faults /></Callout>
            })}
            <table class="table" aria-label=first_rows(lang)>
                <tbody>{rows.collect_view()}</tbody>
            </table>
            {(unlisted > 0).then(|| view! { <small>{and_more(lang, unlisted)}</small> })}
            {(!others.is_empty()).then(|| view! {
                <details class="import-details">
                    <summary>{skipped(lang, others.len())}</summary>
                    <Lines notes=others />
                </details>
            })}
        </div>
    }
}

#[component]
fn Sample(row: SampleRow, currency: Currency) -> impl IntoView {
    let (lang, is_in) = (use_lang(), row.amount.is_positive());
    let about = [row.is_duplicate.then(|| already_here(lang)), Some(&row.category), Some(&row.description)];
    let about = about.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ");
    view! {
        <tr class:import-duplicate=row.is_duplicate>
            <td class="when">
                {calendar::short_day_label(row.date, lang)} " " <small>{row.date.year().to_string()}</small>
            </td>
            <td class="what"><span>{row.merchant}</span><small><Words text=about /></small></td>
            <td class="number" class:money-in=is_in>
                <Amount figure=Figure::money("", row.amount, currency) signed=is_in />
            </td>
        </tr>
    }
}

#[component]
fn Lines(notes: Vec<LineNote>) -> impl IntoView {
    let (lang, unlisted) = (use_lang(), notes.len().saturating_sub(LISTED_LINES));
    let listed = notes.into_iter().take(LISTED_LINES).map(|note| line(lang, note.line, note.reason));
    let lines = listed.chain((unlisted > 0).then(|| and_more(lang, unlisted)));
    view! { <ul class="import-lines">{lines.map(|text| view! { <li><Words text /></li> }).collect_view()}</ul> }
}
