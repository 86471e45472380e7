//! Files that Fivefold 0.1.0 wrote open as they did, although their SGF has `aa` at the bottom left.

use std::time::Duration;

use fivefold::game::{Rule, Setup, Side};
use fivefold::record::{self, GameRecord, NodeId, StatedResult};
use fivefold::round::Reason;

use crate::support::*;

#[test]
fn a_tournaments_game_opens_as_it_did() {
    let (sgf, psq) = (game(fixture("release.sgf")), game(fixture("release.psq")));
    assert!(moves(&sgf).starts_with("j13 m10 k12 "));
    assert_eq!((moves(&sgf), sgf.set_opening_length()), (moves(&psq), 3));
    for game in [&sgf, &psq] {
        assert_eq!((game.rule, game.info.result.unwrap().winner), (Some(Rule::Standard), Some(Side::Black)));
    }
    assert_eq!(sgf.info.result_details.as_deref(), Some("black made five"));
}

fn exported_by_the_board() -> Vec<GameRecord> {
    let collection = read(fixture("release-board.sgf"));
    assert_eq!(warnings(&collection), "");
    collection.games.into_iter().map(Result::unwrap).collect()
}

#[test]
fn the_boards_games_open_as_they_did() {
    let [set_up, corners] = &exported_by_the_board()[..] else { panic!("the file has two games") };
    let start = Setup { black: points("a1b2"), white: points("l9"), to_move: Side::White };
    assert_eq!(Setup::of(&set_up.position_at(NodeId::ROOT)), start);
    assert_eq!((moves(set_up), set_up.size.to_string()), ("c7 k2".into(), "12x9".into()));
    assert_eq!(set_up.tree.time(node(set_up, 1)), Some(Duration::from_millis(1500)));
    assert_eq!(set_up.info.black.as_deref(), Some("李] \\ (;"));
    assert_eq!(set_up.info.result, Some(StatedResult { winner: Some(Side::White), reason: Reason::Time }));
    assert_eq!(moves(corners), "t20 a1 t1");
    assert_eq!(corners.info.result.unwrap().reason, Reason::Resignation);
}

#[test]
fn old_and_new_games_can_share_a_file() {
    let old = exported_by_the_board();
    let saved_again: String = old.iter().map(record::to_sgf).collect();
    let joined = read(saved_again + &fixture_text("release-board.sgf"));
    assert_eq!(Vec::from_iter(joined.games.into_iter().flatten()), [old.clone(), old].concat());
}
