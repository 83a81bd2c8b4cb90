//! The files of the inbox folder that could not be imported unseen.

use js_sys::{Array, Uint8Array};
use leptos::{prelude::*, task::spawn_local};
use lienzo_shared::{
    api::feeds::{FeedAction, WaitingFile},
    messages,
};
use wasm_bindgen::prelude::*;

use super::api;
use crate::{
    appearance::use_lang,
    controls::{Words, use_toasts},
    loading::load,
    shown_books::use_books,
};

#[wasm_bindgen]
extern "C" {
    type File;
    #[wasm_bindgen(constructor)]
    fn new(parts: &Array, name: &str) -> File;
}

messages! {
    title: "Esperan en la carpeta de entrada", "Waiting in the inbox folder";
    review: "Revisar", "Review";
    dismiss: "No importar", "Do not import";
    gone: "Ese archivo ya no está en la carpeta, o cambió.", "That file is no longer in the folder, or has changed.";
}

async fn fetched(file: &WaitingFile) -> Option<JsValue> {
    let reply = gloo_net::http::Request::get(&format!("/api/inbox/{}", file.digest)).send().await.ok()?;
    let bytes = Uint8Array::from(&Some(reply).filter(|reply| reply.ok())?.binary().await.ok()?[..]);
    Some(Array::of1(&File::new(&Array::of1(&bytes), file.name.rsplit('/').next()?)).into())
}

/// `on_review` is given a list with the file, as if the person had chosen it.
#[component]
pub fn WaitingFiles(on_review: Callback<JsValue>) -> impl IntoView {
    let (lang, books, toasts) = (use_lang(), use_books(), use_toasts());
    let feeds = load(move || books.version(), |_| api::load_feeds());
    let one = move |file: WaitingFile| {
        let (name, reason, file) = (file.name.clone(), file.reason.clone(), StoredValue::new(file));
        let open = move |_| {
            let file = file.get_value();
            spawn_local(async move {
                match fetched(&file).await {
                    Some(files) => drop(on_review.try_run(files)),
                    None => toasts.fail(gone(lang).into()),
                }
            });
        };
        let set_aside = move |_| {
            let action = FeedAction::DismissFile(file.get_value().digest);
            spawn_local(async move {
                api::act(action)
                    .await
                    .err()
                    .into_iter()
                    .for_each(|failure| toasts.fail(failure.message_of_change(lang)));
                books.changed();
            });
        };
        view! {
            <li>
                <div class="what"><span><Words text=name /></span><small><Words text=reason /></small></div>
                <button type="button" class="button quiet" on:click=set_aside>{dismiss(lang)}</button>
                <button type="button" class="button" on:click=open>{review(lang)}</button>
            </li>
        }
    };
    let list = move || {
        let waiting = Some(feeds.get()?.ok()?.waiting).filter(|waiting| !waiting.is_empty())?;
        Some(view! {
            <section class="panel titled feed" aria-label=title(lang)>
                <h2>{title(lang)}</h2>
                <ul class="records">{waiting.into_iter().map(one).collect_view()}</ul>
            </section>
        })
    };
    view! { <Transition>{list}</Transition> }
}
