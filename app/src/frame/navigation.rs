//! The navigation: a rail of groups, which is a bar at the bottom on a phone, and each group's pages as tabs.

use icondata_lu::LuPlus;
use leptos::prelude::*;
use leptos_router::hooks::use_location;
use lienzo_shared::messages;

use super::pages::{Entry, GROUPS, Group};
use crate::{
    NEW_EXPENSE_PATH, appearance::use_lang, backend::has_business, controls::Icon, shown_books::use_books,
};

messages! {
    sections: "Secciones", "Sections";
    note: "Anotar", "Note";
    note_expense: "Anotar un gasto", "Note an expense";
}

impl Group {
    fn holds(&self, path: &str) -> bool {
        self.pages.iter().any(|page| page.path == path)
    }
}

#[component]
pub fn Rail() -> impl IntoView {
    let (lang, here) = (use_lang(), use_location().pathname);
    let link = |group: &'static Group| {
        let current = move || group.holds(&here.read()).then_some("true");
        view! {
            <a class="rail-link" href=group.pages[0].path aria-current=current>
                <Icon icon=group.icon />
                <span>{(group.name)(lang)}</span>
            </a>
        }
    };
    view! {
        <nav class="rail" aria-label=sections(lang)>
            {GROUPS.iter().map(link).collect_view()}
            <a class="rail-link rail-action" href=NEW_EXPENSE_PATH aria-label=note_expense(lang) hidden=use_books().is_read_only()>
                <Icon icon=LuPlus />
                <span>{note(lang)}</span>
            </a>
        </nav>
    }
}

#[component]
pub fn Tabs() -> impl IntoView {
    let (lang, here, has_business) = (use_lang(), use_location().pathname, has_business());
    let place = Memo::new(move |_| {
        GROUPS.iter().position(|group| group.pages.len() > 1 && group.holds(&here.read()))
    });
    let tab = move |page: &'static Entry| {
        let current = move || (here.read().as_str() == page.path).then_some("page");
        view! { <a href=page.path aria-current=current>{(page.name)(lang)}</a> }
    };
    move || {
        let group = &GROUPS[place.get()?];
        let tabs = group.pages.iter().filter(|page| page.path != "/invoices" || has_business).map(tab);
        Some(view! { <nav class="tabs" aria-label=(group.name)(lang)>{tabs.collect_view()}</nav> })
    }
}
