//! Who a transaction was with, and what it probably was, from its description alone.

mod list;
mod names;

use lienzo_shared::domain::categories::CARD_PAYMENT;

use self::list::Rank;
use crate::cells::{self, has_any};

const REFUND: &[&str] = &[
    "devolucion",
    "dev",
    "reembolso",
    "reverso",
    "reversion",
    "bonificacion",
    "anulacion",
    "cancelacion",
    "refund",
    "reversal",
];
const DEPOSIT: &[&str] = &["deposito", "dep", "abono", "recibido", "recibida", "ingreso", "deposit"];
const TRANSFER: &[&str] =
    &["spei", "transferencia", "transf", "traspaso", "bizum", "tef", "sepa", "transfer", "xfer"];

const SAVINGS: &[&str] = &["ahorro", "ahorros", "inversion", "savings"];
/// The words of a card's payment, its issuer and its product.
const AROUND_A_CARD: &str = "pago tarjeta a de la mi su tu credito spei enviado transferencia interbancario ref referencia \
    total minimo mensual visa mastercard amex oro azul clasica platino platinum bbva bancomer banamex citibanamex banorte \
    santander hsbc scotiabank inbursa nu mexico hey stori klar rappicard invex banregio bancoppel liverpool";

/// What a description says.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Recognised {
    /// A name to show and to group by, free of references and card numbers.
    pub merchant: String,
    /// The key of a built-in category; `None` where it is unsure.
    pub category: Option<&'static str>,
    /// Money in that gives back money spent.
    pub is_refund: bool,
}

/// Recognises a description, given whether money came in and whether the account is a credit card.
pub fn recognise(description: &str, is_in: bool, on_card: bool) -> Recognised {
    let words = cells::words(description);
    if names_only_a_card_payment(&words) {
        return Recognised {
            merchant: names::clean(description),
            category: Some(CARD_PAYMENT),
            is_refund: false,
        };
    }
    let found = list::best_match(&words);
    let merchant =
        found.and_then(|entry| entry.name).map_or_else(|| names::clean(description), str::to_owned);
    if found.is_none() && is_transfer(&words) && has_any(&words, SAVINGS) {
        return Recognised { merchant, category: Some("transfer"), is_refund: false };
    }
    if !is_in {
        return Recognised { merchant, category: found.and_then(|entry| entry.out), is_refund: false };
    }
    let says_refund = has_any(&words, REFUND);
    let is_shop = found.is_some_and(|entry| entry.rank == Rank::Merchant);
    let income = found.and_then(|entry| entry.received);
    let is_card_payment = on_card
        && !says_refund
        && (is_transfer(&words)
            || has_any(&words, &["pago", "payment"])
            || !is_shop && has_any(&words, DEPOSIT));
    let (category, is_refund) = match income {
        Some(category) if !says_refund || found.is_some_and(|entry| entry.out.is_none()) => {
            (Some(category), false)
        }
        _ if is_card_payment => (Some(CARD_PAYMENT), false),
        // Cash paid in at a shop's till, or pay from a company that is also a shop, is no refund.
        _ if says_refund || on_card || is_shop && !has_any(&words, DEPOSIT) && !is_transfer(&words) => {
            (found.and_then(|entry| entry.out), true)
        }
        _ => (None, false),
    };
    Recognised { merchant, category, is_refund }
}

/// "PAGO TARJETA" pays a card when only its issuer follows, and is a purchase with one when a shop does.
fn names_only_a_card_payment(words: &str) -> bool {
    let is_filler = |word: &str| {
        word.contains(|c: char| c.is_ascii_digit()) || AROUND_A_CARD.split(' ').any(|known| known == word)
    };
    has_any(words, &["tarjeta"]) && has_any(words, &["pago"]) && words.split(' ').all(is_filler)
}

/// Whether these [`words`](crate::words) tell of money sent between accounts, whoever owns them.
pub fn is_transfer(words: &str) -> bool {
    has_any(words, TRANSFER)
}

/// Which way a description says that money went.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    Out,
    In,
    /// Pay, which only ever comes in to a person's account, though it goes out of a business's.
    Income,
    /// A payment as the card's own statement words it.
    CardPayment,
}

pub(crate) fn flow(description: &str) -> Option<Flow> {
    let words = cells::words(description);
    match list::best_match(&words) {
        Some(entry) if entry.rank == Rank::Card => Some(Flow::CardPayment),
        Some(entry) if matches!(entry.received, Some("salary" | "sales" | "bonus" | "freelance")) => {
            Some(Flow::Income)
        }
        _ if has_any(&words, REFUND) || has_any(&words, DEPOSIT) => Some(Flow::In),
        Some(entry) if entry.received.is_none() && !is_transfer(&words) => Some(Flow::Out),
        _ => None,
    }
}
