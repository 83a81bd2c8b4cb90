//! Props of the card of net worth.

use serde::{Deserialize, Serialize};

use super::{AsText, Plain, Series};
use crate::{Lang, text::figure::Figure};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NetWorth {
    pub total: Figure,
    /// How it has moved over the history.
    pub details: Vec<Figure>,
    /// At the end of each month. It has no lines where there is only one.
    pub history: Series,
    /// What is owned, and what is owed.
    pub sides: [WorthSide; 2],
}

/// Its amounts are positive, largest first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WorthSide {
    pub total: Figure,
    /// Each labelled with its name, and with what sort of thing it is.
    pub parts: Vec<(Figure, String)>,
}

impl AsText for NetWorth {
    fn as_text(&self, lang: Lang) -> Plain {
        let side = |side: &'_ WorthSide| {
            let part = |(figure, sort): &(Figure, String)| {
                vec![format!("  {} ({sort})", figure.label), figure.display(lang)]
            };
            [Plain::row(&side.total, [], lang)]
                .into_iter()
                .chain(side.parts.iter().map(part))
                .collect::<Vec<_>>()
        };
        let rest = [&self.total]
            .into_iter()
            .chain(&self.details)
            .chain(self.history.lines.iter().flat_map(|line| &line.points));
        Plain::table(self.sides.iter().flat_map(side).chain(rest.map(|figure| Plain::row(figure, [], lang))))
    }
}
