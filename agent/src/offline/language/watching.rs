//! Reads a message about watches. A new one is a frame around a query: "avísame si … pasa de 3 mil".

use lienzo_shared::{Date, Lang, Money};

use super::{
    Per, Sentence, Span, Vocabulary, What,
    clauses::Part,
    context,
    lexicon::{Frame, LEXICON, Meaning},
    spans, spelling,
    words::{self, Word},
};

/// Before one of [`ITEMS`], these make a bound be on each one.
const ANY_ONE: [&str; 11] =
    ["un", "una", "algun", "alguna", "cualquier", "solo", "sola", "a", "any", "one", "single"];
const ITEMS: [&str; 14] = [
    "cargo",
    "cobro",
    "compra",
    "gasto",
    "pago",
    "movimiento",
    "ticket",
    "consumo",
    "charge",
    "purchase",
    "expense",
    "payment",
    "transaction",
    "bill",
];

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
        let (core, around) = core_of(&said);
        let ((mut frames, mut rest), (framing, around)) = (unframed(&core), unframed(&around));
        frames.extend(
            framing
                .into_iter()
                .filter(|it| matches!(it, Tell | Ask | Watch | If | Later | Balance | Remove | Pause)),
        );
        let has = |any: &[Frame]| frames.iter().any(|frame| any.contains(frame));
        let names_a_balance = said.iter().any(|word| ["saldo", "balance"].contains(&word.text.as_str()));
        let is_named = has(&[Tell, Watch]);
        // Whatever its verb, an order that waits for a bound to be passed is to tell of it: "jálame las orejas si…".
        let is_a_question = said.iter().any(|word| word.before_question_mark) || framing_has(&said, Wonder);
        let waits = has(&[Later, If]) && has(&[Above, Below]) && (has(&[Ask]) || !is_a_question);
        if !is_named && !waits {
            return None;
        }
        let spans = |words: Vec<Word>| {
            let (words, mut spans) = spans::find(words, vocabulary, today);
            context::settle(&words, &mut spans);
            Sentence::of(words, Part { spans, asides: Vec::new() }, today)
        };
        lend(&spans(around), &spans(rest.clone()), &mut rest);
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
                // As a subject, "suscripciones" is a category and not the list of them.
                if let Some(span) =
                    found.spans.iter().find(|it| it.namesake.is_some() && it.is(&["recurring"]))
                {
                    rest.splice(span.words.start..span.words.start, ["gaste", "en"].map(canonical));
                }
                let is_of_each = take_any_one(&mut rest) || found.has("per_time");
                let is_of_an_account = has(&[Below])
                    && said.iter().any(|word| ["cuenta", "account"].contains(&word.text.as_str()));
                let is_of_a_flow =
                    found.has_any(&super::FLOWS) && !is_of_an_account || is_a_count || is_of_each;
                let may_be_balance = !is_of_a_flow && (has(&[Balance]) || has(&[Below]));
                let is_above = if has(&[Above, Below]) { !has(&[Below]) } else { !may_be_balance };
                // What is left is made into the question whose answer is watched.
                let opening = if is_a_count { "cuantas veces" } else { "cuanto" };
                rest.splice(0..0, opening.split(' ').map(canonical));
                let mut subject = spans(rest);
                let is_framing = |it: &Span| {
                    matches!(it.what, What::Number(_) | What::Talk)
                        || it.cue().starts_with("per_")
                        || it.is(&[
                            "over", "under", "not", "if", "what", "add", "put", "create", "should", "budget",
                        ])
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
            _ if has(&[News]) && !has(&[Own])
                || !has(&[Watch]) && found.has_any(&["how_much", "how_many"]) =>
            {
                return None;
            }
            _ if has(&[Own]) => Order::List,
            _ if found.slots.names.iter().any(|name| name.placed) || !found.slots.periods.is_empty() => {
                Order::Unbounded
            }
            _ => Order::List,
        };
        Some(Self { order, subject: found, names_a_balance, lang })
    }
}

fn framing_has(said: &[Word], frame: Frame) -> bool {
    (0..said.len()).any(|at| LEXICON.frames.longest(&said[at..]).is_some_and(|(_, its)| *its == frame))
}

fn is_a_number(word: &Word) -> bool {
    word.text.starts_with(|it: char| it.is_ascii_digit())
        || LEXICON.numbers.contains_key(&word.text)
            && !["un", "una", "one", "a", "once"].contains(&word.text.as_str())
        || ["mil", "medio"].contains(&word.text.as_str())
}

/// The words that say what to watch, and those around them. The first run from the "if" that leads to the amount to
/// the end of its clause. A clause that leaves something out is part of them.
fn core_of(said: &[Word]) -> (Vec<Word>, Vec<Word>) {
    let frame_at = |at: usize| LEXICON.frames.longest(&said[at..]).map(|(_, frame)| *frame);
    let Some(number) = said.iter().rposition(is_a_number) else { return (said.to_vec(), Vec::new()) };
    let clause = (1..=number).rfind(|&at| said[at].after_pause).unwrap_or(0);
    let waits = |at: &usize| matches!(frame_at(*at), Some(Frame::If | Frame::Later));
    let start = (0..number).find(waits).unwrap_or(clause);
    let is_bare = |at: usize| at + 4 >= said.len() && waits(&at);
    let end = (number + 1..said.len()).find(|&at| said[at].after_pause || is_bare(at)).unwrap_or(said.len());
    let narrows_at = |at: usize| {
        let is_narrowing = |meaning: &Meaning| matches!(meaning, Meaning::Cue(cue) | Meaning::Topic(cue) if ["except", "minus", "left_out", "only"].contains(&cue.as_str()));
        LEXICON.meanings.longest(&said[at..]).is_some_and(|(_, it)| is_narrowing(it))
    };
    let is_led_narrowly = (0..start).any(|at| {
        narrows_at(at) && (at == 0 || said[at].after_pause || framing_has(&said[..at], Frame::Tell))
    });
    let (start, end) = (
        if is_led_narrowly { 0 } else { start },
        if (end..said.len()).any(narrows_at) { said.len() } else { end },
    );
    (said[start..end].to_vec(), [&said[..start], &said[end..]].concat())
}

/// Gives the words that lack a subject or a period those of the words around them.
fn lend(around: &Sentence, core: &Sentence, words: &mut Vec<Word>) {
    let has_subject = core.spans.iter().any(Span::is_known_name)
        || core.has_word(&["gastos", "spending", "total", "saldo", "balance"]);
    let is_lent = |span: &&Span| match span.what {
        What::Period(ref when) => core.slots.periods.is_empty() && !when.is_future,
        What::Name(ref name) => name.known && name.goal.is_none() && !has_subject,
        _ => {
            span.is(&["business"])
                || span.cue().starts_with("per_")
                || span.is(&["recurring", "earn", "sell"]) && !has_subject
        }
    };
    for span in around.spans.iter().filter(is_lent) {
        words.extend(span.name().map(|_| canonical("en")));
        words.extend(
            around.words[span.words.clone()].iter().map(|word| Word { taken: false, ..word.clone() }),
        );
    }
}

/// Takes out "un solo cargo" or "any one charge", and says whether it was there.
fn take_any_one(words: &mut Vec<Word>) -> bool {
    let is_any = |word: &Word| ANY_ONE.contains(&word.text.as_str());
    let is_item = |at: &usize| {
        let follows_one = words[at.saturating_sub(2)..*at].iter().any(is_any);
        follows_one && (ITEMS.contains(&words[*at].text.as_str()) || words[*at].text == "sola")
    };
    let Some(at) = (0..words.len()).find(is_item) else { return false };
    words.remove(at);
    words.retain(|word| !is_any(word));
    true
}

fn canonical(text: &str) -> Word {
    Word { text: text.into(), is_symbol: true, ..Word::default() }
}

/// The frames that the words hold, and the words without them. A bound is left in one spelling, so that the amount
/// after it is not taken for a year.
fn unframed(said: &[Word]) -> (Vec<Frame>, Vec<Word>) {
    let (mut frames, mut rest, mut at) = (Vec::new(), Vec::new(), 0);
    while let Some(word) = said.get(at) {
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

            None | Some(Frame::Past | Frame::News | Frame::Wonder | Frame::Above | Frame::Below) => {
                rest.push(Word { after_pause: false, after_stop: false, ..word.clone() });
                at += 1;
                continue;
            }
            // What leads into it goes with it: "ponme *un* aviso", "*and* tell me".
            Some(Frame::Tell | Frame::Ask | Frame::Watch) => {
                rest.pop_if(|last: &mut Word| {
                    ["un", "una", "a", "an", "y", "and"].contains(&last.text.as_str())
                });
            }
            Some(_) => {}
        }
        at += length;
    }
    (frames, rest)
}
