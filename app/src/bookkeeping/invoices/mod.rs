//! Every invoice; the matches that wait for the person; and what has no invoice.

mod dialogs;
mod tabs;

use icondata_lu::{LuDownload, LuFileText};
use leptos::prelude::*;
use leptos_router::{
    NavigateOptions,
    hooks::{use_navigate, use_query_map},
    params::ParamsMap,
};
use lienzo_shared::{
    Period,
    api::{
        invoices::{InvoiceSearch, InvoiceStatus, InvoiceTab},
        pages::{PageData, PageTopic},
    },
    domain::invoices::Side,
    messages,
};

use super::{
    fields::{Input, options, select},
    form::Filled,
    lists,
    records_page::{Editor, RecordsPage},
};
use crate::{
    appearance::use_lang,
    controls::{Icon, Page},
};

const FILTERS: [&str; 4] = ["text", "side", "period", "status"];

messages! {
    title: "Facturas", "Invoices";
    intro: "Tus CFDI, con los movimientos que los pagan. Lienzo no pide tu e.firma ni presenta nada al SAT.",
        "Your CFDI, with the transactions that pay them. Lienzo never asks for your e.firma, and files nothing with the SAT.";
    which: "Qué ver", "What to see";
    all: "Todas", "All";
    to_match: "Por conciliar", "To match";
    missing: "Faltantes", "Missing";
    for_accountant: "Para el contador", "For the accountant";
    search: "Buscar", "Search";
    search_what: "Nombre, RFC, folio o total", "Name, RFC, folio or total";
    side: "Tipo", "Direction";
    period: "Periodo", "Period";
    status: "Estado", "Status";
    any: "Cualquiera", "Any";
    none_yet: "Aún no hay facturas. Importa tus XML, una carpeta, o el ZIP y los metadatos que descargas del SAT.",
        "There are no invoices yet. Import your XML files, a folder, or the ZIP and the metadata that you download from the SAT.";
    import: "Importar facturas", "Import invoices";
}

fn topic(query: &ParamsMap) -> PageTopic {
    let get = |name| query.get_str(name).unwrap_or_default();
    // Only a year or a month is offered, and neither depends on today.
    let period = Period::named(get("period"), Period::ALL_TIME.to).ok();
    let search = InvoiceSearch {
        side: get("side").parse().ok(),
        period,
        status: get("status").parse().ok(),
        text: get("text").into(),
    };
    PageTopic::Invoices {
        tab: get("tab").parse().unwrap_or_default(),
        search,
        page: get("page").parse().unwrap_or(0),
    }
}

/// The page's address with these values changed. An empty one is left out.
fn address(query: &ParamsMap, changes: &[(&'static str, String)]) -> String {
    let mut query = query.clone();
    query.remove("page");
    for (name, value) in changes {
        query.remove(name);
        if !value.is_empty() {
            query.insert(*name, escaped(value));
        }
    }
    format!("/invoices{}", query.to_query_string())
}

/// The map decodes what is put in it.
fn escaped(value: &str) -> String {
    value.replace('%', "%25")
}

#[component]
pub fn InvoicesPage() -> impl IntoView {
    let (lang, query, navigate) = (use_lang(), use_query_map(), use_navigate());
    let page = RecordsPage::open(Signal::derive(move || topic(&query.read())));
    let tab = Memo::new(move |_| {
        query.read().get_str("tab").and_then(|tab| tab.parse::<InvoiceTab>().ok()).unwrap_or_default()
    });
    let link = move |words: &'static str, to: InvoiceTab| {
        view! { <a href=format!("/invoices?tab={to}") aria-current=move || (tab.get() == to).then_some("page")>{words}</a> }
    };
    let actions = move || {
        let download = move |sheet: &PageData| {
            let button = || {
                Editor::new(for_accountant(lang), dialogs::accountant)
                    .for_viewers_too()
                    .button("button", view! { <Icon icon=LuDownload />{for_accountant(lang)} }.into_any())
            };
            sheet.more.invoices.taxpayer.as_ref().map(|_| button()).into_any()
        };
        view! {
            <nav class="segmented" aria-label=which(lang)>
                {link(all(lang), InvoiceTab::All)}
                {link(to_match(lang), InvoiceTab::ToMatch)}
                {link(missing(lang), InvoiceTab::Missing)}
            </nav>
            {page.aside(download)}
        }
    };
    let typed = move |event: web_sys::Event| {
        let Some(filled) = Filled::around(&event, lang) else { return };
        let to = address(&query.read_untracked(), &FILTERS.map(|name| (name, filled.text(name))));
        navigate(&to, NavigateOptions { replace: true, scroll: false, ..Default::default() });
    };
    let get = move |name: &str| query.read_untracked().get(name).unwrap_or_default();
    let choice = move |label, name, mut all: Vec<(&str, &str)>| {
        all.insert(0, ("", any(lang)));
        select(label, name, options(&all, &get(name)))
    };
    // A tab's link clears the filters, so their fields are drawn afresh for each.
    let filters = move || {
        let is_all = tab.get() == InvoiceTab::All;
        let periods = page.aside(move |sheet| {
            let mut all = vec![("", any(lang))];
            all.extend(
                sheet.more.invoices.periods.iter().map(|(name, words)| (name.as_str(), words.as_str())),
            );
            select(period(lang), "period", options(&all, &get("period")))
        });
        let others = is_all.then(|| {
            vec![
                Input::text(search(lang), "text", &get("text"))
                    .optional()
                    .placeholder(search_what(lang))
                    .show(),
                choice(side(lang), "side", Side::ALL.iter().map(|it| (it.key(), it.label(lang))).collect()),
                choice(
                    status(lang),
                    "status",
                    InvoiceStatus::ALL.iter().map(|it| (it.key(), it.label(lang))).collect(),
                ),
            ]
        });
        (others, periods)
    };
    let body = move |sheet: &PageData| {
        let (found, query) = (&sheet.more.invoices, query.get_untracked());
        let turn = |page: u32| address(&query, &[("page", page.to_string())]);
        match (&found.taxpayer, tab.get_untracked()) {
            (None, _) => lists::empty_page(
                LuFileText,
                none_yet(lang),
                Some(view! { <a class="button" href="/import">{import(lang)}</a> }.into_any()),
            ),
            (Some(taxpayer), InvoiceTab::All) => tabs::all(found, taxpayer, &turn),
            (_, InvoiceTab::ToMatch) => tabs::to_match(found, &turn),
            (_, InvoiceTab::Missing) => tabs::missing(found),
        }
    };
    view! {
        <Page title=title(lang) intro=intro(lang) actions>
            <form class="invoice-filters" role="search" hidden=move || tab.get() == InvoiceTab::ToMatch on:input=typed on:submit=|event| event.prevent_default()>
                {filters}
            </form>
            {page.body(body)}
        </Page>
    }
}
