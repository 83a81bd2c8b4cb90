//! One fetch of a bank connection. It asks for all accounts together, since the hosted service counts requests.

use std::collections::HashSet;

use lienzo_shared::{
    Date, Lang, Money, Period,
    domain::{books::ProfileId, calendar::add_days, records::StatedBalance, untrusted::mask_account_numbers},
    messages,
};
use serde::Serialize;

use super::{
    SealingKey,
    simplefin::{DAY_SECONDS, RemoteAccount, Reply, SecretUrl},
};
use crate::{Actor, BooksWriter, Error, Ledger, Result, Violation, db::sql, error::require};

/// The hosted service warns past 24 requests a day, and past 45 days in one request.
const REQUESTS_A_DAY: usize = 20;
const REQUEST_DAYS: i64 = 44;

/// How far back the first fetch goes, and the furthest that any does.
const FIRST_DAYS: i64 = 86;
const LONGEST_DAYS: i64 = 6 * REQUEST_DAYS - 2;
/// Transactions are posted late, so each fetch goes back over these many days.
const OVERLAP_DAYS: i64 = 5;
const NOTICES: usize = 20;

messages! {
    not_money(name): "«{name}» no está en una moneda, sino en puntos o algo parecido, y no se importa.",
        "“{name}” is in points or the like and not in a currency, so it is not imported.";
    other_currency(name): "«{name}» está en otra moneda que su cuenta en Lienzo, y no se importó.",
        "“{name}” is in another currency than its account in Lienzo, and was not imported.";
    unreadable(name, count): "Movimientos de «{name}» sin fecha o monto legible, que no se importaron: {count}.",
        "Transactions of “{name}” with no readable date or amount, which were not imported: {count}.";
    bank_says(words): "SimpleFIN dice: {words}", "SimpleFIN says: {words}";
}

#[derive(Debug, Clone, Default, Serialize)]
#[non_exhaustive]
pub struct Fetched {
    pub host: String,
    pub accounts: usize,
    /// Transactions that are new, that the books had, and that wait to be posted.
    pub imported: usize,
    pub duplicates: usize,
    pub pending: usize,
    pub notices: Vec<String>,
    /// Why nothing was fetched.
    pub error: Option<String>,
    /// That may pass by itself soon.
    #[serde(skip)]
    pub may_retry: bool,
}

impl Ledger {
    /// Every household's, each with its id and its host.
    pub async fn all_bank_connections(&self) -> Result<Vec<(ProfileId, String, String)>> {
        let rows = self
            .begin_read()
            .await?
            .rows(sql!("SELECT profile_id, id, host FROM bank_connections ORDER BY 1, 2"))
            .await?;
        rows.iter().map(|row| Ok((row.get("profile_id")?, row.get("id")?, row.get("host")?))).collect()
    }

    /// Asks for today alone, and stores nothing.
    pub async fn try_bank(&self, profile: &ProfileId, id: &str, key: &SealingKey) -> Result<()> {
        let connection = self.read(profile).await?.stored_connection(id).await?;
        let url = SecretUrl::parse(&key.open(&connection.sealed_url).ok_or(Violation::FeedKeyLost)?)?;
        Ok(url.accounts(Period { from: self.today(), to: self.today() }).await.map(drop)?)
    }

    /// A failure of the service is in the result, and is kept for the page. Nothing of such a fetch is stored.
    pub async fn fetch_bank(
        &self,
        profile: &ProfileId,
        id: &str,
        key: &SealingKey,
        lang: Lang,
    ) -> Result<Fetched> {
        let connection = self.read(profile).await?.stored_connection(id).await?;
        let asked = match key.open(&connection.sealed_url) {
            Some(url) => self.ask_bank(profile, id, &SecretUrl::parse(&url)?).await,
            None => Err(Violation::FeedKeyLost.into()),
        };
        let writer = self.writer(profile, Actor::Person, lang).await?;
        // It may have been ended meanwhile.
        writer.stored_connection(id).await?;
        let mut fetched = Fetched { host: connection.host, ..Fetched::default() };
        match asked {
            Ok((days, reply)) => writer.take_reply(id, days, reply, &mut fetched).await?,
            Err(Error::Violation(violation)) => {
                fetched.may_retry =
                    matches!(violation, Violation::FeedUnreachable { .. } | Violation::FeedStatus { .. });
                fetched.error = Some(violation.words(lang));
            }
            Err(error) => return Err(error),
        }
        let mut said = HashSet::new();
        fetched.notices.retain(|notice| said.insert(notice.clone()) && said.len() <= NOTICES);
        let notices: Vec<_> = fetched.error.iter().chain(&fetched.notices).collect();
        let update = sql!(
            "UPDATE bank_connections SET notices = ?, fetched_on = COALESCE(?, fetched_on) WHERE profile_id = ? AND id = ?",
            serde_json::to_string(&notices)?,
            fetched.error.is_none().then_some(writer.today),
            profile,
            id,
        );
        writer.db.run(update).await?;
        writer.commit().await.map(|()| fetched)
    }

    /// From the earliest day that any of its accounts lacks.
    async fn ask_bank(&self, profile: &ProfileId, id: &str, url: &SecretUrl) -> Result<(Period, Reply)> {
        let (links, today) = (self.read(profile).await?.links().await?, self.today());
        let lacking = links.iter().filter(|link| link.connection == id && !link.is_paused);
        let start = |fetched_to: Option<Date>| {
            fetched_to.map_or(add_days(today, -FIRST_DAYS), |day| add_days(day.min(today), -OVERLAP_DAYS))
        };
        let from = lacking
            .map(|link| start(link.fetched_to))
            .min()
            .unwrap_or(start(None))
            .max(add_days(today, -LONGEST_DAYS));
        // It may be tomorrow in UTC.
        let (mut whole, mut next, last) =
            (Reply { accounts: Vec::new(), errors: Vec::new() }, from, add_days(today, 1));
        while next <= last {
            let days = Period::new(next, add_days(next, REQUEST_DAYS - 1).min(last));
            self.count_request(profile, id).await?;
            let reply = url.accounts(days).await?;
            whole.errors.extend(reply.errors.iter().map(|words| url.redact(words)));
            reply.accounts.into_iter().for_each(|account| merge(&mut whole.accounts, account));
            next = add_days(days.to, 1);
        }
        Ok((Period::new(from, today), whole))
    }

    async fn count_request(&self, profile: &ProfileId, id: &str) -> Result<()> {
        let writer = self.writer(profile, Actor::Person, Lang::default()).await?;
        let mut requests: Vec<i64> = serde_json::from_value(writer.stored_connection(id).await?.requests)?;
        requests.retain(|&at| at > writer.now - DAY_SECONDS);
        require(requests.len() < REQUESTS_A_DAY, Violation::FeedQuota)?;
        requests.push(writer.now);
        let update = sql!("UPDATE bank_connections SET requests = ?", serde_json::to_string(&requests)?);
        writer.db.run(update.then(sql!("WHERE profile_id = ? AND id = ?", profile, id))).await?;
        writer.commit().await
    }
}

/// A server may list a transaction in two requests.
fn merge(all: &mut Vec<RemoteAccount>, mut later: RemoteAccount) {
    if let Some(earlier) = all.iter().position(|it| it.id == later.id).map(|place| all.remove(place)) {
        let again: HashSet<_> =
            later.rows.iter().map(|row| (row.bank_id.clone(), row.date, row.amount)).collect();
        later.rows.splice(
            ..0,
            earlier
                .rows
                .into_iter()
                .filter(|row| !again.contains(&(row.bank_id.clone(), row.date, row.amount))),
        );
        (later.unreadable, later.is_whole) =
            (later.unreadable.max(earlier.unreadable), later.is_whole && earlier.is_whole);
    }
    all.push(later);
}

impl BooksWriter {
    async fn take_reply(
        &self,
        connection: &str,
        days: Period,
        reply: Reply,
        fetched: &mut Fetched,
    ) -> Result<()> {
        let lang = self.lang;
        fetched.notices.extend(reply.errors.iter().map(|words| bank_says(lang, mask_account_numbers(words))));
        let is_first = self.links().await?.iter().all(|link| link.connection != connection);
        for remote in &reply.accounts {
            let name = mask_account_numbers(&remote.full_name());
            let Some(currency) = remote.currency else {
                fetched.notices.push(not_money(lang, name));
                continue;
            };
            let mut link = self.link_account(connection, remote, currency, &reply.accounts).await?;
            let account = match self.account(&link.account).await {
                // Deleting its account is a way to say that it is not wanted.
                Err(Error::NotFound { .. }) => None,
                account => Some(account?).filter(|account| !account.closed && !link.is_paused),
            };
            match account {
                Some(account) if account.currency != currency => {
                    fetched.notices.push(other_currency(lang, name))
                }
                Some(account) => {
                    link.learn_signs(&account, remote);
                    let turned = |amount: Money, turns: Option<bool>| {
                        if turns == Some(true) { -amount } else { amount }
                    };
                    let mut rows = remote.rows.clone();
                    rows.iter_mut().for_each(|row| row.amount = turned(row.amount, link.turns_amounts));
                    let balance = remote.balance.map(|it| StatedBalance {
                        date: it.date.min(self.today),
                        amount: turned(it.amount, link.turns_balance),
                    });
                    let (listed, covers) = (rows.len(), remote.is_whole.then_some(days));
                    let new = self.take_from_bank(account, rows, balance, covers).await?;
                    (fetched.accounts, fetched.pending) =
                        (fetched.accounts + 1, fetched.pending + remote.pending);
                    (fetched.imported, fetched.duplicates) =
                        (fetched.imported + new, fetched.duplicates + listed - new);
                    fetched
                        .notices
                        .extend((remote.unreadable > 0).then(|| unreadable(lang, name, remote.unreadable)));
                    // An account that is new to a connection gets its earlier days next time.
                    let has_all = is_first
                        || link.fetched_to.is_some()
                        || days.from <= add_days(self.today, -FIRST_DAYS);
                    link.fetched_to =
                        Some(days.to).filter(|_| remote.is_whole && has_all).or(link.fetched_to);
                }
                None => link.fetched_to = link.fetched_to.filter(|_| link.is_paused).or(Some(days.to)),
            }
            self.store_link(&link).await?;
        }
        // One that the bank has dropped must not keep every fetch going back to its last day.
        for mut link in self
            .links()
            .await?
            .into_iter()
            .filter(|link| link.connection == connection && reply.errors.is_empty())
        {
            if reply.accounts.iter().all(|remote| remote.id != link.remote_id) {
                link.connection = String::new();
                self.store_link(&link).await?;
            }
        }
        Ok(())
    }
}
