//! A change is put in front of the person by the server, whatever the agent that asked for it goes on to show.

use lienzo_shared::{
    cards::CardType,
    changes::ChangeId,
    limits,
    plan::{Plan, PlannedCard, Source},
};
use serde_json::json;

use super::replace;
use crate::{Server, reader::Snapshot};

const TOOL: &str = "get_change";

/// Shows the change first on the screen, and on the next screen too.
pub(crate) async fn announce(server: &Server, id: &ChangeId) {
    let show = |snapshot: &Snapshot| {
        let mut screen = snapshot.screen.clone();
        add_card(&mut screen.current.plan, id, 0);
        screen.current.plan.components.truncate(limits::PLAN_CARDS + limits::PINNED_CARDS);
        screen.unseen.push(id.clone());
        screen.unseen.drain(..screen.unseen.len().saturating_sub(limits::MODEL_WRITES as usize));
        Ok((screen, Vec::new()))
    };
    // The change is stored by now, and is in the history whether or not its card could be added.
    if let Err(failure) = replace(server, show, |_| Ok(())).await {
        tracing::error!(?failure, "a change could not be put on the screen");
    }
}

/// Gives the plan a card for this change at this place, unless it has one.
pub(super) fn add_card(plan: &mut Plan, id: &ChangeId, place: usize) {
    let about_it = |source: &&Source| source.tool == TOOL && source.args.get("changeId") == Some(&json!(id));
    let sources: Vec<_> = plan.sources.iter().filter(about_it).map(|source| source.id.clone()).collect();
    if !plan
        .components
        .iter()
        .any(|card| is_change(card) && card.source.as_ref().is_some_and(|id| sources.contains(id)))
    {
        let name = super::arrange::free_id(id.as_str(), plan);
        plan.sources.push(Source::new(&name, TOOL, json!({ "changeId": id })));
        plan.components.insert(
            place.min(plan.components.len()),
            PlannedCard::new(&name, CardType::ChangePreview).source(&name),
        );
    }
}

pub(crate) fn is_change(card: &PlannedCard) -> bool {
    card.card_type == CardType::ChangePreview.key()
}
