//! The conversation: a slim column beside the screen, and a bar at the bottom on a phone.

use std::time::Duration;

use icondata_lu::{
    LuCheck, LuChevronDown, LuHistory, LuMessageSquarePlus, LuMessageSquareText, LuSparkles, LuWifiOff,
};
use leptos::{html, prelude::*, task::spawn_local};
use lienzo_shared::{
    api::{
        amendments::Amendment,
        canvas::ScreenEdit,
        conversation::{Mode, Turn},
    },
    messages,
};

use super::{CanvasState, question_box::QuestionBox, sent::SentToModel, state::Pending, undo};
use crate::{
    amending::Amender,
    api,
    appearance::use_lang,
    controls::{Icon, IconButton, Keyed, Sentence, Words, discreet_own, use_toasts},
    shown_books::use_books,
};

/// Drawing a question as pending would only hold up an answer that comes sooner than this.
const NOTICED: Duration = Duration::from_millis(80);
/// Suggestions shown at once.
const SUGGESTIONS: usize = 3;

messages! {
    conversation: "Conversación", "Conversation";
    history: "Preguntas y respuestas", "Questions and answers";
    show_conversation: "Ver la conversación", "Show the conversation";
    new_conversation: "Nueva conversación", "New conversation";
    started_over: "Empezaste una conversación nueva.", "You started a new conversation.";
    back_to_former: "Recuperar la conversación anterior", "Bring back the earlier conversation";
    offline: "Modo offline", "Offline mode";
    offline_means: "Responde el planificador integrado. Nada se envía a un modelo.",
        "The built-in planner answers. Nothing is sent to a model.";
    live: "En vivo", "Live";
    live_means: "Puede responder un modelo de lenguaje; las cifras las calcula Lienzo.",
        "A language model may answer; Lienzo computes the figures.";
    invitation: "Pregunta con tus palabras: cuánto gastaste, en qué, si te alcanza. Cada respuesta arma su \
        propia pantalla.",
        "Ask in your own words: how much you spent, on what, whether you can afford it. Each answer builds \
        its own screen.";
    revisit: "Volver a esta pantalla", "Go back to this screen";
    thinking: "Leyendo tu pregunta", "Reading your question";
    suggested: "Preguntas sugeridas", "Suggested questions";
}

#[component]
pub fn Conversation(state: CanvasState, mode: Mode, suggestions: Vec<String>) -> impl IntoView {
    let (lang, books, toasts) = (use_lang(), use_books(), use_toasts());
    // On a phone the history is folded away until it is asked for.
    let unfolded = RwSignal::new(false);
    Effect::new(move || {
        state.shown_turn.track();
        unfolded.set(false);
    });
    let is_late = state.has_waited(NOTICED);
    let pending = move || is_late.get().then(|| state.pending.get()).flatten();
    let log = NodeRef::<html::Div>::new();
    Effect::new(move || {
        state.turns.track();
        pending();
        unfolded.track();
        if let Some(log) = log.get() {
            request_animation_frame(move || log.set_scroll_top(log.scroll_height()));
        }
    });
    let amender = Amender::new();
    let restore = move || amender.run(Amendment::RestoreConversation);
    let start_over = move |_| {
        spawn_local(async move {
            match api::insisting(api::new_conversation).await {
                Ok(()) => toasts.offer(started_over(lang).into(), undo(lang), restore),
                Err(failure) => toasts.fail(failure.message_of_change(lang)),
            }
            books.changed();
        });
    };
    let is_new = move || state.turns.read().is_empty() && state.pending.read().is_none();
    let answered_by = move || state.fresh.read().as_ref().map_or(mode, |turn| turn.answer.mode);
    view! {
        <aside class="conversation" aria-label=conversation(lang) data-unfolded=move || unfolded.get()>
            <div class="conversation-head">
                <h2>{conversation(lang)}</h2>
                {move || mode_badge(answered_by())}
                <IconButton icon=LuMessageSquarePlus label=new_conversation(lang) on:click=start_over />
                <button
                    type="button"
                    class="icon-button conversation-toggle"
                    aria-label=show_conversation(lang)
                    aria-expanded=move || unfolded.get().to_string()
                    on:click=move |_| unfolded.update(|unfolded| *unfolded = !*unfolded)
                >
                    {move || {
                        view! {
                            <Icon icon=if unfolded.get() { LuChevronDown } else { LuMessageSquareText } />
                        }
                    }}
                </button>
            </div>
            <div class="turns" node_ref=log role="group" aria-label=history(lang) tabindex="0">
                {move || is_new().then(|| view! { <p class="invitation">{invitation(lang)}</p> })}
                <button
                    type="button"
                    class="link"
                    hidden=move || !is_new() || !state.notes.get().can_restore_conversation
                    on:click=move |_| restore()
                >
                    {back_to_former(lang)}
                </button>
                {past_turns(state, mode)}
                {move || pending().map(pending_turn)}
            </div>
            <Suggestions state fallback=suggestions />
            <QuestionBox state />
        </aside>
    }
}

fn mode_badge(mode: Mode) -> impl IntoView {
    let lang = use_lang();
    let (icon, name, meaning) = match mode {
        Mode::Offline => (LuWifiOff, offline(lang), offline_means(lang)),
        Mode::Live => (LuSparkles, live(lang), live_means(lang)),
    };
    view! { <span class="badge mode" title=meaning><Icon icon />{name}</span> }
}

/// A new turn leaves the earlier ones as they are. Leptos keeps a signal's subscribers after they are gone, so
/// drawing them all again would cost memory as well as time.
fn past_turns(state: CanvasState, mode: Mode) -> impl IntoView {
    let key = |turn: &Turn| turn.number.to_string();
    let keys = Signal::derive(move || state.turns.read().iter().map(key).collect());
    let item = Callback::new(move |number| {
        // A conversation that was started over in another tab has other turns under the same numbers.
        let turn = Memo::new(move |_| state.turns.read().iter().find(|turn| key(turn) == number).cloned());
        (move || turn.get().map(|turn| past_turn(state, mode, turn))).into_any()
    });
    view! { <Keyed keys item /> }
}

fn past_turn(state: CanvasState, mode: Mode, Turn { number, question, answer }: Turn) -> impl IntoView {
    let lang = use_lang();
    // A turn that the offline planner finished may have begun with the model.
    let asked_model = mode == Mode::Live || answer.mode == Mode::Live;
    // So that a new answer redraws two turns, and not all of them.
    let is_showing = Memo::new(move |_| state.shown_turn.get() == Some(number));
    let showing = move || is_showing.get();
    let go_back = move || {
        (answer.composed && !showing()).then(|| {
            view! {
                <button
                    type="button"
                    class="link"
                    on:click=move |_| state.edit(ScreenEdit::Revisit { turn: number })
                >
                    <Icon icon=LuHistory />
                    {revisit(lang)}
                </button>
            }
        })
    };
    view! {
        <div class="turn" aria-current=move || showing().then_some("true")>
            <p class="question" lang=answer.lang.tag()>{discreet_own(question)}</p>
            <p class="reply" lang=answer.lang.tag()><Sentence text=answer.reply past=true /></p>
            {answer.notice.map(|text| view! { <p class="turn-notice"><Words text /></p> })}
            {go_back}
            {asked_model.then(|| view! { <SentToModel turn=number /> })}
        </div>
    }
}

fn pending_turn(Pending { question, mut steps, .. }: Pending) -> impl IntoView {
    let current = steps.pop().unwrap_or_else(|| thinking(use_lang()).into());
    let done = |step: String| view! { <li><Icon icon=LuCheck />{step}</li> };
    view! {
        <div class="turn pending">
            <p class="question">{discreet_own(question)}</p>
            <ol class="steps">
                {steps.into_iter().map(done).collect_view()}
                <li><span class="spinner"></span>{current}</li>
            </ol>
        </div>
    }
}

/// What to ask next. Before the first turn, the welcome makes the suggestions.
#[component]
fn Suggestions(state: CanvasState, fallback: Vec<String>) -> impl IntoView {
    let lang = use_lang();
    let questions = move || {
        let turns = state.turns.read();
        let own = turns.last().map(|turn| &turn.answer.suggestions).filter(|own| !own.is_empty());
        let unasked =
            || fallback.iter().filter(|question| turns.iter().all(|turn| turn.question != **question));
        let asks_back = |turn: &Turn| !turn.answer.understood && !turn.answer.reading.is_empty();
        match own {
            // The likely readings stand under the question that they answer.
            _ if state.fresh.read().as_ref().is_some_and(asks_back) => Vec::new(),
            Some(own) => own.clone(),
            None if turns.is_empty() && !state.has_screen() => Vec::new(),
            None if unasked().next().is_none() => fallback.clone(),
            None => unasked().cloned().collect(),
        }
    };
    let suggestion = move |question: String| {
        let text = question.clone();
        view! {
            <button type="button" class="chip" on:click=move |_| state.ask(&question)><Words text /></button>
        }
    };
    view! {
        <div class="suggestions" role="group" aria-label=suggested(lang)>
            {move || questions().into_iter().take(SUGGESTIONS).map(suggestion).collect_view()}
        </div>
    }
}
