//! What is checked.

use std::time::Duration;

use super::probe::{Flaw, Probe};
use crate::arena::engine::reply::Reply;
use crate::arena::engine::requests;
use crate::game::{Point, Rule, Size};
use crate::protocol::Coord;

/// A few words for the check's line, or what went wrong.
type Outcome = Result<String, Flaw>;

pub struct Check {
    pub name: String,
    pub is_optional: bool,
    pub(super) run: Box<dyn Fn(Probe) -> Outcome>,
}

/// A position with one right move under some rule.
struct Puzzle {
    moves: &'static str,
    answer: &'static str,
    /// What the right move does.
    point: &'static str,
}

const BLOCK: Puzzle = Puzzle { moves: "a8e11b8k4c8m9d8", answer: "e8", point: "blocks a four" };
/// Both sides have a four, so an engine that mixes up whose stones are whose goes wrong.
const WIN: Puzzle = Puzzle { moves: "a8a5b8b5c8c5d8d5", answer: "e8", point: "makes five" };
/// Black can make six at g8, and white threatens five at e3.
const BLACK_SIX: &str = "d8a3e8b3f8c3h8m13i8d3";
/// The same with the colours exchanged.
const WHITE_SIX: &str = "a3d8b3e8c3f8m13h8k13i8d3";
/// Black's five at i8 would be shut at both ends, and white threatens five at e3.
const SHUT_FIVE: &str = "e8d8f8j8g8a3h8b3m13c3k13d3";

fn puzzles(rule: Rule) -> Vec<Puzzle> {
    let six_wins = |moves| Puzzle { moves, answer: "g8", point: "wins with six" };
    let no_six = Puzzle { moves: BLACK_SIX, answer: "e3", point: "blocks, as six does not win" };
    let no_shut_five =
        Puzzle { moves: SHUT_FIVE, answer: "e3", point: "blocks, as a shut five does not win" };
    match rule {
        Rule::Freestyle => vec![six_wins(BLACK_SIX)],
        Rule::Standard => {
            vec![no_six, Puzzle { moves: WHITE_SIX, answer: "e3", point: "blocks, as six does not win" }]
        }
        Rule::Renju => vec![no_six, six_wins(WHITE_SIX)],
        Rule::CaroOverline => vec![six_wins(BLACK_SIX), no_shut_five],
        Rule::Caro => vec![no_six, no_shut_five],
    }
}

/// The first is the start, without which no other can pass.
pub fn checks(own_rule: Rule, own_size: Size) -> Vec<Check> {
    fn check(name: &str, is_optional: bool, run: impl Fn(Probe) -> Outcome + 'static) -> Check {
        Check { name: name.to_owned(), is_optional, run: Box::new(run) }
    }

    let mut checks = vec![
        check("START", false, move |mut probe| probe.start().map(|()| format!("on {own_size}"))),
        check("ABOUT", true, about),
        check("BEGIN and TURN", false, first_moves),
        check("BOARD", false, board),
        check("second BOARD", true, |probe| again_after(probe, None).map_err(Flaw::excused)),
        check("TAKEBACK", true, takeback),
        check("RESTART", true, |probe| again_after(probe, Some("RESTART\n"))),
        check("second START", true, move |probe| {
            again_after(probe, Some(&requests::start(own_size))).map_err(Flaw::excused)
        }),
        check("unknown command", false, unknown_command),
    ];
    for size in ["15", "20", "20x15"].map(|text| text.parse::<Size>().expect("the size is valid")) {
        if size != own_size {
            checks.push(check(&format!("size {size}"), true, move |probe| other_size(probe, size)));
        }
    }
    for rule in Rule::ALL {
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

fn expect(puzzle: &Puzzle, played: Point) -> Result<(), Flaw> {
    if puzzle.answer == played.to_string() {
        return Ok(());
    }
    let Puzzle { moves, answer, point } = puzzle;
    Err(Flaw::Lacks(format!("after {moves} it played {played}, where {answer} {point}")))
}

fn solve(probe: &mut Probe, puzzle: &Puzzle) -> Result<(), Flaw> {
    expect(puzzle, probe.board(puzzle.moves)?)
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

fn board(mut probe: Probe) -> Outcome {
    probe.start()?;
    solve(&mut probe, &WIN).map(|()| String::new())
}

/// The position is the same both times, so stones that were left on the board are in the way.
fn again_after(mut probe: Probe, request: Option<&str>) -> Outcome {
    probe.start()?;
    solve(&mut probe, &BLOCK)?;
    if let Some(request) = request {
        probe.expect_ok(request)?;
        solve(&mut probe, &BLOCK).map_err(despite_ok)?;
    } else {
        solve(&mut probe, &BLOCK)?;
    }
    Ok(String::new())
}

fn takeback(mut probe: Probe) -> Outcome {
    probe.start()?;
    solve(&mut probe, &BLOCK)?;
    let taken = [probe.game.undo(), probe.game.undo()].map(|point| point.expect("there are stones"));
    for point in taken {
        probe.expect_ok(&format!("TAKEBACK {}\n", Coord::from(point)))?;
    }
    probe.turn(taken[1]).and_then(|played| expect(&BLOCK, played)).map_err(despite_ok)?;
    Ok(String::new())
}

fn unknown_command(mut probe: Probe) -> Outcome {
    probe.start()?;
    let read = |line: &str| Ok(matches!(Reply::parse(line), Reply::Unknown | Reply::Error).then_some(()));
    probe.session.ask("NONSENSE\n", probe.entrant.limits.start_time.0, probe.log, read)?;
    probe.tell("INFO nonsense 1\n");
    solve(&mut probe, &BLOCK).map(|()| String::new())
}

fn other_size(mut probe: Probe, size: Size) -> Outcome {
    probe.size = size;
    probe.start()?;
    let puzzle = match size.width() {
        20 => Puzzle { moves: "t8e11s8k4r8m12q8", answer: "p8", point: "blocks a four at the edge" },
        _ => BLOCK,
    };
    solve(&mut probe, &puzzle).map(|()| String::new()).map_err(despite_ok)
}

fn knows_rule(mut probe: Probe) -> Outcome {
    probe.start()?;
    for (index, puzzle) in puzzles(probe.rule).iter().enumerate() {
        // An engine that cannot clear its board is judged by the first position.
        if index > 0 && probe.expect_ok("RESTART\n").is_err() {
            break;
        }
        solve(&mut probe, puzzle)?;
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
    probe.board(BLOCK.moves)?;
    if probe.session.obeys_end(probe.log) {
        Ok(String::new())
    } else {
        Err(Flaw::Breaks("it was still running a second later".to_owned()))
    }
}
