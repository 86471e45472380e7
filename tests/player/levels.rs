use fastrand::Rng;
use fivefold::game::{Game, Outcome, Point, Rule, Side, Size, parse_moves};
use fivefold::player::{Computer, Level, fallback};
use fivefold::search::{Config, Handle, Limits, Request, Searcher};

use crate::nodes;

/// Plays on, black's level first, until the game ends or has `longest` moves.
fn play_out(mut game: Game, levels: [Level; 2], budget: Limits, longest: usize, rng: &mut Rng) -> Game {
    let mut players = levels.map(|level| Computer::new(level, rng.fork()));
    while game.outcome().is_none() && game.moves().len() < longest {
        let point = players[game.position().to_move.index()].choose(&game, budget, &Handle::default());
        game.play(point).unwrap();
    }
    game
}

#[test]
fn every_level_plays_legally_under_every_rule() {
    let mut rng = Rng::with_seed(1);
    let size = Size::square(9).unwrap();
    for (rule, level) in Rule::ALL.into_iter().flat_map(|rule| Level::all().map(move |level| (rule, level))) {
        let game = play_out(Game::new(rule, size), [level; 2], nodes(500), size.area(), &mut rng);
        assert!(rule != Rule::Renju || game.moves()[0] == size.centre());
        if let Some(Outcome::Foul(_)) = game.outcome() {
            let mut before = game.clone();
            before.undo();
            assert_eq!(before.position().legal_moves().count(), 0, "level {level} fouled needlessly");
        }
    }
}

#[test]
fn the_weakest_level_sometimes_misses_a_three_but_never_strays() {
    let game =
        Game::from_moves(Rule::Freestyle, Size::STANDARD, &parse_moves("h8h9i9i8j10").unwrap()).unwrap();
    let mut computer = Computer::new(Level::all().next().unwrap(), Rng::with_seed(2));
    let replies: Vec<Point> =
        (0..200).map(|_| computer.choose(&game, nodes(1), &Handle::default())).collect();
    let blocks = parse_moves("g7k11").unwrap();
    let blocked = replies.iter().filter(|reply| blocks.contains(reply)).count();
    assert!((60..180).contains(&blocked), "{blocked} of 200");
    assert!(replies.iter().all(|reply| game.moves().iter().any(|stone| stone.distance(*reply) <= 2)));
}

#[test]
fn every_level_opens_in_the_centre_at_least_sometimes() {
    let game = Game::new(Rule::Freestyle, Size::STANDARD);
    for level in Level::all() {
        let mut computer = Computer::new(level, Rng::with_seed(1));
        let firsts = (0..20).map(|_| computer.choose(&game, nodes(300), &Handle::default()));
        assert!(firsts.filter(|&point| point == Size::STANDARD.centre()).count() >= 5, "level {level}");
    }
}

#[test]
fn the_fallback_makes_five_then_blocks_and_keeps_off_fouls_and_barred_points() {
    for (rule, moves, barred, expected) in [
        (Rule::Freestyle, "a1 o1 a2 o2 a3 o3 a4 o4", "", "a5"),
        (Rule::Freestyle, "a1 o1 a2 o2 a3 o3 a4 o4", "a5", "o5"),
        (Rule::Freestyle, "a1 o1 a2 o2 a3 o3 a4", "", "a5"),
        (Rule::Freestyle, "f8 e5 g8 f6 h6 g7 h7 a1 d4 i9", "", "h8"),
        (Rule::Renju, "f8 e5 g8 f6 h6 g7 h7 a1 d4 i9", "", "i7"),
    ] {
        let game = Game::from_moves(rule, Size::STANDARD, &parse_moves(moves).unwrap()).unwrap();
        let chosen = fallback::plain_move(game.position(), &parse_moves(barred).unwrap());
        assert_eq!(chosen, expected.parse().ok(), "{moves}");
    }
}

/// Four random stones near each other that a short search finds about even.
fn even_opening(rng: &mut Rng) -> Game {
    let mut searcher = Searcher::new(Config { hash_bytes: 1 << 20, ..Config::default() });
    loop {
        let (x, y) = (rng.i64(0..=8), rng.i64(0..=8));
        let moves: Vec<_> = (0..4).filter_map(|_| Point::new(x + rng.i64(0..7), y + rng.i64(0..7))).collect();
        let Ok(game) = Game::from_moves(Rule::Freestyle, Size::STANDARD, &moves) else { continue };
        let report = searcher.search(&Request::new(game.position(), nodes(10_000)), &mut |_| {});
        if (report.lines[0].score.win_chance() - 0.5).abs() < 0.1 {
            return game;
        }
    }
}

/// The figures in docs/play.md.
#[test]
#[ignore = "a measurement: 500 games"]
fn each_level_scores_70_percent_against_the_one_below() {
    /// A small part of what the top level searches in real play, so its score is a lower bound.
    const NODE_CAP: u64 = 100_000;
    const DRAW_AT: usize = 120;
    let mut rng = Rng::with_seed(3);
    let openings: Vec<_> = (0..50).map(|_| even_opening(&mut rng)).collect();
    let mut lowest = 1.0_f64;
    for (weak, strong) in Level::all().zip(Level::all().skip(1)) {
        let mut score = |opening: &Game, side: Side| {
            let levels = if side == Side::Black { [strong, weak] } else { [weak, strong] };
            let game = play_out(opening.clone(), levels, nodes(NODE_CAP), DRAW_AT, &mut rng);
            game.outcome().and_then(Outcome::winner).map_or(0.5, |winner| f64::from(winner == side))
        };
        let pairs: Vec<f64> = openings
            .iter()
            .map(|opening| (score(opening, Side::Black) + score(opening, Side::White)) / 2.0)
            .collect();
        let count = pairs.len() as f64;
        let mean = pairs.iter().sum::<f64>() / count;
        let variance = pairs.iter().map(|pair| (pair - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let margin = 1.96 * (variance / count).sqrt();
        println!("level {strong} against {weak}: {:.1}% ± {:.1}", 100.0 * mean, 100.0 * margin);
        lowest = lowest.min(mean);
    }
    assert!(lowest >= 0.7);
}
