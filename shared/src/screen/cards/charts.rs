//! Props of the charts.

use serde::{Deserialize, Serialize};

use super::{AsText, Plain};
use crate::{Lang, domain::color::Color, text::figure::Figure};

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

impl AsText for Series {
    fn as_text(&self, lang: Lang) -> Plain {
        let header =
            [String::new()].into_iter().chain(self.lines.iter().map(|line| line.name.clone())).collect();
        let axis = self.lines.first().into_iter().flat_map(|line| &line.points).enumerate();
        let row = |(index, point): (usize, &Figure)| {
            let values = self
                .lines
                .iter()
                .filter_map(|line| line.points.get(index))
                .map(|figure| figure.display(lang));
            [point.label.clone()].into_iter().chain(values).collect()
        };
        Plain::table([header].into_iter().chain(axis.map(row)))
    }
}

impl AsText for Breakdown {
    fn as_text(&self, lang: Lang) -> Plain {
        Plain::table(
            self.groups.iter().map(|group| Plain::row(&group.amount, [group.share.display(lang)], lang)),
        )
    }
}
