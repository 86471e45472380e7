//! One rule's lookup tables, built on first use and then shared read-only.

use std::sync::OnceLock;

use super::combo::Combo;
use super::follow_ups::FollowUps;
use super::lines::{Content, Window};
use super::shape::{Classifier, Half, LineClass, REACH, Shape};
use crate::game::{Rule, Side};

const HALF_KEYS: usize = 1 << (2 * REACH);
const BOTH_SIDES_SHAPES: usize = 2 * Shape::ID_COUNT;

#[derive(bytemuck::Zeroable)]
pub(super) struct Patterns {
    /// A window's two entries add up to black's shape index, with white's 16 bits above it.
    before: [u32; HALF_KEYS],
    after: [u32; HALF_KEYS],
    /// `after` by the centre too. Where that is not empty it is 0, which makes every shape dead.
    onward: [u32; 4 * HALF_KEYS],
    classes: [u8; BOTH_SIDES_SHAPES],
    defences: [u16; BOTH_SIDES_SHAPES],
    follow_ups: [FollowUps; BOTH_SIDES_SHAPES],
    /// By side and four class nibbles.
    combos: [[Combo; 1 << 16]; 2],
}

impl Patterns {
    pub fn of(rule: Rule) -> &'static Self {
        static BUILT: [OnceLock<Box<Patterns>>; Rule::ALL.len()] =
            [const { OnceLock::new() }; Rule::ALL.len()];
        BUILT[rule as usize].get_or_init(|| Self::build(rule))
    }

    fn build(rule: Rule) -> Box<Self> {
        let mut patterns: Box<Self> = bytemuck::zeroed_box();
        for side in Side::BOTH {
            patterns.fill_halves(rule, side);
            patterns.fill_shapes(rule, side);
            patterns.fill_combos(side, rule == Rule::Renju && side == Side::Black);
        }
        patterns
    }

    fn fill_halves(&mut self, rule: Rule, side: Side) {
        let half_id = |key, is_before| {
            let (mut room, mut stones) = (0, 0);
            for content in Window::unpack(key, REACH, is_before) {
                if content != Content::Empty && content != side.into() {
                    return Half::new(room, stones, rule.is_caro() && content != Content::Wall).id();
                }
                stones |= u8::from(content != Content::Empty) << room;
                room += 1;
            }
            Half::new(room, stones, false).id()
        };
        let shift = 16 * side.index();
        for key in 0..HALF_KEYS {
            self.before[key] |=
                ((side.index() * Shape::ID_COUNT + half_id(key, true) * Half::ID_COUNT) << shift) as u32;
            self.after[key] |= (half_id(key, false) << shift) as u32;
            self.onward[4 * key + Content::Empty as usize] = self.after[key];
        }
    }

    fn fill_shapes(&mut self, rule: Rule, side: Side) {
        let mut classifier = Classifier::new(rule, side);
        for shape in
            Half::all(rule).flat_map(|before| Half::all(rule).map(move |after| Shape([before, after])))
        {
            let index = side.index() * Shape::ID_COUNT + shape.id();
            self.classes[index] = classifier.class(shape) as u8;
            self.defences[index] = classifier.defences(shape);
            self.follow_ups[index] = FollowUps::of(shape, &mut classifier);
        }
    }

    fn fill_combos(&mut self, side: Side, can_foul: bool) {
        let orders = (0..256).map(|n| [0, 2, 4, 6].map(|shift| n >> shift & 3));
        let orders: Vec<[usize; 4]> = orders.filter(|order| (0..4).all(|i| order.contains(&i))).collect();
        for lines in Combo::all_lines() {
            let combo = Combo::new(lines, can_foul);
            for order in &orders {
                let nibbles = order.iter().fold(0, |bits, &i| bits << 4 | lines[i] as usize);
                self.combos[side.index()][nibbles] = combo;
            }
        }
    }

    #[inline(always)]
    fn shapes(&self, window: Window) -> [usize; 2] {
        self.join(window, self.after[window.after(REACH)])
    }

    #[inline(always)]
    fn join(&self, window: Window, after: u32) -> [usize; 2] {
        let both = (self.before[window.before(REACH)] | after) as usize;
        [both % BOTH_SIDES_SHAPES, (both >> 16) % BOTH_SIDES_SHAPES]
    }

    /// Black's class in the low nibble, and white's 16 bits above it; 0 unless the centre is empty.
    #[inline(always)]
    pub fn class_bits(&self, window: Window) -> u32 {
        let [black, white] = self.join(window, self.onward[window.onward(REACH)]);
        u32::from(self.classes[black]) | u32::from(self.classes[white]) << 16
    }

    #[inline(always)]
    pub fn class(&self, window: Window, side: Side) -> LineClass {
        LineClass::from_nibble(self.classes[self.shapes(window)[side.index()]].into())
    }

    #[inline(always)]
    pub fn defences(&self, window: Window, side: Side) -> u16 {
        self.defences[self.shapes(window)[side.index()]]
    }

    #[inline(always)]
    pub fn follow_ups(&self, window: Window, side: Side) -> FollowUps {
        self.follow_ups[self.shapes(window)[side.index()]]
    }

    #[inline(always)]
    pub fn combo(&self, side: Side, nibbles: u16) -> Combo {
        self.combos[side.index()][usize::from(nibbles)]
    }
}
