//! What a stone makes on one line, derived from each rule's definition of a win.

use crate::game::{Rule, Side};

/// What a stone played at `*` would make on one line, counting only fives through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LineClass {
    /// `O_*_O`: no five can pass through here.
    Dead,
    ClosedOne,
    OpenOne,
    /// `OX*___`: one stone from a closed three.
    ClosedTwo,
    /// `_X__*_`: one stone from an open three, at one or two cells.
    OpenTwo,
    /// `__X_*__`: the same at three cells.
    WideTwo,
    /// `___X*___`: the same at four or more.
    WidestTwo,
    /// `OXX*__`: one stone from a closed four.
    ClosedThree,
    /// `_XX_*_`: one stone from an open four.
    OpenThree,
    /// `__XX*__`: the same at two cells.
    WideThree,
    /// `OXXX*_`: threatens a five that one stone stops.
    ClosedFour,
    /// `_XXX*_`: threatens a five that no single stone stops.
    OpenFour,
    Five,
    /// `XXX*XX` or `X_X*X_X` for black in renju: an overline, or two fours on one line.
    Foul,
}

use LineClass::*;

impl LineClass {
    pub const COUNT: usize = 14;

    #[inline(always)]
    pub fn from_nibble(bits: usize) -> Self {
        const BY_NIBBLE: [LineClass; 16] = [
            Dead,
            ClosedOne,
            OpenOne,
            ClosedTwo,
            OpenTwo,
            WideTwo,
            WidestTwo,
            ClosedThree,
            OpenThree,
            WideThree,
            ClosedFour,
            OpenFour,
            Five,
            Foul,
            Dead,
            Dead,
        ];
        BY_NIBBLE[bits % 16]
    }

    #[inline(always)]
    pub fn is_open_three(self) -> bool {
        matches!(self, OpenThree | WideThree)
    }

    #[inline(always)]
    pub fn is_four(self) -> bool {
        matches!(self, ClosedFour | OpenFour)
    }

    fn is_open_two(self) -> bool {
        matches!(self, OpenTwo | WideTwo | WidestTwo)
    }
}

/// Cells that matter on each side of a stone: four for a five, and one for what lies beyond it.
pub const REACH: usize = 5;

/// One side of a line as one colour sees it. Nothing beyond the first blocker matters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Half {
    /// Cells before the first blocker, up to `REACH`.
    room: u8,
    /// Own stones among them, nearest in bit 0.
    stones: u8,
    /// The blocker is an enemy stone and the rule tells that from a wall.
    shuts: bool,
}

impl Half {
    pub const ID_COUNT: usize = 128;

    pub fn new(room: usize, stones: u8, shuts: bool) -> Self {
        Self { room: room as u8, stones: stones & ((1 << room) - 1), shuts: shuts && room < REACH }
    }

    pub fn all(rule: Rule) -> impl Iterator<Item = Self> + Clone {
        let ids =
            (0..Self::ID_COUNT).filter(move |id| id % 64 != 0 && (*id < 64 || rule.is_caro() && *id < 96));
        ids.map(|id| Self::new((id % 64).ilog2() as usize, id as u8, id >= 64))
    }

    pub fn id(self) -> usize {
        usize::from(self.shuts) << 6 | 1 << self.room | usize::from(self.stones)
    }

    fn run(self) -> u8 {
        self.stones.trailing_ones() as u8
    }

    fn is_shut_after_run(self) -> bool {
        self.shuts && self.run() == self.room
    }
}

/// Both sides of an own stone.
#[derive(Clone, Copy)]
pub(super) struct Shape(pub [Half; 2]);

impl Shape {
    pub const ID_COUNT: usize = Half::ID_COUNT * Half::ID_COUNT;

    pub fn id(self) -> usize {
        self.0[0].id() * Half::ID_COUNT + self.0[1].id()
    }

    fn run(self) -> u8 {
        self.0[0].run() + 1 + self.0[1].run()
    }

    /// Signed distances of the empty cells.
    pub fn gaps(self) -> impl Iterator<Item = i32> {
        (-i32::from(self.0[0].room)..=i32::from(self.0[1].room))
            .filter(move |&gap| gap != 0 && self.0[usize::from(gap > 0)].stones >> (gap.abs() - 1) & 1 == 0)
    }

    pub fn with_own(mut self, gap: i32) -> Self {
        self.0[usize::from(gap > 0)].stones |= 1 << (gap.abs() - 1);
        self
    }

    fn with_enemy(mut self, gap: i32, rule: Rule) -> Self {
        let half = &mut self.0[usize::from(gap > 0)];
        *half = Half::new(gap.unsigned_abs() as usize - 1, half.stones, rule.is_caro());
        self
    }
}

/// Classifies one colour's shapes under one rule, by memoised recursion.
pub(super) struct Classifier {
    rule: Rule,
    side: Side,
    known: Vec<Option<LineClass>>,
}

impl Classifier {
    pub fn new(rule: Rule, side: Side) -> Self {
        Self { rule, side, known: vec![None; Shape::ID_COUNT] }
    }

    pub fn class(&mut self, shape: Shape) -> LineClass {
        if let Some(class) = self.known[shape.id()] {
            return class;
        }
        let class = self.derive(shape);
        self.known[shape.id()] = Some(class);
        class
    }

    /// The cells where an enemy stone takes the force out of an open three or better.
    /// Bit `REACH` is the centre.
    pub fn defences(&mut self, shape: Shape) -> u16 {
        let floor = match self.class(shape) {
            OpenThree | WideThree => OpenThree,
            class @ (ClosedFour | OpenFour | Five) => class,
            _ => return 0,
        };
        let rule = self.rule;
        let defences = shape.gaps().filter(|&gap| self.class(shape.with_enemy(gap, rule)) < floor);
        defences.fold(0, |mask, gap| mask | 1 << (gap + REACH as i32))
    }

    fn can_foul(&self) -> bool {
        self.rule == Rule::Renju && self.side == Side::Black
    }

    fn wins(&self, shape: Shape) -> bool {
        let overlines_win = match self.rule {
            Rule::Freestyle | Rule::CaroOverline => true,
            Rule::Standard | Rule::Caro => false,
            Rule::Renju => self.side == Side::White,
        };
        match shape.run() {
            ..5 => false,
            5 => !shape.0.iter().all(|half| half.is_shut_after_run()),
            6.. => overlines_win,
        }
    }

    fn completions(&self, shape: Shape) -> usize {
        shape.gaps().filter(|&gap| self.wins(shape.with_own(gap))).count()
    }

    fn derive(&mut self, shape: Shape) -> LineClass {
        if self.wins(shape) {
            return Five;
        } else if shape.run() >= 5 {
            return if self.can_foul() { Foul } else { Dead };
        } else if self.completions(shape) > 0 {
            return self.derive_four(shape);
        }
        let mut promotions = [0; LineClass::COUNT];
        for gap in shape.gaps() {
            // Fours that foul still show that a five has room here.
            let next = shape.with_own(gap);
            let class = self.class(next);
            promotions[if class == Foul && next.run() < 5 { ClosedFour } else { class } as usize] += 1;
        }
        let count = |is_kind: fn(LineClass) -> bool| -> usize {
            (0..LineClass::COUNT).filter(|&i| is_kind(LineClass::from_nibble(i))).map(|i| promotions[i]).sum()
        };
        match (promotions[OpenFour as usize], count(LineClass::is_open_three)) {
            (2.., _) => WideThree,
            (1, _) => OpenThree,
            _ if promotions[ClosedFour as usize] > 0 => ClosedThree,
            (_, 4..) => WidestTwo,
            (_, 3) => WideTwo,
            (_, 1..) => OpenTwo,
            _ if promotions[ClosedThree as usize] > 0 => ClosedTwo,
            _ if count(LineClass::is_open_two) > 0 => OpenOne,
            _ if promotions[ClosedTwo as usize] > 0 => ClosedOne,
            _ => Dead,
        }
    }

    fn derive_four(&self, shape: Shape) -> LineClass {
        if shape.gaps().any(|gap| self.completions(shape.with_enemy(gap, self.rule)) == 0) {
            ClosedFour
        } else if self.can_foul() && shape.run() < 4 {
            Foul
        } else {
            OpenFour
        }
    }
}
