//! Games of the engine against itself. Under a node limit they are the same for the same seed.

use fastrand::Rng;

use super::data::shard::{SearchedMove, TrainingGame, WeighedMove};
use super::openings::{draw_from_mix, random_move, random_opening};
use super::verdict::verdict;
use crate::board::Board;
use crate::eval::Weights;
use crate::game::{Game, Point, Rule, Size};
use crate::search::{Candidate, Config, Limits, Line, Params, Request, Searcher};

/// Small enough to stay in the processor's cache.
const HASH_BYTES: usize = 2 << 20;
/// A search this cheap screens openings.
const SCREENING_NODES: u64 = 400;
/// Openings with a win chance further from even than this are rarely kept.
const BALANCE: f64 = 0.17;
const LOPSIDED_CHANCE: f64 = 0.01;
/// How often the second-best move is played, and how often any move near the last.
const SECOND_BEST_CHANCE: f64 = 0.04;
const RANDOM_MOVE_CHANCE: f64 = 0.015;
/// How many of a search's leading moves are kept for the policy to learn.
const KEPT_OPTIONS: usize = 8;
/// Longer games are nearly always drawn, and teach little.
const MAX_STONES: usize = 110;

/// What one side plays with.
pub struct Contestant {
    pub weights: Weights,
    pub params: Params,
}

impl Contestant {
    pub fn new(weights: Weights) -> Self {
        Self { weights, params: Params::default() }
    }
}

pub struct SelfPlay {
    /// For each move.
    pub limits: Limits,
    /// `None` takes it from the mix.
    pub rule: Option<Rule>,
    pub size: Option<Size>,
}

impl SelfPlay {
    pub fn play_games(&self, contestant: &Contestant, seed: u64, count: usize) -> Vec<TrainingGame> {
        let mut player = self.player(contestant, seed);
        let play = |_| {
            let opening = self.choose_opening(&mut player);
            play_out(opening, Purpose::Training, |game, board| {
                player.choose_move(game, board, Purpose::Training)
            })
        };
        (0..count).map(play).collect()
    }

    /// Two games from one opening. The first of `rivals` is black in the first game.
    pub fn play_pair(&self, seed: u64, rivals: &[Contestant; 2]) -> [TrainingGame; 2] {
        let mut players = rivals.each_ref().map(|rival| self.player(rival, seed));
        // The rivals take turns to find the opening, so that it suits neither.
        let opening = self.choose_opening(&mut players[seed as usize % 2]);
        [0, 1].map(|black| {
            players.iter_mut().for_each(|player| player.searcher.clear());
            play_out(opening.clone(), Purpose::Match, |game, board| {
                players[black ^ game.position().to_move.index()].choose_move(game, board, Purpose::Match)
            })
        })
    }

    fn player(&self, Contestant { weights, params }: &Contestant, seed: u64) -> Player {
        let config = Config {
            hash_bytes: HASH_BYTES,
            weights: weights.clone(),
            params: params.clone(),
            ..Config::default()
        };
        Player { searcher: Searcher::new(config), rng: Rng::with_seed(seed), limits: self.limits }
    }

    fn choose_opening(&self, player: &mut Player) -> Game {
        let (rule, size) = draw_from_mix(&mut player.rng);
        player.choose_opening(self.rule.unwrap_or(rule), self.size.unwrap_or(size))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// The game explores, and a proven win is played out, since the policy must learn such moves.
    Training,
    /// Only the result counts.
    Match,
}

fn play_out(
    mut game: Game,
    purpose: Purpose,
    mut choose_move: impl FnMut(&Game, &Board) -> Option<SearchedMove>,
) -> TrainingGame {
    let (opening, mut moves) = (game.moves().to_vec(), Vec::new());
    let mut board = Board::new(game.position());
    while game.outcome().is_none() && game.moves().len() < MAX_STONES {
        let Some(searched) = choose_move(&game, &board) else { break };
        let played = searched.played;
        moves.push(searched);
        let is_called = purpose == Purpose::Match && verdict(&moves, opening.len() + moves.len()).is_some();
        if is_called || board.quick_win().is_some() || game.play(played).is_err() {
            break;
        }
        board.play(played.into());
    }
    TrainingGame { rule: game.position().rule, size: game.position().size(), opening, moves }
}

/// The best move, then those that came nearest to it. A move that is too far behind to be stored is left out.
fn leading_options(candidates: &[Candidate], best: Point) -> Vec<WeighedMove> {
    let total_nodes = candidates.iter().map(|candidate| candidate.nodes).sum::<u64>().max(1);
    let mut options = Vec::new();
    for &Candidate { point, shortfall, nodes, .. } in candidates {
        let shortfall = if point == best { 0 } else { shortfall / WeighedMove::SHORTFALL_STEP };
        if let Ok(shortfall) = u8::try_from(shortfall) {
            options.push(WeighedMove { point, shortfall, effort: (255 * nodes).div_ceil(total_nodes) as u8 });
        }
    }
    options.sort_by_key(|option| (option.point != best, option.shortfall));
    options.truncate(KEPT_OPTIONS);
    if options.first().is_some_and(|first| first.point == best) { options } else { Vec::new() }
}

struct Player {
    searcher: Searcher,
    rng: Rng,
    limits: Limits,
}

impl Player {
    fn think(&mut self, game: &Game, limits: Limits, excluded: &[Point]) -> Option<Line> {
        let request = Request { recent: game.moves(), excluded, ..Request::new(game.position(), limits) };
        self.searcher.search(&request, &mut |_| {}).lines.into_iter().next()
    }

    fn brief_limits(&self) -> Limits {
        let Limits { nodes, time, .. } = self.limits;
        Limits { nodes: nodes.map(|nodes| nodes / 4), time: time.map(|time| time / 4), ..self.limits }
    }

    fn choose_move(&mut self, game: &Game, board: &Board, purpose: Purpose) -> Option<SearchedMove> {
        let must_block = board.enemy_five().is_some();
        let limits = if must_block { self.brief_limits() } else { self.limits };
        let Line { score, moves } = self.think(game, limits, &[])?;
        let options = leading_options(self.searcher.candidates(), moves[0]);
        let may_explore = purpose == Purpose::Training && !score.is_decisive() && !must_block;
        let played = may_explore.then(|| self.explore(game, board, moves[0])).flatten().unwrap_or(moves[0]);
        Some(SearchedMove { played, best: moves[0], score, options })
    }

    /// Now and then a worse move, since a search meets mostly positions that good play avoids.
    fn explore(&mut self, game: &Game, board: &Board, best: Point) -> Option<Point> {
        match self.rng.f64() {
            luck if luck < RANDOM_MOVE_CHANCE && board.forced_replies().is_none() => {
                random_move(game, *game.moves().last()?, 3, &mut self.rng)
            }
            luck if luck < RANDOM_MOVE_CHANCE + SECOND_BEST_CHANCE => {
                let second = self.think(game, self.brief_limits(), &[best])?;
                (!second.score.is_loss()).then(|| second.moves[0])
            }
            _ => None,
        }
    }

    /// Usually about even.
    fn choose_opening(&mut self, rule: Rule, size: Size) -> Game {
        let screening = Limits { nodes: Some(SCREENING_NODES), ..Limits::default() };
        loop {
            let game = random_opening(rule, size, &mut self.rng);
            let Some(line) = self.think(&game, screening, &[]) else { continue };
            let is_even = (line.score.win_chance() - 0.5).abs() <= BALANCE;
            if game.outcome().is_none() && (is_even || self.rng.f64() < LOPSIDED_CHANCE) {
                return game;
            }
        }
    }
}
