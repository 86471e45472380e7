//! `fivefold check`

use crate::support::*;

/// Whether the engine passed, and all that was printed.
fn check(engine: &str, options: &str) -> (bool, String) {
    let output = Lab::new().command(&format!("check {options}")).arg(engine).output().unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

fn check_mock(arguments: &str, options: &str) -> (bool, String) {
    check(&format!("\"{}\" {arguments}", MOCK.display()), options)
}

/// The names of the checks with this mark.
fn marked<'a>(output: &'a str, mark: &str) -> Vec<&'a str> {
    let lines = output.lines().filter_map(|line| line.strip_prefix(&format!("{mark:6}")));
    lines.map(|line| line.split("  ").next().unwrap()).collect()
}

#[test]
fn fivefold_passes_every_check() {
    let (passed, output) = check("pbrain-fivefold", "--turn-time 100ms --tolerance 30s");
    assert!(passed && marked(&output, "no").is_empty(), "{output}");
    assert_eq!(marked(&output, "ok").len(), 21);
}

#[test]
fn what_is_optional_is_noted_and_fails_nothing() {
    let (passed, output) = check_mock("style=wise template=1", "--tolerance 30s");
    assert!(passed, "{output}");
    let rules = ["rule standard", "rule renju", "rule caro-overline", "rule caro"];
    assert_eq!(marked(&output, "no"), [&["second BOARD", "TAKEBACK", "second START"][..], &rules].concat());
}

#[test]
fn each_fault_fails_its_own_check_and_shows_the_exchange() {
    let cases = [
        ("stays=1", "--tolerance 30s", &["END"][..], "> END"),
        ("", "--tolerance 30s --rule renju", &["rule renju"], "> INFO rule 4"),
        ("sleep=60", "--turn-time 20ms --tolerance 0s", &["move clock", "game clock"], "> INFO time_left 10"),
        ("'start=ERROR no'", "", &["START"], "< ERROR no"),
        ("fault=occupied", "--tolerance 30s", &["BEGIN and TURN", "move clock", "game clock"], "is occupied"),
        #[cfg(target_os = "linux")]
        ("mebibytes=12", "--tolerance 30s --memory 10MB", &["memory"], "of 10 MiB"),
    ];
    let run = |(arguments, options, failures, line): (&str, &str, &[&str], &str)| {
        let (passed, output) = check_mock(&format!("style=wise {arguments}"), options);
        let failed = marked(&output, "FAIL");
        assert!(!passed && failed == failures && output.contains(line), "{output}");
    };
    std::thread::scope(|scope| cases.into_iter().for_each(|case| _ = scope.spawn(move || run(case))));
}

#[test]
fn an_engine_that_plays_at_random_passes() {
    let (passed, output) = check_mock("", "--tolerance 30s");
    assert!(passed, "{output}");
    assert_eq!(marked(&output, "no"), ["blocking a four", "TAKEBACK"]);
}

#[test]
fn an_engine_that_ignores_the_stones_of_board_fails() {
    let (passed, output) = check_mock("style=wise skips-stones=1", "--tolerance 30s");
    assert!(!passed && marked(&output, "FAIL").contains(&"BOARD"), "{output}");
}
