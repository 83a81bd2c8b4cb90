//! All that an import will store, worked out before anything is.

use std::collections::HashMap;

use lienzo_shared::{
    Lang,
    api::{
        importing::{DateOrder, FileChoices, Format},
        invoices::InvoiceReceipt,
        receipt::StatementReceipt,
    },
    domain::books::{AccountId, AccountType, ImportId, ProfileId},
    limits, messages,
};
use lienzo_statements::{Parsed, Row, Statement, Warning};

use super::{
    layouts::{self, Layouts},
    part::{Matches, Part},
    report,
    sorting::Sorter,
    targets::{self, Targets},
};
use crate::{
    Books, Result,
    db::{BATCH_ROWS, Sql, sql},
    ids::new_id,
    invoices::Batch,
};

pub(super) struct Plan {
    pub id: ImportId,
    pub profile: ProfileId,
    pub lang: Lang,
    pub targets: Targets,
    pub layouts: Layouts,
    pub sorter: Sorter,
    pub parts: Vec<Part>,
    pub invoices: Option<PlannedInvoices>,
    /// What had been imported when duplicates were looked for.
    pub published: Vec<ImportId>,
}

pub(super) struct PlannedInvoices {
    pub batch: Batch,
    pub origin: String,
    /// As it is kept, with only the start of its list.
    pub receipt: InvoiceReceipt,
}

messages! {
    too_many_labels(most): "La columna de categoría tiene más de {most} valores distintos y no se usó.",
        "The category column has more than {most} different values and was not used.";
    kept_together(name): "Un archivo como este ya se importó entero a «{name}», y sigue ahí. Para separar sus cuentas, deshaz esa importación primero.",
        "A file like this one was imported whole into “{name}”, and stays there. To part its accounts, undo that import first.";
}

impl Books {
    pub(crate) async fn published_imports(&self) -> Result<Vec<ImportId>> {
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
            layouts: books.layouts().await?,
            sorter: Sorter::load(books).await?,
            parts: Vec::new(),
            invoices: None,
            published: books.published_imports().await?,
        })
    }

    pub fn rows(&self) -> usize {
        self.parts.iter().map(|part| part.rows().len()).sum()
    }

    /// Finds what the books already have of a statement, and adds it.
    pub async fn add(&mut self, books: &Books, mut part: Part) -> Result<()> {
        self.sorter.keeps_cash =
            self.targets.all().any(|account| account.account_type == AccountType::Cash && !account.closed);
        if !part.is_export() {
            drop_repeated_ids(&mut part.parsed.statement.rows);
        }
        part.matches = books.find_duplicates(&part, &self.parts, &self.layouts).await?;
        self.layouts.traces.push(part.trace(books.today));
        self.parts.push(part);
        Ok(())
    }

    /// Adds the statements of one file, or says why they cannot go where they were sent.
    pub async fn add_file(
        &mut self,
        books: &Books,
        name: &str,
        choices: &FileChoices,
        mut parsed: Vec<Parsed>,
        listed: usize,
    ) -> Result<Result<Vec<StatementReceipt>, String>> {
        let home = self.former_home(&parsed);
        if let Some(home) = &home {
            parsed = vec![as_one(parsed, home)];
        }
        for each in parsed.iter_mut().filter(|each| each.statement.format == Format::Export) {
            self.follow_renaming(books, each).await?;
        }
        let mut targets = match self.targets.resolve(&parsed, choices, &self.layouts) {
            Ok(targets) => targets,
            Err(message) => return Ok(Err(message)),
        };
        let first = self.parts.len();
        for (parsed, target) in parsed.into_iter().zip(&targets) {
            let (id, origin, account) = (ImportId(new_id("imp")), name.to_owned(), target.account.clone());
            let mut corrections = choices.corrections.clone();
            corrections.date_order = corrections.date_order.or(self.unusual_order(&parsed.statement));
            self.add(
                books,
                Part { id, origin, account, parsed, feed: None, matches: Matches::default(), corrections },
            )
            .await?;
        }
        let parts = &self.parts[first..];
        let has_categories =
            self.sorter.learn_labels(parts.iter().flat_map(Part::new_rows).map(|(_, row)| row));
        if let Some(main) = targets.first_mut() {
            main.warnings
                .extend((!has_categories).then(|| too_many_labels(self.lang, limits::FILE_CATEGORIES)));
            main.warnings.extend(home.map(|home| kept_together(self.lang, home)));
        }
        Ok(Ok(report::of_file(parts, targets, &self.sorter, listed, self.lang)))
    }

    /// The order of its dates, if the file proves it and it is not the region's. The next file may not show it.
    fn unusual_order(&self, statement: &Statement) -> Option<DateOrder> {
        let is_proven =
            !statement.warnings.iter().any(|warning| matches!(warning, Warning::AmbiguousDates(_)));
        let order = statement.table.as_ref()?.date_order;
        (is_proven && order != self.targets.date_order()).then_some(order)
    }

    /// Version 1 put every row of a table into one account. Parting them now would store them all again.
    fn former_home(&self, parsed: &[Parsed]) -> Option<String> {
        let first = &parsed.first()?.statement;
        let is_parted = parsed[0].names_account || targets::are_several(parsed);
        let is_one_currency =
            parsed.iter().all(|each| each.statement.account.currency == first.account.currency);
        if !is_parted
            || !is_one_currency
            || [Format::Export, Format::Qif, Format::Pdf].contains(&first.format)
            || first.table.is_none()
        {
            return None;
        }
        let (layout, span) = (
            layouts::layout(first),
            parsed.iter().filter_map(|each| each.statement.span()).reduce(lienzo_shared::Period::hull)?,
        );
        let trace = self.layouts.traces.iter().find(|trace| {
            trace.is_old && trace.layout.as_ref() == Some(&layout) && trace.covers.intersect(span).is_some()
        })?;
        self.targets.all().find(|account| account.id == trace.account).map(|account| account.name.clone())
    }

    /// An export's rows belong to the account that holds their ids, whatever it is called by now.
    async fn follow_renaming(&self, books: &Books, export: &mut Parsed) -> Result<()> {
        let ids: Vec<_> =
            export.statement.rows.iter().filter_map(|row| row.bank_id.as_deref()).take(BATCH_ROWS).collect();
        if ids.is_empty() {
            return Ok(());
        }
        let holder = sql!("SELECT account_id FROM transactions l WHERE")
            .then(books.visible())
            .then(sql!("AND id IN"))
            .then(Sql::list(&ids));
        let holder = books.db.value::<AccountId>(holder.then(sql!("LIMIT 1"))).await?;
        if let Some(account) = self.targets.all().find(|account| Some(&account.id) == holder.as_ref()) {
            (export.statement.account.name, export.statement.account.currency) =
                (Some(account.name.clone()), Some(account.currency));
        }
        Ok(())
    }
}

/// An id that several rows of one statement have identifies none of them.
fn drop_repeated_ids(rows: &mut [Row]) {
    let mut firsts = HashMap::new();
    let mut repeated = Vec::new();
    for (index, id) in
        rows.iter().enumerate().filter_map(|(index, row)| Some((index, row.bank_id.as_deref()?)))
    {
        let first = *firsts.entry(id).or_insert(index);
        repeated.extend([first, index].into_iter().filter(|_| first != index));
    }
    repeated.into_iter().for_each(|index| rows[index].bank_id = None);
}

/// A file's statements as version 1 read them: in one account, and with each part of a split as a row.
fn as_one(mut parsed: Vec<Parsed>, account: &str) -> Parsed {
    let mut whole = parsed.remove(0);
    for mut other in parsed {
        whole.statement.rows.append(&mut other.statement.rows);
        whole.joined.append(&mut other.joined);
    }
    let parted = |mut row: Row| match row.details.as_mut().map(|details| std::mem::take(&mut details.parts)) {
        Some(parts) if !parts.is_empty() => parts
            .into_iter()
            .map(|part| Row { amount: part.amount, category: Some(part.category.into()), ..row.clone() })
            .collect(),
        _ => vec![row],
    };
    let statement = &mut whole.statement;
    statement.rows = std::mem::take(&mut statement.rows).into_iter().flat_map(parted).collect();
    statement.rows.sort_by_key(|row| row.date);
    (statement.account.name, statement.account.account_type, statement.opening, statement.closing) =
        (Some(account.into()), None, None, None);
    whole.names_account = true;
    whole
}
