//! What these ask of the server. It is always about the visitor's own books, never the demo.

use leptos::{prelude::*, server_fn::codec::Json};
use lienzo_shared::api::{
    canvas::Refusal,
    feeds::{FeedAction, Feeds},
};

use crate::{Reply, api::Failure, transport::PageClient};

/// Each request gets an `Arc<dyn Feeder>` in its Leptos context.
pub trait Feeder: Send + Sync {
    fn feeds(&self) -> Reply<'_, Feeds>;

    /// Says what came of it.
    fn act(&self, action: FeedAction) -> Reply<'_, String>;
}

#[cfg(feature = "ssr")]
fn feeder() -> Result<std::sync::Arc<dyn Feeder>, Failure> {
    use_context().ok_or(Failure::Unreachable)
}

#[server(client = PageClient, input = Json, endpoint = "load_feeds")]
pub async fn load_feeds() -> Result<Feeds, Failure> {
    Ok(feeder()?.feeds().await?)
}

#[server(client = PageClient, input = Json, endpoint = "change_feeds")]
pub async fn change_feeds(action: FeedAction) -> Result<Result<String, Refusal>, Failure> {
    Ok(feeder()?.act(action).await)
}

pub async fn act(action: FeedAction) -> Result<String, Failure> {
    Ok(change_feeds(action).await??)
}
