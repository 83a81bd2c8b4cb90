//! Reads a message about watches. A new one is a frame around a query: "avísame si … pasa de 3 mil".

use lienzo_shared::{Date, Lang, Money};

use super::{
    FLOWS, Per, Sentence, Span, Vocabulary, What,
    framed::Framed,
    lexicon::{Frame::*, LEXICON},
    spelling, words,
};

/// What a subject's words may still hold of its frame.
const FRAMING: [&str; 10] =
    ["over", "under", "not", "if", "what", "add", "put", "create", "should", "budget"];

pub struct Watching {
    pub order: Order,
    /// Without its frame, its bound and its rate.
    pub subject: Sentence,
    pub names_a_balance: bool,
    pub lang: Option<Lang>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    Create {
        threshold: Money,
        is_above: bool,
        per: Option<Per>,
        is_of_each: bool,
        may_be_balance: bool,
    },
    /// It asks to be told of something that has no amount.
    Unbounded,
    List,
    /// With the state that `update_watch` takes.
    Update {
        state: &'static str,
        is_for_all: bool,
    },
}

impl Watching {
    /// `None` for a message that is not about watches.
    pub fn read(text: &str, vocabulary: &Vocabulary, today: Date) -> Option<Self> {
        let said = spelling::mend(words::split(text), &vocabulary.words());
        let (lang, mut it) = (said.first()?.lang, Framed::of(said, vocabulary, today));
        // Whatever its verb, an order that waits for a bound to be passed is to tell of it: "jálame las orejas si…".
        let is_a_question = it.said.iter().any(|word| word.before_question_mark) || it.has(&[Wonder]);
        let waits = it.has(&[Later, If]);
        if !(it.has(&[Tell, Watch]) || waits && it.has(&[Above, Below]) && (it.has(&[Ask]) || !is_a_question))
        {
            return None;
        }
        it.borrow_from_around();
        let (found, names_a_balance) = (it.sentence(|_| true), it.says("saldo balance"));
        let numbers: Vec<_> = found
            .spans
            .iter()
            .filter_map(|span| if let What::Number(number) = span.what { Some((span, number)) } else { None })
            .collect();
        let order = match numbers[..] {
            _ if it.has(&[Remove, Pause]) && (!waits || numbers.is_empty()) => update(&it),
            [] if it.has(&[Resume]) && !waits => update(&it),
            _ if is_of_the_past(&it, &found, today) => return None,
            [(span, number)] => {
                return Some(Self { lang, ..Self::new_one(it, &found, span, Money::round(number)) });
            }
            _ if waits || !numbers.is_empty() => Order::Unbounded,
            _ if it.has(&[Own]) => Order::List,
            _ if it.has(&[News]) || !it.has(&[Watch]) && found.has_any(&["how_much", "how_many"]) => {
                return None;
            }
            _ if found.slots.names.iter().any(|name| name.placed) || !found.slots.periods.is_empty() => {
                Order::Unbounded
            }
            _ => Order::List,
        };
        Some(Self { order, subject: found, names_a_balance, lang })
    }

    /// Makes what is left of the words into the question whose answer is watched.
    fn new_one(mut it: Framed, found: &Sentence, number: &Span, threshold: Money) -> Self {
        let is_counted = |next: &Span| {
            next.words.start == number.words.end
                && (next.name().is_some() || next.is(&["transactions", "purchase", "visit", "payment"]))
        };
        let is_a_count = found.count(number).is_some()
            && (it.says("veces times vez") || found.spans.iter().any(is_counted));
        // As a subject, "suscripciones" is a category and not the list of them.
        if let Some(span) = found.spans.iter().find(|span| {
            span.namesake.is_some()
                && (span.is(&["recurring"]) || span.words.start == 0 && span.is(&["purchase"]))
        }) {
            it.insert(span.words.start, "gaste en");
        }
        let is_of_each = it.take_any_one() || found.has("per_time");
        let is_of_an_account = it.has(&[Below]) && it.says("cuenta account");
        let is_of_a_flow = found.has_any(&FLOWS) && !is_of_an_account || is_a_count || is_of_each;
        let may_be_balance = !is_of_a_flow && it.has(&[Balance, Below]);
        let is_above = if it.has(&[Above, Below]) { !it.has(&[Below]) } else { !may_be_balance };
        it.insert(0, if is_a_count { "cuantas veces" } else { "cuanto" });
        let is_framing = |span: &Span| {
            matches!(span.what, What::Number(_) | What::Talk)
                || span.cue().starts_with("per_")
                || span.is(&FRAMING)
                || is_of_each && span.is(&["transactions", "purchase"])
        };
        Self {
            order: Order::Create { threshold, is_above, per: found.slots.per, is_of_each, may_be_balance },
            subject: it.sentence(|span| !is_framing(span)),
            names_a_balance: is_of_an_account || it.says("saldo balance"),
            lang: None,
        }
    }
}

fn update(it: &Framed) -> Order {
    let state = match (it.has(&[Remove]), it.has(&[Pause])) {
        (true, _) => "removed",
        (false, true) => "paused",
        (false, false) => "active",
    };
    let is_plural =
        it.said.iter().any(|word| word.text.ends_with('s') && LEXICON.frames.of(word) == Some(&Watch));
    Order::Update { state, is_for_all: it.has(&[All]) || is_plural && state != "removed" }
}

/// "Dime cuándo gasté más de mil" asks about the past, and "dime cuando gaste más de mil" does not.
fn is_of_the_past(it: &Framed, found: &Sentence, today: Date) -> bool {
    let looks_ahead = match it.has(&[Tell, Watch]) {
        true => it.has(&[Later, If, Watch]),
        false => it.has(&[Later]) && (it.said.iter().any(|word| word.typed == "gaste") || it.says("ve have")),
    };
    it.has(&[Past]) && !looks_ahead
        || found.slots.periods.iter().any(|when| when.period.to < today && !when.is_future)
}
