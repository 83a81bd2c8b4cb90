//! Props of the cards on which the person decides: a change to the books, and a loan application.

use serde::{Deserialize, Serialize};

use super::{AsText, Plain, Rows};
use crate::{
    Lang,
    domain::changes::{Actor, ChangeId, ChangeState},
    finance::loan_application::{ApplicationView, Stage},
    messages,
    text::Text,
};

messages! {
    and_more(count): "… y {count} más.", "… and {count} more.";
    go_on_in_browser: "Para seguir, abre la aplicación web y pregunta «¿Cómo va mi solicitud de préstamo?».",
        "To go on, open the web app and ask “How is my loan application going?”.";
}

/// The props of `change_preview`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ChangeView {
    pub id: ChangeId,
    pub state: ChangeState,
    pub asked_by: Actor,
    /// It takes back an earlier change.
    pub is_undo: bool,
    /// What it does, a sentence for each thing.
    pub effects: Vec<Text>,
    /// The transactions that it touches, as they are now.
    pub rows: Option<Box<Rows>>,
}

impl AsText for ChangeView {
    fn as_text(&self, lang: Lang) -> Plain {
        let more = self.rows.as_ref().map(|all| all.count as usize - all.rows.len()).filter(|&more| more > 0);
        let effects = self.effects.iter().map(|effect| effect.plain(lang));
        let state = format!("{} · {}", self.state.label(lang), self.asked_by.label(lang));
        let how = (self.state == ChangeState::Pending).then(|| format!("lienzo confirm {}", self.id));
        Plain::table(self.rows.iter().flat_map(|all| all.as_text(lang).cells)).saying(
            more.map(|more| and_more(lang, more)).into_iter().chain(effects).chain([state]).chain(how),
        )
    }
}

impl AsText for ApplicationView {
    fn as_text(&self, lang: Lang) -> Plain {
        let told = self.told.iter().filter(|line| !line.is_empty()).cloned();
        let next = (!matches!(self.stage, Stage::Receipt(..))).then(|| go_on_in_browser(lang).into());
        Plain::default().saying(told.chain(next))
    }
}
