//! Spares the referee the points that cannot win: those with fewer than four stones in a row around them.

use crate::game::{Point, Size};

/// One blank column and row all round end every walk.
const WIDTH: usize = Size::MAX_SIDE as usize + 2;
const STEPS: [isize; 4] = [1, WIDTH as isize - 1, WIDTH as isize, WIDTH as isize + 1];

/// One side's stones, and the points where a further one would make a row of five or more.
pub(super) struct Rows {
    stones: [bool; WIDTH * WIDTH],
    /// They may be taken or off the board, and the rule may not count their row.
    completions: Vec<Point>,
    /// For each stone, its index and the number of completions before it.
    history: Vec<(usize, usize)>,
}

impl Rows {
    pub fn new(stones: impl Iterator<Item = Point>) -> Self {
        let mut rows = Self { stones: [false; WIDTH * WIDTH], completions: Vec::new(), history: Vec::new() };
        stones.for_each(|point| rows.push(point));
        rows
    }

    pub fn completions(&self) -> &[Point] {
        &self.completions
    }

    pub fn push(&mut self, point: Point) {
        let index = (usize::from(point.y()) + 1) * WIDTH + usize::from(point.x()) + 1;
        self.history.push((index, self.completions.len()));
        self.stones[index] = true;
        for step in STEPS {
            let (ahead, behind) = (self.walk(index, step), self.walk(index, -step));
            let length = ahead.0 + 1 + behind.0;
            self.note_end(ahead.1, step, length);
            self.note_end(behind.1, -step, length);
        }
    }

    pub fn pop(&mut self) {
        if let Some((index, known)) = self.history.pop() {
            self.stones[index] = false;
            self.completions.truncate(known);
        }
    }

    fn note_end(&mut self, end: usize, step: isize, row_length: usize) {
        if row_length + 1 + self.walk(end, step).0 >= 5 {
            self.completions.extend(Point::new((end % WIDTH) as i64 - 1, (end / WIDTH) as i64 - 1));
        }
    }

    /// How many stones follow an index, and the index after them.
    fn walk(&self, from: usize, step: isize) -> (usize, usize) {
        let (mut count, mut index) = (0, from.wrapping_add_signed(step));
        while self.stones.get(index) == Some(&true) {
            (count, index) = (count + 1, index.wrapping_add_signed(step));
        }
        (count, index)
    }
}
