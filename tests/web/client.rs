//! A bare client, which can also send what a browser would not.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::http::HeaderName;
use tungstenite::protocol::{WebSocket, WebSocketConfig};

use crate::server::{id_in, line, new_game};

#[derive(Clone)]
pub struct Client {
    /// It changes when the server starts again.
    pub address: Arc<Mutex<String>>,
    /// Whole lines that go with every request, such as a cookie.
    pub headers: Vec<String>,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    /// `done`, or the code of the refusal.
    pub fn code(&self) -> String {
        if self.status == 200 { "done".to_owned() } else { self.json()["code"].as_str().unwrap().to_owned() }
    }

    pub fn cookie(&self) -> &str {
        let line = self.head.lines().find_map(|line| line.strip_prefix("set-cookie: "));
        line.unwrap_or_else(|| panic!("no cookie came with {}", self.text()))
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("not JSON: {}", self.text()))
    }
}

impl Client {
    pub fn at(address: String) -> Self {
        Self { address: Arc::new(Mutex::new(address)), headers: Vec::new() }
    }

    pub fn with(&self, header: String) -> Self {
        let mut client = self.clone();
        client.headers.push(header);
        client
    }

    pub fn address(&self) -> String {
        self.address.lock().unwrap().clone()
    }

    /// `None` if the server is not there, here and below.
    pub fn connect(&self) -> Option<TcpStream> {
        let stream = TcpStream::connect(self.address()).ok()?;
        stream.set_read_timeout(Some(Duration::from_secs(300))).unwrap();
        stream.set_nodelay(true).ok()?;
        Some(stream)
    }

    pub fn socket(&self, route: &str) -> Option<WebSocket<TcpStream>> {
        let mut request = format!("ws://{}/api/{route}", self.address()).into_client_request().unwrap();
        for header in self.own_headers() {
            let (name, value) = header.split_once(": ").unwrap();
            request.headers_mut().insert(name.parse::<HeaderName>().unwrap(), value.parse().unwrap());
        }
        let config = WebSocketConfig::default().read_buffer_size(16 << 10);
        Some(tungstenite::client::client_with_config(request, self.connect()?, Some(config)).ok()?.0)
    }

    /// `headers` are whole lines, the host among them. The client's own are not sent.
    pub fn send_with(&self, request: &str, headers: &[impl AsRef<str>], body: &[u8]) -> Option<Reply> {
        let mut stream = self.connect()?;
        let lines: String = headers.iter().map(|header| format!("{}\r\n", header.as_ref())).collect();
        let head = format!(
            "{request} HTTP/1.1\r\n{lines}content-length: {}\r\nconnection: close\r\n\r\n",
            body.len()
        );
        // A refusal may close the connection before all is written, or reset it after the reply.
        let _ = stream.write_all(&[head.as_bytes(), body].concat());
        let mut reply = Vec::new();
        let _ = stream.read_to_end(&mut reply);
        let end = reply.windows(4).position(|bytes| bytes == b"\r\n\r\n")?;
        let head = String::from_utf8(reply[..end].to_vec()).unwrap();
        Some(Reply { status: head[9..12].parse().unwrap(), head, body: reply[end + 4..].to_vec() })
    }

    pub fn try_send(&self, request: &str, body: impl AsRef<[u8]>) -> Option<Reply> {
        self.send_with(request, &self.own_headers(), body.as_ref())
    }

    pub fn send(&self, request: &str, body: impl AsRef<[u8]>) -> Reply {
        self.try_send(request, body).expect("a whole reply")
    }

    fn own_headers(&self) -> Vec<String> {
        let address = self.address();
        let scheme =
            if self.headers.iter().any(|line| line == "x-forwarded-proto: https") { "https" } else { "http" };
        let usual = [
            format!("host: {address}"),
            format!("origin: {scheme}://{address}"),
            "content-type: application/json".into(),
        ];
        [&usual[..], &self.headers].concat()
    }

    pub fn get(&self, route: &str) -> Reply {
        self.send(&format!("GET /api/{route}"), "")
    }

    pub fn post(&self, route: &str, body: &Value) -> Value {
        self.send(&format!("POST /api/{route}"), body.to_string()).json()
    }

    /// A game between two people, but for the fields in `choices`. Gives its id.
    pub fn new_game(&self, rule: &str, choices: Value) -> String {
        id_in(&self.post("games", &new_game(rule, choices))["id"])
    }

    pub fn new_study(&self, rule: &str, moves: &str) -> String {
        id_in(&self.post("studies", &json!({ "line": line(rule, moves), "keep": true }))["id"])
    }

    pub fn import(&self, options: &str, file: impl AsRef<[u8]>) -> Value {
        self.send(&format!("POST /api/import?{options}"), file).json()
    }

    pub fn export(&self, id: &str, options: &str) -> Reply {
        self.get(&format!("entries/{id}/file?{options}"))
    }

    pub fn delete(&self, id: &str) -> Reply {
        self.send(&format!("DELETE /api/entries/{id}"), "")
    }

    pub fn list(&self, query: &str) -> Value {
        self.get(&format!("entries?{query}")).json()
    }
}
