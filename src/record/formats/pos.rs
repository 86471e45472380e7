//! `.pos`: a count, then a byte for each move on 15x15: fifteen times the column plus the row from the top.

use crate::game::{Point, Size};
use crate::record::error::{RecordError, counted};
use crate::record::flatten::{main_line, require_standard_size};
use crate::record::format::Format;
use crate::record::model::GameRecord;
use crate::record::reader::Reader;

const PASS: u8 = 0xf0;

/// The format has no header, so it is told by its count and by repeating no point. A file called
/// `.pos` may also hold a move list, which some call pos notation.
pub fn is_pos(bytes: &[u8], is_named_pos: bool) -> bool {
    let Some((&count, moves)) = bytes.split_first() else { return false };
    let has_right_length = moves.len() == usize::from(count);
    let is_text = || str::from_utf8(bytes).is_ok_and(|text| !text.contains(|c: char| c < '\t'));
    let is_new =
        |(index, byte): (usize, &u8)| *byte == PASS || (*byte < 225 && !moves[..index].contains(byte));
    (has_right_length && moves.iter().enumerate().all(is_new)) || (is_named_pos && !is_text())
}

pub fn read(bytes: &[u8], reader: &mut Reader) -> Result<(), RecordError> {
    let (&count, moves) = bytes.split_first().ok_or(RecordError::NotAGame)?;
    if moves.len() != usize::from(count) {
        let (stated, found) = (counted(count.into(), "move"), moves.len());
        return Err(RecordError::Invalid(format!(
            "the file is damaged: it announces {stated} and holds {found}"
        )));
    }
    let mut points = Vec::new();
    for (number, &byte) in (1..).zip(moves) {
        let point = Size::STANDARD.point(i64::from(byte / 15), 14 - i64::from(byte % 15));
        if point.is_none() && byte != PASS {
            return Err(RecordError::Invalid(format!(
                "move {number}, {byte:#04x}, is no point of the board"
            )));
        }
        points.push(point);
    }
    let mut game = reader.new_renju_game();
    reader.add_moves(&mut game, &points)?;
    reader.add_game(Ok(game))
}

pub fn write(game: &GameRecord) -> Result<Vec<u8>, RecordError> {
    require_standard_size(game, Format::Pos)?;
    let line = main_line(game, Format::Pos)?;
    let too_long = |_| RecordError::NeedsSgf(".pos cannot hold more than 255 moves".to_owned());
    let mut bytes = vec![u8::try_from(line.len()).map_err(too_long)?];
    let byte_of = |point: Point| 15 * point.x() + 14 - point.y();
    bytes.extend(line.iter().map(|step| step.point.map_or(PASS, byte_of)));
    Ok(bytes)
}
