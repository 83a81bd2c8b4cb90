//! The invoices among the files: whose they are, and what comes of them.

use icondata_lu::{LuFileText, LuX};
use leptos::prelude::*;
use lienzo_shared::{
    api::invoices::{InvoiceReceipt, Skipped},
    domain::invoices::Rfc,
    messages,
    text::Tone,
};

use super::Queue;
use crate::{
    appearance::use_lang,
    controls::{Callout, Icon, IconButton},
};

messages! {
    pub(super) title: "Facturas", "Invoices";
    files(count): "Facturas · archivos: {count}", "Invoices · files: {count}";
    remove: "Quitar las facturas", "Remove the invoices";
    which: "¿Cuál eres tú?", "Which one are you?";
    skipped: "Lo que se omite, y por qué", "What is skipped, and why";
}

#[component]
pub fn InvoicesPanel() -> impl IntoView {
    let (lang, queue) = (use_lang(), Queue::of_page());
    let told = move || {
        let receipt = queue.invoices()?;
        let chosen = receipt.taxpayer.as_ref().map(|it| it.rfc.clone());
        let choice = |(rfc, name): (Rfc, String)| {
            let (words, is_chosen) = (format!("{rfc} {name}"), chosen.as_ref() == Some(&rfc));
            let choose = move |_| queue.say_whose(|whose| whose.rfc = Some(rfc.clone()));
            view! { <button type="button" class="button" class:primary=is_chosen aria-pressed=is_chosen.to_string() on:click=choose>{words}</button> }
        };
        let choices: Vec<_> = receipt.candidates.iter().cloned().map(choice).collect();
        let question = (!choices.is_empty())
            .then(|| view! { <p class="label">{which(lang)}</p><div class="page-actions">{choices}</div> });
        Some((told(receipt), question))
    };
    view! {
        <section class="panel import-file" aria-label=title(lang) hidden=move || queue.invoice_files() == 0>
            <div class="import-file-head">
                <span class="emblem"><Icon icon=LuFileText /></span>
                <div class="what"><span>{move || files(lang, queue.invoice_files())}</span></div>
                <IconButton icon=LuX label=remove(lang) on:click=move |_| queue.remove_invoices() />
            </div>
            {told}
        </section>
    }
}

pub fn told(receipt: InvoiceReceipt) -> AnyView {
    let lang = use_lang();
    let sentences: Vec<_> =
        receipt.sentences(lang).into_iter().map(|words| view! { <p>{words}</p> }).collect();
    let is_open = receipt.skipped.len() <= 5;
    let lines: Vec<_> = receipt
        .skipped
        .into_iter()
        .map(|Skipped { file, reason }| view! { <li><strong>{file}</strong>": "{reason}</li> })
        .collect();
    view! {
        {receipt.refusal.map(|why| view! { <div role="alert"><Callout tone=Tone::Caution>{why}</Callout></div> })}
        <div>{sentences}</div>
        {(!lines.is_empty()).then(|| view! { <details class="skipped-files" open=is_open><summary>{skipped(lang)}</summary><ul>{lines}</ul></details> })}
    }
    .into_any()
}
