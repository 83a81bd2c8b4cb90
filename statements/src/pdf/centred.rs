//! Tables that centre a description of several lines on its row, so that part of it stands above the date.

use super::text::{Line, Word, join};
use crate::cells::{self, dates::DateStyle};

/// As shares of the font's size: the furthest that two lines of one cell are apart, and how unevenly they may lie.
const LEADING: f64 = 1.7;
const UNEVEN: f64 = 0.2;

/// Makes one line of each row and its description, if the document is laid out so.
pub fn gather(lines: Vec<Line>, style: DateStyle) -> Vec<Line> {
    // For each row, how many lines it has above and below.
    let mut reaches = vec![0; lines.len()];
    let (mut free_from, mut is_centred) = (0, false);
    for at in 0..lines.len() {
        let Some(cell) = description_cell(&lines[at], style) else { continue };
        let is_pair = |&step: &usize| {
            let (Some(above), Some(below)) =
                (at.checked_sub(step).filter(|&above| above >= free_from), lines.get(at + step))
            else {
                return false;
            };
            let (row, above, inner) = (&lines[at], &lines[above], &lines[above + 1]);
            let is_in_cell = |line: &Line| {
                line.page == row.page
                    && line.leading_date(style).is_none()
                    && line.pieces.iter().all(|word| word.left > cell.0 && word.right < cell.1)
            };
            is_in_cell(above)
                && is_in_cell(below)
                && inner.top - above.top < row.size * LEADING
                && ((row.top - above.top) - (below.top - row.top)).abs() < row.size * UNEVEN
        };
        let reach = (1..).take_while(is_pair).count();
        if reach > 0 {
            // In a table whose cells start at the top, no line is nearer the row under it than the one over it.
            let (first, gap) = (at - reach, |below: usize| lines[below].top - lines[below - 1].top);
            let starts_cell =
                first == 0 || lines[first - 1].page != lines[at].page || gap(first) > gap(first + 1) * 1.1;
            is_centred |= starts_cell;
        }
        (reaches[at], free_from) = (reach, at + reach + 1);
    }
    if !is_centred {
        return lines;
    }
    let (mut gathered, mut lines) = (Vec::<Line>::new(), lines.into_iter().zip(reaches));
    while let Some((line, reach)) = lines.next() {
        let above = gathered.split_off(gathered.len() - reach);
        let below: Vec<_> = lines.by_ref().take(reach).map(|(line, _)| line).collect();
        gathered.push(if reach == 0 { line } else { merged(above, line, below) });
    }
    gathered
}

/// For a row, the space between its date and its last amount.
fn description_cell(line: &Line, style: DateStyle) -> Option<(f64, f64)> {
    let (.., rest) = line.leading_date(style)?;
    let date_end = line.pieces[line.pieces.len() - rest.len() - 1].right;
    Some((date_end, rest.iter().rfind(|word| word.amount().is_some())?.left))
}

fn merged(above: Vec<Line>, row: Line, below: Vec<Line>) -> Line {
    let words = |lines: Vec<Line>| lines.into_iter().flat_map(|line| line.pieces).collect::<Vec<Word>>();
    let (above, below) = (words(above), words(below));
    let left = above.iter().chain(&below).map(|word| word.left).fold(f64::INFINITY, f64::min);
    let before = row.pieces.iter().take_while(|word| word.right <= left).count();
    let (start, rest) = row.pieces.split_at(before);
    // The row's own part of the description, if it has one, starts where the others do.
    let is_own = rest.first().is_some_and(|word| word.left - left < row.size && word.amount().is_none());
    let own = rest
        .chunk_by(|word, next| next.left - word.right < row.size && next.amount().is_none())
        .next()
        .filter(|_| is_own);
    let (own, end) = rest.split_at(own.map_or(0, <[Word]>::len));
    let pieces = [start, &above, own, &below, end].concat();
    Line { words: cells::words(&join(&pieces)), pieces, ..row }
}
