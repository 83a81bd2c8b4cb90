//! What the server tells a page about its visitor and its files.

use lienzo_shared::{Lang, domain::books::ProfileId, keyed_enum};
use serde::{Deserialize, Serialize};

/// The cookies that the page sets and the server reads.
pub mod cookies {
    /// `es` or `en`.
    pub const LANG: &str = "lienzo_lang";
    /// `demo` or `me`.
    pub const PROFILE: &str = "lienzo_profile";
    /// `light` or `dark`.
    pub const THEME: &str = "lienzo_theme";
    /// `1` hides amounts.
    pub const PRIVACY: &str = "lienzo_privacy";
    /// The [name](crate::PageFacts::name) of the page that was loaded last; empty for the sign-in page. Hidden tabs
    /// watch it.
    pub const LATEST_PAGE: &str = "lienzo_latest_page";
}

keyed_enum! {
    pub enum Theme {
        Light = "light",
        Dark = "dark",
    }
}

/// Given to each request through its Leptos context.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct PageSettings {
    pub lang: Lang,
    /// `None` follows the system.
    pub theme: Option<Theme>,
    /// Amounts are hidden.
    pub privacy: bool,
    /// The books being shown.
    pub profile: Option<ProfileId>,
    /// The name of whoever is signed in.
    pub user: Option<String>,
    /// They may look at these books, but not change them.
    pub read_only: bool,
    #[serde(skip)]
    pub assets: AssetUrls,
}

/// Where the page's own files are served.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct AssetUrls {
    /// The module that wasm-bindgen writes.
    pub script: String,
    pub wasm: String,
    /// `app/scripts/start.ts`, which loads those two.
    pub start: String,
    /// All of `style/`.
    pub stylesheet: String,
    /// `public/vendor/echarts.js`.
    pub charts: String,
    pub font: String,
    pub icon: String,
}
