//! The search allocates for its set-up and its reports, never for a node.

use fivefold::game::Rule;
use fivefold::search::{Config, Limits, Request, Searcher};

use crate::support::game;

#[test]
fn allocations_do_not_grow_with_the_nodes() {
    for rule in Rule::ALL {
        let game = game(rule, "c3e4d6g5");
        let request = Request::new(game.position(), Limits { nodes: Some(100_000), ..Limits::default() });
        let mut searcher = Searcher::new(Config::default());
        searcher.search(
            &Request::new(game.position(), Limits { nodes: Some(1), ..Limits::default() }),
            &mut |_| {},
        );
        let mut depth = 0;
        let allocations =
            allocation_counter::measure(|| depth = searcher.search(&request, &mut |_| {}).depth);
        assert!(allocations.count_total < 20 + 6 * u64::from(depth), "{allocations:?} in {depth} iterations");
    }
}
