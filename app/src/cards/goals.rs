//! Progress towards a target: savings goals and the emergency fund.

use leptos::prelude::*;
use lienzo_shared::{
    calendar,
    cards::{EmergencyFund, GoalProgress, Goals, Tone},
    figure::Figure,
    messages,
};

use super::figures::{Facts, Headline, Lead, verdict};
use crate::{
    appearance::use_lang,
    controls::{Amount, Meter},
};

messages! {
    of: " de ", " of ";
    due(date): "Para el {date}", "By {date}";
    no_date: "Sin fecha límite", "No deadline";
}

pub fn first_goal(goals: Goals, title: &str) -> AnyView {
    let draw = |goal: GoalProgress| {
        let deadline = deadline(&goal);
        let label =
            if title.contains(&goal.name) { deadline } else { format!("{} · {deadline}", goal.name) };
        let (figure, tone) = (Figure { label, ..goal.progress.clone() }, goal.status.tone);
        view! {
            <div class="goal-gauge">
                <Lead figure status=Some(goal.status) />
                {progress(&goal.progress, goal.saved, goal.target, tone)}
            </div>
            <Facts figures=vec![goal.remaining, goal.required_monthly, goal.actual_monthly] />
        }
    };
    goals.goals.into_iter().next().map(draw).into_any()
}

pub fn all_goals(goals: Goals) -> AnyView {
    let draw = |goal: GoalProgress| {
        let (deadline, tone) = (deadline(&goal), goal.status.tone);
        view! {
            <li>
                <div class="lead">
                    <div class="what"><h3>{goal.name}</h3><small>{deadline}</small></div>
                    {verdict(goal.status)}
                </div>
                <div class="goal-gauge">
                    <Headline figure=goal.progress.clone() />
                    {progress(&goal.progress, goal.saved, goal.target, tone)}
                </div>
                <Facts figures=vec![goal.remaining, goal.required_monthly, goal.actual_monthly] />
            </li>
        }
    };
    view! { <ul class="goals">{goals.goals.into_iter().map(draw).collect_view()}</ul> }.into_any()
}

pub fn emergency_fund(fund: EmergencyFund) -> AnyView {
    let tone = fund.status.tone;
    view! {
        <div class="goal-gauge">
            <Lead figure=fund.months_covered status=Some(fund.status) />
            {progress(&fund.progress, fund.liquid_assets, fund.target_amount, tone)}
        </div>
        <Facts figures=vec![fund.target_months, fund.monthly_expenses, fund.gap] />
    }
    .into_any()
}

fn deadline(goal: &GoalProgress) -> String {
    let lang = use_lang();
    goal.target_date.map_or(no_date(lang).into(), |date| due(lang, calendar::day_label(date, lang)))
}

fn progress(percent: &Figure, reached: Figure, target: Figure, tone: Tone) -> AnyView {
    // The badge beside it already warns; the bar changes colour only for good news.
    let tone = if tone == Tone::Good { tone } else { Tone::Neutral };
    let (filled, label) = (percent.value, percent.label.clone());
    view! {
        <Meter percent=filled label tone />
        <p class="of-target"><Amount figure=reached />{of(use_lang())}<Amount figure=target /></p>
    }
    .into_any()
}
