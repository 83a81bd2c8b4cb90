//! Matches words to the books' own categories, merchants, accounts and goals.

use std::{
    collections::HashSet,
    ops::Range,
    sync::{Arc, Mutex, PoisonError},
};

use lienzo_shared::{
    Lang,
    domain::{
        books::{AccountId, AccountType, CategoryId, GoalId},
        untrusted::fold,
    },
    limits,
};
use serde::{Deserialize, Serialize};

use super::{
    lexicon::{LEXICON, Meaning, PHRASE_WORDS},
    synonyms::{Group, Phrase, SYNONYMS, key},
    words::{Word, quote, split},
};
use crate::book_names::{BookNames, Category, Merchant};

/// A way to narrow the transactions.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Filter {
    Categories(Vec<CategoryId>),
    /// Their whole names, and the part that they and no other merchant share, if there is one.
    Merchants {
        names: Vec<String>,
        part: Option<String>,
    },
    Accounts(Vec<AccountId>),
    Text(String),
}

/// Something that a question names, with all that it could be.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Name {
    pub said: String,
    /// Likeliest first.
    pub guesses: Vec<Filter>,
    /// More than was asked for: to ask back about, when no guess has transactions.
    pub wider: Option<Filter>,
    pub accounts: Vec<AccountId>,
    pub goal: Option<GoalId>,
    /// The types of account that it is a word for, whether or not the books have one.
    pub account_types: Vec<AccountType>,
    /// The books or the synonyms have it.
    pub known: bool,
    /// It stands where a name belongs. An unknown word anywhere else may be no name at all.
    pub placed: bool,
    /// "y", "o" or "contra" ties it to the name before.
    pub linked: bool,
    /// Beside another name, it only says what that one sells: "viajes de Uber".
    pub is_carrier: bool,
}

/// Merchants that a label lists by name.
const LISTED_MERCHANTS: usize = 5;

impl Filter {
    pub fn label(&self, books: &BookNames, lang: Lang) -> String {
        let names: Vec<String> = match self {
            Self::Categories(ids) => {
                ids.iter().filter_map(|id| Some(books.category(id)?.label(lang).into())).collect()
            }
            Self::Accounts(ids) => {
                ids.iter().filter_map(|id| Some(books.account(id)?.name.clone())).collect()
            }
            Self::Merchants { names, part: Some(part) } if names.len() > 1 => vec![part.clone()],
            Self::Merchants { names, .. } => names.iter().take(LISTED_MERCHANTS).cloned().collect(),
            Self::Text(text) => vec![text.clone()],
        };
        lang.list(&names)
    }

    pub fn is_account(&self) -> bool {
        matches!(self, Self::Accounts(_))
    }

    /// What either selects, if they are of one sort. Else this one.
    pub fn joined(self, more: Self) -> Self {
        match (self, more) {
            (Self::Categories(ids), Self::Categories(more)) => Self::Categories([ids, more].concat()),
            (Self::Accounts(ids), Self::Accounts(more)) => Self::Accounts([ids, more].concat()),
            (Self::Merchants { names, part }, Self::Merchants { names: more, .. }) => {
                Self::Merchants { names: [names, more].concat(), part }
            }
            (own, _) => own,
        }
    }

    /// The categories or merchants that both have, if there are any.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        fn common<T: Clone + PartialEq>(one: &[T], other: &[T]) -> Option<Vec<T>> {
            Some(one.iter().filter(|it| other.contains(it)).cloned().collect::<Vec<_>>())
                .filter(|it| !it.is_empty())
        }
        match (self, other) {
            (Self::Categories(one), Self::Categories(other)) => common(one, other).map(Self::Categories),
            (Self::Merchants { names: one, .. }, Self::Merchants { names: other, .. }) => {
                common(one, other).map(|names| Self::Merchants { names, part: None })
            }
            _ => None,
        }
    }
}

impl Name {
    pub fn may_be(&self, category: &str) -> bool {
        self.guesses
            .iter()
            .any(|guess| matches!(guess, Filter::Categories(ids) if ids.contains(&category.into())))
    }

    pub fn is_salary(&self) -> bool {
        self.may_be("salary")
    }

    /// Where it may be a salary, it is no payroll.
    pub fn keep_own_pay(&mut self) {
        let is_salary = self.is_salary();
        let is_payroll =
            |guess: &Filter| matches!(guess, Filter::Categories(ids) if ids.contains(&"payroll".into()));
        self.guesses.retain(|guess| !(is_salary && is_payroll(guess)));
    }

    /// "Crédito educativo".
    pub fn is_a_loan(&self) -> bool {
        self.known
            && fold(&self.said).split(' ').any(|word| ["credito", "prestamo", "loan"].contains(&word))
            && !self.account_types.contains(&AccountType::CreditCard)
    }

    pub fn is_cash(&self) -> bool {
        self.may_be("cash")
    }

    /// How many merchants it likeliest stands for.
    pub fn merchants(&self) -> usize {
        if let Some(Filter::Merchants { names, .. }) = self.guesses.first() { names.len() } else { 0 }
    }

    pub fn is_account(&self) -> bool {
        !self.accounts.is_empty() || !self.account_types.is_empty()
    }
}

/// A name from the books, cut into words.
struct Label {
    words: Vec<Word>,
    key: String,
    /// Where each word starts in `key`, and where the last ends.
    edges: Vec<usize>,
}

impl Label {
    fn new(name: &str) -> Self {
        let words = split(name);
        let (mut whole, mut edges) = (String::new(), vec![0]);
        for word in &words {
            whole.push_str(&key([word.text.as_str()]));
            edges.push(whole.len());
        }
        Self { words, key: whole, edges }
    }

    /// The run of its words that has this key.
    fn find(&self, key: &str) -> Option<Range<usize>> {
        let edge = |at| self.edges.iter().position(|edge| *edge == at);
        self.key.match_indices(key).find_map(|(start, _)| Some(edge(start)?..edge(start + key.len())?))
    }

    fn has(&self, key: &str) -> bool {
        self.find(key).is_some()
    }
}

/// There may be thousands, and they are mostly those of the question before.
fn labels_of(merchants: &[Merchant]) -> Arc<Vec<Label>> {
    type Known = (Vec<String>, Arc<Vec<Label>>);
    static LAST: Mutex<Option<Known>> = Mutex::new(None);
    let (last, names) = (
        || LAST.lock().unwrap_or_else(PoisonError::into_inner),
        merchants.iter().map(|merchant| &merchant.name),
    );
    if let Some((_, labels)) = last().as_ref().filter(|(known, _)| known.iter().eq(names.clone())) {
        return labels.clone();
    }
    let labels = Arc::new(names.clone().map(|name| Label::new(name)).collect::<Vec<_>>());
    *last() = Some((names.cloned().collect(), labels.clone()));
    labels
}

/// A run of words that names something.
pub struct Match {
    pub length: usize,
    pub name: Name,
    /// It is the business's own name, or part of it.
    pub business: bool,
}

/// The names in one profile's books.
pub struct Vocabulary<'a> {
    books: &'a BookNames,
    categories: Vec<(&'a Category, [Label; 2])>,
    merchants: Arc<Vec<Label>>,
    accounts: Vec<Label>,
    goals: Vec<Label>,
    business: Option<Label>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(books: &'a BookNames) -> Self {
        let labels =
            |category: &'a Category| (category, [&category.es, &category.en].map(|name| Label::new(name)));
        Self {
            books,
            categories: books.categories.iter().map(labels).collect(),
            merchants: labels_of(&books.merchants),
            accounts: books.accounts.iter().map(|account| Label::new(&account.name)).collect(),
            goals: books.goals.iter().map(|goal| Label::new(&goal.name)).collect(),
            business: books.business.name.as_deref().map(Label::new),
        }
    }

    /// Every word of every name.
    pub fn words(&self) -> HashSet<&str> {
        let categories = self.categories.iter().flat_map(|(_, labels)| labels);
        let labels =
            categories.chain(&*self.merchants).chain(&self.accounts).chain(&self.goals).chain(&self.business);
        labels.flat_map(|label| &label.words).map(|word| word.text.as_str()).collect()
    }

    /// The longest name that the words start with. `before` is the preposition that leads to it, if any.
    pub fn longest(&self, words: &[Word], before: &str) -> Option<Match> {
        let free = words
            .iter()
            .take(PHRASE_WORDS)
            .enumerate()
            .take_while(|(at, word)| !word.taken && (*at == 0 || !word.after_pause))
            .count();
        (1..=free).rev().find_map(|length| self.exactly(&words[..length], before))
    }

    fn exactly(&self, words: &[Word], before: &str) -> Option<Match> {
        let key = key(words.iter().map(|word| word.text.as_str()));
        let meaning = |word: &Word| LEXICON.meanings.of(word);
        let is_weak = |word: &Word| {
            matches!(meaning(word), Some(Meaning::Filler | Meaning::Talk | Meaning::Cue(_)))
                || word.number.is_some()
        };
        // A part of a name counts only if it says something: not "de la", nor "total" of "Total Play".
        let is_edge = |word: Option<&Word>| word.is_some_and(|word| meaning(word) != Some(&Meaning::Filler));
        let telling =
            is_edge(words.first()) && is_edge(words.last()) && !words.iter().all(is_weak) && key.len() > 1;
        let is_whole = |label: &Label| {
            label.key == key && (telling || words.len() > 1 && words.len() == label.words.len())
        };
        let named = |label: &Label| is_whole(label) || telling && label.has(&key);

        let mut name =
            Name { said: quote(words, 0..words.len()), known: true, placed: true, ..Name::default() };
        name.is_carrier = words.len() == 1 && SYNONYMS.carriers.contains(&key);
        let phrase = Phrase::of(words.iter().map(|word| word.text.as_str()));
        let things = SYNONYMS.things.iter().filter(|thing| thing.has_phrase(&phrase));
        let categories = SYNONYMS.categories.iter().filter(|(_, group)| group.has_phrase(&phrase));
        let types: Vec<_> = SYNONYMS
            .accounts
            .iter()
            .filter(|(_, group)| group.has_phrase(&phrase))
            .map(|(kind, _)| *kind)
            .collect();
        let accounts = self.books.accounts.iter().zip(&self.accounts);
        let accounts = accounts.filter(|(account, label)| {
            types.contains(&account.account_type)
                || named(label)
                || things
                    .clone()
                    .any(|thing| thing.wider.is_none() && thing.merchants.iter().any(|key| label.has(key)))
        });
        name.accounts = accounts.map(|(account, _)| account.id.clone()).collect();
        name.account_types.clone_from(&types);
        name.goal = self.goal(&phrase, named);

        let by_account = Some(Filter::Accounts(name.accounts.clone())).filter(|_| !name.accounts.is_empty());
        let mut guesses = vec![by_account.clone().filter(|_| ["con", "with", "using"].contains(&before))];
        guesses.push(self.categories_where(|category, label| category.is_own() && is_whole(label)));
        guesses.push(self.categories_where(|_, label| is_whole(label)));
        for thing in things.clone() {
            let sells = |label: &Label| thing.keys.iter().chain(&thing.merchants).any(|key| label.has(key));
            guesses.push(self.categories_where(|category, label| category.is_own() && thing.has(&label.key)));
            guesses.push(self.merchants_where(&key, sells));
            guesses.push(Some(Filter::Text(name.said.clone())).filter(|_| key.len() > 3));
        }
        guesses.extend(categories.clone().map(|(id, group)| self.family(id, group)));
        guesses.push(by_account.clone().filter(|_| !types.is_empty()));
        guesses.push(self.categories_where(|category, label| category.is_own() && named(label)));
        guesses.push(self.merchants_where(&key, named).filter(|_| types.is_empty()));
        guesses.push(by_account);
        // "Vendí con tarjeta" is "Ventas con tarjeta", where no card has sales.
        guesses.push(self.merchants_where(&key, named));
        let akin = SYNONYMS
            .accounts
            .iter()
            .filter(|(kind, _)| types.contains(kind))
            .flat_map(|(_, group)| &group.keys);
        guesses.push(self.merchants_where(&key, |label| akin.clone().any(|key| label.has(key))));
        for guess in guesses.into_iter().flatten() {
            if !name.guesses.contains(&guess) {
                name.guesses.push(guess);
            }
        }
        let mut groups = things.clone().chain(categories.map(|(_, group)| group));
        let wider = groups
            .find_map(|group| SYNONYMS.categories.iter().find(|(id, _)| Some(id) == group.wider.as_ref()));
        name.wider = wider.and_then(|(id, group)| self.family(id, group));

        // "La cafetería" may be "Café Nómada".
        let is_trade =
            |label: &Label| things.clone().any(|thing| thing.keys.iter().any(|key| label.has(key)));
        let business = self.business.as_ref().is_some_and(|label| named(label) || is_trade(label));
        let found =
            !name.guesses.is_empty() || name.is_account() || name.goal.is_some() || things.count() > 0;
        (found || business).then_some(Match { length: words.len(), name, business })
    }

    fn goal(&self, phrase: &Phrase, named: impl Fn(&Label) -> bool) -> Option<GoalId> {
        let synonyms =
            || SYNONYMS.goals.iter().filter(|group| group.has_phrase(phrase)).flat_map(|group| &group.keys);
        let by_synonym = || self.goals.iter().position(|label| synonyms().any(|key| label.has(key)));
        let index = self.goals.iter().position(named).or_else(by_synonym)?;
        self.books.goals.get(index).map(|goal| goal.id.clone())
    }

    fn categories_where(&self, test: impl Fn(&Category, &Label) -> bool) -> Option<Filter> {
        let passing = self
            .categories
            .iter()
            .filter(|(category, labels)| labels.iter().any(|label| test(category, label)));
        let ids: Vec<_> = passing.map(|(category, _)| category.id.clone()).collect();
        (!ids.is_empty()).then_some(Filter::Categories(ids))
    }

    /// A built-in category, with the person's own that are the same thing or part of it.
    fn family(&self, id: &str, group: &Group) -> Option<Filter> {
        let parts = || SYNONYMS.things.iter().filter(|thing| thing.wider.as_deref() == Some(id));
        self.categories_where(|category, label| {
            let akin =
                || group.keys.iter().any(|key| label.has(key)) || parts().any(|thing| thing.has(&label.key));
            category.id.as_str() == id || category.is_own() && akin()
        })
    }

    fn merchants_where(&self, key: &str, test: impl Fn(&Label) -> bool) -> Option<Filter> {
        let all = || self.books.merchants.iter().map(|merchant| &merchant.name);
        let passing: Vec<_> = all().zip(&*self.merchants).filter(|(_, label)| test(label)).collect();
        let (_, first) = passing.first()?;
        let mut names: Vec<String> = passing.iter().map(|(name, _)| (*name).clone()).collect();
        let selects_the_same = |part: &String| {
            let part = fold(part);
            all().filter(|name| fold(name).contains(&part)).eq(&names)
        };
        let part = first.find(key).map(|span| quote(&first.words, span));
        let part = part.into_iter().chain(names.first().cloned()).find(selects_the_same);
        names.truncate(limits::FILTER_MERCHANTS);
        Some(Filter::Merchants { names, part })
    }
}
