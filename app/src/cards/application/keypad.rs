//! The screen of the PIN. The server keeps the time and counts the tries; this only shows them. In a widget the
//! bridge works the keys and the countdown, by their `data-` attributes.

use std::time::Duration;

use icondata_lu::LuDelete;
use leptos::{html, prelude::*};
use lienzo_shared::{
    Lang,
    finance::loan_application::{DEMO_PIN, Deal, Keypad, Move},
    limits, messages,
    text::Tone,
};

use super::{
    Drawn, LastStep, Screens, button, buttons, link,
    screens::{callout, note, words},
};
use crate::{browser, controls::Icon};

const KEYS: [&str; 12] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "clear", "0", "back"];
const TICK: Duration = Duration::from_millis(250);

messages! {
    enter_pin: "Autoriza con tu clave", "Authorise with your PIN";
    for_loan(amount): "Autorizas un préstamo de {amount}.", "You are authorising a loan of {amount}.";
    demo_pin(pin): " En la demo, la clave es {pin}.", " In the demo, the PIN is {pin}.";
    pin_label: "Clave", "PIN";
    time_left: "Tiempo restante ", "Time left ";
    clear: "Limpiar", "Clear";
    back: "Borrar el último dígito", "Delete the last digit";
    authorize: "Autorizar", "Authorise";
    renew: "Pedir una nueva clave", "Ask for a new PIN";
    wrong_pin: "Clave incorrecta. ", "Wrong PIN. ";
    one_try: "Te queda un intento antes de que se bloquee.", "You have one try left before it locks.";
    some_tries(tries): "Te quedan {tries} intentos.", "You have {tries} tries left.";
    timed_out: "Se acabó el tiempo para escribir tu clave.", "The time to enter your PIN has run out.";
    locked(tries, minutes): "La clave se bloqueó tras {tries} intentos incorrectos. Podrás intentarlo de nuevo en {minutes} min.",
        "The PIN locked after {tries} wrong tries. You can try again in {minutes} min.";
    no_pin: "Aún no tienes clave. Créala en tu perfil y vuelve a esta solicitud.",
        "You have no PIN yet. Set one in your profile, and come back to this application.";
    set_pin: "Crear mi clave", "Set my PIN";
    have_pin: "Ya tengo clave", "I have a PIN now";
    forgot: "Olvidé mi clave", "I forgot my PIN";
}

impl Screens<'_> {
    pub(super) fn pin(self, deal: Deal) -> Drawn {
        let (lang, keypad, is_demo) = (self.lang, self.application.keypad, self.application.is_demo);
        let (authorizing, renewing) = (self.action(Move::Authorize, &[]), self.action(Move::Renew, &[]));
        let again = |label| button("button", renewing.clone(), words(label));
        let parts = if !keypad.has_pin {
            let ways = vec![link("/profile", set_pin(lang)), again(have_pin(lang))];
            vec![callout(Tone::Caution, no_pin(lang)), buttons(ways)]
        } else if keypad.locked_minutes > 0 {
            let mut ways = vec![again(renew(lang))];
            ways.extend((!is_demo).then(|| link("/profile", forgot(lang))));
            vec![alert(locked(lang, limits::PIN_TRIES, keypad.locked_minutes)), buttons(ways)]
        } else {
            let hint = if is_demo { demo_pin(lang, DEMO_PIN) } else { String::new() };
            let left = countdown(keypad.seconds_left);
            let is_open = Memo::new(move |_| left.get() > 0);
            let entry = move || match is_open.get() {
                true => entry(authorizing.clone(), keypad, left, lang),
                false => alert(timed_out(lang)),
            };
            let about = note(for_loan(lang, self.written(deal.request.amount)) + &hint);
            vec![about, entry.into_any(), buttons(vec![again(renew(lang))])]
        };
        (enter_pin(lang), parts)
    }
}

fn alert(text: impl Into<String>) -> AnyView {
    let callout = callout(Tone::Trouble, text);
    view! { <div role="alert" tabindex="-1" data-autofocus>{callout}</div> }.into_any()
}

/// The seconds that are left. It reads the clock, since a tab in the background misses ticks.
fn countdown(seconds: u32) -> RwSignal<u32> {
    let left = RwSignal::new(seconds);
    Effect::new(move || {
        let end = js_sys::Date::now() + f64::from(seconds) * 1000.0;
        let tick = move || _ = left.try_set(((end - js_sys::Date::now()) / 1000.0).ceil() as u32);
        if let Ok(timer) = set_interval_with_handle(tick, TICK) {
            on_cleanup(move || timer.clear());
        }
    });
    left
}

fn entry(action: String, keypad: Keypad, left: RwSignal<u32>, lang: Lang) -> AnyView {
    let (least, most) = limits::PIN_DIGITS.into_inner();
    let field = NodeRef::<html::Input>::new();
    let LastStep(last_step) = use_context().unwrap_or_default();
    let go_on = move || last_step.set(None);
    let press = move |event: web_sys::MouseEvent| {
        let key = browser::closest(&event, "[data-key]").and_then(|key| key.get_attribute("data-key"));
        let Some((key, field)) = key.zip(field.get_untracked()) else { return };
        let mut typed = field.value();
        match key.as_str() {
            "clear" => typed.clear(),
            "back" => _ = typed.pop(),
            digit if typed.len() < most => typed.push_str(digit),
            _ => {}
        }
        field.set_value(&typed);
        go_on();
    };
    let key = |key: &'static str| {
        let face = match key {
            "back" => view! { <Icon icon=LuDelete /> }.into_any(),
            "clear" => clear(lang).into_any(),
            digit => digit.into_any(),
        };
        view! { <button type="button" class="button" data-key=key aria-label={(key == "back").then(|| back(lang))}>{face}</button> }
    };
    let tries = match keypad.tries_left {
        limits::PIN_TRIES => None,
        1 => Some(one_try(lang).into()),
        tries => Some(some_tries(lang, tries)),
    };
    // The tries outlast a countdown and an application. Only the try just made is called wrong.
    let tries = tries.map(|tries: String| {
        let wrong = callout(Tone::Trouble, [wrong_pin(lang), &tries].concat());
        let is_past = move || last_step.get() != Some(Move::Authorize);
        view! {
            <div role="alert" data-shown-after=Move::Authorize.key() hidden=is_past>{wrong}</div>
            <p class="label">{tries}</p>
        }
    });
    let clock = move || format!("{}:{:02}", left.get() / 60, left.get() % 60);
    view! {
        <form class="loan-keypad" data-action=action on:click=press on:input=move |_| go_on()>
            {tries}
            <input
                node_ref=field
                type="password"
                name="pin"
                inputmode="none"
                autocomplete="off"
                pattern=format!("[0-9]{{{least},{most}}}")
                maxlength=most.to_string()
                required
                aria-label=pin_label(lang)
                data-keyed
                data-autofocus
            />
            <p class="label">{time_left(lang)}<span role="timer" data-countdown=keypad.seconds_left.to_string()>{clock}</span></p>
            <div class="loan-keys">{Vec::from(KEYS.map(key))}</div>
            <button class="button primary">{authorize(lang)}</button>
        </form>
    }
    .into_any()
}
