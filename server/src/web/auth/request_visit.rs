//! Makes a request into a [`Visit`]: its user, and the books and language that their browser has chosen.
//! A page names its person and its books in each request, and is refused where the browser has moved on from them.

use axum::{
    extract::{FromRequestParts, Query},
    http::{Method, StatusCode, request::Parts},
};
use lienzo_app::{PAGE_HEADER, cookies};
use lienzo_shared::{domain::books::ProfileId, messages};
use serde::Deserialize;

use super::admission::Admitted;
use crate::{
    Lienzo, Visit,
    web::{
        refusal::Refused,
        request::{
            headers::{browser_lang, cookie},
            reader::Reader,
        },
    },
};

/// All of one person's browsers share one conversation in each profile.
const CONVERSATION: &str = "web";

/// What these ask for, a page gets from the books that it shows, whichever another tab has chosen since.
const READS: [&str; 10] = [
    "canvas",
    "canvas_notes",
    "explain",
    "history",
    "import_receipts",
    "imports",
    "load_feeds",
    "names",
    "read_page",
    "reversed_accounts",
];
/// This one is how a page learns of that choice.
const STAMP: &str = "stamp";

messages! {
    other_person: "En este navegador entró otra persona. Recarga la página.",
        "Someone else has signed in on this browser. Reload the page.";
    shows_demo: "No se guardó nada: esta pestaña muestra la demo, y en otra cambiaste a Mis datos. Elige con cuál seguir.",
        "Nothing was stored: this tab shows the demo, and in another you switched to My data. Choose which to go on with.";
    shows_own: "No se guardó nada: esta pestaña muestra Mis datos, y en otra cambiaste a la demo. Elige con cuál seguir.",
        "Nothing was stored: this tab shows My data, and in another you switched to the demo. Choose which to go on with.";
}

/// A download is a link, and so names its books in its address.
#[derive(Deserialize)]
struct Link {
    books: ProfileId,
}

impl Visit {
    /// Whose page it is and which books it shows. The page sends this back with every request.
    pub(crate) fn page_name(&self) -> String {
        format!("{}/{}", self.user.as_ref().map_or("", |user| &user.id), self.conversation.profile)
    }
}

impl FromRequestParts<Lienzo> for Visit {
    type Rejection = Refused;

    async fn from_request_parts(request: &mut Parts, lienzo: &Lienzo) -> Result<Self, Refused> {
        let (reader, headers) = (Reader::of(lienzo, request), &request.headers);
        let Some(Admitted(user)) = request.extensions.get().cloned() else {
            return Err(reader.refuse(StatusCode::UNAUTHORIZED, "this route is not behind the sign-in"));
        };
        let page = headers.get(PAGE_HEADER).and_then(|name| name.to_str().ok()?.split_once('/'));
        if page.is_some_and(|(person, _)| person != user.as_ref().map_or("", |user| &user.id)) {
            return Err(reader.refuse(StatusCode::UNAUTHORIZED, other_person(reader.lang)));
        }
        let (shown, chosen) =
            (page.map(|(_, books)| ProfileId::from(books)), cookie(headers, cookies::PROFILE).map(ProfileId));
        let function = request.uri.path().strip_prefix("/api/");
        let linked = function
            .filter(|_| request.method == Method::GET)
            .and_then(|_| Query::<Link>::try_from_uri(&request.uri).ok());
        let profile = match function {
            Some(function) if READS.contains(&function) => shown.clone().or(chosen),
            _ => linked.map(|link| link.0.books).or(chosen).or(shown.clone()),
        };
        let visit = lienzo
            .visit(user, CONVERSATION, profile, cookie(headers, cookies::LANG), browser_lang(headers))
            .await;
        let visit = visit
            .map_err(|error| reader.refuse(StatusCode::SERVICE_UNAVAILABLE, error.for_person(reader.lang)))?;
        match shown.filter(|shown| *shown != visit.conversation.profile && function != Some(STAMP)) {
            Some(shown) if shown.is_demo() => {
                Err(reader.refuse(StatusCode::CONFLICT, shows_demo(visit.lang)))
            }
            Some(_) => Err(reader.refuse(StatusCode::CONFLICT, shows_own(visit.lang))),
            None => Ok(visit),
        }
    }
}
