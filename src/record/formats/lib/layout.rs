//! The bytes of a `.lib` file. After the header come the nodes, parents first: a point, flags, two
//! more bytes of flags if asked for, a comment and a board text. Each text ends in NUL and is padded
//! to an even length.

use crate::game::{Point, Size};

pub(super) const MAGIC: &[u8] = b"\xffRenLib\xff";
pub(super) const VERSION: [u8; 2] = [3, 4];
pub(super) const HEADER_LENGTH: usize = 20;

/// Another child of the same parent follows this node's branch.
pub(super) const HAS_SIBLING: u8 = 0x80;
pub(super) const IS_LEAF: u8 = 0x40;
pub(super) const HAS_OLD_COMMENT: u8 = 0x20;
pub(super) const IS_MARKED: u8 = 0x10;
pub(super) const HAS_COMMENT: u8 = 0x08;
pub(super) const IS_START: u8 = 0x04;
/// The node only carries a board text or a mark to its point.
pub(super) const IS_NO_MOVE: u8 = 0x02;
pub(super) const HAS_MORE_FLAGS: u8 = 0x01;
/// In the second of the further bytes of flags.
pub(super) const HAS_BOARD_TEXT: u8 = 0x01;

/// The byte of the root and of a pass.
pub(super) const NO_POINT: u8 = 0;

/// Sixteen times the row from the top, counted from 0, plus the column, counted from 1.
pub(super) fn byte_of(point: Point) -> u8 {
    16 * (14 - point.y()) + point.x() + 1
}

pub(super) fn point_of(byte: u8) -> Option<Point> {
    Size::STANDARD.point(i64::from(byte % 16) - 1, 14 - i64::from(byte / 16))
}
