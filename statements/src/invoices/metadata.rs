//! The SAT's metadata file, which is the only sign outside the SAT that an invoice was cancelled.

use lienzo_shared::Date;
use lienzo_shared::domain::{
    calendar,
    invoices::{Rfc, SatStatus, Uuid},
    untrusted::fold,
};

use super::Skip;

/// The SAT's own, and those that a spreadsheet saves it with.
const SEPARATORS: [char; 5] = ['~', '|', '\t', ';', ','];
const TITLE_LINES: usize = 10;

pub struct Listed {
    pub status: SatStatus,
    /// Its issuer's and its receiver's.
    pub parties: Vec<Rfc>,
}

pub(super) struct Header {
    /// How many lines stand above it.
    above: usize,
    separator: char,
    names: Vec<String>,
}

pub(super) fn header(text: &str) -> Option<Header> {
    text.split(['\n', '\r']).take(TITLE_LINES).enumerate().find_map(|(above, line)| {
        SEPARATORS.into_iter().find_map(|separator| {
            let names = line
                .split(separator)
                .map(|name| fold(name).replace(|c: char| !c.is_alphanumeric(), ""))
                .collect();
            Some(Header { above, separator, names })
                .filter(|it| it.place("uuid").and(it.place("estatus")).is_some())
        })
    })
}

/// A spreadsheet that did not split the lines quotes some of them whole, and pads them with its own separator.
fn bare(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || "\",;".contains(c))
}

/// As the SAT writes it, or day first, as a spreadsheet in Mexico does.
fn day(moment: &str) -> Option<Date> {
    let numbers: Vec<i16> =
        moment.split(['-', '/', ' ', 'T']).take(3).map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let [first, month, last] = numbers[..] else { return None };
    let (year, day) =
        if first > 31 { (first, last) } else { (if last < 100 { last + 2000 } else { last }, first) };
    calendar::date(year, month.try_into().ok()?, day.try_into().ok()?)
}

impl Header {
    fn place(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    /// A name may hold the separator, which pushes on the cells that follow it.
    fn cell<'a>(&self, cells: &'a [String], name: &str) -> Option<&'a str> {
        let (place, is_a_name) = (self.place(name)?, |it: &String| it.starts_with("nombre"));
        let pushed = if self.names[..place].iter().any(is_a_name) {
            cells.len().saturating_sub(self.names.len())
        } else {
            0
        };
        cells.get(place + pushed).map(|cell| bare(cell))
    }

    fn read(&self, cells: &[String]) -> Option<Listed> {
        let is_cancelled = match fold(self.cell(cells, "estatus")?).as_str() {
            "0" | "cancelado" | "cancelada" => true,
            "1" | "vigente" => false,
            _ => return None,
        };
        let date = self.cell(cells, "fechaemision").and_then(day);
        let status = SatStatus { uuid: self.cell(cells, "uuid")?.parse().ok()?, is_cancelled, date };
        let others = ["rfcpac", "rfcacuentaterceros"].map(|name| self.cell(cells, name));
        let parties = cells.iter().map(|cell| bare(cell)).filter(|cell| !others.contains(&Some(cell)));
        let issuer = self.cell(cells, "rfcemisor").filter(|cell| others.contains(&Some(cell)));
        Some(Listed { status, parties: parties.chain(issuer).filter_map(|cell| cell.parse().ok()).collect() })
    }

    /// Whether these cells are the rest of a line that was broken inside a name.
    fn continues(&self, start: &[String], cells: &[String]) -> bool {
        let begins_one = || self.place("uuid") == Some(0) && bare(&cells[0]).parse::<Uuid>().is_ok();
        start.len() + cells.len() <= self.names.len() + 1 && !begins_one() && self.read(start).is_none()
    }
}

/// Its lines end in `\n` alone. The SAT quotes nothing, so a quote is part of a name.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Result<Listed, Skip>> {
    let found = header(text).map(|header| {
        let skipped: usize = text.split_inclusive('\n').take(header.above + 1).map(str::len).sum();
        let is_quoted = header.separator != '~' || text[..skipped].contains("\"~");
        let reader = csv::ReaderBuilder::new()
            .delimiter(header.separator as u8)
            .quoting(is_quoted)
            .has_headers(false)
            .flexible(true)
            .from_reader(&text.as_bytes()[skipped..]);
        let first = header.above as u64 + 1;
        let records = reader.into_records().flatten().map(move |record| {
            (
                first + record.position().map_or(0, csv::Position::line),
                Vec::from_iter(record.iter().map(String::from)),
            )
        });
        let mut records =
            records.filter(|(_, cells)| cells.iter().any(|cell| !cell.trim().is_empty())).peekable();
        std::iter::from_fn(move || {
            let (line, mut cells) = records.next()?;
            while let Some((_, rest)) = records.next_if(|(_, next)| header.continues(&cells, next)) {
                cells.extend(rest.into_iter().skip(1));
            }
            Some(header.read(&cells).ok_or(Skip::Line(line)))
        })
    });
    found.into_iter().flatten()
}
