//! A list of transactions.

use leptos::prelude::*;
use lienzo_shared::{
    domain::{books::Kind, calendar},
    messages,
    screen::cards::Row,
    text::figure::Figure,
};

use super::{Amount, Swatch, Words};
use crate::appearance::use_lang;

messages! {
    date: "Fecha", "Date";
    transaction: "Movimiento", "Transaction";
    amount: "Monto", "Amount";
}

#[component]
pub fn RowTable(rows: Vec<Row>) -> impl IntoView {
    let lang = use_lang();
    let line = |row: Row| {
        let money_in = matches!(row.kind, Kind::Income | Kind::Refund);
        let mut about = vec![row.category, row.account];
        about.extend((row.kind == Kind::Refund).then(|| row.kind.label(lang).to_owned()));
        about.extend(row.note);
        let name = if row.merchant.is_empty() { row.description.clone() } else { row.merchant };
        view! {
            <tr>
                <td class="when">
                    {calendar::short_day_label(row.date, lang)} <small>{row.date.year().to_string()}</small>
                </td>
                <td class="what">
                    <span title=super::discreet(row.description)>{super::discreet(name)}</span>
                    <small>
                        <Swatch color=row.color />
                        <Words text=about.join(" · ") />
                    </small>
                </td>
                <td class=if money_in { "number money-in" } else { "number" }>
                    <Amount figure=Figure::money("", row.amount, row.currency) signed=money_in />
                </td>
            </tr>
        }
    };
    view! {
        <table class="table quiet-head">
            <thead>
                <tr>
                    <th scope="col">{date(lang)}</th>
                    <th scope="col">{transaction(lang)}</th>
                    <th scope="col">{amount(lang)}</th>
                </tr>
            </thead>
            <tbody>{rows.into_iter().map(line).collect_view()}</tbody>
        </table>
    }
}
