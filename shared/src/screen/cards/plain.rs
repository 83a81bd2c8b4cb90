//! A card's data without markup, for a terminal or a host that shows only text.

use crate::{Lang, text::figure::Figure};

/// A table, and the sentences under it.
#[derive(Debug, Default)]
pub struct Plain {
    pub cells: Vec<Vec<String>>,
    pub sentences: Vec<String>,
}

pub(crate) trait AsText {
    fn as_text(&self, lang: Lang) -> Plain;
}

impl Plain {
    pub(super) fn table(rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        Self { cells: rows.into_iter().collect(), sentences: Vec::new() }
    }

    /// A row for each figure: its label and its value.
    pub(super) fn figures<'a>(figures: impl IntoIterator<Item = &'a Figure>, lang: Lang) -> Self {
        Self::table(figures.into_iter().map(|figure| Self::row(figure, [], lang)))
    }

    /// A figure's label and value, and then `more` cells.
    pub(super) fn row<const N: usize>(figure: &Figure, more: [String; N], lang: Lang) -> Vec<String> {
        [figure.label.clone(), figure.display(lang)].into_iter().chain(more).collect()
    }

    pub(super) fn saying(self, sentences: impl IntoIterator<Item = String>) -> Self {
        Self { sentences: sentences.into_iter().collect(), ..self }
    }
}
