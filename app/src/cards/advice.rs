//! Cards made of sentences: an insight, and recommendations.

use icondata_lu::{LuCircleAlert, LuCircleCheck, LuLightbulb, LuTriangleAlert};
use leptos::prelude::*;
use lienzo_shared::{
    cards::{Insight, Recommendation, Recommendations, Tone},
    messages,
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
