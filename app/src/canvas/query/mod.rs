//! The screen's query as chips. Each part can be changed, added or removed, so a report needs no typing.

mod parts;

use icondata_lu::{LuArrowRight, LuCheck, LuChevronDown, LuPlus, LuX};
use leptos::prelude::*;
use lienzo_shared::{
    api::canvas::{CardPatch, Names},
    messages,
    query::QUERY_TOOL,
    screen::{
        cards::CardType,
        dashboard::{Card, Dashboard, Scope},
        plan::Args,
    },
};
use parts::{Choice, Part};

use crate::{
    action::Action,
    appearance::use_lang,
    cards::period_choices,
    controls::{Field, Icon, Menu, Words},
};

messages! {
    pub(super) reading: "Así entendí tu pregunta", "How I read your question";
    pub(super) change(name): "Cambiar: {name}", "Change: {name}";
    period: "Periodo", "Period";
    add: "Agregar", "Add";
    add_part: "Agregar al reporte", "Add to the report";
    remove: "Quitar", "Remove";
    apply: "Aplicar", "Apply";
}

/// The query that a screen answers.
#[derive(Clone, PartialEq)]
pub struct Shown {
    /// A card that it feeds.
    card: String,
    args: Args,
    scope: Scope,
}

impl Shown {
    pub fn on(dashboard: &Dashboard) -> Option<Self> {
        // A card of words or a change may stand before those that answer.
        let is_fed = |card: &&Card| card.source.is_some() && card.card_type != CardType::ChangePreview;
        let cards = || dashboard.components.iter().filter(is_fed);
        let is_query = |card: &&Card| card.source.as_ref().is_some_and(|source| source.tool == QUERY_TOOL);
        let Card { id, source, scope, .. } = cards().find(|card| !card.pinned).or(cards().find(is_query))?;
        let source = source.as_ref().filter(|source| source.tool == QUERY_TOOL)?;
        Some(Self { card: id.clone(), args: source.args.clone(), scope: scope.clone() })
    }
}

pub fn chips(Shown { card, args, scope }: Shown, names: &Names) -> AnyView {
    let lang = use_lang();
    let other = scope.labels.iter().rev().find_map(|label| label.strip_prefix("vs. ")).map(str::to_owned);
    let all = parts::of(&args, names, scope.context.unwrap_or_default(), other, lang);
    let (present, absent): (Vec<_>, Vec<_>) = all.into_iter().partition(|part| part.value.is_some());
    let when = scope.period.map(|period| period.label(lang)).unwrap_or_default();
    let of_part =
        |part: Part| chip(part.key, part.name, part.value.clone().unwrap_or_default(), controls(&card, part));
    let mut chips: Vec<_> = present.into_iter().map(of_part).collect();
    chips.insert(chips.len().min(2), chip("period", period(lang), when, period_choices(&card, scope.period)));
    let fold = |part: Part| {
        view! { <details name="query-part"><summary>{part.name}</summary>{controls(&card, part)}</details> }
    };
    let folds = absent.into_iter().map(fold).collect_view();
    view! {
        {chips}
        <li>
            <Menu id="query-add" icon=LuPlus label=add_part(lang) class="chip add" text=move || add(lang)>
                <div class="query-parts">{folds}</div>
            </Menu>
        </li>
    }
    .into_any()
}

fn chip(key: &str, name: &'static str, value: String, controls: AnyView) -> AnyView {
    let text = move || view! { <small>{name}</small>" "<span><Words text=value /></span> };
    let (id, label) = (format!("query-{key}"), change(use_lang(), name));
    view! { <li><Menu id icon=LuChevronDown label class="chip" text>{controls}</Menu></li> }.into_any()
}

fn controls(card: &str, Part { key, name, value, choices, typed, removal }: Part) -> AnyView {
    let lang = use_lang();
    let setting = |args: Args| Action::configure(card, CardPatch { args, ..CardPatch::default() }).declare();
    let item = |Choice { label, patch, is_chosen }| {
        view! {
            <button type="button" class="menu-item" aria-pressed=is_chosen.to_string() data-action=setting(patch)>
                {label}
                {is_chosen.then(|| view! { <Icon icon=LuCheck /> })}
            </button>
        }
    };
    let form = typed.map(|kind| {
        let (current, action) = (value.clone().filter(|_| kind != "month"), setting(Args::new()));
        view! {
            <form class="period-form" data-action=action>
                <Field label=name>
                    <input type=kind name=key value=current required min="0" step=(kind == "number").then_some("0.01") />
                </Field>
                <button class="button square" aria-label=apply(lang) title=apply(lang)><Icon icon=LuArrowRight /></button>
            </form>
        }
    });
    let removal = removal.filter(|_| value.is_some()).map(|patch| {
        view! { <button type="button" class="menu-item" data-action=setting(patch)><Icon icon=LuX />{remove(lang)}</button> }
    });
    view! { <div class="query-choices">{choices.into_iter().map(item).collect_view()}</div>{form}{removal} }
        .into_any()
}
