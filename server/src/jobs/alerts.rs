//! Deciding what to tell each household, and sending it.

use lienzo_ledger::{Result, alerts::Alert, conversations::ConversationId};
use lienzo_shared::{
    Date,
    api::{
        alerts::{AlertChoices, Channel},
        canvas::Refusal,
    },
    domain::{books::ProfileId, untrusted::printable},
    limits, messages,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{weekly, without_numbers};
use crate::{Lienzo, Visit, installation::Briefed};

/// What only the date has made news waits for this hour, so that nobody is woken by it.
const FIRST_HOUR: i8 = 8;
/// Past so many at once, notifications go as one.
const APART: usize = 10;

messages! {
    see_lienzo: "Los detalles están en Lienzo.", "The details are in Lienzo.";
}

/// What came of one household's turn.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Sent {
    pub delivered: usize,
    pub failed: usize,
    pub errors: Vec<String>,
}

#[derive(Deserialize)]
struct Briefing {
    #[serde(default)]
    items: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    id: String,
    title: String,
    text: String,
}

impl Lienzo {
    /// One household's failure does not keep the others waiting.
    pub(super) async fn alert_all(&self) -> Result<()> {
        for household in self.ledger.households_in_use().await? {
            if let Err(error) = self.alert(&household, false).await {
                tracing::warn!(%error, "a household's alerts could not be worked out");
            }
        }
        Ok(())
    }

    /// `at_once` looks again though nothing has changed, and does not wait before trying what failed.
    pub(super) async fn alert(&self, household: &ProfileId, at_once: bool) -> Result<Sent> {
        let books = self.ledger.read(household).await?;
        let (choices, lang) =
            (books.alert_choices().await?, self.settings.lang.or(books.profile.lang).unwrap_or_default());
        let now = Briefed { edition: books.edition().await?, day: books.today };
        drop(books);
        let before = self.briefed.lock().await.get(household).cloned();
        let is_awake = self.settings.today.is_some() || jiff::ZonedDateTime::now().hour() >= FIRST_HOUR;
        let channels = self.channels.in_use(household, &choices);
        if at_once
            || before.is_none_or(|before| before.edition != now.edition || before.day != now.day && is_awake)
        {
            let conversation = ConversationId { profile: household.clone(), name: "alerts".into() };
            let visit = Visit {
                lienzo: self.clone(),
                user: None,
                own_books: household.clone(),
                demo: ProfileId::demo(),
                conversation,
                lang,
            };
            let alerts = alerts(&visit, &choices, now.day)
                .await
                .map_err(|Refusal(why)| lienzo_ledger::Error::Corrupt(why))?;
            if !alerts.is_empty() {
                self.ledger
                    .queue_alerts(household, &alerts, &[&[Channel::App], &channels[..]].concat())
                    .await?;
            }
            self.briefed.lock().await.insert(household.clone(), now);
        }

        let (due, mut sent) =
            (self.ledger.read(household).await?.due_deliveries(at_once).await?, Sent::default());
        for channel in channels {
            let its: Vec<_> = due.iter().filter(|it| it.channel == channel).cloned().collect();
            let together = if channel == Channel::Push && its.len() <= APART {
                1
            } else if channel == Channel::Push {
                APART
            } else {
                its.len().max(1)
            };
            let mut failure = None;
            for message in its.chunks(together) {
                // A server that has just failed would keep each of the others waiting as long.
                if failure.is_none() {
                    failure = self.channels.send(household, &choices, message, lang).await.err();
                }
                self.ledger.record_try(household, message, failure.as_deref()).await?;
                *(if failure.is_some() { &mut sent.failed } else { &mut sent.delivered }) += message.len();
            }
            sent.errors.extend(failure.map(|why| format!("{}: {why}", channel.label(lang))));
        }
        Ok(sent)
    }
}

async fn alerts(visit: &Visit, choices: &AlertChoices, today: Date) -> Result<Vec<Alert>, Refusal> {
    let Briefing { items } = visit.call("get_briefing", json!({ "limit": limits::BRIEFING_ITEMS })).await?;
    let mut alerts = Vec::new();
    for Item { id, title, text } in &items {
        let discreet = format!("{}. {}", printable(&without_numbers(title)), see_lienzo(visit.lang));
        let id = id.parse().map_err(|error| visit.failed(&error))?;
        alerts.push(Alert { id, discreet, text: printable(&format!("{title}. {text}")) });
    }
    if choices.weekly {
        alerts.push(weekly::summary(visit, today, items.len()).await?);
    }
    Ok(alerts)
}
