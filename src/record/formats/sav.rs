//! Yixin-Board's `.sav`: the height, the width and the number of moves, then `row column` for each
//! move, from 0 at the top left.

use crate::game::Size;
use crate::record::error::{Limit, MAX_DEPTH, RecordError, counted, excerpt};
use crate::record::reader::Reader;
use crate::record::text::{Line, numbered_lines};

fn words(text: &str) -> impl Iterator<Item = Line<'_>> {
    numbered_lines(text).flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word)))
}

pub fn is_sav(text: &str) -> bool {
    words(text).take(3).filter(|(_, word)| word.parse::<u32>().is_ok()).count() == 3
}

pub fn read(text: &str, reader: &mut Reader) -> Result<(), RecordError> {
    let mut numbers = Vec::new();
    for (line, word) in words(text) {
        if numbers.len() > 3 + 2 * MAX_DEPTH {
            return Err(Limit::Depth.into());
        }
        let fault = |_| RecordError::at_line(line, format!("{} is not a number", excerpt(word)));
        numbers.push((line, i64::from(word.parse::<i32>().map_err(fault)?)));
    }
    let [(first_line, height), (_, width), (_, count), ref coordinates @ ..] = numbers[..] else {
        return Err(RecordError::NotAGame);
    };
    let size = Size::new(width, height).map_err(|error| RecordError::at_line(first_line, error))?;
    if coordinates.len() as i64 != 2 * count {
        let found = counted(coordinates.len() / 2, "move");
        let state = if (coordinates.len() as i64) < 2 * count { "incomplete" } else { "damaged" };
        return Err(RecordError::Invalid(format!(
            "the file is {state}: it announces {count} and holds {found}"
        )));
    }
    let mut points = Vec::new();
    for &[(line, row), (_, column)] in coordinates.as_chunks().0 {
        let point = size.point(column, height - 1 - row);
        if point.is_none() && (row, column) != (-1, -1) {
            let problem = format!("move {}, {row} {column}, is off the {size} board", points.len() + 1);
            return Err(RecordError::at_line(line, problem));
        }
        points.push(point);
    }
    let mut game = reader.new_game(None, Some(size));
    reader.add_moves(&mut game, &points)?;
    reader.add_game(Ok(game))
}
