//! From the text of a question to typed spans: meanings, periods, amounts and names.

mod clauses;
mod context;
mod framed;
mod lexicon;
mod names;
mod numbers;
mod periods;
mod sentence;
mod slots;
mod spans;
mod spelling;
mod synonyms;
mod time_tokens;
mod watching;
mod when;
mod words;

pub use lexicon::{Bilingual, WordSet, built_in};
pub use names::{Filter, Name, Vocabulary};
pub use sentence::{FLOWS, Sentence};
pub use slots::{Per, Side, Slots};
pub use spans::{LINKS, PREPOSITIONS, Span, What};
pub use watching::{Order, Watching};
pub use when::{Shift, Unit, When};
pub use words::items;
