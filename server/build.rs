//! Puts everything that the browser needs inside the binary: `public/`, `style/` as one stylesheet, and,
//! with the `embed-wasm` feature, `app` built for wasm. So `cargo build` alone makes a whole Lienzo.

use std::{
    env,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

#[path = "src/web/folders.rs"]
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
    fs::write(site.join("pkg/lienzo.css"), folders::stylesheet(&root.join("style"))?)?;
    #[cfg(feature = "embed-wasm")]
    wasm::build(&root, &out, &site.join("pkg"))?;

    let mut table = String::from("&[\n");
    for folder in [root.join("public"), site] {
        for (path, file) in folders::files(&folder).with_context(|| folder.display().to_string())? {
            let hash: String =
                Sha256::digest(fs::read(&file)?).iter().take(8).map(|byte| format!("{byte:02x}")).collect();
            writeln!(
                table,
                "    Embedded {{ path: {path:?}, hash: {hash:?}, bytes: include_bytes!({file:?}) }},"
            )?;
        }
    }
    Ok(fs::write(out.join("embedded.rs"), table + "]")?)
}

fn watch(root: &Path, paths: &[&str]) {
    for path in paths {
        println!("cargo::rerun-if-changed={}", root.join(path).display());
    }
}

#[cfg(feature = "embed-wasm")]
mod wasm {
    use std::{env, fs, path::Path, process::Command};

    use anyhow::{Context, Result, ensure};

    const TARGET: &str = "wasm32-unknown-unknown";

    pub fn build(root: &Path, out: &Path, pkg: &Path) -> Result<()> {
        // Clippy only checks, and would wait minutes for a file that it never reads.
        println!("cargo::rerun-if-env-changed=CLIPPY_ARGS");
        if env::var_os("CLIPPY_ARGS").is_some() {
            return Ok(());
        }
        super::watch(root, &["app/src", "app/Cargo.toml", "shared/src", "shared/Cargo.toml", "Cargo.lock"]);
        let is_release = env::var("PROFILE")? == "release";
        let (profile, folder) = if is_release { ("wasm-release", "wasm-release") } else { ("dev", "debug") };
        // The outer build holds the lock on its own folder: TARGET/PROFILE/build/PACKAGE/out.
        let target_dir =
            out.ancestors().nth(4).context("OUT_DIR is not inside a target folder")?.join("browser");
        // Both sides must render the same markup, or hydration fails.
        let flags = if env::var_os("CARGO_CFG_ERASE_COMPONENTS").is_some() {
            "--cfg\x1ferase_components"
        } else {
            ""
        };
        let status = Command::new(env::var("CARGO")?)
            .current_dir(root)
            .args(["build", "--locked", "--package", "lienzo-app", "--lib", "--features", "hydrate"])
            .args(["--target", TARGET, "--profile", profile, "--target-dir"])
            .arg(&target_dir)
            .env("CARGO_ENCODED_RUSTFLAGS", flags)
            .status()?;
        ensure!(
            status.success(),
            "the browser build failed; if its target is missing, run `rustup target add {TARGET}`"
        );

        wasm_bindgen_cli_support::Bindgen::new()
            .input_path(target_dir.join(TARGET).join(folder).join("lienzo_app.wasm"))
            .out_name("lienzo")
            .web(true)?
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(pkg)?;
        // The name that `cargo leptos` gives it.
        Ok(fs::rename(pkg.join("lienzo_bg.wasm"), pkg.join("lienzo.wasm"))?)
    }
}
