//! Wins that a short search announces, played out against a far longer one.

use fivefold::game::{Game, Rule, Size, parse_moves};
use fivefold::search::{Config, Limits, Line, Request, Searcher};
use fivefold::train::selfplay::{Contestant, SelfPlay};

const ANNOUNCING_NODES: u64 = 2_000;
const PLAYING_NODES: u64 = 50_000;

fn nodes(count: u64) -> Limits {
    Limits { nodes: Some(count), ..Limits::default() }
}

fn searcher() -> Searcher {
    Searcher::new(Config { hash_bytes: 4 << 20, ..Config::default() })
}

fn best_line(searcher: &mut Searcher, game: &Game, node_count: u64) -> Line {
    let request = Request { recent: game.moves(), ..Request::new(game.position(), nodes(node_count)) };
    searcher.search(&request, &mut |_| {}).lines.remove(0)
}

/// Follows a game of self-play to its first announced win, and gives that win's line.
fn first_announcement(attacker: &mut Searcher, rule: Rule, seed: u64) -> Option<(Game, Line)> {
    let selfplay = SelfPlay { limits: nodes(300), rule: Some(rule), size: Some(Size::STANDARD) };
    let played = selfplay.play_games(&Contestant::new(Default::default()), seed, 1).remove(0);
    let mut game = Game::from_moves(rule, played.size, &played.opening).unwrap();
    for searched in &played.moves {
        if searched.score.win_chance() > 0.8 {
            let line = best_line(attacker, &game, ANNOUNCING_NODES);
            if line.score.is_win() {
                return Some((game, line));
            }
        }
        game.play(searched.played).ok()?;
    }
    None
}

/// Plays out an announced win, and describes it if it took longer than announced.
fn lateness(attacker: &mut Searcher, mut game: Game, line: &Line) -> Option<String> {
    let (start, winner, rule) = (game.moves().len(), game.position().to_move, game.position().rule);
    let mut defender = searcher();
    game.play(line.moves[0]).unwrap();
    while game.outcome().is_none() {
        let mover = if game.position().to_move == winner { &mut *attacker } else { &mut defender };
        game.play(best_line(mover, &game, PLAYING_NODES).moves[0]).unwrap();
    }
    let moves: String = game.moves().iter().map(ToString::to_string).collect();
    assert_eq!(game.outcome().unwrap().winner(), Some(winner), "{rule} {moves} after {start}");
    let taken = (game.moves().len() - start) as u32;
    let is_late = taken > line.score.plies_to_win().unwrap();
    is_late.then(|| format!("{rule} {moves}: {} after {start} stones took {taken}", line.score))
}

/// Plays out this many wins, under each rule in turn. Describes those that took longer than announced.
fn late_wins(count: usize) -> Vec<String> {
    let (mut late, mut found) = (Vec::new(), 0);
    for seed in 0.. {
        if found == count {
            break;
        }
        let rule = Rule::ALL[found % Rule::ALL.len()];
        let mut attacker = searcher();
        let Some((game, line)) = first_announcement(&mut attacker, rule, seed) else { continue };
        found += 1;

        late.extend(lateness(&mut attacker, game, &line));
    }
    late
}

#[test]
fn announced_wins_come_in_time() {
    assert_eq!(late_wins(25), Vec::<String>::new());
}

#[test]
fn a_caro_win_goes_on_by_the_block_that_it_was_counted_with() {
    // White's four at c4 can be blocked at b3 or a2. Both win, but a2 takes two plies more.
    let moves = parse_moves("a5d2i7d5d4e4f3e6e5f7g8f6d6f5f4c7d7g6h7d9e8c6c8f9f8d8h8j8g9c4").unwrap();
    let mut attacker = searcher();
    let [announced, later] = [28, 30].map(|stones| {
        let game = Game::from_moves(Rule::CaroOverline, Size::STANDARD, &moves[..stones]).unwrap();
        best_line(&mut attacker, &game, PLAYING_NODES).score.plies_to_win().unwrap()
    });
    assert!(later + 2 <= announced, "{announced}, then {later}");
}

#[test]
#[ignore = "a measurement of some minutes"]
fn many_announced_wins_come_in_time() {
    assert_eq!(late_wins(1_500), Vec::<String>::new());
}
