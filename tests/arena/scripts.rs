//! The shell scripts, given the toolbox that the tests built.

use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use crate::support::*;

const SCRIPTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts");
const QUICK: &str = "--games 2 --nodes 100 --size 9 --memory 30MB --out out";

fn script(lab: &Lab, path: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = lab.program(Path::new(SCRIPTS).join(path), arguments);
    command.env("FIVEFOLD", FIVEFOLD);
    command
}

#[test]
fn each_script_explains_itself() {
    for name in ["selfplay.sh", "gauntlet.sh", "sprt.sh", "spread.sh"] {
        assert_holds(&succeed(&mut script(&Lab::new(), name, "--help")), &["Usage:", name]);
    }
}

#[test]
fn selfplay_passes_its_options_on() {
    assert_holds(&succeed(&mut script(&Lab::new(), "selfplay.sh", QUICK)), &["9x9: 2 of 2 games"]);
}

#[test]
fn the_gauntlet_meets_every_engine_in_a_folder() {
    let lab = Lab::new();
    lab.write("my brains/second/config.toml", "");
    fail(&mut script(&lab, "gauntlet.sh", "'my brains'"), &["no engine"]);
    symlink(&*MOCK, lab.path("my brains/it's first")).unwrap();
    symlink(&*MOCK, lab.path("my brains/second/pbrain-x")).unwrap();
    let output = succeed(&mut script(&lab, "gauntlet.sh", &format!("'my brains/' {QUICK}")));
    assert_holds(&output, &["4 of 4 games", "Fivefold vs it's first", "Fivefold vs second/pbrain-x"]);
}

#[test]
fn sprt_plays_the_working_tree_against_a_revision() {
    let lab = Lab::new();
    let weak = include_str!("mock.rs");
    lab.write(
        "Cargo.toml",
        "[package]\nname = 'pbrain-fivefold'\nedition = '2024'\n[profile.release]\nopt-level = 0",
    );
    lab.write("src/main.rs", weak);
    for arguments in ["init", "add .", "-c user.name=test -c user.email=test@localhost commit -m weak"] {
        succeed(&mut lab.program("git", arguments));
    }
    lab.write("src/main.rs", weak.replace(r#"== Some("row")"#, r#"!= Some("row")"#));
    // The scripts take the project to be the folder above their own.
    symlink(SCRIPTS, lab.path("scripts")).unwrap();
    let run = |arguments| {
        let mut command = script(&lab, lab.path("scripts/sprt.sh"), arguments);
        command.env_remove("CARGO_TARGET_DIR");
        command
    };
    assert_holds(&succeed(&mut run("HEAD --sprt 0,50 --tolerance 30s")), &["new vs base", "H1 accepted"]);
    fail(&mut run("no-such-branch"), &["no-such-branch"]);
}

#[test]
fn shares_spread_by_gnu_parallel_equal_one_whole_run() {
    let lab = Lab::new();
    if lab.program("parallel", "--version").output().is_err() {
        return eprintln!("skipped: GNU parallel is not installed");
    }
    let arguments = format!("{} --games 10 --size 7 --tolerance 30s", mocks("seed=1", "seed=2"));
    succeed(&mut script(&lab, "spread.sh", &format!("3 'my run' {arguments}")));
    assert_eq!(without_measurements(lab.results("my run")), without_measurements(lab.play(&arguments)));
}
