//! A PIN that is typed as a question, where it would be stored and could reach a model. It is told by its shape and
//! its company alone: checking it against the real one would be a way to guess with no limit on tries.

use lienzo_shared::{
    Lang,
    api::{
        canvas::Refusal,
        conversation::{Answer, Mode},
    },
    domain::untrusted::fold,
    finance::loan_application::Stage,
    limits, messages,
    screen::cards::CardType,
};

use crate::Visit;

const MASK: &str = "••••";
const NAMES: [&str; 7] = ["pin", "nip", "clave", "contrasena", "password", "passcode", "codigo"];
const DIGIT_WORDS: [[&str; 10]; 2] = [
    ["cero", "uno", "dos", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve"],
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"],
];
/// After a number, these make it an amount.
const UNITS: [&str; 6] = ["pesos", "mxn", "dolares", "dollars", "usd", "euros"];
/// Before one, so do these.
const LEADS: [&str; 5] = ["de", "por", "of", "for", "than"];
/// A message of no more words than this beside a number is about that number alone.
const FEW_WORDS: usize = 3;

messages! {
    withheld: "Eso parece una clave, así que no la guardé ni la envié a ningún modelo. La clave solo se escribe en el teclado de tu solicitud de préstamo. Si era un monto, escríbelo con $.",
        "That looks like a PIN, so I did not store it or send it to any model. A PIN goes only on the keypad of your loan application. If it was an amount, write it with $.";
    to_keypad: "¿Cómo va mi solicitud de préstamo?", "How is my loan application going?";
}

/// How near the person is to being asked for their PIN.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Moment {
    Elsewhere,
    Applying,
    AtKeypad,
}

fn bare(word: &str) -> String {
    fold(word.trim_matches(|letter: char| !letter.is_alphanumeric()))
}

/// How many digits a word is, if it is nothing else: `4821`, `4-8-2-1`, `(4821).` or `cuatro`.
fn digits_in(word: &str) -> Option<usize> {
    let core = bare(word);
    if DIGIT_WORDS.as_flattened().contains(&core.as_str()) {
        return Some(1);
    }
    let is_number = !core.is_empty() && core.chars().all(char::is_numeric);
    let is_spaced =
        core.split(['-', ',', '.']).all(|part| part.len() == 1 && part.chars().all(char::is_numeric));
    ((is_number || is_spaced) && !word.contains(['$', '€', '%']))
        .then(|| core.chars().filter(|it| it.is_numeric()).count())
}

/// The question with whatever may be a PIN masked, if there is any.
fn masked(question: &str, moment: Moment) -> Option<String> {
    // "clave:1234" and "pin1234" are two words.
    let mut spaced = String::new();
    for (index, letter) in question.char_indices() {
        let last = question[..index].rsplit(' ').next().unwrap_or_default();
        if letter.is_numeric() && NAMES.contains(&bare(last).as_str()) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let words: Vec<_> = spaced.split_whitespace().collect();
    let is_named = words.iter().any(|word| NAMES.contains(&bare(word).as_str()));
    let is_brief = words.iter().filter(|word| digits_in(word).is_none()).count() <= FEW_WORDS;
    let is_alone = words.iter().all(|word| digits_in(word).is_some());
    let runs: Vec<_> = words.chunk_by(|one, next| digits_in(one).and(digits_in(next)).is_some()).collect();
    let is_pin = |place: usize| {
        let run = runs[place];
        let length: Option<usize> = run.iter().map(|word| digits_in(word)).sum();
        let is_amount = runs.get(place + 1).is_some_and(|next| UNITS.contains(&bare(next[0]).as_str()));
        let is_year =
            run.len() == 1 && bare(run[0]).parse().is_ok_and(|year: u32| (2000..2100).contains(&year));
        let is_led = runs[..place].last().is_some_and(|before| LEADS.contains(&bare(before[0]).as_str()));
        let follows_name =
            runs[..place].iter().rev().take(FEW_WORDS).any(|it| NAMES.contains(&bare(it[0]).as_str()));
        let is_suspect = match moment {
            Moment::Elsewhere => follows_name && (is_brief || !is_year),
            Moment::Applying => is_alone || is_named,
            Moment::AtKeypad => is_named || !is_led && (is_brief || !is_year),
        };
        // A slip of one digit gives away nearly as much.
        let (least, most) = limits::PIN_DIGITS.into_inner();
        is_suspect && !is_amount && length.is_some_and(|length| (least..=most + 1).contains(&length))
    };
    let shown = |place: usize| if is_pin(place) { MASK.into() } else { runs[place].join(" ") };
    (0..runs.len()).any(is_pin).then(|| (0..runs.len()).map(shown).collect::<Vec<_>>().join(" "))
}

impl Visit {
    /// What to store in place of a question that may hold a PIN, and its answer.
    pub(crate) async fn withhold_pin(&self, question: &str) -> Result<Option<(String, Answer)>, Refusal> {
        if masked(question, Moment::AtKeypad).is_none() {
            return Ok(None);
        }
        let moment = self.stored(self.moment()).await?;
        Ok(masked(question, moment).map(|question| (question, answer(self.lang, moment))))
    }

    async fn moment(&self) -> lienzo_ledger::Result<Moment> {
        let (books, name) = (self.books().await?, &self.conversation.name);
        let Some(application) = books.latest_application(Some(name)).await? else {
            return Ok(Moment::Elsewhere);
        };
        let cards = books.screen(name).await?.current.plan.components;
        let is_shown = cards.iter().any(|card| card.card_type == CardType::LoanApplication.key());
        Ok(match application.stage {
            Stage::Pin(_) if is_shown || books.keypad(&application).await?.seconds_left > 0 => {
                Moment::AtKeypad
            }
            Stage::Pin(_) => Moment::Applying,
            _ if is_shown => Moment::Applying,
            _ => Moment::Elsewhere,
        })
    }
}

fn answer(lang: Lang, moment: Moment) -> Answer {
    Answer {
        mode: Mode::Offline,
        lang,
        understood: false,
        composed: false,
        reply: withheld(lang).into(),
        notice: None,
        reading: Vec::new(),
        suggestions: Vec::from_iter((moment != Moment::Elsewhere).then(|| to_keypad(lang).into())),
    }
}

#[cfg(test)]
mod tests {
    use super::{Moment::*, *};

    #[test]
    fn a_pin_is_masked_however_it_is_spelled() {
        for (typed, moment, stored) in [
            ("4821", Applying, "••••"),
            ("2024", AtKeypad, "••••"),
            ("aquí te va, es 482193, gracias por todo", AtKeypad, "aquí te va, es •••• gracias por todo"),
            ("4 8 2 1", AtKeypad, "••••"),
            ("48 21 por favor", AtKeypad, "•••• por favor"),
            ("cuatro ocho dos uno", AtKeypad, "••••"),
            ("es 4-8-2-1", AtKeypad, "es ••••"),
            ("Mi NIP es 4821.", Elsewhere, "Mi NIP es ••••"),
            ("clave:4821", Elsewhere, "clave: ••••"),
            ("use 1990 as my PIN for this loan", Applying, "use •••• as my PIN for this loan"),
        ] {
            assert_eq!(masked(typed, moment).as_deref(), Some(stored), "{typed}");
        }
    }

    #[test]
    fn amounts_and_years_are_left_alone() {
        for (typed, moment) in [
            ("¿Cuánto gasté en agosto de 2026?", AtKeypad),
            ("mejor $5000", AtKeypad),
            ("mejor 5,000", AtKeypad),
            ("mejor 5000 pesos", AtKeypad),
            ("gastos de 2026-08", AtKeypad),
            ("quiero un préstamo de 5000", AtKeypad),
            ("mejor que sean 5000", Applying),
            ("2025", Elsewhere),
            ("¿cuáles fueron mis gastos clave en 2026?", Elsewhere),
        ] {
            assert_eq!(masked(typed, moment), None, "{typed}");
        }
    }
}
