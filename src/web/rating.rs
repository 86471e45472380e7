//! Glicko-2, with each game as a rating period of its own.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::wire::Rating;
use crate::round::{BySeat, Seat};

const PROVISIONAL_DEVIATION: f64 = 110.0;
/// Without a floor, the rating of someone who plays all day would stop moving.
const LEAST_DEVIATION: f64 = 45.0;
/// The deviation of someone who does not play grows by one period's volatility in this many milliseconds.
const IDLE_PERIOD: f64 = 7.0 * 24.0 * 3_600_000.0;
/// Rating points to one unit of Glicko-2's own scale, in which the volatility is given.
const SCALE: f64 = 173.7178;

/// The default is a newcomer's: 1500, with a deviation of 350.
#[derive(Clone, Copy, Debug, Default)]
pub struct Skill(pub Glicko2Rating);

impl Skill {
    pub fn after_idling(self, milliseconds: i64) -> Self {
        let periods = milliseconds.max(0) as f64 / IDLE_PERIOD;
        let growth = self.0.volatility * SCALE * periods.sqrt();
        let deviation = self.0.deviation.hypot(growth).min(Self::default().0.deviation);
        Self(Glicko2Rating { deviation, ..self.0 })
    }

    pub fn rating(self) -> Rating {
        Rating { rating: self.0.rating.round() as i32, provisional: self.0.deviation > PROVISIONAL_DEVIATION }
    }
}

pub fn after_game(before: BySeat<Skill>, winner: Option<Seat>) -> BySeat<Skill> {
    let outcome = match winner {
        Some(Seat::First) => Outcomes::WIN,
        Some(Seat::Second) => Outcomes::LOSS,
        None => Outcomes::DRAW,
    };
    let (first, second) = glicko2(&before.first.0, &before.second.0, &outcome, &Glicko2Config::new());
    let floored =
        |it: Glicko2Rating| Skill(Glicko2Rating { deviation: it.deviation.max(LEAST_DEVIATION), ..it });
    BySeat { first: floored(first), second: floored(second) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_settled_rating_becomes_provisional_again_after_years_away() {
        let mut skills = BySeat::<Skill>::default();
        for game in 0..400 {
            skills = after_game(skills, Some(Seat::BOTH[game % 2]));
        }
        let year = 365 * 24 * 3_600_000;
        let provisional =
            [0, year / 12, 3 * year].map(|idle| skills.first.after_idling(idle).rating().provisional);
        assert_eq!(provisional, [false, false, true]);
        assert_eq!(skills.first.after_idling(1000 * year).0.deviation, 350.0);
    }
}
