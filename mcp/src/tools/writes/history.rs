//! The audit, in words: everything that was done to the books, by whom, and what it altered.

use lienzo_shared::api::history::{History, Waiting};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    described::Names,
    effects::{asked_by_user, effects},
};
use crate::{
    Server,
    access::Output,
    catalog::{About, Action, Effect},
    failure::Result,
};

const PAGE_ENTRIES: u32 = 40;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ListChanges {
    /// The nextBefore of the page before.
    before: Option<u32>,
}

impl Action for ListChanges {
    const ABOUT: About = About {
        name: "list_changes",
        description: "Previews that wait for the person, and the changes made to the books, newest first.",
        effect: Effect::None,
        app_only: false,
        result: &[("pending", "array"), ("changes", "array"), ("nextBefore", "integer")],
    };

    async fn run(self, server: &Server) -> Result<Output> {
        let (books, lang) = (server.books().await?, server.caller.lang);
        let categories = books.categories().await?;
        let mut pending = Vec::new();
        for change in books.pending_changes().await? {
            let said = effects(&change, &categories, books.profile.currency, lang);
            let user =
                books.circumstances_of(&change.id).await?.user.filter(|_| server.caller.role.reads_all());
            let user = user.map(|user| asked_by_user(lang, user));
            let said: Vec<_> = said.iter().map(|effect| effect.plain(lang)).chain(user).collect();
            pending.push(Waiting {
                change_id: change.id,
                asked_by: change.asked_by,
                summary: said.join(" "),
            });
        }
        let entries = books.audit_entries(self.before.map_or(i64::MAX, i64::from), PAGE_ENTRIES).await?;
        let next_before = entries.last().map(|oldest| oldest.number).filter(|&number| number > 1);
        let names = Names { by_id: books.audited_names(&entries).await?, categories, lang };
        let changes = entries.into_iter().map(|entry| names.describe(entry)).collect();
        Ok(Output::History(History { pending, changes, next_before }))
    }
}
