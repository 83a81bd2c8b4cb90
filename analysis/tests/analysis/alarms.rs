//! How many planted troubles the briefing finds, and how often it speaks when nothing is wrong.
//!
//! Each household imports its statements once a week for three months, and dismisses whatever it is shown.

use std::collections::BTreeMap;

use lienzo_analysis::briefing::{Finding, What, findings};
use lienzo_shared::{
    Date,
    domain::{
        books::Context,
        calendar::{add_days, days_between},
    },
    screen::cards::ItemKind,
};

use crate::{
    households::{Earner, LAST_DAY, Trouble, WATCHED_FROM, household},
    living::{Living, seeds},
};

/// Each finding once, with the day on which it was shown.
async fn shown(living: &Living) -> Vec<(Date, Finding)> {
    let weeks = (0..).map(|week| add_days(WATCHED_FROM, 7 * week - 1)).take_while(|&day| day < LAST_DAY);
    let mut all = Vec::new();
    for day in weeks.chain([LAST_DAY]) {
        let books = living.on(day).await;
        let dismissed = books.dismissals().await.unwrap();
        let mut found = findings(&books, &books.accounts().await.unwrap(), Context::Personal).await.unwrap();
        drop(books);
        found.retain(|finding| !dismissed.hide(&finding.id));
        let writer = living.writer().await;
        for finding in &found {
            writer.dismiss(&finding.id, true).await.unwrap();
        }
        writer.commit().await.unwrap();
        // What the first import shows is of the time before.
        all.extend(found.into_iter().filter(|_| day >= WATCHED_FROM).map(|finding| (day, finding)));
    }
    all
}

fn is_of(trouble: &Trouble, (day, finding): &(Date, Finding)) -> bool {
    let is_its_row = |row: &crate::households::Row| {
        finding
            .what
            .charges()
            .iter()
            .any(|it| it.amount.minor() == row.cents && days_between(it.date, row.date).abs() <= 35)
    };
    finding.kind.key() == trouble.kind
        && match &finding.what {
            What::MissedIncome { due, .. } => days_between(*due, trouble.date).abs() <= 4,
            // A warning is of use only until the day itself.
            What::LowBalance { .. } => (0..=30).contains(&days_between(*day, trouble.date)),
            _ => trouble.row.as_ref().is_some_and(|(_, row)| is_its_row(row)),
        }
}

#[derive(Default)]
struct Score {
    households: usize,
    /// By kind: found, and planted.
    troubles: BTreeMap<&'static str, (usize, usize)>,
    /// In the households with nothing planted, by kind. A reminder of a bill is true, and is counted apart.
    false_alarms: BTreeMap<ItemKind, usize>,
    reminders: usize,
}

async fn score(seeds: std::ops::Range<u64>, lists_misses: bool) -> Score {
    let mut score = Score::default();
    for (seed, earner) in seeds.flat_map(|seed| [(seed, Earner::Salaried), (seed, Earner::Freelance)]) {
        score.households += 1;
        for (day, finding) in shown(&Living::new(household(seed, earner, false)).await).await {
            match finding.kind {
                ItemKind::BillDue => score.reminders += 1,
                kind => {
                    *score.false_alarms.entry(kind).or_default() += 1;
                    lists_misses.then(|| {
                        println!(
                            "false: {seed} {earner:?} {day} {kind} {} {:?}",
                            finding.size,
                            finding.what.charges().last().map(|it| (&it.merchant, it.date))
                        )
                    });
                }
            }
        }
        let living = Living::new(household(seed, earner, true)).await;
        let shown = shown(&living).await;
        for trouble in &living.household.troubles {
            let (is_found, counts) =
                (shown.iter().any(|it| is_of(trouble, it)), score.troubles.entry(trouble.kind).or_default());
            *counts = (counts.0 + usize::from(is_found), counts.1 + 1);
            (lists_misses && !is_found).then(|| println!("missed: {seed} {earner:?} {trouble:?}"));
        }
    }
    score
}

impl Score {
    /// The troubles found, in thousandths, and the false alarms of a hundred households.
    fn report(&self) -> (usize, usize) {
        let (found, planted) = self.troubles.values().fold((0, 0), |all, its| (all.0 + its.0, all.1 + its.1));
        let alarms: usize = self.false_alarms.values().sum();
        println!(
            "{} households of each sort; found {found} of {planted}: {:?}",
            self.households, self.troubles
        );
        println!("false alarms: {alarms} {:?}; reminders of bills: {}", self.false_alarms, self.reminders);
        (found * 1_000 / planted, alarms * 100 / self.households)
    }
}

#[tokio::test]
async fn the_briefing_finds_what_was_planted_and_is_otherwise_quiet() {
    let (found, alarms) = score(0..3, true).await.report();
    assert!(found >= 850 && alarms < 100);
}

/// `scripts/evaluate --households` runs this. The rules were tuned on seeds below 100, whose misses alone are listed.
#[tokio::test]
#[ignore = "a measurement, for docs/briefing.md"]
async fn on_many_households() {
    let seeds = seeds(1_000..1_050);
    let (found, alarms) = score(seeds.clone(), seeds.end <= 100).await.report();
    assert!(found >= 850 && alarms < 100);
}
