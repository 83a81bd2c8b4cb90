//! What every read-only tool returns: named figures, each with its basis; computed sentences; and the
//! shapes that cards draw. The MCP result, the placeholders, the cards and the explanations all come from it.

mod basis;
mod extra;
mod spec;
mod visibility;
mod wire;

use std::collections::HashMap;

pub(crate) use basis::{Basis, Lines, Sign};
pub(crate) use extra::{Extra, Record};
use lienzo_shared::{
    Currency, Lang, Period,
    screen::{
        cards::{Body, Change, Empty, EmptyReason, Shape},
        dashboard::{Provenance, Scope},
    },
    text::{Text, Tone, figure::Figure},
};
pub(crate) use spec::{Data, Spec};

pub(crate) struct Report {
    pub spec: &'static Spec,
    source: String,
    pub lang: Lang,
    pub currency: Currency,
    pub title: String,
    pub scope: Scope,
    pub provenance: Vec<Provenance>,
    figures: HashMap<String, (Figure, Basis)>,
    words: HashMap<&'static str, Text>,
    /// The lists and objects of the MCP result.
    extras: Vec<(&'static str, Extra)>,
    pub bodies: Vec<Body>,
    /// Titles for the shapes that the report's own does not suit.
    pub titles: Vec<(Shape, String)>,
    /// The figure that a KPI card leads with, where it is not the spec's first.
    pub lead: Option<&'static str>,
    /// How the leading figure moved, and the lesser figures beside it.
    pub change: Option<Change>,
    pub details: Vec<Figure>,
    /// Whether its verdict is good news.
    pub tone: Tone,
    pub notices: Vec<Text>,
    pub assumptions: Vec<Figure>,
    /// Names read from the data, which a plan's own words may repeat even if they hold digits.
    pub names: Vec<String>,
    /// The transactions that it is about.
    pub lines: Option<Lines>,
    /// Stands in for a summary that tells of single transactions, where those may not be shown.
    pub summary_without_rows: Option<Text>,
    /// The fields that give away a single transaction. With any, so may its charts and tables.
    pub of_single_rows: Vec<&'static str>,
    pub empty: Option<Empty>,
}

impl Report {
    pub fn new(spec: &'static Spec, source: &str, lang: Lang, currency: Currency, title: String) -> Self {
        Self {
            spec,
            source: source.to_owned(),
            lang,
            currency,
            title,
            scope: Scope::default(),
            provenance: vec![spec.provenance],
            figures: HashMap::new(),
            words: HashMap::new(),
            extras: Vec::new(),
            bodies: Vec::new(),
            titles: Vec::new(),
            lead: None,
            change: None,
            details: Vec::new(),
            tone: Tone::Neutral,
            notices: Vec::new(),
            assumptions: Vec::new(),
            names: Vec::new(),
            lines: None,
            summary_without_rows: None,
            of_single_rows: Vec::new(),
            empty: None,
        }
    }

    /// Records a figure and how it came about, and gives it back ready to be opened.
    pub fn add(&mut self, key: impl Into<String>, figure: Figure, basis: Basis) -> Figure {
        let key = key.into();
        let figure = Figure { reference: Some(format!("{}.{key}", self.source)), ..figure };
        self.figures.insert(key, (figure.clone(), basis));
        figure
    }

    /// Makes a figure that is already recorded available under a field's name too.
    pub fn alias(&mut self, key: &'static str, figure: &Figure) {
        let basis = self.basis_of(figure).cloned().unwrap_or_default();
        self.figures.insert(key.to_owned(), (figure.clone(), basis));
    }

    /// Records a number that was passed in, which the card shows as an assumption.
    pub fn assume(&mut self, key: impl Into<String>, figure: Figure) -> Figure {
        let figure = self.add(key, figure, Basis::stated(basis::assumed(self.lang)));
        if self.assumptions.iter().all(|known| (&known.label, known.value) != (&figure.label, figure.value)) {
            self.assumptions.push(figure.clone());
        }
        figure
    }

    pub fn has_overflow(&self) -> bool {
        let amounts = self.figures.values().filter_map(|(figure, _)| figure.currency.and(figure.value));
        amounts.map(lienzo_shared::Money::round).any(lienzo_shared::Money::is_overflow)
    }

    pub fn figure(&self, key: &str) -> Option<&(Figure, Basis)> {
        self.figures.get(key)
    }

    /// The figure as it was recorded, from a copy of it.
    pub fn recorded(&self, reference: &str) -> Option<&(Figure, Basis)> {
        self.figure(reference.split_once('.')?.1)
    }

    /// A chart's point with the whole label that it was recorded under.
    pub fn in_full(&self, point: &Figure) -> Figure {
        point
            .reference
            .as_deref()
            .and_then(|reference| self.recorded(reference))
            .map_or(point, |(figure, _)| figure)
            .clone()
    }

    pub fn basis_of(&self, figure: &Figure) -> Option<&Basis> {
        self.recorded(figure.reference.as_deref()?).map(|(_, basis)| basis)
    }

    pub fn word(&mut self, key: &'static str, words: impl Into<Text>) {
        self.words.insert(key, words.into());
    }

    /// Records a name that was read from the data.
    pub fn name(&mut self, key: &'static str, name: &str) {
        self.names.push(name.to_owned());
        self.word(key, name);
    }

    /// A figure or some words, by the name that a placeholder uses.
    pub fn field(&self, key: &str) -> Option<Text> {
        self.words.get(key).cloned().or_else(|| self.figure(key).map(|(figure, _)| figure.clone().into()))
    }

    /// Fills a sentence from the catalog with this report's own fields.
    pub fn sentence(&self, template: &str) -> Text {
        Text::fill(template, |key| self.field(key)).capitalized()
    }

    pub fn say(&mut self, key: &'static str, template: &str) {
        self.word(key, self.sentence(template));
    }

    /// Records the computed judgement.
    pub fn judge(&mut self, tone: Tone, template: &str) {
        self.tone = tone;
        self.say("verdict", template);
    }

    pub fn notice(&mut self, notice: impl Into<Text>) {
        let notice = notice.into();
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    /// Sets one of the result's extras.
    pub fn put(&mut self, key: &'static str, extra: Extra) {
        match self.extras.iter_mut().find(|(known, _)| *known == key) {
            Some((_, earlier)) => *earlier = extra,
            None => self.extras.push((key, extra)),
        }
    }

    pub fn rests_on(&mut self, provenance: Provenance) {
        if !self.provenance.contains(&provenance) {
            self.provenance.push(provenance);
        }
    }

    pub fn title_for(&self, body: Option<&Body>) -> String {
        let own = self.titles.iter().find(|(shape, _)| Some(*shape) == body.and_then(Body::shape));
        own.map_or(&self.title, |(_, title)| title).clone()
    }

    pub fn set_period(&mut self, period: Period) {
        self.scope.period = Some(period);
        self.scope.labels.insert(self.scope.labels.len().min(1), period.label(self.lang));
        self.word("period", period.label(self.lang));
        self.word("when", period.phrase(self.lang));
    }

    /// There is nothing to show, for this reason. The message is a template, and becomes the summary.
    pub fn emptied(mut self, reason: EmptyReason, template: &str) -> Self {
        self.say("summary", template);
        let message = Text::fill(template, |key| {
            self.words.get(key).filter(|words| !words.has_figures()).cloned().or(Some(Text::default()))
        });
        self.empty = Some(Empty { reason, message: message.capitalized().plain(self.lang) });
        self
    }

    /// Its figures mean nothing. A filter that matches nothing is different: its total is a true zero.
    pub fn has_no_figures(&self) -> bool {
        self.empty.as_ref().is_some_and(|empty| empty.reason != EmptyReason::NoMatch)
    }
}
