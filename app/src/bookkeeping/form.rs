//! A form that becomes a [`Write`]. Its fields keep their own values, and are read by name when it is sent.

use std::{str::FromStr, sync::Arc};

use leptos::{prelude::*, task::spawn_local};
use lienzo_shared::{
    Currency, Date, Decimal, Lang, Money, api::writes::Write, domain::calendar, messages, text::Tone,
};
use wasm_bindgen::JsValue;
use web_sys::Event;

use super::{records_page::RecordsPage, writing::Writer};
use crate::{
    appearance::use_lang,
    browser,
    controls::{Callout, OtherBooks, Words, use_toasts},
    shown_books::use_books,
};

messages! {
    save: "Guardar", "Save";
    cancel: "Cancelar", "Cancel";
    delete: "Eliminar", "Delete";
    really_delete: "Sí, eliminar", "Yes, delete";
    deleted: "Eliminado.", "Deleted.";
    bad_amount(text): "«{text}» no es un monto. Escríbelo como 1500 o 1,500.50",
        "“{text}” is not an amount. Write it as 1500 or 1,500.50";
    bad_percent(text): "«{text}» no es un porcentaje. Escríbelo como 14 o 10.5",
        "“{text}” is not a percentage. Write it as 14 or 10.5";
    no_sign: "Escribe el monto sin signo.", "Write the amount without a sign.";
    bad_date: "Escribe una fecha real y completa.", "Enter a real, whole date.";
    bad_currency: "La moneda es un código de tres letras, como MXN o USD.",
        "A currency is a three-letter code, such as MXN or USD.";
    bad_choice: "Falta elegir una opción.", "One of the choices is missing.";
}

/// What was typed, or what to tell the person about it.
pub type Typed<T> = Result<T, String>;

/// A form as the person has filled it in.
pub struct Filled {
    fields: JsValue,
    lang: Lang,
}

impl Filled {
    /// The form in which something happened.
    pub fn around(event: &Event, lang: Lang) -> Option<Self> {
        Some(Self::of(&browser::closest(event, "form")?.into(), lang))
    }

    pub fn of(form: &JsValue, lang: Lang) -> Self {
        Self { fields: browser::property(form, "elements"), lang }
    }

    fn property(&self, name: &str, property: &str) -> JsValue {
        browser::property(&browser::property(&self.fields, name), property)
    }

    /// Empty where there is no such field.
    pub fn text(&self, name: &str) -> String {
        self.property(name, "value").as_string().unwrap_or_default().trim().to_owned()
    }

    pub fn set(&self, name: &str, value: &str) {
        browser::set_property(&browser::property(&self.fields, name), "value", &value.into());
    }

    pub fn is_ticked(&self, name: &str) -> bool {
        self.property(name, "checked").is_truthy()
    }

    pub fn chosen<T: FromStr>(&self, name: &str) -> Typed<T> {
        self.text(name).parse().map_err(|_| bad_choice(self.lang).into())
    }

    pub fn signed_amount(&self, name: &str) -> Typed<Money> {
        let text = self.text(name);
        Money::typed(&text).ok_or_else(|| bad_amount(self.lang, text))
    }

    pub fn amount(&self, name: &str) -> Typed<Money> {
        Some(self.signed_amount(name)?)
            .filter(|amount| !amount.is_negative())
            .ok_or(no_sign(self.lang).into())
    }

    pub fn percent(&self, name: &str) -> Typed<Decimal> {
        let text = self.text(name);
        let digits = text.trim_end_matches(['%', ' ']).replace(',', ".");
        digits.parse().map_err(|_| bad_percent(self.lang, text))
    }

    pub fn date(&self, name: &str) -> Typed<Date> {
        calendar::parse_iso(&self.text(name)).map_err(|_| bad_date(self.lang).into())
    }

    pub fn currency(&self, name: &str) -> Typed<Currency> {
        self.text(name).parse().map_err(|_| bad_currency(self.lang).into())
    }

    /// `None` where the field was left blank.
    pub fn optional<T>(&self, name: &str, read: fn(&Self, &str) -> Typed<T>) -> Typed<Option<T>> {
        (!self.text(name).is_empty()).then(|| read(self, name)).transpose()
    }
}

type Reader = Arc<dyn Fn(&Filled) -> Typed<Write> + Send + Sync>;

pub struct Form {
    read: Reader,
    removal: Option<(Reader, ViewFn)>,
    /// Runs once its write is stored.
    afterwards: Option<Callback<Write>>,
    is_in_page: bool,
    /// On its button, in place of "Save".
    words: Option<&'static str>,
}

impl Form {
    pub fn new<W: Into<Write>>(read: impl Fn(&Filled) -> Typed<W> + Send + Sync + 'static) -> Self {
        let read = Arc::new(move |filled: &Filled| read(filled).map(Into::into));
        Self { read, removal: None, afterwards: None, is_in_page: false, words: None }
    }

    /// Adds a Delete button, which shows the warning and asks again.
    pub fn deleting(self, write: impl Into<Write>, warning: &'static str) -> Self {
        let write = write.into();
        self.deleting_with(move |_| Ok(write.clone()), (move || warned(warning)).into())
    }

    /// The same, where the warning has fields of its own.
    pub fn deleting_with(
        self,
        read: impl Fn(&Filled) -> Typed<Write> + Send + Sync + 'static,
        warning: ViewFn,
    ) -> Self {
        Self { removal: Some((Arc::new(read), warning)), ..self }
    }

    pub fn then(self, afterwards: Callback<Write>) -> Self {
        Self { afterwards: Some(afterwards), ..self }
    }

    /// For a form that stands in a page, not in a dialog.
    pub fn in_page(self, afterwards: Callback<Write>) -> Self {
        Self { is_in_page: true, ..self.then(afterwards) }
    }

    pub fn saying(self, words: &'static str) -> Self {
        Self { words: Some(words), ..self }
    }

    pub fn show(self, fields: Vec<AnyView>) -> AnyView {
        let (lang, books, toasts, page) =
            (use_lang(), use_books(), use_toasts(), use_context::<RecordsPage>());
        let (Self { read, removal, afterwards, is_in_page, words }, writer) = (self, Writer::new());
        let (read_removal, warning) = removal.unzip();
        let (is_busy, is_deleting) = (RwSignal::new(false), RwSignal::new(false));
        let problem = RwSignal::new(None::<String>);
        let can_delete = warning.is_some();

        let send = move |event: web_sys::SubmitEvent| {
            event.prevent_default();
            let removal = read_removal.as_ref().filter(|_| is_deleting.get_untracked());
            let is_removal = removal.is_some();
            let Some(filled) = Filled::around(&event, lang).filter(|_| !is_busy.get_untracked()) else {
                return;
            };
            let edit = match removal.unwrap_or(&read)(&filled) {
                Ok(edit) => edit,
                Err(reason) => return problem.set(Some(reason)),
            };
            is_busy.set(true);
            problem.set(None);
            spawn_local(async move {
                let outcome = writer.send(edit.clone()).await;
                let is_gone = is_busy.try_set(false).is_some();
                match outcome {
                    Ok(written) => {
                        if is_removal {
                            toasts.say(deleted(lang))
                        } else {
                            writer.tell(&edit, written)
                        }
                        afterwards.and_then(|afterwards| afterwards.try_run(edit));
                        page.filter(|_| !is_gone).into_iter().for_each(RecordsPage::close);
                    }
                    Err(failure) if is_gone => toasts.fail(failure.message_of_change(lang)),
                    Err(failure) => {
                        problem.set(Some(failure.message_of_change(lang)));
                        // After a conflict, the list behind a dialog must offer the record as it now is.
                        if is_in_page || failure.is_lost() {
                            return;
                        }
                    }
                }
                books.changed();
            });
        };
        let back = move |_| match is_deleting.get_untracked() {
            true => is_deleting.set(false),
            false => page.into_iter().for_each(RecordsPage::close),
        };
        let refusal =
            move || problem.get().map(|text| view! { <Callout tone=Tone::Trouble><Words text /></Callout> });
        view! {
            <form class="form" on:submit=send>
                <fieldset class="form" disabled=move || books.is_read_only() || is_deleting.get() hidden=move || is_deleting.get()>
                    {fields}
                </fieldset>
                {move || warning.as_ref().filter(|_| is_deleting.get()).map(ViewFn::run)}
                <div class="form-problem" role="alert">{refusal}</div>
                {(!is_in_page).then(OtherBooks)}
                <div class="dialog-actions" hidden=books.is_read_only()>
                    <button
                        type="button"
                        class="button quiet danger-first"
                        hidden=move || !can_delete || is_deleting.get()
                        on:click=move |event| {
                            problem.set(None);
                            is_deleting.set(true);
                            // This button is about to hide, and Cancel is the safe one to land on.
                            let next = browser::closest(&event, "button").and_then(|it| it.next_element_sibling());
                            next.iter().for_each(browser::focus);
                        }
                    >
                        {delete(lang)}
                    </button>
                    <button type="button" class="button" hidden=is_in_page on:click=back>
                        {cancel(lang)}
                    </button>
                    <button
                        class=move || if is_deleting.get() { "button danger" } else { "button primary" }
                        aria-disabled=move || is_busy.get().then_some("true")
                    >
                        {move || if is_deleting.get() { really_delete(lang) } else { words.unwrap_or(save(lang)) }}
                    </button>
                </div>
            </form>
        }
        .into_any()
    }
}

pub fn warned(warning: &'static str) -> AnyView {
    view! { <Callout tone=Tone::Caution>{warning}</Callout> }.into_any()
}
