//! From the text of a question to what it says: meanings, periods, amounts and names.

mod context;
mod lexicon;
mod names;
mod numbers;
mod periods;
mod sentence;
mod slots;
mod spelling;
mod synonyms;
mod when;
mod words;

pub use lexicon::{Bilingual, built_in};
pub use names::{Filter, Name, Vocabulary};
pub use sentence::{FLOWS, Sentence};
pub use slots::{Per, Side, Slots};
pub use when::{Unit, When};
pub use words::items;
