//! Documents of tags and text, as a stream of tokens. Nothing that a document declares is ever expanded or fetched.

mod lenient;
mod xml;

use std::borrow::Cow;

pub use lenient::Lenient;
use quick_xml::events::attributes::Attributes;
pub use xml::Xml;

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
    /// From what stands between a tag's angle brackets.
    fn of(inside: &'a str) -> Self {
        let body = inside.trim_matches('/');
        let (name, attributes) = body.split_once(char::is_whitespace).unwrap_or((body, ""));
        Self { name: local_name(name), attributes }
    }

    pub fn is(self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// The value of an attribute, as it is written.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        let mut all = Attributes::html(self.attributes, 0);
        match all
            .with_checks(false)
            .flatten()
            .find(|it| it.key.local_name().as_ref().eq_ignore_ascii_case(name))?
            .value
        {
            Cow::Borrowed(value) => Some(value),
            Cow::Owned(_) => None,
        }
    }
}

fn local_name(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}
