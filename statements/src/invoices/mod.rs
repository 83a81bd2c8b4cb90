//! CFDI invoices, the ZIPs that they come in, and the SAT's metadata file. Each file ends as read, or as skipped with
//! its reason.

mod cfdi;
mod metadata;
mod skip;
mod tree;

use std::io::{Cursor, Read};

use lienzo_shared::{domain::invoices::Invoice, limits};
pub use metadata::Listed;
pub use skip::{Skip, TooMuch};

use crate::{encoding, formats};

/// How much of a file it takes to know what it is.
pub const HEAD_BYTES: usize = 4096;

pub struct Document {
    pub file: String,
    pub invoice: Invoice,
    /// As it came.
    pub xml: Vec<u8>,
}

/// All that has been read of some files.
#[derive(Default)]
pub struct Gathered {
    pub documents: Vec<Document>,
    /// The lines of each metadata file, with its name.
    pub metadata: Vec<(String, Vec<Listed>)>,
    pub skipped: Vec<(String, Skip)>,
    entries: usize,
    bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Zip,
    Cfdi,
    Metadata,
}

fn sort_of(bytes: &[u8]) -> Option<Sort> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06") {
        return Some(Sort::Zip);
    }
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    let letters: String =
        head.iter().filter(|&&byte| (1..128).contains(&byte)).map(|&byte| char::from(byte)).collect();
    let is_cfdi = ["<Comprobante", ":Comprobante"].iter().any(|root| letters.contains(root));
    match letters.trim_start().starts_with('<') {
        true => is_cfdi.then_some(Sort::Cfdi),
        false => metadata::header(&letters).map(|_| Sort::Metadata),
    }
}

/// Whether a file that begins so is worth reading whole.
pub fn may_hold_invoices(head: &[u8]) -> bool {
    sort_of(head).is_some()
}

/// Whether this is for [`Gathered::add`], and no statement. A workbook is a ZIP too.
pub fn holds_invoices(bytes: &[u8]) -> bool {
    match sort_of(bytes) {
        Some(Sort::Zip) => zip::ZipArchive::new(Cursor::new(bytes)).is_ok_and(|zip| !is_workbook(&zip)),
        other => other.is_some(),
    }
}

fn is_workbook(zip: &zip::ZipArchive<Cursor<&[u8]>>) -> bool {
    ["content.xml", "[Content_Types].xml"].iter().any(|part| zip.index_for_name(part).is_some())
}

impl Gathered {
    pub fn add(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), TooMuch> {
        self.add_within(name, bytes, 0)
    }

    fn add_within(&mut self, name: &str, bytes: Vec<u8>, depth: usize) -> Result<(), TooMuch> {
        self.count(1, bytes.len())?;
        let outcome = match sort_of(&bytes) {
            None if bytes.is_empty() => Err(Skip::Empty),
            None if formats::is_pdf(&bytes) => Err(Skip::Pdf),
            None => Err(Skip::NoCfdi),
            Some(sort) if bytes.len() > most_bytes(sort) => Err(Skip::TooLarge(most_bytes(sort))),
            Some(Sort::Zip) => self.unzip(name, &bytes, depth)?,
            Some(Sort::Cfdi) => text_of(bytes.clone())
                .and_then(|text| cfdi::read(&text))
                .map(|invoice| self.documents.push(Document { file: name.into(), invoice, xml: bytes })),
            Some(Sort::Metadata) => match text_of(bytes) {
                Ok(text) => Ok(self.add_metadata(name, &text.replace("\r\n", "\n").replace('\r', "\n"))?),
                Err(why) => Err(why),
            },
        };
        self.skipped.extend(outcome.err().map(|why| (name.into(), why)));
        Ok(())
    }

    fn count(&mut self, entries: usize, bytes: usize) -> Result<(), TooMuch> {
        (self.entries, self.bytes) = (self.entries + entries, self.bytes + bytes);
        match (self.entries > limits::INVOICE_FILES, self.bytes > limits::INVOICE_IMPORT_BYTES) {
            (true, _) => Err(TooMuch::Files),
            (_, true) => Err(TooMuch::Bytes),
            _ => Ok(()),
        }
    }

    fn add_metadata(&mut self, name: &str, text: &str) -> Result<(), TooMuch> {
        let mut listed = Vec::new();
        for line in metadata::lines(text) {
            self.count(1, 0)?;
            match line {
                Ok(line) => listed.push(line),
                Err(why) => self.skipped.push((name.into(), why)),
            }
        }
        self.metadata.push((name.into(), listed));
        Ok(())
    }

    fn unzip(&mut self, name: &str, bytes: &[u8], depth: usize) -> Result<Result<(), Skip>, TooMuch> {
        let mut zip = match zip::ZipArchive::new(Cursor::new(bytes)) {
            Ok(zip) if is_workbook(&zip) => return Ok(Err(Skip::NoCfdi)),
            Ok(zip) if zip.is_empty() => return Ok(Err(Skip::Empty)),
            Ok(_) if depth == limits::ZIP_DEPTH => return Ok(Err(Skip::TooDeep)),
            Ok(zip) if zip.len() > limits::INVOICE_FILES => return Err(TooMuch::Files),
            Ok(zip) => zip,
            Err(_) => return Ok(Err(Skip::Damaged)),
        };
        for index in 0..zip.len() {
            let Ok((inner, is_folder, is_locked)) = zip
                .by_index_raw(index)
                .map(|it| (String::from_utf8_lossy(it.name_raw()).into_owned(), it.is_dir(), it.encrypted()))
            else {
                return Ok(Err(Skip::Damaged));
            };
            let inner = format!("{name}/{}", crate::cells::head(&inner, limits::NAME_CHARS));
            let mut bytes = Vec::new();
            let read = zip
                .by_index(index)
                .map_err(|_| if is_locked { Skip::Locked } else { Skip::Damaged })
                .and_then(|entry| {
                    let declared = entry.size();
                    inflate(entry, declared, &mut bytes)
                });
            match read {
                _ if is_folder => {}
                Ok(()) => self.add_within(&inner, bytes, depth + 1)?,
                Err(why) => {
                    self.count(1, bytes.len())?;
                    self.skipped.push((inner, why));
                }
            }
        }
        Ok(Ok(()))
    }
}

fn most_bytes(sort: Sort) -> usize {
    if sort == Sort::Cfdi { limits::INVOICE_BYTES } else { limits::STATEMENT_BYTES }
}

/// Only the head of what is no invoice, and at most one byte past the limit of the rest.
fn inflate(mut entry: impl Read, declared: u64, bytes: &mut Vec<u8>) -> Result<(), Skip> {
    (&mut entry).take(HEAD_BYTES as u64).read_to_end(bytes).map_err(|_| Skip::Damaged)?;
    let Some(most) = sort_of(bytes).map(most_bytes) else { return Ok(()) };
    if declared > most as u64 {
        return Err(Skip::TooLarge(most));
    }
    entry.take((most + 1 - bytes.len()) as u64).read_to_end(bytes).map_err(|_| Skip::Damaged)?;
    bytes.shrink_to_fit();
    Ok(())
}

fn text_of(bytes: Vec<u8>) -> Result<String, Skip> {
    encoding::decode(bytes).ok_or(Skip::Damaged)
}
