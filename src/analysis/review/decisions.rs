//! Judges swaps, offers and kept offers, each against what else could have been chosen.

use super::assessor::Assessor;
use super::findings::{DecisionKind, Judgement, ReviewedDecision};
use super::opening::Decided;
use crate::analysis::distinct::with_mirror_duplicates;
use crate::game::{Game, Point, Side};
use crate::player::opening::black_chance;
use crate::round::{Action, Course, Decision, Detour};

/// A choice in words, and the deciding player's win chance after it.
type Rated = (String, f64);

pub(super) fn review_decision(decided: &Decided, assessor: &mut Assessor) -> Option<ReviewedDecision> {
    let Decided { course, actions, player } = decided;
    let prompt = course.prompt()?;
    let points: Vec<Point> = actions.iter().filter_map(|action| action.point()).collect();
    assessor.searcher.clear();
    let (kind, [(choice, win_chance), (best, best_chance)]) = match prompt.decision {
        Decision::Swap { detour } => {
            (DecisionKind::Swap, rate_swap(course, actions[0], prompt.side, detour, assessor)?)
        }
        Decision::Offer { .. } => (DecisionKind::Offer, rate_offers(course.game(), &points, assessor)),
        Decision::Keep => (DecisionKind::Keep, rate_kept(course, points[0], assessor)?),
        Decision::Place { .. } | Decision::Count { .. } => return None,
    };
    let loss = (best_chance - win_chance).max(0.0);
    let judgement = Judgement::of_loss(loss);
    let (after, better) = (course.plies().len(), judgement.map(|_| best));
    Some(ReviewedDecision { after, kind, player: *player, choice, win_chance, loss, judgement, better })
}

/// The choice that was made by the player who held `held`, and the better of the two colours.
fn rate_swap(
    course: &Course,
    action: Action,
    held: Side,
    detour: Option<Detour>,
    assessor: &mut Assessor,
) -> Option<[Rated; 2]> {
    let mut chance_of_black =
        |course: &Course| black_chance(assessor.searcher, course, assessor.limits, assessor.handle);
    let black = chance_of_black(course);
    let taking = |side: Side| (side.to_string(), if side == Side::Black { black } else { 1.0 - black });
    let made = match (action, detour) {
        // The opponent will take whichever colour the two stones favour.
        (Action::Detour, Some(Detour::TwoStones)) => ("two stones".to_owned(), 0.5),
        (Action::Detour, _) => {
            let mut next = course.clone();
            next.apply(action).ok()?;
            ("ten offers".to_owned(), chance_of_black(&next))
        }
        (Action::Swap, _) => taking(!held),
        _ => taking(held),
    };
    Some([made, taking(if black >= 0.5 { Side::Black } else { Side::White })])
}

/// White keeps the worst offer, so a set of offers is as good as that one.
fn rate_offers(game: &Game, offers: &[Point], assessor: &mut Assessor) -> [Rated; 2] {
    let (position, count) = (game.position(), offers.len());
    let mirrors = |point| position.grid.shape_mirrors(point);
    let mut excluded: Vec<Point> = offers.iter().flat_map(|&offer| mirrors(offer)).collect();
    excluded.extend(offers);
    let excluded = with_mirror_duplicates(position, &excluded, mirrors);
    let others = assessor.best_lines(game, &excluded, count);
    let mut rated = Vec::new();
    for point in offers.iter().copied().chain(others.iter().map(|line| line.moves[0])) {
        rated.push((point, assessor.assess_move(game, point).win_chance));
    }
    let as_set = |offers: &[(Point, f64)]| {
        let points: Vec<String> = offers.iter().map(|offer| offer.0.to_string()).collect();
        (points.join(" "), offers.iter().map(|offer| offer.1).fold(1.0, f64::min))
    };
    let made = as_set(&rated[..count]);
    rated.sort_by(|a, b| b.1.total_cmp(&a.1));
    [made, as_set(&rated[..count])]
}

fn rate_kept(course: &Course, kept: Point, assessor: &mut Assessor) -> Option<[Rated; 2]> {
    let mut rated = Vec::new();
    for &offer in course.offers() {
        rated.push((offer, 1.0 - assessor.assess_move(course.game(), offer).win_chance));
    }
    let made = rated.iter().find(|offer| offer.0 == kept)?;
    let best = rated.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some([made, best].map(|(point, chance)| (point.to_string(), *chance)))
}
