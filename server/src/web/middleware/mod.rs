//! What every request passes through.

pub(super) mod bare_failures;
pub(super) mod body_limit;
pub(super) mod observe;
pub(super) mod same_site;
pub(super) mod security_headers;
