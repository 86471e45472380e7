//! Thinks on the opponent's time. The gain is what it leaves in the hash table.

use crate::game::{Game, Point, Position};
use crate::search::{Handle, Limits, Request, Searcher};

pub struct Ponder {
    /// After the reply that we expect, if there is one, and then just after our move.
    games: Vec<Game>,
    draw_at_stones: Option<usize>,
}

impl Ponder {
    /// `line` is our move in `position`, and the play expected after it. `None` if that move ends the game.
    pub fn after(position: &Position, line: &[Point], draw_at_stones: Option<usize>) -> Option<Self> {
        let (mut game, mut games) = (Game::from_position(position.clone()), Vec::new());
        for &point in line.iter().take(2) {
            game.play(point).ok()?;
            let is_drawn = draw_at_stones.is_some_and(|limit| game.position().grid.stone_count() >= limit);
            if game.outcome().is_some() || is_drawn {
                break;
            }
            games.insert(0, game.clone());
        }
        (!games.is_empty()).then_some(Self { games, draw_at_stones })
    }

    /// Searches until the handle is raised. If the expected reply leads to a certain result before
    /// that, it turns to the other replies.
    pub fn run(&self, searcher: &mut Searcher, handle: &Handle) {
        for game in self.games.iter().take_while(|_| !handle.is_stopped()) {
            let request = Request {
                recent: game.moves(),
                handle: handle.clone(),
                draw_at_stones: self.draw_at_stones,
                ..Request::new(game.position(), Limits::default())
            };
            let report = searcher.search(&request, &mut |_| {});
            log::info!("pondered {:?} to depth {}, {} nodes", game.moves(), report.depth, report.nodes);
        }
    }
}
