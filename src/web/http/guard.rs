//! Keeps other web sites out, and the page from running anything but its own scripts.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::web::wire::Code;

const RESPONSE_HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-cache"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

/// Who can connect to the listening address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Loopback,
    Network,
}

impl Reach {
    pub fn of(address: IpAddr) -> Self {
        if address.is_loopback() { Self::Loopback } else { Self::Network }
    }

    /// No name but `localhost` is trusted, because whoever owns a name can point it at this machine.
    fn admits(self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        match authority.host().trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || self == Self::Network,
            Err(_) => authority.host().eq_ignore_ascii_case("localhost"),
        }
    }
}

pub async fn guard(State(reach): State<Reach>, request: Request, next: Next) -> Response {
    let is_api = request.uri().path().starts_with("/api/");
    let mut response = if is_welcome(request.headers(), reach, is_api) {
        next.run(request).await
    } else {
        Code::Foreign.because("this server answers only its own page, at its own address").into_response()
    };
    response
        .headers_mut()
        .extend(RESPONSE_HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Other sites may link to the page, but not call the routes behind it.
fn is_welcome(headers: &HeaderMap, reach: Reach, is_api: bool) -> bool {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let Some(host) = text("host").filter(|host| reach.admits(host)) else { return false };
    let own_origin = text("origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
    let own_site = text("sec-fetch-site").is_none_or(|site| matches!(site, "same-origin" | "none"));
    own_origin && (own_site || !is_api)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_addresses_are_admitted_only_on_a_network_and_names_never() {
        let admitted = |host| [Reach::Loopback, Reach::Network].map(|reach| reach.admits(host));
        assert_eq!(["127.0.0.1:5055", "[::1]:80", "LocalHost"].map(admitted), [[true, true]; 3]);
        assert_eq!(admitted("192.0.2.7:5055"), [false, true]);
        assert_eq!(["localhost.example", "127.0.0.1.example:80", ""].map(admitted), [[false, false]; 3]);
    }
}
