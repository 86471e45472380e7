//! Every tunable of the search, declared once with its default and range.
//!
//! Margins are score points, gaps are rating points below the best-rated move, and extensions and
//! reductions are 64ths of a ply.

use thiserror::Error;

/// A tunable's name, default and range.
#[derive(Clone, Copy, Debug)]
pub struct Tunable {
    pub name: &'static str,
    pub default: i32,
    pub min: i32,
    pub max: i32,
}

impl Tunable {
    /// Whether it matters only under a match clock.
    pub fn needs_clock(&self) -> bool {
        self.name.starts_with("pace_")
    }
}

#[derive(Debug, Error)]
pub enum ParamError {
    #[error("no tunable is called {0:?}")]
    Unknown(String),
    #[error("{} must be from {} to {}", .0.name, .0.min, .0.max)]
    OutOfRange(Tunable),
}

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $default:literal in $min:literal..=$max:literal,)*) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Params {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Default for Params {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Params {
            pub const TUNABLES: &[Tunable] =
                &[$(Tunable { name: stringify!($name), default: $default, min: $min, max: $max },)*];

            fn values_mut(&mut self) -> impl Iterator<Item = &mut i32> {
                [$(&mut self.$name,)*].into_iter()
            }
        }
    };
}

tunables! {
    /// Half the width of an iteration's first window.
    aspiration_margin = 28 in 8..=120,
    /// How far above beta the evaluation must be to cut a node off, and more for each ply left.
    futility_base = 0 in -60..=150,
    futility_margin = 70 in 10..=200,
    /// In 64ths: how closely that margin follows the doubt.
    futility_doubt = 40 in 0..=64,
    /// Added to that when the opponent has a threat.
    futility_threatened = 150 in 0..=300,
    /// Taken from it when the evaluation is rising.
    futility_improving = 20 in 0..=150,
    /// How far below alpha a node goes straight to the search of fours, and more for each ply.
    razor_base = 1 in 0..=400,
    razor_margin = 99 in 20..=400,
    /// In 64ths: how closely that margin follows the doubt.
    razor_doubt = 40 in 0..=64,
    /// For each 100 points by which the doubt is above the usual.
    doubt_extension = 12 in -24..=36,
    /// How far below alpha a leaf still looks for a win by fours.
    fours_margin = 1437 in 100..=4000,
    /// How far along a line from a stone moves are tried; two steps in any direction always are.
    candidate_reach = 3 in 2..=4,
    /// In 16ths of a move: how many are tried, and how many more for each ply and squared ply.
    move_count_base = 27 in 16..=160,
    move_count_linear = 36 in 0..=100,
    move_count_square = 2 in 0..=16,
    /// Moves rated further below the best are pruned; the gap widens with each ply.
    policy_gap_base = 283 in 64..=900,
    policy_gap_growth = 105 in 0..=200,
    /// It narrows by this for each 100 points by which the node stands below alpha.
    deficit_gap = 30 in 0..=120,
    /// Regained by blocking a four, which costs nothing to begin with.
    block_extension = 17 in 0..=56,
    /// Regained by answering a three.
    reply_extension = 18 in 0..=60,
    /// For each ply, in quarters, how far the other moves must fall short of the hash move.
    singular_margin = 18 in 2..=60,
    singular_extension = 54 in 0..=110,
    singular_depth = 8 in 4..=14,
    /// How much further short they must fall for a second extension.
    double_margin = 100 in 0..=400,
    double_extension = 48 in 0..=96,
    /// For a hash move that has rivals, where a cut-off is expected.
    plural_reduction = 64 in 0..=160,
    /// A reduced move that beats alpha by more than this is searched again more deeply.
    deeper_margin = 80 in 0..=300,
    deeper_extension = 48 in 0..=96,
    /// One that beats it by less than this is searched again less deeply.
    shallower_margin = 12 in 0..=60,
    shallower_reduction = 48 in 0..=96,
    /// For a principal node whose hash move comes from a much shallower search.
    shallow_reduction = 48 in 0..=128,
    /// For a node that the hash table knows no move for.
    unknown_reduction = 45 in 0..=128,
    /// For each 100 points by which a node stands above beta.
    surplus_reduction = 3 in 0..=100,
    /// For every move after the first.
    base_reduction = 16 in 0..=128,
    /// For those, for each 100 points by which the node stands below alpha.
    deficit_reduction = 7 in 0..=80,
    /// Once another move has beaten alpha.
    raised_reduction = 35 in 0..=128,
    /// For a four that builds nothing, or only puts off a defence.
    bare_four_reduction = 67 in 0..=192,
    /// Times the log of the depth and the log of the move number.
    late_reduction = 30 in 0..=70,
    /// For each logit of policy gap.
    policy_reduction = 26 in 0..=90,
    cut_reduction = 64 in 0..=160,
    worsening_reduction = 25 in 0..=100,
    /// Spared on the principal variation, and for replies to a threat.
    principal_relief = 67 in 0..=150,
    reply_relief = 16 in 0..=150,
    /// Spared for a move that makes an open three or a four.
    attack_relief = 32 in 0..=128,
    /// Rating points for a move with a perfect record of cut-offs.
    history_weight = 90 in 0..=500,
    /// The same for the opponent's record at that cell.
    enemy_history_weight = 49 in 0..=300,
    /// The same for its own record after the last move, and after the one before.
    answer_weight = 120 in 0..=400,
    follow_up_weight = 120 in 0..=400,
    /// The same for its record when both sides would have made what they would now.
    pattern_weight = 130 in 0..=400,
    /// Rating points for the move that last refuted the opponent's.
    reply_rating = 48 in 0..=300,
    /// In 64ths: how much of the error seen after the last move, the one before, and both, is corrected.
    last_correction = 38 in 0..=128,
    earlier_correction = 26 in 0..=128,
    pair_correction = 23 in 0..=128,
    /// In 1024ths for each ply: how fast those errors are learnt.
    correction_rate = 21 in 2..=100,
    /// Under a match clock, no iteration starts after this percentage of a typical move's time.
    pace_share = 60 in 30..=200,
    /// Added to that for each recent change of best move.
    pace_unrest = 70 in 0..=200,
    /// In hundredths: how strongly it follows the share of the nodes that goes to other moves than the best.
    pace_rivalry = 120 in 0..=300,
    /// A fall in the score of this many points doubles it.
    pace_fall = 120 in 30..=400,
}

impl Params {
    pub fn set(&mut self, name: &str, value: i64) -> Result<(), ParamError> {
        let found = Self::TUNABLES.iter().zip(self.values_mut()).find(|(tunable, _)| tunable.name == name);
        let (tunable, slot) = found.ok_or_else(|| ParamError::Unknown(name.to_owned()))?;
        let value = i32::try_from(value).ok().filter(|value| (tunable.min..=tunable.max).contains(value));
        *slot = value.ok_or(ParamError::OutOfRange(*tunable))?;
        Ok(())
    }
}
