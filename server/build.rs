//! Puts everything that the browser needs inside the binary: `public/`, `style/` as one stylesheet, and,
//! with the `embed-wasm` feature, `app` built for wasm. So `cargo build` alone makes a whole Lienzo.

use std::{
    env,
    fmt::Write,
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use flate2::{Compression, read::GzEncoder};
use sha2::{Digest, Sha256};

#[path = "src/assets/folders.rs"]
mod folders;

fn main() -> Result<()> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("..");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    watch(&root, &["public", "style"]);

    let site = out.join("site");
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    fs::create_dir_all(site.join("pkg"))?;
    let public = folders::files(&root.join("public"))?;
    fs::write(
        site.join("pkg/lienzo.css"),
        pin_urls(squeeze(&folders::stylesheet(&root.join("style"))?), &public)?,
    )?;
    #[cfg(feature = "embed-wasm")]
    build_wasm(&root, &out, &site.join("pkg"))?;

    let mut table = String::from("&[\n");
    for (path, file) in public.into_iter().chain(folders::files(&site)?) {
        let bytes = fs::read(&file).with_context(|| file.display().to_string())?;
        let hash = hash(&bytes);
        write!(
            table,
            "    Embedded {{ path: {path:?}, hash: {hash:?}, bytes: include_bytes!({file:?}), encoded: &["
        )?;
        for (encoding, encoded) in encodings(&bytes)? {
            let file = site.join(format!("{hash}.{encoding}"));
            fs::write(&file, encoded)?;
            write!(table, "({encoding:?}, include_bytes!({file:?})),")?;
        }
        table.push_str("] },\n");
    }
    Ok(fs::write(out.join("embedded.rs"), table + "]")?)
}

/// Builds `app` for the browser, and binds it as the `wasm-bindgen` command would. A debug server gets the optimised
/// wasm too, so that the browser tests run what ships.
#[cfg(feature = "embed-wasm")]
fn build_wasm(root: &Path, out: &Path, pkg: &Path) -> Result<()> {
    const TARGET: &str = "wasm32-unknown-unknown";
    const PROFILE: &str = "wasm-release";
    // Clippy only checks, and would wait minutes for a file that it never reads.
    println!("cargo::rerun-if-env-changed=CLIPPY_ARGS");
    if env::var_os("CLIPPY_ARGS").is_some() {
        return Ok(());
    }
    watch(root, &["app/src", "app/Cargo.toml", "browser", "shared/src", "shared/Cargo.toml", "Cargo.lock"]);
    // The outer build holds the lock on its own folder: TARGET/PROFILE/build/PACKAGE/out.
    let target_dir = out.ancestors().nth(4).context("OUT_DIR is not inside a target folder")?.join("browser");

    let status = std::process::Command::new(env::var("CARGO")?)
        .current_dir(root)
        .args(["build", "--locked", "--package", "lienzo-browser"])
        .args(["--target", TARGET, "--profile", PROFILE, "--target-dir"])
        .arg(&target_dir)
        // As in `.cargo/config.toml`, and none of the flags that were meant for this machine.
        .env("CARGO_ENCODED_RUSTFLAGS", "--cfg\x1ferase_components")
        .status()?;
    anyhow::ensure!(
        status.success(),
        "the browser build failed; if its target is missing, run `rustup target add {TARGET}`"
    );
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(target_dir.join(TARGET).join(PROFILE).join("lienzo_browser.wasm"))
        .out_name("lienzo")
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(pkg)?;
    // The name that `cargo leptos` gives it.
    Ok(fs::rename(pkg.join("lienzo_bg.wasm"), pkg.join("lienzo.wasm"))?)
}

fn hash(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

/// Without comments, indentation or blank lines.
fn squeeze(css: &str) -> String {
    let code: String =
        css.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, rest)| rest)).collect();
    code.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Adds its hash to the address of each file that the stylesheet names, as the page does for the rest.
fn pin_urls(mut css: String, files: &[(String, PathBuf)]) -> Result<String> {
    for (path, file) in files {
        let pinned = format!("url(\"{path}?v={}\")", hash(&fs::read(file)?));
        css = css.replace(&format!("url(\"{path}\")"), &pinned);
    }
    Ok(css)
}

/// The compressed forms that are worth sending, smallest first. A debug build hurries, and skips its large wasm.
fn encodings(bytes: &[u8]) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let is_release = env::var("PROFILE")? == "release";
    if !is_release && bytes.len() > 1 << 20 {
        return Ok(Vec::new());
    }
    let (quality, level) = if is_release { (11, Compression::best()) } else { (1, Compression::fast()) };
    let (mut brotli, mut gzip) = (Vec::new(), Vec::new());
    brotli::CompressorReader::new(bytes, 4096, quality, 22).read_to_end(&mut brotli)?;
    GzEncoder::new(bytes, level).read_to_end(&mut gzip)?;
    let all = [("br", brotli), ("gzip", gzip)];
    Ok(all.into_iter().filter(|(_, encoded)| encoded.len() < bytes.len() / 10 * 9).collect())
}

fn watch(root: &Path, paths: &[&str]) {
    for path in paths {
        println!("cargo::rerun-if-changed={}", root.join(path).display());
    }
}
