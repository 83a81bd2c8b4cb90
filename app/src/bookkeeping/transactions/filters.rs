//! What narrows the list.

use std::time::Duration;

use leptos::{html, prelude::*};
use lienzo_shared::{api::pages::PageData, messages};
use web_sys::Event;

use super::address::{Address, FILTERS, Tab};
use crate::{
    appearance::use_lang,
    bookkeeping::{
        fields::{self, Input, category_label, context_label, options, select},
        form::Filled,
        records_page::RecordsPage,
    },
    controls::Words,
};

/// A pause in typing this long starts the search.
const PAUSE: Duration = Duration::from_millis(200);

messages! {
    search_label: "Buscar", "Search";
    search_what: "Comercio, nota o monto", "Merchant, note or amount";
    from: "Desde", "From";
    to: "Hasta", "To";
    pub account_label: "Cuenta", "Account";
    tag_label: "Etiqueta", "Tag";
    any: "Todas", "All";
    both: "Ambos", "Both";
    more: "Filtros", "Filters";
    only(payee): "Solo {payee}. ", "Only {payee}. ";
    clear: "Quitar filtros", "Clear the filters";
}

pub fn filters(page: RecordsPage, address: Address) -> AnyView {
    let (lang, form) = (use_lang(), NodeRef::<html::Form>::new());
    let (waiting, sent) = (StoredValue::new(None::<TimeoutHandle>), StoredValue::new(None));
    let now = move || FILTERS.map(|name| (name, address.get(name)));
    let typed = move |event: Event| {
        let Some(filled) = Filled::around(&event, lang) else { return };
        let (before, is_of_payees) = untrack(|| (now(), address.tab() == Tab::Payees));
        let mut wanted = FILTERS.map(|name| {
            (name, if name == "payee" { untrack(|| address.get(name)) } else { filled.text(name) })
        });
        wanted[1..].iter_mut().filter(|_| is_of_payees).for_each(|(_, value)| value.clear());
        // All the letters of one search are one step back.
        let goes_on = !before[0].1.is_empty() && before[1..] == wanted[1..];
        let go = move || {
            sent.try_set_value(Some(wanted.clone()));
            address.go(
                &[&wanted[..], &[("payees", if is_of_payees { "1" } else { "" }.into())]].concat(),
                goes_on,
            );
        };
        waiting.get_value().iter().for_each(TimeoutHandle::clear);
        waiting.set_value(set_timeout_with_handle(go, PAUSE).ok());
    };
    on_cleanup(move || waiting.try_get_value().flatten().iter().for_each(TimeoutHandle::clear));
    // The address may also change by Back or a link, and then the fields follow it.
    Effect::new(move |before: Option<()>| {
        let wanted = now();
        if let Some(form) =
            form.get_untracked().filter(|_| before.is_some() && sent.get_value().as_ref() != Some(&wanted))
        {
            waiting.get_value().iter().for_each(TimeoutHandle::clear);
            wanted.iter().for_each(|(name, value)| Filled::of(&form, lang).set(name, value));
        }
        sent.set_value(None);
    });
    let first = untrack(|| address.filters().search);
    let is_unfolded = RwSignal::new(untrack(|| now()[1..].iter().any(|(_, value)| !value.is_empty())));
    let payee = move || {
        Some(address.get("payee"))
            .filter(|payee| !payee.is_empty())
            .map(|payee| view! { <Words text=only(lang, payee) /> })
    };
    let is_plain = move || address.tab() == Tab::Payees;
    view! {
        <form class="filters" role="search" node_ref=form on:input=typed on:submit=|event| event.prevent_default()>
            {Input::text(search_label(lang), "text", &first.text).optional().placeholder(search_what(lang)).show()}
            <button
                type="button"
                class="button unfold"
                hidden=is_plain
                aria-expanded=move || is_unfolded.get().to_string()
                on:click=move |_| is_unfolded.update(|is_unfolded| *is_unfolded = !*is_unfolded)
            >
                {more(lang)}
            </button>
            <div class="more-filters" hidden=is_plain>
                {Input::date(from(lang), "from", first.from).optional().show()}
                {Input::date(to(lang), "to", first.to).optional().show()}
                {page.aside(move |sheet| choices(sheet, address))}
            </div>
            <p class="narrowed" hidden=move || !address.is_narrowed() || is_plain()>
                {payee}
                <button type="button" class="link" on:click=move |_| address.go(&[], false)>{clear(lang)}</button>
            </p>
        </form>
    }
    .into_any()
}

fn choices(sheet: &PageData, address: Address) -> AnyView {
    let lang = use_lang();
    let mut accounts = vec![("", any(lang))];
    accounts.extend(sheet.accounts.iter().map(|account| (account.id.as_str(), account.name.as_str())));
    let tags: Vec<_> = [("", any(lang))]
        .into_iter()
        .chain(sheet.more.tags.iter().map(|tag| (tag.as_str(), tag.as_str())))
        .collect();
    let contexts =
        (options(&[("", both(lang))], "-"), fields::context_options(address.get("context").parse().ok()));
    let mut all = vec![
        select(account_label(lang), "account", options(&accounts, &address.get("account"))),
        select(
            category_label(lang),
            "category",
            fields::category_options(sheet, &address.get("category"), Some(any(lang)), &|_| true),
        ),
        select(context_label(lang), "context", contexts.into_any()),
    ];
    all.extend((tags.len() > 1).then(|| select(tag_label(lang), "tag", options(&tags, &address.get("tag")))));
    all.into_any()
}
