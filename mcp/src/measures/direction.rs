//! Spending or income, for the tools that can add up either.

use lienzo_shared::{Lang, keyed_enum, messages, screen::cards::EmptyReason, text::figure::Figure};
use schemars::JsonSchema;

use crate::{
    failure::Result,
    filter::{Slice, no_data},
    measures,
    report::{Lines, Report},
    source::Reader,
};

keyed_enum! {
    /// Money going out, or coming in.
    #[derive(Default, JsonSchema)]
    pub(crate) enum Direction {
        #[default]
        Out = "expense",
        In = "income",
    }
}

messages! {
    spent: "gastaste", "you spent";
    received: "recibiste", "you received";
    no_spending: "No hay gastos {when}{about}.", "There is no spending {when}{about}.";
    no_income: "No hay ingresos {when}{about}.", "There is no income {when}{about}.";
    in_total: "{when} {verb} {total}{about}.", "{when} {verb} {total}{about}.";
}

impl Direction {
    pub fn lines(self, slice: &Slice) -> Lines {
        match self {
            Self::Out => Lines::spending(&slice.selection),
            Self::In => Lines::income(&slice.selection),
        }
    }

    pub fn label(self, lang: Lang) -> &'static str {
        self.pick(measures::expenses(lang), measures::income(lang))
    }

    pub fn pick<T>(self, out: T, coming_in: T) -> T {
        if self == Self::Out { out } else { coming_in }
    }

    /// Starts a report with the total and the count, and with the word `verb` for its sentences. It is
    /// already finished, as empty, where there is nothing to add up.
    pub async fn report(
        self,
        reader: &Reader<'_>,
        slice: &Slice,
        title: &str,
    ) -> Result<(Report, Figure, Figure)> {
        let (lang, lines) = (reader.lang, self.lines(slice));
        let mut report = slice.report(reader, title, &lines).await?;
        let (total, count) = report.sum(reader, "total", self.label(lang), &lines).await?;
        let counted = report.count(&lines, count);
        report.word("verb", self.pick(spent(lang), received(lang)));
        report.say("summary", in_total(lang));
        let report = match count {
            _ if !slice.has_data => no_data(reader, &slice.range, report),
            0 => report.emptied(EmptyReason::NoMatch, self.pick(no_spending(lang), no_income(lang))),
            _ => report,
        };
        Ok((report, total, counted))
    }
}
