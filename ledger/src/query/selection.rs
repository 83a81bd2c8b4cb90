//! Which lines a figure is about. A total and the rows behind it come from the same selection, so they
//! cannot disagree.

use std::borrow::Cow;

use jiff::civil::Weekday;
use lienzo_shared::{
    Currency, Money, Period,
    domain::{
        books::{AccountId, CategoryId, Context, ContextView, Kind, TransactionId},
        categories::OWNER_DRAW,
    },
};

use super::wordings::{containing, is_telling};
use crate::{
    Books,
    db::{Sql, sql},
};

/// A line is selected when it meets every part. An empty list leaves that part open.
#[derive(Debug, Clone, PartialEq)]
pub struct Selection {
    pub period: Period,
    pub without_periods: Vec<Period>,
    pub context: Option<Context>,
    pub kinds: Vec<Kind>,
    pub categories: Vec<CategoryId>,
    pub without_categories: Vec<CategoryId>,
    pub accounts: Vec<AccountId>,
    pub without_accounts: Vec<AccountId>,
    /// Part of the merchant's name.
    pub merchant: Option<String>,
    /// Whole merchants, by the keys that sums are grouped under.
    pub merchant_keys: Vec<String>,
    /// Part of the description, the note or the merchant's name.
    pub text: Option<String>,
    /// The same, for each of these.
    pub words: Vec<String>,
    /// Parts of merchants' names.
    pub without_merchants: Vec<String>,
    pub without_texts: Vec<String>,
    /// A line must also be of one of these.
    pub subjects: Vec<Subject>,
    /// A line must have all of these.
    pub tags: Vec<String>,
    /// Only money that leaves an account.
    pub only_out: bool,
    /// Only transactions that are matched to no invoice.
    pub without_invoice: bool,
    /// Bounds on the size of the amount, whatever its sign.
    pub min_amount: Option<Money>,
    pub max_amount: Option<Money>,
    pub weekdays: Vec<Weekday>,
    pub transactions: Vec<TransactionId>,
    pub valuation: Valuation,
}

/// One of several things that a line may be about.
#[derive(Debug, Clone, PartialEq)]
pub enum Subject {
    Categories(Vec<CategoryId>),
    /// Part of the merchant's name.
    Merchant(String),
    MerchantKeys(Vec<String>),
    Text(String),
    /// Bounds on the size of the line, or of the transaction that it is part of.
    Amount(Money, Money),
}

/// A [`Selection`], or the smaller one that a release made public.
pub trait Selects: Sync {
    fn selection(&self) -> Cow<'_, Selection>;
}

impl Selects for Selection {
    fn selection(&self) -> Cow<'_, Selection> {
        Cow::Borrowed(self)
    }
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
            words: Vec::new(),
            min_amount: None,
            max_amount: None,
            without_periods: Vec::new(),
            without_accounts: Vec::new(),
            without_merchants: Vec::new(),
            without_texts: Vec::new(),
            subjects: Vec::new(),
            tags: Vec::new(),
            only_out: false,
            without_invoice: false,
            weekdays: Vec::new(),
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

    /// A line's date, to sort by. SQLite would rather read every line in the order of its index than sort the few that
    /// have a text, so there it is given as an expression.
    pub(crate) fn date(&self) -> Sql {
        sql!(if self.text.iter().chain(&self.words).any(|part| is_telling(part)) {
            "l.date || ''"
        } else {
            "l.date"
        })
    }

    /// It asks nothing of a line that the monthly totals do not keep apart.
    pub fn fits_monthly_totals(&self) -> bool {
        let cuts_months = self.without_periods.iter().any(|days| days.whole_months().is_none());
        self.fits_daily_totals() && self.weekdays.is_empty() && !cuts_months
    }

    pub(super) fn fits_daily_totals(&self) -> bool {
        let Self {
            period: _,
            context: _,
            kinds: _,
            categories: _,
            without_categories: _,
            accounts: _,
            valuation: _,
            without_accounts: _,
            without_periods: _,
            weekdays: _,
            merchant,
            merchant_keys,
            text,
            words,
            without_merchants,
            without_texts,
            subjects,
            tags,
            only_out,
            without_invoice,
            min_amount,
            max_amount,
            transactions,
        } = self;
        let lists = [
            merchant_keys.len(),
            without_merchants.len(),
            without_texts.len(),
            subjects.len(),
            tags.len(),
            words.len(),
        ];
        let by_name = merchant.is_some() || text.is_some() || lists != [0; 6];
        let by_amount = *only_out || min_amount.is_some() || max_amount.is_some();
        !by_name && !by_amount && !without_invoice && transactions.is_empty()
    }

    /// A condition on `lines l`, or on `daily_totals l` or `monthly_totals l` where it fits them.
    pub(crate) fn condition(&self, books: &Books) -> Sql {
        self.condition_between(books, sql!("? AND ?", self.period.from, self.period.to))
    }

    /// The same for a part of its period, given as the first day `AND` the last.
    pub(super) fn condition_between(&self, books: &Books, days: Sql) -> Sql {
        let mut all = books.visible().then(sql!("AND l.date BETWEEN")).then(days);
        let size = || sql!("ABS(COALESCE(l.base_minor, l.amount_minor))");
        let left_out = (self.without_periods.iter())
            .map(|days| sql!("l.date BETWEEN ? AND ?", days.from, days.to))
            .chain(self.without_merchants.iter().map(|part| at_merchant(books, part)))
            .chain(self.without_texts.iter().map(|part| books.with_text(self.period, part, &[])));
        let weekdays: Vec<_> =
            self.weekdays.iter().map(|day| day.to_sunday_zero_offset().to_string()).collect();
        let parts = [
            self.context.map(|context| sql!("l.context = ?", context)),
            among(sql!("l.kind IN"), &self.kinds),
            among(sql!("l.category_id IN"), &self.categories),
            among(sql!("l.category_id NOT IN"), &self.without_categories),
            among(sql!("l.account_id IN"), &self.accounts),
            among(sql!("l.account_id NOT IN"), &self.without_accounts),
            self.merchant.as_deref().map(|part| at_merchant(books, part)),
            among(sql!("l.merchant_key IN"), &self.merchant_keys),
            self.text.as_deref().map(|part| books.with_text(self.period, part, &self.without_merchants)),
            any_of(self.subjects.iter().filter_map(|subject| subject.condition(books, self.period))),
            any_of(left_out).map(|any| sql!("NOT").then(any)),
            self.only_out.then(|| sql!("l.amount_minor < 0")),
            self.without_invoice
                .then(|| sql!("l.transaction_id NOT IN (").then(books.with_invoices()).then(sql!(")"))),
            among(sql!("l.transaction_id IN"), &self.transactions),
            self.min_amount.map(|least| size().then(sql!(">= ?", least))),
            self.max_amount.map(|most| size().then(sql!("<= ?", most))),
            among(sql!(books.db.dialect.weekday()).then(sql!("IN")), &weekdays),
            match self.valuation {
                Valuation::Base => Some(sql!("l.base_minor IS NOT NULL")),
                Valuation::Own => None,
                Valuation::Unconverted(currency) => {
                    Some(sql!("l.base_minor IS NULL AND l.currency = ?", currency))
                }
            },
        ];
        let words = self.words.iter().map(|word| books.with_text(self.period, word, &[]));
        for part in
            parts.into_iter().flatten().chain(words).chain(self.tags.iter().map(|tag| tagged(books, tag)))
        {
            all.push(sql!("AND").then(part));
        }
        all
    }
}

impl Books {
    /// A query for the ids of the transactions that are matched to an invoice, or seem to pay one.
    pub(crate) fn with_invoices(&self) -> Sql {
        sql!(
            "SELECT transaction_id FROM invoice_links WHERE profile_id = ? AND state <> 'refused'",
            self.profile.id
        )
    }

    /// A query for the ids of the transactions that are split.
    pub(super) fn splits(&self) -> Sql {
        sql!("SELECT transaction_id FROM lines WHERE profile_id = ? AND position = 1", self.profile.id)
    }
}

impl Subject {
    fn condition(&self, books: &Books, period: Period) -> Option<Sql> {
        match self {
            Self::Categories(ids) => among(sql!("l.category_id IN"), ids),
            Self::Merchant(part) => Some(at_merchant(books, part)),
            Self::MerchantKeys(keys) => among(sql!("l.merchant_key IN"), keys),
            Self::Text(part) => Some(books.with_text(period, part, &[])),
            Self::Amount(least, most) => Some(
                sql!("ABS(l.amount_minor) BETWEEN ? AND ? OR l.transaction_id IN (", least, most)
                    .then(sql!(
                        "SELECT id FROM transactions WHERE profile_id = ? AND id IN (",
                        books.profile.id
                    ))
                    .then(books.splits())
                    .then(sql!(") AND ABS(amount_minor) BETWEEN ? AND ?)", least, most)),
            ),
        }
    }
}

fn at_merchant(books: &Books, part: &str) -> Sql {
    let named = sql!("AND merchant_key LIKE ? ESCAPE '!')", containing(part));
    sql!("l.merchant_key IN (").then(books.merchant_keys()).then(named)
}

/// The tag may come with its `#` or without.
fn tagged(books: &Books, tag: &str) -> Sql {
    let word = containing(&format!("#{}", tag.trim().trim_start_matches('#')));
    let has_it =
        sql!("AND ' ' || search || ' ' LIKE ? ESCAPE '!')", format!("% {} %", &word[1..word.len() - 1]));
    sql!("l.transaction_id IN (").then(books.with_tags("SELECT id")).then(has_it)
}

fn any_of(conditions: impl Iterator<Item = Sql>) -> Option<Sql> {
    let conditions: Vec<_> = conditions.collect();
    (!conditions.is_empty()).then(|| sql!("(").then(Sql::separated(conditions, " OR")).then(sql!(")")))
}

fn among<T: crate::db::Bind>(test: Sql, values: &[T]) -> Option<Sql> {
    (!values.is_empty()).then(|| test.then(Sql::list(values)))
}
