//! Finds out before the first game whether an engine can play this tournament.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::anyhow;

use super::driver::Engine;
use super::sparring::{even_opening, sound_reply};
use super::transcript::Transcript;
use crate::arena::play::{Abort, Failure, Player};
use crate::arena::setup::{Entrant, Launch, Limits, Protocol, Settings};
use crate::arena::units::Span;
use crate::round::{Action, OpeningRule, Round, Terms};

const TRIAL_TURN_TIME: Span = Span::from_secs(3);
/// Time enough for a busy machine, and for an engine that loads at its first move.
const TRIAL_PATIENCE: Duration = Duration::from_secs(10);
const TRIAL_NODES: u64 = 100;
/// Any engine searches the trial's nodes, or one ply, in a fraction of this.
const SLOWEST_LIMITED_MOVE: Duration = Duration::from_millis(400);

pub fn try_engine(
    entrant: &Entrant,
    launch: &Launch,
    settings: &Settings,
    stop: &AtomicBool,
    log: Transcript,
) -> Result<(), Abort> {
    let mut trial = Trial { entrant, launch, settings, stop, log };
    let is_piskvork = entrant.protocol == Protocol::Piskvork;
    if entrant.limits.nodes.is_some() && is_piskvork {
        trial.try_limit("nodes", format!("INFO max_node {TRIAL_NODES}\n"))?;
    } else if entrant.limits.nodes.is_some() {
        let problem = format!("cannot be limited by nodes, which NBoard lacks. {}", advice(entrant, "nodes"));
        trial.with_engine(entrant, |engine| Ok((!engine.is_fivefold()).then_some(problem)))?;
    }
    if entrant.limits.depth.is_some() && is_piskvork {
        trial.try_limit("depth", "INFO max_depth 1\n".to_owned())?;
    }
    if let Some(opening_rule) = settings.opening_rule {
        trial.try_opening_rule(opening_rule)?;
    }
    // With two engines, the first game shows whether they start.
    if settings.engines.len() > 2 {
        trial.with_engine(entrant, |_| Ok(None))?;
    }
    Ok(())
}

struct Trial<'a> {
    entrant: &'a Entrant,
    launch: &'a Launch,
    settings: &'a Settings,
    stop: &'a AtomicBool,
    log: Transcript,
}

impl Trial<'_> {
    /// Starts a process for `examine`, which says what is wrong with the engine, if anything. A fault
    /// on the way proves nothing, and is left for the games to show.
    fn with_engine(
        &mut self,
        entrant: &Entrant,
        examine: impl FnOnce(&mut Engine) -> Result<Option<String>, Failure>,
    ) -> Result<(), Abort> {
        let mut engine = Engine::new(entrant, self.launch, self.stop);
        engine.log = std::mem::take(&mut self.log);
        engine.start_game(self.settings)?;
        let finding = examine(&mut engine);
        engine.quit();
        self.log = std::mem::take(&mut engine.log);
        match finding {
            Ok(Some(problem)) => Err(anyhow!("engine {:?} {problem}", entrant.name).into()),
            Err(Failure::Abort(abort)) => Err(abort),
            Ok(None) | Err(Failure::Forfeit(_)) => Ok(()),
        }
    }

    /// The entrant with a few seconds for each move, whatever its own clock.
    fn on_trial_clock(&self) -> Entrant {
        let limits = Limits {
            turn_time: Some(TRIAL_TURN_TIME),
            game_time: self.entrant.limits.game_time.map(|_| Span::from_secs(1000)),
            ..self.entrant.limits.clone()
        };
        Entrant { limits, ..self.entrant.clone() }
    }

    /// An engine that ignored the limit would get the whole of each move's time, and be rated as if not.
    fn try_limit(&mut self, option: &str, tiny_limit: String) -> Result<(), Abort> {
        let mut entrant = self.on_trial_clock();
        (entrant.limits.nodes, entrant.limits.depth) = (None, None);
        let (rule, size) = (self.settings.rule, self.settings.size);
        let advice = advice(&entrant, option);
        self.with_engine(&entrant, |engine| {
            if let Some(complaint) = engine.complaint_about(&tiny_limit)? {
                return Ok(Some(format!(
                    "does not know the limit on {option}: it said \"{complaint}\". {advice}"
                )));
            }
            let terms = Terms { fixed_opening: even_opening(rule, size), ..Terms::new(rule, size) };
            let mut round = Round::new(terms).expect("the opening is legal");
            // The first move alone may be slow because the engine loads.
            for _ in 0..2 {
                let answer = engine.decide(&round, TRIAL_PATIENCE)?;
                if answer.elapsed < SLOWEST_LIMITED_MOVE || !play_on(&mut round, &answer.actions) {
                    return Ok(None);
                }
            }
            let sent = tiny_limit.trim();
            Ok(Some(format!(
                "ignores the limit on {option}: after \"{sent}\" it still thought at length. {advice}"
            )))
        })
    }

    fn try_opening_rule(&mut self, opening_rule: OpeningRule) -> Result<(), Abort> {
        let mut round = Round::new(self.settings.terms()).map_err(anyhow::Error::from)?;
        let mut entrant = self.on_trial_clock();
        entrant.limits.turn_time = Some(Span::from_millis(500));
        self.with_engine(&entrant, |engine| {
            let deed = match engine.decide(&round, TRIAL_PATIENCE.min(entrant.limits.start_time.0)) {
                Ok(answer) if is_accepted(&mut round, &answer.actions) => return Ok(None),
                Ok(_) => "laid an opening that the rule forbids".to_owned(),
                Err(Failure::Forfeit(fault)) => fault.deed,
                Err(abort) => return Err(abort),
            };
            Ok(Some(format!("does not know the opening rule {opening_rule}: it {deed}")))
        })
    }
}

fn advice(entrant: &Entrant, limit: &str) -> String {
    format!("Give it a clock in place of that limit: --set '{}.{limit}=0'", entrant.name)
}

fn is_accepted(round: &mut Round, actions: &[Action]) -> bool {
    round.prompt().is_some_and(|prompt| round.act_all(prompt.seat, actions, Duration::ZERO).is_ok())
}

/// Plays the engine's move and a reply, and tells whether the game goes on.
fn play_on(round: &mut Round, actions: &[Action]) -> bool {
    if !is_accepted(round, actions) || round.prompt().is_none() {
        return false;
    }
    let Some(point) = sound_reply(round.course().position()) else { return false };
    is_accepted(round, &[Action::Place { point }]) && round.prompt().is_some()
}
