//! What a stone makes on all four lines together.

use super::LineClass::{self, *};

/// The strongest thing that a stone would make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    None,
    Three,
    DoubleThree,
    Four,
    /// A four that also builds an open two or a closed three.
    FourPlus,
    FourThree,
    /// An open four, or two fours.
    WinningFour,
    Five,
}

/// The four line classes of a cell for one colour, order ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Zeroable)]
pub struct Combo(pub(super) u16);

const THREAT_SHIFT: u16 = 13;
/// Beside a threat it means that the move may be a foul, and without one that the move is promising.
const FLAG: u16 = 1 << 12;

impl Combo {
    /// The multisets of four line classes.
    pub const CODE_COUNT: usize = 2380;
    /// Tables of this length need no bounds check on a code.
    pub const CODE_SPACE: usize = 4096;
    /// The threat and the flag.
    pub(super) const THREAT_BITS: u16 = 0b111 << THREAT_SHIFT | FLAG;

    pub(super) fn new(mut lines: [LineClass; 4], can_foul: bool) -> Self {
        lines.sort_unstable();
        let count = |is_kind: fn(LineClass) -> bool| lines.iter().filter(|&&class| is_kind(class)).count();
        let (fours, threes) = (count(LineClass::is_four), count(LineClass::is_open_three));
        let is_five = lines.contains(&Five);
        let is_foul = can_foul && !is_five && (fours >= 2 || lines.contains(&Foul));
        let threat = match (fours, threes) {
            _ if is_five => Threat::Five,
            // A white stone can undo one of the fours, so this cell stays among black's fours.
            _ if is_foul => Threat::Four,
            _ if fours >= 2 || lines.contains(&OpenFour) => Threat::WinningFour,
            (1, 1..) => Threat::FourThree,
            (1, _) if lines[2] >= OpenTwo => Threat::FourPlus,
            (1, _) => Threat::Four,
            (_, 2..) => Threat::DoubleThree,
            (_, 1) => Threat::Three,
            _ => Threat::None,
        };
        let may_foul = is_foul || (can_foul && !is_five && threes >= 2);
        let is_flagged = if threat == Threat::None { lines[2] >= OpenTwo } else { may_foul };
        Self(Self::rank(lines) | if is_flagged { FLAG } else { 0 } | (threat as u16) << THREAT_SHIFT)
    }

    /// The combinatorial number of a sorted multiset.
    fn rank(lines: [LineClass; 4]) -> u16 {
        let [a, b, c, d] = lines.map(|class| class as u32);
        (a + b * (b + 1) / 2 + c * (c + 1) * (c + 2) / 6 + d * (d + 1) * (d + 2) * (d + 3) / 24) as u16
    }

    /// The sorted line classes of every code, in order of code.
    pub fn all_lines() -> impl Iterator<Item = [LineClass; 4]> {
        let up_to = |last: usize| 0..=last;
        up_to(LineClass::COUNT - 1).flat_map(move |d| {
            up_to(d).flat_map(move |c| {
                up_to(c).flat_map(move |b| up_to(b).map(move |a| [a, b, c, d].map(LineClass::from_nibble)))
            })
        })
    }

    /// Below [`Self::CODE_COUNT`]; 0 for a cell that is dead or not empty.
    #[inline(always)]
    pub fn code(self) -> usize {
        usize::from(self.0) % Self::CODE_SPACE
    }

    #[inline(always)]
    pub fn threat(self) -> Threat {
        match self.0 >> THREAT_SHIFT {
            0 => Threat::None,
            1 => Threat::Three,
            2 => Threat::DoubleThree,
            3 => Threat::Four,
            4 => Threat::FourPlus,
            5 => Threat::FourThree,
            6 => Threat::WinningFour,
            _ => Threat::Five,
        }
    }

    /// The threat as a number. Arithmetic on [`Self::threat`] can compile to a jump that no processor foresees.
    #[inline(always)]
    pub fn threat_number(self) -> usize {
        usize::from(self.0 >> THREAT_SHIFT)
    }

    /// Whether the move is a foul or looks like one. Only ever true for black in renju.
    #[inline(always)]
    pub fn may_foul(self) -> bool {
        self.0 & FLAG != 0 && self.threat_number() > 0
    }

    /// Whether the move makes no threat, but an open two or a closed three on each of two lines.
    #[inline(always)]
    pub fn is_promising(self) -> bool {
        self.0 & Self::THREAT_BITS == FLAG
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_number_the_multisets_in_order() {
        let codes = Combo::all_lines().map(|lines| Combo::new(lines, false).code());
        assert!(codes.eq(0..Combo::CODE_COUNT));
    }
}
