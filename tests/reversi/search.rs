use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use fastrand::Rng;
use fivefold::game::Side;
use fivefold::reversi::kernels::{Kernels, Scalar, Simd};
use fivefold::reversi::{
    Analysis, Board, Computer, Config, Engine, Evaluation, Game, Level, Limits, Position, Score,
};

use crate::support::*;

fn engine(hash_bytes: usize, threads: usize) -> Engine {
    Engine::new(Config { hash_bytes, threads, ..Config::default() })
}

fn search(engine: &mut Engine, position: &Position, limits: Limits) -> Analysis {
    let analysis = engine.search(position, limits, &|| false, |_| {});
    for line in &analysis.lines {
        let mut game = Game::new(*position);
        line.moves.iter().for_each(|&played| game.play(played).unwrap());
    }
    assert!(analysis.lines.is_sorted_by_key(|line| -line.score));
    analysis
}

#[test]
fn every_move_of_an_ending_gets_its_true_result() {
    let mut rng = Rng::with_seed(6);
    let mut engine = engine(1 << 16, 1);
    for index in 0..660 {
        let empties = index % 11;
        let position = match index % 2 {
            0 => *random_game(&mut rng, empties).position(),
            _ => random_position(&mut rng, empties as usize),
        };
        let analysis = search(&mut engine, &position, Limits { lines: usize::MAX, ..Limits::default() });
        assert!(analysis.is_exact);
        assert_eq!(analysis.lines.len(), position.legal_squares().len() + usize::from(position.must_pass()));
        for line in analysis.lines {
            let result = -plain_result(position.after(line.moves[0]).unwrap().board(), -64, 64);
            assert_eq!(line.score, Score::from_discs(result), "{} in {position}", line.moves[0]);
        }
    }
}

#[test]
fn longer_endings_agree_with_plain_alpha_beta() {
    let mut rng = Rng::with_seed(7);
    let mut engine = engine(1 << 20, 1);
    for empties in [12, 12, 13, 13, 13, 14, 14, 14, 14, 15, 15] {
        let position = *random_game(&mut rng, empties).position();
        let analysis = search(&mut engine, &position, Limits::default());
        let result = analysis.score().unwrap().discs() as i32;
        assert_eq!(plain_result(position.board(), result - 1, result + 1), result, "{position}");
        let after = position.after(analysis.best_move()).unwrap().board();
        assert_eq!(plain_result(after, -result - 1, -result + 1), -result, "{position}");
    }
}

#[test]
fn pruned_passes_threads_and_a_tiny_table_leave_the_result_exact() {
    let mut rng = Rng::with_seed(8);
    let mut plain = Engine::new(Config { hash_bytes: 1 << 22, is_selective: false, ..Config::default() });
    let mut others = [engine(1 << 22, 1), engine(1 << 22, 4), engine(1 << 10, 3)];
    for empties in [17, 18, 18, 19, 20] {
        let position = *random_game(&mut rng, empties).position();
        let expected = search(&mut plain, &position, Limits::default()).score();
        for engine in &mut others {
            // An interrupted search must leave nothing false behind.
            search(engine, &position, Limits { nodes: Some(60_000), ..Limits::default() });
            assert_eq!(search(engine, &position, Limits::default()).score(), expected, "{position}");
        }
    }
}

fn minimax(evaluation: &Evaluation, board: Board, depth: u32) -> Score {
    if depth == 0 || Scalar.moves(board) | Scalar.moves(board.passed()) == 0 {
        return evaluation.evaluate(Scalar, board);
    }
    let best = children(board).map(|child| -minimax(evaluation, child, depth - 1)).max();
    best.unwrap_or_else(|| -minimax(evaluation, board.passed(), depth))
}

#[test]
fn without_pruning_the_search_equals_minimax() {
    let mut rng = Rng::with_seed(9);
    for evaluation in [Evaluation::Classic, Evaluation::default()] {
        let config = Config { hash_bytes: 1 << 18, is_selective: false, ..Config::new(evaluation.clone()) };
        for index in 0..50 {
            let (position, depth) = (*random_game(&mut rng, 7 + index).position(), 1 + index % 5);
            let limits = Limits { depth: Some(depth), lines: 2, ..Limits::default() };
            let analysis = search(&mut Engine::new(config.clone()), &position, limits);
            assert_eq!(
                analysis.score().unwrap(),
                minimax(&evaluation, position.board(), depth),
                "{position}"
            );
        }
    }
}

#[test]
fn probcut_saves_most_nodes_and_keeps_the_score_near() {
    let mut rng = Rng::with_seed(10);
    let positions: Vec<Position> =
        (0..10).map(|index| *random_game(&mut rng, 30 + 2 * index).position()).collect();
    let [pruned, full] = [true, false].map(|is_selective| {
        let mut engine = Engine::new(Config { hash_bytes: 1 << 20, is_selective, ..Config::default() });
        Vec::from_iter(positions.iter().map(|position| search(&mut engine, position, Limits::to_depth(8))))
    });
    let nodes = |analyses: &[Analysis]| analyses.iter().map(|analysis| analysis.nodes).sum::<u64>();
    assert!(2 * nodes(&pruned) < nodes(&full));
    let gaps = pruned.iter().zip(&full).map(|(a, b)| (a.score().unwrap() - b.score().unwrap()).discs().abs());
    assert!(gaps.sum::<f32>() < 15.0);
}

#[test]
fn the_scalar_twin_searches_the_same_tree() {
    let mut rng = Rng::with_seed(11);
    for empties in [44, 28, 16] {
        let position = *random_game(&mut rng, empties).position();
        let [scalar, best] = [Simd::Scalar, Simd::default()].map(|simd| {
            let mut engine = Engine::new(Config { hash_bytes: 1 << 20, simd, ..Config::default() });
            let analysis = search(&mut engine, &position, Limits::to_depth(10));
            (analysis.lines, analysis.nodes)
        });
        assert_eq!(scalar, best);
    }
}

#[test]
fn every_limit_ends_the_search_with_a_move() {
    let position = *game("f5d6c3d3c4").position();
    for threads in [1, 3] {
        let mut engine = engine(1 << 20, threads);
        let instant =
            search(&mut engine, &position, Limits { time: Some(Duration::ZERO), ..Limits::default() });
        assert_eq!((instant.depth, instant.lines.len()), (1, 1));
        let counted = search(&mut engine, &position, Limits { nodes: Some(300_000), ..Limits::default() });
        assert!((300_000..400_000).contains(&counted.nodes), "{}", counted.nodes);

        let reached = AtomicU32::new(0);
        let is_deep = || reached.load(Relaxed) >= 10;
        let stopped = engine.search(&position, Limits::default(), &is_deep, |progress| {
            reached.store(progress.depth, Relaxed)
        });
        assert!(stopped.depth >= 10 && !stopped.is_exact);
    }
}

#[test]
fn positions_that_no_game_reaches_are_searched_too() {
    let mut rng = Rng::with_seed(12);
    let mut engine = engine(1 << 16, 1);
    for index in 0..260 {
        let position = random_position(&mut rng, index % 65);
        let analysis = search(&mut engine, &position, Limits { nodes: Some(5000), ..Limits::default() });
        assert_eq!(analysis.lines.is_empty(), position.is_over());
    }
}

#[test]
fn each_level_beats_the_one_below() {
    let levels: Vec<Level> = Level::all().filter(|&level| level != Level::TOP).collect();
    for pair in levels.windows(2) {
        let mut players = [0, 1].map(|index| Computer::new(pair[index], Rng::with_seed(index as u64)));
        let mut stronger_lead = 0;
        for stronger in Side::BOTH.repeat(3) {
            let mut position = Position::START;
            while !position.is_over() {
                let player = &mut players[usize::from(position.to_move() == stronger)];
                position = position.after(player.choose(&position, Duration::MAX, &|| false)).unwrap();
            }
            stronger_lead += position.black_margin() * [1, -1][stronger.index()];
        }
        assert!(stronger_lead > 0, "level {} leads by {stronger_lead}", pair[1]);
    }
}
