//! What came of a file's lines, as a sum whose every term opens into its rows.

use leptos::prelude::*;
use lienzo_shared::{
    Currency, Lang,
    api::{
        importing::{Check, LineNote},
        receipt::{ListedRow, StatementReceipt},
    },
    domain::calendar,
    limits, messages,
    text::{Tone, figure::Figure},
};

use crate::{
    appearance::use_lang,
    controls::{Amount, Badge, Words},
};

messages! {
    stored: "Nuevas", "New";
    known: "Ya las tenías", "Already here";
    skipped: "Omitidas: no son movimientos", "Skipped: they are not transactions";
    rejected: "Rechazadas: no se pudieron leer", "Rejected: they could not be read";
    total: "Líneas en el archivo", "Lines in the file";
    and_more(count): "y {count} más", "and {count} more";
    line(number): "Línea {number}", "Line {number}";
}

#[component]
pub fn CheckBadge(check: Check) -> impl IntoView {
    let tone = match check {
        Check::Matches => Tone::Good,
        Check::Differs => Tone::Caution,
        Check::NothingToCheck => Tone::Neutral,
    };
    view! { <Badge tone>{check.label(use_lang())}</Badge> }
}

#[component]
pub fn Lines(receipt: StatementReceipt) -> impl IntoView {
    let StatementReceipt { report, lines, stored_rows, known_rows, .. } = receipt;
    let (lang, currency) = (use_lang(), report.account.currency);
    let rows = |rows: Vec<ListedRow>, of: usize| {
        listed(rows.into_iter().map(|it| row(it, currency, lang)), of, lang)
    };
    let notes =
        |notes: Vec<LineNote>, of: usize| listed(notes.into_iter().map(|it| note(it, lang)), of, lang);
    let terms = [
        ("", stored(lang), lines.stored, rows(stored_rows, report.imported), false),
        ("+", known(lang), lines.known, rows(known_rows, report.duplicates), false),
        ("+", skipped(lang), lines.skipped, notes(report.skipped, lines.skipped), false),
        ("+", rejected(lang), lines.rejected, notes(report.rejected, lines.rejected), true),
    ];
    let term =
        |(sign, words, count, list, is_trouble): (&'static str, &'static str, usize, AnyView, bool)| {
            match count {
                0 => view! { <div class="import-term none">{cells(sign, words, count)}</div> }.into_any(),
                _ => view! {
                    <details open=is_trouble class:trouble=is_trouble>
                        <summary class="import-term">{cells(sign, words, count)}</summary>
                        {list}
                    </details>
                }
                .into_any(),
            }
        };
    view! {
        <div class="import-sum">
            {terms.into_iter().map(term).collect_view()}
            <div class="import-term whole">{cells("=", total(lang), lines.total)}</div>
        </div>
    }
}

fn cells(sign: &'static str, words: &'static str, count: usize) -> impl IntoView {
    let figure = Figure::number("", lienzo_shared::Decimal::from(count));
    view! { <span>{sign}</span><Amount figure /><span>{words}</span> }
}

fn listed(items: impl ExactSizeIterator<Item = AnyView>, of: usize, lang: Lang) -> AnyView {
    let unlisted = of.saturating_sub(items.len().min(limits::LISTED_ROWS));
    view! {
        <ul class="import-lines" tabindex="0">
            {items.take(limits::LISTED_ROWS).collect_view()}
            {(unlisted > 0).then(|| view! { <li><small>{and_more(lang, unlisted)}</small></li> })}
        </ul>
    }
    .into_any()
}

fn row(row: ListedRow, currency: Currency, lang: Lang) -> AnyView {
    let text = format!("{} · {}", calendar::short_day_label(row.date, lang), row.description);
    view! {
        <li>
            <small>{line(lang, row.line)}</small>
            <span><Words text />{row.remark.map(|text| view! { <small><Words text /></small> })}</span>
            <Amount figure=Figure::money("", row.amount, currency) signed=row.amount.is_positive() />
        </li>
    }
    .into_any()
}

fn note(note: LineNote, lang: Lang) -> AnyView {
    view! { <li><small>{line(lang, note.line)}</small><span><Words text=note.reason /></span></li> }
        .into_any()
}
