//! What has been imported, undoing it, and taking everything out.

use icondata_lu::LuArrowRight;
use leptos::{prelude::*, task::spawn_local};
use leptos_router::hooks::{use_navigate, use_query_map};
use lienzo_shared::{
    Lang,
    api::{amendments::Amendment, importing::PastImport, invoices::matched},
    domain::{books::ImportId, calendar},
    messages,
    text::Tone,
};

use super::{invoices, statement::StatementPreview};
use crate::{
    amending::Amender,
    api,
    appearance::use_lang,
    backend::is_viewer,
    controls::{Callout, Dialog, Icon, LoadFailure, use_toasts},
    shown_books::use_books,
};

messages! {
    one_row: "1 movimiento", "1 transaction";
    many_rows(count): "{count} movimientos", "{count} transactions";
    done(rows, accounts): "Listo: {rows} más en {accounts}.", "Done: {rows} added to {accounts}.";
    done_invoices: "Listo: tus facturas ya están aquí.", "Done: your invoices are here.";
    see_invoices: "Ver las facturas", "See the invoices";
    repeated(count): "Ya tenías {count}.", "You already had {count}.";
    paired(count): "Traspasos y pagos entre tus cuentas, que no cuentan dos veces: {count}.",
        "Transfers and payments between your accounts, which do not count twice: {count}.";
    see_briefing: "Ver mi resumen", "See my briefing";
    ask: "Pregunta por tu dinero", "Ask about your money";
    review: "Revisar lo que quedó sin categoría", "Review what has no category";
    past_imports: "Importaciones anteriores", "Past imports";
    details: "Detalle", "Details";
    details_title: "Qué se importó", "What was imported";
    no_details: "De esta importación no se guardó el detalle.", "No details were kept of this import.";
    undo: "Deshacer", "Undo";
    undo_title: "Deshacer la importación", "Undo the import";
    undo_warning(rows, files): "Se quita de tus datos lo que trajo {files} ({rows}), con los cambios que le hayas hecho. \
        Lo que también venga en otro archivo se queda.",
        "What {files} brought ({rows}) leaves your data, with any changes you made to it. Whatever another file \
        also lists stays.";
    cancel: "Cancelar", "Cancel";
    undone: "Se deshizo la importación.", "The import was undone.";
}

/// An import of invoices alone names no account.
fn rows(import: &PastImport, lang: Lang) -> String {
    match import.rows {
        _ if import.accounts.is_empty() => invoices::title(lang).to_lowercase(),
        1 => one_row(lang).into(),
        count => many_rows(lang, count),
    }
}

/// The import that the address names, which has just been stored.
#[component]
pub fn JustImported(past: Vec<PastImport>) -> impl IntoView {
    let (lang, query) = (use_lang(), use_query_map().get_untracked());
    let count =
        |name| query.get_str(name).and_then(|count| count.parse::<u32>().ok()).filter(|&count| count > 0);
    past.into_iter().find(|import| Some(import.id.as_str()) == query.get_str("done")).map(|import| {
        let (id, amender, navigate) = (import.id.clone(), Amender::new(), use_navigate());
        let brief = move |_| {
            let navigate = navigate.clone();
            spawn_local(async move {
                if amender.send(Amendment::Briefing).await {
                    navigate("/", Default::default());
                }
            });
        };
        let more = [
            count("repeated").map(|count| repeated(lang, count)),
            count("paired").map(|count| paired(lang, count)),
            count("matched").map(|count| matched(lang, count)),
        ];
        let (title, next, words) = match import.accounts.is_empty() {
            true => (done_invoices(lang).into(), "/invoices", see_invoices(lang)),
            false => (
                done(lang, rows(&import, lang), lang.list(&import.accounts)),
                "/transactions?review=1",
                review(lang),
            ),
        };
        view! {
            <div class="import-done" role="status">
                <Callout tone=Tone::Good>
                    <strong>{title}</strong>
                    <p>{more.into_iter().flatten().collect::<Vec<_>>().join(" ")}</p>
                    <button type="button" class="button primary" on:click=brief>{see_briefing(lang)}<Icon icon=LuArrowRight /></button>
                    " "
                    <a class="button" href="/">{ask(lang)}</a>
                    " "
                    <a class="button quiet" href=next>{words}</a>
                </Callout>
            </div>
            <div class="panel import-file"><Receipts id /></div>
        }
    })
}

/// What came of each file of an import.
#[component]
fn Receipts(id: ImportId) -> impl IntoView {
    let (lang, receipts) = (use_lang(), RwSignal::new(None));
    // No resource: the server would hold back what is around it, which then could not be hydrated.
    Effect::new(move || {
        let id = id.clone();
        spawn_local(async move { drop(receipts.try_set(Some(api::load_receipts(id).await))) });
    });
    let one = |(file, receipt)| view! { <div class="what"><span>{file}</span></div><StatementPreview receipt named=true /> };
    move || {
        Some(match receipts.get()? {
            Ok((receipts, None)) if receipts.is_empty() => view! { <p>{no_details(lang)}</p> }.into_any(),
            Ok((receipts, of_invoices)) => {
                (receipts.into_iter().map(one).collect_view(), of_invoices.map(invoices::told)).into_any()
            }
            Err(failure) => view! { <LoadFailure failure /> }.into_any(),
        })
    }
}

#[component]
pub fn History(past: Vec<PastImport>) -> impl IntoView {
    let (lang, undoing, opened) = (use_lang(), RwSignal::new(None), RwSignal::new(None));
    let record = move |import: PastImport| {
        let about = [import.accounts.join(", "), import.period.label(lang), rows(&import, lang)].join(" · ");
        let about = about.trim_start_matches(" · ").to_owned();
        let (day, files) = (calendar::short_day_label(import.day, lang), import.files.join(", "));
        let id = import.id.clone();
        view! {
            <li>
                <span class="when">{day}</span>
                <div class="what"><span>{files}</span><small>{about}</small></div>
                <button type="button" class="button quiet" on:click=move |_| opened.set(Some(id.clone()))>
                    {details(lang)}
                </button>
                <button type="button" class="button quiet" hidden=is_viewer() on:click=move |_| undoing.set(Some(import.clone()))>
                    {undo(lang)}
                </button>
            </li>
        }
    };
    (!past.is_empty()).then(|| {
        view! {
            <section class="panel" aria-label=past_imports(lang)>
                <h2>{past_imports(lang)}</h2>
                <ul class="records">{past.into_iter().map(record).collect_view()}</ul>
                {move || opened.get().map(|id| view! {
                    <Dialog title=details_title(lang) on_close=move || opened.set(None)>
                        <div class="import-file"><Receipts id /></div>
                    </Dialog>
                })}
                {move || undoing.get().map(|import| view! { <UndoDialog import undoing /> })}
            </section>
        }
    })
}

async fn is_gone(id: &ImportId) -> bool {
    crate::browser::pause(api::GRACE).await;
    api::load_imports().await.is_ok_and(|overview| overview.past.iter().all(|import| import.id != *id))
}

#[component]
fn UndoDialog(import: PastImport, undoing: RwSignal<Option<PastImport>>) -> impl IntoView {
    let (lang, books, toasts) = (use_lang(), use_books(), use_toasts());
    let warning = undo_warning(lang, rows(&import, lang), lang.list(&import.files));
    let confirm = move |_| {
        let id = import.id.clone();
        undoing.set(None);
        spawn_local(async move {
            match api::undo_import(id.clone()).await {
                Err(failure) if !failure.is_lost() || !is_gone(&id).await => {
                    toasts.fail(failure.message_of_change(lang))
                }
                _ => toasts.say(undone(lang)),
            }
            books.changed();
        });
    };
    view! {
        <Dialog title=undo_title(lang) on_close=move || undoing.set(None)>
            <p>{warning}</p>
            <div class="dialog-actions">
                <button type="button" class="button" on:click=move |_| undoing.set(None)>{cancel(lang)}</button>
                <button type="button" class="button danger" on:click=confirm>{undo(lang)}</button>
            </div>
        </Dialog>
    }
}
