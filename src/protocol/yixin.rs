//! Yixin-Board's extensions to the protocol.

use std::fmt;

use super::block::Listing;
use super::heading::Heading;
use super::reply::spell_coords;
use super::words::{has_unpaired_quote, parse_number};
use super::{Command, Coord, Owner, ParseError};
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
    Unsupported(Feature),
}

impl YixinCommand {
    pub fn starts_a_search(&self) -> bool {
        matches!(self, Self::Best(_) | Self::Defend | Self::Balance { .. } | Self::Swap2 { .. })
    }
}

/// What Yixin-Board can ask for and Fivefold lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Database,
    HashFiles,
    BlockedPaths,
    Soosorv,
    EditedFouls,
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Database => "a position database",
            Self::HashFiles => "saving and loading the hash table",
            Self::BlockedPaths => "blocked paths",
            Self::Soosorv => "the Soosorv opening rule",
            Self::EditedFouls => "editing forbidden points",
        })
    }
}

/// A command that is read to its end and not carried out.
pub struct Skipped {
    /// `None` for what Yixin-Board sends of its own accord, which deserves no remark.
    pub missing: Option<Feature>,
    pub tail: Tail,
}

/// What follows a skipped command's first line.
pub enum Tail {
    Nothing,
    Path,
    List,
    QuoteAndList,
}

/// Reads a line that starts with `word`, in upper case, if that is one of Yixin-Board's.
pub(super) fn parse_heading(word: &str, rest: &str) -> Result<Option<Heading>, ParseError> {
    let Some(name) = word.strip_prefix("YX") else { return Ok(None) };
    let command = match name {
        "BOARD" => return Ok(Some(Heading::Opens(Listing::YixinBoard))),
        "BLOCK" => return Ok(Some(Heading::Opens(Listing::Block))),
        "BLOCKUNDO" => return Ok(Some(Heading::Opens(Listing::Unblock))),
        "BLOCKRESET" => YixinCommand::UnblockAll,
        "SHOWINFO" => YixinCommand::ShowInfo,
        "SHOWFORBID" => YixinCommand::ShowForbidden,
        "HASHCLEAR" => YixinCommand::ClearHash,
        "SHOWHASHUSAGE" => YixinCommand::ShowHashUsage,
        "NBEST" => YixinCommand::Best(parse_line_count(rest)?),
        "SEARCHDEFEND" => YixinCommand::Defend,
        "BALANCEONE" => YixinCommand::Balance { moves: 1, target: parse_target("YXBALANCEONE", rest)? },
        "BALANCETWO" => YixinCommand::Balance { moves: 2, target: parse_target("YXBALANCETWO", rest)? },
        "SWAP2STEP1" => YixinCommand::Swap2 { stones: 0 },
        "SWAP2STEP2" => YixinCommand::Swap2 { stones: 3 },
        "SWAP2STEP3" => YixinCommand::Swap2 { stones: 5 },
        _ => return Ok(parse_skipped(name, rest).map(Heading::Skipped)),
    };
    Ok(Some(Heading::Whole(Command::Yixin(command))))
}

/// Yixin-Board passes on any number that is typed, and expects a move in return.
fn parse_line_count(text: &str) -> Result<usize, ParseError> {
    let count = parse_number(text).ok_or_else(|| ParseError::malformed("YXNBEST", "a count", text))?;
    Ok(count.clamp(1, Size::MAX_AREA as i64) as usize)
}

fn parse_target(command: &'static str, text: &str) -> Result<i32, ParseError> {
    let target = if text.is_empty() { Some(0) } else { parse_number(text) };
    let target = target.ok_or_else(|| ParseError::malformed(command, "a score", text))?;
    Ok(target.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}

fn parse_skipped(name: &str, rest: &str) -> Option<Skipped> {
    let (missing, tail) = match name {
        "DRAW" | "RESIGN" | "PRINTFEATURE" | "BLOCKPATHRESET" => (None, Tail::Nothing),
        "FORBID" => (Some(Feature::EditedFouls), Tail::Nothing),
        "BLOCKPATH" | "BLOCKPATHUNDO" => (Some(Feature::BlockedPaths), Tail::List),
        "HASHDUMP" | "HASHLOAD" => (Some(Feature::HashFiles), Tail::Path),
        "SOOSORVSTEP1" => (Some(Feature::Soosorv), Tail::Nothing),
        "DBCHECK" | "DBFIX" | "SAVEDATABASE" => (Some(Feature::Database), Tail::Nothing),
        "SETDATABASE" | "DBTOTXT" | "DBTOTXTALL" | "DBTOPOS" | "TXTTODB" | "LIBTODB" | "DBMERGE"
        | "DBSPLIT" => (Some(Feature::Database), Tail::Path),
        "EDITTEXTDATABASE" if has_unpaired_quote(rest) => (Some(Feature::Database), Tail::QuoteAndList),
        _ if name.starts_with("SOOSORVSTEP") => (Some(Feature::Soosorv), Tail::List),
        _ if name.starts_with("QUERYDATABASE") => (None, Tail::List),
        _ if name.contains("DATABASE") => (Some(Feature::Database), Tail::List),
        _ => return None,
    };
    Some(Skipped { missing, tail })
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
