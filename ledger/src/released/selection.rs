//! The selection as it was released. Programs build it field by field, so it cannot gain one.

use std::borrow::Cow;

use jiff::civil::Weekday;
use lienzo_shared::{
    Money, Period,
    domain::{
        books::{AccountId, CategoryId, Context, ContextView, Kind, TransactionId},
        records::{Account, StatedBalance},
    },
};

pub use crate::query::selection::Valuation;
use crate::{
    Books, Result,
    query::selection::{Selection as Current, Selects},
};

/// Declares the struct, and the two conversions, from the fields that both selections have.
macro_rules! released {
    ($($field:ident: $type:ty,)+) => {
        #[derive(Debug, Clone, PartialEq)]
        pub struct Selection {
            $(pub $field: $type,)+
            pub weekday: Option<Weekday>,
        }

        fn released(current: Current) -> Selection {
            Selection { $($field: current.$field,)+ weekday: current.weekdays.first().copied() }
        }

        impl Selects for Selection {
            fn selection(&self) -> Cow<'_, Current> {
                let Self { $($field,)+ weekday } = self.clone();
                Cow::Owned(Current { $($field,)+ weekdays: Vec::from_iter(weekday), ..Current::everything(self.period) })
            }
        }
    };
}

released! {
    period: Period,
    context: Option<Context>,
    kinds: Vec<Kind>,
    categories: Vec<CategoryId>,
    without_categories: Vec<CategoryId>,
    accounts: Vec<AccountId>,
    merchant: Option<String>,
    merchant_keys: Vec<String>,
    text: Option<String>,
    min_amount: Option<Money>,
    max_amount: Option<Money>,
    transactions: Vec<TransactionId>,
    valuation: Valuation,
}

impl Selection {
    pub fn of(view: ContextView, period: Period) -> Self {
        released(Current::of(view, period))
    }

    pub fn everything(period: Period) -> Self {
        released(Current::everything(period))
    }

    pub fn during(&self, period: Period) -> Self {
        released(self.selection().during(period))
    }

    pub fn income(&self) -> Self {
        released(self.selection().income())
    }

    pub fn spending(&self) -> Self {
        released(self.selection().spending())
    }

    pub fn in_category(&self, category: CategoryId) -> Self {
        released(self.selection().in_category(category))
    }

    pub fn without(&self, category: &str) -> Self {
        released(self.selection().without(category))
    }
}

#[derive(Debug, Clone)]
pub struct Balance {
    pub stated: StatedBalance,
    pub since: Selection,
    pub moved: Money,
    pub withdrawn: Option<(Selection, Money)>,
}

impl Balance {
    pub fn amount(&self) -> Money {
        self.stated.amount + self.moved + self.withdrawn.as_ref().map_or(Money::ZERO, |(_, amount)| *amount)
    }
}

#[doc(hidden)]
impl Books {
    pub async fn balance(&self, account: &Account) -> Result<Option<Balance>> {
        Ok(self.balance_of(account).await?.map(|balance| Balance {
            stated: balance.stated,
            since: released(balance.since),
            moved: balance.moved,
            withdrawn: balance.withdrawn.map(|(lines, amount)| (released(lines), amount)),
        }))
    }
}
