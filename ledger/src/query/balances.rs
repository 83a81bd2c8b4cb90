//! What an account holds today, and what a card's latest statement asks for.

use lienzo_shared::{
    Date, Money, Period,
    domain::{
        books::{AccountId, AccountType, ImportId},
        calendar::add_days,
        categories::TO_CASH,
        records::{Account, StatedBalance},
    },
};

use super::selection::{Selection, Valuation};
use crate::{
    Books, Result,
    db::{from_row, sql},
};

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

from_row!(StatedBalance { date, amount = "amount_minor" });
from_row!(Instalments { description, monthly = "monthly_minor", remaining = "remaining_minor" });

from_row! {
    struct CardStatement {
        cut_off: Date,
        due_date: Option<Date>,
        payment: Option<Money> = "payment_minor",
        import_id: ImportId,
    }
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

    /// A figure, brought up to today.
    pub(crate) async fn carried(&self, account: &Account, stated: StatedBalance) -> Result<Balance> {
        let days = Period::new(add_days(stated.date, 1), self.today);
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

    pub async fn card_bill(&self, account: &AccountId) -> Result<Option<CardBill>> {
        let latest = sql!("SELECT cut_off, due_date, payment_minor, import_id FROM card_statements l WHERE")
            .then(self.visible())
            .then(sql!("AND account_id = ? ORDER BY cut_off DESC LIMIT 1", account));
        let Some(CardStatement { cut_off, due_date, payment, import_id }) = self.db.first(latest).await?
        else {
            return Ok(None);
        };
        let plans = sql!(
            "SELECT description, monthly_minor, remaining_minor FROM instalment_plans
             WHERE profile_id = ? AND account_id = ? AND import_id = ?",
            self.profile.id,
            account,
            import_id,
        );
        Ok(Some(CardBill { cut_off, due_date, payment, instalments: self.db.all(plans).await? }))
    }
}
