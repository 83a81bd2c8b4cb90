//! The screen for one or more queries, and for two answers at once.

use lienzo_shared::{
    Lang,
    query::{ANSWER, Query},
    screen::{
        cards::CardType,
        plan::{Layout, Plan, PlannedCard, Source},
    },
};
use serde_json::json;

const SPENT: &str = "spent";

/// `card` is one that the question asks for.
pub fn plan_of(query: &Query, card: Option<CardType>, lang: Lang) -> Plan {
    // The screen's own context stands for the query's, so that switching it moves the cards.
    let mut bare = query.clone();
    let mut plan = Plan { active_context: bare.filter.context.take(), lang: Some(lang), ..bare.plan() };
    let charts = [CardType::DonutChart, CardType::LineChart, CardType::ComparisonChart];
    if let Some(card) = card.filter(|card| plan.components.iter().all(|it| it.card_type != card.key())) {
        let chart =
            plan.components.iter().position(|it| charts.iter().any(|chart| it.card_type == chart.key()));
        let wanted = PlannedCard::new(card.key(), card).source(ANSWER).requested();
        match chart {
            Some(place) => plan.components[place] = wanted,
            None => plan.components.insert(0, wanted),
        }
        plan.layout = if plan.components.len() > 1 { Layout::Dashboard } else { plan.layout };
    }
    if *query == (Query { filter: query.filter.cleared(), ..Query::default() }) {
        name_as_spent(&mut plan);
    }
    plan
}

/// Programs know a period's plain spending, and its card, by this id.
fn name_as_spent(plan: &mut Plan) {
    plan.narrative = plan.narrative.replace(ANSWER, SPENT);
    plan.sources.iter_mut().for_each(|source| source.id = SPENT.into());
    for card in &mut plan.components {
        card.source = Some(SPENT.into());
        if card.card_type == CardType::KpiCard.key() {
            card.id = SPENT.into();
        }
    }
}

/// One screen with each plan's sentence and its leading card.
pub fn side_by_side(mut plans: Vec<Plan>) -> Plan {
    if plans.len() == 1 {
        return plans.pop().unwrap_or_default();
    }
    let first = plans.first().cloned().unwrap_or_default();
    let mut all = Plan { active_context: first.active_context, lang: first.lang, ..Plan::default() };
    for (plan, number) in plans.iter().zip(1..) {
        let (renamed, mut narrative) = (|id: &str| format!("{id}{number}"), plan.narrative.clone());
        for mut source in plan.all_sources() {
            narrative =
                narrative.replace(&format!("{{{}.", source.id), &format!("{{{}.", renamed(&source.id)));
            if plan.active_context != all.active_context && source.tool != "get_account_balance" {
                source.args.entry("context").or_insert(json!(plan.active_context));
            }
            all.sources.push(Source { id: renamed(&source.id), ..source });
        }
        all.narrative = format!("{} {narrative}", all.narrative).trim().into();
        let lead = plan.components.iter().find(|card| card.source_id().is_some() && card.text.is_none());
        all.components.extend(lead.map(|card| PlannedCard {
            id: renamed(&card.id),
            source: card.source_id().map(renamed),
            tool: None,
            args: Default::default(),
            requested: true,
            ..card.clone()
        }));
    }
    all
}
