//! `fivefold check`

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail, ensure};

use super::report::print;
use crate::arena::engine::check::{Check, Finding, Skill, Subject, checks, skill_check, start_check};
use crate::arena::setup::{EngineOptions, entrant};
use crate::arena::units::{Bytes, Span};
use crate::game::{Rule, Size};
use crate::toolbox::interrupt::on_interrupt;

static STOP: AtomicBool = AtomicBool::new(false);

/// Try an engine against the Piskvork protocol, and show the exchange wherever it fails
#[derive(clap::Args)]
pub struct CheckCommand {
    /// The engine's command, with any arguments or wrapper, such as 'wine pbrain-x.exe'
    #[arg(value_name = "ENGINE")]
    command: String,
    /// The rule that it must play; the others are optional
    #[arg(long, default_value_t = Rule::Freestyle)]
    rule: Rule,
    /// The board that it must accept, of 15 or more a side; others are optional
    #[arg(long, default_value = "15")]
    size: Size,
    /// Time for each move [default: 1s]
    #[arg(long, value_name = "TIME")]
    turn_time: Option<Span>,
    /// How far past a limit a move may come [default: a fifth of a move's time, from 100ms to 1s]
    #[arg(long, value_name = "TIME")]
    tolerance: Option<Span>,
    /// Time to answer START [default: 10s]
    #[arg(long, value_name = "TIME")]
    start_time: Option<Span>,
    /// Memory allowance [default: 350MB]
    #[arg(long, value_name = "AMOUNT")]
    memory: Option<Bytes>,
    /// Working folder [default: the program's, or this one if the command has arguments]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

impl CheckCommand {
    pub fn run(self) -> Result<()> {
        ensure!(self.size.width().min(self.size.height()) >= 15, "--size must be at least 15 a side");
        let mut options = EngineOptions::named("to check", &self.command);
        options.turn_time = self.turn_time.or(Some(Span::from_secs(1)));
        options.game_time = Some(Span::from_secs(1000));
        (options.tolerance, options.start_time) = (self.tolerance, self.start_time);
        (options.memory, options.dir) = (self.memory, self.dir);
        let (entrant, launch) = entrant(&options)?;
        on_interrupt(|| STOP.store(true, Ordering::Relaxed))?;

        let subject =
            Subject { entrant: &entrant, launch: &launch, rule: self.rule, size: self.size, stop: &STOP };
        if let Finding::Failed(_) = try_and_print(&subject, &start_check())? {
            bail!("the engine does not start, so nothing else was tried");
        }
        let skill = match try_and_print(&subject, &skill_check())? {
            Finding::Passed(_) => Skill::BlocksFours,
            _ => Skill::LegalMoves,
        };
        if skill == Skill::LegalMoves {
            print("So it is asked only for legal moves, and its rules are not tried.\n")?;
        }
        let mut failures = 0;
        for check in checks(self.rule, self.size, skill) {
            if let Finding::Failed(_) = try_and_print(&subject, &check)? {
                failures += 1;
            }
        }
        ensure!(failures == 0, "checks failed: {failures}");
        print("The engine passed. \"no\" marks what the protocol leaves optional.\n")
    }
}

fn try_and_print(subject: &Subject, check: &Check) -> Result<Finding> {
    let (finding, exchange) = subject.undergo(check)?;
    let (mark, detail) = match &finding {
        Finding::Passed(detail) => ("ok", detail),
        Finding::Lacking(detail) => ("no", detail),
        Finding::Failed(detail) => ("FAIL", detail),
    };
    print(&format!("{}\n", format!("{mark:4}  {:18}  {detail}", check.name).trim_end()))?;
    if let Finding::Failed(_) = finding {
        print(&(exchange.join("\n") + "\n"))?;
    }
    Ok(finding)
}
