//! Notices what other programs change: an MCP host, the command line, another tab or another server.
//!
//! The page asks, and only while it can be seen. So a server with no page open does nothing, and any server
//! on the database can answer.

use std::time::Duration;

use futures::{
    StreamExt,
    channel::{mpsc, oneshot},
    future::{Either, select},
};
use leptos::prelude::*;

use crate::{DataVersion, api, browser};

const EVERY: Duration = Duration::from_secs(2);
/// Drawing the page again would take these from under the person's hands.
const IN_USE: &str = ".form:focus-within, .slider:active, [data-drag], .board :popover-open";

/// Keeps `seen` up to date for good. Each of `own_changes` is taken into it unannounced, and is then passed to
/// `reload`, so that the page does not load its own change twice.
pub async fn watch(
    seen: RwSignal<Option<DataVersion>>,
    mut own_changes: mpsc::UnboundedReceiver<()>,
    reload: impl Fn(),
) {
    loop {
        let (ring, alarm) = oneshot::channel();
        set_timeout(move || _ = ring.send(()), EVERY);
        let is_own = matches!(select(own_changes.next(), alarm).await, Either::Left((Some(()), _)));
        if !is_own && !can_redraw() {
            continue;
        }
        // With no cookie, a first import moves the server on to other books than the page's.
        let is_news = |data_version: &DataVersion| {
            seen.read_untracked()
                .as_ref()
                .is_some_and(|seen| seen.profile == data_version.profile && seen != data_version)
        };
        let news = api::stamp().await.ok().filter(is_news);
        if is_own {
            news.into_iter().for_each(|data_version| *seen.write_untracked() = Some(data_version));
            reload();
        } else if news.is_some() && can_redraw() {
            seen.set(news);
        }
    }
}

fn can_redraw() -> bool {
    let is_hidden = browser::property(&document(), "hidden").is_truthy();
    !is_hidden && !matches!(document().query_selector(IN_USE), Ok(Some(_)))
}
