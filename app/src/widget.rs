//! The same cards, rendered on the server for an MCP Apps widget. A host's frame runs no wasm, so a small
//! script (`app/scripts/widget`) turns what the markup declares into tool calls.

use icondata_lu::{LuUndo2, LuX};
use leptos::prelude::*;
use lienzo_shared::{
    Lang,
    api::canvas::ScreenEdit,
    finance::loan_application::ApplicationView,
    messages,
    screen::{dashboard::Dashboard, explanation::Explanation},
};
use serde_json::json;

use crate::{
    action::{Action, ForWidget},
    appearance::use_lang,
    canvas::{explained, undo},
    cards::application,
    controls::{Icon, close},
    screen::{ContextLabel, Screen},
};

messages! {
    no_cards: "No quedan tarjetas en esta pantalla.", "No cards are left on this screen.";
    unreachable: "No hay conexión con Lienzo. Inténtalo de nuevo.", "Lienzo cannot be reached. Try again.";
}

/// What goes inside a widget's document, which may load nothing.
pub struct Shell<'a> {
    /// The tool that gives the markup.
    pub view_tool: &'a str,
    /// The tool to call before any control's own, if there is one.
    pub resume_tool: Option<&'static str>,
    /// Where links lead.
    pub web_url: &'a str,
    /// The language to use until there is markup.
    pub lang: Lang,
    pub stylesheet: String,
    pub scripts: Vec<String>,
}

pub fn document(shell: Shell<'_>) -> String {
    let Shell { view_tool, resume_tool, web_url, lang, stylesheet, scripts } = shell;
    // Both languages read `\/` as `/`, and HTML then finds no closing tag inside them.
    let enclosed = |code: String| code.replace("</s", "<\\/s");
    let script = |code| view! { <script inner_html=enclosed(code)></script> };
    view! {
        <!DOCTYPE html>
        <html lang=lang.tag() class="widget">
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1" />
                <title>"Lienzo"</title>
                <style inner_html=enclosed(without_fonts(&stylesheet))></style>
            </head>
            <body
                data-view-tool=view_tool.to_owned()
                data-resume-tool=resume_tool
                data-web-url=web_url.to_owned()
                data-version=env!("CARGO_PKG_VERSION")
                data-unreachable=unreachable(lang)
            >
                <p id="trouble" role="alert"></p>
                <main id="view"></main>
                <div id="overlay"></div>
                {scripts.into_iter().map(script).collect_view()}
            </body>
        </html>
    }
    .to_html()
    // Leptos ends a list of nodes with a mark for hydration.
    .trim_end_matches("<!>")
    .to_owned()
}

/// A host's policy forbids them, and a browser complains of each even if nothing uses it.
fn without_fonts(stylesheet: &str) -> String {
    let mut parts = stylesheet.split("@font-face");
    let first = parts.next();
    first.into_iter().chain(parts.filter_map(|part| Some(part.split_once('}')?.1))).collect()
}

/// Renders a view whose controls declare tool calls.
pub fn markup<V: IntoView>(lang: Lang, view: impl FnOnce() -> V) -> String {
    // A root of its own, since this thread may last have rendered someone else's page.
    let owner = Owner::new_root(None);
    let html = owner.with(|| {
        provide_context(lang);
        provide_context(ForWidget);
        view().into_view().to_html()
    });
    owner.unset_with_forced_cleanup();
    html
}

pub fn dashboard(dashboard: Dashboard) -> String {
    let (lang, can_undo, is_bare) = (dashboard.lang, dashboard.can_undo, dashboard.components.is_empty());
    markup(lang, move || {
        let dashboard = Signal::stored(dashboard);
        let remarks = move || is_bare.then(|| view! { <p class="label">{no_cards(lang)}</p> });
        view! {
            <div class="stage-bar" lang=lang.tag()>
                <ContextLabel dashboard />
                <button
                    type="button"
                    class="button quiet"
                    disabled=!can_undo
                    data-action=Action::Edit(ScreenEdit::Undo).declare()
                >
                    <Icon icon=LuUndo2 />
                    <span>{undo(lang)}</span>
                </button>
            </div>
            <Screen dashboard remarks />
        }
    })
}

pub fn loan(application: &ApplicationView, lang: Lang) -> String {
    markup(lang, || view! { <div class="card" lang=lang.tag()>{application::screen(application)}</div> })
}

/// A dialog, with the page of rows that follows the first `skipped`.
pub fn explanation(explanation: Explanation, skipped: u32, lang: Lang) -> String {
    markup(lang, move || {
        let (title, reference) = (explanation.figure.label.clone(), explanation.figure.reference.clone());
        let more = move |offset: u32, label: String| {
            let call = json!({ "tool": "explain_figure", "args": { "figure": reference, "offset": offset } });
            view! { <button type="button" class="button" data-action=call.to_string()>{label}</button> }
                .into_any()
        };
        view! {
            <dialog class="dialog" lang=lang.tag() aria-label=title.clone()>
                <div class="dialog-head">
                    <h2>{title.clone()}</h2>
                    <button type="button" class="icon-button" aria-label=close(use_lang()) data-close="">
                        <Icon icon=LuX />
                    </button>
                </div>
                <div class="dialog-body">
                    <div class="opened" tabindex="0">{explained(explanation, skipped, more)}</div>
                </div>
            </dialog>
        }
    })
}
