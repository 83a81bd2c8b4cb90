//! The simulated loan application. The same six screens are a card on the canvas and a widget in a host.

#[cfg(test)]
pub(super) mod example;
mod keypad;
mod model_summary;
mod plans;
mod screens;

use icondata_lu::LuFlaskConical;
use leptos::prelude::*;
use lienzo_shared::{
    Decimal, Lang, Money,
    api::canvas::ScreenEdit,
    finance::loan_application::{ApplicationView, LENDER, Move, Stage},
    messages,
    screen::plan::Args,
    text::figure::Figure,
};
use serde_json::Value;

use crate::{
    action::Action,
    appearance::use_lang,
    controls::{Amount, Icon},
};

const STEPS: [fn(Lang) -> &'static str; 6] =
    [amount_step, plan_step, evaluation_step, pin_step, account_step, receipt_step];

messages! {
    amount_step: "Monto", "Amount";
    plan_step: "Plan", "Plan";
    evaluation_step: "Evaluación", "Evaluation";
    pin_step: "Clave", "PIN";
    account_step: "Cuenta", "Account";
    receipt_step: "Comprobante", "Receipt";
    progress(step, steps): "Paso {step} de {steps}", "Step {step} of {steps}";
    simulation(lender): "Es una simulación: {lender} no existe y no se mueve dinero.",
        "This is a simulation: {lender} does not exist, and no money moves.";
}

/// In context on the canvas: the step that the server has just answered, until the person goes on.
#[derive(Clone, Copy, Default)]
pub struct LastStep(pub RwSignal<Option<Move>>);

/// The card: the current screen, and beside it what the model has been told.
pub fn application(application: ApplicationView) -> AnyView {
    // As a closure it is drawn afresh, where a plain view would keep what was typed and ticked for another amount.
    (move || view! { <div class="loan-and-told">{screen(&application)}{model_summary::panel(&application)}</div> }).into_any()
}

/// The screen of the step that the application has come to.
pub fn screen(application: &ApplicationView) -> AnyView {
    let (lang, current) = (use_lang(), application.stage.number());
    let on = Screens { application, lang };
    let (heading, content) = match &application.stage {
        Stage::Amount(suggested) => on.amount(*suggested),
        Stage::Plans(request) => on.plans(*request),
        Stage::Evaluation(deal, evaluation) => on.evaluation(*deal, *evaluation),
        Stage::Pin(deal) => on.pin(*deal),
        Stage::Account(deal) => on.account(*deal),
        Stage::Receipt(deal, receipt) => on.receipt(*deal, receipt),
    };
    let step = |(name, number): (fn(Lang) -> &'static str, usize)| {
        view! { <li aria-current={(number == current).then_some("step")} data-reached={number <= current}><span>{name(lang)}</span></li> }
    };
    let steps: Vec<_> = STEPS.into_iter().zip(1..).map(step).collect();
    // On the keypad, the field takes the focus.
    let takes_focus = !matches!(application.stage, Stage::Pin(_));
    view! {
        <section class="loan" data-step=current.to_string()>
            <p class="loan-simulation"><Icon icon=LuFlaskConical />{simulation(lang, LENDER)}</p>
            <ol class="loan-steps" aria-label=progress(lang, current, STEPS.len())>{steps}</ol>
            <h3 tabindex="-1" data-autofocus=takes_focus>{heading}</h3>
            {content}
        </section>
    }
    .into_any()
}

/// A screen's heading, and its parts.
type Drawn = (&'static str, Vec<AnyView>);

#[derive(Clone, Copy)]
struct Screens<'a> {
    application: &'a ApplicationView,
    lang: Lang,
}

impl Screens<'_> {
    /// The `data-action` of a step of this application.
    fn action(self, step: Move, args: &[(&str, Value)]) -> String {
        let mut args: Args = args.iter().map(|(name, value)| ((*name).into(), value.clone())).collect();
        args.insert("applicationId".into(), self.application.id.as_str().into());
        Action::Edit(ScreenEdit::Application(step, args)).declare()
    }

    fn money(self, label: &str, amount: Money) -> Figure {
        Figure::money(label, amount, self.application.currency)
    }

    fn written(self, amount: Money) -> String {
        amount.display(self.application.currency, self.lang)
    }

    fn annual_cost(self, percent: Decimal) -> Figure {
        Figure::percent(&self.application.cost_name, percent)
    }
}

fn link(href: &'static str, label: &'static str) -> AnyView {
    view! { <a class="button" href=href>{label}</a> }.into_any()
}

fn button(class: &'static str, action: String, label: AnyView) -> AnyView {
    view! { <button type="button" class=class data-action=action>{label}</button> }.into_any()
}

fn buttons(buttons: Vec<AnyView>) -> AnyView {
    view! { <div class="loan-buttons">{buttons}</div> }.into_any()
}

fn fact(label: &str, value: AnyView) -> AnyView {
    let label = label.to_owned();
    view! { <div><dt>{label}</dt><dd>{value}</dd></div> }.into_any()
}

fn figure(figure: Figure) -> AnyView {
    fact(&figure.label.clone(), view! { <Amount figure /> }.into_any())
}

fn facts(facts: Vec<AnyView>) -> AnyView {
    view! { <dl class="loan-facts">{facts}</dl> }.into_any()
}

/// A way back, which stays closed until it is wanted.
fn fold(summary: &'static str, content: AnyView) -> AnyView {
    view! { <details class="fold"><summary>{summary}</summary>{content}</details> }.into_any()
}
