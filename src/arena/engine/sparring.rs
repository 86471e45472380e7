//! Keeps a trial game even. In a decided position an engine answers at once, whatever its limits.

use crate::arena::openings::built_in;
use crate::game::{Point, Position, Rule, Size};
use crate::search::{Config, Limits, Request, Searcher};

const REPLY_NODES: u64 = 3000;

pub fn even_opening(rule: Rule, size: Size) -> Vec<Point> {
    built_in(rule, size).swap_remove(0)
}

/// None if no move is left.
pub fn sound_reply(position: &Position) -> Option<Point> {
    let mut searcher = Searcher::new(Config { hash_bytes: 1 << 20, ..Config::default() });
    let request = Request::new(position, Limits { nodes: Some(REPLY_NODES), ..Limits::default() });
    searcher.search(&request, &mut |_| {}).best_move()
}
