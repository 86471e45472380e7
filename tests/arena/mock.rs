//! A scripted engine, compiled on its own by the tests. Its arguments are `key=value` pairs.
//!
//! It plays at random, by a hash of the position, or with `style=row` builds a line. With
//! `style=wise` it makes and blocks fives. With `template=1` it clears its board only on RESTART.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};
use std::time::{Duration, Instant};
use std::{env, process, thread};

type Point = (usize, usize);

#[derive(Default)]
struct Mock {
    options: HashMap<String, String>,
    width: usize,
    /// 0 for empty, 1 for ours, 2 for the opponent's.
    cells: Vec<u8>,
    hash: u64,
    moves: u32,
    moved: Option<Instant>,
}

impl Mock {
    fn get(&self, key: &str) -> Option<&str> {
        self.options.get(key).map(String::as_str)
    }

    fn number(&self, key: &str) -> u64 {
        self.get(key).map_or(0, |value| value.parse().unwrap())
    }

    fn pause(&self, key: &str) {
        if self.get(key).is_some() {
            thread::sleep(Duration::from_millis(self.number(key)));
        }
    }

    /// With `once=FILE`, only the first fault among all processes happens.
    fn may_misbehave(&self) -> bool {
        self.get("once").is_none_or(|marker| File::create_new(marker).is_ok())
    }

    fn say(&self, line: &str) {
        let text = format!("{line}{}", self.get("eol").unwrap_or("\n"));
        for piece in text.as_bytes().chunks(if self.get("drip").is_some() { 2 } else { usize::MAX }) {
            io::stdout().write_all(piece).and_then(|()| io::stdout().flush()).unwrap();
            self.pause("drip");
        }
    }

    fn start(&mut self, size: &str) {
        let (width, height) = size.split_once(',').unwrap_or((size, size));
        self.width = width.parse().unwrap();
        self.cells.resize(self.width * height.parse::<usize>().unwrap(), 0);
        self.clear(false);
        self.pause("start-sleep");
        match self.get("fault") {
            Some("deaf") if self.may_misbehave() => {}
            _ => self.say(self.get("start").unwrap_or("OK")),
        }
    }

    fn clear(&mut self, is_restart: bool) {
        if is_restart || self.get("template").is_none() {
            self.cells.fill(0);
        }
        (self.hash, self.moves) = (self.number("seed"), 0);
    }

    fn five_for(&self, owner: u8) -> Option<usize> {
        let width = self.width as isize;
        let owns = |x: isize, y: isize| {
            (0..width).contains(&x) && y >= 0 && self.cells.get((y * width + x) as usize) == Some(&owner)
        };
        (0..self.cells.len()).filter(|&index| self.cells[index] == 0).find(|&index| {
            let (x, y) = (index as isize % width, index as isize / width);
            let run = |dx: isize, dy: isize| (1..).take_while(|n| owns(x + n * dx, y + n * dy)).count();
            [(1, 0), (0, 1), (1, 1), (1, -1)].iter().any(|&(dx, dy)| run(dx, dy) + run(-dx, -dy) >= 4)
        })
    }

    fn put(&mut self, (x, y): Point, owner: u8) {
        self.cells[y * self.width + x] = owner;
        self.hash =
            (self.hash ^ (y * self.width + x + 1) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }

    fn choose(&mut self) -> String {
        let count = self.cells.len();
        let first = if self.get("style") == Some("row") { 0 } else { self.hash as usize % count };
        let index = (first..count).chain(0..first).find(|&index| self.cells[index] == 0).unwrap();
        let is_wise = self.get("style") == Some("wise");
        let index =
            [1, 2].iter().filter(|_| is_wise).find_map(|&owner| self.five_for(owner)).unwrap_or(index);
        let (x, y) = (index % self.width, index / self.width);
        self.put((x, y), 1);
        format!("{x},{y}")
    }

    fn think(&mut self) {
        let busy = Duration::from_millis(self.number("busy"));
        assert!(self.moved.is_none_or(|moved| moved.elapsed() >= busy), "asked too soon");
        self.moves += 1;
        self.pause("sleep");
        self.get("say").into_iter().flat_map(str::lines).for_each(|line| self.say(line));
        if self.moves == 2 && self.misbehave() {
            return;
        }
        let point = self.choose();
        self.moved = Some(Instant::now());
        self.say(&format!("{}{point}", self.get("prefix").unwrap_or("")));
    }

    fn misbehave(&self) -> bool {
        match self.get("fault") {
            None | Some("deaf" | "no-restart") => return false,
            Some(_) if !self.may_misbehave() => return false,
            Some("exit") => {
                eprintln!("{}", self.get("last-words").unwrap_or("giving up"));
                process::exit(3)
            }
            Some("silent") => {}
            Some("chatter") => loop {
                self.say("MESSAGE still thinking");
                thread::sleep(Duration::from_millis(1));
            },
            Some("flood") => loop {
                self.say(&format!("MESSAGE {:9999}.", ""));
            },
            Some("stderr") => (0..200).for_each(|_| io::stderr().write_all(&[b'x'; 1000]).unwrap()),
            Some("occupied") => {
                let index = self.cells.iter().position(|&owner| owner != 0).unwrap();
                self.say(&format!("{},{}", index % self.width, index / self.width));
            }
            Some(reply) => self.say(reply),
        }
        true
    }

    /// `after3` and `after5` give the number of stones to add; 0 is SWAP.
    fn negotiate(&mut self, shown: usize) {
        let count = if shown == 0 { 3 } else { self.number(&format!("after{shown}")) };
        let points: Vec<String> = (0..count).map(|_| self.choose()).collect();
        self.say(&if count == 0 { "SWAP".to_owned() } else { points.join(" ") });
    }

    fn read_board(&mut self, lines: &mut impl Iterator<Item = String>) -> usize {
        if self.get("template").is_none() {
            self.cells.fill(0);
        }
        let stones = lines.take_while(|line| line != "DONE").map(|line| numbers(&line));
        stones.map(|stone| self.put((stone[0], stone[1]), *stone.get(2).unwrap_or(&2) as u8)).count()
    }
}

fn numbers(text: &str) -> Vec<usize> {
    text.split(',').map(|number| number.parse().unwrap()).collect()
}

fn main() {
    let pair = |argument: String| argument.split_once('=').map(|(key, value)| (key.into(), value.into()));
    let mut mock = Mock { options: env::args().filter_map(pair).collect(), ..Mock::default() };
    let _ballast = std::hint::black_box(vec![1u8; (mock.number("mebibytes") << 20) as usize]);
    let mut log = mock.get("log").map(|path| File::options().create(true).append(true).open(path).unwrap());
    let mut note =
        |line: &str| log.iter_mut().for_each(|log| log.write_all(format!("{line}\n").as_bytes()).unwrap());
    note(&format!("launched {}", process::id()));
    let mut lines = io::stdin().lines().map(Result::unwrap).inspect(|line| note(line));
    while let Some(line) = lines.next() {
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("START" | "RECTSTART", size) => mock.start(size),
            ("RESTART", _) if mock.get("fault") != Some("no-restart") => {
                mock.clear(true);
                mock.say("OK");
            }
            ("ABOUT", _) => mock.say(r#"name="mock", version="1""#),
            ("INFO", "misspelt 1") => mock.say("ERROR unknown key"),
            ("INFO", setting) if mock.get("unknown").is_some_and(|key| setting.starts_with(key)) => {
                mock.say("UNKNOWN unrecognized command")
            }
            ("INFO", _) => {}
            ("PLAY", point) => mock.say(point),
            ("BEGIN", _) => mock.think(),
            ("TURN", point) => {
                let point = numbers(point);
                mock.put((point[0], point[1]), 2);
                mock.think();
            }
            ("BOARD", _) => {
                mock.read_board(&mut lines);
                if mock.get("skips-stones").is_some() {
                    mock.cells.fill(0);
                }
                mock.think();
            }
            ("SWAP2BOARD", _) => {
                let shown = mock.read_board(&mut lines);
                mock.negotiate(shown);
            }
            ("END", _) if mock.get("stays").is_none() => return,
            _ => mock.say("UNKNOWN command"),
        }
    }
}
