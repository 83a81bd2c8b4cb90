//! The command line. Exit status: 0 done, 1 refused or failed, 2 wrong usage.

mod ask;
mod backup;
mod brief;
mod confirm;
mod doctor;
mod export;
mod import;
mod import_paths;
mod import_report;
mod introspect;
mod mcp;
mod serve;
mod signals;
mod sync;
mod token;
mod user;

use std::{io, process::ExitCode, time::Duration};

use anyhow::{Result, anyhow};
use clap::{Parser, Subcommand};
use lienzo_ledger::Ledger;
use lienzo_shared::domain::untrusted::printable;
use tracing::level_filters::LevelFilter;

use crate::{Lienzo, Settings, jobs::settings::JobSettings, logs::LogSettings};

/// A transaction still open after this long is left for the database to roll back.
const CLOSING: Duration = Duration::from_secs(3);

#[derive(Parser)]
#[command(name = "lienzo", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    logs: LogSettings,
    #[command(flatten)]
    jobs: JobSettings,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the web app
    Serve(serve::Serve),
    /// Ask one question, going on from the last
    Ask(ask::Ask),
    /// Print what deserves attention today
    Brief(brief::Brief),
    /// Serve MCP over standard input and output
    Mcp(mcp::Mcp),
    /// Show a change that an assistant has proposed, and ask whether to apply it
    Confirm(confirm::Confirm),
    /// Import bank statements and invoices into your own books. A locked PDF's password is asked for, or read from LIENZO_PDF_PASSWORD
    Import(import::Import),
    /// Fetch every bank connection and read the inbox folder, once
    Sync(sync::Sync),
    /// Connect a service that reads your banks
    #[command(subcommand)]
    Connect(sync::Connect),
    /// Write transactions, or a period's workbook and invoices for an accountant, to standard output
    Export(export::Export),
    /// Copy the whole database to a file, also while Lienzo runs
    Backup(backup::Backup),
    /// Replace the whole database with a backup, keeping a backup of what was there
    Restore(backup::Restore),
    /// Check the database, its totals and the newest backup, and try each configured service
    Doctor,
    /// Add, list and change users. A password is asked for, or read from LIENZO_PASSWORD or standard input
    #[command(subcommand)]
    User(user::User),
    /// Make, list and revoke a user's tokens for /mcp
    #[command(subcommand)]
    Token(token::Token),
}

pub fn main() -> ExitCode {
    // `cargo leptos watch` starts the binary with no arguments, and says where it should listen.
    let cli = match std::env::var("LEPTOS_SITE_ADDR") {
        Ok(addr) if std::env::args_os().len() == 1 => Cli::parse_from(["lienzo", "serve", "--addr", &addr]),
        _ => Cli::parse(),
    };
    // Standard output is for results alone: under `mcp`, anything else there would corrupt the stream.
    cli.logs.start(if matches!(cli.command, Command::Serve(_)) {
        LevelFilter::INFO
    } else {
        LevelFilter::WARN
    });
    // `cargo install --git` builds without `.cargo/config.toml`, and views that are not erased are large on the stack.
    let runtime =
        tokio::runtime::Builder::new_multi_thread().thread_stack_size(32 << 20).enable_all().build();
    let outcome = runtime.map_err(Into::into).and_then(|runtime| {
        let outcome = runtime.block_on(run(cli));
        // A read of standard input cannot be interrupted, and must not keep the process alive.
        runtime.shutdown_background();
        outcome
    });
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has what they wanted, as in `lienzo export | head`.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            error.to_string().lines().for_each(|line| eprintln!("lienzo: {}", printable(line)));
            ExitCode::FAILURE
        }
    }
}

async fn run(cli: Cli) -> Result<()> {
    let (lang, folder) = (cli.settings.lang.unwrap_or_default(), cli.settings.folder());
    carry_out(cli).await.map_err(|error| match (error.downcast_ref::<lienzo_ledger::Error>(), folder) {
        (Some(cause), Ok(folder)) if cause.is_damage() => anyhow!(Ledger::damage_in(&folder).in_detail(lang)),
        _ => error,
    })
}

async fn carry_out(cli: Cli) -> Result<()> {
    let lang = cli.settings.lang.unwrap_or_default();
    let worded = |error: anyhow::Error| match error.downcast_ref::<lienzo_ledger::Error>() {
        Some(cause) if !cause.is_damage() => anyhow!(cause.in_detail(lang)),
        _ => error,
    };
    if let Command::Restore(restore) = &cli.command
        && restore.over_damage(&cli.settings).await.map_err(worded)?
    {
        return Ok(());
    }
    let lienzo = Lienzo::open(cli.settings).await?;
    let outcome = match cli.command {
        Command::Doctor => doctor::run(&lienzo, cli.jobs).await,
        Command::Serve(serve) => async { serve.run(&cli.jobs.apply(&lienzo).await?).await }.await,
        Command::Sync(sync) => async { sync.run(&cli.jobs.apply(&lienzo).await?).await }.await,
        Command::Brief(brief) => async { brief.run(&cli.jobs.apply(&lienzo).await?).await }.await,
        Command::Connect(connect) => connect.run(&lienzo).await,
        Command::Ask(ask) => ask.run(&lienzo).await,
        Command::Mcp(mcp) => mcp.run(&lienzo).await,
        Command::Confirm(confirm) => confirm.run(&lienzo).await,
        Command::Import(import) => import.run(&lienzo).await,
        Command::Export(export) => export.run(&lienzo).await,
        Command::Backup(backup) => backup.run(&lienzo).await,
        Command::Restore(restore) => restore.run(&lienzo).await,
        Command::User(user) => user.run(&lienzo).await,
        Command::Token(token) => token.run(&lienzo).await,
    };
    _ = tokio::time::timeout(CLOSING, lienzo.ledger.close()).await;
    outcome.map_err(worded)
}
