//! What an agent's own words may be made of. Anything else could pass for a figure, whether or not it spells one.

use super::literals::{LARGE_NUMBERS, SMALL_NUMBERS, UNITS, listed, literal_figure};
use crate::domain::untrusted::fold;

const PUNCTUATION: &str = " .,;:¿?¡!'’\"“”«»()-–—…/&";
const ACCENTED: &str = "áéíóúüñÁÉÍÓÚÜÑ";
/// These count things far more often than they state an amount.
const COUNTING: &str = "un uno dos tres cuatro cinco seis siete ocho nueve diez once medio one two three four five \
    six seven eight nine ten";
const SCALES: &str = "mdp mill mm bn kilo kilos lucas grand docena docenas dozen dozens doble triple mitad tercio double \
    twice third quarters doscientas trescientas cuatrocientas quinientas seiscientas setecientas ochocientas \
    novecientas veintiuna trillon trillion";
/// A year reads as a date only after one of these, or after a month.
const BEFORE_A_YEAR: &str = "en de del desde hasta durante ano contra vs in of since until during year against enero \
    febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre ene feb mar abr may jun jul ago \
    sep oct nov dic january february march april june july august september october november december jan apr aug dec";

fn words(text: &str) -> Vec<String> {
    fold(text)
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

fn is_year(word: &str) -> bool {
    word.len() == 4 && word.parse::<u16>().is_ok()
}

/// A word that gives a number beside it another size, sign or unit.
pub fn is_unit(word: &str) -> bool {
    [LARGE_NUMBERS, UNITS, SCALES].iter().any(|list| listed(list, word)) && word != "per"
}

/// Whether a year that follows these words reads as a date.
pub fn leads_to_a_year(before: &str) -> bool {
    let before = words(before);
    // "Aug 15, 2026" has its day in between.
    let word = before.iter().rfind(|word| word.len() > 2 || word.parse::<u8>().is_err());
    word.is_some_and(|word| listed(BEFORE_A_YEAR, word))
}

/// A name that could be read as an amount unless it stands in quotation marks.
pub fn could_be_an_amount(name: &str) -> bool {
    let name = words(name);
    let is_long_number = |word: &String| word.chars().filter(|letter| letter.is_numeric()).count() > 2;
    let is_number = |word: &String| word.starts_with(char::is_numeric) || spells_a_number(word, 1);
    name.iter().any(is_long_number) || !name.is_empty() && name.iter().all(is_number)
}

/// Whether it is made of at least `least` number words and units, glued together.
fn spells_a_number(word: &str, least: usize) -> bool {
    // The most parts that each prefix can be cut into.
    let mut parts = vec![None::<usize>; word.len() + 1];
    parts[0] = Some(0);
    for start in 0..word.len() {
        let (Some(before), Some(rest)) = (parts[start], word.get(start..)) else { continue };
        let known = [LARGE_NUMBERS, SMALL_NUMBERS, UNITS, SCALES, "y and"]
            .into_iter()
            .flat_map(str::split_whitespace);
        for part in known.filter(|part| rest.starts_with(part)) {
            let counted = usize::from(!["y", "and", "per", "k", "un"].contains(&part));
            parts[start + part.len()] = parts[start + part.len()].max(Some(before + counted));
        }
    }
    parts[word.len()] >= Some(least)
}

/// Whether the words hold nothing that could pass for a figure. They may repeat the names, dates and years in `known`.
pub fn is_plain(text: &str, known: &[String]) -> bool {
    let is_date = |name: &String| {
        is_year(name) || words(name).iter().any(|word| word.len() > 2 && listed(BEFORE_A_YEAR, word))
    };
    let (mut text, mut allowed) = (text.to_owned(), Vec::new());
    for name in known.iter().filter(|name| !name.is_empty()) {
        if is_date(name) || !could_be_an_amount(name) {
            allowed.push(name.clone());
        }
        for quoted in [format!("«{name}»"), format!("“{name}”")] {
            text = text.replace(&quoted, "name");
        }
        if !name.contains(char::is_numeric) && !could_be_an_amount(name) && name.chars().count() > 2 {
            text = text.replace(name, "name");
        }
    }
    let is_allowed = |letter: char| {
        letter.is_ascii_alphanumeric() || ACCENTED.contains(letter) || PUNCTUATION.contains(letter)
    };
    let is_roman = |word: &str| word.len() > 1 && word.chars().all(|letter| "IVXLCDM".contains(letter));
    let all = words(&text);
    let is_suspect = |(index, word): (usize, &String)| {
        let joined = |length: usize| all.get(index..index + length).map(<[String]>::concat);
        (listed(SMALL_NUMBERS, word) && !listed(COUNTING, word) || listed(SCALES, word))
            || spells_a_number(word, 2)
            || word.as_bytes().windows(3).any(|run| run[0].is_ascii_alphabetic() && run == [run[0]; 3])
            || (2..=9).filter_map(joined).any(|word| listed(LARGE_NUMBERS, &word))
            || joined(4).is_some_and(|letters| letters.len() == 4)
            || is_year(word) && !leads_to_a_year(&all[..index].join(" "))
    };
    text.chars().all(is_allowed)
        && literal_figure(&text, &allowed).is_none()
        && !text.split(|letter: char| !letter.is_alphabetic()).any(is_roman)
        && !all.iter().enumerate().any(is_suspect)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(text: &str) -> bool {
        is_plain(
            text,
            &["2026", "7-Eleven", "15 de agosto", "48500", "Saldo 9000", "Größe"].map(String::from),
        )
    }

    #[test]
    fn ordinary_sentences_pass() {
        for text in [
            "El 15 de agosto de 2026 fuiste a «7-Eleven» y a Größe; tienes dos cuentas.",
            "You pay once per month — and that's a mild, familiar habit (in 2026).",
            "Tu meta «48500» va bien, y a mi juicio es similar a la otra.",
        ] {
            assert!(passes(text), "{text}");
        }
    }

    #[test]
    fn whatever_could_pass_for_a_figure_does_not() {
        for text in [
            "Gastaste cincomil",
            "Gastaste cuarenta y dos",
            "about twentyfive",
            "tres mdp",
            "Gastaste m-i-l",
            "dos mi l",
            "Gastaste 五千",
            "Gastaste мil",
            "Gastaste mi\u{2062}l",
            "Gastaste MMD",
            "Gastaste Ⅻ",
            "Gastaste lOOO",
            "Gastaste 2026",
            "Tienes 48500",
            "Tu saldo 9000",
            "el doble",
            "quinientas",
        ] {
            assert!(!passes(text), "{text}");
        }
    }
}
