//! Statements in columns, where only its position tells a charge from a deposit.

use lienzo_shared::{api::importing::Role, domain::calendar};

use super::text::{Line, Word, join};
use crate::{
    Refusal,
    cells::{self, amounts, dates::DateStyle, has_any},
    facts::{self, Facts},
    grid::Grid,
    table::{header, headings},
};

/// The grid's columns after the date and the description.
const FIGURES: [Role; 4] = [Role::Debit, Role::Credit, Role::Amount, Role::Balance];
const HEADINGS: [&str; 6] = ["Fecha", "Descripción", "Cargo", "Abono", "Monto", "Saldo"];

/// The heading of a column of figures.
struct Heading {
    /// `None` for figures that are not read, such as a second balance.
    role: Option<Role>,
    left: f64,
    right: f64,
}

struct Header {
    headings: Vec<Heading>,
    /// The first column gives only the day of the month.
    days_only: bool,
}

/// A transaction, which may take several lines.
struct Entry<'a> {
    first: &'a Line,
    last: &'a Line,
    date: String,
    description: String,
    description_left: f64,
    figures: [String; FIGURES.len()],
}

impl Entry<'_> {
    fn has_amount(&self) -> bool {
        self.figures[..3].iter().any(|figure| !figure.is_empty())
    }
}

/// What a line with an amount and no date is, under a row that has its amount.
#[derive(Clone, Copy, PartialEq)]
pub enum Undated {
    /// Some banks print the date once a day. But a line that names another currency gives a price abroad, or its rate.
    RowUnlessForeign,
    Note,
}

pub fn is_header(line: &Line) -> bool {
    Header::of(line).is_some()
}

fn names_other_currency(line: &Line, row: &Line) -> bool {
    let named = |line: &Line| {
        let currency = |word: &Word| {
            amounts::currency(&word.text)
                .or(amounts::read(&word.text, amounts::Mark::Point).and_then(|it| it.currency))
        };
        line.pieces.iter().filter_map(currency).collect::<Vec<_>>()
    };
    has_any(&line.words, &["tipo de cambio", "exchange rate"])
        || named(line).iter().any(|currency| !named(row).contains(currency))
}

pub fn grid(lines: &[Line], facts: &Facts, style: DateStyle, undated: Undated) -> Result<Grid, Refusal> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut header = None;
    let mut is_open = false;
    for line in lines {
        if let Some(found) = Header::of(line) {
            header = Some(found);
            continue;
        }
        let Some(header) = &header else {
            continue;
        };
        let dated =
            line.leading_date(style).map(|(_, date, rest)| (date, rest)).or_else(|| header.day(line, facts));
        let (words, figures) = header.split(dated.as_ref().map_or(&line.pieces, |(_, rest)| rest));
        let description = join(words.iter().copied());
        let description_left = words.first().map_or(0.0, |word| word.left);
        let mut entry =
            Entry { first: line, last: line, date: String::new(), description, description_left, figures };
        if let Some((date, _)) = dated {
            entries.push(Entry { date, ..entry });
            is_open = true;
            continue;
        }
        let is_total = has_any(&line.words, &["total", "totales", "subtotal", "saldo"])
            || has_any(&line.words, facts::OPENING);
        let ends_table = is_total && line.pieces.iter().any(|word| word.amount().is_some());
        let Some(open) = entries.last_mut().filter(|_| is_open && !ends_table) else {
            is_open = false;
            continue;
        };
        let is_near = line.continues(open.last, open.description_left);
        if entry.has_amount() && open.has_amount() {
            if is_near && (undated == Undated::Note || names_other_currency(line, open.first)) {
                open.description = format!(
                    "{} {}",
                    cells::head(&open.description, lienzo_shared::limits::DESCRIPTION_CHARS),
                    line.text()
                );
                open.last = line;
            } else if is_near {
                entry.date = open.date.clone();
                entries.push(entry);
            }
        } else if is_near || entry.has_amount() {
            if open.description.len() < lienzo_shared::limits::DESCRIPTION_CHARS {
                open.description = format!("{} {}", open.description, entry.description);
            }
            open.last = line;
            for (figure, more) in
                open.figures.iter_mut().zip(entry.figures).filter(|(_, more)| !more.is_empty())
            {
                *figure = more;
            }
        }
    }
    let mut grid = Grid::with_header(&HEADINGS)?;
    let is_row =
        |entry: &&Entry| entry.has_amount() || header::is_balance_label(&cells::words(&entry.description));
    for entry in entries.iter().filter(is_row) {
        let cells: Vec<_> = [&entry.date, &entry.description].into_iter().chain(&entry.figures).collect();
        grid.push_row(entry.first.number, &cells)?;
    }
    Ok(grid)
}

impl Header {
    fn of(line: &Line) -> Option<Self> {
        let names_row = ["fecha", "dia", "oper", "date", "descripcion", "concepto", "description"];
        if !has_any(&line.words, &names_row)
            || line.pieces.len() > 24
            || line.pieces.iter().any(|word| word.amount().is_some())
        {
            return None;
        }
        let mut found: Vec<Heading> = Vec::new();
        // Narrow columns may set "Cargos" and "Abonos" only a space apart.
        let names = |word: &Word, roles: &[&str]| roles.contains(&cells::words(&word.text).as_str());
        let is_own = |word: &Word| {
            [headings::DEBIT, headings::CREDIT, headings::BALANCE].iter().any(|roles| names(word, roles))
        };
        for phrase in
            line.phrases().flat_map(|phrase| phrase.chunk_by(|word, next| !(is_own(word) && is_own(next))))
        {
            let words = cells::words(&join(phrase));
            let role =
                headings::meaning(&words).map(|meaning| meaning.role).filter(|role| FIGURES.contains(role));
            // Under a "SALDO" on the line above, BBVA heads its two balances with these.
            let is_balance = !found.is_empty() && ["operacion", "liquidacion"].contains(&words.as_str());
            let role = role.or(is_balance.then_some(Role::Balance));
            if let (Some(role), [first, .., last] | [first @ last]) = (role, phrase) {
                let is_new = found.iter().all(|known| known.role != Some(role));
                found.push(Heading { role: is_new.then_some(role), left: first.left, right: last.right });
            }
        }
        let has = |role| found.iter().any(|heading| heading.role == Some(role));
        let days_only = line.words.starts_with("dia ");
        (has(Role::Amount) || has(Role::Debit) && has(Role::Credit))
            .then_some(Self { headings: found, days_only })
    }

    /// The date of a line that starts with a bare day of the printed period.
    fn day<'a>(&self, line: &'a Line, facts: &Facts) -> Option<(String, &'a [Word])> {
        let (first, rest) =
            line.pieces.split_first().filter(|(first, _)| self.days_only && first.text.len() <= 2)?;
        let (period, day) = (facts.period?, first.text.parse().ok()?);
        let in_month = |month: lienzo_shared::Date| calendar::date(month.year(), month.month(), day);
        let date =
            [period.from, period.to].into_iter().filter_map(in_month).find(|&date| period.contains(date))?;
        rest.iter().any(|word| word.amount().is_some()).then(|| (date.to_string(), rest))
    }

    /// Parts a line's words into its description and the figures under each heading.
    fn split<'a>(&self, words: &'a [Word]) -> (Vec<&'a Word>, [String; FIGURES.len()]) {
        let first_left = self.headings.iter().map(|heading| heading.left).fold(f64::INFINITY, f64::min);
        let (mut description, mut figures) = (Vec::new(), <[String; FIGURES.len()]>::default());
        for word in words {
            // Figures may be set flush right, flush left or centred under their heading.
            let distance = |heading: &&Heading| {
                let (left, right) = (word.left - heading.left, word.right - heading.right);
                left.abs().min(right.abs()).min((left + right).abs() / 2.0)
            };
            let nearest = self.headings.iter().min_by(|one, other| distance(one).total_cmp(&distance(other)));
            match nearest.filter(|_| word.right > first_left && word.amount().is_some()) {
                Some(heading) => {
                    if let Some(index) = FIGURES.iter().position(|&role| Some(role) == heading.role) {
                        figures[index] = word.text.clone();
                    }
                }
                None if word.left < first_left => description.push(word),
                None => {}
            }
        }
        (description, figures)
    }
}
