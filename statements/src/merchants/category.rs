//! What a line was for: from its operation, its concept, its counterparty and the account that it is in.

use std::ops::Range;

use lienzo_shared::domain::{
    books::Context,
    categories::{CARD_PAYMENT, OWNER_DRAW},
};

use super::{
    Party, Setting,
    fields::Fields,
    list::{self, Entry, Rank},
    markers::{Marker, markers_in},
    parties::Parties,
    text::Text,
};
use crate::cells::has_any;

pub(super) const REFUND: &[&str] = &[
    "devolucion",
    "dev",
    "devuelto",
    "devuelta",
    "reembolso",
    "reverso",
    "reversion",
    "bonificacion",
    "anulacion",
    "cancelacion",
    "refund",
    "reversal",
];
pub(super) const DEPOSIT: &[&str] =
    &["deposito", "dep", "abono", "recibido", "recibida", "ingreso", "deposit"];
const DEFERRAL: &[&str] =
    &["msi", "meses", "diferido", "diferida", "diferimiento", "mensualidades", "parcialidades"];
/// What a friend pays their share of.
const SHARED: [&str; 6] = ["food", "entertainment", "travel", "groceries", "transport", "subscriptions"];

/// A category, if it is sure, and whether money in gives back money spent.
pub(super) type Verdict = (Option<&'static str>, bool);

impl Setting<'_> {
    fn is_business(self) -> bool {
        self.context == Some(Context::Business)
    }

    /// A card also credits a purchase back in order to bill it in instalments.
    fn says_refund(self, words: &str) -> bool {
        has_any(words, REFUND)
            || self.on_card && has_any(words, DEFERRAL) && !has_any(words, &["pago", "payment"])
    }

    fn spent(self, entry: Entry) -> Option<&'static str> {
        match self.context {
            Some(Context::Business) => entry.business,
            // Wages that a person pays are as often a gardener's as a business's.
            Some(Context::Personal) => entry.out.filter(|&category| category != "payroll"),
            None => entry.out,
        }
    }
}

/// A purchase, a direct debit or one of the bank's own operations.
pub(super) fn of_charge(text: &Text, fields: &Fields, found: Option<Entry>, setting: Setting) -> Verdict {
    let words = text.folded.as_str();
    // In a shop's name, "ahorro" is no saving, and "pago tarjeta" only says how it was paid.
    let has_name = fields.runs.iter().any(|run| {
        markers_in(text, run.places.clone()).filter(|it| it.1.is_none()).count() > 1
            || list::starting(text, run.places.clone()).is_none()
    });
    let found =
        found.filter(|entry| entry.rank > Rank::Concept || !entry.out.is_some_and(is_move) || !has_name);
    let spent = found.and_then(|entry| setting.spent(entry));
    if !setting.is_in {
        return (spent, false);
    }
    let (says_refund, says_deposit) = (setting.says_refund(words), has_any(words, DEPOSIT));
    let is_shop = found.is_some_and(|entry| entry.rank == Rank::Merchant);
    let pays_card =
        setting.on_card && !says_refund && (has_any(words, &["pago", "payment"]) || !is_shop && says_deposit);
    let is_operation = found.is_some_and(|entry| entry.rank >= Rank::Operation);
    let may_pay = |category: &&str| {
        is_operation || spent.is_none() || !setting.on_card && (*category != "sales" || setting.is_business())
    };
    match found.and_then(|entry| entry.received).filter(may_pay) {
        Some(category) if !says_refund || spent.is_none() || is_move(category) => (Some(category), false),
        _ if pays_card => (Some(CARD_PAYMENT), false),
        _ if says_refund || setting.on_card => (spent, true),
        _ if spent == Some("loan_payment") => (Some("financing"), false),
        // A processor or a marketplace pays out what was sold through it, and cash is the till's.
        _ if setting.is_business() && (says_deposit || fields.processor.is_some()) => (Some("sales"), false),
        // Cash paid in at a shop's till, or pay from a company that is also a shop, is no refund.
        _ if is_shop && !says_deposit && !(setting.is_business() && has_any(words, &["pago", "payment"])) => {
            (spent, true)
        }
        _ if setting.is_business() && !fields.runs.is_empty() && !is_operation => (Some("sales"), false),
        _ => (None, false),
    }
}

fn is_move(category: &str) -> bool {
    ["transfer", CARD_PAYMENT, OWNER_DRAW].contains(&category)
}

/// The entries that a transfer matches.
pub(super) struct Matched {
    /// Anywhere but in the counterparty's name.
    operation: Option<Entry>,
    concept: Option<Entry>,
    pub party: Option<Entry>,
}

impl Matched {
    pub fn of(text: &Text, Parties { party, name, concept }: &Parties) -> Self {
        let best = |places: &[Range<usize>], is_typed| {
            places
                .iter()
                .filter_map(|places| list::best_match(text, places.clone(), is_typed))
                .rev()
                .max_by_key(|entry| entry.rank)
        };
        let outside = [0..name.start, name.end..text.words.len()];
        // A bank's fee for a transfer names nobody, and a commission that someone earned is no bank's.
        let is_operation = |entry: &Entry| {
            entry.rank >= Rank::Operation
                && (entry.out != Some("fees")
                    || name.is_empty()
                    || list::starting(text, 0..name.start.max(1)).is_some())
        };
        let party_entry = list::best_match(text, name.clone(), false);
        Self {
            operation: best(&outside, false).filter(is_operation),
            concept: best(concept, true).filter(|entry| entry.rank < Rank::Operation),
            party: party_entry.filter(|entry| {
                *party != Party::Person
                    || entry.rank == Rank::Trade && concept.is_empty()
                    || entry.name.is_some() && name.len() < 3
            }),
        }
    }
}

pub(super) fn of_transfer(text: &Text, parties: &Parties, matched: &Matched, setting: Setting) -> Verdict {
    let Matched { operation, concept, party } = *matched;
    let at_least = |entry: Option<Entry>, rank| entry.filter(|entry| entry.rank >= rank);
    let ordered = [
        operation,
        at_least(party, Rank::Merchant),
        at_least(concept, Rank::Concept),
        at_least(party, Rank::Guessed),
        concept,
        party,
    ];
    let spent = || ordered.into_iter().flatten().find_map(|entry| setting.spent(entry));
    if !setting.is_in {
        // A business pays for a meal with its card. Food that it is invoiced for is its stock.
        let is_stock = setting.is_business() && parties.party == Party::Company && spent() == Some("food");
        return (if is_stock { Some("supplies") } else { spent() }, false);
    }
    let received = |entries: &[Option<Entry>]| entries.iter().flatten().find_map(|entry| entry.received);
    let says = received(&[operation, at_least(party, Rank::Merchant), concept]);
    let says_refund = setting.says_refund(&text.folded);
    let is_paid_out = || markers_in(text, text.all()).any(|(_, found)| found == Some(Marker::Processor));
    match says {
        _ if setting.on_card && !says_refund => (Some(CARD_PAYMENT), false),
        Some(category) if is_move(category) => (Some(category), false),
        Some("other_income")
            if !setting.is_business()
                || says_refund
                || operation.is_some()
                || party.is_some_and(|it| it.name.is_some()) =>
        {
            (says, false)
        }
        _ if says_refund => (spent(), true),
        Some("financing" | "interest") => (says, false),
        // Whoever pays a business is a client, whatever they call the payment.
        _ if setting.is_business() => match parties.party {
            Party::Carrier | Party::Nobody if says.is_none() && !is_paid_out() => (None, false),
            _ => (Some(says.filter(|&category| category == "freelance").unwrap_or("sales")), false),
        },
        Some(_) => (says, false),
        None if parties.party == Party::Company && concept.is_none() => {
            let is_processor =
                markers_in(text, parties.name.clone()).any(|(_, found)| found == Some(Marker::Processor));
            (is_processor.then_some("sales"), false)
        }
        None => {
            let share = concept.and_then(|entry| entry.out).filter(|category| SHARED.contains(category));
            let share = share.filter(|_| {
                matches!(parties.party, Party::Person | Party::Account) && !has_any(&text.folded, &["compra"])
            });
            (share, share.is_some())
        }
    }
}
