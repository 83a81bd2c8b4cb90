//! The second factor's limits. `end2end/tests/sign-in.spec.ts` takes it through the browser, with codes of its own making.

use totp_rs::{Builder, Secret};

use super::{PASSWORD, Person};
use crate::running::Installed;

#[tokio::test]
async fn codes_work_once_guesses_are_few_and_a_reset_removes_the_factor() {
    let lienzo = Installed::new();
    lienzo.add_user(&["ana"]);
    let served = lienzo.serve(&[]);
    let (ana, elsewhere, stranger) = (
        Person::signed_in(&served, "ana").await,
        Person::signed_in(&served, "ana").await,
        Person::stranger(&served),
    );
    let offer = ana.form("/account/security", &[("action", "offer_factor")]).await;
    let secret = &offer.after("secret=")[..32];
    let code = Builder::new()
        .with_secret(Secret::try_from_base32(secret).unwrap())
        .build()
        .unwrap()
        .generate_current()
        .to_string();
    let turn_on =
        async |code| ana.form("/account/security", &[("action", "turn_on_factor"), ("code", code)]).await;
    assert!(turn_on("12345").await.is_refusal() && elsewhere.is_let_in().await);
    let shown = turn_on(&code).await;
    let recovery: Vec<_> = shown.after("<pre class=\"secret\">").lines().collect();
    assert!(recovery.len() == 10 && ana.is_let_in().await && !elsewhere.is_let_in().await);
    let stored = serde_json::json!(lienzo.rows()).to_string();
    assert!(!stored.contains(secret) && !stored.contains(&recovery[0].replace('-', "")));

    let enter = async |code: &str| {
        let asked = stranger.sign_in("ana", PASSWORD).await;
        assert!(!asked.headers.contains_key("set-cookie"));
        stranger
            .form("/signin/code", &[("half", asked.after("name=\"half\" value=\"")), ("code", code)])
            .await
    };
    assert_eq!(enter(&code).await.status, 401);
    assert!(stranger.with_cookie_of(&enter(&recovery[0].to_lowercase()).await).is_let_in().await);
    for _ in 0..5 {
        assert_eq!(enter(recovery[0]).await.status, 401);
    }
    assert_eq!(enter(recovery[1]).await.status, 429);

    assert!(
        lienzo
            .command(&["user", "reset", "ana"])
            .env("LIENZO_PASSWORD", PASSWORD)
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(Person::signed_in(&served, "ana").await.is_let_in().await);
}
