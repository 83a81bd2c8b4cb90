//! Telling apart the names in one chart. A category keeps its colour on every card, so it is not passed through here.

use lienzo_shared::domain::color::Color;

/// Gives each that repeats an earlier colour the next one that is free, while any is. Grey stays grey.
pub(crate) fn set_apart<'a>(colors: impl Iterator<Item = &'a mut Color>) {
    let mut free: Vec<_> = (1..=Color::COUNT).collect();
    for color in colors.filter(|color| color.0 != 0).take(free.len()) {
        color.0 = free.remove(free.iter().position(|&place| place >= color.0).unwrap_or(0));
    }
}
