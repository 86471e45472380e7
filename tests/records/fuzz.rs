//! A seeded mutation fuzzer for each parser. For a long run, set `FIVEFOLD_FUZZ_CASES` and
//! `FIVEFOLD_FUZZ_SEED`. A failing input is printed.

use std::{env, panic};

use fastrand::Rng;
use fivefold::game::{Rule, Size};
use fivefold::record::{self, Format, GameRecord, Move, NodeId, Notes, ReadOptions};

use crate::support::{first_game, fixture, read};

const LONGEST_INPUT: usize = 4096;
/// Pieces of all formats, parted by spaces.
const PIECES: &str = "( ) ; [ ] \\ : , \n \r \0 \" < > / & = { } # -- -1 0 15 22 255 99999999999999999999 é 五 \
    \u{feff} \u{fffd} \x08 aa tt vv aa:vv h8 a1 v22 pass resign B[ W[ ;B[hh] (;W[ig]) AB[ AE[ PL[W] SZ[5] SZ[22:5] \
    LB[aa: TR[ C[ 5ms CA[gbk] CA[utf-16] AP[Fivefold:0.1.0] KM[7] RU[4] RE[B+R] XC[offers XR[five] white black \
    1-0 1. <move> </game> <game> <![CDATA[ &#0; MARK[1] ;B(A,1) 8,8,0 11:11 1e9";

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| text.parse().unwrap())
}

fn mutate(bytes: &mut Vec<u8>, samples: &[Vec<u8>], pieces: &[&str], random: &mut Rng) {
    let start = random.usize(..=bytes.len());
    let end = (start + random.usize(..12)).min(bytes.len());
    let (replaced, new): (_, Vec<u8>) = match random.u8(..16) {
        0 => (start..bytes.len(), Vec::new()),
        1..=3 => (start..end, Vec::new()),
        4..=6 => (start..end.min(start + 1), vec![random.u8(..)]),
        7 | 8 => (start..end.min(start + 1), vec![random.choice(*b"0123456789ahop").unwrap()]),
        9 => (start..start, bytes[start..end].repeat(random.usize(1..200))),
        10 | 11 => {
            let other = random.choice(samples).unwrap();
            (
                start..start,
                other[random.usize(..other.len())..].iter().copied().take(random.usize(..80)).collect(),
            )
        }
        12 => (start..end, random.choice(pieces).unwrap().as_bytes().to_vec()),
        _ => (start..start, random.choice(pieces).unwrap().as_bytes().to_vec()),
    };
    bytes.splice(replaced, new);
    bytes.truncate(LONGEST_INPUT);
}

/// `check` says whether the parser accepted the input. Some must pass and some must not, or the
/// mutations do not reach it.
fn fuzz(samples: &[Vec<u8>], check: impl Fn(&mut Vec<u8>, &mut Rng) -> bool) {
    let mut random = Rng::with_seed(setting("FIVEFOLD_FUZZ_SEED", 1));
    let cases = setting("FIVEFOLD_FUZZ_CASES", 3000);
    let pieces: Vec<_> = PIECES.split(' ').collect();
    // Inputs that were accepted are mutated further.
    let mut pool = samples.to_vec();
    let mut accepted = 0;
    for _ in 0..cases {
        let from = if random.bool() { samples } else { &pool };
        let mut bytes = random.choice(from).unwrap().clone();
        for _ in 0..random.usize(1..4) {
            mutate(&mut bytes, samples, &pieces, &mut random);
        }
        match panic::catch_unwind(panic::AssertUnwindSafe(|| check(&mut bytes, &mut random))) {
            Err(_) => panic!("the input was b\"{}\"", bytes.escape_ascii()),
            Ok(false) => {}
            Ok(true) => {
                accepted += 1;
                if pool.len() == 500 {
                    pool.swap_remove(random.usize(..500));
                }
                pool.push(bytes);
            }
        }
    }
    assert!(accepted > cases / 100 && accepted < cases, "{accepted} of {cases} were accepted");
}

/// The tree without its free text, which can come back as a fact: a comment `5ms` as a thinking time.
fn boards(game: &GameRecord) -> impl Iterator<Item = (usize, Option<Move>, Notes)> {
    game.tree.walk(NodeId::ROOT).map(|(node, depth)| {
        let notes = Notes { comment: String::new(), other: Vec::new(), ..game.tree.notes(node).clone() };
        (depth, game.tree.played(node), notes)
    })
}

/// Whatever is read must replay and be written without a panic, and what is written must open.
fn check_file(bytes: &[u8], format: Format, random: &mut Rng) -> bool {
    let name = format!("game_2.{}", format.extension());
    let options = ReadOptions {
        encoding: (random.u8(..8) == 0)
            .then(|| random.choice(["gbk", "sjis", "latin1"]).unwrap().parse().unwrap()),
        rule: random.bool().then_some(Rule::Renju),
        size: (random.u8(..8) == 0).then(|| Size::new(random.i64(5..=22), random.i64(5..=22)).unwrap()),
        file_name: Some(&name),
    };
    let Ok(collection) = record::read(bytes, &options) else { return false };
    let games: Vec<_> = collection.games.into_iter().flatten().collect();
    let game = random.choice(&games).unwrap();
    let nodes: Vec<_> = game.tree.walk(NodeId::ROOT).collect();
    let (node, _) = random.choice(nodes).unwrap();
    if let Ok(replayed) = game.game_at(node) {
        assert_eq!(*replayed.position(), game.position_at(node));
    }
    let target = random.choice(Format::WRITTEN).unwrap();
    if let Ok(written) = record::write(&games, target, options.encoding) {
        let same_board = ReadOptions { size: Some(games[0].size), ..ReadOptions::default() };
        let reopened = first_game(&record::read(&written.bytes, &same_board).unwrap());
        if target == Format::Sgf {
            assert!(boards(&reopened).eq(boards(&games[0])), "{}", written.bytes.escape_ascii());
        }
    }
    collection.format == format
}

fn fuzz_format(format: Format, names: &[&str]) {
    let mut samples: Vec<_> = names.iter().map(|name| fixture(name)).collect();
    let tree = "(;C[one\ntwo];B[hh]LB[ig:A][aa:五](;W[ig]HO[1];B[];W[gg]C[x])(;W[hg]XS[]))";
    samples.extend(record::write(&[first_game(&read(tree))], format, None).map(|written| written.bytes));
    fuzz(&samples, |bytes, random| {
        // Without the right count, a `.pos` file is refused at its first byte.
        if format == Format::Pos && !bytes.is_empty() && random.bool() {
            bytes[0] = (bytes.len() - 1) as u8;
        }
        check_file(bytes, format, random)
    });
}

#[test]
fn sgf() {
    let names = [
        "study.sgf",
        "release.sgf",
        "gbk-bracket.sgf",
        "sjis-backslash.sgf",
        "katagomo-rule.sgf",
        "resign.sgf",
    ];
    fuzz_format(Format::Sgf, &names);
}

#[test]
fn lib() {
    fuzz_format(Format::Lib, &["renlib.lib"]);
}

#[test]
fn psq() {
    fuzz_format(Format::Psq, &["release.psq", "forfeit-on-occupied-point.psq", "instant-first-reply_2.psq"]);
}

#[test]
fn pos() {
    fuzz_format(Format::Pos, &["position.pos"]);
}

#[test]
fn moves() {
    fuzz_format(Format::Moves, &["numbered.txt", "underscores.txt"]);
}

#[test]
fn rif() {
    fuzz_format(Format::Rif, &["database.rif"]);
}

#[test]
fn sav() {
    fuzz_format(Format::Sav, &["yixin.sav"]);
}

#[test]
fn rec() {
    fuzz_format(Format::Rec, &["gomotur.rec"]);
}

#[test]
fn playok() {
    fuzz_format(Format::PlayOk, &["playok.txt"]);
}

#[test]
fn contest() {
    fuzz_format(Format::Contest, &["contest.txt"]);
}

#[test]
fn openings() {
    let samples = [fixture("openings-for-20.txt"), b"Name\n\"h8\",\"i9\",,\n,,,\n1. h8 g7 # note\n".to_vec()];
    fuzz(&samples, |bytes, random| {
        let size = Size::new(random.i64(5..=22), random.i64(5..=22)).unwrap();
        let list = record::read_openings(bytes, None, random.choice(Rule::ALL).unwrap(), size);
        list.inspect(|list| assert!(list.openings.iter().flatten().all(|&point| size.contains(point))))
            .is_ok()
    });
}
