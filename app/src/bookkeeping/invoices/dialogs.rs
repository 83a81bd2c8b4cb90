//! One invoice, the regime, and the accountant's download.

use leptos::prelude::*;
use lienzo_shared::{
    api::{
        invoices::{Candidate, ShownInvoice},
        pages::PageData,
        writes::Write,
    },
    domain::{calendar::day_label, invoices::Regime},
    messages,
    text::figure::Figure,
};

use crate::{
    appearance::use_lang,
    bookkeeping::{
        fields::{heading, hint, options, select},
        form::{Filled, Form},
        records_page::RecordsPage,
        writing::Writer,
    },
    controls::{Amount, Words},
    shown_books::use_books,
};

messages! {
    link: "Ligar", "Match";
    refuse: "No es", "Not this";
    unlink: "Desligar", "Unmatch";
    its_rows: "Sus movimientos", "Its transactions";
    download_xml: "Descargar el XML", "Download the XML";
    mark: "No es del negocio", "Not for the business";
    unmark: "Sí es del negocio", "It is for the business";
    regime_label: "Régimen", "Regime";
    as_printed: "El que dicen mis facturas", "The one on my invoices";
    resico: "626 · RESICO", "626 · RESICO";
    business: "612 · Actividad empresarial y profesional", "612 · Business and professional activity";
    period: "Periodo", "Period";
    what_it_holds: "Un ZIP con los XML y un libro de Excel: ingresos, gastos, facturas, conciliación y la estimación de impuestos.",
        "A ZIP with the XML files and an Excel workbook: income, spending, invoices, matches and the tax estimate.";
    download: "Descargar", "Download";
}

fn button(class: &'static str, words: &'static str, write: Write) -> AnyView {
    let page = use_context::<RecordsPage>();
    let close = move |_| page.into_iter().for_each(RecordsPage::close);
    view! { <span on:click=close>{Writer::button(class, words.into_any(), write)}</span> }.into_any()
}

pub fn offers(rows: &[Candidate], are_matched: bool) -> AnyView {
    let lang = use_lang();
    let one = |candidate: &Candidate| {
        let Candidate { date, amount, why, is_refused, pair } = candidate.clone();
        let decide = |class, words, matched| {
            button(class, words, Write::MatchInvoices { pair: pair.clone(), matched })
        };
        let buttons = match (are_matched, is_refused) {
            (true, _) => vec![decide("button", unlink(lang), false)],
            (false, true) => vec![decide("button", link(lang), true)],
            (false, false) => {
                vec![decide("button primary", link(lang), true), decide("button quiet", refuse(lang), false)]
            }
        };
        let (name, detail) = (amount.label.clone(), format!("{} · {why}", day_label(date, lang)));
        view! { <li><div class="what"><span><Words text=name /></span><small>{detail}</small></div><Amount figure=amount signed=true />{buttons}</li> }.into_any()
    };
    view! { <ul class="offers">{rows.iter().map(one).collect::<Vec<_>>()}</ul> }.into_any()
}

pub fn invoice(ShownInvoice { line, facts, figures, rows, is_private }: &ShownInvoice) -> AnyView {
    let lang = use_lang();
    let fact = |name: &str, value: AnyView| view! { <dt>{name.to_owned()}</dt><dd>{value}</dd> }.into_any();
    let words = facts.iter().map(|(name, text)| fact(name, view! { <Words text=text.clone() /> }.into_any()));
    let amount = |figure: &Figure| fact(&figure.label, view! { <Amount figure=figure.clone() /> }.into_any());
    let all: Vec<_> = words.chain(figures.iter().map(amount)).collect();
    let matched = (!rows.is_empty()).then(|| vec![heading(its_rows(lang)), offers(rows, true)]);
    let marking = is_private.map(|now| {
        button(
            "button",
            if now { unmark(lang) } else { mark(lang) },
            Write::MarkInvoice { uuid: line.uuid.clone(), is_private: !now },
        )
    });
    view! {
        <dl class="invoice-facts">{all}</dl>
        {matched}
        <div class="dialog-actions">{marking}<a class="button" href=format!("/api/invoices/{}", line.uuid) download="">{download_xml(lang)}</a></div>
    }
    .into_any()
}

pub fn regime(stated: Option<&Regime>) -> AnyView {
    let (lang, chosen) = (use_lang(), stated.map_or("", Regime::as_str));
    let mut all =
        vec![("", as_printed(lang)), (Regime::RESICO, resico(lang)), (Regime::BUSINESS, business(lang))];
    all.extend(all.iter().all(|(code, _)| *code != chosen).then_some((chosen, chosen)));
    let field = select(regime_label(lang), "regime", options(&all, chosen));
    Form::new(|filled: &Filled| Ok(Write::SetRegime(filled.text("regime").parse().ok()))).show(vec![field])
}

pub fn accountant(sheet: &PageData) -> AnyView {
    let lang = use_lang();
    let all: Vec<_> =
        sheet.more.invoices.periods.iter().map(|(name, words)| (name.as_str(), words.as_str())).collect();
    let last_month = lienzo_shared::Period::month_of(sheet.today).previous().from.to_string();
    view! {
        <form action="/api/accountant">
            <input type="hidden" name="books" value=use_books().choice().0 />
            {select(period(lang), "period", options(&all, last_month.get(..7).unwrap_or_default()))}
            {hint(what_it_holds(lang))}
            <div class="dialog-actions"><button class="button primary">{download(lang)}</button></div>
        </form>
    }
    .into_any()
}
