//! The canvas as a whole: what it opens on, and what is done to it that is no edit of a card.

use lienzo_ledger::{
    Books,
    query::selection::{Selection, Valuation},
};
use lienzo_mcp::Role;
use lienzo_shared::{
    Period,
    api::{
        amendments::{Amendment, CanvasNotes},
        canvas::{Canvas, Refusal, SavedView},
    },
    query::{Grouping, Query},
    screen::{
        cards::CardType,
        plan::{Plan, PlannedCard},
    },
};
use serde::de::IgnoredAny;
use serde_json::json;

use crate::Visit;

async fn has_data(books: &Books) -> lienzo_ledger::Result<bool> {
    let all = Selection { valuation: Valuation::Own, ..Selection::everything(Period::ALL_TIME) };
    Ok(books.span(&all).await?.is_some() || books.taxpayer().await?.is_some())
}

impl Visit {
    async fn saved_views(&self) -> lienzo_ledger::Result<Vec<SavedView>> {
        Ok(self.books().await?.saved_view_names().await?.into_iter().map(|name| SavedView { name }).collect())
    }

    /// With no plan, it deletes the saved screen. It gives all that are left.
    pub(super) async fn replace_view(
        &self,
        name: &str,
        plan: Option<&Plan>,
    ) -> lienzo_ledger::Result<Vec<SavedView>> {
        self.writable(&self.conversation.profile)?;
        self.lienzo.ledger.replace_view(&self.conversation, name, plan).await?;
        self.saved_views().await
    }

    fn briefing(&self) -> Plan {
        let cards = [
            ("briefing", CardType::Briefing, "get_briefing"),
            ("bills", CardType::BillsCalendar, "get_bills"),
        ];
        let components =
            cards.map(|(id, card, tool)| PlannedCard::new(id, card).tool(tool, json!({})).requested()).into();
        Plan { narrative: "{briefing.summary}".into(), lang: Some(self.lang), components, ..Plan::default() }
    }

    pub(super) async fn amend_canvas(&self, amendment: Amendment) -> Result<(), Refusal> {
        let (ledger, conversation) = (&self.lienzo.ledger, &self.conversation);
        let (tool, args) = match amendment {
            Amendment::NewReport => (
                "compose_dashboard",
                json!(Query { group_by: vec![Grouping::Category], ..Query::default() }.plan()),
            ),
            Amendment::Briefing => ("compose_dashboard", json!(self.briefing())),
            Amendment::DeclineChange(id) => ("decline_change", json!({ "changeId": id })),
            Amendment::RestoreCards => ("restore_dashboard", json!({ "leftOut": true })),
            Amendment::RestoreConversation => {
                let _floor = self.lienzo.turns.take(conversation).await;
                return self.stored(ledger.restore_conversation(conversation)).await;
            }
            Amendment::RestoreView => {
                let restore = async {
                    self.writable(&conversation.profile)?;
                    ledger.restore_view(conversation).await
                };
                return self.stored(restore).await;
            }
        };
        self.call::<IgnoredAny>(tool, args).await.map(drop)
    }

    /// Own books begin each day on the briefing.
    async fn open_on_briefing(&self) -> Result<(), Refusal> {
        let is_due = async {
            let books = self.books().await?;
            Ok(!books.profile.id.is_demo()
                && books.screen_is_old(&self.conversation.name).await?
                && has_data(&books).await?)
        };
        if self.stored(is_due).await? { self.amend_canvas(Amendment::Briefing).await } else { Ok(()) }
    }

    pub(super) async fn whole_canvas(&self) -> Result<Canvas, Refusal> {
        let planner = self.connect(Role::Planner).await?;
        let suggestions = lienzo_agent::starter_questions(planner.peer(), self.lang)
            .await
            .map_err(|error| self.failed(&error))?;
        self.open_on_briefing().await?;
        let dashboard = self.dashboard().await?;
        self.stored(async {
            let saved_views = self.saved_views().await?;
            let books = self.books().await?;
            Ok(Canvas {
                today: books.today,
                mode: self.lienzo.agent.mode(),
                profile: books.profile.id.clone(),
                person: books.profile.name.clone(),
                has_data: has_data(&books).await?,
                turns: books.turns(&self.conversation.name).await?,
                dashboard,
                saved_views,
                suggestions,
            })
        })
        .await
    }

    pub(super) async fn canvas_notes(&self) -> Result<CanvasNotes, Refusal> {
        let read = async {
            let (books, name) = (self.books().await?, &self.conversation.name);
            let screen = books.screen(name).await?.current;
            let turn = books.turn_of_screen(name, &screen.plan).await?;
            Ok((turn, !screen.removed.is_empty(), books.has_former_conversation(&self.conversation).await?))
        };
        let (turn, has_removed, can_restore_conversation) = self.stored(read).await?;
        let can_restore_cards = has_removed && !self.left_out().await?.is_empty();
        Ok(CanvasNotes { turn, can_restore_cards, can_restore_conversation })
    }
}
