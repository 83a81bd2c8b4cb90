//! Finds the periods in a question: "en agosto", "de marzo a mayo", "últimos 90 días".

use std::ops::Range;

use lienzo_shared::{
    Date, Period,
    domain::{calendar, calendar::add_days},
};
use rust_decimal::prelude::ToPrimitive;

use super::{
    lexicon::LEXICON,
    when::{Shift, Stretch, Unit, When},
    words::{Word, quote},
};

/// A word or phrase, as the grammar of periods sees it.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Token<'a> {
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

const OF: Token = Class("of");

/// The periods that the words name, in order. Their words are marked as taken.
pub fn find(words: &mut [Word], today: Date) -> Vec<When> {
    let (tokens, spans): (Vec<_>, Vec<_>) = tokens(words, today).into_iter().unzip();
    let mut found: Vec<(Stretch, Option<Stretch>, Range<usize>)> = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let Some((first, last, length)) =
            range(&tokens[at..], today).or_else(|| elided(&tokens[at..], found.last()?.0, today))
        else {
            at += 1;
            continue;
        };
        found.push((first, last, spans[at].start..spans[at + length - 1].end));
        at += length;
    }
    let mut whens: Vec<When> = Vec::new();
    for (first, last, span) in found.into_iter().rev() {
        let said = quote(words, span.clone());
        words[span].iter_mut().for_each(|word| word.taken = true);
        whens.insert(0, When::new(said, first, last, whens.first(), today));
    }
    whens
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
            (_, "may") if after == "i" => Class(""),
            (_, "mar") if ["al", "el"].contains(&before) => Class(""),
            (_, "1st" | "2nd" | "3rd" | "4th") if unit_follows => Ordinal(whole(word).unwrap_or(1)),
            _ => (indexed("m").map(Month))
                .or(indexed("d").filter(|_| before != "los").map(|day| Weekday(day - 1)))
                .or(Unit::named(class).map(Token::Unit))
                .or(ordinal.map(|index| Ordinal(index as i64 + 1)))
                .or_else(|| figure(word, today))
                .unwrap_or(Class(class)),
        };
        if word.after_dash && matches!((tokens.last(), token), (Some((Month(_) | Year(_), _)), Month(_))) {
            tokens.push((Class("to"), at..at));
        }
        tokens.push((token, at..at + length));
        at += length;
    }
    tokens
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

/// A period, or the two ends of one, and how many tokens it takes.
fn range(tokens: &[Token], today: Date) -> Option<(Stretch, Option<Stretch>, usize)> {
    let opener = match tokens.first()? {
        Class(opener @ ("of" | "from" | "since" | "between" | "until" | "before" | "after")) => *opener,
        _ => "",
    };
    let mut at = usize::from(!opener.is_empty());
    at += usize::from(at == 1 && tokens.get(at) == Some(&Class("the")));
    let links = |token: &Token| {
        matches!(token, Class("to" | "until")) || *token == Class("and") && opener == "between"
    };
    let end_after = |link: usize| {
        let start = link + 1 + usize::from(tokens.get(link + 1) == Some(&Class("the")));
        let (last, length) = single(tokens.get(start..).filter(|_| links(&tokens[link]))?, today)?;
        Some((last, start + length))
    };
    // "Del 1 al 15 de agosto", "August 1 to 15".
    if let [Number(day) | Ordinal(day), _, ..] = tokens.get(at..)?
        && let Some((last, length)) = end_after(at + 1)
    {
        return Some((last.with_day(*day)?, Some(last), length));
    }
    let (first, length) = single(&tokens[at..], today)?;
    at += length;
    if let Some((last, length)) = end_after(at).filter(|(last, _)| !matches!(last, Stretch::Shifted(..))) {
        return Some((first, Some(last), length));
    }
    if let [link, Number(day), ..] = &tokens[at..]
        && let Some(last) = first.with_day(*day).filter(|_| links(link))
    {
        return Some((first, Some(last), at + 2));
    }
    let period = first.latest(today);
    let fixed = |from: Date, to: Date| Stretch::Fixed(Period::new(from, to.max(from)));
    Some(match opener {
        _ if tokens.get(at) == Some(&Class("onwards")) && period.to < today => {
            (fixed(period.from, today), None, at + 1)
        }
        "since" => (fixed(period.from, today), None, at),
        "after" => (fixed(add_days(period.to, 1), today), None, at),
        "until" => (Stretch::Until(period.to, first.next(today).to), None, at),
        "before" => {
            (Stretch::Until(add_days(period.from, -1), add_days(first.next(today).from, -1)), None, at)
        }
        _ => (first, None, at),
    })
}

/// A period whose unit goes without saying after another: "este mes contra el pasado", "el segundo trimestre y
/// el primero".
fn elided(tokens: &[Token], before: Stretch, today: Date) -> Option<(Stretch, Option<Stretch>, usize)> {
    let previous = Stretch::Shifted(Shift::Previous, Unit::Month);
    let (stretch, length) = match tokens {
        [Class("the" | "of" | "to"), Class("past" | "previous"), ..] => (previous, 2),
        [Class("last")] => (previous, 1),
        [Class("the" | "of" | "to"), Ordinal(nth)] => {
            let before = before.latest(today);
            let months = before.whole_months().filter(|months| [3, 6].contains(months))?;
            (Stretch::part_of_year(*nth, months)?.in_year(before.from.year())?, 2)
        }
        _ => return None,
    };
    Some((stretch, None, length))
}

fn single(tokens: &[Token], today: Date) -> Option<(Stretch, usize)> {
    dated(tokens, today).or_else(|| relative(tokens, today))
}

/// A part of a year, with its year if one follows.
fn dated(tokens: &[Token], today: Date) -> Option<(Stretch, usize)> {
    let day = |month: &i8, day: &i64| Stretch::day(*month, i8::try_from(*day).ok()?);
    let (stretch, length) = match tokens {
        [Class("past" | "this"), Token::Unit(Unit::Month), OF, Month(_), ..]
        | [Class("past" | "this"), Month(_), ..]
        | [Class("this"), Year(_), ..] => {
            return dated(&tokens[1..], today).map(|(stretch, length)| (stretch, length + 1));
        }
        [Ordinal(1), Number(count @ 1..=12), Token::Unit(Unit::Month), ..] => {
            (Stretch::part_of_year(1, *count)?, 3)
        }
        [Token::Unit(Unit::Month | Unit::Day | Unit::Year), OF, Month(_), ..] => {
            return dated(&tokens[2..], today).map(|(stretch, length)| (stretch, length + 2));
        }
        [
            Token::Unit(Unit::Day | Unit::Year) | Weekday(_) | Class("last"),
            Number(_) | Year(_) | Month(_),
            ..,
        ] => {
            return dated(&tokens[1..], today).map(|(stretch, length)| (stretch, length + 1));
        }
        [Year(year), ..] => return Some((Stretch::Fixed(Period::year_of(calendar::date(*year, 1, 1)?)), 1)),
        [Number(date) | Ordinal(date), OF, Month(month), ..] => (day(month, date)?, 3),
        [Number(date), Month(month), ..] => (day(month, date)?, 2),
        [Month(month), Number(date @ 1..=31) | Ordinal(date), rest @ ..]
            if !matches!(rest, [Token::Unit(_), ..]) =>
        {
            (day(month, date)?, 2)
        }
        [Month(month), ..] => (Stretch::month(*month)?, 1),
        [Written(stretch), ..] => (*stretch, 1),
        [Class("spring"), ..] => (Stretch::months(3, 5)?, 1),
        [Class("autumn"), ..] => (Stretch::months(9, 11)?, 1),
        [Class("summer"), ..] => (Stretch::months(6, 8)?, 1),
        [
            which @ (Ordinal(_) | Class("latest" | "last")),
            Token::Unit(unit),
            OF | Class("in"),
            Month(month),
            ..,
        ] => {
            let nth = if let Ordinal(nth) = which { Some(*nth) } else { None };
            (Stretch::part_of_month(*month, *unit, nth)?, 4)
        }
        [Ordinal(nth), _, Ordinal(_), Token::Unit(unit), ..]
        | [Ordinal(nth), _, Class("the"), Ordinal(_), Token::Unit(unit), ..] => {
            return Some((Stretch::part_of_year(*nth, unit.months()?)?, 1));
        }
        [Ordinal(nth), Token::Unit(unit), ..] => (Stretch::part_of_year(*nth, unit.months()?)?, 2),
        [Class("latest" | "last"), Token::Unit(unit), OF, Year(_), ..] => {
            (Stretch::part_of_year(12 / unit.months()?, unit.months()?)?, 2)
        }
        _ => return None,
    };
    let linked = length + usize::from(tokens.get(length) == Some(&OF));
    let year = Token::Unit(Unit::Year);
    let (year, used) = match &tokens[linked..] {
        [Year(year), ..] => (*year, 1),
        [Class("this"), unit, ..] if *unit == year => (today.year(), 2),
        [unit, Class("past" | "previous"), ..] | [Class("last"), unit, ..] if *unit == year => {
            (today.year() - 1, 2)
        }
        [Class("next"), unit, ..] | [unit, Class("next"), ..] if *unit == year => (today.year() + 1, 2),
        [Class("past"), ..] => return Some((stretch, linked + 1)),
        _ => return Some((stretch, length)),
    };
    Some((stretch.in_year(year)?, linked + used))
}

/// A period counted from today.
fn relative(tokens: &[Token], today: Date) -> Option<(Stretch, usize)> {
    let away = |unit: &Unit, steps| Stretch::Fixed(unit.away(today, steps));
    let count = |token: &Token| match token {
        Number(count) => Some(*count),
        Class("one") => Some(1),
        _ => None,
    };
    Some(match tokens {
        [Class("today"), ..] => (away(&Unit::Day, 0), 1),
        [Class("yesterday"), ..] => (away(&Unit::Day, -1), 1),
        [Class("two_days_ago"), ..] => (away(&Unit::Day, -2), 1),
        [Class("tomorrow"), ..] => (away(&Unit::Day, 1), 1),
        [Class("all_time"), ..] => (Stretch::Fixed(Period::ALL_TIME), 1),
        [Class("year_so_far"), ..] => (away(&Unit::Year, 0), 1),
        [Class("month_so_far"), ..] => (away(&Unit::Month, 0), 1),
        [Class("year_before"), ..] => (Stretch::Shifted(Shift::YearBefore, Unit::Month), 1),
        [Class("this" | "last" | "past"), Weekday(day), ..] | [Weekday(day), Class("past"), ..] => {
            (Stretch::weekday(*day, add_days(today, -1)), 2)
        }
        [Weekday(day), ..] => (Stretch::weekday(*day, today), 1),
        [Class("last" | "latest"), Class("weekend"), ..] | [Class("weekend"), Class("past"), ..] => {
            (Stretch::weekend(add_days(today, -2)), 2)
        }
        [Class("this"), Class("weekend"), ..] => (Stretch::weekend(today), 2),
        [Class("weekend"), ..] => (Stretch::weekend(today), 1),
        [Class("last" | "latest" | "previous"), Number(count), Token::Unit(unit), ..]
        | [Number(count), Class("latest"), Token::Unit(unit), ..]
        | [Class("in"), Number(count), Token::Unit(unit), ..] => (Stretch::Rolling(*unit, *count), 3),
        [Class("in"), Class("one"), Token::Unit(unit @ Unit::Year), ..] => (Stretch::Rolling(*unit, 1), 3),
        [Class("next" | "following"), Number(count), Token::Unit(unit), ..] => {
            (Stretch::Fixed(unit.ahead(today, *count)), 3)
        }
        [Class("since_ago"), steps, Token::Unit(unit), ..] | [steps, Token::Unit(unit), Class("ago"), ..] => {
            (away(unit, -count(steps)?), 3)
        }
        [Class("this"), Token::Unit(unit), ..] | [Token::Unit(unit), Class("current"), ..] => {
            (away(unit, 0), 2)
        }
        [Token::Unit(unit), Class("before_last"), ..] => (away(unit, -2), 2),
        [Token::Unit(unit), Class("previous"), ..] | [Class("previous"), Token::Unit(unit), ..] => {
            (Stretch::Shifted(Shift::Previous, *unit), 2)
        }
        [Token::Unit(unit), Class("following"), ..]
        | [Class("following"), Token::Unit(unit), ..]
        | [Token::Unit(unit), Class("after")] => (Stretch::Shifted(Shift::Following, *unit), 2),
        [Token::Unit(unit), Class("before")] => (Stretch::Shifted(Shift::Previous, *unit), 2),
        [Class("last" | "past"), Token::Unit(unit), ..] | [Token::Unit(unit), Class("past"), ..] => {
            (away(unit, -1), 2)
        }
        [Class("latest"), Token::Unit(unit @ (Unit::Week | Unit::Month | Unit::Year)), ..] => {
            (Stretch::Recent(*unit), 2)
        }
        [Class("latest"), Token::Unit(Unit::Day), ..] => (Stretch::Rolling(Unit::Day, 7), 2),
        [Class("latest"), Token::Unit(unit), ..] => (away(unit, -1), 2),
        [Class("next"), Token::Unit(unit), ..] | [Token::Unit(unit), Class("next"), ..] => (away(unit, 1), 2),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::{
        super::{numbers, words::split},
        *,
    };

    fn periods(text: &str) -> String {
        let whens = find(&mut numbers::join(split(text)), Date::constant(2026, 7, 20));
        whens
            .iter()
            .map(|when| format!("{}..{}", when.period.from, when.period.to))
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn reads_periods_against_today() {
        for (text, expected) in [
            ("en agosto", "2025-08-01..2025-08-31"),
            ("en el mes de julio", "2026-07-01..2026-07-31"),
            ("el mes pasado", "2026-06-01..2026-06-30"),
            ("esta quincena", "2026-07-16..2026-07-31"),
            ("últimos 90 días", "2026-04-22..2026-07-20"),
            ("the last three months", "2026-05-01..2026-07-31"),
            ("de marzo a mayo", "2026-03-01..2026-05-31"),
            ("de noviembre a febrero", "2025-11-01..2026-02-28"),
            ("entre marzo y mayo de 2024", "2024-03-01..2024-05-31"),
            ("el primer trimestre", "2026-01-01..2026-03-31"),
            ("Q4 2025", "2025-10-01..2025-12-31"),
            ("en 2025", "2025-01-01..2025-12-31"),
            ("ayer", "2026-07-19..2026-07-19"),
            ("del 1 al 15 de junio", "2026-06-01..2026-06-15"),
            ("June 3 to 9", "2026-06-03..2026-06-09"),
            ("la segunda quincena de febrero", "2026-02-16..2026-02-28"),
            ("marzo del año pasado", "2025-03-01..2025-03-31"),
            ("desde mayo", "2026-05-01..2026-07-20"),
            ("hace dos meses", "2026-05-01..2026-05-31"),
            ("el 15/03/2026", "2026-03-15..2026-03-15"),
            ("mayo y junio de 2024", "2024-05-01..2024-05-31 2024-06-01..2024-06-30"),
            ("ene-mar 2025", "2025-01-01..2025-03-31"),
            ("el segundo trimestre que el primero", "2026-04-01..2026-06-30 2026-01-01..2026-03-31"),
            ("de mayo para acá", "2026-05-01..2026-07-20"),
            ("el pasado mes de marzo", "2026-03-01..2026-03-31"),
            ("una laptop de 2000 al mes", ""),
        ] {
            assert_eq!(periods(text), expected, "{text}");
        }
    }
}
