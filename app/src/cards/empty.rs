//! A card with nothing to show: which case it is, and the one thing to do about it.

use icondata_lu::{LuCircleAlert, LuHistory, LuInbox, LuLandmark, LuSearchX, LuTarget, LuWallet};
use leptos::prelude::*;
use lienzo_shared::{
    api::canvas::ScreenEdit,
    finance::loan_application::Move,
    messages,
    screen::{
        cards::{CardType, Empty, EmptyReason},
        dashboard::Card,
        plan::Args,
    },
};

use super::balances::state_balance;
use crate::{action::Action, appearance::use_lang, controls::EmptyState};

messages! {
    import: "Importar un estado de cuenta", "Import a statement";
    import_older: "Importar meses anteriores", "Import earlier months";
    import_invoices: "Importar facturas", "Import invoices";
    see_invoices: "Ver todas las facturas", "See all invoices";
    widen: "Buscar en todo el historial", "Search all time";
    create_goal: "Crear una meta", "Create a goal";
    set_budget: "Fijar un presupuesto", "Set a budget";
    enter_debt: "Capturar una deuda", "Enter a debt";
    review_debts: "Revisar mis deudas", "Review my debts";
    apply: "Solicitar un préstamo simulado", "Apply for a simulated loan";
    try_again: "Reintentar", "Try again";
}

pub fn empty(empty: Empty, card: &Card) -> AnyView {
    let lang = use_lang();
    let link = |href: &'static str, label: &'static str| {
        view! { <a class="button" href=href>{label}</a> }.into_any()
    };
    let button = |action: Action, label: &'static str| {
        view! { <button type="button" class="button" data-action=action.declare()>{label}</button> }
            .into_any()
    };
    let searched_all = card
        .source
        .as_ref()
        .and_then(|source| source.args.get("period"))
        .is_some_and(|name| name == "all_time");
    let is_of_invoices =
        matches!(card.card_type, CardType::InvoiceList | CardType::Aging | CardType::TaxEstimate)
            || card.source.as_ref().is_some_and(|source| source.tool.ends_with("_invoices"));
    let (icon, remedy) = match empty.reason {
        EmptyReason::NoData if is_of_invoices => (LuInbox, link("/import", import_invoices(lang))),
        EmptyReason::NoMatch if is_of_invoices => (LuSearchX, link("/invoices", see_invoices(lang))),
        EmptyReason::NoMatch if card.takes_period && !searched_all => {
            (LuSearchX, button(Action::set_args(&card.id, &[("period", Some("all_time"))]), widen(lang)))
        }
        EmptyReason::NoMatch => (LuSearchX, link("/import", import(lang))),
        EmptyReason::NoData => (LuInbox, link("/import", import(lang))),
        EmptyReason::TooLittleHistory => (LuHistory, link("/import", import_older(lang))),
        EmptyReason::NoGoal => (LuTarget, link("/goals", create_goal(lang))),
        EmptyReason::NoBudget => (LuTarget, link("/budgets", set_budget(lang))),
        EmptyReason::NoDebt => (LuLandmark, link("/debts", enter_debt(lang))),
        EmptyReason::NoApplication => {
            (LuLandmark, button(Action::Edit(ScreenEdit::Application(Move::Start, Args::new())), apply(lang)))
        }
        EmptyReason::Unpayable => (LuCircleAlert, link("/debts", review_debts(lang))),
        EmptyReason::NoBalance => (LuWallet, link("/accounts", state_balance(lang))),
        EmptyReason::Failed => (LuCircleAlert, button(Action::Retry, try_again(lang))),
    };
    view! { <EmptyState icon message=empty.message>{remedy}</EmptyState> }.into_any()
}
