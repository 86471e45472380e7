//! What is checked.

use std::time::Duration;

use super::probe::{Flaw, Probe};
use super::puzzles::{Puzzle, Skill};
use crate::arena::engine::reply::Reply;
use crate::arena::engine::requests;
use crate::game::{Rule, Size};
use crate::protocol::Coord;

/// A few words for the check's line, or what went wrong.
type Outcome = Result<String, Flaw>;

pub struct Check {
    pub name: String,
    pub is_optional: bool,
    pub(super) run: Box<dyn Fn(Probe) -> Outcome>,
}

fn check(name: &str, is_optional: bool, run: impl Fn(Probe) -> Outcome + 'static) -> Check {
    Check { name: name.to_owned(), is_optional, run: Box::new(run) }
}

/// No other check can pass without this one.
pub fn start_check() -> Check {
    check("START", false, |mut probe| probe.start().map(|()| format!("on {}", probe.size)))
}

/// Whether the engine has [`Skill::BlocksFours`].
pub fn skill_check() -> Check {
    check("blocking a four", true, |mut probe| {
        probe.start()?;
        Puzzle::block().pose(&mut probe).map(|()| String::new()).map_err(Flaw::excused)
    })
}

/// All the others.
pub fn checks(own_rule: Rule, own_size: Size, skill: Skill) -> Vec<Check> {
    let mut checks = vec![
        check("ABOUT", true, about),
        check("BEGIN and TURN", false, first_moves),
        check("BOARD", false, move |probe| board(probe, skill)),
        check("second BOARD", true, move |probe| again_after(probe, skill, None).map_err(Flaw::excused)),
        check("TAKEBACK", true, move |probe| takeback(probe, skill)),
        check("RESTART", true, move |probe| again_after(probe, skill, Some("RESTART\n"))),
        check("second START", true, move |probe| {
            again_after(probe, skill, Some(&requests::start(own_size))).map_err(Flaw::excused)
        }),
        check("unknown command", false, move |probe| unknown_command(probe, skill)),
    ];
    for size in ["15", "20", "20x15"].map(|text| text.parse::<Size>().expect("the size is valid")) {
        if size != own_size {
            checks.push(check(&format!("size {size}"), true, move |probe| other_size(probe, skill, size)));
        }
    }
    // Rules differ in what wins, which an engine that sees no five cannot show.
    for rule in Rule::ALL.into_iter().filter(|_| skill == Skill::BlocksFours) {
        checks.push(check(&format!("rule {rule}"), rule != own_rule, move |mut probe| {
            probe.rule = rule;
            knows_rule(probe).map_err(Flaw::excused)
        }));
    }
    checks.extend([
        check("move clock", false, move_clock),
        check("game clock", false, game_clock),
        check("memory", false, memory),
        check("END", false, end),
    ]);
    checks
}

/// Once an engine has said OK to a command, getting it wrong is a fault.
fn despite_ok(flaw: Flaw) -> Flaw {
    match flaw {
        Flaw::Lacks(detail) | Flaw::Breaks(detail) => Flaw::Breaks(format!("it said OK, but {detail}")),
        Flaw::Stopped => flaw,
    }
}

fn about(mut probe: Probe) -> Outcome {
    probe.start()?;
    probe
        .session
        .ask_about(probe.log)?
        .answer
        .ok_or(Flaw::Lacks("no answer; c-gomoku-cli needs one".to_owned()))
}

fn first_moves(mut probe: Probe) -> Outcome {
    probe.start()?;
    probe.ask("BEGIN\n")?;
    probe.reply()?;
    probe.reply()?;
    Ok(String::new())
}

fn board(mut probe: Probe, skill: Skill) -> Outcome {
    let puzzle = match skill {
        Skill::BlocksFours => Puzzle::win(),
        Skill::LegalMoves => Puzzle::crowded(probe.size),
    };
    probe.start()?;
    puzzle.pose(&mut probe).map(|()| String::new())
}

/// The position is the same both times, so stones that were left on the board are in the way.
fn again_after(mut probe: Probe, skill: Skill, request: Option<&str>) -> Outcome {
    let puzzle = Puzzle::within(skill, probe.size);
    probe.start()?;
    puzzle.pose(&mut probe)?;
    if let Some(request) = request {
        probe.expect_ok(request)?;
        puzzle.pose(&mut probe).map_err(despite_ok)?;
    } else {
        puzzle.pose(&mut probe)?;
    }
    Ok(String::new())
}

fn takeback(mut probe: Probe, skill: Skill) -> Outcome {
    let puzzle = Puzzle::within(skill, probe.size);
    probe.start()?;
    puzzle.pose(&mut probe)?;
    let taken = [probe.game.undo(), probe.game.undo()].map(|point| point.expect("there are stones"));
    for point in taken {
        probe.expect_ok(&format!("TAKEBACK {}\n", Coord::from(point)))?;
    }
    probe.turn(taken[1]).and_then(|played| puzzle.judge(played)).map_err(despite_ok)?;
    Ok(String::new())
}

fn unknown_command(mut probe: Probe, skill: Skill) -> Outcome {
    probe.start()?;
    let read = |line: &str| Ok(matches!(Reply::parse(line), Reply::Unknown | Reply::Error).then_some(()));
    probe.session.ask("NONSENSE\n", probe.entrant.limits.start_time.0, probe.log, read)?;
    probe.tell("INFO nonsense 1\n");
    Puzzle::within(skill, probe.size).pose(&mut probe).map(|()| String::new())
}

fn other_size(mut probe: Probe, skill: Skill, size: Size) -> Outcome {
    probe.size = size;
    probe.start()?;
    Puzzle::within(skill, size).pose(&mut probe).map(|()| String::new()).map_err(despite_ok)
}

fn knows_rule(mut probe: Probe) -> Outcome {
    probe.start()?;
    for (index, puzzle) in Puzzle::of_rule(probe.rule).iter().enumerate() {
        // An engine that cannot clear its board is judged by the first position.
        if index > 0 && probe.expect_ok("RESTART\n").is_err() {
            break;
        }
        puzzle.pose(&mut probe)?;
    }
    Ok(String::new())
}

fn within(probe: &Probe, limit: Duration) -> Outcome {
    let detail = format!("it took {} ms of {} ms", probe.elapsed.as_millis(), limit.as_millis());
    if probe.elapsed > limit + probe.entrant.limits.tolerance.0 {
        Err(Flaw::Breaks(detail))
    } else {
        Ok(detail)
    }
}

/// The first move is not timed, as an engine may load during it.
fn move_clock(mut probe: Probe) -> Outcome {
    probe.start()?;
    probe.open()?;
    probe.reply()?;
    within(&probe, probe.entrant.limits.turn_time.unwrap_or_default().0)
}

fn game_clock(mut probe: Probe) -> Outcome {
    probe.start()?;
    probe.open()?;
    probe.time_left = probe.entrant.limits.turn_time.unwrap_or_default().0 / 2;
    probe.reply()?;
    within(&probe, probe.time_left)
}

fn memory(mut probe: Probe) -> Outcome {
    probe.start()?;
    probe.open()?;
    let limit = probe.entrant.limits.memory;
    match probe.session.peak_memory() {
        Some(peak) if limit.0 > 0 && peak > limit => Err(Flaw::Breaks(format!("it used {peak} of {limit}"))),
        Some(peak) => Ok(format!("it used {peak}")),
        None => Ok("not measured on this system".to_owned()),
    }
}

fn end(mut probe: Probe) -> Outcome {
    probe.start()?;
    probe.board(&Puzzle::block().moves)?;
    if probe.session.obeys_end(probe.log) {
        Ok(String::new())
    } else {
        Err(Flaw::Breaks("it was still running a second later".to_owned()))
    }
}
