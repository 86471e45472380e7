//! What a page does on an entry's socket.

use std::net::TcpStream;
use std::time::{Duration, Instant};

use fivefold::game::parse_moves;
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::client::Client;
use crate::server::joined;

const PATIENCE: Duration = Duration::from_secs(120);

pub struct Tab {
    socket: WebSocket<TcpStream>,
    /// The latest snapshot.
    pub shown: Value,
    /// At a table, the latest word on this tab's seat and chat.
    pub place: Value,
    /// The codes of the refusals that answered no command.
    pub refusals: Vec<Value>,
}

impl Tab {
    pub fn open(client: &Client, id: &str) -> Self {
        Self::open_at(client, id, "")
    }

    pub fn open_at(client: &Client, id: &str, query: &str) -> Self {
        let mut tab = Self::connect(client, id, query);
        let first = tab.wait_for(|message| message["kind"] != "place");
        assert_eq!(first["kind"], "snapshot", "{first}");
        tab
    }

    pub fn connect(client: &Client, id: &str, query: &str) -> Self {
        Self::on(client, &format!("entries/{id}/socket?{query}"))
    }

    pub fn on(client: &Client, route: &str) -> Self {
        Self {
            socket: client.socket(route).expect("a socket"),
            shown: Value::Null,
            place: Value::Null,
            refusals: Vec::new(),
        }
    }

    /// The next message but a beat. `None` if the server has gone.
    pub fn read(&mut self) -> Option<Value> {
        let started = Instant::now();
        loop {
            assert!(started.elapsed() < PATIENCE, "nothing came after {}", self.shown);
            let Message::Text(text) = self.socket.read().ok()? else { continue };
            let message: Value = serde_json::from_str(&text).unwrap();
            if message["kind"] == "snapshot" {
                self.shown = message.clone();
            } else if message["kind"] == "place" {
                self.place = message.clone();
            } else if message["kind"] == "refused" && message["id"].is_null() {
                self.refusals.push(message["refusal"]["code"].clone());
            }
            if message["kind"] != "beat" {
                return Some(message);
            }
        }
    }

    pub fn wait_for(&mut self, is_it: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.read().expect("the socket is open");
            if is_it(&message) {
                return message;
            }
        }
    }

    pub fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        while !holds(self) {
            self.read().expect("the socket is open");
        }
    }

    /// Sends a command, and gives its answer. `None` if the server has gone.
    pub fn send_as(&mut self, id: &str, command: &Value) -> Option<Value> {
        self.socket.send(Message::text(json!({ "id": id, "command": command }).to_string())).ok()?;
        std::iter::from_fn(|| self.read()).find(|message| message["id"] == id)
    }

    /// Gives `done`, or the code of the refusal.
    pub fn attempt(&mut self, command: Value) -> String {
        let answer = self.send_as(&fastrand::u64(..).to_string(), &command).expect("the socket is open");
        answer["refusal"]["code"].as_str().unwrap_or("done").to_owned()
    }

    #[track_caller]
    pub fn order(&mut self, command: Value) {
        assert_eq!(self.attempt(command.clone()), "done", "{command}");
    }

    /// A command for the game as this tab shows it.
    pub fn command(&self, kind: &str) -> Value {
        json!({ "kind": kind, "version": self.game()["version"] })
    }

    pub fn action(&self, action: Value) -> Value {
        json!({ "kind": "act", "version": self.game()["version"], "action": action })
    }

    pub fn act(&mut self, action: Value) -> String {
        self.attempt(self.action(action))
    }

    #[track_caller]
    pub fn play(&mut self, moves: &str) {
        for point in parse_moves(moves).unwrap() {
            assert_eq!(self.act(place(point)), "done", "{point}");
        }
    }

    pub fn edit(&mut self, edit: Value) -> String {
        self.attempt(json!({ "kind": "edit", "edit": edit }))
    }

    /// Adds moves in study from the cursor, and gives the last one's node.
    #[track_caller]
    pub fn explore(&mut self, moves: &str) -> Value {
        for point in parse_moves(moves).unwrap() {
            assert_eq!(
                self.edit(json!({ "kind": "add", "node": self.study()["node"], "move": point })),
                "done"
            );
        }
        self.study()["node"].clone()
    }

    #[track_caller]
    pub fn look(&mut self, node: &Value) {
        self.order(json!({ "kind": "look", "node": node }));
    }

    /// Makes sure that all that was sent so far has been read.
    pub fn catch_up(&mut self) {
        self.order(json!({ "kind": "analyse", "on": false }));
    }

    pub fn game(&self) -> &Value {
        &self.shown["game"]
    }

    pub fn table(&self) -> &Value {
        &self.shown["table"]
    }

    pub fn study(&self) -> &Value {
        &self.shown["study"]
    }

    pub fn result(&self) -> &Value {
        &self.shown["summary"]["result"]
    }

    /// The game's, or those of a study's main line.
    pub fn moves(&self) -> String {
        joined(&self.shown["summary"]["line"]["moves"])
    }

    pub fn clock(&self, seat: &str) -> u64 {
        self.game()[seat]["clockMs"].as_u64().unwrap()
    }
}

pub fn place(point: impl ToString) -> Value {
    json!({ "kind": "place", "point": point.to_string() })
}
