//! Opening a PDF, and rewriting each page as plain text instructions before the extractor sees it.
//!
//! The extractor follows forms that draw themselves until the stack overflows, ignores their positions and
//! two of the text operators, and panics on colours and pictures that it does not know.

use lienzo_shared::limits;
use pdf_extract::{
    Dictionary, Document, Error, LoadOptions, Object, ObjectId, Stream,
    content::{Content, Operation},
};

use super::inflate;
use crate::{Cause, Excess, Refusal};

const KEPT: &[&str] =
    &["BT", "ET", "cm", "q", "Q", "Tj", "TJ", "Tc", "Tw", "Tz", "TL", "Ts", "Tm", "Td", "TD", "T*"];
/// Forms inside forms, and levels of the page tree.
const DEPTH: usize = 12;

pub fn open(bytes: &[u8], password: Option<&str>) -> Result<Document, Refusal> {
    inflate::check_before_loading(bytes)?;
    let options = LoadOptions { password: password.map(str::to_owned), ..LoadOptions::default() };
    let mut document = match Document::load_mem_with_options(bytes, options) {
        Ok(document) if document.is_encrypted() || document.trailer.has(b"Encrypt") => {
            Err(Cause::PasswordNeeded)
        }
        Ok(document) => Ok(document),
        Err(Error::InvalidPassword) => Err(Cause::WrongPassword),
        Err(_) => Err(Cause::Damaged),
    }?;
    inflate::inflate_all(&mut document)?;
    let pages: Vec<_> = document.page_iter().take(limits::PDF_PAGES + 1).collect();
    match pages.len() {
        0 => return Err(Cause::Damaged.into()),
        count if count > limits::PDF_PAGES => return Err(Excess::Pages.into()),
        _ => {}
    }
    let mut budget_bytes = limits::PDF_BYTES as usize;
    let rewritten: Vec<_> =
        pages.iter().map(|&page| rewrite(&document, page, &mut budget_bytes)).collect::<Result<_, _>>()?;
    for (page, (content, fonts)) in pages.into_iter().zip(rewritten) {
        let content = document.add_object(Stream::new(Dictionary::new(), content));
        let page = document.get_dictionary_mut(page).map_err(|_| Cause::Damaged)?;
        page.set("Contents", content);
        page.set("Resources", Dictionary::from_iter([("Font", Object::from(fonts))]));
        page.set("MediaBox", [0, 0, 612, 792].map(Object::from).to_vec());
        page.remove(b"ArtBox");
    }
    Ok(document)
}

/// A page's text instructions, and the fonts that they name.
fn rewrite(
    document: &Document,
    page: ObjectId,
    budget_bytes: &mut usize,
) -> Result<(Vec<u8>, Dictionary), Refusal> {
    let ancestors =
        std::iter::successors(document.get_dictionary(page).ok(), |node| entry(document, node, b"Parent"));
    let resources = ancestors.take(DEPTH).find_map(|node| entry(document, node, b"Resources"));
    let mut content = Vec::new();
    for part in document.get_page_contents(page) {
        if let Ok(stream) = document.get_object(part).and_then(Object::as_stream) {
            content.extend(&stream.content);
            content.push(b'\n');
        }
        if content.len() > limits::PDF_PAGE_BYTES {
            return Err(Excess::Expansion.into());
        }
    }
    let mut page = Page { document, operations: Vec::new(), fonts: Dictionary::new(), size_bytes: 0 };
    page.draw(&content, resources, 0)?;
    *budget_bytes = budget_bytes.checked_sub(page.size_bytes).ok_or(Excess::Expansion)?;
    let content = Content { operations: page.operations }.encode().map_err(|_| Cause::Damaged)?;
    Ok((content, page.fonts))
}

fn entry<'a>(document: &'a Document, dictionary: &'a Dictionary, key: &[u8]) -> Option<&'a Dictionary> {
    dictionary.get_deref(key, document).and_then(Object::as_dict).ok()
}

struct Page<'a> {
    document: &'a Document,
    operations: Vec<Operation>,
    fonts: Dictionary,
    /// The instructions read so far, counting a form each time that it is drawn.
    size_bytes: usize,
}

impl<'a> Page<'a> {
    fn draw(
        &mut self,
        content: &[u8],
        resources: Option<&'a Dictionary>,
        depth: usize,
    ) -> Result<(), Refusal> {
        self.size_bytes += content.len();
        if self.size_bytes > limits::PDF_PAGE_BYTES || depth > DEPTH {
            return Err(Excess::Expansion.into());
        }
        let document = self.document;
        let resource = |kind: &[u8], operands: &[Object]| {
            entry(document, resources?, kind)?.get(operands.first()?.as_name().ok()?).ok()
        };
        for Operation { operator, mut operands } in
            Content::decode(content).map_err(|_| Cause::Damaged)?.operations
        {
            match operator.as_str() {
                "Tf" => {
                    let Some(font) = resource(b"Font", &operands) else {
                        continue;
                    };
                    // A form and its page may give one name to two fonts.
                    let name = format!("F{font:p}");
                    if !self.fonts.has(name.as_bytes()) {
                        self.fonts.set(name.as_str(), font.clone());
                    }
                    operands[0] = Object::Name(name.into_bytes());
                    self.push("Tf", operands);
                }
                "'" | "\"" => {
                    self.push("T*", Vec::new());
                    self.push("Tj", operands.pop().into_iter().collect());
                }
                "Do" => {
                    let form =
                        resource(b"XObject", &operands).and_then(|form| document.dereference(form).ok());
                    let Some(form) = form.and_then(|(_, form)| form.as_stream().ok()) else {
                        continue;
                    };
                    self.push("q", Vec::new());
                    if let Ok(matrix) = form.dict.get(b"Matrix").and_then(Object::as_array) {
                        self.push("cm", matrix.iter().take(6).cloned().collect());
                    }
                    self.draw(
                        &form.content,
                        entry(document, &form.dict, b"Resources").or(resources),
                        depth + 1,
                    )?;
                    self.push("Q", Vec::new());
                }
                kept if KEPT.contains(&kept) => self.push(kept, operands),
                _ => {}
            }
        }
        Ok(())
    }

    fn push(&mut self, operator: &str, operands: Vec<Object>) {
        self.operations.push(Operation::new(operator, operands));
    }
}
