//! Which lines a figure is about. A total and the rows behind it come from the same selection, so they
//! cannot disagree.

use jiff::civil::Weekday;
use lienzo_shared::{
    Currency, Money, Period,
    domain::{
        books::{AccountId, CategoryId, Context, ContextView, Kind, TransactionId},
        categories::OWNER_DRAW,
        untrusted::fold,
    },
};

use crate::{
    Books,
    db::{Sql, sql},
};

/// A line is selected when it meets every part. An empty list leaves that part open.
#[derive(Debug, Clone, PartialEq)]
pub struct Selection {
    pub period: Period,
    pub context: Option<Context>,
    pub kinds: Vec<Kind>,
    pub categories: Vec<CategoryId>,
    pub without_categories: Vec<CategoryId>,
    pub accounts: Vec<AccountId>,
    /// Part of the merchant's name.
    pub merchant: Option<String>,
    /// Whole merchants, by the keys that sums are grouped under.
    pub merchant_keys: Vec<String>,
    /// Part of the description, the note or the merchant's name.
    pub text: Option<String>,
    /// Bounds on the size of the amount, whatever its sign.
    pub min_amount: Option<Money>,
    pub max_amount: Option<Money>,
    pub weekday: Option<Weekday>,
    pub transactions: Vec<TransactionId>,
    pub valuation: Valuation,
}

/// Which of a line's amounts counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Valuation {
    /// In the profile's currency. Lines with no rate are left out.
    Base,
    /// In the account's currency: for sums within one account, and for lists.
    Own,
    /// Only the lines of this currency that have no rate, in that currency.
    Unconverted(Currency),
}

impl Selection {
    /// What a view shows. The owner's draw is absent where both contexts are shown together.
    pub fn of(view: ContextView, period: Period) -> Self {
        let without_categories = if view == ContextView::All { vec![OWNER_DRAW.into()] } else { Vec::new() };
        Self { context: view.only(), without_categories, ..Self::everything(period) }
    }

    /// Every line of a period.
    pub fn everything(period: Period) -> Self {
        Self {
            period,
            context: None,
            kinds: Vec::new(),
            categories: Vec::new(),
            without_categories: Vec::new(),
            accounts: Vec::new(),
            merchant: None,
            merchant_keys: Vec::new(),
            text: None,
            min_amount: None,
            max_amount: None,
            weekday: None,
            transactions: Vec::new(),
            valuation: Valuation::Base,
        }
    }

    pub fn during(&self, period: Period) -> Self {
        Self { period, ..self.clone() }
    }

    pub fn income(&self) -> Self {
        Self { kinds: vec![Kind::Income], ..self.clone() }
    }

    /// Expenses, less their refunds.
    pub fn spending(&self) -> Self {
        Self { kinds: vec![Kind::Expense, Kind::Refund], ..self.clone() }
    }

    pub fn in_category(&self, category: CategoryId) -> Self {
        Self { categories: vec![category], ..self.clone() }
    }

    pub fn without(&self, category: &str) -> Self {
        let mut narrower = self.clone();
        narrower.without_categories.push(category.into());
        narrower
    }

    /// The column of the amount that counts.
    pub(crate) fn amount(&self) -> Sql {
        match self.valuation {
            Valuation::Base => sql!("l.base_minor"),
            Valuation::Own | Valuation::Unconverted(_) => sql!("l.amount_minor"),
        }
    }

    /// It asks nothing of a line that the monthly totals do not keep apart.
    pub(crate) fn fits_monthly_totals(&self) -> bool {
        let Self {
            period: _,
            context: _,
            kinds: _,
            categories: _,
            without_categories: _,
            accounts: _,
            valuation: _,
            merchant,
            merchant_keys,
            text,
            min_amount,
            max_amount,
            weekday,
            transactions,
        } = self;
        let by_name =
            merchant.is_some() || text.is_some() || !merchant_keys.is_empty() || !transactions.is_empty();
        !by_name && min_amount.is_none() && max_amount.is_none() && weekday.is_none()
    }

    /// A condition on `lines l`, or on `monthly_totals l` where it fits them.
    pub(crate) fn condition(&self, books: &Books) -> Sql {
        let mut all =
            books.visible().then(sql!("AND l.date BETWEEN ? AND ?", self.period.from, self.period.to));
        let size = || sql!("ABS(COALESCE(l.base_minor, l.amount_minor))");
        let parts = [
            self.context.map(|context| sql!("l.context = ?", context)),
            among(sql!("l.kind IN"), &self.kinds),
            among(sql!("l.category_id IN"), &self.categories),
            among(sql!("l.category_id NOT IN"), &self.without_categories),
            among(sql!("l.account_id IN"), &self.accounts),
            self.merchant.as_deref().map(|part| {
                let named = sql!("AND merchant_key LIKE ? ESCAPE '!')", containing(part));
                sql!("l.merchant_key IN (").then(books.merchant_keys()).then(named)
            }),
            among(sql!("l.merchant_key IN"), &self.merchant_keys),
            self.text.as_deref().map(containing).map(|pattern| {
                sql!(
                    "(l.merchant_key LIKE ? ESCAPE '!' OR EXISTS (SELECT 1 FROM transactions s
                      WHERE s.profile_id = l.profile_id AND s.id = l.transaction_id AND s.search LIKE ? ESCAPE '!'))",
                    pattern,
                    pattern,
                )
            }),
            among(sql!("l.transaction_id IN"), &self.transactions),
            self.min_amount.map(|least| size().then(sql!(">= ?", least))),
            self.max_amount.map(|most| size().then(sql!("<= ?", most))),
            self.weekday.map(|day| {
                sql!(books.db.dialect.weekday()).then(sql!("= ?", day.to_sunday_zero_offset().to_string()))
            }),
            match self.valuation {
                Valuation::Base => Some(sql!("l.base_minor IS NOT NULL")),
                Valuation::Own => None,
                Valuation::Unconverted(currency) => Some(sql!("l.base_minor IS NULL AND l.currency = ?", currency)),
            },
        ];
        for part in parts.into_iter().flatten() {
            all.push(sql!("AND").then(part));
        }
        all
    }
}

fn among<T: crate::db::Bind>(test: Sql, values: &[T]) -> Option<Sql> {
    (!values.is_empty()).then(|| test.then(Sql::list(values)))
}

/// A LIKE pattern in which the person's own `%` and `_` stand for themselves.
pub(crate) fn containing(part: &str) -> String {
    format!("%{}%", fold(part).replace('!', "!!").replace('%', "!%").replace('_', "!_"))
}
