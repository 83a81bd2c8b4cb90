//! Getting in, and a user's own pages: their password and second factor, their household and their connections.

pub(crate) mod connections;
pub(crate) mod household;
pub(crate) mod join;
pub(crate) mod outside;
pub(crate) mod password;
pub(crate) mod security;
pub(crate) mod sign_in;
pub(crate) mod terms;

use axum::{
    extract::FromRequestParts,
    http::{StatusCode, request::Parts},
    response::Response,
};
use leptos::prelude::*;
use lienzo_app::{SignOut, account_pages};
use lienzo_ledger::identity::User;
use lienzo_shared::{messages, text::Tone};
use serde::Deserialize;

use crate::{
    Lienzo,
    web::{
        auth::{admission, admission::Admitted, session},
        plain_page,
        plain_page::notice,
        refusal::Refused,
        request::reader::Reader,
    },
};

messages! {
    back: "Volver", "Back";
    sections: "Secciones", "Sections";
    signed_in_as(name): "Entraste como {name}.", "You are signed in as {name}.";
    not_recent: "Para eso hace falta haber iniciado sesión en los últimos diez minutos.", "That takes a sign-in of the last ten minutes.";
    sign_in_again: "Iniciar sesión de nuevo", "Sign in again";
    sent_before: "Ese formulario ya se había enviado, y no se repitió. Un enlace o un token se muestra una sola vez: si lo perdiste, cancélalo y crea otro.",
        "That form had already been sent, and was not repeated. A link or a token is shown only once: if you lost it, cancel it and make another.";
}

/// A signed-in user at one of these pages.
pub(crate) struct Member {
    pub lienzo: Lienzo,
    pub user: User,
    pub reader: Reader,
    /// That of their sign-in.
    token: String,
}

/// The field that [`Sending::field`] puts in a form.
#[derive(Deserialize)]
pub(crate) struct Sending {
    form: Option<String>,
}

impl Sending {
    /// For a form that must not act twice.
    fn field() -> impl IntoView {
        view! { <input type="hidden" name="form" value=uuid::Uuid::new_v4().to_string() /> }
    }
}

/// What came of a form: something to show for it, or why it was refused.
type Outcome = Result<AnyView, Refused>;

impl FromRequestParts<Lienzo> for Member {
    type Rejection = Refused;

    async fn from_request_parts(request: &mut Parts, lienzo: &Lienzo) -> Result<Self, Refused> {
        let reader = Reader::of(lienzo, request);
        let Some(Admitted(Some(user))) = request.extensions.get().cloned() else {
            return Err(reader.refuse(StatusCode::NOT_FOUND, admission::no_users(reader.lang)));
        };
        let books = lienzo.ledger.read(&user.household).await.map_err(|error| reader.failed(error))?;
        Ok(Self {
            reader: Reader::preferring(books.profile.lang, lienzo, request),
            token: session::token(lienzo, &request.headers).unwrap_or_default(),
            lienzo: lienzo.clone(),
            user,
        })
    }
}

impl Member {
    pub async fn stored<T>(
        &self,
        work: impl Future<Output = lienzo_ledger::Result<T>>,
    ) -> Result<T, Refused> {
        work.await.map_err(|error| self.reader.failed(error))
    }

    /// For what someone who finds a browser left open must not be able to do.
    async fn require_recent(&self) -> Result<(), Refused> {
        let is_recent = self.stored(self.lienzo.ledger.is_recent_sign_in(&self.token)).await?;
        is_recent
            .then_some(())
            .ok_or_else(|| self.reader.refuse(StatusCode::FORBIDDEN, not_recent(self.reader.lang)))
    }

    fn sign_in_again(&self, path: &str) -> AnyView {
        let (lang, href) = (self.reader.lang, format!("{}?next={path}", admission::SIGN_IN));
        view! { <p>{not_recent(lang)}" "<a href=href>{sign_in_again(lang)}</a></p> }.into_any()
    }

    /// Refuses a form that has been sent before, as it is when the page that answered it is reloaded.
    async fn once(&self, sending: &Sending) -> Result<(), Refused> {
        let Some(form) = &sending.form else { return Ok(()) };
        match self.stored(self.lienzo.ledger.is_first_sending(&self.user, form)).await? {
            true => Ok(()),
            false => Err(self.reader.refuse(StatusCode::CONFLICT, sent_before(self.reader.lang))),
        }
    }

    /// The page at `path`, among the others as tabs.
    fn page(&self, path: &'static str, outcome: Option<Outcome>, content: impl IntoView) -> Response {
        let lang = self.reader.lang;
        let title = account_pages().find(|page| page.path == path).map_or("", |page| (page.name)(lang));
        let tabs = account_pages().map(|page| {
            view! { <a href=page.path aria-current={(page.path == path).then_some("page")}>{(page.name)(lang)}</a> }
        });
        let (said, refused) = match outcome {
            None => (None, None),
            Some(Ok(done)) => (Some(notice(Tone::Good, done)), None),
            Some(Err(refused)) => (Some(notice(Tone::Trouble, refused.reason().to_owned())), Some(refused)),
        };
        let actions = view! {
            <a class="button quiet" href="/">{back(lang)}</a>
            <SignOut lang class="button" />
        };
        let content = view! {
            <div class="page account">
                <div class="page-head">
                    <div>
                        <h1>{title}</h1>
                        <p>{signed_in_as(lang, &self.user.name)}</p>
                    </div>
                    <nav class="segmented" aria-label=sections(lang)>{tabs.collect_view()}</nav>
                </div>
                {said}
                {content}
            </div>
        };
        let page = plain_page::page(self.reader, title, actions, content);
        match refused {
            Some(refused) => refused.on(page),
            None => page,
        }
    }
}

/// A secret that is shown this once, under the words that say what to do with it.
fn shown_once(words: String, secret: String) -> AnyView {
    view! { <p>{words}</p><code class="secret">{secret}</code> }.into_any()
}

/// A form that is one button, which does `action` to the record `id`. `of` names that for screen readers.
fn row_button(action: &'static str, id: String, words: &'static str, of: &str) -> AnyView {
    let name = format!("{words}: {of}");
    view! {
        <form method="post">
            <input type="hidden" name="id" value=id />
            <button class="button danger" name="action" value=action aria-label=name>{words}</button>
        </form>
    }
    .into_any()
}
