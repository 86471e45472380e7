//! Guesses which attacks and defences are strong. It changes how soon a verdict comes, never which.
//!
//! Costs and worths share one scale of points. The figures were fitted by SPSA to the nodes needed
//! for wins from tournament games.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::fours::share_a_five;
use super::numbers::{Edge, Numbers};
use crate::board::{Board, Cell, Combo, Direction, LineClass, Threat};
use crate::game::Side;

/// What a stone is worth on one line, by [`LineClass`].
const LINE_WORTH: [u8; LineClass::COUNT] = [0, 0, 0, 1, 15, 17, 22, 16, 31, 49, 34, 40, 0, 0];

const FOUR_COST: i32 = 89;
const THREE_COST: i32 = 110;
const CLOSED_THREE_COST: i32 = 166;
const QUIET_COST: i32 = 193;
/// For leaving the lines through the attacker's last free move, and for each step away from it.
const OFF_LINE_COST: i32 = 33;
const STEP_COST: i32 = 4;
/// For the move that has beaten this same reply elsewhere, or another reply to the same attack.
const SAME_REPLY_BONUS: i32 = 66;
const SAME_ATTACK_BONUS: i32 = 22;
/// The cost that makes an attack half as likely.
const HALVING_COST: f32 = 17.5;

/// For a reply that has been beaten elsewhere.
const BEATEN_PENALTY: i32 = 43;
/// For each four that the defender has in hand.
const SPARE_FOUR_BONUS: i32 = 4;
/// The strength that doubles the work of beating a reply.
const DOUBLING_STRENGTH: f32 = 32.0;
/// A counter-four mostly just delays: it is tried late and adds little work.
const COUNTER_FOUR_WEIGHT: f32 = 0.375;

static WORTH_BY_CODE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    Combo::all_lines()
        .map(|lines| lines.iter().map(|&class| LINE_WORTH[class as usize]).sum::<u8>())
        .collect()
});

pub(super) struct Guide {
    worth_by_code: &'static [u8],
    /// The move that last won after an attack and a reply; [`Cell::NONE`] stands for any reply.
    wins: FxHashMap<(Cell, Cell), Cell>,
}

impl Guide {
    pub fn new() -> Self {
        Self { worth_by_code: &WORTH_BY_CODE, wins: FxHashMap::default() }
    }

    pub fn note_win(&mut self, lead: Cell, reply: Cell, winner: Cell) {
        self.wins.extend([((lead, reply), winner), ((lead, Cell::NONE), winner)]);
    }

    /// Weighs moves of the side to move, roughly by one over their chance of being the right one.
    pub fn weigh_attacks(&self, board: &Board, cells: &[Cell], lead: Cell) -> Vec<Edge> {
        if board.has_at_least(!board.to_move(), Threat::Five) {
            let numbers = Numbers { proof: 2.7, disproof: 1.0 };
            return cells.iter().map(|&cell| Edge { cell, weight: 1.0, numbers }).collect();
        }
        let [same_reply, same_attack] =
            [board.last_move(), Cell::NONE].map(|reply| self.wins.get(&(lead, reply)));
        let bonus = |cell: &Cell| match Some(cell) {
            known if known == same_reply => SAME_REPLY_BONUS,
            known if known == same_attack => SAME_ATTACK_BONUS,
            _ => 0,
        };
        let cost = |cell: &Cell| self.attack_cost(board, *cell) + straying_cost(*cell, lead) - bonus(cell);
        edges_from_costs(
            cells,
            &cells.iter().map(|cell| cost(cell) as f32 / HALVING_COST).collect::<Vec<_>>(),
        )
    }

    fn attack_cost(&self, board: &Board, cell: Cell) -> i32 {
        let us = board.to_move();
        let gift =
            || board.four_blocks(us, cell).map(|block| self.worth(board, !us, block)).max().unwrap_or(0);
        let base = match board.threat(us, cell) {
            threat if threat >= Threat::Four => FOUR_COST + gift() / 2,
            threat if threat >= Threat::Three => THREE_COST,
            _ if best_class(board, cell) >= LineClass::ClosedThree => CLOSED_THREE_COST,
            _ => QUIET_COST,
        };
        base - self.worth(board, us, cell)
            - self.worth(board, !us, cell) / 4
            - self.crossings(board, cell) / 6
    }

    /// What the cells on the twos and threes that a move makes are worth on their other lines.
    fn crossings(&self, board: &Board, cell: Cell) -> i32 {
        let us = board.to_move();
        let mut total = 0;
        for direction in Direction::ALL {
            if (LineClass::OpenTwo..LineClass::ClosedFour)
                .contains(&board.potential(cell).class(us, direction))
            {
                let line = board.window(cell, direction);
                let is_ours = |steps: i32| line.slide(steps).centre() == us.into();
                for way in [[-1, -2, -3], [1, 2, 3]] {
                    let free = way.into_iter().filter(|&steps| !is_ours(steps));
                    for near in free
                        .map(|steps| cell.along(direction, steps))
                        .take_while(|&near| board.is_empty(near))
                    {
                        let own_line = LINE_WORTH[board.potential(near).class(us, direction) as usize];
                        total += self.worth(board, us, near) - i32::from(own_line);
                    }
                }
            }
        }
        total
    }

    /// How strong a reply looks before it is played.
    pub fn reply_strength(&self, board: &Board, cell: Cell, lead: Cell) -> i32 {
        let penalty = if self.wins.contains_key(&(lead, cell)) { BEATEN_PENALTY } else { 0 };
        Side::BOTH.map(|side| self.worth(board, side, cell)).iter().sum::<i32>() * 5 / 16 - penalty
    }

    /// Weighs the reply that has just been played, by the fours that it leaves each side.
    pub fn weigh_reply(&self, board: &Board, strength: i32) -> Edge {
        let attacker = board.to_move();
        let pressure: i32 = board.fours(attacker).iter().map(|cell| self.worth(board, attacker, cell)).sum();
        let spare_fours = board.fours(!attacker).len().min(10) as i32;
        let strength = strength + SPARE_FOUR_BONUS * spare_fours - pressure.min(400) / 8;
        let work = (strength as f32 / DOUBLING_STRENGTH).exp2();
        let weight = if board.has_at_least(!attacker, Threat::Five) { COUNTER_FOUR_WEIGHT } else { 1.0 };
        Edge { cell: board.last_move(), weight, numbers: Numbers { proof: 1.9 * work, disproof: 2.9 / work } }
    }

    fn worth(&self, board: &Board, side: Side, cell: Cell) -> i32 {
        self.worth_by_code[board.potential(cell).combo(side).code()].into()
    }
}

/// The most that the side to move would make on any one line.
pub(super) fn best_class(board: &Board, cell: Cell) -> LineClass {
    let classes = Direction::ALL.map(|direction| board.potential(cell).class(board.to_move(), direction));
    classes.into_iter().fold(LineClass::Dead, Ord::max)
}

fn straying_cost(cell: Cell, lead: Cell) -> i32 {
    if lead == Cell::NONE {
        return 0;
    }
    let steps = cell.column().abs_diff(lead.column()).max(cell.row().abs_diff(lead.row())).min(7) as i32;
    STEP_COST * steps + if share_a_five(cell, lead) { 0 } else { OFF_LINE_COST }
}

/// Turns costs in bits into a softmax. Most of a move's surprise stays with it as its weight; the rest,
/// and the cost of the best move, only count until the move is first tried.
fn edges_from_costs(cells: &[Cell], costs: &[f32]) -> Vec<Edge> {
    const CROWD_SHARE: f32 = 0.75;
    const LASTING_SHARE: f32 = 0.81;
    const BEST_COST_SHARE: f32 = 0.44;
    let least = costs.iter().copied().fold(f32::INFINITY, f32::min);
    let crowd = costs.iter().map(|cost| (least - cost).exp2()).sum::<f32>().log2();
    let edge = |(&cell, cost): (&Cell, &f32)| {
        let surprise = cost - least + CROWD_SHARE * crowd;
        let proof = 1.7 * ((1.0 - LASTING_SHARE) * surprise + BEST_COST_SHARE * least).exp2();
        Edge { cell, weight: (LASTING_SHARE * surprise).exp2(), numbers: Numbers { proof, disproof: 1.0 } }
    };
    cells.iter().zip(costs).map(edge).collect()
}
