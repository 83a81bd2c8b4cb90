//! Good news and bad.

use crate::keyed_enum;

keyed_enum! {
    /// Whether something is good news. Trouble always comes with a word or a sign, never colour alone.
    #[derive(Default)]
    pub enum Tone {
        #[default]
        Neutral = "neutral",
        Good = "good",
        Caution = "caution",
        Trouble = "trouble",
    }
}
