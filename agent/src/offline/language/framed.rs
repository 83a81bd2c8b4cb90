//! Parts a message into the frame of a watch and the words that say what to watch.

use lienzo_shared::Date;

use super::{
    Sentence, Span, Vocabulary, What,
    clauses::Part,
    context,
    lexicon::{Frame, LEXICON, Meaning},
    spans,
    words::Word,
};

/// Before one of [`ITEMS`], these make a bound be on each one.
const ANY_ONE: &str = "un una algun alguna cualquier solo sola a any one single";
const ITEMS: &str = "sola cargo cobro compra gasto pago movimiento ticket consumo charge purchase expense payment transaction bill";
const NARROWING: [&str; 4] = ["except", "minus", "left_out", "only"];

pub(super) struct Framed<'a> {
    pub said: Vec<Word>,
    frames: Vec<Frame>,
    /// Without the frames. A bound is left in one spelling, so that the amount after it is not taken for a year.
    pub rest: Vec<Word>,
    around: Vec<Word>,
    vocabulary: &'a Vocabulary<'a>,
    today: Date,
}

impl<'a> Framed<'a> {
    pub fn of(said: Vec<Word>, vocabulary: &'a Vocabulary<'a>, today: Date) -> Self {
        use Frame::*;
        let (core, around) = core_of(&said);
        let ((mut frames, rest), (framing, around)) = (unframed(&core), unframed(&around));
        let counts =
            |it: &Frame| matches!(it, Tell | Ask | Watch | If | Later | Balance | Remove | Pause | Wonder);
        frames.extend(framing.into_iter().filter(counts));
        Self { said, frames, rest, around, vocabulary, today }
    }

    pub fn has(&self, any: &[Frame]) -> bool {
        self.frames.iter().any(|frame| any.contains(frame))
    }

    /// `any` has spaces between its words.
    pub fn says(&self, any: &str) -> bool {
        self.said.iter().any(|word| is_among(word, any))
    }

    /// The rest, with the spans that `keeps` picks.
    pub fn sentence(&self, keeps: impl Fn(&Span) -> bool) -> Sentence {
        self.read(self.rest.clone(), keeps)
    }

    fn read(&self, words: Vec<Word>, keeps: impl Fn(&Span) -> bool) -> Sentence {
        let (words, mut spans) = spans::find(words, self.vocabulary, self.today);
        context::settle(&words, &mut spans);
        spans.retain(keeps);
        Sentence::of(words, Part { spans, asides: Vec::new() }, self.today)
    }

    pub fn insert(&mut self, at: usize, words: &str) {
        self.rest.splice(at..at, words.split(' ').map(canonical));
    }

    /// Where the rest lacks a subject or a period, it takes those of the words around it.
    pub fn borrow_from_around(&mut self) {
        let (around, core) = (self.read(self.around.clone(), |_| true), self.sentence(|_| true));
        let has_subject = core.spans.iter().any(|it| it.is_known_name() || it.namesake.is_some())
            || core.has_word(&["gastos", "compras", "spending", "total", "saldo", "balance"]);
        let is_lent = |span: &&Span| match &span.what {
            What::Period(when) => core.slots.periods.is_empty() && !when.is_future,
            What::Name(name) => name.known && name.goal.is_none() && !has_subject,
            _ if span.is(&["recurring", "earn", "sell"]) => !has_subject,
            _ => span.is(&["business"]) || span.is(&spans::DAYS) || span.cue().starts_with("per_"),
        };
        for span in around.spans.iter().filter(is_lent) {
            let words = &around.words[span.words.clone()];
            self.rest.extend(span.name().map(|_| canonical("en")));
            self.rest.extend(words.iter().map(|word| Word { taken: false, ..word.clone() }));
        }
    }

    /// Takes out "un solo cargo" or "any one charge", and says whether it was there.
    pub fn take_any_one(&mut self) -> bool {
        let (words, is_any) = (&mut self.rest, |word: &Word| is_among(word, ANY_ONE));
        let is_item =
            |&at: &usize| is_among(&words[at], ITEMS) && words[at.saturating_sub(2)..at].iter().any(is_any);
        let Some(at) = (0..words.len()).find(is_item) else { return false };
        words.remove(at);
        words.retain(|word| !is_any(word));
        true
    }
}

fn is_among(word: &Word, any: &str) -> bool {
    any.split(' ').any(|it| it == word.text)
}

fn is_a_number(word: &Word) -> bool {
    word.text.starts_with(|it: char| it.is_ascii_digit())
        || LEXICON.numbers.contains_key(&word.text) && !is_among(word, "un una one a once")
        || is_among(word, "mil medio")
}

fn canonical(text: &str) -> Word {
    Word { text: text.into(), is_symbol: true, ..Word::default() }
}

/// The words that say what to watch, and those around them. The first run from the "if" that leads to the amount, up
/// to a clause that only orders or explains. A clause that leaves something out is always among them.
fn core_of(said: &[Word]) -> (Vec<Word>, Vec<Word>) {
    use Frame::*;
    let Some(number) = said.iter().rposition(is_a_number) else { return (said.to_vec(), Vec::new()) };
    let is_frame = |at: usize, any: &[Frame]| {
        LEXICON.frames.longest(&said[at..]).is_some_and(|(_, it)| any.contains(it))
    };
    let means = |at: usize, any: &[&str]| match LEXICON.meanings.longest(&said[at..]) {
        Some((_, Meaning::Cue(cue) | Meaning::Topic(cue))) => any.contains(&cue.as_str()),
        _ => false,
    };
    let clause = (1..=number).rfind(|&at| said[at].after_pause).unwrap_or(0);
    let start = (0..number).find(|&at| is_frame(at, &[If, Later])).unwrap_or(clause);
    let opens =
        |at: usize| at == 0 || said[at].after_pause || (0..at).any(|before| is_frame(before, &[Tell]));
    let start = if (0..start).any(|at| opens(at) && means(at, &NARROWING)) { 0 } else { start };
    let orders = |at: usize| {
        (at..said.len()).any(|it| is_frame(it, &[Tell, Ask]))
            || said.len() - at <= 3 && said[at..].iter().any(|it| it.text == "me")
    };
    let ends = |&at: &usize| {
        said[at].after_pause && orders(at)
            || means(at, &["aside"])
            || is_frame(at, &[If, Later]) && at + 4 >= said.len()
    };
    let end =
        (number + 1..said.len()).find(ends).filter(|&end| !(end..said.len()).any(|at| means(at, &NARROWING)));
    let end = end.unwrap_or(said.len());
    (said[start..end].to_vec(), [&said[..start], &said[end..]].concat())
}

fn unframed(said: &[Word]) -> (Vec<Frame>, Vec<Word>) {
    use Frame::*;
    let (mut frames, mut rest, mut at) = (Vec::new(), Vec::new(), 0);
    while let Some(word) = said.get(at) {
        let (length, frame) =
            LEXICON.frames.longest(&said[at..]).map_or((1, None), |(length, &frame)| (length, Some(frame)));
        let next = said[at + length..].iter().find(|word| !is_among(word, "los las de the a mxn"));
        let frame = frame.filter(|it| !matches!(it, Above | Below) || next.is_some_and(is_a_number));
        frames.extend(frame);
        match frame {
            Some(Above | Below) => rest.push(canonical("over")),
            None | Some(Past | News | Wonder) => {
                rest.push(Word { after_pause: false, after_stop: false, ..word.clone() });
                at += 1;
                continue;
            }
            // What leads into it goes with it: "ponme *un* aviso", "*and* tell me".
            Some(Tell | Ask | Watch) => drop(rest.pop_if(|last| is_among(last, "un una a an y and"))),
            Some(_) => {}
        }
        at += length;
    }
    (frames, rest)
}
