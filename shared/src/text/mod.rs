//! Sentences whose figures stay figures, so that each can be clicked or hidden.

pub mod figure;
pub mod literals;
mod tone;
pub mod wording;

use figure::Figure;
use serde::{Deserialize, Serialize};
pub use tone::Tone;

use crate::Lang;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Segment {
    Words(String),
    Figure(Figure),
}

/// Words and figures, in reading order.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Text(pub Vec<Segment>);

impl Text {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_figures(&self) -> bool {
        self.0.iter().any(|segment| matches!(segment, Segment::Figure(_)))
    }

    pub fn plain(&self, lang: Lang) -> String {
        self.0
            .iter()
            .map(|segment| match segment {
                Segment::Words(words) => words.clone(),
                Segment::Figure(figure) => figure.display(lang),
            })
            .collect()
    }

    /// Adds to the end, joining neighbouring words into one segment.
    pub fn push(&mut self, more: impl Into<Self>) {
        for segment in more.into().0 {
            match (self.0.last_mut(), segment) {
                (Some(Segment::Words(words)), Segment::Words(next)) => words.push_str(&next),
                (_, segment) => self.0.push(segment),
            }
        }
    }

    /// Replaces each `{name}` of a template with what `value` gives for it. What is put in is never
    /// searched for placeholders, and a name with no value becomes a dash.
    pub fn fill(template: &str, mut value: impl FnMut(&str) -> Option<Self>) -> Self {
        let mut text = Self::default();
        for piece in pieces(template) {
            match piece {
                Piece::Words(words) => text.push(words),
                Piece::Placeholder(name) => text.push(value(name).unwrap_or_else(|| "—".into())),
            }
        }
        text
    }

    /// The same, from a list of names and values.
    pub fn of<const N: usize>(template: &str, fields: [(&str, Self); N]) -> Self {
        Self::fill(template, |name| {
            fields.iter().find(|(field, _)| *field == name).map(|(_, text)| text.clone())
        })
    }

    /// One after another, with a space between them.
    pub fn sentences(all: impl IntoIterator<Item = Self>) -> Self {
        let joined = all.into_iter().reduce(|mut all, next| {
            all.push(" ");
            all.push(next);
            all
        });
        joined.unwrap_or_default()
    }

    /// With its first letter in upper case.
    pub fn capitalized(mut self) -> Self {
        if let Some(Segment::Words(words)) = self.0.first_mut() {
            *words = capitalize(words);
        }
        self
    }
}

pub fn capitalize(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Self(if words.is_empty() { Vec::new() } else { vec![Segment::Words(words)] })
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl From<Figure> for Text {
    fn from(figure: Figure) -> Self {
        Self(vec![Segment::Figure(figure)])
    }
}

/// A part of a template.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece<'a> {
    Words(&'a str),
    /// What stood between the braces.
    Placeholder(&'a str),
}

/// Splits a template at its `{placeholders}`. A brace that is never closed is part of the words.
pub fn pieces(template: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut rest = template;
    while let Some((words, (name, after))) =
        rest.split_once('{').and_then(|(words, tail)| Some((words, tail.split_once('}')?)))
    {
        pieces.extend([Piece::Words(words), Piece::Placeholder(name)]);
        rest = after;
    }
    pieces.push(Piece::Words(rest));
    pieces.retain(|piece| *piece != Piece::Words(""));
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Currency, Money};

    #[test]
    fn what_is_filled_in_is_not_filled_again() {
        let text = Text::fill("En {shop}: {total} {", |name| match name {
            "shop" => Some("{total}".into()),
            _ => Some(Figure::money("", Money::from_units(5), Currency::MXN).into()),
        });
        assert_eq!(text.plain(Lang::Es), "En {total}: $5.00 {");
        assert_eq!(text.0.len(), 3);
    }
}
