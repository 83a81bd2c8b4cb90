//! Parting a line into its fields: the rail, the references, and the runs of words that are left.

use std::ops::Range;

use super::{
    list,
    markers::{Marker, marker},
    people,
    text::{Gap, Text},
};

/// A shorter number may be part of a name or a concept.
const REFERENCE_DIGITS: usize = 3;
const ACCOUNT_DIGITS: usize = 10;
const CLABE_DIGITS: usize = 18;

#[derive(Debug, Clone)]
pub(super) struct Run {
    pub places: Range<usize>,
    /// [`Marker::Party`] or [`Marker::Concept`], where the line says which it is.
    pub label: Option<Marker>,
}

#[derive(Default)]
pub(super) struct Fields {
    pub is_transfer: bool,
    pub runs: Vec<Run>,
    /// The place of the other account's number.
    pub account: Option<usize>,
    /// The last bank and the last processor that it names outside those runs.
    pub bank: Option<Range<usize>>,
    pub processor: Option<Range<usize>>,
}

impl Fields {
    /// `party` is where the file's own column of counterparties stands in the description.
    pub fn of(text: &Text, party: Option<Range<usize>>) -> Self {
        let (mut fields, mut at, end) = (Self::default(), 0, text.words.len());
        let (mut label, mut last) = (None, None);
        let mut is_open = false;
        while at < end {
            let word = &text.words[at];
            is_open &= word.gap < Gap::Break;
            if is_reference(text, at) {
                let is_account = word.digits == CLABE_DIGITS
                    || word.digits >= ACCOUNT_DIGITS && last == Some(Marker::Account);
                fields.account =
                    fields.account.or(Some(at).filter(|_| is_account && word.digits == text.key(at).len()));
                // An invoice's number does not end the concept that it is in.
                is_open &= word.digits < 6
                    && fields.runs.last().is_some_and(|run| run.label == Some(Marker::Concept));
                (at, last) = (at + 1, None);
                continue;
            }
            if let Some((found, words)) =
                marker(text, at..end).filter(|&found| fields.takes(text, at, found, is_open, label, last))
            {
                match found {
                    Marker::Transfer => fields.is_transfer = true,
                    Marker::Sender => (fields.is_transfer, label) = (true, Some(Marker::Party)),
                    Marker::Party | Marker::Concept => label = Some(found),
                    Marker::Bank => fields.bank = Some(at..at + words),
                    Marker::Processor | Marker::Remitter => fields.processor = Some(at..at + words),
                    _ => {}
                }
                (at, last, is_open) = (at + words, Some(found), false);
                continue;
            }
            match fields.runs.last_mut().filter(|_| is_open) {
                Some(run) => run.places.end = at + 1,
                None if word.digits == text.key(at).len() => {}
                None => {
                    let is_party = party.as_ref().is_some_and(|party| party.contains(&word.at.start));
                    let label = if is_party { Some(Marker::Party) } else { label.take() };
                    fields.runs.push(Run { places: at..at + 1, label });
                    is_open = true;
                }
            }
            (at, last) = (at + 1, None);
        }
        fields
    }

    /// Whether a marker is one here, and not a word of a name or a concept.
    fn takes(
        &self,
        text: &Text,
        at: usize,
        (found, words): (Marker, usize),
        is_open: bool,
        label: Option<Marker>,
        last: Option<Marker>,
    ) -> bool {
        let next = text.words.get(at + words);
        let is_longer_name = || {
            list::starting(text, at..text.words.len())
                .is_some_and(|(entry, more)| entry.name.is_some() && more >= words)
        };
        let in_concept =
            if is_open { self.runs.last().and_then(|run| run.label) } else { label } == Some(Marker::Concept);
        let ends_field = next.is_none_or(|next| next.gap == Gap::Break || next.digits > 0);
        match found {
            Marker::Boilerplate | Marker::Sender => true,
            Marker::Party | Marker::Concept => words > 1 || !in_concept || ends_field,
            Marker::Account | Marker::Reference => {
                words > 1 && !in_concept || ends_field || next.is_some_and(|_| is_reference(text, at + words))
            }
            Marker::Transfer => !in_concept && (!is_open || !self.is_transfer || text.key(at) == "spei"),
            Marker::Bank if last == Some(Marker::Transfer) && label.is_none() => true,
            Marker::Bank if is_open && self.is_transfer && !in_concept => {
                ends_field && people::is_name(text.key(at - 1))
            }
            Marker::Processor | Marker::Remitter if next.is_some_and(|next| next.gap == Gap::Star) => {
                !is_open
            }
            _ if is_open || label.is_some() => false,
            Marker::Opening => (self.runs.is_empty() || !self.is_transfer) && !is_longer_name(),
            Marker::Processor if !self.is_transfer => next.is_some() && !is_longer_name(),
            // The other side's bank follows the rail, and is no party.
            Marker::Bank | Marker::Processor => {
                self.is_transfer
                    && (ends_field
                        && marker(text, at + words..text.words.len())
                            .is_none_or(|it| it.0 != Marker::Company)
                        || self.runs.is_empty() && self.bank.is_none() && found == Marker::Bank)
            }
            _ => false,
        }
    }
}

/// A number, a code, or the letters of an RFC that a space parts from its date.
fn is_reference(text: &Text, at: usize) -> bool {
    let word = &text.words[at];
    let is_code = word.digits >= REFERENCE_DIGITS || word.digits > 0 && word.digits < text.key(at).len();
    (is_code || text.starts_rfc(at))
        && list::starting(text, at..text.words.len()).is_none_or(|(entry, _)| entry.name.is_none())
}
