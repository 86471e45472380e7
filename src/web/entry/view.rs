//! A game and a tree, as the page draws them.

use super::game::LiveGame;

use super::study::Study;
use super::twins::twins_of;
use crate::record::{GameRecord, NodeId};
use crate::round::{Decision, GameKind, Play, Seat};
use crate::web::wire::{Branch, GameView, Label, MarkedPoint, Move, SeatView, Step, StudyView};

const PREVIEW_MOVES: usize = 5;

pub fn game_view(game: &LiveGame, study: &Study) -> GameView {
    let (round, now) = (game.round(), game.now());
    let course = match round.play() {
        Play::Gomoku(course) => Some(course),
        Play::Reversi(_) => None,
    };
    let seat_view = |seat| {
        let clock = round.clock(seat, now);
        let clock_ms = clock.left.unwrap_or(clock.used).as_millis() as u64;
        SeatView { player: game.player(seat).clone(), side: round.play().side_of(seat), clock_ms }
    };
    let prompt = round.prompt();
    let has_offers = prompt.is_some_and(|it| matches!(it.decision, Decision::Offer { .. } | Decision::Keep));
    GameView {
        version: game.version(),
        board: study.board_at(study.end_of_game()),
        first: seat_view(Seat::First),
        second: seat_view(Seat::Second),
        prompt,
        running: Seat::BOTH.into_iter().find(|&seat| round.clock(seat, now).running),
        paused: game.paused(),
        count: course.and_then(|course| course.count()),
        offers: course.filter(|_| has_offers).map_or(Vec::new(), |course| course.offers().to_vec()),
        decisions: game.decisions(),
        times: game.moves().iter().map(|(_, time)| time.unwrap_or_default().as_millis() as u64).collect(),
        can_undo: game.can_undo(),
        can_redo: game.can_redo(),
        node: study.end_of_game(),
    }
}

pub fn study_view(study: &Study, cursor: NodeId) -> StudyView {
    let (record, tree) = (study.record(), study.tree());
    let notes = tree.notes(cursor);
    StudyView {
        version: study.version(),
        node: cursor,
        board: study.board_at(cursor),
        steps: steps_through(study, cursor),
        children: branches(record, cursor),
        comment: notes.comment.clone(),
        labels: notes
            .labels
            .iter()
            .map(|(point, text)| Label { point: *point, text: text.clone() })
            .collect(),
        marks: notes.shapes.iter().map(|&(point, mark)| MarkedPoint { point, mark }).collect(),
        twins: if study.kind() == GameKind::Gomoku { twins_of(record, cursor) } else { Vec::new() },
        node_count: study.node_count(),
        can_undo: study.can_undo(),
    }
}

fn steps_through(study: &Study, cursor: NodeId) -> Vec<Step> {
    let (record, tree) = (study.record(), study.tree());
    let mut line = tree.path(cursor);
    line.extend(tree.line_from(cursor).skip(1));
    let mut steps = Vec::new();
    let mut number = 0;
    for (index, pair) in line.windows(2).enumerate() {
        let (parent, node) = (pair[0], pair[1]);
        let Branch { r#move, side, has_comment, .. } = branch(record, node);
        number += usize::from(r#move.is_some());
        let has_siblings = tree.children(parent).nth(1).is_some();
        steps.push(Step {
            node,
            r#move,
            side,
            number,
            has_comment,
            annotation: tree.notes(node).mark,
            played: study.played().get(index) == Some(&node),
            siblings: if has_siblings { branches(record, parent) } else { Vec::new() },
        });
    }
    steps
}

fn branches(record: &GameRecord, parent: NodeId) -> Vec<Branch> {
    record.tree.children(parent).map(|child| branch(record, child)).collect()
}

fn branch(record: &GameRecord, node: NodeId) -> Branch {
    let tree = &record.tree;
    let move_at = |node| tree.played(node).map(|played| Move(played.point));
    Branch {
        node,
        r#move: move_at(node),
        side: tree.played(node).map_or_else(|| record.side_to_move(node), |played| played.side),
        has_comment: !tree.notes(node).comment.is_empty(),
        preview: tree.line_from(node).skip(1).take(PREVIEW_MOVES).filter_map(move_at).collect(),
    }
}
