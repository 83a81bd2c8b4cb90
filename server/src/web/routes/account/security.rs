//! A user's second factor, and their account at the identity provider.

use axum::{Form, http::HeaderMap, response::Response};
use leptos::prelude::*;
use lienzo_app::controls::Field;
use lienzo_shared::{Lang, messages};
use qrcode::{QrCode, render::svg};
use serde::Deserialize;

use super::{Member, Outcome, Sending};
use crate::web::{
    auth::provider_trip::{Errand, Trip},
    refusal::Refused,
};

pub(crate) const PATH: &str = "/account/security";

messages! {
    second_factor: "Segundo factor", "Second factor";
    about: "Además de tu contraseña, Lienzo te pedirá el código de una app de autenticación en tu teléfono.",
        "Besides your password, Lienzo will ask for the code from an authenticator app on your phone.";
    set_up: "Configurar", "Set it up";
    scan: "Escanea este código con tu app, o escribe en ella esta clave. Luego escribe el código que te dé.",
        "Scan this code with your app, or type this key into it. Then enter the code that it gives.";
    qr_code: "Código QR para tu app", "QR code for your app";
    open_in_app: "Abrir en la app de este teléfono", "Open in this phone's app";
    code: "Código", "Code";
    turn_on: "Activar", "Turn it on";
    keep_these: "Guarda estos códigos de recuperación fuera de tu teléfono. Cada uno sirve una vez en lugar del código de la app, y no volverán a mostrarse.",
        "Keep these recovery codes away from your phone. Each works once in place of the app's code, and they will not be shown again.";
    is_on(left): "Está activado. Códigos de recuperación sin usar: {left}.", "It is on. Unused recovery codes: {left}.";
    new_codes: "Crear códigos nuevos", "Make new codes";
    remove: "Quitar el segundo factor", "Remove the second factor";
    removed: "Quitaste el segundo factor.", "You removed the second factor.";
    through(host): "Entrar con {host}", "Signing in through {host}";
    not_linked: "Liga tu cuenta para entrar con ella en lugar de tu contraseña.", "Link your account to sign in with it in place of your password.";
    linked(label): "Tu cuenta {label} está ligada.", "Your account {label} is linked.";
    link: "Ligar mi cuenta", "Link my account";
    unlink: "Desligar", "Unlink";
    unlinked: "Tu cuenta ya no está ligada.", "Your account is no longer linked.";
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub(crate) enum Action {
    OfferFactor,
    TurnOnFactor { code: String },
    NewCodes(Sending),
    RemoveFactor,
    Link,
    Unlink,
}

pub(crate) async fn show(member: Member) -> Result<Response, Refused> {
    page(&member, None, false).await
}

pub(crate) async fn submit(
    member: Member,
    headers: HeaderMap,
    Form(action): Form<Action>,
) -> Result<Response, Refused> {
    let Member { lienzo, user, reader, token } = &member;
    let (ledger, lang) = (&lienzo.ledger, reader.lang);
    if let Err(refused) = member.require_recent().await {
        return page(&member, Some(Err(refused)), false).await;
    }
    let is_setting_up = matches!(action, Action::OfferFactor | Action::TurnOnFactor { .. });
    let outcome = match action {
        Action::OfferFactor => return page(&member, None, true).await,
        Action::Link => {
            return Trip { lienzo, reader: *reader, headers: &headers }
                .set_out(Errand::Link { user_id: user.id.clone() })
                .await;
        }
        Action::TurnOnFactor { code } => member
            .stored(ledger.turn_on_second_factor(user, &code, &lienzo.key, token))
            .await
            .map(|codes| recovery_codes(codes, lang)),
        Action::NewCodes(sending) => {
            let renew = async {
                member.once(&sending).await?;
                member.stored(ledger.renew_recovery_codes(user)).await
            };
            renew.await.map(|codes| recovery_codes(codes, lang))
        }
        Action::RemoveFactor => {
            member.stored(ledger.remove_second_factor(user)).await.map(|()| removed(lang).into_any())
        }
        Action::Unlink => {
            member.stored(ledger.unlink_identity(user)).await.map(|()| unlinked(lang).into_any())
        }
    };
    page(&member, Some(outcome), is_setting_up).await
}

fn recovery_codes(codes: Vec<String>, lang: Lang) -> AnyView {
    view! { <p>{keep_these(lang)}</p><pre class="secret">{codes.join("\n")}</pre> }.into_any()
}

fn button(class: &'static str, action: &'static str, words: &'static str) -> AnyView {
    view! { <button class=class name="action" value=action>{words}</button> }.into_any()
}

async fn page(member: &Member, outcome: Option<Outcome>, is_setting_up: bool) -> Result<Response, Refused> {
    let (lienzo, user, lang) = (&member.lienzo, &member.user, member.reader.lang);
    let left = member.stored(lienzo.ledger.recovery_codes_left(user)).await?;
    let offered = match left {
        None if is_setting_up => {
            Some(member.stored(lienzo.ledger.offer_second_factor(user, &lienzo.key)).await?)
        }
        _ => None,
    };
    let (label, must_sign_in) =
        (member.stored(lienzo.ledger.linked_identity(user)).await?, member.require_recent().await.is_err());
    let factor = match (left, offered) {
        (Some(left), _) => view! {
            <p>{is_on(lang, left)}</p>
            {Sending::field()}
            <div class="page-actions">
                {button("button", "new_codes", new_codes(lang))}
                {button("button danger", "remove_factor", remove(lang))}
            </div>
        }
        .into_any(),
        (None, Some(secret)) => setting_up(&user.name, secret, lang),
        (None, None) => {
            view! { <p>{about(lang)}</p>{button("button primary", "offer_factor", set_up(lang))} }.into_any()
        }
    };
    let outside = lienzo.provider.as_ref().map(|provider| {
        let (words, action) = match label {
            Some(label) => (linked(lang, label), button("button danger", "unlink", unlink(lang))),
            None => (not_linked(lang).into(), button("button", "link", link(lang))),
        };
        view! { <form class="panel form" method="post"><h2>{through(lang, &provider.host)}</h2><p>{words}</p>{action}</form> }
    });
    let content = view! {
        {must_sign_in.then(|| member.sign_in_again(PATH))}
        <form class="panel form" method="post"><h2>{second_factor(lang)}</h2>{factor}</form>
        {outside}
    };
    Ok(member.page(PATH, outcome, content))
}

fn setting_up(name: &str, secret: String, lang: Lang) -> AnyView {
    let name: String = url::form_urlencoded::byte_serialize(name.as_bytes()).collect();
    let address = format!("otpauth://totp/Lienzo:{name}?secret={secret}&issuer=Lienzo");
    let drawing = QrCode::new(&address)
        .map(|code| code.render::<svg::Color>().min_dimensions(200, 200).build())
        .unwrap_or_default();
    view! {
        <p>{scan(lang)}</p>
        <div role="img" aria-label=qr_code(lang) inner_html=drawing></div>
        <code class="address">{secret}</code>
        <a class="link" href=address>{open_in_app(lang)}</a>
        <Field label=code(lang)><input name="code" required inputmode="numeric" autocomplete="one-time-code" /></Field>
        {button("button primary", "turn_on_factor", turn_on(lang))}
    }
    .into_any()
}
