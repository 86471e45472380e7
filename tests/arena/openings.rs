//! The built-in sets and the generator.

use std::collections::BTreeSet;

use fivefold::arena::openings::{Judge, Recipe, built_in, generate};
use fivefold::game::{Game, Point, Position, Rule, Size};
use fivefold::record::read_openings;

use crate::support::*;

#[track_caller]
fn assert_playable_and_distinct(openings: &[Vec<Point>], rule: Rule, size: Size) {
    let mut seen = BTreeSet::new();
    for moves in openings {
        assert!(Game::from_moves(rule, size, moves).unwrap().outcome().is_none());
        let images = size.symmetries().map(|symmetry| {
            moves.iter().enumerate().map(|(index, &point)| (symmetry.apply(point), index % 2)).collect()
        });
        let images: BTreeSet<BTreeSet<_>> = images.collect();
        assert!(seen.insert(images), "{moves:?} repeats another opening for {rule} {size}");
    }
}

#[test]
fn every_rule_and_size_has_a_built_in_set() {
    let squares = (Size::MIN_SIDE..=Size::MAX_SIDE).map(|side| Size::square(side.into()).unwrap());
    for size in squares.chain(["5x22", "20x9"].map(|text| text.parse().unwrap())) {
        for rule in Rule::ALL {
            let set = built_in(rule, size);
            assert!(set.len() >= if size.width().min(size.height()) < 9 { 50 } else { 200 }, "{rule} {size}");
            assert_playable_and_distinct(&set, rule, size);
        }
    }
}

#[test]
fn the_command_gives_the_same_openings_in_either_notation_on_any_number_of_threads() {
    let lab = Lab::new();
    let arguments =
        "openings --rule renju --size 11 --count 8 --nodes 2000 --margin 20 --min-stones 4 --max-stones 5";
    let pos = succeed(lab.command(arguments).env("RAYON_NUM_THREADS", "1"));
    succeed(lab.command(&format!("{arguments} --offsets --out set.txt")).env("RAYON_NUM_THREADS", "3"));
    let size = Size::square(11).unwrap();
    let [set, same] = [pos, lab.read("set.txt")]
        .map(|text| read_openings(text.as_bytes(), None, Rule::Renju, size).unwrap().openings);
    assert_eq!(set, same);
    assert!(set.len() == 8 && set.iter().all(|moves| (4..=5).contains(&moves.len())));
    assert_playable_and_distinct(&set, Rule::Renju, size);
}

#[test]
fn the_generator_keeps_only_balanced_openings_and_stops_when_there_are_no_more() {
    /// Finds a position even only while the centre is free.
    struct CentreJudge;

    impl Judge for CentreJudge {
        fn win_chance(&mut self, position: &Position, _: u64) -> f64 {
            if position.grid.get(position.size().centre()).is_some() { 0.4 } else { 0.52 }
        }
    }

    let (rule, size) = (Rule::Freestyle, Size::square(5).unwrap());
    let recipe = Recipe { rule, size, stones: 1..=1, nodes: 100, margin: 0.05, seed: 1 };
    let set: Vec<_> = generate(&recipe, || CentreJudge).collect();
    // A 5x5 board has six kinds of point, the centre among them.
    assert!(set.len() == 5 && !set.contains(&vec![size.centre()]));
    assert_playable_and_distinct(&set, rule, size);
}

#[test]
fn the_command_replaces_a_file_only_when_asked_and_only_with_a_whole_set() {
    let lab = Lab::new();
    lab.write("keep.txt", "mine");
    let arguments = "openings --size 7 --min-stones 1 --max-stones 1 --margin 49 --nodes 25 --out keep.txt";
    fail(&mut lab.command(&format!("{arguments} --count 1")), &["keep.txt exists", "--force"]);
    fail(&mut lab.command(&format!("{arguments} --count 100 --force")), &["found only"]);
    assert_eq!((lab.read("keep.txt").as_str(), lab.files(".").len()), ("mine", 1));
    succeed(&mut lab.command(&format!("{arguments} --count 2 --force")));
    assert_eq!(lab.read("keep.txt").lines().count(), 2);
}

#[test]
fn an_opening_that_does_not_fit_the_board_is_skipped_with_a_warning() {
    let lab = Lab::new();
    lab.write("list.csv", "\"-8,-6, -7,-6\",,,\n,,,,\n\"0,0, 1,0\",,,\n");
    let output = succeed(&mut lab.tournament(&format!("{} --games 2 --openings list.csv", mocks("", ""))));
    assert_holds(&output, &["list.csv", "line 1"]);
    assert_eq!(lab.read("out/openings-used.txt"), "h8i8\n");
}
