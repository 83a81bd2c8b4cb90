//! Accepting connections. axum's own loop would wait for ever on a client that sends nothing, or reads nothing.

use std::time::Duration;

use axum::{Extension, Router, extract::ConnectInfo, serve::Listener};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::graceful::GracefulShutdown,
    service::TowerToHyperService,
};
use tokio::net::TcpListener;
use tokio_io_timeout::TimeoutStream;
use tokio_util::sync::CancellationToken;
use tower_layer::Layer;

/// A client is hung up on once it has taken `patience` to send a request's head, idle time included, or to take any more
/// of a response. Once `stopping`, this waits for the requests under way.
pub(crate) async fn serve(
    mut listener: TcpListener,
    routes: Router,
    patience: Duration,
    stopping: CancellationToken,
) {
    let open = GracefulShutdown::new();
    while let Some((stream, peer)) = stopping.run_until_cancelled(Listener::accept(&mut listener)).await {
        _ = stream.set_nodelay(true);
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(patience));
        let service = TowerToHyperService::new(Extension(ConnectInfo(peer)).layer(routes.clone()));
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(patience)
            .serve_connection(TokioIo::new(Box::pin(stream)), service);
        tokio::spawn(open.watch(connection));
    }
    drop(listener);
    open.shutdown().await;
}
