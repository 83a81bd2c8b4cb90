//! `lienzo confirm`: for a client that cannot show a preview's card.

use std::io::{self, Write};

use anyhow::{Result, bail};
use lienzo_shared::{
    api::history::History,
    domain::{
        changes::{ChangeId, ChangeState},
        untrusted::fold,
    },
    messages,
    screen::{cards::Body, dashboard::Dashboard, plan::Plan},
};
use serde::Deserialize;
use serde_json::json;

use crate::{Lienzo, plain_text};

messages! {
    none_waiting: "No hay cambios por confirmar.", "No change is waiting to be confirmed.";
    no_such_change(id): "No hay un cambio {id}.", "There is no change {id}.";
    question: "¿Aplicar este cambio? [s/N] ", "Apply this change? [y/N] ";
    applied: "Listo: el cambio está aplicado.", "Done: the change is applied.";
    declined: "No se cambió nada.", "Nothing was changed.";
}

#[derive(clap::Args)]
pub(super) struct Confirm {
    /// The preview's id [default: the newest that is waiting]
    change: Option<String>,
}

#[derive(Deserialize)]
struct Shown {
    dashboard: Option<Dashboard>,
}

impl Confirm {
    pub async fn run(self, lienzo: &Lienzo) -> Result<()> {
        let visit = lienzo.visit_as("cli").await?;
        let lang = visit.lang;
        let waiting = visit.call::<History>("list_changes", json!({})).await?.pending.into_iter().next();
        let Some(id) = self.change.map(ChangeId).or(waiting.map(|newest| newest.change_id)) else {
            return Ok(writeln!(io::stdout(), "{}", none_waiting(lang))?);
        };
        let Shown { dashboard } = visit
            .call("preview_dashboard", json!({ "uiJson": json!(Plan::of_change(&id)).to_string() }))
            .await?;
        let dashboard = dashboard.unwrap_or_default();
        let Some((card, Body::Change(change))) =
            dashboard.components.first().map(|card| (card, &card.props.body))
        else {
            bail!(no_such_change(lang, id));
        };
        if change.state != ChangeState::Pending {
            bail!(dashboard.narrative);
        }
        let mut out = io::stdout();
        write!(
            out,
            "{}\n\n{}",
            plain_text::lines(card, lang).unwrap_or_default().join("\n"),
            question(lang)
        )?;
        out.flush()?;
        let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
        if !["s", "si", "y", "yes"].contains(&fold(&answer).as_str()) {
            bail!(declined(lang));
        }
        visit.confirm(&id, change.is_undo).await?;
        Ok(writeln!(out, "{}", applied(lang))?)
    }
}
