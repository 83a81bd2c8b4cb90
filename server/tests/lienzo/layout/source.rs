//! Which file each path in the source leads to. It reads tokens, so it sees inside macros too.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// From the crate's name on: `["lienzo_ledger", "db", "rows"]`.
pub type Path = Vec<String>;

const CRATES: [&str; 8] = ["shared", "statements", "ledger", "analysis", "mcp", "agent", "app", "server"];
const DEFINING: [&str; 8] = ["struct", "enum", "trait", "type", "fn", "const", "static", "mod"];

pub fn is_released(module: &Path) -> bool {
    module.iter().any(|name| name == "released")
}

#[derive(Default)]
struct File {
    mentions: Vec<Path>,
    /// Each path that it re-exports, with its name here, which may be `*`.
    exports: Vec<(String, Path)>,
    defines: BTreeSet<String>,
    implements: BTreeSet<String>,
}

pub struct Source(BTreeMap<Path, File>);

impl Source {
    pub fn of_workspace() -> Self {
        let mut files = Vec::new();
        for name in CRATES {
            let folder = format!("{}/../{name}/src", env!("CARGO_MANIFEST_DIR"));
            let root = if name == "server" { "lienzo".into() } else { format!("lienzo_{name}") };
            for entry in walkdir::WalkDir::new(&folder) {
                let file = entry.unwrap().into_path().display().to_string();
                if let Some(inside) = file[folder.len()..].strip_suffix(".rs") {
                    let module = inside.trim_end_matches("/mod").trim_end_matches("/lib").replace('/', "::");
                    files.push((format!("{root}{module}"), fs::read_to_string(&file).unwrap()));
                }
            }
        }
        Self::of(files.iter().map(|(module, code)| (module.as_str(), code.as_str())))
    }

    pub fn of<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let read = |(module, code): (&str, &str)| {
            let (module, mut file) =
                (module.split("::").map(str::to_owned).collect::<Path>(), File::default());
            file.scan(code.parse().unwrap(), &module);
            (module, file)
        };
        Self(files.into_iter().map(read).collect())
    }

    /// Each file, with each file that defines something it names.
    pub fn imports(&self) -> impl Iterator<Item = (&Path, Path)> {
        let all =
            self.0.iter().flat_map(|(module, file)| file.mentions.iter().map(move |path| (module, path)));
        all.filter_map(|(module, path)| Some((module, self.home(module, path)?)))
    }

    pub fn implements(&self, module: &Path, name: &str) -> bool {
        self.0[module].implements.contains(name)
    }

    /// The file that a path, as written in `module`, leads to. `None` outside the workspace.
    fn home(&self, module: &Path, path: &Path) -> Option<Path> {
        let child = [&module[..], &path[..1]].concat();
        let path = if self.0.contains_key(&child) { [&module[..], &path[..]].concat() } else { path.clone() };
        let depth = (1..=path.len()).rev().find(|&depth| self.0.contains_key(&path[..depth]))?;
        let (home, rest) = (path[..depth].to_vec(), &path[depth..]);
        let Some(name) = rest.first().filter(|_| !is_released(&home)) else { return Some(home) };
        let exports = || self.0[&home].exports.iter();
        if let Some((_, target)) = exports().find(|(exported, _)| exported == name) {
            return self.home(&home, &[&target[..], &rest[1..]].concat());
        }
        let mut globbed =
            exports().filter(|(name, _)| name == "*").filter_map(|(_, glob)| self.home(&home, glob));
        Some(globbed.find(|module| self.0[module].has(name)).unwrap_or(home.clone()))
    }
}

impl File {
    fn has(&self, name: &String) -> bool {
        self.defines.contains(name) || self.exports.iter().any(|(exported, _)| exported == name)
    }

    /// `module` is the file's own, or one written inside it.
    fn scan(&mut self, tokens: TokenStream, module: &Path) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let back = |steps| word(&tokens, at.wrapping_sub(steps));
            match token {
                TokenTree::Group(_) if back(2) == "mod" && back(1) == "tests" => {}
                TokenTree::Group(body) if back(2) == "mod" => {
                    self.scan(body.stream(), &[module.clone(), vec![back(1)]].concat())
                }
                TokenTree::Group(group) => self.scan(group.stream(), module),
                TokenTree::Ident(name) if DEFINING.contains(&back(1).as_str()) => {
                    _ = self.defines.insert(name.to_string())
                }
                TokenTree::Ident(name) if word(&tokens, at + 1) == "for" => {
                    _ = self.implements.insert(name.to_string())
                }
                TokenTree::Ident(_) if is_separator(&tokens, at + 1) => {
                    let is_export = back(1) == "use" && (back(2) == "pub" || back(3) == "pub");
                    let mut found = Vec::new();
                    at = tree(&tokens, at, Path::new(), &mut found) - 1;
                    for (name, path) in found.into_iter().map(|(name, path)| (name, absolute(module, path))) {
                        if is_export { self.exports.push((name, path)) } else { self.mentions.push(path) }
                    }
                }
                _ => {}
            }
            at += 1;
        }
    }
}

/// Empty for a group, or past the end.
fn word(tokens: &[TokenTree], at: usize) -> String {
    tokens
        .get(at)
        .filter(|token| !matches!(token, TokenTree::Group(_)))
        .map(ToString::to_string)
        .unwrap_or_default()
}

fn is_separator(tokens: &[TokenTree], at: usize) -> bool {
    word(tokens, at) == ":" && word(tokens, at + 1) == ":"
}

/// Reads `a::b::{c, d as e}` into its paths, each with the name that it goes by. Gives where it ends.
fn tree(tokens: &[TokenTree], at: usize, mut path: Path, found: &mut Vec<(String, Path)>) -> usize {
    if let TokenTree::Group(list) = &tokens[at]
        && list.delimiter() == Delimiter::Brace
    {
        let list: Vec<_> = list.stream().into_iter().collect();
        for item in list.split(|token| token.to_string() == ",").filter(|item| !item.is_empty()) {
            tree(item, 0, path.clone(), found);
        }
        return at + 1;
    }
    path.extend(Some(word(tokens, at)).filter(|segment| segment != "self" || path.is_empty()));
    if is_separator(tokens, at + 1) && at + 3 < tokens.len() {
        return tree(tokens, at + 3, path, found);
    }
    found.push((
        if word(tokens, at + 1) == "as" { word(tokens, at + 2) } else { path[path.len() - 1].clone() },
        path,
    ));
    at + 1
}

fn absolute(module: &Path, path: Path) -> Path {
    let ups = path.iter().take_while(|segment| *segment == "super").count();
    match path[0].as_str() {
        "crate" => [&module[..1], &path[1..]].concat(),
        "self" => [&module[..], &path[1..]].concat(),
        "super" => [&module[..module.len() - ups], &path[ups..]].concat(),
        _ => path,
    }
}
