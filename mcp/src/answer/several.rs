//! Sentences about several groups or transactions at once: those past a bound, and what the first few add up to.

use lienzo_analysis::query::Cell;
use lienzo_shared::{
    Money, messages,
    query::{Aggregate, Sort},
    screen::cards::Row,
    text::{Text, figure::Figure},
};

use super::{Answer, cells::Names};
use crate::report::{Basis, Sign};

/// Groups that a sentence names before it only counts the rest.
const NAMED_GROUPS: usize = 12;

messages! {
    passing(count, all): "{count} de {all} quedan {{side}} {{bound}} en tus {{noun}}{{about}} {{when}}",
        "{count} of {all} come {{side}} {{bound}} in your {{noun}}{{about}} {{when}}";
    over: "por encima de", "above";
    under: "por debajo de", "below";
    bound: "Límite", "Bound";
    and_more(count): " y {count} más", " and {count} more";
    listed: "Los de la lista", "Those listed";
    listed_sum(count): "Los {count} de la lista suman {{shown}}.", "The {count} that are listed add up to {{shown}}.";
}

impl Answer<'_> {
    /// For a grouped query with a bound: "3 of 12 come above $500: March ($610), …".
    pub(super) fn groups_past_bound(&mut self, names: &Names<'_>) -> Option<Text> {
        let (query, lang) = (self.query, self.reader.lang);
        let limit =
            query.above.or(query.below).filter(|_| !self.rows.is_empty() && query.against.is_none())?;
        let passes = |cell: &&Cell| {
            cell.value.is_some_and(|value| {
                if query.above.is_some() { value > limit.decimal() } else { value < limit.decimal() }
            })
        };
        let passing_cells: Vec<_> = self.rows.iter().filter(passes).cloned().collect();
        let figure = match query.aggregate {
            Aggregate::Count => Figure::number(bound(lang), limit.decimal().normalize()),
            _ => self.reader.money(bound(lang), limit),
        };
        self.report.assume("bound", figure);
        self.report.word("side", if query.above.is_some() { over(lang) } else { under(lang) });
        let mut sentence = self.report.sentence(&passing(lang, passing_cells.len(), self.rows.len()));
        for (index, cell) in passing_cells.iter().take(NAMED_GROUPS).enumerate() {
            let label = names.labels(&query.group_by, cell);
            sentence.push(format!("{} {label} (", if index == 0 { ":" } else { "," }));
            sentence.push(self.record(cell, &label).value);
            sentence.push(")");
        }
        let unnamed = passing_cells.len().saturating_sub(NAMED_GROUPS);
        sentence.push(if unnamed > 0 { and_more(lang, unnamed) } else { String::new() } + ".");
        Some(sentence)
    }

    /// For a ranking that is cut to its first few.
    pub(super) fn sum_first_groups(&mut self, names: &Names<'_>) {
        let query = self.query;
        let is_cut =
            (2..self.rows.len()).contains(&self.limit()) && query.limit.is_some() && query.rank.is_none();
        if !is_cut
            || query.aggregate != Aggregate::Sum
            || query.against.is_some()
            || query.order() == Sort::Key
        {
            return;
        }
        let cells = self.rows[..self.limit()].to_vec();
        let figures: Vec<_> =
            cells.iter().map(|cell| self.record(cell, &names.labels(&query.group_by, cell)).value).collect();
        self.record_shown(
            figures.iter().filter_map(Figure::amount).sum(),
            figures.len(),
            Basis::sum(&figures),
        );
    }

    /// For a list that is cut to its first few.
    pub(super) fn sum_first_rows(&mut self, rows: &[Row], of: u32, sign: Sign) {
        let is_cut = self.query.list.and(self.query.limit).is_some()
            && self.query.rank.is_none()
            && (2..of as usize).contains(&rows.len());
        if is_cut && rows.iter().all(|row| row.currency == self.report.currency) {
            let figures: Vec<_> =
                rows.iter().map(|row| self.reader.money(&row.merchant, sign.of(row.amount))).collect();
            self.record_shown(
                rows.iter().map(|row| sign.of(row.amount)).sum(),
                rows.len(),
                Basis::sum(&figures),
            );
        }
    }

    fn record_shown(&mut self, sum: Money, count: usize, basis: Basis) {
        let lang = self.reader.lang;
        self.report.add("shown", self.reader.money(listed(lang), sum), basis);
        self.shown_sum = Some(self.report.sentence(&listed_sum(lang, count)));
    }
}
