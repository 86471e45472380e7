//! How the rows that a model uses are built from the rows that are trained.
//!
//! Most patterns are rare, so each used row is a sum of factors that it shares with its relatives,
//! plus a remainder of its own that decays. The sums are folded at export, and cost nothing in play.

use rustc_hash::FxHashMap;

use crate::board::{Combo, Content, LineClass};
use crate::eval::features::Context;
use crate::eval::network::inputs::{LinePattern, RADIUS, line_patterns};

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
            Self::Head { context: None } => (1.5, 0.03),
            Self::Head { .. } => (0.45, 0.5),
        };
        Temper { rate, decay }
    }
}

/// Many short lists of row numbers, end to end so that walking them stays in the cache.
pub struct Lists {
    starts: Vec<u32>,
    numbers: Vec<u32>,
}

impl Lists {
    fn new(lists: &[Vec<u32>]) -> Self {
        let mut starts = vec![0];
        for list in lists {
            starts.push(starts[starts.len() - 1] + list.len() as u32);
        }
        Self { starts, numbers: lists.concat() }
    }

    #[inline(always)]
    pub fn of(&self, index: usize) -> &[u32] {
        &self.numbers[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}

pub struct Factors {
    /// For each used row, the trained rows that add up to it.
    pub parts: Lists,
    /// For each trained row, the used rows that it is part of.
    pub users: Lists,
    /// For each trained row.
    pub tempers: Vec<Temper>,
}

impl Factors {
    pub fn of_table() -> Self {
        let mut rows: Vec<_> = line_patterns().map(line_factors).collect();
        for context in 0..Context::COUNT {
            for owner in 0..2 {
                let codes = Combo::all_lines().enumerate();
                rows.extend(codes.map(|(code, lines)| combo_factors(context, owner, code, lines)));
            }
        }
        Self::numbering(rows)
    }

    pub fn of_heads() -> Self {
        let of_context = |own| vec![Factor::Head { context: None }, Factor::Head { context: Some(own) }];
        Self::numbering((0..Context::COUNT).map(of_context).collect())
    }

    fn numbering(rows: Vec<Vec<Factor>>) -> Self {
        let (mut numbers, mut tempers) = (FxHashMap::default(), Vec::new());
        let (mut parts, mut users) = (vec![Vec::new(); rows.len()], Vec::new());
        for (row, factors) in rows.into_iter().enumerate() {
            for factor in factors {
                let number = *numbers.entry(factor).or_insert_with(|| {
                    tempers.push(factor.temper());
                    users.push(Vec::new());
                    users.len() - 1
                });
                parts[row].push(number as u32);
                users[number].push(row as u32);
            }
        }
        Self { parts: Lists::new(&parts), users: Lists::new(&users), tempers }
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
