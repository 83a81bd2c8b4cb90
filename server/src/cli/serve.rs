//! `lienzo serve`.

use std::{io::Write, net::SocketAddr, time::Duration};

use anyhow::{Result, anyhow, ensure};
use tokio::net::TcpListener;

use crate::Lienzo;

/// How long requests under way are given to finish.
const GRACE: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub(super) struct Serve {
    /// Where to listen: an address, and a port (0 picks a free one). Any but loopback needs a user
    #[arg(long, default_value = "127.0.0.1:3000")]
    addr: SocketAddr,
}

impl Serve {
    pub async fn run(self, lienzo: &Lienzo) -> Result<()> {
        let addr = self.addr;
        check_exposure(lienzo, addr).await?;
        // A mistyped profile is told now, and the demo is ready before the first page.
        lienzo.visit_as("web").await?;
        let listener = TcpListener::bind(addr)
            .await
            .map_err(|error| anyhow!("cannot listen on {addr}: {error}; choose another with --addr"))?;
        writeln!(std::io::stdout(), "Lienzo is at http://{}", listener.local_addr()?)?;
        let listener = axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
        let server = axum::serve(
            listener,
            crate::router(lienzo.clone()).into_make_service_with_connect_info::<SocketAddr>(),
        )
        .with_graceful_shutdown(asked_to_stop());
        tokio::select! {
            served = server => Ok(served?),
            () = async { asked_to_stop().await; tokio::time::sleep(GRACE).await } => Ok(()),
        }
    }
}

/// What other machines can reach needs a sign-in.
async fn check_exposure(lienzo: &Lienzo, addr: SocketAddr) -> Result<()> {
    let listening = (!addr.ip().is_loopback()).then(|| addr.to_string());
    let Some(exposed) = listening.as_deref().or(lienzo.settings.remote_url()) else { return Ok(()) };
    ensure!(
        lienzo.ledger.has_users().await?,
        "{exposed} can be reached from other machines, and Lienzo has no users to sign in; \
         make the first with `lienzo user add NAME`, or use 127.0.0.1"
    );
    if !lienzo.settings.is_https() {
        tracing::warn!(
            "passwords will travel unencrypted; put an HTTPS proxy in front, and set LIENZO_PUBLIC_URL"
        );
    }
    Ok(())
}

async fn asked_to_stop() {
    #[cfg(unix)]
    if let Ok(mut terminate) = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate()) {
        return tokio::select! {
            _ = terminate.recv() => {}
            _ = tokio::signal::ctrl_c() => {}
        };
    }
    let _ = tokio::signal::ctrl_c().await;
}
