//! Taking the books out, as CSV or JSON, a page of rows at a time.

use lienzo_shared::{
    Currency, Date, Lang, Money, Period,
    api::importing::ExportFormat,
    domain::{
        books::{AccountId, CategoryId, Context, Kind, TransactionId},
        categories::Categories,
        records::Account,
    },
};
use lienzo_statements::export as csv;
use serde::Serialize;
use serde_json::json;
use tokio::io::{AsyncWrite, AsyncWriteExt};

use crate::{
    Books, Error, Result,
    db::{FromRow, Row, from_row, sql},
    query::selection::{Selection, Valuation},
};

const PAGE_LINES: u32 = 5_000;

/// A transaction under the category, kind and context of its first line.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Transaction {
    id: TransactionId,
    date: Date,
    amount: Money,
    currency: Currency,
    description: String,
    merchant: String,
    category: String,
    account: String,
    account_id: AccountId,
    kind: Kind,
    context: Context,
    note: Option<String>,
    pair_id: Option<String>,
    lines: Vec<Line>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Line {
    #[serde(skip)]
    position: i64,
    amount: Money,
    category: String,
    category_id: CategoryId,
    kind: Kind,
    context: Context,
}

from_row! {
    struct StoredLine {
        position: i64,
        amount: Money = "line_minor",
        category_id: CategoryId,
        kind: Kind,
        context: Context,
        account_id: AccountId,
    }
}

struct Exporter {
    selection: Selection,
    format: ExportFormat,
    lang: Lang,
    accounts: Vec<Account>,
    categories: Categories,
}

impl Books {
    /// Writes every transaction, oldest first, with categories named in `lang`.
    pub async fn export(
        &self,
        format: ExportFormat,
        lang: Lang,
        out: &mut (impl AsyncWrite + Unpin + Send),
    ) -> Result<()> {
        self.export_some(Selection::everything(Period::ALL_TIME), format, lang, out).await
    }

    /// A split transaction of which only some lines are selected is as large as those.
    pub async fn export_some(
        &self,
        selection: Selection,
        format: ExportFormat,
        lang: Lang,
        out: &mut (impl AsyncWrite + Unpin + Send),
    ) -> Result<()> {
        let selection = Selection { valuation: Valuation::Own, ..selection };
        let exporter = Exporter {
            selection,
            format,
            lang,
            accounts: self.accounts().await?,
            categories: self.categories().await?,
        };
        let mut text = exporter.start()?;
        // Kept back, as its other lines may be on the next page.
        let mut last: Option<Transaction> = None;
        loop {
            let page = self.lines_after(last.as_ref(), &exporter).await?;
            let is_end = page.len() < PAGE_LINES as usize;
            for next in page {
                match &mut last {
                    Some(split) if split.id == next.id => split.lines.extend(next.lines),
                    _ => exporter.write(last.replace(next), ",", &mut text)?,
                }
            }
            if is_end {
                exporter.write(last.take(), "", &mut text)?;
                text.extend(if format == ExportFormat::Json { &b"]}\n"[..] } else { b"" });
            }
            out.write_all(&std::mem::take(&mut text)).await.map_err(Error::Output)?;
            if is_end {
                return out.flush().await.map_err(Error::Output);
            }
        }
    }

    async fn lines_after(&self, last: Option<&Transaction>, exporter: &Exporter) -> Result<Vec<Transaction>> {
        let days = exporter.selection.period;
        let rest = exporter.selection.during(Period::new(last.map_or(days.from, |last| last.date), days.to));
        let mut query = sql!(
            "SELECT l.position, l.amount_minor AS line_minor, l.category_id, l.kind, l.context, l.account_id, t.id, l.date,
                    t.amount_minor, l.currency, t.description, l.merchant, t.note, t.pair_id
             FROM (SELECT * FROM lines l WHERE"
        )
        .then(rest.condition(self));
        if let Some((last, line)) = last.and_then(|last| Some((last, last.lines.last()?))) {
            let after = "AND (l.date, l.transaction_id, l.position) > (?, ?, ?)";
            query.push(sql!(after, last.date, last.id, line.position));
        }
        query.push(sql!(
            "ORDER BY l.date, l.transaction_id, l.position LIMIT ?) l
             JOIN transactions t ON t.profile_id = l.profile_id AND t.id = l.transaction_id
             ORDER BY l.date, l.transaction_id, l.position",
            PAGE_LINES
        ));
        self.db.rows(query).await?.iter().map(|row| exporter.read(row)).collect()
    }
}

impl Exporter {
    fn account(&self, id: &AccountId) -> Result<&Account> {
        self.accounts.iter().find(|account| account.id == *id).ok_or_else(|| Error::not_found("account", id))
    }

    fn read(&self, row: &Row) -> Result<Transaction> {
        let StoredLine { position, amount, category_id, kind, context, account_id } = FromRow::from_row(row)?;
        let category = self.categories.label(&category_id, self.lang);
        Ok(Transaction {
            id: row.get("id")?,
            date: row.get("date")?,
            amount: row.get("amount_minor")?,
            currency: row.get("currency")?,
            description: row.get("description")?,
            merchant: row.get("merchant")?,
            note: row.get("note")?,
            pair_id: row.get("pair_id")?,
            account: self.account(&account_id)?.name.clone(),
            account_id,
            kind,
            context,
            category: category.clone(),
            lines: vec![Line { position, amount, category, category_id, kind, context }],
        })
    }

    fn start(&self) -> Result<Vec<u8>> {
        if self.format == ExportFormat::Csv {
            return Ok(csv::header().into_bytes());
        }
        let categories = self.categories.0.iter();
        let categories =
            categories.map(|each| json!({ "id": each.id, "name": each.label(self.lang), "kind": each.kind }));
        let (accounts, categories) =
            (serde_json::to_string(&self.accounts)?, serde_json::Value::from_iter(categories));
        Ok(format!("{{\"accounts\":{accounts},\n\"categories\":{categories},\n\"transactions\":[\n")
            .into_bytes())
    }

    /// `separator` goes after it in JSON.
    fn write(&self, transaction: Option<Transaction>, separator: &str, text: &mut Vec<u8>) -> Result<()> {
        let Some(mut transaction) = transaction else { return Ok(()) };
        transaction.amount = transaction.lines.iter().map(|line| line.amount).sum();
        if self.format == ExportFormat::Json {
            serde_json::to_writer(&mut *text, &transaction)?;
            text.extend(separator.bytes().chain([b'\n']));
            return Ok(());
        }
        let account = self.account(&transaction.account_id)?;
        for line in &transaction.lines {
            let line = csv::Line {
                id: transaction.id.as_str(),
                date: transaction.date,
                description: &transaction.description,
                merchant: &transaction.merchant,
                amount: line.amount,
                currency: transaction.currency,
                kind: line.kind,
                category: &line.category,
                context: line.context,
                note: transaction.note.as_deref().unwrap_or_default(),
                account: &account.name,
                account_type: account.account_type,
                account_context: account.context,
            };
            line.write(&mut *text).map_err(Error::Output)?;
        }
        Ok(())
    }
}
