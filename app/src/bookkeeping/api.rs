//! What these pages ask of the server.

use leptos::{prelude::*, server_fn::codec::Json};
use lienzo_shared::api::{
    bookkeeping::{Edit, Edited, Section, Sheet},
    canvas::Refusal,
    pages::{More, PageData, PageTopic},
    writes::{Write, Written},
};

use crate::{Reply, api::Failure, transport::PageClient};

/// Each request gets an `Arc<dyn Bookkeeper>` in its Leptos context, bound to the visitor's books.
pub trait Bookkeeper: Send + Sync {
    fn sheet(&self, section: Section) -> Reply<'_, Sheet>;

    /// Stores the edit whole, or not at all.
    fn apply(&self, edit: Edit) -> Reply<'_, Edited>;

    /// One that only knows sections gives those.
    fn page(&self, topic: PageTopic) -> Reply<'_, PageData> {
        Box::pin(async move {
            let section = match topic {
                PageTopic::Section(section) => section,
                PageTopic::Transactions(filters) => Section::Transactions(filters.search),
                _ => Section::Review,
            };
            Ok(PageData { sheet: self.sheet(section).await?, more: More::default() })
        })
    }

    /// A repeat of a request id changes nothing, and gives what the first did. One that only knows edits takes those.
    fn write(&self, _request_id: String, write: Write) -> Reply<'_, Written> {
        Box::pin(async move {
            match write {
                Write::Edit(edit) => self.apply(edit).await.map(Written::from),
                _ => Err(Refusal("this server takes no such change".into())),
            }
        })
    }
}

#[cfg(feature = "ssr")]
fn bookkeeper() -> Result<std::sync::Arc<dyn Bookkeeper>, Failure> {
    use_context().ok_or(Failure::Unreachable)
}

/// It and [`edit_books`] are for programs. The pages call the two that follow.
#[server(client = PageClient, input = Json, endpoint = "read_books")]
pub async fn read_books(section: Section) -> Result<Sheet, Failure> {
    Ok(bookkeeper()?.sheet(section).await?)
}

/// A refusal is an ordinary answer to a form, not a failure of the server.
#[server(client = PageClient, input = Json, endpoint = "edit_books")]
pub async fn edit_books(edit: Edit) -> Result<Result<Edited, Refusal>, Failure> {
    Ok(bookkeeper()?.apply(edit).await)
}

#[server(client = PageClient, input = Json, endpoint = "read_page")]
pub async fn read_page(topic: PageTopic) -> Result<PageData, Failure> {
    Ok(bookkeeper()?.page(topic).await?)
}

#[server(client = PageClient, input = Json, endpoint = "write_books")]
pub async fn write_books(request_id: String, write: Write) -> Result<Result<Written, Refusal>, Failure> {
    Ok(bookkeeper()?.write(request_id, write).await)
}
