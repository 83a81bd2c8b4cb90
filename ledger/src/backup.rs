//! A copy of the whole database that either database can restore.
//!
//! It is gzipped JSON, one value a line: a header with the schema's version, then for each table its columns
//! and its rows, then a count of all rows. It is read in one transaction, so the server may keep running.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, BufWriter, Write},
    path::{Path, PathBuf},
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use lienzo_shared::{Lang, messages};
use serde::{Deserialize, Serialize};

use crate::{
    Error, Ledger, Result, migrations, private,
    sql::{Cells, Db, Sql, sql},
};

const FORMAT: i64 = 1;
const VALUES_PER_INSERT: usize = 3_000;
/// Left out: restoring `lines` fills them again.
const DERIVED_TABLES: [&str; 2] = ["monthly_totals", "merchants"];

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Record {
    LienzoBackup { format: i64, schema: i64 },
    Table { name: String, columns: Vec<String> },
    Row(Vec<Option<Cell>>),
    End { rows: u64 },
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Cell {
    Integer(i64),
    Text(String),
}

/// A column's name, and whether it holds integers rather than text.
type Columns = Vec<(String, bool)>;

messages! {
    not_a_backup: "El archivo no es un respaldo de Lienzo, o está dañado o incompleto. No se cambió nada.",
        "The file is not a Lienzo backup, or it is damaged or incomplete. Nothing was changed.";
}

impl Ledger {
    /// Writes a backup to a new file that only its owner can read, and returns how many rows it holds.
    pub async fn backup(&self, path: &Path) -> Result<u64> {
        let db = self.begin_read().await?;
        let steps = migrations::steps(self.dialect);
        let schema = migrations::version(&db, steps.len() as i64).await?;
        write_file(&db, &steps, schema, path).await
    }

    /// A file in the folder of backups that does not exist yet.
    pub fn new_backup_path(&self, purpose: &str) -> PathBuf {
        let name = |copy| self.backups.join(format!("{purpose}-{}-{copy}.lienzo", self.today()));
        (1..).map(name).find(|path| !path.exists()).unwrap_or_default()
    }

    /// Replaces all that the database holds with a backup, in one transaction. A backup from an older Lienzo
    /// is loaded into the schema of its day and then migrated.
    pub async fn restore(&self, path: &Path, lang: Lang) -> Result<u64> {
        let damaged = || Error::Refused(not_a_backup(lang).into());
        let file = File::open(path).map_err(|cause| Error::File { path: path.to_owned(), cause })?;
        let mut lines = BufReader::new(GzDecoder::new(file)).lines();
        let mut next = || lines.next().map(|line| serde_json::from_str::<Record>(&line.ok()?).ok());
        let steps = migrations::steps(self.dialect);
        let known = steps.len() as i64;
        let schema = match next().flatten() {
            Some(Record::LienzoBackup { format: found, .. }) if found > FORMAT => {
                return Err(Error::Newer { found, known: FORMAT });
            }
            Some(Record::LienzoBackup { schema: found, .. }) if found > known => {
                return Err(Error::Newer { found, known });
            }
            Some(Record::LienzoBackup { schema, .. }) if schema > 0 => schema,
            _ => return Err(damaged()),
        };
        let db = self.begin_write("migrations").await?;
        for table in migrations::tables(&steps, known).into_iter().rev() {
            db.run(sql!("DROP TABLE IF EXISTS").then(sql!(table))).await?;
        }
        db.run(sql!("DELETE FROM schema_versions")).await?;
        migrations::apply(&db, &steps, 0, schema).await?;
        let tables = migrations::tables(&steps, schema);
        let (mut loading, mut rows) = (Loading::default(), 0);
        loop {
            match next().flatten().ok_or_else(damaged)? {
                Record::Table { name, columns: names } => {
                    loading.flush(&db).await?;
                    let table = tables.iter().copied().find(|&table| table == name).ok_or_else(damaged)?;
                    let known = columns(&db, table).await?;
                    let find = |name: &String| known.iter().find(|(known, _)| known == name).cloned();
                    let columns = names.iter().map(find).collect::<Option<_>>().ok_or_else(damaged)?;
                    loading = Loading { table, columns, rows: Vec::new() };
                }
                Record::Row(cells) => {
                    loading.rows.push(values(cells, &loading.columns).ok_or_else(damaged)?);
                    rows += 1;
                    if loading.rows.len() * loading.columns.len() >= VALUES_PER_INSERT {
                        loading.flush(&db).await?;
                    }
                }
                // Reading past the end is what makes gzip check its sum.
                Record::End { rows: expected } if expected == rows && next().is_none() => break,
                _ => return Err(damaged()),
            }
        }
        loading.flush(&db).await?;
        migrations::apply(&db, &steps, schema, known).await?;
        crate::users::void_credentials(&db).await?;
        db.refresh_statistics().await?;
        db.commit().await?;
        self.fresh_demos.forget();
        Ok(rows)
    }
}

/// Writes the tables of version `schema`. The file takes its name only once it is whole.
pub(crate) async fn write_file(db: &Db, steps: &[migrations::Step], schema: i64, path: &Path) -> Result<u64> {
    let failed = |cause| Error::File { path: path.to_owned(), cause };
    let partial = path.with_added_extension(format!("{}.partial", std::process::id()));
    let file = create_private(path, &partial).map_err(failed)?;
    let mut out = BufWriter::new(GzEncoder::new(file, Compression::fast()));
    let written = async {
        let rows = write_tables(db, steps, schema, &mut out).await?;
        let file = out.into_inner().map_err(io::Error::from).and_then(GzEncoder::finish).map_err(failed)?;
        file.sync_all().and_then(|()| fs::rename(&partial, path)).map_err(failed)?;
        Ok(rows)
    };
    // Where it cannot even be removed, the first error is the one to tell.
    written.await.inspect_err(|_| drop(fs::remove_file(&partial)))
}

fn create_private(path: &Path, partial: &Path) -> io::Result<File> {
    if path.exists() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    private::create_folder(path.parent().unwrap_or(Path::new("")))?;
    private::create_file(partial)
}

async fn write_tables(
    db: &Db,
    steps: &[migrations::Step],
    schema: i64,
    out: &mut (impl Write + Send),
) -> Result<u64> {
    let mut write = |record: Record| {
        let line = serde_json::to_writer(&mut *out, &record).map_err(io::Error::from);
        line.and_then(|()| out.write_all(b"\n")).map_err(Error::Output)
    };
    write(Record::LienzoBackup { format: FORMAT, schema })?;
    let mut rows = 0;
    for table in migrations::tables(steps, schema).into_iter().filter(|table| !DERIVED_TABLES.contains(table))
    {
        let columns = columns(db, table).await?;
        if columns.is_empty() {
            // A later step dropped it.
            continue;
        }
        write(Record::Table {
            name: table.into(),
            columns: columns.iter().map(|(name, _)| name.clone()).collect(),
        })?;
        let select = sql!("SELECT").then(names(&columns)).then(sql!("FROM")).then(sql!(table));
        let each = |row: &mut Cells| {
            let mut cell = |is_integer| match is_integer {
                true => Ok(row.take::<Option<i64>>()?.map(Cell::Integer)),
                false => Ok(row.take::<Option<String>>()?.map(Cell::Text)),
            };
            rows += 1;
            write(Record::Row(
                columns.iter().map(|&(_, is_integer)| cell(is_integer)).collect::<Result<_>>()?,
            ))
        };
        db.each(select, each).await?;
    }
    write(Record::End { rows })?;
    Ok(rows)
}

async fn columns(db: &Db, table: &str) -> Result<Columns> {
    let query = sql!(db.dialect.columns(), table);
    db.all(query, |row| Ok((row.take()?, row.take::<String>()?.to_lowercase().contains("int")))).await
}

fn names(columns: &Columns) -> Sql {
    Sql::joined(columns.iter().map(|(name, _)| Sql::identifier(name)))
}

/// One row's values, if they are of its columns' types.
fn values(cells: Vec<Option<Cell>>, columns: &Columns) -> Option<Sql> {
    if columns.is_empty() || cells.len() != columns.len() {
        return None;
    }
    let values = cells.into_iter().zip(columns).map(|(cell, (_, is_integer))| match (cell, is_integer) {
        (None, true) => Some(sql!("?", None::<i64>)),
        (None, false) => Some(sql!("?", None::<String>)),
        (Some(Cell::Integer(integer)), true) => Some(sql!("?", integer)),
        (Some(Cell::Text(text)), false) => Some(sql!("?", text)),
        _ => None,
    });
    Some(sql!("(").then(Sql::joined(values.collect::<Option<Vec<_>>>()?)).then(sql!(")")))
}

/// The table that is being restored, and its rows that wait to be inserted.
#[derive(Default)]
struct Loading {
    table: &'static str,
    columns: Columns,
    rows: Vec<Sql>,
}

impl Loading {
    async fn flush(&mut self, db: &Db) -> Result<()> {
        if !self.rows.is_empty() {
            let into = sql!("INSERT INTO").then(sql!(self.table)).then(sql!("(")).then(names(&self.columns));
            db.run(into.then(sql!(") VALUES")).then(Sql::joined(std::mem::take(&mut self.rows)))).await?;
        }
        Ok(())
    }
}
