//! Reads a message about watches. A new one is a frame around a query: "avísame si … pasa de 3 mil".

use lienzo_shared::{Date, Lang, Money};

use super::{
    Per, Sentence, Span, Vocabulary, What,
    clauses::Part,
    context,
    lexicon::{Frame, LEXICON},
    spans, spelling,
    words::{self, Word},
};

/// Before a purchase, these make a bound be on each one.
const ANY_ONE: [&str; 8] = ["un", "una", "algun", "alguna", "cualquier", "a", "any", "single"];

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
        use Frame::*;
        let said = spelling::mend(words::split(text), &vocabulary.words());
        let lang = said.first()?.lang;
        let (frames, mut rest) = unframed(&said);
        let has = |any: &[Frame]| frames.iter().any(|frame| any.contains(frame));
        let names_a_balance = said.iter().any(|word| ["saldo", "balance"].contains(&word.text.as_str()));
        let is_named = has(&[Tell, Watch]);
        if !is_named && !(has(&[Ask]) && has(&[Later, If]) && has(&[Above, Below])) {
            return None;
        }
        let spans = |words: Vec<Word>| {
            let (words, mut spans) = spans::find(words, vocabulary, today);
            context::settle(&words, &mut spans);
            Sentence::of(words, Part { spans, asides: Vec::new() }, today)
        };
        let found = spans(rest.clone());
        let numbers: Vec<_> = found
            .spans
            .iter()
            .filter_map(|span| if let What::Number(number) = span.what { Some((span, number)) } else { None })
            .collect();
        let is_over = found.slots.periods.iter().any(|when| when.period.to < today && !when.is_future);
        let order = match numbers[..] {
            _ if has(&[Remove, Pause]) && !(has(&[Later, If]) && !numbers.is_empty())
                || has(&[Resume]) && numbers.is_empty() && !has(&[Later, If]) =>
            {
                let state = if has(&[Remove]) {
                    "removed"
                } else if has(&[Pause]) {
                    "paused"
                } else {
                    "active"
                };
                let is_plural = said
                    .iter()
                    .any(|word| word.text.ends_with('s') && LEXICON.frames.of(word) == Some(&Watch));
                Order::Update { state, is_for_all: has(&[All]) || is_plural && state != "removed" }
            }
            _ if is_over || has(&[Past]) && !has(&[Later]) && !(is_named && has(&[If])) && !has(&[Watch]) => {
                return None;
            }
            // "Dime cuándo gasté más de mil" asks about the past too.
            _ if !is_named
                && has(&[Past])
                && !said
                    .iter()
                    .any(|word| word.typed == "gaste" || word.text == "ve" || word.text == "have") =>
            {
                return None;
            }
            [(span, number)] => {
                let next = found.spans.iter().find(|it| it.words.start >= span.words.end);
                let is_a_count = found.count(span).is_some()
                    && (said.iter().any(|word| ["veces", "times", "vez"].contains(&word.text.as_str()))
                        || next.is_some_and(|it| {
                            it.words.start == span.words.end
                                && (it.name().is_some()
                                    || it.is(&["transactions", "purchase", "visit", "payment"]))
                        }));
                let is_of_each = found.has("per_time")
                    || found.spans.iter().any(|it| {
                        it.is(&["transactions", "purchase", "expense", "payment"])
                            && (1..=2)
                                .any(|back| ANY_ONE.contains(&found.text(it.words.start.checked_sub(back))))
                    });
                let is_of_a_flow = found.has_any(&super::FLOWS) || is_a_count;
                let may_be_balance = !is_of_a_flow && (has(&[Balance]) || has(&[Below]));
                let is_above = if has(&[Above, Below]) { !has(&[Below]) } else { !may_be_balance };
                // What is left is made into the question whose answer is watched.
                let opening = if is_a_count { "cuantas veces" } else { "cuanto" };
                rest.splice(0..0, opening.split(' ').map(canonical));
                let mut subject = spans(rest);
                let is_framing = |it: &Span| {
                    matches!(it.what, What::Number(_) | What::Talk)
                        || it.cue().starts_with("per_")
                        || it.is(&["over", "under", "not", "if", "what", "add", "put", "create"])
                        || is_of_each && it.is(&["transactions", "purchase"])
                };
                subject.spans.retain(|it| !is_framing(it));
                let subject =
                    Sentence::of(subject.words, Part { spans: subject.spans, asides: Vec::new() }, today);
                let order = Order::Create {
                    threshold: Money::round(number),
                    is_above,
                    per: found.slots.per,
                    is_of_each,
                    may_be_balance,
                };
                return Some(Self { order, subject, names_a_balance, lang });
            }
            _ if has(&[Later, If]) || !numbers.is_empty() => Order::Unbounded,
            _ if has(&[News]) || !has(&[Watch]) && found.has_any(&["how_much", "how_many"]) => return None,
            _ if found.slots.names.iter().any(|name| name.placed) || !found.slots.periods.is_empty() => {
                Order::Unbounded
            }
            _ => Order::List,
        };
        Some(Self { order, subject: found, names_a_balance, lang })
    }
}

fn canonical(text: &str) -> Word {
    Word { text: text.into(), is_symbol: true, ..Word::default() }
}

/// The frames that the words hold, and the words without them. A bound is left in one spelling, so that the amount
/// after it is not taken for a year.
fn unframed(said: &[Word]) -> (Vec<Frame>, Vec<Word>) {
    let (mut frames, mut rest, mut at) = (Vec::new(), Vec::new(), 0);
    while let Some(word) = said.get(at) {
        let is_a_number = |word: &Word| {
            word.text.starts_with(|it: char| it.is_ascii_digit())
                || LEXICON.numbers.contains_key(&word.text)
                || ["mil", "medio"].contains(&word.text.as_str())
        };
        let leads_to_a_number = |length: usize| {
            let mut next = said[at + length..]
                .iter()
                .skip_while(|word| ["los", "las", "de", "the", "a", "mxn"].contains(&word.text.as_str()));
            next.next().is_some_and(is_a_number)
        };
        let (length, frame) =
            LEXICON.frames.longest(&said[at..]).map_or((1, None), |(length, &frame)| (length, Some(frame)));
        let is_a_bound = matches!(frame, Some(Frame::Above | Frame::Below));
        frames.extend(frame.filter(|_| !is_a_bound || leads_to_a_number(length)));
        match frame {
            _ if is_a_bound && leads_to_a_number(length) => rest.push(canonical("over")),
            // "…, y me avisas si pasa" says its bound twice.
            Some(_) if is_a_bound && frames.contains(&Frame::Above) && at + length == said.len() => {}
            None | Some(Frame::Past | Frame::News | Frame::Above | Frame::Below) => {
                rest.push(Word { after_pause: false, after_stop: false, ..word.clone() });
                at += 1;
                continue;
            }
            Some(_) => {}
        }
        at += length;
    }
    (frames, rest)
}
