//! Cards made of sentences: an insight, and recommendations.

use icondata_lu::{LuCircleAlert, LuCircleCheck, LuLightbulb, LuTriangleAlert};
use leptos::prelude::*;
use lienzo_shared::{
    messages,
    screen::cards::{Insight, Recommendation, Recommendations},
    text::Tone,
};

use crate::{
    appearance::use_lang,
    controls::{Icon, Sentence, Words},
};

messages! {
    idea: "Idea", "Idea";
    good: "Vas bien", "Going well";
    caution: "Atención", "Take care";
    trouble: "Urgente", "Urgent";
}

pub fn insight(insight: Insight) -> AnyView {
    view! { <div class="insight">{emblem(insight.tone)}<p><Sentence text=insight.text /></p></div> }
        .into_any()
}

pub fn recommendations(recommendations: Recommendations) -> AnyView {
    let item = |item: Recommendation| {
        view! {
            <li>
                {emblem(item.tone)}
                <div>
                    <h3><Words text=item.title /></h3>
                    <p><Sentence text=item.reason /></p>
                </div>
            </li>
        }
    };
    view! {
        <ol class="recommendations">{recommendations.items.into_iter().map(item).collect_view()}</ol>
        <p class="footnote">{recommendations.disclaimer}</p>
    }
    .into_any()
}

fn emblem(tone: Tone) -> impl IntoView {
    let lang = use_lang();
    let (icon, name) = match tone {
        Tone::Neutral => (LuLightbulb, idea(lang)),
        Tone::Good => (LuCircleCheck, good(lang)),
        Tone::Caution => (LuTriangleAlert, caution(lang)),
        Tone::Trouble => (LuCircleAlert, trouble(lang)),
    };
    view! {
        <span class="emblem" role="img" aria-label=name title=name data-tone=tone.key()><Icon icon /></span>
    }
}

/// What the gallery shows.
#[cfg(test)]
pub(super) mod example {
    use lienzo_shared::{
        messages,
        screen::cards::*,
        text::{Text, Tone},
    };

    use crate::cards::sample::{Example, Label, Sample, words as w};

    messages! {
        insight: "Lo que dicen tus números", "What your figures say";
        advice: "Recomendaciones", "Recommendations";
        goal_gap: "Para llegar a tiempo necesitas {needed} al mes, y en promedio ahorras {saving}.",
            "To get there on time you need {needed} a month, and on average you save {saving}.";
        save_more: "Aparta un poco más cada quincena", "Set aside a little more each payday";
        keep_saving: "Mantén tu ritmo de ahorro", "Keep up your saving";
        steady: "Has ahorrado cerca de {saving} en cada uno de los últimos meses.",
            "You have saved about {saving} in each of the last few months.";
        disclaimer: "Esto es información general, no asesoría financiera personalizada.",
            "This is general information, not personalised financial advice.";
    }

    pub const AI_INSIGHT: Example = Example {
        title: insight,
        tool: "calculate_goal_projection",
        period: None,
        body: insight_body,
        empty: EmptyReason::NoGoal,
    };

    pub const AI_RECOMMENDATION: Example = Example {
        title: advice,
        tool: "get_recommendations",
        period: None,
        body: advice_body,
        empty: EmptyReason::TooLittleHistory,
    };

    fn sentence(s: Sample, template: Label) -> Text {
        let figure =
            |name: &str| if name == "needed" { s.money(w::needed, 4_275) } else { s.money(w::saving, 2_900) };
        Text::fill(&s.name(template(s.lang)), |name| Some(figure(name).into()))
    }

    fn insight_body(s: Sample) -> Body {
        Body::Insight(Insight { text: sentence(s, goal_gap), tone: s.pick(Tone::Neutral, Tone::Trouble) })
    }

    fn advice_body(s: Sample) -> Body {
        let item = |title: Label, reason, tone| Recommendation {
            key: "sample".into(),
            title: s.name(title(s.lang)),
            reason: sentence(s, reason),
            tone,
        };
        let items = vec![item(save_more, goal_gap, Tone::Caution), item(keep_saving, steady, Tone::Good)];
        Body::Recommendations(Recommendations { items, disclaimer: self::disclaimer(s.lang).into() })
    }
}
