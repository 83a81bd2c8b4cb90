//! What a file leaves open, asked with its answers as buttons.

use leptos::prelude::*;
use lienzo_shared::{
    api::{
        importing::Corrections,
        receipt::{WhichAccount, WhichReading},
    },
    messages,
    text::Tone,
};

use super::Queue;
use crate::{
    appearance::use_lang,
    controls::{Callout, Words},
};

messages! {
    new_account(name): "Una nueva: {name}", "A new one: {name}";
}

#[component]
pub fn Questions(key: u32) -> impl IntoView {
    let (lang, queue) = (use_lang(), Queue::of_page());
    let which_account = Memo::new(move |_| queue.report(key)?.which_account);
    let which_reading = Memo::new(move |_| queue.report(key)?.which_reading);
    let account = move |WhichAccount { message, candidates, new_name }| {
        let new = (new_account(lang, &new_name), new_name);
        let answer = |(words, name): (String, String)| {
            button(words, move || queue.change(key, |choices| choices.account = Some(name.clone())))
        };
        question(
            message,
            candidates.into_iter().map(|name| (name.clone(), name)).chain([new]).map(answer).collect(),
        )
    };
    let reading = move |WhichReading { message, answers }| {
        let answer = |(words, given): (String, Corrections)| {
            button(words, move || {
                queue.change(key, |choices| choices.corrections = given.clone().or(&choices.corrections))
            })
        };
        question(message, answers.into_iter().map(answer).collect())
    };
    view! {
        {move || which_account.get().map(account)}
        {move || which_reading.get().map(reading)}
    }
}

fn button(words: String, answer: impl Fn() + 'static) -> AnyView {
    view! { <button type="button" class="button" on:click=move |_| answer()>{words}</button> }.into_any()
}

fn question(text: String, answers: Vec<AnyView>) -> AnyView {
    view! { <Callout tone=Tone::Caution><Words text /><div class="import-answers">{answers}</div></Callout> }
        .into_any()
}
