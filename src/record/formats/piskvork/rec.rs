//! `.rec`: two names, the moves counted from 0, then a code. It states no size, and is meant for 20x20.

use super::lines::{
    add_moves, check_last_line, read_code, read_name, starts_like_move, take_moves, unexpected,
};
use crate::game::Size;
use crate::record::error::RecordError;
use crate::record::reader::Reader;
use crate::record::text::numbered_lines;

pub fn is_rec(text: &str) -> bool {
    let is_move = |line: &str| starts_like_move(line) && !line.contains(char::is_alphabetic);
    let moves: Vec<_> = numbered_lines(text).take(3).map(|(_, line)| is_move(line)).collect();
    // An SGF comment can hold any line.
    moves == [false, false, true] && !text.trim_start().starts_with('(')
}

pub fn read_rec(text: &str, reader: &mut Reader) -> Result<(), RecordError> {
    let mut game = reader.new_game(None, reader.options.size.or(Size::square(20).ok()));
    let mut lines = numbered_lines(text).peekable();
    game.info.black = lines.next().and_then(|(_, line)| read_name(line));
    game.info.white = lines.next().and_then(|(_, line)| read_name(line));
    let moves = take_moves(&mut lines, game.size, 0)?;
    let rest: Vec<_> = lines.take(2).collect();
    check_last_line(text, &moves, &rest)?;
    if let Some(&code) = rest.first() {
        read_code(&mut game, code)?;
    }
    if let Some(&extra) = rest.get(1) {
        return Err(unexpected(extra));
    }
    add_moves(&mut game, &moves, reader)?;
    reader.add_game(Ok(game))
}
