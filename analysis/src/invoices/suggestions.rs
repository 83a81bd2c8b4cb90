//! The rows that may be an invoice's, for the person to decide.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use lienzo_ledger::{
    Books, Result,
    invoices::{BankRow, Entry, LinkState, Register, Seeker},
};
use lienzo_shared::{
    Money, Period,
    api::invoices::Claim,
    domain::{
        calendar::{add_days, days_between},
        untrusted::fold,
    },
    keyed_enum, labels,
};

/// The latest documents, and the latest rows, that are looked at.
const SEEKERS: usize = 1_000;
const ROWS: u32 = 20_000;
const OFFERS: usize = 4;
/// How far outside its days a row that names the party may be.
const FAR_DAYS: i64 = 40;
/// The most invoices that one row is taken to pay.
const GROUP: usize = 8;

keyed_enum! {
    /// The likeliest first.
    pub enum Why {
        Same = "same",
        Grouped = "grouped",
        Late = "late",
        Near = "near",
        Part = "part",
    }
}

labels!(pub Why::label {
    Same: "Mismo monto", "Same amount";
    Grouped: "Suma de varias facturas", "The sum of several invoices";
    Late: "Mismo monto, otra fecha", "Same amount, another date";
    Near: "Monto parecido", "A near amount";
    Part: "Puede ser un abono", "It may be a part payment";
});

pub struct Suggestion<'a> {
    pub entry: &'a Entry,
    /// Best first, and those that the person refused last.
    pub offers: Vec<Offer>,
}

pub struct Offer {
    pub row: BankRow,
    pub claims: Vec<Claim>,
    pub why: Why,
    /// How much of the party's name, its RFC and the folio the row has.
    pub evidence: usize,
    pub is_refused: bool,
}

/// The rows, oldest first, with the places of those that have each word.
struct Rows {
    all: Vec<BankRow>,
    by_word: HashMap<String, Vec<usize>>,
}

fn words(text: &str) -> HashSet<String> {
    fold(text)
        .split(|c: char| !c.is_alphanumeric() && c != '&')
        .filter(|word| word.len() > 2)
        .map(String::from)
        .collect()
}

impl Rows {
    fn new(all: Vec<BankRow>) -> Self {
        let mut by_word = HashMap::<_, Vec<_>>::new();
        for (place, row) in all.iter().enumerate() {
            words(&row.description())
                .into_iter()
                .for_each(|word| by_word.entry(word).or_default().push(place));
        }
        Self { all, by_word }
    }

    /// Those of these days, each with its evidence. An RFC is worth a whole name.
    fn during(&self, days: Period, entry: &Entry) -> impl Iterator<Item = (&BankRow, usize)> {
        let places = self.all.partition_point(|it| it.date < days.from)
            ..self.all.partition_point(|it| it.date <= days.to);
        let mut evidence = vec![0; places.len()];
        let mut name = words(&entry.party_name());
        name.retain(|word| {
            !["del", "las", "los", "para", "por", "mexico", "grupo", "servicios"].contains(&word.as_str())
        });
        let clues = [(name, 2), (words(entry.party().rfc.as_str()), 6), (words(&entry.invoice.folio), 1)];
        for (word, weight) in
            clues.iter().flat_map(|(words, weight)| words.iter().map(move |word| (word, weight)))
        {
            let with_it = self.by_word.get(word).into_iter().flatten().filter(|place| places.contains(place));
            with_it.for_each(|place| evidence[place - places.start] += weight);
        }
        self.all[places].iter().zip(evidence)
    }
}

fn widened(days: Period) -> Period {
    Period::new(add_days(days.from, -FAR_DAYS), add_days(days.to, FAR_DAYS))
}

fn sought(seeker: &Seeker<'_>, row: &BankRow) -> Option<Money> {
    let (_, amount) = seeker.amounts().find(|(currency, _)| *currency == row.currency)?;
    (amount.is_positive() == row.amount.is_positive()).then(|| amount.abs())
}

/// Another exchange rate moves an amount a little either way, and a tip adds up to a fifth to what is paid.
fn judge(seeker: &Seeker<'_>, row: &BankRow, is_named: bool) -> Option<Why> {
    let (amount, paid, is_in_time) = (sought(seeker, row)?, row.amount.abs(), seeker.days.contains(row.date));
    let is_within = |pct: i64| (paid - amount).abs().times(100) <= amount.times(pct);
    let is_converted = seeker.currency != row.currency;
    let is_near = (paid - amount).abs() <= Money::from_units(1)
        || (is_named || is_converted) && is_within(5)
        || is_named && row.amount.is_negative() && paid > amount && is_within(20);
    match () {
        () if (paid == amount || paid == amount - seeker.entry.advanced) && is_in_time => Some(Why::Same),
        () if paid == amount && is_named => Some(Why::Late),
        () if is_in_time && is_near => Some(Why::Near),
        () => (is_in_time && is_named && paid < amount && seeker.entry.invoice.is_on_credit)
            .then_some(Why::Part),
    }
}

/// `run` is a seeker and those of its party that follow it.
fn grouped(run: &[&Seeker<'_>], row: &BankRow, is_named: bool) -> Option<Vec<Claim>> {
    let mut sum = Money::ZERO;
    for (count, seeker) in (1..).zip(run) {
        sum += sought(seeker, row)?;
        if sum >= row.amount.abs() {
            let is_it = count > 1 && sum == row.amount.abs() && (is_named || seeker.days.contains(row.date));
            return is_it.then(|| run[..count].iter().map(|it| it.claim.clone()).collect());
        }
    }
    None
}

/// The latest first.
pub async fn suggestions<'a>(books: &Books, register: &'a Register) -> Result<Vec<Suggestion<'a>>> {
    let mut seekers = register.unmatched();
    seekers.extend(register.open_balances(books.today));
    seekers.sort_by_key(|it| Reverse(it.date));
    seekers.truncate(SEEKERS);
    let Some(days) = seekers.iter().map(|it| widened(it.days)).reduce(Period::hull) else {
        return Ok(Vec::new());
    };
    let rows = Rows::new(books.unmatched_rows(days, ROWS).await?);
    let refused: HashSet<_> = register
        .links
        .iter()
        .filter(|it| it.state == LinkState::Refused)
        .map(|it| (&it.claim, &it.row.id))
        .collect();
    let mut found = Vec::new();
    for (place, seeker) in seekers.iter().enumerate() {
        let is_alike = |it: &&Seeker<'_>| {
            it.entry.party().rfc == seeker.entry.party().rfc && it.entry.side == seeker.entry.side
        };
        let run: Vec<_> = seekers[..=place].iter().rev().filter(is_alike).take(GROUP).collect();
        let mut fitting: Vec<_> = (rows.during(widened(seeker.days), seeker.entry))
            .filter_map(|(row, evidence)| match judge(seeker, row, evidence > 1) {
                Some(why) => Some((row, evidence, why, None)),
                None => Some((row, evidence, Why::Grouped, Some(grouped(&run, row, evidence > 1)?))),
            })
            .collect();
        let is_refused = |row: &BankRow| refused.contains(&(&seeker.claim, &row.id));
        fitting.sort_by_cached_key(|(row, evidence, why, _)| {
            (is_refused(row), *why, Reverse(*evidence), days_between(row.date, seeker.date).abs())
        });
        let offer = |(row, evidence, why, group): (&BankRow, usize, Why, Option<Vec<Claim>>)| Offer {
            row: row.clone(),
            claims: group.unwrap_or(vec![seeker.claim.clone()]),
            why,
            evidence,
            is_refused: is_refused(row),
        };
        let offers: Vec<_> = fitting.into_iter().take(OFFERS).map(offer).collect();
        found.extend((!offers.is_empty()).then_some(Suggestion { entry: seeker.entry, offers }));
    }
    found.sort_by_key(|it| it.offers[0].is_refused);
    Ok(found)
}
