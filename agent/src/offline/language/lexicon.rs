//! The words that the planner knows, from `data/words`.

use std::{
    collections::{BTreeMap, HashMap},
    sync::LazyLock,
};

use lienzo_shared::{Lang, domain::untrusted::fold};
use serde::{Deserialize, de::DeserializeOwned};

use super::words::{Word, items};

pub static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| Lexicon::new(built_in(WORDS)));

const WORDS: &str = concat!(
    include_str!("../../../data/words/common.toml"),
    include_str!("../../../data/words/filler.toml"),
    include_str!("../../../data/words/time.toml"),
    include_str!("../../../data/words/cues.toml"),
    include_str!("../../../data/words/topics.toml"),
    include_str!("../../../data/words/numbers.toml"),
    include_str!("../../../data/words/frames.toml"),
);

/// The most words that a phrase or a name may have.
pub const PHRASE_WORDS: usize = 7;

const AR_ENDINGS: &str = "ar o a as amos an e aste aron aba abas abamos aban ado ada ados adas ando are ara aria arme arlo arla ame alo ala";
const ER_ENDINGS: &str = "er o e es emos en i io ieron imos ia ido iendo ere era eria iera";
const IR_ENDINGS: &str = "ir o e es imos en i io ieron ia ido iendo ire ira iria iera irme";

/// Reads a data file that is compiled in. The tests read every one, so a broken file is never shipped.
pub fn built_in<T: DeserializeOwned + Default>(file: &str) -> T {
    toml::from_str(file).unwrap_or_else(|cause| {
        debug_assert!(false, "a data file of the offline planner is broken: {cause}");
        T::default()
    })
}

/// A list in each language.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Bilingual {
    pub es: String,
    pub en: String,
}

impl Bilingual {
    pub fn get(&self, lang: Lang) -> &str {
        match lang {
            Lang::Es => &self.es,
            Lang::En => &self.en,
        }
    }

    pub fn items(&self) -> impl Iterator<Item = (Lang, &str)> {
        Lang::ALL.iter().flat_map(|&lang| items(self.get(lang)).map(move |item| (lang, item)))
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    shorthand: HashMap<String, String>,
    implies: HashMap<String, String>,
    filler: Bilingual,
    talk: Bilingual,
    time: BTreeMap<String, Bilingual>,
    cues: BTreeMap<String, Bilingual>,
    topics: BTreeMap<String, Bilingual>,
    frames: BTreeMap<Frame, Bilingual>,
    numbers: HashMap<Lang, HashMap<String, u32>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Meaning {
    Filler,
    Talk,
    Cue(String),
    Topic(String),
}

/// A part of the frame around a watch. `data/words/frames.toml` says what each is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Frame {
    Tell,
    Ask,
    Watch,
    Later,
    If,
    Past,
    Above,
    Below,
    Balance,
    Pause,
    Resume,
    Remove,
    All,
    News,
    Own,
    Wonder,
    Spare,
}

/// Phrases and what each stands for.
pub struct Phrases<T>(HashMap<String, Vec<(Lang, T)>>);

impl<T> Phrases<T> {
    /// The longest phrase that the words start with, and its length.
    pub fn longest(&self, words: &[Word]) -> Option<(usize, &T)> {
        let mut phrase = String::new();
        let mut found = None;
        for (index, word) in words.iter().take(PHRASE_WORDS).take_while(|word| !word.taken).enumerate() {
            if index > 0 && word.after_pause && (word.after_stop || found.is_some()) {
                break;
            }
            if index > 0 {
                phrase.push(' ');
            }
            phrase.push_str(&word.text);
            found = self.in_language(&phrase, word.lang).map(|meaning| (index + 1, meaning)).or(found);
        }
        found
    }

    pub fn get(&self, phrase: &str) -> Option<&T> {
        self.in_language(phrase, None)
    }

    pub fn of(&self, word: &Word) -> Option<&T> {
        self.in_language(&word.text, word.lang)
    }

    fn in_language(&self, phrase: &str, lang: Option<Lang>) -> Option<&T> {
        let all = self.0.get(phrase)?;
        all.iter().find(|(its, _)| Some(*its) == lang).or(all.first()).map(|(_, meaning)| meaning)
    }
}

/// Phrases that count wherever they stand, as they were typed or as they were mended. They are not the lexicon's, so
/// they change no word's spelling or meaning.
pub struct WordSet(Phrases<()>);

impl WordSet {
    pub fn of(words: &Bilingual) -> Self {
        Self(phrases([((), words)].into_iter(), &mut HashMap::new()))
    }

    /// Every run of the words that could be a phrase, as mended and as typed.
    pub fn runs(words: &[Word]) -> Vec<String> {
        Self::placed_runs(words).into_iter().map(|(run, _)| run).collect()
    }

    pub fn placed_runs(words: &[Word]) -> Vec<(String, std::ops::Range<usize>)> {
        let mended: Vec<_> = words.iter().map(|word| word.text.clone()).collect();
        let typed: Vec<_> = words.iter().map(|word| fold(&word.typed).replace('\'', "")).collect();
        let places =
            (1..=PHRASE_WORDS).flat_map(|length| (length..=words.len()).map(move |end| end - length..end));
        places
            .flat_map(|place| [&mended, &typed].map(|all| (all[place.clone()].join(" "), place.clone())))
            .collect()
    }

    pub fn has(&self, run: &str) -> bool {
        self.0.get(run).is_some()
    }

    pub fn has_any(&self, runs: &[String]) -> bool {
        runs.iter().any(|run| self.0.get(run).is_some())
    }
}

pub struct Lexicon {
    pub shorthand: HashMap<String, String>,
    /// The wider meaning that each is a case of.
    pub implies: HashMap<String, String>,
    pub meanings: Phrases<Meaning>,
    pub time: Phrases<String>,
    pub frames: Phrases<Frame>,
    pub numbers: HashMap<String, (Lang, u32)>,
    /// Every word of every phrase, with its language unless both have it.
    pub languages: HashMap<String, Option<Lang>>,
}

impl Lexicon {
    fn new(file: File) -> Self {
        let mut languages = HashMap::new();
        let filler = [(Meaning::Filler, &file.filler), (Meaning::Talk, &file.talk)].into_iter();
        let cues = file.cues.iter().map(|(name, words)| (Meaning::Cue(name.clone()), words));
        let topics = file.topics.iter().map(|(name, words)| (Meaning::Topic(name.clone()), words));
        let meanings = phrases(filler.chain(cues).chain(topics), &mut languages);
        let time = phrases(file.time.iter().map(|(name, words)| (name.clone(), words)), &mut languages);
        let frames = phrases(file.frames.iter().map(|(&frame, words)| (frame, words)), &mut languages);
        let mut numbers = HashMap::new();
        for (lang, words) in file.numbers {
            words.keys().for_each(|word| note_language(&mut languages, word, lang));
            numbers.extend(words.into_iter().map(|(word, value)| (word, (lang, value))));
        }
        Self { shorthand: file.shorthand, implies: file.implies, meanings, time, frames, numbers, languages }
    }
}

pub fn note_language(languages: &mut HashMap<String, Option<Lang>>, phrase: &str, lang: Lang) {
    for word in phrase.split_whitespace() {
        let known = languages.entry(word.to_owned()).or_insert(Some(lang));
        *known = known.filter(|known| *known == lang);
    }
}

fn phrases<'a, T: Clone>(
    lists: impl Iterator<Item = (T, &'a Bilingual)>,
    languages: &mut HashMap<String, Option<Lang>>,
) -> Phrases<T> {
    let (mut generated, mut written) = (BTreeMap::new(), BTreeMap::new());
    for (meaning, list) in lists {
        for (lang, item) in list.items() {
            let item = item.split_whitespace().collect::<Vec<_>>().join(" ");
            let table = if item.ends_with('~') { &mut generated } else { &mut written };
            for form in forms(&item, lang) {
                note_language(languages, &form, lang);
                table.insert((form, lang == Lang::En), (lang, meaning.clone()));
            }
        }
    }
    generated.extend(written);
    let mut all = HashMap::<_, Vec<_>>::new();
    generated.into_iter().for_each(|((form, _), meaning)| all.entry(form).or_default().push(meaning));
    Phrases(all)
}

/// What an item stands for: itself, its plural too (`+`), or a regular verb's forms (`~`).
fn forms(item: &str, lang: Lang) -> Vec<String> {
    let with =
        |root: &str, endings: &str| endings.split(' ').map(|ending| spelt(root, ending, lang)).collect();
    if let Some(noun) = item.strip_suffix('+') {
        let long_plural = lang == Lang::Es && !noun.ends_with(['a', 'e', 'i', 'o', 'u', 'p']);
        return with(noun, if long_plural { " es" } else { " s" });
    }
    let Some(verb) = item.strip_suffix('~') else { return vec![item.to_owned()] };
    let conjugations: &[_] = match lang {
        Lang::Es => &[("ar", AR_ENDINGS), ("er", ER_ENDINGS), ("ir", IR_ENDINGS)],
        Lang::En => &[("e", "e es ed ing"), ("", " s ed ing")],
    };
    let conjugated =
        conjugations.iter().find_map(|(end, endings)| Some(with(verb.strip_suffix(end)?, endings)));
    // "Crecer" has "crece".
    let plain = verb
        .strip_suffix("er")
        .or(verb.strip_suffix("ir"))
        .filter(|_| lang == Lang::Es)
        .map(|root| format!("{root}e"));
    let forms: Vec<String> = conjugated.unwrap_or_default();
    forms.into_iter().chain(plain).collect()
}

/// A Spanish root keeps its sound before an "e": "pagué", "saqué", "realicé".
fn spelt(root: &str, ending: &str, lang: Lang) -> String {
    let changes =
        [("g", "gu"), ("c", "qu"), ("z", "c")].into_iter().filter(|_| lang == Lang::Es && ending == "e");
    let changed =
        changes.filter_map(|(end, written)| Some(format!("{}{written}", root.strip_suffix(end)?))).next();
    format!("{}{ending}", changed.as_deref().unwrap_or(root))
}
