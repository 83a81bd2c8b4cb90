//! Questions whose every word is understood, but which put them together in a way that one query cannot say. Each
//! check gives the span that the query would get wrong, which is then left over.

use lienzo_shared::query::Aggregate;

use super::{
    ask::Ask,
    form,
    mentions::{Mention, Role, Thing},
    tokens::Tokens,
};
use crate::offline::language::{Span, What};

const LINKS: [&str; 12] =
    ["y", "e", "ni", "o", "and", "or", "nor", "plus", "mas", "tampoco", "tambien", "also"];
const RATES: [&str; 6] = ["per_day", "per_week", "per_quincena", "per_month", "per_quarter", "per_year"];

fn is_name(mention: &Mention) -> bool {
    matches!(mention.thing, Thing::Name(_))
}

fn place(tokens: &Tokens, cues: &[&str]) -> Option<usize> {
    tokens.spans.iter().position(|span| span.is(cues))
}

/// With no punctuation, and no word that lists things, between them.
fn runs_on(tokens: &Tokens, one: usize, later: usize) -> bool {
    !tokens.pauses_between(one, later) && !tokens.between(one, later).any(|word| LINKS.contains(&word))
}

impl Ask {
    pub(super) fn beyond_a_query(&self, tokens: &Tokens, is_order: bool) -> Vec<Span> {
        let picks_for_each = || {
            let mut picks = (0..tokens.len()).filter(|&at| tokens.is(at, &["latest", "first"]));
            picks.nth(1).or(place(tokens, &form::RANKS)).filter(|_| is_order)
        };
        let found = self
            .of_groups(tokens)
            .or(self.qualified_exception(tokens, is_order))
            .or(self.period_in_period(tokens))
            .or_else(picks_for_each);
        Vec::from_iter(found.or(near_amount(tokens)).map(|at| tokens.spans[at].clone()))
    }

    /// A median of months, an average of counts, or a change from each month to the next.
    fn of_groups(&self, tokens: &Tokens) -> Option<usize> {
        let rate = place(tokens, &RATES);
        let is_by_time = self.form.group_by.iter().any(|by| by.is_time());
        let is_of_totals = self.form.aggregates.contains(&Aggregate::Median)
            && !tokens.has(&["transactions", "purchase", "per_time"])
            || self.form.aggregates == [Aggregate::Count] && tokens.has(&["average"]);
        let is_stepwise =
            is_by_time && self.comparison.is_none() && self.form.end.is_some() && !tokens.has(&["trend"]);
        let step =
            place(tokens, &["rose", "fell"]).filter(|_| is_stepwise && tokens.has(&["most", "biggest"]));
        // "Los días 15" is no count of days.
        let day = (1..tokens.len()).find(|&at| {
            matches!(tokens.spans[at].what, What::Number(_))
                && tokens.is(at - 1, &["day"])
                && tokens.between(at - 1, at).count() == 0
        });
        let counted = form::counted_unit(tokens).filter(|_| !self.form.is_grouped());
        rate.filter(|_| is_of_totals).or(step).or(day).or(counted.map(|(places, _)| *places.start()))
    }

    /// An exception that holds only in part ("menos OXXO en fin de semana"), or that has an exception of its own.
    fn qualified_exception(&self, tokens: &Tokens, is_order: bool) -> Option<usize> {
        let is_also_included = |excepted: &Mention| {
            let said =
                |it: &Mention| if let Thing::Name(name) = &it.thing { Some(name.said.clone()) } else { None };
            self.mentions
                .iter()
                .any(|it| it.role == Role::Included && is_name(it) && said(it) == said(excepted))
        };
        let qualifies = |pair: &[Mention]| {
            let [excepted, next] = pair else { return false };
            let is_next = runs_on(tokens, excepted.at, next.at);
            match (&next.thing, next.role) {
                _ if excepted.role == Role::Included || next.at == excepted.at => false,
                (Thing::Weekdays(_), Role::Included) => {
                    is_next && next.at == excepted.at + 1 && is_name(excepted) && self.names_anything()
                }
                (Thing::Period(_), Role::Included) => {
                    is_next && (is_also_included(excepted) || is_order && next.at == excepted.at + 1)
                }
                (Thing::Name(_), Role::Included) => {
                    let words = || tokens.between(excepted.at, next.at);
                    words().any(|word| ["contando", "incluyendo", "including", "counting"].contains(&word))
                        || words().any(|word| ["pero", "but"].contains(&word))
                            && words().any(|word| ["con", "with", "si"].contains(&word))
                }
                (Thing::Name(_), _) => {
                    let word = (excepted.at + 1..next.at).find(|&at| tokens.is(at, &["except"]));
                    is_next
                        && is_name(excepted)
                        && word.is_some_and(|at| {
                            ["than", "excepto", "salvo", "except"].contains(&tokens.text(at))
                        })
                }
                _ => false,
            }
        };
        self.mentions.windows(2).find(|pair| qualifies(pair)).map(|pair| pair[1].at)
    }

    /// "El último viernes de octubre" is not last Friday and also October.
    fn period_in_period(&self, tokens: &Tokens) -> Option<usize> {
        let days = |it: &Mention| match &it.thing {
            Thing::Period(when) if it.role == Role::Included => Some(when.period),
            _ => None,
        };
        let is_within = |pair: &&[Mention]| {
            let apart =
                days(&pair[0]).zip(days(&pair[1])).filter(|(one, other)| one.intersect(*other).is_none());
            apart.is_some_and(|(one, other)| one.days() * 3 < other.days())
                && pair[1].at == pair[0].at + 1
                && runs_on(tokens, pair[0].at, pair[1].at)
        };
        self.mentions.windows(2).find(is_within).map(|pair| pair[0].at)
    }
}

/// "De unos 200" says neither how far below nor how far above.
fn near_amount(tokens: &Tokens) -> Option<usize> {
    let word = |at: Option<usize>| tokens.sentence.text(at);
    (1..tokens.len()).find(|&at| {
        let words = &tokens.spans[at].words;
        matches!(tokens.spans[at].what, What::Number(_))
            && tokens.is(at - 1, &form::ITEMS)
            && (tokens.between(at - 1, at).any(|word| {
                ["unos", "unas", "como", "alrededor", "cerca", "about", "around", "roughly", "approximately"]
                    .contains(&word)
            }) || word(Some(words.end)) == "or" && word(Some(words.end + 1)) == "so")
    })
}
