//! What the host in a URL or a `Host` header says of where it leads.

use std::net::{IpAddr, Ipv4Addr};

use axum::http::uri::Authority;

/// The address that a host spells out, which no DNS answer can change.
pub(crate) fn address(host: &str) -> Option<IpAddr> {
    let authority = host.parse::<Authority>().ok().filter(|_| !host.contains('@'))?;
    match authority.host() {
        "localhost" => Some(Ipv4Addr::LOCALHOST.into()),
        name => name.trim_matches(['[', ']']).parse().ok(),
    }
}

pub(crate) fn is_loopback(host: &str) -> bool {
    address(host).is_some_and(|ip| ip.is_loopback())
}
