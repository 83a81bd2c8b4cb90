//! Props of the cards that say what needs attention: the briefing, the bills and the watches.

use serde::{Deserialize, Serialize};

use super::{AsText, Plain, Status};
use crate::{
    Date, Lang, Period,
    domain::calendar::day_label,
    keyed_enum, labels, messages,
    text::{Text, Tone, figure::Figure},
};

messages! {
    not_in_total(detail): "{detail} (fuera del total)", "{detail} (not in the total)";
}

keyed_enum! {
    /// Most urgent first.
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum ItemKind {
        LowBalance = "low_balance",
        MissedIncome = "missed_income",
        DuplicateCharge = "duplicate_charge",
        UnusualCharge = "unusual_charge",
        BillDue = "bill_due",
        TaxDue = "tax_due",
        InvoiceOverdue = "invoice_overdue",
        Watch = "watch",
        Fee = "fee",
        PriceRise = "price_rise",
        NewRecurring = "new_recurring",
        Budget = "budget",
        StatementMissing = "statement_missing",
    }
}

labels!(pub ItemKind::label {
    LowBalance: "Saldo en riesgo", "Balance at risk";
    MissedIncome: "Ingreso que no llegó", "Income that did not come";
    DuplicateCharge: "Posible cargo duplicado", "Possible duplicate charge";
    UnusualCharge: "Cargo inusual", "Unusual charge";
    BillDue: "Pago por vencer", "Bill due";
    TaxDue: "Impuestos por vencer", "Taxes due";
    InvoiceOverdue: "Factura vencida", "Invoice overdue";
    Watch: "Tu alerta", "Your watch";
    Fee: "Comisión fuera de lo habitual", "Unusual fee";
    PriceRise: "Alza de precio", "Price rise";
    NewRecurring: "Nuevo pago recurrente", "New recurring payment";
    Budget: "Presupuesto excedido", "Over budget";
    StatementMissing: "Falta un estado de cuenta", "Statement missing";
});

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Briefing {
    /// Most urgent first. With none, all is well.
    pub items: Vec<BriefingItem>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BriefingItem {
    pub id: String,
    pub kind: ItemKind,
    pub tone: Tone,
    pub title: String,
    pub text: Text,
    /// The one thing to do about it: its words, and where they lead.
    pub action: (String, Destination),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Destination {
    /// A path of the web app.
    Page(String),
    Question(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Bills {
    pub days: Period,
    pub today: Date,
    pub payday: Option<Date>,
    /// The figure that was asked for: the total, or what is safe to spend.
    pub lead: Figure,
    pub details: Vec<Figure>,
    /// Soonest first.
    pub bills: Vec<DueBill>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DueBill {
    pub date: Date,
    /// Labelled with its name.
    pub amount: Figure,
    pub detail: String,
    /// It is charged to a card, so it is paid with that card's bill and is not in the total.
    pub is_on_card: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Watches {
    pub watches: Vec<WatchView>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WatchView {
    pub id: String,
    pub name: String,
    /// What it watches, and how that stands.
    pub text: Text,
    pub status: Status,
    pub paused: bool,
}

impl AsText for Briefing {
    fn as_text(&self, lang: Lang) -> Plain {
        Plain::default()
            .saying(self.items.iter().map(|item| format!("- {}. {}", item.title, item.text.plain(lang))))
    }
}

impl AsText for Bills {
    fn as_text(&self, lang: Lang) -> Plain {
        let bill = |bill: &DueBill| {
            let detail = if bill.is_on_card { not_in_total(lang, &bill.detail) } else { bill.detail.clone() };
            Plain::row(&bill.amount, [day_label(bill.date, lang), detail], lang)
        };
        let sums = [&self.lead].into_iter().chain(&self.details).map(|figure| Plain::row(figure, [], lang));
        Plain::table(self.bills.iter().map(bill).chain(sums))
    }
}

impl AsText for Watches {
    fn as_text(&self, lang: Lang) -> Plain {
        let said = |it: &WatchView| format!("- {} ({}). {}", it.name, it.status.label, it.text.plain(lang));
        Plain::default().saying(self.watches.iter().map(said))
    }
}
