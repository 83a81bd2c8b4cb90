//! Builds `app` for the browser, and trims what the browser would download for nothing.

use std::{collections::HashMap, env, fs, mem, path::Path, process::Command};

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
    let target_dir = out.ancestors().nth(4).context("OUT_DIR is not inside a target folder")?.join("browser");
    // Both sides must render the same markup, or hydration fails.
    let flags =
        if env::var_os("CARGO_CFG_ERASE_COMPONENTS").is_some() { "--cfg\x1ferase_components" } else { "" };
    let status = Command::new(env::var("CARGO")?)
        .current_dir(root)
        .args(["build", "--locked", "--package", "lienzo-app", "--bins", "--features", "browser"])
        .args(["--target", TARGET, "--profile", profile, "--target-dir"])
        .arg(&target_dir)
        .env("CARGO_ENCODED_RUSTFLAGS", flags)
        .status()?;
    ensure!(
        status.success(),
        "the browser build failed; if its target is missing, run `rustup target add {TARGET}`"
    );

    let built = target_dir.join(TARGET).join(folder);
    // `cargo leptos` builds only the whole app, and gives it this name.
    for (program, name) in [("all-pages", "lienzo"), ("canvas", "canvas")] {
        let mut bound = wasm_bindgen_cli_support::Bindgen::new()
            .input_path(built.join(program).with_extension("wasm"))
            .out_name(name)
            .web(true)?
            .remove_producers_section(true)
            .generate_output()?;
        prune(bound.wasm_mut());
        let short_names = shorten_imports(bound.wasm_mut());
        bound.emit(pkg)?;
        let script = pkg.join(name).with_extension("js");
        fs::write(&script, squeeze_script(&fs::read_to_string(&script)?, &short_names))?;
        fs::rename(pkg.join(format!("{name}_bg.wasm")), pkg.join(format!("{name}.wasm")))?;
    }
    Ok(())
}

/// Each import's name ends in a hash, which does not compress. Returns the new names by the old.
fn shorten_imports(module: &mut walrus::Module) -> HashMap<String, String> {
    let shorten = |(number, import): (usize, &mut walrus::Import)| {
        let short = format!("i{number}");
        (mem::replace(&mut import.name, short.clone()), short)
    };
    module
        .imports
        .iter_mut()
        .filter(|import| import.name.starts_with("__wbg_"))
        .enumerate()
        .map(shorten)
        .collect()
}

/// wasm-bindgen's script with those names, and without comments or indentation.
fn squeeze_script(script: &str, short_names: &HashMap<String, String>) -> String {
    let is_code = |line: &&str| !["/*", "*", "//"].iter().any(|comment| line.starts_with(comment));
    let renamed = |line: &str| {
        let (name, function) = line.split_once(':')?;
        Some(format!("{}:{function}", short_names.get(name)?))
    };
    let lines = script.lines().map(str::trim).filter(is_code);
    lines.map(|line| renamed(line).unwrap_or_else(|| line.into()) + "\n").collect()
}

/// Leptos gives every erased view a second, asynchronous way to hydrate, which only lazy routes use. We have
/// none, but the linker cannot tell, and it is a twentieth of the download. Only its entry and its future are
/// emptied: the optimiser merges the smaller functions under that name with live ones that have the same code.
fn prune(module: &mut walrus::Module) {
    const UNUSED: [&str; 2] = ["hydrate_async", "hydrate_async::{{closure}}"];
    for function in module.funcs.iter_mut() {
        let name = function.name.take().unwrap_or_default();
        let without_hash = name.rsplit_once("::h").map_or("", |(path, _)| path);
        let item = without_hash.strip_prefix("<T as tachys::view::any_view::IntoAny>::into_any::");
        if let walrus::FunctionKind::Local(local) = &mut function.kind
            && item.is_some_and(|item| UNUSED.contains(&item))
        {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    walrus::passes::gc::run(module);
}
