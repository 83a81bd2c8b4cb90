//! The offline planner: it takes a question apart, finds the kind whose examples are nearest, settles its
//! names against the books, and fills that kind's recipe.

mod chips;
mod doubt;
mod grounding;
mod kinds;
mod language;
mod reading;
mod recipes;
mod suggestions;

use doubt::{Doubt, Halt};
use kinds::Kind;
use language::{Sentence, Vocabulary};
use lienzo_shared::{
    Date, Lang,
    api::conversation::{Answer, Mode, Progress},
    limits, messages,
    screen::dashboard::Dashboard,
};
pub use reading::Reading;
use recipes::{Inputs, Move, edits};
use serde_json::json;
pub use suggestions::starters;

use crate::{
    Error, Request,
    book_names::BookNames,
    tools::{COMPOSE, Tools},
};

messages! {
    composing: "Armando la pantalla", "Composing the screen";
    unused(words): "No tomé en cuenta {words}.", "I did not take {words} into account.";
    quoted(words): "«{words}»", "“{words}”";
}

/// A question, as far as it can be read without calling a tool.
pub struct Question {
    pub lang: Lang,
    sentence: Sentence,
    reading: Result<Reading, Doubt>,
}

impl Question {
    pub fn read(text: &str, books: &BookNames, last: Option<&Reading>, today: Date, page_lang: Lang) -> Self {
        let text: String = text.chars().take(limits::QUESTION_CHARS).collect();
        let sentence = Sentence::read(&text, &Vocabulary::new(books), today);
        let reading = Reading::of(&sentence, last, today);
        Self { lang: sentence.language().unwrap_or(page_lang), sentence, reading }
    }

    /// An edit of the screen leaves the subject of the conversation as it was.
    pub fn is_edit(&self) -> bool {
        self.reading.as_ref().is_ok_and(|reading| edits::is_edit(&self.sentence, reading.kind))
    }

    pub fn into_reading(self) -> Option<Reading> {
        self.reading.ok()
    }

    pub fn next_questions(&self, books: &BookNames) -> Vec<String> {
        suggestions::after(self.reading.as_ref().map_or(Kind::Help, |reading| reading.kind), books, self.lang)
    }

    /// With the screen, if it composed a new one.
    pub async fn answer(
        &self,
        request: &Request<'_>,
        books: &BookNames,
    ) -> Result<(Answer, Option<Dashboard>), Error> {
        let declined = |doubt: &Doubt| Answer {
            suggestions: suggestions::instead(doubt.nearest(), books, self.lang),
            ..crate::plain_answer(Mode::Offline, self.lang, doubt.reply(self.lang))
        };
        let attempt = match &self.reading {
            Ok(reading) => self.attempt(reading, request, books).await,
            Err(doubt) => return Ok((declined(doubt), None)),
        };
        match attempt {
            Ok(answer) => Ok(answer),
            Err(Halt::Doubt(doubt)) => Ok((declined(&doubt), None)),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    async fn attempt(
        &self,
        reading: &Reading,
        request: &Request<'_>,
        books: &BookNames,
    ) -> Result<(Answer, Option<Dashboard>), Halt> {
        let (tools, lang) = (Tools(request.planner), self.lang);
        let mut answer = crate::plain_answer(Mode::Offline, lang, "");
        (answer.understood, answer.suggestions) = (true, self.next_questions(books));
        let inputs = Inputs::new(tools, books, &self.sentence, reading, request.today, lang).await?;
        match inputs.recipe().await? {
            Move::Say(words) => answer.reply = words.into(),
            Move::Edited(words) => (answer.reply, answer.composed) = (words.into(), true),
            Move::Show(plan, said) => {
                (request.progress)(Progress::Step(composing(lang).into()));
                (request.progress)(Progress::Cards(
                    plan.components.iter().filter_map(|card| card.card_type.parse().ok()).collect(),
                ));
                let screen: Dashboard = tools.call(COMPOSE, json!(plan)).await?;
                let lead = screen
                    .components
                    .iter()
                    .find(|card| plan.components.first().is_some_and(|first| first.id == card.id));
                answer.reading = chips::of(&inputs, lead.and_then(|card| card.scope.period));
                let left_out: Vec<_> = reading
                    .unused
                    .iter()
                    .chain(&inputs.ground.unused)
                    .map(|words| quoted(lang, words))
                    .collect();
                let left_out = (!left_out.is_empty()).then(|| unused(lang, lang.list(&left_out)));
                let notices: Vec<_> = said.into_iter().chain(inputs.ground.notices).chain(left_out).collect();
                answer.notice = (!notices.is_empty()).then(|| notices.join(" "));
                (answer.reply, answer.composed) = (screen.narrative_segments.clone(), true);
                return Ok((answer, Some(screen)));
            }
        }
        Ok((answer, None))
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
        let read =
            |text| Question::read(text, &books, None, Date::constant(2026, 12, 15), Lang::Es).reading.is_ok();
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
