//! The bench's node count, which changes whenever the engine's play does.

use std::process::Command;

/// A refactor leaves this alone. A change of play sets it anew, and gives its match in the commit.
const NODES: u64 = 723_561;

/// The count at the end of `bench`, or `None` if the processor lacks what the arguments ask for.
fn bench_nodes(arguments: &[&str]) -> Option<u64> {
    let engine = env!("CARGO_BIN_EXE_pbrain-fivefold");
    let output = Command::new(engine).arg("bench").args(arguments).output().unwrap();
    if String::from_utf8_lossy(&output.stderr).contains("processor lacks") {
        eprintln!("skipped: {arguments:?}");
        return None;
    }
    let text = String::from_utf8(output.stdout).unwrap();
    let (nodes, _) = text.lines().last().unwrap().split_once(" nodes ").unwrap();
    Some(nodes.parse().unwrap())
}

#[test]
fn the_engine_searches_the_pinned_number_of_nodes() {
    assert_eq!(bench_nodes(&[]), Some(NODES), "the engine's play has changed");
}

#[test]
fn every_instruction_set_searches_the_same_nodes() {
    let searched = |set| bench_nodes(&["--depth", "7", "--simd", set]);
    let expected = searched("scalar").unwrap();
    for found in ["avx2", "avx512"].into_iter().filter_map(searched) {
        assert_eq!(found, expected);
    }
}
