//! `fivefold teacher` through real pipes, with a mock in the teacher's place.

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};

use fivefold::eval::Score;
use fivefold::game::{Game, Point, Rule, Size, parse_moves};
use fivefold::search::{Config, Limits, Request, Searcher};
use fivefold::train::data::shard::{self, SearchedMove, TrainingGame};

const AREA: usize = 15 * 15;
const BATCH: usize = 16;
/// Bits of a cell.
const OPTION: u32 = 104;
const OWN_STONE: u32 = 114;

fn start(dir: &Path, arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold"));
    command.current_dir(dir).arg("teacher").args(arguments.split(' '));
    command.args(["--canvas", "15", "--batch", &BATCH.to_string()]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn read<T: bytemuck::Pod>(child: &mut Child, count: usize) -> Vec<T> {
    let mut values = vec![T::zeroed(); count];
    child.stdout.as_mut().unwrap().read_exact(bytemuck::cast_slice_mut(&mut values)).unwrap();
    values
}

fn answer(child: &mut Child, opinions: &[f32]) {
    child.stdin.as_mut().unwrap().write_all(bytemuck::cast_slice(opinions)).unwrap();
}

fn close(mut child: Child) -> Output {
    drop(child.stdout.take());
    child.wait_with_output().unwrap()
}

/// Thinks every position even, and likes a cell by the longest rows that either side would make there.
fn mock_opinion(position: &[u128]) -> Vec<f32> {
    let class = |facts: u128, line: u32| (facts >> (13 * line) & 0x1fff).checked_ilog2().unwrap_or(0);
    let liking = |&facts: &u128| (0..8).map(|line| class(facts, line).pow(2) as f32).sum::<f32>() / 20.0;
    position.iter().map(liking).chain([0.0]).collect()
}

fn play(dir: &Path, arguments: &str, batches: usize) -> Vec<TrainingGame> {
    let mut child = start(dir, arguments);
    for _ in 0..batches {
        let facts: Vec<u128> = read(&mut child, BATCH * AREA);
        answer(&mut child, &facts.chunks(AREA).flat_map(mock_opinion).collect::<Vec<_>>());
    }
    let output = close(child);
    assert!(output.status.success(), "{output:?}");
    shard::load(&dir.join("games/teacher-1-00000.shard")).unwrap().games
}

#[test]
fn a_teachers_games_are_legal_and_its_proofs_hold() {
    for (opinions, batches) in [(1, 200), (8, 1200)] {
        let dir = tempfile::tempdir().unwrap();
        let games = play(dir.path(), &format!("play --out games --opinions {opinions}"), batches);
        let (mut searcher, mut proofs) = (Searcher::new(Config::default()), 0);
        for recorded in &games {
            let mut game = Game::from_moves(recorded.rule, recorded.size, &recorded.opening).unwrap();
            for searched in &recorded.moves {
                assert!(game.position().foul(searched.played).is_none());
                if searched.score.is_decisive() {
                    let limits = Limits { nodes: Some(300_000), ..Limits::default() };
                    let report = searcher.search(&Request::new(game.position(), limits), &mut |_| {});
                    let found = report.lines[0].score;
                    assert!(
                        found.is_decisive() && found.is_win() == searched.score.is_win(),
                        "{:?}",
                        game.moves()
                    );
                    proofs += 1;
                }
                game.play(searched.played).unwrap();
            }
        }
        assert!(games.len() >= BATCH && proofs >= BATCH, "{} games, {proofs} proofs", games.len());
    }
}

#[test]
fn bad_opinions_and_a_used_seed_are_refused() {
    let dir = tempfile::tempdir().unwrap();
    let whole = BATCH * (AREA + 1);
    for (opinions, reason) in [(vec![f32::NAN; whole], "not finite"), (vec![0.0; whole - 1], "a whole batch")]
    {
        let mut child = start(dir.path(), "play --out games --opinions 1");
        read::<u128>(&mut child, BATCH * AREA);
        answer(&mut child, &opinions);
        assert!(String::from_utf8(close(child).stderr).unwrap().contains(reason));
    }
    play(dir.path(), "play --out games --opinions 1", 100);
    let again = close(start(dir.path(), "play --out games --opinions 1"));
    assert!(String::from_utf8(again.stderr).unwrap().contains("in the way"));
}

/// One position, whose best move is `distance` from the mover's only stone.
fn write_shard(path: &Path, distance: i64, score: Score) {
    let (opening, best) = (parse_moves("c4m9").unwrap(), Point::new(2 + distance, 3).unwrap());
    let moves = vec![SearchedMove { played: best, best, score, options: Vec::new() }];
    let game = TrainingGame { rule: Rule::Freestyle, size: Size::STANDARD, opening, moves };
    std::fs::write(path.with_extension("partial"), shard::encode(&[game], "test")).unwrap();
    std::fs::rename(path.with_extension("partial"), path).unwrap();
}

#[test]
fn the_feed_turns_targets_with_their_positions_and_follows_new_shards() {
    let dir = tempfile::tempdir().unwrap();
    let empty = close(start(dir.path(), "feed . --window 1"));
    assert!(String::from_utf8(empty.stderr).unwrap().contains("no games found"));

    write_shard(&dir.path().join("old.shard"), 1, Score::DRAW);
    let (mut child, mut places) = (start(dir.path(), "feed . --window 1"), std::collections::HashSet::new());
    // The best move's distance, and the chance to win in percent.
    let mut next_batch = || {
        let (facts, targets): (Vec<u128>, Vec<f32>) =
            (read(&mut child, BATCH * AREA), read(&mut child, BATCH * (AREA + 1)));
        let mut lessons = Vec::new();
        for (position, target) in facts.chunks(AREA).zip(targets.chunks(AREA + 1)) {
            let stone = position.iter().position(|facts| facts >> OWN_STONE & 1 == 1).unwrap();
            let best = target.iter().position(|&chance| chance == 1.0).unwrap();
            assert_eq!((position[best] >> OPTION & 1, position[stone] >> OPTION & 1), (1, 0));
            places.insert(stone);
            let distance = (stone % 15).abs_diff(best % 15) + (stone / 15).abs_diff(best / 15);
            lessons.push((distance, (100.0 * target[AREA]).round() as u32));
        }
        lessons
    };
    for _ in 0..5 {
        assert_eq!(next_batch(), [(1, 50); BATCH]);
    }
    write_shard(&dir.path().join("new.shard"), 3, Score::estimate(200));
    let later = std::iter::repeat_with(next_batch).take(1_000_000).find(|batch| batch[0] != (1, 50));
    assert_eq!(later.unwrap(), [(3, 73); BATCH]);
    assert_eq!(places.len(), 8);
    assert!(close(child).status.success());
}
