//! What the pages ask about bank connections and the inbox folder.

use axum::{
    extract::Path,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use futures::FutureExt;
use lienzo_app::{Feeder, Reply};
use lienzo_ledger::{Actor, Result, feeds::Reach};
use lienzo_shared::{
    api::{
        canvas::Refusal,
        feeds::{FeedAction, Feeds},
    },
    messages,
};

use crate::{Visit, feeds::in_words};

messages! {
    saved: "Cambios guardados.", "Changes saved.";
    disconnected: "Se desconectó. Sus cuentas y movimientos se quedan. Desactiva también el acceso en SimpleFIN.",
        "It was disconnected. Its accounts and transactions stay. Disable the access at SimpleFIN too.";
}

impl Visit {
    /// What to tell the person, as good news or bad.
    async fn change_feeds(&self, action: FeedAction) -> Result<Result<String, Refusal>> {
        let (ledger, lang, profile) = (&self.lienzo.ledger, self.lang, self.writable(&self.own_books)?);
        let connection = match action {
            // With no users, only whoever has this machine reaches the page.
            FeedAction::Connect { token } => {
                self.connect_bank(&token, if self.user.is_none() { Reach::Anywhere } else { Reach::Internet })
                    .await?
            }
            FeedAction::Fetch(connection) => connection,
            FeedAction::Disconnect(connection) => {
                let writer = ledger.writer(self.connectable()?, Actor::Person, lang).await?;
                writer.disconnect_bank(&connection).await?;
                return writer.commit().await.map(|()| Ok(disconnected(lang).into()));
            }
            FeedAction::SetAccount { remote_id, turns_balance, is_paused } => {
                let writer = ledger.writer(profile, Actor::Person, lang).await?;
                writer.set_bank_account(&remote_id, turns_balance, is_paused).await?;
                return writer.commit().await.map(|()| Ok(saved(lang).into()));
            }
            FeedAction::DismissFile(digest) => {
                return ledger.dismiss_file(profile, &digest).await.map(|()| Ok(saved(lang).into()));
            }
        };
        let fetched = self.fetch_bank(connection).await?;
        let words = in_words(&fetched, lang);
        Ok(if fetched.error.is_none() { Ok(words) } else { Err(Refusal(words)) })
    }
}

impl Feeder for Visit {
    fn feeds(&self) -> Reply<'_, Feeds> {
        let read = async move {
            let (books, has_inbox) = (
                self.lienzo.ledger.read(&self.own_books).await?,
                self.lienzo.inbox_of(&self.own_books).is_some(),
            );
            let waiting = if has_inbox && self.writable(&self.own_books).is_ok() {
                books.waiting_files().await?
            } else {
                Vec::new()
            };
            Ok(Feeds {
                connections: books.bank_connections().await?,
                waiting,
                has_inbox,
                may_connect: self.connectable().is_ok(),
            })
        };
        self.stored(read).boxed()
    }

    fn act(&self, action: FeedAction) -> Reply<'_, String> {
        // A token works once, so its claim runs to its end even if the page goes away.
        let visit = self.clone();
        let task = self.lienzo.tasks.spawn(async move { visit.stored(visit.change_feeds(action)).await? });
        async move { task.await.map_err(|error| self.failed(&error))? }.boxed()
    }
}

/// A waiting file, for the import page to preview as if the person had chosen it.
pub(crate) async fn waiting_file(visit: Visit, Path(digest): Path<String>) -> Response {
    let read = async {
        let Some(folder) = visit.lienzo.inbox_of(visit.writable(&visit.own_books)?) else { return Ok(None) };
        visit.lienzo.ledger.read(&visit.own_books).await?.waiting_file(folder, &digest).await.map(Some)
    };
    match visit.stored(read).await {
        Ok(Some(bytes)) => (
            [(header::CONTENT_TYPE, "application/octet-stream"), (header::CONTENT_DISPOSITION, "attachment")],
            bytes,
        )
            .into_response(),
        Ok(None) => StatusCode::NOT_FOUND.into_response(),
        Err(Refusal(reason)) => (StatusCode::NOT_FOUND, reason).into_response(),
    }
}
