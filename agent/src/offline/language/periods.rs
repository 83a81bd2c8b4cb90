//! Finds the periods in a question: "en agosto", "de marzo a mayo", "últimos 90 días".

use std::ops::Range;

use lienzo_shared::{
    Date, Period,
    domain::{calendar, calendar::add_days},
};

use super::{
    lexicon::{LEXICON, Meaning},
    time_tokens::{
        self, OF,
        Token::{self, Class, Month, Number, Ordinal, Weekday, Written, Year},
    },
    when::{Shift, Stretch, Unit, When},
    words::{Word, quote},
};

/// The periods that the words name, in order, each with its words. Those are marked as taken.
pub fn find(words: &mut [Word], today: Date) -> Vec<(When, Range<usize>)> {
    let (tokens, spans): (Vec<_>, Vec<_>) = time_tokens::read(words, today).into_iter().unzip();
    let mut found: Vec<(Stretch, Option<Stretch>, Range<usize>)> = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let Some((first, last, length)) = range(&tokens[at..], today).or_else(|| {
            elided(&tokens[at..], found.is_empty())
                .filter(|_| found.is_empty() || !words[spans[at].start].after_stop)
                .filter(|_| {
                    tokens[at] != Class("last")
                        || ["vs", "versus", "than", "to", "with", "against", "and", "or"]
                            .contains(&words[spans[at].start - 1].text.as_str())
                })
        }) else {
            at += 1;
            continue;
        };
        // "Desde que nos mudamos, el 12 de mayo".
        let is_plain = |index: usize| {
            !words[spans[index].clone()].iter().any(|word| {
                word.after_stop
                    || word.typed.starts_with("cu")
                    || ["how", "what"].contains(&word.text.as_str())
            })
        };
        let opener = (at.saturating_sub(8)..at)
            .rev()
            .take_while(|&index| is_plain(index))
            .find(|&index| tokens[index] == Class("since"));
        let is_free = |index: &usize| {
            found.last().is_none_or(|(.., span)| span.end <= spans[*index].start)
                && ["que", "i", "we", "school", "my"].contains(&words[spans[*index].end].text.as_str())
        };
        if let Some(opener) = opener.filter(|_| last.is_none()).filter(is_free) {
            let from = first.latest(today).from;
            found.push((
                Stretch::Fixed(Period::new(from, today.max(from))),
                None,
                spans[opener].start..spans[at + length - 1].end,
            ));
            at += length;
            continue;
        }
        // The "de" of "de agosto" may end a phrase: "aparte de".
        let start =
            at + usize::from(last.is_none() && length > 1 && matches!(tokens[at], OF | Class("from")));
        found.push((first, last, spans[start].start..spans[at + length - 1].end));
        at += length;
    }
    // Beside a longer period, "en viernes" and "el fin de semana" are days of the week.
    let is_day_of_week = |span: &Range<usize>| {
        let own =
            tokens.iter().zip(&spans).filter(|(_, its)| span.contains(&its.start)).map(|(token, _)| token);
        own.into_iter().all(|token| {
            matches!(
                token,
                Weekday(_)
                    | Class("" | "weekend" | "of" | "the" | "to" | "from" | "until" | "between" | "and")
            )
        })
    };
    let has_other =
        found.iter().any(|(first, _, span)| !is_day_of_week(span) && first.latest(today).days() > 7)
            || found.iter().any(|(_, last, span)| last.is_some() && !is_day_of_week(span));
    let has_plural =
        words.iter().any(|word| ["sabados", "domingos", "only", "solo"].contains(&word.text.as_str()));
    // So they are in "on a Friday", "los Rappi de fin de semana" and "normalmente el domingo".
    let is_average = |at: usize| matches!(LEXICON.meanings.longest(&words[at..]), Some((_, Meaning::Topic(cue))) if cue == "average");
    let is_habit = || (0..words.len()).any(is_average);
    let is_any_one = |span: &Range<usize>| {
        let before = span.start.checked_sub(1).map_or("", |at| &words[at].text);
        ["a", "un", "por", "per"].contains(&before)
            || before == "de" && words[span.start].text.starts_with("fin")
    };
    found.retain(|(_, last, span)| {
        !(is_day_of_week(span)
            && (has_other || has_plural || is_habit() || is_any_one(span) || last.is_some()))
    });
    let mut whens: Vec<(When, Range<usize>)> = Vec::new();
    for (first, last, span) in found.into_iter().rev() {
        let said = quote(words, span.clone());
        words[span.clone()].iter_mut().for_each(|word| word.taken = true);
        whens.insert(0, (When::new(said, first, last, whens.first().map(|(when, _)| when), today), span));
    }
    whens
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
    // "El 5 y 6 de diciembre".
    if let [Number(day), Class("and"), Number(next), ..] = tokens[at..]
        && next == day + 1
        && let Some((last, length)) = single(&tokens[at + 2..], today)
    {
        return Some((last.with_day(day)?, Some(last), at + 2 + length));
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

/// A period whose unit goes without saying after another: "este mes contra el pasado", "¿y el anterior?".
fn elided(tokens: &[Token], is_first: bool) -> Option<(Stretch, Option<Stretch>, usize)> {
    let previous = Stretch::Shifted(Shift::Previous, Unit::Month);
    let (stretch, length) = match tokens {
        [_, _, Token::Unit(_) | Month(_) | Weekday(_) | Number(_), ..] => return None,
        [Class("the" | "of" | "to"), Class("past" | "previous"), ..] => (previous, 2),
        [Class("last")] | [Class("last"), Class(""), ..] if !is_first && tokens.len() < 3 => (previous, 1),
        [Class("the" | "of" | "to"), Class("following")] if is_first => {
            (Stretch::Shifted(Shift::Following, Unit::Month), 2)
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
        // In December, "last December" is a year ago.
        [Class("last" | "past"), Month(month), rest @ ..] | [Month(month), Class("past"), rest @ ..]
            if *month == today.month() && !matches!(rest, [Year(_) | OF, ..]) =>
        {
            return Some((Stretch::month(*month)?.in_year(today.year() - 1)?, 2));
        }
        [Class("past" | "this"), Token::Unit(Unit::Month), OF, Month(_), ..]
        | [Class("past" | "this"), Month(_), ..]
        | [Class("this"), Written(_) | Ordinal(_), ..]
        | [Class("this" | "past"), Token::Unit(Unit::Year), Year(_), ..]
        | [Class("this"), Year(_), ..] => {
            return dated(&tokens[1..], today).map(|(stretch, length)| (stretch, length + 1));
        }
        [Ordinal(1), Number(count @ 1..=12), Token::Unit(Unit::Month), ..] => {
            (Stretch::part_of_year(1, *count)?, 3)
        }
        [Token::Unit(Unit::Month), OF, Month(_), ..] | [Token::Unit(Unit::Year), OF, Year(_), ..] => {
            return dated(&tokens[2..], today).map(|(stretch, length)| (stretch, length + 2));
        }
        [Token::Unit(Unit::Day) | Weekday(_), Number(_), ..]
        | [Token::Unit(Unit::Year), Year(_), ..]
        | [Class("last"), Month(_), ..] => {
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
        // "El segundo mes más caro" is a rank.
        [Ordinal(_), Token::Unit(Unit::Month), rest @ ..] if rest.first() != Some(&OF) => return None,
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
        [Class("the"), Year(year), ..] if linked > length => (*year, 2),
        [unit, Year(year), ..] if *unit == Token::Unit(Unit::Year) => (*year, 2),
        [Class("the"), unit, ..] if *unit == year && linked > length => (today.year(), 2),
        [unit, Class("current"), ..] | [Class("this"), unit, ..] if *unit == year => (today.year(), 2),
        [unit, Class("past" | "previous"), ..] | [Class("last"), unit, ..] if *unit == year => {
            (today.year() - 1, 2)
        }
        [Class("next"), unit, ..] | [unit, Class("next"), ..] if *unit == year => (today.year() + 1, 2),
        [unit, ..] if *unit == year && linked > length => (today.year(), 1),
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
        [Class("a_year_ago_today"), ..] => (Stretch::Fixed(Period::day(calendar::add_months(today, -12))), 1),
        [Class("last_year_so_far"), ..] => {
            let then = calendar::add_months(today, -12);
            (Stretch::Fixed(Period::new(then.first_of_year(), then)), 1)
        }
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
            .map(|(when, _)| format!("{}..{}", when.period.from, when.period.to))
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
