//! How the rows that a model uses are built from the rows that are trained.
//!
//! Most patterns are rare, so each used row is a sum of factors that it shares with its relatives,
//! plus a remainder of its own that decays. The sums are folded at export, and cost nothing in play.

use std::collections::HashMap;

use super::head::HEAD_ROWS;
use crate::board::{Combo, Content, LineClass};
use crate::eval::features::Context;
use crate::eval::network::inputs::{LINE_ROW_COUNT, LinePattern, RADIUS, line_patterns};

pub const FIRST_COMBO_ROW: usize = LINE_ROW_COUNT;
pub const FIRST_HEAD_ROW: usize = FIRST_COMBO_ROW + Context::COUNT * 2 * Combo::CODE_COUNT;
pub const USED_ROW_COUNT: usize = FIRST_HEAD_ROW + Context::COUNT * HEAD_ROWS;

/// `owner` is 0 for the mover's code and 1 for the enemy's.
#[inline(always)]
pub fn combo_row(context: Context, owner: usize, code: usize) -> usize {
    FIRST_COMBO_ROW + (context.index() * 2 + owner) * Combo::CODE_COUNT + code
}

pub fn head_rows(context: usize) -> std::ops::Range<usize> {
    FIRST_HEAD_ROW + context * HEAD_ROWS..FIRST_HEAD_ROW + (context + 1) * HEAD_ROWS
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Factor {
    Window([u8; 2 * RADIUS + 1]),
    /// Five cells that hold the centre, and the centre's place among them.
    Stretch([u8; 5], usize),
    /// A line as one colour can use it, on any line or on straight or diagonal ones.
    Room {
        owner: u8,
        cells: [u8; 2 * RADIUS + 1],
        is_diagonal: Option<bool>,
    },
    /// The rest are shared by every context, or belong to one.
    Class {
        context: Option<usize>,
        owner: usize,
        class: u8,
    },
    ClassPair {
        context: Option<usize>,
        owner: usize,
        classes: [u8; 2],
    },
    Code {
        context: Option<usize>,
        owner: usize,
        code: usize,
    },
    Head {
        context: Option<usize>,
        row: usize,
    },
}

/// How a trained row learns, relative to the schedule.
#[derive(Clone, Copy)]
pub struct Temper {
    pub rate: f32,
    pub decay: f32,
}

impl Factor {
    fn temper(self) -> Temper {
        let (rate, decay) = match self {
            Self::Window(_) | Self::Code { context: Some(_), .. } => (1.0, 1.0),
            Self::Code { .. } => (1.0, 0.3),
            Self::Stretch(..) | Self::Room { is_diagonal: None, .. } => (0.5, 0.03),
            Self::Room { .. } => (0.3, 0.3),
            Self::Class { context: None, .. } | Self::ClassPair { context: None, .. } => (0.2, 0.01),
            Self::Class { .. } | Self::ClassPair { .. } => (0.1, 0.1),
            Self::Head { context: None, .. } => (1.5, 0.03),
            Self::Head { .. } => (0.45, 0.5),
        };
        Temper { rate, decay }
    }
}

pub struct Factors {
    /// For each used row, the trained rows that add up to it.
    pub parts: Vec<Vec<u32>>,
    /// For each trained row.
    pub tempers: Vec<Temper>,
}

impl Factors {
    pub fn build() -> Self {
        let codes: Vec<[LineClass; 4]> = Combo::all_lines().collect();
        let lines = line_patterns().map(line_factors);
        let combos = (0..Context::COUNT * 2).flat_map(|table| {
            codes
                .iter()
                .enumerate()
                .map(move |(code, &lines)| combo_factors(table / 2, table % 2, code, lines))
        });
        let heads = (0..Context::COUNT).flat_map(|own| {
            (0..HEAD_ROWS)
                .map(move |row| [None, Some(own)].map(|context| Factor::Head { context, row }).to_vec())
        });
        let (mut numbers, mut tempers) = (HashMap::new(), Vec::new());
        let mut number = |factor: Factor| {
            *numbers.entry(factor).or_insert_with(|| {
                tempers.push(factor.temper());
                tempers.len() as u32 - 1
            })
        };
        let parts = lines
            .chain(combos)
            .chain(heads)
            .map(|factors| factors.into_iter().map(&mut number).collect())
            .collect();
        Self { parts, tempers }
    }
}

/// The lesser of some cells and their mirror image.
fn folded<const N: usize>(cells: [u8; N]) -> [u8; N] {
    cells.min(std::array::from_fn(|i| cells[N - 1 - i]))
}

fn line_factors(pattern: LinePattern) -> Vec<Factor> {
    let spread = |halves: [[Content; RADIUS]; 2]| -> [u8; 2 * RADIUS + 1] {
        std::array::from_fn(|i| match i.checked_sub(RADIUS + 1) {
            Some(after) => halves[1][after],
            None if i == RADIUS => pattern.centre,
            None => halves[0][RADIUS - 1 - i],
        } as u8)
    };
    let cells = spread(pattern.halves);
    let mut factors = vec![Factor::Window(folded(cells))];
    for start in 0..=RADIUS {
        let (stretch, place): ([u8; 5], _) = (std::array::from_fn(|i| cells[start + i]), RADIUS - start);
        let (stretch, place) = (stretch, place).min((std::array::from_fn(|i| stretch[4 - i]), 4 - place));
        factors.push(Factor::Stretch(stretch, place));
    }
    for owner in [Content::Black, Content::White] {
        let usable = pattern.halves.map(|half| {
            let room = half.iter().take_while(|&&cell| cell == owner || cell == Content::Empty).count();
            std::array::from_fn(|i| if i < room { half[i] } else { Content::Wall })
        });
        let cells = folded(spread(usable));
        factors.extend([None, Some(pattern.is_diagonal)].map(|is_diagonal| Factor::Room {
            owner: owner as u8,
            cells,
            is_diagonal,
        }));
    }
    factors
}

fn combo_factors(own_context: usize, owner: usize, code: usize, lines: [LineClass; 4]) -> Vec<Factor> {
    let (classes, mut factors) = (lines.map(|class| class as u8), Vec::new());
    for context in [None, Some(own_context)] {
        factors.push(Factor::Code { context, owner, code });
        for (i, &class) in classes.iter().enumerate() {
            factors.push(Factor::Class { context, owner, class });
            factors.extend(classes[..i].iter().map(|&lesser| Factor::ClassPair {
                context,
                owner,
                classes: [lesser, class],
            }));
        }
    }
    factors
}
