//! What an engine speaks.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::round::GameKind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    /// Gomoku, as at Gomocup
    #[default]
    Piskvork,
    /// Reversi
    Nboard,
    /// Reversi, in JSON
    Botzone,
    /// Reversi, in Botzone's simple mode
    BotzoneSimple,
}

impl Protocol {
    pub fn usual_for(game: GameKind) -> Self {
        match game {
            GameKind::Gomoku => Self::Piskvork,
            GameKind::Reversi => Self::Nboard,
        }
    }

    pub fn game(self) -> GameKind {
        if self == Self::Piskvork { GameKind::Gomoku } else { GameKind::Reversi }
    }

    pub fn is_botzone(self) -> bool {
        matches!(self, Self::Botzone | Self::BotzoneSimple)
    }
}
