//! The bills that were found and those that the person entered, to add, correct and dismiss.

use icondata_lu::{LuCalendarClock, LuCreditCard, LuLandmark};
use leptos::prelude::*;
use lienzo_shared::{
    Money,
    api::{
        pages::{PageData, PageTopic},
        writes::Write,
    },
    domain::{
        bills::{BillKind, BillTerms, Cadence},
        books::Context,
        calendar::day_label,
    },
    messages,
};

use super::{
    fields::{self, Input, hint, name_label, row},
    form::{Filled, Form},
    lists::{self, Record},
    records_page::{Editor, RecordsPage},
    writing::Writer,
};
use crate::{appearance::use_lang, controls::Page};

messages! {
    title: "Pagos", "Bills";
    intro: "Lo que Lienzo espera que pagues. De aquí salen el calendario, el pronóstico y los recordatorios.",
        "What Lienzo expects you to pay. The calendar, the forecast and the reminders come from here.";
    add: "Agregar pago", "Add a bill";
    edit: "Corregir el pago", "Correct the bill";
    none_yet: "Aún no hay pagos. Lienzo los encuentra con tres meses de movimientos, o puedes agregarlos tú.",
        "There are no bills yet. Lienzo finds them in three months of transactions, or you can add them.";
    dismissed: "Descartados", "Dismissed";
    corrected: "corregido", "corrected";
    once: "Una sola vez", "Only once";
    amount_label: "Monto", "Amount";
    due_label: "Próxima fecha", "Next due date";
    cadence_label: "Se repite", "Repeats";
    dismiss: "Descartar: no es un pago, o ya no lo hago", "Dismiss: it is no bill, or I no longer pay it";
    of_a_card: "El monto y la fecha de una tarjeta vienen de su estado de cuenta. Corrígelos en Cuentas, en «Límite y fechas».",
        "A card's amount and date come from its statement. Correct them under Accounts, in “Limit and dates”.";
    of_invoices: "El monto y la fecha salen de tus facturas.", "Its amount and date come from your invoices.";
    reset: "Volver a lo que encontró Lienzo", "Go back to what Lienzo found";
    delete_warning: "El pago se quita del calendario y del pronóstico.", "The bill leaves the calendar and the forecast.";
}

#[component]
pub fn BillsPage() -> impl IntoView {
    let (lang, page) = (use_lang(), RecordsPage::open(Signal::stored(PageTopic::Bills)));
    let new = |sheet: &PageData| {
        let (key, name, context, cadence) =
            (String::new(), String::new(), Context::Personal, Some(Cadence::Monthly));
        form(
            BillTerms {
                key,
                name,
                context,
                amount: Money::ZERO,
                due: sheet.today,
                cadence,
                dismissed: false,
            },
            BillKind::Own,
            false,
        )
    };
    let actions = move || Editor::new(add(lang), new).add_button("button primary");
    view! { <Page title=title(lang) intro=intro(lang) actions>{page.body(list)}</Page> }
}

fn list(sheet: &PageData) -> AnyView {
    let lang = use_lang();
    if sheet.more.bills.is_empty() {
        return lists::empty_page(LuCalendarClock, none_yet(lang), None);
    }
    let record = |&(ref bill, kind, is_entered): &(BillTerms, BillKind, bool)| {
        let icon = match kind {
            BillKind::Card => LuCreditCard,
            BillKind::Loan => LuLandmark,
            _ => LuCalendarClock,
        };
        let (edited, mut detail) =
            (bill.clone(), bill.cadence.map_or(once(lang), |it| it.label(lang)).to_owned());
        if !bill.dismissed {
            let more =
                if is_entered && !bill.is_own() { format!(" · {}", corrected(lang)) } else { String::new() };
            detail = format!("{} · {detail}{more}", day_label(bill.due, lang));
        }
        Record {
            mark: Some(lists::emblem(icon)),
            name: bill.name.clone(),
            detail,
            value: Some(lists::amount(bill.amount, sheet.profile.currency)),
            editor: Some(Editor::new(edit(lang), move |_| form(edited.clone(), kind, is_entered))),
            below: None,
        }
    };
    let (gone, kept): (Vec<_>, Vec<_>) = sheet.more.bills.iter().partition(|(bill, ..)| bill.dismissed);
    let mut panels = lists::by_context(kept.into_iter().map(|it| (it.0.context, record(it))).collect());
    if !gone.is_empty() {
        panels.push(lists::panel(
            dismissed(lang),
            None,
            lists::records(gone.into_iter().map(record).collect()),
        ));
    }
    lists::columns(panels)
}

fn form(bill: BillTerms, kind: BillKind, is_entered: bool) -> AnyView {
    let (lang, key, is_own) = (use_lang(), bill.key.clone(), kind == BillKind::Own);
    let cadences: Vec<_> =
        Cadence::ALL.iter().map(|it| (it.key(), it.label(lang))).chain([("once", once(lang))]).collect();
    let repeats = fields::select(
        cadence_label(lang),
        "cadence",
        fields::options(&cadences, bill.cadence.map_or("once", Cadence::key)),
    );
    let mut fields = match kind {
        BillKind::Card => vec![hint(of_a_card(lang))],
        BillKind::Invoice | BillKind::Tax => vec![hint(of_invoices(lang))],
        _ => vec![
            Input::text(name_label(lang), "name", &bill.name).show(),
            row(vec![
                Input::amount(amount_label(lang), "amount", Some(bill.amount).filter(|it| it.is_positive()))
                    .show(),
                Input::date(due_label(lang), "due", Some(bill.due)).show(),
            ]),
            row([repeats]
                .into_iter()
                .chain(is_own.then(|| fields::context("context", bill.context)))
                .collect()),
        ],
    };
    fields.extend((!is_own).then(|| fields::tick(dismiss(lang), "dismissed", bill.dismissed)));
    if is_entered && !is_own {
        let page = use_context::<RecordsPage>();
        let undo = Writer::button("link", reset(lang).into_any(), Write::DeleteBill(key.clone()));
        fields.push(
            view! { <p on:click=move |_| page.into_iter().for_each(RecordsPage::close)>{undo}</p> }
                .into_any(),
        );
    }
    let form = Form::new(move |filled: &Filled| {
        let mut now = BillTerms { dismissed: filled.is_ticked("dismissed"), ..bill.clone() };
        if !matches!(kind, BillKind::Card | BillKind::Invoice | BillKind::Tax) {
            (now.name, now.amount, now.due) =
                (filled.text("name"), filled.amount("amount")?, filled.date("due")?);
            (now.cadence, now.context) =
                (filled.text("cadence").parse().ok(), filled.chosen("context").unwrap_or(bill.context));
        }
        // One that is only brought back is found afresh, and not held at what it was when it was dismissed.
        let is_brought_back = bill.dismissed && now == BillTerms { dismissed: false, ..bill.clone() };
        Ok(if is_brought_back { Write::DeleteBill(now.key) } else { Write::SaveBill(now) })
    });
    if is_own && is_entered { form.deleting(Write::DeleteBill(key), delete_warning(lang)) } else { form }
        .show(fields)
}
