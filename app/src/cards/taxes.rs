//! An estimate of taxes, set out as arithmetic.

use leptos::prelude::*;
use lienzo_shared::{
    screen::cards::{TaxEstimate, Worksheet},
    text::figure::Figure,
};

use super::figures::{Facts, Lead};
use crate::controls::Amount;

pub fn taxes(TaxEstimate { lead, status, details, worksheets }: TaxEstimate) -> AnyView {
    let line = |sign: &'static str, figure: Figure| {
        let label = figure.label.clone();
        view! {
            <tr class:result=sign == "=">
                <td class="sign">{sign}</td>
                <th scope="row">{label}</th>
                <td class="number"><Amount figure /></td>
            </tr>
        }
        .into_any()
    };
    let sheet = |Worksheet { title, steps }| {
        let mut lines = Vec::new();
        for (terms, result) in steps {
            lines.extend(terms.into_iter().map(|term| line(term.operator.key(), term.figure)));
            lines.push(line("=", result));
        }
        view! { <table class="table arithmetic"><caption>{title}</caption><tbody>{lines}</tbody></table> }
            .into_any()
    };
    let sheets: Vec<_> = worksheets.into_iter().map(sheet).collect();
    view! {
        <div class="summary"><Lead figure=lead status /><Facts figures=details /></div>
        <div class="worksheets">{sheets}</div>
    }
    .into_any()
}

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{
        messages,
        screen::{
            cards::*,
            explanation::{Operator::*, Term},
        },
        text::Tone,
    };

    use crate::cards::sample::{Example, Sample};

    messages! {
        title: "Impuestos estimados", "Estimated taxes";
        due: "Vence el 17", "Due on the 17th";
        collected: "IVA cobrado", "IVA collected";
        creditable: "IVA acreditable", "Creditable IVA";
        income: "Ingresos cobrados", "Income collected";
        rate: "Tasa", "Rate";
        to_pay: "Por pagar", "To pay";
    }

    pub const TAX_ESTIMATE: Example = Example {
        title,
        tool: "estimate_taxes",
        period: Some("last_month"),
        body,
        empty: EmptyReason::NoData,
    };

    fn body(s: Sample) -> Body {
        let sheet = |title: &str, first, operator, figure, pesos| {
            let terms = vec![Term { operator: Given, figure: first }, Term { operator, figure }];
            Worksheet { title: title.into(), steps: vec![(terms, s.money(to_pay, pesos))] }
        };
        let worksheets = vec![
            sheet("IVA", s.money(collected, 6_400), Minus, s.money(creditable, 1_900), 4_500),
            sheet("ISR", s.money(income, 40_000), Times, s.percent(rate, 11), 440),
        ];
        let status = Some(s.status(Tone::Caution, due));
        Body::Taxes(Box::new(TaxEstimate {
            lead: s.money(title, 4_940),
            status,
            details: Vec::new(),
            worksheets,
        }))
    }
}
