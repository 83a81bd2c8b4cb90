//! Whether a question has two sides, and which of its mentions belong to each.

use lienzo_shared::{
    Date, Period,
    query::{Combine, Measure, Shift},
};

use super::{
    mentions::{Mention, Role, Thing},
    tokens::Tokens,
};
use crate::offline::language::{self, When};

/// These stand between the two sides.
const PIVOTS: [&str; 4] = ["or", "compare", "than", "instead_of"];
/// Before a period, these make it the one to compare against.
const BASELINES: [&str; 12] =
    ["que", "con", "contra", "vs", "versus", "a", "al", "than", "to", "with", "against", "from"];
/// In a question about a share, the whole ends at one of these, and the part begins.
const VERBS: [&str; 24] = [
    "es",
    "son",
    "fue",
    "fueron",
    "era",
    "sido",
    "corresponde",
    "correspondio",
    "va",
    "van",
    "paso",
    "vino",
    "is",
    "are",
    "was",
    "were",
    "does",
    "did",
    "do",
    "goes",
    "went",
    "falls",
    "comes",
    "came",
];

#[derive(Debug, Clone, PartialEq)]
pub enum Other {
    Mentions(Vec<Mention>),
    /// The same, in an earlier period.
    Shifted(Shift),
    /// What the screen shows is one side, and these are laid over it to make the other.
    Baseline(Vec<Mention>),
    /// The whole of a share. Its names and the question's are sorted once the books say which are income.
    Whole(Vec<Mention>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Comparison {
    pub other: Other,
    pub combine: Combine,
}

fn included(all: &[Mention]) -> impl Iterator<Item = &Mention> {
    all.iter().filter(|mention| mention.role == Role::Included)
}

fn period(mention: &Mention) -> Option<&When> {
    if let Thing::Period(when) = &mention.thing { Some(when) } else { None }
}

/// Leaves in `all` the first side's mentions.
pub(super) fn read(tokens: &mut Tokens, all: &mut Vec<Mention>, today: Date) -> Option<Comparison> {
    spread_years(
        all,
        tokens.has(&["compare", "than", "or", "change", "most", "less"]) || tokens.sentence.lists_things(),
    );
    let is_share = tokens.has(&["share"]);
    let is_change = tokens.has(&["change"]);
    let is_ranked =
        tokens.has(&["most", "less", "biggest", "smallest", "best", "worst", "how_many", "often"]);
    // "La compra más cara en Costco o Sam's" is one transaction of either.
    let is_of_one = (1..tokens.len()).any(|at| {
        [(at - 1, at), (at, at - 1)].into_iter().any(|(item, end)| {
            tokens.is(item, &["purchase", "transactions"]) && tokens.is(end, &["biggest", "smallest"])
        })
    });
    let has_pivot = !is_of_one
        && tokens.find(&["or"]).is_some()
        && (tokens.has(&["most", "less", "biggest", "smallest", "best", "worst"])
            || tokens.has(&["what", "who", "where", "on_what"])
            || !tokens.has(&["how_much", "show", "table", "how_many", "transactions"]));
    let has_than = is_ranked && !is_of_one && (tokens.has(&["than"]) || than(tokens, all).is_some());
    let has_rivals = is_ranked
        && !is_of_one
        && tokens.has(&["what", "who", "where", "on_what"])
        && tokens.sentence.has_word(&["entre", "between"])
        && included(all).filter(|it| matches!(it.thing, Thing::Name(_))).count() == 2;
    let asks_more = tokens.has(&["most", "less"])
        && tokens.len() > 1
        && !tokens.has(&[
            "what", "on_what", "where", "who", "when", "month", "week", "day", "weekday", "quarter",
            "quincena", "category", "merchant", "account", "how_many", "often", "biggest",
        ])
        && (!tokens.has(&["how_much"]) || tokens.has(&["lately"]));
    let compares = crossed(tokens, all).is_some()
        || tokens.has(&["compare"])
        || is_change
        || has_pivot
        || has_than
        || has_rivals
        || asks_more;
    let combine = if is_share { Combine::ChangePct } else { Combine::Difference };
    let is_between_periods =
        tokens.has(&["compare", "than"]) && included(all).filter(|it| period(it).is_some()).count() > 1;
    if is_share && !(is_change || is_between_periods || has_than) {
        return share(tokens, all);
    }
    if !compares {
        return None;
    }
    let other = split(tokens, all, today).or_else(|| earlier(tokens, all, is_change || asks_more))?;
    tokens.take(&PIVOTS);
    tokens.take(&["share", "margin", "change", "lately"]);
    Some(Comparison { other, combine })
}

/// "El tercer trimestre, 2026 contra 2025" and "mi sueldo de julio, en 2025" say a part's year apart from it.
fn spread_years(all: &mut Vec<Mention>, may_be_two: bool) {
    let is_year = |it: &Mention| period(it).is_some_and(|when| when.is_a_year()) && it.role == Role::Included;
    let is_part = |it: &Mention| period(it).is_some_and(|when| when.lacks_year);
    let (years, parts): (Vec<_>, Vec<_>) = (
        all.iter().filter(|it| is_year(it)).cloned().collect(),
        all.iter().filter(|it| is_part(it)).cloned().collect(),
    );
    let moved = |part: &Mention, year: &Mention| {
        Some(Thing::Period(period(part)?.in_year(period(year)?.period.from.year())))
    };
    match (&years[..], &parts[..]) {
        // A month that is left out of a year is that year's.
        ([year], [_, ..])
            if parts.iter().all(|part| part.role != Role::Included)
                || parts.len() > 1
                || !may_be_two
                || period(year).is_some_and(|it| {
                    !it.said.contains(char::is_alphabetic) || it.said.contains(char::is_numeric)
                }) && period(&parts[0]).map(|it| it.period.from.year())
                    == period(year).map(|it| it.period.from.year()) =>
        {
            all.iter_mut()
                .filter(|it| is_part(it))
                .for_each(|it| it.thing = moved(it, year).unwrap_or(it.thing.clone()));
            if parts.iter().any(|part| part.role == Role::Included) {
                all.retain(|it| it.at != year.at);
            }
        }
        ([_, _], [part]) if part.role == Role::Included => {
            all.iter_mut()
                .filter(|it| is_year(it))
                .for_each(|it| it.thing = moved(part, it).unwrap_or(it.thing.clone()));
            all.retain(|it| it.at != part.at);
        }
        _ => {}
    }
}

/// "Uber en octubre y DiDi en noviembre" are two things, and no sum of both in both. Gives where the second begins.
fn crossed(tokens: &Tokens, all: &[Mention]) -> Option<usize> {
    let said: Vec<_> =
        included(all).filter(|it| matches!(it.thing, Thing::Name(_) | Thing::Period(_))).collect();
    let [one, its, other, others] = said[..] else { return None };
    let is_listed = tokens.between(its.at, other.at).any(|word| ["y", "and"].contains(&word));
    (is_listed && !one.is_like(its) && one.is_like(other) && its.is_like(others)).then_some(other.at)
}

/// The place of the first mention after a Spanish "que" that compares.
fn than(tokens: &Tokens, all: &[Mention]) -> Option<usize> {
    let more = tokens
        .spans
        .iter()
        .position(|span| span.is(&["most", "less", "biggest", "smallest", "best", "worst"]))?;
    let says_than = tokens.text(more) == "que";
    let is_relative =
        more > 0 && tokens.sentence.text(tokens.spans[more].words.start.checked_sub(1)) == "que";
    let follows_que = |it: &&Mention| {
        it.at > more && (says_than || tokens.between(it.at - 1, it.at).any(|word| word == "que"))
    };
    let is_verb = |it: &Mention| {
        matches!(it.thing, Thing::Measure(..))
            && included(all).all(|other| !other.is_like(it) || other.thing == it.thing)
    };
    let picks = tokens.has(&["what", "on_what", "where", "who"]) && tokens.spans[0].cue() != "what"
        || tokens.has(&["what"]) && tokens.has(&["biggest", "smallest"]);
    included(all)
        .find(follows_que)
        .filter(|it| !is_verb(it) && !is_relative && (!picks || tokens.has(&["category", "merchant"])))
        .map(|it| it.at)
}

/// Two mentions of one sort, one on each side of a pivot. What is said once belongs to both sides.
fn split(tokens: &Tokens, all: &mut Vec<Mention>, today: Date) -> Option<Other> {
    let differ = |one: &Mention, other: &Mention| match (&one.thing, &other.thing) {
        (Thing::Measure(one, true), Thing::Measure(other, true)) => one != other,
        (Thing::Measure(..), _) => false,
        (Thing::Name(_), Thing::Context(_)) | (Thing::Context(_), Thing::Name(_)) => false,
        _ => one.is_like(other) && (one.thing != other.thing || period(one).is_some()),
    };
    let said: Vec<_> = included(all).cloned().collect();
    let has_pair = |pivot: usize| {
        said.iter()
            .any(|left| left.at < pivot && said.iter().any(|right| right.at >= pivot && differ(left, right)))
    };
    let marked = (0..tokens.len())
        .filter(|&at| tokens.is_free(at) && tokens.is(at, &PIVOTS))
        .chain(than(tokens, all))
        .chain(crossed(tokens, all));
    let marked: Vec<_> = marked.collect();
    let ranged = said.iter().find(|it| period(it).is_some_and(|when| when.ends.is_some()));
    let is_subject = |it: &&Mention| !matches!(it.thing, Thing::Measure(..) | Thing::Period(_));
    let neighbours = |pivot: usize| {
        Some((
            said.iter().rfind(|it| it.at < pivot && is_subject(it))?.at,
            said.iter().filter(is_subject).find(|it| it.at >= pivot)?.at,
        ))
    };
    let unmarked = said.iter().rev().map(|it| it.at).find(|&at| {
        let is_rival = |left: &Mention, right: &Mention| differ(left, right) && !matches!(&right.thing, Thing::Name(name) if !name.linked && !tokens.between(left.at, right.at).any(|word| BASELINES.contains(&word)));
        said.iter().any(|right| right.at == at && said.iter().any(|left| left.at < at && is_rival(left, right)))
    });
    let only_periods = |pivot: &usize| {
        !tokens.has(&["change"]) || said.iter().any(|it| it.at == *pivot && period(it).is_some())
    };
    let pivot = marked.iter().copied().find(|&pivot| has_pair(pivot));
    let odd = marked.iter().copied().find(|&pivot| neighbours(pivot).is_some());
    let Some(pivot) = pivot.or(odd).or(unmarked.filter(only_periods)) else {
        // "De octubre a noviembre".
        let (at, (first, last)) = ranged.and_then(|it| Some((it.at, period(it)?.ends?)))?;
        let during = |days: Period| {
            let side = all.iter().map(|it| {
                if it.at == at {
                    Mention { thing: Thing::Period(When::of(days)), ..it.clone() }
                } else {
                    it.clone()
                }
            });
            side.collect::<Vec<_>>()
        };
        let (this, other) = (during(last), during(first));
        *all = this;
        return Some(Other::Mentions(other));
    };
    let periods: Vec<_> = said.iter().filter(|it| period(it).is_some()).map(|it| it.at).collect();
    let is_rival = |it: &Mention| match &it.thing {
        _ if it.role != Role::Included => false,
        _ if !has_pair(pivot) => {
            neighbours(pivot).is_some_and(|(left, right)| [left, right].contains(&it.at))
        }
        // "Gasolina, mayo contra abril, solo Pemex" has its names outside of both sides.
        Thing::Name(_)
            if !said.iter().any(|name| {
                name.is_like(it)
                    && periods.first().zip(periods.last()).is_none_or(|(first, last)| {
                        !(first < &pivot && last >= &pivot) || (first..last).contains(&&name.at)
                    })
            }) =>
        {
            false
        }
        // Only the names listed next to the pivot are rivals: "con la Amex, en Toks o en Vips".
        Thing::Name(_) => {
            let names: Vec<_> = said.iter().filter(|name| name.is_like(it)).collect();
            let is_linked = |name: &&&Mention| matches!(&name.thing, Thing::Name(name) if name.linked);
            let (first_right, own) = (
                names.iter().position(|name| name.at >= pivot),
                names.iter().position(|name| name.at == it.at),
            );
            first_right.zip(own).is_some_and(|(first_right, own)| {
                let chain = if own < first_right {
                    &names[own + 1..first_right]
                } else {
                    &names[first_right + 1..=own]
                };
                first_right > 0 && chain.iter().all(|name| is_linked(&name))
            })
        }
        _ => said.iter().any(|other| (other.at < pivot) != (it.at < pivot) && differ(it, other)),
    };
    let side = |is_left: bool| {
        all.iter().filter(|it| !is_rival(it) || (it.at < pivot) == is_left).cloned().collect::<Vec<_>>()
    };
    let (mut this, mut other) = (side(true), side(false));
    // A side that has a measure of its own keeps its names to itself: "más en renta de lo que gané".
    if said.iter().any(|it| matches!(it.thing, Thing::Measure(..)) && is_rival(it)) {
        this.retain(|it| it.at < pivot || !matches!(it.thing, Thing::Name(_)));
        other.retain(|it| it.at >= pivot || !matches!(it.thing, Thing::Name(_)));
    }
    let first = |side: &[Mention]| included(side).find_map(|it| period(it).cloned());
    if let Some((mine, mut theirs)) =
        first(&this).zip(first(&other)).filter(|_| said.iter().any(|it| period(it).is_some() && is_rival(it)))
    {
        if is_a_year_before(&mine, &theirs, today) {
            *all = this;
            return Some(Other::Shifted(Shift::YearBefore));
        }
        theirs.count_from(mine.period);
        other
            .iter_mut()
            .filter(|it| period(it).is_some() && it.role == Role::Included)
            .for_each(|it| it.thing = Thing::Period(theirs.clone()));
        // Unless the question says which is more, the later period is the one that changed.
        let is_directed = tokens.has(&["most", "less"]) && !tokens.has(&["change"]);
        if theirs.period > mine.period && !is_directed && !tokens.has(&["or"]) {
            std::mem::swap(&mut this, &mut other);
        }
    }
    *all = this;
    Some(Other::Mentions(other))
}

/// A month against "el año pasado" is against that month, and so is "this November" against "last November".
pub(super) fn is_a_year_before(mine: &When, theirs: &When, today: Date) -> bool {
    let is_last_year =
        theirs.is_a_year() && theirs.period.to.year() + 1 == mine.period.to.year().min(today.year());
    is_last_year && !mine.is_a_year() && mine.period.days() < 365
        || theirs.shift == Some(language::Shift::YearBefore)
        || mine.period == theirs.period
}

/// With one side said, the other is a baseline that it names, or the period before.
fn earlier(tokens: &Tokens, all: &mut Vec<Mention>, is_change: bool) -> Option<Other> {
    let subjects = included(all).filter(|it| matches!(it.thing, Thing::Name(_))).count();
    let pivot = tokens.find(&["compare", "than"]).or(than(tokens, all));
    let is_baseline = |it: &Mention| {
        let is_led = BASELINES.contains(&tokens.lead(it.at))
            || it.at > 0 && tokens.is(it.at - 1, &["compare", "than"]) && it.at > 1
            || Some(it.at) == than(tokens, all)
            || pivot.is_some_and(|pivot| pivot < it.at && tokens.is(pivot + 1, &["it", "that"]));
        it.role == Role::Included
            && !matches!(it.thing, Thing::Measure(..))
            && is_led
            && (pivot.is_some_and(|pivot| pivot <= it.at)
                || period(it).is_some() && tokens.lead(it.at) != "a")
    };
    if let Some(place) = all.iter().rposition(is_baseline) {
        return Some(Other::Baseline(vec![all.remove(place)]));
    }
    if tokens.has(&["year_on_year"]) {
        return Some(Other::Shifted(Shift::YearBefore));
    }
    // "¿Cómo ha cambiado mi gasto este año?" asks for a trend.
    let days = included(all).find_map(period).map(|when| when.period.days());
    let is_trend = tokens.has(&["trend", "month", "per_month"])
        || days.is_none_or(|days| days > 100)
            && tokens.has(&["change"])
            && !tokens
                .has(&["most", "biggest", "share", "category", "merchant", "what", "on_what", "how_much"]);
    (!is_trend && (is_change || tokens.has(&["compare"]) && subjects < 2))
        .then_some(Other::Shifted(Shift::Previous))
}

/// The whole is what "de" leads to, up to the verb: "qué parte de *mi sueldo* se fue en renta".
fn share(tokens: &mut Tokens, all: &mut Vec<Mention>) -> Option<Comparison> {
    let at = tokens.find(&["share"])?;
    tokens.take(&["share", "or"]);
    let is_grouped = tokens.spans.iter().enumerate().any(|(at, span)| {
        tokens.is_free(at)
            && span.is(&["category", "merchant", "account", "breakdown"])
            && !span.is(&["client", "supplier"])
    });
    if is_grouped {
        return None;
    }
    let words = &tokens.sentence.words;
    let is_of = |index: &usize| ["de", "del", "of", "from"].contains(&words[*index].text.as_str());
    let end = tokens.spans[at].words.end;
    let opener = tokens
        .spans
        .iter()
        .find(|span| {
            span.cue() == "how_much" && ["cuanto", "much"].contains(&words[span.words.end - 1].text.as_str())
        })
        .map(|span| span.words.end)
        .filter(|&index| index < words.len() && is_of(&index));
    let leading = (0..tokens.spans[at].words.start.min(3))
        .find(is_of)
        .filter(|_| at > 0 && !tokens.is(0, &["what", "how_much"]));
    let start =
        opener.or(leading).or((end.saturating_sub(1)..words.len()).find(is_of)).unwrap_or(words.len());
    let in_whole = |index: usize| {
        tokens
            .spans
            .iter()
            .any(|span| span.words.start >= start && span.words.end <= index && !span.is(&["what"]))
    };
    let is_verb = |index: &usize| {
        let is_flow = |span: &&language::Span| {
            span.words.start == *index
                && (span.is(&["share", "goes"])
                    || span.is(&["spend", "earn", "payment"])
                        && !span.is(&["expense"])
                        && (words[*index].text == "se"
                            || !["que", "what", "i", "we", "my", "of", "lo", "mis", "los"]
                                .contains(&tokens.sentence.text(index.checked_sub(1))))
                        && !["income", "spending", "spend", "ingresos"]
                            .contains(&words[*index].text.as_str()))
        };
        *index > start
            && in_whole(*index)
            && (VERBS.contains(&words[*index].text.as_str())
                || words[*index].after_pause
                || tokens.spans.iter().any(|span| is_flow(&span)))
    };
    let stop = (start..words.len()).find(is_verb).unwrap_or(words.len());
    let is_inside = |it: &Mention| (start..stop).contains(&(tokens.spans[it.at].words.end - 1));
    let (whole, part): (Vec<_>, Vec<_>) = std::mem::take(all).into_iter().partition(is_inside);
    *all = part;
    // "¿Qué porcentaje de mis ingresos gasto?" has a measure on each side, and "el porcentaje de comida" no part.
    let points = tokens.has(&["that", "it"])
        && !whole.iter().any(|it| {
            matches!(it.thing, Thing::Name(_) | Thing::Weekdays(_) | Thing::AtLeast(_) | Thing::AtMost(_))
        });
    let narrows = |it: &Mention| !matches!(it.thing, Thing::Period(_) | Thing::Measure(..)) && !points;
    let spends =
        |side: &[Mention]| side.iter().any(|it| matches!(it.thing, Thing::Measure(Measure::Spending, _)));
    if !all.iter().any(narrows)
        && whole.iter().any(narrows)
        && !(spends(all) && !spends(&whole) && whole.iter().any(|it| matches!(it.thing, Thing::Measure(..))))
    {
        let last = whole
            .iter()
            .rposition(|it| matches!(it.thing, Thing::Weekdays(_) | Thing::AtLeast(_) | Thing::AtMost(_)))
            .or(whole.iter().rposition(|it| matches!(&it.thing, Thing::Name(name) if name.merchants() > 0)))
            .or(whole.iter().rposition(|it| matches!(it.thing, Thing::Name(_))))
            .or(whole.iter().rposition(narrows));
        let mut whole = whole;
        all.extend(last.map(|last| whole.remove(last)));
        all.extend(whole.extract_if(.., |it| matches!(it.thing, Thing::Weekdays(_))));
        return Some(Comparison { other: Other::Whole(whole), combine: Combine::SharePct });
    }
    Some(Comparison { other: Other::Whole(whole), combine: Combine::SharePct })
}

impl Comparison {
    pub(super) fn mentions(&self) -> &[Mention] {
        match &self.other {
            Other::Mentions(all) | Other::Baseline(all) | Other::Whole(all) => all,
            Other::Shifted(_) => &[],
        }
    }

    pub(super) fn is_baseline(&self) -> bool {
        matches!(self.other, Other::Baseline(_))
    }
}
