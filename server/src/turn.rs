//! One question, from its text to the stored answer.

use std::num::NonZeroU32;

use lienzo_agent::{History, ModelConnection, Request};
use lienzo_ledger::identity::User;
use lienzo_mcp::Role;
use lienzo_shared::{
    api::{
        canvas::Refusal,
        conversation::{Answer, Mode, Progress, Turn},
    },
    domain::untrusted::printable,
    limits, messages,
    screen::dashboard::Dashboard,
    text::capitalize,
};
use serde::Deserialize;
use serde_json::json;

use crate::{Visit, quotas::Spent, settings::Quota};

messages! {
    no_question: "Escribe una pregunta.", "Type a question.";
    too_long(most): "La pregunta es muy larga: el máximo es de {most} caracteres.", "The question is too long: the most is {most} characters.";
    left_out(cards): "Dejé fuera {cards}, que quitaste antes.", "I left out {cards}, which you removed earlier.";
    quoted(title): "«{title}»", "“{title}”";
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct View {
    #[serde(default)]
    left_out: Vec<String>,
}

impl Visit {
    /// Answers a question and stores the turn. It gives the screen as it then stands.
    pub async fn ask(
        &self,
        question: &str,
        progress: &(dyn Fn(Progress) + Send + Sync),
    ) -> Result<(Turn, Option<Dashboard>), Refusal> {
        let (lienzo, name, question) = (&self.lienzo, &self.conversation.name, printable(question));
        match question.chars().count() {
            0 => return Err(Refusal(no_question(self.lang).into())),
            length if length > limits::QUESTION_CHARS => {
                return Err(Refusal(too_long(self.lang, limits::QUESTION_CHARS)));
            }
            _ => {}
        }
        let (_floor, stop) = lienzo.turns.take(&self.conversation).await;
        let history = self.stored(async { self.books().await?.history(name).await }).await?;
        if let Some((question, answer)) = self.withhold_pin(&question).await? {
            let history = history.unwrap_or_default();
            let store = lienzo.ledger.store_turn(&self.conversation, &question, answer, None, &history);
            return Ok((self.stored(store).await?, self.dashboard().await?));
        }
        let planner = self.connect_without_text(Role::Planner).await?;
        let access = lienzo.settings.access_to(&self.conversation.profile);
        let spent = self.count_question().await?;
        let model = match lienzo.agent.mode() {
            Mode::Live if spent.is_none() => Some(self.connect(Role::Model(access)).await?),
            _ => None,
        };
        let request = Request {
            question: &question,
            today: lienzo.ledger.today(),
            lang: self.lang,
            history: History::from_stored(&history.unwrap_or_default()),
            planner: planner.peer(),
            model: model.as_ref().map(|model| ModelConnection { peer: model.peer(), access }),
            progress,
            stop,
        };
        let outcome = lienzo.agent.answer(request).await.map_err(|error| self.failed(&error))?;
        let (mut answer, history) = (outcome.answer, outcome.history.into_stored());
        let dashboard = match outcome.screen {
            Some(composed) => Some(composed),
            None => self.dashboard().await?,
        };
        if let Some(dashboard) = dashboard.as_ref().filter(|_| answer.composed && answer.reply.is_empty()) {
            answer.reply = dashboard.narrative_segments.clone();
        }
        match (spent, self.quota()) {
            (Some(_), _) if lienzo.agent.is_assisted() && answer.understood => {}
            (Some(spent), _) => spent.explain_in(&mut answer),
            (None, Some((user, _))) if outcome.sent.is_none() => {
                self.stored(lienzo.ledger.return_model_question(user)).await?
            }
            (None, _) => {}
        }
        let screen = self.stored(async { self.books().await?.screen(name).await }).await?;
        if answer.composed && !screen.current.removed.is_empty() {
            self.tell_of_left_out(&mut answer).await?;
        }
        let store = async {
            let plan = answer.composed.then_some(&screen.current.plan);
            let turn =
                lienzo.ledger.store_turn(&self.conversation, &question, answer, plan, &history).await?;
            if let Some(sent) = &outcome.sent {
                lienzo.ledger.store_sent(&self.conversation, turn.number, sent).await?;
            }
            Ok(turn)
        };
        Ok((self.stored(store).await?, dashboard))
    }

    /// The titles of the cards that the screen lacks because the person had removed them before.
    pub(crate) async fn left_out(&self) -> Result<Vec<String>, Refusal> {
        Ok(self.call::<View>("get_dashboard_view", json!({})).await?.left_out)
    }

    async fn tell_of_left_out(&self, answer: &mut Answer) -> Result<(), Refusal> {
        let lang = answer.lang;
        let titles: Vec<_> =
            self.left_out().await?.iter().map(|title| quoted(lang, capitalize(title))).collect();
        if !titles.is_empty() {
            let said = answer.notice.take().into_iter().chain([left_out(lang, lang.list(&titles))]);
            answer.notice = Some(said.collect::<Vec<_>>().join(" "));
        }
        Ok(())
    }

    /// Ends the turn that is being answered, if there is one.
    pub fn stop_turn(&self) {
        self.lienzo.turns.stop(&self.conversation);
    }

    /// Starts afresh as [`Self::forget`] does, in a way that can be taken back until the next question.
    pub(crate) async fn start_over(&self) -> Result<(), Refusal> {
        self.stop_turn();
        let _floor = self.lienzo.turns.take(&self.conversation).await;
        self.stored(self.lienzo.ledger.start_conversation(&self.conversation)).await
    }

    /// Starts afresh, once any turn under way has ended.
    pub async fn forget(&self) -> Result<(), Refusal> {
        self.stop_turn();
        let _floor = self.lienzo.turns.take(&self.conversation).await;
        self.stored(self.lienzo.ledger.clear_conversation(&self.conversation)).await
    }

    /// Whose questions to the model are counted, and how many they may put in a day.
    fn quota(&self) -> Option<(&User, NonZeroU32)> {
        let Quota(most) = self.lienzo.settings.daily_model_questions;
        self.user.as_ref().zip(most).filter(|_| self.lienzo.agent.mode() == Mode::Live)
    }

    /// Counts a question against the user's day, if it could go to the model.
    async fn count_question(&self) -> Result<Option<Spent>, Refusal> {
        let Some((user, most)) = self.quota() else { return Ok(None) };
        let counted = self.stored(self.lienzo.ledger.take_model_question(user, most.get())).await?;
        Ok((!counted).then_some(Spent(most)))
    }
}
