//! What the evaluation does not score: chips, notices, suggestions, and questions made of noise.

use lienzo_agent::{Agent, starter_questions};
use lienzo_shared::{
    Lang,
    api::conversation::{AccessLevel, Answer, Chip},
    domain::books::ProfileId,
    screen::cards::CardType,
};

use super::{Chat, World};

async fn chat(world: &World, profile: ProfileId) -> Chat {
    world.chat(&profile, Agent::offline(), AccessLevel::None).await
}

fn chip<'a>(answer: &'a Answer, name: &str) -> Option<&'a Chip> {
    answer.reading.iter().find(|chip| chip.name == name)
}

#[tokio::test]
async fn choosing_any_alternative_of_a_chip_changes_that_chip() {
    let world = World::new().await;
    for question in ["¿Cuánto gasté en comida en agosto?", "How much did I spend at Uber in May?"] {
        let first = chat(&world, ProfileId::demo()).await.ask(question).await;
        assert_eq!(first.reading.len(), 5);
        for (name, alternative) in
            first.reading.iter().flat_map(|chip| chip.alternatives.iter().map(|other| (&chip.name, other)))
        {
            let mut chat = chat(&world, ProfileId::demo()).await;
            chat.ask(question).await;
            let next = chat.ask(&alternative.question).await;
            assert!(next.composed && next.lang == first.lang, "{}", alternative.question);
            let value = |answer| chip(answer, name).map(|chip| &chip.value);
            assert_ne!(value(&next), value(&first), "{}", alternative.question);
        }
    }
}

#[tokio::test]
async fn every_question_that_is_offered_is_understood_on_full_and_on_empty_books() {
    let world = World::new().await;
    for (profile, lang) in
        [(ProfileId::demo(), Lang::Es), (ProfileId::demo(), Lang::En), (ProfileId::me(), Lang::Es)]
    {
        let mut chat = chat(&world, profile).await;
        let mut offered = starter_questions(chat.planner.peer(), lang).await.unwrap();
        let mut asked = 0;
        while let Some(question) = offered.get(asked).cloned() {
            let answer = chat.ask(&question).await;
            assert!(
                answer.composed && answer.lang == lang && answer.notice.is_none(),
                "{question}: {answer:?}"
            );
            offered.extend(
                answer.suggestions.into_iter().filter(|next| !offered.contains(next)).collect::<Vec<_>>(),
            );
            asked += 1;
        }
        assert!(asked > 10);
    }
}

#[tokio::test]
async fn what_is_widened_or_left_unused_is_said() {
    let world = World::new().await;
    let mut chat = chat(&world, ProfileId::demo()).await;
    let widened = chat.ask("¿Cuánto gasté en estacionamiento?").await;
    assert_eq!(
        widened.notice.unwrap(),
        "No distingo «estacionamiento» en tus movimientos; te muestro Transporte."
    );
    let stray = chat.ask("Chispas, ¿cuánto gasté en agosto?").await;
    assert_eq!(stray.notice.unwrap(), "No tomé en cuenta «Chispas».");
}

#[tokio::test]
async fn a_question_that_is_declined_leaves_the_subject_for_the_next() {
    let world = World::new().await;
    let mut chat = chat(&world, ProfileId::demo()).await;
    chat.ask("¿Cuánto gasté en Uber en agosto?").await;
    assert_eq!(chat.ask("¿y en yates?").await.suggestions.len(), 3);
    chat.ask("quita la tabla").await;

    chat.ask("¿y en julio?").await;
    let screen = chat.screen().await;
    assert!(screen.narrative.starts_with("En julio de 2026") && screen.narrative.contains("Uber"));
    assert!(screen.components.iter().all(|card| card.card_type != CardType::TransactionList));
}

#[tokio::test]
async fn asking_twice_for_a_goal_makes_one() {
    let world = World::new().await;
    let mut chat = chat(&world, ProfileId::me()).await;
    for _ in 0..2 {
        chat.ask("Quiero juntar 20 mil para una moto en junio, ya tengo 3 mil").await;
    }
    let goals = world.ledger.read(&ProfileId::me()).await.unwrap().goals().await.unwrap();
    let terms: Vec<_> = (goals.into_iter().map(|goal| goal.terms))
        .map(|terms| {
            format!("{} {} {} {}", terms.name, terms.target, terms.saved, terms.target_date.unwrap())
        })
        .collect();
    assert_eq!(terms, ["Moto 20000.00 3000.00 2027-06-30"]);
}

/// `Chat::ask` fails on an error, and no plan of ours may be one that the server refuses.
#[tokio::test]
async fn shuffled_words_and_noise_always_get_an_answer() {
    let world = World::new().await;
    let mut chat = chat(&world, ProfileId::demo()).await;
    let noise = [
        "{a.total}",
        "<b>",
        "31/02/2026",
        "0",
        "99999999999999999999",
        "1900",
        "ñ",
        "%",
        "'",
        "💸",
        "1000 años",
        "Q9",
    ];
    let questions = include_str!("evaluation/tuning.txt").lines().filter_map(|line| line.split_once(" | "));
    let words: Vec<_> =
        questions.flat_map(|(question, _)| question.split(' ')).chain(noise.repeat(20)).collect();
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..400 {
        let picked: Vec<_> = (0..random.usize(1..8)).map(|_| words[random.usize(..words.len())]).collect();
        let reply = chat.ask(&picked.join(" ")).await.reply.plain(Lang::Es);
        assert!(!reply.is_empty() && !reply.contains("components["), "{picked:?}: {reply}");
    }
}
