//! What these pages ask of the server.

use leptos::{prelude::*, server_fn::codec::Json};
use lienzo_shared::api::{
    bookkeeping::{Edit, Edited, Section, Sheet},
    canvas::Refusal,
};

use crate::{Reply, api::Failure};

/// Each request gets an `Arc<dyn Bookkeeper>` in its Leptos context, bound to the visitor's books.
pub trait Bookkeeper: Send + Sync {
    fn sheet(&self, section: Section) -> Reply<'_, Sheet>;

    /// Stores the edit whole, or not at all.
    fn apply(&self, edit: Edit) -> Reply<'_, Edited>;
}

#[cfg(feature = "ssr")]
fn bookkeeper() -> Result<std::sync::Arc<dyn Bookkeeper>, Failure> {
    use_context().ok_or(Failure::Unreachable)
}

#[server(input = Json, endpoint = "read_books")]
pub async fn read_books(section: Section) -> Result<Sheet, Failure> {
    Ok(bookkeeper()?.sheet(section).await?)
}

/// A refusal is an ordinary answer to a form, not a failure of the server.
#[server(input = Json, endpoint = "edit_books")]
pub async fn edit_books(edit: Edit) -> Result<Result<Edited, Refusal>, Failure> {
    Ok(bookkeeper()?.apply(edit).await)
}
