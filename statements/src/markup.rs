//! Tags and text, read leniently: OFX 1 never closes its fields, and banks' HTML and XML are seldom valid.
//! Nothing that a document declares is ever expanded or fetched.

use std::borrow::Cow;

#[derive(Debug)]
pub enum Token<'a> {
    Open(Tag<'a>),
    Close(Tag<'a>),
    Text(Cow<'a, str>),
}

#[derive(Debug, Clone, Copy)]
pub struct Tag<'a> {
    /// Without its namespace prefix.
    pub name: &'a str,
    attributes: &'a str,
}

impl<'a> Tag<'a> {
    pub fn is(self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// The value of an attribute that holds no spaces.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.attributes.split_whitespace().find_map(|pair| {
            let (key, value) = pair.split_once('=')?;
            local_name(key).eq_ignore_ascii_case(name).then(|| value.trim_matches(['"', '\'', '/']))
        })
    }
}

fn local_name(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

/// The tokens of a document, each with the line that it starts on.
pub struct Tokens<'a> {
    rest: &'a str,
    line: u32,
    /// The second half of a tag that closes itself.
    closing: Option<Tag<'a>>,
}

impl<'a> Tokens<'a> {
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

impl<'a> Iterator for Tokens<'a> {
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
            let body = inside.trim_matches('/');
            let (name, attributes) = body.split_once(char::is_whitespace).unwrap_or((body, ""));
            let tag = Tag { name: local_name(name), attributes };
            if inside.starts_with('/') {
                return Some((line, Token::Close(tag)));
            }
            self.closing = inside.ends_with('/').then_some(tag);
            return Some((line, Token::Open(tag)));
        }
        None
    }
}
