//! The rules of Reversi, as slow and literal as gomoku's referee. Row 1 is drawn at the top.

use super::grid::{Grid, Side};
use super::point::{Point, Size};

const DIRECTIONS: [(i64, i64); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

pub fn size() -> Size {
    Size::square(8).expect("8x8 is a supported size")
}

/// White on d4 and e5, black on d5 and e4. Black moves first.
pub fn start() -> Grid {
    let mut grid = Grid::new(size());
    for (x, y, side) in [(3, 3, Side::White), (4, 4, Side::White), (3, 4, Side::Black), (4, 3, Side::Black)] {
        grid.set(Point::new(x, y).expect("the point is on the board"), Some(side.into()));
    }
    grid
}

/// The discs that a move on an empty point would turn. With none, the move is illegal.
pub fn flips(grid: &Grid, side: Side, point: Point) -> Vec<Point> {
    let mut flips = Vec::new();
    for (dx, dy) in DIRECTIONS {
        let mut run = Vec::new();
        let mut next = point.offset(dx, dy, grid.size());
        while let Some(at) = next
            && grid.get(at) == Some((!side).into())
        {
            run.push(at);
            next = at.offset(dx, dy, grid.size());
        }
        if next.is_some_and(|end| grid.get(end) == Some(side.into())) {
            flips.extend(run);
        }
    }
    flips
}

/// A side's legal moves, row by row.
pub fn moves(grid: &Grid, side: Side) -> impl Iterator<Item = Point> {
    grid.empty_points().filter(move |&point| !flips(grid, side, point).is_empty())
}
