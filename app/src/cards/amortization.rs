//! A loan, payment by payment.

use leptos::prelude::*;
use lienzo_shared::{
    calendar::short_month_label,
    cards::Amortization,
    debts::{Instalment, words},
    figure::Figure,
};

use super::figures::{Facts, Lead};
use crate::{appearance::use_lang, controls::Amount};

/// Among a row's amounts.
const VAT_COLUMN: usize = 2;

pub fn amortization(table: Amortization, title: String) -> AnyView {
    let lang = use_lang();
    let has_vat = table.rows.iter().any(|row| row.vat.is_positive());
    let is_shown = |column: usize| has_vat || column != VAT_COLUMN;
    let mut names = words::schedule_columns(lang).split(',');
    let first: Vec<_> = names.by_ref().take(2).map(|name| view! { <th scope="col">{name}</th> }).collect();
    let heads = (names.enumerate().filter(|(column, _)| is_shown(*column)))
        .map(|(_, name)| view! { <th scope="col" class="number">{name}</th> })
        .collect_view();
    let row = |row: &Instalment| {
        let amounts =
            Amortization::amounts(row).into_iter().enumerate().filter(|(column, _)| is_shown(*column));
        let cells = amounts.map(|(_, amount)| {
            let figure = Figure::money("", amount, table.currency);
            view! { <td class="number"><Amount figure /></td> }
        });
        let (number, month, cells) =
            (row.month, short_month_label(table.due(row), lang), cells.collect_view());
        view! { <tr><td>{number}</td><th scope="row">{month}</th>{cells}</tr> }.into_any()
    };
    let rows: Vec<_> = table.rows.iter().map(row).collect();
    view! {
        <div class="summary">
            <Lead figure=table.interest />
            <Facts figures=table.terms />
        </div>
        <div class="table-scroll amortization" role="group" aria-label=title tabindex="0">
            <table class="table">
                <thead><tr>{first}{heads}</tr></thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
    }
    .into_any()
}
