//! A change is put in front of the person by the server, whatever the agent that asked for it goes on to show.

use lienzo_shared::{domain::changes::ChangeId, limits, query::Filter};

use super::{
    arrange::{add_card, card_of_change, is_change, reopened},
    replace,
};
use crate::{Server, failure::Result, source::Snapshot};

/// Shows the change first on the screen, and on the next screen too. `filter` is what chose its rows.
pub(crate) async fn announce(server: &Server, id: &ChangeId, filter: Option<&Filter>) {
    let show = |snapshot: &Snapshot| {
        let mut screen = snapshot.screen.clone();
        add_card(&mut screen.current.plan, id, filter, 0);
        screen.current.plan.components.truncate(limits::PLAN_CARDS + limits::PINNED_CARDS);
        screen.unseen.push(id.clone());
        screen.unseen.drain(..screen.unseen.len().saturating_sub(limits::MODEL_WRITES as usize));
        Ok((screen, Vec::new()))
    };
    // The change is stored by now, and is in the history whether or not its card could be added.
    if let Err(failure) = replace(server, show, |_| Ok(())).await {
        tracing::error!(?failure, "a change could not be put on the screen");
    }
}

/// Takes the change off this screen and the next. A screen that was only about it gives way to the answer before.
pub(crate) async fn withdraw(server: &Server, id: &ChangeId) -> Result<()> {
    let plans = server.books().await?.plans_of_turns(&server.caller.conversation.name).await?;
    let earlier = plans.into_iter().map(|(_, plan)| plan).find(|plan| !plan.components.iter().any(is_change));
    let hide = |snapshot: &Snapshot| {
        let mut screen = snapshot.screen.clone();
        if let Some(place) = card_of_change(&screen.current.plan, id) {
            let plan = &mut screen.current.plan;
            plan.components.remove(place);
            if let Some(earlier) = earlier.as_ref().filter(|_| plan.components.iter().all(|card| card.pinned))
            {
                *plan = reopened(server.sources, plan, earlier);
            }
        }
        screen.unseen.retain(|unseen| unseen != id);
        Ok((screen, Vec::new()))
    };
    replace(server, hide, |_| Ok(())).await.map(drop)
}
