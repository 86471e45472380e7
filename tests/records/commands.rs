//! `fivefold convert`, and the options by which the other commands read a file.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::*;

struct Run {
    succeeded: bool,
    out: String,
    messages: String,
}

/// Runs in a folder that holds the fixtures that the arguments name.
fn fivefold(folder: &Path, arguments: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold"));
    for argument in arguments.split(' ') {
        if fixture_path(argument).is_file() {
            fs::write(folder.join(argument), fixture(argument)).unwrap();
        }
        command.arg(argument);
    }
    let input = fs::File::open(folder.join("input")).map_or(Stdio::null(), Stdio::from);
    let output = command.current_dir(folder).stdin(input).output().unwrap();
    let [out, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { succeeded: output.status.success(), out, messages }
}

#[test]
fn convert_prints_the_game_and_says_what_was_lost() {
    let folder = tempfile::tempdir().unwrap();
    let run = fivefold(folder.path(), "convert study.sgf --to moves --game 2");
    assert_eq!((&*run.out, &*run.messages), ("a12i1\n", "warning: a move list cannot hold the board size\n"));
    assert_eq!(fivefold(folder.path(), "convert 1.h8,i9 --to moves").out, "h8i9\n");
    fs::write(folder.path().join("input"), "(;B[hh])(;B[zz])(;B[aa])").unwrap();
    let run = fivefold(folder.path(), "convert - --to sgf");
    assert_eq!(read(run.out).games.len(), 2);
    assert_says(&run.messages, "game 2 is skipped: line 1: move 1");
}

#[test]
fn convert_goes_through_lib_in_a_chosen_encoding() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        fivefold(folder.path(), "convert sjis-backslash.sgf --out a.lib --out-encoding shift_jis").succeeded
    );
    assert_says(&fivefold(folder.path(), "convert a.lib --to sgf --encoding shift_jis").out, "C[可能]");
    assert_says(&fivefold(folder.path(), "convert a.lib --to sgf").messages, "--encoding");
}

#[test]
fn convert_replaces_no_file_unasked_and_none_when_it_fails() {
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("kept.psq");
    fs::write(&kept, "mine").unwrap();
    for (arguments, cause) in [
        ("convert h8 --out kept.psq", "--force"),
        ("convert pass.sgf --out kept.psq --force", "cannot hold a pass; use SGF"),
        ("convert missing.sgf --out kept.psq --force", "cannot read missing.sgf"),
        ("convert kept.psq --out ./kept.psq --force", "is the input"),
        ("convert h8 --to psq --out . --force", "name a plain file"),
        ("convert gomotur.rec --to lib", "only 15x15"),
        ("convert h8 --to rif", "use sgf, lib, psq, pos or moves"),
        ("convert h8 --out x.doc", "--to"),
        ("convert h8 --to sgf --encoding klingon", "unknown encoding"),
    ] {
        let run = fivefold(folder.path(), arguments);
        assert!(!run.succeeded && run.out.is_empty(), "{arguments}");
        assert_says(&run.messages, cause);
        assert_eq!(fs::read(&kept).unwrap(), b"mine");
    }
    assert!(fivefold(folder.path(), "convert h8 --out kept.psq --force").succeeded);
    assert_eq!(moves(&game(fs::read(&kept).unwrap())), "h8");
}

#[test]
fn the_other_commands_read_the_same_files() {
    let folder = tempfile::tempdir().unwrap();
    assert_says(&fivefold(folder.path(), "solve top-edge.sgf --json").out, "h14");
    let tree = fivefold(folder.path(), "analyse study.sgf --depth 1");
    assert_says(&tree.messages, "the main line, which has 4 of the tree's 6 moves");
    fs::write(folder.path().join("input"), b"h\x008\0i\x009\0").unwrap();
    for command in ["analyse - --depth 1", "review - --depth 1", "solve - --nodes 100"] {
        assert_says(&fivefold(folder.path(), command).messages, "--encoding");
        assert!(fivefold(folder.path(), &format!("{command} --encoding utf-16le")).succeeded, "{command}");
    }
}
