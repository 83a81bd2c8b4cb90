//! Props of the charts.

use serde::{Deserialize, Serialize};

use crate::figure::Figure;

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

/// Figures over time. Every line has the same points, and a point's label is its place on the axis.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub lines: Vec<Line>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub name: String,
    pub color: Color,
    /// Not yet happened: drawn dashed.
    pub projected: bool,
    /// A point with no value is a gap, not a zero.
    pub points: Vec<Figure>,
}

/// A total and its parts, largest first. A part is negative where refunds exceed spending.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Breakdown {
    pub total: Figure,
    pub groups: Vec<Group>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub key: String,
    /// Labelled with the group's name.
    pub amount: Figure,
    pub share: Figure,
    pub count: u32,
    pub color: Color,
}
