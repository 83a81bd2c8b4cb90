//! A loan, payment by payment.

use leptos::prelude::*;
use lienzo_shared::{
    domain::calendar::short_month_label,
    finance::debts::{Instalment, words},
    screen::cards::Amortization,
    text::figure::Figure,
};

use super::figures::{Facts, Lead};
use crate::{
    appearance::use_lang,
    controls::{Amount, discreet},
};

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
        <div class="table-scroll amortization" role="group" aria-label=discreet(title) tabindex="0">
            <table class="table">
                <thead><tr>{first}{heads}</tr></thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
    }
    .into_any()
}

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{
        Currency,
        finance::debts::{Rates, words},
        messages,
        screen::cards::{Amortization, Body, EmptyReason},
    };

    use crate::cards::sample::{Example, Sample, TODAY, words as w};

    messages! {
        schedule_title: "Tabla de amortización", "Amortization table";
    }

    pub const AMORTIZATION_SCHEDULE: Example = Example {
        title: schedule_title,
        tool: "get_amortization_schedule",
        period: None,
        body: amortization_body,
        empty: EmptyReason::NoDebt,
    };

    fn amortization_body(s: Sample) -> Body {
        let schedule = s.debt(w::car_loan(s.lang), 60_000, 14, 3_500).schedule(&Rates::default());
        let rows = schedule.map(|schedule| schedule.rows).unwrap_or_default();
        let mut interest = s.money(words::interest, 0);
        interest.value = Some(rows.iter().map(|row| (row.interest + row.vat).decimal()).sum());
        let terms = vec![
            s.money(words::balance, 60_000),
            s.percent(words::rate, 140),
            s.money(words::payment, 3_500),
        ];
        Body::Amortization(Box::new(Amortization {
            interest,
            terms,
            currency: Currency::MXN,
            today: TODAY,
            rows,
        }))
    }
}
