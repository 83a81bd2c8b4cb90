//! A copy of the whole database that either database can restore.
//!
//! It is gzipped JSON, one value a line: a header with the schema's version, then for each table its columns
//! and its rows, then a count of all rows. It is read in one transaction, so the server may keep running.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, BufWriter, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};

use super::{
    Db, Sql,
    drivers::{Row, Value},
    partial::Partial,
    schema, sql,
};
use crate::{Error, Result, Violation};

const FORMAT: i64 = 1;
const VALUES_PER_INSERT: usize = 3_000;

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
pub(crate) type Columns = Vec<(String, bool)>;

/// A backup file whose header has been read.
pub(crate) struct Backup {
    lines: io::Lines<BufReader<GzDecoder<File>>>,
    schema: i64,
}

fn damaged() -> Error {
    Violation::NotABackup.into()
}

impl Backup {
    /// `known` is the newest version of the schema that this Lienzo reads.
    pub fn open(path: &Path, known: i64) -> Result<Self> {
        let file = File::open(path).map_err(|cause| Error::File { path: path.to_owned(), cause })?;
        let mut backup = Self { lines: BufReader::new(GzDecoder::new(file)).lines(), schema: 0 };
        match backup.record()? {
            Record::LienzoBackup { format: found, .. } if found > FORMAT => {
                Err(Error::Newer { found, known: FORMAT })
            }
            Record::LienzoBackup { schema: found, .. } if found > known => Err(Error::Newer { found, known }),
            Record::LienzoBackup { schema, .. } if schema > 0 => Ok(Self { schema, ..backup }),
            _ => Err(damaged()),
        }
    }

    fn record(&mut self) -> Result<Record> {
        self.lines.next().and_then(|line| serde_json::from_str(&line.ok()?).ok()).ok_or_else(damaged)
    }

    /// Reads it to its end, and returns how many rows it holds.
    pub fn check(mut self) -> Result<u64> {
        let mut rows = 0;
        loop {
            match self.record()? {
                Record::Table { .. } => {}
                Record::Row(_) => rows += 1,
                Record::End { rows: expected } if expected == rows && self.lines.next().is_none() => {
                    return Ok(rows);
                }
                _ => return Err(damaged()),
            }
        }
    }

    /// Drops every table, loads the backup into the schema of its day, and migrates that. Returns how many rows
    /// it held.
    pub async fn replace_all(mut self, db: &Db, steps: &[schema::Step]) -> Result<u64> {
        let known = steps.len() as i64;
        schema::clear(db).await?;
        schema::apply(db, steps, 0, self.schema).await?;
        let (mut loading, mut rows) = (Loading::default(), 0);
        loop {
            match self.record()? {
                Record::Table { name, columns: names } => {
                    loading.flush(db).await?;
                    let table = schema::tables(self.schema)
                        .find(|table| table.name == name)
                        .ok_or_else(damaged)?
                        .name;
                    let known = columns(db, table).await?;
                    let find = |name: &String| known.iter().find(|(known, _)| known == name).cloned();
                    let columns = names.iter().map(find).collect::<Option<_>>().ok_or_else(damaged)?;
                    loading = Loading { table, columns, rows: Vec::new() };
                }
                Record::Row(cells) => {
                    loading.rows.push(values(cells, &loading.columns).ok_or_else(damaged)?);
                    rows += 1;
                    if loading.rows.len() * loading.columns.len() >= VALUES_PER_INSERT {
                        loading.flush(db).await?;
                    }
                }
                // Reading past the end is what makes gzip check its sum.
                Record::End { rows: expected } if expected == rows && self.lines.next().is_none() => break,
                _ => return Err(damaged()),
            }
        }
        loading.flush(db).await?;
        schema::apply(db, steps, self.schema, known).await?;
        Ok(rows)
    }
}

/// The backup in a folder that was written last, and when.
pub(crate) fn newest_in(folder: &Path) -> Option<(PathBuf, SystemTime)> {
    let entries = fs::read_dir(folder)
        .ok()?
        .flatten()
        .filter(|entry| entry.path().extension() == Some("lienzo".as_ref()));
    let dated = entries.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())));
    dated.max().map(|(time, path)| (path, time))
}

/// Writes the tables of version `schema`. The file takes its name only once it is whole.
pub(crate) async fn write_file(db: &Db, schema: i64, path: &Path) -> Result<u64> {
    let failed = |cause| Error::File { path: path.to_owned(), cause };
    let partial = Partial::create(path).map_err(failed)?;
    let rows = write(db, schema, &Whole, &partial.file).await?;
    partial.finish().map(|()| rows).map_err(failed)
}

/// What of the database goes into a copy.
pub(crate) trait Part: Sync {
    /// The condition for a table's rows, if any of them go.
    fn rows_of(&self, table: &str, columns: &Columns) -> Option<Sql>;

    /// What a cell of this column is written as, in place of what it holds.
    fn replacement(&self, _table: &str, _column: &str) -> Option<&'static str> {
        None
    }
}

struct Whole;

impl Part for Whole {
    fn rows_of(&self, _: &str, _: &Columns) -> Option<Sql> {
        Some(Sql::default())
    }
}

pub(crate) async fn write(db: &Db, schema: i64, part: &dyn Part, file: &File) -> Result<u64> {
    let mut out = BufWriter::new(GzEncoder::new(file, Compression::fast()));
    let rows = write_tables(db, schema, part, &mut out).await?;
    out.into_inner().map_err(io::Error::from).and_then(GzEncoder::finish).map(|_| rows).map_err(Error::Output)
}

async fn write_tables(db: &Db, schema: i64, part: &dyn Part, out: &mut (impl Write + Send)) -> Result<u64> {
    let mut write = |record: Record| {
        let line = serde_json::to_writer(&mut *out, &record).map_err(io::Error::from);
        line.and_then(|()| out.write_all(b"\n")).map_err(Error::Output)
    };
    write(Record::LienzoBackup { format: FORMAT, schema })?;
    let mut rows = 0;
    for table in schema::tables(schema).filter(|table| !table.is_derived).map(|table| table.name) {
        let columns = columns(db, table).await?;
        let Some(which) = part.rows_of(table, &columns) else { continue };
        let replacements: Vec<_> = columns.iter().map(|(name, _)| part.replacement(table, name)).collect();
        write(Record::Table {
            name: table.into(),
            columns: columns.iter().map(|(name, _)| name.clone()).collect(),
        })?;
        let select = sql!("SELECT").then(names(&columns)).then(sql!("FROM")).then(sql!(table)).then(which);
        let each = |row: Row| {
            let cell = |(value, replacement): (&Value, &Option<&str>)| match value {
                _ if replacement.is_some() => replacement.map(|text| Cell::Text(text.into())),
                Value::Integer(integer) => integer.map(Cell::Integer),
                Value::Text(text) => text.clone().map(Cell::Text),
            };
            rows += 1;
            write(Record::Row(row.values().iter().zip(&replacements).map(cell).collect()))
        };
        db.each(select, each).await?;
    }
    write(Record::End { rows })?;
    Ok(rows)
}

pub(crate) async fn columns(db: &Db, table: &str) -> Result<Columns> {
    let query = sql!(db.dialect.columns(), table);
    let typed = |row: &Row| Ok((row.get("name")?, row.get::<String>("type")?.to_lowercase().contains("int")));
    db.rows(query).await?.iter().map(typed).collect()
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
