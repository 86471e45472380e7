//! Writes games as one `.lib` tree.

use super::layout::{self as bits, HEADER_LENGTH, MAGIC, NO_POINT, VERSION, byte_of};
use crate::game::{Point, Side};
use crate::record::error::{Limit, MAX_DEPTH, RecordError, counted};
use crate::record::flatten::{require_standard_size, start_as_moves};
use crate::record::format::{Format, Written};
use crate::record::model::{GameRecord, Move, NodeId, Notes, Tree};
use crate::record::text::{Encoding, TITLE_END};

/// The losses are those of merging and of the encoding.
pub fn write(games: &[GameRecord], encoding: Encoding) -> Result<Written, RecordError> {
    let mut library = Library::default();
    games.iter().try_for_each(|game| library.merge(game))?;
    if library.tree.walk(NodeId::ROOT).any(|(_, depth)| depth > MAX_DEPTH) {
        return Err(Limit::Depth.into());
    }
    let mut out = Output {
        bytes: [MAGIC, &VERSION].concat(),
        encoding,
        has_wide_characters: false,
        texts_with_substitutes: 0,
    };
    out.bytes.resize(HEADER_LENGTH, 0xff);
    out.write_tree(&library.tree);

    let mut losses = Vec::new();
    if library.replaced_labels > 0 {
        losses.push(format!("merging left out {}", counted(library.replaced_labels, "conflicting label")));
    }
    if out.texts_with_substitutes > 0 {
        let texts = counted(out.texts_with_substitutes, "text");
        losses.push(format!("{encoding} lacks some characters of {texts}, which are written like &#20116;"));
    }
    if out.has_wide_characters && encoding == Encoding::UTF_8 {
        losses.push(
            "the text is in UTF-8, which RenLib cannot show: choose its code page, such as gbk".to_owned(),
        );
    }
    Ok(Written { bytes: out.bytes, losses })
}

/// A tree in the only shape that RenLib knows: every node is a move or a pass, the sides alternate
/// from black, and no two children of a node are alike.
#[derive(Default)]
struct Library {
    tree: Tree,
    replaced_labels: usize,
}

impl Library {
    fn merge(&mut self, game: &GameRecord) -> Result<(), RecordError> {
        require_standard_size(game, Format::Lib)?;
        let mut start = NodeId::ROOT;
        for point in start_as_moves(game, Format::Lib)? {
            start = self.add(start, point);
        }
        // For each depth of the game's tree, the library's node on the way here.
        let mut way = Vec::new();
        for (node, depth) in game.tree.walk(NodeId::ROOT) {
            way.truncate(depth);
            let mut place = way.last().copied().unwrap_or(start);
            let notes = game.tree.notes(node);
            if depth > 0 && !notes.setup.is_empty() {
                return Err(RecordError::NeedsSgf(
                    ".lib cannot hold stones set up after the start".to_owned(),
                ));
            }
            if let Some(played) = game.tree.played(node) {
                if played.side != self.side_to_move(place) {
                    place = self.add(place, None);
                }
                place = self.add(place, played.point);
            }
            if !notes.is_empty() {
                self.merge_notes(place, notes);
            }
            way.push(place);
        }
        Ok(())
    }

    fn side_to_move(&self, node: NodeId) -> Side {
        self.tree.played(node).map_or(Side::Black, |played| !played.side)
    }

    fn add(&mut self, parent: NodeId, point: Option<Point>) -> NodeId {
        self.tree.add(parent, Move { side: self.side_to_move(parent), point })
    }

    fn merge_notes(&mut self, node: NodeId, notes: &Notes) {
        let merged = self.tree.notes_mut(node);
        if merged.comment != notes.comment {
            merged.add_comment(&notes.comment);
        }
        merged.is_highlighted |= notes.is_highlighted;
        merged.is_start |= notes.is_start;
        for (point, text) in &notes.labels {
            match merged.label(*point) {
                Some(earlier) => self.replaced_labels += usize::from(earlier != text),
                None => merged.set_label(*point, text),
            }
        }
    }
}

struct Output {
    bytes: Vec<u8>,
    encoding: Encoding,
    has_wide_characters: bool,
    texts_with_substitutes: usize,
}

impl Output {
    fn write_tree(&mut self, tree: &Tree) {
        let point_of = |node| tree.played(node).and_then(|played| played.point);
        // For each node on the way here, its labels on points where no child plays. They follow
        // the children, as nodes that are no moves.
        let mut spare_labels: Vec<Vec<&(Point, String)>> = Vec::new();
        for (node, depth) in tree.walk(NodeId::ROOT) {
            self.write_spare_labels(spare_labels.drain(depth..).rev());
            let (point, notes) = (point_of(node), tree.notes(node));
            let is_played = |point| tree.children(node).any(|child| point_of(child) == Some(point));
            let spare: Vec<_> = notes.labels.iter().filter(|label| !is_played(label.0)).collect();
            let has_sibling = tree.next_sibling(node).is_some()
                || spare_labels.last().is_some_and(|labels| !labels.is_empty());
            let flags = flag(has_sibling, bits::HAS_SIBLING)
                | flag(tree.first_child(node).is_none() && spare.is_empty(), bits::IS_LEAF)
                | flag(notes.is_highlighted, bits::IS_MARKED)
                | flag(notes.is_start, bits::IS_START);
            let label =
                tree.parent(node).zip(point).and_then(|(parent, point)| tree.notes(parent).label(point));
            self.write_entry(point, flags, &notes.comment, label);
            spare_labels.push(spare);
        }
        self.write_spare_labels(spare_labels.into_iter().rev());
    }

    fn write_spare_labels<'a>(&mut self, of_each_node: impl Iterator<Item = Vec<&'a (Point, String)>>) {
        for labels in of_each_node {
            for (index, (point, text)) in labels.iter().enumerate() {
                let flags =
                    bits::IS_NO_MOVE | bits::IS_LEAF | flag(index + 1 < labels.len(), bits::HAS_SIBLING);
                self.write_entry(Some(*point), flags, "", Some(text));
            }
        }
    }

    fn write_entry(&mut self, point: Option<Point>, flags: u8, comment: &str, board_text: Option<&str>) {
        let texts =
            flag(!comment.is_empty(), bits::HAS_COMMENT) | flag(board_text.is_some(), bits::HAS_MORE_FLAGS);
        self.bytes.extend([point.map_or(NO_POINT, byte_of), flags | texts]);
        if board_text.is_some() {
            self.bytes.extend([0, bits::HAS_BOARD_TEXT]);
        }
        if !comment.is_empty() {
            self.write_text(&titled(comment).replace('\n', "\r\n"));
        }
        if let Some(text) = board_text {
            self.write_text(text);
        }
    }

    fn write_text(&mut self, text: &str) {
        let (bytes, has_substitutes) = self.encoding.encode(text);
        self.has_wide_characters |= !text.is_ascii();
        self.texts_with_substitutes += usize::from(has_substitutes);
        self.bytes.extend(bytes.iter().map(|&byte| if byte == 0 { b' ' } else { byte }));
        self.bytes.resize((self.bytes.len() + 1).next_multiple_of(2), 0);
    }
}

fn flag(is_set: bool, bit: u8) -> u8 {
    if is_set { bit } else { 0 }
}

/// The first line becomes the title, which RenLib shows on one line above the body.
fn titled(comment: &str) -> String {
    match comment.split_once('\n') {
        None => comment.to_owned(),
        Some(("", _) | (_, "")) => format!("{TITLE_END}{comment}"),
        Some((title, body)) => format!("{title}{TITLE_END}{body}"),
    }
}
