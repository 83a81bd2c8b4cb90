//! All that an import will store, worked out before anything is.

use lienzo_shared::{
    Lang,
    api::importing::{FileChoices, FileRefusal, StatementReport},
    domain::{
        books::{AccountType, ImportId, ProfileId},
        records::Account,
    },
    limits, messages,
};
use lienzo_statements::{Row, Statement};

use super::{part::Part, report, sorting::Sorter, targets::Targets};
use crate::{Books, Ledger, Result, db::sql, ids::new_id};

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
        self.db.column(query).await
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
