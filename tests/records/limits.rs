//! Input past a stated limit is refused, and input just below it is read.

use fivefold::record::{
    self, Format, Limit, MAX_BYTES, MAX_DEPTH, MAX_GAMES, MAX_NODES, MAX_NOTES, NodeId, ReadOptions,
};

use crate::support::*;

#[track_caller]
fn assert_over(limit: Limit, bytes: impl AsRef<[u8]>) {
    assert_eq!(record::read(bytes.as_ref(), &ReadOptions::default()).err(), Some(limit.into()));
}

fn lib(nodes: &[u8], count: usize) -> Vec<u8> {
    [&fixture("renlib.lib")[..20], b"\0\0", &nodes.repeat(count)].concat()
}

#[test]
fn a_file_may_not_be_too_large() {
    assert_over(Limit::Bytes, vec![0; MAX_BYTES + 1]);
    assert_over(Limit::Games, "(;)".repeat(MAX_GAMES + 1));
    assert_over(Limit::Nodes, lib(b"\x78\xc0", MAX_NODES));
    assert_over(Limit::Notes, lib(b"\x78\xd0", MAX_NOTES + 1));
}

#[test]
fn a_line_may_not_be_too_deep() {
    let nested = |depth: usize| format!("(;{}{})", "(;B[]".repeat(depth), ")".repeat(depth));
    assert_eq!(game(nested(MAX_DEPTH)).tree.walk(NodeId::ROOT).last().unwrap().1, MAX_DEPTH);
    let count = MAX_DEPTH + 1;
    assert_over(Limit::Depth, nested(count));
    assert_over(Limit::Depth, "(;".repeat(200_000));
    assert_over(Limit::Depth, format!("(;{})", ";B[]".repeat(count)));
    assert_over(Limit::Depth, lib(b"\0\0", count));
    assert_over(Limit::Depth, "pass ".repeat(count));
    assert_over(Limit::Depth, format!("Piskvorky 15x15\n{}", "1,1,1\n".repeat(count)));
    assert_over(Limit::Depth, format!("15 15 {count} {}", "-1 -1\n".repeat(count)));
    assert_over(Limit::Depth, format!("{{[C5][][][][][]{}}}", ";B(H,8)".repeat(count)));
}

#[test]
fn no_line_is_written_that_would_be_too_deep_to_read() {
    // A pass goes between every two moves of one side.
    let one_sided = [game(format!("(;{})", ";B[]".repeat(MAX_DEPTH)))];
    for format in [Format::Lib, Format::Moves] {
        assert_eq!(record::write(&one_sided, format, None), Err(Limit::Depth.into()));
    }
}

#[test]
fn warnings_are_counted_once_there_are_many() {
    let collection = read(format!("(;B[hh]LB{})", "[zz:x]".repeat(1000)));
    assert_eq!(collection.warnings.len(), 11);
    assert_eq!(collection.warnings[10].text, "990 more warnings");
}
