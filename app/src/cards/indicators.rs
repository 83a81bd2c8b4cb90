//! Cards that lead with a figure: a KPI, cash flow and the business's result.

use icondata_lu::{LuTrendingDown, LuTrendingUp};
use leptos::prelude::*;
use lienzo_shared::{
    Decimal,
    domain::untrusted::fold,
    messages,
    screen::cards::{Business, CashFlow, Change, Kpi, Status},
    text::{Tone, figure::Figure},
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

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{messages, screen::cards::*, text::Tone};

    use crate::cards::sample::{Example, Sample};

    messages! {
        spending: "Gastos", "Spending";
        cash_flow: "Flujo de efectivo", "Cash flow";
        business: "Resultado del negocio", "Business result";
        against_october: "vs. octubre de 2026", "vs. October 2026";
        daily: "Promedio diario", "Daily average";
        income: "Ingresos", "Income";
        net: "Flujo neto", "Net flow";
        costs: "Costos", "Costs";
        profit: "Utilidad", "Profit";
        margin: "Margen", "Margin";
        draw: "Retiro de la dueña", "Owner's draw";
    }

    pub const KPI_CARD: Example = Example {
        title: spending,
        tool: "get_expenses",
        period: Some("last_month"),
        body: kpi_body,
        empty: EmptyReason::NoData,
    };

    pub const CASH_FLOW_CARD: Example = Example {
        title: cash_flow,
        tool: "calculate_cash_flow",
        period: Some("last_6_months"),
        body: cash_flow_body,
        empty: EmptyReason::NoData,
    };

    pub const BUSINESS_REVENUE_CARD: Example = Example {
        title: business,
        tool: "calculate_cash_flow",
        period: Some("last_month"),
        body: business_body,
        empty: EmptyReason::NoData,
    };

    fn kpi_body(s: Sample) -> Body {
        let percent = s.percent(against_october, s.pick(-64, 123_456));
        Body::Kpi(Box::new(Kpi {
            figure: s.money(spending, s.pick(14_820, -14_820)),
            change: Some(Change { percent, tone: s.pick(Tone::Good, Tone::Trouble) }),
            details: vec![s.money(daily, 494)],
        }))
    }

    fn cash_flow_body(s: Sample) -> Body {
        let earned = [17_400, 17_900, 18_600, 17_400, 18_100, 9_300];
        let spent = [14_100, 16_900, 15_200, 15_830, 14_820, s.pick(7_400, 97_400)];
        let (income, expenses) = (earned.iter().sum(), spent.iter().sum());
        Body::CashFlow(Box::new(CashFlow {
            income: s.money(self::income, income),
            expenses: s.money(spending, expenses),
            net: s.money(self::net, income - expenses),
            series: Series {
                lines: vec![s.line(self::income, 1, -5, &earned), s.line(spending, 2, -5, &spent)],
            },
        }))
    }

    fn business_body(s: Sample) -> Body {
        let (revenue, costs) = (128_400, s.pick(101_950, 301_950));
        Body::Business(Box::new(Business {
            revenue: s.money(self::income, revenue),
            costs: s.money(self::costs, costs),
            profit: s.money(self::profit, revenue - costs),
            margin: s.percent(self::margin, (revenue - costs) * 1_000 / revenue),
            owner_draw: s.money(draw, 12_000),
        }))
    }
}
