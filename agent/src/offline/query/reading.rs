//! Reads a sentence as a query, or as the subject of an order, with what its asides lend it.

use lienzo_shared::Date;

use super::{
    accounting::HARMLESS,
    ask::Ask,
    mentions::{Role, Thing},
    tokens::Tokens,
};
use crate::offline::{
    doubt::Unread,
    language::{Sentence, Span, What},
};

/// In an order, these begin the reason for it.
const REASONS: [&str; 9] = ["es", "son", "era", "eran", "fue", "fueron", "is", "was", "were"];
const POINTERS: [&str; 3] = ["that", "it", "what_about"];

impl Ask {
    /// `has_base` is whether the screen shows a query that the question could go on from.
    pub fn read(sentence: &Sentence, has_base: bool, today: Date) -> Result<Self, Unread> {
        let mut spans = with_namesakes(sentence);
        let mut tokens = Tokens::new(sentence, spans.clone());
        let mut ask = Self::of(&mut tokens, has_base, today);
        let borrowed = ask.borrowed(&tokens, today)?;
        if !borrowed.is_empty() {
            spans.retain(|span| borrowed.iter().all(|it| it.words != span.words));
            spans.extend(borrowed);
            spans.sort_by_key(|span| span.words.start);
            tokens = Tokens::new(sentence, spans);
            ask = Self::of(&mut tokens, has_base, today);
        }
        let is_anchored = ask.refers_back || ask.is_anchored(&tokens);
        let is_ahead = ask
            .has(|thing| matches!(thing, Thing::Period(when) if when.is_future && when.period.from >= today))
            && !ask.says(&["spend", "earn", "sell"]);
        if !is_anchored || is_ahead || ask.asks_what_is_held(&tokens) {
            return Err(Unread::Unanchored);
        }
        ask.take_harmless(&mut tokens);
        match ask.unaccounted(&tokens, false) {
            spans if spans.is_empty() => Ok(ask),
            spans => Err(Unread::LeftOver(spans)),
        }
    }

    /// What a watch is about. With no verb, it is spending.
    pub fn read_watched(sentence: &Sentence, today: Date) -> Result<Self, Unread> {
        let mut tokens = Tokens::new(sentence, with_namesakes(sentence));
        let ask = Self::of(&mut tokens, false, today);
        ask.take_harmless(&mut tokens);
        match ask.unaccounted(&tokens, false) {
            spans if spans.is_empty() => Ok(ask),
            _ if !ask.has_measure() && !ask.names_anything() => Err(Unread::Unanchored),
            spans => Err(Unread::LeftOver(spans)),
        }
    }

    /// What an order to recategorise is about: all but its verb and its destination.
    pub fn read_subject(sentence: &Sentence, has_base: bool, today: Date) -> Result<Self, Unread> {
        let destination = sentence.destination().map(|(at, _)| sentence.spans[at].words.clone());
        let is_order = |span: &Span| {
            span.is(&[
                "put", "move", "edit", "classify", "send", "category", "want", "should", "can", "need",
                "change",
            ])
        };
        let mut spans = with_namesakes(sentence);
        spans.retain(|span| {
            Some(&span.words) != destination.as_ref()
                && !is_order(span)
                && !span.is(&["goes", "show", "visit"])
        });
        // Neither a verb that it does not know nor a reason says which rows: "era un regalo".
        let subject = spans.iter().position(|span| span.name().is_some_and(|name| name.merchants() > 0));
        let start = subject.map(|at| spans[at].words.end);
        let reason = start.and_then(|start| {
            (start..sentence.words.len()).find(|&at| {
                REASONS.contains(&sentence.text(Some(at)))
                    && sentence.text(Some(at - 1)) != "que"
                    && sentence.text(Some(at - 1)) != "that"
            })
        });
        let end = reason.map(|start| {
            (start + 1..sentence.words.len())
                .find(|&at| sentence.words[at].after_pause)
                .unwrap_or(sentence.words.len())
        });
        let is_reason = |span: &Span| {
            reason.zip(end).is_some_and(|(start, end)| (start..end).contains(&span.words.start))
                && span.name().is_some_and(|name| !name.is_account())
        };
        let is_verb = |span: &Span| {
            span.words.start < 3
                && span.words.len() == 1
                && span.name().is_some_and(|name| !name.known && !name.placed)
        };
        let denies = |span: &Span| Some(span.words.end) == reason && span.is(&["except", "not"]);
        spans.retain(|span| !(is_reason(span) || denies(span) || is_verb(span)));
        let is_lacking = !spans.iter().any(|span| span.name().is_some());
        if is_lacking {
            // "La última compra de Coppel fue para el perro, ponla en Perro".
            let said = sentence
                .asides
                .iter()
                .filter(|span| destination.as_ref().is_some_and(|it| span.words.start < it.start));
            let subject = said.clone().find(|span| span.is_known_name()).map(|span| span.words.start);
            let is_lent = |span: &&Span| {
                Some(span.words.start) == subject
                    || span.is_period()
                    || span.is(&["latest", "first", "business"])
            };
            spans.extend(said.filter(is_lent).cloned());
            spans.sort_by_key(|span| span.words.start);
        }
        let mut tokens = Tokens::new(sentence, spans);
        let mut ask = Self::of(&mut tokens, has_base, today);
        ask.refers_back = has_base && !ask.names_anything() && tokens.has(&POINTERS);
        ask.take_harmless(&mut tokens);
        let is_a_filter = ask.comparison.is_none()
            && !ask.form.is_grouped()
            && (ask.refers_back
                || ask.form.limit.is_some()
                || ask.mentions.iter().any(|it| !matches!(it.thing, Thing::Measure(..))));
        match ask.unaccounted(&tokens, true) {
            spans if !spans.is_empty() => Err(Unread::LeftOver(spans)),
            _ if is_a_filter => Ok(ask),
            _ => Err(Unread::Unanchored),
        }
    }

    fn unaccounted(&self, tokens: &Tokens, is_order: bool) -> Vec<Span> {
        Some(tokens.left_over())
            .filter(|spans| !spans.is_empty())
            .unwrap_or_else(|| self.beyond_a_query(tokens, is_order))
    }

    /// An aside lends the period, the context or the names that the question lacks.
    fn borrowed(&self, tokens: &Tokens, today: Date) -> Result<Vec<Span>, Unread> {
        let (sentence, asides) = (tokens.sentence, &tokens.sentence.asides);
        let is_past = |span: &&Span| matches!(&span.what, What::Period(when) if !when.is_future && when.period.from <= today);
        let period = asides.iter().find(is_past);
        // "Estuve fuera en julio, así que quita ese mes".
        let pointer = (0..tokens.len()).find(|&at| {
            tokens.is(at, &["that"])
                && ["mes", "month", "semana", "week", "dia", "day"].contains(&tokens.text(at))
        });
        if let Some((period, at)) = period.zip(pointer) {
            return Ok(vec![Span { words: tokens.spans[at].words.clone(), ..period.clone() }]);
        }
        if self.refers_back || tokens.has(&["balance", "debt", "have", "budget"]) {
            return Ok(Vec::new());
        }
        let start = tokens
            .spans
            .iter()
            .find(|span| !span.is(&["hello", "thanks"]))
            .map_or(0, |span| span.words.start);
        let before = || asides.iter().filter(|span| span.words.start < start);
        let is_dated = self.has_period()
            || self.comparison.as_ref().is_some_and(|it| !it.is_baseline())
                && tokens.spans.iter().any(Span::is_period)
            || self.form.list.is_some() && self.form.limit == Some(1);
        let has_context =
            self.has(|thing| matches!(thing, Thing::Context(_))) || sentence.has_word(&["mis", "my"]);
        let context = before().find(|span| span.is(&["business", "personal"])).filter(|_| !has_context);
        let mut lent: Vec<_> = period.filter(|_| !is_dated).into_iter().chain(context).cloned().collect();
        let mut names =
            before().filter(|span| span.name().is_some_and(|name| name.known && name.goal.is_none()));
        let has_subject = self.names_anything()
            || self.form.is_grouped()
            || self.comparison.is_some() && self.has_measure() && !tokens.has(&POINTERS);
        let Some(first) = names.next().filter(|_| !has_subject) else { return Ok(lent) };
        // "¿Cuánto me ha costado?" lacks its subject. "¿Cuánto gasté?" may not.
        let is_asked = (tokens.has(&["how_much", "how_many", "compare", "when", "share", "often"])
            || tokens.has(&["what"]) && tokens.len() > 1)
            && tokens.spans.iter().all(|it| {
                !it.is(&[
                    "advice",
                    "afford",
                    "forecast",
                    "goal",
                    "recurring",
                    "due",
                    "dollar",
                    "inflation",
                    "emergency",
                ])
            });
        let lacks_subject = tokens.has(&POINTERS)
            || !self.has_measure()
            || sentence.has_word(&["costado", "costo", "cuesta", "cost", "le", "les"]);
        let is_left_out =
            self.mentions.iter().any(|it| it.role != Role::Included && matches!(it.thing, Thing::Name(_)));
        match (is_asked, lacks_subject) {
            (true, true) => lent.extend(
                [first]
                    .into_iter()
                    .chain(names.take_while(|span| span.name().is_some_and(|name| name.linked)))
                    .cloned(),
            ),
            // Beside an exception or a word for everything, the question says what it is about.
            (_, false)
                if !is_left_out
                    && !tokens.has(&["overall"])
                    && self.has_measure()
                    && tokens.left_over().iter().all(|it| it.is(&HARMLESS)) =>
            {
                return Err(Unread::Unsure(first.words.clone()));
            }
            _ => {}
        }
        Ok(lent)
    }
}

/// Where a question is about money that moved, a word of an intent may be a name: "pagué de suscripciones".
fn with_namesakes(sentence: &Sentence) -> Vec<Span> {
    let is_dated = sentence.spans.iter().any(Span::is_period)
        || sentence.has_any(&["goes", "latest", "average", "share", "compare", "except", "minus"])
            && !sentence.has("price")
        || sentence.has("per_month") && sentence.has("how_much");
    let is_past = sentence.has_word(&[
        "pague", "gaste", "pagado", "gastado", "cobraron", "paid", "spent", "gane", "earned", "recibi",
        "gasto", "spend",
    ]);
    let as_name = |span: &Span| {
        let is_subject = span.is(&[
            "recurring",
            "due",
            "credit",
            "interest",
            "invest",
            "goal",
            "send",
            "health",
            "cetes",
            "emergency",
        ]) && (is_dated || is_past);
        let is_moved = span.is(&["recurring", "due", "credit", "interest", "goal"])
            && sentence.has_any(&["put", "move", "classify"]);
        let name = span
            .namesake
            .clone()
            .filter(|name| (is_subject || is_moved) && name.guesses.iter().any(|guess| !guess.is_account()));
        name.map_or(span.clone(), |name| Span { what: What::Name(name), is_topic: false, ..span.clone() })
    };
    sentence.spans.iter().map(as_name).collect()
}
