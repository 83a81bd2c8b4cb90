//! Where a request comes from, and at what address it has reached us.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::{
    extract::ConnectInfo,
    http::{HeaderMap, header, request::Parts},
};

use crate::{Lienzo, host_name::is_loopback};

const FORWARDED_FOR: &str = "x-forwarded-for";
/// Any of these gives a proxy away.
const PROXY_HEADERS: [&str; 6] =
    [FORWARDED_FOR, "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "forwarded", "via"];

fn socket(request: &Parts) -> Option<IpAddr> {
    request.extensions.get::<ConnectInfo<SocketAddr>>().map(|peer| peer.ip().to_canonical())
}

fn host(headers: &HeaderMap) -> String {
    headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default().to_ascii_lowercase()
}

/// It is from this machine, and nothing suggests that a proxy has passed it on.
pub(crate) fn is_local(lienzo: &Lienzo, request: &Parts) -> bool {
    socket(request).is_some_and(|ip| ip.is_loopback())
        && is_loopback(&host(&request.headers))
        && lienzo.settings.remote_url().is_none()
        && !PROXY_HEADERS.iter().any(|&name| request.headers.contains_key(name))
}

/// The base of links and of OAuth. `same_site` has checked the request's own host.
pub(crate) fn base_url(lienzo: &Lienzo, headers: &HeaderMap) -> String {
    lienzo.settings.public_url.clone().unwrap_or_else(|| format!("http://{}", host(headers)))
}

/// The address of `/mcp`, which is the audience of every token.
pub(crate) fn mcp_url(lienzo: &Lienzo, headers: &HeaderMap) -> String {
    format!("{}/mcp", base_url(lienzo, headers))
}

/// The sender's address, for limits.
pub(crate) fn address(lienzo: &Lienzo, request: &Parts) -> String {
    let lines = request.headers.get_all(FORWARDED_FOR).into_iter();
    let hops: Vec<_> = lines.flat_map(|line| line.to_str().unwrap_or_default().split(',')).collect();
    let socket = socket(request).unwrap_or(Ipv6Addr::UNSPECIFIED.into());
    sender(socket, &hops, &lienzo.settings.trusted_proxies).to_string()
}

/// Each trusted proxy is believed about the hop before it; what lies further back, anyone may have written.
fn sender(socket: IpAddr, hops: &[&str], proxies: &[IpAddr]) -> IpAddr {
    let mut sender = socket;
    for hop in hops.iter().rev().map(|hop| hop.trim()) {
        match hop.parse().or_else(|_| hop.parse::<SocketAddr>().map(|with_port| with_port.ip())) {
            Ok(earlier) if proxies.contains(&sender) => sender = IpAddr::to_canonical(&earlier),
            _ => break,
        }
    }
    match sender {
        // One subscriber has a whole /64.
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_trusted_proxy_can_say_who_sent_a_request() {
        let proxies = ["127.0.0.1".parse().unwrap(), "192.0.2.1".parse().unwrap()];
        for (socket, hops, expected) in [
            ("203.0.113.9", &["198.51.100.1"][..], "203.0.113.9"),
            ("127.0.0.1", &["198.51.100.1", " 203.0.113.9"], "203.0.113.9"),
            ("127.0.0.1", &["203.0.113.9:4711", "192.0.2.1"], "203.0.113.9"),
            ("127.0.0.1", &["203.0.113.9", "unknown"], "127.0.0.1"),
            ("127.0.0.1", &["2001:db8:1:2:3:4:5:6"], "2001:db8:1:2::"),
        ] {
            assert_eq!(sender(socket.parse().unwrap(), hops, &proxies).to_string(), expected);
        }
    }
}
