//! Finds figures in an agent's own words. An agent may not type one: figures come from the server.

use crate::domain::untrusted::fold;

/// These are amounts wherever they stand.
pub(super) const LARGE_NUMBERS: &str = "cien cientos doscientos trescientos cuatrocientos quinientos seiscientos setecientos \
    ochocientos novecientos mil miles millon millones billon billones ciento porciento hundred hundreds thousand \
    thousands million millions billion billions percent";
/// These are amounts only before a unit, since "dos cuentas" and "once a month" are not.
pub(super) const SMALL_NUMBERS: &str = "cero un uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce \
    quince dieciseis diecisiete dieciocho diecinueve veinte veintiun veintiuno veintidos veintitres veinticuatro \
    veinticinco veintiseis veintisiete veintiocho veintinueve treinta cuarenta cincuenta sesenta setenta ochenta \
    noventa medio zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety half";
pub(super) const UNITS: &str = "peso pesos centavo centavos dolar dolares euro euros varos baros lucas soles mxn usd eur \
    dollar dollars cent cents bucks grand puntos points per k % $ € £";
const SIGNS: [char; 4] = ['%', '$', '€', '£'];

pub(super) fn listed(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// Runs of letters, runs of digits with the marks inside them, and signs.
fn tokens(text: &str) -> Vec<String> {
    let letters: Vec<char> = fold(text).chars().filter(|c| !is_invisible(*c)).collect();
    let mut tokens: Vec<String> = Vec::new();
    let numeric_at = |index: usize| letters.get(index).is_some_and(|c| c.is_numeric());
    let mut class_before = None;
    for (index, &letter) in letters.iter().enumerate() {
        let inside_number =
            matches!(letter, '.' | ',') && class_before == Some(true) && numeric_at(index + 1);
        let class = (letter.is_alphanumeric() || inside_number).then(|| letter.is_numeric() || inside_number);
        match tokens.last_mut() {
            Some(token) if class.is_some() && class == class_before => token.push(letter),
            _ if class.is_some() || SIGNS.contains(&letter) => tokens.push(letter.into()),
            _ => {}
        }
        class_before = class;
    }
    tokens
}

fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// The first figure in `words`: a digit, or an amount or percentage that is spelled out. One that is part
/// of a name, date or year in `known` is allowed, unless a unit makes an amount of it.
pub fn literal_figure(words: &str, known: &[String]) -> Option<String> {
    let words = tokens(words);
    let is_unit = |index: usize| words.get(index).is_some_and(|word| listed(UNITS, word));
    let mut allowed = vec![false; words.len()];
    for name in known.iter().map(|name| tokens(name)).filter(|name| !name.is_empty()) {
        for (start, _) in words.windows(name.len()).enumerate().filter(|(_, run)| *run == name) {
            let after_sign = start > 0 && words[start - 1].starts_with(['$', '€', '£']);
            if !after_sign && !is_unit(start + name.len()) {
                allowed[start..start + name.len()].fill(true);
            }
        }
    }
    let is_figure = |index: usize, word: &str| {
        word.starts_with(char::is_numeric)
            || listed(LARGE_NUMBERS, word)
            || listed(SMALL_NUMBERS, word) && is_unit(index + 1) && !is_rate_of_time(&words[index + 1..])
    };
    words
        .iter()
        .enumerate()
        .find(|&(index, word)| !allowed[index] && is_figure(index, word))
        .map(|(_, word)| word.clone())
}

/// "once per month" is not "one per cent".
fn is_rate_of_time(after: &[String]) -> bool {
    matches!(after, [per, unit, ..] if per == "per" && unit != "cent")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(words: &str) -> Option<String> {
        literal_figure(
            words,
            &["2026".into(), "7-Eleven".into(), "15 de agosto".into(), "Mil Cumbres".into()],
        )
    }

    #[test]
    fn refuses_digits_and_spelled_out_amounts() {
        for (words, figure) in [
            ("Gastaste $1,982.50.", "1,982.50"),
            ("Subió ５ veces", "５"),
            ("unos cinco mil", "mil"),
            ("cuarenta y dos pesos", "dos"),
            ("el veinte por ciento", "ciento"),
            ("about ten per cent", "ten"),
            ("twenty-five dollars", "five"),
            ("m\u{200b}il", "mil"),
            ("en 2025", "2025"),
        ] {
            assert_eq!(found(words).as_deref(), Some(figure), "{words}");
        }
    }

    #[test]
    fn allows_what_the_results_name_but_not_as_an_amount() {
        assert_eq!(found("El 15 de agosto de 2026 fuiste a 7-ELEVEN y a Mil Cumbres."), None);
        assert_eq!(found("Tienes dos cuentas; you pay once per month."), None);
        for words in ["Gastaste $2026", "2026 pesos", "2026.50", "7 veces", "15%"] {
            assert!(found(words).is_some(), "{words}");
        }
    }
}
