//! What a request says of its sender, before anyone is signed in.

pub(super) mod headers;
pub(super) mod peer;
pub(super) mod reader;
