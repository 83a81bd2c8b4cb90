//! The gallery's demo screens are a file, so that the static site needs no server. This keeps that file
//! equal to what the planner and the composer really make. `UPDATE_GALLERY=1` writes it again.

use serde_json::{Value, json};

use crate::running::Installed;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../public/gallery/demo-screens.json");

const SPANISH: [&str; 6] = [
    "hola, muéstrame mi dashboard",
    "Quiero saber si estoy ahorrando suficiente para comprar un auto.",
    "¿Y qué pasa con la inflación?",
    "Ahora quiero ver solamente mi negocio.",
    "¿Qué me recomiendas hacer?",
    "¿Cuánto gasté en agosto en lo personal?",
];
const ENGLISH: [&str; 6] = [
    "Hello, show me my dashboard",
    "I want to know if I am saving enough to buy a car.",
    "And what about inflation?",
    "Now I only want to see my business.",
    "What do you recommend I do?",
    "How much did I spend in August personally?",
];

fn conversation(questions: [&str; 6]) -> Value {
    let lienzo = Installed::new();
    let screen = |question| {
        let printed = lienzo.json(&["ask", question, "--json"]);
        assert_eq!(printed["understood"], true, "{question}");
        let dashboard: lienzo_shared::screen::dashboard::Dashboard = serde_json::from_value(printed).unwrap();
        json!({ "question": question, "dashboard": dashboard })
    };
    questions.map(screen).into()
}

#[test]
fn the_demo_screens_are_what_the_composer_makes() {
    let screens = json!({ "es": conversation(SPANISH), "en": conversation(ENGLISH) });
    let contexts: Vec<_> = screens["en"]
        .as_array()
        .unwrap()
        .iter()
        .map(|screen| &screen["dashboard"]["activeContext"])
        .collect();
    assert_eq!(contexts, ["personal", "personal", "personal", "business", "business", "personal"]);
    if std::env::var_os("UPDATE_GALLERY").is_some() {
        std::fs::write(FILE, format!("{screens}\n")).unwrap();
    }
    let stored: Value = serde_json::from_str(&std::fs::read_to_string(FILE).unwrap()).unwrap();
    assert!(stored == screens, "the demo's screens have changed; run this test with UPDATE_GALLERY=1");
}
