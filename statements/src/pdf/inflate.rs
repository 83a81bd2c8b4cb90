//! A bound on what a PDF's compressed streams expand to. The PDF library has none.

use std::io::{self, Read};

use flate2::read::DeflateDecoder;
use lienzo_shared::limits;
use pdf_extract::{Dictionary, Document, Object, Stream};

use crate::{Cause, Excess, Refusal};

/// LZW cannot be measured without expanding it, which multiplies it by some thousands at worst.
const LZW_BYTES: usize = 64 * 1024;
/// How far before a stream its dictionary is looked for.
const DICTIONARY_BYTES: usize = 600;
/// Characters that one font's table may map.
const MAPPED_CHARS: u64 = 1 << 20;

struct Budget(u64);

impl Budget {
    /// Counts what zlib data inflates to, keeping none of it.
    fn spend(&mut self, data: &[u8]) -> Result<(), Refusal> {
        let mut inflated = DeflateDecoder::new(data.get(2..).unwrap_or_default()).take(self.0 + 1);
        // Damaged data counts for as much as it gave before it failed.
        let _ = io::copy(&mut inflated, &mut io::sink());
        self.0 = inflated.limit().checked_sub(1).ok_or(Excess::Expansion)?;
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
            budget.spend(bytes[at + 6..].trim_ascii_start())?;
        }
    }
    Ok(())
}

/// Inflates every stream within the bound, and empties the pictures.
pub fn inflate_all(document: &mut Document) -> Result<(), Refusal> {
    let mut budget = Budget(limits::PDF_BYTES);
    for object in document.objects.values_mut() {
        let Object::Stream(stream) = object else {
            continue;
        };
        let is_picture =
            stream.dict.get(b"Subtype").and_then(Object::as_name).is_ok_and(|name| name == b"Image");
        let mut content = if is_picture { Vec::new() } else { std::mem::take(&mut stream.content) };
        for filter in stream.filters().unwrap_or_default().into_iter().filter(|_| !is_picture) {
            match filter {
                b"FlateDecode" => budget.spend(&content)?,
                b"LZWDecode" if content.len() > LZW_BYTES => return Err(Excess::Expansion.into()),
                _ => {}
            }
            let step =
                Stream::new(Dictionary::from_iter([("Filter", Object::Name(filter.to_vec()))]), content);
            content = step.decompressed_content().unwrap_or_default();
            if filter != b"FlateDecode" {
                budget.0 = budget.0.checked_sub(content.len() as u64).ok_or(Excess::Expansion)?;
            }
        }
        check_character_map(&content)?;
        stream.set_plain_content(content);
    }
    Ok(())
}

/// A font's map lists ranges of characters, and each one in a range is stored.
fn check_character_map(content: &[u8]) -> Result<(), Refusal> {
    let mut mapped = 0_u64;
    for section in String::from_utf8_lossy(content).split("beginbfrange").skip(1) {
        let ranges = section.split("endbfrange").next().unwrap_or_default();
        // A range is its first code, its last, and either a third code or a list in brackets.
        let plain: String = ranges
            .split('[')
            .map(|part| part.split_once(']').map_or(part.into(), |(_, rest)| format!("<0>{rest}")))
            .collect();
        let codes: Vec<_> = plain
            .split('<')
            .skip(1)
            .map(|code| code.split('>').next().unwrap_or_default().replace(' ', ""))
            .collect();
        for range in codes.chunks_exact(3) {
            let code = |text: &str| u64::from_str_radix(text, 16).unwrap_or_default();
            mapped = mapped.saturating_add(code(&range[1]).saturating_sub(code(&range[0])));
        }
    }
    if mapped > MAPPED_CHARS { Err(Cause::Damaged.into()) } else { Ok(()) }
}
