//! The offline planner. It cuts a question into typed spans, and combines them into a query; what is no query may be
//! an intent, which has a recipe. Where a word that could change the answer is left over, it asks back.

mod business;
mod chips;
mod doubt;
mod grounding;
mod kinds;
mod language;
mod query;
mod reading;
mod readings;
mod recipes;
mod route;
mod screen;
mod signs;
mod suggestions;
mod watches;

use doubt::{Doubt, Halt};
use language::{Order, Sentence, Vocabulary, Watching};
use lienzo_shared::{
    Date, Lang,
    api::conversation::{Answer, Chip, Mode, Progress},
    limits, messages,
    query::Query,
    screen::{dashboard::Dashboard, plan::Plan},
};
use query::{Ask, Resolver};
use recipes::{Inputs, Move, edits, queries};
use route::{Part, Route};
pub use screen::Memory;
use screen::{Screen, lead_of};
use serde_json::json;
pub use suggestions::starters;
use watches::Watcher;

use crate::{
    Error, Request,
    book_names::BookNames,
    tools::{COMPOSE, Tools},
};

/// Merchants that a notice lists by name.
const LISTED_MERCHANTS: usize = 5;

messages! {
    composing: "Armando la pantalla", "Composing the screen";
    includes(said, merchants): "«{said}» incluye {merchants}.", "“{said}” includes {merchants}.";
    did_you_mean: "¿Quisiste decir?", "Did you mean?";
}

/// A message, as far as it can be read without calling a tool.
pub struct Question {
    pub lang: Lang,
    screen: Screen,
    /// One for each question in it.
    parts: Vec<Part>,
}

/// What the planner made of a message.
pub struct Planned {
    pub answer: Answer,
    /// The screen, if it composed a new one, and what to remember of it.
    pub screen: Option<(Dashboard, Memory)>,
    /// It did not understand, as against understanding and declining.
    pub is_unsure: bool,
}

impl Question {
    pub fn read(text: &str, books: &BookNames, memory: &Memory, today: Date, page_lang: Lang) -> Self {
        let text: String = text.chars().take(limits::QUESTION_CHARS).collect();
        let (vocabulary, screen) = (Vocabulary::new(books), Screen::of(books, memory, today));
        let sentences = |is_terse| Sentence::read(&text, &vocabulary, today, is_terse);
        let whole = sentences(false);
        // A reminder for a client is no watch.
        let is_a_chase = |watching: &Watching| {
            matches!(watching.order, Order::List | Order::Unbounded)
                && matches!(
                    business::read(&whole, None, books, today),
                    Some((_, Err(Doubt::CannotActOnInvoices)))
                )
        };
        if let Some(watching) = Watching::read(&text, &vocabulary, today).filter(|it| !is_a_chase(it)) {
            let (lang, sentence) = (watching.lang.unwrap_or(page_lang), watching.subject.clone());
            return Self {
                lang,
                screen,
                parts: vec![Part { sentence, route: Ok(Route::Watch(watching.into())) }],
            };
        }
        let is_understood = |parts: &Vec<Part>| parts.iter().all(|part| part.route.is_ok());
        let mut parts = route::of(whole.clone(), &screen, today);
        if let Some(part) = signs::read(&whole, &parts, today) {
            parts = vec![part];
        } else if !is_understood(&parts) {
            parts = Some(route::of(sentences(true), &screen, today)).filter(is_understood).unwrap_or(parts);
        }
        let read = is_understood(&parts).then(|| Vec::from_iter(parts.iter().map(|part| &part.sentence)));
        if let Some((sentence, enquiry)) = business::read(&whole, read.as_deref(), books, today) {
            parts = vec![Part { sentence, route: enquiry.map(|it| Route::Business(it.into())) }];
        }
        let lang = parts.first().and_then(|part| part.sentence.language()).unwrap_or(page_lang);
        Self { lang, parts, screen }
    }

    /// The query that a follow-up would change.
    pub fn shown_query(&self) -> Option<Query> {
        self.screen.base()
    }

    pub fn next_questions(&self, books: &BookNames) -> Vec<String> {
        match self.parts.first().map(|part| &part.route) {
            Some(Ok(Route::Intent(reading))) => suggestions::after(reading.kind, books, self.lang),
            Some(Ok(Route::Business(enquiry))) => enquiry.next_questions(self.lang),
            _ => suggestions::after_query(books, self.lang),
        }
    }

    pub async fn answer(&self, request: &Request<'_>, books: &BookNames) -> Result<Planned, Error> {
        let mut at = 0;
        match self.attempt(request, books, &mut at).await {
            Ok(planned) => Ok(planned),
            Err(Halt::Doubt(doubt)) => Ok(self.ask_back(&doubt, &self.parts[at].sentence, request, books)),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    fn ask_back(
        &self,
        doubt: &Doubt,
        sentence: &Sentence,
        request: &Request<'_>,
        books: &BookNames,
    ) -> Planned {
        // A watch's subject alone is another question.
        let is_a_watch = self.parts.iter().any(|part| matches!(part.route, Ok(Route::Watch(_))));
        let mut alternatives =
            if is_a_watch { Vec::new() } else { readings::likely(doubt, sentence, books, self.lang) };
        alternatives.retain(|reading| {
            let sentences = Sentence::read(&reading.question, &Vocabulary::new(books), request.today, false);
            route::of(sentences, &self.screen, request.today).iter().all(|part| part.route.is_ok())
        });
        let mut answer = crate::plain_answer(Mode::Offline, self.lang, doubt.reply(books, self.lang));
        answer.suggestions = alternatives.iter().map(|reading| reading.question.clone()).collect();
        if alternatives.is_empty() {
            answer.suggestions = suggestions::instead(doubt.nearest(), books, self.lang);
        } else {
            answer.reading =
                vec![Chip { name: did_you_mean(self.lang).into(), value: String::new(), alternatives }];
        }
        Planned { answer, screen: None, is_unsure: doubt.is_misreading() }
    }

    /// `at` is left on the part that it was working on.
    async fn attempt(
        &self,
        request: &Request<'_>,
        books: &BookNames,
        at: &mut usize,
    ) -> Result<Planned, Halt> {
        let (tools, lang) = (Tools(request.planner), self.lang);
        let mut answer = crate::plain_answer(Mode::Offline, lang, "");
        (answer.understood, answer.suggestions) = (true, self.next_questions(books));
        let mut memory =
            Memory { chosen: self.screen.chosen, earlier: self.screen.query.clone(), ..Memory::default() };
        let (mut plans, mut notices, mut screen, mut intent) =
            (Vec::new(), Vec::new(), self.screen.clone(), None);
        for (place, Part { sentence, route }) in self.parts.iter().enumerate() {
            *at = place;
            let done = match route.as_ref().map_err(Doubt::clone)? {
                Route::Query(ask) => {
                    let (plan, query) =
                        self.plan_query(ask, sentence, &screen, (request, books), &mut notices).await?;
                    (screen.query, screen.reading) = (query, None);
                    if ask.adds_a_card() {
                        edits::add_lead_of(tools, plan, None, lang).await?
                    } else {
                        Move::Show(plan, None)
                    }
                }
                Route::Business(enquiry) => Move::Show(enquiry.plan(lang), enquiry.notice(lang)),
                Route::Watch(watching) => {
                    Watcher { watching, request, books, home: screen.home, lang }.carry_out().await?
                }
                Route::Intent(reading) => {
                    let inputs = Inputs::new(tools, books, sentence, reading, &screen, request.today, lang)?;
                    memory.chosen = inputs.chosen_context().or(memory.chosen);
                    let done = inputs.recipe().await?;
                    if self.parts.len() == 1 {
                        memory.reading = Some(reading.clone());
                        intent = Some((reading, inputs.context, inputs.goal.map(|goal| goal.name.clone())));
                    }
                    done
                }
            };
            match done {
                Move::Show(plan, said) => {
                    plans.push(plan);
                    notices.extend(said);
                }
                Move::Say(words) => answer.reply = words.into(),
                Move::Edited(words) => (answer.reply, answer.composed) = (words.into(), true),
            }
        }
        if plans.is_empty() {
            return Ok(Planned { answer, screen: None, is_unsure: false });
        }
        let plan = queries::side_by_side(plans);
        (request.progress)(Progress::Step(composing(lang).into()));
        (request.progress)(Progress::Cards(
            plan.components.iter().filter_map(|card| card.card_type.parse().ok()).collect(),
        ));
        let shown: Dashboard = tools.call(COMPOSE, json!(plan)).await?;
        let lead = shown
            .components
            .iter()
            .find(|card| plan.components.first().is_some_and(|first| first.id == card.id));
        let scope = lead.map(|card| card.scope.clone()).unwrap_or_default();
        answer.reading = match intent {
            Some((reading, context, goal)) => {
                chips::of_intent(reading, (context, goal), scope.period, books, request.today, lang)
            }
            None => chips::of_query(&scope, request.today, lang),
        };
        answer.notice = (!notices.is_empty()).then(|| notices.join(" "));
        (answer.reply, answer.composed) = (shown.narrative_segments.clone(), true);
        (memory.lead, memory.context) = (lead_of(&plan), Some(shown.active_context));
        Ok(Planned { answer, screen: Some((shown, memory)), is_unsure: false })
    }

    /// With the query that a later part goes on from.
    async fn plan_query(
        &self,
        ask: &Ask,
        sentence: &Sentence,
        screen: &Screen,
        (request, books): (&Request<'_>, &BookNames),
        notices: &mut Vec<String>,
    ) -> Result<(Plan, Option<Query>), Halt> {
        let (lang, base) = (self.lang, screen.base());
        let mut resolver = Resolver::new(ask, Tools(request.planner), books, screen.home, request.today);
        resolver.earlier = screen.earlier.as_ref();
        let all = resolver.queries(base.as_ref()).await?;
        for (said, names) in resolver.included.iter().filter(|(_, names)| names.len() <= LISTED_MERCHANTS) {
            notices.extend(
                Some(includes(lang, said, lang.list(names))).filter(|notice| !notices.contains(notice)),
            );
        }
        let card = resolver.card().or(edits::style(sentence));
        let plans = all.iter().map(|query| queries::plan_of(query, card, lang)).collect();
        Ok((queries::side_by_side(plans), all.into_iter().next()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::book_names::Merchant;

    #[test]
    #[ignore = "a measurement, for docs/agent.md"]
    fn reading_speed() {
        let mut books = BookNames::of_examples();
        let towns = ["Centro", "Norte", "Valle", "Roma", "Cumbres"].into_iter().cycle();
        books.merchants.extend(
            towns.zip(0..500).map(|(town, shop)| Merchant { name: format!("Comercial{shop} {town}") }),
        );
        let read = |text| {
            Question::read(text, &books, &Memory::default(), Date::constant(2026, 12, 15), Lang::Es).parts[0]
                .route
                .is_ok()
        };
        for text in [
            "¿Cuánto gasté en Uber el mes pasado?",
            "kuanto gazte en trasporte en nobiembre",
            "Can I afford an 18k laptop?",
        ] {
            assert!(read(text));
            let start = std::time::Instant::now();
            assert!((0..100).all(|_| read(text)));
            println!("{:?} {text}", start.elapsed() / 100);
        }
    }
}
