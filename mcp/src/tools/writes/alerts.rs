//! Creating, pausing and removing watches, and dismissing an item of the briefing. None of them alters a figure.

use lienzo_shared::{
    Money,
    api::alerts::{Watch, WatchId, Watched},
    domain::books::ContextView,
    keyed_enum,
    query::Query,
    screen::plan::Args,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::write::begin_write;
use crate::{
    Server,
    access::Output,
    answer::check_watch,
    arguments::{self, Name, RequestId},
    catalog::{About, Action, Effect},
    failure::{Failure, Result, within},
    report::Spec,
    schema,
};

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CreateWatch {
    request_id: RequestId,
    name: Name,
    /// query_transactions' arguments. Default period: this_month. For a total that falls short, use last_month.
    query: Option<Args>,
    /// In place of query: an account's id, or a context.
    balance_of: Option<Name>,
    above: Option<Money>,
    below: Option<Money>,
}

impl Action for CreateWatch {
    const ONLY_ADDS: bool = true;
    const ABOUT: About = About {
        name: "create_watch",
        description: "Alerts once a period when a query's value or a balance passes a threshold. Only when the person asks.",
        effect: Effect::Books,
        app_only: false,
        result: &[("id", "string"), ("name", "string")],
    };

    async fn run(self, server: &Server) -> Result<Output> {
        server.require_writer()?;
        let watch = self.checked(server).await?;
        let write = begin_write!(server, self);
        let id = write.books.create_watch(watch).await?;
        write.finish(json!({ "id": id, "name": self.name })).await
    }
}

impl CreateWatch {
    /// It is tried once, so that one that could never be checked is refused now.
    async fn checked(&self, server: &Server) -> Result<Watch> {
        let snapshot = server.snapshot(false).await?;
        let reader = snapshot.reader(&Spec::BASE, "", snapshot.active_context(), server.caller.lang);
        let in_query = |faults| Failure::Faults(within("query", faults).collect());
        let (mut above, mut below) = (self.above, self.below);
        let watched = match (&self.query, &self.balance_of) {
            (Some(args), None) => {
                let mut query: Query =
                    arguments::parse(&schema::of::<Query>(), args.clone()).map_err(in_query)?;
                let own = (query.above.take(), query.below.take());
                (above, below) = if above.or(below).is_some() { (above, below) } else { own };
                query.filter.context = Some(reader.view(query.filter.context));
                if !query.filter.names_a_period() {
                    query.filter.period = Some("this_month".into());
                }
                Watched::Query(Box::new(query))
            }
            (None, Some(Name(of))) => match of.parse::<ContextView>() {
                Ok(context) => Watched::Balance { context, account: None },
                Err(_) => {
                    let account = reader.account_in("balanceOf", of)?;
                    Watched::Balance { context: account.context.into(), account: Some(account.id.clone()) }
                }
            },
            _ => return Err(Failure::at("query", "give either query or balanceOf")),
        };
        let (Some(threshold), None) = (above.or(below), above.and(below)) else {
            return Err(Failure::at("above", "give either above or below"));
        };
        let (name, since) = (self.name.0.clone(), snapshot.books.today);
        let watch = Watch {
            id: WatchId(String::new()),
            name,
            watched,
            threshold,
            is_above: above.is_some(),
            paused: false,
            since,
        };
        match check_watch(&reader, &mut reader.report(""), &watch).await {
            Err(Failure::Faults(faults)) => Err(in_query(faults)),
            checked => checked.map(|_| watch),
        }
    }
}

keyed_enum! {
    #[derive(JsonSchema)]
    enum WatchState {
        Active = "active",
        Paused = "paused",
        Removed = "removed",
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct UpdateWatch {
    request_id: RequestId,
    watch_id: Name,
    state: WatchState,
}

impl Action for UpdateWatch {
    const ABOUT: About = About {
        name: "update_watch",
        description: "Pauses, resumes or removes a watch. Only when the person asks.",
        effect: Effect::Books,
        app_only: false,
        result: &[("id", "string"), ("state", "string")],
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let write = begin_write!(server, self);
        let id = WatchId(self.watch_id.0);
        match self.state {
            WatchState::Removed => write.books.delete_watch(&id).await?,
            state => write.books.pause_watch(&id, state == WatchState::Paused).await?,
        }
        write.finish(json!({ "id": id, "state": self.state })).await
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct DismissBriefingItem {
    request_id: RequestId,
    /// The id that get_briefing gave.
    item_id: Name,
    /// Show it again.
    undo: Option<bool>,
}

impl Action for DismissBriefingItem {
    // A model reads the words of a statement, which must not be able to hide a warning about itself.
    const ABOUT: About = About {
        name: "dismiss_briefing_item",
        description: "The person's dismissal of an item of the briefing, for good.",
        effect: Effect::Books,
        app_only: true,
        result: &[("id", "string"), ("dismissed", "boolean")],
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let write = begin_write!(server, self);
        let dismissed = self.undo != Some(true);
        write.books.dismiss(&self.item_id.0.parse()?, dismissed).await?;
        write.finish(json!({ "id": self.item_id, "dismissed": dismissed })).await
    }
}
