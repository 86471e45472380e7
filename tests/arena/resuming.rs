//! Nothing lost: kills, full disks, changed settings and shares.

use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use crate::support::*;

fn whole_run(arguments: &str) -> serde_json::Value {
    without_measurements(Lab::new().play(arguments))
}

#[test]
fn a_run_killed_at_random_moments_ends_as_an_undisturbed_one() {
    let lab = Lab::new();
    let arguments = format!("{} --size 7 --games 120 --concurrency 2", mocks("seed=1 sleep=1", "seed=2"));
    let mut rng = fastrand::Rng::with_seed(7);
    let mut saved = String::new();
    for attempt in 0..12 {
        let mut runner =
            lab.tournament(&arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        // Some kills come during start-up, and the others amid games however slow the machine is.
        if attempt % 3 != 0 {
            wait_until(|| {
                lab.read("out/games.jsonl").len() > saved.len() || runner.try_wait().unwrap().is_some()
            });
        }
        thread::sleep(Duration::from_micros(rng.u64(0..60_000)));
        runner.kill().unwrap();
        runner.wait().unwrap();
        let journal = lab.read("out/games.jsonl");
        assert!(journal.starts_with(&saved), "a saved game was lost");
        saved = journal[..journal.rfind('\n').map_or(0, |end| end + 1)].to_owned();
    }
    assert!(!saved.is_empty());
    assert_eq!(without_measurements(lab.play(&arguments)), whole_run(&arguments));
    assert_eq!([lab.read("out/games.jsonl").lines().count(), lab.files("out/games").len()], [120, 120]);
}

#[test]
fn files_that_a_kill_left_half_written_are_cleared() {
    let lab = Lab::new();
    let arguments = format!("{} --size 7 --games 2", mocks("seed=1", "seed=2"));
    lab.play(&arguments);
    lab.write("out/notes.backup.partial", "not ours");
    let files = || ["out", "out/games"].map(|folder| lab.files(folder).len());
    let before = files();
    lab.write("out/tournament.json.x7Qa2b.partial", "{");
    lab.write("out/games/000001_a_vs_b.psq.x7Qa2b.partial", "Pisk");
    lab.play(&arguments);
    assert_eq!(files(), before);
}

#[cfg(unix)]
#[test]
fn a_run_that_fills_the_disk_resumes() {
    let lab = Lab::new();
    let arguments = format!("{} --size 7 --games 60", mocks("seed=1", "seed=2"));
    let mut limited = lab.program("sh", r#"-c 'trap "" XFSZ; ulimit -f 20; exec "$@"' sh"#);
    fail(limited.arg(FIVEFOLD).args(lab.tournament(&arguments).get_args()), &["cannot write", "games.jsonl"]);
    assert!(lab.read("out/games.jsonl").lines().count() > 1);
    assert_eq!(without_measurements(lab.play(&arguments)), whole_run(&arguments));
}

#[test]
fn a_damaged_line_is_named_and_its_game_can_be_played_again() {
    let lab = Lab::new();
    let arguments = format!("{} --size 7 --games 4", mocks("seed=1", "seed=2"));
    let before = without_measurements(lab.play(&arguments));
    let journal = lab.read("out/games.jsonl");
    let second = journal.lines().nth(1).unwrap();
    lab.write("out/games.jsonl", journal.replace(second, &second[..50]));
    fail(&mut lab.tournament(&arguments), &["games.jsonl, line 2"]);
    lab.write("out/games.jsonl", journal.replace(second, ""));
    assert_eq!(without_measurements(lab.play(&arguments)), before);
}

#[test]
fn a_record_that_an_editor_has_saved_loses_no_game() {
    let lab = Lab::new();
    let arguments = format!("{} --size 7", mocks("seed=1", "seed=2"));
    let before = lab.play(&format!("{arguments} --games 2"));
    for file in ["out/games.jsonl", "out/tournament.json"] {
        lab.write(file, format!("\u{feff}{}", lab.read(file).trim_end().replace('\n', "\r\n")));
    }
    assert_holds(&succeed(&mut lab.command("report out")), &["2 of 2 games"]);
    let after = lab.play(&format!("{arguments} --games 4"));
    assert_eq!((&games(&after)[..2], games(&after).len()), (games(&before), 4));
}

#[test]
fn other_settings_or_another_program_are_refused_with_the_reason() {
    let lab = Lab::new();
    let program = format!("engine{}", std::env::consts::EXE_SUFFIX);
    fs::hard_link(&*MOCK, lab.path(&program))
        .or_else(|_| fs::copy(&*MOCK, lab.path(&program)).map(drop))
        .unwrap();
    lab.write("weights.bin", "old");
    let arguments = format!("--engine a=./{program} {} --games 4", mock("b", "weights.bin"));
    lab.play(&arguments);
    let journal = lab.read("out/games.jsonl");
    for (change, reason) in [
        ("--rule renju", r#"rule was "freestyle" and is now "renju""#),
        ("--set b.turn-time=2s --set b.game-time=60s", r#"engine "b": turn-time was "1s" and is now "2s""#),
        ("--draw-after 9", "draw-after was not set and is now 9"),
        ("--seed 5", "the openings were different"),
    ] {
        fail(&mut lab.tournament(&format!("{arguments} {change}")), &[reason]);
    }
    lab.play(&format!("{arguments} --openings out/openings-used.txt --concurrency 1 --log"));
    lab.write("weights.bin", "new");
    fail(&mut lab.tournament(&arguments), &["the file weights.bin has changed"]);
    fs::remove_file(lab.path(&program)).unwrap();
    fs::copy(env!("CARGO_BIN_EXE_pbrain-fivefold"), lab.path(&program)).unwrap();
    fail(&mut lab.tournament(&arguments), &["engine \"a\": the program", "has changed"]);
    assert_eq!(lab.read("out/games.jsonl"), journal);
}

#[test]
fn two_runners_cannot_share_a_folder_but_a_report_can_be_made_meanwhile() {
    let lab = Lab::new();
    let arguments = mocks("fault=silent log=a.log", "");
    let mut first = lab.tournament(&arguments).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| lab.read("a.log").contains("BOARD"));
    fail(&mut lab.tournament(&arguments), &["another tournament is writing"]);
    assert_holds(&succeed(&mut lab.command("report out")), &["0 of 100 games"]);
    first.kill().unwrap();
    first.wait().unwrap();
}

#[test]
fn merged_shares_equal_one_whole_run_at_fixed_nodes() {
    let lab = Lab::new();
    let arguments = "--games 10 --size 11 --nodes 200 --set fivefold-1.nodes=600 --memory 30MB --sprt 0,10";
    for share in 1..=3 {
        succeed(&mut lab.tournament(&format!("{arguments} --shard {share}/3 --out share{share}")));
    }
    let sizes = [1, 2, 3].map(|share| games(&lab.results(&format!("share{share}"))).len());
    assert_eq!(sizes, [4, 4, 2]);
    succeed(&mut lab.command("report share3 share1 share2 share1 --out merged"));
    assert_eq!(without_measurements(lab.results("merged")), whole_run(arguments));

    lab.play(&format!("{} --games 2", mocks("", "")));
    fail(
        &mut lab.command("report share1 out --out mixed"),
        &["out cannot be pooled with share1", "size was"],
    );
    fail(&mut lab.command("report nowhere"), &["nowhere is no tournament folder"]);
}
