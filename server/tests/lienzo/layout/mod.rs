//! The rules of docs/architecture.md about which module may import which, checked on the source itself.

mod source;

use std::collections::{BTreeMap, BTreeSet};

use source::{Path, Source, is_released};

/// For each module, the modules beside it that it imports, with one file that does.
type Imports = BTreeMap<Path, BTreeMap<Path, Path>>;

/// An import between two folders' files counts as one between the folders. A folder's `mod.rs` and the files in
/// the folder are one module, and may use each other.
fn sibling_imports(source: &Source) -> Imports {
    let mut imports = Imports::new();
    for (from, to) in source.imports().filter(|(from, to)| from[0] == to[0] && !is_released(from)) {
        let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
        if shared < from.len().min(to.len()) {
            imports.entry(from[..=shared].to_vec()).or_default().insert(to[..=shared].to_vec(), from.clone());
        }
    }
    imports
}

fn leads_to(imports: &Imports, start: &Path, goal: &Path) -> bool {
    let (mut seen, mut waiting) = (BTreeSet::new(), vec![start]);
    while let Some(module) = waiting.pop() {
        waiting.extend(
            imports.get(module).into_iter().flat_map(BTreeMap::keys).filter(|&next| seen.insert(next)),
        );
    }
    seen.contains(goal)
}

fn circles(source: &Source) -> Vec<String> {
    let imports = sibling_imports(source);
    let all =
        imports.iter().flat_map(|(from, targets)| targets.iter().map(move |(to, file)| (from, to, file)));
    let circular = all.filter(|(from, to, _)| leads_to(&imports, to, from));
    circular.map(|(_, to, file)| format!("{} imports {}", file.join("::"), to.join("::"))).collect()
}

#[test]
fn imports_inside_a_crate_point_one_way() {
    let source = Source::of_workspace();
    assert!(sibling_imports(&source).len() > 100, "the source was not read");
    assert_eq!(circles(&source), [""; 0]);
}

#[test]
fn a_circle_is_found_through_folders_re_exports_and_macros() {
    let files = |last| {
        Source::of([
            ("shop", "mod orders; mod stock; pub use stock::*;"),
            ("shop::orders", "mod place; pub use place::Order;"),
            ("shop::orders::place", "use crate::{Shelf as Place}; pub struct Order;"),
            ("shop::stock", last),
        ])
    };
    assert_eq!(circles(&files("pub struct Shelf;")), [""; 0]);
    assert_eq!(
        circles(&files("pub struct Shelf; fn all() { vec![super::orders::Order]; }")),
        ["shop::orders::place imports shop::stock", "shop::stock imports shop::orders"]
    );
}

#[test]
fn no_tool_imports_a_tool() {
    let source = Source::of_workspace();
    let is_tool = |module: &Path| ["Reading", "Action"].iter().any(|name| source.implements(module, name));
    let of_tools: Vec<_> =
        source.imports().filter(|(from, to)| to[0] == "lienzo_mcp" && is_tool(to) && *from != to).collect();
    assert!(of_tools.len() > 50, "the registry's own imports were not seen");
    let outside_registry: Vec<_> = of_tools.iter().filter(|(from, _)| from[1..] != ["tools"]).collect();
    assert!(outside_registry.is_empty(), "{outside_registry:?}");
}

#[test]
fn our_own_code_uses_no_path_that_is_kept_only_for_a_release() {
    let users = |source: Source| -> Vec<String> {
        let uses = source.imports().filter(|(from, to)| is_released(to) && !is_released(from));
        uses.map(|(from, _)| from.join("::")).collect()
    };
    assert_eq!(users(Source::of_workspace()), [""; 0]);
    let careless = [
        ("shop", "mod released; mod stock; pub use released::*;"),
        ("shop::released", "pub struct OldShelf;"),
        ("shop::stock", "use crate::OldShelf;"),
    ];
    assert!(users(Source::of(careless)).contains(&"shop::stock".into()));
}
