use std::collections::HashMap;

use reqwest::Method;
use serde_json::{Value, json};
use url::Url;

use super::{Person, Reply};
use crate::running::{Installed, Served};

const CALLBACK: &str = "https://assistant.example/callback?from=lienzo";
const VERIFIER: &str = "a-verifier-that-is-long-enough-for-pkce-0123456789";
const CHALLENGE: &str = "KHRP9GVarIokoOJJOXkSpx6S8MyZvmBjMOhTer1g-Co";
const READ_TOTALS: [(&str, &str); 3] = [("books", "own"), ("permission", "read"), ("access", "aggregates")];
const EVERYTHING: [(&str, &str); 4] =
    [("books", "own"), ("permission", "write"), ("access", "full"), ("widgets", "on")];

/// A registered client, and the user who is asked to let it in.
struct Connector {
    lienzo: Installed,
    served: Served,
    ana: Person,
    client: Person,
    id: String,
}

fn query(url: &str) -> HashMap<String, String> {
    Url::parse(url).unwrap().query_pairs().into_owned().collect()
}

/// The usual fields, with some replaced, and those replaced by nothing left out.
fn with<'a>(usual: &[(&'a str, &'a str)], changes: &[(&'a str, &'a str)]) -> Vec<(&'a str, &'a str)> {
    let kept = usual.iter().filter(|(name, _)| changes.iter().all(|(changed, _)| changed != name));
    kept.chain(changes).filter(|(_, value)| !value.is_empty()).copied().collect()
}

impl Connector {
    async fn new(settings: &[&str]) -> Self {
        let lienzo = Installed::new();
        lienzo.import("Fecha,Descripción,Monto\n14/08/2026,FARMACIA RARA,-240.50\n");
        lienzo.add_user(&["ana"]);
        let served = lienzo.serve(settings);
        let (ana, client) = (Person::signed_in(&served, "ana").await, Person::stranger(&served));
        let mut connector = Self { lienzo, served, ana, client, id: String::new() };
        connector.id = connector.register("none").await["client_id"].as_str().unwrap().into();
        connector
    }

    async fn register(&self, method: &str) -> Value {
        let metadata = json!({ "client_name": "<i>Asistente", "redirect_uris": [CALLBACK], "token_endpoint_auth_method": method });
        self.client.post("/oauth/register", metadata).await.json()
    }

    fn consent_page(&self, changes: &[(&str, &str)]) -> String {
        let usual = [
            ("client_id", self.id.as_str()),
            ("redirect_uri", CALLBACK),
            ("response_type", "code"),
            ("code_challenge", CHALLENGE),
            ("code_challenge_method", "S256"),
            ("state", "a b&c"),
        ];
        let mut query = url::form_urlencoded::Serializer::new(String::new());
        format!("/oauth/authorize?{}", query.extend_pairs(with(&usual, changes)).finish())
    }

    async fn code(&self, asked: &[(&str, &str)], terms: &[(&str, &str)]) -> String {
        let reply = self.ana.form(&self.consent_page(asked), &with(terms, &[("action", "allow")])).await;
        query(reply.header("location")).remove("code").unwrap()
    }

    async fn redeem(&self, code: &str, changes: &[(&str, &str)]) -> Value {
        let usual = [
            ("grant_type", "authorization_code"),
            ("client_id", &self.id),
            ("code", code),
            ("code_verifier", VERIFIER),
            ("redirect_uri", CALLBACK),
        ];
        self.client.form("/oauth/token", &with(&usual, changes)).await.json()
    }

    async fn refresh(&self, tokens: &Value) -> Value {
        let token = tokens["refresh_token"].as_str().unwrap();
        self.redeem("", &[("grant_type", "refresh_token"), ("refresh_token", token)]).await
    }

    async fn connect(&self, terms: &[(&str, &str)]) -> Value {
        self.redeem(&self.code(&[], terms).await, &[]).await
    }

    fn holder(&self, tokens: &Value) -> Person {
        self.client.with_token(tokens["access_token"].as_str().unwrap())
    }

    async fn works(&self, tokens: &Value) -> bool {
        self.holder(tokens).call("list_goals", json!({})).await.status == 200
    }
}

#[tokio::test]
async fn a_401_leads_to_the_metadata_at_the_public_address() {
    let it = Connector::new(&["--public-url", "https://lienzo.example"]).await;
    let metadata = "https://lienzo.example/.well-known/oauth-protected-resource/mcp";
    let refused = it.ana.call("list_goals", json!({})).await;
    assert_eq!(refused.status, 401, "a cookie is not a token");
    assert_eq!(
        refused.header("www-authenticate"),
        format!("Bearer resource_metadata=\"{metadata}\", scope=\"read write\"")
    );
    let resource = it.client.get(Url::parse(metadata).unwrap().path()).await.json();
    assert_eq!(resource["resource"], "https://lienzo.example/mcp");

    let from_a_page =
        |method, path| it.client.request(method, path).header("origin", "https://assistant.example");
    let server = Reply::to(from_a_page(Method::GET, "/.well-known/oauth-authorization-server")).await;
    assert_eq!(server.json()["issuer"], resource["authorization_servers"][0]);
    assert_eq!(server.json()["code_challenge_methods_supported"], json!(["S256"]));
    let preflight = Reply::to(from_a_page(Method::OPTIONS, "/oauth/token")).await;
    assert_eq!((preflight.status.as_u16(), preflight.header("access-control-allow-origin")), (204, "*"));
    let forged =
        it.ana.request(Method::POST, &it.consent_page(&[])).header("origin", "https://assistant.example");
    assert_eq!(Reply::to(forged.form(&with(&EVERYTHING, &[("action", "allow")]))).await.status, 403);
}

#[tokio::test]
async fn an_unsound_request_gets_no_code_and_no_redirect() {
    let it = Connector::new(&[]).await;
    let unsound =
        it.client.post("/oauth/register", json!({ "redirect_uris": ["http://assistant.example/"] })).await;
    assert_eq!(unsound.json()["error"], "invalid_redirect_uri");
    for (change, cause) in [
        (("client_id", "client_x"), "not registered"),
        (("redirect_uri", "https://assistant.example/callback"), "did not register"),
        (("redirect_uri", "https://assistant.example/callback?from=lienzo&x"), "did not register"),
        (("code_challenge", ""), "error=invalid_request"),
        (("code_challenge_method", "plain"), "error=invalid_request"),
        (("response_type", "token"), "error=unsupported_response_type"),
        (("resource", "https://other.example/mcp"), "error=invalid_target"),
    ] {
        let page = it.consent_page(&[change]);
        let shown = Reply::to(it.ana.request(Method::GET, &page)).await;
        for reply in [shown, it.ana.form(&page, &with(&EVERYTHING, &[("action", "allow")])).await] {
            assert!(reply.status == 400 && reply.text.contains(cause), "{change:?}: {reply:?}");
        }
    }
    let page = it.ana.get(&it.consent_page(&[])).await;
    assert!(page.text.contains("&lt;i&gt;Asistente") && page.text.contains("goes to assistant.example"));
    assert!(page.header("content-security-policy").contains("frame-ancestors 'none'"));
    let denied = query(it.ana.form(&it.consent_page(&[]), &[("action", "deny")]).await.header("location"));
    assert_eq!(
        json!(denied),
        json!({ "from": "lienzo", "iss": it.served.url, "state": "a b&c", "error": "access_denied" })
    );
    assert_eq!(it.lienzo.print(&["token", "list", "ana"]), "");
}

#[tokio::test]
async fn a_code_works_once_and_only_for_whoever_asked_for_it() {
    let it = Connector::new(&[]).await;
    let (code, other) = (it.code(&[], &READ_TOTALS).await, it.register("none").await);
    let wrong_verifier = VERIFIER.to_uppercase();
    for (change, error) in [
        (("code_verifier", wrong_verifier.as_str()), "invalid_grant"),
        (("code_verifier", ""), "invalid_request"),
        (("redirect_uri", "https://assistant.example/"), "invalid_grant"),
        (("client_id", other["client_id"].as_str().unwrap()), "invalid_grant"),
        (("client_id", "client_x"), "invalid_client"),
        (("resource", "https://other.example/mcp"), "invalid_target"),
        (("grant_type", "password"), "unsupported_grant_type"),
    ] {
        assert_eq!(it.redeem(&code, &[change]).await["error"], error, "{change:?}");
    }
    assert!(!it.works(&json!({ "access_token": code })).await);
    let tokens = it.redeem(&code, &[("resource", &format!("{}/mcp", it.served.url))]).await;
    assert!(it.works(&tokens).await);
    assert!(!it.works(&json!({ "access_token": tokens["refresh_token"] })).await);
    assert!(!it.holder(&tokens).is_let_in().await, "a token is not a sign-in");
    let stored = json!(it.lienzo.rows()).to_string();
    for secret in [&json!(code), &tokens["access_token"], &tokens["refresh_token"]] {
        assert!(!stored.contains(secret.as_str().unwrap()));
    }

    assert_eq!(it.redeem(&code, &[]).await["error"], "invalid_grant");
    assert!(!it.works(&tokens).await, "a second use ends what the first one got");
}

#[tokio::test]
async fn a_client_with_a_secret_must_give_it() {
    let mut it = Connector::new(&[]).await;
    let registered = it.register("client_secret_basic").await;
    it.id = registered["client_id"].as_str().unwrap().into();
    let (secret, code) = (registered["client_secret"].as_str().unwrap(), it.code(&[], &READ_TOTALS).await);
    for wrong in ["", "guess"] {
        assert_eq!(it.redeem(&code, &[("client_secret", wrong)]).await["error"], "invalid_client");
    }
    let tokens = it.redeem(&code, &[("client_secret", secret)]).await;
    assert!(it.works(&tokens).await);
    let revoke = it.client.request(Method::POST, "/oauth/revoke").basic_auth(&it.id, Some(secret));
    assert_eq!(Reply::to(revoke.form(&[("token", tokens["refresh_token"].as_str())])).await.status, 200);
    assert!(!it.works(&tokens).await);
}

#[tokio::test]
async fn refreshing_rotates_and_an_old_refresh_token_ends_the_grant() {
    let it = Connector::new(&[]).await;
    let first = it.connect(&READ_TOTALS).await;
    let second = it.refresh(&first).await;
    assert!(second["refresh_token"] != first["refresh_token"] && it.works(&second).await);
    // As from a second request that was under way.
    let twin = it.refresh(&first).await;
    assert!(it.works(&twin).await && it.works(&second).await);
    let third = it.refresh(&twin).await;
    assert_eq!(it.refresh(&first).await["error"], "invalid_grant");
    assert!(!it.works(&third).await);
    assert_eq!(it.refresh(&third).await["error"], "invalid_grant");
}

#[tokio::test]
async fn a_token_is_good_on_every_server_of_its_address_and_on_no_other() {
    let public = ["--public-url", "https://lienzo.example"];
    let mut it = Connector::new(&public).await;
    let (twin, other) =
        (it.lienzo.serve(&public), it.lienzo.serve(&["--public-url", "https://other.example"]));
    let code = it.code(&[], &READ_TOTALS).await;
    it.client = it.client.at(&twin);
    let tokens = it.redeem(&code, &[]).await;
    assert!(it.works(&tokens).await);
    it.client = it.client.at(&other);
    assert!(!it.works(&tokens).await);
    assert_eq!(it.refresh(&tokens).await["error"], "invalid_grant");
}

#[tokio::test]
async fn a_token_does_what_was_agreed_and_no_more() {
    let it = Connector::new(&[]).await;
    let can = async |it: &Connector, tokens: Value| {
        let (holder, august) = (it.holder(&tokens), json!({ "period": "2026-08" }));
        let goal = json!({ "requestId": "goal", "name": "Viaje", "targetAmount": 100 });
        json!({
            "total": holder.call("get_expenses", august.clone()).await.text.contains("240.50"),
            "rows": holder.call("get_transactions", august).await.text.contains("FARMACIA RARA"),
            "screens": !holder.call("get_dashboard_view", json!({})).await.is_refusal(),
            "write": !holder.call("create_financial_goal", goal).await.is_refusal(),
            "scope": tokens["scope"],
        })
    };
    let all = json!({ "total": true, "rows": true, "screens": true, "write": true, "scope": "read write" });
    assert_eq!(can(&it, it.connect(&EVERYTHING).await).await, all);
    assert_eq!(
        can(&it, it.connect(&READ_TOTALS).await).await,
        json!({ "total": true, "rows": false, "screens": false, "write": false, "scope": "read" })
    );
    let asked_to_read = it.redeem(&it.code(&[("scope", "read")], &EVERYTHING).await, &[]).await;
    assert_eq!(can(&it, asked_to_read).await["write"], false);
    assert_eq!(can(&it, it.connect(&with(&EVERYTHING, &[("books", "demo")])).await).await["rows"], false);

    let capped = it.lienzo.serve(&["--model-access", "none"]);
    let script = it.client.with_token(&it.lienzo.token(&["ana", "--access", "full"]));
    let total =
        async |served| script.at(served).call("get_expenses", json!({ "period": "2026-08" })).await.text;
    assert!(total(&it.served).await.contains("240.50") && total(&capped).await.contains("withheld"));
}
