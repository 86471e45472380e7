//! Options, the TOML file, and mistakes in either.

use crate::support::*;

#[test]
fn mistakes_are_named_before_anything_is_written() {
    let lab = Lab::new();
    lab.write("bad.txt", "h8i9\n\nh8i9h8\n");
    lab.write("typo.toml", "games = 2\n[all]\nturn_time = \"1s\"\n");
    lab.write("empty.toml", "");
    lab.write("future.toml", "version = 2");
    lab.write("huge.toml", format!("games = [{}]", "1,".repeat(3_000_000)));
    lab.write("long.toml", format!("games = [{}]", "1,".repeat(100_000)));
    let pair = mocks("", "");
    for (arguments, expected) in [
        (format!("{} --engine b=./missing", mock("a", "")), &["\"b\"", "cannot find", "./missing"][..]),
        (format!("{} --engine b=./bad.txt", mock("a", "")), &["\"b\"", "bad.txt"]),
        (format!("{pair} --set b.dir=nowhere"), &["\"b\"", "nowhere"]),
        (format!("{pair} --openings bad.txt"), &["bad.txt", "line 3", "occupied"]),
        (format!("{pair} --openings absent.txt"), &["absent.txt"]),
        (format!("{pair} --rule connect6"), &["unknown rule"]),
        (format!("{pair} --size 40"), &["not supported"]),
        (format!("{pair} --turn-time 200"), &["with a unit"]),
        (format!("{pair} --increment 1s"), &["needs a game time"]),
        (format!("{pair} --games 0"), &["--games"]),
        (format!("{pair} --shard 3/2"), &["I/N"]),
        (format!("{pair} --sprt 5,0"), &["less than ELO1"]),
        (format!("{pair} --set c.nodes=1"), &["c.nodes=1", "name of an engine"]),
        (format!("{pair} --set a.knots=1"), &["knots"]),
        (format!("{pair} --swap2 --openings bad.txt"), &["--swap2"]),
        (format!("{pair} {}", mock("a", "")), &["two engines are named \"a\""]),
        (format!("{pair} {} --sprt 0,5", mock("c", "")), &["exactly two engines"]),
        (format!("{pair} {}", mock("two\nlines", "")), &["one line"]),
        (mock("a", ""), &["two engines or more"]),
        ("typo.toml".to_owned(), &["typo.toml", "line 3", "turn-time"]),
        ("huge.toml".to_owned(), &["huge.toml", "larger than 256 KiB"]),
        ("long.toml".to_owned(), &["long.toml: line 1: invalid type"]),
        (format!("{pair} --pin c=2000"), &["no engine is named \"c\""]),
        (format!("{pair} --opening-rule rif"), &["rif is not played in freestyle"]),
        ("empty.toml".to_owned(), &["empty.toml", "no option"]),
        ("future.toml".to_owned(), &["future.toml", "version 1"]),
    ] {
        fail(&mut lab.tournament(&arguments), expected);
        assert!(!lab.path("out").exists(), "{arguments}");
    }
}

#[test]
fn a_toml_file_as_notepad_saves_it_has_paths_relative_to_itself() {
    let lab = Lab::new();
    let toml = format!(
        r#"version = 1
rule = 1
size = 12
games = 50
openings = "start.txt"
[all]
turn-time = "300ms"
nodes = 7
[[engine]]
name = "五子 v1.2"
command = '"{mock}" log=a.log'
dir = "my brains"
[[engine]]
name = "b"
command = '"{mock}" log=b.log'
turn-time = "2s"
info = ["style sharp"]
"#,
        mock = MOCK.display()
    );
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    lab.write("plans/t.toml", utf16(&toml));
    lab.write("plans/start.txt", utf16("\nF6G7\n"));
    lab.write("plans/my brains/.keep", "");
    let results = lab.play("plans/t.toml --games 2 --turn-time 400ms --set '五子 v1.2.nodes=9'");
    assert_eq!((games(&results).len(), &results["games"][0]["opening"][1]), (2, &"g7".into()));
    assert_holds(
        &lab.read("plans/my brains/a.log"),
        &["START 12", "rule 1", "timeout_turn 400", "max_node 9"],
    );
    assert_holds(&lab.read("plans/b.log"), &["timeout_turn 400", "max_node 7", "INFO style sharp"]);
    lab.play("plans/t.toml --games 2 --out own-times");
    assert_holds(&lab.read("plans/b.log"), &["timeout_turn 2000"]);
}

#[test]
fn files_that_no_tournament_wrote_are_not_overwritten() {
    let lab = Lab::new();
    lab.write("out/games.sgf", "my collection");
    fail(&mut lab.tournament(&mocks("", "")), &["games.sgf would be overwritten"]);
    assert_eq!(lab.read("out/games.sgf"), "my collection");
}
