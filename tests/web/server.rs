//! A running `fivefold play`, and a bare client that can send what a browser would not.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use fivefold::game::parse_moves;
use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Server {
    pub process: Child,
    pub address: String,
    pub folder: TempDir,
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

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("not JSON: {}", self.text()))
    }
}

pub fn play_command(folder: &Path, port: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold"));
    command.args(["play", "--no-open", "--port", port, "--games"]).arg(folder);
    command
}

pub fn launch(command: &mut Command) -> (Child, String) {
    let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut greeting = String::new();
    BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
    (process, greeting.split('/').nth(2).expect("the address is printed").to_owned())
}

impl Server {
    pub fn start() -> Self {
        Self::start_in(TempDir::new().unwrap(), |_| {})
    }

    pub fn start_in(folder: TempDir, adjust: impl FnOnce(&mut Command)) -> Self {
        let mut command = play_command(folder.path(), "0");
        adjust(&mut command);
        let (process, address) = launch(&mut command);
        Self { process, address, folder }
    }

    pub fn restart(&mut self) {
        self.kill();
        (self.process, self.address) = launch(&mut play_command(self.folder.path(), "0"));
    }

    /// With SIGKILL.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(300))).unwrap();
        stream.set_nodelay(true).unwrap();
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
        let end = reply.windows(4).position(|bytes| bytes == b"\r\n\r\n").expect("a whole reply");
        let head = String::from_utf8(reply[..end].to_vec()).unwrap();
        Reply { status: head[9..12].parse().unwrap(), head, body: reply[end + 4..].to_vec() }
    }

    pub fn send(&self, request: &str, body: impl AsRef<[u8]>) -> Reply {
        let host = format!("host: {}", self.address);
        self.send_with(request, &[&host, "content-type: application/json"], body.as_ref())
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

    /// The most memory that the server has held, where the system tells.
    pub fn peak_mib(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim_end_matches("kB");
        Some(kib.trim().parse::<u64>().ok()? >> 10)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

pub fn id_in(value: &Value) -> String {
    value.as_str().expect("an id").to_owned()
}

pub fn line(rule: &str, moves: &str) -> Value {
    json!({ "rule": rule, "size": "15x15", "setup": null, "moves": parse_moves(moves).unwrap() })
}

pub fn new_game(rule: &str, choices: Value) -> Value {
    let mut game = json!({ "line": line(rule, ""), "opening": "free", "first": person(), "second": person(), "limit": null });
    game.as_object_mut().unwrap().extend(choices.as_object().unwrap().clone());
    game
}

pub fn person() -> Value {
    json!({ "level": null, "name": null })
}

pub fn computer(level: u8) -> Value {
    json!({ "level": level, "name": null })
}

/// One field of every item in a list.
pub fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

/// A list of moves, as `h8i9`.
pub fn joined(moves: &Value) -> String {
    moves.as_array().unwrap().iter().map(|point| point.as_str().unwrap()).collect()
}
