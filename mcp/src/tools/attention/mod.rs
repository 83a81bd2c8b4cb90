//! What Lienzo says before it is asked: the briefing, the watches and the bills.

mod bills;
mod briefing;
mod watches;

pub(super) use bills::GetBills;
pub(super) use briefing::GetBriefing;
pub(super) use watches::ListWatches;
