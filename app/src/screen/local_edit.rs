//! What an edit will do to a screen, so that it shows before the server has answered.

use lienzo_shared::{api::canvas::ScreenEdit, screen::dashboard::Dashboard};

/// Applies the part of an edit that needs no new figures.
pub fn apply_locally(dashboard: &mut Dashboard, edit: &ScreenEdit) {
    let cards = &mut dashboard.components;
    match edit {
        ScreenEdit::Remove { card } => cards.retain(|other| other.id != *card),
        ScreenEdit::Move { card, priority } => {
            if let Some(index) = cards.iter().position(|other| other.id == *card) {
                let moved = cards.remove(index);
                cards.insert(priority.saturating_sub(1).min(cards.len()), moved);
            }
        }
        ScreenEdit::Configure { card, patch } => {
            if let Some(card) = cards.iter_mut().find(|other| other.id == *card) {
                card.size = patch.size.unwrap_or(card.size);
                card.pinned = patch.pinned.unwrap_or(card.pinned);
            }
        }
        _ => {}
    }
    for (index, card) in cards.iter_mut().enumerate() {
        card.priority = index + 1;
    }
}
