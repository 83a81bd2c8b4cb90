//! A plan with its sources run, and the dashboard that it makes.

use lienzo_ledger::conversations::Screen;
use lienzo_shared::{
    Lang,
    domain::{books::ContextView, calendar},
    messages,
    screen::{
        cards::{Body, CardType, ContextOption, Contexts, Empty, EmptyReason, Props},
        dashboard::{Card, Dashboard, DataProvenance, Provenance, Scope, SourceNote},
        plan::{Fault, Plan, PlannedCard, Source},
    },
};

use super::{LeftOut, cards, filling::Filler, sentences};
use crate::{
    Server,
    failure::{Failure, Result},
    report::Report,
    source::{Snapshot, SourceTools},
};

messages! {
    failed: "Esta tarjeta pedía algo que ya no existe en tus cuentas. Pregunta de nuevo.",
        "This card asked for something that is no longer in your books. Ask again.";
}

pub(crate) struct Composition {
    pub screen: Screen,
    /// Cards of the plan that were left out because the person had removed them.
    pub omitted: Vec<String>,
    tools: &'static SourceTools,
    lang: Lang,
    context_label: String,
    contexts: Contexts,
    compact: bool,
    /// Names in the books that a plan's own words may repeat.
    names: Vec<String>,
    /// What each source gave. One that refuses spoils only its own cards.
    results: Vec<(Source, Result<Report, Vec<Fault>>)>,
}

/// Runs one source of a plan.
pub(super) async fn run_source(
    server: &Server,
    snapshot: &Snapshot,
    plan: &Plan,
    source: &Source,
) -> Result<Report> {
    let tool = server.sources.named(&source.tool).ok_or_else(|| Failure::at("", "unknown tool"))?;
    let read = tool.prepare(source.args.clone())?;
    let active = plan.active_context.unwrap_or(snapshot.active_context());
    let mut reader = snapshot.reader(tool.spec, &source.id, active, plan.lang.unwrap_or(server.caller.lang));
    let fed = plan.components.iter().filter(|card| card.source_id() == Some(&source.id));
    reader.cards = fed.filter_map(|card| card.card_type.parse().ok()).collect();
    read(&reader).await
}

impl Composition {
    pub(super) async fn run(server: &Server, snapshot: &Snapshot, screen: Screen) -> Result<Self> {
        let plan = &screen.current.plan;
        let (active, lang) = (
            plan.active_context.unwrap_or(snapshot.active_context()),
            plan.lang.unwrap_or(server.caller.lang),
        );
        let mut results = Vec::new();
        for source in &plan.sources {
            let result = match run_source(server, snapshot, plan, source).await {
                Ok(report) => Ok(report),
                Err(Failure::Faults(faults)) => Err(faults),
                Err(failure) => return Err(failure),
            };
            results.push((source.clone(), result));
        }
        let profile = &snapshot.books.profile;
        let business = profile.business_name.clone().unwrap_or_default();
        let option = |context: ContextView, detail: &str| ContextOption {
            context,
            label: context.label(lang).into(),
            detail: detail.into(),
        };
        let options = vec![
            option(ContextView::Personal, &profile.name),
            option(ContextView::Business, &business),
            option(ContextView::All, ""),
        ];
        let accounts = snapshot.accounts.iter().map(|account| account.name.clone());
        Ok(Self {
            omitted: Vec::new(),
            tools: server.sources,
            lang,
            context_label: snapshot.context_label(active, lang),
            contexts: Contexts { active, options },
            compact: profile.preferences.compact_view,
            names: accounts.chain([business]).collect(),
            results,
            screen,
        })
    }

    pub fn plan(&self) -> &Plan {
        &self.screen.current.plan
    }

    pub fn reports_mut(&mut self) -> impl Iterator<Item = &mut Report> {
        self.results.iter_mut().filter_map(|(_, result)| result.as_mut().ok())
    }

    fn reports(&self) -> impl Iterator<Item = (&Source, &Report)> {
        self.results.iter().filter_map(|(source, result)| Some((source, result.as_ref().ok()?)))
    }

    pub(super) fn report(&self, id: &str) -> Option<&Report> {
        self.reports().find(|(source, _)| source.id == id).map(|(_, report)| report)
    }

    /// Why this source refused its arguments, if it did.
    pub fn faults_of(&self, id: &str) -> Vec<Fault> {
        let refusal = self
            .results
            .iter()
            .find(|(source, _)| source.id == id)
            .and_then(|(_, result)| result.as_ref().err());
        refusal.cloned().unwrap_or_default()
    }

    /// The names, dates and years in this screen's results.
    pub(super) fn known_names(&self) -> Vec<String> {
        let mut known = self.names.clone();
        for (_, report) in self.reports() {
            known.extend(report.names.iter().cloned());
            let Some(period) = report.scope.period else { continue };
            known.extend((period.from.year()..=period.to.year()).map(|year| year.to_string()));
            known.extend([period.label(self.lang), period.phrase(self.lang)]);
            known.extend(
                [period.from, period.to].into_iter().flat_map(|day| calendar::spellings(day, self.lang)),
            );
        }
        known
    }

    pub(super) fn filler(&self) -> Filler<'_> {
        let known = if sentences::has_own_words(self.plan()) { self.known_names() } else { Vec::new() };
        Filler { plan: self.plan(), reports: self.reports().collect(), known, lang: self.lang }
    }

    /// The source of the first card that has one.
    fn lead(&self) -> Option<&str> {
        self.plan().components.iter().find_map(PlannedCard::source_id)
    }

    pub fn dashboard(&self) -> Dashboard {
        let (plan, filler) = (self.plan(), self.filler());
        let narrative = filler.text(&plan.narrative, self.lead());
        let mut provenance = DataProvenance::default();
        for (source, report) in self.reports() {
            for kind in &report.provenance {
                let tools = match kind {
                    Provenance::Real => &mut provenance.real,
                    Provenance::Inferred => &mut provenance.inferred,
                    Provenance::Recommended => &mut provenance.recommended,
                    Provenance::Simulated => &mut provenance.simulated,
                };
                if !tools.contains(&source.tool) {
                    tools.push(source.tool.clone());
                }
            }
        }
        let note = |(source, report): (&Source, &Report)| SourceNote {
            source: source.clone(),
            title: report.title.clone(),
            scope: report.scope.clone(),
            provenance: report.provenance.clone(),
        };
        Dashboard {
            layout: plan.layout,
            active_context: self.contexts.active,
            context_label: self.context_label.clone(),
            revision: self.screen.revision,
            lang: self.lang,
            narrative: narrative.plain(self.lang),
            narrative_segments: narrative,
            components: plan
                .components
                .iter()
                .zip(1..)
                .filter_map(|(card, priority)| self.card(card, priority, &filler))
                .collect(),
            data_provenance: provenance,
            sources: self.reports().map(note).collect(),
            compact: self.compact,
            can_undo: !self.screen.undo.is_empty(),
        }
    }

    /// The titles of the cards that are [`LeftOut`].
    pub fn left_out(&self) -> Vec<String> {
        let cards = LeftOut::of(self.tools, &self.screen).cards;
        cards
            .iter()
            .filter_map(|(_, card, _)| Some(self.card(card, 0, &self.filler())?.props.title))
            .collect()
    }

    pub(super) fn card(&self, planned: &PlannedCard, priority: usize, filler: &Filler<'_>) -> Option<Card> {
        let card_type: CardType = planned.card_type.parse().ok()?;
        // A card of words takes its labels from the sources that its words use.
        let quoted =
            planned.text.iter().flat_map(|text| sentences::placeholders(text)).map(|(source, _)| source);
        let reports: Vec<_> =
            planned.source_id().into_iter().chain(quoted).filter_map(|id| self.report(id)).collect();
        let report = reports.first().copied();
        let fill = |text| filler.text(text, planned.source_id().or(self.lead()));
        let fallback = |body| (cards::fallback_title(card_type, self.lang).to_owned(), body);
        let (title, body) = match (card_type, &planned.text, report) {
            (CardType::ContextSwitcher, ..) => fallback(Body::Contexts(self.contexts.clone())),
            (_, Some(text), _) => {
                let tone = report.filter(|_| text.contains(".verdict}")).map(|report| report.tone);
                fallback(cards::worded(card_type, fill(text), tone.unwrap_or_default(), self.lang))
            }
            (_, None, Some(report)) => cards::drawn(card_type, planned, report),
            (_, None, None) => fallback(Body::Empty(Empty {
                reason: EmptyReason::Failed,
                message: failed(self.lang).into(),
            })),
        };
        let source =
            self.plan().sources.iter().find(|source| Some(source.id.as_str()) == planned.source_id());
        let own_title = planned
            .title
            .as_deref()
            .filter(|title| !title.trim().is_empty())
            .and_then(|title| filler.title(title));
        let mut card = Card {
            id: planned.id.clone(),
            card_type,
            priority,
            props: Props { title: own_title.unwrap_or(title), body },
            source: source.cloned(),
            size: planned.size.unwrap_or(card_type.size()),
            pinned: planned.pinned,
            scope: report.map_or_else(Scope::default, |report| report.scope.clone()),
            notices: Vec::new(),
            assumptions: Vec::new(),
            provenance: Vec::from_iter(
                (card_type == CardType::AiRecommendation).then_some(Provenance::Recommended),
            ),
            takes_period: source
                .and_then(|source| self.tools.named(&source.tool))
                .is_some_and(|tool| tool.takes("period")),
        };
        for report in reports {
            add_new(&mut card.notices, &report.notices);
            add_new(&mut card.assumptions, &report.assumptions);
            add_new(&mut card.provenance, &report.provenance);
        }
        Some(card)
    }
}

fn add_new<T: Clone + PartialEq>(list: &mut Vec<T>, more: &[T]) {
    for item in more {
        if !list.contains(item) {
            list.push(item.clone());
        }
    }
}
