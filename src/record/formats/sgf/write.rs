//! A game as SGF.

use super::values::{self, MARKS, SHAPES, point_text, side_text};
use crate::game::Side;
use crate::record::model::{GameRecord, NodeId};
use crate::record::text::single_line;

const NODES_PER_LINE: usize = 8;

/// One game in UTF-8, with nothing lost. Several can be joined into a collection.
pub fn to_sgf(game: &GameRecord) -> String {
    let tree = &game.tree;
    let mut out = format!("(;FF[4]GM[4]CA[UTF-8]AP[Fivefold:{}]", env!("CARGO_PKG_VERSION"));
    write_facts(&mut out, game);
    write_node(&mut out, game, NodeId::ROOT);
    let mut depths_of_open_branches = Vec::new();
    for (index, (node, depth)) in tree.walk(NodeId::ROOT).skip(1).enumerate() {
        let mut follows_branch = false;
        while depths_of_open_branches.pop_if(|open| *open >= depth).is_some() {
            out.push(')');
            follows_branch = true;
        }
        if index % NODES_PER_LINE == 0 {
            out.push('\n');
        }
        // Without brackets, a first node that has no move would be read as a part of the root.
        let is_first_without_move = depth == 1 && tree.played(node).is_none();
        if follows_branch || tree.next_sibling(node).is_some() || is_first_without_move {
            out.push('(');
            depths_of_open_branches.push(depth);
        }
        out.push(';');
        write_node(&mut out, game, node);
    }
    out + &")".repeat(depths_of_open_branches.len()) + ")\n"
}

fn write_facts(out: &mut String, game: &GameRecord) {
    let (width, height) = (game.size.width(), game.size.height());
    write(out, "SZ", [if width == height { width.to_string() } else { format!("{width}:{height}") }]);
    write(out, "RU", game.rule.map(|rule| rule.number().to_string()));
    let info = &game.info;
    let facts = [
        (values::OPENING_RULE, &info.opening_rule),
        ("EV", &info.event),
        ("RO", &info.round),
        ("PC", &info.place),
        ("DT", &info.date),
        ("PB", &info.black),
        ("PW", &info.white),
    ];
    for (name, fact) in facts {
        write(out, name, fact.as_deref().map(single_line));
    }
    if let Some(result) = info.result {
        let text = values::result_text(result);
        write(out, "RE", [&text]);
        if values::parse_result(&text) != Some(result) {
            write(out, values::REASON, [result.reason.to_string()]);
        }
    }
    write(out, values::DETAILS, info.result_details.as_deref().map(single_line));
}

fn write_node(out: &mut String, game: &GameRecord, node: NodeId) {
    let text_of = |point| point_text(point, game.size);
    let notes = game.tree.notes(node);
    if let Some(played) = game.tree.played(node) {
        write(out, side_text(played.side), [played.point.map(text_of).unwrap_or_default()]);
    }
    for (name, stone) in [("AB", Some(Side::Black)), ("AW", Some(Side::White)), ("AE", None)] {
        write(out, name, notes.setup.iter().filter(|entry| entry.1 == stone).map(|entry| text_of(entry.0)));
    }
    write(out, "PL", notes.to_move.map(side_text));
    if let Some(&(_, name, value)) = MARKS.iter().find(|entry| Some(entry.0) == notes.mark) {
        write(out, name, [value]);
    }
    write(out, "HO", notes.is_highlighted.then_some("1"));
    write(out, values::START, notes.is_start.then_some(""));
    write(out, "LB", notes.labels.iter().map(|(point, text)| format!("{}:{text}", text_of(*point))));
    for (shape, name) in SHAPES {
        write(out, name, notes.shapes.iter().filter(|entry| entry.1 == shape).map(|entry| text_of(entry.0)));
    }
    write(out, values::CHOICES, notes.choices.iter().map(|choice| values::choice_text(choice, game.size)));
    match (game.tree.time(node).map(|time| time.as_millis()), &*notes.comment) {
        (None, "") => {}
        (None, comment) => write(out, "C", [comment]),
        (Some(time), "") => write(out, "C", [format!("{time}ms")]),
        (Some(time), comment) => write(out, "C", [format!("{time}ms\n{comment}")]),
    }
    for property in &notes.other {
        write(out, &property.name, &property.values);
    }
}

/// Writes a property, unless it has no values.
fn write(out: &mut String, name: &str, values: impl IntoIterator<Item: AsRef<str>>) {
    for (index, value) in values.into_iter().enumerate() {
        if index == 0 {
            out.push_str(name);
        }
        out.push('[');
        for c in value.as_ref().chars() {
            if matches!(c, '\\' | ']') {
                out.push('\\');
            }
            out.push(c);
        }
        out.push(']');
    }
}
