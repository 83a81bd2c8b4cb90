//! How a new plan meets what the person has done to the screen: pinned cards stay, removed ones stay away.

use lienzo_ledger::conversations::Arrangement;
use lienzo_shared::{
    domain::{changes::ChangeId, records::Preferences},
    limits,
    query::Filter,
    screen::{
        cards::CardType,
        plan::{Args, Plan, PlannedCard, Source},
    },
};
use serde_json::json;

use super::sentences;
use crate::source::{Snapshot, SourceTools};

const CHANGE_TOOL: &str = "get_change";

/// The plan with every source listed on its own, so that removing a card leaves no placeholder dangling.
pub(super) fn normalized(plan: &Plan) -> Plan {
    let named = |card: &PlannedCard| PlannedCard {
        source: card.source_id().map(str::to_owned),
        tool: None,
        args: Args::new(),
        ..card.clone()
    };
    Plan {
        sources: plan.all_sources(),
        components: plan.components.iter().map(named).collect(),
        ..plan.clone()
    }
}

pub(super) fn drop_unused_sources(plan: &mut Plan) {
    let quoted = sentences::texts(plan)
        .into_iter()
        .flat_map(|(_, text)| sentences::placeholders(text))
        .map(|(id, _)| id);
    let used: Vec<String> =
        plan.components.iter().filter_map(PlannedCard::source_id).chain(quoted).map(str::to_owned).collect();
    plan.sources.retain(|source| used.contains(&source.id));
}

/// The source with its context spelled out, so that it means the same in any other plan.
fn fixed(tools: &SourceTools, plan: &Plan, id: &str) -> Option<Source> {
    let mut source = plan.sources.iter().find(|source| source.id == id)?.clone();
    if tools.named(&source.tool).is_some_and(|tool| tool.takes("context")) {
        let active = plan.active_context.unwrap_or_default();
        let context = source.args.entry("context").or_insert_with(|| active.key().into());
        if context.is_null() {
            *context = active.key().into();
        }
    }
    Some(source)
}

/// What makes two cards the same to a person who removed one: its type, its subject and its context, but
/// not its period or its id.
pub(crate) fn mark_of(tools: &SourceTools, plan: &Plan, card: &PlannedCard) -> String {
    let source = card.source_id().and_then(|id| fixed(tools, plan, id)).unwrap_or_default();
    let argument = |name| source.args.get(name).and_then(|value| value.as_str()).unwrap_or_default();
    let detail = card.field.as_deref().or(card.text.as_deref()).unwrap_or_default();
    [&card.card_type, &source.tool, argument("groupBy"), argument("changeId"), argument("context"), detail]
        .join("|")
}

/// The arrangement after a new plan, and the ids of its cards that were left out.
pub(super) fn succeed(tools: &SourceTools, snapshot: &Snapshot, plan: &Plan) -> (Arrangement, Vec<String>) {
    let before = &snapshot.screen.current;
    let mut plan = normalized(plan);
    plan.active_context = plan.active_context.or(Some(snapshot.active_context()));

    let marks: Vec<_> = plan.components.iter().map(|card| mark_of(tools, &plan, card)).collect();
    let mut removed = before.removed.clone();
    removed
        .retain(|mark| !plan.components.iter().zip(&marks).any(|(card, its)| card.requested && its == mark));
    let cards = std::mem::take(&mut plan.components).into_iter().zip(&marks);
    let (away, kept): (Vec<_>, Vec<_>) = cards.partition(|(_, mark)| removed.contains(mark));
    // A question whose every card was removed is asking for them.
    let (away, kept) = if kept.is_empty() { (kept, away) } else { (away, kept) };
    plan.components = kept.into_iter().map(|(card, _)| PlannedCard { requested: false, ..card }).collect();
    if !is_reordering(&before.plan, &plan) {
        apply_preferences(&mut plan, snapshot.books.profile.preferences);
    }

    for change in &snapshot.screen.unseen {
        add_card(&mut plan, change, None, usize::MAX);
    }
    carry_pinned(tools, &before.plan, &mut plan);
    (Arrangement { plan, removed }, away.into_iter().map(|(card, _)| card.id).collect())
}

/// An earlier plan, with the cards that are pinned now in place of those that were pinned then.
pub(crate) fn reopened(tools: &SourceTools, current: &Plan, earlier: &Plan) -> Plan {
    let mut plan = earlier.clone();
    plan.components.iter_mut().for_each(|card| card.pinned = false);
    carry_pinned(tools, current, &mut plan);
    plan
}

fn carry_pinned(tools: &SourceTools, before: &Plan, plan: &mut Plan) {
    for card in before.components.iter().filter(|card| card.pinned) {
        if plan.components.iter().filter(|card| card.pinned).count() < limits::PINNED_CARDS {
            carry(tools, before, card, plan);
        }
    }
}

/// A follow-up sends the screen's own cards back, in the order that the person left them.
fn is_reordering(before: &Plan, plan: &Plan) -> bool {
    let ids = |plan: &Plan| plan.components.iter().map(|card| card.id.clone()).collect::<Vec<_>>();
    !before.components.is_empty() && ids(plan).starts_with(&ids(before))
}

/// Brings a pinned card into the new plan, with its sources, unless the plan has it already.
fn carry(tools: &SourceTools, before: &Plan, pinned: &PlannedCard, plan: &mut Plan) {
    let subject = |plan: &Plan, card: &PlannedCard| {
        let source = card.source_id().and_then(|id| fixed(tools, plan, id));
        (mark_of(tools, plan, card), source.map(|source| source.args))
    };
    let is_same = |card: &PlannedCard| {
        card.pinned && card.id == pinned.id || subject(plan, card) == subject(before, pinned)
    };
    if let Some(index) = plan.components.iter().position(is_same) {
        plan.components[index].pinned = true;
        return;
    }
    let mut card = PlannedCard { id: free_id(&pinned.id, plan), ..pinned.clone() };
    let texts = pinned.title.iter().chain(&pinned.text);
    let mut used: Vec<_> = texts
        .flat_map(|text| sentences::placeholders(text))
        .map(|(id, _)| id)
        .chain(pinned.source_id())
        .collect();
    used.sort_unstable();
    used.dedup();
    for source in used.into_iter().filter_map(|id| fixed(tools, before, id)) {
        let id = free_id(&source.id, plan);
        for text in card.title.iter_mut().chain(&mut card.text) {
            *text = text.replace(&format!("{{{}.", source.id), &format!("{{{id}."));
        }
        if pinned.source_id() == Some(&source.id) {
            card.source = Some(id.clone());
        }
        plan.sources.push(Source { id, ..source });
    }
    plan.components.push(card);
}

/// The id itself if no card or source of the plan has it.
pub(super) fn free_id(id: &str, plan: &Plan) -> String {
    let is_free = |id: &String| {
        plan.components.iter().all(|card| card.id != *id)
            && plan.sources.iter().all(|source| source.id != *id)
    };
    let numbered =
        (1..=limits::PLAN_CARDS + 2 * limits::PLAN_SOURCES).map(|number| format!("pinned{number}"));
    [id.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
}

/// Moves the kind of card that the person prefers to the front. The context switch stays ahead of all.
pub(crate) fn apply_preferences(plan: &mut Plan, preferences: Preferences) {
    use CardType::*;
    if !preferences.prefers_charts && !preferences.prefers_kpis {
        return;
    }
    plan.components.sort_by_key(|card| match card.card_type.parse() {
        Ok(ContextSwitcher) => 0,
        Ok(LineChart | DonutChart | ComparisonChart | CashFlowCard) if preferences.prefers_charts => 1,
        Ok(KpiCard | BusinessRevenueCard) if preferences.prefers_kpis => 1,
        _ => 2,
    });
}

/// The place of the card that shows this change.
pub(super) fn card_of_change(plan: &Plan, id: &ChangeId) -> Option<usize> {
    let about_it =
        |source: &&Source| source.tool == CHANGE_TOOL && source.args.get("changeId") == Some(&json!(id));
    let sources: Vec<_> = plan.sources.iter().filter(about_it).map(|source| &source.id).collect();
    plan.components
        .iter()
        .position(|card| is_change(card) && card.source.as_ref().is_some_and(|id| sources.contains(&id)))
}

/// Gives the plan a card for this change at this place, unless it has one.
pub(super) fn add_card(plan: &mut Plan, id: &ChangeId, filter: Option<&Filter>, place: usize) {
    if card_of_change(plan, id).is_none() {
        let name = free_id(id.as_str(), plan);
        let mut source = Source::new(&name, CHANGE_TOOL, json!({ "changeId": id }));
        source.args.extend(filter.map(|filter| ("filter".into(), json!(filter))));
        plan.sources.push(source);
        plan.components.insert(
            place.min(plan.components.len()),
            PlannedCard::new(&name, CardType::ChangePreview).source(&name),
        );
    }
}

pub(crate) fn is_change(card: &PlannedCard) -> bool {
    card.card_type == CardType::ChangePreview.key()
}
