//! Telling the user where a server is.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

pub fn url_of(listener: &TcpListener) -> io::Result<String> {
    let address = listener.local_addr()?;
    // A browser cannot visit "every address".
    let host = match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        host => host,
    };
    Ok(format!("http://{}/", SocketAddr::new(host, address.port())))
}

/// A server goes on when nobody reads its output.
pub fn say(mut output: impl Write, text: &str) {
    drop(writeln!(output, "{text}"));
}
