//! `fivefold serve`.

mod accounts;
mod load;
mod operations;
mod permissions;
mod tables;

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::client::{Client, Reply};
use crate::server::{Server, fivefold, id_in, launch};
use crate::tab::Tab;

const PASSWORD: &str = "five in a row";

fn serve_command(folder: &Path, port: &str) -> Command {
    let mut command = fivefold();
    command.args(["serve", "--trusted-proxy", "127.0.0.1", "--port", port, "--data"]).arg(folder);
    command
}

pub fn start() -> Server {
    start_in(TempDir::new().unwrap(), serve_command)
}

fn start_in(folder: TempDir, command: fn(&Path, &str) -> Command) -> Server {
    let (process, address) = launch(&mut command(folder.path(), "0"));
    Server { process, client: Client::at(address), folder, command }
}

fn database(server: &Server) -> rusqlite::Connection {
    rusqlite::Connection::open(server.folder.path().join("fivefold.sqlite")).unwrap()
}

fn call(client: &Client, route: &str, body: Value) -> Reply {
    client.send(&format!("POST /api/{route}"), body.to_string())
}

fn credentials(name: &str, password: &str) -> Value {
    json!({ "name": name, "password": password })
}

/// The client, with the login that a request gives it.
fn enter(client: &Client, route: &str, body: Value) -> Client {
    client.with(format!("cookie: {}", call(client, route, body).cookie().split(';').next().unwrap()))
}

fn register(client: &Client, name: &str) -> Client {
    enter(client, "register", credentials(name, PASSWORD))
}

/// Puts signed-in users straight into the database, which spares the time of hashing their passwords.
pub fn seed_users(server: &Server, names: &[impl AsRef<str>]) -> Vec<Client> {
    let mut database = database(server);
    let transaction = database.transaction().unwrap();
    for name in names.iter().map(AsRef::as_ref) {
        transaction.execute("INSERT INTO people VALUES (NULL, ?1, ?1, '', 0, 0, 0)", [name]).unwrap();
        let login = "INSERT INTO logins VALUES (?, last_insert_rowid(), 1 << 60)";
        transaction.execute(login, [Sha256::digest(name).to_vec()]).unwrap();
    }
    transaction.commit().unwrap();
    names.iter().map(|name| server.with(format!("cookie: fivefold={}", name.as_ref()))).collect()
}

pub fn users<const N: usize>(server: &Server, names: [&str; N]) -> [Client; N] {
    seed_users(server, &names).try_into().ok().unwrap()
}

fn admin(server: &Server) -> Client {
    let output = fivefold().args(["admin", "root", "--data"]).arg(server.folder.path()).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    enter(server, "sign-in", credentials("root", printed.split_whitespace().last().unwrap()))
}

/// An unrated public game without a clock, with the offerer first, but for the fields in `changes`.
fn offer(audience: &str, changes: Value) -> Value {
    let mut terms = json!({
        "rule": "standard", "size": "15x15", "opening": "free", "limit": null, "seat": "first",
        "rated": false, "public": true,
    });
    terms.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    json!({ "audience": audience, "to": null, "terms": terms })
}

fn accept(client: &Client, id: &str) -> String {
    call(client, &format!("offers/{id}/accept"), json!(null)).code()
}

/// A game with a tab for each player.
pub struct Match {
    pub id: String,
    pub first: Tab,
    pub second: Tab,
}

impl Match {
    pub fn start(first: &Client, second: &Client, changes: Value) -> Self {
        let id = id_in(&first.post("offers", &offer("link", changes))["id"]);
        assert_eq!(accept(second, &id), "done");
        Self::open(first, second, &id)
    }

    fn open(first: &Client, second: &Client, id: &str) -> Self {
        Self { id: id.to_owned(), first: Tab::open(first, id), second: Tab::open(second, id) }
    }

    /// Each move is made by whoever is to act.
    #[track_caller]
    pub fn play(&mut self, moves: &str) {
        for point in fivefold::game::parse_moves(moves).unwrap() {
            self.catch_up();
            let is_first = self.first.game()["prompt"]["seat"] == "first";
            (if is_first { &mut self.first } else { &mut self.second }).play(&point.to_string());
        }
        self.catch_up();
    }

    fn catch_up(&mut self) {
        self.first.catch_up();
        self.second.catch_up();
    }
}

fn at_table(command: Value) -> Value {
    json!({ "kind": "table", "command": command })
}

fn chat(text: &str) -> Value {
    at_table(json!({ "kind": "chat", "text": text }))
}

fn resign(seat: &str) -> Value {
    json!({ "kind": "resign", "seat": seat })
}

fn clock(total: u64) -> Value {
    json!({ "totalMs": total, "incrementMs": 0 })
}

fn wait_until_closed(tab: &mut Tab) {
    while tab.read().is_some() {}
}
