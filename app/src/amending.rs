//! Amends the canvas from where it may not be on screen: another page, or a toast that has outlived it.

use leptos::task::spawn_local;
use lienzo_shared::{Lang, api::amendments::Amendment};

use crate::{
    api,
    appearance::use_lang,
    controls::{Toasts, use_toasts},
    shown_books::{ShownBooks, use_books},
};

#[derive(Clone, Copy)]
pub struct Amender {
    lang: Lang,
    books: ShownBooks,
    toasts: Toasts,
}

impl Amender {
    pub fn new() -> Self {
        Self { lang: use_lang(), books: use_books(), toasts: use_toasts() }
    }

    /// Says whether it was done. If not, the person has been told why.
    pub async fn send(self, amendment: Amendment) -> bool {
        let outcome = api::insisting(|| api::amend(amendment.clone())).await;
        outcome.map_err(|failure| self.toasts.fail(failure.message_of_change(self.lang))).is_ok()
    }

    pub fn run(self, amendment: Amendment) {
        self.toasts.clear();
        spawn_local(async move {
            self.send(amendment).await;
            self.books.changed();
        });
    }
}
