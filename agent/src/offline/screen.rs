//! What a question can go on from. It is read from the screen, so it holds for one that was restored or reopened.

use lienzo_shared::{
    Date, Period,
    domain::books::{Context, ContextView},
    query::Query,
    screen::{
        cards::CardType,
        plan::{Plan, Source},
    },
};
use serde::{Deserialize, Serialize};

use super::{
    kinds::Kind,
    language::{Name, Slots, When},
    reading::Reading,
};
use crate::book_names::BookNames;

/// What the planner remembers of its last screen, beyond the plan.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// The source that answered, and the context that it was shown in.
    pub lead: Option<Source>,
    pub context: Option<ContextView>,
    /// The query that this screen took the place of.
    pub earlier: Option<Query>,
    /// How it was asked, if it was an intent.
    pub reading: Option<Reading>,
    /// The context that the person switched to. One that a question was only about does not last.
    pub chosen: Option<ContextView>,
}

#[derive(Debug, Clone, Default)]
pub struct Screen {
    pub query: Option<Query>,
    pub earlier: Option<Query>,
    pub reading: Option<Reading>,
    /// The context that it shows, and the one that a new question is about.
    pub context: ContextView,
    pub home: ContextView,
    pub chosen: Option<ContextView>,
}

/// The source of the first card that answers: one that is not pinned, if there is one.
pub fn lead_of(plan: &Plan) -> Option<Source> {
    let cards = || plan.components.iter().filter(|card| card.source_id().is_some());
    let card = cards().find(|card| !card.pinned).or(cards().next())?;
    plan.all_sources().into_iter().find(|source| Some(source.id.as_str()) == card.source_id())
}

impl Screen {
    pub fn of(books: &BookNames, memory: &Memory, today: Date) -> Self {
        let (plan, context) = (&books.plan, books.active_context);
        let lead = lead_of(plan);
        let is_remembered = lead.is_some() && lead == memory.lead;
        let has_switch = plan.components.iter().any(|card| card.card_type == CardType::ContextSwitcher.key());
        let was_switched = plan.components.is_empty()
            || memory.context.is_some_and(|shown| shown != context) && (is_remembered || has_switch);
        let chosen = (was_switched || memory.chosen == Some(context)).then_some(context);
        let is_only_business =
            !books.accounts.is_empty() && books.accounts.iter().all(|it| it.context == Context::Business);
        let reading =
            memory.reading.clone().filter(|_| is_remembered).or_else(|| reading_of(lead.as_ref()?, today));
        let mut query = lead.as_ref().filter(|_| reading.is_none()).and_then(Query::of_source);
        query.iter_mut().for_each(|query| _ = query.filter.context.get_or_insert(context));
        let home =
            chosen.unwrap_or(if is_only_business { ContextView::Business } else { ContextView::Personal });
        Self {
            query,
            earlier: memory.earlier.clone().filter(|_| is_remembered),
            reading,
            context,
            home,
            chosen,
        }
    }

    /// The query that a follow-up changes: the screen's own, or the net amount of a screen about a period's money.
    pub fn base(&self) -> Option<Query> {
        let reading = self
            .reading
            .as_ref()
            .filter(|it| matches!(it.kind, Kind::CashFlow | Kind::Profit | Kind::Business));
        let of_period = reading.and_then(|reading| {
            let mut args = reading.slots.periods.first().map(When::args).unwrap_or_default();
            args.insert("context".into(), self.context.key().into());
            args.insert("measure".into(), "net".into());
            args.insert("beforeDraw".into(), (reading.kind != Kind::CashFlow).into());
            serde_json::from_value(args.into()).ok()
        });
        self.query.clone().or(of_period)
    }
}

/// The intent that a source answers, with the slots that its arguments show.
fn reading_of(source: &Source, today: Date) -> Option<Reading> {
    fn read<T: serde::de::DeserializeOwned>(source: &Source, name: &str) -> Option<T> {
        serde_json::from_value(source.args.get(name)?.clone()).ok()
    }
    let amount = ["monthlyContribution", "purchase", "amount", "monthlyBudget"]
        .into_iter()
        .find_map(|name| read(source, name));
    let kind = match source.tool.as_str() {
        "calculate_cash_flow" => Kind::CashFlow,
        "calculate_savings_rate" => Kind::Savings,
        "get_accounts" | "get_account_balance" => Kind::Balances,
        "get_net_worth" => Kind::NetWorth,
        "list_loans" => Kind::Debts,
        "simulate_prepayment" => Kind::Prepay,
        "get_amortization_schedule" => Kind::Amortization,
        "plan_debt_payoff" => Kind::Payoff,
        "get_recurring_payments" => Kind::Recurring,
        "calculate_emergency_fund" => Kind::EmergencyFund,
        "calculate_financial_health" => Kind::Health,
        "get_recommendations" => Kind::Recommendations,
        "list_goals" | "calculate_goal_projection" => Kind::Goal,
        "simulate_savings_scenario" => Kind::WhatIf,
        "forecast_cash_flow" if amount.is_some() => Kind::Afford,
        "forecast_cash_flow" => Kind::Forecast,
        "get_budgets" => Kind::Budgets,
        _ => return None,
    };
    let named = read::<String>(source, "period").and_then(|name| When::named(&name, today));
    let dated =
        read(source, "from").zip(read(source, "to")).map(|(from, to)| When::of(Period::new(from, to)));
    let goal = read(source, "goalId").map(|goal| Name {
        goal: Some(goal),
        known: true,
        placed: true,
        ..Name::default()
    });
    let slots = Slots {
        periods: Vec::from_iter(named.or(dated)),
        amounts: Vec::from_iter(amount),
        names: Vec::from_iter(goal),
        loan: read(source, "loanId"),
        ..Slots::default()
    };
    Some(Reading::new(kind, slots))
}
