//! The SAT's elements of an XML document, by namespace. Those of anyone else are dropped with all that they hold.

use lienzo_shared::limits;
use quick_xml::{
    NsReader, XmlVersion,
    events::{BytesStart, Event},
    name::ResolveResult,
};

use super::Skip;

const DROPPED_DEPTH: usize = 10_000;
const SAT: &str = "http://www.sat.gob.mx/";

#[derive(Default)]
pub(super) struct Element {
    /// What follows the SAT's address in its namespace: `cfd/4`, `Pagos20`.
    pub space: String,
    pub name: String,
    attributes: Vec<(String, String)>,
    children: Vec<Element>,
}

impl Element {
    /// `None` where it is blank.
    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(known, _)| known == name);
        found.map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
    }

    /// The elements at the end of a path of names, all in this one's namespace.
    pub fn all<'a>(&'a self, path: &[&str]) -> Vec<&'a Self> {
        path.iter().fold(vec![self], |found, name| {
            let children = found.into_iter().flat_map(|parent| &parent.children);
            children.filter(|child| child.name == *name && child.space == self.space).collect()
        })
    }

    /// Its children of this name in these other namespaces.
    pub fn holding<'a>(&'a self, spaces: &'a [&str], name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name && spaces.contains(&child.space.as_str()))
    }

    fn of(space: &str, tag: &BytesStart<'_>) -> Result<Self, Skip> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|_| Skip::Damaged)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|_| Skip::Damaged)?;
            attributes.push((attribute.key.0.to_owned(), value.into_owned()));
        }
        Ok(Self {
            space: space.into(),
            name: tag.local_name().as_ref().into(),
            attributes,
            children: Vec::new(),
        })
    }
}

pub(super) fn read(text: &str) -> Result<Element, Skip> {
    let mut reader = NsReader::from_str(text.trim_start());
    reader.config_mut().expand_empty_elements = true;
    // `None` stands for an element that is dropped.
    let mut open: Vec<Option<Element>> = Vec::new();
    loop {
        match reader.read_resolved_event().map_err(|_| Skip::Damaged)? {
            (_, Event::DocType(_)) => return Err(Skip::Declares),
            (_, Event::Eof) => return Err(Skip::Damaged),
            (space, Event::Start(tag)) => {
                let space =
                    if let ResolveResult::Bound(space) = space { space.0.strip_prefix(SAT) } else { None };
                let is_wanted =
                    open.last().is_none_or(Option::is_some) && tag.local_name().as_ref() != "Addenda";
                if open.len() >= if is_wanted { limits::INVOICE_DEPTH } else { DROPPED_DEPTH } {
                    return Err(Skip::TooDeep);
                }
                open.push(space.filter(|_| is_wanted).map(|space| Element::of(space, &tag)).transpose()?);
            }
            (_, Event::End(_)) => match (open.pop().flatten(), open.last_mut()) {
                (root, None) => return root.ok_or(Skip::NoCfdi),
                (child, Some(parent)) => {
                    parent.iter_mut().zip(child).for_each(|(parent, child)| parent.children.push(child))
                }
            },
            _ => {}
        }
    }
}
