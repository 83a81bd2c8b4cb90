//! The savings slider. It recomputes here as it moves, with the same function that the tool runs.

use leptos::prelude::*;
use lienzo_shared::{
    Decimal, Lang, Money,
    domain::calendar,
    finance::savings::{Outcome, SavingsPlan},
    messages,
    screen::cards::Scenario,
    text::{Tone, figure::Figure},
};

use super::figures::{Facts, Headline};
use crate::{
    action::Action,
    appearance::{is_private, use_lang},
    controls::{Amount, Callout, discreet, shown},
};

messages! {
    if_you_save(goal): "Si cada mes apartas para «{goal}»", "If each month you set aside for “{goal}”";
    contribution: "Aportación mensual", "Monthly contribution";
    time_needed: "Tiempo", "Time";
    saved_by(date): "Tendrías al {date}", "You would have by {date}";
    missing: "Te faltaría", "Still missing";
    already_there: "Ya alcanzaste esta meta.", "You have already reached this goal.";
    never: "A este ritmo no llegarías a la meta.", "At this pace you would not reach the goal.";
    arrives(month): "Llegarías en {month}.", "You would get there in {month}.";
    on_time(month): "Llegarías a tiempo, en {month}.", "You would get there on time, in {month}.";
    late(month): "Llegarías tarde, en {month}.", "You would get there late, in {month}.";
}

pub fn scenario(scenario: Scenario, card: &str) -> AnyView {
    let lang = use_lang();
    let Scenario { goal_name, plan, currency, monthly_contribution, max, step } = scenario;
    let monthly = RwSignal::new(monthly_contribution);
    let money = move |label: &str, amount: Money| Figure::money(label, amount, currency);
    let slide = move |event| {
        if let Ok(amount) = event_target_value(&event).parse() {
            monthly.set(amount);
        }
    };
    let filled = move || format!("--filled:{}%", monthly.get().percent_of(max).unwrap_or_default());
    let result = move || {
        let outcome = plan.outcome(monthly.get());
        let (tone, sentence) = verdict(&plan, &outcome, lang);
        let mut figures = vec![Figure::months(time_needed(lang), outcome.months.map(Decimal::from))];
        if let Some((date, left)) = plan.target_date.zip(plan.months_left()) {
            let label = saved_by(lang, calendar::day_label(date, lang));
            figures.push(money(&label, plan.saved_after(monthly.get(), left)));
        }
        figures.extend(outcome.shortfall.map(|amount| money(missing(lang), amount)));
        view! { <div role="status"><Callout tone>{sentence}</Callout></div><Facts figures /> }
    };
    view! {
        <div class="scenario">
            <p class="label">{discreet(if_you_save(lang, goal_name))}</p>
            {move || view! { <Headline figure=money("", monthly.get()) /> }}
            <input
                type="range"
                class="slider"
                name="monthlyContribution"
                min="0"
                max=max.to_string()
                step=step.to_string()
                value=monthly_contribution.to_string()
                prop:value=move || monthly.get().to_string()
                style=filled
                aria-label=contribution(lang)
                aria-valuetext=move || shown(&money("", monthly.get()), lang, is_private())
                data-action=Action::set_args(card, &[]).declare()
                on:input=slide
            />
            <p class="slider-ends" aria-hidden="true">
                <Amount figure=money("", Money::ZERO) />
                <Amount figure=money("", max) />
            </p>
        </div>
        {result}
    }
    .into_any()
}

fn verdict(plan: &SavingsPlan, outcome: &Outcome, lang: Lang) -> (Tone, String) {
    let Some(month) = outcome.reached_on.map(|date| calendar::month_label(date, lang)) else {
        return (Tone::Trouble, never(lang).into());
    };
    match (outcome.months, plan.target_date, outcome.on_time) {
        (Some(0), ..) => (Tone::Good, already_there(lang).into()),
        (_, None, _) => (Tone::Neutral, arrives(lang, month)),
        (_, _, true) => (Tone::Good, on_time(lang, month)),
        (_, _, false) => (Tone::Caution, late(lang, month)),
    }
}

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{
        Currency, domain::calendar::add_months, finance::savings::SavingsPlan, messages, screen::cards::*,
    };

    use crate::cards::sample::{Example, Sample, TODAY, words as w};

    messages! {
        what_if: "¿Y si ahorro más?", "What if I save more?";
    }

    pub const SCENARIO_SIMULATOR: Example = Example {
        title: what_if,
        tool: "simulate_savings_scenario",
        period: None,
        body: scenario_body,
        empty: EmptyReason::NoGoal,
    };

    fn scenario_body(s: Sample) -> Body {
        let target_date = Some(add_months(TODAY, 8));
        Body::Scenario(Scenario {
            goal_name: s.name(w::car(s.lang)),
            plan: SavingsPlan {
                today: TODAY,
                saved: s.amount(55_800),
                target: s.amount(90_000),
                target_date,
            },
            currency: Currency::MXN,
            monthly_contribution: s.amount(s.pick(2_900, 0)),
            max: s.amount(9_000),
            step: s.amount(100),
        })
    }
}
