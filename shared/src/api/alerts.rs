//! Watches, and how the briefing's items reach the person.

use serde::{Deserialize, Serialize};

use crate::{
    Date, Money,
    domain::books::{AccountId, ContextView},
    id_type, keyed_enum, labels,
    query::Query,
};

id_type! {
    WatchId,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Watch {
    pub id: WatchId,
    pub name: String,
    pub watched: Watched,
    /// A count or a percentage, where the query gives one.
    pub threshold: Money,
    /// It fires above the threshold, and not below it.
    pub is_above: bool,
    pub paused: bool,
    /// The day on which it was made.
    pub since: Date,
}

/// It is stored as JSON, so its names never change.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Watched {
    Query(Box<Query>),
    /// Of one account, or else of the context's liquid accounts.
    Balance {
        context: ContextView,
        account: Option<AccountId>,
    },
}

keyed_enum! {
    pub enum Channel {
        App = "app",
        /// An ntfy topic or a webhook.
        Push = "push",
        Mail = "mail",
    }
}

labels!(pub Channel::label {
    App: "En Lienzo", "In Lienzo";
    Push: "Notificación", "Notification";
    Mail: "Correo", "Mail";
});

keyed_enum! {
    pub enum DeliveryState {
        Pending = "pending",
        Sent = "sent",
        /// It kept failing until it was too old to matter.
        GivenUp = "given_up",
    }
}

/// One alert, on its way through one channel.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Delivery {
    pub id: String,
    /// The id of the briefing's item.
    pub item: String,
    pub channel: Channel,
    pub day: Date,
    /// It holds no amount.
    pub discreet: String,
    pub text: String,
    pub state: DeliveryState,
    pub attempts: u32,
    /// Why the last try failed.
    pub error: Option<String>,
}

/// What a household has chosen.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct AlertChoices {
    pub with_amounts: bool,
    pub weekly: bool,
    /// Addresses.
    pub mail_to: Vec<String>,
}

/// All that the page of alerts shows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AlertsPage {
    pub watches: Vec<Watch>,
    pub choices: AlertChoices,
    /// Those that the operator has set up for these books.
    pub channels: Vec<Channel>,
    /// The latest, newest first.
    pub deliveries: Vec<Delivery>,
}
