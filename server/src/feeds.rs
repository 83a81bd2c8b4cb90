//! Bank connections as a person uses them, on the page or at the command line.

use lienzo_ledger::{
    Result,
    feeds::{Fetched, Reach},
    jobs::Job,
};
use lienzo_shared::{Lang, domain::books::ProfileId, messages};

use crate::{Visit, jobs::Done};

messages! {
    summary(host, accounts, new, known, pending): "{host}: cuentas, {accounts}; movimientos nuevos, {new}; ya los tenías, {known}; por aplicarse, {pending}.",
        "{host}: accounts, {accounts}; new transactions, {new}; already here, {known}; still pending, {pending}.";
}

pub(crate) fn in_words(fetched: &Fetched, lang: Lang) -> String {
    match &fetched.error {
        Some(error) => format!("{}: {error}", fetched.host),
        None => summary(
            lang,
            &fetched.host,
            fetched.accounts,
            fetched.imported,
            fetched.duplicates,
            fetched.pending,
        ),
    }
}

impl Visit {
    /// Their books, if they may hand a bank's data to the whole household.
    pub(crate) fn connectable(&self) -> Result<&ProfileId> {
        self.user.as_ref().map_or(Ok(&self.own_books), |user| user.household_if_owner())
    }

    pub(crate) async fn connect_bank(&self, token: &str, reach: Reach) -> Result<String> {
        self.lienzo.ledger.connect_bank(self.connectable()?, token, &self.lienzo.key, reach).await
    }

    pub(crate) async fn fetch_bank(&self, connection: String) -> Result<Fetched> {
        let job = Job::FetchBank { profile: self.writable(&self.own_books)?.clone(), connection };
        match self.lienzo.run_now(&job, &self.own_books, self.lang).await? {
            Done::Bank(fetched) => Ok(fetched),
            _ => Ok(Fetched::default()),
        }
    }
}
