//! Scores an agent on model-labelled questions over three households' books.

mod expectation;
mod households;
mod selection;

use std::{collections::HashMap, fs, path::Path};

use expectation::{Facts, Seen};
use lienzo_agent::{Agent, LiveSettings};
use lienzo_ledger::{
    Actor, Ledger,
    query::{
        selection::Selection,
        sums::{Order, Page},
    },
};
use lienzo_shared::{
    Lang, Money, Period,
    api::{
        alerts::Watch,
        conversation::{AccessLevel, Mode},
    },
    domain::books::ProfileId,
};

use super::World;

/// The questions in a folder's files. The planner is mended for those in `tuning`, and never for those in `held-out`.
fn questions(folder: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lienzo/agent/evaluation").join(folder);
    fs::read_dir(folder)
        .unwrap()
        .map(|file| fs::read_to_string(file.unwrap().path()).unwrap() + "\n")
        .collect()
}

#[derive(Default)]
struct Score {
    asked: usize,
    /// It said that it could not answer a question that has an answer.
    declined: Vec<String>,
    /// It answered, and the answer was not the right one.
    wrong: Vec<String>,
}

impl Score {
    fn right(&self) -> usize {
        self.asked - self.declined.len() - self.wrong.len()
    }

    fn list_misses(&self) {
        self.declined.iter().for_each(|miss| println!("declined: {miss}"));
        self.wrong.iter().for_each(|miss| println!("wrong: {miss}"));
    }

    fn report(&self, name: &str) {
        let percent = |count: usize| 100.0 * count as f64 / self.asked as f64;
        let (right, declined, wrong) = (self.right(), self.declined.len(), self.wrong.len());
        println!(
            "{name}: {} questions, {right} right ({:.1}%), {declined} declined, {wrong} confidently wrong ({:.1}%)",
            self.asked,
            percent(right),
            percent(wrong)
        );
    }
}

async fn facts(ledger: &Ledger, profile: &ProfileId) -> Facts {
    let books = ledger.read(profile).await.unwrap();
    let all = Page { order: Order::Oldest, offset: 0, limit: 100_000 };
    let rows = books.rows(&Selection::everything(Period::ALL_TIME), all, Lang::Es).await.unwrap();
    let mut balances = HashMap::new();
    for account in books.accounts().await.unwrap() {
        balances.insert(account.name.clone(), books.balance_of(&account).await.unwrap().unwrap().amount());
    }
    Facts { rows, balances }
}

/// Deletes the goals that a conversation created, so that the next starts from the same books.
async fn take_new_goals(
    ledger: &Ledger,
    profile: &ProfileId,
    before: &[lienzo_shared::domain::records::Goal],
) -> Vec<(String, Money)> {
    let change = ledger.write(profile, Actor::Person, Lang::Es).await.unwrap();
    let mut created = Vec::new();
    for goal in
        change.goals().await.unwrap().into_iter().filter(|goal| before.iter().all(|old| old.id != goal.id))
    {
        change.delete_goal(&goal.id).await.unwrap();
        created.push((goal.terms.name, goal.terms.target));
    }
    change.commit().await.unwrap();
    created
}

async fn take_watches(ledger: &Ledger, profile: &ProfileId) -> Vec<Watch> {
    let writer = ledger.writer(profile, Actor::Person, Lang::Es).await.unwrap();
    let watches = writer.watches().await.unwrap();
    for watch in &watches {
        writer.delete_watch(&watch.id).await.unwrap();
    }
    writer.commit().await.unwrap();
    watches
}

async fn evaluate(agent: &Agent, questions: &str) -> Score {
    let world = World::new().await;
    households::settle_in(&world.ledger).await;
    let (mut score, mut profile, mut lang) = (Score::default(), ProfileId::demo(), Lang::Es);
    let mut known = facts(&world.ledger, &profile).await;
    for line in questions.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(name) = line.strip_prefix("@books ") {
            profile = name.into();
            known = facts(&world.ledger, &profile).await;
            continue;
        }
        if let Some(name) = line.strip_prefix("@lang ") {
            lang = name.parse().unwrap();
            continue;
        }
        let (turns, expected) = line.split_once(" | ").unwrap();
        let goals = world.ledger.read(&profile).await.unwrap().goals().await.unwrap();
        let mut chat = world.chat(&profile, agent.clone(), AccessLevel::Aggregates).await;
        chat.lang = lang;
        let mut turns: Vec<_> = turns.split(" > ").collect();
        let last = turns.pop().unwrap();
        for earlier in turns {
            chat.ask(earlier).await;
        }
        let before = chat.screen().await;
        let answer = chat.ask(last).await;
        let screen = chat.screen().await;
        let new_goals = take_new_goals(&world.ledger, &profile, &goals).await;
        let new_watches = take_watches(&world.ledger, &profile).await;
        let seen = Seen {
            answer: &answer,
            before: &before,
            screen: &screen,
            new_goals: &new_goals,
            new_watches: &new_watches,
        };
        let is_met = |all: &str| all.split(" & ").all(|one| expectation::holds(one, &known, &seen));
        let holds = expected.split(" OR ").any(is_met);
        let miss =
            || format!("{line}\n    {} {}", answer.reply.plain(lang), answer.notice.as_deref().unwrap_or(""));
        score.asked += 1;
        match answer.understood {
            // When the offline planner stands in, the model has not earned the point.
            _ if answer.mode != agent.mode() => score.declined.push(miss()),
            _ if holds && (answer.lang == lang || !answer.understood) => {}
            true => score.wrong.push(miss()),
            false => score.declined.push(miss()),
        }
    }
    score
}

#[tokio::test]
async fn offline_on_the_questions_that_it_was_tuned_on() {
    let score = evaluate(&Agent::offline(), &questions("tuning")).await;
    score.list_misses();
    score.report("tuning");
    assert!(score.right() * 100 >= score.asked * 97 && score.wrong.len() * 100 < score.asked);
}

#[tokio::test]
async fn offline_on_the_questions_held_out() {
    let score = evaluate(&Agent::offline(), &questions("held-out")).await;
    score.report("held out");
    assert!(score.right() * 100 >= score.asked * 93 && score.wrong.len() * 100 < score.asked * 3);
}

#[tokio::test]
async fn offline_on_the_questions_held_out_about_what_is_ahead() {
    let score = evaluate(&Agent::offline(), &questions("held-out-ahead")).await;
    score.report("held out, ahead");
    assert!(score.right() * 100 >= score.asked * 82 && score.wrong.len() * 100 < score.asked * 8);
}

#[tokio::test]
async fn offline_on_the_questions_held_out_about_invoices() {
    let score = evaluate(&Agent::offline(), &questions("held-out-invoices")).await;
    score.report("held out, invoices");
    assert!(score.right() * 100 >= score.asked * 80 && score.wrong.len() * 100 < score.asked * 10);
}

/// `scripts/evaluate FILE` runs this.
#[tokio::test]
#[ignore = "needs a file of questions in LIENZO_TEST_QUESTIONS"]
async fn offline_on_a_file() {
    let path = std::env::var("LIENZO_TEST_QUESTIONS").unwrap();
    let score = evaluate(&Agent::offline(), &fs::read_to_string(&path).unwrap()).await;
    score.list_misses();
    score.report(&path);
    assert!(score.asked > 0);
}

/// `scripts/evaluate --live` runs this.
#[tokio::test]
#[ignore = "calls the hosted API with ANTHROPIC_API_KEY, which costs money"]
async fn live_on_the_questions_held_out() {
    let setting = |name, default: &str| std::env::var(name).unwrap_or_else(|_| default.into());
    let agent = Agent::live(LiveSettings {
        api_key: setting("ANTHROPIC_API_KEY", ""),
        base_url: setting("ANTHROPIC_BASE_URL", LiveSettings::DEFAULT_BASE_URL),
        model: setting("LIENZO_MODEL", LiveSettings::DEFAULT_MODEL),
        patience: std::time::Duration::from_secs(60),
    })
    .unwrap();
    assert_eq!(agent.mode(), Mode::Live);
    evaluate(&agent, &questions("held-out")).await.report("live");
}
