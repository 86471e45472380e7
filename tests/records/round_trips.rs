//! Random trees go through each format that we write. They come back whole, or the loss is named.

use std::slice;
use std::time::Duration;

use fastrand::Rng;
use fivefold::game::{Point, Rule, Side, Size};
use fivefold::record::{
    self, Choice, Format, GameRecord, Info, Mark, Move, NodeId, Notes, Property, RecordError, Shape,
    StatedResult,
};
use fivefold::round::Reason;

use crate::support::*;

const CASES: u64 = 300;

fn random_line(random: &mut Rng) -> String {
    let pieces =
        ["a", "3,4,5", "-1", "15", "];B[aa]", "\\", "五子", "é", "(;", "\"", ":", "x y", "CA[gbk]", "#"];
    (0..random.usize(1..4)).map(|_| random.choice(pieces).unwrap()).collect()
}

fn random_point(size: Size, random: &mut Rng) -> Point {
    size.points().nth(random.usize(..size.area())).unwrap()
}

fn sometimes(random: &mut Rng) -> bool {
    random.u8(..5) == 0
}

/// Alternating moves and passes, with branches if asked for.
fn random_game(rule: Rule, size: Size, has_branches: bool, random: &mut Rng) -> GameRecord {
    let mut game = GameRecord::new(Some(rule), size);
    let mut nodes = vec![NodeId::ROOT];
    for _ in 0..random.usize(..60) {
        let parent = if has_branches && sometimes(random) { random.choice(&nodes) } else { nodes.last() };
        let parent = *parent.unwrap();
        let position = game.position_at(parent);
        let point = Some(random_point(size, random)).filter(|&point| position.grid.get(point).is_none());
        nodes.push(game.tree.add(parent, Move { side: position.to_move, point }));
    }
    game
}

fn add_lib_notes(notes: &mut Notes, size: Size, random: &mut Rng) {
    if sometimes(random) {
        let lines = (0..random.usize(1..4))
            .map(|_| if sometimes(random) { String::new() } else { random_line(random) });
        notes.comment = lines.collect::<Vec<_>>().join("\n");
    }
    while sometimes(random) {
        notes.set_label(random_point(size, random), &random_line(random));
    }
    (notes.is_highlighted, notes.is_start) = (sometimes(random), sometimes(random));
}

fn add_sgf_notes(notes: &mut Notes, size: Size, random: &mut Rng) {
    let marks = [Mark::VeryGood, Mark::Good, Mark::Interesting, Mark::Dubious, Mark::Bad, Mark::VeryBad];
    notes.mark = random.choice(marks).filter(|_| sometimes(random));
    while sometimes(random) {
        let shape = random.choice([Shape::Circle, Shape::Square, Shape::Triangle, Shape::Cross]);
        notes.set_shape(random_point(size, random), shape);
        let offers = Choice::Offers(vec![random_point(size, random), random_point(size, random)]);
        let choices =
            [Choice::Swap, Choice::Stay, Choice::Detour, Choice::Take(Side::White), Choice::Count(8), offers];
        notes.choices.extend(random.choice(choices));
    }
    if sometimes(random) {
        notes
            .other
            .push(Property { name: "ZZ".into(), values: vec![random_line(random), random_line(random)] });
    }
}

fn all_nodes(game: &GameRecord) -> Vec<NodeId> {
    game.tree.walk(NodeId::ROOT).map(|(node, _)| node).collect()
}

fn random_study(random: &mut Rng) -> GameRecord {
    let size = if random.bool() {
        Size::STANDARD
    } else {
        Size::new(random.i64(5..=22), random.i64(5..=22)).unwrap()
    };
    let mut game = random_game(random.choice(Rule::ALL).unwrap(), size, true, random);
    for _ in 0..random.usize(..3) {
        let parent = random.choice(all_nodes(&game)).unwrap();
        let node = game.tree.push(parent, None);
        let notes = game.tree.notes_mut(node);
        notes.set_up(
            random_point(size, random),
            random.choice([None, Some(Side::Black), Some(Side::White)]).unwrap(),
        );
        notes.to_move = random.choice(Side::BOTH).filter(|_| random.bool());
    }
    for node in all_nodes(&game) {
        add_lib_notes(game.tree.notes_mut(node), size, random);
        add_sgf_notes(game.tree.notes_mut(node), size, random);
        if game.tree.played(node).is_some() && random.bool() {
            game.tree.set_time(node, Some(Duration::from_millis(random.u64(..3))));
        }
    }
    let [black, white, event, round, place, date, opening_rule, result_details] =
        [(); 8].map(|()| random.bool().then(|| random_line(random)));
    let reason =
        random.choice([Reason::Five, Reason::Time, Reason::Resignation, Reason::Crash, Reason::Recorded]);
    let result = reason
        .map(|reason| StatedResult { winner: random.choice(Side::BOTH).filter(|_| random.bool()), reason });
    game.info = Info { black, white, event, round, place, date, opening_rule, result, result_details };
    game
}

fn assert_comes_back_whole(game: &GameRecord, format: Format) {
    let written = record::write(slice::from_ref(game), format, "gb18030".parse().ok()).unwrap();
    assert_eq!(written.losses, [""; 0]);
    let options = if format == Format::Lib { in_encoding("gb18030") } else { Default::default() };
    let collection =
        record::read(&written.bytes, &record::ReadOptions { rule: game.rule, ..options }).unwrap();
    assert_eq!((collection.format, warnings(&collection)), (format, String::new()));
    assert!(first_game(&collection) == *game, "{}", record::to_sgf(game));
}

#[test]
fn sgf_holds_everything() {
    for seed in 0..CASES {
        let mut random = Rng::with_seed(seed);
        let games = [random_study(&mut random), random_study(&mut random)];
        let collection = read(record::write(&games, Format::Sgf, None).unwrap().bytes);
        assert_eq!(warnings(&collection), "");
        assert!(collection.games == games.map(Ok), "seed {seed}");
    }
}

#[test]
fn lib_holds_trees_with_comments_and_labels() {
    for seed in 0..CASES {
        let mut random = Rng::with_seed(seed);
        let mut game = random_game(Rule::Renju, Size::STANDARD, true, &mut random);
        for node in all_nodes(&game) {
            add_lib_notes(game.tree.notes_mut(node), Size::STANDARD, &mut random);
            let child = game.tree.first_child(node).and_then(|child| game.tree.played(child)?.point);
            child
                .into_iter()
                .filter(|_| random.bool())
                .for_each(|at| game.tree.notes_mut(node).set_label(at, "A"));
        }
        assert_comes_back_whole(&game, Format::Lib);
    }
}

#[test]
fn pos_and_move_lists_hold_a_line_with_passes() {
    for seed in 0..CASES {
        for (format, rule) in [(Format::Pos, Rule::Renju), (Format::Moves, Rule::Freestyle)] {
            assert_comes_back_whole(
                &random_game(rule, Size::STANDARD, false, &mut Rng::with_seed(seed)),
                format,
            );
        }
    }
}

#[test]
fn psq_holds_a_line_with_times_names_and_result() {
    for seed in 0..CASES {
        let mut random = Rng::with_seed(seed);
        let (rule, size) = (random.choice(Rule::ALL).unwrap(), Size::new(random.i64(5..=22), 7).unwrap());
        let mut stones: Vec<_> = size.points().collect();
        random.shuffle(&mut stones);
        let mut game = GameRecord::from_moves(rule, size, &stones[..random.usize(..30)]);
        for node in all_nodes(&game).into_iter().skip(random.usize(1..6)) {
            game.tree.set_time(node, Some(Duration::from_millis(random.u64(1..99_999))));
        }
        let [black, white, event] = [(); 3].map(|()| random.bool().then(|| random_line(&mut random)));
        let result =
            random.choice([None, Some(None), Some(Some(Side::Black)), Some(Some(Side::White))]).unwrap();
        let event = event.map(|event| format!("{rule} {event}"));
        game.info =
            Info { black, white, event, result: result.map(StatedResult::recorded), ..Info::default() };
        assert_comes_back_whole(&game, Format::Psq);
    }
}

#[test]
fn the_main_line_keeps_its_stones_in_any_format_or_is_refused() {
    let mut written_count = 0;
    for seed in 0..CASES {
        let game = random_study(&mut Rng::with_seed(seed));
        let stones = |game: &GameRecord| game.position_at(game.tree.end_of_main_line()).grid;
        for format in [Format::Lib, Format::Psq, Format::Pos, Format::Moves] {
            match record::write(slice::from_ref(&game), format, None) {
                Ok(written) => {
                    let options = record::ReadOptions { size: Some(game.size), ..Default::default() };
                    assert_eq!(
                        stones(&first_game(&record::read(&written.bytes, &options).unwrap())),
                        stones(&game)
                    );
                    assert!(!written.losses.is_empty());
                    written_count += 1;
                }
                Err(error) => assert!(matches!(error, RecordError::NeedsSgf(_))),
            }
        }
    }
    assert!(written_count > CASES);
}

#[test]
fn each_kind_of_loss_is_named() {
    let losses = |text: &str, format| {
        let games: Vec<_> = read(text).games.into_iter().flatten().collect();
        record::write(&games, format, None).unwrap().losses.join("\n")
    };
    for (text, loss) in [
        ("(;B[hh](;W[aa])(;W[bb];B[cc]))", "2 variation moves"),
        ("(;B[hh]C[x])", "1 comment"),
        ("(;B[hh]C[5ms])", "1 thinking time"),
        ("(;LB[aa:x])", "1 label"),
        ("(;B[hh]HO[1])", "1 highlight"),
        ("(;B[hh]BM[1])", "1 move mark"),
        ("(;TR[aa])", "1 board mark"),
        ("(;XC[swap])", "1 opening choice"),
        ("(;GN[x])", "1 other SGF value"),
        ("(;RU[1])", "the rule"),
        ("(;SZ[9])", "the board size"),
        ("(;PW[x]EV[x])", "the players, the event"),
        ("(;RE[B+R])", "the result, how the game ended"),
        ("(;RO[1]PC[x]DT[2024]XO[swap2])", "the round, the place, the date, the opening rule"),
    ] {
        assert_eq!(losses(text, Format::Moves), format!("a move list cannot hold {loss}"));
    }
    assert_says(&losses("(;AB[aa])", Format::Psq), "written as moves");
    assert_says(&losses("(;B[hh];W[])", Format::Psq), "1 passed turn");
    assert_says(&losses("(;B[hh])(;B[aa])", Format::Pos), "only the first of 2");
    let merged = losses("(;LB[aa:x];B[hh])(;LB[aa:y];B[aa])", Format::Lib);
    assert!(merged.contains("the 2 games are merged") && merged.contains("1 conflicting label"), "{merged}");
}
