//! A reply of either version of the protocol. What cannot be read of it is counted, and the rest is kept.

use lienzo_shared::{
    Currency, Date, Decimal, Money, Period,
    domain::{
        calendar::{add_days, days_between},
        records::StatedBalance,
        untrusted::printable,
    },
    limits,
};
use lienzo_statements::Row;
use serde_json::Value;

use super::{DAY_SECONDS, EPOCH};

pub(in crate::feeds) struct Reply {
    pub accounts: Vec<RemoteAccount>,
    /// In the server's own words.
    pub errors: Vec<String>,
}

pub(in crate::feeds) struct RemoteAccount {
    /// An account's id is unique only within its institution or connection, so this has both.
    pub id: String,
    pub institution: String,
    pub name: String,
    /// `None` for points or miles.
    pub currency: Option<Currency>,
    pub balance: Option<StatedBalance>,
    /// Those that have been posted.
    pub rows: Vec<Row>,
    pub pending: usize,
    pub unreadable: usize,
    /// No error says that some of its transactions may be missing.
    pub is_whole: bool,
}

fn text(value: &Value) -> String {
    let text = match value {
        Value::String(text) => printable(text),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    };
    text.chars().take(limits::DESCRIPTION_CHARS).collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn amount(value: &Value) -> Option<Money> {
    let exact =
        text(value).parse::<Decimal>().ok().filter(|it| it.abs() <= Decimal::new(limits::AMOUNT_MINOR, 2));
    exact.map(Money::round)
}

/// Banks give days, which the protocol carries as an instant of that day in UTC.
fn day(value: &Value) -> Option<Date> {
    let second: i64 = text(value).split('.').next()?.parse().ok()?;
    (second > 0 && second / DAY_SECONDS <= days_between(EPOCH, Period::ALL_TIME.to))
        .then(|| add_days(EPOCH, second / DAY_SECONDS))
}

impl Reply {
    pub fn parse(body: &[u8]) -> Option<Self> {
        let reply: Value = serde_json::from_slice(body).ok()?;
        let accounts = reply["accounts"].as_array().filter(|all| all.len() <= limits::STATEMENT_ACCOUNTS)?;
        // `gen.api` is for the developer, and says nothing of the data.
        let coded = list(&reply["errlist"])
            .iter()
            .filter(|error| error["code"] != "gen.api")
            .map(|error| &error["msg"]);
        let errors = coded.chain(list(&reply["errors"])).map(text).filter(|words| !words.is_empty());
        Some(Self {
            accounts: accounts.iter().filter_map(|it| account(it, &reply)).collect(),
            errors: errors.collect(),
        })
    }
}

fn account(account: &Value, reply: &Value) -> Option<RemoteAccount> {
    let connection = list(&reply["connections"]).iter().find(|it| it["conn_id"] == account["conn_id"]);
    let first = |values: &[&Value]| values.iter().map(|value| text(value)).find(|it| !it.is_empty());
    let (org, own_id) = (&account["org"], first(&[&account["id"]])?);
    let owner = first(&[&account["conn_id"], &org["id"], &org["domain"], &org["name"]]).unwrap_or_default();
    let institution =
        first(&[connection.map_or(&Value::Null, |it| &it["name"]), &org["name"], &org["domain"]])
            .unwrap_or_default();
    let is_about_it = |error: &Value| {
        let fits = |field: &str, own: &Value| error[field].is_null() || error[field] == *own;
        error["code"] != "gen.api"
            && fits("account_id", &account["id"])
            && fits("conn_id", &account["conn_id"])
    };
    // Version 1's errors do not say which account they are about, but name its institution.
    let is_named = list(&reply["errors"]).iter().any(|error| text(error).contains(&institution));
    let mut remote = RemoteAccount {
        id: format!("{owner}/{own_id}"),
        name: first(&[&account["name"]]).unwrap_or(own_id),
        institution,
        currency: text(&account["currency"]).parse().ok(),
        balance: day(&account["balance-date"])
            .zip(amount(&account["balance"]))
            .map(|(date, amount)| StatedBalance { date, amount }),
        rows: Vec::new(),
        pending: 0,
        unreadable: 0,
        is_whole: !is_named && !list(&reply["errlist"]).iter().any(is_about_it),
    };
    for transaction in list(&account["transactions"]) {
        // A pending charge may post under another id, or with another amount, so it waits until it has.
        if transaction["pending"] == true || transaction["posted"] == 0 {
            remote.pending += 1;
            continue;
        }
        let Some((date, amount)) = day(&transaction["posted"]).zip(amount(&transaction["amount"])) else {
            remote.unreadable += 1;
            continue;
        };
        let description = first(&[&transaction["description"], &transaction["payee"], &transaction["memo"]])
            .unwrap_or_default();
        let row = Row {
            bank_id: first(&[&transaction["id"]]).map(Into::into),
            ..Row::new(0, date, amount, &description)
        };
        remote.rows.extend((amount != Money::ZERO).then_some(row));
    }
    Some(remote)
}
