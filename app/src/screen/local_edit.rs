//! What an edit will do to a screen, so that it shows before the server has answered.

use leptos::prelude::Trigger;
use lienzo_shared::{
    api::canvas::ScreenEdit,
    screen::{
        cards::Body,
        dashboard::{Card, Dashboard},
    },
};

/// In context on the canvas. It draws the cards again, which puts back a control whose change was not stored.
#[derive(Clone, Copy, Default)]
pub struct Rollback(pub Trigger);

/// A keypad's countdown runs by itself, so the seconds that it has left are no difference.
pub fn is_same_card(one: &Card, other: &Card) -> bool {
    let (Body::Application(first), Body::Application(_)) = (&one.props.body, &other.props.body) else {
        return one == other;
    };
    let mut other = other.clone();
    if let Body::Application(second) = &mut other.props.body {
        second.keypad.seconds_left = first.keypad.seconds_left;
    }
    *one == other
}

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
