//! What is owned and what is owed, under the history of their difference.

use leptos::prelude::*;
use lienzo_shared::{
    screen::cards::{NetWorth, WorthSide},
    text::figure::Figure,
};

use super::{
    figures::{Facts, Lead},
    series,
};
use crate::controls::{Amount, Words};

pub fn net_worth(NetWorth { total, details, history, sides }: NetWorth, title: String) -> AnyView {
    let part = |(figure, sort): (Figure, String)| {
        let name = figure.label.clone();
        view! { <li><div class="what"><span><Words text=name /></span><small>{sort}</small></div><div class="number"><Amount figure /></div></li> }
    };
    let side = |WorthSide { total, parts }| {
        let label = total.label.clone();
        view! {
            <div>
                <p class="side-total"><span>{label}</span><Amount figure=total /></p>
                <ul class="records">{parts.into_iter().map(part).collect_view()}</ul>
            </div>
        }
    };
    view! {
        <div class="summary"><Lead figure=total /><Facts figures=details /></div>
        {(!history.lines.is_empty()).then(|| series::lines(history, title))}
        <div class="worth-sides">{sides.into_iter().map(side).collect_view()}</div>
    }
    .into_any()
}

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{
        domain::{books::AccountType, worth::AssetKind},
        messages,
        screen::cards::*,
    };

    use crate::cards::sample::{Example, Sample, words as w};

    messages! {
        net_worth: "Patrimonio neto", "Net worth";
        owned: "Lo que tienes", "What you own";
        owed: "Lo que debes", "What you owe";
        change: "Cambio en un año", "Change in a year";
    }

    pub const NET_WORTH: Example = Example {
        title: net_worth,
        tool: "get_net_worth",
        period: None,
        body,
        empty: EmptyReason::NoBalance,
    };

    fn body(s: Sample) -> Body {
        let part = |name: &str, sort: &str, pesos| (s.named_money(s.name(name), pesos), sort.to_owned());
        let loan = s.pick(68_400, 368_400);
        let total = 192_450 - 6_320 - loan;
        let history: Vec<_> = (0..12).rev().map(|back| total - 2_150 * back).collect();
        let owns = vec![
            part(w::car(s.lang), AssetKind::Vehicle.label(s.lang), 180_000),
            part("BBVA", AccountType::Checking.label(s.lang), 12_450),
        ];
        let owes = vec![
            part(w::car_loan(s.lang), AccountType::Loan.label(s.lang), loan),
            part("Banorte", AccountType::CreditCard.label(s.lang), 6_320),
        ];
        Body::NetWorth(Box::new(NetWorth {
            total: s.money(net_worth, total),
            details: vec![s.money(change, 23_650)],
            history: Series { lines: vec![s.line(net_worth, 1, -11, &history)] },
            sides: [
                WorthSide { total: s.money(owned, 192_450), parts: owns },
                WorthSide { total: s.money(owed, 6_320 + loan), parts: owes },
            ],
        }))
    }
}
