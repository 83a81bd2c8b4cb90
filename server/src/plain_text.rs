//! An answer and its screen, for a terminal or a host that shows only text.

use lienzo_shared::{
    Lang,
    api::conversation::{Answer, Mode},
    domain::untrusted::printable,
    messages,
    screen::{
        cards::Plain,
        dashboard::{Card, Dashboard, Provenance},
    },
};

/// A longer cell is cut, so that one long name does not push a table off the screen.
const CELL_CHARS: usize = 44;

messages! {
    offline: "modo sin conexión", "offline mode";
    demo: "datos de demostración", "demo data";
    assumed: "Supuesto", "Assumption";
    try_asking: "Prueba con:", "Try:";
}

pub(super) fn answer(answer: &Answer, dashboard: &Dashboard, is_demo: bool) -> String {
    let lang = answer.lang;
    let mut blocks = vec![
        [answer.reply.plain(lang)]
            .iter()
            .chain(&answer.notice)
            .map(|line| printable(line))
            .collect::<Vec<_>>(),
    ];
    if answer.composed {
        blocks.extend(cards(dashboard));
    } else if !answer.suggestions.is_empty() {
        let questions = answer.suggestions.iter().map(|question| format!("  {}", printable(question)));
        blocks.push([try_asking(lang).to_owned()].into_iter().chain(questions).collect());
    }
    let marks = [
        answer.composed.then_some(dashboard.context_label.as_str()),
        is_demo.then(|| demo(lang)),
        (answer.mode == Mode::Offline).then(|| offline(lang)),
    ];
    let marks = printable(&marks.into_iter().flatten().collect::<Vec<_>>().join(" · "));
    blocks.extend((!marks.is_empty()).then(|| vec![format!("[{marks}]")]));
    paragraphs(blocks)
}

/// A screen with no turn around it.
pub(crate) fn screen(dashboard: &Dashboard) -> String {
    let narrative = (!dashboard.narrative.is_empty()).then(|| vec![printable(&dashboard.narrative)]);
    paragraphs(narrative.into_iter().chain(cards(dashboard)).collect())
}

fn paragraphs(blocks: Vec<Vec<String>>) -> String {
    blocks.iter().map(|lines| lines.join("\n")).collect::<Vec<_>>().join("\n\n")
}

/// A caveat that several cards share is printed under the first.
fn cards(dashboard: &Dashboard) -> Vec<Vec<String>> {
    let mut noted = Vec::new();
    let block = |mut card: Card| {
        card.notices.retain(|notice| !noted.contains(notice));
        noted.extend(card.notices.clone());
        lines(&card, dashboard.lang)
    };
    dashboard.components.iter().cloned().filter_map(block).collect()
}

/// `None` for a card that only makes sense under a pointer.
pub(super) fn lines(card: &Card, lang: Lang) -> Option<Vec<String>> {
    let simulated = card
        .provenance
        .contains(&Provenance::Simulated)
        .then(|| Provenance::Simulated.label(lang).to_owned());
    let labels: Vec<_> = card.scope.labels.iter().cloned().chain(simulated).collect();
    let heading = if labels.is_empty() {
        card.props.title.clone()
    } else {
        format!("{} ({})", card.props.title, labels.join(" · "))
    };
    let Plain { cells, mut sentences } = card.props.body.as_text(lang)?;
    sentences.extend(
        card.assumptions
            .iter()
            .map(|figure| format!("{}: {} {}", assumed(lang), figure.label, figure.display(lang))),
    );
    sentences.extend(card.notices.iter().map(|notice| format!("! {}", notice.plain(lang))));
    let inside = table(&cells).into_iter().chain(sentences.iter().map(|sentence| printable(sentence)));
    Some([printable(&heading)].into_iter().chain(inside.map(|line| format!("  {line}"))).collect())
}

/// The first column is set left, and the others right.
fn table(rows: &[Vec<String>]) -> Vec<String> {
    let cell = |text: &String| printable(text).chars().take(CELL_CHARS).collect::<String>();
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|text| cell(text).chars().count())
            .max()
            .unwrap_or(0)
    };
    let set = |(column, text)| match (column, width(column)) {
        (0, width) => format!("{:<width$}", cell(text)),
        (_, width) => format!("{:>width$}", cell(text)),
    };
    rows.iter().map(|row| row.iter().enumerate().map(set).collect::<Vec<_>>().join("  ")).collect()
}
