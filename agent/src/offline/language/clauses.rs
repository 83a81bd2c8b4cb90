//! Tells a question from the chatter around it, and two questions from one.
//!
//! A clause that asks nothing, and has words that no question uses, is an aside. It is let go, unless it also has a
//! word that narrows, such as "excepto".

use lienzo_shared::Lang;

use super::{
    spans::{DAYS, PREPOSITIONS, Span, What, word_before},
    words::Word,
};

const QUESTIONS: [&str; 7] = ["how_much", "how_many", "what", "on_what", "where", "who", "when"];
const REQUESTS: [&str; 21] = [
    "how",
    "why",
    "show",
    "search",
    "table",
    "compare",
    "breakdown",
    "what_about",
    "put",
    "move",
    "classify",
    "edit",
    "send",
    "hide",
    "delete",
    "undo",
    "keep",
    "create",
    "afford",
    "advice",
    "always",
];
const NARROWING: [&str; 9] =
    ["except", "minus", "left_out", "only", "over", "under", "at_least", "at_most", "correction"];
const MEASURES: [&str; 7] = ["spend", "earn", "gain", "sell", "transactions", "profit", "cash_flow"];

/// These make a clause a statement of its own, and no mere condition of the question.
const STATEMENTS: [&str; 23] = [
    "fueron", "i", "we", "it", "he", "she", "they", "was", "were", "had", "am", "es", "era", "fue", "fui",
    "fuimos", "soy", "estoy", "tuve", "tuvimos", "aqui", "using", "haciendo",
];
/// "Total" and "por número de veces" ask for a figure, but open no question.
const NOUNS: [&str; 14] = [
    "contar", "numero", "number", "count", "total", "totals", "sum", "suma", "by", "por", "times", "veces",
    "cantidad", "conteo",
];

const AUXILIARIES: [&str; 10] = ["did", "do", "does", "have", "has", "am", "is", "are", "was", "were"];
/// With names, periods and amounts, these make up a condition: "sin renta y sin contar los domingos".
const CONDITIONS: [&str; 23] = [
    "except",
    "minus",
    "left_out",
    "only",
    "over",
    "under",
    "at_least",
    "at_most",
    "or_more",
    "or_less",
    "or",
    "together",
    "spend",
    "earn",
    "sell",
    "transactions",
    "category",
    "merchant",
    "account",
    "trend",
    "per_month",
    "average",
    "compare",
];

/// One question.
#[derive(Default)]
pub(super) struct Part {
    pub spans: Vec<Span>,
    pub asides: Vec<Span>,
}

fn is_chatter(span: &Span) -> bool {
    span.is_unknown() || matches!(span.what, What::Talk) || span.is(&["aside", "family"])
}

fn is_interrogative(words: &[Word], span: &Span) -> bool {
    span.is(&QUESTIONS) && !NOUNS.contains(&words[span.words.start].text.as_str())
}

fn asks(span: &Span) -> bool {
    span.is(&QUESTIONS) || span.is(&REQUESTS)
}

/// It says something about money, or about a subject of the app's.
fn has_content(span: &Span) -> bool {
    span.is_known_name() || span.is_period() || span.is(&MEASURES) || span.is_topic
}

fn pause_between(words: &[Word], before: &Span, next: &Span) -> bool {
    words[before.words.end.min(next.words.start)..=next.words.start].iter().any(|word| word.after_pause)
}

/// Clauses end at punctuation, before a "porque", and where chatter runs into the question.
fn clauses(words: &[Word], spans: Vec<Span>) -> Vec<Vec<Span>> {
    let mut all: Vec<Vec<Span>> = Vec::new();
    for span in spans {
        let goes_on = all.last().is_some_and(|clause| {
            let is_preamble = clause.iter().any(is_chatter) && !clause.iter().any(|it| it.is(&QUESTIONS));
            let is_aside = clause[0].cue() == "aside";
            !(clause.last().is_some_and(|last| pause_between(words, last, &span))
                || span.cue() == "aside"
                || is_preamble
                    && is_interrogative(words, &span)
                    && (span.cue() != "when" || !clause.iter().any(|it| it.is(&["how", "if"])))
                    && !clause.iter().any(|it| asks(it) && has_later_content(clause, it))
                || is_preamble && span.cue() == "show" && !clause.iter().any(has_content)
                || is_aside && span.is(&["except", "only"]))
        });
        match all.last_mut().filter(|_| goes_on) {
            Some(clause) => clause.push(span),
            None => all.push(vec![span]),
        }
    }
    all
}

fn has_later_content(clause: &[Span], span: &Span) -> bool {
    clause.iter().any(|later| later.words.start > span.words.start && has_content(later))
}

/// A run of spans between pauses.
struct Clause<'a> {
    spans: Vec<Span>,
    /// Of the whole message.
    words: &'a [Word],
}

impl Clause<'_> {
    fn has(&self, test: impl Fn(&Span) -> bool) -> bool {
        self.spans.iter().any(test)
    }

    fn first(&self) -> &Span {
        &self.spans[0]
    }

    /// With the filler from the pause before it to the one after.
    fn own_words(&self) -> &[Word] {
        let (start, end) = (self.first().words.start, self.spans[self.spans.len() - 1].words.end);
        let start = self.words[..=start].iter().rposition(|word| word.after_pause).unwrap_or(0);
        &self.words[start..end + self.words[end..].iter().take_while(|word| !word.after_pause).count()]
    }

    fn is_question(&self) -> bool {
        let own = self.own_words();
        self.has(|it| it.is(&QUESTIONS))
            || own.iter().take(3).any(|word| ["which", "what"].contains(&word.text.as_str()))
            || own.iter().any(|word| word.before_question_mark)
            || AUXILIARIES.contains(&own[0].text.as_str())
                && own.get(1).is_some_and(|word| ["i", "we", "my", "the"].contains(&word.text.as_str()))
    }

    /// The likelier that it is the question, the higher.
    fn weight(&self) -> (bool, bool, bool, bool, usize) {
        let (content, chatter) =
            (self.spans.iter().filter(|it| has_content(it)).count(), self.has(is_chatter));
        let is_asked = self.first().cue() != "aside" && (self.is_question() || self.has(asks));
        let is_interrogative = self.has(|it| is_interrogative(self.words, it))
            && self.own_words().iter().any(|word| word.before_question_mark);
        (
            is_asked && content > 0,
            self.is_question() && content > 0 && (is_interrogative || !chatter),
            is_asked && !chatter,
            !chatter && content > 0,
            content,
        )
    }

    /// It asks about money, and says of what or when.
    fn is_complete(&self) -> bool {
        self.has(asks)
            && self.has(|it| it.is(&MEASURES) || it.is(&["visit"]))
            && self.has(|it| it.is_period() || it.is_known_name())
    }

    /// "En la playa", or a name that is listed after one of the books'.
    fn is_fragment(&self, follows_a_name: bool) -> bool {
        let (first, own) = (self.first(), self.own_words());
        let (lead, word) = (word_before(self.words, first.words.start), &self.words[first.words.start]);
        let is_led = PREPOSITIONS.contains(&lead)
            && lead != "para"
            && own.iter().take(2).any(|word| word.text == lead)
            && !own.iter().any(|word| ["sorry", "you"].contains(&word.text.as_str()));
        let is_listed = follows_a_name
            && word.after_pause
            && !word.after_stop
            && word.typed.starts_with(char::is_uppercase);
        first.is_unknown()
            && !self.has(|it| matches!(it.what, What::Talk))
            && self.spans.len() < 3
            && first.words.len() < 3
            && (is_led || is_listed)
    }

    fn narrows(&self) -> bool {
        let at =
            self.spans.iter().position(|span| span.is(&NARROWING)).filter(|_| self.first().cue() != "aside");
        at.is_some_and(|at| {
            at < 2 || self.spans[at + 1..].iter().any(has_content) || self.spans[at].cue() == "left_out"
        })
    }

    fn is_statement(&self) -> bool {
        let states = |word: &Word| {
            STATEMENTS.contains(&word.text.as_str()) && (word.text != "he" || word.lang == Some(Lang::En))
        };
        !self.has(|it| asks(it) || it.is(&["if"]))
            && !self.is_question()
            && self.own_words().iter().any(states)
    }

    /// "No me des el promedio" and "no por monto" say what is not asked for.
    fn is_refusal(&self) -> bool {
        self.first().cue() == "not" && !self.has(|it| is_condition(it) || it.is(&["except", "left_out"]))
    }

    /// It tells why the person asks: "Los miércoles no doy consulta."
    fn is_story(&self, main: &Self) -> bool {
        let own = self.own_words();
        let is_before = self.first().words.start < main.first().words.start;
        let narrowing = self.spans.iter().position(|it| it.is(&NARROWING) && it.cue() != "only");
        let may_narrow = narrowing.is_some_and(|at| {
            self.spans[at + 1..].iter().any(|it| is_condition(it) || it.is(&["that"]))
                || at == 0
                || self.spans[at].cue() == "left_out" && at < 2
        });
        let is_only_conditions = self.spans.iter().all(|it| is_condition(it) || it.is(&CONDITIONS));
        own.len() > 3
            && (is_before || own[0].after_stop)
            && !is_only_conditions
            && (!may_narrow || main.has(|it| it.is(&["except"])))
            && !self.has(|it| it.is(&["if"]) || matches!(it.what, What::Number(_)))
            && self.first().cue() != "only"
            && !self.is_fragment(false)
            && !own.iter().any(|word| word.before_question_mark)
            && !self.first().is(&[
                "how_much",
                "how_many",
                "what",
                "on_what",
                "where",
                "show",
                "table",
                "breakdown",
                "compare",
            ])
    }

    /// "Vale, …", "Una más: …".
    fn is_interjection(&self, main: &Self) -> bool {
        self.spans.len() == 1
            && (self.first().is(&["price", "quit", "latest", "most"])
                || self.own_words().len() == 1
                    && self.own_words()[0].text == "super"
                    && !main.has(Span::is_period)
                    && main.has(|it| it.is(&NARROWING)))
            && self.first().words.start < main.first().words.start
    }

    /// It is a question too, though it is not the likeliest and may not be understood.
    fn is_asked_too(&self) -> bool {
        let opens = self.spans.iter().take(2).any(|it| is_interrogative(self.words, it))
            && self.first().cue() != "aside";
        let is_marked = self.own_words().iter().any(|word| word.before_question_mark)
            && self.has(Span::is_unknown)
            && self.spans.len() > 2;
        // "…, ¿de bistec o de pastor?"
        let offers = self.has(|it| it.is(&["or"]))
            && self.has(Span::is_unknown)
            && self.spans.len() == 3
            && self.own_words().iter().any(|word| word.before_question_mark);
        offers
            || opens
                && (self.has(|it| it.is(&MEASURES))
                    || self.first().is(&["how_much", "how_many"])
                    || is_marked)
    }
}

fn is_condition(span: &Span) -> bool {
    span.is_known_name()
        || span.is_period()
        || matches!(span.what, What::Number(_))
        || span.is(&DAYS)
        || span.is(&["business", "personal"])
}

/// `is_terse` lets go of every clause that may be a story, and not only of those around a complete question.
pub(super) fn parts(words: &[Word], spans: Vec<Span>, is_terse: bool) -> Vec<Part> {
    let clauses: Vec<_> = clauses(words, spans).into_iter().map(|spans| Clause { spans, words }).collect();
    let mut whole = Part::default();
    let Some(main) = clauses.iter().rev().max_by_key(|clause| clause.weight()) else { return vec![whole] };
    for clause in &clauses {
        let is_condition = !clause.has(is_chatter) && !clause.is_statement()
            || clause.narrows()
            || clause.is_fragment(whole.spans.last().is_some_and(Span::is_known_name));
        let is_story =
            (is_terse || main.is_complete()) && clause.is_story(main) || clause.is_interjection(main);
        let is_kept = std::ptr::eq(clause, main)
            || !is_story && !clause.is_refusal() && (is_condition || clause.is_asked_too());
        if is_kept { &mut whole.spans } else { &mut whole.asides }.extend(clause.spans.iter().cloned());
    }
    whole.spans.retain(|span| !matches!(span.what, What::Talk) && span.cue() != "aside");
    split(words, whole)
}

/// Cuts before each later question word that "y" or a stop leads to.
fn split(words: &[Word], whole: Part) -> Vec<Part> {
    let mut parts = vec![Part { spans: Vec::new(), asides: whole.asides }];
    for (index, span) in whole.spans.iter().enumerate() {
        let Some(current) = parts.last_mut() else { break };
        let earlier = current.spans.iter().rfind(|it| it.cue() != "also");
        let between = earlier
            .map_or(&[][..], |earlier| &words[earlier.words.end.min(span.words.start)..=span.words.start]);
        let is_joined = between
            .iter()
            .any(|word| ["y", "and", "tambien", "also", "ademas"].contains(&word.text.as_str()));
        let follows_a_question =
            between.iter().any(|word| word.after_pause) && current.spans.iter().any(|it| it.is(&QUESTIONS));
        let is_own = |it: &Span| {
            has_content(it) && !it.is(&["share", "compare", "margin"]) || it.is(&["when", "where", "on_what"])
        };
        let asks_for_a_sum =
            span.cue() == "how_much" && current.spans.iter().any(|it| it.is(&["how_many", "when", "often"]));
        let is_another = is_interrogative(words, span)
            && (is_joined || follows_a_question)
            && current.spans.iter().any(has_content)
            && (whole.spans[index..].iter().any(is_own) || asks_for_a_sum);
        if is_another {
            parts.push(Part::default());
        }
        parts.last_mut().into_iter().for_each(|part| part.spans.push(span.clone()));
    }
    // "¿Cuánto gasté en Zara y cuánto en Coppel en 2026?" names its period once.
    for index in (1..parts.len()).rev() {
        let later = parts[index].spans.clone();
        let own = &mut parts[index - 1].spans;
        let says_nothing = !own.iter().any(|it| it.is_period() || it.is_known_name() || it.is(&MEASURES));
        if !own.iter().any(|it| it.is_period() || it.is(&["latest", "have", "debt", "balance"])) {
            own.extend(
                later
                    .into_iter()
                    .filter(|it| it.is_period() || says_nothing && (it.is_known_name() || it.is(&MEASURES))),
            );
        }
    }
    parts
}
