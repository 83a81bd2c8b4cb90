//! Turns words into the tokens that the grammar of periods reads.

use std::ops::Range;

use lienzo_shared::Date;
use rust_decimal::prelude::ToPrimitive;

use super::{
    lexicon::{LEXICON, Meaning},
    when::{Stretch, Unit},
    words::Word,
};

/// A word or phrase, as the grammar of periods sees it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    /// A class of `[time]` in the lexicon, or nothing.
    Class(&'a str),
    Month(i8),
    /// From Monday, which is zero.
    Weekday(i8),
    Unit(Unit),
    Ordinal(i64),
    Number(i64),
    Year(i16),
    Written(Stretch),
}

use Token::{Class, Month, Number, Ordinal, Weekday, Written, Year};

const PICKS: [&str; 13] =
    ["por", "cada", "que", "cual", "mejor", "peor", "per", "by", "each", "which", "what", "best", "worst"];
pub(super) const OF: Token = Class("of");

/// Each token with its words.
pub(super) fn read(words: &[Word], today: Date) -> Vec<(Token<'static>, Range<usize>)> {
    with_units(tokens(words, today))
}

/// Gives an ordinal the unit that another has: "del segundo al tercer trimestre", "la primera quincena de mayo o la
/// segunda".
fn with_units(mut all: Vec<(Token<'static>, Range<usize>)>) -> Vec<(Token<'static>, Range<usize>)> {
    let tokens: Vec<_> = all.iter().map(|(token, _)| *token).collect();
    let unit = |at: usize| match tokens[at..] {
        [Ordinal(_), Token::Unit(Unit::Quincena | Unit::Week | Unit::Half), OF, Month(_), ..] => {
            Some(at + 1..at + 4)
        }
        [Ordinal(_), Token::Unit(Unit::Quarter | Unit::Half | Unit::TwoMonths | Unit::FourMonths), ..] => {
            Some(at + 1..at + 2)
        }
        _ => None,
    };
    let Some(lent) = (0..tokens.len()).find_map(unit) else { return all };
    let is_bare = |at: usize| {
        let is_led = at > 0
            && matches!(tokens[at - 1], Class("the" | "of" | "to" | "and" | "between" | "from" | "in"))
            || at == lent.end + 1;
        let stands_alone =
            at.abs_diff(lent.start) < 6 && at < lent.start && !tokens[at..lent.start].contains(&Class("in"))
                || matches!(tokens[at + 1..], [] | [OF, Year(_) | Class("this"), ..] | [Year(_), ..])
                || all.get(at + 1).is_some_and(|(_, span)| span.is_empty());
        matches!(tokens[at], Ordinal(_))
            && is_led
            && stands_alone
            && !matches!(tokens.get(at + 1), Some(Token::Unit(_)))
    };
    for at in (0..tokens.len()).rev().filter(|&at| is_bare(at)).collect::<Vec<_>>() {
        let end = all[at].1.end;
        all.splice(at + 1..at + 1, tokens[lent.clone()].iter().map(|token| (*token, end..end)));
    }
    all
}

fn tokens(words: &[Word], today: Date) -> Vec<(Token<'static>, Range<usize>)> {
    let mut tokens: Vec<(Token, Range<usize>)> = Vec::new();
    let mut at = 0;
    while let Some(word) = words.get(at) {
        let (length, class) =
            LEXICON.time.longest(&words[at..]).map_or((1, ""), |(n, class)| (n, class.as_str()));
        let text =
            |index: Option<usize>| index.and_then(|index| words.get(index)).map_or("", |word| &word.text);
        let (before, after) = (text(at.checked_sub(1)), text(Some(at + length)));
        let unit_follows = LEXICON.time.get(after).is_some_and(|class| Unit::named(class).is_some());
        let indexed = |prefix| class.strip_prefix(prefix).and_then(|index: &str| index.parse::<i8>().ok());
        let ordinal = ["first", "second", "third", "fourth"].iter().position(|name| *name == class);
        let token = match (class, word.text.as_str()) {
            (_, "a" | "one") | ("one", _) if unit_follows => Class("one"),
            ("couple", _) => Number(2),
            ("few", _) => Number(3),
            ("ago", _) if !matches!(tokens.last(), Some((Token::Unit(_), _))) => Month(8),
            // In "por mes de enero a junio" the month is no part of the period.
            ("month", _)
                if ["de", "of"].contains(&after)
                    && (PICKS.contains(&before) || before == "al" && text(Some(at + 3)) == "a") =>
            {
                Class("")
            }
            (_, "may") if before == "i" || after == "i" && !words[at + 1].after_pause => Class(""),
            (_, "uno" | "una") if before == "por" || after == "por" => Class(""),
            (_, "weekend") if before != "last" && before != "this" && describes(words.get(at + 1)) => {
                Class("")
            }
            (_, "ever") if after == "so" || before == "you" => Class(""),
            (_, "first") if after == "time" => Class(""),
            (_, "h1" | "h2" | "s1" | "s2") => {
                Stretch::part_of_year(1 + i64::from(word.text.ends_with('2')), 6).map_or(Class(""), Written)
            }
            // "Más de 2000" is an amount, and "en el dos mil veinticinco" a year.
            _ if word.number.is_some() && is_amount(words, at) => Class(""),
            _ if word.typed.contains(" mil ") && ["en", "el", "del", "ano"].contains(&before) => {
                figure(&Word { money: false, ..word.clone() }, today).unwrap_or(Class(""))
            }
            (_, "mar") if ["al", "el"].contains(&before) => Class(""),
            (_, "1st" | "2nd" | "3rd" | "4th") if unit_follows => Ordinal(whole(word).unwrap_or(1)),
            _ => (indexed("m").map(Month))
                .or(indexed("d")
                    .filter(|_| !["los", "puros", "every", "each", "cada", "en"].contains(&before))
                    .map(|day| Weekday(day - 1)))
                .or(Unit::named(class).map(Token::Unit))
                .or(ordinal.map(|index| Ordinal(index as i64 + 1)))
                .or_else(|| figure(word, today))
                .unwrap_or(Class(class)),
        };
        // Punctuation ends a period, but not between a day and its year.
        if word.after_pause && !matches!(token, Year(_)) || word.after_stop {
            tokens.push((Class(""), at..at));
        }
        if word.after_dash && matches!((tokens.last(), token), (Some((Month(_) | Year(_), _)), Month(_))) {
            tokens.push((Class("to"), at..at));
        }
        tokens.push((token, at..at + length));
        at += length;
    }
    tokens
}

/// In "the weekend orders" the word before this one says which, and not when.
fn describes(next: Option<&Word>) -> bool {
    next.filter(|next| !next.after_pause)
        .is_some_and(|next| next.text == "ones" || LEXICON.meanings.of(next) != Some(&Meaning::Filler))
}

fn is_amount(words: &[Word], at: usize) -> bool {
    let led =
        |start: usize| LEXICON.meanings.longest(&words[start..]).filter(|(length, _)| start + length == at);
    let is_bound = |meaning: &Meaning| matches!(meaning, Meaning::Cue(cue) | Meaning::Topic(cue) if ["over", "under", "at_least", "at_most"].contains(&cue.as_str()));
    let is_a_date = ["than", "que", "partir", "over", "maximo", "minimo"]
        .iter()
        .any(|word| words[at.saturating_sub(2)..at].iter().any(|it| it.text == *word))
        && words[at].number.is_some_and(|number| number > 2010.into() && number < 2040.into())
        || words.get(at + 1).is_some_and(|next| {
            LEXICON.time.get(&next.text).is_some_and(|class| Unit::named(class).is_some())
        });
    !is_a_date && (at.saturating_sub(4)..at).filter_map(led).any(|(_, meaning)| is_bound(meaning))
}

fn whole(word: &Word) -> Option<i64> {
    word.number.filter(|number| number.is_integer() && !word.money)?.to_i64()
}

/// A number, a year, or a date in figures, with the day before the month.
fn figure(word: &Word, today: Date) -> Option<Token<'static>> {
    if let Some(number) = whole(word) {
        let year = i16::try_from(number).ok().filter(|year| (-20..=40).contains(&(year - today.year())));
        return year.map(Year).or((1..=1000).contains(&number).then_some(Number(number)));
    }
    if let Some(quarter @ 1..=4) = word.text.strip_prefix(['q', 't']).and_then(|digit| digit.parse().ok()) {
        return Stretch::part_of_year(quarter, 3).map(Written);
    }
    let parts: Vec<i16> = word.text.split(['/', '-']).map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let small = |part: i16| i8::try_from(part).ok();
    let day = |day, month| Stretch::day(small(month)?, small(day)?);
    let stretch = match parts[..] {
        [year @ 1900..=9999, month, date] | [date, month, year @ 1900..=9999] => {
            day(date, month)?.in_year(year)?
        }
        [date, month, year @ 0..100] => day(date, month)?.in_year(2000 + year)?,
        [year @ 1900..=9999, month] | [month, year @ 1900..=9999] => {
            Stretch::month(small(month)?)?.in_year(year)?
        }
        [date, month] if word.text.contains('/') => day(date, month)?,
        _ => return None,
    };
    Some(Written(stretch))
}
