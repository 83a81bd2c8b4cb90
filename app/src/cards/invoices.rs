//! Invoices, and who owes what.

use leptos::prelude::*;
use lienzo_shared::{
    domain::calendar::short_day_label,
    messages,
    screen::cards::{Aging, Debtor, InvoiceLine, Invoices, Status},
    text::figure::Figure,
};

use super::figures::{Facts, Lead, verdict};
use crate::{
    appearance::use_lang,
    controls::{Amount, Meter, Words},
};

messages! {
    by_age: "Por antigüedad", "By age";
    see_all: "Ver en Facturas", "See under Invoices";
}

fn record(when: Option<AnyView>, amount: Figure, detail: String, status: Option<Status>) -> AnyView {
    let name = amount.label.clone();
    view! {
        <li>
            {when}
            <div class="what"><span><Words text=name /></span><small><Words text=detail /></small></div>
            <div class="number stacked"><Amount figure=amount />{status.map(verdict)}</div>
        </li>
    }
    .into_any()
}

pub fn invoices(Invoices { lead, details, invoices }: Invoices) -> AnyView {
    let lang = use_lang();
    let line = |InvoiceLine { date, amount, detail, status, .. }| {
        let when = view! { <p class="when">{short_day_label(date, lang)} " " <small>{date.year().to_string()}</small></p> };
        record(Some(when.into_any()), amount, detail, status)
    };
    let lines: Vec<_> = invoices.into_iter().map(line).collect();
    view! {
        <div class="summary"><Lead figure=lead /><Facts figures=details /></div>
        <ul class="records invoices">{lines}</ul>
        <p><a class="link" href="/invoices">{see_all(lang)}</a></p>
    }
    .into_any()
}

pub fn aging(Aging { total, details, ages, parties }: Aging) -> AnyView {
    let whole = total.amount().unwrap_or_default();
    let age = |figure: Figure| {
        let (label, percent) =
            (figure.label.clone(), figure.amount().and_then(|part| part.percent_of(whole)));
        view! { <li><span>{label.clone()}</span><Amount figure /><Meter percent label /></li> }.into_any()
    };
    let ages: Vec<_> = ages.into_iter().map(age).collect();
    let parties: Vec<_> = parties
        .into_iter()
        .map(|Debtor { amount, detail, status }| record(None, amount, detail, status))
        .collect();
    view! {
        <div class="summary"><Lead figure=total /><Facts figures=details /></div>
        <div class="aging" hidden=!whole.is_positive()>
            <ul class="records invoices">{parties}</ul>
            <div><p class="label">{by_age(use_lang())}</p><ul class="ages">{ages}</ul></div>
        </div>
    }
    .into_any()
}

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{
        api::invoices::InvoiceStatus,
        domain::{calendar::add_days, invoices::InvoiceType},
        messages,
        screen::cards::*,
        text::Tone,
    };

    use crate::cards::sample::{Example, Sample, TODAY};

    messages! {
        invoices: "Facturas", "Invoices";
        receivable: "Por cobrar", "Receivable";
        habit: "suele pagar a los 18 días", "usually pays in 18 days";
    }

    pub const INVOICE_LIST: Example = Example {
        title: invoices,
        tool: "list_invoices",
        period: Some("last_month"),
        body: list,
        empty: EmptyReason::NoData,
    };
    pub const AGING: Example = Example {
        title: receivable,
        tool: "get_receivables",
        period: None,
        body: aging,
        empty: EmptyReason::NoData,
    };

    const CLIENTS: [(&str, i64, InvoiceStatus, Tone); 2] = [
        ("Cowork Obispado", 1_856, InvoiceStatus::Unpaid, Tone::Neutral),
        ("Constructora Cumbres", 1_972, InvoiceStatus::Overdue, Tone::Trouble),
    ];

    fn debtors(s: Sample) -> Vec<Debtor> {
        let debtor = |(name, pesos, status, tone): (&str, i64, InvoiceStatus, Tone)| Debtor {
            amount: s.named_money(s.name(name), pesos),
            detail: habit(s.lang).into(),
            status: Some(Status { tone, label: status.label(s.lang).into() }),
        };
        CLIENTS.map(debtor).into()
    }

    fn list(s: Sample) -> Body {
        let line = |(Debtor { amount, status, .. }, days)| {
            let (uuid, detail) = (
                "00000000-0000-4000-8000-000000000000".parse().ok()?,
                InvoiceType::Invoice.label(s.lang).into(),
            );
            Some(InvoiceLine { uuid, date: add_days(TODAY, days), amount, detail, status })
        };
        let invoices = debtors(s).into_iter().zip([-9, -74]).filter_map(line).collect();
        Body::Invoices(Box::new(Invoices { lead: s.money(receivable, 3_828), details: Vec::new(), invoices }))
    }

    fn aging(s: Sample) -> Body {
        let ages = [("0–30", 1_856), ("31–60", 0), ("61–90", 1_972), ("> 90", 0)]
            .map(|(days, pesos)| s.named_money(days.into(), pesos));
        Body::Aging(Box::new(Aging {
            total: s.money(receivable, 3_828),
            details: Vec::new(),
            ages: ages.into(),
            parties: debtors(s),
        }))
    }
}
