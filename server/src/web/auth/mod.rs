//! Who is signed in, and who is let in.

pub(super) mod admission;
pub(super) mod provider_trip;
pub(super) mod request_visit;
pub(super) mod session;
