//! Edits of the screen asked for in words: "quita la dona", "ponlo en barras", "agrega mis saldos".

use lienzo_shared::{
    Lang, limits, messages,
    screen::{
        cards::{Body, CardType, Size},
        dashboard::{Card, Dashboard},
        plan::{Plan, PlannedCard, Source},
    },
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Inputs, Move};
use crate::{
    offline::{
        doubt::{Doubt, Halt},
        kinds::Kind,
        language::{Sentence, Vocabulary},
    },
    tools::{COMPOSE, Tools},
};

const STYLES: [(&str, CardType); 3] =
    [("bars", CardType::ComparisonChart), ("donut", CardType::DonutChart), ("line", CardType::LineChart)];

messages! {
    removed(title): "Quité {title}.", "I removed {title}.";
    added(title): "Agregué {title}.", "I added {title}.";
    changed(title): "Listo, cambié {title}.", "Done, I changed {title}.";
    quoted(title): "«{title}»", "“{title}”";
    saved(name): "Guardé esta pantalla como «{name}». Está en Guardadas.", "I saved this screen as “{name}”. It is under Saved.";
    view_changed: "Listo, cambié la vista.", "Done, I changed the view.";
}

#[derive(Deserialize)]
struct Screen {
    #[serde(flatten)]
    dashboard: Dashboard,
    plan: Plan,
}

/// "Agrega mis saldos" is the question "mis saldos", whose answer joins the screen.
pub fn adds_a_card(sentence: &Sentence, kind: Kind) -> bool {
    sentence.has("add") && !kind.knows("add")
}

pub fn is_edit(sentence: &Sentence, kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, RemoveCard | Restyle | MoveCard | AdjustCard | CompactView) || adds_a_card(sentence, kind)
}

/// The form of chart that a sentence asks for: the last that it names, unless it is named to be replaced.
pub fn style(sentence: &Sentence) -> Option<CardType> {
    let style_of = |name| STYLES.iter().find(|(style, _)| *style == name).map(|(_, card_type)| *card_type);
    let replaced = sentence.concepts.iter().position(|concept| concept.name == "instead_of");
    let (wanted, rest) = sentence.concepts.split_at(replaced.unwrap_or(sentence.concepts.len()));
    wanted.iter().rev().chain(rest.iter().rev()).find_map(|concept| style_of(concept.name))
}

/// What people call a card of this type.
fn concepts_of(card_type: CardType) -> &'static [&'static str] {
    match card_type {
        CardType::DonutChart => &["donut", "chart", "category", "breakdown"],
        CardType::ComparisonChart => &["bars", "chart", "compare"],
        CardType::LineChart => &["line", "chart", "trend"],
        CardType::TransactionList => &["table", "transactions"],
        CardType::KpiCard => &["widget", "how_much"],
        CardType::BalanceCard => &["balance", "account"],
        CardType::CashFlowCard => &["cash_flow"],
        CardType::SavingsProgress | CardType::FinancialGoalCard => &["goal", "progress"],
        CardType::ScenarioSimulator => &["simulate"],
        CardType::EmergencyFundProgress => &["emergency"],
        CardType::BusinessRevenueCard => &["business", "profit"],
        CardType::AiInsight => &["insight"],
        CardType::AiRecommendation => &["advice"],
        CardType::HealthScore => &["health"],
        CardType::ProductComparison => &["product"],
        CardType::RecurringList => &["recurring"],
        CardType::BillsCalendar => &["due", "calendar"],
        CardType::Briefing => &["news"],
        CardType::BudgetProgress => &["budget"],
        CardType::CashForecast => &["forecast"],
        _ => &[],
    }
}

impl Inputs<'_> {
    async fn screen(&self) -> Result<Screen, Halt> {
        Ok(self.tools.call("get_current_dashboard", json!({})).await?)
    }

    /// How well the sentence describes each card, by the card's form and by its title.
    fn likeness<'c>(&self, cards: impl Iterator<Item = &'c Card>) -> Vec<(usize, &'c Card)> {
        let vocabulary = Vocabulary::new(self.books);
        let score = |card: &Card| {
            let title = Sentence::read_as_spelt(&card.props.title, &vocabulary, self.today);
            let by_form = concepts_of(card.card_type)
                .iter()
                .enumerate()
                .filter(|(_, concept)| self.sentence.has(concept));
            let by_title = title.concepts.iter().filter(|concept| self.sentence.has(concept.name)).count();
            let named = |name: &&crate::offline::language::Name| {
                self.sentence
                    .slots
                    .names
                    .iter()
                    .any(|said| !said.is_account() && said.guesses == name.guesses)
            };
            by_form.map(|(rank, _)| if rank == 0 { 3 } else { 2 }).sum::<usize>()
                + 2 * (by_title + title.slots.names.iter().filter(named).count())
        };
        cards.map(|card| (score(card), card)).collect()
    }

    /// The card that the sentence describes best, or that it points at by its place.
    fn target<'c>(&self, cards: &'c [Card]) -> Result<&'c Card, Doubt> {
        let described = self.likeness(cards.iter()).into_iter().rev().filter(|(score, _)| *score > 0);
        let placed = match cards {
            [only] if self.sentence.slots.names.is_empty() && self.sentence.concepts.len() < 3 => Some(only),
            [.., last] if self.sentence.has("latest") => Some(last),
            [first, ..] if self.sentence.has("first") && self.reading.kind != Kind::MoveCard => Some(first),
            _ => None,
        };
        described.max_by_key(|(score, _)| *score).map(|(_, card)| card).or(placed).ok_or(Doubt::NoSuchCard)
    }

    async fn edit(&self, tool: &str, card: &Card, mut args: Value) -> Result<String, Halt> {
        args["componentId"] = json!(card.id);
        self.tools.call::<Value>(tool, args).await?;
        Ok(quoted(self.lang, &card.props.title))
    }

    pub(super) async fn remove_card(&self) -> Result<Move, Halt> {
        let cards = self.screen().await?.dashboard.components;
        // "Quita el cargo de Coppel" is about a record, even with a list of them on the screen.
        let slots = &self.sentence.slots;
        let singles_out =
            slots.names.iter().any(|name| name.known && !name.is_account()) || !slots.amounts.is_empty();
        if singles_out
            && self.sentence.has_any(&["transactions", "spend"])
            && !self.sentence.has_any(&["chart", "donut", "bars", "table", "widget"])
        {
            return Err(Doubt::CannotChangeRecords.into());
        }
        let best = self.target(&cards)?;
        // "Las gráficas" is all of them, and "la dona y la tabla" is one of each.
        let is_named = |card: &Card| match concepts_of(card.card_type) {
            [form, ..] if self.sentence.has(form) && self.sentence.lists_things() => true,
            forms => {
                forms.iter().any(|form| self.sentence.is_plural(form) && ["chart", "widget"].contains(form))
            }
        };
        let mut titles = Vec::new();
        let unwanted: Vec<_> = cards.iter().filter(|card| card.id == best.id || is_named(card)).collect();
        for card in unwanted {
            titles.push(self.edit("remove_component", card, json!({})).await?);
        }
        Ok(Move::Edited(removed(self.lang, self.lang.list(&titles))))
    }

    pub(super) async fn restyle(&self) -> Result<Move, Halt> {
        let cards = self.screen().await?.dashboard.components;
        let wanted = style(self.sentence).unwrap_or(CardType::ComparisonChart);
        let fits = |card: &&Card| match &card.props.body {
            _ if card.card_type == wanted || self.sentence.has("table") && style(self.sentence).is_none() => {
                false
            }
            Body::Breakdown(_) => wanted != CardType::LineChart,
            Body::Series(_) => wanted != CardType::DonutChart,
            _ => false,
        };
        let best = self.likeness(cards.iter().filter(fits)).into_iter().rev().max_by_key(|(score, _)| *score);
        let (_, card) = best.ok_or(Doubt::CannotRestyle)?;
        Ok(Move::Edited(changed(
            self.lang,
            self.edit("configure_component", card, json!({ "type": wanted })).await?,
        )))
    }

    pub(super) async fn move_card(&self) -> Result<Move, Halt> {
        let cards = self.screen().await?.dashboard.components;
        let place = if self.sentence.has_any(&["to_bottom", "lower"]) { cards.len() } else { 1 };
        let title =
            self.edit("move_component", self.target(&cards)?, json!({ "newPriority": place })).await?;
        Ok(Move::Edited(changed(self.lang, title)))
    }

    pub(super) async fn adjust_card(&self) -> Result<Move, Halt> {
        let cards = self.screen().await?.dashboard.components;
        let card = self.target(&cards)?;
        let smaller = if card.size == Size::Full { Size::Medium } else { Size::Small };
        let patch = match ["pin", "unpin", "enlarge"].map(|concept| self.sentence.has(concept)) {
            [true, ..] => json!({ "pinned": true }),
            [_, true, _] => json!({ "pinned": false }),
            [_, _, true] => json!({ "size": Size::Full }),
            _ => json!({ "size": smaller }),
        };
        Ok(Move::Edited(changed(self.lang, self.edit("configure_component", card, patch).await?)))
    }

    pub(super) async fn compact_view(&self) -> Result<Move, Halt> {
        let wanted = !self.sentence.has_any(&["hide", "not", "less"]);
        self.tools.call::<Value>("set_user_preference", json!({ "compactView": wanted })).await?;
        Ok(Move::Edited(view_changed(self.lang).into()))
    }

    /// "Guarda esta pantalla como Cierre". With no name, it takes its first card's title.
    pub(super) async fn save_screen(&self) -> Result<Move, Halt> {
        let (sentence, cards) = (self.sentence, self.screen().await?.dashboard.components);
        let order = sentence.spans.iter().find(|span| span.cue() == "keep").map_or(0, |span| span.words.end);
        let leads =
            ["como", "con", "el", "nombre", "de", "llamada", "as", "called", "named", "under", "the", "name"];
        let start = (order..sentence.words.len()).find(|&at| !leads.contains(&sentence.text(Some(at))));
        let is_named = |start: &usize| *start > order || sentence.text(order.checked_sub(1)) == "as";
        let end = |start: usize| {
            (start + 1..sentence.words.len())
                .find(|&at| sentence.words[at].after_pause)
                .unwrap_or(sentence.words.len())
        };
        let title = cards.first().map(|card| {
            [&card.props.title]
                .into_iter()
                .chain(card.scope.labels.iter().skip(2))
                .cloned()
                .collect::<Vec<_>>()
                .join(" · ")
        });
        let name = start
            .filter(is_named)
            .map(|start| sentence.quote(start..end(start)))
            .or(title)
            .ok_or(Doubt::NoSuchCard)?;
        let name: String = name.chars().take(limits::NAME_CHARS - 4).collect();
        let kept: Value = self.tools.call("save_dashboard", json!({ "name": name })).await?;
        Ok(Move::Say(saved(self.lang, kept["name"].as_str().unwrap_or(&name))))
    }
}

/// Puts the card that answers `plan` at the end of the screen, which otherwise stays as it is.
pub async fn add_lead_of(
    tools: Tools<'_>,
    plan: Plan,
    style: Option<CardType>,
    lang: Lang,
) -> Result<Move, Halt> {
    let Screen { plan: mut screen, dashboard } = tools.call("get_current_dashboard", json!({})).await?;
    let wanted = plan.components.iter().find(|card| style.is_some_and(|style| card.card_type == style.key()));
    let lead =
        wanted.or(plan.components.iter().find(|card| card.source_id().is_some() && card.text.is_none()));
    let source = plan
        .all_sources()
        .into_iter()
        .find(|source| Some(source.id.as_str()) == lead.and_then(PlannedCard::source_id));
    let (Some(lead), Some(mut source), false) = (lead, source, screen.components.is_empty()) else {
        return Ok(Move::Show(plan, None));
    };
    if let Some(context) = plan.active_context.filter(|context| *context != dashboard.active_context) {
        source.args.insert("context".into(), json!(context));
    }
    let id = format!("{}{}", lead.id, dashboard.revision);
    screen.sources.push(Source { id: id.clone(), ..source });
    let card = PlannedCard { id: id.clone(), tool: None, args: Default::default(), ..lead.clone() };
    screen.components.push(card.source(&id).requested());
    let composed: Dashboard = tools.call(COMPOSE, json!(screen)).await?;
    let title = composed.components.iter().find(|card| card.id == id).map_or("", |card| &card.props.title);
    Ok(Move::Edited(added(lang, quoted(lang, title))))
}
