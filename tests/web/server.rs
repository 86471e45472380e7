//! A running `fivefold play` or `fivefold serve`, and the parts of requests to it.

use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use fivefold::game::parse_moves;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::Client;

/// It is also a client of itself, with no login.
pub struct Server {
    pub process: Child,
    pub client: Client,
    pub folder: TempDir,
    /// Makes the command for a folder and a port.
    pub command: fn(&Path, &str) -> Command,
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

pub fn fivefold() -> Command {
    Command::new(env!("CARGO_BIN_EXE_fivefold"))
}

pub fn play_command(folder: &Path, port: &str) -> Command {
    let mut command = fivefold();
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
        Self { process, client: Client::at(address), folder, command: play_command }
    }

    pub fn restart(&mut self) {
        self.kill();
        let (process, address) = launch(&mut (self.command)(self.folder.path(), "0"));
        self.process = process;
        *self.client.address.lock().unwrap() = address;
    }

    /// With SIGKILL.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    /// The processor time that the server has used, where the system tells.
    pub fn cpu_time(&self) -> Duration {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.process.id())).unwrap_or_default();
        let ticks: u64 = stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum();
        Duration::from_millis(10 * ticks)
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
