//! Every branch of every opening rule, against the rules as their texts give them.

use std::collections::HashSet;

use fivefold::game::{Rule, Setup, Side, Size};
use fivefold::round::OpeningRule::{self, *};
use fivefold::round::{Action, Ending, Reason, Refusal, Round, Seat, Terms, TermsError, Zone};

use crate::support::*;

const TEN: &str =
    "b:offer10 b:offer10 b:offer10 b:offer10 b:offer10 b:offer10 b:offer10 b:offer10 b:offer10 b:offer10";

/// The ways through a rule. A step names the colour that decides, and how many stones it may choose among:
/// 1 is the centre, 8 the 3x3, 23 the 5x5, 46 the 7x7, 77 the 9x9, and over 220 the whole board.
fn ways(rule: OpeningRule) -> Vec<String> {
    let counted = |most: u8, before: &str, between: &str| {
        let offers = |count: u8| format!("b:offer{count} ").repeat(count.into());
        (1..=most).map(|count| format!("{before} {between} {}w:keep", offers(count))).collect()
    };
    match rule {
        Free => vec![String::new()],
        Centre => vec!["b:1".into()],
        Rif => vec!["b:1 b:8 b:23 w:swap w:222 b:offer2 b:offer2 w:keep".into()],
        Yamaguchi => counted(16, "b:1 b:8 b:23 b:count16", "w:swap w:222"),
        Soosorv8 => counted(8, "b:1 b:8 b:23 w:swap w:222 w:count8", "b:swap"),
        Taraguchi10 => ["b:77 w:swap".into(), format!("{TEN} w:keep")]
            .map(|end| format!("b:1 w:swap w:8 b:swap b:23 w:swap w:46 b:swap+ {end}"))
            .into(),
        Swap => vec!["b:225 b:224 b:223 w:swap".into()],
        Swap2 => {
            vec!["b:225 b:224 b:223 w:swap+".into(), "b:225 b:224 b:223 w:swap+ w:222 w:221 b:swap".into()]
        }
        // h8 and white's h9 lie inside the square.
        Pro => vec!["b:1 w:224 b:200".into()],
        LongPro => vec!["b:1 w:224 b:176".into()],
    }
}

/// Every action that answers some prompt, on the board and off it.
fn all_answers() -> Vec<Action> {
    let mut actions = vec![Action::Swap, Action::Stay, Action::Detour];
    actions.extend((0..20).map(|count| Action::Count { count }));
    for point in Size::square(16).unwrap().points() {
        actions.extend([Action::Place { point }, Action::Offer { point }, Action::Keep { point }]);
    }
    actions
}

/// Tries every answer, and names the step by those that were accepted.
fn probe(round: &Round, answers: &[Action]) -> (String, Vec<Action>) {
    let seat = round.prompt().unwrap().seat;
    let mut accepted = Vec::new();
    let mut copy = round.clone();
    for &action in answers {
        if copy.act(seat, action, ms(5)).is_ok() {
            accepted.push(action);
            assert_eq!(refusal_of(round, !seat, action), Refusal::OutOfTurn);
            copy = round.clone();
        }
        assert_eq!(&copy, round, "refusing {action:?} changed the round");
    }
    let listed: HashSet<_> =
        round.course().legal_actions().into_iter().filter(|&a| a != Action::Pass).collect();
    assert_eq!(listed, accepted.iter().copied().collect());
    let name = match accepted[..] {
        [Action::Swap, Action::Stay] => "swap".to_owned(),
        [Action::Swap, Action::Stay, Action::Detour] => "swap+".to_owned(),
        [Action::Count { count: 1 }, .., Action::Count { count }] => format!("count{count}"),
        [Action::Offer { .. }, ..] => "offer".to_owned(),
        [Action::Keep { .. }, ..] if accepted.len() == round.course().offers().len() => "keep".to_owned(),
        _ => accepted.len().to_string(),
    };
    (name, accepted)
}

/// Follows each swap, stay, detour and count, and keeps track of who holds black.
fn walk(round: &Round, black: Seat, mut path: Vec<String>, answers: &[Action], found: &mut HashSet<String>) {
    let prompt = round.prompt().unwrap();
    assert_eq!(round.course().seat_of(Side::Black), black);
    if !prompt.in_opening {
        let stones = round.course().game().moves().len();
        assert_eq!(prompt.seat, if stones.is_multiple_of(2) { black } else { !black });
        assert_eq!(round.course().open_points().len(), 225 - stones);
        let offers = path.iter().filter(|step| *step == "b:offer").count();
        found.insert(path.join(" ").replace("offer", &format!("offer{offers}")));
        return;
    }
    let (name, mut accepted) = probe(round, answers);
    path.push(format!("{}:{name}", if prompt.seat == black { 'b' } else { 'w' }));
    if accepted[0].point().is_some() {
        accepted.sort_by_key(|action| action.point().map(|at| (at.distance(point("h8")), at.x() != 7)));
        accepted.truncate(1);
    }
    for action in accepted {
        let mut next = round.clone();
        next.act(prompt.seat, action, ms(0)).unwrap();
        walk(&next, if action == Action::Swap { !black } else { black }, path.clone(), answers, found);
    }
}

#[test]
fn every_branch_of_every_rule_accepts_what_the_rule_allows_and_nothing_else() {
    let answers = all_answers();
    for rule in OpeningRule::ALL {
        let mut found = HashSet::new();
        walk(&after(terms(rule), ""), Seat::First, Vec::new(), &answers, &mut found);
        assert_eq!(found, ways(rule).into_iter().collect(), "{rule}");
    }
}

#[test]
fn a_refusal_gives_its_reason() {
    let cases = [
        (Rif, "", "h9", "this stone must go in the centre"),
        (Rif, "h8 h9", "h11", "this stone must go within the central 5x5"),
        (LongPro, "h8 a1", "k11", "this stone must go outside the central 7x7"),
        (Rif, "h8", "h8", "the point is occupied"),
        (Swap, "", "p1", "the point is off the 15x15 board"),
        (Swap2, "a1 b2 c3", "d4", "the next step is to swap, stay or add two stones"),
        (Swap, "a1 b2 c3", "detour", "the next step is to swap or stay"),
        (Soosorv8, "h8 h9 h7 stay h6", "9", "the count must be from 1 to 8"),
        (Rif, "h8 h9 h7 stay h6 ?g8", "?g8", "g8 is already offered"),
        (Rif, "h8 h9 h7 stay h6 ?g8 ?a1", "!i8", "i8 is not among the offers"),
    ];
    for (rule, script, word, reason) in cases {
        assert_eq!(refusal(&after(terms(rule), script), word).to_string(), reason);
    }
}

#[test]
fn offers_are_compared_about_the_stones_own_centre() {
    let round = after(terms(Rif), "h8 h9 h7 stay h6 ?g8");
    for mirror in ["i8", "g7", "i7"] {
        let refused = refusal(&round, &format!("?{mirror}"));
        assert_eq!(refused, Refusal::Mirrors { point: point(mirror), offer: point("g8") });
    }
    // This would mirror it only about the board's centre.
    after(terms(Rif), "h8 h9 h7 stay h6 ?g9 ?g7");
    // A shape with no symmetry has no mirrors.
    assert_eq!(after(terms(Rif), "h8 h9 h7 stay i6 ?g8").course().open_points().len(), 220);
}

#[test]
fn an_offer_can_be_withdrawn_until_the_last_is_made() {
    let mut round = after(terms(Rif), "h8 h9 h7 stay h6 ?g8 -g8 ?i7");
    assert_eq!(refusal(&round, "-g8"), Refusal::NotOffered { point: point("g8") });
    play(&mut round, "?g9");
    assert_eq!(refusal_of(&round, Seat::First, action("-g9")), Refusal::OutOfTurn);
    play(&mut round, "!g9");
    assert_eq!(round.course().game().moves(), points("h8 h9 h7 h6 g9"));
    assert_eq!(round.course().offers(), points("i7 g9"));
}

#[test]
fn passes_begin_at_move_four_under_rif_and_at_move_six_under_the_newer_rules() {
    for (rule, script) in [
        (Free, "h8 h9"),
        (Rif, "h8 h9"),
        (Rif, "h8 h9 h7"),
        (Rif, "h8 h9 h7 stay h6 ?g8"),
        (Yamaguchi, "h8 h9 h7 2 stay"),
        (Soosorv8, "h8 h9 h7 stay h6 2 stay"),
        (Taraguchi10, "h8 stay h9 stay h7 stay h6 stay"),
        (Swap2, "h8 h9 h7 stay h6"),
    ] {
        assert_eq!(refusal(&after(terms(rule), script), "pass"), Refusal::NoPass, "{rule} {script}");
    }
    for (rule, script) in [
        (Free, "h8 h9 h7 pass a1 a2"),
        (Rif, "h8 h9 h7 stay"),
        (Rif, "h8 h9 h7 stay h6"),
        (Rif, "h8 h9 h7 stay pass ?a1 ?a2 !a2"),
        (Soosorv8, "h8 h9 h7 stay h6 1 swap ?g8 !g8"),
        (Taraguchi10, "h8 stay h9 stay h7 stay h6 stay g8 swap"),
    ] {
        let round = after(terms(rule), &format!("{script} pass pass"));
        assert_eq!(round.ending(), Some(Ending::drawn(Reason::Passes)), "{rule} {script}");
    }
    let no_passes = Terms { passes: false, ..terms(Free) };
    assert_eq!(refusal(&after(no_passes, "a1 a2 a3 a4 a5 a6"), "pass"), Refusal::NoPass);
}

#[test]
fn a_rule_needs_an_empty_board_with_room_for_it() {
    let small = Terms { opening_rule: LongPro, ..Terms::new(Rule::Standard, "7x15".parse().unwrap()) };
    assert_eq!(Round::new(small), Err(TermsError::BoardTooSmall(LongPro)));
    let fixed = Terms { fixed_opening: points("h8"), ..terms(Swap2) };
    assert_eq!(Round::new(fixed), Err(TermsError::BoardNotEmpty(Swap2)));
    let setup = Some(Setup { black: Vec::new(), white: Vec::new(), to_move: Side::White });
    assert_eq!(Round::new(Terms { setup, ..terms(Rif) }), Err(TermsError::BoardNotEmpty(Rif)));
    let even = Terms { opening_rule: Pro, ..Terms::new(Rule::Freestyle, Size::square(20).unwrap()) };
    assert_eq!(
        refusal(&after(even, "k11 a1"), "m13"),
        Refusal::OutsideZone { zone: Zone::Outside { width: 5 } }
    );
}

#[test]
fn rules_are_read_by_name() {
    for rule in OpeningRule::ALL {
        assert_eq!(rule.to_string().to_uppercase().parse(), Ok(rule));
    }
    assert!("soosorv".parse::<OpeningRule>().unwrap_err().to_string().contains("soosorv-8, taraguchi-10"));
}
