//! What each card accepts, and how its props come from a report.

use lienzo_shared::{
    Lang,
    cards::{Body, CardType, Empty, EmptyReason, Insight, Kpi, Recommendation, Recommendations, Tone},
    messages,
    plan::PlannedCard,
    text::Text,
};

use crate::report::{Report, Shape, Spec};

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

/// The shapes that a card can draw, in the order that it prefers them. One with none draws words.
pub(crate) fn accepts(card: CardType) -> &'static [Shape] {
    match card {
        CardType::KpiCard => &[Shape::Figure],
        CardType::BalanceCard => &[Shape::Balances],
        CardType::SavingsProgress | CardType::FinancialGoalCard => &[Shape::Goals],
        CardType::CashFlowCard => &[Shape::CashFlow],
        CardType::EmergencyFundProgress => &[Shape::EmergencyFund],
        CardType::BusinessRevenueCard => &[Shape::Business],
        CardType::LineChart => &[Shape::Series],
        CardType::DonutChart => &[Shape::Breakdown],
        CardType::ComparisonChart => &[Shape::Series, Shape::Breakdown],
        CardType::TransactionList => &[Shape::Rows],
        CardType::AiRecommendation => &[Shape::Recommendations],
        CardType::ScenarioSimulator => &[Shape::Scenario],
        CardType::PrepaymentSimulator => &[Shape::Simulator],
        CardType::AmortizationSchedule => &[Shape::Amortization],
        CardType::HealthScore => &[Shape::Health],
        CardType::ProductComparison => &[Shape::Products],
        CardType::RecurringList => &[Shape::Recurring],
        CardType::BudgetProgress => &[Shape::Budgets],
        CardType::CashForecast => &[Shape::Forecast],
        CardType::ChangePreview => &[Shape::Change],
        CardType::LoanApplication => &[Shape::Application],
        CardType::AiInsight | CardType::ContextSwitcher => &[],
    }
}

/// What a card is for, as a model reads it.
pub(crate) fn description(card: CardType) -> &'static str {
    match card {
        CardType::KpiCard => "One large figure: the source's main one, or its `field`.",
        CardType::BalanceCard => "Accounts with their balances.",
        CardType::SavingsProgress => "One goal's progress bar.",
        CardType::FinancialGoalCard => "Goals in detail.",
        CardType::CashFlowCard => "Income, expenses and what is left, with bars.",
        CardType::EmergencyFundProgress => "Months covered against the target.",
        CardType::BusinessRevenueCard => "Revenue, costs and profit before the owner's draw.",
        CardType::LineChart => "Figures over time, as lines.",
        CardType::DonutChart => "Parts of a total, with a ranked table.",
        CardType::ComparisonChart => "Bars: over time, side by side, or ranked.",
        CardType::TransactionList => "Transactions.",
        CardType::AiInsight => "A sentence: `text` with placeholders, or the source's verdict.",
        CardType::AiRecommendation => {
            "Advice with reasons, from a source or `text`. The server adds the disclaimer."
        }
        CardType::ScenarioSimulator => "A slider for a goal's monthly contribution.",
        CardType::ContextSwitcher => "The switch between personal and business. It needs no source.",
        CardType::PrepaymentSimulator => "Sliders for which debt to prepay.",
        CardType::AmortizationSchedule => "A loan's payments.",
        CardType::HealthScore => "The health score and its parts.",
        CardType::ProductComparison => "Example products side by side.",
        CardType::RecurringList => "Recurring payments, next dates and price rises.",
        CardType::BudgetProgress => "Each budget's use against the calendar.",
        CardType::CashForecast => "The balance ahead, its lowest point and what is coming.",
        CardType::ChangePreview => "A change, with the person's Confirm or Undo.",
        CardType::LoanApplication => "The screens of a simulated loan application.",
    }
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
    accepts(card).is_empty() || spec.all_shapes().any(|shape| accepts(card).contains(&shape))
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
            let of_shape = |&shape| report.bodies.iter().find(|body| Shape::of(body) == Some(shape));
            let body = accepts(card).iter().find_map(of_shape).filter(|_| report.empty.is_none());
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
