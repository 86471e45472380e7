//! `fivefold selfplay`, `train` and `tune`, and weight files, on the real programs.

use std::path::Path;
use std::process::{Command, Output, Stdio};

use fivefold::eval::Weights;
use fivefold::game::{Game, Rule, Side};
use fivefold::search::{Limits, Params};
use fivefold::train::data::shard;
use fivefold::train::selfplay::{Contestant, SelfPlay};
use fivefold::train::verdict::black_result;

const TOOLBOX: &str = env!("CARGO_BIN_EXE_fivefold");
const ENGINE: &str = env!("CARGO_BIN_EXE_pbrain-fivefold");

fn command(program: &str, dir: &Path, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(dir).args(arguments.split(' ')).stdin(Stdio::null());
    command
}

fn run(program: &str, dir: &Path, arguments: &str) -> Output {
    command(program, dir, arguments).output().unwrap()
}

fn succeed(program: &str, dir: &Path, arguments: &str) -> String {
    let output = run(program, dir, arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn fail(program: &str, dir: &Path, arguments: &str) -> String {
    let output = run(program, dir, arguments);
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn names_in(dir: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(dir).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn self_play_is_seeded_legal_and_resumable() {
    let dir = tempfile::tempdir().unwrap();
    let (dir, arguments) = (dir.path(), "selfplay --out games --shards 3 --games 6 --nodes 200 --seed 7");
    let read = |index| std::fs::read(dir.join(format!("games/7-0000{index}.shard"))).unwrap();
    assert_eq!(succeed(TOOLBOX, dir, arguments).lines().count(), 3);
    let second = read(1);
    std::fs::remove_file(dir.join("games/7-00001.shard")).unwrap();
    assert_eq!(succeed(TOOLBOX, dir, arguments).lines().count(), 1);
    assert!(read(1) == second && read(0) != second);
    for game in shard::decode(&second).unwrap().games {
        let moves: Vec<_> =
            game.opening.iter().copied().chain(game.moves.iter().map(|searched| searched.played)).collect();
        assert!(Game::from_moves(game.rule, game.size, &moves).is_ok() && !game.moves.is_empty());
        assert!(game.moves.iter().any(|searched| searched.options.len() > 1));
    }
    for share in ["1/2", "2/2"] {
        succeed(TOOLBOX, dir, &format!("{} --share {share}", arguments.replace("out games", "out shared")));
    }
    assert_eq!(names_in(&dir.join("shared")), names_in(&dir.join("games")));
    assert!(std::fs::read(dir.join("shared/7-00001.shard")).unwrap() == second);
}

#[test]
fn self_play_plays_a_cut_shard_again_and_refuses_other_settings() {
    let dir = tempfile::tempdir().unwrap();
    let (dir, arguments) = (dir.path(), "selfplay --out games --shards 1 --games 2 --nodes 100 --rule renju");
    let path = dir.join("games/1-00000.shard");
    succeed(TOOLBOX, dir, arguments);
    let whole = std::fs::read(&path).unwrap();
    for length in [0, 20, whole.len() - 1] {
        std::fs::write(&path, &whole[..length]).unwrap();
        succeed(TOOLBOX, dir, arguments);
        assert!(std::fs::read(&path).unwrap() == whole);
    }
    for (old, new, reason) in [
        ("renju", "caro", "rule renju, not caro"),
        (" --rule renju", "", "rule renju, not mixed"),
        ("100", "200", "nodes 100, not 200"),
        ("games 2", "games 3", "games 2, not 3"),
    ] {
        let error = fail(TOOLBOX, dir, &arguments.replace(old, new).replace("shards 1", "shards 2"));
        assert!(error.contains(reason), "{error}");
    }
    assert_eq!(names_in(&dir.join("games")), ["1-00000.shard"]);

    let lock = std::fs::File::create(dir.join("games/seed-1-1-of-1.lock")).unwrap();
    lock.lock().unwrap();
    assert!(fail(TOOLBOX, dir, arguments).contains("in use by another run"));
}

#[test]
fn training_replaces_no_other_file_and_counts_each_game_once() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    succeed(TOOLBOX, dir, "selfplay --out games --shards 2 --games 3 --nodes 100 --size 10");
    std::fs::write(dir.join("notes"), "mine").unwrap();
    for out in ["games/1-00000.shard", "notes"] {
        let before = std::fs::read(dir.join(out)).unwrap();
        assert!(fail(TOOLBOX, dir, &format!("train --out {out} games/1-00001.shard")).contains(out));
        assert!(std::fs::read(dir.join(out)).unwrap() == before);
    }
    std::fs::write(dir.join("games/._1-00000.shard"), "attributes").unwrap();
    let arguments = "train games games games/1-00000.shard --model tables --out new";
    assert!(succeed(TOOLBOX, dir, arguments).starts_with("6 games"));

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(command(TOOLBOX, dir, arguments).stdout(writer).output().unwrap().stderr, b"");
}

#[test]
fn released_shards_and_tuning_states_still_serve() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/training");
    for name in ["1-00000.shard", "state.tuning"] {
        std::fs::copy(fixtures.join(name), dir.join(name)).unwrap();
    }
    assert!(succeed(TOOLBOX, dir, "train . --out new").contains("wrote new"));
    let tuned = run(TOOLBOX, dir, "tune --out . --steps 2 --pairs 1 --nodes 100");
    assert_eq!(tuned.stderr, b"step 2/2\n");
}

#[test]
fn any_shape_is_trained_and_scored_on_the_same_held_out_games() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    succeed(TOOLBOX, dir, "selfplay --out games --shards 2 --games 150 --nodes 50 --size 9");
    let trained = succeed(TOOLBOX, dir, "train games --out wide --shape lines-64-hidden-16-mixing-2");
    let held_out = trained.split_once("held out ").unwrap().1.lines().next().unwrap();
    let scored = succeed(TOOLBOX, dir, "score games --weights wide");
    assert!(scored.contains("lines-64-regions-16-forcing-16-trunk-64-hidden-16-mixing-2"), "{scored}");
    assert!(scored.trim_end().ends_with(held_out), "{scored} after {trained}");
    let total = |line: &str| line.split_once("total ").unwrap().1[..6].parse::<f64>().unwrap();
    assert!(total(&succeed(TOOLBOX, dir, "score games")) < total(&scored));
    assert!(
        fail(TOOLBOX, dir, "train games --out other --from wide --shape lines-32").contains("are lines-64")
    );
}

#[test]
fn the_gate_passes_only_the_stronger_weights_and_resumes() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    std::fs::write(dir.join("weak"), Weights::hand_set().to_bytes()).unwrap();
    let gate = |sides: &str| format!("gate {sides} --nodes 100 --sprt 0,100 --threads 1");
    assert!(succeed(TOOLBOX, dir, &gate("--new weak")).ends_with("\nfailed\n"));
    assert!(succeed(TOOLBOX, dir, &gate("--old weak --out state --games 2")).ends_with("\nundecided\n"));
    let ending = |log: String| log.lines().rev().take(2).collect::<Vec<_>>().join(" ");
    let resumed = ending(succeed(TOOLBOX, dir, &gate("--old weak --out state")));
    assert!(resumed.starts_with("passed"), "{resumed}");
    assert_eq!(resumed, ending(succeed(TOOLBOX, dir, &gate("--old weak"))));
    assert!(
        fail(TOOLBOX, dir, &gate("--old weak --out state --rule renju")).contains("rule mixed, not renju")
    );
}

#[cfg(unix)]
#[test]
fn the_script_runs_a_round_and_never_starts_from_nothing_over_other_weights() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/train.sh");
    let round = |more: &str| {
        let arguments =
            format!("run --rounds 1 --shards 2 --games 2 --nodes 50 --gate-games 2 --gate-time 1ms{more}");
        command(script, dir, &arguments).env("FIVEFOLD", TOOLBOX).output().unwrap()
    };
    let first = round("");
    assert!(String::from_utf8_lossy(&first.stdout).contains("did not pass their gate"), "{first:?}");
    let second = round(" --from-nothing");
    assert!(String::from_utf8_lossy(&second.stderr).contains("would replace"), "{second:?}");
    assert!(std::fs::read(dir.join("run/best.weights")).unwrap() == Weights::default().to_bytes());
}

#[test]
fn tuning_moves_the_free_values_and_resumes() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    let tune =
        |out: &str| format!("tune --out {out} --steps 3 --pairs 4 --nodes 200 --rate 0.5 --keep razor_base");
    let values = succeed(TOOLBOX, dir, &tune("whole"));
    let has_moved = |line: &str| !line.ends_with(&format!("(was {})", line.split(' ').nth(1).unwrap()));
    assert!(values.lines().any(has_moved) && !values.contains("razor_base"), "{values}");

    // A folder in the place of the second shard stops the run after one step.
    let obstacle = dir.join("resumed/tune-1-00001.shard");
    std::fs::create_dir_all(&obstacle).unwrap();
    assert!(fail(TOOLBOX, dir, &tune("resumed")).contains("cannot write"));
    std::fs::remove_dir(&obstacle).unwrap();
    let resumed = run(TOOLBOX, dir, &tune("resumed"));
    assert_eq!((resumed.stdout, resumed.stderr), (values.into(), "step 2/3\nstep 3/3\n".into()));
    assert_eq!(shard::load(&obstacle).unwrap().games.len(), 8);

    assert!(fail(TOOLBOX, dir, &(tune("whole") + " --seed 2")).contains("seed 1, not 2"));
    assert!(fail(TOOLBOX, dir, "tune --out other --keep luck").contains("no tunable is called \"luck\""));
    std::fs::write(dir.join("whole/state.tuning"), "text").unwrap();
    assert!(fail(TOOLBOX, dir, &tune("whole")).contains("not a Fivefold tuning file"));
}

#[test]
fn a_pair_credits_each_win_to_the_side_that_made_it() {
    let limits = Limits { nodes: Some(300), ..Limits::default() };
    let selfplay = SelfPlay { limits, rule: Some(Rule::Freestyle), size: None };
    let mut reckless = Params::default();
    let tunables = Params::TUNABLES.iter();
    for tunable in tunables.filter(|t| t.name.starts_with("move_count") || t.name.starts_with("futility")) {
        reckless.set(tunable.name, tunable.min.into()).unwrap();
    }
    let rivals =
        [Params::default(), reckless].map(|params| Contestant { weights: Weights::default(), params });
    let mut lead = 0;
    for seed in 0..40 {
        let games = selfplay.play_pair(seed, &rivals);
        lead += black_result(&games[0]) - black_result(&games[1]);
        for game in games {
            let (last, earlier) = game.moves.split_last().unwrap();
            let moves: Vec<_> =
                game.opening.iter().copied().chain(earlier.iter().map(|m| m.played)).collect();
            let mover = Game::from_moves(game.rule, game.size, &moves).unwrap().position().to_move;
            assert!(!last.score.is_win() || black_result(&game) == if mover == Side::Black { 1 } else { -1 });
        }
    }
    assert!(lead > 10, "a search of one move in each position trails by only {lead} in 80 games");
}

/// Stored shards must open in every later release, so this spells one out byte by byte.
#[test]
fn a_version_1_shard_reads_as_it_always_has() {
    let payload = [4, 15, 15, 1, 1, 0, 7, 7, 8, 8, 8, 7, 0xdd, 0xff];
    let seal = [&14u64.to_le_bytes()[..], &crc32fast::hash(&payload).to_le_bytes()].concat();
    let games = shard::decode(&[b"fivefold shard 1 anything\n", &seal[..], &payload].concat()).unwrap().games;
    let expected = "[TrainingGame { rule: Renju, size: Size { width: 15, height: 15 }, opening: [h8], \
                    moves: [SearchedMove { played: i9, best: i8, score: Score(-35), options: [] }] }]";
    assert_eq!(format!("{games:?}"), expected);
}

#[test]
fn training_learns_and_a_killed_run_resumes_to_the_same_weights() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    succeed(TOOLBOX, dir, "selfplay --out games --shards 2 --games 60 --nodes 100 --hand-set --size 10");
    let log = succeed(TOOLBOX, dir, "train games --out whole --epochs 4 --batch 512");
    let policy_losses: Vec<f64> = log
        .lines()
        .filter_map(|line| line.split("policy ").nth(1)?.split(' ').next()?.parse().ok())
        .collect();
    assert!(policy_losses[3] < policy_losses[0] - 0.5, "{log}");
    succeed(TOOLBOX, dir, "train games --out soft --epochs 4 --batch 512 --softness 1");
    let weights = |name| std::fs::read(dir.join(name)).unwrap();
    assert!(weights("soft") != weights("whole"), "the rivals taught nothing");

    let arguments = "train games --out resumed --epochs 4 --batch 512";
    let mut child = command(TOOLBOX, dir, arguments).stdout(Stdio::null()).spawn().unwrap();
    while !dir.join("resumed.checkpoint").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(fail(TOOLBOX, dir, "train games --out resumed --epochs 5").contains("other games or settings"));
    std::fs::write(dir.join("resumed.checkpoint.abc123.partial"), "left by a kill").unwrap();
    assert!(!succeed(TOOLBOX, dir, arguments).contains("epoch 1/"));
    assert_eq!(names_in(dir), ["games", "resumed", "soft", "whole"]);
    assert!(std::fs::read(dir.join("whole")).unwrap() == std::fs::read(dir.join("resumed")).unwrap());
    assert!(succeed(ENGINE, dir, "bench --depth 2 --weights whole").ends_with(" nps\n"));
}

#[test]
fn outside_games_are_measured_or_refused_with_the_reason() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    succeed(TOOLBOX, dir, "selfplay --out games --shards 1 --games 4 --nodes 100 --size 10");
    let arguments = "train games --out new --model tables --epochs 1 --check outside";
    let write = |text: &str| std::fs::write(dir.join("outside"), text).unwrap();
    write("black white h8i9j8i8i7g9\n");
    let clean = succeed(TOOLBOX, dir, arguments);
    write("\u{feff}\r\nblack white H8I9J8I8I7G9\r\n");
    let measured = |log: &str| log.split_once("outside games").unwrap().1.to_owned();
    assert_eq!(measured(&succeed(TOOLBOX, dir, arguments)), measured(&clean));
    for (text, reason) in [("\n", "holds no games"), ("h8\nh8h8\n", "line 2")] {
        write(text);
        let error = fail(TOOLBOX, dir, arguments);
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn bad_weights_are_refused_with_the_reason() {
    let dir = tempfile::tempdir().unwrap();
    let good = Weights::hand_set().to_bytes();
    let with_heading = |heading: &str| {
        [heading.as_bytes(), &good[good.iter().position(|&byte| byte == b'\n').unwrap()..]].concat()
    };
    let mut flipped = good.clone();
    flipped[5000] ^= 1;
    for (bytes, reason) in [
        (Vec::new(), "cut short"),
        (b"text".to_vec(), "not a Fivefold weights file"),
        (with_heading("fivefold shard 1 x"), "not a Fivefold weights file"),
        (with_heading("fivefold weights 9 tables-2380"), "format version 9"),
        (with_heading("fivefold weights 1 transformer"), "architecture \"transformer\""),
        (with_heading("fivefold weights 1 lines-32-regions-16-forcing-16-hidden-32"), "does not fit"),
        (good[..good.len() - 1].to_vec(), "length"),
        (flipped, "checksum"),
    ] {
        std::fs::write(dir.path().join("bad"), bytes).unwrap();
        let error = fail(ENGINE, dir.path(), "--weights bad");
        assert!(error.contains(reason), "{error}");
    }
}
