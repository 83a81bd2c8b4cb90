//! `lienzo brief`.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use clap::builder::BoolishValueParser;
use lienzo_ledger::jobs::Job;
use lienzo_shared::{domain::untrusted::printable, messages};
use serde_json::{Value, json};

use crate::{Lienzo, Visit, jobs::Done};

#[derive(clap::Args)]
pub(super) struct Brief {
    /// Print the result of `get_briefing`
    #[arg(long)]
    json: bool,
    /// Deliver what has not been delivered
    #[arg(long)]
    send: bool,
    /// Hide the item with this id for good
    #[arg(long, value_name = "ID")]
    dismiss: Vec<String>,
    /// Whether notifications and mail hold amounts. It is remembered
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    amounts: Option<bool>,
    /// Whether a summary is sent each week. It is remembered
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    weekly: Option<bool>,
}

messages! {
    demo: "[datos de demostración]", "[demo data]";
    not_the_demo: "Los avisos de la demo no se envían. Importa un estado de cuenta primero.", "The demo's alerts are not sent. Import a statement first.";
    nowhere: "No hay a dónde enviar. Usa LIENZO_NOTIFY_URL, o LIENZO_SMTP_URL con LIENZO_MAIL_TO.",
        "There is nowhere to send to. Set LIENZO_NOTIFY_URL, or LIENZO_SMTP_URL with LIENZO_MAIL_TO.";
    delivered(count): "Avisos enviados: {count}.", "Alerts sent: {count}.";
    some_failed(count): "Avisos que no se pudieron enviar, y se reintentarán: {count}.", "Alerts that could not be sent, and will be tried again: {count}.";
}

impl Brief {
    pub async fn run(self, lienzo: &Lienzo) -> Result<()> {
        let visit = lienzo.visit_as("cli").await?;
        let (lang, books) = (visit.lang, &visit.conversation.profile);
        self.store_choices(&visit).await?;
        let briefing: Value = visit.call("get_briefing", json!({})).await?;
        let text = match self.json {
            true => serde_json::to_string_pretty(&briefing)?,
            false => lines(&briefing)
                .into_iter()
                .chain(books.is_demo().then(|| demo(lang).into()))
                .collect::<Vec<_>>()
                .join("\n"),
        };
        writeln!(io::stdout(), "{text}")?;
        if !self.send {
            return Ok(());
        }
        ensure!(!books.is_demo(), "{}", not_the_demo(lang));
        let choices = visit.books().await?.alert_choices().await?;
        ensure!(!lienzo.channels.in_use(books, &choices).is_empty(), "{}", nowhere(lang));
        if let Done::Alerts(sent) = lienzo.run_now(&Job::Alert, visit.writable(books)?, lang).await? {
            eprintln!("{}", delivered(lang, sent.delivered));
            ensure!(sent.failed == 0, "{} {}", some_failed(lang, sent.failed), sent.errors.join(" "));
        }
        Ok(())
    }

    async fn store_choices(&self, visit: &Visit) -> Result<()> {
        let chooses = self.amounts.or(self.weekly).is_some();
        if !chooses && self.dismiss.is_empty() {
            return Ok(());
        }
        let writer = visit.writer().await?;
        for item in &self.dismiss {
            writer.dismiss(&item.parse()?, true).await?;
        }
        if chooses {
            let mut choices = writer.alert_choices().await?;
            choices.with_amounts = self.amounts.unwrap_or(choices.with_amounts);
            choices.weekly = self.weekly.unwrap_or(choices.weekly);
            writer.set_alert_choices(choices).await?;
        }
        Ok(writer.commit().await?)
    }
}

fn lines(briefing: &Value) -> Vec<String> {
    let (said, each) = (
        |text: &Value| printable(text.as_str().unwrap_or_default()),
        |list: &str| briefing[list].as_array().into_iter().flatten(),
    );
    let item = |(item, number): (&Value, u32)| {
        format!(
            "\n{number}. {}\n   {}\n   [{}]",
            said(&item["title"]),
            said(&item["text"]),
            said(&item["id"])
        )
    };
    let notices = each("notices").map(|notice| format!("\n! {}", said(notice)));
    [said(&briefing["summary"])].into_iter().chain(each("items").zip(1..).map(item)).chain(notices).collect()
}
