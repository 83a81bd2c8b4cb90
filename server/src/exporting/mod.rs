//! What goes out as a file: some of the transactions, or all that an accountant needs of a period.

mod accountant;
mod everything;
mod sheet;
mod workbook;

pub(crate) use accountant::for_accountant;
pub(crate) use everything::{everything, transactions_file};
use lienzo_ledger::{Books, Error, Result, query::selection::Selection};
use lienzo_shared::{
    Date, Lang, Period,
    domain::{books::ContextView, calendar::parse_iso},
    messages,
};
use serde::Deserialize;

messages! {
    no_period(name): "«{name}» no es un periodo. Prueba con 2026, 2026-09, 2026-Q3 o last_month.", "“{name}” is no period. Try 2026, 2026-09, 2026-Q3 or last_month.";
    no_day(text): "«{text}» no es una fecha como 2026-09-30.", "“{text}” is no date such as 2026-09-30.";
    both_ways: "Indica un periodo, o desde y hasta, pero no ambos.", "Give a period, or from and to, but not both.";
    backwards: "La fecha inicial es posterior a la final.", "The first date is later than the last.";
    no_context(name): "«{name}» no es un ámbito: personal, business o all.", "“{name}” is no context: personal, business or all.";
    no_account(name, known): "No hay una cuenta «{name}». Hay: {known}.", "There is no account “{name}”. There are: {known}.";
}

/// A form sends an empty text for what it leaves open.
#[derive(Default, PartialEq, clap::Args, Deserialize)]
#[serde(default)]
pub(crate) struct Filters {
    /// Only this period: 2026, 2026-09, 2026-Q3, last_month and the like
    #[arg(long, default_value = "", hide_default_value = true)]
    period: String,
    /// Only from this day on
    #[arg(long, value_name = "DATE", default_value = "", hide_default_value = true)]
    from: String,
    /// Only up to this day
    #[arg(long, value_name = "DATE", default_value = "", hide_default_value = true)]
    to: String,
    /// Only personal, or only business
    #[arg(long, default_value = "", hide_default_value = true)]
    context: String,
    /// Only this account
    #[arg(long, value_name = "NAME", default_value = "", hide_default_value = true)]
    account: String,
}

impl Filters {
    fn days(&self, today: Date, lang: Lang) -> Result<Option<Period>, String> {
        let day = |text: &str, open: Date| {
            if text.is_empty() { Ok(open) } else { parse_iso(text).map_err(|_| no_day(lang, text)) }
        };
        let days = Period::new(day(&self.from, Period::ALL_TIME.from)?, day(&self.to, Period::ALL_TIME.to)?);
        match (self.period.as_str(), days == Period::ALL_TIME) {
            ("", true) => Ok(None),
            ("", false) if days.from > days.to => Err(backwards(lang).into()),
            ("", false) => Ok(Some(days)),
            (name, true) => Period::named(name, today).map(Some).map_err(|_| no_period(lang, name)),
            (_, false) => Err(both_ways(lang).into()),
        }
    }

    pub async fn selection(&self, books: &Books, lang: Lang) -> Result<Selection> {
        let mut selection = Selection::everything(
            self.days(books.today, lang).map_err(Error::Refused)?.unwrap_or(Period::ALL_TIME),
        );
        if !self.context.is_empty() {
            let view = self.context.to_lowercase().parse::<ContextView>();
            selection.context = view.map_err(|_| Error::Refused(no_context(lang, &self.context)))?.only();
        }
        if !self.account.is_empty() {
            let known: Vec<_> = books.accounts().await?.into_iter().map(|account| account.name).collect();
            let account = books.account_named(&self.account).await?;
            selection.accounts.push(
                account.ok_or_else(|| Error::Refused(no_account(lang, &self.account, known.join(", "))))?.id,
            );
        }
        Ok(selection)
    }
}
