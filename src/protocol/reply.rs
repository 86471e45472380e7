//! What the engine says.

use std::fmt;

use super::coord::{Coord, spell_coords};
use super::opening::{extension, soosorv};
use super::{ParseError, YixinReply};
use crate::game::Point;
use crate::round::Action;

/// One line of output, or for a step of Soosorv several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Ok,
    Move(Point),
    /// Stones of a Swap2 opening, or a balancing pair.
    Moves(Vec<Point>),
    /// We take black in a Swap2 opening.
    Swap,
    /// The answer to OPENING.
    Decision(Vec<Action>),
    Soosorv(soosorv::Step, Vec<Action>),
    About,
    Message(String),
    Error(String),
    Unknown(String),
    Yixin(YixinReply),
}

impl From<ParseError> for Reply {
    fn from(error: ParseError) -> Self {
        match error {
            ParseError::Unknown(_) => Self::Unknown(error.to_string()),
            _ => Self::Error(error.to_string()),
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ok => f.write_str("OK"),
            Self::Move(point) => Coord::from(*point).fmt(f),
            Self::Moves(points) => f.write_str(&spell_coords(points)),
            Self::Swap => f.write_str("SWAP"),
            Self::Decision(actions) => f.write_str(&extension::reply(actions)),
            Self::Soosorv(step, actions) => f.write_str(&step.replies(actions).join("\n")),
            Self::About => {
                write!(
                    f,
                    r#"name="Fivefold", version="{}", author="The Fivefold contributors""#,
                    env!("CARGO_PKG_VERSION")
                )
            }
            Self::Message(text) => write!(f, "MESSAGE {text}"),
            Self::Error(text) => write!(f, "ERROR {text}"),
            Self::Unknown(text) => write!(f, "UNKNOWN {text}"),
            Self::Yixin(reply) => reply.fmt(f),
        }
    }
}
