//! Decisions that take no search, for when a search has failed or found nothing to play.

use crate::game::{Point, Position, referee};
use crate::round::{Action, Course, Decision};

/// Makes five, or else blocks one, or else plays nearest the centre. It takes a foul or an excluded
/// point only if nothing else is left. `None` on a full board.
pub fn plain_move(position: &Position, excluded: &[Point]) -> Option<Point> {
    let Position { rule, grid, to_move } = position;
    let wins = |side, point| referee::winning_line(grid, *rule, side, point).is_some();
    grid.empty_points().min_by_key(|&point| {
        (
            position.foul(point).is_some(),
            excluded.contains(&point),
            !wins(*to_move, point),
            !wins(!*to_move, point),
            point.distance(position.size().centre()),
        )
    })
}

/// Some legal answer to an opening's prompt, in the form that `opening::decide` gives.
pub fn opening_actions(course: &Course) -> Vec<Action> {
    let (mut course, mut actions) = (course.clone(), Vec::new());
    let Some(first) = course.prompt() else { return actions };
    let centre = course.position().size().centre();
    let goes_on = |decision| match first.decision {
        Decision::Place { .. } => matches!(decision, Decision::Place { .. } | Decision::Count { .. }),
        Decision::Offer { .. } => decision == first.decision,
        _ => false,
    };
    loop {
        let legal = course.legal_actions().into_iter().filter(|&action| action != Action::Pass);
        let action = legal.min_by_key(|action| action.point().map(|point| point.distance(centre)));
        let action = action.expect("an opening always has a way on");
        course.apply(action).expect("the action is legal");
        actions.push(action);
        let next = course.prompt();
        if !next.is_some_and(|next| next.in_opening && next.seat == first.seat && goes_on(next.decision)) {
            return actions;
        }
    }
}
