//! Which replies can spoil a threatened win by fours. Every other reply loses to it unchanged.

use super::budget::Limit;
use super::explorer::Explorer;
use super::proof::Proof;
use crate::board::{Cell, CellSet, Direction, LineClass, Threat};

#[derive(Default)]
struct Zone {
    cells: CellSet,
    /// The win depends on whether some point is a foul, which a stone anywhere can change.
    hangs_on_foul: bool,
}

impl Explorer {
    /// The moves, fouls included, that may stop the opponent from playing out `threat`.
    pub fn defences_against(&mut self, threat: &Proof) -> Result<CellSet, Limit> {
        let mut zone = Zone::default();
        self.after_pass(|attacker| attacker.trace(threat, &mut zone))?;
        let empty = self.board.empty_cells();
        if zone.hangs_on_foul {
            for cell in empty.without(zone.cells).iter() {
                let still_wins = self.after(cell, |next| next.plays_out(threat))?;
                zone.cells.set(cell, !still_wins);
            }
        }
        Ok(zone.cells & empty)
    }

    /// Collects the cells that the win needs, and those where a stone would give the defender a four
    /// at some moment of it.
    fn trace(&mut self, proof: &Proof, zone: &mut Zone) -> Result<(), Limit> {
        let (attacker, attack) = (self.board.to_move(), Cell::from(proof.attack));
        let potential = self.board.potential(attack);
        zone.cells = zone.cells | *self.board.fours(!attacker);
        zone.cells.insert(attack);
        zone.hangs_on_foul |= potential.combo(attacker).may_foul();
        if self.board.rule().is_caro() {
            // A stone anywhere on the line may shut an end of the five.
            for direction in Direction::ALL {
                if potential.class(attacker, direction) >= LineClass::ClosedFour {
                    zone.cells.extend((-5..=5).map(|steps| attack.along(direction, steps)));
                }
            }
        }
        if self.can_make_five() {
            return Ok(());
        }
        self.after(attack, |defender| {
            zone.cells.extend(defender.board.cells_with(attacker, Threat::Five));
            zone.hangs_on_foul |=
                proof.replies.is_empty() && potential.combo(attacker).threat() < Threat::WinningFour;
            proof.replies.iter().try_for_each(|reply| {
                defender.after(reply.point.into(), |next| next.trace(&reply.answer, zone))
            })
        })
    }

    /// Whether a win by fours still works here, move for move. Its cells must be empty.
    fn plays_out(&mut self, proof: &Proof) -> Result<bool, Limit> {
        let attack = Cell::from(proof.attack);
        if self.can_make_five() || !self.is_legal(attack) {
            return Ok(self.can_make_five());
        }
        self.after(attack, |defender| {
            for block in defender.board.five_blocks().iter() {
                let is_answered = !defender.is_legal(block)
                    || match proof.answer_to(block.point()) {
                        Some(answer) => defender.after(block, |next| next.plays_out(answer))?,
                        None => false,
                    };
                if !is_answered {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }
}
