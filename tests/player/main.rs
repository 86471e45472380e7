//! The computer as a player: its levels and its opening decisions.

mod levels;
