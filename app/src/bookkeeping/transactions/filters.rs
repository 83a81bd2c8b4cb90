//! What narrows the list.

use std::time::Duration;

use leptos::prelude::*;
use lienzo_shared::{
    Lang,
    api::bookkeeping::{Search, Sheet},
    domain::books::{AccountId, CategoryId},
    messages,
};
use web_sys::Event;

use crate::{
    appearance::use_lang,
    bookkeeping::{
        fields::{self, Input, category_label, context_label, options, select},
        form::Filled,
        records_page::RecordsPage,
    },
};

/// A pause in typing this long starts the search.
const PAUSE: Duration = Duration::from_millis(200);
const FIELDS: [&str; 6] = ["text", "from", "to", "account", "category", "context"];

messages! {
    search_label: "Buscar", "Search";
    search_what: "Comercio, nota o monto", "Merchant, note or amount";
    from: "Desde", "From";
    to: "Hasta", "To";
    pub account_label: "Cuenta", "Account";
    any: "Todas", "All";
    both: "Ambos", "Both";
    more: "Filtros", "Filters";
    clear: "Quitar filtros", "Clear the filters";
}

pub fn is_narrowed(search: &Search) -> bool {
    *search != Search { page: search.page, ..Search::default() }
}

pub fn filters(page: RecordsPage, search: RwSignal<Search>) -> AnyView {
    let lang = use_lang();
    let waiting = StoredValue::new(None::<TimeoutHandle>);
    let typed = move |event: Event| {
        let Some(wanted) = read(&event, lang) else { return };
        waiting.get_value().iter().for_each(TimeoutHandle::clear);
        waiting.set_value(set_timeout_with_handle(move || drop(search.try_set(wanted)), PAUSE).ok());
    };
    let clear_all = move |event: web_sys::MouseEvent| {
        if let Some(filled) = Filled::around(&event, lang) {
            FIELDS.iter().for_each(|name| filled.set(name, ""));
        }
        waiting.get_value().iter().for_each(TimeoutHandle::clear);
        search.set(Search::default());
    };
    let is_unfolded = RwSignal::new(is_narrowed(&search.get_untracked()));
    view! {
        <form class="filters" role="search" on:input=typed on:submit=|event| event.prevent_default()>
            {Input::text(search_label(lang), "text", "").optional().placeholder(search_what(lang)).show()}
            <button
                type="button"
                class="button unfold"
                aria-expanded=move || is_unfolded.get().to_string()
                on:click=move |_| is_unfolded.update(|is_unfolded| *is_unfolded = !*is_unfolded)
            >
                {more(lang)}
            </button>
            <div class="more-filters">
                {Input::date(from(lang), "from", None).optional().show()}
                {Input::date(to(lang), "to", None).optional().show()}
                {page.aside(move |sheet| choices(sheet, &search.get_untracked()))}
            </div>
            <button type="button" class="link" hidden=move || !is_narrowed(&search.read()) on:click=clear_all>
                {clear(lang)}
            </button>
        </form>
    }
    .into_any()
}

fn choices(sheet: &Sheet, search: &Search) -> AnyView {
    let lang = use_lang();
    let mut accounts = vec![("", any(lang))];
    accounts.extend(sheet.accounts.iter().map(|account| (account.id.as_str(), account.name.as_str())));
    let account = search.account.as_ref().map_or("", AccountId::as_str);
    let category = search.category.as_ref().map_or("", CategoryId::as_str);
    let contexts = (options(&[("", both(lang))], "-"), fields::context_options(search.context));
    vec![
        select(account_label(lang), "account", options(&accounts, account)),
        select(
            category_label(lang),
            "category",
            fields::category_options(sheet, category, Some(any(lang)), &|_| true),
        ),
        select(context_label(lang), "context", contexts.into_any()),
    ]
    .into_any()
}

/// A date that is half typed does not narrow anything yet.
fn read(event: &Event, lang: Lang) -> Option<Search> {
    let filled = Filled::around(event, lang)?;
    let id = |name| Some(filled.text(name)).filter(|id| !id.is_empty());
    Some(Search {
        text: filled.text("text"),
        from: filled.date("from").ok(),
        to: filled.date("to").ok(),
        account: id("account").map(AccountId),
        category: id("category").map(CategoryId),
        context: filled.chosen("context").ok(),
        page: 0,
    })
}
