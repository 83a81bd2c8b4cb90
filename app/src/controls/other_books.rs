//! The way on for a page whose books another tab has switched away from.

use leptos::prelude::*;
use lienzo_shared::{messages, text::Tone};

use super::Callout;
use crate::{appearance::use_lang, browser, shown_books::use_books};

messages! {
    left_demo: "En otra pestaña cambiaste a Mis datos. Esta sigue mostrando la demo.",
        "In another tab you switched to My data. This one still shows the demo.";
    left_own: "En otra pestaña cambiaste a la demo. Esta sigue mostrando Mis datos.",
        "In another tab you switched to the demo. This one still shows My data.";
    stay: "Seguir aquí", "Go on here";
    see_own: "Ver Mis datos", "See My data";
    see_demo: "Ver la demo", "See the demo";
}

#[component]
pub fn OtherBooks() -> impl IntoView {
    let (lang, books) = (use_lang(), use_books());
    let (what, other) =
        if books.is_demo() { (left_demo(lang), see_own(lang)) } else { (left_own(lang), see_demo(lang)) };
    move || {
        books.is_astray().then(|| {
            view! {
                <div class="other-books" role="status">
                    <Callout tone=Tone::Caution>
                        <p>{what}</p>
                        <button type="button" class="button" on:click=move |_| books.reclaim()>{stay(lang)}</button>
                        " "
                        <button type="button" class="button quiet" on:click=|_| browser::reload()>{other}</button>
                    </Callout>
                </div>
            }
        })
    }
}
