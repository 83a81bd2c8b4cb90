//! All that an import will store, worked out before anything is.

use lienzo_shared::{
    Date, Lang, Period,
    books::{AccountType, ImportId, ProfileId},
    calendar::days_between,
    importing::{Corrections, FileChoices, FileRefusal, StatementReport},
    limits, messages,
};
use lienzo_statements::{CardTerms, Row, Statement};

use super::{Feed, duplicates::Matches, report, sorting::Sorter, targets::Targets};
use crate::{
    Books, Ledger, Result,
    accounts::{Account, CardBill, Instalments, NewAccount, StatedBalance},
    ids::new_id,
    sql::{Cells, sql},
};

/// A file whose first or last row is this near a month's edge is taken to reach it.
const EDGE_DAYS: i64 = 4;

pub(super) struct Plan {
    pub id: ImportId,
    pub profile: ProfileId,
    pub lang: Lang,
    pub targets: Targets,
    pub sorter: Sorter,
    pub parts: Vec<Part>,
    /// What had been imported when duplicates were looked for.
    pub published: Vec<ImportId>,
}

/// One statement on its way into one account.
pub(super) struct Part {
    pub id: ImportId,
    pub file: String,
    pub account: Account,
    pub statement: Statement,
    pub matches: Matches,
    pub corrections: Corrections,
}

messages! {
    too_many_labels(most): "La columna de categoría tiene más de {most} valores distintos y no se usó.",
        "The category column has more than {most} different values and was not used.";
}

impl Books {
    pub(super) async fn published_imports(&self) -> Result<Vec<ImportId>> {
        let query = sql!(
            "SELECT id FROM imports WHERE profile_id = ? AND published = 1 ORDER BY id",
            self.profile.id
        );
        self.db.all(query, Cells::take).await
    }
}

impl Plan {
    pub async fn new(books: &Books, lang: Lang) -> Result<Self> {
        Ok(Self {
            id: ImportId(new_id("imp")),
            profile: books.profile.id.clone(),
            lang,
            targets: Targets::load(books, lang).await?,
            sorter: Sorter::load(books).await?,
            parts: Vec::new(),
            published: books.published_imports().await?,
        })
    }

    pub fn rows(&self) -> usize {
        self.parts.iter().map(|part| part.statement.rows.len()).sum()
    }

    /// Adds the statements of one file.
    pub async fn add(
        &mut self,
        ledger: &Ledger,
        file: &str,
        choices: &FileChoices,
        statements: Vec<Statement>,
    ) -> Result<Result<Vec<StatementReport>, FileRefusal>> {
        let targets = match self.targets.resolve(&statements, choices) {
            Ok(targets) => targets,
            Err(message) => return Ok(Err(FileRefusal { message, needs_password: false, table: None })),
        };
        self.sorter.keeps_cash =
            self.targets.all().any(|account| account.account_type == AccountType::Cash && !account.closed);
        let books = ledger.read(&self.profile).await?;
        let mut reports = Vec::new();
        for (statement, mut target) in statements.into_iter().zip(targets) {
            let matches = books
                .find_duplicates(&target.account.id, &statement.rows, &self.new_rows_of(&target.account))
                .await?;
            let part = Part {
                id: ImportId(new_id("imp")),
                file: file.to_owned(),
                account: target.account.clone(),
                statement,
                matches,
                corrections: choices.corrections.clone(),
            };
            if !self.sorter.learn_labels(part.new_rows().map(|(_, row)| row)) {
                target.warnings.push(too_many_labels(self.lang, limits::FILE_CATEGORIES));
            }
            reports.push(report::of(&part, target, &self.sorter, self.lang));
            self.parts.push(part);
        }
        Ok(Ok(reports))
    }

    fn new_rows_of(&self, account: &Account) -> Vec<&Row> {
        let parts = self.parts.iter().filter(|part| part.account.id == account.id);
        parts.flat_map(Part::new_rows).map(|(_, row)| row).collect()
    }
}

impl Part {
    /// With each one's place in the statement.
    pub fn new_rows(&self) -> impl Iterator<Item = (usize, &Row)> {
        self.statement.rows.iter().enumerate().filter(|&(index, _)| !self.matches.is_duplicate[index])
    }

    /// All of its feed but the entries, which are made a batch at a time.
    pub fn feed(&self, today: Date) -> Feed {
        let Account { name, account_type, context, currency, .. } = self.account.clone();
        let closing = self.statement.closing;
        Feed {
            account: NewAccount { name, account_type, context, currency },
            origin: self.file.clone(),
            covers: self.covers(today),
            balance: closing.map(|closing| StatedBalance { date: closing.date, amount: closing.amount }),
            card_bill: self.statement.card.as_ref().map(card_bill),
            entries: Vec::new(),
        }
    }

    /// The printed period, or else the first row to the last.
    pub fn covers(&self, today: Date) -> Period {
        let statement = &self.statement;
        let to_edges = |Period { from, to }| {
            let near =
                |day: Date, edge: Date| if days_between(day, edge).abs() <= EDGE_DAYS { edge } else { day };
            Period::new(near(from, from.first_of_month()), near(to, to.last_of_month()).min(today.max(to)))
        };
        let printed = statement.period.map(|period| {
            statement.span().map_or(period, |span| Period::new(period.from, period.to.max(span.to)))
        });
        (printed.or(statement.span().map(to_edges)))
            .unwrap_or(Period::day(statement.closing.map_or(today, |closing| closing.date)))
    }
}

fn card_bill(terms: &CardTerms) -> CardBill {
    let plans = terms.plans.iter().filter(|plan| plan.interest_free);
    CardBill {
        cut_off: terms.cut_off,
        due_date: terms.due,
        payment: terms.to_avoid_interest,
        instalments: plans
            .map(|plan| Instalments {
                description: plan.description.clone(),
                monthly: plan.payment,
                remaining: plan.pending,
            })
            .collect(),
    }
}
