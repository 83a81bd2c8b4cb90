//! What accounts hold and owe today.

use lienzo_ledger::accounts::Account;
use lienzo_shared::{
    Money,
    books::{AccountType, ContextView},
    calendar::day_label,
    figure::Figure,
    messages,
    text::Text,
};

use super::amount;
use crate::{
    failure::Result,
    reader::Reader,
    report::{Basis, Lines, Report, Sign},
};

messages! {
    stated_on(day): "Saldo al {day}", "Balance on {day}";
    stated_by: "Lo indicó tu banco o lo capturaste tú.", "Your bank stated it, or you did.";
    moved_since: "Movimientos posteriores", "Transactions since";
    withdrawn: "Retiros de tus otras cuentas", "Withdrawn from your other accounts";
    rate_on(day): "Tu tipo de cambio del {day}", "Your exchange rate of {day}";
    unknown(accounts): "Falta el saldo de {accounts}, así que no se suma. Captúralo en Cuentas.",
        "The balance of {accounts} is unknown, so it is not added in. Enter it under Accounts.";
    no_rate: "{name} tiene {amount} sin sumar: falta su tipo de cambio, que puedes dar en tu perfil.",
        "{name} holds {amount} that is not added in: it has no exchange rate, which you can give in your profile.";
    liquid: "Dinero disponible", "Available money";
    still_to_bill(account): "Meses sin intereses por cobrar · {account}", "Instalments still to be billed · {account}";
    from_statement: "Según el último estado de cuenta de la tarjeta. No genera intereses.",
        "From the card's latest statement. It bears no interest.";
}

pub(crate) struct Holding {
    pub account: Account,
    /// In the account's currency; with no value where it is unknown.
    pub own: Figure,
    /// In the profile's currency, where it is known and has a rate.
    pub base: Option<Figure>,
    /// Meses sin intereses still to be billed, as a negative amount in the profile's currency.
    pub instalments: Option<Figure>,
}

pub(crate) struct Holdings(pub Vec<Holding>);

impl Holdings {
    /// The open accounts of a context.
    pub async fn of(reader: &Reader<'_>, report: &mut Report, view: ContextView) -> Result<Self> {
        let accounts =
            reader.accounts.iter().filter(|account| view.includes(account.context) && !account.closed);
        Self::of_accounts(reader, report, accounts.collect()).await
    }

    pub async fn of_accounts(
        reader: &Reader<'_>,
        report: &mut Report,
        accounts: Vec<&Account>,
    ) -> Result<Self> {
        let mut holdings = Vec::new();
        for account in accounts {
            holdings.push(Holding::of(reader, report, account).await?);
        }
        Ok(Self(holdings))
    }

    /// Adds up the accounts of these types, and says which of them had to be left out. It has no value
    /// where there are such accounts and none could be counted.
    pub fn total(
        &self,
        report: &mut Report,
        key: &str,
        label: &str,
        of_type: fn(AccountType) -> bool,
    ) -> Figure {
        let chosen = || self.0.iter().filter(|holding| of_type(holding.account.account_type));
        let missing: Vec<_> =
            chosen().filter(|held| held.own.value.is_none()).map(|held| held.account.name.clone()).collect();
        if !missing.is_empty() {
            report.notice(unknown(report.lang, report.lang.list(&missing)));
        }
        for apart in chosen().filter(|holding| holding.own.value.is_some() && holding.base.is_none()) {
            let field = |name: &str| {
                Some(if name == "name" {
                    apart.account.name.as_str().into()
                } else {
                    apart.own.clone().into()
                })
            };
            report.notice(Text::fill(no_rate(report.lang), field));
        }
        let parts: Vec<_> =
            chosen().flat_map(|holding| holding.base.iter().chain(&holding.instalments)).collect();
        let sum = (!parts.is_empty() || chosen().next().is_none())
            .then(|| parts.iter().copied().map(amount).sum::<Money>());
        report.add(key, Figure::money(label, sum, report.currency), Basis::sum(parts))
    }

    /// Money that can be spent today. It has no value where there is no such account, either.
    pub fn liquid(&self, report: &mut Report, key: &str) -> Figure {
        let label = liquid(report.lang);
        if self.0.iter().any(|holding| holding.account.account_type.is_liquid()) {
            self.total(report, key, label, AccountType::is_liquid)
        } else {
            report.add(key, Figure::money(label, None, report.currency), Basis::default())
        }
    }
}

impl Holding {
    async fn of(reader: &Reader<'_>, report: &mut Report, account: &Account) -> Result<Self> {
        let (lang, id) = (reader.lang, &account.id);
        let own_money = |label: &str, amount| Figure::money(label, amount, account.currency);
        let own = match reader.books.balance(account).await? {
            None => own_money(&account.name, None),
            Some(balance) => {
                let stated = own_money(
                    &stated_on(lang, day_label(balance.stated.date, lang)),
                    Some(balance.stated.amount),
                );
                let stated = report.add(format!("stated:{id}"), stated, Basis::stated(stated_by(lang)));
                let since = Basis::lines(Lines { selection: balance.since.clone(), sign: Sign::Books });
                let moved = report.add(
                    format!("moved:{id}"),
                    own_money(moved_since(lang), Some(balance.moved)),
                    since,
                );
                let mut basis = Basis::from(&stated).plus(&moved);
                if let Some((selection, amount)) = balance.withdrawn.clone() {
                    let (figure, lines) =
                        (own_money(withdrawn(lang), Some(amount)), Lines { selection, sign: Sign::Spent });
                    basis = basis.plus(&report.add(format!("withdrawn:{id}"), figure, Basis::lines(lines)));
                }
                report.add(format!("balance:{id}"), own_money(&account.name, Some(balance.amount())), basis)
            }
        };
        let is_base = account.currency == reader.currency();
        let rate =
            if is_base { None } else { reader.books.rates().await?.on(account.currency, reader.books.today) };
        let in_base = |report: &mut Report, key: String, figure: &Figure| {
            let known = figure.amount()?;
            let Some(rate) = rate else { return is_base.then(|| figure.clone()) };
            let basis = Basis::from(figure)
                .times(&Figure::number(rate_on(lang, day_label(rate.date, lang)), rate.rate));
            Some(report.add(key, reader.money(&figure.label, known.times(rate.rate)), basis))
        };
        let bill = if account.account_type.is_debt() { reader.books.card_bill(id).await? } else { None };
        let owed: Money = bill.iter().flat_map(|bill| &bill.instalments).map(|plan| plan.remaining).sum();
        let instalments = owed.is_positive().then(|| {
            let figure = own_money(&still_to_bill(lang, &account.name), Some(-owed));
            report.add(format!("instalments:{id}"), figure, Basis::stated(from_statement(lang)))
        });
        Ok(Self {
            account: account.clone(),
            base: in_base(report, format!("converted:{id}"), &own),
            instalments: instalments
                .and_then(|owed| in_base(report, format!("converted-instalments:{id}"), &owed)),
            own,
        })
    }
}
