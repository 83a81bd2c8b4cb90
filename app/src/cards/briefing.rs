//! What deserves attention today, and the watches that add to it.

use icondata_lu::*;
use leptos::prelude::*;
use lienzo_shared::{
    messages,
    screen::cards::{Briefing, BriefingItem, Destination, ItemKind, WatchView, Watches},
};

use super::figures::verdict;
use crate::{
    appearance::use_lang,
    controls::{EmptyState, Icon, Sentence, Words},
    request::Request,
};

messages! {
    all_well: "Todo en orden: ni cargos raros, ni alzas, ni pagos por vencer.", "All is well: no odd charges, no rises and no bills about to fall due.";
    none_such: "Nada de eso por aquí.", "None of that here.";
    dismiss: "Descartar", "Dismiss";
    pause: "Pausar", "Pause";
    resume: "Reanudar", "Resume";
    remove: "Eliminar", "Remove";
    no_watch: "Una alerta vigila cualquier cifra, y te avisa una vez por periodo.", "A watch follows any figure, and tells you once a period.";
    how_told: "Cómo me llegan los avisos", "How alerts reach me";
}

/// `about` completes its name for those who cannot see the line that it is on.
fn button(class: &'static str, words: &str, about: &str, request: Request) -> AnyView {
    let (words, about) = (words.to_owned(), format!(": {about}"));
    let draw = |declared| {
        view! { <button type="button" class=class data-action=declared>{words}<span class="visually-hidden"><Words text=about /></span></button> }
    };
    request.declare().map(draw).into_any()
}

pub fn briefing(Briefing { items }: Briefing, is_filtered: bool) -> AnyView {
    if items.is_empty() {
        let message = if is_filtered { none_such(use_lang()) } else { all_well(use_lang()) };
        return view! { <EmptyState icon=LuCircleCheck message /> }.into_any();
    }
    view! { <ul class="attention">{items.into_iter().map(item).collect_view()}</ul> }.into_any()
}

fn item(BriefingItem { id, kind, tone, title, text, action: (words, destination) }: BriefingItem) -> AnyView {
    let icon = match kind {
        ItemKind::LowBalance | ItemKind::MissedIncome => LuWallet,
        ItemKind::DuplicateCharge | ItemKind::UnusualCharge | ItemKind::Fee => LuCircleAlert,
        ItemKind::BillDue | ItemKind::NewRecurring => LuCalendarClock,
        ItemKind::Watch => LuBell,
        ItemKind::PriceRise => LuTrendingUp,
        ItemKind::Budget => LuGauge,
        ItemKind::InvoiceOverdue => LuFileText,
        ItemKind::TaxDue => LuLandmark,
        ItemKind::StatementMissing => LuFileUp,
    };
    let action = match destination {
        Destination::Page(path) => view! { <a class="button" href=path>{words}</a> }.into_any(),
        Destination::Question(question) => button("button", &words, &title, Request::Ask(question)),
    };
    let dismissal = button("button quiet", dismiss(use_lang()), &title, Request::Dismiss(id));
    view! {
        <li data-kind=kind.key() data-tone=tone.key()>
            <span class="emblem"><Icon icon /></span>
            <div><h3><Words text=title /></h3><p><Sentence text /></p></div>
            <div class="attention-actions">{action}{dismissal}</div>
        </li>
    }
    .into_any()
}

pub fn watches(Watches { watches }: Watches) -> AnyView {
    let lang = use_lang();
    let link = view! { <a class="link" href="/alerts">{how_told(lang)}</a> };
    if watches.is_empty() {
        return view! { <EmptyState icon=LuBell message=no_watch(lang)>{link}</EmptyState> }.into_any();
    }
    let watch = |WatchView { id, name, text, status, paused }| {
        let toggle = button(
            "button",
            if paused { resume(lang) } else { pause(lang) },
            &name,
            Request::PauseWatch(id.clone(), !paused),
        );
        let removal = button("button quiet", remove(lang), &name, Request::DeleteWatch(id));
        view! {
            <li>
                <span class="emblem"><Icon icon=LuBell /></span>
                <div><h3><Words text=name />{verdict(status)}</h3><p><Sentence text /></p></div>
                <div class="attention-actions">{toggle}{removal}</div>
            </li>
        }
    };
    view! { <ul class="attention">{watches.into_iter().map(watch).collect_view()}</ul><p>{link}</p> }
        .into_any()
}

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{
        messages,
        screen::cards::*,
        text::{Text, Tone},
    };

    use crate::cards::sample::{Example, Sample, words as w};

    messages! {
        today: "Para hoy", "For today";
        watches: "Tus alertas", "Your watches";
        twice: "Cobró {amount} dos veces el mismo día.", "It charged {amount} twice on one day.";
        rose: "Subió a {amount} al mes.", "It went up to {amount} a month.";
        due: "Vence el 20 de diciembre: {amount}.", "It is due on December 20: {amount}.";
        review: "Revisar", "Review";
        so_far: "Este mes llevas {amount}.", "So far this month: {amount}.";
        active: "Activa", "Active";
        paused: "En pausa", "Paused";
    }

    pub const BRIEFING: Example = Example {
        title: today,
        tool: "get_briefing",
        period: None,
        body: briefing_body,
        empty: EmptyReason::NoData,
    };
    pub const WATCH_LIST: Example = Example {
        title: watches,
        tool: "list_watches",
        period: None,
        body: watches_body,
        empty: EmptyReason::NoData,
    };

    fn briefing_body(s: Sample) -> Body {
        let item = |kind: ItemKind, tone, name: &str, template: &str, pesos| BriefingItem {
            id: kind.key().into(),
            kind,
            tone,
            title: format!("{}: {}", kind.label(s.lang), s.name(name)),
            text: Text::of(template, [("amount", s.money(w::total, pesos).into())]),
            action: (review(s.lang).into(), Destination::Page("/transactions".into())),
        };
        let items = vec![
            item(ItemKind::DuplicateCharge, Tone::Trouble, "Liverpool", twice(s.lang), 1_299),
            item(ItemKind::BillDue, Tone::Neutral, "Banorte", due(s.lang), 5_246),
            item(ItemKind::PriceRise, Tone::Caution, "Netflix", rose(s.lang), 249),
        ];
        Body::Briefing(Briefing { items })
    }

    fn watches_body(s: Sample) -> Body {
        let watch = |category: &str, pesos, is_paused| WatchView {
            id: category.into(),
            name: s.category(category),
            text: Text::of(so_far(s.lang), [("amount", s.money(w::total, pesos).into())]),
            status: if is_paused { s.status(Tone::Neutral, paused) } else { s.status(Tone::Good, active) },
            paused: is_paused,
        };
        Body::Watches(Watches { watches: vec![watch("food", 1_840, false), watch("transport", 620, true)] })
    }
}
