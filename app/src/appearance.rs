//! The language, the theme and the privacy switch, as any component reads them.

use leptos::{
    context::Provider,
    prelude::*,
    reactive::graph::{Observer, Source, ToAnySource},
};
use lienzo_shared::Lang;
use wasm_bindgen::closure::Closure;

use crate::{PageSettings, Theme, browser, cookies};

/// The language to write in. It is not a signal: what changes language is drawn again, inside [`InLang`].
pub fn use_lang() -> Lang {
    use_context().unwrap_or_default()
}

/// Draws its children in another language than the page's.
#[component]
pub fn InLang(lang: Lang, children: Children) -> impl IntoView {
    view! { <Provider value=lang>{children()}</Provider> }
}

/// Whether amounts are hidden. Tracks the switch.
pub fn is_private() -> bool {
    use_context::<Appearance>().is_some_and(|appearance| follow(appearance.privacy))
}

/// Whether the dark theme is showing. Tracks the switch and the system.
pub fn is_dark() -> bool {
    use_context::<Appearance>().is_some_and(|appearance| follow(appearance.dark))
}

/// Reads a signal that lasts as long as the page. Leptos keeps a signal's subscribers after they are gone, and
/// every amount ever drawn is one, so each takes itself off the list.
fn follow(switch: RwSignal<bool>) -> bool {
    if let Some(subscriber) = Observer::get() {
        let source = switch.to_any_source();
        on_cleanup(move || source.remove_subscriber(&subscriber));
    }
    switch.get()
}

/// The switches that take effect without loading the page again.
#[derive(Clone, Copy)]
pub struct Appearance {
    privacy: RwSignal<bool>,
    dark: RwSignal<bool>,
}

impl Appearance {
    /// Puts the visitor's language and switches in context.
    pub fn provide(settings: &PageSettings) {
        let theme = settings.theme;
        let dark = RwSignal::new(theme == Some(Theme::Dark));
        provide_context(settings.lang);
        provide_context(Self { privacy: RwSignal::new(settings.privacy), dark });

        Effect::new(move || {
            let system = browser::match_media("(prefers-color-scheme: dark)");
            if theme.is_none() && system.matches() {
                dark.set(true);
            }
            let follow = Closure::<dyn Fn()>::new({
                let system = system.clone();
                move || {
                    if document().document_element().is_some_and(|root| !root.has_attribute("data-theme")) {
                        dark.set(system.matches());
                    }
                }
            });
            system.set_onchange(&follow.into_js_value());
        });
    }

    pub fn toggle_theme(self) {
        let theme = if self.dark.get_untracked() { Theme::Light } else { Theme::Dark };
        browser::set_cookie(cookies::THEME, theme.key());
        if let Some(root) = document().document_element() {
            _ = root.set_attribute("data-theme", theme.key());
        }
        self.dark.set(theme == Theme::Dark);
    }

    pub fn toggle_privacy(self) {
        let hidden = !self.privacy.get_untracked();
        browser::set_cookie(cookies::PRIVACY, if hidden { "1" } else { "0" });
        self.privacy.set(hidden);
    }
}
