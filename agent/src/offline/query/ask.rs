//! A question about transactions, as its parts: mentions, sides and form.

use lienzo_shared::{
    Date, Decimal, Money,
    query::{Aggregate, Combine, Grouping, Measure},
};

use super::{
    form,
    form::{End, Form},
    mentions,
    mentions::{Mention, Role, Thing},
    sides,
    sides::Comparison,
    tokens::Tokens,
};
use crate::offline::language::Span;

/// A question about transactions, before its names are looked up in the books.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Ask {
    pub(super) mentions: Vec<Mention>,
    pub(super) comparison: Option<Comparison>,
    pub(super) form: Form,
    /// "¿Gasté más de 5 mil?": the amount, and whether yes means above it.
    pub(super) threshold: Option<(Money, bool)>,
    /// It is about the screen's query, and says only what changes.
    pub refers_back: bool,
    /// What else its words say: the cues that have no part of their own.
    pub(super) cues: Vec<&'static str>,
    /// "¿Cuánto he gastado?" has no end in mind, unlike "¿cuánto gasté?".
    pub(super) is_open_ended: bool,
    /// "¿Y por número de visitas?" ranks the screen's groups again.
    pub(super) is_reranking: bool,
}

/// A bound, as the amount that a value must pass and whether upwards.
fn threshold(bound: &Thing) -> Option<(Money, bool)> {
    let cent = Money::from_minor(1);
    match *bound {
        Thing::AtLeast(least) => Some(((least - cent).max(Money::ZERO), true)),
        Thing::AtMost(most) => Some((most + cent, false)),
        _ => None,
    }
}

impl Ask {
    pub(super) fn of(tokens: &mut Tokens, has_base: bool, today: Date) -> Self {
        let mut mentions = mentions::read(tokens, today);
        let comparison = sides::read(tokens, &mut mentions, today);
        let form = form::read(tokens, comparison.is_some());
        let cues = tokens.spans.iter().flat_map(Span::meanings).collect();
        let is_open_ended = tokens.sentence.has_word(&["he", "hemos", "ha", "han", "have", "has"])
            || tokens.has(&["overall"]);
        let is_reranking =
            tokens.sentence.words.iter().take(3).any(|word| ["por", "by"].contains(&word.text.as_str()))
                && !form.is_grouped()
                && form.aggregates == [Aggregate::Count];
        let mut ask =
            Self { mentions, comparison, form, cues, is_open_ended, is_reranking, ..Self::default() };
        ask.read_change(tokens);
        ask.read_bound_on_groups(tokens);
        if ask.threshold.is_none() {
            ask.read_threshold(tokens);
        }
        ask.read_share_of_counts(tokens);
        ask.refers_back = has_base && ask.is_elliptical(tokens);
        ask
    }

    pub(super) fn says(&self, cues: &[&str]) -> bool {
        self.cues.iter().any(|cue| cues.contains(cue))
    }

    pub(super) fn has(&self, test: impl Fn(&Thing) -> bool) -> bool {
        self.mentions.iter().any(|mention| mention.role == Role::Included && test(&mention.thing))
    }

    pub(super) fn names_anything(&self) -> bool {
        self.has(|thing| matches!(thing, Thing::Name(_) | Thing::Tag(_)))
    }

    pub(super) fn has_measure(&self) -> bool {
        self.has(|thing| matches!(thing, Thing::Measure(..)))
            || self.says(&["client", "supplier", "draw", "sankey"])
    }

    pub(super) fn has_period(&self) -> bool {
        self.has(|thing| matches!(thing, Thing::Period(_)))
    }

    /// "Agrega Shell también" adds to the query, and not to the screen.
    pub fn adds_a_card(&self) -> bool {
        self.says(&["add"])
            && !(self.refers_back
                && self.names_anything()
                && self.form == Form::default()
                && !self.says(&["chart", "widget", "bars", "donut", "line"]))
    }

    /// It asks for income less spending and nothing finer, which the intents show more fully.
    pub fn is_plain_net(&self) -> bool {
        let is_net = self.has(|thing| matches!(thing, Thing::Measure(Measure::Net, _)))
            || self.says(&["spend"]) && self.says(&["earn", "gain", "sell"]) && !self.says(&["payment"]);
        let mut all = self.mentions.iter().chain(self.comparison.iter().flat_map(|it| it.mentions()));
        let is_plain = |it: &Mention| {
            it.role == Role::Included
                && matches!(it.thing, Thing::Measure(..) | Thing::Context(_) | Thing::Period(_))
        };
        let is_between_measures = self.comparison.as_ref().is_none_or(|it| {
            it.combine == Combine::Difference
                && !self.says(&["cash_flow", "profit", "change"])
                && self.says(&["spend"])
        });
        let by_month = self.form.group_by == [Grouping::Month] && self.form.end.is_none();
        is_net
            && is_between_measures
            && (!self.form.is_grouped() || by_month)
            && self.form.card.is_none()
            && self.form.list.is_none()
            && all.all(is_plain)
    }

    /// It has no measure, grouping or comparison of its own: a name or a context, at most.
    pub fn is_bare(&self) -> bool {
        !self.has_measure()
            && !self.says(&["one_by_one"])
            && !self.form.is_grouped()
            && self.comparison.is_none()
            && self.form.aggregates.is_empty()
            && !self.has_period()
    }

    /// "¿Qué subió más?" ranks the changes, and "¿cómo ha cambiado?" is a trend.
    fn read_change(&mut self, tokens: &mut Tokens) {
        if self.comparison.is_none() && tokens.take(&["change", "lately"]) && self.form.group_by.is_empty() {
            self.form.group_by.push(Grouping::Month);
        }
        if self.comparison.is_none()
            && tokens.find(&["compare"]).is_some()
            && (self.form.is_grouped() || self.mentions.len() > 2)
        {
            // "Compara Uber, DiDi y el metro".
            self.form.is_broken_down |= self.form.group_by.is_empty();
            tokens.take(&["compare", "or"]);
        }
        let picks = tokens.has(&["what", "on_what", "where", "who"]) && tokens.has(&["most", "biggest"]);
        if self.comparison.is_some() && tokens.has(&["change"]) && (self.form.is_grouped() || picks) {
            if self.form.group_by.is_empty() && tokens.has(&["where", "who"]) {
                self.form.group_by.push(Grouping::Merchant);
            }
            self.form.is_broken_down = self.form.group_by.is_empty();
            self.form.end =
                Some(if tokens.has(&["fell"]) { End::Lowest } else { self.form.end.unwrap_or(End::Highest) });
        }
    }

    /// A bound is on a count in "más de 3 veces", and on each group's total in "¿en qué meses gasté más de 15 mil?".
    fn read_bound_on_groups(&mut self, tokens: &mut Tokens) {
        let is_bound = |it: &&Mention| {
            matches!(it.thing, Thing::AtLeast(_) | Thing::AtMost(_)) && it.role == Role::Included
        };
        let [bound] = self.mentions.iter().filter(is_bound).collect::<Vec<_>>()[..] else { return };
        let (bound, number) = (bound.clone(), &tokens.spans[bound.at]);
        let after = tokens.sentence.text(Some(number.words.end));
        let counts = !tokens.sentence.words[number.words.start].money
            && (["veces", "times", "vez", "ocasiones", "visitas", "visits"].contains(&after)
                || tokens.next_within(bound.at, 0).is_some_and(|next| {
                    after.ends_with('s')
                        && (next.is_known_name()
                            || next.is(&["transactions", "purchase", "payment", "visit"]))
                }));
        let counted_unit = form::counted_unit(tokens);
        let is_of_items = (0..tokens.len()).any(|at| {
            tokens.is(at, &form::ITEMS)
                && (tokens.is_plural(at) || tokens.is(at, &["transactions", "purchase"]))
        });
        let picks_groups = self.form.is_grouped()
            && tokens.has(&["what", "on_what", "where", "who"])
            && self.form.end.is_none()
            || counted_unit.is_some();
        if !(counts || picks_groups && !is_of_items) || self.comparison.is_some() {
            return;
        }
        if let Some((places, by)) = counted_unit {
            self.form.group_by = vec![by];
            places.for_each(|at| tokens.mark(at));
        }
        if counts {
            tokens.take(&["how_many", "often"]);
            (self.form.aggregates, self.form.list, self.form.end) = (vec![Aggregate::Count], None, None);
        }
        // "Al menos 3 veces" is more than two.
        let whole = |amount: Money, round: fn(&Decimal) -> Decimal| {
            if counts { Money::round(round(&amount.decimal())) } else { amount }
        };
        self.threshold = threshold(&bound.thing).map(|(amount, is_above)| {
            (whole(amount, if is_above { Decimal::floor } else { Decimal::ceil }), is_above)
        });
        self.mentions.retain(|it| *it != bound);
    }

    /// "¿Qué porcentaje de mis viajes…?" is a share of how many, and not of how much.
    fn read_share_of_counts(&mut self, tokens: &Tokens) {
        let is_counted = |at: usize| {
            ["de", "of"].contains(&tokens.lead(at))
                && tokens.is(at, &["transactions"])
                && !tokens.text(at).starts_with("gasto")
                || tokens.is(at, &["transactions", "visit"])
                    && tokens.is_plural(at)
                    && at > 0
                    && tokens.spans[at - 1].is_known_name()
                || ["rides", "trips", "viajes", "orders", "pedidos", "visits", "visitas"]
                    .contains(&tokens.text(at))
                || tokens.is(at, &["purchase"])
                    && tokens.is_plural(at)
                    && self.has(|thing| matches!(thing, Thing::AtLeast(_) | Thing::AtMost(_)))
        };
        let is_share = self.comparison.as_ref().is_some_and(|it| it.combine == Combine::SharePct);
        let is_of_money =
            tokens.spans.iter().any(|span| ["spend", "earn", "goes", "expense"].contains(&span.cue()));
        if is_share && !is_of_money && self.form.aggregates.is_empty() && (0..tokens.len()).any(is_counted) {
            self.form.aggregates.push(Aggregate::Count);
        }
    }

    /// In a question that wants a yes or a no, a bound is on the total and not on each transaction.
    fn read_threshold(&mut self, tokens: &Tokens) {
        let is_of_items = (0..tokens.len()).any(|at| {
            tokens.is(at, &form::ITEMS)
                && (tokens.is_plural(at) || tokens.is(at, &["transactions", "purchase"]))
                && tokens.text(at) != "gasto"
        });
        let has_verb = tokens
            .spans
            .iter()
            .any(|span| ["spend", "earn", "gain", "sell", "goes", "payment"].contains(&span.cue()));
        // "¿Me pasé de 6 mil en despensa?" has its verb in its bound.
        let passes = tokens.spans.iter().position(|span| span.is(&["over"])).is_some_and(|at| {
            let (sentence, start) = (tokens.sentence, tokens.spans[at].words.start);
            let is_a_verb =
                sentence.has_word(&["pase", "pasamos", "rebase", "rebaso", "supere", "supero", "excedio"]);
            is_a_verb && sentence.text(start.checked_sub(1)) != "que"
                || ["was", "am", "did"].contains(&sentence.text(Some(0)))
        });
        let is_yes_or_no = (has_verb || passes)
            && !tokens.has(&[
                "how_much", "how_many", "what", "where", "who", "when", "on_what", "show", "only", "overall",
            ])
            && !is_of_items;
        let bounds: Vec<_> = (0..self.mentions.len())
            .filter(|&it| matches!(self.mentions[it].thing, Thing::AtLeast(_) | Thing::AtMost(_)))
            .collect();
        if let ([only], true) =
            (&bounds[..], is_yes_or_no && self.form.list.is_none() && !self.form.is_grouped())
        {
            self.threshold = threshold(&self.mentions.remove(*only).thing);
        }
        let is_plain_comparison =
            self.comparison.as_ref().is_some_and(|it| it.combine == Combine::Difference)
                && !self.form.is_grouped();
        let asks_which =
            tokens.has(&["or", "what", "where", "who", "on_what", "how_much", "how", "compare", "how_many"]);
        if is_plain_comparison && !asks_which && tokens.has(&["most", "less", "rose", "fell"]) {
            self.threshold = Some((Money::ZERO, !tokens.has(&["less", "fell"])));
            self.form.end = None;
        }
    }

    /// It does not say what it is about, or says so by pointing back.
    fn is_elliptical(&self, tokens: &Tokens) -> bool {
        let (measure, names, period) = (self.has_measure(), self.names_anything(), self.has_period());
        let is_definite = (0..tokens.len()).any(|at| {
            let first = at
                - usize::from(
                    at > 0
                        && tokens
                            .is(at - 1, &["latest", "first", "biggest", "smallest", "average", "median"]),
                );
            tokens.is(at, &form::ITEMS)
                && ["el", "la", "los", "las", "the", "cada"]
                    .contains(&tokens.sentence.text(tokens.spans[first].words.start.checked_sub(1)))
        });
        let lists = tokens.has(&["transactions"]) && !is_definite;
        let is_whole = (measure || names || lists)
            && period
            && self.comparison.as_ref().is_none_or(|it| !it.is_baseline());
        let points =
            tokens.has(&["that", "what_about"]) || tokens.has(&["it"]) && !(measure && (names || period));
        let is_narrowing = tokens.has(&["only"]) || self.mentions.iter().any(|it| it.role != Role::Included);
        let says_enough = measure
            && !(is_definite && !names && !period)
            && !(is_narrowing && !period && !tokens.has(&["how_much"]))
            || lists
            || names
                && (period
                    || tokens.has(&["how_much", "how_many", "when"]) && tokens.sentence.is_first_person());
        // "¿Qué cliente pagó más?" has a form, and nothing to apply it to.
        let is_only_a_form = !period
            && !names
            && self.form != Form::default()
            && !tokens.sentence.has_word(&["mi", "mis", "my"])
            && !self.has(|thing| matches!(thing, Thing::Context(_)))
            && !self.says(&["latest", "first", "trend"]);
        let is_only_net = self.mentions.len() == 1
            && self.says(&["cash_flow"])
            && !self.says(&["add", "show"])
            && !tokens.sentence.is_first_person();
        let changes_something = !self.mentions.is_empty()
            || self.form != Form::default()
            || self.comparison.is_some()
            || tokens.has(&["overall", "how_much", "everything", "transactions"]);
        changes_something
            && (tokens.sentence.goes_on() && !(is_whole && measure && names)
                || points && !(is_whole && tokens.has(&["how_much"]) && !tokens.has(&["that"]))
                || !says_enough
                || is_only_a_form
                || is_only_net)
    }
}
