//! Payments that fall due.

use serde::{Deserialize, Serialize};

use super::books::Context;
use crate::{Date, Money, keyed_enum, labels};

keyed_enum! {
    pub enum Cadence {
        Weekly = "weekly",
        Fortnightly = "fortnightly",
        Quincena = "quincena",
        Monthly = "monthly",
        TwoMonthly = "two_monthly",
        Yearly = "yearly",
    }
}

labels!(pub Cadence::label {
    Weekly: "Semanal", "Weekly";
    Fortnightly: "Cada dos semanas", "Every two weeks";
    Quincena: "Cada quincena", "Twice a month";
    Monthly: "Mensual", "Monthly";
    TwoMonthly: "Bimestral", "Every two months";
    Yearly: "Anual", "Yearly";
});

impl Cadence {
    pub fn per_year(self) -> u8 {
        match self {
            Self::Weekly => 52,
            Self::Fortnightly => 26,
            Self::Quincena => 24,
            Self::Monthly => 12,
            Self::TwoMonthly => 6,
            Self::Yearly => 1,
        }
    }
}

keyed_enum! {
    /// How Lienzo knows of a bill.
    pub enum BillKind {
        Recurring = "recurring",
        Card = "card",
        Loan = "loan",
        Instalment = "instalment",
        Own = "own",
        Invoice = "invoice",
        Tax = "tax",
    }
}

labels!(pub BillKind::label {
    Recurring: "Pago recurrente", "Recurring payment";
    Card: "Tarjeta", "Card";
    Loan: "Préstamo", "Loan";
    Instalment: "Meses sin intereses", "Instalment";
    Own: "Capturado por ti", "Entered by you";
    Invoice: "Factura a crédito", "Invoice on credit";
    Tax: "Impuestos", "Taxes";
});

/// A bill as the person entered it: one of their own, or in place of one that was found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BillTerms {
    /// That of the bill that it corrects. Empty for a new one.
    pub key: String,
    pub name: String,
    pub context: Context,
    pub amount: Money,
    /// One of its due dates. The later ones follow from it.
    pub due: Date,
    /// `None` for one that is paid once.
    pub cadence: Option<Cadence>,
    pub dismissed: bool,
}

impl BillTerms {
    /// Its key begins with the name of its kind.
    pub fn kind(&self) -> BillKind {
        BillKind::ALL.iter().copied().find(|kind| self.key.starts_with(kind.key())).unwrap_or(BillKind::Own)
    }

    pub fn is_own(&self) -> bool {
        self.kind() == BillKind::Own
    }
}
