//! Making and taking back moves.

use super::cell::{Cell, CellSet, Direction};
use super::combo::{Combo, Threat};
use super::lines::{Content, Lines, Window};
use super::patterns::Patterns;
use super::shape::{LineClass, REACH};
use super::unrolled;
use crate::game::{Point, Position, Rule, Side, Size, Stone};

/// What either colour would make at a cell: a class for each line, and their combination.
/// All zero, which reads as dead, for a cell that is not empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Potential(u64);

impl Potential {
    const THREAT_BITS: u64 = (Combo::THREAT_BITS as u64) << 32 | (Combo::THREAT_BITS as u64) << 48;

    #[inline(always)]
    fn new(patterns: &Patterns, nibbles: u32) -> Self {
        let black = patterns.combo(Side::Black, nibbles as u16);
        let white = patterns.combo(Side::White, (nibbles >> 16) as u16);
        Self(u64::from(nibbles) | u64::from(black.0) << 32 | u64::from(white.0) << 48)
    }

    #[inline(always)]
    fn with_line(self, patterns: &Patterns, direction: Direction, window: Window) -> Self {
        let shift = 4 * direction.index();
        let nibbles = self.0 as u32 & !(0x000f_000f << shift) | patterns.class_bits(window) << shift;
        Self::new(patterns, nibbles)
    }

    #[inline(always)]
    pub fn combo(self, side: Side) -> Combo {
        Combo((self.0 >> (32 + 16 * side.index())) as u16)
    }

    #[inline(always)]
    pub fn class(self, side: Side, direction: Direction) -> LineClass {
        LineClass::from_nibble(self.class_number(side, direction))
    }

    /// For arithmetic, which need not look the class up.
    #[inline(always)]
    pub fn class_number(self, side: Side, direction: Direction) -> usize {
        (self.0 >> (16 * side.index() + 4 * direction.index())) as usize % 16
    }
}

/// Where each side has threats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Threats {
    fours: [CellSet; 2],
    forcing: [CellSet; 2],
    promising: [CellSet; 2],
    /// Nine bits for each threat from a double three upwards.
    counts: [u64; 2],
}

impl Threats {
    #[inline(always)]
    fn shift(threat: Threat) -> usize {
        9 * (threat as usize - Threat::DoubleThree as usize)
    }

    #[inline(always)]
    fn replace(&mut self, cell: Cell, old: Potential, new: Potential) {
        const UNITS: [u64; 8] = [0, 0, 1, 1 << 9, 1 << 18, 1 << 27, 1 << 36, 1 << 45];
        for side in Side::BOTH {
            self.promising[side.index()].set(cell, new.combo(side).is_promising());
            let (old, new) = (old.combo(side).threat(), new.combo(side).threat());
            self.counts[side.index()] = self.counts[side.index()] + UNITS[new as usize] - UNITS[old as usize];
            self.fours[side.index()].set(cell, new >= Threat::Four);
            self.forcing[side.index()].set(cell, new >= Threat::Three);
        }
    }
}

/// One move: the threats after it, and the potentials before it.
#[derive(Clone, Copy, Default)]
struct Frame {
    threats: Threats,
    cell: Cell,
    centre: Potential,
    around: [[Potential; 2 * REACH]; 4],
}

/// Steps to the cells that a stone can affect, nearest first.
const STEPS: [i32; 2 * REACH] = [-1, 1, -2, 2, -3, 3, -4, 4, -5, 5];
/// Freestyle ignores what lies beyond a five.
const FREESTYLE_STEPS: usize = 8;
const FRAME_COUNT: usize = Size::MAX_AREA.next_power_of_two();

#[derive(Clone)]
pub struct Board {
    pub(super) patterns: &'static Patterns,
    pub(super) lines: Lines,
    potentials: [Potential; Cell::COUNT],
    frames: Box<[Frame; FRAME_COUNT]>,
    ply: usize,
    hash: u64,
    to_move: Side,
    rule: Rule,
    size: Size,
    on_board: CellSet,
    occupied: CellSet,
    initial_empty_count: usize,
    /// The move before the one in the first frame.
    earlier_move: Cell,
}

impl Board {
    pub fn new(position: &Position) -> Self {
        let frames = vec![Frame::default(); FRAME_COUNT].into_boxed_slice();
        let mut board = Self {
            patterns: Patterns::of(position.rule),
            lines: Lines::WALLS,
            potentials: [Potential::default(); Cell::COUNT],
            frames: frames.try_into().unwrap_or_else(|_| unreachable!("the length is fixed above")),
            ply: 0,
            hash: if position.to_move == Side::White { TURN_KEY } else { 0 },
            to_move: position.to_move,
            rule: position.rule,
            size: position.size(),
            on_board: position.size().points().map(Cell::from).collect(),
            occupied: CellSet::EMPTY,
            initial_empty_count: position.grid.empty_points().count(),
            earlier_move: Cell::NONE,
        };
        board.set_up(position);
        board
    }

    fn set_up(&mut self, position: &Position) {
        self.size.points().for_each(|point| self.lines.toggle(point.into(), Content::Wall));
        for (point, stone) in position.grid.stones() {
            let content = Stone::side(stone).map_or(Content::Wall, Content::from);
            self.lines.toggle(point.into(), content);
            self.occupied.insert(point.into());
            self.hash ^= stone_key(point.into(), content);
        }
        for cell in position.grid.empty_points().map(Cell::from) {
            let bits =
                Direction::ALL.map(|d| self.patterns.class_bits(self.window(cell, d)) << (4 * d.index()));
            let potential = Potential::new(self.patterns, bits.iter().sum());
            self.potentials[cell.index()] = potential;
            self.frames[0].threats.replace(cell, Potential::default(), potential);
        }
    }

    /// Tells a new board which moves led to it. They only guide move order.
    pub fn with_history(mut self, moves: &[Point]) -> Self {
        let mut latest = moves.iter().rev().map(|&point| Cell::from(point));
        self.frames[0].cell = latest.next().unwrap_or(Cell::NONE);
        self.earlier_move = latest.next().unwrap_or(Cell::NONE);
        self
    }

    /// Puts the mover's stone on an empty cell. Fives and fouls are the caller's to notice first.
    pub fn play(&mut self, cell: Cell) {
        self.play_inlined(cell);
    }

    /// The same, compiled for the caller's instruction set.
    #[inline(always)]
    pub fn play_inlined(&mut self, cell: Cell) {
        debug_assert!(self.is_empty(cell));
        self.toggle_stone(cell, self.to_move);
        self.ply += 1;
        match self.rule {
            Rule::Freestyle => self.update_around::<FREESTYLE_STEPS>(cell),
            _ => self.update_around::<{ STEPS.len() }>(cell),
        }
    }

    /// Takes back the last move made with [`Self::play`].
    pub fn undo(&mut self) {
        debug_assert!(self.ply > 0);
        match self.rule {
            Rule::Freestyle => self.restore_around::<FREESTYLE_STEPS>(),
            _ => self.restore_around::<{ STEPS.len() }>(),
        }
        self.toggle_stone(self.last_move(), !self.to_move);
        self.ply -= 1;
    }

    /// Hands the turn over without a move; a second call hands it back.
    pub fn pass(&mut self) {
        self.to_move = !self.to_move;
        self.hash ^= TURN_KEY;
    }

    #[inline(always)]
    fn toggle_stone(&mut self, cell: Cell, side: Side) {
        self.lines.toggle(cell, side.into());
        self.occupied.toggle(cell);
        self.hash ^= stone_key(cell, side.into());
        self.pass();
    }

    #[inline(always)]
    fn update_around<const STEP_COUNT: usize>(&mut self, cell: Cell) {
        let (before, now) = ((self.ply - 1) % FRAME_COUNT, self.ply % FRAME_COUNT);
        self.frames[now].threats = self.frames[before].threats;
        let frame = &mut self.frames[now];
        frame.cell = cell;
        frame.centre = std::mem::take(&mut self.potentials[cell.index()]);
        frame.threats.replace(cell, frame.centre, Potential::default());
        let mut changed = self.update_line::<STEP_COUNT>(cell, Direction::Row)
            | self.update_line::<STEP_COUNT>(cell, Direction::Column) << 16
            | self.update_line::<STEP_COUNT>(cell, Direction::Diagonal) << 32
            | self.update_line::<STEP_COUNT>(cell, Direction::AntiDiagonal) << 48;
        let frame = &mut self.frames[now];
        while changed != 0 {
            let bit = changed.trailing_zeros() as usize;
            changed &= changed - 1;
            let other = cell.along(Direction::ALL[bit / 16], STEPS[bit % 16]);
            frame.threats.replace(other, frame.around[bit / 16][bit % 16], self.potentials[other.index()]);
        }
    }

    /// Returns a bit for each step whose threats changed. It visits stones and walls too, since
    /// the wasted lookups cost less than mispredicted branches.
    #[inline(always)]
    fn update_line<const STEP_COUNT: usize>(&mut self, centre: Cell, direction: Direction) -> u64 {
        let saved = &mut self.frames[self.ply % FRAME_COUNT].around[direction.index()];
        let (line, patterns, mut changed) = (self.lines.window(centre, direction), self.patterns, 0);
        unrolled!(for i in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] {
            if i < STEP_COUNT {
                let potential = &mut self.potentials[centre.along(direction, STEPS[i]).index()];
                let (old, new) = (*potential, potential.with_line(patterns, direction, line.slide(STEPS[i])));
                (saved[i], *potential) = (old, new);
                changed |= u64::from((old.0 ^ new.0) & Potential::THREAT_BITS != 0) << i;
            }
        });
        changed
    }

    #[inline(always)]
    fn restore_around<const STEP_COUNT: usize>(&mut self) {
        let frame = &self.frames[self.ply % FRAME_COUNT];
        self.potentials[frame.cell.index()] = frame.centre;
        for direction in Direction::ALL {
            for (&saved, &steps) in frame.around[direction.index()].iter().zip(&STEPS[..STEP_COUNT]) {
                self.potentials[frame.cell.along(direction, steps).index()] = saved;
            }
        }
    }

    /// Calls `visit` with the old and new potential of each cell that the last move could change.
    #[inline(always)]
    pub fn for_each_change(&self, mut visit: impl FnMut(Potential, Potential)) {
        let frame = self.frame();
        for direction in Direction::ALL {
            unrolled!(for i in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] {
                if i < FREESTYLE_STEPS || self.rule != Rule::Freestyle {
                    visit(
                        frame.around[direction.index()][i],
                        self.potential(frame.cell.along(direction, STEPS[i])),
                    );
                }
            });
        }
        visit(frame.centre, Potential::default());
    }

    #[inline(always)]
    fn frame(&self) -> &Frame {
        &self.frames[self.ply % FRAME_COUNT]
    }

    #[inline(always)]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    pub fn to_move(&self) -> Side {
        self.to_move
    }

    /// Moves made since the board was set up.
    #[inline(always)]
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The move that led to `ply`.
    #[inline(always)]
    pub fn move_at(&self, ply: usize) -> Cell {
        self.frames[ply % FRAME_COUNT].cell
    }

    /// [`Cell::NONE`] if unknown.
    #[inline(always)]
    pub fn last_move(&self) -> Cell {
        self.frame().cell
    }

    /// [`Cell::NONE`] if unknown.
    #[inline(always)]
    pub fn move_before_last(&self) -> Cell {
        self.ply.checked_sub(1).map_or(self.earlier_move, |ply| self.move_at(ply))
    }

    /// Covers the stones and the side to move, but not the rule or the size.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    #[inline(always)]
    pub fn hash_after(&self, cell: Cell) -> u64 {
        self.hash ^ stone_key(cell, self.to_move.into()) ^ TURN_KEY
    }

    #[inline(always)]
    pub fn window(&self, cell: Cell, direction: Direction) -> Window {
        self.lines.window(cell, direction)
    }

    #[inline(always)]
    pub fn is_empty(&self, cell: Cell) -> bool {
        self.window(cell, Direction::Row).centre() == Content::Empty
    }

    #[inline(always)]
    pub fn empty_count(&self) -> usize {
        self.initial_empty_count - self.ply
    }

    #[inline(always)]
    pub fn cells(&self) -> &CellSet {
        &self.on_board
    }

    #[inline(always)]
    pub fn empty_cells(&self) -> CellSet {
        self.on_board.without(self.occupied)
    }

    /// The empty cells near a stone; see [`CellSet::neighbourhood`].
    #[inline(always)]
    pub fn candidates(&self, reach: u32) -> CellSet {
        self.occupied.neighbourhood(reach) & self.empty_cells()
    }

    #[inline(always)]
    pub fn potential(&self, cell: Cell) -> Potential {
        self.potentials[cell.index()]
    }

    /// What `side` would make at a cell, were the move legal.
    #[inline(always)]
    pub fn threat(&self, side: Side, cell: Cell) -> Threat {
        self.potential(cell).combo(side).threat()
    }

    /// How many cells give exactly this threat, which is a double three or more.
    #[inline(always)]
    pub fn count(&self, side: Side, threat: Threat) -> usize {
        (self.frame().threats.counts[side.index()] >> Threats::shift(threat)) as usize % 512
    }

    /// Whether some cell gives at least this threat, which is a double three or more.
    #[inline(always)]
    pub fn has_at_least(&self, side: Side, threat: Threat) -> bool {
        self.frame().threats.counts[side.index()] >> Threats::shift(threat) != 0
    }

    /// The cells that make a four or five, fouls included.
    #[inline(always)]
    pub fn fours(&self, side: Side) -> &CellSet {
        &self.frame().threats.fours[side.index()]
    }

    /// The cells that make an open three or more, fouls included.
    #[inline(always)]
    pub fn forcing(&self, side: Side) -> &CellSet {
        &self.frame().threats.forcing[side.index()]
    }

    /// See [`Combo::is_promising`].
    #[inline(always)]
    pub fn promising(&self, side: Side) -> &CellSet {
        &self.frame().threats.promising[side.index()]
    }

    /// The cells that give exactly this threat, which is a four or more.
    #[inline(always)]
    pub fn cells_with(&self, side: Side, threat: Threat) -> impl Iterator<Item = Cell> {
        self.fours(side).iter().filter(move |&cell| self.threat(side, cell) == threat)
    }
}

const TURN_KEY: u64 = scramble(0);

#[inline(always)]
fn stone_key(cell: Cell, content: Content) -> u64 {
    scramble((cell.index() * 4 + content as usize) as u64)
}

/// SplitMix64's output function: cheaper than the cache lines of a table of keys.
#[inline(always)]
const fn scramble(index: u64) -> u64 {
    let mut bits = (index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
