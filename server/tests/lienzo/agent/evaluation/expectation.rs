//! What a right answer holds. `README.md`, beside this file, has the format.

use std::collections::{BTreeSet, HashMap};

use lienzo_shared::{
    Date, Decimal, Money, Period,
    api::{
        alerts::{Watch, Watched},
        conversation::Answer,
    },
    domain::{money::round_half_up, untrusted::fold},
    query::Shift,
    screen::{
        cards::{Body, Row},
        dashboard::{Card, Dashboard},
    },
    text::Segment,
};
use serde_json::{Value, json};

use super::selection::Selection;

/// The books, as plain rows.
pub struct Facts {
    pub rows: Vec<Row>,
    pub balances: HashMap<String, Money>,
}

/// What a turn left behind.
pub struct Seen<'a> {
    pub answer: &'a Answer,
    pub before: &'a Dashboard,
    pub screen: &'a Dashboard,
    /// The name and target of each goal that it created.
    pub new_goals: &'a [(String, Money)],
    pub new_watches: &'a [Watch],
}

impl Seen<'_> {
    fn words(&self) -> String {
        let reply =
            if self.answer.reply.is_empty() { &self.screen.narrative_segments } else { &self.answer.reply };
        fold(&format!("{} {}", reply.plain(self.answer.lang), self.answer.notice.as_deref().unwrap_or("")))
    }

    /// Only the sentence and the first card answer: a figure further down the screen does not count.
    fn states(&self, figure: Decimal) -> bool {
        let is_it =
            |value: Option<Decimal>| value.is_some_and(|value| value.abs() == round_half_up(figure, 2).abs());
        let in_sentence = self
            .screen
            .narrative_segments
            .0
            .iter()
            .any(|part| matches!(part, Segment::Figure(shown) if is_it(shown.value)));
        in_sentence
            || self
                .screen
                .components
                .first()
                .is_some_and(|card| matches!(&card.props.body, Body::Kpi(kpi) if is_it(kpi.figure.value)))
    }

    fn has_card(&self, test: impl Fn(&Card) -> bool) -> bool {
        self.screen.components.iter().any(test)
    }

    fn has_argument(&self, name: &str, amount: &str) -> bool {
        let number =
            |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned).parse::<Decimal>().ok();
        self.screen
            .sources
            .iter()
            .any(|note| note.source.args.get(name).and_then(number) == amount.parse().ok())
    }

    /// The first card comes from this tool, with these arguments and no others.
    fn calls(&self, tool: &str, wanted: &[&str]) -> bool {
        let Some(source) = self.screen.components.first().and_then(|card| card.source.as_ref()) else {
            return false;
        };
        let text = |name: &str| source.args.get(name).and_then(Value::as_str);
        let named = |name: &str| lienzo_shared::Period::named(name, "2026-12-15".parse().unwrap()).unwrap();
        let period = text("period")
            .map(named)
            .or(text("from").zip(text("to")).map(|(from, to)| named(from).hull(named(to))));
        let has = |pair: &&str| match pair.split_once('=').unwrap() {
            ("period", days) => period == days.split("..").map(named).reduce(lienzo_shared::Period::hull),
            ("party", word) => {
                text("party").or(text("text")).is_some_and(|name| fold(name).contains(&fold(word)))
            }
            (name, value) => text(name) == Some(value),
        };
        source.tool == tool
            && source.args.len() - usize::from(text("to").is_some()) == wanted.len()
            && wanted.iter().all(has)
    }

    /// The first card of each answer on the screen.
    fn leads(&self) -> impl Iterator<Item = &Body> {
        let cards = &self.screen.components;
        let source = |card: &Card| card.source.as_ref().map(|source| source.id.clone());
        let is_first = move |(at, card): &(usize, &Card)| {
            cards[..*at].iter().all(|earlier| source(earlier) != source(card))
        };
        cards.iter().enumerate().filter(is_first).map(|(_, card)| &card.props.body)
    }

    /// A leading card draws each of these.
    fn draws(&self, figures: &[Decimal]) -> bool {
        let has = |body: &str, figure: &Decimal| {
            [format!("{:.2}", round_half_up(*figure, 2)), figure.normalize().to_string()]
                .iter()
                .any(|it| body.contains(&format!("\"{it}\"")))
        };
        self.screen
            .components
            .iter()
            .take(2)
            .any(|card| figures.iter().all(|figure| has(&json!(card.props).to_string(), figure)))
    }

    /// The sentence begins with a group that has this value, and names it unless it is one of time.
    fn names(&self, by: &str, groups: &[(String, Decimal)], value: Decimal) -> bool {
        let is_named =
            |key: &String| !["merchant", "account"].contains(&by) || self.words().contains(&fold(key));
        self.states(value) && groups.iter().any(|(key, its)| *its == value && is_named(key))
    }
}

pub fn holds(expectation: &str, facts: &Facts, seen: &Seen) -> bool {
    let words: Vec<&str> = expectation.split_whitespace().collect();
    let (&what, arguments) = words.split_first().unwrap();
    let first = arguments.first().copied().unwrap_or_default();
    let is_listed = |key: &str| first.split(',').any(|listed| listed == key);
    if what == "declined" {
        return !seen.answer.understood && seen.screen == seen.before && seen.words().contains(&fold(first));
    }
    if what == "calls" {
        return seen.answer.understood && seen.calls(first, &words[2..]);
    }
    if what.starts_with("watch") {
        return watches(what == "watch_balance", arguments, facts, seen);
    }
    let shown = seen.screen.components.first().and_then(|card| card.scope.period);
    let sides: Vec<_> =
        arguments.split(|word| *word == "vs").map(|side| Selection::of(side, &facts.rows, shown)).collect();
    let last_day = facts.rows[facts.rows.len() - 1].date;
    if what == "moves" && sides[0].rows().is_empty() {
        return !seen.answer.understood;
    }
    seen.answer.understood
        && match what {
            "card" => seen.has_card(|card| is_listed(card.card_type.key())),
            "no_card" => !seen.has_card(|card| is_listed(card.card_type.key())),
            "tool" => seen.screen.sources.iter().any(|note| is_listed(&note.source.tool)),

            "context" => seen.screen.active_context.key() == first,
            "says" => fold(&json!(seen.screen).to_string()).contains(&fold(first)),
            "replies" => seen.words().contains(&fold(&first.replace('_', " "))),
            "contribution" => seen.has_argument("monthlyContribution", first),
            "afford" => seen.has_argument("purchase", first),
            "monthly" => seen.has_argument("monthly", first),
            "prepays" => seen.has_argument("amount", first),
            "balance" => seen.states(facts.balances[&first.replace('_', " ")].decimal()),
            "goal" => matches!(seen.new_goals, [(name, target)]
                if *target == Money::from_units(first.parse().unwrap()) && fold(name).contains(&fold(arguments[1]))),
            _ => readings(&sides, last_day).iter().any(|sides| holds_of_rows(what, arguments, sides, seen)),
        }
}

/// It made one watch, with this threshold, whose card states the selection's figure.
fn watches(is_of_a_balance: bool, arguments: &[&str], facts: &Facts, seen: &Seen) -> bool {
    let ([watch], [side, threshold, selection @ ..]) = (seen.new_watches, arguments) else { return false };
    let is_bounded = watch.is_above == (*side == "above") && watch.threshold == threshold.parse().unwrap();
    let Watched::Query(query) = &watch.watched else { return is_bounded && is_of_a_balance };
    let period = Period::named(query.filter.period.as_deref().unwrap_or_default(), watch.since).ok();
    let selection = Selection::of(selection, &facts.rows, period);
    let is_known = facts.rows.last().is_some_and(|last| last.date >= selection.period.from);
    is_bounded
        && !is_of_a_balance
        && period == Some(selection.period)
        && (!is_known || seen.draws(&[selection.value()]))
}

/// The sides as written, and the other readings that are as right because the sentence states them: a business's net
/// amount as its profit before the owner's draw, a rate up to the last statement, and a running period against as
/// many days of the other.
fn readings<'a>(sides: &[Selection<'a>], last_day: Date) -> Vec<Vec<Selection<'a>>> {
    let mut all = vec![sides.to_vec()];
    if sides[0].is_business && sides[0].measure == "net" {
        all.push(sides.iter().map(Selection::before_draw).collect());
    }
    for sides in all.clone() {
        let until = |side: &Selection<'a>, end: Date| {
            side.during(Period::new(side.period.from, side.period.to.min(end)))
        };
        all.push(sides.iter().map(|side| until(side, last_day.last_of_month())).collect());
        let ends = [last_day, last_day.tomorrow().unwrap(), sides[0].open.to, last_day.last_of_month()];
        for (running, end) in
            (0..sides.len()).filter(|_| sides.len() == 2).flat_map(|side| ends.map(|end| (side, end)))
        {
            let (mut cut, whole) = (sides.clone(), sides[1 - running].period);
            cut[running] = until(&sides[running], end);
            for days in
                [whole.first_days(cut[running].period.days()), Shift::YearBefore.of(cut[running].period)]
            {
                cut[1 - running] = sides[1 - running].during(days);
                all.extend(
                    (sides[running].period.contains(end) && days.from == whole.from).then(|| cut.clone()),
                );
            }
        }
    }
    all
}

fn holds_of_rows(what: &str, arguments: &[&str], sides: &[Selection], seen: &Seen) -> bool {
    let (this, by) = (&sides[0], arguments[0]);
    let [mine, theirs] = [this, &sides[sides.len() - 1]].map(Selection::value);
    let percent = |part: Decimal| {
        !theirs.is_zero() && seen.states(round_half_up(part * Decimal::ONE_HUNDRED / theirs, 1))
    };
    let lists =
        || seen.leads().filter_map(|lead| if let Body::Rows(list) = lead { Some(list) } else { None });
    let is_nothing = this.rows().is_empty()
        && seen
            .leads()
            .any(|lead| matches!(lead, Body::Empty(_)) || json!(lead).to_string().contains("\"value\":null"));
    let ranked = |mut groups: Vec<(String, Decimal)>, is_lowest: bool| {
        groups.sort_by_key(|(_, value)| if is_lowest { *value } else { -*value });
        let rank = arguments
            .iter()
            .find_map(|word| word.strip_prefix("rank="))
            .map_or(1, |rank| rank.parse().unwrap());
        groups.get(rank - 1).is_some_and(|(_, value)| seen.names(by, &groups, *value))
    };
    match what {
        "value" => {
            let is_listed = |list: &lienzo_shared::screen::cards::Rows| {
                list.rows.first().is_some_and(|row| row.amount.abs().decimal() == mine)
            };
            seen.states(mine)
                || is_nothing
                || ["min", "max"].contains(&this.aggregate) && lists().any(|list| is_listed(list))
        }
        "top" => ranked(this.groups(by).into_iter().collect(), arguments.contains(&"lowest")),
        "groups" => {
            let mut values: Vec<_> = this.groups(by).into_values().collect();
            values.sort();
            seen.draws(&values[values.len().saturating_sub(5)..])
        }
        "difference" => seen.states(mine) && seen.states(theirs) || seen.states(mine - theirs),
        "change" => percent(mine - theirs),
        "share" => percent(mine),
        "rose" | "fell" => {
            let [now, before] = [this, &sides[1]].map(|side| side.groups(by));
            let moved = |key: &String| {
                now.get(key).copied().unwrap_or_default() - before.get(key).copied().unwrap_or_default()
            };
            ranked(
                now.keys()
                    .chain(before.keys())
                    .collect::<BTreeSet<_>>()
                    .into_iter()
                    .map(|key| (key.clone(), moved(key)))
                    .collect(),
                what == "fell",
            )
        }
        "last" | "first" => {
            let end = |rows: Vec<&Row>| {
                if what == "last" {
                    rows.last().map(|row| row.date)
                } else {
                    rows.first().map(|row| row.date)
                }
            };
            let is_it = |row: &Row| {
                [this.rows(), this.of_any_kind()]
                    .into_iter()
                    .any(|rows| rows.iter().any(|it| it.id == row.id) && end(rows) == Some(row.date))
            };
            lists().any(|list| list.rows.first().is_some_and(is_it))
        }
        "list" => {
            let is_all = |list: &lienzo_shared::screen::cards::Rows, rows: Vec<&Row>| {
                rows.len() == list.count as usize
                    && list.rows.iter().all(|row| rows.iter().any(|it| it.id == row.id))
            };
            is_nothing || lists().any(|list| is_all(list, this.rows()) || is_all(list, this.of_any_kind()))
        }
        "moves" => {
            let mut rows = this.rows();
            if arguments.contains(&"only=last") {
                rows.retain(|row| row.amount.is_negative() || this.measure == "income");
                rows.drain(..rows.len().saturating_sub(1));
            }
            let Some(Body::Change(change)) = seen.leads().next() else { return false };
            change.rows.as_ref().is_some_and(|list| {
                list.count as usize == rows.len()
                    && list.rows.iter().all(|row| rows.iter().any(|it| it.id == row.id))
            })
        }
        other => panic!("unknown expectation {other}"),
    }
}
