//! Text that comes from statements and people, made safe to compare, show and export.

/// Lower case, without accents, with single spaces: the form in which names are compared and searched.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !folded.is_empty() {
            folded.push(' ');
        }
        if word.bytes().all(|byte| byte.is_ascii_graphic()) {
            let start = folded.len();
            folded.push_str(word);
            folded[start..].make_ascii_lowercase();
            continue;
        }
        folded.extend(word.chars().flat_map(char::to_lowercase).filter_map(|letter| match letter {
            'á' | 'à' | 'ä' | 'â' | 'ã' => Some('a'),
            'é' | 'è' | 'ë' | 'ê' => Some('e'),
            'í' | 'ì' | 'ï' | 'î' => Some('i'),
            'ó' | 'ò' | 'ö' | 'ô' | 'õ' => Some('o'),
            'ú' | 'ù' | 'ü' | 'û' => Some('u'),
            'ñ' => Some('n'),
            'ç' => Some('c'),
            '\u{300}'..='\u{36f}' | '\0' => None,
            other => Some(other),
        }));
    }
    folded
}

/// The shortest number that is treated as an account's: Mexican account numbers have ten digits.
const ACCOUNT_DIGITS: usize = 10;

/// Hides all but the last four digits of anything that could be an account, card, CLABE or IBAN number,
/// also when it is written in groups.
pub fn mask_account_numbers(text: &str) -> String {
    let mut masked = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (before, tail) = rest.split_at(start);
        let (number, after) = tail.split_at(grouped_number_len(tail.as_bytes()));
        let digits: String = number.chars().filter(char::is_ascii_digit).collect();
        masked.push_str(before);
        if digits.len() >= ACCOUNT_DIGITS {
            masked.push_str("••••");
            masked.push_str(&digits[digits.len() - 4..]);
        } else {
            masked.push_str(number);
        }
        rest = after;
    }
    masked + rest
}

/// The length of the digits at the start, with the single spaces, dots or hyphens between them.
fn grouped_number_len(text: &[u8]) -> usize {
    let digit_at = |index: usize| text.get(index).is_some_and(u8::is_ascii_digit);
    (0..text.len())
        .find(|&index| !(digit_at(index) || b" -.".contains(&text[index]) && digit_at(index + 1)))
        .unwrap_or(text.len())
}

/// One line with no control or direction-changing characters, which could drive a terminal or reorder
/// what is around them.
pub fn printable(text: &str) -> String {
    let hidden = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.split(|c: char| hidden(c) || c.is_whitespace())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// Whether a spreadsheet would run this cell, once any guarding apostrophes are set aside.
fn starts_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// A CSV cell that a spreadsheet shows as text: a leading apostrophe guards what it would run.
pub fn spreadsheet_text(text: &str) -> String {
    if starts_formula(text) { format!("'{text}") } else { text.to_owned() }
}

/// Undoes [`spreadsheet_text`].
pub fn from_spreadsheet_text(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| starts_formula(rest)).unwrap_or(cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folds_case_accents_and_spaces() {
        assert_eq!(fold("  CAFÉ   No\u{301}mada "), "cafe nomada");
    }

    #[test]
    fn masks_account_numbers_however_they_are_grouped() {
        assert_eq!(mask_account_numbers("SPEI 012580001234567897 RENTA"), "SPEI ••••7897 RENTA");
        assert_eq!(mask_account_numbers("4152 3138-0000 1234."), "••••1234.");
        assert_eq!(mask_account_numbers("ES91 2100 0418 4502 0005 1332"), "ES••••1332");
        assert_eq!(mask_account_numbers("7-ELEVEN 1234 el 2026-08-15"), "7-ELEVEN 1234 el 2026-08-15");
    }

    #[test]
    fn strips_what_could_drive_a_terminal() {
        assert_eq!(printable("OXXO\u{1b}[2J\r\n\u{202e}fin"), "OXXO [2J fin");
    }

    #[test]
    fn a_guarded_cell_reads_back_the_same() {
        for text in ["=1+1", "'=1+1", "@SUM(A1)", "'quoted'", "OXXO"] {
            let cell = spreadsheet_text(text);
            assert!(!cell.starts_with(['=', '@']));
            assert_eq!(from_spreadsheet_text(&cell), text);
        }
    }
}
