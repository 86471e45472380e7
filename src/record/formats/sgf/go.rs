//! Tells a game of Go from one of ours. Editors made for Go write `GM[1]` and a komi into gomoku
//! files too, so neither is proof.

use std::collections::HashSet;

use crate::game::Point;
use crate::record::error::RecordError;
use crate::record::model::{GameRecord, NodeId};
use crate::record::reader::Reader;

const GO_SIDES: [u8; 3] = [9, 13, 19];

#[derive(Default)]
pub(super) struct SignsOfGo {
    /// `GM[4]`, or a rule of ours.
    pub is_surely_gomoku: bool,
    /// `GM[1]`.
    pub says_go: bool,
    pub has_komi: bool,
}

impl SignsOfGo {
    pub fn check(&self, game: &GameRecord, reader: &mut Reader) -> Result<(), RecordError> {
        if self.is_surely_gomoku {
            return Ok(());
        }
        let refuse = |sign: &str| Err(RecordError::Invalid(format!("this looks like a game of Go: {sign}")));
        let is_go_board = GO_SIDES.contains(&game.size.width());
        if is_go_board && let Some(point) = played_twice(game) {
            return refuse(&format!("{point} is played twice, as after a capture"));
        }
        let is_in_doubt = is_go_board && reader.options.rule.is_none();
        if self.has_komi && is_in_doubt {
            return refuse("it has komi; if it is not Go, give its rule with --rule");
        } else if self.has_komi {
            reader.warn("the file has komi, like a game of Go, but is read as five in a row");
        } else if self.says_go && is_in_doubt {
            reader.warn("the file calls itself a game of Go (GM[1]), but is read as five in a row");
        }
        Ok(())
    }
}

/// Looks along the main line as far as any set-up, which could free a point.
fn played_twice(game: &GameRecord) -> Option<Point> {
    let tree = &game.tree;
    let line = tree.line_from(NodeId::ROOT).skip(1).take_while(|&node| tree.notes(node).setup.is_empty());
    let mut seen = HashSet::new();
    line.filter_map(|node| tree.played(node)?.point).find(|&point| !seen.insert(point))
}
