//! Giving each row its merchant, category and kind. The file's own column comes first, then the person's
//! rules, their past corrections and the built-in list. What is unsure stays uncategorised.

use std::collections::HashMap;

use lienzo_shared::{
    Date, Money,
    domain::{
        books::{AccountType, CategoryId, Context, Kind},
        categories::{BuiltIn, CARD_PAYMENT, CASH, Categories, Category, OWNER_DRAW, TO_CASH, UNCATEGORIZED},
        records::Account,
        rules::Actions,
        tags::retagged,
        untrusted::fold,
    },
    limits,
};
use lienzo_statements::{
    Row,
    merchants::{self, Columns, Party, Reading, Setting},
};

use super::{Entry, pairing::Pairable, part::Part, write::Posting};
use crate::{
    Books, Result,
    db::{from_row, sql},
    ids::new_id,
    records::{
        payees::PayeeNames,
        rules::{Rulebook, Subject},
    },
};

/// The version of the way in which rows are sorted. Raising it offers every household to sort its imports again.
pub(crate) const SORTING: i64 = 1;

pub(crate) struct Sorter {
    /// With those that this import will add.
    pub(super) categories: Categories,
    pub(super) new_categories: Vec<Category>,
    /// Each name met in a file's category column.
    labels: HashMap<String, CategoryId>,
    rules: Rulebook,
    names: PayeeNames,
    /// By payee, and by whether money came in.
    corrections: HashMap<(String, bool), CategoryId>,
    pub(super) keeps_cash: bool,
}

/// A row, sorted.
pub(crate) struct Found {
    pub entry: Entry,
    pub pairable: Option<Pairable>,
    tags: Vec<String>,
}

from_row! {
    /// A transaction whose category the person chose.
    struct Correction {
        merchant_key: String,
        description: String,
        amount_minor: Money,
        category_id: CategoryId,
        // The version that gave it its payee, unless it was typed in.
        sorting: Option<i64>,
    }
}

impl Sorter {
    pub async fn load(books: &Books) -> Result<Self> {
        // The parts of a split say nothing about the payee's next row.
        let corrected = sql!(
            "SELECT l.merchant_key, t.description, l.amount_minor, l.category_id,
                    (SELECT i.sorting FROM imports i WHERE i.profile_id = t.profile_id AND i.id = t.import_id) AS sorting
             FROM lines l CROSS JOIN transactions t WHERE l.profile_id = ? AND l.corrected = 1
               AND t.profile_id = l.profile_id AND t.id = l.transaction_id AND t.amount_minor = l.amount_minor ORDER BY l.date",
            books.profile.id
        );
        let (names, mut corrections) = (books.payee_names().await?, HashMap::new());
        for Correction { merchant_key, description, amount_minor, category_id, sorting } in
            books.db.all(corrected).await?
        {
            let is_in = amount_minor.is_positive();
            // The row may bear the name that an earlier Lienzo gave it, or one that the person typed over it.
            let read = sorting.map(|_| merchants::read(&description, Setting::new(is_in)));
            let is_nameless = read
                .as_ref()
                .is_some_and(|read| read.party == Party::Nobody && merchants::names_nobody(&read.payee));
            let keys = read.map(|read| fold(&names.of(read.payee))).into_iter().chain([merchant_key]);
            let keys = keys.filter(|key| !is_nameless && !merchants::names_nobody(key));
            corrections.extend(keys.map(|key| ((key, is_in), category_id.clone())));
        }
        let accounts = books.accounts().await?;
        Ok(Self {
            categories: books.categories().await?,
            new_categories: Vec::new(),
            labels: HashMap::new(),
            rules: books.rulebook(books.sorting_rules().await?).await?,
            names,
            corrections,
            keeps_cash: accounts
                .iter()
                .any(|account| account.account_type == AccountType::Cash && !account.closed),
        })
    }

    /// Finds or plans a category for each name in these rows. `false` if there are too many to be categories.
    pub(super) fn learn_labels<'a>(&mut self, rows: impl Iterator<Item = &'a Row>) -> bool {
        let mut sums = HashMap::<&str, Money>::new();
        for row in rows {
            let parts = row
                .details
                .iter()
                .flat_map(|details| &details.parts)
                .map(|part| (part.category.as_str(), part.amount));
            for (label, amount) in parts.chain(row.category.as_deref().map(|label| (label, row.amount))) {
                *sums.entry(label).or_default() += amount;
            }
            if sums.len() > limits::FILE_CATEGORIES {
                return false;
            }
        }
        if self.new_categories.len() > limits::FILE_CATEGORIES {
            return sums.is_empty();
        }
        let mut sums: Vec<_> = sums.into_iter().filter(|(label, _)| !label.is_empty()).collect();
        sums.sort();
        for (label, sum) in sums {
            let name = label.chars().take(limits::NAME_CHARS).collect::<String>().trim_end().to_owned();
            let id = self
                .categories
                .named(&name)
                .or_else(|| self.categories.named(name.trim_end_matches('.')))
                .map(|known| known.id.clone())
                .unwrap_or_else(|| {
                    let category = Category {
                        id: CategoryId(new_id("cat")),
                        kind: usual_kind(&name, sum),
                        own_name: Some(name),
                    };
                    self.categories.0.push(category.clone());
                    self.new_categories.push(category.clone());
                    category.id
                });
            self.labels.insert(label.to_owned(), id);
        }
        true
    }

    pub(super) fn posting(&self, part: &Part, index: usize) -> Posting {
        let (row, account) = (&part.rows()[index], &part.account);
        let given = part
            .feed
            .as_ref()
            .and_then(|feed| feed.entries.get(index))
            .filter(|entry| !entry.category.is_empty());
        let sort = || self.sort(row, part.parsed.columns_of(row), account);
        let Found { entry, pairable, tags } = given.map_or_else(sort, |entry| self.as_given(entry));
        let (id, fingerprint) = (part.transaction_id(index).0, Some(part.fingerprint(index).stored()));
        let note = row.details.as_deref().map_or("", |details| &details.note);
        let note = if tags.is_empty() { note.to_owned() } else { retagged(note, &tags, &[]) };
        let note = Some(note).filter(|note| !note.is_empty());
        let mut posting = Posting { id, entry, fingerprint, note, pairable, split: Vec::new() };
        let Some(details) = row.details.as_deref() else { return posting };
        let entry = &mut posting.entry;
        let category = |label| self.labels.get(label).cloned().unwrap_or_else(|| UNCATEGORIZED.into());
        let context = |own: Context| if part.is_export() { own } else { account.context };
        posting.split =
            details.parts.iter().map(|it| (it.amount, category(&it.category), context(it.context))).collect();
        if let Some((_, first, _)) = posting.split.first() {
            let usual = self
                .categories
                .get(first)
                .map(|category| category.kind)
                .filter(|&kind| kind == Kind::Expense);
            entry.kind = details
                .kind
                .unwrap_or(first.kind_of(usual.unwrap_or(Kind::Income), row.amount.is_positive()));
            entry.category = first.as_str().to_owned();
            posting.pairable = fixed(entry);
        }
        posting
    }

    /// A source that has sorted a row has the last word.
    fn as_given(&self, entry: &Entry) -> Found {
        let mut entry = Entry { merchant: self.names.of(entry.merchant.clone()), ..entry.clone() };
        if self.categories.get(&entry.category.as_str().into()).is_none() {
            entry.category = UNCATEGORIZED.into();
        }
        Found { pairable: fixed(&entry).filter(|_| entry.pair.is_none()), entry, tags: Vec::new() }
    }

    /// A transaction that is in the books, as if it came now.
    pub fn sort_stored(&self, date: Date, amount: Money, description: &str, account: &Account) -> Found {
        self.sort(&Row::new(0, date, amount, description), Columns::default(), account)
    }

    fn sort(&self, row: &Row, columns: Columns, account: &Account) -> Found {
        let (is_in, details) = (row.amount.is_positive(), row.details.as_deref());
        // A refund gives back what the same party was paid.
        let is_marked_refund = is_in && details.is_some_and(|details| details.kind == Some(Kind::Refund));
        let setting =
            Setting::new(is_in && !is_marked_refund).in_account(account.account_type, account.context);
        let mut read = merchants::read(&row.description, setting.with_columns(columns));
        let is_refund = read.is_refund || is_marked_refund;
        // The person chose an app's names and categories, as they did not a bank's.
        let from_app = details.and_then(|details| details.merchant.clone());
        let is_from_app = from_app.is_some();
        let payee = self.names.of(from_app.unwrap_or(std::mem::take(&mut read.payee)));
        let ruled = self.ruled(row, &payee, account);
        let payee = if ruled.payee.is_empty() { payee } else { ruled.payee };
        let context = ruled.context.unwrap_or(account.context);

        let labelled = row.category.as_deref().and_then(|label| self.labels.get(label));
        let corrected = || match self.corrections.is_empty() {
            true => None,
            false => self.corrections.get(&(fold(&payee), is_in && !is_refund)),
        };
        let can_be = |id: &&CategoryId| id.as_str() != OWNER_DRAW || is_in == (context == Context::Personal);
        let own = ruled.category.as_ref().filter(can_be).or_else(|| corrected().filter(can_be));
        let chosen =
            labelled.filter(|id| id.as_str() != UNCATEGORIZED).or(own).and_then(|id| self.categories.get(id));
        let listed = self.for_account(read.category, is_in, account);
        let listed_kind = BuiltIn::find(listed).map_or(Kind::Expense, |category| category.kind);
        let kind = match (chosen, chosen.map_or(listed_kind, |category| category.kind)) {
            (_, kind @ (Kind::Transfer | Kind::Financing)) => kind,
            // A bank's own label does not make a card payment spending.
            (Some(Category { own_name: Some(_), .. }), _) if listed == CARD_PAYMENT => Kind::Transfer,
            _ if !is_in => Kind::Expense,
            (Some(Category { own_name: None, id, .. }), Kind::Expense) if id.as_str() != OWNER_DRAW => {
                Kind::Refund
            }
            (Some(Category { own_name: Some(_), .. }), Kind::Expense) if is_from_app => Kind::Refund,
            (_, Kind::Expense) if is_refund => Kind::Refund,
            _ => Kind::Income,
        };
        let category = chosen.map_or(listed, |category| category.id.as_str());
        let pairable = match chosen {
            _ if kind == Kind::Transfer || category == OWNER_DRAW => {
                Some(if chosen.is_some() { Pairable::Fixed } else { Pairable::Transfer })
            }
            Some(Category { own_name: None, .. }) => {
                ["payroll", "salary"].contains(&category).then_some(Pairable::Pay)
            }
            Some(_) if listed != UNCATEGORIZED => None,
            _ => pairable(&read, listed, &row.description),
        };
        let entry = Entry {
            date: row.date,
            amount: row.amount,
            description: row.description.to_string(),
            merchant: if payee.is_empty() { row.description.chars().take(40).collect() } else { payee },
            category: category.to_owned(),
            kind,
            context: ruled.context,
            pair: None,
        };
        Found { entry, pairable, tags: ruled.tags }
    }

    fn ruled(&self, row: &Row, payee: &str, account: &Account) -> Actions {
        if self.rules.0.is_empty() {
            return Actions::default();
        }
        let (description, payee) = (fold(&row.description), fold(payee));
        self.rules.actions(&Subject {
            description: &description,
            payee: &payee,
            amount: row.amount,
            account: &account.id,
        })
    }

    /// Of a stored payee and the one that its description gives now. A name that the person gave stays.
    pub fn better_name(&self, stored: String, found: String) -> String {
        if self.names.was_given(&stored) { stored } else { found }
    }

    /// What the built-in list's category means in this account.
    fn for_account(&self, listed: Option<&'static str>, is_in: bool, account: &Account) -> &'static str {
        match (listed, account.account_type) {
            (Some(cost @ ("fees" | "interest" | "taxes" | "insurance")), ..) => cost,
            (_, AccountType::Loan) if !is_in => "financing",
            (_, AccountType::Loan) | (None, AccountType::Investment) => "transfer",
            (Some(CASH), ..) if self.keeps_cash => TO_CASH,
            (None, ..) => UNCATEGORIZED,
            (Some(listed), ..) => listed,
        }
    }
}

/// Any transfer may be with the owner, whatever its concept says that it is for.
fn pairable(read: &Reading, listed: &str, description: &str) -> Option<Pairable> {
    match read.party {
        Party::Person | Party::Company if read.is_transfer => Some(Pairable::Named),
        _ if ["payroll", "salary"].contains(&listed) => Some(Pairable::Pay),
        Party::Merchant => None,
        _ if ["fees", "taxes"].contains(&listed) => None,
        _ if read.is_transfer => Some(Pairable::Sent),
        _ => Pairable::by_wording(description).filter(|_| listed == UNCATEGORIZED),
    }
}

fn fixed(entry: &Entry) -> Option<Pairable> {
    (entry.kind == Kind::Transfer || entry.category == OWNER_DRAW).then_some(Pairable::Fixed)
}

/// The kind of a category that a file brings, from its name or else from which way its money goes.
fn usual_kind(name: &str, sum: Money) -> Kind {
    match merchants::recognise(name, false, false).category {
        Some("transfer" | CARD_PAYMENT) => Kind::Transfer,
        _ if sum.is_positive() => Kind::Income,
        _ => Kind::Expense,
    }
}
