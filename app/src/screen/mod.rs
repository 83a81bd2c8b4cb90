//! A dashboard as the person sees it: its sentence, its cards and where they come from. The canvas and the
//! gallery both show one, and each carries out its actions in its own way.

mod board;
mod drag;
mod glide;
mod host;
mod local_edit;
mod sources;
mod spans;

pub use board::SkeletonBoard;
pub use glide::glide;
pub use host::ActionArea;
use leptos::prelude::*;
use lienzo_shared::screen::dashboard::Dashboard;
pub use local_edit::{Rollback, apply_locally, is_same_card};
pub use sources::ProvenanceBadge;

use self::{board::Board, sources::Sources};
use crate::{
    appearance::InLang,
    cards::context_icon,
    controls::{Icon, Sentence},
};

/// Says whose money the screen is about.
#[component]
pub fn ContextLabel(dashboard: Signal<Dashboard>) -> impl IntoView {
    move || {
        let (context, label) =
            dashboard.with(|dashboard| (dashboard.active_context, dashboard.context_label.clone()));
        view! { <p class="context-label"><Icon icon=context_icon(context) /><span>{label}</span></p> }
    }
}

/// Goes inside an [`ActionArea`]. It is written in the dashboard's language, which is that of its question.
#[component]
pub fn Screen(
    dashboard: Signal<Dashboard>,
    /// Goes between the sentence and the cards.
    #[prop(optional, into)]
    remarks: ViewFn,
) -> impl IntoView {
    let lang = Memo::new(move |_| dashboard.read().lang);
    let sentence = Memo::new(move |_| dashboard.read().narrative_segments.clone());
    let notes = Memo::new(move |_| dashboard.read().sources.clone());
    let narrative = move || {
        let text = sentence.get();
        (!text.is_empty()).then(|| view! { <p class="narrative"><Sentence text /></p> })
    };
    let sources =
        move || Some(notes.get()).filter(|notes| !notes.is_empty()).map(|notes| view! { <Sources notes /> });
    move || {
        let (lang, remarks) = (lang.get(), remarks.run());
        view! {
            <InLang lang>
                <div class="screen" lang=lang.tag()>
                    {narrative}
                    {remarks}
                    <Board dashboard />
                    {sources}
                </div>
            </InLang>
        }
    }
}
