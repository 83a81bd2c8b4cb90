//! Choosing many transactions, and editing them as one.

use leptos::prelude::*;
use lienzo_shared::{
    api::{
        pages::PageData,
        writes::{Chosen, Write},
    },
    domain::{books::TransactionId, rules::Actions, tags},
    messages,
};

use super::address::{Address, FILTERS};
use crate::{
    appearance::use_lang,
    bookkeeping::{
        actions,
        fields::{Input, hint},
        form::{Filled, Form},
        lists::{count, transaction_count},
        records_page::Editor,
    },
    shown_books::use_books,
};

messages! {
    select_page: "Elegir todos los de esta página", "Select all on this page";
    select_one(name): "Elegir {name}", "Select {name}";
    selection: "Selección", "Selection";
    selected(count): "Elegidos: {count}", "Selected: {count}";
    select_all(count): "Elegir los {count}", "Select all {count}";
    edit: "Editar la selección", "Edit the selection";
    none: "Quitar la selección", "Clear the selection";
    remove_tags: "Quitar etiquetas", "Remove tags";
    why(count): "Se aplica a {count}, y puedes deshacerlo. Los divididos y los ligados conservan su categoría y su ámbito.",
        "It applies to {count}, and you can undo it. Splits and linked pairs keep their category and context.";
}

/// It lasts from page to page of one search.
#[derive(Clone, Copy)]
pub struct Selection {
    ids: RwSignal<Vec<TransactionId>>,
    /// Every transaction of the search, on any page.
    is_all: RwSignal<bool>,
    address: Address,
}

impl Selection {
    pub fn new(address: Address) -> Self {
        let selection = Self { ids: RwSignal::default(), is_all: RwSignal::new(false), address };
        let search = Memo::new(move |_| FILTERS.map(|name| address.get(name)));
        Effect::new(move || search.with(|_| selection.clear()));
        selection
    }

    fn clear(self) {
        self.ids.try_set(Vec::new());
        self.is_all.try_set(false);
    }

    /// A box that stands for these transactions, of those on `page`.
    fn tick(
        self,
        label: String,
        these: Vec<TransactionId>,
        page: StoredValue<Vec<TransactionId>>,
    ) -> AnyView {
        let these = StoredValue::new(these);
        let is_ticked =
            move || self.is_all.get() || these.read_value().iter().all(|id| self.ids.read().contains(id));
        let toggle = move |_| {
            let was_ticked = untrack(is_ticked);
            let mut ids =
                if self.is_all.get_untracked() { page.get_value() } else { self.ids.get_untracked() };
            ids.retain(|id| !these.read_value().contains(id));
            ids.extend(these.get_value().into_iter().filter(|_| !was_ticked));
            self.is_all.set(false);
            self.ids.set(ids);
        };
        view! { <label class="pick" hidden=use_books().is_read_only()><input type="checkbox" aria-label=label prop:checked=is_ticked on:change=toggle /></label> }.into_any()
    }

    pub fn page_box(self, page: StoredValue<Vec<TransactionId>>) -> AnyView {
        self.tick(select_page(use_lang()).into(), page.get_value(), page)
    }

    pub fn row_box(self, id: TransactionId, name: &str, page: StoredValue<Vec<TransactionId>>) -> AnyView {
        self.tick(select_one(use_lang(), name), vec![id], page)
    }

    /// `matching` is how many transactions the search has.
    pub fn bar(self, matching: u32) -> AnyView {
        let lang = use_lang();
        let chosen = move || if self.is_all.get() { matching } else { self.ids.read().len() as u32 };
        let editor = Editor::new(edit(lang), move |sheet| self.form(sheet, chosen()));
        view! {
            <div class="selection panel" role="group" aria-label=selection(lang) hidden=move || chosen() == 0>
                <strong role="status">{move || selected(lang, count(chosen(), lang))}</strong>
                <button type="button" class="link" hidden={move || chosen() >= matching} on:click=move |_| self.is_all.set(true)>
                    {select_all(lang, count(matching, lang))}
                </button>
                <button type="button" class="button" on:click=move |_| self.clear()>{none(lang)}</button>
                {editor.button("button primary", edit(lang).into_any())}
            </div>
        }
        .into_any()
    }

    fn form(self, sheet: &PageData, chosen: u32) -> AnyView {
        let lang = use_lang();
        let rows = if self.is_all.get() {
            Chosen::Matching(self.address.filters())
        } else {
            Chosen::These(self.ids.get())
        };
        let mut fields = actions::fields(sheet, &Actions::default());
        fields.extend((!sheet.more.tags.is_empty()).then(|| {
            Input::text(remove_tags(lang), "untag", "").optional().suggesting(sheet.more.tags.clone()).show()
        }));
        fields.push(hint(why(lang, transaction_count(chosen, lang))));
        let read = move |filled: &Filled| {
            Ok(Write::Bulk {
                rows: rows.clone(),
                give: actions::read(filled),
                untag: tags::typed(&filled.text("untag")),
            })
        };
        Form::new(read).then(Callback::new(move |_| self.clear())).show(fields)
    }
}
