//! Dated exchange rates.

use icondata_lu::LuCoins;
use leptos::prelude::*;
use lienzo_shared::{
    Currency, Decimal,
    api::{bookkeeping::Edit, pages::PageData},
    domain::{calendar::day_label, records::Rate},
    messages,
    text::Tone,
};

use super::{
    fields::{Input, currency_label, date_label, hint, row},
    form::{Filled, Form},
    lists,
    lists::Record,
    records_page::Editor,
};
use crate::{appearance::use_lang, controls::Callout};

/// Statements may bring a rate for every day.
const LISTED_RATES: usize = 24;

messages! {
    title: "Tipos de cambio", "Exchange rates";
    add: "Agregar tipo de cambio", "Add a rate";
    edit: "Editar tipo de cambio", "Edit the rate";
    none_yet: "Solo los necesitas si tienes cuentas en otra moneda.",
        "You only need them if you have accounts in another currency.";
    missing(currency): "Falta el tipo de cambio de {currency}. Sin él, esos montos se muestran aparte y no entran \
        en los totales.",
        "There is no rate for {currency}. Without one, those amounts are shown apart and stay out of totals.";
    since(day): "Desde el {day}", "From {day}";
    rate_label(base): "{base} por unidad", "{base} for one unit";
    rate_why: "Cada movimiento usa el último tipo de cambio a su fecha; los anteriores a todos usan el primero.",
        "Each transaction uses the latest rate on its date; those older than every rate use the first.";
    bad_rate: "Escribe el tipo de cambio como un número, por ejemplo 18.45", "Write the rate as a number, such as 18.45";
    delete_warning: "Los totales se recalculan sin este tipo de cambio.", "Totals are worked out again without this rate.";
}

/// The first currency that some account is in and that has no rate.
fn unrated(sheet: &PageData) -> Option<Currency> {
    sheet.accounts.iter().map(|account| account.currency).find(|&currency| {
        currency != sheet.profile.currency && sheet.listed.rates.iter().all(|rate| rate.currency != currency)
    })
}

pub fn panel(sheet: &PageData) -> AnyView {
    let (lang, rates) = (use_lang(), &sheet.listed.rates);
    let record = |&rate: &Rate| Record {
        mark: Some(lists::emblem(LuCoins)),
        name: format!("1 {} = {}\u{a0}{}", rate.currency, rate.rate, sheet.profile.currency),
        detail: since(lang, day_label(rate.date, lang)),
        editor: Some(Editor::new(edit(lang), move |sheet| rate_form(sheet, Some(rate)))),
        ..Record::default()
    };
    let warning =
        unrated(sheet).map(|code| view! { <Callout tone=Tone::Caution>{missing(lang, code)}</Callout> });
    let content = match rates.is_empty() && warning.is_none() {
        true => lists::nothing(LuCoins, none_yet(lang), None),
        false => {
            (warning, lists::records(rates.iter().rev().take(LISTED_RATES).map(record).collect())).into_any()
        }
    };
    let adder = Editor::new(add(lang), |sheet| rate_form(sheet, None));
    lists::panel(title(lang), Some(adder.add_button("button")), content)
}

fn rate_form(sheet: &PageData, stored: Option<Rate>) -> AnyView {
    let lang = use_lang();
    let mut form = Form::new(move |filled: &Filled| {
        let rate =
            Decimal::from_str_exact(&filled.text("rate").replace(',', ".")).map_err(|_| bad_rate(lang))?;
        Ok(Edit::SetRate(match stored {
            Some(stored) => Rate { rate, ..stored },
            None => Rate { currency: filled.currency("currency")?, date: filled.date("date")?, rate },
        }))
    });
    let value = stored.map(|stored| stored.rate.to_string()).unwrap_or_default();
    let mut fields = vec![Input::number(&rate_label(lang, sheet.profile.currency), "rate", &value).show()];
    match stored {
        Some(Rate { currency, date, .. }) => {
            form = form.deleting(Edit::DeleteRate { currency, date }, delete_warning(lang));
        }
        None => {
            fields.insert(
                0,
                Input::currency(currency_label(lang), unrated(sheet).unwrap_or(Currency::USD)).show(),
            );
            fields.push(Input::date(date_label(lang), "date", Some(sheet.today)).show());
        }
    }
    form.show(vec![row(fields), hint(rate_why(lang))])
}
