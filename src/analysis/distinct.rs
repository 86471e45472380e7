//! Keeps a search from spending several of its lines on one move's mirror images.

use crate::game::{Point, Position};

/// The points to leave out of a search: `excluded`, and all but one of each set of mirror moves among the rest.
pub fn with_mirror_duplicates(
    position: &Position,
    excluded: &[Point],
    mirrors: impl Fn(Point) -> Vec<Point>,
) -> Vec<Point> {
    let has_stand_in =
        |&point: &Point| mirrors(point).iter().any(|mirror| *mirror > point && !excluded.contains(mirror));
    position.grid.empty_points().filter(|point| excluded.contains(point) || has_stand_in(point)).collect()
}
