//! The financial health score, with its parts and their weights.

use leptos::prelude::*;
use lienzo_shared::{
    messages,
    screen::cards::{Health, HealthPart},
};

use super::figures::{Headline, verdict};
use crate::{
    appearance::use_lang,
    controls::{Amount, Meter},
};

messages! {
    out_of_100: "de 100", "out of 100";
    weight(percent): "Pesa {percent}%", "Weight {percent}%";
}

pub fn health(health: Health) -> AnyView {
    view! {
        <div class="lead">
            <div class="score"><Headline figure=health.score /><span>{out_of_100(use_lang())}</span></div>
            {verdict(health.status)}
        </div>
        <ul class="health-parts">{health.parts.into_iter().map(part).collect_view()}</ul>
        <p class="footnote">{health.note}</p>
    }
    .into_any()
}

fn part(HealthPart { score, weight_pct, measure }: HealthPart) -> impl IntoView {
    let (name, percent) = (score.label.clone(), score.value);
    let measured = format!("{}: ", measure.label);
    view! {
        <li>
            <span>{name.clone()}</span>
            <strong><Amount figure=score /></strong>
            <Meter percent label=name />
            <small>{measured}<Amount figure=measure /></small>
            <small>{weight(use_lang(), weight_pct)}</small>
        </li>
    }
}

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{
        Decimal, messages,
        screen::cards::*,
        text::{Tone, figure::Figure},
    };

    use crate::cards::sample::{Example, Label, Sample, words as w};

    messages! {
        health: "Salud financiera", "Financial health";
        good: "Buena", "Good";
        savings: "Ahorro", "Saving";
        savings_rate: "Tasa de ahorro", "Savings rate";
        debt_load: "Deuda sobre ingresos", "Debt to income";
        only_a_guide: "Es una guía, no una calificación de crédito.", "This is a guide, not a credit score.";
    }

    pub const HEALTH_SCORE: Example = Example {
        title: health,
        tool: "calculate_financial_health",
        period: None,
        body: health_body,
        empty: EmptyReason::TooLittleHistory,
    };

    fn health_body(s: Sample) -> Body {
        let score = |label: Label, points: Option<i64>| {
            Figure::number(s.name(label(s.lang)), points.map(Decimal::from))
        };
        let part = |label, points, weight_pct, measure| HealthPart {
            score: score(label, points),
            weight_pct,
            measure,
        };
        Body::Health(Box::new(Health {
            score: score(health, Some(s.pick(74, 0))),
            status: s.pick(s.status(Tone::Good, good), s.status(Tone::Trouble, w::at_risk)),
            parts: vec![
                part(savings, Some(s.pick(80, 0)), 40, s.percent(savings_rate, s.pick(161, -98_765))),
                part(w::fund, Some(s.pick(62, 0)), 35, s.months(w::covered, s.pick(25, 0))),
                part(w::debt, s.pick(Some(81), None), 25, s.percent(debt_load, 94)),
            ],
            note: only_a_guide(s.lang).into(),
        }))
    }
}
