//! Importing files: all of them or none.

use std::sync::Arc;

use futures::future::BoxFuture;
use lienzo_shared::{
    api::{
        importing::{FileChoices, FileRefusal, ImportProgress},
        invoices::Whose,
        receipt::{FileReceipt, Receipt, WhichReading},
    },
    domain::{
        books::{AccountType, ProfileId},
        untrusted::printable,
    },
    limits, messages,
};
use lienzo_statements::{Cause, Options, Parsed, Refusal, account_type_named};

use super::{
    ImportFile, ImportRequest, choosing::Choice, invoices::Intake, plan::Plan, report::uncategorized,
    staging::Stored,
};
use crate::{Ledger, Result, Violation};

messages! {
    no_statement(why): "No es un CFDI, ni se pudo leer como estado de cuenta: {why}", "It is no CFDI, and could not be read as a statement: {why}";
}

impl Ledger {
    /// Imports the files as one whole that can be undone. If any is refused, or leaves a question open, the receipt
    /// says so and nothing is stored. It lists the first `listed` rows of each kind.
    pub fn ingest<'a>(
        &'a self,
        profile: &'a ProfileId,
        request: ImportRequest,
        listed: usize,
    ) -> BoxFuture<'a, Result<Receipt>> {
        self.ingest_as(profile, request, Whose::default(), listed)
    }

    /// The same, saying whose any invoices among them are. A file whose name has a `/` was found in a folder, where only
    /// invoices are looked for.
    pub fn ingest_as<'a>(
        &'a self,
        profile: &'a ProfileId,
        request: ImportRequest,
        whose: Whose,
        listed: usize,
    ) -> BoxFuture<'a, Result<Receipt>> {
        Box::pin(async move {
            let ImportRequest { files, lang, dry_run, progress } = request;
            if profile.is_demo() {
                return Err(Violation::ImportIntoDemo.into());
            }
            let (mut intake, files) = Intake::of(files);
            let has_invoices = !intake.is_empty() || whose != Whose::default();
            if !(usize::from(intake.is_empty())..=limits::IMPORT_FILES).contains(&files.len()) {
                return Err(Violation::ImportFileCount { most: limits::IMPORT_FILES }.into());
            }
            let books = self.read(profile).await?;
            let (mut plan, matched) = (Plan::new(&books, lang).await?, books.matched_count().await?);
            drop(books);
            let (mut receipt, of) = (Receipt::default(), files.len());
            for (done, (place, file)) in files.into_iter().enumerate() {
                progress(ImportProgress::Reading { done, of });
                let may_be_a_stray = has_invoices && file.choices.account.is_none();
                let mut file = self.plan_file(&mut plan, file, listed.max(limits::LISTED_ROWS)).await?;
                if let Some(refusal) =
                    file.outcome.as_ref().err().filter(|it| may_be_a_stray && !it.needs_password)
                {
                    intake.skip(place, file.name.clone(), no_statement(lang, &refusal.message));
                    continue;
                }
                if plan.rows() > limits::STATEMENT_ROWS {
                    return Err(Violation::ImportTooLarge { most: limits::STATEMENT_ROWS }.into());
                }
                // A preview shows its guess beside the question.
                if let Some(question) = file.question().filter(|_| !dry_run && file.outcome.is_ok()) {
                    file.outcome =
                        Err(FileRefusal { message: question.to_owned(), needs_password: false, table: None });
                }
                receipt.files.push(file);
            }
            if !intake.is_empty() {
                let (told, planned) = intake.plan(&self.read(profile).await?, whose, lang).await?;
                (receipt.invoices, plan.invoices) = (Some(told), planned);
            }
            let (is_stored, plan) = (!dry_run && receipt.is_ready(), Arc::new(plan));
            let Stored { paired, uncategorized: counts } = match is_stored {
                true => self.store(&plan, &receipt, &*progress).await?,
                false => Stored { paired: 0, uncategorized: uncategorized(&plan.parts, &plan.sorter).await },
            };
            for (statement, count) in
                receipt.files.iter_mut().flat_map(|file| &mut file.outcome).flatten().zip(counts)
            {
                statement.report.uncategorized = count;
                statement.stored_rows.truncate(listed);
                statement.known_rows.truncate(listed);
            }
            let matched = self.read(profile).await?.matched_count().await?.saturating_sub(matched);
            Ok(Receipt { id: is_stored.then(|| plan.id.clone()), paired, matched, ..receipt })
        })
    }

    async fn plan_file(&self, plan: &mut Plan, file: ImportFile, listed: usize) -> Result<FileReceipt> {
        let ImportFile { name, bytes, mut choices } = file;
        let name: String = printable(&name).chars().take(limits::NAME_CHARS).collect();
        let (lang, mut reason, mut which_account) = (plan.lang, None, None);
        choices.account.take_if(|account| account.trim().is_empty());
        // How a file is read depends on its account, and which account is likely depends on the file.
        if choices.account.is_none()
            && let Ok(parsed) = read(bytes.clone(), options(&choices, plan, &name)).await
        {
            match plan.choose(&self.read(&plan.profile).await?, &parsed, &name).await? {
                Choice::Named => {}
                Choice::Account { name, reason: why } => (choices.account, reason) = (Some(name), why),
                Choice::Doubt(doubt) => {
                    (choices.account, which_account) = (Some(doubt.new_name.clone()), Some(doubt))
                }
            }
        }
        let (mut account, mut which_reading) =
            (choices.account.clone().filter(|_| which_account.is_none()), None);
        let outcome = match read(bytes, options(&choices, plan, &name)).await {
            Ok(parsed) => {
                account.take_if(|_| parsed.iter().all(|each| each.names_account));
                which_reading =
                    parsed.iter().find_map(|each| each.question.as_ref()).map(|question| WhichReading {
                        message: question.message(lang),
                        answers: question
                            .answers(lang)
                            .map(|(words, corrections)| (words.to_owned(), corrections))
                            .into(),
                    });
                let books = self.read(&plan.profile).await?;
                let added = plan.add_file(&books, &name, &choices, parsed, listed).await?;
                added.map_err(|message| FileRefusal { message, needs_password: false, table: None })
            }
            Err(Refusal { cause, table }) => Err(FileRefusal {
                message: cause.message(lang),
                needs_password: matches!(cause, Cause::PasswordNeeded | Cause::WrongPassword),
                table: table.map(|table| *table),
            }),
        };
        Ok(FileReceipt { name, account, outcome, reason, which_account, which_reading })
    }
}

fn options(choices: &FileChoices, plan: &Plan, file_name: &str) -> Options {
    let account = choices.account.as_deref().and_then(|name| plan.targets.named(name));
    let has_credit = lienzo_statements::words(file_name)
        .split(' ')
        .any(|word| ["credito", "credit", "tdc"].contains(&word));
    // With nothing else to go by, a file that calls itself a credit card's is one.
    let by_name =
        account_type_named(file_name).filter(|&named| named == AccountType::CreditCard && has_credit);
    Options {
        today: plan.targets.today,
        date_order: plan.targets.date_order(),
        password: choices.password.clone().filter(|password| !password.is_empty()),
        account_type: account.map(|account| account.account_type).or(choices.account_type).or(by_name),
        corrections: choices.corrections.clone(),
        remembered: plan.layouts.corrections(account.map(|account| &account.id)),
    }
}

/// On a thread of its own, so that a large file holds up no other request.
async fn read(bytes: Vec<u8>, options: Options) -> Result<Vec<Parsed>, Refusal> {
    let reading = tokio::task::spawn_blocking(move || lienzo_statements::parse(bytes, &options));
    reading.await.unwrap_or_else(|_| Err(Cause::Damaged.into()))
}
