//! Soosorv's steps and OPENING, and the manager's end of every form.

use fivefold::game::{Rule, Size};
use fivefold::protocol::Question;
use fivefold::round::{Action, OpeningRule, Round, Terms};

use crate::engine::*;

fn round(opening_rule: OpeningRule) -> Round {
    Round::new(Terms { opening_rule, ..Terms::new(Rule::Renju, Size::STANDARD) }).unwrap()
}

#[test]
fn a_manager_can_take_the_engine_through_every_rule_and_on_into_play() {
    let mut engine = Engine::started("INFO rule 4 / INFO max_node 2000");
    for (rule, level) in OpeningRule::ALL.into_iter().flat_map(|rule| [(rule, 1), (rule, 6)]) {
        engine.ok(&format!("RESTART / INFO level {level}"));
        let mut round = round(rule);
        while let Some(mut question) = Question::new(&round) {
            engine.write(question.text().as_bytes());
            let actions = loop {
                let line = engine.line();
                assert!(!line.starts_with("ERROR"), "{}: {line}", question.text());
                if let Some(actions) = question.read(&line).unwrap() {
                    break actions;
                }
            };
            round.act_all(round.prompt().unwrap().seat, &actions, ms(0)).unwrap();
        }
        let point = engine.ask(&board_of(round.course().game().moves())).point();
        round.act(round.prompt().unwrap().seat, Action::Place { point }, ms(0)).unwrap();
    }
}

#[test]
fn the_soosorv_steps_answer_as_yixin_board_expects() {
    let mut engine = Engine::started("yxshowinfo / INFO rule 2 / INFO max_node 5000");
    let mut step = |script: &str| -> Vec<String> {
        let lines = engine.output_of(script);
        assert!(lines.iter().all(|line| line.starts_with("MESSAGE ")), "{lines:?}");
        lines.iter().filter_map(|line| Some(line.strip_prefix("MESSAGE SOOSORV ")?.to_owned())).collect()
    };
    let shapes = |lines: Vec<String>| -> Vec<String> {
        let word = |word: &str| if word.parse::<u8>().is_ok() { "n".to_owned() } else { word.to_owned() };
        lines.iter().map(|line| line.split(' ').map(word).collect::<Vec<_>>().join(" ")).collect()
    };
    let pattern = step("yxsoosorvstep1");
    assert_eq!(pattern[0], "MOVE1 7 7");
    assert_eq!(shapes(pattern), ["MOVE1 n n", "MOVE2 n n", "MOVE3 n n"]);
    let three = "7,7 / 6,7 / 6,8";
    let swap = step(&format!("yxsoosorvstep2 / {three} / done"));
    assert!(swap == ["SWAP1 YES"] || swap == ["SWAP1 NO"]);
    assert_eq!(shapes(step(&format!("yxsoosorvstep3 / {three} / done"))), ["MOVE4 n n n"]);
    assert_eq!(step(&format!("yxsoosorvstep4 1 / {three} / 0,0 / done")), ["SWAP2 NO"]);
    assert_eq!(
        shapes(step(&format!("yxsoosorvstep5 2 / {three} / 0,0 / done"))),
        ["MOVE5 REFRESH", "MOVE5 n n", "MOVE5 n n", "MOVE5 DONE"]
    );
    assert_eq!(step(&format!("yxsoosorvstep6 / {three} / 0,0 / 8,6 / 14,0 / 7,8 / done")), ["MOVE5C 14 0"]);
}

#[test]
fn a_bad_opening_is_refused_with_its_cause_and_changes_nothing() {
    let mut engine = Engine::quick();
    engine.ask(&board("h8g8i8a1j8c1k8"));
    let four = "7,7 / 7,8 / 7,6 / 7,5";
    for (script, cause) in [
        ("OPENING", "unknown opening rule"),
        ("OPENING sakata", "unknown opening rule \"sakata\""),
        ("OPENING rif place 7", "needs actions"),
        ("OPENING rif resign", "needs actions"),
        (
            "OPENING rif place 7,7 place 9,9",
            "action 2 of the opening: this stone must go within the central 3x3",
        ),
        ("OPENING swap place 20,0", "off the 15x15 board"),
        ("OPENING swap swap", "the next step is to place a black stone"),
        ("OPENING centre place 7,7", "the opening is over"),
        ("yxsoosorvstep2 / 7,7 / done", "needs 3 stones, not 1"),
        ("yxsoosorvstep3 / 7,7 / 7,8 / 7,99 / done", "off the 15x15 board"),
        (&format!("yxsoosorvstep4 9 / {four} / done"), "from 1 to 8"),
        (&format!("yxsoosorvstep5 / {four} / done"), "from 1 to 8"),
        (&format!("yxsoosorvstep6 / {four} / done"), "1 to 8 offers"),
        (&format!("yxsoosorvstep6 / {four} / 6,7 / 8,6 / done"), "i7 mirrors the offer g8"),
    ] {
        engine.refuses(script, cause);
    }
    engine.refuses("TURN 11,7", "occupied");
    engine.ok("START 7");
    engine.refuses("OPENING rif", "at least 9x9");
}

#[test]
fn a_manager_reads_each_answer_or_names_what_is_wrong_with_it() {
    let read = |rule, stones: &[&str], lines: &[&str]| {
        let mut round = round(rule);
        for &word in stones {
            let action = word.parse().map_or(Action::Detour, |point| Action::Place { point });
            round.act(round.prompt().unwrap().seat, action, ms(0)).unwrap();
        }
        let mut question = Question::new(&round).unwrap();
        let answer = lines.iter().find_map(|line| question.read(line).transpose()).unwrap();
        answer.map_or_else(|error| error.to_string(), |actions| format!("{actions:?}"))
    };
    use OpeningRule::{Rif, Soosorv8, Swap2};
    let (three, five) = (["h8", "h9", "h7"], ["h8", "h9", "h7", "detour", "a1", "a2"]);
    assert_eq!(read(Swap2, &three, &["MESSAGE 1,2", "SWAP"]), "[Swap]");
    assert_eq!(read(Swap2, &three, &["1, 2"]), "[Stay, Place { point: b3 }]");
    assert_eq!(read(Swap2, &five, &["swap"]), "[Stay]");
    assert_eq!(read(Swap2, &five, &["1,2"]), "[Swap, Place { point: b3 }]");
    assert_eq!(read(Swap2, &five, &["1,2 3,4"]), "answered with 2 points in place of SWAP or one stone");
    assert_eq!(read(Swap2, &[], &["1,2 3,4 -1,0"]), "played -1,0, but the point is off the board");
    assert_eq!(read(Soosorv8, &three, &["MESSAGE SOOSORV SWAP1 YES"]), "[Swap]");
    assert!(read(Soosorv8, &[], &["MESSAGE SOOSORV MOVE2 7 7"]).contains("in place of MOVE1"));
    assert_eq!(read(Rif, &three, &["DEBUG x", "decide STAY"]), "[Stay]");
    assert!(read(Rif, &three, &["DECIDE resign"]).contains("in place of actions"));
}
