//! Where a code may be sent.

use url::{Host, Url};

const URI_BYTES: usize = 2_000;
/// Schemes that a browser runs or reads itself, or that travel unencrypted. Any other belongs to a native app.
const NOT_AN_APP: [&str; 10] =
    ["javascript", "vbscript", "data", "blob", "file", "filesystem", "about", "ftp", "ws", "wss"];

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(ip)) => ip.is_loopback(),
        Some(Host::Ipv6(ip)) => ip.is_loopback(),
        None => false,
    }
}

/// Whether a client may register it.
pub(super) fn is_sound(uri: &str) -> bool {
    let Ok(url) = Url::parse(uri) else { return false };
    let is_private = match url.scheme() {
        "http" => is_loopback(&url),
        scheme => !NOT_AN_APP.contains(&scheme),
    };
    is_private
        && uri.len() <= URI_BYTES
        && uri.bytes().all(|byte| byte.is_ascii_graphic())
        && url.fragment().is_none()
        && url.username().is_empty()
        && url.password().is_none()
}

/// Character for character, but for the port of a loopback address: a native app listens wherever the system lets it
/// (RFC 8252, section 7.3).
pub(super) fn matches(registered: &str, asked: &str) -> bool {
    let without_port = |uri: &str| {
        let url =
            Url::parse(uri).ok().filter(|url| url.scheme() == "http" && is_loopback(url) && is_sound(uri))?;
        let start = format!("http://{}", url.host_str()?);
        let rest = uri.strip_prefix(&start)?;
        Some(
            start.clone()
                + rest
                    .strip_prefix(':')
                    .map_or(rest, |rest| rest.trim_start_matches(|it: char| it.is_ascii_digit())),
        )
    };
    registered == asked || without_port(asked).is_some_and(|asked| without_port(registered) == Some(asked))
}

/// What to tell a person about where it leads: a site's name, or an app's scheme.
pub(super) fn place(url: &Url) -> String {
    match (url.scheme(), url.host_str()) {
        ("http" | "https", Some(host)) => host.to_owned(),
        (scheme, _) => format!("{scheme}://"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_travels_only_by_https_loopback_or_an_apps_own_scheme() {
        for uri in
            ["https://app.example/cb?a=1", "http://127.0.0.1:8/cb", "http://[::1]/", "editor://auth/cb"]
        {
            assert!(is_sound(uri), "{uri}");
        }
        for uri in [
            "http://app.example/cb",
            "http://localhost.example/cb",
            "https://app.example/cb#part",
            "https://bank.example@app.example/",
            "JavaScript:alert(1)",
            "https://app.example/a b",
            "/cb",
        ] {
            assert!(!is_sound(uri), "{uri}");
        }
    }

    #[test]
    fn only_a_loopback_port_may_differ() {
        assert!(matches("http://localhost:1/cb", "http://localhost:2/cb"));
        assert!(matches("http://127.0.0.1/cb", "http://127.0.0.1:5173/cb"));
        for (registered, asked) in [
            ("http://127.0.0.1:1/cb", "http://127.0.0.1:1@app.example/cb"),
            ("http://127.0.0.1/cb", "http://localhost:2/cb"),
            ("http://127.0.0.1/cb", "http://127.0.0.1:2/x/../cb"),
            ("https://app.example/cb", "https://app.example:8443/cb"),
            ("https://app.example/cb", "https://app.example/cb/"),
            ("https://app.example/cb", "https://APP.example/cb"),
            ("https://app.example/cb", "https://app.example/cb?x"),
        ] {
            assert!(!matches(registered, asked), "{asked}");
        }
    }
}
