//! The simulated loan application: a fictitious lender's rules, and an application as the person sees it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::debts::Offer;
use crate::{
    Currency, Date, Decimal, Lang, Money, domain::books::AccountId, id_type, keyed_enum, labels, limits,
    messages,
};

pub const LENDER: &str = "Financiera Boceto";
pub const ANNUAL_RATE_PCT: u8 = 18;
pub const TERMS_MONTHS: [u32; 3] = [12, 24, 36];
/// How much of a month's free cash flow the payment may take.
pub const FREE_CASH_SHARE_PCT: u8 = 50;
pub const DEMO_PIN: &str = "1234";
/// An amount that would fit is a multiple of this.
const ROUND_AMOUNT: Money = Money::from_units(100);

id_type!(ApplicationId);

messages! {
    annual_cost: "Costo anual", "Annual cost";
}

/// What a region calls a loan's effective yearly cost.
pub fn annual_cost_name(region: &str, lang: Lang) -> &'static str {
    match region {
        "MX" => "CAT",
        "PE" => "TCEA",
        "ES" => "TAE",
        "GB" => "APR",
        _ => annual_cost(lang),
    }
}

/// An offer for each term.
pub fn offers(amount: Money) -> Vec<Offer> {
    TERMS_MONTHS.iter().filter_map(|&months| Offer::new(amount, ANNUAL_RATE_PCT.into(), months)).collect()
}

/// The step that an application has come to, with all that was settled before it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Stage {
    /// With the amount that was suggested.
    Amount(Option<Money>),
    Plans(Request),
    Evaluation(Deal, Evaluation),
    Pin(Deal),
    Account(Deal),
    Receipt(Deal, Receipt),
}

impl Stage {
    /// From one to six.
    pub fn number(&self) -> usize {
        match self {
            Self::Amount(_) => 1,
            Self::Plans(_) => 2,
            Self::Evaluation(..) => 3,
            Self::Pin(_) => 4,
            Self::Account(_) => 5,
            Self::Receipt(..) => 6,
        }
    }

    pub fn request(&self) -> Option<Request> {
        match self {
            Self::Plans(request) => Some(*request),
            _ => self.deal().map(|deal| deal.request),
        }
    }

    pub fn deal(&self) -> Option<Deal> {
        match self {
            Self::Amount(_) | Self::Plans(_) => None,
            Self::Evaluation(deal, _) | Self::Pin(deal) | Self::Account(deal) | Self::Receipt(deal, _) => {
                Some(*deal)
            }
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub amount: Money,
    /// Of each month.
    pub payment_day: u8,
}

/// A request, and the offer that was chosen for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deal {
    pub request: Request,
    pub offer: Offer,
}

/// A payment against what the person's month leaves free.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Evaluation {
    /// `None` where the books hold nothing to work it out from.
    pub free_cash: Option<Money>,
    /// It rests on less than a whole month.
    pub is_partial: bool,
    pub largest_payment: Money,
    pub decline: Option<Decline>,
    /// After a decline, an amount that would be approved over the same term.
    pub fits: Option<Money>,
}

keyed_enum! {
    /// Why an application is declined.
    pub enum Decline {
        NoHistory = "no_history",
        NoFreeCash = "no_free_cash",
        PaymentTooHigh = "payment_too_high",
    }
}

impl Evaluation {
    pub fn of(offer: Offer, free_cash: Option<Money>, is_partial: bool) -> Self {
        let share = Decimal::new(FREE_CASH_SHARE_PCT.into(), 2);
        let largest_payment = free_cash.unwrap_or_default().max(Money::ZERO).times(share);
        let decline = match free_cash {
            None => Some(Decline::NoHistory),
            Some(free) if !free.is_positive() => Some(Decline::NoFreeCash),
            Some(_) => (offer.payment > largest_payment).then_some(Decline::PaymentTooHigh),
        };
        let fits = Offer::largest_amount(largest_payment, ANNUAL_RATE_PCT.into(), offer.months, ROUND_AMOUNT)
            .filter(|amount| decline.is_some() && *amount >= Money::from_units(limits::SMALLEST_LOAN_UNITS));
        Self { free_cash, is_partial, largest_payment, decline, fits }
    }
}

keyed_enum! {
    /// How the instalments would be paid.
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum Repayment {
        DirectDebit = "direct_debit",
        Transfer = "transfer",
        Cash = "cash",
    }
}

labels!(pub Repayment::label {
    DirectDebit: "Cargo automático a esta cuenta", "Direct debit from this account";
    Transfer: "Transferencia cada mes", "A transfer each month";
    Cash: "Efectivo en ventanilla", "Cash at the counter";
});

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Receipt {
    pub operation: String,
    pub date: Date,
    pub first_payment: Date,
    /// Its name, with any number in it masked.
    pub account: String,
    pub repayment: Repayment,
}

/// The props of `loan_application`. They are for the person's eyes alone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ApplicationView {
    pub id: ApplicationId,
    pub currency: Currency,
    /// "CAT".
    pub cost_name: String,
    pub is_demo: bool,
    pub stage: Stage,
    /// For the amount, while the plan can still be chosen.
    pub offers: Vec<Offer>,
    pub keypad: Keypad,
    /// Where the money could go, at that step.
    pub accounts: Vec<(AccountId, String)>,
    /// What a model is told of each step that is over; empty where it is told nothing.
    pub told: Vec<String>,
}

/// How the step of the PIN stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Keypad {
    pub has_pin: bool,
    pub seconds_left: u32,
    /// Unix seconds. It tells a new countdown from the last, which began with as many seconds left.
    pub ends_at: i64,
    pub tries_left: u32,
    /// Zero unless too many tries were wrong.
    pub locked_minutes: u32,
}

keyed_enum! {
    /// What the person can do on the application's screens, by the name of the tool that does it.
    pub enum Move {
        Start = "iniciar_solicitud_prestamo",
        Quote = "calcular_planes",
        Choose = "elegir_plan",
        Accept = "aceptar_terminos",
        Renew = "solicitar_nueva_clave",
        Authorize = "autorizar_con_clave",
        Finish = "capturar_cuenta_destino",
    }
}

/// A PIN as it was typed. It cannot be printed by accident.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct Pin(pub String);

impl Pin {
    pub fn is_well_formed(&self) -> bool {
        limits::PIN_DIGITS.contains(&self.0.len()) && self.0.bytes().all(|digit| digit.is_ascii_digit())
    }
}

impl fmt::Debug for Pin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Pin(••••)")
    }
}
