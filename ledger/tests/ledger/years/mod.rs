//! Whole years of statements, imported into empty books and scored against their labels. See README.md.

use std::{collections::HashMap, fs::File, io::Read, path::Path};

use lienzo_ledger::ingest::{ImportFile, ImportRequest};
use lienzo_shared::{
    Lang, Money,
    api::{
        importing::{ExportFormat, FileChoices},
        pages::PageTopic,
    },
    domain::{
        books::ProfileId,
        categories::{BuiltIn, UNCATEGORIZED},
    },
};
use serde_json::Value;

use crate::{database::Database, statements::export};

/// Only to weigh a year's dollars against its pesos.
const PESOS_A_DOLLAR: i64 = 18;
const FIRST_DECISIONS: usize = 15;
const MOVES: [&str; 3] = ["transfer", "card_payment", "owner_draw"];

#[derive(Debug, Default)]
struct Share {
    right: i64,
    wrong: i64,
    all: i64,
}

impl Share {
    fn add(&mut self, weight: i64, is_right: bool, is_sorted: bool) {
        self.all += weight;
        self.right += weight * i64::from(is_right);
        self.wrong += weight * i64::from(is_sorted && !is_right);
    }

    fn percent(&self) -> [f64; 2] {
        [self.right, self.wrong].map(|part| (part as f64 * 1000.0 / self.all as f64).round() / 10.0)
    }
}

#[derive(Debug, Default)]
struct Score {
    /// Of the rows that a person could sort by reading them, and of their money.
    rows: Share,
    money: Share,
    /// Of every row, as right and wrong.
    all_rows: Share,
    own: Share,
    /// Rows taken for the owner's own that are not.
    not_own: usize,
    /// The groups left in the queue, and those of them that hold a row which could be read.
    decisions: [usize; 2],
    /// Of the money in the queue, what its first decisions settle.
    settled: Share,
}

fn weighed(amount: Money, currency: &str) -> i64 {
    amount.abs().minor() * if currency == "MXN" { 1 } else { PESOS_A_DOLLAR }
}

fn unzipped(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(File::open(path.with_extension("csv.gz")).unwrap())
        .read_to_end(&mut bytes)
        .unwrap();
    bytes
}

fn table(bytes: &[u8]) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(bytes).deserialize().map(Result::unwrap).collect()
}

/// Nobody says who the owner is, and each account's file comes by itself.
async fn score(year: &str, is_reversed: bool) -> Score {
    let (db, folder) = (Database::sqlite().await, Path::new("tests/ledger/years").join(year));
    let about: Value = serde_json::from_reader(File::open(folder.join("accounts.json")).unwrap()).unwrap();
    let mut accounts = about["accounts"].as_array().unwrap().clone();
    if is_reversed {
        accounts.reverse();
    }
    for account in &accounts {
        let text = |field: &str| account[field].as_str().unwrap();
        let choices = FileChoices {
            account: Some(text("file").into()),
            account_type: text("type").parse().ok(),
            context: text("context").parse().ok(),
            currency: text("currency").parse().ok(),
            ..FileChoices::default()
        };
        let file =
            ImportFile { name: text("file").into(), bytes: unzipped(&folder.join(text("file"))), choices };
        let receipt =
            db.ledger.ingest(&ProfileId::me(), ImportRequest::new(vec![file], Lang::En), 0).await.unwrap();
        assert!(receipt.is_ready(), "{year}: {:?}", receipt.files[0].outcome.as_ref().err());
    }
    let mut stored = HashMap::<_, Vec<_>>::new();
    for row in table(export(&db.ledger, ExportFormat::Csv).await.as_ref()) {
        stored
            .entry([&row["account"], &row["date"], &row["amount"]].map(String::clone))
            .or_default()
            .push(row);
    }
    let (mut score, mut readable_groups) = (Score::default(), Vec::new());
    for label in table(&unzipped(&folder.join("labels.csv"))) {
        let category = |row: &HashMap<String, String>| BuiltIn::named(&row["category"]).unwrap().key;
        let is_right =
            |row: &HashMap<String, String>| label["category"].split('|').any(|key| key == category(row));
        let alike = stored.get_mut(&[&label["file"], &label["date"], &label["amount"]].map(String::clone));
        let alike = alike.unwrap_or_else(|| panic!("{year}: a row of {} was not imported", label["file"]));
        let row = alike.remove(alike.iter().position(is_right).unwrap_or(0));
        let (is_right, is_sorted, is_move) =
            (is_right(&row), category(&row) != UNCATEGORIZED, MOVES.contains(&category(&row)));
        let weight = weighed(row["amount"].parse().unwrap(), &row["currency"]);
        score.all_rows.add(1, is_right, is_sorted);
        if label["readable"] == "1" {
            score.rows.add(1, is_right, is_sorted);
            score.money.add(weight, is_right, is_sorted);
            readable_groups
                .extend((!is_sorted).then(|| (row["merchant"].clone(), row["amount"].starts_with('-'))));
        }
        match label["own"].is_empty() {
            true => score.not_own += usize::from(is_move),
            false => score.own.add(1, is_move, is_sorted),
        }
        if year.starts_with("tuning") && !is_reversed && !is_right && (is_sorted || label["readable"] == "1")
        {
            println!(
                "{} for {}: {} | {} | {}",
                category(&row),
                label["category"],
                row["merchant"],
                row["amount"],
                row["description"]
            );
        }
    }
    readable_groups.sort();
    readable_groups.dedup();
    let books = db.ledger.read(&ProfileId::me()).await.unwrap();
    let queue = books.page(&PageTopic::Queue, Lang::En).await.unwrap().more.queue;
    score.decisions = [queue.len(), readable_groups.len()];
    for (place, waiting) in queue.iter().enumerate() {
        score.settled.add(
            weighed(waiting.total, waiting.group.currency.as_str()),
            place < FIRST_DECISIONS,
            false,
        );
    }
    println!(
        "{year}: right and wrong, in percent: rows {:?}, money {:?}, unreadable rows too {:?}; own transfers {} of {}, and {} false; decisions {:?}, whose first {FIRST_DECISIONS} settle {}% of their money",
        score.rows.percent(),
        score.money.percent(),
        score.all_rows.percent(),
        score.own.right,
        score.own.all,
        score.not_own,
        score.decisions,
        score.settled.percent()[0],
    );
    score
}

#[tokio::test]
async fn the_years_that_were_tuned_on_sort_themselves_in_either_order() {
    for (year, is_reversed) in
        (1..=6).flat_map(|number| [false, true].map(|order| (format!("tuning-{number}"), order)))
    {
        let score = score(&year, is_reversed).await;
        for [right, wrong] in [score.rows.percent(), score.money.percent()] {
            assert!(right >= 93.0 && wrong < 2.5, "{year}: {score:?}");
        }
        assert_eq!((score.own.right, score.not_own), (score.own.all, 0), "{year}");
    }
}

#[tokio::test]
async fn the_year_that_is_held_out_sorts_itself() {
    let score = score("held-out", false).await;
    for [right, wrong] in [score.rows.percent(), score.money.percent()] {
        assert!(right >= 90.0 && wrong < 2.0, "{score:?}");
    }
    assert_eq!(score.own.right, score.own.all);
}
