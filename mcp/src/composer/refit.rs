//! Keeps a screen true to its query when the query changes.

use lienzo_shared::{
    query::{QUERY_TOOL, Query},
    screen::plan::{Plan, PlannedCard, Source},
};

use super::{arrange::free_id, sentences};

/// After a source's arguments changed from those of `before`: wording that described the old query goes, and where
/// the result has another form, so do its cards.
pub(crate) fn refit(plan: &mut Plan, before: &Source) {
    let now = plan.sources.iter().find(|source| source.id == before.id && source.tool == QUERY_TOOL);
    let Some((now, was)) = now.and_then(Query::of_source).zip(Query::of_source(before)) else { return };
    plan.active_context = now.filter.context.or(plan.active_context);
    let is_fed = |card: &PlannedCard| card.source_id() == Some(&before.id);
    let quotes = |text: &str| sentences::placeholders(text).any(|(id, _)| id == before.id);
    if quotes(&plan.narrative) && sentences::is_worded(&plan.narrative) {
        plan.narrative = format!("{{{}.summary}}", before.id);
    }
    plan.components.retain(|card| !card.text.as_deref().is_some_and(quotes));
    plan.components.iter_mut().filter(|card| is_fed(card)).for_each(|card| card.title = None);
    let Some(place) = plan.components.iter().position(is_fed).filter(|_| now.cards() != was.cards()) else {
        return;
    };
    plan.components.retain(|card| card.pinned || !is_fed(card));
    for card in now.cards().into_iter().rev() {
        if !plan.components.iter().any(|kept| is_fed(kept) && kept.card_type == card.card_type) {
            let card = PlannedCard { id: free_id(&card.id, plan), ..card }.source(&before.id);
            plan.components.insert(place.min(plan.components.len()), card);
        }
    }
    plan.components.truncate(lienzo_shared::limits::PLAN_CARDS);
    plan.layout = now.plan().layout;
}
