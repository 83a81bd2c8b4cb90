//! Monthly budgets by category, and whether spending keeps their pace.

use lienzo_analysis::budgets::Allowance;
use lienzo_shared::{
    Decimal, Money, Period,
    domain::{books::ContextView, color::Color, money::round_half_up},
    messages,
    screen::cards::{Body, BudgetUse, Budgets, EmptyReason, Shape, Status},
    text::{Text, Tone, figure::Figure},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    arguments::{Day, PeriodName},
    failure::Result,
    filter::{Filter, no_data},
    measures::{
        amount,
        budgets::{limit, record_limit},
    },
    report::{Basis, Extra, Lines, Report, Sign, Spec},
    source::{Reader, Reading},
};

/// Spending is ahead of pace once its share of the budget leads the calendar's by this many points.
const PACE_SLACK_PCT: Decimal = Decimal::TEN;

messages! {
    title: "Presupuesto", "Budget";
    all: "En total", "In all";
    spent: "Gastado", "Spent";
    rolled: "incluye lo que quedó, o se excedió, en meses anteriores: {carried}.", "includes what earlier months left, or overspent: {carried}.";
    remaining: "Te queda", "Left";
    used: "Usado", "Used";
    over: "Excedido", "Over";
    fast: "Vas rápido", "Ahead of pace";
    on_pace: "En ritmo", "On pace";
    kept: "Cumplido", "Kept";
    not_begun: "Aún no empieza", "Not begun";
    none: "Aún no tienes presupuesto{about}. Fija un monto mensual por categoría para ver cómo vas.",
        "You have no budget{about} yet. Set a monthly amount for a category to see how you are doing.";
    within: "{when} llevas {spent} de un presupuesto de {limit}{about}: te quedan {remaining}.",
        "{when} you have spent {spent} of a budget of {limit}{about}, with {remaining} left.";
    beyond: "{when} llevas {spent} de un presupuesto de {limit}{about}: te pasaste por {excess}.",
        "{when} you have spent {spent} of a budget of {limit}{about}: {excess} too much.";
    some_over(names): "Te pasaste en {names}.", "You are over in {names}.";
    some_fast(names): "A este ritmo te pasarás en {names}.", "At this pace you will go over in {names}.";
    all_well: "Vas dentro de lo planeado en todas las categorías.", "You are within plan in every category.";
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetBudgets {
    context: Option<ContextView>,
    /// Default: this month, or the latest with data. Each month counts at the budget that it had.
    period: Option<PeriodName>,
    /// In place of period: YYYY-MM-DD, inclusive.
    from: Option<Day>,
    to: Option<Day>,
    /// Only these: ids or names, separated by commas.
    category: Option<String>,
}

impl Reading for GetBudgets {
    const SPEC: &'static Spec = &Spec {
        name: "get_budgets",
        description: "Monthly budgets by category with what has been spent, what is left, whether spending keeps pace \
            with the calendar, and each one's revision.",
        figures: &["remaining", "spent", "limit", "used"],
        words: &["verdict", "period", "context"],
        extras: &[("budgets", "array")],
        shapes: &[Shape::Budgets],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, Self { context, period, from, to, category }) = (reader.lang, self);
        let (period, from, to) = (period.map(|name| name.0), from.map(|day| day.0), to.map(|day| day.0));
        let slice =
            reader.resolve(&Filter { context, period, from, to, category, ..Filter::default() }, 1).await?;
        let (asked, current) = (&slice.selection.categories, reader.books.budgets().await?);
        let mut budgets = Allowance::all(&reader.books, &slice.range, slice.period).await?;
        budgets.retain(|it| asked.is_empty() || asked.contains(&it.category));
        let mut budgeted = Lines::spending(&slice.selection);
        budgeted.selection.categories = budgets.iter().map(|budget| budget.category.clone()).collect();
        let mut report = slice.report(reader, title(lang), &budgeted).await?;
        report.put("budgets", Extra::Aggregate(json!([])));
        if budgets.is_empty() {
            return Ok(report.emptied(EmptyReason::NoBudget, none(lang)));
        }

        let pace = Pace::of(slice.period, reader.books.today);
        let categories = reader.books.categories().await?;
        let (mut uses, mut listed) = (Vec::new(), Vec::new());
        for budget in &budgets {
            let (key, name) = (
                format!(":{}:{}", budget.context, budget.category),
                categories.label(&budget.category, lang),
            );
            let lines = Lines { selection: budget.counted(slice.period), sign: Sign::Spent };
            let (so_far, _) = report.sum(reader, &format!("spent{key}"), &name, &lines).await?;
            let allowed = record_limit(&mut report, &key, &name, budget);
            if let Some(carried) = report.field(&format!("carried{key}")) {
                let mut notice = Text::from(format!("{name}: "));
                notice.push(Text::of(rolled(lang), [("carried", carried)]));
                report.notice(notice);
            }
            let stored =
                current.iter().find(|it| it.context == budget.context && it.category == budget.category);
            let usage = pace.judge(&mut report, &key, (name, budget.category.color()), so_far, allowed);
            listed.push(json!({
                "category": budget.category, "name": usage.name, "context": budget.context, "revision": stored.map_or(0, |it| it.revision),
                "monthly": budget.parts.last().map(|&(_, monthly, _)| monthly), "limit": usage.limit.value,
                "rollover": budget.rollover, "carried": budget.carried_in(),
                "spent": usage.spent.value, "remaining": usage.remaining.value, "standing": usage.status.label,
            }));
            uses.push(usage);
        }
        report.put("budgets", Extra::Aggregate(listed.into()));
        if !slice.has_data {
            return Ok(no_data(reader, &slice.range, report));
        }
        uses.sort_by_key(|usage| std::cmp::Reverse(usage.used.value));
        let mut sum = |key, label, part: fn(&BudgetUse) -> &Figure| {
            let total: Money = uses.iter().map(part).map(amount).sum();
            report.add(key, reader.money(label, total), Basis::sum(uses.iter().map(part)))
        };
        let (so_far, allowed) = (
            sum("spent", spent(lang), |usage| &usage.spent),
            sum("limit", limit(lang), |usage| &usage.limit),
        );
        let total = pace.judge(&mut report, "", (all(lang).into(), Color(0)), so_far, allowed);
        conclude(&mut report, &total, &uses);
        report.bodies.push(Body::Budgets(Box::new(Budgets {
            total,
            budgets: uses,
            elapsed_pct: pace.elapsed_pct,
        })));
        Ok(report)
    }
}

fn conclude(report: &mut Report, total: &BudgetUse, uses: &[BudgetUse]) {
    let lang = report.lang;
    report.size_of("excess", &total.remaining);
    report.say("summary", if amount(&total.remaining).is_negative() { beyond(lang) } else { within(lang) });
    report.details = vec![total.spent.clone(), total.limit.clone()];
    let named = |tone| {
        let names: Vec<_> =
            uses.iter().filter(|usage| usage.status.tone == tone).map(|usage| usage.name.clone()).collect();
        (!names.is_empty()).then(|| lang.list(&names))
    };
    let (tone, verdict) = match (named(Tone::Trouble), named(Tone::Caution)) {
        (Some(names), _) => (Tone::Trouble, some_over(lang, names)),
        (None, Some(names)) => (Tone::Caution, some_fast(lang, names)),
        (None, None) => (Tone::Good, all_well(lang).into()),
    };
    report.tone = tone;
    report.word("verdict", verdict);
}

/// A period, as budgets see it.
struct Pace {
    elapsed_pct: Option<Decimal>,
    is_ahead: bool,
}

impl Pace {
    fn of(period: Period, today: lienzo_shared::Date) -> Self {
        let share = |part: Period, whole: Period| Decimal::from(part.days()) / Decimal::from(whole.days());
        let elapsed = period
            .contains(today)
            .then(|| share(Period::new(period.from, today), period) * Decimal::ONE_HUNDRED);
        Self { elapsed_pct: elapsed.map(|share| round_half_up(share, 1)), is_ahead: period.from > today }
    }

    fn judge(
        &self,
        report: &mut Report,
        key: &str,
        (name, color): (String, Color),
        spent: Figure,
        limit: Figure,
    ) -> BudgetUse {
        let lang = report.lang;
        let left = report.difference(&format!("remaining{key}"), remaining(lang), &limit, &spent);
        let share = report.share(&format!("used{key}"), used(lang), &spent, &limit);
        let (tone, label) = match self.elapsed_pct {
            _ if amount(&left).is_negative() => (Tone::Trouble, over(lang)),
            None if self.is_ahead => (Tone::Neutral, not_begun(lang)),
            None => (Tone::Good, kept(lang)),
            Some(elapsed) if share.value > Some(elapsed + PACE_SLACK_PCT) => (Tone::Caution, fast(lang)),
            Some(_) => (Tone::Good, on_pace(lang)),
        };
        BudgetUse {
            name,
            color,
            spent,
            limit,
            remaining: left,
            used: share,
            status: Status { tone, label: label.into() },
        }
    }
}
