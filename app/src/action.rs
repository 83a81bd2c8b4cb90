//! What a card can ask of whatever holds it.

use leptos::prelude::*;
use lienzo_shared::{
    api::canvas::{CardPatch, ScreenEdit},
    screen::plan::Args,
};
use serde::{Deserialize, Serialize};

/// Cards have no handlers of their own: a control declares its action in a `data-action` attribute, and
/// the screen that holds it listens. So the same markup works wherever it is rendered.
///
/// A button acts when clicked, a form when sent and an input when it settles. The named values of a form or
/// an input are added to the arguments of a [`ScreenEdit::Configure`] or a [`ScreenEdit::Application`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    /// Shows where the figure with this reference comes from.
    Open(String),
    Edit(ScreenEdit),
    /// Runs the screen's plan again.
    Retry,
}

impl Action {
    pub fn configure(card: &str, patch: CardPatch) -> Self {
        Self::Edit(ScreenEdit::Configure { card: card.into(), patch })
    }

    /// Changes the arguments of a card's source; `None` removes one.
    pub fn set_args(card: &str, args: &[(&str, Option<&str>)]) -> Self {
        let args = args.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        Self::configure(card, CardPatch { args, ..CardPatch::default() })
    }

    /// The value of a `data-action` attribute.
    pub fn declare(&self) -> String {
        #[cfg(feature = "ssr")]
        if is_for_widget() {
            return self.tool_call().to_string();
        }
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Reads a `data-action` attribute, with the values of the control that has it.
    pub fn read(declared: &str, values: Args) -> Option<Self> {
        let mut action = serde_json::from_str(declared).ok()?;
        if let Self::Edit(
            ScreenEdit::Configure { patch: CardPatch { args, .. }, .. } | ScreenEdit::Application(_, args),
        ) = &mut action
        {
            args.extend(values);
        }
        Some(action)
    }
}

/// Whatever carries out the actions of the cards inside it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Host(pub Option<Callback<Action>>);

/// Where nothing listens, as on the server, actions go nowhere.
pub(crate) fn use_host() -> Host {
    use_context().unwrap_or_default()
}

impl Host {
    pub fn act(self, action: Action) {
        if let Some(on_action) = self.0 {
            on_action.try_run(action);
        }
    }
}

/// In context while markup is being made for a widget.
#[cfg(feature = "ssr")]
#[derive(Clone, Copy)]
pub(crate) struct ForWidget;

#[cfg(feature = "ssr")]
pub(crate) fn is_for_widget() -> bool {
    use_context::<ForWidget>().is_some()
}

#[cfg(feature = "ssr")]
impl Action {
    /// The call that carries it out. A control's named values join `args`, or the field of them that
    /// `valuesIn` names. With no `tool`, the widget is only drawn again.
    pub(crate) fn tool_call(&self) -> serde_json::Value {
        match self {
            Self::Open(figure) => {
                serde_json::json!({ "tool": "explain_figure", "args": { "figure": figure } })
            }
            Self::Edit(edit) => {
                let (tool, args) = edit.tool_call();
                serde_json::json!({ "tool": tool, "args": args, "valuesIn": "args" })
            }
            Self::Retry => serde_json::json!({}),
        }
    }
}
