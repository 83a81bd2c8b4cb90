//! The watches, how alerts are delivered, and what came of each delivery.

use icondata_lu::{LuBell, LuInbox};
use leptos::prelude::*;
use lienzo_shared::{
    Lang,
    api::{
        alerts::{AlertChoices, Channel, Delivery, DeliveryState, Watch, Watched},
        pages::{PageData, PageTopic},
        writes::Write,
    },
    domain::calendar::day_label,
    messages,
    text::{Tone, figure::Figure},
};

use super::{
    fields::{self, Input, hint},
    form::{Filled, Form},
    lists::{self, Record},
    records_page::{Editor, RecordsPage},
};
use crate::{
    appearance::use_lang,
    controls::{Badge, Page, Words},
};

messages! {
    title: "Avisos", "Alerts";
    intro: "Lo que Lienzo vigila por ti, y por dónde te avisa.", "What Lienzo watches for you, and how it tells you.";
    watches: "Tus alertas", "Your watches";
    no_watch: "Pide una en Inicio: «Avísame si gasto más de 3 mil en restaurantes este mes».",
        "Ask for one at Home: “Tell me if I spend more than 3,000 on restaurants this month”.";
    edit_watch: "Alerta", "Watch";
    above(limit): "Si pasa de {limit}", "If above {limit}";
    below(limit): "Si queda debajo de {limit}", "If below {limit}";
    paused: "En pausa", "Paused";
    delete_warning: "La alerta se elimina, y ya no te avisará.", "The watch is removed, and will not tell you again.";
    sending: "Envío", "Delivery";
    only_here: "Los avisos solo aparecen aquí y en Inicio. Quien administra este Lienzo puede activar notificaciones o correo, con LIENZO_NOTIFY_URL o LIENZO_SMTP_URL.",
        "Alerts only appear here and at Home. Whoever runs this Lienzo can turn on notifications or mail, with LIENZO_NOTIFY_URL or LIENZO_SMTP_URL.";
    sent_by(channels): "Los avisos salen por: {channels}.", "Alerts go out by: {channels}.";
    mail_to: "Correos, separados por comas", "Mail addresses, separated by commas";
    with_amounts: "Incluir montos en notificaciones y correos", "Include amounts in notifications and mail";
    weekly: "Enviar un resumen cada semana", "Send a summary each week";
    latest: "Últimos avisos", "Latest alerts";
    none_sent: "Aún no ha habido nada que avisar.", "There has been nothing to tell yet.";
    waiting: "por enviar", "to be sent";
    will_retry: "falló, se reintentará", "failed, will be tried again";
    given_up: "no se pudo enviar", "could not be sent";
    why(channel, attempts, error): "{channel}, intento {attempts}: {error}", "{channel}, attempt {attempts}: {error}";
}

#[component]
pub fn AlertsPage() -> impl IntoView {
    let (lang, page) = (use_lang(), RecordsPage::open(Signal::stored(PageTopic::Alerts)));
    let body = |sheet: &PageData| {
        (lists::columns(vec![watch_panel(sheet), choices_panel(sheet)]), deliveries_panel(sheet)).into_any()
    };
    view! { <Page title=title(lang) intro=intro(lang)>{page.body(body)}</Page> }
}

fn watch_panel(sheet: &PageData) -> AnyView {
    let lang = use_lang();
    let record = |watch: &Watch| {
        let limit = match &watch.watched {
            Watched::Query(query) if !query.gives_money() => {
                Figure::number("", watch.threshold.decimal().normalize())
            }
            _ => Figure::money("", watch.threshold, sheet.profile.currency),
        };
        let (id, name, is_paused, limit) =
            (watch.id.clone(), watch.name.clone(), watch.paused, limit.display(lang));
        let form = move |_: &PageData| {
            let (edited, text) = (id.clone(), name.clone());
            Form::new(move |filled: &Filled| {
                Ok(Write::PauseWatch { id: edited.clone(), paused: filled.is_ticked("paused") })
            })
            .deleting(Write::DeleteWatch(id.clone()), delete_warning(lang))
            .show(vec![
                view! { <p><Words text /></p> }.into_any(),
                fields::tick(paused(lang), "paused", is_paused),
            ])
        };
        Record {
            mark: Some(lists::emblem(LuBell)),
            name: watch.name.clone(),
            detail: if watch.is_above { above(lang, limit) } else { below(lang, limit) },
            value: is_paused.then(|| view! { <Badge>{paused(lang)}</Badge> }.into_any()),
            editor: Some(Editor::new(edit_watch(lang), form)),
            below: None,
        }
    };
    let content = match &sheet.more.alerts.watches[..] {
        [] => lists::nothing(LuBell, no_watch(lang), None),
        all => lists::records(all.iter().map(record).collect()),
    };
    lists::panel(watches(lang), None, content)
}

fn choices_panel(sheet: &PageData) -> AnyView {
    let (lang, channels, chosen) =
        (use_lang(), &sheet.more.alerts.channels, sheet.more.alerts.choices.clone());
    let (has_mail, names) =
        (channels.contains(&Channel::Mail), channels.iter().map(|it| it.label(lang).to_lowercase()));
    let mut fields = vec![hint(if channels.is_empty() {
        only_here(lang).into()
    } else {
        sent_by(lang, lang.list(&names.collect::<Vec<_>>()))
    })];
    fields.extend(
        has_mail.then(|| Input::text(mail_to(lang), "mail", &chosen.mail_to.join(", ")).optional().show()),
    );
    fields.extend([
        fields::tick(with_amounts(lang), "amounts", chosen.with_amounts),
        fields::tick(weekly(lang), "weekly", chosen.weekly),
    ]);
    let read = move |filled: &Filled| {
        let typed = filled
            .text("mail")
            .split([',', ';', ' '])
            .filter(|it| !it.is_empty())
            .map(String::from)
            .collect();
        let mail_to = if has_mail { typed } else { chosen.mail_to.clone() };
        Ok(Write::SetAlertChoices(AlertChoices {
            with_amounts: filled.is_ticked("amounts"),
            weekly: filled.is_ticked("weekly"),
            mail_to,
        }))
    };
    lists::panel(sending(lang), None, Form::new(read).in_page(Callback::new(drop)).show(fields))
}

fn deliveries_panel(sheet: &PageData) -> AnyView {
    let (lang, all) = (use_lang(), &sheet.more.alerts.deliveries);
    let alert = |(at, first): (usize, &Delivery)| {
        let ways: Vec<_> = all.iter().filter(|it| it.item == first.item).collect();
        let errors = ways
            .iter()
            .filter_map(|it| Some(why(lang, it.channel.label(lang), it.attempts, it.error.as_ref()?)));
        let (text, errors) =
            (first.text.clone(), errors.map(|error| view! { <small>{error}</small> }).collect_view());
        let ways = ways.into_iter().map(|it| state(it, lang)).collect_view();
        let line = view! { <li><p><Words text /></p><p class="ways"><small>{day_label(first.day, lang)}</small>{ways}</p>{errors}</li> };
        all[..at].iter().all(|earlier| earlier.item != first.item).then_some(line)
    };
    let content = match all.is_empty() {
        true => lists::nothing(LuInbox, none_sent(lang), None),
        false => {
            view! { <ul class="deliveries">{all.iter().enumerate().filter_map(alert).collect_view()}</ul> }
                .into_any()
        }
    };
    lists::panel(latest(lang), None, content)
}

fn state(delivery: &Delivery, lang: Lang) -> AnyView {
    let (tone, how) = match (delivery.state, delivery.attempts) {
        (DeliveryState::Sent, _) => (Tone::Good, None),
        (DeliveryState::Pending, 0) => (Tone::Neutral, Some(waiting(lang))),
        (DeliveryState::Pending, _) => (Tone::Trouble, Some(will_retry(lang))),
        (DeliveryState::GivenUp, _) => (Tone::Trouble, Some(given_up(lang))),
    };
    let words = [delivery.channel.label(lang)].into_iter().chain(how).collect::<Vec<_>>().join(": ");
    view! { <Badge tone>{words}</Badge> }.into_any()
}
