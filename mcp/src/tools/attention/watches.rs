//! The person's watches, and how each stands.

use lienzo_shared::{
    Decimal,
    api::alerts::Watched,
    domain::untrusted::mask_account_numbers,
    messages,
    screen::cards::{Body, Shape, Status, WatchView, Watches},
    text::{Text, Tone, figure::Figure},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    answer::check_watch,
    failure::{Failure, Result},
    report::{Basis, Extra, Record, Report, Spec},
    source::{Reader, Reading},
};

messages! {
    title: "Tus alertas", "Your watches";
    watches: "Alertas", "Watches";
    none: "Aún no tienes alertas. Pide una así: «Avísame si gasto más de 3 mil en restaurantes este mes».",
        "You have no watches yet. Ask for one like this: “Tell me if I spend more than 3,000 on restaurants this month”.";
    one: "Tienes una alerta.", "You have one watch.";
    several: "Tienes {count} alertas.", "You have {count} watches.";
    active: "Activa", "Active";
    paused: "En pausa", "Paused";
    fired: "Se cumplió", "Fired";
    broken: "No se puede revisar", "Cannot be checked";
    is_broken: "Su categoría o su cuenta ya no existe. Elimínala y crea otra.", "Its category or account no longer exists. Remove it and create another.";
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ListWatches {}

impl Reading for ListWatches {
    const SPEC: &'static Spec = &Spec {
        name: "list_watches",
        description: "The watches, and how each stands.",
        counts: &["count"],
        extras: &[("watches", "array")],
        shapes: &[Shape::Watches],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let lang = reader.lang;
        let (mut report, mut views, mut listed) = (reader.report(title(lang)), Vec::new(), Vec::new());
        for watch in reader.books.watches().await? {
            let checked = match check_watch(reader, &mut report, &watch).await {
                Err(Failure::Faults(_)) => None,
                checked => Some(checked?),
            };
            let has_fired = !watch.paused && checked.as_ref().is_some_and(|it| it.item.is_some());
            let (tone, label) = match &checked {
                None => (Tone::Trouble, broken(lang)),
                _ if watch.paused => (Tone::Neutral, paused(lang)),
                _ if has_fired => (Tone::Caution, fired(lang)),
                _ => (Tone::Good, active(lang)),
            };
            let name = mask_account_numbers(&watch.name);
            let mut figures = json!({ if watch.is_above { "above" } else { "below" }: watch.threshold, "fired": has_fired });
            match &watch.watched {
                Watched::Query(query) => figures["query"] = json!(query),
                Watched::Balance { context, account } => {
                    figures["balanceOf"] = account.as_ref().map_or(json!(context), |id| json!(id))
                }
            }
            match &checked {
                Some(checked) if checked.is_of_one_row => report.of_single_rows.push("value"),
                Some(checked) => figures["value"] = json!(checked.value.value),
                None => {}
            }
            listed.push(Record {
                identity: json!({ "id": watch.id, "name": name, "paused": watch.paused }),
                figures,
            });
            let (text, status) = (
                checked.map_or(Text::from(is_broken(lang)), |it| it.text),
                Status { tone, label: label.into() },
            );
            report.names.push(name.clone());
            views.push(WatchView { id: watch.id.0, name, text, status, paused: watch.paused });
        }
        report.add("count", Figure::number(watches(lang), Decimal::from(views.len())), Basis::default());
        report.say("summary", [none(lang), one(lang), several(lang)][views.len().min(2)]);
        report.put("watches", Extra::Records(listed));
        report.bodies = vec![Body::Watches(Watches { watches: views })];
        Ok(report)
    }
}
