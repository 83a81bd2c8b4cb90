//! Progress towards a target: savings goals and the emergency fund.

use leptos::prelude::*;
use lienzo_shared::{
    domain::calendar,
    messages,
    screen::cards::{EmergencyFund, GoalProgress, Goals},
    text::{Tone, figure::Figure},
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

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{domain::calendar::add_months, messages, screen::cards::*, text::Tone};

    use crate::cards::sample::{Example, Label, Sample, TODAY, words as w};

    messages! {
        goal: "Tu meta", "Your goal";
        goals: "Metas", "Goals";
        saved: "Ahorrado", "Saved";
        target: "Meta", "Target";
        progress: "Avance", "Progress";
        remaining: "Falta", "Remaining";
        behind: "Con retraso", "Behind";
        trip: "Viaje a Oaxaca", "Trip to Oaxaca";
        on_track: "En camino", "On track";
        monthly_spending: "Gasto mensual", "Monthly spending";
        building: "En construcción", "Building up";
    }

    pub const SAVINGS_PROGRESS: Example = Example {
        title: self::goal,
        tool: "calculate_goal_projection",
        period: None,
        body: goals_body,
        empty: EmptyReason::NoGoal,
    };

    pub const EMERGENCY_FUND_PROGRESS: Example = Example {
        title: w::fund,
        tool: "calculate_emergency_fund",
        period: None,
        body: fund_body,
        empty: EmptyReason::NoBalance,
    };

    pub const FINANCIAL_GOAL_CARD: Example = Example {
        title: self::goals,
        tool: "list_goals",
        period: None,
        body: goals_body,
        empty: EmptyReason::NoGoal,
    };

    fn goals_body(s: Sample) -> Body {
        let goal = |name: Label, saved: i64, target: i64, status| GoalProgress {
            id: name(s.lang).into(),
            revision: 1,
            name: s.name(name(s.lang)),
            target_date: s.pick(Some(add_months(TODAY, 8)), None),
            saved: s.money(self::saved, saved),
            target: s.money(self::target, target),
            progress: s.percent(self::progress, saved * s.pick(1_000, 9_000) / target),
            remaining: s.money(self::remaining, target - saved),
            required_monthly: s.money(w::needed, (target - saved) / 8),
            actual_monthly: s.money(w::saving, s.pick(2_900, -2_900)),
            status,
        };
        let car = goal(w::car, 55_800, 90_000, s.status(Tone::Caution, behind));
        Body::Goals(Goals { goals: vec![car, goal(trip, 9_600, 12_000, s.status(Tone::Good, on_track))] })
    }

    fn fund_body(s: Sample) -> Body {
        Body::EmergencyFund(Box::new(EmergencyFund {
            months_covered: s.months(w::covered, s.pick(25, -3)),
            target_months: s.months(self::target, 40),
            progress: s.percent(self::progress, s.pick(625, -75)),
            liquid_assets: s.money(w::liquid, s.pick(38_200, -4_584)),
            monthly_expenses: s.money(monthly_spending, 15_280),
            target_amount: s.money(self::target, 61_120),
            gap: s.money(self::remaining, s.pick(22_920, 65_704)),
            status: s.pick(s.status(Tone::Caution, building), s.status(Tone::Trouble, w::at_risk)),
        }))
    }
}
