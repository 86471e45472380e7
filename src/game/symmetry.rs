//! Reflections and rotations of boards and of the stones on them.

use super::grid::{Grid, Stone};
use super::play::Position;
use super::point::{Point, Size};

/// One of a board's reflections or rotations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    size: Size,
    orientation: u8,
}

/// The image of an offset in one of the eight orientations. The first four keep rows as rows.
pub(super) fn orient(orientation: u8, (dx, dy): (i64, i64)) -> (i64, i64) {
    let dx = if orientation & 1 == 0 { dx } else { -dx };
    let dy = if orientation & 2 == 0 { dy } else { -dy };
    if orientation & 4 == 0 { (dx, dy) } else { (dy, dx) }
}

/// The image of a point about a centre that may lie between points, and so is given doubled.
fn orient_about(doubled_centre: (i64, i64), orientation: u8, point: Point, size: Size) -> Option<Point> {
    let (cx, cy) = doubled_centre;
    let (dx, dy) = orient(orientation, (2 * i64::from(point.x()) - cx, 2 * i64::from(point.y()) - cy));
    let (x, y) = (cx + dx, cy + dy);
    if x % 2 == 0 && y % 2 == 0 { size.point(x / 2, y / 2) } else { None }
}

impl Size {
    /// The reflections and rotations that map the board onto itself, identity first.
    pub fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        let count = if self.width() == self.height() { 8 } else { 4 };
        (0..count).map(move |orientation| Symmetry { size: self, orientation })
    }
}

impl Symmetry {
    /// The image of a point of the board.
    pub fn apply(self, point: Point) -> Point {
        let centre = (i64::from(self.size.width()) - 1, i64::from(self.size.height()) - 1);
        orient_about(centre, self.orientation, point, self.size).expect("the point is on the board")
    }

    pub fn apply_all(self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|&point| self.apply(point)).collect()
    }

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Self {
        // All but the two quarter turns undo themselves.
        let orientation = match self.orientation {
            5 => 6,
            6 => 5,
            other => other,
        };
        Self { orientation, ..self }
    }
}

/// The same for arrangements of stones that differ only by a reflection or rotation of the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CanonicalKey(Vec<(Stone, Point)>);

impl CanonicalKey {
    /// The key of alternating moves from the empty board, whatever their order.
    pub fn of_moves(moves: &[Point], size: Size) -> Self {
        let stones = [Stone::Black, Stone::White].into_iter().cycle().zip(moves.iter().copied());
        Self::of(&stones.collect::<Vec<_>>(), size).0
    }

    fn of(stones: &[(Stone, Point)], size: Size) -> (Self, Symmetry) {
        let image = |symmetry: Symmetry| {
            let mut image: Vec<_> = stones.iter().map(|&(stone, at)| (stone, symmetry.apply(at))).collect();
            image.sort_unstable();
            (Self(image), symmetry)
        };
        size.symmetries().map(image).min_by(|a, b| a.0.cmp(&b.0)).expect("there is the identity")
    }

    /// Black's stones, then white's, each by column and then by row: the least such list of all images.
    pub fn stones(&self) -> &[(Stone, Point)] {
        &self.0
    }
}

impl Grid {
    /// The key, and a symmetry that takes these stones to the key's.
    pub fn canonical(&self) -> (CanonicalKey, Symmetry) {
        let stones: Vec<_> = self.stones().map(|(point, stone)| (stone, point)).collect();
        CanonicalKey::of(&stones, self.size())
    }

    /// The board's symmetries that leave the stones as they are, identity first.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        let keeps = |symmetry: &Symmetry| {
            self.stones().all(|(point, stone)| self.get(symmetry.apply(point)) == Some(stone))
        };
        self.size().symmetries().filter(keeps)
    }

    /// The other points that are the same move as this one, edges and all.
    pub fn mirrors(&self, point: Point) -> Vec<Point> {
        others(point, self.symmetries().map(|symmetry| symmetry.apply(point)))
    }

    /// The other points that make the same shape with the stones, wherever the edges are. Renju judges
    /// offers of a fifth move so.
    pub fn shape_mirrors(&self, point: Point) -> Vec<Point> {
        self.shape_mirror_finder()(point)
    }

    /// Every empty point with its [`Self::shape_mirrors`].
    pub fn all_shape_mirrors(&self) -> impl Iterator<Item = (Point, Vec<Point>)> {
        let mirrors = self.shape_mirror_finder();
        self.empty_points().map(move |point| (point, mirrors(point)))
    }

    fn shape_mirror_finder(&self) -> impl Fn(Point) -> Vec<Point> {
        let (size, stones) = (self.size(), self.stones().collect::<Vec<_>>());
        // An empty board is its own shape.
        let doubled_middle = |coordinate: fn(Point) -> u8, side: u8| {
            let values = || stones.iter().map(|&(at, _)| coordinate(at));
            i64::from(values().min().unwrap_or(0) + values().max().unwrap_or(side - 1))
        };
        let centre = (doubled_middle(Point::x, size.width()), doubled_middle(Point::y, size.height()));
        let image = move |orientation, at| orient_about(centre, orientation, at, size);
        let keeps = |&orientation: &u8| {
            stones
                .iter()
                .all(|&(at, stone)| image(orientation, at).and_then(|to| self.get(to)) == Some(stone))
        };
        let orientations: Vec<u8> = (0..8).filter(keeps).collect();
        move |point| others(point, orientations.iter().filter_map(|&orientation| image(orientation, point)))
    }
}

fn others(point: Point, images: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut images: Vec<_> = images.filter(|&image| image != point).collect();
    images.sort_unstable();
    images.dedup();
    images
}

impl Position {
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let mut grid = Grid::new(self.size());
        for (point, stone) in self.grid.stones() {
            grid.set(symmetry.apply(point), Some(stone));
        }
        Self { grid, ..*self }
    }
}
