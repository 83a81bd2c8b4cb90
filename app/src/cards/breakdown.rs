//! A total and its parts: a ring beside its ranked table, or ranked bars.

use leptos::prelude::*;
use lienzo_shared::{
    Decimal, messages,
    screen::cards::{Breakdown, Group},
};

use super::figures::{Headline, Lead};
use crate::{
    action::Action,
    appearance::use_lang,
    charts::{ChartView, Plot},
    controls::{Amount, Swatch, color_token, discreet},
};

/// Groups listed before the rest are folded away.
const LEADING_GROUPS: usize = 8;

messages! {
    group: "Grupo", "Group";
    share: "Parte del total", "Share of the total";
    amount: "Monto", "Amount";
    more(count): "Ver {count} más", "Show {count} more";
}

pub fn donut(Breakdown { total, groups }: Breakdown, title: String) -> AnyView {
    let label = total.label.clone();
    view! {
        <div class="donut">
            <div class="donut-ring">
                <ChartView plot=Plot::ring(&groups) title />
                <div class="donut-total"><p class="label">{label}</p><Headline figure=total /></div>
            </div>
            <div class="donut-table">{ranking(groups, None)}</div>
        </div>
    }
    .into_any()
}

pub fn bars(Breakdown { total, groups }: Breakdown) -> AnyView {
    let longest = groups.iter().filter_map(|group| group.amount.value).max();
    view! { <Lead figure=total /><div>{ranking(groups, longest)}</div> }.into_any()
}

/// With `longest`, each row has a bar to that scale.
fn ranking(mut groups: Vec<Group>, longest: Option<Decimal>) -> impl IntoView {
    // Folding away a single row would save no room.
    let rest = (groups.len() > LEADING_GROUPS + 1).then(|| groups.split_off(LEADING_GROUPS));
    let folded = rest.map(|rest| {
        let summary = more(use_lang(), rest.len());
        view! { <details class="fold"><summary>{summary}</summary>{table(rest, longest)}</details> }
    });
    (table(groups, longest), folded)
}

fn table(groups: Vec<Group>, longest: Option<Decimal>) -> AnyView {
    let lang = use_lang();
    let row = |group: Group| {
        let bar = longest.map(|longest| bar(&group, longest));
        let name = group.amount.label.clone();
        view! {
            <tr>
                <th scope="row" title=discreet(name.clone())><Swatch color=group.color />{discreet(name.clone())}{bar}</th>
                <td class="number share">{group.share.value.map(|_| view! { <Amount figure=group.share /> })}</td>
                <td class="number"><Amount figure=group.amount /></td>
            </tr>
        }
    };
    view! {
        <table class="table quiet-head ranking">
            <thead>
                <tr>
                    <th scope="col">{group(lang)}</th>
                    <th scope="col" class="share">{share(lang)}</th>
                    <th scope="col">{amount(lang)}</th>
                </tr>
            </thead>
            <tbody>{groups.into_iter().map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

fn bar(group: &Group, longest: Decimal) -> AnyView {
    let value = group.amount.value.unwrap_or_default().max(Decimal::ZERO);
    let percent =
        value.saturating_mul(Decimal::ONE_HUNDRED).checked_div(longest).unwrap_or_default().round_dp(1);
    let style = format!("width:{percent}%;color:var({})", color_token(group.color));
    let opens = group.amount.reference.clone().map(|reference| Action::Open(reference).declare());
    view! { <span class="bar" style=style data-action=opens></span> }.into_any()
}

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{domain::books::CategoryId, messages, screen::cards::*};

    use crate::cards::sample::{Example, Sample, words as w};

    messages! {
        by_category: "Gastos por categoría", "Spending by category";
        share: "Parte del total", "Share of the total";
    }

    pub const DONUT_CHART: Example = Example {
        title: by_category,
        tool: "calculate_spending_by_category",
        period: Some("last_month"),
        body: breakdown_body,
        empty: EmptyReason::NoMatch,
    };

    pub const COMPARISON_CHART: Example = Example {
        title: by_category,
        tool: "calculate_spending_by_category",
        period: Some("last_month"),
        body: breakdown_body,
        empty: EmptyReason::NoMatch,
    };

    fn breakdown_body(s: Sample) -> Body {
        let mut parts = vec![("housing", 5_500), ("groceries", 2_940), ("food", 2_310), ("transport", 1_620)];
        parts.extend([("utilities", 1_180), ("entertainment", 760), ("subscriptions", 510)]);
        if s.extreme {
            parts.extend([("education", 300), ("health", 90), ("uncategorized", 1), ("shopping", -840)]);
        }
        let total: i64 = parts.iter().map(|(_, pesos)| pesos).sum();
        let group = |(key, pesos): (&str, i64)| Group {
            key: key.into(),
            amount: s.named_money(s.category(key), pesos),
            share: s.percent(self::share, pesos * 1_000 / total),
            count: 4,
            color: CategoryId::from(key).color(),
        };
        let groups = parts.into_iter().map(group).collect();
        Body::Breakdown(Box::new(Breakdown { total: s.money(w::total, total), groups }))
    }
}
