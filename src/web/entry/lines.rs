//! Between the page's lines and the nodes of a tree, for five in a row.

use crate::game::{Game, Outcome, Pattern, Point, Position, Rule, Setup, Stone};
use crate::record::{self, GameRecord, MAX_DEPTH, NodeId};
use crate::web::wire::{Board, Code, Forbidden, Line, Move, PlacedStone, Refusal, Variant};

pub fn start_of(line: &Line) -> Result<Position, Refusal> {
    let rule = line.rule.rule().ok_or_else(|| Code::NotNow.because("that is not offered for Reversi"))?;
    match &line.setup {
        Some(setup) => Ok(setup.position(rule, line.size)?),
        None => Ok(Position::empty(rule, line.size)),
    }
}

/// A record that holds just this line, once the referee has passed it.
pub fn to_record(line: &Line) -> Result<GameRecord, Refusal> {
    let mut record = GameRecord::from_position(&start_of(line)?);
    add_moves(&mut record, &line.moves)?;
    Ok(record)
}

pub fn end_of(line: &Line) -> Result<Position, Refusal> {
    let record = to_record(line)?;
    Ok(record.position_at(record.tree.end_of_main_line()))
}

/// Adds a line from the root, and judges it.
pub fn add_moves(record: &mut GameRecord, moves: &[Move]) -> Result<NodeId, Refusal> {
    if moves.len() >= MAX_DEPTH {
        return Err(Code::TreeFull.because(format!("a line holds fewer than {MAX_DEPTH} moves")));
    }
    let (mut node, mut side) = (NodeId::ROOT, record.side_to_move(NodeId::ROOT));
    for &Move(point) in moves {
        node = record.tree.add(node, record::Move { side, point });
        side = !side;
    }
    record.game_at(node)?;
    Ok(node)
}

/// The line to a node. It starts after the last set-up or move out of turn, which a line cannot hold.
pub fn line_to(record: &GameRecord, node: NodeId) -> Line {
    let tree = &record.tree;
    let mut to_move = record.side_to_move(node);
    let mut start = node;
    let mut moves = Vec::new();
    while let Some(parent) = tree.parent(start) {
        match tree.played(start) {
            Some(played) if played.side == to_move => break,
            Some(played) => {
                moves.push(Move(played.point));
                to_move = played.side;
            }
            None if !tree.notes(start).setup.is_empty() => break,
            None => {}
        }
        start = parent;
    }
    moves.reverse();
    let position = Position { to_move, ..record.position_at(start) };
    let (rule, size) = (position.rule, position.size());
    let setup = (position != Position::empty(rule, size)).then(|| Setup::of(&position));
    Line { rule: Variant::Gomoku(rule), size, setup, moves }
}

/// How the node's own move ends the game, if it does. Earlier moves are not judged.
pub fn outcome_at(record: &GameRecord, node: NodeId) -> Option<Outcome> {
    let played = record.tree.played(node)?;
    let before = Position { to_move: played.side, ..record.position_at(record.tree.parent(node)?) };
    let mut game = Game::from_position(before);
    game.play(played.point?).ok()?;
    game.outcome().cloned()
}

pub fn board_of(line: &Line) -> Result<Board, Refusal> {
    let record = to_record(line)?;
    Ok(board_at(&record, record.tree.end_of_main_line()))
}

pub fn board_at(record: &GameRecord, node: NodeId) -> Board {
    let position = record.position_at(node);
    let game = record.game_at(node);
    // The referee refuses a line that goes on after its end.
    let over = game.as_ref().map_or(true, |game| game.outcome().is_some());
    let five = match game.as_ref().ok().and_then(Game::outcome) {
        Some(Outcome::Five { line, .. }) => line.clone(),
        _ => Vec::new(),
    };
    let path = record.tree.path(node);
    let moves: Vec<_> = path.iter().filter_map(|&step| Some(record.tree.played(step)?.point)).collect();
    let placed = |(point, stone): (Point, Stone)| {
        let number = moves.iter().rposition(|&played| played == Some(point)).map(|index| index + 1);
        Some(PlacedStone { point, side: stone.side()?, number })
    };
    let forbidden = |point| Some(Forbidden { point, foul: position.foul(point)? });
    let line = line_to(record, node);
    Board {
        stones: position.grid.stones().filter_map(placed).collect(),
        last: moves.last().copied().flatten(),
        to_move: position.to_move,
        over,
        five,
        forbidden: position.grid.empty_points().filter(|_| !over).filter_map(forbidden).collect(),
        pattern: pattern_of(&line),
        legal: Vec::new(),
        line,
    }
}

/// The names belong to renju.
fn pattern_of(line: &Line) -> Option<Pattern> {
    if line.rule != Variant::Gomoku(Rule::Renju) || line.setup.is_some() {
        return None;
    }
    let stones: Vec<_> = line.moves.iter().map_while(|played| played.0).take(3).collect();
    Pattern::of(line.size, &stones)
}
