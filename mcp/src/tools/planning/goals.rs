//! Savings goals: how they stand, and where a monthly contribution leads.

use lienzo_analysis::DataRange;
use lienzo_ledger::economy::Indicator;
use lienzo_shared::{
    Decimal, Money,
    domain::{
        books::ContextView,
        calendar::{add_months, month_label, short_month_label},
        color::Color,
        records::Goal,
    },
    finance::savings::real_value,
    limits, messages,
    screen::cards::{Body, EmptyReason, Goals, Line, Scenario, Series, Shape},
    text::{Text, Tone, figure::Figure},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    arguments::{Amount, Name},
    failure::{Failure, Result},
    measures::{
        amount,
        balances::BalanceFigures,
        goals::{Assessment, FIGURES, assess, with_figures},
        indicators::observe,
        monthly::Usual,
    },
    report::{Basis, Data, Extra, Record, Report, Spec},
    source::{Reader, Reading},
};

/// The goals that a summary tells of.
const TOLD_GOALS: usize = 4;
const PROJECTED_MONTHS: u32 = 24;
const CHART_POINTS: u32 = 24;
const SLIDER_STEP: Money = Money::from_units(50);
const SLIDER_LEAST_MAX: Money = Money::from_units(1_000);

messages! {
    goals_title: "Tus metas", "Your goals";
    no_goal: "Aún no tienes metas de ahorro. Crea una para ver cómo vas.", "You have no savings goals yet. Create one to see how you are doing.";
    stands_at: "Llevas {saved} de {target} para «{name}»: el {progress}.", "You have {saved} of {target} for “{name}”: {progress}.";
    goal_count: "Metas", "Goals";
    contribution: "Aportación mensual", "Monthly contribution";
    usual_or_nothing: "Lo que le toca de lo que sueles ahorrar al mes; nada, si no te queda ahorro.", "Its share of what you usually save each month; nothing, if you do not save.";
    scenario_title(goal): "¿Y si ahorras distinto? · {goal}", "What if you save differently? · {goal}";
    months_needed: "Meses para llegar", "Months to get there";
    whole_months: "Redondeado hacia arriba a meses completos.", "Rounded up to whole months.";
    shortfall: "Faltaría en la fecha", "Missing on the date";
    months_left: "Meses que quedan", "Months left";
    what_is_left: "Lo que falta hoy, menos las aportaciones que caben antes de la fecha.", "What is missing today, less the contributions that fit before the date.";
    arrives: "Con {monthlyContribution} al mes llegas a «{name}» en {monthsToGoal}: en {reachedOn}.",
        "At {monthlyContribution} a month you reach “{name}” in {monthsToGoal}: in {reachedOn}.";
    arrives_late: "Con {monthlyContribution} al mes llegas a «{name}» en {reachedOn}; en tu fecha aún faltarían {shortfall}.",
        "At {monthlyContribution} a month you reach “{name}” in {reachedOn}; on your date {shortfall} would still be missing.";
    never_arrives: "Con {monthlyContribution} al mes no llegarías a «{name}»: faltan {remaining}.",
        "At {monthlyContribution} a month you would not reach “{name}”: {remaining} is missing.";
    projection_title: "Tu ahorro frente a la inflación", "Your savings against inflation";
    nominal: "Ahorro nominal", "Nominal savings";
    real: "Valor real", "Real value";
    months: "Meses", "Months";
    grows: "Lo que hay hoy, más la aportación de cada mes. No se suponen intereses.", "What there is today, plus each month's contribution. No interest is assumed.";
    deflated: "El ahorro nominal, dividido entre (1 + inflación) elevado al número de años.", "The nominal savings, divided by (1 + inflation) raised to the number of years.";
    lost: "Poder de compra perdido", "Purchasing power lost";
    would_hold: "En {horizon} tendrías {nominal}, que con una inflación de {inflation} comprarían lo que hoy {real}.",
        "In {horizon} you would have {nominal}, which at {inflation} inflation would buy what {real} buys today.";
    erodes: "Si tu ahorro no gana intereses, en {horizon} la inflación le quita {lostToInflation} de poder de compra. Para conservarlo necesita rendir al menos {inflation} al año.",
        "If your savings earn no interest, in {horizon} inflation takes {lostToInflation} of their purchasing power. To keep it they must earn at least {inflation} a year.";
    nothing_to_project: "Para proyectar tu ahorro hace falta una meta o el saldo de tus cuentas.", "Projecting your savings takes a goal, or the balances of your accounts.";
}

/// The goals asked for: one by its id, or else all, with the active context's unfinished ones first.
async fn chosen(reader: &Reader<'_>, id: Option<&Name>) -> Result<Vec<Goal>> {
    let mut goals = reader.books.goals().await?;
    let Some(Name(id)) = id else {
        let active = reader.view(None);
        goals.sort_by_key(|goal| {
            (!active.includes(goal.terms.context), goal.terms.saved >= goal.terms.target)
        });
        return Ok(goals);
    };
    let found = goals.iter().find(|goal| goal.id.as_str() == id).cloned();
    let valid = goals.iter().map(|goal| format!("{} ({})", goal.id, goal.terms.name));
    Ok(vec![found.ok_or_else(|| Failure::unknown("goalId", id, valid))?])
}

fn record(goal: &Goal, Assessment { progress, reached_on, .. }: &Assessment) -> Record {
    let terms = &goal.terms;
    Record {
        identity: json!({ "id": goal.id, "revision": goal.revision, "name": terms.name, "context": terms.context }),
        figures: json!({
            "targetAmount": terms.target, "currentAmount": terms.saved, "targetDate": terms.target_date,
            "progressPct": progress.progress.value, "requiredMonthly": progress.required_monthly.value,
            "standing": progress.status.label, "monthlyShare": progress.actual_monthly.value, "reachedOn": reached_on,
        }),
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ListGoals {
    /// Only this goal.
    goal_id: Option<Name>,
}

impl Reading for ListGoals {
    const SPEC: &'static Spec = &Spec {
        name: "list_goals",
        description: "Savings goals with progress, revision, and what each needs a month against its share of what the \
            person saves. The fields and the verdict are about the first.",
        figures: &FIGURES,
        counts: &["count"],
        words: &["name", "verdict", "context"],
        extras: &[("goals", "array")],
        shapes: &[Shape::Goals],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, goals) = (reader.lang, chosen(reader, self.goal_id.as_ref()).await?);
        let mut report = match &goals[..] {
            [] => reader.report_on(reader.view(None), goals_title(lang)),
            [only] => reader.report_on(only.terms.context.into(), &only.terms.name),
            [first, ..] => {
                let is_mixed = goals.iter().any(|goal| goal.terms.context != first.terms.context);
                reader.report_on(
                    if is_mixed { ContextView::All } else { first.terms.context.into() },
                    goals_title(lang),
                )
            }
        };
        let mut assessed = Vec::new();
        for goal in &goals {
            assessed.push(assess(reader, &mut report, goal).await?);
        }
        report.put(
            "goals",
            Extra::Records(goals.iter().zip(&assessed).map(|(goal, it)| record(goal, it)).collect()),
        );
        report.add("count", Figure::number(goal_count(lang), Decimal::from(goals.len())), Basis::default());
        let Some(first) = assessed.first() else {
            return Ok(report.emptied(EmptyReason::NoGoal, no_goal(lang)));
        };
        first.feature(&mut report);
        let verdicts = assessed.iter().take(TOLD_GOALS).map(|it| it.verdict.clone());
        let standing = (assessed.len() == 1 && first.plan.remaining().is_positive())
            .then(|| report.sentence(stands_at(lang)));
        report.word("summary", Text::sentences(verdicts.chain(standing)));
        report.details = vec![first.progress.saved.clone(), first.progress.target.clone()];
        report
            .bodies
            .push(Body::Goals(Goals { goals: assessed.into_iter().map(|it| it.progress).collect() }));
        Ok(report)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct WhatIf {
    /// Default: the first goal.
    goal_id: Option<Name>,
    /// Default: what the person usually saves.
    monthly_contribution: Option<Amount>,
}

impl WhatIf {
    /// A report about the goal, with its fields, if there is a goal.
    async fn report(
        &self,
        reader: &Reader<'_>,
        title: impl Fn(&str) -> String,
    ) -> Result<(Report, Option<Assessment>)> {
        let Some(goal) = chosen(reader, self.goal_id.as_ref()).await?.into_iter().next() else {
            return Ok((reader.report_on(reader.view(None), title(goals_title(reader.lang))), None));
        };
        let mut report = reader.report_on(goal.terms.context.into(), title(&goal.terms.name));
        let assessment = assess(reader, &mut report, &goal).await?;
        assessment.feature(&mut report);
        Ok((report, Some(assessment)))
    }

    fn contribution(&self, reader: &Reader<'_>, report: &mut Report, usual: &Figure) -> Figure {
        let (key, label) = ("monthlyContribution", contribution(reader.lang));
        match self.monthly_contribution {
            Some(Amount(given)) => report.assume(key, reader.money(label, given)),
            None => {
                let basis = Basis::from(usual).method(usual_or_nothing(reader.lang));
                report.add(key, reader.money(label, amount(usual).max(Money::ZERO)), basis)
            }
        }
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct SimulateSavingsScenario(WhatIf);

impl Reading for SimulateSavingsScenario {
    const SPEC: &'static Spec = &Spec {
        name: "simulate_savings_scenario",
        description: "When a goal is reached at some monthly contribution, and what would be missing on its date.",
        figures: &with_figures::<9>(&["monthsToGoal", "monthlyContribution", "shortfall"]),
        words: &["name", "reachedOn", "verdict", "context"],
        extras: &[("onTime", "boolean")],
        shapes: &[Shape::Scenario, Shape::Goals],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let lang = reader.lang;
        let (mut report, assessment) = self.0.report(reader, |goal| scenario_title(lang, goal)).await?;
        let Some(Assessment { progress: goal, plan, verdict, .. }) = assessment else {
            return Ok(report.emptied(EmptyReason::NoGoal, no_goal(lang)));
        };
        let monthly = self.0.contribution(reader, &mut report, &goal.actual_monthly);
        let outcome = plan.outcome(amount(&monthly));
        let needed = Figure::months(months_needed(lang), outcome.months.map(Decimal::from));
        report.add(
            "monthsToGoal",
            needed,
            Basis::from(&goal.remaining).over(&monthly).method(whole_months(lang)),
        );
        let left = Figure::months(months_left(lang), plan.months_left().map(Decimal::from));
        let basis = Basis::stated(what_is_left(lang)).given(&goal.remaining).given(&monthly).given(&left);
        report.add("shortfall", reader.money(shortfall(lang), outcome.shortfall), basis);
        outcome.reached_on.into_iter().for_each(|day| report.name("reachedOn", &month_label(day, lang)));
        report.put("onTime", Extra::Aggregate(outcome.on_time.into()));
        match outcome.months {
            Some(0) => report.word("summary", verdict),
            Some(_) => {
                report.say("summary", if outcome.on_time { arrives(lang) } else { arrives_late(lang) })
            }
            None => report.say("summary", never_arrives(lang)),
        }
        report.tone = if outcome.on_time { Tone::Good } else { Tone::Caution };
        report.word("verdict", report.field("summary").unwrap_or_default());
        report.details = vec![monthly.clone(), goal.remaining.clone()];
        report.titles.push((Shape::Goals, goal.name.clone()));

        // The slider's end must not move as it is dragged, so it comes from the goal and not the argument.
        let pace = plan
            .required_monthly()
            .or(plan.remaining().over(12))
            .unwrap_or_default()
            .max(amount(&goal.actual_monthly));
        let max = round_up(pace.times(2).max(SLIDER_LEAST_MAX), SLIDER_LEAST_MAX)
            .max(round_up(amount(&monthly), SLIDER_LEAST_MAX));
        let (goal_name, currency) = (goal.name.clone(), reader.currency());
        let scenario = Scenario {
            goal_name,
            plan,
            currency,
            monthly_contribution: amount(&monthly),
            max,
            step: SLIDER_STEP,
        };
        report.bodies = vec![Body::Scenario(scenario), Body::Goals(Goals { goals: vec![goal] })];
        Ok(report)
    }
}

fn round_up(amount: Money, step: Money) -> Money {
    step.times((amount.decimal() / step.decimal()).ceil())
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct CalculateGoalProjection {
    #[serde(flatten)]
    what_if: WhatIf,
    /// How far ahead. Default 24.
    #[schemars(range(min = 1, max = limits::HORIZON_MONTHS))]
    months: Option<u32>,
}

impl Reading for CalculateGoalProjection {
    const SPEC: &'static Spec = &Spec {
        name: "calculate_goal_projection",
        description: "A goal's savings month by month, nominal against real (after inflation). With no goal, the liquid \
            balances are projected. `verdict` is about the goal, `purchasingPower` about inflation.",
        data: Data::BooksAndEconomy,
        figures: &with_figures::<11>(&[
            "real",
            "nominal",
            "lostToInflation",
            "inflation",
            "monthlyContribution",
        ]),
        words: &["name", "verdict", "purchasingPower", "context"],
        extras: &[("series", "array")],
        shapes: &[Shape::Series, Shape::Goals],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let lang = reader.lang;
        let (mut report, assessment) = self.what_if.report(reader, |_| projection_title(lang).into()).await?;
        let (start, usual) = match assessment {
            Some(Assessment { progress: goal, .. }) => {
                let figures = (goal.saved.clone(), goal.actual_monthly.clone());
                report.scope.labels.push(goal.name.clone());
                report.titles.push((Shape::Goals, goal.name.clone()));
                report.bodies.push(Body::Goals(Goals { goals: vec![goal] }));
                figures
            }
            None => {
                let view = reader.view(None);
                let usual =
                    Usual::of(reader, &mut report, &DataRange::of(&reader.books, view).await?).await?;
                let liquid =
                    BalanceFigures::of(reader, &mut report, view).await?.liquid(&mut report, "saved");
                (liquid, usual.map_or(reader.money(contribution(lang), None), |usual| usual.saving))
            }
        };
        if start.value.is_none() {
            return Ok(report.emptied(EmptyReason::NoGoal, nothing_to_project(lang)));
        }
        let monthly = self.what_if.contribution(reader, &mut report, &usual);
        let inflation = observe(reader, &mut report, "inflation", Indicator::Inflation);
        let horizon = self.months.unwrap_or(PROJECTED_MONTHS);
        let line = |name: &str, color| Line {
            name: name.into(),
            color: Color(color),
            projected: true,
            points: Vec::new(),
        };
        let (mut nominals, mut reals, mut listed) = (line(nominal(lang), 1), line(real(lang), 2), Vec::new());
        for month in (0..horizon).step_by(horizon.div_ceil(CHART_POINTS) as usize).chain([horizon]) {
            let day = add_months(reader.books.today, month.into());
            let (axis, elapsed) =
                (short_month_label(day, lang), Figure::months(months(lang), Decimal::from(month)));
            let held = amount(&start) + amount(&monthly).times(month);
            let basis = Basis::from(&monthly).times(&elapsed).plus(&start).method(grows(lang));
            let at_face = report.add(
                format!("nominal:{month}"),
                reader.money(format!("{} · {axis}", nominal(lang)), held),
                basis,
            );
            let worth = real_value(held, inflation.value.unwrap_or_default(), month);
            let basis = Basis::stated(deflated(lang)).given(&at_face).given(&inflation).given(&elapsed);
            let in_real = report.add(
                format!("real:{month}"),
                reader.money(format!("{} · {axis}", real(lang)), worth),
                basis,
            );
            listed.push(json!({ "date": day, "nominal": held, "real": worth }));
            if month == horizon {
                report.alias("nominal", &at_face);
                report.alias("real", &in_real);
                report.word("horizon", month_label(day, lang));
                report.names.push(day.year().to_string());
                report.details = vec![
                    at_face.clone(),
                    report.difference("lostToInflation", lost(lang), &at_face, &in_real),
                ];
            }
            nominals.points.push(Figure { label: axis.clone(), ..at_face });
            reals.points.push(Figure { label: axis, ..in_real });
        }
        report.say("summary", would_hold(lang));
        report.say("purchasingPower", erodes(lang));
        report.put("series", Extra::Aggregate(listed.into()));
        report.bodies.push(Body::Series(Series { lines: vec![nominals, reals] }));
        Ok(report)
    }
}
