//! Questions about invoices, who owes what, and taxes. `data/words/business.toml` has their words.

mod heard;
mod plan;

use heard::Heard;
use lienzo_shared::{Date, Period, domain::invoices::Side, screen::plan::Args};
pub use plan::who_owes;
use serde::Deserialize;
use serde_json::json;

use super::{
    doubt::Doubt,
    language::{Sentence, What},
    reading::NARROWING,
};
use crate::book_names::BookNames;

const PERIOD: [&str; 3] = ["period", "from", "to"];

/// None of these tools gives a rate, or can be narrowed.
const RATES: [&str; 2] = ["per_week", "per_day"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Asks {
    Receivables,
    Payables,
    Taxes,
    List,
    Complements,
    Missing,
    /// To issue, cancel, file or chase, or to explain the law.
    Cannot,
}

impl Asks {
    fn tool(self) -> &'static str {
        match self {
            Self::Receivables => "get_receivables",
            Self::Payables => "get_payables",
            Self::Taxes => "estimate_taxes",
            Self::List | Self::Complements => "list_invoices",
            Self::Missing => "get_missing_invoices",
            Self::Cannot => "",
        }
    }

    fn of_tool(tool: &str) -> Option<Self> {
        [Self::Receivables, Self::Payables, Self::Taxes, Self::List, Self::Missing]
            .into_iter()
            .find(|it| it.tool() == tool)
    }

    fn is_of_balances(self) -> bool {
        matches!(self, Self::Receivables | Self::Payables)
    }
}

pub struct Enquiry {
    asks: Asks,
    args: Args,
    /// The sentence of the result that leads the answer, where that is not its summary.
    lead: Option<&'static str>,
    /// Those of its arguments, where it has any.
    days: Option<Period>,
    /// The words that nothing took.
    unused: Vec<String>,
    has_business: bool,
}

/// `None` where the message is about something else. `read` are its questions, if the grammar read them all.
pub fn read(
    sentences: &[Sentence],
    read: Option<&[&Sentence]>,
    books: &BookNames,
    today: Date,
) -> Option<(Sentence, Result<Enquiry, Doubt>)> {
    let is_read = read.is_some();
    if books.parties.is_empty() && (is_read || !books.has_business) {
        return None;
    }
    let sentence = Sentence::joined(sentences, |_| true, today);
    let heard = Heard::of(&sentence, books);
    let lead = super::screen::lead_of(&books.plan);
    let shown = lead.as_ref().and_then(|source| Some((Asks::of_tool(&source.tool)?, &source.args)));
    let signed = heard.sign(read);
    let goes_on = shown.filter(|_| sentence.goes_on() || heard.only_narrows());
    let asks = match (signed, goes_on) {
        (Some(Asks::Receivables | Asks::Payables), Some((shown @ (Asks::List | Asks::Complements), _)))
            if heard.is_a_bare_name() =>
        {
            shown
        }
        (Some(asks), _) => asks,
        (None, _) if shown.is_some() && (heard.has("deed") || heard.has("chase") && !is_read) => Asks::Cannot,
        (None, Some((shown, _))) if heard.only_narrows() || !is_read && heard.narrows() => shown,
        (None, _) => return None,
    };
    let enquiry = match asks {
        Asks::Cannot => Err(Doubt::CannotActOnInvoices),
        _ if books.parties.is_empty() => Err(Doubt::NoInvoices),
        _ => {
            let before = goes_on.map(|(before, args)| inherited(before, args, asks, &heard));
            let meant = lead.as_ref().filter(|_| heard.has("same_period") && !asks.is_of_balances());
            let period =
                meant.iter().flat_map(|it| it.args.clone()).filter(|it| PERIOD.contains(&it.0.as_str()));
            let args = before.into_iter().flatten().chain(period).collect();
            Enquiry::of(asks, &heard, args, today)
                .map(|it| Enquiry { has_business: books.has_business, ..it })
        }
    };
    Some((sentence, enquiry))
}

impl Enquiry {
    /// `args` are those that it takes over from the screen.
    fn of(mut asks: Asks, heard: &Heard<'_>, mut args: Args, today: Date) -> Result<Self, Doubt> {
        let (sentence, beyond) = (heard.sentence, |words: String| Doubt::BeyondInvoices(words));
        let is_near_a_limit =
            heard.has("of_ceiling") && !heard.has("deadline") && !heard.has("of_deductions");
        let is_of_ceiling = asks == Asks::Taxes
            && (is_near_a_limit
                || heard.has("of_resico") && (heard.has("of_ceiling") || !sentence.slots.amounts.is_empty()));
        let is_beyond = |span: &&super::language::Span| match span.what {
            What::Number(_) => !is_of_ceiling,
            What::Tag(_) => true,
            _ if span.is(&["compare"]) => asks != Asks::Taxes && sentence.slots.periods.len() > 1,
            _ => span.is(&NARROWING) || span.is(&RATES),
        };
        if let Some(span) = sentence.spans.iter().filter(|span| !heard.takes(span)).find(is_beyond) {
            return Err(beyond(sentence.quote(span.words.clone())));
        }
        let unfit = if asks.is_of_balances() { "not_owing" } else { "unlisted" };
        if let Some(words) = heard.said(unfit).filter(|_| asks.is_of_balances() || asks == Asks::List) {
            return Err(beyond(words));
        }
        let (party, unused) = (heard.party()?, heard.unused());
        // A list takes any filter, so a word that it did not take may be one.
        if asks == Asks::List && !unused.is_empty() {
            return Err(Doubt::LeftOver(unused, Vec::new()));
        }
        if let Some(party) = party.as_ref().filter(|_| asks.is_of_balances()) {
            asks = party
                .side
                .map_or(asks, |side| if side == Side::Issued { Asks::Receivables } else { Asks::Payables });
        }

        if let Some(party) = party {
            match asks {
                Asks::Taxes | Asks::Missing => return Err(beyond(party.name)),
                _ => args
                    .insert(if asks.is_of_balances() { "party" } else { "text" }.into(), party.name.into()),
            };
        }
        let when = heard.when().map_err(beyond)?;
        match when {
            // What is owed is as of today.
            Some(when) if asks.is_of_balances() && when.period.to < today => return Err(beyond(when.said)),
            Some(when) if !asks.is_of_balances() && when.period.from > today => {
                return Err(Doubt::InTheFuture(when.said));
            }
            // "¿Vence esta semana?" asks about the next return, and "hoy" about how things stand.
            Some(when)
                if asks.is_of_balances()
                    || when.period.days() < 28 && when.period.contains(today) && asks == Asks::Taxes => {}
            Some(when) => {
                args.retain(|name, _| !PERIOD.contains(&name.as_str()));
                args.extend(when.args());
            }
            None => {}
        }
        let lead = match asks {
            Asks::Taxes if heard.has("of_deductions") => Some("deductions"),
            Asks::Taxes
                if is_of_ceiling
                    || heard.has("of_resico") && !heard.has("ahead") && !heard.has("how_much") =>
            {
                Some("ceiling")
            }
            Asks::Taxes if heard.has("of_withholding") => Some("withheld"),
            Asks::Taxes if heard.has("of_credit") || heard.has("paid_already") => Some("iva"),
            _ => (asks.is_of_balances() && heard.has("habit")).then_some("habit"),
        };
        if matches!(lead, Some("deductions" | "ceiling"))
            && !args.contains_key("period")
            && !args.contains_key("from")
        {
            args.insert("period".into(), "this_year".into());
        }
        args.extend(
            filters(asks, heard, args.get("direction").is_some())
                .into_iter()
                .map(|(name, value)| (name.into(), value)),
        );
        let text = |name: &str| args.get(name).and_then(|value| value.as_str());
        let dated = || Some(Period::new(text("from")?.parse().ok()?, text("to")?.parse().ok()?));
        let days = text("period").and_then(|name| Period::named(name, today).ok()).or_else(dated);
        Ok(Self { asks, args, lead, days, unused, has_business: false })
    }
}

fn inherited(before: Asks, args: &Args, asks: Asks, heard: &Heard<'_>) -> Args {
    let keeps = |name: &str| match name {
        _ if PERIOD.contains(&name) => !asks.is_of_balances(),
        "party" | "text" => before.tool() == asks.tool() && !heard.has("all_of_them"),
        _ => before.tool() == asks.tool(),
    };
    args.iter().filter(|(name, _)| keeps(name)).map(|(name, value)| (name.clone(), value.clone())).collect()
}

fn filters(asks: Asks, heard: &Heard<'_>, has_direction: bool) -> Vec<(&'static str, serde_json::Value)> {
    let either = |is_in: bool, is_out: bool| {
        (is_in != is_out).then_some(if is_in { Side::Issued } else { Side::Received })
    };
    let (direction, status) = match asks {
        Asks::Missing => {
            let said = either(heard.has("money_in") || heard.has("client"), heard.has("money_out"));
            (said.or((!has_direction).then_some(Side::Received)), None)
        }
        Asks::List | Asks::Complements => {
            let status = if asks == Asks::Complements {
                Some("needs_complement")
            } else {
                heard.has("cancelled").then_some("cancelled")
            };
            (
                either(
                    heard.has("issued") && !heard.has("to_me"),
                    heard.has("received") || heard.has("to_me"),
                ),
                status,
            )
        }
        _ => (None, None),
    };
    [("direction", json!(direction)), ("status", json!(status))]
        .into_iter()
        .filter(|(_, value)| !value.is_null())
        .collect()
}
