//! Lienzo with users, through the real binary.

pub mod isolation;
mod leaving;
mod oauth;
mod quotas;
mod second_factor;
mod signing_in;

use std::io::Read;

use reqwest::{Client, Method, RequestBuilder, StatusCode, header::HeaderMap, redirect::Policy};
use serde_json::{Map, Value, json};

use crate::running::{Installed, Served};

const PASSWORD: &str = "tres tristes tigres";

/// A row of the database, with the name of its table.
pub type Row = (String, Map<String, Value>);

impl Installed {
    /// `args` start with the user's name.
    pub fn add_user(&self, args: &[&str]) {
        let mut command = self.command(&[&["user", "add"], args].concat());
        let output = command.env("LIENZO_PASSWORD", PASSWORD).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    /// The cause that a command which must fail gives, in English.
    fn refusal(&self, args: &[&str]) -> String {
        let output =
            self.command(args).env("LIENZO_PASSWORD", PASSWORD).env("LIENZO_LANG", "en").output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{args:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    pub fn token(&self, args: &[&str]) -> String {
        self.print(&[&["token", "add"], args].concat()).trim().to_owned()
    }

    /// All that the database holds, as a backup has it.
    pub fn rows(&self) -> Vec<Row> {
        let path = self.0.path().join("rows.lienzo");
        self.print(&["backup", "rows.lienzo"]);
        let rows = rows_of_backup(&path);
        std::fs::remove_file(path).unwrap();
        rows
    }
}

pub fn rows_of_backup(path: &std::path::Path) -> Vec<Row> {
    let mut text = String::new();
    flate2::read::GzDecoder::new(std::fs::File::open(path).unwrap()).read_to_string(&mut text).unwrap();
    let (mut table, mut rows) = (Value::Null, Vec::new());
    for mut record in text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        if let Some(cells) = record["row"].as_array() {
            let names =
                table["columns"].as_array().unwrap().iter().map(|name| name.as_str().unwrap().to_owned());
            rows.push((table["name"].as_str().unwrap().to_owned(), names.zip(cells.clone()).collect()));
        } else {
            table = record["table"].take();
        }
    }
    rows
}

/// Someone who speaks English to one server, and follows no redirect.
#[derive(Clone)]
pub struct Person {
    client: Client,
    url: String,
    cookie: String,
    token: Option<String>,
}

#[derive(Debug)]
pub struct Reply {
    status: StatusCode,
    headers: HeaderMap,
    pub text: String,
}

impl Reply {
    async fn to(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        Self {
            status: response.status(),
            headers: response.headers().clone(),
            text: response.text().await.unwrap(),
        }
    }

    fn header(&self, name: &str) -> &str {
        self.headers.get(name).unwrap_or_else(|| panic!("no {name} in {self:?}")).to_str().unwrap()
    }

    /// The last line, which in a stream is its outcome.
    pub fn json(&self) -> Value {
        serde_json::from_str(self.text.lines().last().unwrap_or_default()).unwrap_or_default()
    }

    /// By its status, or inside a 200 as a stream, a form's edit or a tool does it.
    pub fn is_refusal(&self) -> bool {
        let json = self.json();
        self.status.as_u16() >= 400
            || json["result"]["isError"] == true
            || ["failed", "Err", "error"].iter().any(|key| json.get(key).is_some())
    }

    /// What follows `start` on the page, up to the next quote or tag.
    fn after(&self, start: &str) -> &str {
        let (_, rest) = self.text.split_once(start).unwrap_or_else(|| panic!("no {start} in {self:?}"));
        rest.split(['"', '<']).next().unwrap()
    }
}

impl Person {
    pub fn stranger(served: &Served) -> Self {
        let client = Client::builder().no_proxy().redirect(Policy::none()).build().unwrap();
        Self { client, url: served.url.clone(), cookie: String::new(), token: None }
    }

    pub async fn signed_in(served: &Served, name: &str) -> Self {
        let stranger = Self::stranger(served);
        stranger.with_cookie_of(&stranger.sign_in(name, PASSWORD).await)
    }

    fn with_cookie_of(&self, reply: &Reply) -> Self {
        Self { cookie: reply.header("set-cookie").split(';').next().unwrap().into(), ..self.clone() }
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self { token: Some(token.into()), ..self.clone() }
    }

    /// With the cookie that the switch between the demo and one's own books sets.
    pub fn looking_at(&self, profile: &str) -> Self {
        Self { cookie: format!("{}; lienzo_profile={profile}", self.cookie), ..self.clone() }
    }

    fn at(&self, served: &Served) -> Self {
        Self { url: served.url.clone(), ..self.clone() }
    }

    fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.client.request(method, format!("{}{path}", self.url));
        let request = request.header("cookie", &self.cookie).header("accept-language", "en");
        self.token.iter().fold(request, RequestBuilder::bearer_auth)
    }

    pub async fn get(&self, path: &str) -> Reply {
        Reply::to(self.request(Method::GET, path)).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        Reply::to(self.request(Method::POST, path).header("accept", "application/json").json(&body)).await
    }

    async fn form(&self, path: &str, fields: &[(&str, &str)]) -> Reply {
        Reply::to(self.request(Method::POST, path).form(fields)).await
    }

    async fn sign_in(&self, name: &str, password: &str) -> Reply {
        self.form("/signin", &[("name", name), ("password", password)]).await
    }

    async fn is_let_in(&self) -> bool {
        let status = self.post("/api/imports", json!({})).await.status;
        assert!(matches!(status.as_u16(), 200 | 401), "{status}");
        status.is_success()
    }

    /// As a host that claims to show widgets, and so to be owed every tool.
    pub async fn mcp(&self, method: &str, params: Value) -> Reply {
        let request =
            self.request(Method::POST, "/mcp").header("accept", "application/json, text/event-stream");
        let message = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        Reply::to(request.header("mcp-session-id", "widgets").json(&message)).await
    }

    pub async fn call(&self, tool: &str, args: Value) -> Reply {
        self.mcp("tools/call", json!({ "name": tool, "arguments": args })).await
    }
}
