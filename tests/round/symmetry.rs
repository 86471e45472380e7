use std::collections::{HashMap, HashSet};

use fivefold::game::{CanonicalKey, Game, Pattern, Point, Position, Rule, Size};

use crate::support::*;

fn position(moves: &str) -> Position {
    Game::from_moves(Rule::Renju, Size::STANDARD, &points(moves)).unwrap().position().clone()
}

#[test]
fn the_26_patterns_are_the_openings_that_symmetry_tells_apart() {
    let (size, centre) = (Size::STANDARD, point("h8"));
    let mut names = HashMap::new();
    for second in size.points().filter(|at| at.distance(centre) == 1) {
        for third in size.points().filter(|&at| at != centre && at != second) {
            let pattern = Pattern::of(size, &[centre, second, third]);
            assert_eq!(pattern.is_some(), third.distance(centre) <= 2);
            let key = CanonicalKey::of_moves(&[centre, second, third], size);
            assert_eq!(*names.entry(key).or_insert(pattern), pattern);
        }
    }
    let patterns: Vec<_> = names.into_values().flatten().collect();
    assert_eq!((patterns.len(), patterns.iter().collect::<HashSet<_>>().len()), (26, 26));
    let name = |moves| Pattern::of(size, &points(moves)).map(|pattern| pattern.to_string());
    assert_eq!(name("h8 h9 i9 a1").unwrap(), "D4 Kagetsu (花月)");
    assert_eq!(name("h8 g7 i7").unwrap(), "I7 Hogetsu (浦月)");
    assert_eq!(name("h8 i9 f6").unwrap(), "I13 Suisei (彗星)");
    assert_eq!([name("h8 h9"), name("h9 h8 h7"), name("h8 h10 h9")], [None, None, None]);
}

#[test]
fn every_image_of_a_position_has_its_key_and_leads_back_to_it() {
    let mut rng = fastrand::Rng::with_seed(1);
    for size in ["15", "20", "7x12"].map(|size| size.parse::<Size>().unwrap()) {
        let mut moves: Vec<Point> = size.points().collect();
        rng.shuffle(&mut moves);
        let game = Game::from_moves(Rule::Freestyle, size, &moves[..7]).unwrap();
        let key = CanonicalKey::of_moves(game.moves(), size);
        assert_ne!(key, CanonicalKey::of_moves(&moves[1..8], size));
        for symmetry in size.symmetries() {
            let image = game.position().transformed(symmetry);
            assert_eq!(&image.transformed(symmetry.inverse()), game.position());
            let (image_key, to_key) = image.grid.canonical();
            assert_eq!(image_key, key);
            assert!(
                key.stones().iter().all(|&(stone, at)| image.transformed(to_key).grid.get(at) == Some(stone))
            );
        }
    }
}

#[test]
fn mirrors_keep_the_edges_and_shape_mirrors_only_the_stones() {
    let column = position("h8 h9 h7 h6").grid;
    assert_eq!(column.mirrors(point("g8")), points("i8"));
    assert_eq!(column.shape_mirrors(point("g8")), points("g7 i7 i8"));
    // The image of h15 would lie off the board.
    assert_eq!(column.shape_mirrors(point("h15")), []);
    let square = position("h8 h9 i9 i8").grid;
    assert_eq!(square.mirrors(point("g8")), points("h7"));
    assert_eq!(square.shape_mirrors(point("g8")), points("h7 i10 j9"));
    assert_eq!(position("").grid.shape_mirrors(point("a1")), points("a15 o1 o15"));
}
