//! Endings, proposals, and starts from a position.

use fivefold::game::{Foul, Setup, Side};
use fivefold::round::Seat::{First, Second};
use fivefold::round::{
    Action, Ending, Event, Fouls, OpeningRule, Proposal, Reason, Refusal, Round, Seat, Terms,
};

use crate::support::*;

const DRAW: Action = Action::Propose { proposal: Proposal::Draw };
const TAKE_BACK: Action = Action::Propose { proposal: Proposal::TakeBack };

fn free() -> Terms {
    terms(OpeningRule::Free)
}

#[track_caller]
fn act(round: &mut Round, seat: Seat, action: Action) {
    round.act(seat, action, round.time()).unwrap();
}

#[test]
fn the_result_belongs_to_the_seat() {
    let round = after(terms(OpeningRule::Swap), "h8 a1 i8 swap c1 j8 e1 k8 g1 l8");
    assert_eq!(round.ending(), Some(Ending { winner: Some(Second), reason: Reason::Five }));
}

#[test]
fn a_foul_loses_or_is_refused() {
    let before = "f8 a1 g8 c1 h6 e1 h7 g1";
    assert_eq!(after(free(), &format!("{before} h8")).ending(), Some(Ending::lost_by(First, Reason::Foul)));
    let guarded = after(Terms { fouls: Fouls::Refused, ..free() }, before);
    assert_eq!(refusal(&guarded, "h8"), Refusal::Forbidden { foul: Foul::DoubleThree });
}

#[test]
fn the_stone_limit_counts_every_stone_and_yields_to_a_five() {
    let setup = Some(Setup { black: points("a1 b1 c1"), white: points("o15"), to_move: Side::White });
    let terms = Terms { setup, fixed_opening: points("h8 d1"), stone_limit: Some(8), ..free() };
    assert_eq!(after(terms.clone(), "pass k3").ending(), None);
    assert_eq!(after(terms.clone(), "h9 k3").ending(), Some(Ending::drawn(Reason::Length)));
    assert_eq!(after(terms.clone(), "h9 e1").ending(), Some(Ending::lost_by(Second, Reason::Five)));
    assert_eq!(refusal_of(&after(terms, ""), First, TAKE_BACK), Refusal::NothingToTakeBack);
}

#[test]
fn a_bad_start_is_named() {
    let setup = Some(Setup { black: points("a1"), white: points("a1"), to_move: Side::Black });
    let error = |terms| Round::new(terms).unwrap_err().to_string();
    assert_eq!(error(Terms { setup, ..free() }), "set-up stone a1: the point is occupied");
    assert_eq!(
        error(Terms { fixed_opening: points("h8 h8"), ..free() }),
        "move 2, h8: the point is occupied"
    );
}

#[test]
fn a_draw_offer_stands_until_the_opponent_answers_or_plays_on() {
    let mut round = after(free(), "");
    act(&mut round, First, DRAW);
    assert_eq!(refusal_of(&round, First, Action::Accept), Refusal::NoProposal);
    assert_eq!(refusal_of(&round, Second, DRAW), Refusal::ProposalPending);
    play(&mut round, "h8");
    let (mut agreed, mut declined) = (round.clone(), round.clone());
    act(&mut agreed, Second, Action::Accept);
    assert_eq!(agreed.ending(), Some(Ending::drawn(Reason::Agreement)));
    act(&mut declined, Second, Action::Decline);
    play(&mut round, "h9");
    for round in [round, declined] {
        assert_eq!(refusal_of(&round, Second, Action::Accept), Refusal::NoProposal);
    }
}

#[test]
fn a_take_back_returns_to_the_askers_last_decision() {
    for (script, asker, rest) in [
        ("h8 h9 h7 swap", Second, "h8 h9 h7"),
        ("h8 h9 h7 swap h6 3", Second, "h8 h9 h7"),
        ("h8 h9 h7 swap h6 3", First, "h8 h9 h7 swap h6"),
        ("h8 h9 h7 stay h6 2 stay ?a1 ?g8 !g8 a1", First, "h8 h9 h7 stay h6 2 stay ?a1"),
    ] {
        let mut round = after(terms(OpeningRule::Soosorv8), script);
        act(&mut round, asker, TAKE_BACK);
        act(&mut round, !asker, Action::Accept);
        assert_eq!(round.course(), after(terms(OpeningRule::Soosorv8), rest).course(), "{script}");
    }
    let mut round = after(free(), "h8");
    act(&mut round, First, TAKE_BACK);
    play(&mut round, "h9");
    assert_eq!(round.pending(), None);
}

#[test]
fn actions_that_come_together_are_taken_or_refused_together() {
    let mut round = after(terms(OpeningRule::Rif), "");
    assert!(round.act_all(First, &["h8", "h9", "a1"].map(action), ms(1)).is_err());
    assert_eq!(round, after(terms(OpeningRule::Rif), ""));
}

/// Stored games are made of these.
#[test]
fn events_keep_their_stored_form() {
    let stored = r#"[{"atUs":1500,"seat":"first","action":{"kind":"place","point":"h8"}},{"atUs":2000,"seat":"second","action":{"kind":"propose","proposal":"draw"}},{"atUs":2000,"ruling":{"kind":"end","ending":{"winner":"second","reason":"illegal-move"}}}]"#;
    let events: Vec<Event> = serde_json::from_str(stored).unwrap();
    assert_eq!(serde_json::to_string(&events).unwrap(), stored);
    let round = Round::replay(free(), &events).unwrap();
    assert_eq!(round.ending(), Some(Ending::lost_by(First, Reason::IllegalMove)));
    let error = Round::replay(free(), &[events[0], events[0]]).unwrap_err();
    assert_eq!(error.to_string(), "event 2: it is the opponent's turn");
}
