//! The likely readings of a question that was not answered, each as a question that would be.

use std::ops::Range;

use lienzo_shared::{
    Lang, api::conversation::Alternative, domain::untrusted::fold, messages, text::capitalize,
};

use super::{
    doubt::Doubt,
    language::{LINKS, PREPOSITIONS, Sentence, Span},
};
use crate::book_names::BookNames;

/// Names that are offered in place of one that was not found, and how alike they must be.
const NEAR_NAMES: usize = 2;
const LIKENESS: f64 = 0.84;

messages! {
    on(name): "en {name}", "on {name}";
}

pub fn likely(doubt: &Doubt, sentence: &Sentence, books: &BookNames, lang: Lang) -> Vec<Alternative> {
    let said =
        |words: &str| sentence.spans.iter().find(|span| span.name().is_some_and(|name| name.said == words));
    let without = |spans: &[&Span]| {
        rewritten(
            sentence,
            &spans.iter().map(|span| (led(sentence, span), String::new())).collect::<Vec<_>>(),
        )
    };
    let with = |span: &Span, name: &str| rewritten(sentence, &[(span.words.clone(), name.to_owned())]);
    let questions = match doubt {
        Doubt::LeftOver(_, spans) => vec![without(
            &sentence.spans.iter().filter(|span| spans.contains(&span.words)).collect::<Vec<_>>(),
        )],
        Doubt::NotFound(words) => {
            let near = |span| near_names(words, books, lang).into_iter().map(move |name| with(span, &name));
            said(words).into_iter().flat_map(|span| near(span).chain([without(&[span])])).collect()
        }
        Doubt::OnlyWider(words, wider) => {
            let others = sentence.spans.iter().filter(|span| span.is_known_name()).count() > 1;
            Vec::from_iter(
                said(words).map(|span| {
                    if others { without(&[span]) } else { with(span, &wider.label(books, lang)) }
                }),
            )
        }
        Doubt::Disjoint(one, other) => {
            [one, other].into_iter().filter_map(|words| Some(without(&[said(words)?]))).collect()
        }
        Doubt::Unsure(name) => vec![format!("{} {}", without(&[]), on(lang, name)), without(&[])],
        _ => Vec::new(),
    };
    let is_question = sentence.words.iter().any(|word| word.before_question_mark);
    let punctuated = |words: String| match (is_question, lang) {
        (false, _) => capitalize(&words),
        (true, Lang::Es) => format!("¿{}?", capitalize(&words)),
        (true, Lang::En) => format!("{}?", capitalize(&words)),
    };
    questions
        .into_iter()
        .map(punctuated)
        .map(|question| Alternative { label: question.clone(), question })
        .collect()
}

/// A span's words, with the prepositions and articles that lead to it.
fn led(sentence: &Sentence, span: &Span) -> Range<usize> {
    let leads = |at: &usize| {
        let word = sentence.text(Some(*at));
        let is_own =
            sentence.spans.iter().any(|other| other.words.contains(at) && !other.is(&["except", "or"]));
        !is_own
            && (PREPOSITIONS.contains(&word)
                || LINKS.contains(&word)
                || ["el", "la", "los", "las", "mi", "mis", "the", "my", "sin", "without"].contains(&word))
    };
    (0..span.words.start).rev().take_while(leads).last().unwrap_or(span.words.start)..span.words.end
}

/// The question without its asides, with some runs of words replaced.
fn rewritten(sentence: &Sentence, changes: &[(Range<usize>, String)]) -> String {
    let words = &sentence.words;
    let clause = |at: usize| words[..=at].iter().rposition(|word| word.after_pause).unwrap_or(0);
    let is_aside = |at: usize| {
        let own = sentence.spans.iter().filter(|span| clause(span.words.start) == clause(at));
        let end = own.clone().map(|span| span.words.end).max();
        let start = own.map(|span| led(sentence, span).start).min();
        let has_aside = sentence.asides.iter().any(|span| clause(span.words.start) == clause(at));
        start.zip(end).is_none_or(|(start, end)| has_aside && !(start..end).contains(&at))
    };
    let word = |at: usize| match changes.iter().find(|(run, _)| run.contains(&at)) {
        Some((run, name)) => {
            if at == run.start {
                name.clone()
            } else {
                String::new()
            }
        }
        None if is_aside(at) => String::new(),
        None => format!("{}{}", if words[at].is_tag { "#" } else { "" }, words[at].typed),
    };
    (0..words.len()).map(word).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn near_names(words: &str, books: &BookNames, lang: Lang) -> Vec<String> {
    let words = fold(words);
    let names = books
        .merchants
        .iter()
        .map(|it| it.name.as_str())
        .chain(books.categories.iter().map(|it| it.label(lang)));
    let mut near: Vec<_> = names
        .map(|name| (strsim::jaro_winkler(&words, &fold(name)), name))
        .filter(|(likeness, _)| *likeness > LIKENESS)
        .collect();
    near.sort_by(|one, other| other.0.total_cmp(&one.0));
    near.into_iter().take(NEAR_NAMES).map(|(_, name)| name.to_owned()).collect()
}
