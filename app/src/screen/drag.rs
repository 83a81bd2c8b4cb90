//! Dragging a card: onto another to reorder, or away to remove it.
//!
//! A mouse drags a card by any bare part of it. A finger must leave the page free to scroll, so it drags by
//! the grip, and anywhere else it can only swipe sideways.

use leptos::prelude::*;
use lienzo_shared::api::canvas::ScreenEdit;
use web_sys::{Element, PointerEvent};

use crate::browser::{self, Bounds};

/// Less movement than this is a click.
const STARTS_PX: f64 = 8.0;
const SWIPES_PX: f64 = 96.0;
/// How far outside the grid counts as away.
const AWAY_PX: f64 = 12.0;
/// The page scrolls while the pointer is this near its top or bottom.
const EDGE_PX: f64 = 72.0;

/// A finger that crosses a drawing is reading it.
const KEEPS_THE_POINTER: &str =
    "input, .menu, .table-scroll, .chart, .donut-ring, .money-flow, .calendar, .bill-weeks, .ranking, .loan";
const KEEPS_THE_MOUSE: &str =
    "input, .menu, .table-scroll, button, a, summary, .chart, .card-body :is(p, table)";

/// What letting go would do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Landing {
    Back,
    /// Takes the place of the card at this index.
    On(usize),
    Away,
}

/// A card that is being held.
#[derive(Clone, PartialEq)]
pub struct Drag {
    card: String,
    /// `None` until it has moved far enough to be a drag.
    pub landing: Option<Landing>,
    /// Its place in the grid.
    pub index: usize,
    /// A finger is moving it sideways only.
    pub swipe: bool,
    /// One that lands on the grip may only have meant to scroll, so leaving the grid removes nothing.
    is_finger: bool,
    pointer: i32,
    /// Where it was grabbed, on the page.
    from: (f64, f64),
}

impl Drag {
    pub fn grab(event: &PointerEvent, board: &Element) -> Option<Self> {
        let touch = event.pointer_type() != "mouse";
        let kept = browser::closest(event, if touch { KEEPS_THE_POINTER } else { KEEPS_THE_MOUSE });
        if event.button() != 0 || !event.is_primary() || kept.is_some() {
            return None;
        }
        let slot = browser::closest(event, ".slot")?;
        Some(Self {
            card: browser::closest(event, "[data-card-id]")?.get_attribute("data-card-id")?,
            landing: None,
            index: browser::children(board).position(|child| child == slot)?,
            is_finger: touch,
            pointer: event.pointer_id(),
            swipe: touch && browser::closest(event, ".card-grip").is_none(),
            from: (event.page_x().into(), event.page_y().into()),
        })
    }

    /// Moves the card with the pointer.
    pub fn follow(&mut self, event: &PointerEvent, board: &Element) {
        let x = f64::from(event.page_x()) - self.from.0;
        let y = if self.swipe { 0.0 } else { f64::from(event.page_y()) - self.from.1 };
        if event.pointer_id() != self.pointer || (self.landing.is_none() && x.abs().max(y.abs()) < STARTS_PX)
        {
            return;
        }
        if self.landing.is_none() {
            _ = board.set_pointer_capture(self.pointer);
        }
        self.shift(board, &format!("{}px {}px", x as i32, y as i32));
        self.landing = Some(match self.swipe {
            true if x.abs() >= SWIPES_PX => Landing::Away,
            true => Landing::Back,
            false => self.landing_at(event.client_x().into(), event.client_y().into(), board),
        });
    }

    fn landing_at(&self, x: f64, y: f64, board: &Element) -> Landing {
        let bin = board.next_element_sibling();
        if bin.is_some_and(|bin| Bounds::of(&bin).holds(x, y, AWAY_PX))
            || !self.is_finger && !Bounds::of(board).holds(x, y, AWAY_PX)
        {
            return Landing::Away;
        }
        scroll_near_edge(y);
        browser::children(board)
            .enumerate()
            .find(|(index, slot)| *index != self.index && Bounds::of(slot).holds(x, y, AWAY_PX / 2.0))
            .map_or(Landing::Back, |(index, _)| Landing::On(index))
    }

    /// Lets go, and gives the edit that the drag came to.
    pub fn release(self, board: &Element) -> Option<ScreenEdit> {
        self.shift(board, "");
        match self.landing? {
            Landing::Back => None,
            Landing::On(index) => Some(ScreenEdit::Move { card: self.card, priority: index + 1 }),
            Landing::Away => Some(ScreenEdit::Remove { card: self.card }),
        }
    }

    fn shift(&self, board: &Element, translate: &str) {
        if let Some(card) =
            browser::children(board).nth(self.index).and_then(|slot| slot.first_element_child())
        {
            browser::set_style(&card, "translate", translate);
        }
    }
}

fn scroll_near_edge(y: f64) {
    let height = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default();
    let past = (y - EDGE_PX).min(0.0) + (y - (height - EDGE_PX)).max(0.0);
    window().scroll_by_with_x_and_y(0.0, past / 3.0);
}
