//! Where a request comes from, and whose it is.

use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;

use axum::http::HeaderMap;
use axum::http::uri::Authority;
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};

use super::request_log::RequestLog;
use crate::web::credentials::TokenHash;
use crate::web::limits;
use crate::web::viewer::Viewer;

/// What the server is to those who connect.
#[derive(Clone)]
pub enum Front {
    Local(Reach),
    Site { proxies: Arc<[IpAddr]>, log: RequestLog },
}

/// Who can connect to the listening address of a local board.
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
    pub fn admits(self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        match authority.host().trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || self == Self::Network,
            Err(_) => authority.host().eq_ignore_ascii_case("localhost"),
        }
    }
}

/// The other end of a connection.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Client {
    pub address: IpAddr,
    pub is_https: bool,
}

impl Client {
    /// Each proxy adds its own client to the end of the list. What stands before that may be made up.
    pub fn behind(proxies: &[IpAddr], Peer(peer): Peer, headers: &HeaderMap) -> Self {
        let is_proxy = |address: IpAddr| proxies.iter().any(|proxy| proxy.to_canonical() == address);
        let listed =
            |name| headers.get_all(name).iter().flat_map(|line| line.to_str().unwrap_or("").split(','));
        let mut address = peer.to_canonical();
        let is_https =
            is_proxy(address) && listed("x-forwarded-proto").next_back().map(str::trim) == Some("https");
        for forwarded in listed("x-forwarded-for").rev() {
            match forwarded.trim().parse::<IpAddr>() {
                Ok(earlier) if is_proxy(address) => address = earlier.to_canonical(),
                _ => break,
            }
        }
        Self { address, is_https }
    }

    /// What the limits count by. One IPv6 line comes with a whole /64.
    pub fn network(self) -> IpAddr {
        match self.address {
            IpAddr::V4(_) => self.address,
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        }
    }

    pub fn token_in(self, headers: &HeaderMap) -> Option<TokenHash> {
        CookieJar::from_headers(headers).get(self.cookie_name()).map(|cookie| TokenHash::of(cookie.value()))
    }

    /// The cookie that starts a login, or without a token ends it.
    pub fn cookie(self, token: Option<String>) -> CookieJar {
        let life = if token.is_some() { limits::LOGIN_LIFE } else { Default::default() };
        let cookie = Cookie::build((self.cookie_name(), token.unwrap_or_default()))
            .path("/")
            .http_only(true)
            .secure(self.is_https)
            // `Strict` would sign out whoever follows an invitation from another site.
            .same_site(SameSite::Lax)
            .max_age(life.try_into().expect("a login's life is short enough"));
        CookieJar::new().add(cookie)
    }

    fn cookie_name(self) -> &'static str {
        if self.is_https { "__Host-fivefold" } else { "fivefold" }
    }
}

/// Every route is given one.
#[derive(Clone)]
pub struct Caller {
    pub client: Client,
    pub viewer: Viewer,
    pub token: Option<TokenHash>,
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

    #[test]
    fn only_a_trusted_proxy_is_believed_and_only_about_its_own_client() {
        let ip = |text: &str| text.parse::<IpAddr>().unwrap();
        let mut headers = HeaderMap::new();
        headers.insert("x-forwarded-for", "192.0.2.1, 192.0.2.2".parse().unwrap());
        headers.insert("x-forwarded-proto", "https".parse().unwrap());
        let client = |peer| Client::behind(&[ip("127.0.0.1")], Peer(ip(peer)), &headers);
        assert_eq!(client("::ffff:127.0.0.1"), Client { address: ip("192.0.2.2"), is_https: true });
        assert_eq!(client("192.0.2.9"), Client { address: ip("192.0.2.9"), is_https: false });
        assert_eq!(client("2001:db8::1").network(), client("2001:db8::2:3").network());
    }
}
