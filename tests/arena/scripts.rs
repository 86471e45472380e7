//! The shell scripts, given the toolbox that the tests built.

use std::io::Write;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use crate::support::*;

const SCRIPTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts");
const QUICK: &str = "--games 2 --nodes 100 --size 9 --memory 30MB --pause 0s --out out";

fn script(lab: &Lab, path: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = lab.program(Path::new(SCRIPTS).join(path), arguments);
    command.env("FIVEFOLD", FIVEFOLD);
    command
}

#[test]
fn each_script_explains_itself() {
    for name in ["selfplay.sh", "gauntlet.sh", "sprt.sh", "spread.sh", "package.sh", "notices.sh"] {
        assert_holds(&succeed(&mut script(&Lab::new(), name, "--help")), &["Usage:", name]);
    }
}

#[test]
fn selfplay_passes_its_options_on() {
    assert_holds(&succeed(&mut script(&Lab::new(), "selfplay.sh", QUICK)), &["9x9: 2 of 2 games"]);
    let timed = succeed(&mut script(&Lab::new(), "selfplay.sh", "--games 2 --draw-after 8 --tolerance 30s"));
    assert_holds(&timed, &["fivefold-1: 100ms a move, 30s tolerance"]);
}

#[test]
fn scripts_copied_from_the_source_tree_use_the_installed_toolbox() {
    let lab = Lab::new();
    succeed(lab.program("cp", "-R").args([SCRIPTS, "copied"]));
    let installed = Path::new(FIVEFOLD).parent().unwrap().display();
    let mut command = lab.program("bash", &format!("copied/selfplay.sh {QUICK}"));
    command.env_remove("FIVEFOLD").env("PATH", format!("{installed}:{}", std::env::var("PATH").unwrap()));
    assert_holds(&succeed(&mut command), &["2 of 2 games"]);
}

#[test]
fn the_gauntlet_meets_every_engine_in_a_folder() {
    let lab = Lab::new();
    lab.write("my brains/second/config.toml", "");
    fail(&mut script(&lab, "gauntlet.sh", "'my brains'"), &["no engine"]);
    symlink(&*MOCK, lab.path("my brains/it's first")).unwrap();
    symlink(&*MOCK, lab.path("my brains/second/pbrain-x")).unwrap();
    lab.write("my brains/pbrain-forgotten", "");
    let mut zip = zip::ZipWriter::new(std::fs::File::create(lab.path("my brains/ENTRY.zip")).unwrap());
    let options = zip::write::SimpleFileOptions::default().unix_permissions(0o755);
    let launcher = format!("#!/bin/sh\nexec '{}'", MOCK.display());
    for (name, text) in
        [("pbrain-e", "broken"), ("pbrain-e_freestyle", &launcher), ("pbrain-e_renju", "broken")]
    {
        zip.start_file(name, options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    let output = succeed(&mut script(&lab, "gauntlet.sh", &format!("'my brains/' {QUICK}")));
    assert_holds(&output, &["6 of 6 games", "Fivefold vs it's first", "Fivefold vs second/pbrain-x"]);
    assert_holds(&output, &["Fivefold vs ENTRY", "pbrain-forgotten is left out: it is not executable"]);
    let again = succeed(&mut lab.command(&format!("tournament --against 'my brains' {QUICK}")));
    assert_holds(&again, &["All 6 games were played earlier"]);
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
    assert_holds(
        &succeed(&mut run("HEAD --sprt 0,50 --tolerance 30s --pause 0s")),
        &["new vs base", "H1 accepted"],
    );
    fail(&mut run("no-such-branch"), &["no-such-branch"]);
}

#[test]
fn shares_spread_by_gnu_parallel_equal_one_whole_run() {
    let lab = Lab::new();
    if lab.program("parallel", "--version").output().is_err() {
        return eprintln!("skipped: GNU parallel is not installed");
    }
    let arguments = format!(
        "{} --games 10 --size 7 --tolerance 30s --pause 0s --concurrency 2",
        mocks("seed=1", "seed=2")
    );
    succeed(&mut script(&lab, "spread.sh", &format!("3 \"it's {{.}} {{}}\" {arguments}")));
    assert_eq!(without_measurements(lab.results("it's {.} {}")), without_measurements(lab.play(&arguments)));
}
