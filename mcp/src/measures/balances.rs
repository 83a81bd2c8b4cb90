//! Balances, as figures that open into what was stated and what has moved since.

use lienzo_analysis::holdings::{Conversion, Holding, Holdings};
use lienzo_shared::{
    domain::{
        books::{AccountType, ContextView},
        calendar::day_label,
        records::Account,
        untrusted::mask_account_numbers,
    },
    messages,
    text::{Text, figure::Figure},
};

use crate::{
    failure::Result,
    report::{Basis, Lines, Report, Sign},
    source::Reader,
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
    still_to_bill(account): "Compras a meses por facturar · {account}", "Instalments still to be billed · {account}";
    from_statement: "Lo que falta de cada compra, según el último estado de cuenta o el último cargo. No genera intereses.",
        "What is left of each purchase, by the latest statement or the latest charge. It bears no interest.";
}

/// One account's figures.
pub(crate) struct AccountFigures {
    pub account: Account,
    /// In the account's currency; with no value where it is unknown.
    pub own: Figure,
    /// In the profile's currency, where it is known and has a rate.
    pub base: Option<Figure>,
    /// Meses sin intereses still to be billed, as a negative amount in the profile's currency.
    pub instalments: Option<Figure>,
}

/// Some holdings, with their figures as a report recorded them.
pub(crate) struct BalanceFigures {
    pub holdings: Holdings,
    pub accounts: Vec<AccountFigures>,
}

impl BalanceFigures {
    /// The open accounts of a context.
    pub async fn of(reader: &Reader<'_>, report: &mut Report, view: ContextView) -> Result<Self> {
        Ok(Self::record(report, Holdings::of(&reader.books, &reader.accounts, view).await?))
    }

    pub fn record(report: &mut Report, holdings: Holdings) -> Self {
        Self {
            accounts: holdings.0.iter().map(|held| AccountFigures::record(report, held)).collect(),
            holdings,
        }
    }

    /// Adds up the accounts of these types, and says which of them had to be left out.
    pub fn total(
        &self,
        report: &mut Report,
        key: &str,
        label: &str,
        of_type: fn(AccountType) -> bool,
    ) -> Figure {
        let chosen = || self.accounts.iter().filter(|held| of_type(held.account.account_type));
        let missing: Vec<_> =
            chosen().filter(|held| held.own.value.is_none()).map(|held| held.account.name.clone()).collect();
        if !missing.is_empty() {
            report.notice(unknown(report.lang, report.lang.list(&missing)));
        }
        for apart in chosen().filter(|held| held.own.value.is_some() && held.base.is_none()) {
            let field = |name: &str| {
                Some(if name == "name" {
                    apart.account.name.as_str().into()
                } else {
                    apart.own.clone().into()
                })
            };
            report.notice(Text::fill(no_rate(report.lang), field));
        }
        let parts = chosen().flat_map(|held| held.base.iter().chain(&held.instalments));
        report.add(
            key,
            Figure::money(label, self.holdings.total(of_type), report.currency),
            Basis::sum(parts),
        )
    }

    /// Money that can be spent today.
    pub fn liquid(&self, report: &mut Report, key: &str) -> Figure {
        let label = liquid(report.lang);
        if self.accounts.iter().any(|held| held.account.account_type.is_liquid()) {
            self.total(report, key, label, AccountType::is_liquid)
        } else {
            report.add(key, Figure::money(label, None, report.currency), Basis::default())
        }
    }
}

impl AccountFigures {
    fn record(report: &mut Report, held: &Holding) -> Self {
        let (lang, account, id) = (report.lang, &held.account, &held.account.id);
        let own_money = |label: &str, amount| Figure::money(label, amount, account.currency);
        let own = match &held.balance {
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
        let in_base = |report: &mut Report, key: String, figure: &Figure| {
            let converted = held.convert(figure.amount()?)?;
            let Conversion::At(rate) = held.conversion else { return Some(figure.clone()) };
            let basis = Basis::from(figure)
                .times(&Figure::number(rate_on(lang, day_label(rate.date, lang)), rate.rate));
            Some(report.add(key, Figure::money(&figure.label, converted, report.currency), basis))
        };
        let instalments = held.instalments.is_positive().then(|| {
            let figure = own_money(&still_to_bill(lang, &account.name), Some(-held.instalments));
            let left = held.plans.iter().filter(|plan| plan.terms.remaining.is_positive());
            let left: Vec<_> = left
                .map(|plan| {
                    own_money(&mask_account_numbers(&plan.terms.description), Some(-plan.terms.remaining))
                })
                .collect();
            report.add(format!("instalments:{id}"), figure, Basis::sum(&left).method(from_statement(lang)))
        });
        Self {
            account: account.clone(),
            base: in_base(report, format!("converted:{id}"), &own),
            instalments: instalments
                .and_then(|owed| in_base(report, format!("converted-instalments:{id}"), &owed)),
            own,
        }
    }
}
