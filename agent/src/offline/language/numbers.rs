//! Numbers as people write them: "1,500", "20 mil", "2.5k", "cinco mil quinientos".

use lienzo_shared::{Decimal, Money, limits};

use super::{
    lexicon::LEXICON,
    words::{Word, quote},
};

pub const CURRENCIES: [&str; 8] = ["peso", "pesos", "pesitos", "varos", "baros", "bolas", "mxn", "bucks"];
const ONES: [&str; 4] = ["un", "una", "a", "one"];

/// Joins the words of each number into one, and gives it its value.
pub fn join(words: Vec<Word>) -> Vec<Word> {
    let mut joined = Vec::with_capacity(words.len());
    let mut rest = &words[..];
    while let [first, ..] = rest {
        let mut word = first.clone();
        let mut length = 1;
        // A number ends at a pause, and "7 Eleven" has only one.
        let run = 1 + rest[1..].iter().take_while(|word| !word.after_pause).count();
        let is_a_name =
            first.text == "eleven" && joined.last().is_some_and(|last: &Word| last.number.is_some());
        if let Some((value, used, scaled)) =
            number(&rest[..run]).filter(|_| !is_a_name && first.text != "grand")
        {
            let currency = rest.get(used).is_some_and(|next| CURRENCIES.contains(&next.text.as_str()));
            length = used + usize::from(currency);
            word.typed = quote(rest, 0..length);
            word.number = Some(value);
            word.money |= scaled || currency;
        }
        joined.push(word);
        rest = &rest[length..];
    }
    joined
}

/// The number that the words start with, how many words it has, and whether it is written like an amount.
fn number(words: &[Word]) -> Option<(Decimal, usize, bool)> {
    let text = |index: usize| words.get(index).map_or("", |word| word.text.as_str());
    let spelled = |index| match LEXICON.numbers.get(text(index)) {
        Some(&(lang, value)) => {
            (value > 20 || words[index].lang.is_none_or(|its| its == lang)).then_some(value)
        }
        None => (text(index) == "k").then_some(1000),
    };
    // "Twenty twenty six" is a year.
    if [text(0), text(1)] == ["twenty"; 2] {
        let ones = spelled(2).filter(|ones| *ones < 10);
        return Some(((2020 + ones.unwrap_or(0)).into(), 2 + usize::from(ones.is_some()), false));
    }
    let scale_at = |index| spelled(index).is_some_and(|value| value >= 1000 || text(index) == "hundred");
    let (mut total, mut last_scale) = (Decimal::ZERO, Decimal::ZERO);
    let (mut group, mut used, mut scaled) = match digits(text(0)) {
        Some((value, scaled)) => (value, 1, scaled),
        None if ONES.contains(&text(0)) && scale_at(1) => (Decimal::ONE, 1, false),
        None if text(0) == "medio" && scale_at(1) => (Decimal::new(5, 1), 1, false),
        None => (Decimal::ZERO, 0, false),
    };
    // Each word adds less than the one before: "treinta y cinco" is a number, "seven eleven" is not.
    let mut room = if used == 0 { 1000 } else { 0 };
    loop {
        let linked = usize::from(used > 0 && ["y", "and"].contains(&text(used)));
        match spelled(used + linked) {
            Some(100) if text(used) == "hundred" => {
                group = group.max(Decimal::ONE).checked_mul(Decimal::ONE_HUNDRED)?;
                room = 100;
            }
            Some(scale) if scale >= 1000 && linked == 0 && Decimal::from(scale) != last_scale => {
                last_scale = scale.into();
                let count = if group.is_zero() { Decimal::ONE } else { group };
                total = total.checked_add(count.checked_mul(last_scale)?)?;
                (group, room, scaled) = (Decimal::ZERO, 1000, true);
            }
            Some(value) if value < room && (linked == 0 || room <= 100) => {
                group += Decimal::from(value);
                room = [100, 10].into_iter().find(|unit| value % unit == 0 && value > 10).unwrap_or(0);
            }
            None if linked == 1 && text(used + 1) == "medio" && scaled => total += last_scale / Decimal::TWO,
            _ => break,
        }
        used += linked + 1;
    }
    let value = total.checked_add(group)?;
    (used > 0 && value <= Money::from_minor(limits::AMOUNT_MINOR).decimal()).then_some((value, used, scaled))
}

/// "1,500.50", "1.500,50", "2.5k", "20mil", "15th".
fn digits(text: &str) -> Option<(Decimal, bool)> {
    let (figure, suffix) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').unwrap_or(text.len()));
    let scale = match suffix {
        "" | "st" | "nd" | "rd" | "th" | "mxn" => 1,
        "k" | "mil" => 1000,
        _ => return None,
    };
    // The last mark is a decimal point, unless three digits follow it and it could be grouping.
    let plain = match figure.rsplit_once(['.', ',']) {
        Some((whole, part)) if part.len() != 3 => format!("{}.{part}", whole.replace(['.', ','], "")),
        _ => figure.replace(['.', ','], ""),
    };
    let value = plain.parse::<Decimal>().ok()?.checked_mul(scale.into())?;
    Some((value, scale > 1 || plain != text && figure == text))
}

#[cfg(test)]
mod tests {
    use super::{super::words::split, *};

    fn numbers(text: &str) -> Vec<String> {
        join(split(text)).iter().filter_map(|word| Some(word.number?.normalize().to_string())).collect()
    }

    #[test]
    fn reads_amounts_however_they_are_written() {
        for (text, value) in [
            ("20 mil", "20000"),
            ("$1,500", "1500"),
            ("1.500,50", "1500.5"),
            ("2.5k", "2500"),
            ("18 k", "18000"),
            ("cinco mil", "5000"),
            ("treinta y cinco mil quinientos pesos", "35500"),
            ("mil doscientos", "1200"),
            ("un millón y medio", "1500000"),
            ("medio millón", "500000"),
            ("two thousand five hundred", "2500"),
            ("a grand", "1000"),
        ] {
            assert_eq!(numbers(text), [value], "{text}");
        }
    }

    #[test]
    fn neighbouring_numbers_stay_apart() {
        assert_eq!(numbers("entre mil y dos mil"), ["1000", "2000"]);
        assert_eq!(numbers("entre 100 y 500"), ["100", "500"]);
        assert!(numbers("99999999999999999999999999999 mil millones").len() <= 1);
    }
}
