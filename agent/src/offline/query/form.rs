//! What a question wants of its transactions: a figure, a ranking, a series or a list.

use std::ops::RangeInclusive;

use lienzo_shared::{
    Lang,
    query::{Aggregate, Grouping, Listing, Sort},
    screen::cards::CardType,
};

use super::tokens::Tokens;
use crate::offline::language::{Span, What};

const UNITS: [(&str, Grouping); 12] = [
    ("category", Grouping::Category),
    ("merchant", Grouping::Merchant),
    ("account", Grouping::Account),
    ("context", Grouping::Context),
    ("tag", Grouping::Tag),
    ("weekday", Grouping::Weekday),
    ("day", Grouping::Day),
    ("week", Grouping::Week),
    ("quincena", Grouping::Quincena),
    ("month", Grouping::Month),
    ("quarter", Grouping::Quarter),
    ("year", Grouping::Year),
];
/// Each with the rate and the grouping that it may ask for.
const RATES: [(&str, Option<Aggregate>, Grouping); 6] = [
    ("per_day", Some(Aggregate::PerDay), Grouping::Day),
    ("per_week", Some(Aggregate::PerWeek), Grouping::Week),
    ("per_quincena", Some(Aggregate::PerQuincena), Grouping::Quincena),
    ("per_month", Some(Aggregate::PerMonth), Grouping::Month),
    ("per_quarter", None, Grouping::Quarter),
    ("per_year", None, Grouping::Year),
];
pub(super) const RANKS: [&str; 4] = ["second", "third", "fourth", "fifth"];
/// The nouns for single transactions.
pub(super) const ITEMS: [&str; 4] = ["transactions", "purchase", "expense", "payment"];
const BY: [&str; 8] = ["por", "by", "per", "cada", "each", "every", "y", "and"];

/// Which end of a ranking is asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Highest,
    Lowest,
    /// The most income, or the least spending.
    Best,
    Worst,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Form {
    /// More than one where the question asks for each: "el mínimo y el máximo".
    pub aggregates: Vec<Aggregate>,
    /// It says "average", and not of what.
    pub is_any_average: bool,
    pub group_by: Vec<Grouping>,
    /// It wants its parts, and does not say by what.
    pub is_broken_down: bool,
    pub end: Option<End>,
    pub rank: Option<u32>,
    pub limit: Option<u32>,
    pub list: Option<Listing>,
    pub card: Option<CardType>,
}

impl Form {
    pub fn is_grouped(&self) -> bool {
        !self.group_by.is_empty() || self.is_broken_down
    }

    pub fn sort(&self, is_spending: bool) -> Option<Sort> {
        Some(match (self.end?, is_spending) {
            (End::Highest, _) | (End::Best, false) | (End::Worst, true) => Sort::Highest,
            _ => Sort::Lowest,
        })
    }

    fn group(&mut self, by: Grouping) {
        if !self.group_by.contains(&by) {
            self.group_by.push(by);
        }
    }
}

/// `compares` is whether the question has two sides, which then take its "más" and its "dónde".
pub(super) fn read(tokens: &mut Tokens, compares: bool) -> Form {
    let mut form = Form::default();
    aggregates(tokens, &mut form);
    groupings(tokens, &mut form, compares);
    ranking(tokens, &mut form, compares);
    if !form.is_grouped() && !compares {
        listing(tokens, &mut form);
    }
    if form.is_grouped() || form.list.is_some() {
        form.limit = form.limit.or_else(|| tokens.take_count());
    }
    form
}

/// The spans of "¿cuántos días…?", and the grouping whose groups it counts.
pub(super) fn counted_unit(tokens: &Tokens) -> Option<(RangeInclusive<usize>, Grouping)> {
    (0..tokens.len()).find_map(|at| {
        let last_word = tokens.sentence.text(Some(tokens.spans[at].words.end - 1));
        if tokens.is(at, &["time"]) && ["meses", "months"].contains(&last_word) {
            return Some((at..=at, Grouping::Month));
        }
        let (_, by) = UNITS.iter().find(|(unit, _)| tokens.is(at + 1, &[unit]))?;
        (tokens.is_free(at) && tokens.is(at, &["how_many"])).then_some((at..=at + 1, *by))
    })
}

fn aggregates(tokens: &mut Tokens, form: &mut Form) {
    // "¿Cuántos días?" counts groups, which no query does.
    let counts_groups = |at: usize| {
        tokens.next_within(at, 0).is_some_and(|next| UNITS.iter().any(|(unit, _)| next.is(&[unit])))
            && !tokens.is(at + 1, &["account"]) && !tokens.is(at + 2, &ITEMS)
            // Nor do statements count goods: "¿cuántos tacos en el Orinoco?".
            || tokens.next_within(at, 0).and_then(Span::name).is_some_and(|name| name.wider.is_some() && !name.is_carrier && !name.may_be("housing") && name.said.ends_with('s'))
                && tokens.spans.iter().skip(at + 2).filter_map(Span::name).any(|name| name.merchants() == 1 && name.wider.is_none())
                && tokens.spans[at + 1].name().is_none_or(|name| name.merchants() <= 1)
    };
    let by_visits = tokens.find(&["visit"]).is_some_and(|at| {
        let is_ranked = |at| tokens.is(at, &["most", "less"]) && !tokens.is(at + 1, &["spend", "earn"]);
        (is_ranked(at + 1)
            || at > 0 && is_ranked(at - 1)
            || !tokens.has(&["spend", "how_much"]) && tokens.has(&["most", "less"]))
            && !tokens.has(&["biggest", "smallest", "latest", "first"])
    });
    let by_items = (1..tokens.len()).any(|at| {
        tokens.is(at - 1, &["most", "less"])
            && tokens.is(at, &["transactions", "purchase"])
            && tokens.is_plural(at)
            && tokens.between(at - 1, at).count() == 0
            && tokens.text(at - 1) != "dinero"
    });
    // "The most Ubers".
    let by_names = (1..tokens.len()).any(|at| {
        tokens.is(at - 1, &["most", "less"])
            && tokens.spans[at].name().is_some_and(|name| name.merchants() > 0)
            && tokens.is_plural(at)
            && tokens.between(at - 1, at).count() == 0
            && !tokens.has(&["spend", "than"])
            && tokens.text(at - 1) != "que"
    });
    if tokens.find(&["how_many", "often"]).is_some_and(|at| !counts_groups(at))
        || by_visits
        || by_items
        || by_names
    {
        tokens.take(&["how_many", "often"]);
        form.aggregates.push(Aggregate::Count);
    }
    let is_average = tokens.take(&["average"]);
    if tokens.take(&["per_time"])
        && form.aggregates.is_empty()
        && !tokens.has(&["median", "biggest", "smallest"])
    {
        form.aggregates.push(Aggregate::Average);
    }
    for (cue, rate, by) in RATES {
        let Some(at) = tokens.find(&[cue]) else { continue };
        tokens.take(&[cue]);
        let is_each = ["por", "cada", "each", "every"]
            .contains(&tokens.sentence.text(Some(tokens.spans[at].words.start)));
        let lists_them = !is_average
            && (tokens.is(at, &["each_week", "each_day"])
                || tokens.has(&["breakdown", "chart", "table", "trend"]));
        let wants_a_figure = is_average
            || (tokens.has(&["how_much", "what"])
                || !is_each && !tokens.has(&["show"]) && !tokens.has(&["expense"]))
                && !tokens.has(&["most", "less", "biggest", "smallest", "category", "merchant"]);
        match rate.filter(|_| wants_a_figure && !lists_them && form.aggregates.is_empty()) {
            Some(rate) => {
                form.aggregates.push(rate);
                // "¿Cuánto gasté por mes?" may ask for each month as well as for their average.
                if is_each && !is_average && by == Grouping::Month {
                    form.group(by);
                }
            }
            None if tokens.has(&["most", "less"])
                && tokens.has(&["on_what", "where", "category", "merchant"]) =>
            {
                form.aggregates.extend(rate)
            }
            None => form.group(by),
        }
    }
    if is_average && form.aggregates.is_empty() {
        let is_of_items = (0..tokens.len()).any(|at| {
            (tokens.is(at, &["transactions", "purchase", "payment", "visit"]) || tokens.text(at) == "cobro")
                && !["pago", "pay", "paid"].contains(&tokens.text(at))
                || tokens.is(at, &["payment"]) && !tokens.has(&["how_much"])
        });
        form.is_any_average = !is_of_items;
        form.aggregates.push(Aggregate::Average);
    }
    if tokens.take(&["median"]) {
        form.is_any_average = false;
        form.aggregates.retain(|_| tokens.sentence.lists_things());
        form.aggregates.push(Aggregate::Median);
    }
}

fn groupings(tokens: &mut Tokens, form: &mut Form, compares: bool) {
    let picks = tokens.has(&[
        "what",
        "on_what",
        "most",
        "less",
        "biggest",
        "smallest",
        "best",
        "worst",
        "breakdown",
        "change",
        "table",
        "who",
        "where",
    ]) || tokens.has(&RANKS)
        || form.aggregates.contains(&Aggregate::Count);
    let rates = std::mem::take(&mut form.group_by);
    for at in 0..tokens.len() {
        let Some(&(_, by)) = UNITS.iter().find(|(unit, _)| tokens.is_free(at) && tokens.is(at, &[unit]))
        else {
            continue;
        };
        let is_counted = at > 0 && tokens.is(at - 1, &["how_many"]) && tokens.is_free(at - 1);
        let is_named =
            at > 0 && tokens.is(at - 1, &["what", "on_what", "best", "worst", "biggest", "smallest"]);
        let is_led = BY.contains(&tokens.lead(at)) || is_named;
        // "Lo que me pagaron mis clientes" is all of them together.
        let is_collective = tokens.is(at, &["client", "supplier"])
            && !is_led
            && (tokens.is_plural(at) || !tokens.has(&["table"]))
            && (!tokens
                .has(&["most", "less", "biggest", "smallest", "best", "worst", "who", "second", "third"])
                || compares
                || tokens.has(&ITEMS)
                    && tokens.has(&["biggest", "smallest"])
                    && !tokens.is(at + 1, &["biggest", "smallest", "most", "less"]));
        let is_a_place = by == Grouping::Merchant
            && ["un", "una", "a"]
                .contains(&tokens.sentence.text(tokens.spans[at].words.start.checked_sub(1)));
        // "The largest client payment".
        let describes = !is_led
            && by == Grouping::Merchant
            && tokens.next_within(at, 0).is_some_and(|next| {
                next.is(&["payment", "purchase", "transactions"])
                    && !["paid", "pays", "pay", "bought"].contains(&tokens.text(at + 1))
            })
            && tokens.sentence.language() == Some(Lang::En)
            && !tokens.is_plural(at)
            || tokens.is(at, &["client"])
                && at > 0
                && tokens.is(at - 1, &["biggest", "smallest"])
                && tokens.text((at + 1).min(tokens.len() - 1)) == "payment";
        if describes || is_collective || is_a_place || compares && !is_led && !tokens.has(&["change"]) {
            tokens.mark(at);
        } else if !is_counted
            && (is_led || picks || !by.is_time() || by == Grouping::Weekday || tokens.is_plural(at))
        {
            // "¿Qué día gasto más?" is about a habit, and "¿qué día gasté más?" about a date.
            let is_habit = by == Grouping::Day
                && !BY.contains(&tokens.lead(at))
                && tokens.text(at).starts_with('d')
                && !tokens.text(at).starts_with("date")
                && (tokens.sentence.has_word(&[
                    "gasto", "vende", "vendo", "vendemos", "gastamos", "do", "does", "suelo", "compro",
                ]) && !tokens.spans.iter().any(|it| it.is_period())
                    || tokens.has(&["weekends", "working_days"]));
            form.group(if is_habit { Grouping::Weekday } else { by });
            tokens.mark(at);
        }
    }
    rates.into_iter().for_each(|by| form.group(by));
    if tokens.take(&["calendar"]) {
        form.card = Some(CardType::CalendarHeatmap);
        form.group(Grouping::Day);
    }
    if tokens.take(&["sankey"]) {
        form.card = Some(CardType::MoneyFlow);
        form.group(Grouping::Category);
    }
    if tokens.take(&["trend"]) && !form.group_by.iter().any(|by| by.is_time()) {
        form.group(Grouping::Month);
    }
    let of_one = tokens.has(&["latest", "first"])
        || tokens.has(&["biggest", "smallest"])
            && tokens.has(&ITEMS)
            && !tokens.has(&["how_many", "often"])
            && !is_plural_items(tokens);
    let is_open = |form: &Form| form.group_by.iter().all(|by| by.is_time()) && !of_one && !compares;
    let has_time = form.group_by.iter().any(|by| by.is_time());
    // With one merchant named, "¿qué medicinas?" and "¿con quién?" ask for what no statement says.
    let is_settled = !compares
        && !form.is_grouped()
        && !tokens.has(&["except", "minus", "left_out", "or"])
        && matches!(tokens.spans.iter().filter_map(Span::name).filter(|name| name.known && !name.is_account()).collect::<Vec<_>>()[..], [.., last] if last.merchants() == 1 && !last.linked && last.wider.is_none());
    let ranks_places = (1..tokens.len()).any(|at| {
        tokens.spans[at].is_known_name()
            && (tokens.is(at - 1, &RANKS) && tokens.has(&["most", "less", "often"])
                || tokens.text(at - 1) == "top" && !tokens.has(&ITEMS))
    }) && form.group_by.is_empty();
    if (!is_settled && tokens.take(&["where", "who"]) || ranks_places) && is_open(form) && !has_time {
        form.group(Grouping::Merchant);
    }
    let asks_what = tokens.find(&["what"]).is_some()
        && tokens.has(&["most", "less", "change"])
        && !tokens.has(&["how_much", "biggest"])
        && !form.is_grouped()
        && !tokens.has(&ITEMS)
        && tokens.has(&["spend"]);
    let in_parts = tokens.take(&["breakdown", "separately"]) && !form.is_grouped();
    form.is_broken_down =
        (tokens.take(&["on_what", "why"]) || asks_what) && is_open(form) && !has_time || in_parts;
    // "La fecha de mayor venta".
    let is_of_totals = tokens.find(&["biggest", "smallest"]).is_some_and(|at| {
        ["de", "con", "with"].contains(&tokens.lead(at))
            && tokens.is(at + 1, &["spend", "sell", "earn"])
            && !tokens.is(at - usize::from(at > 0), &["when"])
    });
    if tokens.has(&["when"])
        && (tokens.has(&["most", "less"]) && !of_one || is_of_totals)
        && !form.is_grouped()
        && !compares
    {
        tokens.take(&["when"]);
        form.group(if tokens.sentence.has_word(&["fecha", "date", "dia"]) {
            Grouping::Day
        } else {
            Grouping::Month
        });
    }
    // A third grouping is left over.
    form.group_by.truncate(2);
    if form.is_grouped() && tokens.take(&["table"]) {
        form.card = form.card.or(Some(CardType::DataTable));
    }
}

fn is_plural_items(tokens: &Tokens) -> bool {
    let nearest = tokens
        .spans
        .iter()
        .position(|span| span.is(&["biggest", "smallest", "latest", "first", "most"]))
        .unwrap_or(0);
    let items = (0..tokens.len())
        .filter(|&at| tokens.is(at, &ITEMS) && at.abs_diff(nearest) <= 2)
        .min_by_key(|at| at.abs_diff(nearest));
    items.is_some_and(|at| tokens.is_plural(at))
        || tokens.len() > 0 && tokens.is_plural(nearest) && items.is_none() && tokens.text(nearest) != "less"
}

fn ranking(tokens: &mut Tokens, form: &mut Form, compares: bool) {
    let ends = [
        ("smallest", End::Lowest),
        ("less", End::Lowest),
        ("worst", End::Worst),
        ("best", End::Best),
        ("biggest", End::Highest),
        ("most", End::Highest),
    ];
    let end = ends
        .into_iter()
        .find(|(cue, _)| tokens.find(&[cue]).is_some() || *cue == "best" && tokens.has(&["most_profitable"]))
        .map(|(_, end)| end);
    let rank = RANKS.iter().zip(2..).find(|(cue, _)| tokens.find(&[cue]).is_some()).map(|(_, rank)| rank);
    if form.is_grouped() || compares {
        let has_picked =
            tokens.has(&["what", "on_what", "who"]) && form.group_by.first().is_some_and(|by| by.is_time());
        let is_of_one = !compares
            && tokens.has(&["biggest", "smallest"])
            && BY.contains(&lead_of_unit(tokens))
            && tokens.has(&["transactions", "purchase"]);
        if is_of_one && form.aggregates.is_empty() {
            form.aggregates.push(if end == Some(End::Lowest) { Aggregate::Min } else { Aggregate::Max });
        }
        tokens.take(&ends.map(|(cue, _)| cue));
        if form.is_grouped() || tokens.has(&["change"]) {
            tokens.take(&RANKS);
        }
        form.end = end
            .or((rank.is_some() || has_picked && !form.aggregates.is_empty() || tokens.has(&["often"]))
                .then_some(End::Highest));
        form.rank = rank;
        return;
    }
    // With nothing to rank, a follow-up may still name a place or an end: "¿y el segundo?".
    let is_of_items = tokens.has(&["biggest", "smallest"])
        || tokens.has(&["spend", "earn", "gain", "sell", "transactions"]);
    let Some(end) = end.filter(|_| is_of_items) else {
        (form.end, form.rank) = (end, rank);
        tokens.take(&ends.map(|(cue, _)| cue));
        tokens.take(&RANKS);
        return;
    };
    let is_both = tokens.has(&["biggest"]) && tokens.has(&["smallest"]);
    let is_plain_most = !tokens.has(&["biggest", "smallest", "best", "worst"]);
    // "¿Gasté más?" compares, and "lo más que gasté" is the largest.
    if is_plain_most && !tokens.has(&["how_much", "what", "when"])
        || form.aggregates.contains(&Aggregate::Count)
    {
        return;
    }
    let is_plural = is_plural_items(tokens);
    tokens.take(&ends.map(|(cue, _)| cue));
    tokens.take(&RANKS);
    tokens.take(&["when", "where", "who", "day"]);
    let (is_lowest, limit) = (end == End::Lowest, tokens.take_count());
    form.end = Some(end);
    if is_both {
        form.aggregates.extend([Aggregate::Min, Aggregate::Max]);
    } else if is_plural || limit.is_some() || rank.is_some() {
        form.list = Some(if is_lowest { Listing::Smallest } else { Listing::Largest });
        (form.limit, form.rank) = (limit.or(Some(10)), rank);
    } else {
        form.aggregates.push(if is_lowest { Aggregate::Min } else { Aggregate::Max });
    }
}

fn lead_of_unit<'a>(tokens: &'a Tokens) -> &'a str {
    let unit = (0..tokens.len()).find(|&at| UNITS.iter().any(|(unit, _)| tokens.is(at, &[unit])));
    unit.map_or("por", |at| tokens.lead(at))
}

fn listing(tokens: &mut Tokens, form: &mut Form) {
    if !form.aggregates.is_empty() || form.list.is_some() {
        return;
    }
    let is_several = is_plural_items(tokens) && !tokens.has(&["when"]);
    let oldest = tokens.take(&["first"]);
    if tokens.take(&["latest", "when"]) || oldest {
        form.list = Some(if oldest { Listing::Oldest } else { Listing::Newest });
        form.limit = tokens.take_count().or((!is_several).then_some(1));
        return;
    }
    let plural = |cues: &[&str]| (0..tokens.len()).any(|at| tokens.is(at, cues) && tokens.is_plural(at));
    let is_bounded = tokens.has(&["over", "under", "at_least", "at_most", "or_more", "or_less"])
        || tokens.spans.iter().filter(|it| matches!(it.what, What::Number(_))).count() == 2;
    let is_bought = tokens.has(&["what"]) && tokens.has(&["purchase"])
        || tokens.has(&["what"])
            && (plural(&["payment"]) || tokens.has(&["refund"]))
            && tokens.text(0) != "what";
    let is_shown = tokens.has(&["show"])
        && (plural(&["purchase", "payment", "visit", "refund"])
            || tokens.has(&["purchase"])
            || tokens.sentence.has_word(&["todos", "todas", "all", "every", "everything"])
                && (!tokens.has(&["spend", "earn", "sell"]) || tokens.has(&["payment"]))
            || is_bounded
            || tokens.has(&["it", "that"]) && !tokens.has(&["spend", "earn"])
            || !tokens.has(&["spend", "earn", "sell"])
                && tokens.spans.iter().any(|it| {
                    it.name().is_some_and(|name| name.merchants() > 0)
                        && ["los", "mis"].contains(&tokens.sentence.text(it.words.start.checked_sub(1)))
                })
            || tokens.has(&["overall"]) && tokens.has(&["spend"]) && tokens.text(0) != "total");
    let is_listed = tokens.has(&["table", "search"])
        || (tokens.has(&["transactions"])
            || is_bought
            || is_shown
            || is_bounded && plural(&ITEMS)
            || plural(&["refund"]))
            && !tokens.has(&["how_much"]);
    if is_listed {
        form.list = Some(Listing::Newest);
    }
}
