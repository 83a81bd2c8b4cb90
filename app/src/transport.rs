//! What goes with every request of the page, and what it does when its person is no longer the one signed in.

use futures::{Sink, Stream};
use leptos::{
    prelude::*,
    server_fn::{
        Bytes,
        client::{Client, browser::BrowserClient},
        error::{FromServerFnError, ServerFnErrorErr},
        request::browser::BrowserRequest,
        response::{ClientRes, browser::BrowserResponse},
    },
};

/// Holds the [name](crate::PageFacts::name) that the server gave the page.
pub const PAGE_HEADER: &str = "lienzo-page";

pub fn page_name() -> String {
    document().body().and_then(|body| body.get_attribute("data-page")).unwrap_or_default()
}

/// Whether a response with this status is Lienzo's own, rather than a proxy's word that it got none.
pub fn heed(status: u16) -> bool {
    if status == 401
        && let Some(body) = document().body().filter(|body| !body.hidden())
    {
        // The query may hold what the earlier person searched for.
        body.set_hidden(true);
        let location = window().location();
        _ = location.replace(&location.pathname().unwrap_or_default());
    }
    !matches!(status, 502 | 504)
}

/// Every server function names this as its client.
pub struct PageClient;

impl<E: FromServerFnError> Client<E> for PageClient {
    type Request = BrowserRequest;
    type Response = BrowserResponse;

    async fn send(request: BrowserRequest) -> Result<BrowserResponse, E> {
        request.headers().set(PAGE_HEADER, &page_name());
        let response = <BrowserClient as Client<E>>::send(request).await?;
        match heed(ClientRes::<E>::status(&response)) {
            true => Ok(response),
            false => Err(E::from_server_fn_error(ServerFnErrorErr::Request(String::new()))),
        }
    }

    fn open_websocket(
        path: &str,
    ) -> impl Future<
        Output = Result<
            (impl Stream<Item = Result<Bytes, Bytes>> + Send + 'static, impl Sink<Bytes> + Send + 'static),
            E,
        >,
    > + Send {
        <BrowserClient as Client<E>>::open_websocket(path)
    }

    fn spawn(future: impl Future<Output = ()> + Send + 'static) {
        <BrowserClient as Client<E>>::spawn(future);
    }
}
