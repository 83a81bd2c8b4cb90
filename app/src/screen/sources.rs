//! "Where does this data come from?": every tool call behind the screen.

use icondata_lu::LuDatabase;
use leptos::prelude::*;
use lienzo_shared::{
    Lang, messages,
    screen::dashboard::{Provenance, SourceNote},
};

use crate::{
    appearance::use_lang,
    controls::{Icon, Words},
};

messages! {
    where_from: "¿De dónde salen estos datos?", "Where does this data come from?";
    promise: "Lienzo calcula cada cifra a partir de tus datos; el agente solo elige qué mostrar. Toca \
        cualquier cifra para ver su cálculo y sus movimientos.",
        "Lienzo computes every figure from your data; the agent only chooses what to show. Select any \
        figure to see its arithmetic and its transactions.";
    real: "Leído de tus cuentas o de una fuente oficial.", "Read from your books or from an official source.";
    inferred: "Calculado a partir de datos reales.", "Worked out from real data.";
    recommended: "Sugerido por reglas sobre tus cifras.", "Suggested by rules over your figures.";
    simulated: "Valor de ejemplo, no un dato real.", "A sample value, not real data.";
}

fn meaning(provenance: Provenance, lang: Lang) -> &'static str {
    match provenance {
        Provenance::Real => real(lang),
        Provenance::Inferred => inferred(lang),
        Provenance::Recommended => recommended(lang),
        Provenance::Simulated => simulated(lang),
    }
}

#[component]
pub fn ProvenanceBadge(provenance: Provenance) -> impl IntoView {
    let lang = use_lang();
    view! {
        <span class=format!("badge {provenance}") title=meaning(provenance, lang)>
            {provenance.label(lang)}
        </span>
    }
}

#[component]
pub fn Sources(notes: Vec<SourceNote>) -> impl IntoView {
    let lang = use_lang();
    let badge = |provenance| view! { <ProvenanceBadge provenance /> };
    let used = Provenance::ALL.iter().filter(|kind| notes.iter().any(|note| note.provenance.contains(kind)));
    let key = used.map(|&kind| view! { <li>{badge(kind)}{meaning(kind, lang)}</li> }).collect_view();
    let note = |note: SourceNote| {
        view! {
            <li>
                <div class="what">
                    <span>{note.title}</span>
                    <small><Words text=note.scope.labels.join(" · ") /></small>
                </div>
                <code>{note.source.tool}</code>
                <div>{note.provenance.into_iter().map(badge).collect_view()}</div>
            </li>
        }
    };
    view! {
        <details class="sources">
            <summary><Icon icon=LuDatabase />{where_from(lang)}</summary>
            <div class="panel">
                <p>{promise(lang)}</p>
                <ul class="records">{notes.into_iter().map(note).collect_view()}</ul>
                <ul class="sources-key">{key}</ul>
            </div>
        </details>
    }
}
