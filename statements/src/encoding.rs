//! Bytes to text. What a file declares is often wrong, so only the bytes are trusted.

use encoding_rs::{Encoding, MACINTOSH, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The upper half of code page 850, in which Spanish banks still write Norma 43.
const DOS: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀\
                   ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{ad}±‗¾¶§÷¸°¨·¹³²■\u{a0}";
const SAMPLE_BYTES: usize = 1 << 20;

/// The text of a file, or `None` if it is not text.
pub fn decode(bytes: Vec<u8>) -> Option<String> {
    let mut text = match wide_encoding(&bytes) {
        Some(encoding) => encoding.decode_without_bom_handling(&bytes).0.into_owned(),
        None => String::from_utf8(bytes).unwrap_or_else(|error| decode_narrow(error.as_bytes())),
    };
    let marks = text.len() - text.trim_start_matches('\u{feff}').len();
    text.drain(..marks);
    let is_binary =
        |c: &char| c.is_control() && !matches!(c, '\t' | '\n' | '\r' | '\0' | '\u{1a}' | '\u{1b}');
    let sample = || text.chars().take(4096);
    (sample().filter(is_binary).count() * 50 <= sample().count()).then_some(text)
}

/// UTF-16, by its mark or by the zero in every other byte.
fn wide_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = &bytes[..bytes.len().min(512)];
    let mostly_zero =
        |from| sample.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count() * 3 > sample.len();
    match sample {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if mostly_zero(1) => Some(UTF_16LE),
        _ if mostly_zero(0) => Some(UTF_16BE),
        _ => None,
    }
}

/// Whichever encoding gives the most Spanish letters; Windows' where they are even.
fn decode_narrow(bytes: &[u8]) -> String {
    let decoders: [fn(&[u8]) -> String; 4] = [
        |bytes| {
            let upper: Vec<char> = DOS.chars().collect();
            let letter = |byte: u8| byte.checked_sub(128).and_then(|index| upper.get(usize::from(index)));
            bytes.iter().map(|&byte| letter(byte).copied().unwrap_or(byte.into())).collect()
        },
        |bytes| MACINTOSH.decode_without_bom_handling(bytes).0.into_owned(),
        // UTF-8 with some lines pasted in from Windows.
        |bytes| {
            let stray = |bytes| WINDOWS_1252.decode_without_bom_handling(bytes).0;
            bytes.utf8_chunks().flat_map(|chunk| [chunk.valid().into(), stray(chunk.invalid())]).collect()
        },
        |bytes| WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(),
    ];
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let best = decoders.into_iter().max_by_key(|decode| spanishness(&decode(sample)));
    best.map(|decode| decode(bytes)).unwrap_or_default()
}

/// Counts accented letters that sit in a word of their own case, less the signs of a wrong guess.
fn spanishness(text: &str) -> i64 {
    let score = |(before, letter): (char, char)| match letter {
        'á' | 'é' | 'í' | 'ó' | 'ú' | 'ñ' | 'ü' => i64::from(before.is_alphabetic()) * 2,
        'Á' | 'É' | 'Í' | 'Ó' | 'Ú' | 'Ñ' | 'Ü' => {
            if before.is_lowercase() {
                0
            } else {
                2
            }
        }
        '€' | '’' | '–' | 'º' | '°' | '\u{a0}' => 2,
        'Ã' | 'Â' | '√' => -2,
        _ => 0,
    };
    text.chars().zip(text.chars().skip(1)).map(score).sum()
}
