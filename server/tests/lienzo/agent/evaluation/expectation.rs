//! What a right answer holds. Figures are worked out here, from plain rows, with no tool or recipe.
//!
//! An expectation is a word and its arguments. Those about transactions take a period and any of
//! `category=`, `except=`, `merchant=`, `account=`, `over=` and `context=`, with `_` for a space.

use std::collections::HashMap;

use lienzo_shared::{
    Decimal, Lang, Money, Period,
    api::conversation::Answer,
    domain::{
        books::{Context, Kind},
        categories::BuiltIn,
        untrusted::fold,
    },
    screen::{
        cards::{Body, Row},
        dashboard::{Card, Dashboard},
    },
    text::Segment,
};
use serde_json::{Value, json};

use super::super::TODAY;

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
}

impl Seen<'_> {
    fn words(&self) -> String {
        let reply =
            if self.answer.reply.is_empty() { &self.screen.narrative_segments } else { &self.answer.reply };
        fold(&format!("{} {}", reply.plain(self.answer.lang), self.answer.notice.as_deref().unwrap_or("")))
    }

    /// Only the sentence and the first card answer: a figure further down the screen does not count.
    fn states(&self, figure: Decimal) -> bool {
        let is_it = |value: Option<Decimal>| value.is_some_and(|value| value.abs() == figure.abs());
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

    fn lead(&self) -> Option<&Body> {
        self.screen.components.first().map(|card| &card.props.body)
    }
}

pub fn holds(expectation: &str, facts: &Facts, seen: &Seen) -> bool {
    let words: Vec<String> = expectation.split_whitespace().map(str::to_owned).collect();
    let (what, arguments) = words.split_first().unwrap();
    let first = arguments.first().map_or("", String::as_str);
    let is_listed = |key: &str| first.split(',').any(|listed| listed == key);
    if what == "declined" {
        return !seen.answer.understood && seen.screen == seen.before && seen.words().contains(&fold(first));
    }
    seen.answer.understood
        && match what.as_str() {
            "card" => seen.has_card(|card| is_listed(card.card_type.key())),
            "no_card" => !seen.has_card(|card| is_listed(card.card_type.key())),
            "tool" => seen.screen.sources.iter().any(|note| is_listed(&note.source.tool)),
            "context" => seen.screen.active_context.key() == first,
            "says" => fold(&json!(seen.screen).to_string()).contains(&fold(first)),
            "contribution" => seen.has_argument("monthlyContribution", first),
            "afford" => seen.has_argument("purchase", first),
            "balance" => seen.states(facts.balances[&first.replace('_', " ")].decimal()),
            "goal" => matches!(seen.new_goals, [(name, target)]
                if *target == Money::from_units(first.parse().unwrap()) && fold(name).contains(&fold(&arguments[1]))),
            _ => holds_of_rows(what, &Selection::of(arguments, facts), seen),
        }
}

struct Selection<'a> {
    period: Period,
    rows: Vec<&'a Row>,
}

impl<'a> Selection<'a> {
    fn of(arguments: &[String], facts: &'a Facts) -> Self {
        let named = |name: &str| Period::named(name, TODAY).unwrap();
        let period = match arguments.first().filter(|first| !first.contains('=')) {
            Some(name) => {
                name.split_once("..").map_or_else(|| named(name), |(from, to)| named(from).hull(named(to)))
            }
            None => Period::ALL_TIME,
        };
        let filters: HashMap<_, _> = arguments.iter().filter_map(|filter| filter.split_once('=')).collect();
        let context = filters.get("context").map_or(Context::Personal, |context| context.parse().unwrap());
        let passes = |row: &Row, (name, values): (&&str, &&str)| {
            let any = |test: &dyn Fn(&str) -> bool| values.split(',').any(test);
            let is_category =
                |key: &str| row.category == BuiltIn::find(key).map_or(key, |known| known.label(Lang::Es));
            match *name {
                "category" => any(&is_category),
                "except" => !any(&is_category),
                "merchant" => any(&|part| row.merchant.contains(&part.replace('_', " "))),
                "account" => row.account == values.replace('_', " "),
                "over" => row.amount.abs() > Money::from_units(values.parse().unwrap()),
                "context" => true,
                other => panic!("unknown filter {other}"),
            }
        };
        let rows = facts.rows.iter().filter(|row| period.contains(row.date) && row.context == context);
        Self { period, rows: rows.filter(|row| filters.iter().all(|filter| passes(row, filter))).collect() }
    }

    fn of_kinds(&self, kinds: &'static [Kind]) -> impl Iterator<Item = &'a Row> {
        self.rows.iter().copied().filter(|row| kinds.contains(&row.kind))
    }

    /// The most spent under one key.
    fn top(&self, key: impl Fn(&Row) -> String) -> Decimal {
        let mut sums = HashMap::<String, Decimal>::new();
        self.of_kinds(SPENDING).for_each(|row| *sums.entry(key(row)).or_default() -= row.amount.decimal());
        sums.into_values().max().unwrap()
    }
}

const SPENDING: &[Kind] = &[Kind::Expense, Kind::Refund];

fn holds_of_rows(what: &str, selection: &Selection, seen: &Seen) -> bool {
    let sum = |kinds| selection.of_kinds(kinds).map(|row| row.amount.decimal()).sum::<Decimal>();
    let (spent, earned, count) = (-sum(SPENDING), sum(&[Kind::Income]), selection.of_kinds(SPENDING).count());
    let spent_over = |parts: i64| Money::round(spent / Decimal::from(parts)).decimal();
    let sizes = || selection.of_kinds(&[Kind::Expense]).map(|row| row.amount.abs());
    let first_row = match seen.lead() {
        Some(Body::Rows(list)) => list.rows.first(),
        _ => None,
    };
    let leads_with = |size: Option<Money>| {
        seen.states(size.unwrap().decimal()) || first_row.map(|row| row.amount.abs()) == size
    };
    let plots = |figure: Decimal| {
        matches!(seen.lead(), Some(Body::Series(series))
            if series.lines.iter().any(|line| line.points.len() > 2 && line.points.iter().any(|point| point.value == Some(figure))))
    };
    match what {
        "spent" => seen.states(spent),
        "earned" => seen.states(earned),
        "net" => seen.states(earned - spent),
        "count" => seen.states(count.into()),
        "monthly" => seen.states(spent_over(selection.period.whole_months().unwrap())),
        "daily" => seen.states(spent_over(selection.period.days())),
        "each" => seen.states(spent_over(count as i64)),
        "largest" => leads_with(sizes().max()),
        "smallest" => leads_with(sizes().min()),
        "top_category" => seen.states(selection.top(|row| row.category.clone())),
        "top_merchant" => seen.states(selection.top(|row| row.merchant.clone())),
        "top_month" => seen.states(selection.top(|row| row.date.first_of_month().to_string())),
        "trend" => plots(spent),
        "income_trend" => plots(earned),
        "last" => first_row.map(|row| row.date) == selection.rows.iter().map(|row| row.date).max(),
        "rows" => {
            let counts = [selection.rows.len(), count];
            matches!(seen.lead(), Some(Body::Rows(list)) if counts.contains(&(list.count as usize)))
        }
        other => panic!("unknown expectation {other}"),
    }
}
