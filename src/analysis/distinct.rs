//! Keeps a search from spending several of its lines on one move's mirror images.

use crate::game::{Point, Position};

/// The points to leave out so that one of each set of mirror moves remains, not counting `excluded`.
pub fn mirror_duplicates(
    position: &Position,
    excluded: &[Point],
    mirrors: impl Fn(Point) -> Vec<Point>,
) -> Vec<Point> {
    let has_stand_in =
        |&point: &Point| mirrors(point).iter().any(|mirror| *mirror > point && !excluded.contains(mirror));
    position.grid.empty_points().filter(has_stand_in).collect()
}
