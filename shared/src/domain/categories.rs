//! The built-in categories: stable keys, translated labels and a colour each.

use serde::Serialize;

use super::{
    books::{CategoryId, Kind},
    color::Color,
    untrusted::fold,
};
use crate::Lang;

/// A category that every profile has.
#[derive(Debug, PartialEq, Eq)]
pub struct BuiltIn {
    pub key: &'static str,
    /// What a line of this category usually is.
    pub kind: Kind,
    color: u8,
    es: &'static str,
    en: &'static str,
}

/// The owner's pay: an expense of the business and income of the person, absent when both are shown.
pub const OWNER_DRAW: &str = "owner_draw";
/// Income that does not repeat, such as the aguinaldo. It stays out of projections.
pub const BONUS: &str = "bonus";
/// A transfer that pays a credit card.
pub const CARD_PAYMENT: &str = "card_payment";
/// A withdrawal as spending, where the person keeps no cash account.
pub const CASH: &str = "cash";
/// A withdrawal as a transfer. It adds to the balance of the cash account, which has no row for it.
pub const TO_CASH: &str = "to_cash";
/// Lines that nothing has sorted yet.
pub const UNCATEGORIZED: &str = "uncategorized";

const fn row(key: &'static str, kind: Kind, color: u8, es: &'static str, en: &'static str) -> BuiltIn {
    BuiltIn { key, kind, color, es, en }
}

/// Colours repeat, so categories that tend to share a chart are given different ones.
pub const BUILT_IN: &[BuiltIn] = &[
    row("housing", Kind::Expense, 1, "Vivienda", "Housing"),
    row("groceries", Kind::Expense, 2, "Supermercado", "Groceries"),
    row("food", Kind::Expense, 3, "Alimentación", "Food and dining"),
    row("transport", Kind::Expense, 4, "Transporte", "Transport"),
    row("utilities", Kind::Expense, 5, "Servicios", "Utilities"),
    row("education", Kind::Expense, 6, "Educación", "Education"),
    row("shopping", Kind::Expense, 7, "Compras", "Shopping"),
    row("entertainment", Kind::Expense, 8, "Entretenimiento", "Entertainment"),
    row("subscriptions", Kind::Expense, 9, "Suscripciones", "Subscriptions"),
    row("health", Kind::Expense, 10, "Salud", "Health"),
    row("loan_payment", Kind::Expense, 11, "Pago de préstamos", "Loan payments"),
    row("travel", Kind::Expense, 12, "Viajes", "Travel"),
    row("personal_care", Kind::Expense, 12, "Cuidado personal", "Personal care"),
    row("insurance", Kind::Expense, 6, "Seguros", "Insurance"),
    row("pets", Kind::Expense, 10, "Mascotas", "Pets"),
    row("gifts", Kind::Expense, 8, "Regalos y donativos", "Gifts and donations"),
    row("fees", Kind::Expense, 9, "Comisiones e intereses", "Fees and interest"),
    row("taxes", Kind::Expense, 7, "Impuestos", "Taxes"),
    row(CASH, Kind::Expense, 11, "Retiros de efectivo", "Cash withdrawals"),
    row("supplies", Kind::Expense, 2, "Insumos", "Supplies"),
    row("payroll", Kind::Expense, 3, "Pago de nómina", "Payroll"),
    row("premises", Kind::Expense, 1, "Renta del local", "Premises"),
    row("marketing", Kind::Expense, 4, "Publicidad", "Marketing"),
    row("equipment", Kind::Expense, 6, "Equipo y mantenimiento", "Equipment and upkeep"),
    row("shipping", Kind::Expense, 10, "Envíos y fletes", "Shipping"),
    row("professional_services", Kind::Expense, 12, "Servicios profesionales", "Professional services"),
    row(OWNER_DRAW, Kind::Expense, 8, "Retiro del negocio", "Owner's draw"),
    row("salary", Kind::Income, 1, "Sueldo", "Salary"),
    row("sales", Kind::Income, 2, "Ventas", "Sales"),
    row("freelance", Kind::Income, 3, "Honorarios", "Freelance"),
    row("scholarship", Kind::Income, 4, "Beca", "Scholarship"),
    row("interest", Kind::Income, 5, "Rendimientos", "Interest earned"),
    row(BONUS, Kind::Income, 6, "Aguinaldo y bonos", "Bonuses"),
    row("other_income", Kind::Income, 7, "Otros ingresos", "Other income"),
    row("transfer", Kind::Transfer, 0, "Transferencia", "Transfer"),
    row(CARD_PAYMENT, Kind::Transfer, 0, "Pago de tarjeta", "Card payment"),
    row(TO_CASH, Kind::Transfer, 0, "Traspaso a efectivo", "Moved to cash"),
    row("financing", Kind::Financing, 0, "Préstamo recibido", "Loan received"),
    row(UNCATEGORIZED, Kind::Expense, 0, "Sin categoría", "Uncategorised"),
];

impl BuiltIn {
    pub fn find(key: &str) -> Option<&'static Self> {
        BUILT_IN.iter().find(|category| category.key == key)
    }

    /// The category with this key or this label in either language, whatever its case and accents.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = fold(name);
        BUILT_IN.iter().find(|category| [category.key, category.es, category.en].map(fold).contains(&name))
    }

    pub const fn label(&self, lang: Lang) -> &'static str {
        match lang {
            Lang::Es => self.es,
            Lang::En => self.en,
        }
    }
}

impl CategoryId {
    /// What money that comes in or goes out is, once it is put in this category of the `usual` kind.
    pub fn kind_of(&self, usual: Kind, is_in: bool) -> Kind {
        match usual {
            Kind::Transfer | Kind::Financing => usual,
            _ if !is_in => Kind::Expense,
            Kind::Expense if ![OWNER_DRAW, UNCATEGORIZED].contains(&self.as_str()) => Kind::Refund,
            _ => Kind::Income,
        }
    }

    /// A category keeps its colour on every card, whatever its rank.
    pub fn color(&self) -> Color {
        BuiltIn::find(self.as_str())
            .map_or_else(|| Color::of(self.as_str()), |category| Color(category.color))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Category {
    pub id: CategoryId,
    /// What a line of this category usually is.
    pub kind: Kind,
    /// `None` for a built-in one, whose label is translated.
    pub own_name: Option<String>,
}

impl Category {
    pub fn label(&self, lang: Lang) -> &str {
        let built_in = || BuiltIn::find(self.id.as_str()).map(|category| category.label(lang));
        self.own_name.as_deref().or_else(built_in).unwrap_or(self.id.as_str())
    }
}

/// The built-in categories, then the profile's own.
#[derive(Debug, Clone)]
pub struct Categories(pub Vec<Category>);

impl Categories {
    pub fn get(&self, id: &CategoryId) -> Option<&Category> {
        self.0.iter().find(|category| category.id == *id)
    }

    /// By its id or by its label in either language, whatever the case and accents.
    pub fn named(&self, name: &str) -> Option<&Category> {
        let name = fold(name);
        let built_in = BuiltIn::named(&name).map(|category| category.key);
        // The person's own come last, and win.
        self.0.iter().rev().find(|category| match &category.own_name {
            Some(own) => category.id.as_str() == name || fold(own) == name,
            None => Some(category.id.as_str()) == built_in,
        })
    }

    pub fn label(&self, id: &CategoryId, lang: Lang) -> String {
        self.get(id).map_or(id.as_str(), |category| category.label(lang)).to_owned()
    }
}
