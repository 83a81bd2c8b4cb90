//! Hands requests to Leptos, with the visitor's `Backend` in their context.

use std::sync::Arc;

use axum::{
    extract::Request,
    http::StatusCode,
    response::{Html, IntoResponse, Response},
};
use leptos::prelude::*;
use lienzo_app::{Backend, Bookkeeper, Feeder, PageFacts, PageSettings, cookies};
use lienzo_shared::api::canvas::Refusal;

use super::render;
use crate::{
    Visit, assets,
    web::request::{headers::cookie, reader::Reader},
};

fn context(visit: Visit, request: &Request) -> impl Fn() + Clone + Send + Sync + use<> {
    let settings = PageSettings {
        lang: visit.lang,
        theme: cookie(request.headers(), cookies::THEME),
        privacy: cookie(request.headers(), cookies::PRIVACY) == Some(1),
        profile: Some(visit.conversation.profile.clone()),
        user: visit.user.as_ref().map(|user| user.name.clone()),
        read_only: !visit.may_write(),
        assets: assets::urls(),
    };
    let bookkeeper: Arc<dyn Bookkeeper> = Arc::new(visit.clone());
    let feeder: Arc<dyn Feeder> = Arc::new(visit.clone());
    let backend: Arc<dyn Backend> = Arc::new(visit);
    move || {
        provide_context(settings.clone());
        provide_context(backend.clone());
        provide_context(bookkeeper.clone());
        provide_context(feeder.clone());
    }
}

/// The page is sent whole, so that its figures can be read before any script arrives.
pub(crate) async fn page(visit: Visit, reader: Reader, request: Request) -> Response {
    // The page uses these only for the live reload of `cargo leptos watch`.
    let mut options = LeptosOptions::builder().output_name("lienzo").build();
    if let Some(port) = std::env::var("LEPTOS_RELOAD_PORT").ok().and_then(|port| port.parse().ok()) {
        options.reload_port = port;
    }
    // Read first, so that whatever changes while the page is rendered counts as news.
    let has_business = || visit.stored(async { visit.books().await?.has_business_or_invoices().await });
    let (data_version, has_business) =
        match async { Ok::<_, Refusal>((visit.stamp().await?, has_business().await?)) }.await {
            Ok(both) => both,
            Err(refusal) => return reader.refuse(StatusCode::SERVICE_UNAVAILABLE, refusal.0).into_response(),
        };
    let facts = PageFacts {
        name: visit.page_name(),
        has_business,
        is_viewer: visit.writable(&visit.own_books).is_err(),
    };
    let provide = context(visit, &request);
    let shell = move || {
        provide();
        provide_context(data_version);
        provide_context(facts);
        lienzo_app::shell(options)
    };
    let path = request.uri().path_and_query().map_or("/", |path| path.as_str()).to_owned();
    Html(render::document(path, shell).await).into_response()
}

pub(crate) async fn not_found(visit: Visit, reader: Reader, request: Request) -> Response {
    (StatusCode::NOT_FOUND, page(visit, reader, request).await).into_response()
}

pub(crate) async fn server_function(visit: Visit, request: Request) -> Response {
    let mut response =
        leptos_axum::handle_server_fns_with_context(context(visit, &request), request).await.into_response();
    // Leptos gives every refusal the status of a crash.
    if response.status() == StatusCode::INTERNAL_SERVER_ERROR {
        *response.status_mut() = StatusCode::UNPROCESSABLE_ENTITY;
    }
    response
}
