//! Who a transaction was with, and what it probably was, from its description.
//!
//! A line has up to four parts: the rail, the counterparty, the sender's concept, and references. [`fields`] takes
//! out the rail and the references, [`parties`] tells the counterparty from the concept, and [`category`] weighs them.

mod category;
mod clues;
mod fields;
mod list;
mod markers;
mod names;
mod parties;
mod people;
mod phrases;
mod text;

pub(crate) use clues::printed_rate;
pub use clues::{concept, crosses_currencies, instalment, tracking_keys};
use lienzo_shared::domain::{
    books::{AccountType, Context},
    categories::CARD_PAYMENT,
};
pub use names::trade_name;
pub use people::{is_person, name_keys, same_name};

use self::{
    category::{DEPOSIT, Matched, REFUND},
    fields::Fields,
    list::Rank,
    markers::{Marker, markers_in},
    parties::Parties,
    text::Text,
};
use crate::cells::has_any;

const TRANSFER: &[&str] =
    &["spei", "transferencia", "transf", "traspaso", "bizum", "tef", "sepa", "transfer", "xfer"];
/// The words of a card's product.
const CARD_PRODUCTS: [&str; 15] = [
    "tarjeta",
    "credito",
    "visa",
    "mastercard",
    "amex",
    "oro",
    "azul",
    "clasica",
    "platino",
    "platinum",
    "liverpool",
    "minimo",
    "stori",
    "rappicard",
    "terminacion",
];
/// The most words of a shop's name, which runs on into its branch and its town, and of anyone else's.
const SHOP_WORDS: usize = 4;
const NAME_WORDS: usize = 8;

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
    let Reading { payee, category, is_refund, .. } =
        read(description, Setting { on_card, ..Setting::new(is_in) });
    Recognised { merchant: payee, category, is_refund }
}

/// What is known of a line besides its description.
#[derive(Debug, Clone, Copy)]
pub struct Setting<'a> {
    is_in: bool,
    on_card: bool,
    context: Option<Context>,
    columns: Columns<'a>,
}

/// What a file's other columns say of a line.
#[derive(Debug, Clone, Copy, Default)]
pub struct Columns<'a> {
    /// The part of the description that is the counterparty.
    pub(crate) party: Option<&'a str>,
    pub(crate) operation: Option<&'a str>,
}

impl<'a> Setting<'a> {
    pub fn new(is_in: bool) -> Self {
        Self { is_in, on_card: false, context: None, columns: Columns::default() }
    }

    pub fn in_account(self, account_type: AccountType, context: Context) -> Self {
        Self { on_card: account_type == AccountType::CreditCard, context: Some(context), ..self }
    }

    pub fn with_columns(self, columns: Columns<'a>) -> Self {
        Self { columns, ..self }
    }
}

/// Who is on the other side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Party {
    /// One of the built-in list.
    Merchant,
    Company,
    Person,
    /// It is known only by its number.
    Account,
    /// A bank, or a service that sends money abroad: the money is someone else's, or the owner's.
    Carrier,
    Nobody,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    pub payee: String,
    pub party: Party,
    /// Money went from one account to another, whoever owns them.
    pub is_transfer: bool,
    /// As in [`Recognised`].
    pub category: Option<&'static str>,
    pub is_refund: bool,
    /// The category comes from a known name or trade, and not from a word that may mean something else.
    pub is_sure: bool,
}

pub fn read(description: &str, setting: Setting) -> Reading {
    let whole = setting
        .columns
        .operation
        .filter(|&operation| operation != description)
        .map(|operation| format!("{description}; {operation}"));
    let description = whole.as_deref().unwrap_or(description);
    let party =
        setting.columns.party.and_then(|party| description.find(party).map(|at| at..at + party.len()));
    let edges = party.clone().map(|party| [party.start, party.end]);
    let text = Text::new(description, edges.as_ref().map_or(&[], |edges| edges));
    let fields = Fields::of(&text, party);
    let reading = if fields.is_transfer {
        read_transfer(&text, &fields, setting)
    } else {
        read_charge(&text, &fields, setting)
    };
    match names_only_a_card_payment(&text) {
        true => Reading { category: Some(CARD_PAYMENT), is_refund: false, ..reading },
        false => reading,
    }
}

fn read_charge(text: &Text, fields: &Fields, setting: Setting) -> Reading {
    let found = list::best_match(text, text.all(), false);
    let (category, is_refund) = category::of_charge(text, fields, found, setting);
    let named = fields.runs.iter().find(|run| run.label == Some(Marker::Party)).or(fields.runs.first());
    let is_operation = found.is_some_and(|entry| entry.rank >= Rank::Operation && entry.name.is_none());
    let says_who = |places: &std::ops::Range<usize>| {
        !is_operation
            || markers_in(text, places.clone())
                .any(|(at, found)| found != Some(Marker::Vague) && !CARD_PRODUCTS.contains(&text.key(at)))
    };
    let places = named
        .map(|run| run.places.clone())
        .filter(says_who)
        .or(fields.processor.clone())
        .unwrap_or(text.all());
    let (payee, party) = match found.and_then(|entry| entry.name) {
        Some(name) => (name.to_owned(), Party::Merchant),
        None => (
            names::readable(text, places, SHOP_WORDS),
            if is_operation { Party::Nobody } else { Party::Company },
        ),
    };
    Reading {
        payee,
        party,
        is_transfer: false,
        category,
        is_refund,
        is_sure: found.is_some_and(|entry| entry.rank >= Rank::Trade),
    }
}

fn read_transfer(text: &Text, fields: &Fields, setting: Setting) -> Reading {
    let parties = Parties::of(text, fields);
    let matched = Matched::of(text, &parties);
    let (category, is_refund) = category::of_transfer(text, &parties, &matched, setting);
    let about = || {
        let told = parties.concept.iter().find_map(|places| {
            markers_in(text, places.clone())
                .find(|&(at, found)| found.is_none() && text.words[at].digits == 0)
                .map(|(at, _)| at..places.end)
        });
        // A processor with no name behind it is itself the counterparty.
        told.or(fields.processor.clone()).map(|places| names::readable(text, places, SHOP_WORDS))
    };
    let (payee, party) = match (matched.party.and_then(|entry| entry.name), parties.party, fields.account) {
        (Some(name), party, _) => {
            (name.to_owned(), if party == Party::Carrier { party } else { Party::Merchant })
        }
        (_, Party::Account, Some(at)) => (account_name(text.key(at)), Party::Account),
        (_, Party::Nobody, _) => {
            let rail = if setting.is_in { "Transferencia recibida" } else { "Transferencia enviada" };
            (about().unwrap_or_else(|| rail.to_owned()), Party::Nobody)
        }
        (_, party, _) => (names::readable(text, parties.name, NAME_WORDS), party),
    };
    Reading { payee, party, is_transfer: true, category, is_refund, is_sure: party == Party::Merchant }
}

/// The payee's name for an account that is known only by its number, or by the end of it.
pub fn account_name(digits: &str) -> String {
    format!("Cuenta ••••{}", digits.get(digits.len().saturating_sub(4)..).unwrap_or_default())
}

/// Whether a text names a transfer, or something that a bank does.
pub(crate) fn names_operation(text: &str) -> bool {
    let text = Text::new(text, &[]);
    Fields::of(&text, None).is_transfer
        || list::best_match(&text, text.all(), false).is_some_and(|entry| entry.rank >= Rank::Operation)
}

/// The name on the built-in list that a text holds, if any.
pub fn known_merchant(text: &str) -> Option<&'static str> {
    let text = Text::new(text, &[]);
    list::best_match(&text, text.all(), false)?.name
}

/// Whether a payee's name is only a rail or a bank, so that its transactions have nothing else in common.
pub fn names_nobody(payee: &str) -> bool {
    let text = Text::new(payee, &[]);
    let found: Vec<_> = markers_in(&text, text.all()).map(|(_, found)| found).collect();
    let is_rail =
        |found: &Option<Marker>| matches!(found, Some(Marker::Transfer | Marker::Sender | Marker::Bank));
    payee.trim().is_empty() || !found.contains(&None) && found.iter().any(is_rail)
}

/// "PAGO TARJETA" pays a card when only its issuer follows, and is a purchase with one when a shop does.
fn names_only_a_card_payment(text: &Text) -> bool {
    let is_filler = |(at, found): (usize, Option<Marker>)| {
        found.is_some_and(|found| found != Marker::Processor)
            || text.words[at].digits > 0
            || CARD_PRODUCTS.contains(&text.key(at))
    };
    has_any(&text.folded, &["tarjeta"])
        && has_any(&text.folded, &["pago"])
        && markers_in(text, text.all()).all(is_filler)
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
    let text = Text::new(description, &[]);
    let words = text.folded.as_str();
    match list::best_match(&text, text.all(), false) {
        Some(entry) if entry.rank == Rank::Card => Some(Flow::CardPayment),
        Some(entry)
            if matches!(entry.received, Some("salary" | "sales" | "bonus" | "freelance"))
                && (entry.out.is_none() || entry.rank == Rank::Operation) =>
        {
            Some(Flow::Income)
        }
        _ if has_any(words, REFUND) || has_any(words, DEPOSIT) => Some(Flow::In),
        Some(entry)
            if entry.rank > Rank::Hint
                && entry.out.is_some()
                && (entry.received.is_none() || entry.name.is_some() && entry.received == Some("sales"))
                && !is_transfer(words) =>
        {
            Some(Flow::Out)
        }
        _ => None,
    }
}
