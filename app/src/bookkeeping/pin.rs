//! The PIN that authorises a simulated loan. This page is the only place where it can be set.

use icondata_lu::LuKeyRound;
use leptos::prelude::*;
use lienzo_shared::{
    api::{bookkeeping::Edit, pages::PageData},
    finance::loan_application::{DEMO_PIN, Pin},
    limits, messages,
};

use super::{
    fields::{Input, hint, row},
    form::Form,
    lists,
    records_page::Editor,
};
use crate::{appearance::use_lang, shown_books::use_books};

messages! {
    title: "Clave para préstamos simulados", "PIN for simulated loans";
    demos(pin): "En la demo, la clave siempre es {pin}.", "In the demo, the PIN is always {pin}.";
    not_set: "Aún no tienes clave. Se pide para autorizar una solicitud de préstamo, y ningún modelo la ve.",
        "You have no PIN yet. It authorises a loan application, and no model sees it.";
    is_set: "Ya tienes clave. Cambiarla también quita el bloqueo por intentos fallidos.",
        "You have a PIN. Changing it also lifts a lock from wrong tries.";
    set: "Crear clave", "Set a PIN";
    change: "Cambiar la clave", "Change the PIN";
    new_pin: "Clave nueva", "New PIN";
    again: "Repítela", "Repeat it";
    advice(least, most): "De {least} a {most} dígitos. No uses la de tu banco.", "{least} to {most} digits. Do not use your bank's.";
    differ: "Las dos claves no coinciden.", "The two PINs do not match.";
}

pub fn panel(sheet: &PageData) -> AnyView {
    let lang = use_lang();
    if use_books().is_demo() {
        return lists::panel(title(lang), None, hint(demos(lang, DEMO_PIN)));
    }
    let (state, action) =
        if sheet.listed.has_pin { (is_set(lang), change(lang)) } else { (not_set(lang), set(lang)) };
    let button = Editor::new(action, |_| form()).button("button", action.into_any());
    lists::panel(title(lang), None, lists::nothing(LuKeyRound, state, Some(button)))
}

fn form() -> AnyView {
    let (lang, (least, most)) = (use_lang(), limits::PIN_DIGITS.into_inner());
    let form = Form::new(move |filled| match filled.text("pin") {
        pin if pin == filled.text("again") => Ok(Edit::SetPin(Pin(pin))),
        _ => Err(differ(lang).into()),
    });
    form.show(vec![
        row(vec![Input::pin(new_pin(lang), "pin").show(), Input::pin(again(lang), "again").show()]),
        hint(advice(lang, least, most)),
    ])
}
