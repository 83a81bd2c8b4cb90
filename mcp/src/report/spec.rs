//! What a read-only tool promises to return. Plans are checked against it before any data is read.

use lienzo_shared::screen::{cards::Shape, dashboard::Provenance};

use crate::schema::{self, Schema};

pub(crate) struct Spec {
    pub name: &'static str,
    pub description: &'static str,
    pub provenance: Provenance,
    pub data: Data,
    /// Decimal strings in the result. The first is the main one.
    pub figures: &'static [&'static str],
    /// Figures that are whole numbers in the result.
    pub counts: &'static [&'static str],
    /// Text, besides the `summary` that every result has.
    pub words: &'static [&'static str],
    /// The lists and objects of the result, each with its JSON type.
    pub extras: &'static [(&'static str, &'static str)],
    /// Besides `Figure`, which having any figure implies.
    pub shapes: &'static [Shape],
}

/// What a tool reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Data {
    Books,
    BooksAndEconomy,
    Economy,
    Products,
}

impl Data {
    pub fn has_books(self) -> bool {
        matches!(self, Self::Books | Self::BooksAndEconomy)
    }

    pub fn has_economy(self) -> bool {
        matches!(self, Self::Economy | Self::BooksAndEconomy)
    }
}

impl Spec {
    /// A calculation on the books with no fields: what each spec starts from.
    pub const BASE: Self = Self {
        name: "",
        description: "",
        provenance: Provenance::Inferred,
        data: Data::Books,
        figures: &[],
        counts: &[],
        words: &[],
        extras: &[],
        shapes: &[],
    };

    pub fn all_figures(&self) -> impl Iterator<Item = &'static str> {
        self.figures.iter().chain(self.counts).copied()
    }

    pub fn all_words(&self) -> impl Iterator<Item = &'static str> {
        ["summary"].into_iter().chain(self.words.iter().copied())
    }

    /// Every name that a placeholder may use.
    pub fn fields(&self) -> impl Iterator<Item = &'static str> {
        self.all_figures().chain(self.all_words())
    }

    pub fn all_shapes(&self) -> impl Iterator<Item = Shape> {
        self.all_figures().next().map(|_| Shape::Kpi).into_iter().chain(self.shapes.iter().copied())
    }

    pub fn result_schema(&self) -> Schema {
        let texts = self.figures.iter().copied().chain(self.all_words()).chain(["status", "currency"]);
        let fields: Vec<_> = (texts.map(|name| (name, if name == "period" { "object" } else { "string" })))
            .chain(self.counts.iter().map(|&name| (name, "integer")))
            .chain(self.extras.iter().copied())
            .collect();
        schema::of_result(&fields)
    }
}
