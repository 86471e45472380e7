//! Signals, suspension, and the end of every engine process.

use std::process::{Command, Stdio};

use crate::support::*;

/// A wrapper and its child, neither of which ends on END, on a signal or when its input closes.
const STUBBORN: &str = r#"
trap '' HUP INT TERM
sleep 100 &
echo $$ $! >> pids.log
"$@"
wait
"#;

/// A zombie is dead: whether anyone reaps orphans depends on the machine.
fn is_alive(id: &str) -> bool {
    if cfg!(target_os = "linux") {
        return std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z "));
    }
    let state = Command::new("ps").args(["-o", "stat=", "-p", id]).output().unwrap().stdout;
    !matches!(state.trim_ascii().first(), None | Some(b'Z'))
}

#[test]
fn stubborn_engines_die_however_the_run_ends() {
    for signal in [None, Some("INT"), Some("TERM"), Some("KILL")] {
        let lab = Lab::new();
        lab.write("stubborn.sh", STUBBORN);
        let wrapped = format!("--engine 'a=sh stubborn.sh \"{}\" style=row sleep=2'", MOCK.display());
        let count = if signal.is_some() { 100_000 } else { 4 };
        let mut command =
            lab.tournament(&format!("{wrapped} {} --games {count} --fresh=false", mock("b", "")));
        let mut runner = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| lab.read("out/games.jsonl").lines().count() > 2);
        if let Some(name) = signal {
            assert!(lab.read("pids.log").split_whitespace().all(is_alive));
            send(&lab, name, runner.id());
        }
        assert_eq!(runner.wait().unwrap().success(), signal.is_none());
        wait_until(|| !lab.read("pids.log").split_whitespace().any(is_alive));

        if signal == Some("KILL") {
            succeed(&mut lab.command("report out"));
        }
        let results = lab.results("out");
        assert!(games(&results).len() >= 2 && games(&results).iter().all(|game| game["ending"] == "five"));
    }
}

#[test]
fn a_crash_is_noticed_although_a_child_keeps_the_pipe_open() {
    let lab = Lab::new();
    lab.write("wrapper.sh", "sleep 100 &\nexec \"$@\"");
    let wrapped = format!("--engine 'a=sh wrapper.sh \"{}\" fault=exit'", MOCK.display());
    let results = lab.play(&format!("{wrapped} {} --games 2", mock("b", "")));
    assert_eq!(results["engines"][0]["forfeits"]["crash"], 2);
}

#[cfg(target_os = "linux")]
#[test]
fn peak_memory_includes_the_engine_behind_a_wrapper() {
    let lab = Lab::new();
    lab.write("wrapper.sh", "\"$@\"\nexit");
    let wrapped = format!("--engine 'a=sh wrapper.sh \"{}\" mebibytes=30'", MOCK.display());
    let output =
        succeed(&mut lab.tournament(&format!("{wrapped} {} --games 2 --memory 20MB", mock("b", ""))));
    let peak = |engine: usize| lab.results("out")["engines"][engine]["peak_memory"].as_u64().unwrap() >> 20;
    assert!((30..45).contains(&peak(0)) && peak(1) < 15, "{} and {}", peak(0), peak(1));
    assert_eq!(output.matches("over its limit").count(), 1);
}

fn send(lab: &Lab, name: &str, id: u32) {
    succeed(&mut lab.program("sh", &format!("-c 'kill -s {name} {id}'")));
}

#[test]
fn games_that_ctrl_z_cut_into_are_played_again() {
    let lab = Lab::new();
    let engines = mocks("style=row sleep=100 log=a.log", "");
    let mut command = lab.tournament(&format!("{engines} --games 2 --turn-time 2s --tolerance 0s"));
    let runner = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| lab.read("a.log").contains("BOARD"));
    send(&lab, "STOP", runner.id());
    std::thread::sleep(std::time::Duration::from_millis(2200));
    send(&lab, "CONT", runner.id());
    assert_holds(&String::from_utf8_lossy(&runner.wait_with_output().unwrap().stderr), &["is played again"]);
    assert_eq!(lab.results("out")["engines"][0]["wins"], 2);
}

#[test]
fn a_hang_up_stops_the_run_unless_it_is_under_nohup() {
    for (wrapper, goes_on) in [("nohup", true), ("env --default-signal=HUP", false)] {
        let lab = Lab::new();
        if !goes_on && !cfg!(target_os = "linux") {
            continue;
        }
        let tournament = lab.tournament(&format!("{} --games 4", mocks("style=row sleep=100 log=a.log", "")));
        let mut command = lab.program("env", wrapper);
        command.arg(FIVEFOLD).args(tournament.get_args()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut runner = command.spawn().unwrap();
        wait_until(|| lab.read("a.log").contains("BOARD"));
        send(&lab, "HUP", runner.id());
        assert_eq!(runner.wait().unwrap().success(), goes_on);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_idle_engine_is_suspended_unless_it_may_ponder() {
    for (option, is_suspended) in [("", true), ("--set a.ponder", false), ("--info 'pondering 1'", false)] {
        let lab = Lab::new();
        let engines = mocks("log=a.log", "fault=silent log=b.log");
        let mut command = lab.tournament(&format!("{engines} {option} --concurrency 1"));
        let mut runner = command.stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| lab.read("b.log").contains("TURN"));
        let log = lab.read("a.log");
        let id = log.split_whitespace().nth(1).unwrap();
        let state = if is_suspended { ") T " } else { ") S " };
        wait_until(|| std::fs::read_to_string(format!("/proc/{id}/stat")).unwrap().contains(state));
        assert_eq!(log.contains("INFO pondering 1"), !is_suspended);
        runner.kill().unwrap();
        runner.wait().unwrap();
        wait_until(|| !is_alive(id));
    }
}
