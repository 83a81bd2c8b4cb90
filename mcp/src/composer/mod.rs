//! A plan in, a dashboard out.
//!
//! The plan is what is stored. It is checked once, when it comes in, and run again whenever it is shown.

mod announce;
mod arrange;
mod cards;
mod check;
mod composition;
mod explain;
mod filling;
mod left_out;
mod refit;
mod sentences;

pub(crate) use announce::{announce, withdraw};
pub(crate) use arrange::{apply_preferences, is_change, mark_of, reopened};
pub(crate) use cards::disclaimer;
pub(crate) use check::{Proposal, plan_schema};
pub(crate) use composition::Composition;
pub(crate) use explain::{explain, export};
pub(crate) use left_out::LeftOut;
use lienzo_ledger::conversations::{Arrangement, Screen};
use lienzo_shared::{limits, screen::plan::Plan};
pub(crate) use refit::refit;
pub(crate) use sentences::has_own_words;

use crate::{
    Server,
    failure::{Failure, Result},
    source::{Snapshot, SourceTools},
};

/// Two writers of one screen are a person and their agent, so a few tries are plenty.
const TRIES: usize = 20;

/// The caller's screen, on today's data.
pub(crate) async fn current(server: &Server) -> Result<Composition> {
    let snapshot = current_snapshot(server).await?;
    Composition::run(server, &snapshot, snapshot.screen.clone()).await
}

/// Whether the screen was composed from this plan, whatever was edited since.
pub(crate) async fn is_current(server: &Server, proposal: &Proposal) -> Result<bool> {
    Ok(server.screen().await?.origin.as_ref() == Some(&proposal.plan))
}

/// Runs a plan without storing it, or refuses it with every fault.
pub(crate) async fn preview(server: &Server, proposal: &Proposal) -> Result<Composition> {
    let screen = Screen {
        current: Arrangement { plan: arrange::normalized(&proposal.plan), removed: Vec::new() },
        ..Screen::default()
    };
    let snapshot = server.snapshot(uses_economy(server.sources, &screen.current.plan)).await?;
    let composition = Composition::run(server, &snapshot, screen).await?;
    proposal.judge(&composition)?;
    Ok(composition)
}

/// Makes a plan the screen. An invalid plan changes nothing.
pub(crate) async fn compose(server: &Server, proposal: &Proposal) -> Result<Composition> {
    let next = |snapshot: &Snapshot| {
        let (current, omitted) = arrange::succeed(server.sources, snapshot, &proposal.plan);
        let origin = Some(proposal.plan.clone());
        Ok((Screen { current, origin, revision: snapshot.screen.revision, ..Screen::default() }, omitted))
    };
    replace(server, next, |composition| proposal.judge(composition)).await
}

/// An edit that cannot make a source refuse.
pub(crate) async fn rearrange(
    server: &Server,
    change: impl Fn(&mut Arrangement) -> Result<()> + Sync,
) -> Result<Composition> {
    edit(server, change, |_| Ok(())).await
}

/// Changes the screen in a way that can be undone, if `judge` accepts what comes of it.
pub(crate) async fn edit(
    server: &Server,
    change: impl Fn(&mut Arrangement) -> Result<()> + Sync,
    judge: impl Fn(&Composition) -> Result<()> + Sync,
) -> Result<Composition> {
    let next = |snapshot: &Snapshot| {
        let mut screen = snapshot.screen.clone();
        change(&mut screen.current)?;
        arrange::drop_unused_sources(&mut screen.current.plan);
        if screen.current != snapshot.screen.current && !snapshot.screen.current.plan.components.is_empty() {
            screen.undo.push(snapshot.screen.current.clone());
            screen.undo.drain(..screen.undo.len().saturating_sub(limits::UNDO_STEPS));
        }
        Ok((screen, Vec::new()))
    };
    replace(server, next, judge).await
}

/// Stores the screen that `next` makes of the current one, with the ids of any cards that it left out.
/// If another writer got there first, it starts again from theirs, so that no edit is lost.
pub(crate) async fn replace(
    server: &Server,
    next: impl Fn(&Snapshot) -> Result<(Screen, Vec<String>)> + Sync,
    judge: impl Fn(&Composition) -> Result<()> + Sync,
) -> Result<Composition> {
    let mut tries = 1;
    loop {
        let (snapshot, screen, omitted) = snapshot_for(server, &next).await?;
        let mut composition = Composition::run(server, &snapshot, screen).await?;
        drop(snapshot);
        judge(&composition)?;
        match server.service.ledger.store_screen(&server.caller.conversation, &composition.screen).await {
            Err(lienzo_ledger::Error::Conflict { .. }) if tries < TRIES => tries += 1,
            stored => {
                stored.map_err(Failure::Ledger)?;
                composition.screen.revision += 1;
                composition.omitted = omitted;
                return Ok(composition);
            }
        }
    }
}

/// A snapshot fit to run the screen that `next` makes of it. Indicators must be fetched before a snapshot
/// takes its connection, and only the screen tells whether they are needed.
async fn snapshot_for<T>(
    server: &Server,
    next: impl Fn(&Snapshot) -> Result<(Screen, T)>,
) -> Result<(Snapshot, Screen, T)> {
    let snapshot = server.snapshot(false).await?;
    let (screen, more) = next(&snapshot)?;
    if !uses_economy(server.sources, &screen.current.plan) {
        return Ok((snapshot, screen, more));
    }
    drop(snapshot);
    let snapshot = server.snapshot(true).await?;
    let (screen, more) = next(&snapshot)?;
    Ok((snapshot, screen, more))
}

/// A snapshot fit to run the screen that is stored.
async fn current_snapshot(server: &Server) -> Result<Snapshot> {
    Ok(snapshot_for(server, |snapshot| Ok((snapshot.screen.clone(), ()))).await?.0)
}

fn uses_economy(tools: &SourceTools, plan: &Plan) -> bool {
    plan.sources
        .iter()
        .filter_map(|source| tools.named(&source.tool))
        .any(|tool| tool.spec.data.has_economy())
}
