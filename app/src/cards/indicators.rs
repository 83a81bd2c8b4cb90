//! Cards that lead with a figure: a KPI, cash flow and the business's result.

use icondata_lu::{LuTrendingDown, LuTrendingUp};
use leptos::prelude::*;
use lienzo_shared::{
    Decimal,
    cards::{Business, CashFlow, Change, Kpi, Status, Tone},
    figure::Figure,
    messages,
    untrusted::fold,
};

use super::{
    figures::{Facts, Headline, Lead},
    series,
};
use crate::{
    appearance::use_lang,
    controls::{Amount, Badge, Icon},
};

messages! {
    overspent: "Salió más de lo que entró", "More went out than came in";
    loss: "Pérdida", "Loss";
}

pub fn kpi(kpi: Kpi, title: &str) -> AnyView {
    // A figure keeps its own label, whatever title the agent gave the card.
    let label = Some(kpi.figure.label.clone()).filter(|label| !fold(title).contains(&fold(label)));
    view! {
        <div class="kpi">
            <div class="kpi-main">
                {label.map(|label| view! { <p class="label">{label}</p> })}
                <Headline figure=kpi.figure />
                {kpi.change.map(change)}
            </div>
            <Facts figures=kpi.details />
        </div>
    }
    .into_any()
}

fn change(Change { percent, tone }: Change) -> impl IntoView {
    let against = percent.label.clone();
    let trend = percent.value.filter(|value| !value.is_zero()).map(|value| {
        view! { <Icon icon=if value.is_sign_negative() { LuTrendingDown } else { LuTrendingUp } /> }
    });
    view! {
        <p class="change">
            <Badge tone>{trend}<Amount figure=percent signed=true /></Badge>
            <span>{against}</span>
        </p>
    }
}

pub fn cash_flow(flow: CashFlow, title: String) -> AnyView {
    let status = trouble_if_negative(&flow.net, overspent(use_lang()));
    view! {
        <div class="summary">
            <Lead figure=flow.net status />
            <Facts figures=vec![flow.income, flow.expenses] />
        </div>
        {series::bars(flow.series, title)}
    }
    .into_any()
}

pub fn business(business: Business) -> AnyView {
    let status = trouble_if_negative(&business.profit, loss(use_lang()));
    view! {
        <div class="summary">
            <div class="equation">
                <Lead figure=business.revenue />
                <span aria-hidden="true">"−"</span>
                <Lead figure=business.costs />
                <span aria-hidden="true">"="</span>
                <Lead figure=business.profit status />
            </div>
            <Facts figures=vec![business.margin, business.owner_draw] />
        </div>
    }
    .into_any()
}

fn trouble_if_negative(figure: &Figure, label: &str) -> Option<Status> {
    (figure.value? < Decimal::ZERO).then(|| Status { tone: Tone::Trouble, label: label.into() })
}
