use std::fs;

use fastrand::Rng;
use fivefold::reversi::eval::Weights;
use fivefold::reversi::train::fit::{Fit, Samples};
use fivefold::reversi::train::selfplay::{Settings, play_games};
use fivefold::reversi::train::shard::{Choice, Ply, Sample, samples};
use fivefold::reversi::{Evaluation, Move, Score};

use crate::support::*;

#[test]
fn targets_flow_backwards_until_a_random_move() {
    let game = game(&format!("{BEFORE_PASS}e3"));
    let mut labels = vec![(Choice::Opening, 0); 5];
    labels.extend([(Choice::Searched, 2), (Choice::Stray, 4), (Choice::Searched, 6), (Choice::Solved, 10)]);
    let squares = game.moves().iter().filter_map(|&played| match played {
        Move::Place(square) => Some(square),
        Move::Pass => None,
    });
    let plies: Vec<Ply> = squares
        .zip(labels)
        .map(|(square, (choice, discs))| Ply { square, choice, score: Score::from_discs(discs) })
        .collect();
    // White makes the last two moves, so the sign does not change between them.
    let targets: Vec<f32> = samples(&plies, 0.5).unwrap().iter().map(|sample| sample.target).collect();
    assert_eq!(targets, [10.0, 8.0, 4.0, -1.0]);
    assert!(samples(&plies[1..], 0.5).is_err());
}

#[test]
fn self_play_labels_its_endings_exactly() {
    let games = play_games(Evaluation::Classic, Settings { games: 10, depth: 2, solve_within: 7 }, 1);
    let all = games.iter().flat_map(|game| samples(game, 0.7).unwrap());
    let endings: Vec<Sample> = all.filter(|sample| sample.board.empty_count() <= 7).collect();
    assert!(endings.len() > 30);
    assert!(endings.iter().all(|sample| sample.target == plain_result(sample.board, -64, 64) as f32));
}

#[test]
fn the_fit_learns_a_rule_that_holds_on_unseen_positions() {
    let mut rng = Rng::with_seed(21);
    let [training, unseen] = [20_000, 500].map(|count| {
        let sample = |_| {
            let board = random_position(&mut rng, 20).board();
            let corners = |discs: u64| (discs & 0x8100_0000_0000_0081).count_ones() as f32;
            Sample { board, mobility: [5, 5], target: 5.0 * (corners(board.own) - corners(board.other)) }
        };
        let mut samples = Samples::default();
        samples.extend((0..count).map(sample).collect());
        samples
    });
    let mut fit = Fit::new(&training, None);
    let before = unseen.error(&fit.weights());
    (0..12).for_each(|_| fit.step());
    let after = unseen.error(&fit.weights());
    assert!(after < before / 2.0, "{before} fell to {after}");
}

#[cfg(unix)]
#[test]
fn the_script_resumes_to_the_same_weights() {
    let folder = tempfile::tempdir().unwrap();
    let train = |games: &str| {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/train-reversi.sh");
        let mut command = std::process::Command::new(script);
        command.arg(folder.path()).args(["--rounds", "1", "--games", games]).env("FIVEFOLD_REVERSI", PROGRAM);
        command.output().unwrap()
    };
    let [result, shard, fitted] =
        ["reversi.weights", "round-1/00003.games", "round-1.weights"].map(|name| folder.path().join(name));
    assert!(train("5").status.success());
    assert!(Weights::read(&result).unwrap().values().iter().any(|&value| value != 0));
    let first = [&result, &shard].map(|path| fs::read(path).unwrap());

    [&result, &shard, &fitted].into_iter().for_each(|path| fs::remove_file(path).unwrap());
    assert!(train("5").status.success());
    assert!(first == [&result, &shard].map(|path| fs::read(path).unwrap()));
    assert!(String::from_utf8(train("6").stderr).unwrap().contains("was made with player=classic games=5"));
}

#[test]
fn openings_are_distinct_and_deeper_searches_deviate_less() {
    let openings = run(&["openings", "--count", "3"], "").success();
    let boards: std::collections::HashSet<_> =
        openings.lines().map(|line| game(line).position().board()).collect();
    assert!(boards.len() == 3 && boards.iter().all(|board| board.empty_count() == 52));

    let table = run(&["deviations", "--positions", "8", "--depth", "2"], "").success();
    let deviation = |shallow: &str| -> f32 {
        let rows = table.lines().map(|line| Vec::from_iter(line.split_whitespace()));
        rows.filter(|row| row[1] == shallow && row[2] == "end")
            .map(|row| row[3].parse::<f32>().unwrap())
            .sum()
    };
    assert!(deviation("0") > deviation("6") && deviation("6") > 0.0, "{table}");
}
