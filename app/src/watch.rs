//! Notices what other programs change: an MCP host, the command line, another tab or another server.
//!
//! The page asks, and only while it can be seen. So a server with no page open does nothing, and any server
//! on the database can answer.

use std::{mem, pin::pin, time::Duration};

use futures::{
    StreamExt,
    channel::mpsc,
    future::{Either, select},
};
use leptos::prelude::*;

use crate::{DataVersion, api, browser, cookies, transport::page_name};

const EVERY: Duration = Duration::from_secs(2);
/// Drawing the page again would take these from under the person's hands.
const IN_USE: &str = ".form:focus-within, .slider:active, [data-drag], .board :popover-open";

/// Keeps `seen` up to date for good. Each of `own_changes` is taken into it unannounced, and is then passed to
/// `reload`, so that the page does not load its own change twice. `is_astray` says whether another tab has switched
/// the browser to other books.
pub async fn watch(
    seen: RwSignal<Option<DataVersion>>,
    is_astray: RwSignal<bool>,
    mut own_changes: mpsc::UnboundedReceiver<()>,
    reload: impl Fn(),
) {
    let mut latest = Some(page_name());
    browser::set_cookie(cookies::LATEST_PAGE, &page_name());
    loop {
        let is_own = matches!(
            select(own_changes.next(), pin!(browser::pause(EVERY))).await,
            Either::Left((Some(()), _))
        );
        // A hidden page asks too once someone signs in or out, and is cleared by the answer.
        let is_same_sign_in = mem::replace(&mut latest, browser::cookie(cookies::LATEST_PAGE)) == latest;
        if !is_own && is_same_sign_in && is_hidden() {
            continue;
        }
        let (now, before) = (api::stamp().await.ok(), seen.get_untracked());
        let has_strayed =
            now.as_ref().zip(before.as_ref()).map(|(now, before)| now.profile != before.profile);
        if let Some(has_strayed) = has_strayed.filter(|&it| it != is_astray.get_untracked()) {
            is_astray.set(has_strayed);
        }
        let news = now.filter(|now| has_strayed == Some(false) && Some(now) != before.as_ref());
        if is_own {
            news.into_iter().for_each(|data_version| *seen.write_untracked() = Some(data_version));
            reload();
        } else if news.is_some() && can_redraw() {
            seen.set(news);
        }
    }
}

fn is_hidden() -> bool {
    browser::property(&document(), "hidden").is_truthy()
}

fn can_redraw() -> bool {
    !is_hidden() && !matches!(document().query_selector(IN_USE), Ok(Some(_)))
}
