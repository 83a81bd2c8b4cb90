//! Edit a plan, and see the screen that it makes or why it is refused.

use icondata_lu::{LuFlaskConical, LuPlay};
use leptos::{html, prelude::*, task::spawn_local};
use lienzo_shared::{
    Lang, messages,
    screen::{
        cards::CardType,
        dashboard::Dashboard,
        plan::{Fault, Plan, PlannedCard},
    },
    text::Tone,
};
use serde_json::json;

use super::screens::Preview;
use crate::{
    api,
    appearance::use_lang,
    backend::has_backend,
    controls::{Callout, EmptyState, Field, Icon},
};

messages! {
    plan_name: "Plan", "Plan";
    plan_hint: "Se ejecuta sobre la demo y no guarda nada.", "It runs on the demo and stores nothing.";
    compose: "Armar la pantalla", "Compose the screen";
    refused: "El plan fue rechazado", "The plan was refused";
    needs_server: "El laboratorio necesita el servidor. Ejecuta lienzo serve y abre /gallery.",
        "The playground needs the server. Run lienzo serve and open /gallery.";
    valid: "Un plan válido", "A valid plan";
    unknown_type: "Un tipo desconocido", "An unknown type";
    invented_figure: "Una cifra inventada", "An invented figure";
    true_sentence: "El mes pasado gastaste {spent.total}.", "Last month you spent {spent.total}.";
    invented_sentence: "El mes pasado gastaste $9,999.", "Last month you spent $9,999.";
}

/// Plans to start from, by name.
fn examples(lang: Lang) -> [(&'static str, String); 3] {
    let plan = |narrative: &str, chart: &str| {
        let card = |id, card_type, tool| {
            PlannedCard::new(id, card_type).tool(tool, json!({ "period": "last_month" }))
        };
        let mut cards = [
            card("spent", CardType::KpiCard, "get_expenses"),
            card("mix", CardType::DonutChart, "calculate_spending_by_category"),
        ];
        cards[1].card_type = chart.into();
        let plan = Plan {
            lang: Some(lang),
            narrative: narrative.into(),
            components: cards.into(),
            ..Plan::default()
        };
        format!("{:#}", json!(plan))
    };
    let donut = CardType::DonutChart.key();
    [
        (valid(lang), plan(true_sentence(lang), donut)),
        (unknown_type(lang), plan(true_sentence(lang), "hologram")),
        (invented_figure(lang), plan(invented_sentence(lang), donut)),
    ]
}

#[component]
pub fn Playground() -> impl IntoView {
    let lang = use_lang();
    if !has_backend() {
        return view! { <EmptyState icon=LuFlaskConical message=needs_server(lang) /> }.into_any();
    }
    let editor = NodeRef::<html::Textarea>::new();
    let outcome = RwSignal::new(None::<Result<Dashboard, Vec<Fault>>>);
    let run = move |replacement: Option<&str>| {
        let Some(editor) = editor.get_untracked() else { return };
        replacement.into_iter().for_each(|plan| editor.set_value(plan));
        spawn_local(async move {
            let tried = api::try_plan(editor.value()).await;
            outcome.try_set(Some(
                tried.unwrap_or_else(|failure| Err(vec![Fault::new("", failure.message(lang))])),
            ));
        });
    };
    let examples = examples(lang);
    let first = examples[0].1.clone();
    Effect::new(move || {
        editor.track();
        run(Some(&first));
    });

    let example = move |(name, plan): (&'static str, String)| {
        view! { <button type="button" class="chip" on:click=move |_| run(Some(&plan))>{name}</button> }
    };
    let result = move || {
        outcome.get().map(|outcome| match outcome {
            Ok(dashboard) => view! { <Preview dashboard=RwSignal::new(dashboard) /> }.into_any(),
            Err(faults) => refusal(faults),
        })
    };
    view! {
        <div class="playground">
            <div class="form">
                <div class="script">{examples.map(example).collect_view()}</div>
                <Field label=plan_name(lang) hint=plan_hint(lang)>
                    <textarea node_ref=editor rows="26" spellcheck="false"></textarea>
                </Field>
                <button type="button" class="button primary" on:click=move |_| run(None)>
                    <Icon icon=LuPlay />
                    {compose(lang)}
                </button>
            </div>
            <div>{result}</div>
        </div>
    }
    .into_any()
}

fn refusal(faults: Vec<Fault>) -> AnyView {
    let fault = |Fault { path, message }| {
        view! {
            <li>{(!path.is_empty()).then(|| view! { <code>{path}</code> })}<p>{message}</p></li>
        }
    };
    view! {
        <div class="refusal" role="alert">
            <Callout tone=Tone::Trouble><strong>{refused(use_lang())}</strong></Callout>
            <ul class="panel">{faults.into_iter().map(fault).collect_view()}</ul>
        </div>
    }
    .into_any()
}
