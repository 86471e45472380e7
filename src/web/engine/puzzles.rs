//! Judges the tries at a puzzle. Any move that wins counts.

use crate::analysis::{Answer, Puzzle};
use crate::game::{Point, Position};
use crate::search::Handle;
use crate::solve::Allowance;
use crate::web::entry::lines;
use crate::web::limits;
use crate::web::wire::{Code, Line, Move, PuzzleVerdict, Refusal, TryResult};

pub(super) fn prove(position: &Position, handle: &Handle) -> Option<Puzzle> {
    Puzzle::prove(position, allowance(handle))
}

/// It is bounded by nodes alone, so the same moves always get the same replies.
fn allowance(handle: &Handle) -> Allowance {
    Allowance { memory_bytes: limits::HASH_BYTES, handle: handle.clone(), ..Puzzle::allowance() }
}

/// `moves` are the solver's and the replies, and end with the move to judge. Nothing is kept between
/// tries, so the earlier moves are judged again.
pub fn judge_puzzle(mut line: Line, moves: &[Point], handle: &Handle) -> Result<PuzzleVerdict, Refusal> {
    let unproved = || Code::BadSetup.because("no forced win can be proved in this position");
    let mut puzzle = prove(&lines::end_of(&line)?, handle).ok_or_else(unproved)?;
    for pair in moves.chunks(2) {
        let point = pair[0];
        if let Some(foul) =
            puzzle.position().check_free(point).ok().and_then(|()| puzzle.position().foul(point))
        {
            return Err(Refusal::forbidden(foul, point));
        }
        let answer =
            puzzle.answer(point, allowance(handle)).map_err(|it| Refusal::from(it).at(Some(point)))?;
        line.moves.push(Move(Some(point)));
        let (verdict, reply) = match (answer, pair.get(1)) {
            (Answer::Right { reply, next }, Some(&given)) if given == reply => {
                line.moves.push(Move(Some(reply)));
                puzzle = *next;
                continue;
            }
            (_, Some(_)) => break,
            (Answer::Solved, None) => (TryResult::Solved, None),
            (Answer::Right { reply, .. }, None) => (TryResult::Wins, Some(reply)),
            (Answer::Wrong { reply }, None) => (TryResult::Fails, reply),
            (Answer::Unproved, None) => (TryResult::Unknown, None),
        };
        line.moves.extend(reply.map(|reply| Move(Some(reply))));
        let is_a_miss = matches!(verdict, TryResult::Fails | TryResult::Unknown);
        let solution = puzzle.solution().first().copied().filter(|_| is_a_miss);
        return Ok(PuzzleVerdict { verdict, board: lines::board_of(&line)?, solution });
    }
    Err(Code::Invalid.because("the moves do not follow the puzzle's replies"))
}
