//! What an account holds today, and what a card's latest statement asks for.

use lienzo_shared::{
    Date, Money, Period,
    domain::{
        books::{AccountId, AccountType},
        calendar::add_days,
        categories::TO_CASH,
        records::{Account, StatedBalance},
    },
};

use super::selection::{Selection, Valuation};
use crate::{Books, Result, db::sql};

/// The latest stated figure, and what has moved since. Older statements cannot change it.
#[derive(Debug, Clone)]
pub struct Balance {
    pub stated: StatedBalance,
    pub since: Selection,
    pub moved: Money,
    /// For a cash account: what has been withdrawn into it from other accounts since, as a positive amount.
    pub withdrawn: Option<(Selection, Money)>,
}

impl Balance {
    pub fn amount(&self) -> Money {
        self.stated.amount + self.moved + self.withdrawn.as_ref().map_or(Money::ZERO, |(_, amount)| *amount)
    }
}

/// A credit card's latest statement.
#[derive(Debug, Clone, PartialEq)]
pub struct CardBill {
    pub cut_off: Date,
    pub due_date: Option<Date>,
    /// What must be paid by the due date to owe no interest.
    pub payment: Option<Money>,
    pub instalments: Vec<Instalments>,
}

/// A purchase in meses sin intereses: debt that bears no interest, billed month by month.
#[derive(Debug, Clone, PartialEq)]
pub struct Instalments {
    pub description: String,
    pub monthly: Money,
    /// Still to be billed.
    pub remaining: Money,
}

impl Books {
    /// `None` while nobody has stated one.
    pub async fn balance_of(&self, account: &Account) -> Result<Option<Balance>> {
        let latest = sql!("SELECT date, amount_minor FROM balances l WHERE")
            .then(self.visible())
            .then(sql!("AND account_id = ? ORDER BY date DESC, stated_at DESC LIMIT 1", account.id));
        let Some(stated) = self.db.first(latest).await? else {
            return Ok(None);
        };
        self.carried(account, stated).await.map(Some)
    }

    /// At the end of a day: from the latest figure by then, or else back from the earliest.
    pub async fn balance_on(&self, account: &Account, day: Date) -> Result<Option<Money>> {
        let stated = sql!("SELECT date, amount_minor FROM balances l WHERE")
            .then(self.visible())
            .then(sql!("AND account_id = ? ORDER BY date, stated_at", account.id));
        let stated: Vec<StatedBalance> = self.db.all(stated).await?;
        let earliest = || stated.iter().rfind(|it| it.date == stated[0].date);
        let Some(&from) = stated.iter().rfind(|it| it.date <= day).or_else(earliest) else { return Ok(None) };
        let start = StatedBalance { date: from.date.min(day), amount: Money::ZERO };
        let moved = self.carried_to(account, start, from.date.max(day)).await?.amount();
        Ok(Some(if from.date <= day { from.amount + moved } else { from.amount - moved }))
    }

    /// A figure, brought up to today.
    pub(crate) async fn carried(&self, account: &Account, stated: StatedBalance) -> Result<Balance> {
        self.carried_to(account, stated, self.today).await
    }

    async fn carried_to(&self, account: &Account, stated: StatedBalance, day: Date) -> Result<Balance> {
        let days = Period::new(add_days(stated.date, 1), day);
        let since = Selection {
            accounts: vec![account.id.clone()],
            valuation: Valuation::Own,
            ..Selection::everything(days)
        };
        let withdrawn = match self.withdrawals_into(account, &since).await? {
            Some(lines) => Some((lines.clone(), -self.total(&lines).await?.amount)),
            None => None,
        };
        Ok(Balance { stated, moved: self.total(&since).await?.amount, since, withdrawn })
    }

    /// A withdrawal goes to the first open cash account of its currency and context, or else of the other context.
    async fn withdrawals_into(&self, account: &Account, since: &Selection) -> Result<Option<Selection>> {
        if account.account_type != AccountType::Cash {
            return Ok(None);
        }
        let alike = self.accounts().await?.into_iter().filter(|other| other.currency == account.currency);
        let (mut wallets, others): (Vec<_>, Vec<_>) =
            alike.partition(|other| other.account_type == AccountType::Cash);
        wallets.retain(|wallet| !wallet.closed);
        let is_first = wallets
            .iter()
            .find(|wallet| wallet.context == account.context)
            .is_some_and(|first| first.id == account.id);
        Ok((is_first && !others.is_empty()).then(|| Selection {
            accounts: others.into_iter().map(|other| other.id).collect(),
            context: wallets
                .iter()
                .any(|wallet| wallet.context != account.context)
                .then_some(account.context),
            ..since.in_category(TO_CASH.into())
        }))
    }

    /// `None` until a statement or the person gives a cut-off.
    pub async fn card_bill(&self, account: &AccountId) -> Result<Option<CardBill>> {
        let cycle = self.card_cycle(account).await?;
        let Some(cut_off) = cycle.cut_off else { return Ok(None) };
        let instalments =
            self.instalment_plans(account, cut_off).await?.into_iter().map(|plan| plan.terms).collect();
        Ok(Some(CardBill { cut_off, due_date: cycle.due, payment: cycle.to_avoid_interest, instalments }))
    }
}
