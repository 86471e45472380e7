//! Judges the moves of a game, from the last to the first.

use super::assessor::{Assessment, Assessor, after};
use super::findings::{BetterMove, Judgement, Review, ReviewedMove};
use crate::game::{Game, Point, Side};

/// How many better-looking moves may turn out to lose by force before the search for one ends.
const MOST_RIVALS: usize = 4;

/// A move that is no pass, and the game before it.
pub(super) struct Turn {
    pub number: usize,
    pub game: Game,
    pub point: Point,
}

/// The first `opening_moves` get their figures and no judgement.
pub(super) fn review_moves(
    turns: &[Turn],
    opening_moves: usize,
    assessor: &mut Assessor,
    on_move: &mut dyn FnMut(&ReviewedMove),
) -> Review {
    let mut moves: Vec<ReviewedMove> = Vec::new();
    let mut later: Option<(&Game, Assessment)> = None;
    for turn in turns.iter().rev() {
        let next = after(&turn.game, turn.point);
        // A pass or set-up stones may lie between two turns.
        let known = later.take().filter(|(game, _)| game.position() == next.position());
        let is_adjacent = known.is_some();
        let outlook = known.map(|known| known.1).unwrap_or_else(|| {
            assessor.searcher.clear();
            assessor.assess(&next)
        });
        let (reviewed, standing) =
            review_move(turn, outlook.before(turn.point), turn.number > opening_moves, assessor);
        if assessor.handle.is_stopped() {
            break;
        }
        if let Some(reply) =
            moves.last_mut().filter(|_| is_adjacent && reviewed.forced_win == Some(reviewed.side))
        {
            // Whatever the reply was, it came too late.
            (reply.loss, reply.judgement, reply.better) = (None, None, None);
        }
        on_move(&reviewed);
        moves.push(reviewed);
        later = Some((&turn.game, standing));
    }
    moves.reverse();
    let start_chance = later.filter(|_| moves.len() == turns.len()).map(|(game, start)| {
        if game.position().to_move == Side::Black { start.win_chance } else { 1.0 - start.win_chance }
    });
    Review { lost_at: losing_move(&moves), moves, decisions: Vec::new(), start_chance, opening_moves }
}

/// Also returns how the position stood before the move.
fn review_move(
    Turn { number, game, point }: &Turn,
    mut played: Assessment,
    is_judged: bool,
    assessor: &mut Assessor,
) -> (ReviewedMove, Assessment) {
    let side = game.position().to_move;
    // Each position gets the figure that `analyse` gives it. Only forced results are carried back.
    if played.forced_win.is_none() {
        assessor.searcher.clear();
    }
    let mut standing = if played.forced_win == Some(side) { played.clone() } else { assessor.assess(game) };
    if standing.forced_win == Some(side)
        && played.forced_win.is_none()
        && (standing.line[0] == *point || assessor.proves_win(game, *point))
    {
        played = Assessment::decided(Some(side), !side).before(*point);
    }
    let mut better = None;
    if standing.forced_win != Some(!side) && judge(&standing, &played, side).is_some() {
        better = find_better(game, &played, &mut standing, assessor);
    }
    if standing.forced_win == Some(!side) && played.forced_win.is_none() {
        played = Assessment::decided(Some(!side), !side).before(*point);
    }
    let is_judged = is_judged && standing.forced_win != Some(!side);
    let better = better.filter(|_| is_judged);
    let judgement = better.as_ref().and_then(|better| judge(better, &played, side));
    let best_chance = match &better {
        Some(better) => better.win_chance,
        None if standing.line.first() == Some(point) || judge(&standing, &played, side).is_some() => 0.0,
        None => standing.win_chance,
    };
    let reviewed = ReviewedMove {
        number: *number,
        side,
        point: *point,
        win_chance: played.win_chance,
        forced_win: played.forced_win,
        loss: is_judged.then_some((best_chance - played.win_chance).max(0.0)),
        judgement,
        missed_win: better.as_ref().is_some_and(|better| better.forced_win == Some(side)),
        better: better
            .filter(|_| judgement.is_some())
            .map(|Assessment { win_chance, line, .. }| BetterMove { point: line[0], win_chance, line }),
    };
    (reviewed, standing)
}

/// A change of forced result is marked however little win chance it moves.
fn judge(best: &Assessment, played: &Assessment, side: Side) -> Option<Judgement> {
    let least = if played.forced_win == Some(!side) && best.forced_win != Some(!side) {
        Some(Judgement::Mistake)
    } else if best.forced_win == Some(side) && played.forced_win != Some(side) {
        Some(Judgement::Inaccuracy)
    } else {
        None
    };
    Judgement::of_loss(best.win_chance - played.win_chance).max(least)
}

/// The best other move that does not lose by force. The played move was judged by a search of the
/// position after it, so its rival gets one too. `standing` learns of any forced result that turns up.
fn find_better(
    game: &Game,
    played: &Assessment,
    standing: &mut Assessment,
    assessor: &mut Assessor,
) -> Option<Assessment> {
    let side = game.position().to_move;
    let with_mirrors = |point: Point| [vec![point], game.position().grid.mirrors(point)].concat();
    let mut refuted = with_mirrors(played.line[0]);
    let mut candidate = standing.clone();
    for _ in 0..MOST_RIVALS {
        if refuted.contains(&candidate.line[0]) {
            candidate = assessor.assess_without(game, &refuted);
        }
        let rival = match candidate.forced_win {
            Some(_) => candidate.clone(),
            None => assessor.assess_move(game, candidate.line[0]),
        };
        if rival.forced_win != Some(!side) {
            if rival.forced_win.is_some() {
                *standing = rival.clone();
            }
            return Some(rival);
        } else if candidate.forced_win.is_some() {
            if played.forced_win == Some(!side) {
                *standing = played.clone();
            }
            return None;
        }
        refuted.extend(with_mirrors(candidate.line[0]));
    }
    None
}

/// The loser's first move of the forced loss in which the game ends, unless that was no free choice.
fn losing_move(moves: &[ReviewedMove]) -> Option<usize> {
    let winner = moves.last()?.forced_win?;
    let ending = moves.iter().rev().take_while(|reviewed| reviewed.forced_win == Some(winner));
    let first = ending.filter(|reviewed| reviewed.side != winner).last()?;
    first.loss.map(|_| first.number)
}
