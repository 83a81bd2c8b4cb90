//! Amounts as banks and spreadsheets write them.

use lienzo_shared::{Currency, Money, limits};

/// The mark before the cents. The other one, a space or an apostrophe may group thousands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Point,
    Comma,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Amount {
    pub value: Money,
    /// It was followed by "CR", as the payments of some card statements are.
    pub marked_credit: bool,
    /// Where a code or an unmistakable symbol stood beside it.
    pub currency: Option<Currency>,
}

const CODES: &[&str] = &[
    "MXN", "USD", "EUR", "GBP", "CAD", "CHF", "JPY", "PEN", "COP", "ARS", "CLP", "BRL", "GTQ", "CRC", "DOP",
    "UYU", "BOB", "AUD", "CNY", "SEK", "NOK", "DKK", "PLN", "INR",
];

/// The currency that a code, a name or a symbol stands for. A bare `$` names none.
pub fn currency(text: &str) -> Option<Currency> {
    match text.trim().to_uppercase().replace(['.', '$'], "").as_str() {
        "MN" | "MX" | "MXP" | "PESOS" | "PESO MEXICANO" | "PESOS MEXICANOS" => Some(Currency::MXN),
        "US" | "DLS" | "DLLS" | "DOLARES" | "DÓLARES" => Some(Currency::USD),
        "€" | "EURO" | "EUROS" => Some(Currency::EUR),
        "£" => "GBP".parse().ok(),
        "S/" => "PEN".parse().ok(),
        code => code.parse().ok().filter(|_| CODES.contains(&code)),
    }
}

/// Reads an amount whose decimal mark is known, rounding half up to the cent.
pub fn read(text: &str, mark: Mark) -> Option<Amount> {
    if text.len() > 60 {
        return None;
    }
    let mut start = text.find(|c: char| c.is_ascii_digit())?;
    let end = text.rfind(|c: char| c.is_ascii_digit())? + 1;
    // ".50" has its mark before any digit; in "S/.50" and "M.N.50" the point belongs to the currency.
    if let Some(before) = text[..start].strip_suffix(['.', ','])
        && !before.ends_with(|c: char| c.is_alphabetic() || c == '/')
    {
        start -= 1;
    }
    let minor = magnitude(&text[start..end], mark)?;
    let (before, after) = (&text[..start], &text[end..]);
    let mut amount = Amount { value: Money::from_minor(minor), marked_credit: false, currency: None };
    let mut minuses = usize::from(before.contains('(') && after.contains(')'));
    for affix in [before, after] {
        minuses += affix.matches(['-', '−', '–']).count();
        let name = affix.trim_matches(|c: char| c.is_whitespace() || "-−–+()$".contains(c));
        // Soll and Haben follow an amount that has its cents.
        let is_side = |letter: &str| name == letter && before.is_empty() && text[..end].contains(',');
        if name.eq_ignore_ascii_case("cr") || is_side("H") {
            amount.marked_credit = true;
        } else if name.eq_ignore_ascii_case("dr") || name.eq_ignore_ascii_case("db") || is_side("S") {
            minuses = 1;
        } else if !name.is_empty() {
            amount.currency = Some(currency(name)?);
        }
    }
    if minuses == 1 {
        amount.value = -amount.value;
    }
    (minuses <= 1).then_some(amount)
}

/// Reads an amount that stands alone, with no column to tell its decimal mark.
pub fn read_alone(text: &str) -> Option<Money> {
    match (read(text, Mark::Point), read(text, Mark::Comma)) {
        // Money has no third decimal, so "2.000" and "2,000" are both thousands.
        (Some(point), Some(comma)) => [point.value, comma.value].into_iter().max_by_key(|value| value.abs()),
        (point, comma) => point.or(comma).map(|amount| amount.value),
    }
}

/// Reads an amount of a format that groups no thousands, whichever its decimal mark.
pub fn read_plain(text: &str) -> Option<Money> {
    let mark = if text.rfind(',') > text.rfind('.') { Mark::Comma } else { Mark::Point };
    read(text, mark).map(|amount| amount.value)
}

/// Reads a word of running text as an amount only if it shows its cents, which sets it apart from
/// references, counts and footnote marks.
pub fn read_with_cents(word: &str) -> Option<Money> {
    let digits = word.trim_end_matches(|c: char| !c.is_ascii_digit());
    let mark = digits.rfind(['.', ','])?;
    read_alone(word).filter(|_| digits.len() - mark == 3)
}

/// The cents in digits and marks. Groups must be well formed, which is what tells the marks apart.
fn magnitude(number: &str, mark: Mark) -> Option<i64> {
    let (point, group) = match mark {
        Mark::Point => ('.', ','),
        Mark::Comma => (',', '.'),
    };
    let (number, exponent) = match number.split_once(['e', 'E']) {
        Some((number, exponent)) => (number, i32::from(exponent.parse::<i8>().ok()?)),
        None => (number, 0),
    };
    let (whole, fraction) = number.split_once(point).unwrap_or((number, ""));
    let is_group_mark = |c: char| c == group || matches!(c, ' ' | '\u{a0}' | '\u{202f}' | '\'' | '’');
    let grouped = whole.contains(is_group_mark);
    let mut digits: i128 = 0;
    let mut push = |run: &str| {
        run.chars().try_for_each(|digit| {
            digits = digits.checked_mul(10)?.checked_add(digit.to_digit(10)?.into())?;
            Some(())
        })
    };
    for (index, run) in whole.split(is_group_mark).enumerate() {
        let well_formed = match index {
            0 => !grouped || (1..=3).contains(&run.len()) && !run.starts_with('0'),
            _ => run.len() == 3,
        };
        push(run).filter(|()| well_formed)?;
    }
    push(fraction)?;
    let shift = exponent + 2 - i32::try_from(fraction.len()).ok()?;
    let scale = 10_i128.checked_pow(shift.unsigned_abs())?;
    let minor = if shift >= 0 { digits.checked_mul(scale)? } else { digits.checked_add(scale / 2)? / scale };
    i64::try_from(minor).ok().filter(|&minor| minor <= limits::AMOUNT_MINOR)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn minor(text: &str, mark: Mark) -> Option<i64> {
        read(text, mark).map(|amount| amount.value.minor())
    }

    #[test]
    fn reads_signs_symbols_and_groups() {
        for (text, expected) in [
            ("$12,400.00", 1_240_000),
            ("- $3,000.00", -300_000),
            ("$-5", -500),
            ("(86.10)", -8610),
            ("86.10-", -8610),
            ("−1 284.5 MXN", -128_450),
            ("86.10 DR", -8610),
            ("-78.120000", -7812),
            ("1.45E+04", 1_450_000),
            (".5", 50),
            ("S/.50.00", 5000),
            ("0.005", 1),
        ] {
            assert_eq!(minor(text, Mark::Point), Some(expected), "{text}");
        }
        assert_eq!(minor(" -64,3 €", Mark::Comma), Some(-6430));
        assert_eq!(minor("-2.000", Mark::Comma), Some(-200_000));
    }

    #[test]
    fn refuses_what_is_not_one_amount() {
        for text in ["1,23", "1.2.3", "12 50", "--5", "aprox 5", "5%", "15/08/2026", "NaN", "1e99", "0,500"] {
            assert_eq!(minor(text, Mark::Point), None, "{text}");
        }
    }
}
