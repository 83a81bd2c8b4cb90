//! Other words for categories, merchants, accounts and goals, from `data/names.toml`.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::LazyLock,
};

use lienzo_shared::{Lang, domain::books::AccountType};
use serde::Deserialize;

use super::{
    lexicon::{Bilingual, built_in, note_language},
    words::{items, stem},
};

pub static SYNONYMS: LazyLock<Synonyms> =
    LazyLock::new(|| Synonyms::new(built_in(include_str!("../../../data/names.toml"))));

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    carriers: String,
    categories: BTreeMap<String, Entry>,
    things: Vec<Entry>,
    accounts: BTreeMap<AccountType, Entry>,
    goals: Vec<Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    #[serde(flatten)]
    words: Bilingual,
    merchants: String,
    #[serde(alias = "or")]
    category: Option<String>,
}

/// Some words' stems. Unlike a name, a phrase is not found across spaces: "me al" is no "meal".
#[derive(PartialEq, Eq, Hash)]
pub struct Phrase(String);

impl Phrase {
    pub fn of<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        Self(words.map(stem).collect::<Vec<_>>().join(" "))
    }
}

/// Words for one thing.
pub struct Group {
    phrases: HashSet<Phrase>,
    /// Each phrase's [`key`].
    pub keys: Vec<String>,
    /// The keys of merchants that sell it.
    pub merchants: Vec<String>,
    /// The category to offer when the books have nothing closer.
    pub wider: Option<String>,
}

pub struct Synonyms {
    /// Their stems.
    pub carriers: Vec<String>,
    pub categories: Vec<(String, Group)>,
    pub things: Vec<Group>,
    pub accounts: Vec<(AccountType, Group)>,
    pub goals: Vec<Group>,
    pub languages: HashMap<String, Option<Lang>>,
    /// Of every word, well-known merchants' too.
    pub stems: HashSet<String>,
}

/// The form in which names are compared: "Mc Donalds" and "mcdonald" have the same.
pub fn key<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    words.into_iter().map(stem).collect()
}

impl Group {
    pub fn has_phrase(&self, phrase: &Phrase) -> bool {
        self.phrases.contains(phrase)
    }

    pub fn has(&self, key: &str) -> bool {
        self.keys.iter().any(|known| known == key)
    }
}

impl Synonyms {
    fn new(file: File) -> Self {
        let (mut languages, mut stems) = (HashMap::new(), HashSet::new());
        let mut group = |entry: Entry| {
            entry.words.items().for_each(|(lang, phrase)| note_language(&mut languages, phrase, lang));
            let mut keyed = |phrase: &str| {
                stems.extend(phrase.split_whitespace().map(|word| stem(word).to_owned()));
                key(phrase.split_whitespace())
            };
            Group {
                phrases: entry
                    .words
                    .items()
                    .map(|(_, phrase)| Phrase::of(phrase.split_whitespace()))
                    .collect(),
                keys: entry.words.items().map(|(_, phrase)| keyed(phrase)).collect(),
                merchants: items(&entry.merchants).map(keyed).collect(),
                wider: entry.category,
            }
        };
        Self {
            carriers: items(&file.carriers).map(|word| stem(word).to_owned()).collect(),
            categories: file.categories.into_iter().map(|(id, entry)| (id, group(entry))).collect(),
            things: file.things.into_iter().map(&mut group).collect(),
            accounts: file.accounts.into_iter().map(|(kind, entry)| (kind, group(entry))).collect(),
            goals: file.goals.into_iter().map(group).collect(),
            languages,
            stems,
        }
    }
}
