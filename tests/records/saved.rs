//! Every text format, as editors and other systems save it.

use fivefold::record::{self, Collection};

use crate::support::*;

/// Each variant comes with the encoding that must be named for it, if any.
pub fn saved_differently(text: &str) -> Vec<(Vec<u8>, Option<&'static str>)> {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        (utf16(&marked, u16::to_le_bytes), None),
        (utf16(&marked, u16::to_be_bytes), None),
        (utf16(text, u16::to_le_bytes), Some("utf-16le")),
        (marked.into(), None),
        (text.replace('\n', "\r").into(), None),
        (format!("\n \n{text}\n\n\x1a").into(), None),
        (text.replace('\n', " \t\n\n").into(), None),
        (text.trim_end().into(), None),
        (encoding_rs::GB18030.encode(text).0.into(), Some("gb18030")),
    ]
}

fn all_moves(collection: &Collection) -> Vec<String> {
    collection.games.iter().flatten().map(moves).collect()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let names = [
        "release.sgf",
        "release.psq",
        "database.rif",
        "gomotur.rec",
        "yixin.sav",
        "playok.txt",
        "numbered.txt",
    ];
    let mut texts = Vec::from(names.map(fixture_text));
    texts.push("{[C5][甲队][乙队][先手胜][2024.01.01 某地][联赛];\nB(H,8);W(I,9)}\n".into());
    texts.push("(;CA[UTF-8]PB[黑方]\n;B[hh])\n".into());
    for text in texts {
        let clean = read(&text);
        for (bytes, encoding) in saved_differently(&text) {
            let options = encoding.map(in_encoding).unwrap_or_default();
            assert_eq!(record::read(&bytes, &options).as_ref(), Ok(&clean), "{}", bytes.escape_ascii());
        }
        for changed in [text.to_ascii_uppercase(), text.to_ascii_lowercase()] {
            assert_eq!(all_moves(&read(&changed)), all_moves(&clean), "{changed}");
        }
    }
}

#[test]
fn joined_files_keep_all_their_games() {
    let joined = format!("\u{feff}{0}\u{feff}{0}", fixture_text("study.sgf"));
    assert_eq!(all_moves(&read(joined)), ["h8 i9 pass g9", "a12 i1"].repeat(2));
    assert_says(&error(fixture("database.rif").repeat(2)), "a second database");
}
