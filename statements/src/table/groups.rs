//! Parting a table's rows by account and by currency.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use lienzo_shared::{Currency, domain::books::AccountType, limits};

use crate::{Excess, Refusal, Statement, cells};

/// One statement for each currency of each account. Both lists go row by row, and `accounts` may be empty.
pub fn split(
    mut whole: Statement,
    accounts: &[Arc<str>],
    currencies: &[Option<Currency>],
) -> Result<Vec<Statement>, Refusal> {
    if accounts.is_empty() {
        return Ok(by_currency(whole, currencies));
    }
    let rows = std::mem::take(&mut whole.rows);
    let (mut groups, mut places) = (Vec::<(Statement, Vec<_>)>::new(), HashMap::new());
    for ((row, name), &currency) in rows.into_iter().zip(accounts).zip(currencies) {
        let place = *places.entry(name).or_insert(groups.len());
        if place == limits::STATEMENT_ACCOUNTS {
            return Err(Excess::Accounts.into());
        } else if place == groups.len() {
            let mut statement = Statement { account: whole.account.clone(), ..Statement::new(whole.format) };
            name_account(&mut statement, name);
            groups.push((statement, Vec::new()));
        }
        groups[place].0.rows.push(row);
        groups[place].1.push(currency);
    }
    let mut statements: Vec<_> =
        groups.into_iter().flat_map(|(statement, currencies)| by_currency(statement, &currencies)).collect();
    if let Some(first) = statements.first_mut() {
        (first.rejected, first.skipped, first.warnings) = (whole.rejected, whole.skipped, whole.warnings);
    }
    Ok(statements)
}

/// Takes a cell that names an account, or gives its number. A name may tell its type.
pub fn name_account(statement: &mut Statement, name: &str) {
    let account = &mut statement.account;
    if name.contains(char::is_alphabetic) {
        (account.name, account.last_digits) =
            (Some(cells::head(name, limits::NAME_CHARS).trim_end().to_owned()), None);
        account.account_type = account_type_named(name).or(account.account_type);
    } else {
        account.last_digits = cells::last_digits(name);
    }
}

/// The type of account that a name, or the name of a file, tells of.
pub fn account_type_named(name: &str) -> Option<AccountType> {
    let types: [(&[&str], AccountType); 6] = [
        (&["debito", "debit", "checking", "cheques", "nomina"], AccountType::Checking),
        (&["prestamo", "hipoteca", "hipotecario", "automotriz", "loan", "mortgage"], AccountType::Loan),
        (&["credito", "credit", "tdc", "tarjeta", "visa", "mastercard", "amex"], AccountType::CreditCard),
        (&["efectivo", "cash", "cartera"], AccountType::Cash),
        (&["ahorro", "ahorros", "savings"], AccountType::Savings),
        (&["inversion", "inversiones", "investment", "cetes"], AccountType::Investment),
    ];
    let words = cells::words(name);
    // A credit union is no card.
    let found =
        types.into_iter().find(|(names, _)| cells::has_any(&words.replace("credit union", ""), names));
    found.map(|(_, account_type)| account_type)
}

/// Different currencies are never added, so each gets a statement of its own.
fn by_currency(mut statement: Statement, currencies: &[Option<Currency>]) -> Vec<Statement> {
    let mut counts = BTreeMap::<Currency, usize>::new();
    for &currency in currencies.iter().flatten() {
        *counts.entry(currency).or_default() += 1;
    }
    // Rows that name no currency are in the account's own, which the few that do name one are not.
    let unnamed = currencies.iter().filter(|currency| currency.is_none()).count();
    let commonest =
        counts.iter().max_by_key(|&(_, count)| count).map(|(&currency, &count)| (currency, count));
    let main =
        commonest.filter(|&(_, count)| count >= unnamed || counts.len() == 1).map(|(currency, _)| currency);
    statement.account.currency = main.or(statement.account.currency);
    counts.retain(|&currency, _| Some(currency) != statement.account.currency);
    if counts.is_empty() {
        return vec![statement];
    }
    let mut others = BTreeMap::new();
    for (row, currency) in std::mem::take(&mut statement.rows).into_iter().zip(currencies) {
        match currency.filter(|currency| counts.contains_key(currency)) {
            Some(currency) => others.entry(currency).or_insert_with(Vec::new).push(row),
            None => statement.rows.push(row),
        }
    }
    let (format, account) = (statement.format, statement.account.clone());
    let others = others.into_iter().map(|(currency, rows)| {
        let account = crate::AccountFacts { currency: Some(currency), ..account.clone() };
        Statement { rows, account, ..Statement::new(format) }
    });
    [statement].into_iter().chain(others).collect()
}
