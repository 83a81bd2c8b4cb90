//! Scores an agent on model-labelled questions over three households' books.
//!
//! A line of a question file is a conversation, its turns parted by `>`, then `|` and what the last answer
//! must hold (see `expectation`), parted by `&`. `@books` and `@lang` apply to the lines below them.

mod expectation;
mod households;

use std::collections::HashMap;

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
    api::conversation::{AccessLevel, Mode},
    domain::books::ProfileId,
};

use super::World;

/// The planner was mended wherever it failed one of these.
const TUNING: &str = include_str!("tuning.txt");
/// The planner has never been changed on account of one of these. One that it is mended for moves to `TUNING`.
const HELD_OUT: &str = include_str!("held-out.txt");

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

    fn report(&self, name: &str) {
        let percent = |count: usize| 100.0 * count as f64 / self.asked as f64;
        self.declined.iter().for_each(|miss| println!("declined: {miss}"));
        self.wrong.iter().for_each(|miss| println!("wrong: {miss}"));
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
        balances.insert(account.name.clone(), books.balance(&account).await.unwrap().unwrap().amount());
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

async fn evaluate(agent: &Agent, questions: &str) -> Score {
    let world = World::new().await;
    households::settle_in(&world.ledger).await;
    let (mut score, mut profile, mut lang) = (Score::default(), ProfileId::demo(), Lang::Es);
    let mut known = facts(&world.ledger, &profile).await;
    for line in questions.lines().filter(|line| !line.is_empty()) {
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
        let mut turns: Vec<_> = turns.split(" > ").collect();
        let last = turns.pop().unwrap();
        for earlier in turns {
            chat.ask(earlier).await;
        }
        let before = chat.screen().await;
        let answer = chat.ask(last).await;
        let screen = chat.screen().await;
        let new_goals = take_new_goals(&world.ledger, &profile, &goals).await;
        let seen = Seen { answer: &answer, before: &before, screen: &screen, new_goals: &new_goals };
        let holds = expected.split(" & ").all(|expectation| expectation::holds(expectation, &known, &seen));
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
    let score = evaluate(&Agent::offline(), TUNING).await;
    score.report("tuning");
    assert!(score.right() * 100 >= score.asked * 97 && score.wrong.len() * 100 < score.asked);
}

#[tokio::test]
async fn offline_on_the_questions_held_out() {
    let score = evaluate(&Agent::offline(), HELD_OUT).await;
    score.report("held out");
    assert!(score.right() * 100 >= score.asked * 90 && score.wrong.len() * 50 < score.asked);
}

/// `scripts/evaluate --live` runs this.
#[tokio::test]
#[ignore = "calls the hosted API with ANTHROPIC_API_KEY, which costs money"]
async fn live_on_every_question() {
    let setting = |name, default: &str| std::env::var(name).unwrap_or_else(|_| default.into());
    let agent = Agent::live(LiveSettings {
        api_key: setting("ANTHROPIC_API_KEY", ""),
        base_url: setting("ANTHROPIC_BASE_URL", LiveSettings::DEFAULT_BASE_URL),
        model: setting("LIENZO_MODEL", LiveSettings::DEFAULT_MODEL),
        patience: std::time::Duration::from_secs(60),
    })
    .unwrap();
    assert_eq!(agent.mode(), Mode::Live);
    evaluate(&agent, &[TUNING, HELD_OUT].join("\n")).await.report("live");
}
