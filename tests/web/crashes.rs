//! Kills the server at random moments while several games are played as fast as it answers.

use std::thread;
use std::time::Duration;

use fastrand::Rng;
use fivefold::game::Size;
use serde_json::{Value, json};

use crate::server::Server;
use crate::tab::{Tab, place};

const GAMES_AT_ONCE: usize = 3;

struct Table {
    id: String,
    /// The moves that the server has acknowledged.
    moves: String,
    /// The id, the command and the point of a move that got no answer.
    unanswered: Option<(String, Value, String)>,
    rng: Rng,
}

impl Table {
    fn new(server: &Server, seed: u64) -> Self {
        let id = server.new_game("standard", json!({ "limit": { "totalMs": 3_600_000, "incrementMs": 0 } }));
        Self { id, moves: String::new(), unanswered: None, rng: Rng::with_seed(seed) }
    }

    /// Sends the open move, or else a new one. False if the server has gone or the game is over.
    fn play(&mut self, tab: &mut Tab) -> bool {
        if self.unanswered.is_none() && tab.result().is_null() {
            let stones = tab.game()["board"]["stones"].as_array().unwrap();
            let points = Size::STANDARD.points().map(|point| point.to_string());
            let free: Vec<_> =
                points.filter(|point| stones.iter().all(|it| it["point"] != **point)).collect();
            let point = self.rng.choice(free).unwrap();
            self.unanswered = Some((self.rng.u64(..).to_string(), tab.action(place(&point)), point));
        }
        let Some((id, command, point)) = &self.unanswered else { return false };
        let Some(answer) = tab.send_as(id, command) else { return false };
        assert_eq!(answer["kind"], "done", "{answer}");
        self.moves += point;
        self.unanswered = None;
        assert_eq!(tab.moves(), self.moves);
        true
    }

    /// Connects again as the page does, and checks that the game has just the moves that were made.
    fn rejoin(&mut self, server: &Server) -> Tab {
        let mut tab = Tab::open(server, &self.id);
        assert!(tab.moves().starts_with(&self.moves), "{} lost moves of {}", tab.moves(), self.moves);
        self.play(&mut tab);
        assert_eq!(tab.moves(), self.moves);
        tab
    }
}

/// Gives the number of acknowledged moves, and of moves that a kill left unanswered.
fn survive(kills: usize) -> (usize, usize) {
    let (mut server, mut rng) = (Server::start(), Rng::with_seed(15));
    let mut tables: Vec<_> = (0..GAMES_AT_ONCE).map(|_| Table::new(&server, rng.u64(..))).collect();
    let (mut acknowledged, mut cut_off) = (0, 0);
    for _ in 0..kills {
        let mut tabs = Vec::new();
        for table in &mut tables {
            let mut tab = table.rejoin(&server);
            if !tab.result().is_null() {
                *table = Table::new(&server, rng.u64(..));
                tab = table.rejoin(&server);
            }
            tabs.push(tab);
        }
        thread::scope(|scope| {
            let play_on =
                |(table, mut tab): (&mut Table, Tab)| (0..).take_while(|_| table.play(&mut tab)).count();
            let players: Vec<_> =
                tables.iter_mut().zip(tabs).map(|seated| scope.spawn(move || play_on(seated))).collect();
            thread::sleep(Duration::from_micros(rng.u64(..100_000)));
            server.kill();
            acknowledged += players.into_iter().map(|player| player.join().unwrap()).sum::<usize>();
        });
        cut_off += tables.iter().filter(|table| table.unanswered.is_some()).count();
        server.restart();
    }
    tables.iter_mut().for_each(|table| drop(table.rejoin(&server)));
    (acknowledged, cut_off)
}

#[test]
fn a_killed_server_loses_no_acknowledged_move() {
    let (_, cut_off) = survive(8);
    assert!(cut_off > 0);
}

#[test]
#[ignore = "the long form of the test above"]
fn a_hundred_kills() {
    let (acknowledged, cut_off) = survive(100);
    println!("100 kills: {acknowledged} moves acknowledged, {cut_off} cut off and sent again, none lost");
}
