//! XML, read by quick-xml.

use quick_xml::{Reader, errors::Error, events::Event};

use super::{Tag, Token};
use crate::{Cause, Refusal};

/// The tokens of a document, each with the line that it starts on.
pub struct Xml<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// How far the text has been read, and the line there.
    offset: usize,
    line: u32,
    /// The last tag that was opened, which an element that closes itself closes.
    opened: Option<Tag<'a>>,
}

impl<'a> Xml<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut reader = Reader::from_str(text);
        // Banks write `BED & BATH`.
        reader.config_mut().allow_dangling_amp = true;
        reader.config_mut().expand_empty_elements = true;
        Self { text, reader, offset: 0, line: 1, opened: None }
    }

    /// The text that the reader has passed since this was last asked.
    fn passed(&mut self) -> &'a str {
        let end = self.reader.buffer_position() as usize;
        let passed = self.text.get(std::mem::replace(&mut self.offset, end)..end).unwrap_or_default();
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count() as u32;
        passed
    }

    /// `None` at the end.
    fn token(&mut self) -> Result<Option<(u32, Token<'a>)>, Error> {
        loop {
            let line = self.line;
            let token = match self.reader.read_event()? {
                Event::Eof => return Ok(None),
                // The reader gives a text in pieces, one for each entity.
                Event::Text(_) | Event::GeneralRef(_) if self.is_inside_text() => continue,
                Event::Text(_) | Event::GeneralRef(_) => {
                    Token::Text(html_escape::decode_html_entities(self.passed()))
                }
                Event::CData(data) => {
                    self.passed();
                    Token::Text(data.into_inner())
                }
                Event::Start(_) => {
                    let tag = Tag::of(self.passed().trim_matches(['<', '>']));
                    Token::Open(*self.opened.insert(tag))
                }
                Event::End(_) => match (self.passed(), self.opened) {
                    ("", Some(opened)) => Token::Close(opened),
                    (tag, _) => Token::Close(Tag::of(tag.trim_matches(['<', '>']))),
                },
                _ => {
                    self.passed();
                    continue;
                }
            };
            return Ok(Some((line, token)));
        }
    }

    fn is_inside_text(&self) -> bool {
        self.text.as_bytes().get(self.reader.buffer_position() as usize).is_some_and(|&next| next != b'<')
    }
}

impl<'a> Iterator for Xml<'a> {
    type Item = Result<(u32, Token<'a>), Refusal>;

    fn next(&mut self) -> Option<Self::Item> {
        let cause = |error| if matches!(error, Error::Syntax(_)) { Cause::Truncated } else { Cause::Damaged };
        self.token().map_err(|error| cause(error).into()).transpose()
    }
}
