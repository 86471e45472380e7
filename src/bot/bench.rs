//! A fixed search of fixed positions. On one thread, its node count changes only when play does.

use std::io::{self, Write};
use std::time::Duration;

use crate::game::{Game, Rule, Size, parse_moves};
use crate::search::{Config, Limits, Request, Searcher};

pub const DEFAULT_DEPTH: u32 = 14;

const POSITIONS: [(Rule, i64, &str); 12] = [
    (Rule::Freestyle, 15, "c3e4d6g5f7f5"),
    (Rule::Freestyle, 15, "e10i10h11h10e8f8g12"),
    (Rule::Freestyle, 15, "c12e13d10f11b9e9"),
    (Rule::Freestyle, 20, "d15f16c12e13g14e14"),
    (Rule::Freestyle, 20, "j14k14l12m14o16i15"),
    (Rule::Standard, 15, "b7d8c10e6f9e8"),
    (Rule::Standard, 15, "f9i11f11e10g3d8e6"),
    (Rule::Renju, 15, "h8h9j10i9g9i7i8g8"),
    (Rule::Renju, 15, "j12j8j11j10g10i12g9"),
    (Rule::CaroOverline, 15, "h8i9j8i8i7g9"),
    (Rule::Caro, 15, "f5g7e8h6g4g6f6"),
    (Rule::Caro, 15, "l11j10m8k8i12k9"),
];

pub fn run(config: Config, depth: u32) -> io::Result<()> {
    let (mut searcher, mut stdout) = (Searcher::new(config), io::stdout().lock());
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for (rule, side, moves) in POSITIONS {
        let game = Size::square(side).ok().zip(parse_moves(moves).ok());
        let game = game
            .and_then(|(size, moves)| Game::from_moves(rule, size, &moves).ok())
            .expect("the positions are legal");
        let limits = Limits { depth: Some(depth), ..Limits::default() };
        searcher.clear();
        let report = searcher
            .search(&Request { recent: game.moves(), ..Request::new(game.position(), limits) }, &mut |_| {});
        let best = &report.lines[0];
        writeln!(
            stdout,
            "{rule:13} {side} {moves:24} {:3} {:>5} {:>9}",
            best.moves[0], best.score, report.nodes
        )?;
        nodes += report.nodes;
        elapsed += report.elapsed;
    }
    writeln!(stdout, "{nodes} nodes {:.0} nps", nodes as f64 / elapsed.as_secs_f64())
}
