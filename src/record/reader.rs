//! What the readers of all formats share: the limits, the warnings, and the check of each game.

use super::error::{Limit, MAX_DEPTH, MAX_GAMES, MAX_NODES, MAX_NOTES, RecordError, counted};
use super::format::{Collection, Format, ReadOptions, Warning};
use super::model::{GameRecord, Move, NodeId};
use super::text::Encoding;
use crate::game::{Grid, IllegalMove, MoveError, Point, Rule, Side, Size, Stone};

const MAX_WARNINGS: usize = 10_000;
const MAX_WARNINGS_OF_GAME: usize = 10;

pub(super) struct Reader<'a> {
    pub options: &'a ReadOptions<'a>,
    /// The encoding that some text turned out not to be in.
    pub failed_encoding: Option<Encoding>,
    games: Vec<Result<GameRecord, RecordError>>,
    warnings: Vec<Warning>,
    warnings_of_game: usize,
    unlisted_warnings: usize,
    nodes: usize,
    notes: usize,
}

impl<'a> Reader<'a> {
    pub fn new(options: &'a ReadOptions<'a>) -> Self {
        Self {
            options,
            failed_encoding: None,
            games: Vec::new(),
            warnings: Vec::new(),
            warnings_of_game: 0,
            unlisted_warnings: 0,
            nodes: 0,
            notes: 0,
        }
    }

    /// An empty game. The user's rule and size stand in for what the file does not state.
    pub fn new_game(&self, rule: Option<Rule>, size: Option<Size>) -> GameRecord {
        GameRecord::new(rule.or(self.options.rule), size.or(self.options.size).unwrap_or(Size::STANDARD))
    }

    /// An empty game of a format that is made for renju on 15x15, and so states neither.
    pub fn new_renju_game(&self) -> GameRecord {
        GameRecord::new(self.options.rule.or(Some(Rule::Renju)), Size::STANDARD)
    }

    pub fn count_node(&mut self) -> Result<(), Limit> {
        self.nodes += 1;
        if self.nodes > MAX_NODES { Err(Limit::Nodes) } else { Ok(()) }
    }

    pub fn count_notes(&mut self, count: usize) -> Result<(), Limit> {
        self.notes += count;
        if self.notes > MAX_NOTES { Err(Limit::Notes) } else { Ok(()) }
    }

    /// Gives an empty game its alternating moves, with `None` for a pass. The list of nodes starts
    /// with the root, so that a move's number finds its node.
    pub fn add_moves(
        &mut self,
        game: &mut GameRecord,
        points: &[Option<Point>],
    ) -> Result<Vec<NodeId>, Limit> {
        if points.len() > MAX_DEPTH {
            return Err(Limit::Depth);
        }
        let mut nodes = vec![NodeId::ROOT];
        for (index, &point) in points.iter().enumerate() {
            self.count_node()?;
            nodes.push(game.tree.push(nodes[index], Some(Move { side: Side::after_moves(index), point })));
        }
        Ok(nodes)
    }

    /// Warns about the game that is being read.
    pub fn warn(&mut self, text: impl Into<String>) {
        self.warnings_of_game += 1;
        if self.warnings_of_game > MAX_WARNINGS_OF_GAME {
            self.unlisted_warnings += 1;
        } else {
            self.list(Warning { game: Some(self.games.len() + 1), text: text.into() });
        }
    }

    pub fn warn_of_file(&mut self, text: impl Into<String>) {
        self.list(Warning { game: None, text: text.into() });
    }

    fn list(&mut self, warning: Warning) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning);
        } else {
            self.unlisted_warnings += 1;
        }
    }

    /// Keeps a game, or its fault. Only a limit stops the reading of the file.
    pub fn add_game(&mut self, game: Result<GameRecord, RecordError>) -> Result<(), RecordError> {
        let game = game.and_then(|game| self.check(game));
        if let Err(RecordError::Limit(limit)) = game {
            return Err(limit.into());
        } else if self.games.len() == MAX_GAMES {
            return Err(Limit::Games.into());
        }
        self.games.push(game);
        self.warnings_of_game = 0;
        Ok(())
    }

    /// A move that cannot be put on the board spoils a single line. A tree only loses that branch.
    fn check(&mut self, mut game: GameRecord) -> Result<GameRecord, RecordError> {
        let faults = impossible_moves(&game)?;
        if let Some(&(_, fault)) = faults.first() {
            let tree = &mut game.tree;
            if tree.walk(NodeId::ROOT).all(|(node, _)| tree.next_sibling(node).is_none()) {
                return Err(fault.into());
            }
            let moves_before = tree.move_count();
            tree.delete_all(&faults.iter().map(|&(node, _)| node).collect());
            let lost = counted(moves_before - tree.move_count(), "move");
            self.warn(format!("impossible branches are left out, with {lost}; the first starts at {fault}"));
        }
        game.tree.shrink();
        Ok(game)
    }

    /// Ends the reading, which `outcome` may have cut short.
    pub fn finish(
        mut self,
        format: Format,
        outcome: Result<(), RecordError>,
    ) -> Result<Collection, RecordError> {
        let fault = outcome.err().or_else(|| match self.games.first() {
            None => Some(RecordError::Invalid("there are no games in the file".to_owned())),
            Some(Err(fault)) if self.games.iter().all(Result::is_err) => Some(fault.clone()),
            Some(_) => None,
        });
        match (fault, self.failed_encoding) {
            (Some(fault @ (RecordError::Line { .. } | RecordError::Invalid(_))), Some(encoding)) => {
                return Err(RecordError::Misdecoded { cause: fault.to_string(), encoding: encoding.name() });
            }
            (Some(fault), _) => return Err(fault),
            (None, Some(encoding)) => {
                let text = format!(
                    "some comments or names are not {encoding} and are garbled: name their encoding with \
                     --encoding, such as gbk, shift_jis or windows-1252"
                );
                self.warnings.insert(0, Warning { game: None, text });
            }
            (None, None) => {}
        }
        if self.games.len() == 1 {
            self.warnings.iter_mut().for_each(|warning| warning.game = None);
        }
        if self.unlisted_warnings > 0 {
            self.warnings.push(Warning { game: None, text: counted(self.unlisted_warnings, "more warning") });
        }
        let is_misdecoded = self.failed_encoding.is_some();
        Ok(Collection { format, games: self.games, warnings: self.warnings, is_misdecoded })
    }
}

/// The first move of each branch that is off the board or on a stone.
fn impossible_moves(game: &GameRecord) -> Result<Vec<(NodeId, IllegalMove)>, Limit> {
    let mut faults = Vec::new();
    let mut grid = Grid::new(game.size);
    // The depth of each change to the grid on the way here, and what the point held before.
    let mut changes: Vec<(usize, Point, Option<Stone>)> = Vec::new();
    let mut depths_of_moves: Vec<usize> = Vec::new();
    let mut skipped_below = usize::MAX;
    for (node, depth) in game.tree.walk(NodeId::ROOT) {
        if depth > MAX_DEPTH {
            return Err(Limit::Depth);
        } else if depth > skipped_below {
            continue;
        }
        skipped_below = usize::MAX;
        while let Some((_, point, stone)) = changes.pop_if(|change| change.0 >= depth) {
            grid.set(point, stone);
        }
        while depths_of_moves.pop_if(|earlier| *earlier >= depth).is_some() {}

        for &(point, side) in &game.tree.notes(node).setup {
            changes.push((depth, point, grid.get(point)));
            grid.set(point, side.map(Stone::from));
        }
        let Some(played) = game.tree.played(node) else { continue };
        depths_of_moves.push(depth);
        let Some(point) = played.point else { continue };
        let cause = if !game.size.contains(point) {
            MoveError::OffBoard(game.size)
        } else if grid.get(point).is_some() {
            MoveError::Occupied
        } else {
            changes.push((depth, point, None));
            grid.set(point, Some(played.side.into()));
            continue;
        };
        faults.push((node, IllegalMove { number: depths_of_moves.len(), point, cause }));
        skipped_below = depth;
    }
    Ok(faults)
}
