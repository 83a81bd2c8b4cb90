//! Every transaction, a page at a time; the queue of those with no category; and their payees.

mod address;
mod again;
mod editor;
mod filters;
mod list;
mod payees;
mod queue;
mod selection;
mod split;

use leptos::prelude::*;
use leptos_router::{
    NavigateOptions,
    hooks::{use_navigate, use_query_map},
};
use lienzo_shared::messages;

use self::{
    address::{Address, Tab},
    selection::Selection,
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
    by_payee: "Nombres", "Payees";
}

/// Opens on the form for a cash expense.
pub const NEW_EXPENSE_PATH: &str = "/transactions?add=1";

/// Another page can link to it with any of its [filters](address::FILTERS), or with `?review=1`.
#[component]
pub fn TransactionsPage() -> impl IntoView {
    let (lang, address) = (use_lang(), Address::of_page());
    let (page, selection) =
        (RecordsPage::open(Signal::derive(move || address.topic())), Selection::new(address));
    let (query, navigate) = (use_query_map(), use_navigate());
    page.open_when(
        Memo::new(move |_| query.read().get_str("add").is_some()),
        Editor::new(add(lang), editor::new_transaction),
        move || navigate("/transactions", NavigateOptions { replace: true, ..NavigateOptions::default() }),
    );
    let tab = move |words: &'static str, tab: Tab, name: &'static str| {
        let go = move |_| address.go(&[(name, if tab == Tab::All { "" } else { "1" }.into())], false);
        view! { <button type="button" aria-pressed=move || (address.tab() == tab).to_string() on:click=go>{words}</button> }
    };
    let actions = move || {
        view! {
            <div class="segmented" role="group" aria-label=which(lang)>
                {tab(all(lang), Tab::All, "")}
                {tab(to_review(lang), Tab::Queue, "review")}
                {tab(by_payee(lang), Tab::Payees, "payees")}
            </div>
            {Editor::new(add(lang), editor::new_transaction).add_button("button primary")}
        }
    };
    view! {
        <Page title=title(lang) intro=intro(lang) actions>
            <div hidden=move || matches!(address.tab(), Tab::Queue | Tab::SortAgain)>{filters::filters(page, address)}</div>
            {page.body(move |sheet| match address.tab() {
                Tab::All => (again::offer(sheet), list::list(sheet, address, selection)).into_any(),
                Tab::Queue => (again::offer(sheet), queue::queue(sheet, page)).into_any(),
                Tab::Payees => payees::payees(sheet, page),
                Tab::SortAgain => again::preview(sheet, address),
            })}
        </Page>
    }
}
