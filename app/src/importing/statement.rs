//! One statement, before or after it is stored: what is new, whether it adds up, and what was left out.

use leptos::prelude::*;
use lienzo_shared::{
    Currency, Money,
    api::{importing::SampleRow, receipt::StatementReceipt},
    domain::calendar,
    messages,
    text::{Tone, figure::Figure},
};

use super::lines::{CheckBadge, Lines};
use crate::{
    appearance::use_lang,
    controls::{Amount, Callout, Words},
};

messages! {
opening: "Saldo inicial", "Opening balance";
money_in: "Entradas", "Money in";
money_out: "Salidas", "Money out";
closing: "Saldo final", "Closing balance";
first_rows: "Primeros movimientos", "First transactions";
already_here: "ya lo tenías", "already here";
and_more(count): "y {count} más", "and {count} more";
}

#[component]
pub fn StatementPreview(
    receipt: StatementReceipt,
    /// Says which account it goes to, where the file's own field does not.
    named: bool,
) -> impl IntoView {
    let report = receipt.report.clone();
    let (lang, currency) = (use_lang(), report.account.currency);
    let money =
        |label, amount: Option<Money>| amount.map(|amount| (label, Figure::money("", amount, currency)));
    let figures = [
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
    let has_sample = rows.len() > 0;
    view! {
        <div class="import-statement">
            <div class="import-verdict">
                {named.then(|| view! { <strong>{report.account.name}</strong> })}
                <span>{report.period.map(|period| lienzo_shared::text::capitalize(&period.label(lang)))}</span>
                <CheckBadge check=report.check />
            </div>
            <dl class="import-figures">{figures.collect_view()}</dl>
            <ul class="import-terms">{terms.collect_view()}</ul>
            {warnings.collect_view()}
            <Lines receipt />
            {has_sample.then(|| view! {
                <table class="table" aria-label=first_rows(lang)>
                    <tbody>{rows.collect_view()}</tbody>
                </table>
                {(unlisted > 0).then(|| view! { <small>{and_more(lang, unlisted)}</small> })}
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
