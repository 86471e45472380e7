//! A running `fivefold play`, and a bare client that can send what a browser would not.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use fivefold::game::parse_moves;
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

pub struct Server {
    process: Child,
    pub address: String,
    pub folder: TempDir,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("not JSON: {}", self.body))
    }
}

pub fn play_command(folder: &Path, port: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold"));
    command.args(["play", "--no-open", "--port", port, "--games"]).arg(folder);
    command
}

fn launch(folder: &Path) -> (Child, String) {
    let mut process = play_command(folder, "0").stdout(Stdio::piped()).spawn().unwrap();
    let mut greeting = String::new();
    BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
    (process, greeting.split('/').nth(2).expect("the address is printed").to_owned())
}

impl Server {
    pub fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let (process, address) = launch(folder.path());
        Self { process, address, folder }
    }

    pub fn restart(&mut self) {
        self.kill();
        (self.process, self.address) = launch(self.folder.path());
    }

    fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    /// `headers` are whole lines, the host among them.
    pub fn send_with(&self, request: &str, headers: &[&str], body: &[u8]) -> Reply {
        let mut stream = self.connect();
        let lines: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let head = format!(
            "{request} HTTP/1.1\r\n{lines}content-length: {}\r\nconnection: close\r\n\r\n",
            body.len()
        );
        // A refusal may close the connection before all is written, or reset it after the reply.
        let _ = stream.write_all(&[head.as_bytes(), body].concat());
        let mut reply = Vec::new();
        let _ = stream.read_to_end(&mut reply);
        let reply = String::from_utf8(reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").expect("a whole reply");
        Reply { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    pub fn send(&self, request: &str, body: impl AsRef<[u8]>) -> Reply {
        let host = format!("host: {}", self.address);
        self.send_with(request, &[&host, "content-type: application/json"], body.as_ref())
    }

    pub fn post(&self, route: &str, body: &Value) -> Reply {
        self.send(&format!("POST /api/{route}"), body.to_string())
    }

    pub fn order(&self, line: Value, job: Value) -> Search {
        let (mut socket, _) =
            tungstenite::client(format!("ws://{}/api/search", self.address), self.connect()).unwrap();
        socket.send(Message::text(json!({ "line": line, "job": job }).to_string())).unwrap();
        Search(socket)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

pub struct Search(WebSocket<TcpStream>);

impl Search {
    pub fn update(&mut self) -> Value {
        serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap()
    }
}

pub fn line(rule: &str, moves: &str) -> Value {
    json!({ "rule": rule, "size": "15x15", "setup": null, "moves": parse_moves(moves).unwrap() })
}

pub fn sheet(line: Value) -> Value {
    let person = json!({ "level": null, "name": null });
    json!({ "line": line, "times": [], "players": { "black": person, "white": person }, "result": null })
}
