//! Importing statement files: all of them or none.

use std::sync::Arc;

use futures::future::BoxFuture;
use lienzo_shared::{
    Lang,
    api::importing::{FileChoices, FileRefusal, FileReport, ImportProgress, ImportReport},
    domain::{books::ProfileId, untrusted::printable},
    limits,
};
use lienzo_statements::{Cause, Options, Refusal, Statement};

use super::{layouts::Layouts, plan::Plan, report::uncategorized, targets::Targets};
use crate::{Ledger, Result, Violation};

pub struct ImportFile {
    /// Only ever shown: a file is known by its content.
    pub name: String,
    pub bytes: Vec<u8>,
    pub choices: FileChoices,
}

pub struct ImportRequest {
    pub files: Vec<ImportFile>,
    pub lang: Lang,
    /// Report what would be stored, and store nothing.
    pub dry_run: bool,
    pub progress: Arc<dyn Fn(ImportProgress) + Send + Sync>,
}

impl ImportRequest {
    pub fn new(files: Vec<ImportFile>, lang: Lang) -> Self {
        Self { files, lang, dry_run: false, progress: Arc::new(drop) }
    }
}

impl Ledger {
    /// Imports the files as one whole that can be undone. If any is refused, the report says why and nothing
    /// is stored.
    pub fn import_files<'a>(
        &'a self,
        profile: &'a ProfileId,
        request: ImportRequest,
    ) -> BoxFuture<'a, Result<ImportReport>> {
        Box::pin(async move {
            let ImportRequest { files, lang, dry_run, progress } = request;
            if profile.is_demo() {
                return Err(Violation::ImportIntoDemo.into());
            }
            if !(1..=limits::IMPORT_FILES).contains(&files.len()) {
                return Err(Violation::ImportFileCount { most: limits::IMPORT_FILES }.into());
            }
            let books = self.read(profile).await?;
            let layouts = books.layouts().await?;
            let mut plan = Plan::new(&books, lang).await?;
            drop(books);

            let mut report = ImportReport { id: None, files: Vec::new(), paired: 0 };
            let of = files.len();
            for (done, file) in files.into_iter().enumerate() {
                progress(ImportProgress::Reading { done, of });
                let ImportFile { name, bytes, mut choices } = file;
                let name: String = printable(&name).chars().take(limits::NAME_CHARS).collect();
                // How a file is read depends on its account, and which account is likely depends on the file.
                if choices.account.as_deref().is_none_or(|account| account.trim().is_empty()) {
                    let first = read(bytes.clone(), options(&choices, &layouts, &plan.targets)).await;
                    choices.account = match first {
                        Ok(statements) => Some(plan.targets.suggest(&statements, &layouts, &name)),
                        Err(_) => None,
                    };
                }
                let outcome = match read(bytes, options(&choices, &layouts, &plan.targets)).await {
                    Ok(statements) => plan.add(self, &name, &choices, statements).await?,
                    Err(Refusal { cause, table }) => Err(FileRefusal {
                        message: cause.message(lang),
                        needs_password: matches!(cause, Cause::PasswordNeeded | Cause::WrongPassword),
                        table: table.map(|table| *table),
                    }),
                };
                if plan.rows() > limits::STATEMENT_ROWS {
                    return Err(Violation::ImportTooLarge { most: limits::STATEMENT_ROWS }.into());
                }
                report.files.push(FileReport { name, account: choices.account, outcome });
            }
            let is_stored = !dry_run && !report.is_refused();
            let storing = async { if is_stored { self.store(&plan, &*progress).await } else { Ok(0) } };
            // Storing mostly waits for the database, which leaves this thread time to count.
            let (paired, counts) = futures::join!(storing, uncategorized(&plan.parts, &plan.sorter));
            let statements = report.files.iter_mut().flat_map(|file| &mut file.outcome).flatten();
            statements.zip(counts).for_each(|(statement, count)| statement.uncategorized = count);
            report.paired = paired?;
            report.id = is_stored.then_some(plan.id);
            Ok(report)
        })
    }
}

fn options(choices: &FileChoices, layouts: &Layouts, targets: &Targets) -> Options {
    let account = choices.account.as_deref().and_then(|name| targets.named(name));
    Options {
        today: targets.today,
        date_order: targets.date_order(),
        password: choices.password.clone().filter(|password| !password.is_empty()),
        account_type: account.map(|account| account.account_type).or(choices.account_type),
        corrections: choices.corrections.clone(),
        remembered: layouts.corrections(account.map(|account| &account.id)),
    }
}

/// On a thread of its own, so that a large file holds up no other request.
async fn read(bytes: Vec<u8>, options: Options) -> Result<Vec<Statement>, Refusal> {
    let reading = tokio::task::spawn_blocking(move || lienzo_statements::read(bytes, &options));
    reading.await.unwrap_or_else(|_| Err(Cause::Damaged.into()))
}
