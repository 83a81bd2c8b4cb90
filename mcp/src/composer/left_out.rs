//! The cards that an answer left out because the person had removed them from an earlier one.

use lienzo_ledger::conversations::{Arrangement, Screen};
use lienzo_shared::screen::plan::{PlannedCard, Source};

use super::arrange::{drop_unused_sources, mark_of, normalized};
use crate::source::SourceTools;

#[derive(Default)]
pub(crate) struct LeftOut {
    /// Each with its place in the plan, and the mark that keeps it away.
    pub cards: Vec<(usize, PlannedCard, String)>,
    sources: Vec<Source>,
}

impl LeftOut {
    pub fn of(tools: &SourceTools, screen: &Screen) -> Self {
        // The oldest undo step is the screen as it was composed.
        let (now, composed) = (&screen.current, screen.undo.first().unwrap_or(&screen.current));
        let origin = screen.origin.as_ref().filter(|origin| origin.narrative == now.plan.narrative);
        let Some(mut plan) = origin.filter(|_| !now.removed.is_empty()).map(normalized) else {
            return Self::default();
        };
        plan.active_context = plan.active_context.or(composed.plan.active_context);
        let is_absent = |card: &PlannedCard| {
            composed.plan.components.iter().chain(&now.plan.components).all(|shown| shown.id != card.id)
        };
        let cards = plan.components.iter().enumerate().filter(|(_, card)| is_absent(card));
        let cards = cards.map(|(place, card)| (place, card.clone(), mark_of(tools, &plan, card)));
        Self { cards: cards.filter(|(.., mark)| now.removed.contains(mark)).collect(), sources: plan.sources }
    }

    /// Puts them on the screen, and lets later answers have them too.
    pub fn restore(&self, Arrangement { plan, removed }: &mut Arrangement) {
        for (place, card, mark) in &self.cards {
            if plan.components.iter().all(|shown| shown.id != card.id) {
                plan.components.insert(*place.min(&plan.components.len()), card.clone());
            }
            removed.retain(|other| other != mark);
        }
        for source in &self.sources {
            if plan.sources.iter().all(|own| own.id != source.id) {
                plan.sources.push(source.clone());
            }
        }
        drop_unused_sources(plan);
    }
}
