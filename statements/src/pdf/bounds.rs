//! Bounds on what reading a PDF may cost. The PDF library has none.

use std::io::{self, Read};

use flate2::read::DeflateDecoder;
use hayro_interpret::hayro_syntax::{
    Filter, Pdf,
    content::{TypedIter, ops::TypedInstruction},
    object::{Dict, Name, Object, Stream},
    page::Resources,
};
use lienzo_shared::limits;

use crate::{Cause, Excess, Refusal};

/// How far before a stream its dictionary is looked for.
const DICTIONARY_BYTES: usize = 600;
/// What a stream may come to at worst, if its filters keep it from being measured before it is decoded.
const UNMEASURED_BYTES: usize = 512 * 1024 * 1024;
/// Forms inside forms.
const DEPTH: usize = 12;

struct Budget(u64);

impl Budget {
    /// Counts what zlib data inflates to, keeping none of it.
    fn inflate(&mut self, data: &[u8]) -> Result<(), Refusal> {
        let limit = self.0 + 1;
        // The library also takes data that lacks the two bytes of its header.
        let size = |data: &[u8]| {
            let mut inflated = DeflateDecoder::new(data).take(limit);
            // Damaged data counts for as much as it gave before it failed.
            let _ = io::copy(&mut inflated, &mut io::sink());
            limit - inflated.limit()
        };
        self.spend(size(data.get(2..).unwrap_or_default()).max(size(data)))
    }

    fn spend(&mut self, bytes: u64) -> Result<(), Refusal> {
        self.0 = self.0.checked_sub(bytes).ok_or(Excess::Expansion)?;
        Ok(())
    }
}

/// Measures the streams that hold a file's objects and its index, which loading it inflates.
pub fn check_before_loading(bytes: &[u8]) -> Result<(), Refusal> {
    let mut budget = Budget(limits::PDF_BYTES);
    let mut previous = 0;
    for (at, _) in bytes.windows(6).enumerate().filter(|&(_, word)| word == b"stream") {
        let dictionary = &bytes[at.saturating_sub(DICTIONARY_BYTES).max(previous)..at];
        let count = |name: &[u8]| dictionary.windows(name.len()).filter(|&word| word == name).count();
        previous = at;
        if count(b"/ObjStm") + count(b"/XRef") > 0 {
            if count(b"Decode") - count(b"DecodeParms") > 1 || count(b"/LZW") > 0 {
                return Err(Excess::Expansion.into());
            }
            budget.inflate(bytes[at + 6..].trim_ascii_start())?;
        }
    }
    Ok(())
}

/// Measures every stream but the pictures, which are never decoded, and then what each page draws.
pub fn check(pdf: &Pdf) -> Result<(), Refusal> {
    match pdf.pages().len() {
        0 => return Err(Cause::Damaged.into()),
        count if count > limits::PDF_PAGES => return Err(Excess::Pages.into()),
        _ => {}
    }
    let mut budget = Budget(limits::PDF_BYTES);
    for object in pdf.objects() {
        match object {
            Object::Stream(stream) if !is_picture(&stream) => check_stream(&stream, &mut budget)?,
            _ => {}
        }
    }
    let mut budget = Budget(limits::PDF_BYTES);
    for page in pdf.pages().iter() {
        let mut of_page = Budget(limits::PDF_PAGE_BYTES as u64);
        check_drawing(page.page_stream().unwrap_or_default(), page.resources(), 0, &mut of_page)?;
        budget.spend(limits::PDF_PAGE_BYTES as u64 - of_page.0)?;
    }
    Ok(())
}

fn is_picture(stream: &Stream) -> bool {
    stream.dict().get::<Name>(b"Subtype").as_deref() == Some(b"Image")
}

fn check_stream(stream: &Stream, budget: &mut Budget) -> Result<(), Refusal> {
    let (filters, raw) = (stream.filters(), stream.raw_data());
    if filters[..] == [Filter::FlateDecode] {
        return budget.inflate(&raw);
    }
    let worst_ratio = |filter: &Filter| match filter {
        Filter::LzwDecode => 2_700,
        Filter::FlateDecode => 1_032,
        Filter::RunLengthDecode => 64,
        _ => 1,
    };
    if filters.iter().map(worst_ratio).fold(raw.len(), usize::saturating_mul) > UNMEASURED_BYTES {
        return Err(Excess::Expansion.into());
    }
    budget.spend(stream.decoded_data().map_or(0, |data| data.len() as u64))
}

/// Counts a form each time that it is drawn, since one may draw itself twice.
fn check_drawing(
    content: &[u8],
    resources: &Resources,
    depth: usize,
    budget: &mut Budget,
) -> Result<(), Refusal> {
    budget.spend(content.len() as u64)?;
    if depth > DEPTH {
        return Err(Excess::Expansion.into());
    }
    let mut instructions = TypedIter::new(content);
    while let Some(instruction) = instructions.next() {
        match instruction {
            TypedInstruction::XObject(name) => {
                if let Some(form) = resources.get_x_object(name.0).filter(|form| !is_picture(form)) {
                    let own = form.dict().get::<Dict>(b"Resources").map(Resources::new);
                    let content = form.decoded_data().unwrap_or_default();
                    check_drawing(&content, own.as_ref().unwrap_or(resources), depth + 1, budget)?;
                }
            }
            // The library keeps a width for each code before a font's first.
            TypedInstruction::TextFont(font)
                if resources.get_font(font.0).and_then(|font| font.get::<usize>(b"FirstChar"))
                    > Some(u16::MAX.into()) =>
            {
                return Err(Cause::Damaged.into());
            }
            _ => {}
        }
    }
    Ok(())
}
