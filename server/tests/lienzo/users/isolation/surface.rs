//! All that the server answers, asked of the code itself.

use lienzo::{Lienzo, Settings};
use lienzo_shared::api::{
    amendments::Amendment,
    bookkeeping::{Edit, Section},
    canvas::ScreenEdit,
    feeds::FeedAction,
    history::Decision,
    pages::PageTopic,
    writes::Write,
};
use reqwest::Method;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::users::{Person, Reply};

/// The route behind which the server functions stand.
const FUNCTIONS: &str = "/api/{*function}";

/// They need a code or a provider, or leave no Ana to go on with. `second_factor.rs`, `leaving.rs` and the browser try them.
const TRIED_APART: [&str; 4] = ["turn_on_factor", "new_codes", "link", "erase"];

pub struct Surface {
    /// Routes and server functions, with a path's parameters in braces.
    pub routes: Vec<(Method, String)>,
    pub tools: Vec<Value>,
    /// The endpoints that do one of several things, each with the name of one of those.
    pub variants: Vec<(String, String)>,
}

impl Surface {
    /// `owner` is signed in, and has a token for every tool.
    pub async fn of(owner: &Person) -> Self {
        let (mut routes, mut variants) = (Vec::new(), Vec::new());
        for path in paths().await.into_iter().filter(|path| path != FUNCTIONS) {
            let refused = Reply::to(owner.request(Method::TRACE, &path)).await;
            let methods = refused.header("allow").split(',').filter(|&method| method != "HEAD");
            routes.extend(methods.map(|method| (method.parse().unwrap(), path.clone())));
            if path.starts_with("/account/") {
                let mut actions = expected(&owner.form(&path, &[("action", "?")]).await.text);
                actions.retain(|action| !TRIED_APART.contains(&action.as_str()));
                variants.extend(actions.into_iter().map(|action| (path.clone(), format!("action={action}"))));
            }
        }
        routes.extend(
            leptos::server_fn::axum::server_fn_paths().map(|(path, method)| (method, path.to_owned())),
        );
        for (path, names) in [
            ("/api/edit_books", names::<Edit>()),
            ("/api/read_books", names::<Section>()),
            ("/api/write_books", names::<Write>()),
            ("/api/read_page", names::<PageTopic>()),
            // A user may only connect to the internet, which `feeds.rs` checks.
            (
                "/api/change_feeds",
                names::<FeedAction>().into_iter().filter(|name| name != "connect").collect(),
            ),
            ("/api/edit", names::<ScreenEdit>()),
            ("/api/edit", names::<Decision>()),
            ("/api/amend", names::<Amendment>()),
        ] {
            variants.extend(names.into_iter().map(|name| (path.to_owned(), format!("\"{name}\""))));
        }
        let tools =
            owner.mcp("tools/list", json!({})).await.json()["result"]["tools"].as_array().unwrap().clone();
        // So that a listing which has stopped working cannot pass for a small one.
        for known in ["/", "/mcp", "/api/ask", "/api/canvas"] {
            assert!(routes.iter().any(|(_, path)| path == known), "{known} is not among {routes:?}");
        }
        assert!(tools.iter().any(|tool| tool["name"] == "confirm_change"));
        Self { routes, tools, variants }
    }
}

/// axum lists a router's paths only in its `Debug` form.
async fn paths() -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let lienzo = Lienzo::open(Settings { data_dir: Some(folder.path().into()), ..Settings::default() }).await;
    let router = format!("{:?}", lienzo::router(lienzo.unwrap()));
    let routes = router.split("fallback_router").next().unwrap();
    routes.split("): \"").skip(1).map(|rest| rest.split('"').next().unwrap().to_owned()).collect()
}

fn names<T: DeserializeOwned>() -> Vec<String> {
    expected(&serde_json::from_value::<T>(json!("?")).err().unwrap().to_string())
}

/// The variants that serde names when it is given an unknown one.
fn expected(error: &str) -> Vec<String> {
    let (_, listed) = error.split_once("expected").unwrap_or_else(|| panic!("{error}"));
    listed.split('`').skip(1).step_by(2).map(str::to_owned).collect()
}
