//! Many rated games at once: how fast their moves arrive, and what survives SIGKILL.
//!
//! `LOAD_GAMES=1000 LOAD_SECONDS=300 cargo test --release --test web under_load -- --ignored --nocapture`

use std::net::TcpStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use fastrand::Rng;
use fivefold::game::{Point, Size, format_moves};
use serde_json::json;
use tungstenite::{Message, WebSocket};

use super::*;

type Socket = WebSocket<TcpStream>;

/// Moves that fill the board with no five.
fn script() -> Vec<Point> {
    let (black, white): (Vec<_>, Vec<_>) =
        Size::STANDARD.points().partition(|at| (at.x() / 2 + at.y()) % 2 == 0);
    black.into_iter().zip(white).flat_map(<[Point; 2]>::from).collect()
}

struct Played {
    id: String,
    /// The moves that the server has acknowledged, and then the resignation.
    acknowledged: usize,
    /// After this many moves, the side to move resigns.
    length: usize,
}

/// Two people who play one game after another, each with the two sockets that a page keeps open.
struct Pair {
    people: [Client; 2],
    games: Vec<Played>,
    lengths: std::ops::Range<usize>,
    pace: Duration,
    /// When each move was sent, and how long it took to reach the opponent.
    delays: Vec<(Instant, Duration)>,
    /// How often the server was lost.
    breaks: usize,
    rng: Rng,
}

impl Pair {
    fn run(&mut self, is_over: &AtomicBool) {
        while self.play(is_over).is_none() {
            self.breaks += 1;
            thread::sleep(Duration::from_millis(50));
        }
    }

    /// `None` if the server was lost.
    fn play(&mut self, is_over: &AtomicBool) -> Option<()> {
        let mut lobbies = [self.people[0].socket("lobby/socket")?, self.people[1].socket("lobby/socket")?];
        let mine: Value = serde_json::from_str(&read_until(&mut lobbies[0], "mine")?).unwrap();
        lobbies.iter().for_each(|lobby| lobby.get_ref().set_nonblocking(true).unwrap());
        // The answer to accepting an offer may have been lost.
        if let Some(id) =
            mine["playing"].as_str().filter(|id| self.games.last().is_none_or(|last| last.id != *id))
        {
            self.begin(id.to_owned());
        }
        loop {
            if self.games.last().is_some_and(|game| game.acknowledged <= game.length) {
                self.play_game(&mut lobbies, is_over)?;
            }
            if is_over.load(Ordering::Relaxed) {
                return Some(());
            }
            let terms = offer("lobby", json!({ "rated": true, "limit": clock(3_600_000) }));
            let made = self.people[0].try_send("POST /api/offers", terms.to_string())?;
            let id = serde_json::from_slice::<Value>(&made.body).ok()?["id"].as_str()?.to_owned();
            self.people[1]
                .try_send(&format!("POST /api/offers/{id}/accept"), "")
                .filter(|it| it.status == 200)?;
            self.begin(id);
        }
    }

    fn begin(&mut self, id: String) {
        self.games.push(Played { id, acknowledged: 0, length: self.rng.usize(self.lengths.clone()) });
    }

    fn play_game(&mut self, lobbies: &mut [Socket; 2], is_over: &AtomicBool) -> Option<()> {
        let (game, script) = (self.games.last_mut().unwrap(), script());
        let route = format!("entries/{}/socket", game.id);
        let mut tabs = [self.people[0].socket(&route)?, self.people[1].socket(&route)?];
        let shown: Value = serde_json::from_str(&read_until(&mut tabs[0], "snapshot")?).unwrap();
        let version = shown["game"]["version"].as_u64().unwrap() as usize;
        assert!(version == game.acknowledged || version == game.acknowledged + 1, "{} lost a move", game.id);

        let mut due = Instant::now() + self.pace.mul_f64(self.rng.f64());
        while game.acknowledged <= game.length && !is_over.load(Ordering::Relaxed) {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            due += self.pace;
            let (number, mover) = (game.acknowledged, game.acknowledged % 2);
            let command = match number == game.length {
                true => resign(["first", "second"][mover]),
                false => {
                    json!({ "kind": "act", "version": number, "action": { "kind": "place", "point": script[number] } })
                }
            };
            // A move that got no answer is sent again under the same id, as the page does.
            let sent = Instant::now();
            tabs[mover]
                .send(Message::text(json!({ "id": number.to_string(), "command": command }).to_string()))
                .ok()?;
            if number >= version {
                read_until(&mut tabs[1 - mover], &format!(r#""game":{{"version":{},"#, number + 1))?;
                self.delays.push((sent, sent.elapsed()));
            }
            read_until(&mut tabs[mover], r#"{"kind":"done""#)?;
            game.acknowledged += 1;
            // Reading answers the server's pings.
            lobbies.iter_mut().for_each(|lobby| while lobby.read().is_ok() {});
        }
        Some(())
    }

    /// Gives the number of acknowledged moves.
    fn check(&self, number: usize) -> usize {
        let mut finished = 0;
        let mut moves = 0;
        for game in &self.games {
            let stored = self.people[0].export(&game.id, "format=txt").text();
            let count = game.acknowledged.min(game.length);
            assert!(
                count == 0 || stored.starts_with(&format_moves(&script()[..count])),
                "{}: {stored}",
                game.id
            );
            finished += usize::from(!Tab::open(&self.people[0], &game.id).result().is_null());
            moves += count;
        }
        assert!(finished + 1 >= self.games.len());
        let expected = self.games[..finished].iter().fold(Default::default(), rated_by_the_book);
        for (seat, expected) in [expected.0, expected.1].into_iter().enumerate().filter(|_| finished > 0) {
            let standing = &self.people[0].get(&format!("users/p{}", 2 * number + seat)).json()["ratings"][0];
            assert_eq!(standing["history"].as_array().unwrap().len(), finished);
            let rating = standing["rating"]["rating"].as_f64().unwrap();
            assert!(
                (rating - expected.rating).abs() <= 1.0,
                "{rating} is not {expected:?}: a game was not rated once"
            );
        }
        moves
    }
}

type Ratings = (skillratings::glicko2::Glicko2Rating, skillratings::glicko2::Glicko2Rating);

fn rated_by_the_book((first, second): Ratings, game: &Played) -> Ratings {
    use skillratings::{Outcomes, glicko2};
    let outcome = if game.length.is_multiple_of(2) { Outcomes::LOSS } else { Outcomes::WIN };
    glicko2::glicko2(&first, &second, &outcome, &glicko2::Glicko2Config::new())
}

/// Searches the text without parsing it, since this shares the processor with the server.
fn read_until(socket: &mut Socket, wanted: &str) -> Option<String> {
    loop {
        let Message::Text(text) = socket.read().ok()? else { continue };
        assert!(!text.starts_with(r#"{"kind":"refused""#), "{text}");
        if text.contains(wanted) {
            return Some(text.to_string());
        }
    }
}

fn pairs(server: &Server, count: usize, lengths: std::ops::Range<usize>, pace: Duration) -> Vec<Pair> {
    let names: Vec<_> = (0..2 * count).map(|number| format!("p{number}")).collect();
    let pair = |(number, people): (usize, &[Client])| {
        // As the proxy would name them: each pair is at an address of its own.
        let address = format!("x-forwarded-for: 2001:db8:{number:x}::1");
        let people = [0, 1].map(|seat| people[seat].with(address.clone()));
        let (lengths, rng) = (lengths.clone(), Rng::with_seed(number as u64));
        Pair { people, games: Vec::new(), lengths, pace, delays: Vec::new(), breaks: 0, rng }
    };
    seed_users(server, &names).chunks(2).enumerate().map(pair).collect()
}

/// Lets the pairs play while `meanwhile` runs. Gives the number of acknowledged moves, all of them checked.
fn play_during(pairs: &mut [Pair], arrival_gap: Duration, meanwhile: impl FnOnce()) -> usize {
    struct EndsAll<'a>(&'a AtomicBool);
    impl Drop for EndsAll<'_> {
        fn drop(&mut self) {
            self.0.store(true, Ordering::Relaxed);
        }
    }
    let is_over = &AtomicBool::new(false);
    thread::scope(|scope| {
        let _end = EndsAll(is_over);
        for pair in pairs.iter_mut() {
            thread::Builder::new()
                .stack_size(256 << 10)
                .spawn_scoped(scope, move || pair.run(is_over))
                .unwrap();
            thread::sleep(arrival_gap);
        }
        meanwhile();
    });
    pairs.iter().enumerate().map(|(number, pair)| pair.check(number)).sum()
}

fn survive(kills: usize, games: usize) {
    let (mut server, mut rng) = (start(), Rng::with_seed(18));
    let mut pairs = pairs(&server, games, 2..12, Duration::from_millis(30));
    let moves = play_during(&mut pairs, Duration::ZERO, || {
        let changes = |server: &Server| {
            database(server).query_row("SELECT count(*) FROM changes", [], |row| row.get(0))
        };
        for _ in 0..kills {
            // The load must be back before the next kill.
            let (before, started): (u32, _) = (changes(&server).unwrap(), Instant::now());
            while changes(&server).unwrap() < before + 3 * games as u32 {
                assert!(started.elapsed() < Duration::from_secs(120), "the games do not go on");
                thread::sleep(Duration::from_millis(20));
            }
            thread::sleep(Duration::from_micros(rng.u64(..100_000)));
            server.restart();
        }
    });
    let games: usize = pairs.iter().map(|pair| pair.games.len()).sum();
    assert!(games > pairs.len());
    println!(
        "{kills} kills, {} games at once: {games} games, {moves} acknowledged moves, none lost, none rated twice",
        pairs.len()
    );
}

#[test]
fn a_killed_site_loses_no_move_and_rates_each_game_once() {
    survive(5, 4);
}

#[test]
#[ignore = "the long form of the test above"]
fn fifty_kills() {
    survive(50, 40);
}

#[test]
#[ignore = "a benchmark"]
fn under_load() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (games, time) = (setting("LOAD_GAMES", 100), Duration::from_secs(setting("LOAD_SECONDS", 20)));
    let server = start();
    let mut pairs = pairs(&server, games as usize, 20..100, Duration::from_secs(1));
    let (mut started, mut cpu, mut peak) = (Instant::now(), Duration::ZERO, None);
    let moves = play_during(&mut pairs, Duration::from_millis(10), || {
        thread::sleep(Duration::from_secs(2));
        (started, cpu) = (Instant::now(), server.cpu_time());
        thread::sleep(time);
        (cpu, peak) = (server.cpu_time() - cpu, server.peak_mib());
    });
    let timed = pairs
        .iter()
        .flat_map(|pair| &pair.delays)
        .filter(|(sent, _)| (started..started + time).contains(sent));
    let mut delays: Vec<_> = timed.map(|&(_, delay)| delay).collect();
    delays.sort();
    let [median, p99, worst] = [50, 99, 100].map(|percent| delays[(delays.len() - 1) * percent / 100]);
    println!(
        "{games} games for {time:?}: {:.0} moves a second, median {median:.1?}, p99 {p99:.1?}, worst {worst:.1?}; \
         server {:.0}% of a core, peak {} MiB; {} lost connections; all {moves} acknowledged moves are stored",
        delays.len() as f64 / time.as_secs_f64(),
        100.0 * cpu.div_duration_f64(time),
        peak.unwrap_or(0),
        pairs.iter().map(|pair| pair.breaks).sum::<usize>(),
    );
}
