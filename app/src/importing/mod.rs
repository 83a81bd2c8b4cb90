//! The page on which statements come in and the books go out.

mod choice;
mod columns;
mod drop_zone;
mod exports;
mod file;
mod history;
mod invoices;
mod lines;
mod questions;
mod queue;
mod reversed;
mod statement;

pub use drop_zone::DropAnywhere;
use leptos::prelude::*;
use leptos_router::hooks::use_query_map;
use lienzo_shared::{
    Decimal,
    api::importing::{ImportOverview, ImportProgress},
    domain::books::read_only,
    messages,
    text::Tone,
};
pub use queue::Queue;
pub(crate) use reversed::ReversedAccounts;

use self::{
    drop_zone::FilePicker,
    exports::Exports,
    file::FilePanel,
    history::{History, JustImported},
    invoices::InvoicesPanel,
    queue::Work,
};
use crate::{
    api,
    appearance::use_lang,
    backend::is_viewer,
    controls::{Callout, LoadFailure, Meter, Page, use_toasts},
    feeds::WaitingFiles,
    loading::load,
    shown_books::use_books,
};

/// The id of the list that suggests the person's accounts.
const ACCOUNT_NAMES: &str = "account-names";

messages! {
    title: "Importar", "Import";
    intro: "Trae los estados de cuenta de tu banco. Van a tus propios datos, nunca a la demo.",
        "Bring your bank's statements. They go into your own data, never the demo.";
    sending: "Enviando los archivos…", "Sending the files…";
    reading(number, of): "Leyendo el archivo {number} de {of}…", "Reading file {number} of {of}…";
    storing(done, of): "Guardando: {done} de {of} filas…", "Storing: {done} of {of} rows…";
    import_one: "Importar 1 movimiento", "Import 1 transaction";
    import_many(count): "Importar {count} movimientos", "Import {count} transactions";
    import_none: "Importar", "Import";
    nothing_yet: "Nada se guarda hasta que importes, y podrás deshacerlo.",
        "Nothing is stored until you import, and you can undo it.";
    nothing_new: "Ya tienes todos estos movimientos. Importar solo anota el periodo y el saldo.",
        "You already have all of these. Importing only records the period and the balance.";
    mend_first: "Corrige o quita los archivos marcados: se importa todo o nada.",
        "Mend or remove the marked files: it is all or nothing.";
    answer_first: "Responde la pregunta de cada archivo para importar.", "Answer each file's question to import.";
    cancel: "Cancelar", "Cancel";
    try_again: "Reintentar", "Try again";
    not_shared: "Los archivos que compartiste no llegaron. Compártelos de nuevo, o elígelos aquí.",
        "The files that you shared did not arrive. Share them again, or choose them here.";
}

#[component]
pub fn ImportPage() -> impl IntoView {
    let (lang, books, queue) = (use_lang(), use_books(), Queue::of_page());
    let overview = load(move || books.version(), |_| api::load_imports());
    let is_empty = Memo::new(move |_| queue.is_empty());
    let (toasts, is_viewer) = (use_toasts(), is_viewer());
    let was_lost = use_query_map().read_untracked().get_str("shared") == Some("lost");
    let on_review = Callback::new(move |files| queue.add(&files, toasts, lang));
    let known = move |ImportOverview { accounts, past }| {
        let names =
            accounts.iter().cloned().map(|name| view! { <option value=name></option> }).collect_view();
        let has_data = !past.is_empty() || !books.is_demo();
        view! {
            <datalist id=ACCOUNT_NAMES>{names}</datalist>
            <div class="import-records" hidden=move || !is_empty.get()>
                <History past />
                {has_data.then(|| view! { <Exports accounts /> })}
            </div>
        }
    };
    view! {
        <Page title=title(lang) intro=intro(lang)>
            <div class="import">
                <Transition>
                    {move || {
                        let past = overview.get()?.ok()?.past;
                        is_empty.get().then(|| view! { <JustImported past /> })
                    }}
                </Transition>
                <div hidden=move || is_viewer || !is_empty.get()><WaitingFiles on_review /></div>
                {was_lost.then(|| view! { <Callout tone=Tone::Caution>{not_shared(lang)}</Callout> })}
                {match is_viewer {
                    true => view! { <Callout>{read_only(lang)}</Callout> }.into_any(),
                    false => view! { <FilePicker compact=Signal::derive(move || !is_empty.get()) /> }.into_any(),
                }}
                <InvoicesPanel />
                <For each=move || queue.keys() key=|key| *key let:key>
                    <FilePanel key />
                </For>
                {move || (!is_empty.get()).then(|| view! { <Actions /> })}
                <Transition>
                    {move || {
                        Some(match overview.get()? {
                            Ok(overview) => known(overview).into_any(),
                            Err(failure) => view! { <LoadFailure failure /> }.into_any(),
                        })
                    }}
                </Transition>
            </div>
        </Page>
    }
}

#[component]
fn Actions() -> impl IntoView {
    let (lang, queue) = (use_lang(), Queue::of_page());
    let status = move || {
        match queue.work() {
        Work::Busy { progress, .. } => {
            let (words, done, of) = match progress {
                None => (sending(lang).to_owned(), 0, 1),
                Some(ImportProgress::Reading { done, of }) => (reading(lang, done + 1, of), done, of),
                Some(ImportProgress::Storing { done, of }) => (storing(lang, done, of), done, of),
            };
            let percent = (Decimal::from(done) * Decimal::ONE_HUNDRED).checked_div(of.into());
            view! {
                <p><span class="spinner"></span>{words.clone()}</p>
                <Meter percent=percent.map(|percent| percent.round()) label=words />
            }
            .into_any()
        }
        Work::Failed(failure) => view! {
            <Callout tone=Tone::Trouble>
                {failure.message(lang)} " "
                <button type="button" class="button" on:click=move |_| queue.preview()>{try_again(lang)}</button>
            </Callout>
        }
        .into_any(),
        Work::Idle => {
            let words = match queue.new_rows() {
                None if queue.has_question() => answer_first(lang),
                None => mend_first(lang),
                Some(0) if queue.invoice_files() == 0 => nothing_new(lang),
                Some(_) => nothing_yet(lang),
            };
            view! { <p>{words}</p> }.into_any()
        }
    }
    };
    let label = move || match queue.new_rows() {
        None | Some(0) => import_none(lang).to_owned(),
        Some(1) => import_one(lang).to_owned(),
        Some(count) => import_many(lang, count),
    };
    // Also while a preview is on its way, as the server checks it all again.
    let is_ready =
        move || !queue.is_storing() && !matches!(queue.work(), Work::Failed(_)) && queue.new_rows().is_some();
    view! {
        <div class="import-actions panel">
            <div class="import-status" role="status">{status}</div>
            <button type="button" class="button" disabled=move || queue.is_storing() on:click=move |_| queue.clear()>
                {cancel(lang)}
            </button>
            // Taking the focus from a field would start a preview, and move this button from under the pointer.
            <button
                type="button"
                class="button primary"
                disabled=move || !is_ready()
                on:mousedown=|event| event.prevent_default()
                on:click=move |_| queue.import()
            >
                {label}
            </button>
        </div>
    }
}
