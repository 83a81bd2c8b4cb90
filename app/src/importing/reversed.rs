//! The offer to mend an account's signs, once its type has changed.

use leptos::{prelude::*, task::spawn_local};
use lienzo_shared::{api::receipt::ReversedAccount, messages, text::Tone};

use crate::{
    api,
    appearance::use_lang,
    controls::{Callout, Words, use_toasts},
    loading::load,
    shown_books::use_books,
};

messages! {
    offer(name, rows): "Los archivos de «{name}» se leyeron como de otro tipo de cuenta, y sus compras parecen contar como ingresos. ¿Invertimos el signo de sus movimientos ({rows})?",
        "The files of “{name}” were read as another type of account, and its purchases seem to count as income. Turn round the signs of its transactions ({rows})?";
    turn: "Corregir los signos", "Mend the signs";
    leave: "Están bien así", "They are right as they are";
    turned: "Se corrigieron los signos.", "The signs were mended.";
}

#[component]
pub fn ReversedAccounts() -> impl IntoView {
    let (lang, books, toasts) = (use_lang(), use_books(), use_toasts());
    let reversed = load(move || books.version(), |_| api::load_reversed_accounts());
    let one = move |ReversedAccount { id, name, rows }| {
        let id = StoredValue::new(id);
        let answer = move |is_turned: bool| {
            let id = id.get_value();
            spawn_local(async move {
                match api::mend_signs(id, is_turned).await {
                    Ok(()) if is_turned => toasts.say(turned(lang)),
                    Ok(()) => {}
                    Err(failure) => toasts.fail(failure.message_of_change(lang)),
                }
                books.changed();
            });
        };
        view! {
            <div class="import-offer" role="status">
                <Callout tone=Tone::Caution>
                    <Words text=offer(lang, name, rows) />
                    <div class="import-answers">
                        <button type="button" class="button primary" on:click=move |_| answer(true)>{turn(lang)}</button>
                        <button type="button" class="button" on:click=move |_| answer(false)>{leave(lang)}</button>
                    </div>
                </Callout>
            </div>
        }
    };
    let offers = move || {
        let accounts = reversed.get()?.ok().filter(|_| !books.is_demo() && !books.is_read_only())?;
        Some(accounts.into_iter().map(one).collect_view())
    };
    view! { <Transition>{offers}</Transition> }
}
