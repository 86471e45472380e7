//! One line on standard output for each request to a site.

use std::io::{self, Write};
use std::net::IpAddr;
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, SystemTime};

use axum::http::{Method, StatusCode};

/// If the output is not read, lines beyond these are dropped, and the games go on.
const WAITING_LINES: usize = 10_000;

#[derive(Clone)]
pub struct RequestLog(SyncSender<String>);

impl RequestLog {
    pub fn start() -> io::Result<Self> {
        let (sender, lines) = mpsc::sync_channel::<String>(WAITING_LINES);
        thread::Builder::new().name("log".into()).spawn(move || {
            for line in lines {
                drop(writeln!(io::stdout(), "{line}"));
            }
        })?;
        Ok(Self(sender))
    }

    pub fn note(&self, address: IpAddr, method: &Method, path: &str, status: StatusCode, time: Duration) {
        let now = humantime::format_rfc3339_seconds(SystemTime::now());
        let path: String = path.escape_default().take(100).collect();
        drop(self.0.try_send(format!(
            "{now} {address} {method:.10} {path} {} {}ms",
            status.as_u16(),
            time.as_millis()
        )));
    }
}
