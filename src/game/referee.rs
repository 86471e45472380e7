//! The rules, spelled out as they are written. Slow on purpose: it shares nothing with the
//! search's tables, so each can check the other.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Grid, Point, Rule, Side, Stone};

type Direction = (i64, i64);

const DIRECTIONS: [Direction; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// Why renju forbids a black move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double four",
            Self::DoubleThree => "double three",
        })
    }
}

/// The unbroken row of one side's stones through a point, which counts as that side's.
#[derive(Clone, Copy, PartialEq)]
struct Run {
    through: Point,
    direction: Direction,
    /// Steps from `through` to the first and last stone.
    first: i64,
    last: i64,
}

impl Run {
    fn find(grid: &Grid, side: Side, through: Point, direction: Direction) -> Self {
        let mut run = Self { through, direction, first: 0, last: 0 };
        while run.holds(grid, run.first - 1, Some(side.into())) {
            run.first -= 1;
        }
        while run.holds(grid, run.last + 1, Some(side.into())) {
            run.last += 1;
        }
        run
    }

    fn point(&self, grid: &Grid, step: i64) -> Option<Point> {
        self.through.offset(self.direction.0 * step, self.direction.1 * step, grid.size())
    }

    fn holds(&self, grid: &Grid, step: i64, stone: Option<Stone>) -> bool {
        self.point(grid, step).is_some_and(|point| grid.get(point) == stone)
    }

    fn length(&self) -> i64 {
        self.last - self.first + 1
    }

    fn ends(&self) -> [i64; 2] {
        [self.first - 1, self.last + 1]
    }

    fn empty_ends(&self, grid: &Grid) -> [Option<Point>; 2] {
        self.ends().map(|step| self.point(grid, step).filter(|&point| grid.get(point).is_none()))
    }

    fn wins(&self, grid: &Grid, rule: Rule, side: Side) -> bool {
        let shut = || self.ends().iter().all(|&step| self.holds(grid, step, Some((!side).into())));
        match (rule, side) {
            (Rule::Freestyle, _) | (Rule::Renju, Side::White) => self.length() >= 5,
            (Rule::Standard, _) | (Rule::Renju, Side::Black) => self.length() == 5,
            (Rule::CaroOverline, _) => self.length() > 5 || (self.length() == 5 && !shut()),
            (Rule::Caro, _) => self.length() == 5 && !shut(),
        }
    }
}

/// The stones of the line that wins when `side` plays at `point`, if one does.
pub fn winning_line(grid: &Grid, rule: Rule, side: Side, point: Point) -> Option<Vec<Point>> {
    let mut runs = DIRECTIONS.into_iter().map(|direction| Run::find(grid, side, point, direction));
    let run = runs.find(|run| run.wins(grid, rule, side))?;
    Some((run.first..=run.last).filter_map(|step| run.point(grid, step)).collect())
}

/// The foul that `side` commits by playing at the empty `point`, if any.
pub fn foul(grid: &Grid, rule: Rule, side: Side, point: Point) -> Option<Foul> {
    let can_foul = rule == Rule::Renju && side == Side::Black;
    if can_foul { black_foul(grid, point) } else { None }
}

fn black_foul(grid: &Grid, point: Point) -> Option<Foul> {
    if makes_five(grid, point) {
        return None;
    }
    let mut grid = grid.clone();
    grid.set(point, Some(Stone::Black));
    let runs = DIRECTIONS.map(|direction| Run::find(&grid, Side::Black, point, direction));
    if runs.iter().any(|run| run.length() > 5) {
        Some(Foul::Overline)
    } else if runs.iter().map(|run| count_fours(&grid, run)).sum::<usize>() >= 2 {
        Some(Foul::DoubleFour)
    } else {
        let extensions = runs.map(|run| open_four_points(&grid, &run));
        let is_playable = |&point: &Point| !makes_five(&grid, point) && black_foul(&grid, point).is_none();
        // The first count spares the recursion wherever it cannot matter.
        let is_double = extensions.iter().filter(|points| !points.is_empty()).count() >= 2
            && extensions.iter().filter(|points| points.iter().any(is_playable)).count() >= 2;
        is_double.then_some(Foul::DoubleThree)
    }
}

fn makes_five(grid: &Grid, point: Point) -> bool {
    winning_line(grid, Rule::Renju, Side::Black, point).is_some()
}

/// How many ends of a black run would make it exactly five.
fn count_completions(grid: &Grid, run: &Run) -> usize {
    let completes = |&end: &Point| Run::find(grid, Side::Black, end, run.direction).length() == 5;
    run.empty_ends(grid).into_iter().flatten().filter(completes).count()
}

fn count_fours(grid: &Grid, run: &Run) -> usize {
    let completions = count_completions(grid, run);
    // Both ends of an open four complete the same four.
    if run.length() == 4 { completions.min(1) } else { completions }
}

/// The points that would turn a black run into an open four.
fn open_four_points(grid: &Grid, run: &Run) -> Vec<Point> {
    let opens = |&end: &Point| {
        let four = Run::find(grid, Side::Black, end, run.direction);
        four.length() == 4 && {
            let mut grid = grid.clone();
            grid.set(end, Some(Stone::Black));
            count_completions(&grid, &four) == 2
        }
    };
    run.empty_ends(grid).into_iter().flatten().filter(opens).collect()
}
