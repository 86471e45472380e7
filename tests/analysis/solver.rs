//! The solver against brute force on small boards, and the checker against false proofs.

use std::sync::Arc;

use fivefold::game::{Game, Point, Position, Rule, Side, Size, Stone, parse_moves, referee};
use fivefold::search::{Config, Limits, Request, Searcher};
use fivefold::solve::{Allowance, Conclusion, Flaw, Kind, Limit, Proof, Reply, check, solve};
use rustc_hash::FxHashMap;

use crate::shared_data;

const KINDS: [Kind; 3] = [Kind::Fours, Kind::Threes, Kind::Threats];
/// The most that brute force gets through quickly.
const EMPTY_POINTS: usize = 16;

/// The definition of each kind of win, by trying every move of both sides.
#[derive(Default)]
struct BruteForce {
    wins: FxHashMap<(Position, Kind), bool>,
}

fn after(position: &Position, point: Point) -> Position {
    let mut next = position.clone();
    next.place(point);
    next
}

fn has_five(position: &Position, side: Side) -> bool {
    let Position { grid, rule, .. } = position;
    grid.empty_points().any(|point| referee::winning_line(grid, *rule, side, point).is_some())
}

/// Whether a move passes `threatens`, and every reply to it leaves a position that passes `wins`.
fn has_forcing_move<T>(
    state: &mut T,
    position: &Position,
    threatens: impl Fn(&mut T, &Position) -> bool,
    wins: impl Fn(&mut T, &Position) -> bool,
) -> bool {
    let attacker = position.to_move;
    has_five(position, attacker)
        || position.legal_moves().map(|point| after(position, point)).any(|next| {
            threatens(state, &Position { to_move: attacker, ..next.clone() })
                && !has_five(&next, !attacker)
                && next.legal_moves().all(|reply| wins(state, &after(&next, reply)))
        })
}

impl BruteForce {
    fn wins(&mut self, position: &Position, kind: Kind) -> bool {
        if has_five(position, position.to_move) {
            return true;
        } else if let Some(&known) = self.wins.get(&(position.clone(), kind)) {
            return known;
        }
        let five = |_: &mut Self, position: &Position| has_five(position, position.to_move);
        let threatens = |this: &mut Self, passed: &Position| match kind {
            Kind::Fours => five(this, passed),
            Kind::Threes => has_forcing_move(this, passed, five, five),
            Kind::Threats => this.wins(passed, Kind::Fours),
        };
        let wins = (kind != Kind::Fours && self.wins(position, Kind::Fours))
            || has_forcing_move(self, position, threatens, |this, next| this.wins(next, kind));
        self.wins.insert((position.clone(), kind), wins);
        wins
    }
}

/// An open middle game: stones off the edge, never a four on the board or a foul.
fn random_game(random: &mut fastrand::Rng, rule: Rule, side: i64) -> Position {
    let mut position = Position::empty(rule, Size::square(side).unwrap());
    for _ in 0..random.i64(side..side * side / 2) {
        let point = Point::new(random.i64(1..side - 1), random.i64(1..side - 1)).unwrap();
        let is_free = position.grid.get(point).is_none() && position.foul(point).is_none();
        if is_free && !has_five(&after(&position, point), position.to_move) {
            position.place(point);
        }
    }
    position
}

/// Whether the solver sees at a glance a win of this kind, and no plainer one.
fn is_won_by(position: &Position, kind: Kind) -> bool {
    let found = |kind| match verdict(position, kind, Allowance { nodes: Some(600), ..Allowance::default() }) {
        Conclusion::Win(proof) => Some(proof.kind()),
        _ => None,
    };
    found(kind) == Some(kind) && (kind != Kind::Threats || found(Kind::Threes).is_none())
}

/// A position that is only just won by `kind`, with few empty points, and some that differ from it by
/// a stone. Random positions small enough for brute force are almost never won by threes.
fn borderline_positions(random: &mut fastrand::Rng, rule: Rule, kind: Kind) -> Vec<Position> {
    loop {
        let mut position = random_game(random, rule, 8);
        if !is_won_by(&position, kind) {
            continue;
        }
        let mut with_stone = |position: &Position, point| {
            let (mut fuller, stone) =
                (position.clone(), random.choice([Stone::Black, Stone::White, Stone::Dead])?);
            fuller.grid.set(point, Some(stone));
            let has_won = |side| referee::winning_line(&fuller.grid, rule, side, point).is_some();
            (!stone.side().is_some_and(has_won)).then_some(fuller)
        };
        for point in position.size().points().collect::<Vec<_>>().repeat(3) {
            if position.grid.get(point).is_none() && position.grid.empty_points().count() > EMPTY_POINTS {
                let fuller = with_stone(&position, point).filter(|fuller| is_won_by(fuller, kind));
                position = fuller.unwrap_or(position);
            }
        }
        if position.grid.empty_points().count() <= EMPTY_POINTS {
            let near =
                position.grid.empty_points().step_by(3).filter_map(|point| with_stone(&position, point));
            return near.chain([position.clone()]).collect();
        }
    }
}

fn verdict(position: &Position, kind: Kind, limits: Allowance) -> Conclusion {
    let verdict = solve(position, kind, limits)
        .unwrap_or_else(|error| panic!("{error}\n{}", drawn(position)))
        .conclusion;
    if let Conclusion::Win(proof) = &verdict {
        assert!(proof.kind() <= kind);
        let mut game = Game::from_position(position.clone());
        proof.main_line(position).into_iter().for_each(|point| game.play(point).unwrap());
        let has_won = game.outcome().is_some_and(|outcome| outcome.winner() == Some(position.to_move));
        assert!(has_won || game.position().legal_moves().next().is_none(), "{}", drawn(position));
    }
    verdict
}

fn drawn(position: &Position) -> String {
    let drawing = fivefold::analysis::Drawing { position, last_move: None, line: &[] };
    format!("{} to move under {}\n{drawing}", position.to_move, position.rule)
}

/// Set `FIVEFOLD_ROUNDS` to a multiplier for a longer run.
fn rounds(usual: usize) -> usize {
    usual * std::env::var("FIVEFOLD_ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}

#[test]
fn wins_and_nones_agree_with_brute_force() {
    for rule in Rule::ALL {
        let mut random = fastrand::Rng::with_seed(rule.number().into());
        // Positions by how many of the kinds win them.
        let mut tally = [0; 4];
        for kind in
            [Kind::Fours, Kind::Threes].repeat(4).into_iter().chain([Kind::Threats]).cycle().take(rounds(9))
        {
            let mut brute_force = BruteForce::default();
            for position in borderline_positions(&mut random, rule, kind) {
                let mut agreed_win = |&kind: &Kind| match (
                    verdict(&position, kind, Allowance::default()),
                    brute_force.wins(&position, kind),
                ) {
                    (Conclusion::Win(_), true) => true,
                    (Conclusion::None, false) => false,
                    (found, _) => panic!("by {kind}: {found:?}\n{}", drawn(&position)),
                };
                tally[KINDS.into_iter().filter(&mut agreed_win).count()] += 1;
            }
        }
        println!("{rule}: {tally:?}");
        assert!(!tally.contains(&0), "{rule}: {tally:?}");
    }
}

#[test]
fn proofs_on_open_boards_pass_the_checker_under_every_rule() {
    for rule in Rule::ALL {
        let mut random = fastrand::Rng::with_seed(7);
        let mut proved = |_: &usize| {
            let limits = Allowance { nodes: Some(10_000), ..Allowance::default() };
            let found = verdict(&random_game(&mut random, rule, 11), Kind::Threats, limits);
            matches!(found, Conclusion::Win(proof) if proof.kind() > Kind::Fours)
        };
        assert!((0..rounds(150)).filter(&mut proved).count() >= 3, "{rule}");
    }
}

fn position_after(rule: Rule, moves: &str) -> Position {
    let mut position = Position::empty(rule, Size::STANDARD);
    parse_moves(moves).unwrap().into_iter().for_each(|point| position.place(point));
    position
}

#[test]
fn a_search_cut_short_is_unknown_and_never_none() {
    for (moves, is_win) in [("h8a1i9o1j8a15", true), ("h8h9i8g8", false)] {
        let position = position_after(Rule::Freestyle, moves);
        let full = solve(&position, Kind::Threats, Allowance::default()).unwrap();
        assert_eq!(matches!(full.conclusion, Conclusion::Win(_)), is_win);
        for nodes in (0..full.nodes).step_by(full.nodes as usize / 40 + 1).chain([full.nodes - 1]) {
            match verdict(&position, Kind::Threats, Allowance { nodes: Some(nodes), ..Allowance::default() })
            {
                Conclusion::Unknown(Limit::Nodes) => {}
                Conclusion::Win(_) if is_win => {}
                other => panic!("{moves} in {nodes} nodes: {other:?}"),
            }
        }
    }
}

#[test]
fn forgetting_nodes_changes_no_verdict() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut slowed = 0;
    for _ in 0..40 {
        let position = random_game(&mut random, Rule::Standard, 11);
        let roomy = solve(&position, Kind::Threes, Allowance { nodes: Some(20_000), ..Allowance::default() })
            .unwrap();
        if !matches!(roomy.conclusion, Conclusion::Unknown(_)) {
            let tight =
                solve(&position, Kind::Threes, Allowance { memory_bytes: 30_000, ..Allowance::default() })
                    .unwrap();
            assert_eq!(std::mem::discriminant(&tight.conclusion), std::mem::discriminant(&roomy.conclusion));
            slowed += usize::from(tight.nodes > roomy.nodes);
        }
    }
    assert!(slowed > 0);
}

fn point(text: &str) -> Point {
    text.parse().unwrap()
}

fn four(attack: &str) -> Arc<Proof> {
    Proof::new(point(attack), Vec::new(), None)
}

fn three(attack: &str, threat: &str, replies: &[(&str, &str)]) -> Arc<Proof> {
    let replies = replies.iter().map(|(reply, answer)| Reply { point: point(reply), answer: four(answer) });
    Proof::new(point(attack), replies.collect(), Some(four(threat)))
}

#[test]
fn the_checker_finds_the_hole_in_a_false_proof() {
    let flaw =
        |rule, moves, proof: &Proof| check(&position_after(rule, moves), proof).err().map(|error| error.flaw);
    let open_three = "f8a1g8c1h8o15";
    assert_eq!(flaw(Rule::Freestyle, open_three, &four("i8")), None);
    assert_eq!(flaw(Rule::Freestyle, open_three, &four("j8")), Some(Flaw::Unanswered(point("i8"))));
    assert_eq!(flaw(Rule::Freestyle, open_three, &four("a1")), Some(Flaw::Unplayable(point("a1"))));
    assert_eq!(
        flaw(Rule::Freestyle, "f8a1g8a2h8a3o15a4", &four("i8")),
        Some(Flaw::DefenderWins(point("a5")))
    );
    // One end makes six, or can be shut.
    assert!(flaw(Rule::Standard, "f8a1g8c1h8e1k8o15", &four("i8")).is_some());
    assert_eq!(flaw(Rule::Freestyle, "f8d8g8c1h8o15", &four("i8")), None);
    assert_eq!(flaw(Rule::Caro, "f8d8g8c1h8o15", &four("i8")), Some(Flaw::Unanswered(point("j8"))));

    let on_the_row = ["e8", "f8", "g8", "h8", "i8", "j8"].map(|reply| (reply, "h5"));
    let double_three = three("h8", "i8", &on_the_row);
    assert_eq!(flaw(Rule::Freestyle, "f8a1g8c1h6o1h7o15", &double_three), None);
    assert_eq!(flaw(Rule::Renju, "f8a1g8c1h6o1h7o15", &double_three), Some(Flaw::Unplayable(point("h8"))));
    // A broken three of the defender's, far away, gains a tempo.
    assert!(matches!(flaw(Rule::Freestyle, "f8a1g8c1h6e1h7o15", &double_three), Some(Flaw::DefenderWins(_))));
    assert!(flaw(Rule::Freestyle, "f8a1g8c1h6o1h7o15", &three("h8", "i8", &on_the_row[1..])).is_some());
}

#[test]
fn white_wins_when_the_only_block_is_a_foul() {
    let trap = position_after(Rule::Renju, "f8e5g8f6h6g7h7a1d4");
    assert!(
        matches!(verdict(&trap, Kind::Fours, Allowance::default()), Conclusion::Win(proof) if proof.attack == point("i9"))
    );
    assert!(matches!(
        verdict(&Position { rule: Rule::Standard, ..trap }, Kind::Fours, Allowance::default()),
        Conclusion::None
    ));
}

#[test]
fn composed_renju_puzzles_are_won_by_fours() {
    // Ours: a four-three, a four that prepares one, and a four whose block is a foul.
    let own = ["f8e8g8a1h8c1i6o1i7o15", "f8e8g8a1h8c1i6i4i5o1k6o15j7l5k9a15k7m1", "f8e5g8f6h6g7h7a1d4"];
    let composed = shared_data("renju-vcf.txt").unwrap_or_default();
    for moves in own.into_iter().chain(composed.lines()) {
        let found = verdict(&position_after(Rule::Renju, moves), Kind::Fours, Allowance::default());
        assert!(matches!(found, Conclusion::Win(_)), "{moves}");
    }
}

/// The nodes that the engine's search takes to announce a forced result.
fn nodes_to_announce(position: &Position) -> u64 {
    let (request, mut nodes) = (Request::new(position, Limits::default()), None);
    Searcher::new(Config::default()).search(&request, &mut |report| {
        if report.lines[0].score.is_decisive() {
            nodes.get_or_insert(report.nodes);
            request.handle.stop();
        }
    });
    nodes.unwrap()
}

#[test]
fn a_side_that_loses_by_force_has_no_win() {
    let position = position_after(Rule::Renju, "i10c10e7c8f7d7e6e8f9f10g9h9f8d6f6f5g7c9i7");
    for kind in KINDS {
        let found = verdict(&position, kind, Allowance { nodes: Some(5_000), ..Allowance::default() });
        assert!(matches!(found, Conclusion::None), "{kind}: {found:?}");
    }
}

#[test]
fn a_win_that_the_search_sees_is_proved_within_ten_times_its_nodes() {
    let position = position_after(Rule::Renju, "e5e7h8g6f7f6g5h6i6f8d6e9i5e8f5h5e6g8d8");
    let nodes = Some(10 * nodes_to_announce(&position).max(50_000));
    let found = verdict(&position, Kind::Threats, Allowance { nodes, ..Allowance::default() });
    assert!(matches!(found, Conclusion::Win(_)), "{found:?}");
}
