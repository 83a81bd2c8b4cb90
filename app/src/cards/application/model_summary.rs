//! Step by step, what the model has been told of an application, and what it will be.

use icondata_lu::{LuEye, LuEyeOff};
use leptos::prelude::*;
use lienzo_shared::{Lang, finance::loan_application::ApplicationView, messages};

use super::{STEPS, screens::words};
use crate::{appearance::use_lang, controls::Icon};

messages! {
    title: "Lo que se le dice al modelo", "What the model is told";
    of_amount: "Sabrá el monto y el día de pago.", "It will learn the amount and the payment day.";
    of_plan: "Sabrá solo el plan que elijas.", "It will learn only the plan that you choose.";
    of_evaluation: "Sabrá solo si se aprobó.", "It will learn only whether it was approved.";
    of_pin: "Nada, ni siquiera un intento fallido.", "Nothing, not even a failed try.";
    of_account: "Nada.", "Nothing.";
    of_receipt: "Recibirá un resumen, sin tu cuenta.", "It will get a summary, without your account.";
    if_any: "En modo offline no hay modelo, y nada de esto sale de Lienzo.", "In offline mode there is no model, and none of this leaves Lienzo.";
}

/// For each step, whether anything is told of it, and what to say until it has been.
fn promises(lang: Lang) -> [(bool, &'static str); 6] {
    [
        (true, of_amount(lang)),
        (true, of_plan(lang)),
        (true, of_evaluation(lang)),
        (false, of_pin(lang)),
        (false, of_account(lang)),
        (true, of_receipt(lang)),
    ]
}

pub(super) fn panel(application: &ApplicationView) -> AnyView {
    let lang = use_lang();
    let step = |(index, (is_told, promise)): (usize, (bool, &'static str))| {
        let told = application.told.get(index).filter(|told| !told.is_empty());
        let (icon, text) =
            (if is_told { LuEye } else { LuEyeOff }, words(told.map_or(promise, String::as_str)));
        let is_said = told.is_some();
        view! { <li data-told=is_said><Icon icon /><div><strong>{STEPS[index](lang)}</strong><p>{text}</p></div></li> }
    };
    let steps: Vec<_> = promises(lang).into_iter().enumerate().map(step).collect();
    view! {
        <section class="loan-told" aria-label=title(lang)>
            <h3>{title(lang)}</h3>
            <ol>{steps}</ol>
            <small>{if_any(lang)}</small>
        </section>
    }
    .into_any()
}
