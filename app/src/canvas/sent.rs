//! Exactly what was sent to the model in one turn, with the API's token counts.

use icondata_lu::LuScanEye;
use leptos::prelude::*;
use lienzo_shared::{
    Decimal, Lang,
    api::{
        conversation::AccessLevel,
        disclosure::{Disclosure, SentRequest},
    },
    limits, messages,
    text::{Tone, figure::Figure},
};
use serde_json::Value;

use super::readable::readable;
use crate::{
    api,
    appearance::use_lang,
    controls::{Callout, Dialog, Icon, Words},
};

messages! {
    title: "Lo que se envió al modelo", "What was sent to the model";
    no_record(turns): "No hay registro de este turno: no se consultó al modelo, o no está entre los últimos {turns}.",
        "There is no record of this turn: the model was not asked, or it is not among the last {turns}.";
    model: "Modelo", "Model";
    access: "Acceso", "Access";
    full: "Completo: totales y movimientos", "Full: totals and transactions";
    aggregates: "Agregados: totales, sin movimientos", "Aggregates: totals, but no transactions";
    none: "Ninguno: solo nombres, sin montos", "None: names only, no amounts";
    tokens: "Tokens, según la API", "Tokens, as the API counted them";
    request: "Petición", "Request";
    input: "Entrada", "Input";
    cache_written: "A caché", "To cache";
    cache_read: "De caché", "From cache";
    output: "Salida", "Output";
    this_turn: "Mensajes de este turno", "This turn's messages";
    every_request: "También va en cada petición", "Also in every request";
    earlier(count): "Mensajes anteriores ({count})", "Earlier messages ({count})";
    system: "Instrucciones del sistema", "System prompt";
    tools(count): "Herramientas ({count})", "Tools ({count})";
    ours: "Lienzo", "Lienzo";
    its_own: "El modelo (se le reenvía)", "The model (sent back to it)";
}

/// A link that opens the record of this turn.
#[component]
pub fn SentToModel(turn: i64) -> impl IntoView {
    let lang = use_lang();
    let open = RwSignal::new(false);
    let panel = move || {
        let record = LocalResource::new(move || api::sent_to_model(turn));
        let content = move || match record.get() {
            None => view! { <span class="spinner"></span> }.into_any(),
            Some(Ok(Some(sent))) => disclosed(sent, lang).into_any(),
            Some(Ok(None)) => {
                view! { <Callout>{no_record(lang, limits::DISCLOSED_TURNS)}</Callout> }.into_any()
            }
            Some(Err(failure)) => {
                view! { <Callout tone=Tone::Trouble>{failure.message(lang)}</Callout> }.into_any()
            }
        };
        view! {
            <Dialog title=title(lang).to_owned() on_close=move || open.set(false)>
                <div class="opened sent" tabindex="0"><Transition>{content}</Transition></div>
            </Dialog>
        }
    };
    view! {
        <button type="button" class="link" on:click=move |_| open.set(true)><Icon icon=LuScanEye />{title(lang)}</button>
        {move || open.get().then(panel)}
    }
}

fn disclosed(sent: Disclosure, lang: Lang) -> impl IntoView {
    let level = match sent.access {
        AccessLevel::Full => full(lang),
        AccessLevel::Aggregates => aggregates(lang),
        AccessLevel::None => none(lang),
    };
    let (before, now) = sent.messages.split_at(sent.earlier_messages.min(sent.messages.len()));
    let listed = |messages: &[Value]| messages.iter().map(|sent| message(sent, lang)).collect_view();
    let columns = [input(lang), cache_written(lang), cache_read(lang), output(lang)];
    view! {
        <dl class="opened-about">
            <div><dt>{model(lang)}</dt><dd><code>{sent.model}</code></dd></div>
            <div><dt>{access(lang)}</dt><dd>{level}</dd></div>
        </dl>
        <h3>{tokens(lang)}</h3>
        <table class="table">
            <thead>
                <tr>
                    <th scope="col">{request(lang)}</th>
                    {columns.map(|name| view! { <th scope="col" class="number">{name}</th> })}
                </tr>
            </thead>
            <tbody>{sent.requests.iter().zip(1..).map(counts).collect_view()}</tbody>
        </table>
        <h3>{this_turn(lang)}</h3>
        {listed(now)}
        <h3>{every_request(lang)}</h3>
        {(!before.is_empty()).then(|| folded(earlier(lang, before.len()), listed(before).into_any()))}
        {folded(system(lang).into(), verbatim(sent.system).into_any())}
        {folded(tools(lang, sent.tools.len()), sent.tools.iter().map(|tool| verbatim(readable(tool))).collect_view().into_any())}
    }
}

fn counts((sent, number): (&SentRequest, u32)) -> impl IntoView + use<> {
    let counted =
        sent.tokens.map(|tokens| [tokens.input, tokens.cache_written, tokens.cache_read, tokens.output]);
    let cells = counted.map_or([None; 4], |counts| counts.map(Some)).map(|count| {
        view! { <td class="number">{Figure::number("", count.map(Decimal::from)).display(use_lang())}</td> }
    });
    view! { <tr><th scope="row">{number}</th>{cells}</tr> }
}

fn message(sent: &Value, lang: Lang) -> impl IntoView + use<> {
    let author = if sent["role"] == "user" { ours(lang) } else { its_own(lang) };
    let blocks = sent["content"].as_array().into_iter().flatten();
    let blocks = blocks.map(|block| verbatim(readable(block.get("text").unwrap_or(block))));
    view! { <div class="sent-message"><p class="label">{author}</p>{blocks.collect_view()}</div> }
}

fn verbatim(text: String) -> impl IntoView {
    view! { <pre><Words text /></pre> }
}

fn folded(summary: String, content: AnyView) -> impl IntoView {
    view! { <details class="fold"><summary>{summary}</summary>{content}</details> }
}
