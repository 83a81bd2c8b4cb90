//! Settles the words that mean something else in the company of others, by the rules in `data/words/senses.toml`.

use std::{collections::HashMap, sync::LazyLock};

use lienzo_shared::Lang;
use serde::Deserialize;

use super::{
    Name,
    lexicon::{LEXICON, Meaning, built_in},
    spans::{DAYS, PREPOSITIONS, Span, What, word_before},
    words::{Word, items},
};

static RULES: LazyLock<Rules> = LazyLock::new(|| built_in(include_str!("../../../data/words/senses.toml")));

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Rules {
    /// What a span is, the conditions, and what it then means.
    senses: Vec<[String; 3]>,
    classes: HashMap<String, String>,
}

pub(super) fn settle(words: &[Word], spans: &mut Vec<Span>) {
    let senses: Vec<_> = (0..spans.len()).map(|at| Place { words, spans, at }.sense()).collect();
    for (span, sense) in spans.iter_mut().zip(senses) {
        if let Some(cue) = sense {
            (span.what, span.is_topic) = (What::Cue(cue), false);
        }
    }
    spans.retain(|span| !matches!(span.what, What::Cue("")));
}

/// Whether it is of any of these classes, cues or topics.
fn is_any(span: &Span, classes: &str) -> bool {
    let name = |test: fn(&Name) -> bool| span.name().is_some_and(test);
    items(classes).any(|class| match class {
        "name" => span.name().is_some(),
        "known" => span.is_known_name(),
        "unknown" => span.is_unknown(),
        "account_name" => name(Name::is_account),
        "cash_name" => name(Name::is_cash),
        "salary" => name(Name::is_salary),
        "school" => name(|name| name.may_be("education")),
        "merchant_name" => name(|name| name.merchants() > 0),
        "goal_name" => name(|name| name.goal.is_some()),
        "carrier" => name(|name| name.is_carrier),
        "part" => name(|name| name.wider.is_some()),
        "period" => span.is_period(),
        "days" => matches!(&span.what, What::Period(when) if when.period.days() <= 16),
        "verb" => name(|name| {
            !name.known && ["ar", "er", "ir", "rme", "rse"].iter().any(|end| name.said.ends_with(end))
        }),
        "number" => matches!(span.what, What::Number(_)),
        "topic" => span.is_topic,
        _ => RULES.classes.get(class).map_or_else(|| span.is(&[class]), |all| is_any(span, all)),
    })
}

/// One span, in its message.
struct Place<'a> {
    words: &'a [Word],
    spans: &'a [Span],
    at: usize,
}

impl Place<'_> {
    fn sense(&self) -> Option<&'static str> {
        let span = &self.spans[self.at];
        let is_about = |kinds: &str| {
            if span.cue().is_empty() {
                is_any(span, kinds)
            } else {
                items(kinds).any(|cue| cue == span.cue())
            }
        };
        let holds = |condition: &str| {
            let plain = condition.trim_start_matches('!');
            let (test, choices) = plain.split_once(':').unwrap_or((plain, ""));
            self.passes(test, choices) == Some(plain == condition)
        };
        let rule = RULES
            .senses
            .iter()
            .find(|[kinds, conditions, _]| is_about(kinds) && conditions.split_whitespace().all(holds));
        rule.map(|[.., sense]| sense.as_str())
    }

    /// `None` for a test that there is not.
    fn passes(&self, test: &str, choices: &str) -> Option<bool> {
        let Self { words, spans, at } = *self;
        let (own, previous, next) = (&spans[at].words, spans[..at].last(), spans.get(at + 1));
        let is_listed = |text: &str| items(choices).any(|choice| choice == text);
        let is_one = |span: &Span| is_any(span, choices);
        let pauses = |from: usize, to: usize| words[from..=to].iter().any(|word| word.after_pause);
        Some(match test {
            "first" => is_listed(&words[own.start].text),
            "last" => is_listed(&words[own.end - 1].text),
            "typed" => is_listed(&words[own.start].typed),
            "lead" => is_listed(word_before(words, own.start)),
            "then" => words.get(own.end).is_some_and(|word| is_listed(&word.text)),
            "word" => words.iter().any(|word| is_listed(&word.text)),
            "later" => words[own.end..].iter().any(|word| is_listed(&word.text)),
            "has" => spans.iter().any(is_one),
            "prev" => previous.is_some_and(is_one),
            "next" => next.is_some_and(|it| {
                is_one(it) && it.words.start <= own.end + if choices == "number" { 1 } else { 4 }
            }),
            "after" => previous.is_some_and(|it| is_one(it) && it.words.end == own.start),
            "before" => next.is_some_and(|it| is_one(it) && it.words.start == own.end),
            "reaches" => (spans[at + 1..].iter().find(|it| !is_any(it, "passed_over")))
                .is_some_and(|it| is_one(it) && !pauses(own.end, it.words.start)),
            "english" => words[own.start].lang == Some(Lang::En),
            "leading" => at == 0,
            "opens" => previous.is_none_or(|it| pauses(it.words.end, own.start)),
            "closes" => words.get(own.end).is_none_or(|word| word.after_pause),
            "asks" => opens_a_question(words, spans, at),
            "object" => next.is_some_and(|next| is_direct_object(words, &spans[at], next)),
            "stranded" => has_stranded_on(words, spans),
            _ => return None,
        })
    }
}

fn is_filler(word: &Word) -> bool {
    matches!(LEXICON.meanings.of(word), Some(Meaning::Filler)) || word.taken
}

fn is_direct_object(words: &[Word], span: &Span, next: &Span) -> bool {
    let between = &words[span.words.end..next.words.start.max(span.words.end)];
    let is_thing = next.is_known_name() || next.is_period() || next.is(&DAYS);
    let is_led = between.first().is_some_and(|word| {
        PREPOSITIONS.contains(&word.text.as_str()) || word.text == "que" || word.text == "than"
    });
    let is_dated = next.is_period()
        && between.is_empty()
        && !["menos", "minus"].contains(&words[span.words.start].text.as_str())
        || next.is_period()
            && ["este", "esta", "this", "last", "de", "del", "en"]
                .contains(&words[next.words.start].text.as_str());
    is_thing && !is_led && !is_dated && between.len() < 4
}

fn opens_a_question(words: &[Word], spans: &[Span], at: usize) -> bool {
    let start = spans[at].words.start;
    let clause = words[..=start].iter().rposition(|word| word.after_pause).unwrap_or(0);
    let is_first = !spans[..at].iter().any(|span| {
        span.words.start >= clause
            && !span.is(&["show", "hello", "want", "need", "thanks"])
            && !span.is_period()
    });
    let before_unit = spans.get(at + 1).is_some_and(|next| {
        next.words.start == spans[at].words.end
            && next.is(&[
                "month", "week", "day", "weekday", "quarter", "quincena", "year", "category", "merchant",
                "account",
            ])
    });
    is_first
        && (words[clause..start].iter().all(is_filler)
            && !words[clause..start].iter().any(|word| word.text == "lo")
            || at > 0 && spans[at - 1].cue() == "show" && spans[at - 1].words.end == start)
        || before_unit
}

/// "What am I spending my money on?"
fn has_stranded_on(words: &[Word], spans: &[Span]) -> bool {
    let Some(on) = words.iter().rposition(|word| word.text == "on") else { return false };
    let in_phrase = spans.iter().any(|span| span.words.contains(&on) && span.words.end > on + 1);
    let next = spans
        .iter()
        .find(|span| span.words.start > on)
        .filter(|_| !words.get(on + 1).is_some_and(|word| word.after_pause));
    let is_object = |span: &Span| match &span.what {
        What::Period(when) => when.period.days() == 1 && !when.said.ends_with("erday"),
        What::Cue(cue) => !["most", "less", "lately", "thanks", "overall"].contains(cue),
        _ => true,
    };
    !in_phrase && !next.is_some_and(is_object)
}

#[cfg(test)]
mod tests {
    use super::{super::words::split, *};

    #[test]
    fn every_rule_uses_tests_that_there_are() {
        let span = Span { what: What::Talk, words: 0..1, is_topic: false, namesake: None };
        let place = Place { words: &split("hola"), spans: &[span], at: 0 };
        assert!(RULES.senses.len() > 50);
        for condition in RULES.senses.iter().flat_map(|[_, conditions, _]| conditions.split_whitespace()) {
            let test = condition.trim_start_matches('!').split(':').next().unwrap();
            assert!(place.passes(test, "").is_some(), "{condition}");
        }
    }
}
