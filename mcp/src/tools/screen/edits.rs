//! Edits of the screen. Each is stored, and can be undone.

use std::sync::OnceLock;

use lienzo_ledger::conversations::Arrangement;
use lienzo_shared::{
    Lang,
    domain::books::ContextView,
    limits,
    screen::{
        cards::{CardType, Size},
        plan::{Args, Plan},
    },
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{DASHBOARD, superseded};
use crate::{
    Server,
    access::Output,
    arguments::{Name, choice},
    catalog::{About, Action, Effect},
    composer,
    composer::Proposal,
    failure::{Failure, Refusal, Result, within},
    source::{Snapshot, SourceTools},
};

/// How many removed cards are remembered.
const REMEMBERED_REMOVALS: usize = 100;
/// The arguments that each name a period; setting one way clears the others.
const PERIOD_ARGUMENTS: [&[&str]; 3] = [&["period"], &["months"], &["from", "to"]];

const EDIT: About =
    About { name: "", description: "", effect: Effect::Screen, app_only: false, result: DASHBOARD };

fn position(plan: &Plan, id: &Name) -> Result<usize> {
    let found = plan.components.iter().position(|card| card.id == id.0);
    found.ok_or_else(|| Failure::unknown("componentId", &id.0, plan.components.iter().map(|card| &card.id)))
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RemoveComponent {
    component_id: Name,
}

impl Action for RemoveComponent {
    const ABOUT: About = About {
        name: "remove_component",
        description: "Takes a card off the screen. It stays off later screens until a plan marks it `requested`.",
        ..EDIT
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let remove = |screen: &mut Arrangement| {
            let card = screen.plan.components.remove(position(&screen.plan, &self.component_id)?);
            if composer::is_change(&card) && server.caller.role.model_access().is_some() {
                return Err(Failure::at("componentId", "only the person can dismiss a change's card"));
            }
            screen.removed.push(composer::mark_of(server.sources, &screen.plan, &card));
            screen.removed.drain(..screen.removed.len().saturating_sub(REMEMBERED_REMOVALS));
            Ok(())
        };
        Ok(composer::rearrange(server, remove).await?.into())
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct MoveComponent {
    component_id: Name,
    /// Its new place, from 1. Beyond the last card it goes last.
    #[schemars(range(min = 1))]
    new_priority: u32,
}

impl Action for MoveComponent {
    const ABOUT: About =
        About { name: "move_component", description: "Moves a card to another place on the screen.", ..EDIT };

    async fn run(self, server: &Server) -> Result<Output> {
        let reorder = |screen: &mut Arrangement| {
            let card = screen.plan.components.remove(position(&screen.plan, &self.component_id)?);
            let place = (self.new_priority as usize).saturating_sub(1).min(screen.plan.components.len());
            screen.plan.components.insert(place, card);
            Ok(())
        };
        Ok(composer::rearrange(server, reorder).await?.into())
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ConfigureComponent {
    component_id: Name,
    /// Merged into its source's arguments; null removes one. Cards that share the source follow.
    #[serde(default)]
    args: Args,
    /// Another card type that accepts the same source.
    #[serde(rename = "type", default)]
    #[schemars(schema_with = "card_types")]
    card_type: Option<CardType>,
    field: Option<Name>,
    size: Option<Size>,
    pinned: Option<bool>,
}

fn card_types(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    choice(CardType::ALL)
}

impl Action for ConfigureComponent {
    const ABOUT: About = About {
        name: "configure_component",
        description: "Changes one card: its source's arguments (a period, a contribution), its type, field or size, or \
            whether it is pinned.",
        ..EDIT
    };

    async fn run(self, server: &Server) -> Result<Output> {
        // A query's cards may be replaced, so the source is noted first.
        let source = OnceLock::<String>::new();
        let configure = |screen: &mut Arrangement| {
            let card = &screen.plan.components[position(&screen.plan, &self.component_id)?];
            source.get_or_init(|| card.source_id().unwrap_or_default().into());
            self.apply(server.sources, &mut screen.plan)
        };
        let judge = |composition: &composer::Composition| {
            let faults = source.get().filter(|_| !self.args.is_empty()).map(|id| composition.faults_of(id));
            let faults: Vec<_> = within("args", faults.unwrap_or_default()).collect();
            if faults.is_empty() { Ok(()) } else { Err(faults.into()) }
        };
        Ok(composer::edit(server, configure, judge).await?.into())
    }
}

impl ConfigureComponent {
    fn apply(&self, sources: &SourceTools, plan: &mut Plan) -> Result<()> {
        let index = position(plan, &self.component_id)?;
        let card = &mut plan.components[index];
        // Its Confirm must stay beside the change that the person is reading.
        if composer::is_change(card) && (self.card_type.is_some() || !self.args.is_empty()) {
            return Err(Failure::at("componentId", "a change's card can only be resized or pinned"));
        }
        card.size = self.size.or(card.size);
        card.pinned = self.pinned.unwrap_or(card.pinned);
        if let Some(card_type) = self.card_type.filter(|new| new.key() != card.card_type) {
            (card.card_type, card.field, card.size) = (card_type.key().into(), None, self.size);
        }
        if let Some(Name(field)) = &self.field {
            card.field = Some(field.clone());
        }
        let source_id = card.source.clone();
        if plan.components.iter().filter(|card| card.pinned).count() > limits::PINNED_CARDS {
            return Err(Refusal::TooManyPins.into());
        }
        if self.card_type.is_some() || self.field.is_some() {
            Proposal::check_form(sources, plan)?;
        }
        if self.args.is_empty() {
            return Ok(());
        }
        let source = plan.sources.iter_mut().find(|source| Some(&source.id) == source_id.as_ref());
        let source =
            source.ok_or_else(|| Failure::at("args", "this card has no source to take arguments"))?;
        let before = source.clone();
        let is_set = |name: &&str| self.args.get(*name).is_some_and(|value| !value.is_null());
        if let Some(chosen) = PERIOD_ARGUMENTS.into_iter().find(|way| way.iter().any(is_set)) {
            let others = PERIOD_ARGUMENTS.into_iter().filter(|way| *way != chosen).flatten();
            others.for_each(|name| drop(source.args.shift_remove(*name)));
        }
        source.args.extend(self.args.clone());
        source.args.retain(|_, value| !value.is_null());
        composer::refit(plan, &before);
        Ok(())
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct SwitchFinancialContext {
    context: ContextView,
}

impl Action for SwitchFinancialContext {
    const ABOUT: About = About {
        name: "switch_financial_context",
        description: "Makes a context the active one. Cards and tool calls that name no context follow it.",
        ..EDIT
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let switch = |screen: &mut Arrangement| {
            screen.plan.active_context = Some(self.context);
            Ok(())
        };
        Ok(composer::rearrange(server, switch).await?.into())
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct TranslateDashboard {
    lang: Lang,
}

impl Action for TranslateDashboard {
    const ABOUT: About = About {
        name: "translate_dashboard",
        description: "Shows the screen in another language, unless its plan has wording of its own.",
        app_only: true,
        ..EDIT
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let translate = |snapshot: &Snapshot| {
            let mut screen = snapshot.screen.clone();
            let plans =
                screen.undo.iter_mut().chain([&mut screen.current]).map(|arrangement| &mut arrangement.plan);
            plans.filter(|plan| !composer::has_own_words(plan)).for_each(|plan| plan.lang = Some(self.lang));
            Ok((screen, Vec::new()))
        };
        Ok(composer::replace(server, translate, |_| Ok(())).await?.into())
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RestoreDashboard {
    /// The screen that answered this turn.
    turn: Option<u32>,
    /// The screen that was saved under this name.
    view: Option<Name>,
    /// The screen of the compose_dashboard call that had these arguments, as JSON. If that is the current one, nothing
    /// changes and the result is empty.
    #[schemars(length(max = limits::ARGUMENTS_BYTES))]
    opened_with: Option<String>,
    /// The current screen, with the cards that it lacks because the person had removed them before.
    #[serde(default)]
    left_out: bool,
}

impl Action for RestoreDashboard {
    const ABOUT: About = About {
        name: "restore_dashboard",
        description: "Brings back an earlier screen, on today's data. With no argument it undoes the last edit.",
        app_only: true,
        ..EDIT
    };

    async fn run(self, server: &Server) -> Result<Output> {
        if self.left_out {
            if self.turn.is_some() || self.view.is_some() || self.opened_with.is_some() {
                return Err(Failure::at("leftOut", "goes with no other argument"));
            }
            let left_out = composer::LeftOut::of(server.sources, &server.screen().await?);
            let restore = |screen: &mut Arrangement| {
                left_out.restore(screen);
                Ok(())
            };
            return Ok(composer::rearrange(server, restore).await?.into());
        }
        if let Some(call) = &self.opened_with {
            if self.turn.is_some() || self.view.is_some() {
                return Err(Failure::at("openedWith", "goes with neither turn nor view"));
            }
            return Ok(match superseded(server, call).await? {
                Some(proposal) => composer::compose(server, &proposal).await?.into(),
                None => Output::Open(serde_json::json!({})),
            });
        }
        let Some(plan) = self.stored_plan(server).await? else {
            let undo = |snapshot: &Snapshot| {
                let mut screen = snapshot.screen.clone();
                screen.current = screen.undo.pop().ok_or(Refusal::NoEditToUndo)?;
                Ok((screen, Vec::new()))
            };
            return Ok(composer::replace(server, undo, |_| Ok(())).await?.into());
        };
        let reopen = |screen: &mut Arrangement| {
            screen.plan = composer::reopened(server.sources, &screen.plan, &plan);
            Ok(())
        };
        Ok(composer::rearrange(server, reopen).await?.into())
    }
}

impl RestoreDashboard {
    async fn stored_plan(&self, server: &Server) -> Result<Option<Plan>> {
        let books = server.books().await?;
        Ok(match (self.turn, &self.view) {
            (Some(_), Some(_)) => return Err(Failure::at("view", "give either turn or view, not both")),
            (Some(turn), None) => {
                Some(books.plan_of_turn(&server.caller.conversation.name, turn.into()).await?)
            }
            (None, Some(Name(name))) => Some(books.saved_view(name).await?),
            (None, None) => None,
        })
    }
}
