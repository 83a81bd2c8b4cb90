//! Whether a question is about the person's transactions, and which of its other words may be let go.

use lienzo_shared::{Lang, query::Grouping};

use super::{
    ask::Ask,
    form::Form,
    mentions::{Role, Thing},
    tokens::Tokens,
};

/// These cannot change what a query computes, once its parts have read those that they use.
pub(super) const HARMLESS: [&str; 31] = [
    "how_much",
    "overall",
    "what",
    "how",
    "show",
    "only",
    "what_about",
    "that",
    "it",
    "hello",
    "thanks",
    "also",
    "chart",
    "bars",
    "donut",
    "line",
    "table",
    "search",
    "if",
    "good",
    "together",
    "transactions",
    "visit",
    "add",
    "put",
    "create",
    "than",
    "widget",
    "lately",
    "already",
    "instead_of",
];
/// These are harmless beside a measure or a name, and have intents of their own without.
const LEANING: [&str; 8] = ["overview", "going", "have", "want", "need", "can", "time", "insight"];

impl Ask {
    /// "¿Qué tan caro salió junio?" is about the person's money, and "¿cuál es la mejor tienda de ropa?" is not.
    pub(super) fn is_anchored(&self, tokens: &Tokens) -> bool {
        let (sentence, period) = (tokens.sentence, self.has_period() || self.comparison.is_some());
        let is_known = self
            .has(|thing| matches!(thing, Thing::Name(name) if name.known) || matches!(thing, Thing::Tag(_)));
        // "¿Cuánto gana un médico?"
        let is_anyone = tokens.spans.iter().any(|span| {
            span.name().is_some()
                && (["un", "una"].contains(&sentence.text(span.words.start.checked_sub(1)))
                    || ["a", "an"].contains(&sentence.text(span.words.start.checked_sub(1)))
                        && sentence.language() == Some(Lang::En))
                && !["en", "de", "del", "al"].contains(&sentence.lead(span))
        }) && !sentence.is_first_person()
            && !period
            && tokens.has(&["gain", "payment"])
            && !sentence.has_word(&["pague", "le"]);
        // "How much did Uber earn?"
        let is_theirs = (1..tokens.len()).any(|at| {
            ["earn", "make", "gano", "gana"].contains(&tokens.text(at))
                && tokens.spans[at - 1].name().is_some_and(|name| name.merchants() > 0)
                && ["did", "does"].contains(&tokens.lead(at - 1))
        }) && !sentence.is_first_person();
        let is_anyone = is_anyone || is_theirs;
        let is_bare = tokens.spans.iter().all(|span| {
            span.name().is_some()
                || span.is(&[
                    "how_much", "search", "table", "latest", "average", "how_many", "overall", "except",
                ])
        });
        let is_mine = period
            || tokens.has(&["latest", "visit", "got"])
            || sentence.is_first_person() && !tokens.has(&["want", "have", "need"])
            || is_bare
            || self.form.is_grouped() && !tokens.has(&["best", "where"]);
        let is_said_before =
            sentence.asides.iter().any(|span| span.is_known_name() || span.is(&["spend", "earn"]))
                && tokens.has(&["how_much"]);
        let asks_of_time = period
            && (self.form.is_grouped()
                || tokens.has(&["how_much", "biggest", "smallest", "compare", "average", "median", "visit"])
                || self.comparison.is_some())
            || (self.form.is_grouped() || self.form.list.is_some() && tokens.has(&["overall"]))
                && (sentence.is_first_person()
                    || tokens.has(&["category", "breakdown", "often", "month"])
                        && !tokens.has(&["how_many"]));
        !is_anyone
            && (self.has_measure()
                || tokens.has(&["visit"])
                    && tokens.has(&["how_many", "often", "latest"])
                    && self.names_anything()
                || tokens.has(&["transactions"])
                || is_known && is_mine
                || asks_of_time
                || is_said_before
                || self.says(&["left"]) && self.mentions.iter().any(|it| it.role == Role::Deducted))
    }

    /// "¿Cuánto hay en cada cuenta?" and "¿y cuánto tengo en Nu?" ask for balances.
    pub(super) fn asks_what_is_held(&self, tokens: &Tokens) -> bool {
        let is_of_accounts = self.form.group_by == [Grouping::Account]
            && self.mentions.is_empty()
            && (!self.refers_back || tokens.has(&["how_much"]));
        let has = tokens.has(&["how_much"])
            && tokens.sentence.has_word(&["tengo", "tenemos", "hay"])
            && !self.has_measure()
            && !self.has_period();
        (is_of_accounts || has) && self.form.aggregates.is_empty() && !tokens.has(&["visit", "transactions"])
    }

    pub(super) fn take_harmless(&self, tokens: &mut Tokens) {
        // "¿Cuánto puedo gastar?" is not about the past.
        let is_modal = |at: usize| {
            tokens.is(at, &["want", "need", "can"])
                && tokens.next_within(at, 1).is_some_and(|next| {
                    ["spend", "payment", "gain", "earn", "sell", "draw", "purchase"].contains(&next.cue())
                })
                && !tokens
                    .between(at, at + 1)
                    .any(|word| ["my", "the", "mi", "mis", "los", "las", "el", "la", "de"].contains(&word))
        };
        // "¿Cuánto tengo en la tarjeta?" asks for a balance, and "¿y si gasto menos?" for advice.
        let has_subject = self.has_measure()
            || self.comparison.is_some() && self.has_period()
            || tokens.has(&["transactions"])
            || self.has_period() && self.names_anything()
            || self.refers_back && self.form != Form::default()
            || tokens.has(&["going"])
                && self.has(
                    |thing| matches!(thing, Thing::Name(name) if !name.is_account() && name.goal.is_none()),
                )
            || self.names_anything()
                && (self.form.list.is_some()
                    || !self.form.aggregates.is_empty()
                    || self.form.is_grouped()
                    || self.comparison.is_some());
        let is_asked_for = |at: usize| {
            tokens.is(at, &["want", "need", "can"])
                && (tokens.has(&["show", "table", "breakdown", "how_much", "compare"]) || self.refers_back)
        };
        let leaning: Vec<_> = (0..tokens.len())
            .filter(|&at| tokens.is(at, &LEANING) && !is_modal(at) && (has_subject || is_asked_for(at)))
            .collect();
        leaning.into_iter().for_each(|at| tokens.mark(at));
        tokens.take(&HARMLESS);
        tokens.take(&["draw", "everything"]);
        if self.comparison.is_none() && self.mentions.len() > 1 && !self.form.is_grouped()
            || self.form.is_grouped()
        {
            tokens.take(&["or"]);
        }
        if self.mentions.iter().any(|it| it.role == Role::Deducted)
            || tokens.has(&["minus", "cash_flow", "profit"])
        {
            tokens.take(&["left"]);
        }
        if self.comparison.is_some() {
            tokens.take(&["where", "who", "on_what", "left"]);
        }
        // An unknown word that opens a question is an exclamation, or a verb that asks: "furnish a list".
        if tokens
            .spans
            .first()
            .is_some_and(|span| span.name().is_some_and(|name| !name.known && !name.placed))
            && (tokens.is(1, &["how_much", "how_many", "what", "on_what", "where", "when", "show"])
                || tokens.spans[0].words.len() == 1
                    && !tokens.has(&["how_much", "how_many"])
                    && tokens.spans[0].words.start < 3
                    && ["the", "a", "my", "me", "that", "el", "la", "los", "las", "mi", "mis"]
                        .contains(&tokens.sentence.text(Some(tokens.spans[0].words.end)))
                    && self.has_measure())
        {
            tokens.mark(0);
        }
    }
}
