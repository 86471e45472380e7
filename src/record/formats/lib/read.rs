//! Reads a `.lib` file.

use super::layout::{self as bits, HEADER_LENGTH, MAGIC, NO_POINT, VERSION, byte_of, point_of};
use crate::game::{Point, Side, Size};
use crate::record::error::{Limit, MAX_DEPTH, RecordError};
use crate::record::model::{Move, NodeId, Shape, Tree};
use crate::record::reader::Reader;
use crate::record::text::{Encoding, decode, plain_comment, single_line};

/// The oldest files have no header, and start with the centre.
pub fn is_lib(bytes: &[u8], is_named_lib: bool) -> bool {
    let starts_at_centre = bytes.first() == Some(&byte_of(Size::STANDARD.centre()));
    bytes.starts_with(MAGIC) || (is_named_lib && starts_at_centre)
}

/// One node as the file has it.
struct Entry {
    point: Option<Point>,
    flags: u8,
    comment: String,
    board_text: String,
}

impl Entry {
    fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}

pub fn read(bytes: &[u8], reader: &mut Reader) -> Result<(), RecordError> {
    let mut rest = skip_header(bytes)?;
    let mut game = reader.new_renju_game();
    // The node that the next one follows, with its depth, and those that await another child.
    let (mut parent, mut depth) = (NodeId::ROOT, 0);
    let mut forks = Vec::new();
    let (mut is_first, mut is_complete) = (true, true);
    // Real files may end in a stray byte.
    while rest.len() >= 2 {
        let offset = bytes.len() - rest.len();
        let entry = read_entry(&mut rest, offset, reader)?;
        let is_root = is_first && entry.point.is_none();
        if entry.has(bits::HAS_SIBLING) {
            forks.push((parent, depth));
        }
        if is_root {
            add_notes(&mut game.tree, parent, &entry);
        } else if depth == MAX_DEPTH {
            return Err(Limit::Depth.into());
        } else {
            parent = add_child(&mut game.tree, parent, Side::after_moves(depth), &entry);
            depth += 1;
        }
        is_first = false;
        is_complete = entry.has(bits::IS_LEAF) && forks.is_empty();
        if entry.has(bits::IS_LEAF) {
            (parent, depth) = forks.pop().unwrap_or((NodeId::ROOT, 0));
        }
    }
    if !is_complete {
        reader.warn("the file ends with branches still open, so it may be incomplete");
    }
    reader.add_game(Ok(game))
}

fn skip_header(bytes: &[u8]) -> Result<&[u8], RecordError> {
    if !bytes.starts_with(MAGIC) {
        return Ok(bytes);
    }
    let Some((header, nodes)) = bytes.split_at_checked(HEADER_LENGTH) else {
        return Err(RecordError::Invalid("the file is incomplete: it ends inside its header".to_owned()));
    };
    let (major, minor) = (header[MAGIC.len()], header[MAGIC.len() + 1]);
    if major > VERSION[0] {
        return Err(RecordError::Invalid(format!("version {major}.{minor} of RenLib's format is unknown")));
    }
    Ok(nodes)
}

fn read_entry(rest: &mut &[u8], offset: usize, reader: &mut Reader) -> Result<Entry, RecordError> {
    reader.count_node()?;
    let [byte, flags] = take_pair(rest);
    let point = point_of(byte);
    if point.is_none() && byte != NO_POINT {
        return Err(RecordError::Invalid(format!("byte {offset}, {byte:#04x}, is no point of the board")));
    }
    let mut entry = Entry { point, flags, comment: String::new(), board_text: String::new() };
    let has_board_text = entry.has(bits::HAS_MORE_FLAGS) && take_pair(rest)[1] & bits::HAS_BOARD_TEXT != 0;
    if entry.has(bits::HAS_COMMENT | bits::HAS_OLD_COMMENT) {
        entry.comment = plain_comment(&take_text(rest, reader));
    }
    if has_board_text {
        entry.board_text = single_line(&take_text(rest, reader));
    }
    let has_note = entry.has(bits::IS_MARKED | bits::IS_START | bits::IS_NO_MOVE) || has_board_text;
    reader.count_notes(usize::from(has_note || !entry.comment.is_empty()))?;
    Ok(entry)
}

fn take_pair(rest: &mut &[u8]) -> [u8; 2] {
    let (pair, after) = rest.split_first_chunk().unwrap_or((&[0, 0], &[]));
    *rest = after;
    *pair
}

fn take_text(rest: &mut &[u8], reader: &mut Reader) -> String {
    let length = rest.iter().position(|&byte| byte == 0).unwrap_or_else(|| {
        reader.warn("the file ends inside a comment, so it is incomplete");
        rest.len()
    });
    let encoding = reader.options.encoding.map_or(Encoding::UTF_8, Encoding::ascii_compatible);
    let decoded = decode(&rest[..length], Some(encoding));
    if decoded.is_damaged {
        reader.failed_encoding = Some(encoding);
    }
    *rest = rest.get((length + 1).next_multiple_of(2)..).unwrap_or_default();
    decoded.text.into_owned()
}

/// A board text shows at its node's point while the parent is on the board, so it is the parent's label.
fn add_child(tree: &mut Tree, parent: NodeId, side: Side, entry: &Entry) -> NodeId {
    if let Some(point) = entry.point {
        if !entry.board_text.is_empty() {
            tree.notes_mut(parent).set_label(point, &entry.board_text);
        }
        if entry.has(bits::IS_NO_MOVE) && entry.has(bits::IS_LEAF) && entry.comment.is_empty() {
            if entry.board_text.is_empty() || entry.has(bits::IS_MARKED) {
                tree.notes_mut(parent).set_shape(point, Some(Shape::Cross));
            }
            return parent;
        }
    }
    let node = tree.add(parent, Move { side, point: entry.point });
    add_notes(tree, node, entry);
    node
}

fn add_notes(tree: &mut Tree, node: NodeId, entry: &Entry) {
    let text_without_point = if entry.point.is_none() { &*entry.board_text } else { "" };
    if entry.has(bits::IS_MARKED | bits::IS_START)
        || !entry.comment.is_empty()
        || !text_without_point.is_empty()
    {
        let notes = tree.notes_mut(node);
        notes.add_comment(&entry.comment);
        notes.add_comment(text_without_point);
        notes.is_highlighted |= entry.has(bits::IS_MARKED);
        notes.is_start |= entry.has(bits::IS_START);
    }
}
