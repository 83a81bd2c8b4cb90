//! Every transaction, a page at a time, and the review of those with no category.

mod editor;
mod filters;
mod list;
mod review;
mod split;

use leptos::prelude::*;
use leptos_router::hooks::use_query_map;
use lienzo_shared::{
    api::bookkeeping::{Search, Section},
    domain::books::{AccountId, CategoryId},
    messages,
};

use super::records_page::{Editor, RecordsPage};
use crate::{appearance::use_lang, controls::Page};

messages! {
    title: "Movimientos", "Transactions";
    intro: "Abre cualquiera para corregirlo, dividirlo o eliminarlo.", "Open any of them to correct, split or delete it.";
    add: "Agregar movimiento", "Add a transaction";
    which: "Qué movimientos ver", "Which transactions to see";
    all: "Todos", "All";
    to_review: "Por clasificar", "To categorise";
}

/// Another page can link to `?account=ID`, `?category=ID` or `?review=1`.
#[component]
pub fn TransactionsPage() -> impl IntoView {
    let (lang, asked) = (use_lang(), use_query_map().get_untracked());
    let search = RwSignal::new(Search {
        account: asked.get("account").map(AccountId),
        category: asked.get("category").map(CategoryId),
        ..Search::default()
    });
    let is_reviewing = RwSignal::new(asked.get("review").is_some());
    let page = RecordsPage::open(Signal::derive(move || match is_reviewing.get() {
        true => Section::Review,
        false => Section::Transactions(search.get()),
    }));
    let tab = move |words: &'static str, reviews: bool| {
        view! {
            <button
                type="button"
                aria-pressed=move || (is_reviewing.get() == reviews).to_string()
                on:click=move |_| is_reviewing.set(reviews)
            >
                {words}
            </button>
        }
    };
    let actions = move || {
        view! {
            <div class="segmented" role="group" aria-label=which(lang)>
                {tab(all(lang), false)}
                {tab(to_review(lang), true)}
            </div>
            {Editor::new(add(lang), editor::new_transaction).add_button("button primary")}
        }
    };
    view! {
        <Page title=title(lang) intro=intro(lang) actions>
            <div hidden=move || is_reviewing.get()>{filters::filters(page, search)}</div>
            {page.body(move |sheet| match is_reviewing.get_untracked() {
                true => review::review(sheet),
                false => list::list(sheet, search),
            })}
        </Page>
    }
}
