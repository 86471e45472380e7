//! Opening lists.

use fivefold::game::{Rule, Size};
use fivefold::record::{OpeningList, RecordError, format_offsets, read_openings};

use crate::saved::saved_differently;
use crate::support::{assert_says, fixture, points};

fn read(bytes: impl AsRef<[u8]>) -> Result<OpeningList, RecordError> {
    read_openings(bytes.as_ref(), None, Rule::Freestyle, Size::STANDARD)
}

#[test]
fn openings_come_in_both_notations() {
    let opening = points("h8i7j8");
    let text = format!("# two ways, 两种\nH8 i7 j8 # one\n{}\n", format_offsets(&opening, Size::STANDARD));
    assert!(text.ends_with("\n0,0, 1,-1, 2,0\n"));
    for (bytes, encoding) in saved_differently(&text) {
        let encoding = encoding.map(|label| label.parse().unwrap());
        let list = read_openings(&bytes, encoding, Rule::Freestyle, Size::STANDARD).unwrap();
        assert_eq!((list.openings, list.warnings.len()), (vec![opening.clone(); 2], 0));
    }
}

#[test]
fn a_spreadsheets_list_is_read() {
    let rows = [
        "\"h8\",\"i7\",,",
        "\"0,0, 1,-1\",,",
        ",0;0;1;−1;;",
        "\"h8i7\"",
        "h8\ti7\t\t",
        "1. h8 2. i7",
        "0.0,0,1.0,-1.0",
    ];
    let list = read(format!("Move 1,Move 2\n,,,,\n{}\n\"\",\"\"\n", rows.join("\n;;;\n"))).unwrap();
    assert_eq!(list.openings, vec![points("h8i7"); rows.len()]);
    assert_eq!(list.warnings, ["skipped as a heading: line 1"]);
}

#[test]
fn an_opening_that_does_not_fit_the_board_is_skipped() {
    let list = read([fixture("openings-for-20.txt"), b"h8t20\n".to_vec()].concat()).unwrap();
    assert_eq!(list.openings, [points("h8i8i11")]);
    assert_eq!(list.warnings, ["skipped 2 openings off the 15x15 board: lines 2, 3"]);
    assert_says(&read("0,0, 8,0").unwrap_err().to_string(), "every opening goes off the 15x15 board");
}

#[test]
fn any_other_bad_line_is_named() {
    let bad = [
        ("0,0, 1", "move 2"),
        ("h8h8", "occupied"),
        ("1,z", "\"z\""),
        ("Heading", "move 1"),
        ("h8 pass", "pass"),
    ];
    for (line, culprit) in bad {
        let error = read(format!("h8\n\n{line}")).unwrap_err().to_string();
        assert!(error.starts_with("line 3: ") && error.contains(culprit), "{error}");
    }
    for first_line in ["NaN,0,1,-1", "0,0,1.5,1", "h8,i9,note", "h8i9 Chosei"] {
        assert_says(&read(format!("{first_line}\nh8\n")).unwrap_err().to_string(), "line 1: ");
    }
    assert_says(&read("a1b1a2b2a3b3a4b4a5").unwrap_err().to_string(), "ends the game");
    assert_says(&read("h\x008\0").unwrap_err().to_string(), "--encoding");
    assert_eq!(read("# nothing\n"), Err(RecordError::NoOpenings));
}
