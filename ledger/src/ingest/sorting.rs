//! Giving each row its merchant, category and kind. The file's own column comes first, then the person's
//! rules, their past corrections and the built-in list. What is unsure stays uncategorised.

use std::collections::HashMap;

use lienzo_shared::{
    Money,
    domain::{
        books::{AccountType, CategoryId, Context, Kind},
        categories::{BuiltIn, CARD_PAYMENT, CASH, Categories, Category, OWNER_DRAW, TO_CASH, UNCATEGORIZED},
        records::{Account, Rule},
        untrusted::fold,
    },
    limits,
};
use lienzo_statements::{Row, merchants};

use super::{Entry, pairing::Pairable, part::Part, write::Posting};
use crate::{
    Books, Result,
    db::{from_row, sql},
    ids::new_id,
};

pub(super) struct Sorter {
    /// With those that this import will add.
    pub categories: Categories,
    pub new_categories: Vec<Category>,
    /// Each name met in a file's category column.
    labels: HashMap<String, CategoryId>,
    /// The longest pattern first, as it is the most specific.
    rules: Vec<Rule>,
    /// By merchant, and by whether money came in.
    corrections: HashMap<(String, bool), CategoryId>,
    pub keeps_cash: bool,
}

from_row! {
    /// A line whose category the person chose.
    struct Correction {
        merchant_key: String,
        amount_minor: Money,
        category_id: CategoryId,
    }
}

impl Sorter {
    pub async fn load(books: &Books) -> Result<Self> {
        let mut rules = books.rules().await?;
        rules.sort_by_key(|rule| std::cmp::Reverse(rule.pattern.len()));
        // The parts of a split say nothing about the merchant's next row.
        let corrected = sql!(
            "SELECT merchant_key, amount_minor, category_id FROM lines l WHERE profile_id = ? AND corrected = 1
             AND NOT EXISTS (SELECT 1 FROM lines o WHERE o.profile_id = l.profile_id
                             AND o.transaction_id = l.transaction_id AND o.position <> l.position)
             ORDER BY date",
            books.profile.id
        );
        let corrected = books.db.all::<Correction>(corrected).await?.into_iter();
        let mut corrections: HashMap<_, _> =
            corrected.map(|it| ((it.merchant_key, it.amount_minor.is_positive()), it.category_id)).collect();
        // A bare "SPEI enviado" names nobody.
        corrections.retain(|(merchant, _), _| !merchant.is_empty() && !merchants::is_transfer(merchant));
        let categories = books.categories().await?;
        Ok(Self {
            categories,
            new_categories: Vec::new(),
            labels: HashMap::new(),
            rules,
            corrections,
            keeps_cash: false,
        })
    }

    /// Finds or plans a category for each name in these rows. `false` if there are too many to be categories.
    pub fn learn_labels<'a>(&mut self, rows: impl Iterator<Item = &'a Row>) -> bool {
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

    pub fn posting(&self, part: &Part, index: usize) -> Posting {
        let (row, account) = (&part.rows()[index], &part.account);
        let given =
            part.feed.as_ref().map(|feed| &feed.entries[index]).filter(|entry| !entry.category.is_empty());
        let (entry, pairable) = given.map_or_else(|| self.sort(row, account), |entry| self.as_given(entry));
        let (id, fingerprint) = (part.transaction_id(index).0, Some(part.fingerprint(index).stored()));
        let mut posting = Posting { id, entry, fingerprint, note: None, pairable, split: Vec::new() };
        let Some(details) = row.details.as_deref() else { return posting };
        let entry = &mut posting.entry;
        posting.note = Some(details.note.clone()).filter(|note| !note.is_empty());
        entry.merchant = details.merchant.clone().unwrap_or(std::mem::take(&mut entry.merchant));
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
    fn as_given(&self, entry: &Entry) -> (Entry, Option<Pairable>) {
        let mut entry = entry.clone();
        if self.categories.get(&entry.category.as_str().into()).is_none() {
            entry.category = UNCATEGORIZED.into();
        }
        let pairable = fixed(&entry).filter(|_| entry.pair.is_none());
        (entry, pairable)
    }

    pub fn sort(&self, row: &Row, account: &Account) -> (Entry, Option<Pairable>) {
        let is_in = row.amount.is_positive();
        let (details, on_card) = (row.details.as_deref(), account.account_type == AccountType::CreditCard);
        let mut found = merchants::recognise(&row.description, is_in, on_card);
        if is_in && details.is_some_and(|details| details.kind == Some(Kind::Refund)) {
            // It gives back what the same party was paid.
            found = merchants::Recognised {
                is_refund: true,
                ..merchants::recognise(&row.description, false, on_card)
            };
        }
        // The person chose an app's categories, as they did not a bank's.
        let is_from_app = details.is_some_and(|details| details.merchant.is_some());
        let listed = self.for_account(found.category, is_in, account);
        let listed_kind = BuiltIn::find(listed).map_or(Kind::Expense, |category| category.kind);
        let chosen = self.chosen(row, &found.merchant, found.is_refund);
        let kind = match (chosen, chosen.map_or(listed_kind, |category| category.kind)) {
            (_, kind @ (Kind::Transfer | Kind::Financing)) => kind,
            // A bank's own label does not make a card payment spending.
            (Some(Category { own_name: Some(_), .. }), _) if listed == CARD_PAYMENT => Kind::Transfer,
            _ if !is_in => Kind::Expense,
            (Some(Category { own_name: None, id, .. }), Kind::Expense) if id.as_str() != OWNER_DRAW => {
                Kind::Refund
            }
            (Some(Category { own_name: Some(_), .. }), Kind::Expense) if is_from_app => Kind::Refund,
            (_, Kind::Expense) if found.is_refund => Kind::Refund,
            _ => Kind::Income,
        };
        let category = chosen.map_or(listed, |category| category.id.as_str());
        let is_labelled = chosen.is_some_and(|category| category.own_name.is_some());
        let pairable = match category {
            _ if kind == Kind::Transfer || category == OWNER_DRAW => {
                Some(if chosen.is_some() { Pairable::Fixed } else { Pairable::Transfer })
            }
            "payroll" | "salary" => Some(Pairable::Pay),
            _ if category == UNCATEGORIZED || is_labelled && listed == UNCATEGORIZED => {
                Pairable::by_wording(&row.description)
            }
            _ => None,
        };
        let entry = Entry {
            date: row.date,
            amount: row.amount,
            description: row.description.to_string(),
            merchant: if found.merchant.is_empty() {
                row.description.chars().take(40).collect()
            } else {
                found.merchant
            },
            category: category.to_owned(),
            kind,
            context: None,
            pair: None,
        };
        (entry, pairable)
    }

    /// The category that the person gave it, one way or another.
    fn chosen(&self, row: &Row, merchant: &str, is_refund: bool) -> Option<&Category> {
        let labelled = row.category.as_deref().and_then(|label| self.labels.get(label));
        let ruled = || {
            let description = if self.rules.is_empty() { return None } else { fold(&row.description) };
            self.rules.iter().find(|rule| description.contains(&rule.pattern)).map(|rule| &rule.category)
        };
        let corrected = || {
            let merchant = if self.corrections.is_empty() { return None } else { fold(merchant) };
            self.corrections.get(&(merchant, row.amount.is_positive() && !is_refund))
        };
        self.categories
            .get(labelled.filter(|id| id.as_str() != UNCATEGORIZED).or_else(ruled).or_else(corrected)?)
    }

    /// What the built-in list's category means in this account.
    fn for_account(&self, listed: Option<&'static str>, is_in: bool, account: &Account) -> &'static str {
        match (listed, account.account_type, account.context) {
            (Some(cost @ ("fees" | "interest" | "taxes" | "insurance")), ..) => cost,
            (_, AccountType::Loan, _) if !is_in => "financing",
            (_, AccountType::Loan, _) | (None, AccountType::Investment, _) => "transfer",
            (Some(CASH), ..) if self.keeps_cash => TO_CASH,
            (Some("housing"), _, Context::Business) => "premises",
            (Some("groceries"), _, Context::Business) => "supplies",
            (Some("payroll"), _, Context::Personal) | (None, ..) => UNCATEGORIZED,
            (Some(listed), ..) => listed,
        }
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
