//! `lienzo serve`.

use std::{io::Write, net::SocketAddr, time::Duration};

use anyhow::{Result, anyhow, ensure};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use crate::Lienzo;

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
}

impl Serve {
    pub async fn run(self, lienzo: &Lienzo) -> Result<()> {
        let addr = self.addr;
        check_exposure(lienzo, addr).await?;
        // A mistyped profile is told now, and the demo is ready before the first page.
        lienzo.visit_as("web").await?;
        let mut signals = Signals::listen()?;
        let listener = listen(addr, "--addr").await?;
        if let Some(addr) = self.metrics_addr {
            let listener = listen(addr, "--metrics-addr").await?;
            tracing::info!(addr = listener.local_addr()?.to_string(), "serving metrics");
            tokio::spawn(axum::serve(listener, crate::web::metrics_router(lienzo.clone())).into_future());
        }
        writeln!(std::io::stdout(), "Lienzo is at http://{}", listener.local_addr()?)?;
        tracing::info!(
            addr = listener.local_addr()?.to_string(),
            version = env!("CARGO_PKG_VERSION"),
            "serving"
        );
        let listener = axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
        let stopping = CancellationToken::new();
        if let Some(job) = lienzo.inbox_job() {
            lienzo.ledger.schedule(&job).await?;
        }
        lienzo.tasks.spawn(lienzo.clone().run_jobs(stopping.clone()));
        let routes = crate::router(lienzo.clone()).into_make_service_with_connect_info::<SocketAddr>();
        let server = axum::serve(listener, routes).with_graceful_shutdown(stopping.clone().cancelled_owned());
        let finished = async {
            server.await?;
            lienzo.tasks.close();
            lienzo.tasks.wait().await;
            anyhow::Ok(())
        };
        let out_of_patience = async {
            signals.next().await;
            tracing::info!("stopping once the work under way is done");
            stopping.cancel();
            // A second signal means now.
            _ = tokio::time::timeout(GRACE, signals.next()).await;
        };
        tokio::select! {
            finished = finished => finished?,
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

/// Requests to stop. They are caught from before the address is printed, so that none kills the process.
struct Signals {
    #[cfg(unix)]
    kinds: [tokio::signal::unix::Signal; 2],
}

impl Signals {
    #[cfg(unix)]
    fn listen() -> Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self { kinds: [signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?] })
    }

    #[cfg(unix)]
    async fn next(&mut self) {
        let [terminate, interrupt] = &mut self.kinds;
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    }

    #[cfg(not(unix))]
    fn listen() -> Result<Self> {
        Ok(Self {})
    }

    #[cfg(not(unix))]
    async fn next(&mut self) {
        _ = tokio::signal::ctrl_c().await;
    }
}
