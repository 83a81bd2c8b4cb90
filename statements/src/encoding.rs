//! Bytes to text, which is chardet's job.

use chardet::{DetectOptions, codecs::decode_to_utf8_lossy};
use lienzo_shared::api::importing::Encoding;

/// What banks and spreadsheets write in Spanish or English. Among all the encodings that chardet knows, a statement
/// with a few accents is taken for Baltic or Turkish text more often than not.
const LIKELY: [&str; 9] =
    ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman", "cp850"];

/// The text of a file, or `None` if it is not text.
pub fn decode(bytes: Vec<u8>) -> Option<String> {
    let options = DetectOptions {
        include_encodings: Some(LIKELY.map(String::from).into()),
        // The first accent may be on the last line.
        max_bytes: usize::MAX,
        compat_names: false,
        ..DetectOptions::default()
    };
    text(&bytes, &chardet::detect_with(&bytes, &options).ok()?.encoding?)
}

/// The text of a file whose encoding the person has named.
pub fn decode_as(bytes: &[u8], encoding: Encoding) -> Option<String> {
    let name = match encoding {
        Encoding::Utf8 => "utf-8",
        Encoding::Utf16Le => "utf-16-le",
        Encoding::Utf16Be => "utf-16-be",
        Encoding::Windows => "cp1252",
        Encoding::Mac => "mac-roman",
        Encoding::Dos => "cp850",
    };
    text(bytes, name)
}

fn text(bytes: &[u8], encoding: &str) -> Option<String> {
    let mut text = String::from_utf8(decode_to_utf8_lossy(bytes, encoding)?)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Some(text)
}
