//! A position as text, with `a1` at the bottom left.

use std::fmt;

use crate::game::{Point, Position, Stone};

/// Black is `X`, white `O`, and a point forbidden to the side to move `!`.
pub struct Drawing<'a> {
    pub position: &'a Position,
    /// Shown in brackets.
    pub last_move: Option<Point>,
    /// Moves to come, shown by their numbers.
    pub line: &'a [Point],
}

impl Drawing<'_> {
    fn cell(&self, point: Point) -> String {
        let symbol = match self.position.grid.get(point) {
            Some(Stone::Black) => 'X',
            Some(Stone::White) => 'O',
            Some(Stone::Dead) => '#',
            None if self.position.foul(point).is_some() => '!',
            None => '.',
        };
        match self.line.iter().position(|&planned| planned == point) {
            Some(index) if index < 99 => format!("{:>2} ", index + 1),
            Some(index) => (index + 1).to_string(),
            None if self.last_move == Some(point) => format!("({symbol})"),
            None => format!(" {symbol} "),
        }
    }
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.position.size();
        for y in (0..size.height()).rev() {
            let row: String = size.points().filter(|point| point.y() == y).map(|p| self.cell(p)).collect();
            writeln!(f, "{:>2} {}", y + 1, row.trim_end())?;
        }
        let letters: String = (0..size.width()).map(|x| format!("{:>3}", char::from(b'a' + x))).collect();
        write!(f, "  {letters}")
    }
}
