//! What each of the page's tabs lists.

use icondata_lu::{LuCircleCheck, LuSearchX};
use leptos::prelude::*;
use lienzo_shared::{
    api::invoices::{InvoicesPage, MissingRows, ShownInvoice, Suggested},
    domain::{calendar::day_label, invoices::Taxpayer},
    limits::LIST_ROWS,
    messages,
    screen::cards::InvoiceLine,
};

use super::dialogs::{self, offers};
use crate::{
    appearance::use_lang,
    bookkeeping::{
        fields::hint,
        lists::{self, Record},
        records_page::Editor,
    },
    cards::{Facts, verdict},
    controls::{Amount, RowTable},
};

messages! {
    documents(count): "Comprobantes: {count}", "Documents: {count}";
    details: "Detalle del comprobante", "The document's details";
    regime: "Régimen fiscal", "Tax regime";
    no_match: "Ningún comprobante cumple ese filtro.", "No document meets that filter.";
    waiting(count): "Por conciliar: {count}", "To match: {count}";
    all_matched: "No hay nada por conciliar. Lo que no deja dudas se liga solo.", "There is nothing to match. What leaves no doubt is matched by itself.";
    complements: "Pagos sin complemento", "Payments with no complement";
    why_complements: "Un pago a crédito cuenta para impuestos cuando tiene su complemento. Emite los de tus clientes y pide los de tus proveedores.",
        "A payment on credit counts for taxes once it has its complement. Issue your clients', and ask for your suppliers'.";
    nothing: "Ninguno.", "None.";
    newer: "Más recientes", "Newer";
    older: "Anteriores", "Older";
}

fn record(line: &InvoiceLine) -> Record {
    let InvoiceLine { date, amount, detail, status, .. } = line.clone();
    let name = amount.label.clone();
    let value = view! { <Amount figure=amount />{status.map(verdict)} }.into_any();
    Record {
        name,
        detail: format!("{} · {detail}", day_label(date, use_lang())),
        value: Some(value),
        ..Record::default()
    }
}

fn invoices(found: &InvoicesPage) -> AnyView {
    let one = |shown: &ShownInvoice| {
        let its = shown.clone();
        Record {
            editor: Some(Editor::new(details(use_lang()), move |_| dialogs::invoice(&its)).for_viewers_too()),
            ..record(&shown.line)
        }
    };
    lists::records(found.invoices.iter().map(one).collect())
}

fn pager(found: &InvoicesPage, turn: &dyn Fn(u32) -> String) -> AnyView {
    let (lang, page) = (use_lang(), found.page);
    let link = |(words, to): (&'static str, Option<u32>)| {
        to.map(|to| view! { <a class="button" href=turn(to)>{words}</a> })
    };
    let links = [
        (newer(lang), page.checked_sub(1)),
        (older(lang), ((page + 1) * LIST_ROWS < found.count).then_some(page + 1)),
    ];
    (found.count > LIST_ROWS)
        .then(|| view! { <div class="pager">{Vec::from(links.map(link))}</div> })
        .into_any()
}

pub fn all(found: &InvoicesPage, taxpayer: &Taxpayer, turn: &dyn Fn(u32) -> String) -> AnyView {
    let (lang, stated) = (use_lang(), taxpayer.regime.clone());
    let whose = format!("{} · {}", taxpayer.rfc, stated.as_ref().map_or(regime(lang), |it| it.as_str()));
    let change =
        Editor::new(regime(lang), move |_| dialogs::regime(stated.as_ref())).button("link", whose.into_any());
    let list =
        if found.count == 0 { lists::nothing(LuSearchX, no_match(lang), None) } else { invoices(found) };
    lists::panel(
        documents(lang, lists::count(found.count, lang)),
        Some(change),
        vec![list, pager(found, turn)].into_any(),
    )
}

pub fn to_match(found: &InvoicesPage, turn: &dyn Fn(u32) -> String) -> AnyView {
    let lang = use_lang();
    if found.count == 0 {
        return lists::empty_page(LuCircleCheck, all_matched(lang), None);
    }
    let one =
        |Suggested { line, rows }: &Suggested| Record { below: Some(offers(rows, false)), ..record(line) };
    let list = lists::records(found.suggestions.iter().map(one).collect());
    lists::panel(
        waiting(lang, lists::count(found.count, lang)),
        None,
        vec![list, pager(found, turn)].into_any(),
    )
}

pub fn missing(found: &InvoicesPage) -> AnyView {
    let lang = use_lang();
    let rows = |missing: &MissingRows| {
        let MissingRows { title, figures, note, rows } = missing.clone();
        let table = if rows.is_empty() {
            hint(nothing(lang))
        } else {
            view! { <Facts figures /><RowTable rows /> }.into_any()
        };
        lists::panel(title, None, vec![hint(note), table].into_any())
    };
    let list = if found.count == 0 { hint(nothing(lang)) } else { invoices(found) };
    let unpaid = lists::panel(complements(lang), None, vec![hint(why_complements(lang)), list].into_any());
    lists::columns([unpaid].into_iter().chain(found.missing.iter().map(rows)).collect())
}
