//! One expected movement of money.

use std::sync::Arc;

use lienzo_ledger::query::merchants::MerchantDay;
use lienzo_shared::{
    Date, Money,
    domain::{
        bills::{BillKind, Cadence},
        books::AccountId,
    },
    keyed_enum, labels,
};

keyed_enum! {
    pub enum Cause {
        RecurringIncome = "recurring_income",
        UsualIncome = "usual_income",
        RecurringPayment = "recurring_payment",
        UsualSpending = "usual_spending",
        CardPayment = "card_payment",
        Collection = "collection",
        Supplier = "supplier",
        Taxes = "taxes",
    }
}

labels!(pub Cause::label {
    RecurringIncome: "Ingresos recurrentes", "Recurring income";
    UsualIncome: "Otros ingresos habituales", "Other usual income";
    RecurringPayment: "Pagos recurrentes", "Recurring payments";
    UsualSpending: "Gasto habitual", "Usual spending";
    CardPayment: "Pagos de tarjeta", "Card payments";
    Collection: "Cobros esperados", "Expected collections";
    Supplier: "Facturas por pagar", "Invoices to pay";
    Taxes: "Impuestos estimados", "Estimated taxes";
});

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Flow {
    /// It may be before today, where the statements end earlier.
    pub date: Date,
    pub cause: Cause,
    /// Money out is negative.
    pub amount: Money,
    /// `None` for what is spread evenly.
    pub origin: Option<Arc<Origin>>,
}

/// What a flow with a date of its own comes from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin {
    /// What the person's correction is stored under.
    pub key: String,
    pub name: String,
    pub kind: BillKind,
    pub cadence: Option<Cadence>,
    /// Where it is paid from or to, if that is known.
    pub account: Option<AccountId>,
    /// Somebody is owed it. Income and habits are no bills.
    pub is_bill: bool,
    /// Its amount or its date is a guess.
    pub is_estimate: bool,
    /// The person gave its amount and its date.
    pub is_entered: bool,
    /// The charges whose mean is its amount.
    pub charges: Vec<MerchantDay>,
    /// How many days it has been off its date, and the square of how far off its amount, in minor units.
    pub(super) slack_days: i64,
    pub(super) variance: i128,
}

impl Origin {
    pub(super) fn new(key: String, name: &str, kind: BillKind, cadence: Option<Cadence>) -> Self {
        Self {
            key,
            name: lienzo_shared::domain::untrusted::mask_account_numbers(name),
            kind,
            cadence,
            account: None,
            is_bill: true,
            is_estimate: false,
            is_entered: false,
            charges: Vec::new(),
            slack_days: 0,
            variance: 0,
        }
    }
}

impl Flow {
    pub(super) fn account(&self) -> Option<&AccountId> {
        self.origin.as_ref()?.account.as_ref()
    }
}
