//! `lienzo serve`.

use std::{io::Write, net::SocketAddr, time::Duration};

use anyhow::{Result, anyhow, ensure};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use super::signals::Signals;
use crate::{Lienzo, installation::CLIENT_SECONDS, web::connections};

/// How long work under way is given to finish: less than service managers wait before they kill.
const GRACE: Duration = Duration::from_secs(25);

#[derive(clap::Args)]
pub(super) struct Serve {
    /// Where to listen: an address, and a port (0 picks a free one). Any but loopback needs a user
    #[arg(long, default_value = "127.0.0.1:3000")]
    addr: SocketAddr,
    /// Also serve Prometheus metrics, at /metrics on this address. They need no sign-in, so keep it private
    #[arg(long, env = "LIENZO_METRICS_ADDR", value_name = "ADDR")]
    metrics_addr: Option<SocketAddr>,
    /// How long a client may stay idle, take to send a request, or leave a response unread
    #[arg(long, env = "LIENZO_CLIENT_TIMEOUT", value_name = "SECONDS", default_value_t = CLIENT_SECONDS, value_parser = clap::value_parser!(u64).range(1..=3600))]
    client_timeout: u64,
}

impl Serve {
    pub async fn run(self, lienzo: &Lienzo) -> Result<()> {
        let (addr, patience, stopping) =
            (self.addr, Duration::from_secs(self.client_timeout), CancellationToken::new());
        let lienzo = &Lienzo { patience, ..lienzo.clone() };
        check_exposure(lienzo, addr).await?;
        // A mistyped profile is told now, and the demo is ready before the first page.
        lienzo.visit_as("web").await?;
        // Before the address is printed, so that no signal kills the process.
        let mut signals = Signals::listen()?;
        let listener = listen(addr, "--addr").await?;
        if let Some(addr) = self.metrics_addr {
            let listener = listen(addr, "--metrics-addr").await?;
            tracing::info!(addr = listener.local_addr()?.to_string(), "serving metrics");
            tokio::spawn(connections::serve(
                listener,
                crate::web::metrics_router(lienzo.clone()),
                patience,
                CancellationToken::new(),
            ));
        }
        writeln!(std::io::stdout(), "Lienzo is at http://{}", listener.local_addr()?)?;
        tracing::info!(
            addr = listener.local_addr()?.to_string(),
            version = env!("CARGO_PKG_VERSION"),
            "serving"
        );
        if let Some(job) = lienzo.inbox_job() {
            lienzo.ledger.schedule(&job).await?;
        }
        lienzo.tasks.spawn(lienzo.clone().run_jobs(stopping.clone()));
        let finished = async {
            connections::serve(listener, crate::router(lienzo.clone()), patience, stopping.clone()).await;
            lienzo.tasks.close();
            lienzo.tasks.wait().await;
        };
        let out_of_patience = async {
            signals.next().await;
            tracing::info!("stopping once the work under way is done");
            stopping.cancel();
            // A second signal means now.
            _ = tokio::time::timeout(GRACE, signals.next()).await;
        };
        tokio::select! {
            () = finished => {}
            () = out_of_patience => tracing::warn!("work under way was abandoned; none of it is half stored"),
        }
        Ok(())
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

async fn listen(addr: SocketAddr, flag: &str) -> Result<TcpListener> {
    TcpListener::bind(addr)
        .await
        .map_err(|error| anyhow!("cannot listen on {addr}: {error}; choose another with {flag}"))
}
