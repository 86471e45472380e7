//! Yixin-Board's extensions to the protocol.

use std::fmt;

use super::coord::{Coord, Owner, spell_coords};
use super::opening::soosorv;
use crate::game::{Point, Size};

/// Who is at the other end. Yixin-Board makes itself known with `yxshowinfo`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Gomocup,
    Yixin,
}

impl Dialect {
    /// Spells moves for a person, as the manager labels its board.
    pub fn spell(self, moves: &[Point], size: Size) -> String {
        let label = |point: &Point| match self {
            Self::Gomocup => point.to_string(),
            // Its pairs are row,column from the top, and its labels count rows from the bottom.
            Self::Yixin => format!("{}{}", char::from(b'a' + point.y()), size.width() - point.x()),
        };
        moves.iter().map(label).collect::<Vec<_>>().join(" ")
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum YixinCommand {
    ShowInfo,
    /// Sets the position, in move order, without asking for a move.
    Board(Vec<(Coord, Owner)>),
    ShowForbidden,
    ClearHash,
    ShowHashUsage,
    /// Search this many of the best moves.
    Best(usize),
    /// Search every move.
    Defend,
    /// Find this many moves that bring the mover's score nearest to `target`.
    Balance {
        moves: usize,
        target: i32,
    },
    Block(Vec<Coord>),
    Unblock(Vec<Coord>),
    UnblockAll,
    /// The step of Swap2 that is taken with this many stones down.
    Swap2 {
        stones: usize,
    },
    /// A step of Soosorv, with the stones and offers so far.
    Soosorv(soosorv::Step, Vec<Coord>),
    Unsupported(Feature),
}

impl YixinCommand {
    pub fn starts_a_search(&self) -> bool {
        matches!(
            self,
            Self::Best(_) | Self::Defend | Self::Balance { .. } | Self::Swap2 { .. } | Self::Soosorv(..)
        )
    }
}

/// What Yixin-Board can ask for and Fivefold lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Database,
    HashFiles,
    BlockedPaths,
    EditedFouls,
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Database => "a position database",
            Self::HashFiles => "saving and loading the hash table",
            Self::BlockedPaths => "blocked paths",
            Self::EditedFouls => "editing forbidden points",
        })
    }
}

/// A line that only Yixin-Board understands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum YixinReply {
    MaxThreads(usize),
    /// The largest hash table is two to this power, in KiB.
    MaxHashPower(u32),
    Forbidden(Vec<Point>),
    /// A stone of a Swap2 opening; `number` counts from 1.
    Swap2Stone {
        number: usize,
        point: Point,
    },
    /// The first or the second choice of colour.
    Swap2Choice {
        number: usize,
        takes_black: bool,
    },
    BestSoFar(Point),
    Losing(Point),
    BestScore(i32),
    BestLine(String),
    /// These seven, in this order, label a line's first move. Lines count from 0.
    LabelStart(usize),
    LabelCount(usize),
    LabelDepth(u32),
    LabelScore(String),
    LabelWinChance {
        per_mille: u32,
    },
    LabelMoves(Vec<Point>),
    LabelEnd,
}

impl fmt::Display for YixinReply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MaxThreads(count) => write!(f, "MESSAGE INFO MAX_THREAD_NUM {count}"),
            Self::MaxHashPower(power) => write!(f, "MESSAGE INFO MAX_HASH_SIZE {power}"),
            Self::Forbidden(points) => {
                f.write_str("FORBID ")?;
                points.iter().try_for_each(|point| write!(f, "{:02}{:02}", point.x(), point.y()))?;
                f.write_str(".")
            }
            Self::Swap2Stone { number, point } => {
                write!(f, "MESSAGE SWAP2 MOVE{number} {} {}", point.x(), point.y())
            }
            Self::Swap2Choice { number, takes_black } => {
                write!(f, "MESSAGE SWAP2 SWAP{number} {}", if *takes_black { "YES" } else { "NO" })
            }
            Self::BestSoFar(point) => write!(f, "MESSAGE REALTIME BEST {}", Coord::from(*point)),
            Self::Losing(point) => write!(f, "MESSAGE REALTIME LOSE {}", Coord::from(*point)),
            Self::BestScore(score) => write!(f, "MESSAGE REALTIME VAL {score}"),
            Self::BestLine(text) => write!(f, "MESSAGE REALTIME PV {text}"),
            Self::LabelStart(index) => write!(f, "INFO PV {index}"),
            Self::LabelCount(count) => write!(f, "INFO NUMPV {count}"),
            Self::LabelDepth(depth) => write!(f, "INFO DEPTH {depth}"),
            Self::LabelScore(score) => write!(f, "INFO EVAL {score}"),
            Self::LabelWinChance { per_mille } => {
                write!(f, "INFO WINRATE {}.{:03}", per_mille / 1000, per_mille % 1000)
            }
            Self::LabelMoves(points) => write!(f, "INFO BESTLINE {}", spell_coords(points)),
            Self::LabelEnd => f.write_str("INFO PV DONE"),
        }
    }
}
