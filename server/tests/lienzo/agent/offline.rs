//! What the evaluation does not score: chips, notices, suggestions, and questions made of noise.

use lienzo_agent::{Agent, starter_questions};
use lienzo_shared::{
    Lang,
    api::conversation::{AccessLevel, Answer, Chip},
    domain::books::ProfileId,
    screen::cards::CardType,
};
use serde_json::json;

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
        assert_eq!(first.reading.len(), 2);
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
async fn a_word_that_is_left_over_gets_readings_to_choose_from_and_no_figure() {
    let world = World::new().await;
    for (question, word, reading) in [
        ("¿Cuánto gasté en estacionamiento?", "estacionamiento", "¿Cuánto gasté en Transporte?"),
        ("¿Cuánto gasté en Uber en agosto sin yates?", "yates", "¿Cuánto gasté en Uber en agosto?"),
        ("How much did I spend impulsively in May?", "impulsively", "How much did I spend in May?"),
    ] {
        let mut chat = chat(&world, ProfileId::demo()).await;
        let answer = chat.ask(question).await;
        assert!(!answer.composed && answer.reply.plain(answer.lang).contains(word), "{answer:?}");
        assert_eq!(answer.reading[0].alternatives[0].question, reading);
        assert!(chat.ask(reading).await.composed);
    }
}

#[tokio::test]
async fn a_follow_up_goes_on_from_the_screen_and_not_from_the_last_question() {
    let world = World::new().await;
    let mut chat = chat(&world, ProfileId::demo()).await;
    chat.ask("¿Cuánto gasté en Uber en agosto?").await;
    let earlier = chat.person.call("get_current_dashboard", json!({})).await.unwrap()["plan"].clone();
    chat.ask("¿Cuánto vendió el negocio en mayo?").await;
    chat.person.call("compose_dashboard", earlier).await.unwrap();

    chat.ask("¿y en julio?").await;
    let sentence = chat.screen().await.narrative;
    assert!(sentence.contains("julio de 2026") && sentence.contains("Uber"), "{sentence}");
}

#[tokio::test]
async fn a_question_about_the_business_does_not_make_the_next_one_so_but_a_switch_does() {
    let world = World::new().await;
    for (first, expected) in
        [("¿Cuánto vendió el negocio en mayo?", "personal"), ("Muéstrame solo mi negocio", "business")]
    {
        let mut chat = chat(&world, ProfileId::demo()).await;
        chat.ask(first).await;
        chat.ask("¿Cuánto gasté en agosto?").await;
        assert_eq!(chat.screen().await.active_context.key(), expected);
    }
}

#[tokio::test]
async fn a_screen_is_saved_by_asking() {
    let world = World::new().await;
    let mut chat = chat(&world, ProfileId::demo()).await;
    chat.ask("Gastos por categoría y por mes de este año").await;
    chat.ask("Guarda esta pantalla como Cierre anual").await;
    let saved = world.ledger.read(&ProfileId::demo()).await.unwrap().saved_view_names().await.unwrap();
    assert_eq!(saved, ["Cierre anual"]);
}

#[tokio::test]
async fn undo_takes_the_change_that_is_named() {
    let world = World::new().await;
    let mut chat = chat(&world, ProfileId::demo()).await;
    chat.ask("Crea una meta de 30 mil para una moto").await;
    chat.ask("Ponme un presupuesto de 3 mil para salud").await;
    for (question, shown, other) in
        [("Deshaz lo de la meta", "Moto", "Salud"), ("Deshaz el último cambio", "Salud", "Moto")]
    {
        chat.ask(question).await;
        let preview = json!(chat.screen().await.components[0].props).to_string();
        assert!(preview.contains(shown) && !preview.contains(other), "{question}: {preview}");
    }
    assert!(!chat.ask("Deshaz lo de Netflix").await.understood);
}

#[tokio::test]
async fn a_question_that_is_declined_leaves_the_subject_for_the_next() {
    let world = World::new().await;
    let mut chat = chat(&world, ProfileId::demo()).await;
    chat.ask("¿Cuánto gasté en Uber en agosto?").await;
    assert!(!chat.ask("¿y en yates?").await.understood);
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
    let questions =
        include_str!("evaluation/tuning/everyday.txt").lines().filter_map(|line| line.split_once(" | "));
    let words: Vec<_> =
        questions.flat_map(|(question, _)| question.split(' ')).chain(noise.repeat(20)).collect();
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..400 {
        let picked: Vec<_> = (0..random.usize(1..8)).map(|_| words[random.usize(..words.len())]).collect();
        let reply = chat.ask(&picked.join(" ")).await.reply.plain(Lang::Es);
        assert!(!reply.is_empty() && !reply.contains("components["), "{picked:?}: {reply}");
    }
}

#[tokio::test]
async fn a_persons_own_salary_is_never_the_payroll_of_their_business() {
    let world = World::new().await;
    for (question, category) in [
        ("¿Qué parte de mi sueldo se va en comida?", "Sueldo"),
        ("¿Cuánto fue mi salario en noviembre?", "Sueldo"),
        ("What share of my salary goes to rent?", "Salary"),
        ("How much did I pay in salaries in November?", "Payroll"),
        ("¿Cuánto fue mi nómina en noviembre?", "Pago de nómina"),
    ] {
        let answer = chat(&world, ProfileId::demo()).await.ask(question).await;
        assert!(answer.reply.plain(answer.lang).contains(category), "{question}: {answer:?}");
    }
}
