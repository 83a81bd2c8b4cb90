//! What a read-only tool promises to return. Plans are checked against it before any data is read.

use lienzo_shared::{cards::Body, dashboard::Provenance, keyed_enum};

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

keyed_enum! {
    /// A form of result. A card accepts shapes, not tools.
    pub(crate) enum Shape {
        Figure = "figure",
        Breakdown = "breakdown",
        Series = "series",
        Rows = "rows",
        Balances = "balances",
        CashFlow = "cash_flow",
        Business = "business",
        EmergencyFund = "emergency_fund",
        Goals = "goals",
        Scenario = "scenario",
        Recommendations = "recommendations",
        Simulator = "prepayment",
        Amortization = "amortization",
        Health = "health",
        Products = "products",
        Recurring = "recurring",
        Budgets = "budgets",
        Forecast = "forecast",
        Change = "change",
        Application = "application",
    }
}

impl Shape {
    pub fn of(body: &Body) -> Option<Self> {
        Some(match body {
            Body::Kpi(_) => Self::Figure,
            Body::Breakdown(_) => Self::Breakdown,
            Body::Series(_) => Self::Series,
            Body::Rows(_) => Self::Rows,
            Body::Balances(_) => Self::Balances,
            Body::CashFlow(_) => Self::CashFlow,
            Body::Business(_) => Self::Business,
            Body::EmergencyFund(_) => Self::EmergencyFund,
            Body::Goals(_) => Self::Goals,
            Body::Scenario(_) => Self::Scenario,
            Body::Recommendations(_) => Self::Recommendations,
            Body::Simulator(_) => Self::Simulator,
            Body::Amortization(_) => Self::Amortization,
            Body::Health(_) => Self::Health,
            Body::Products(_) => Self::Products,
            Body::Recurring(_) => Self::Recurring,
            Body::Budgets(_) => Self::Budgets,
            Body::Forecast(_) => Self::Forecast,
            Body::Change(_) => Self::Change,
            Body::Application(_) => Self::Application,
            Body::Insight(_) | Body::Contexts(_) | Body::Empty(_) => return None,
        })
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
        self.all_figures().next().map(|_| Shape::Figure).into_iter().chain(self.shapes.iter().copied())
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
