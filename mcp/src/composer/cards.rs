//! What each card accepts, and how its props come from a report.

use lienzo_shared::{
    Lang, messages,
    screen::{
        cards::{Body, CardType, Empty, EmptyReason, Insight, Kpi, Recommendation, Recommendations},
        plan::PlannedCard,
    },
    text::{Text, Tone},
};

use crate::report::{Report, Spec};

/// The placeholders that a title may hold: those that never hold a figure.
pub(super) const TITLE_WORDS: [&str; 7] = ["period", "context", "name", "top", "best", "business", "against"];

messages! {
    pub(crate) disclaimer: "Información general calculada con tus números. No es asesoría financiera personalizada.",
        "General information worked out from your figures. It is not personalised financial advice.";
    insight_title: "Lo que significa", "What it means";
    advice_title: "Recomendación", "Recommendation";
    switch_title: "Contexto", "Context";
    failed_title: "Tarjeta", "Card";
    other_shape: "Estos datos no se pueden mostrar en esta tarjeta.", "This data cannot be shown on this card.";
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Needs {
    Source,
    SourceOrText,
    Nothing,
}

pub(super) fn needs(card: CardType) -> Needs {
    match card {
        CardType::AiInsight | CardType::AiRecommendation => Needs::SourceOrText,
        CardType::ContextSwitcher => Needs::Nothing,
        _ => Needs::Source,
    }
}

pub(super) fn fits(card: CardType, spec: &Spec) -> bool {
    card.accepts().is_empty() || spec.all_shapes().any(|shape| card.accepts().contains(&shape))
}

/// The fields of a source that this card may pick.
pub(super) fn fields(card: CardType, spec: &Spec) -> Vec<&'static str> {
    match card {
        CardType::KpiCard => spec.all_figures().collect(),
        CardType::AiInsight => spec.all_words().collect(),
        _ => Vec::new(),
    }
}

pub(super) fn fallback_title(card: CardType, lang: Lang) -> &'static str {
    match card {
        CardType::AiInsight => insight_title(lang),
        CardType::AiRecommendation => advice_title(lang),
        CardType::ContextSwitcher => switch_title(lang),
        _ => failed_title(lang),
    }
}

/// A card of the agent's own words.
pub(super) fn worded(card: CardType, text: Text, tone: Tone, lang: Lang) -> Body {
    if card != CardType::AiRecommendation {
        return Body::Insight(Insight { text, tone });
    }
    let item = Recommendation { key: "agent".into(), title: advice_title(lang).into(), reason: text, tone };
    Body::Recommendations(Recommendations { items: vec![item], disclaimer: disclaimer(lang).into() })
}

/// A card's own title and its body, from its source.
pub(super) fn drawn(card: CardType, planned: &PlannedCard, report: &Report) -> (String, Body) {
    let (title, body) = match card {
        CardType::KpiCard => match kpi(planned, report) {
            Some(kpi) => (kpi.figure.label.clone(), Some(Body::Kpi(Box::new(kpi)))),
            None => (report.title.clone(), None),
        },
        CardType::AiInsight => {
            let words = [planned.field.as_deref(), Some("verdict"), Some("summary")];
            let text = words.into_iter().flatten().find_map(|key| report.field(key));
            let body = text.map(|text| Body::Insight(Insight { text, tone: report.tone }));
            (insight_title(report.lang).into(), body)
        }
        // Whoever may not see its screens reads how it stands.
        CardType::LoanApplication if report.bodies.is_empty() => {
            let body = report.field("summary").map(|text| Body::Insight(Insight { text, tone: report.tone }));
            (report.title.clone(), body)
        }
        _ => {
            let of_shape = |&shape| report.bodies.iter().find(|body| body.shape() == Some(shape));
            let body = card.accepts().iter().find_map(of_shape).filter(|_| report.empty.is_none());
            (report.title_for(body), body.cloned())
        }
    };
    let nothing = || Empty { reason: EmptyReason::NoMatch, message: other_shape(report.lang).into() };
    let body = body.filter(|_| !report.has_no_figures());
    (title, body.unwrap_or_else(|| Body::Empty(report.empty.clone().unwrap_or_else(nothing))))
}

/// The key of the figure that a KPI card shows.
pub(super) fn kpi_key<'a>(planned: &'a PlannedCard, report: &Report) -> Option<&'a str> {
    planned.field.as_deref().or(report.lead).or_else(|| report.spec.all_figures().next())
}

fn kpi(planned: &PlannedCard, report: &Report) -> Option<Kpi> {
    let key = kpi_key(planned, report)?;
    let (figure, basis) = report.figure(key)?.clone();
    if Some(key) != kpi_key(&PlannedCard::default(), report) {
        // The report's details are about its lead. Another figure shows the two that it comes from.
        let details = if let [first, second] = &basis.terms[..] {
            vec![first.figure.clone(), second.figure.clone()]
        } else {
            Vec::new()
        };
        return Some(Kpi { figure, change: None, details });
    }
    let details =
        report.details.iter().filter(|detail| detail.reference != figure.reference).cloned().collect();
    Some(Kpi { figure, change: report.change.clone(), details })
}
