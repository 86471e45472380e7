//! The search as a library value.

use std::time::{Duration, Instant};

use fivefold::board::{Board, Cell, Threat};
use fivefold::game::{Game, Position, Rule, Size, parse_moves};
use fivefold::search::{Config, Deadline, Limits, Report, Request, Searcher};

use crate::support::*;

fn searcher() -> Searcher {
    searcher_on(1)
}

fn searcher_on(threads: usize) -> Searcher {
    Searcher::new(Config { threads, hash_bytes: 4 << 20, ..Config::default() })
}

/// Every rule, for a lone thread and for a team.
fn rules_and_thread_counts() -> Vec<(Rule, usize)> {
    [1, 3].into_iter().flat_map(|threads| Rule::ALL.map(|rule| (rule, threads))).collect()
}

fn nodes(count: u64) -> Limits {
    Limits { nodes: Some(count), ..Limits::default() }
}

fn search(request: &Request) -> Report {
    searcher().search(request, &mut |_| {})
}

/// Checks a claimed win against every defence. The search only proposes the attacker's moves.
fn survives_every_defence(searcher: &mut Searcher, position: &Position) -> bool {
    if position.legal_moves().any(|point| position.winning_line(point).is_some()) {
        return true;
    }
    let report = searcher.search(&Request::new(position, nodes(200_000)), &mut |_| {});
    let Some(attack) = report.best_move().filter(|_| report.lines[0].score.is_win()) else {
        return false;
    };
    let next = after(position, attack);
    position.foul(attack).is_none()
        && !next.grid.is_full()
        && next.legal_moves().all(|defence| {
            next.winning_line(defence).is_none() && survives_every_defence(searcher, &after(&next, defence))
        })
}

#[test]
fn claimed_wins_survive_a_brute_force_defence() {
    let mut rng = fastrand::Rng::with_seed(4);
    for (rule, threads) in rules_and_thread_counts() {
        let mut long_wins = 0;
        while long_wins < 8 {
            let size = Size::new(rng.i64(7..=9), rng.i64(7..=8)).unwrap();
            let stones = rng.usize(10..26);
            let position = random_position(&mut rng, rule, size, stones, 0.5);
            let mut searcher = searcher_on(threads);
            let report = searcher.search(&Request::new(&position, nodes(5000)), &mut |_| {});
            if let Some(plies @ 5..=11) = report.lines[0].score.plies_to_win() {
                assert!(survives_every_defence(&mut searcher, &position), "{report:?} {position:?}");
                long_wins += usize::from(plies >= 7);
            }
        }
    }
}

/// Whether `attack` leads to a five within `plies` against every defence, by threats from then on.
fn wins_within(board: &mut Board, attack: Cell, plies: u32) -> bool {
    let attacker = board.to_move();
    if board.threat(attacker, attack) == Threat::Five {
        return true;
    } else if plies < 3 || board.is_foul(attacker, attack) {
        return false;
    }
    board.play(attack);
    let wins = !board.has_at_least(!attacker, Threat::Five)
        && board.empty_cells().iter().all(|defence| {
            if board.is_foul(!attacker, defence) {
                return true;
            }
            board.play(defence);
            let mut attacks: Vec<_> = board.forcing(attacker).iter().chain(board.enemy_five()).collect();
            attacks.sort_by_key(|&cell| std::cmp::Reverse(board.threat(attacker, cell)));
            let fives = board.cells_with(attacker, Threat::Five).count();
            let wins = fives > 0 || attacks.into_iter().any(|cell| wins_within(board, cell, plies - 2));
            board.undo();
            wins
        });
    board.undo();
    wins
}

#[test]
fn no_win_takes_longer_than_announced() {
    let mut rng = fastrand::Rng::with_seed(6);
    for rule in Rule::ALL {
        let mut wins = 0;
        while wins < 15 {
            let stones = rng.usize(10..26);
            let position = random_position(&mut rng, rule, Size::square(9).unwrap(), stones, 0.5);
            let best = search(&Request::new(&position, nodes(2000))).lines.remove(0);
            if let Some(plies @ 5..=7) = best.score.plies_to_win() {
                let stones: Vec<_> = position.grid.stones().collect();
                assert!(
                    wins_within(&mut Board::new(&position), best.moves[0].into(), plies),
                    "{rule} {best:?} {stones:?}"
                );
                wins += 1;
            }
        }
    }
}

#[test]
fn a_defence_against_the_quicker_of_two_threats_counts_in_the_length_of_the_win() {
    let game = game(Rule::Freestyle, "j6k6h5j5f3k8i4l6k7l7i3");
    let won = search(&Request::new(game.position(), nodes(2000))).lines.remove(0);
    let lost = search(&Request::new(&after(game.position(), won.moves[0]), nodes(50_000))).lines.remove(0);
    assert!(won.score.plies_to_win().unwrap() > lost.score.plies_to_loss().unwrap(), "{won:?} {lost:?}");
}

#[test]
fn a_search_cut_short_never_plays_a_refuted_move_while_another_may_hold() {
    let (mut rng, mut refutations) = (fastrand::Rng::with_seed(7), 0);
    for _ in 0..3000 {
        let stones = rng.usize(8..24);
        let position = random_position(&mut rng, Rule::Freestyle, Size::square(9).unwrap(), stones, 0.5);
        let mut searcher = searcher();
        let mut last_finished = None;
        let request = Request::new(&position, nodes(rng.u64(50..600)));
        let report = searcher.search(&request, &mut |report| last_finished = report.best_move());
        let is_refuted = |point| {
            let mut candidates = searcher.candidates().iter();
            candidates.any(|candidate| candidate.point == point && candidate.score.is_loss())
        };
        let Some(best) = report.lines.first().filter(|line| !line.score.is_loss()) else { continue };
        assert!(!is_refuted(best.moves[0]), "{report:?} {position:?}");
        refutations += usize::from(last_finished.is_some_and(is_refuted));
    }
    assert!(refutations > 10, "only {refutations} searches ended on a refutation");
}

#[test]
fn one_thread_with_a_node_limit_is_deterministic() {
    for rule in Rule::ALL {
        let game = game(rule, "h8i9j6g10k9");
        let [first, second] = [0, 1].map(|_| search(&Request::new(game.position(), nodes(20_000))));
        assert_eq!((first.nodes, first.depth, &first.lines), (second.nodes, second.depth, &second.lines));
        assert!(first.nodes <= 20_000 && first.depth > 3);
    }
}

#[test]
fn lines_are_distinct_ordered_playable_and_leave_out_excluded_moves() {
    let mut rng = fastrand::Rng::with_seed(5);
    for (rule, threads) in rules_and_thread_counts().repeat(60) {
        let size = Size::new(rng.i64(5..=22), rng.i64(5..=22)).unwrap();
        let stones = rng.usize(..size.area() + 20);
        let position = random_position(&mut rng, rule, size, stones, 0.5);
        let excluded: Vec<_> = size.points().filter(|_| rng.u8(..8) == 0).collect();
        let limits = nodes(rng.u64(..3000));
        let request = Request { lines: 4, excluded: &excluded, ..Request::new(&position, limits) };
        let report = searcher_on(threads).search(&request, &mut |_| {});
        let mut firsts: Vec<_> = report.lines.iter().map(|line| line.moves[0]).collect();
        firsts.sort();
        firsts.dedup();
        assert_eq!(
            firsts.len(),
            position.legal_moves().filter(|point| !excluded.contains(point)).count().min(4)
        );
        assert!(firsts.iter().all(|point| !excluded.contains(point)));
        assert!(report.lines.is_sorted_by_key(|line| -line.score));
        for line in &report.lines {
            let mut game = Game::from_position(position.clone());
            for &point in &line.moves {
                assert_eq!(game.position().foul(point), None);
                game.play(point).unwrap();
            }
        }
    }
}

#[test]
fn a_stop_from_the_callback_ends_every_thread() {
    let game = game(Rule::Freestyle, "d6e2b1");
    let request =
        Request::new(game.position(), Limits { time: Some(Duration::from_secs(600)), ..Limits::default() });
    let mut depths = Vec::new();
    let report = Searcher::new(Config { threads: 3, ..Config::default() }).search(&request, &mut |report| {
        depths.push(report.depth);
        if report.depth == 6 {
            request.handle.stop();
        }
    });
    assert_eq!(depths[..6], [1, 2, 3, 4, 5, 6]);
    assert!(report.best_move().is_some() && report.elapsed < Duration::from_secs(60));
}

#[test]
fn a_running_search_follows_a_deadline_that_moves() {
    let game = game(Rule::Freestyle, "d6e2b1");
    let deadline = |time| Deadline { started: Instant::now(), time, pace: None };
    let limits = Limits { time: Some(Duration::ZERO), depth: Some(30), ..Limits::default() };
    let request = Request::new(game.position(), limits);
    request.handle.set_deadline(deadline(None));
    let report = searcher().search(&request, &mut |report| {
        if report.depth == 9 {
            request.handle.set_deadline(deadline(Some(Duration::ZERO)));
        }
    });
    assert!((9..12).contains(&report.depth), "{report:?}");
}

#[test]
fn threads_report_each_depth_once_whichever_of_them_finishes_it() {
    let game = game(Rule::Freestyle, "d6e2b1");
    let request = Request::new(game.position(), Limits { depth: Some(10), ..Limits::default() });
    for threads in 2..=5 {
        let mut depths = Vec::new();
        let report = searcher_on(threads).search(&request, &mut |report| {
            depths.push(report.depth);
            // Lets the other threads get ahead.
            std::thread::sleep(Duration::from_millis(2));
        });
        assert_eq!((depths, report.depth), ((1..=10).collect(), 10));
    }
}

#[test]
fn a_win_after_the_last_stone_is_a_draw() {
    let game = game(Rule::Renju, "h8a1i8c1j8e1");
    let score = |limit| {
        search(&Request { draw_at_stones: Some(limit), ..Request::new(game.position(), nodes(5000)) }).lines
            [0]
        .score
    };
    assert_eq!((score(9).to_string(), score(8).to_string()), ("+M3".into(), "0".into()));
}

/// Wins by continuous fours: black's by a four-three, and white's by a four whose block is a foul.
const OWN_PUZZLES: &str = "h8g8i8a1j8c1k9e1k10g1\nf8e5g8f6h6i9h7a1d4";

#[test]
fn renju_puzzles_are_solved_and_played_out() {
    solve_and_play_out(OWN_PUZZLES);
    if let Some(puzzles) = shared_data("renju-vcf.txt") {
        solve_and_play_out(&puzzles);
    }
}

fn solve_and_play_out(text: &str) {
    let mut solved = 0;
    for puzzle in text.lines() {
        // Puzzles list their stones in any order, so setting one up may pass through a foul.
        let mut position = Position::empty(Rule::Renju, Size::STANDARD);
        parse_moves(puzzle).unwrap().into_iter().for_each(|point| position.place(point));
        let mut game = Game::from_position(position);
        let (attacker, mut searchers) = (game.position().to_move, [searcher(), searcher()]);
        let limits = Limits { stop_when_forced: true, ..nodes(500_000) };
        let mut think = |game: &Game| {
            searchers[game.position().to_move.index()]
                .search(&Request::new(game.position(), limits), &mut |_| {})
        };
        if think(&game).lines[0].score.is_win() {
            while game.outcome().is_none() {
                game.play(think(&game).best_move().unwrap()).unwrap();
            }
            assert_eq!(game.outcome().unwrap().winner(), Some(attacker), "{puzzle} {:?}", game.moves());
            solved += 1;
        }
    }
    println!("solved {solved}");
    assert!(solved * 100 >= text.lines().count() * 96, "solved {solved}");
}
