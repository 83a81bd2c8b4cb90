//! Cards that stay through a change glide to their new place. New ones fade in, from the stylesheet.

use leptos::prelude::{document, request_animation_frame};
use serde_json::json;
use web_sys::Element;

use crate::browser::{self, Bounds};

const GLIDE_MS: u32 = 260;

/// Call just before a change that moves or removes cards.
pub fn glide() {
    keep_focus();
    if browser::prefers_reduced_motion() {
        return;
    }
    let slots = document().get_elements_by_class_name("slot");
    let slots = (0..slots.length()).filter_map(|index| slots.item(index));
    let before: Vec<_> = slots.map(|slot| (Bounds::of(&slot), slot)).collect();
    request_animation_frame(move || before.iter().for_each(|(was, slot)| slide(slot, was)));
}

/// A card loses the focus when it is moved in the document. Gives it back, or to a neighbour
/// if the card is gone.
fn keep_focus() {
    let Some(slot) = document().active_element().and_then(|focused| focused.closest(".slot").ok()?) else {
        return;
    };
    let heirs = [Some(slot.clone()), slot.next_element_sibling(), slot.previous_element_sibling()];
    request_animation_frame(move || {
        let lost = document().active_element().is_none_or(|focused| focused.tag_name() == "BODY");
        let heir = heirs.into_iter().flatten().find(|slot| slot.is_connected());
        if lost && let Some(card) = heir.and_then(|slot| slot.first_element_child()) {
            browser::focus(&card);
        }
    });
}

fn slide(slot: &Element, was: &Bounds) {
    let now = Bounds::of(slot);
    let (x, y) = (was.left() - now.left(), was.top() - now.top());
    let was_showing = was.right() > was.left();
    if was_showing && slot.is_connected() && (x.abs() >= 1.0 || y.abs() >= 1.0) {
        let from = format!("{}px {}px", x as i32, y as i32);
        let timing = json!({ "duration": GLIDE_MS, "easing": "cubic-bezier(0.2, 0, 0, 1)" });
        browser::animate(slot, &json!({ "translate": [from, "0 0"] }), &timing);
    }
}
