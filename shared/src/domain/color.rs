//! The colour of a category or a series.

use serde::{Deserialize, Serialize};

/// A place in the theme's fixed order of chart colours, 1 to [`Color::COUNT`]; 0 is the neutral grey.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Color(pub u8);

impl Color {
    pub const COUNT: u8 = 12;

    /// The same colour for the same name, every time.
    pub fn of(name: &str) -> Self {
        Self(
            name.bytes().fold(0, |hash: u8, byte| hash.wrapping_mul(31).wrapping_add(byte)) % Self::COUNT + 1,
        )
    }
}
