//! OFX and banks' HTML, which are not XML: OFX 1 never closes its fields, and both leave `<` and `&` bare in their
//! text. An XML reader would take `PAGO < 100` for a tag, and an HTML one would turn `SOL&REGALOS` into `SOL®ALOS`.

use super::{Tag, Token};

/// The tokens of a document, each with the line that it starts on.
pub struct Lenient<'a> {
    rest: &'a str,
    line: u32,
    /// The second half of a tag that closes itself.
    closing: Option<Tag<'a>>,
}

impl<'a> Lenient<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, closing: None }
    }

    /// Consumes up to and including `end`, or all that is left, and returns what stood before it.
    fn until(&mut self, end: &str) -> &'a str {
        let (taken, rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        self.advance(taken, rest)
    }

    fn advance(&mut self, taken: &'a str, rest: &'a str) -> &'a str {
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count() as u32;
        self.rest = rest;
        taken
    }
}

fn starts_tag(text: &str) -> bool {
    matches!(text.as_bytes(), [b'<', next, ..] if next.is_ascii_alphabetic() || b"/!?".contains(next))
}

impl<'a> Iterator for Lenient<'a> {
    type Item = (u32, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(tag) = self.closing.take() {
            return Some((self.line, Token::Close(tag)));
        }
        while !self.rest.is_empty() {
            let (line, rest) = (self.line, self.rest);
            if !starts_tag(rest) {
                let end = rest.match_indices('<').map(|(at, _)| at).find(|&at| starts_tag(&rest[at..]));
                let (text, after) = rest.split_at(end.unwrap_or(rest.len()));
                return Some((
                    line,
                    Token::Text(html_escape::decode_html_entities(self.advance(text, after))),
                ));
            } else if let Some(data) = rest.strip_prefix("<![CDATA[") {
                self.rest = data;
                return Some((line, Token::Text(self.until("]]>").into())));
            } else if rest.starts_with("<!--") {
                self.until("-->");
                continue;
            }
            let inside = &self.until(">")[1..];
            if inside.starts_with(['!', '?']) {
                continue;
            }
            let tag = Tag::of(inside);
            if inside.starts_with('/') {
                return Some((line, Token::Close(tag)));
            }
            self.closing = inside.ends_with('/').then_some(tag);
            return Some((line, Token::Open(tag)));
        }
        None
    }
}
