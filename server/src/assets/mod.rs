//! The page's own files, from inside the binary.

mod folders;

use std::{env, fs, path::PathBuf};

use lienzo_app::AssetUrls;

pub(crate) const STYLESHEET: &str = "/pkg/lienzo.css";

pub(crate) struct Embedded {
    path: &'static str,
    pub hash: &'static str,
    pub bytes: &'static [u8],
    /// By `Content-Encoding`, smallest first.
    pub encoded: &'static [(&'static str, &'static [u8])],
}

static EMBEDDED: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

pub(crate) fn embedded(path: &str) -> Option<&'static Embedded> {
    EMBEDDED.iter().find(|file| file.path == path)
}

/// One of the page's text files, to go inside another document.
pub(crate) fn text(path: &str) -> String {
    let bytes = from_disk(path).or_else(|| Some(embedded(path)?.bytes.to_vec()));
    String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
}

/// Each address carries its file's hash, so that a browser may keep the file for good.
fn url(path: &str) -> String {
    embedded(path).map_or(path.to_owned(), |file| format!("{path}?v={}", file.hash))
}

pub(crate) fn urls() -> AssetUrls {
    AssetUrls {
        script: url("/pkg/lienzo.js"),
        wasm: url("/pkg/lienzo.wasm"),
        start: url("/generated/start.js"),
        stylesheet: url(STYLESHEET),
        charts: url("/vendor/echarts.js"),
        font: url("/fonts/inter-latin.woff2"),
        icon: url("/favicon.svg"),
    }
}

/// While developing: `style/` and `public/` of the checkout in `LIENZO_ASSETS_DIR`, and the wasm that
/// `cargo leptos` built. Only files found by listing those folders are served.
pub(crate) fn from_disk(path: &str) -> Option<Vec<u8>> {
    let checkout = env::var_os("LIENZO_ASSETS_DIR").map(PathBuf::from);
    if path == STYLESHEET {
        return folders::stylesheet(&checkout?.join("style")).ok().map(String::into_bytes);
    }
    let site = env::var_os("LEPTOS_SITE_ROOT").map(PathBuf::from).filter(|_| embedded(path).is_none());
    let listed = [checkout.map(|root| root.join("public")), site]
        .into_iter()
        .flatten()
        .filter_map(|folder| folders::files(&folder).ok());
    fs::read(listed.flatten().find(|(listed, _)| listed == path)?.1).ok()
}
