//! How often `solve` confirms what `analyse` announces, on positions from self-play.

use fivefold::game::{Game, Point, Position, Rule, Size, format_moves};
use fivefold::search::{Config, Limits, Line, Request, Searcher};
use fivefold::solve::{Allowance, Conclusion, Kind, solve};

const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
const NODES_PER_MOVE: u64 = 2_000;
const LONGEST_GAME: usize = 80;

fn best_line(searcher: &mut Searcher, game: &Game, nodes: u64) -> Line {
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    let request = Request { recent: game.moves(), ..Request::new(game.position(), limits) };
    searcher.search(&request, &mut |_| {}).lines.remove(0)
}

fn conclusion(position: &Position, kind: Kind, nodes: u64) -> (Conclusion, u64) {
    let solution = solve(position, kind, Allowance { nodes: Some(nodes), ..Allowance::default() }).unwrap();
    (solution.conclusion, solution.nodes)
}

fn wins_by_fours(position: &Position) -> bool {
    matches!(conclusion(position, Kind::Fours, 100_000).0, Conclusion::Win(_))
}

/// Whether each of the mover's moves in the line threatens to win by fours, and fours alone do not win.
fn is_by_threats(position: &Position, line: &[Point]) -> bool {
    let (attacker, mut position) = (position.to_move, position.clone());
    for (ply, &point) in line.iter().enumerate() {
        if position.to_move == attacker && wins_by_fours(&position) {
            return ply > 0;
        }
        position.place(point);
        if position.to_move != attacker && !wins_by_fours(&Position { to_move: attacker, ..position.clone() })
        {
            return false;
        }
    }
    true
}

fn self_play(searcher: &mut Searcher, seed: u64) -> Game {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut game = Game::new(RULES[seed as usize % RULES.len()], Size::STANDARD);
    while game.moves().len() < 5 {
        // A point that is taken is drawn again.
        let _ = game.play(Point::new(random.i64(3..12), random.i64(3..12)).unwrap());
    }
    searcher.clear();
    while game.outcome().is_none() && game.moves().len() < LONGEST_GAME {
        game.play(best_line(searcher, &game, NODES_PER_MOVE).moves[0]).unwrap();
    }
    game
}

/// The earliest positions of a game's ending in which a fresh search announces a win by threats, and a
/// loss by fours.
fn announced(searcher: &mut Searcher, mut game: Game, nodes: u64) -> [Option<Game>; 2] {
    let (mut win, mut loss) = (None, None);
    while game.undo().is_some() {
        searcher.clear();
        let Line { score, moves } = best_line(searcher, &game, nodes);
        let mut next = game.position().clone();
        next.place(moves[0]);
        if !score.is_decisive() {
            break;
        } else if score.is_win() && is_by_threats(game.position(), &moves) {
            win = Some(game.clone());
        } else if score.is_loss() && wins_by_fours(&next) {
            loss = Some(game.clone());
        }
    }
    [win, loss]
}

/// Returns how many of `count` wins the solver proves within ten times the search's nodes.
fn measure(count: usize, nodes: u64) -> usize {
    let mut searcher = Searcher::new(Config::default());
    let (mut wins, mut proved, mut losses) = (0, 0, 0);
    for seed in 0.. {
        let game = self_play(&mut searcher, seed);
        if game.outcome().is_none() {
            continue;
        }
        let solve = |game: &Game| {
            let (found, spent) = conclusion(game.position(), Kind::Threats, 10 * nodes);
            let word = format!("{found:?}").chars().take_while(char::is_ascii_alphabetic).collect::<String>();
            println!("{word} {spent} {} {}", game.position().rule, format_moves(game.moves()));
            found
        };
        let [win, loss] = announced(&mut searcher, game, nodes);
        if let Some(game) = loss {
            assert!(matches!(solve(&game), Conclusion::None));
            losses += 1;
        }
        if let Some(game) = win {
            proved += usize::from(matches!(solve(&game), Conclusion::Win(_)));
            wins += 1;
        }
        if wins == count {
            break;
        }
    }
    println!("proved {proved} of {wins} wins; said none for all {losses} losses");
    assert!(losses > 0);
    proved
}

#[test]
fn the_solver_confirms_most_wins_and_all_losses_of_a_short_search() {
    assert!(measure(8, 10_000) >= 6);
}

#[test]
#[ignore = "takes minutes"]
fn the_solver_confirms_95_in_100_wins_of_a_long_search() {
    assert!(measure(200, 200_000) >= 190);
}
