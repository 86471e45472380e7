//! Launching, logging and ending.

use std::process::{Command, Stdio};
use std::time::Instant;

use crate::engine::*;

#[test]
fn end_stops_a_search_without_another_word() {
    let mut engine = Engine::started(&format!("INFO timeout_turn 30000 / {}", board(QUIET)));
    std::thread::sleep(ms(200));
    // Piskvork reports every movement of the mouse.
    engine.send(&"INFO evaluate 3,4 / ".repeat(3000));
    engine.send("END");
    assert_eq!(engine.finish(), [""; 0]);
}

#[test]
fn end_is_seen_behind_any_number_of_waiting_commands() {
    for count in [2000, 100_000] {
        let mut engine = Engine::started(&format!("INFO timeout_turn 60000 / {}", board(QUIET)));
        let started = Instant::now();
        engine.send(&format!("{}END", "INFO time_increment 0 / ".repeat(count)));
        engine.finish();
        assert!(started.elapsed() < PATIENCE);
    }
}

#[test]
fn end_works_inside_a_board() {
    assert_eq!(Engine::started("BOARD / 7,7,2 / END").finish(), [""; 0]);
}

#[test]
fn at_the_end_of_input_pending_requests_are_answered_in_order() {
    let mut engine = Engine::launch();
    let (quiet, forced) = (board(QUIET), board("h8g8i8a1j8c1k8"));
    engine.send(&format!("START 15 / INFO timeout_turn 30000 / {quiet} / {forced} / RESTART / {quiet}"));
    engine.close_input();
    let answers = [(); 5].map(|()| engine.answer());
    assert_eq!([0, 2, 3].map(|index| answers[index].line.as_str()), ["OK", "11,7", "OK"]);
    for answer in [&answers[1], &answers[4]] {
        answer.point();
    }
    assert_eq!(engine.finish(), [""; 0]);
}

#[test]
fn input_that_ends_inside_a_board_ends_the_process() {
    let mut engine = Engine::started("BOARD / 7,7,2");
    engine.close_input();
    assert_eq!(engine.finish(), [""; 0]);
}

#[test]
fn a_closed_output_ends_the_process_quietly() {
    let mut command = Command::new(program());
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take();
    let mut input = child.stdin.take().unwrap();
    // A process being forked by another test may hold the pipe open for a moment, so keep asking.
    let started = Instant::now();
    while child.try_wait().unwrap().is_none() {
        assert!(started.elapsed() < PATIENCE);
        let _ = std::io::Write::write_all(&mut input, b"ABOUT\n");
        std::thread::sleep(ms(10));
    }
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn the_dialogue_can_be_logged_to_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fivefold.log");
    let mut engine = Engine::with_args(&["--log", path.to_str().unwrap()]);
    engine.ok("START 15 / END");
    assert_eq!(engine.finish(), [""; 0]);
    let log = std::fs::read_to_string(path).unwrap();
    assert!(log.contains("< START 15") && log.contains("> OK"), "{log}");
}

#[test]
fn it_plays_the_same_from_any_folder_and_writes_no_file() {
    let play = |mut engine: Engine| {
        engine.ok("START 15 / INFO max_node 5000");
        engine.ask(&board(QUIET)).signature()
    };
    let usual = play(Engine::launch());
    // A link, because a file that was just written may still be busy in a forked process.
    let root = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (home, empty) = (root.path().join("my brains/五子 é"), root.path().join("empty"));
    [&home, &empty].into_iter().for_each(|folder| std::fs::create_dir_all(folder).unwrap());
    let name = program().file_name().unwrap().to_owned();
    std::fs::hard_link(program(), home.join(&name)).unwrap();
    #[cfg(unix)]
    std::fs::set_permissions(&empty, std::os::unix::fs::PermissionsExt::from_mode(0o555)).unwrap();

    assert_eq!(play(Engine::spawn(Command::new(home.join(&name)).current_dir(&empty))), usual);
    assert_eq!(play(Engine::spawn(Command::new(&name).env("PATH", &home).current_dir(&empty))), usual);
    assert_eq!([&home, &empty].map(|folder| std::fs::read_dir(folder).unwrap().count()), [1, 0]);
}
