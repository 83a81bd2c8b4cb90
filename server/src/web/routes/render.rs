//! Renders a page whole. `leptos_axum` would send what the page loaded as inline scripts, which our content
//! policy forbids; here it goes in a block of JSON, which `app/scripts/start.ts` reads.

use std::{collections::BTreeMap, sync::Arc};

use futures::StreamExt;
use hydration_context::SsrSharedContext;
use leptos::{prelude::*, reactive::owner::Sandboxed};
use leptos_router::location::RequestUrl;

pub(crate) async fn document<V: IntoView>(path: String, shell: impl FnOnce() -> V + Send) -> String {
    let resources = Arc::new(SsrSharedContext::new());
    let owner = Owner::new_root(Some(resources.clone()));
    let render = async move {
        let chunks = owner.with(|| {
            provide_context(RequestUrl::new(&format!("http://localhost{path}")));
            shell().into_view().to_html_stream_in_order()
        });
        let mut html: String = chunks.collect().await;
        let loaded: BTreeMap<_, _> =
            resources.consume_buffers().await.into_iter().map(|(id, json)| (id.into_inner(), json)).collect();
        owner.unset_with_forced_cleanup();
        // With no `<` in it, no text from the books can end the block.
        let loaded = serde_json::json!(loaded).to_string().replace('<', "\\u003c");
        let end = html.rfind("</body>").unwrap_or(html.len());
        html.insert_str(end, &format!(r#"<script type="application/json" id="loaded">{loaded}</script>"#));
        html
    };
    Sandboxed::new(render).await
}
