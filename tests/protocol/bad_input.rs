//! Whatever is sent, the engine names the fault once, keeps its position and plays on.

use crate::engine::*;

/// An engine that is one move into a game, and what it answers next if nothing disturbs it.
fn mid_game() -> (Engine, String) {
    let [mut control, engine] = [(); 2].map(|()| {
        let mut engine = Engine::quick();
        engine.ask(&board(QUIET));
        engine
    });
    (engine, control.ask("TURN 0,14").signature())
}

#[test]
fn a_bad_command_gets_one_error_and_changes_nothing() {
    let (mut engine, undisturbed) = mid_game();
    for (script, cause) in [
        ("TURN 256,7", "off the"),
        ("TURN -2,7", "off the"),
        ("TURN 15,0", "off the"),
        ("TURN 4294967303,7", "off the"),
        ("TURN 99999999999999999999999,7", "off the"),
        ("TURN 2,2", "occupied"),
        ("TURN", "x,y"),
        ("TURN 7", "x,y"),
        ("TURN 7,7,7", "x,y"),
        ("TURN h8", "h8"),
        ("PLAY 2,2", "occupied"),
        ("PLAY 30,2", "off the"),
        ("TAKEBACK 0,0", "no stone"),
        ("BEGIN", "empty board"),
        ("START 0", "from 5 to 22"),
        ("START 4", "from 5 to 22"),
        ("START 4000", "from 5 to 22"),
        ("START x", "board size"),
        ("RECTSTART 15,23", "from 5 to 22"),
        ("RECTSTART 15", "width,height"),
        ("BOARD / 1,1,1 / 1,1,2 / DONE", "occupied"),
        ("BOARD / 1,1,1 / 15,1,2 / DONE", "off the"),
        ("BOARD / 1,1,4 / 2,2 / 3,3,1 / DONE", "1,1,4"),
        ("BOARD / 1,1,1", "DONE"),
        ("SWAP2BOARD / 1,1 / DONE", "0, 3 or 5"),
        ("SWAP2BOARD / 1,1 / 2,2 / 1,1 / DONE", "occupied"),
        ("SWAP2BOARD / 1,1 / 2,2 / 3,3,1 / DONE", "3,3,1"),
        ("yxboard / 1,1,1 / 1,1,2 / done", "occupied"),
        ("yxblock / 1,1 / 40,1 / done", "off the"),
        ("yxnbest many", "many"),
        ("yxbalanceone even", "even"),
        ("yxswap2step2", "needs 3 stones"),
    ] {
        engine.refuses(script, cause);
    }
    for script in ["FROB 1", "DONE", "7,7", "yxfrob", "五子棋"] {
        assert!(matches!(&engine.output_of(script)[..], [line] if line.starts_with("UNKNOWN ")), "{script}");
    }
    engine.write(b"TURN \xff\xfe,\x00\x1b\n");
    engine.refuses("", "x,y");
    assert_eq!(engine.ask("TURN 0,14").signature(), undisturbed);
}

#[test]
fn requests_are_refused_until_a_start_succeeds() {
    let mut engine = Engine::launch();
    engine.refuses("START 4000", "4000");
    for script in ["BEGIN", "TURN 7,7", "RESTART", "BOARD / 1,1,2 / DONE", "SWAP2BOARD / DONE", "yxnbest 2"] {
        engine.refuses(script, "START");
    }
    engine.ok("START 15");
    assert_eq!(engine.ask("BEGIN").line, "7,7");
}

#[test]
fn a_huge_line_or_an_endless_board_gets_one_short_error() {
    let (mut engine, undisturbed) = mid_game();
    engine.refuses(&format!("TURN {}", "7".repeat(8 << 20)), "longer than");
    engine.refuses(&format!("BOARD / {} / DONE", "7".repeat(1 << 20)), "longer than");
    // The error does not wait for a DONE that may never come.
    engine.send(&format!("BOARD{}", " / 1,1,1".repeat(50_000)));
    assert!(engine.line().starts_with("ERROR BOARD lists more stones"));
    engine.is_silent_on("2,2,2 / DONE");
    assert!(engine.output_of(&"X".repeat(60_000))[0].len() < 100);
    assert_eq!(engine.ask("TURN 0,14").signature(), undisturbed);
}

#[test]
fn a_bad_info_value_is_reported_once_at_the_next_request() {
    let mut engine = Engine::quick();
    engine.is_silent_on("INFO max_node lots / INFO max_memory -1 / INFO timeout_turn");
    let answer = engine.ask(&board(QUIET));
    let complaints = answer.said("MESSAGE ignored INFO ");
    assert_eq!(complaints.len(), 3, "{answer:?}");
    assert!(complaints[0].contains("max_node") && complaints[0].contains("lots"));
    assert_eq!(answer.nodes(), 5000);
    assert_eq!(engine.ask("TURN 0,14").remarks.len(), 1);
}

const WORDS: &str = "START RECTSTART RESTART BEGIN TURN TURN TURN BOARD DONE DONE TAKEBACK PLAY SWAP2BOARD STOP \
    yxboard yxshowforbid yxshowinfo yxnbest yxsearchdefend yxbalanceone yxbalancetwo yxblock yxblockundo \
    yxblockreset yxswap2step1 yxswap2step2 yxswap2step3 yxhashclear yxshowhashusage yxquerydatabaseall yxhashload";
const KEYS: &str = "rule timeout_turn timeout_match time_left time_increment max_memory hash_size max_depth \
    game_type show_detail folder";
const NUMBERS: &str = "0 1 2 4 5 6 8 9 22 -1 2147483647 9223372036854775807 -99999999999999999999 1e9 é";

fn garbage_line(rng: &mut fastrand::Rng) -> Vec<u8> {
    let mut pick = |list: &str| rng.choice(list.split(' ').collect::<Vec<_>>()).unwrap().to_owned();
    let (word, key, number) = (pick(WORDS), pick(KEYS), pick(NUMBERS));
    let pair = format!("{},{}", rng.u8(..6), rng.u8(..6));
    let stones = |rng: &mut fastrand::Rng| -> String {
        let cells = rng.usize(..26);
        rng.choose_multiple(0..25, cells)
            .iter()
            .map(|c| format!("{},{},{}\n", c % 5, c / 5, rng.u8(1..4)))
            .collect()
    };
    match rng.u8(..10) {
        0 => return (0..rng.usize(..40)).map(|_| rng.u8(..)).collect(),
        1 => format!("INFO {key} {number}"),
        2 => format!("INFO rule {}", rng.u8(..10)),
        3 => format!("{}BOARD\n{}DONE", ["", "yx"][rng.usize(..2)], stones(rng)),
        4 => pair,
        5 | 6 => format!("{word} {pair}"),
        7 | 8 => format!("{word} {number}"),
        _ => word,
    }
    .into_bytes()
}

#[test]
fn garbage_never_makes_it_panic_or_speak_out_of_turn() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    for seed in 0..4 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut engine = Engine::with_args(&["--log", log.to_str().unwrap(), "--hash", "1"]);
        engine.ok("INFO max_node 300 / START 6");
        for _ in 0..1500 {
            engine.write(&[garbage_line(&mut rng), b"\n".into()].concat());
        }
        engine.send(&format!(
            "DONE / DONE / INFO rule 0 / START 15 / yxblockreset / {}",
            board("h8g8i8a1j8c1k8")
        ));
        engine.close_input();
        let lines = engine.finish();
        assert_eq!(lines.last().unwrap(), "11,7", "seed {seed}");
        let starts = ["OK", "SWAP", "ERROR ", "UNKNOWN ", "MESSAGE ", "FORBID ", "INFO "];
        let others = lines.iter().filter(|line| !starts.iter().any(|start| line.starts_with(start)));
        assert!(others.flat_map(|line| line.split(' ').map(parse_coord)).count() > 100);
        assert!(lines.iter().all(|line| !line.chars().any(char::is_control)));
    }
    // A panic in a search is survived, so only the log would show it.
    let log = std::fs::read_to_string(log).unwrap();
    assert_eq!(log.lines().find(|line| line.contains("panicked")), None);
}
