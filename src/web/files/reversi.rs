//! Games of Reversi as GGF and as move strings.

use super::Parcel;
use crate::game::Side;
use crate::record::{GameRecord, NodeId, StatedResult, Written};
use crate::reversi::Position;
use crate::reversi::record::{self, Forfeit, Note, Record};
use crate::round::{GameKind, Reason};
use crate::web::entry::{Draft, discs};
use crate::web::wire::{Code, FileFormat, Refusal};

/// SGF starts with the same two signs, but numbers its games.
pub fn is_ggf(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1000)]).to_lowercase().replace('\0', "");
    ["gm[othello]", "gm[reversi]"].iter().any(|name| start.contains(name))
}

pub fn read(text: &str, parcel: &mut Parcel) -> Result<(), Refusal> {
    for game in record::read(text).map_err(|error| Code::BadFile.because(error))? {
        parcel.drafts.push(Draft::imported(GameKind::Reversi, &tree_of(&game))?);
    }
    if parcel.drafts.is_empty() { Err(Code::NoMoves.because("there are no moves in it")) } else { Ok(()) }
}

fn tree_of(game: &Record) -> GameRecord {
    let mut record = discs::record_of(&game.game);
    let tag =
        |name| game.tag(name).filter(|text| !text.is_empty()).map(|text| text.replace(char::is_control, " "));
    let info = &mut record.info;
    (info.black, info.white, info.date, info.place) = (tag("PB"), tag("PW"), tag("DT"), tag("PC"));
    info.result = game.result().map(|(margin, forfeit)| StatedResult {
        winner: discs::leader(margin),
        reason: match forfeit {
            Some(Forfeit::Resignation) => Reason::Resignation,
            Some(Forfeit::Timeout) => Reason::Time,
            None => Reason::Recorded,
        },
    });
    let nodes: Vec<_> = record.tree.main_line().map(|(node, _)| node).collect();
    for (&index, note) in &game.notes {
        record.tree.set_time(nodes[index], note.time);
    }
    record
}

/// Both formats hold the main line alone.
pub fn write(record: &GameRecord, format: FileFormat) -> Result<Written, Refusal> {
    let tree = &record.tree;
    let game = discs::game_at(record, tree.end_of_main_line());
    let mut losses = Vec::new();
    if tree.move_count() > game.moves().len() {
        losses.push("the variations are left out".to_owned());
    }
    let has_notes = |node| {
        let notes = tree.notes(node);
        !(notes.comment.is_empty() && notes.labels.is_empty() && notes.shapes.is_empty())
    };
    if tree.walk(NodeId::ROOT).any(|(node, _)| has_notes(node)) {
        losses.push("the comments, labels and marks are left out".to_owned());
    }
    let text = match format {
        FileFormat::Ggf => ggf_of(record, Record::new(game)),
        FileFormat::Txt if *game.start() == Position::START => record::format_moves(&game),
        FileFormat::Txt => {
            return Err(Code::CannotHold.because("a move string cannot hold a set-up: use GGF"));
        }
        _ => return Err(Code::CannotHold.because("a game of Reversi is saved as GGF or as a move string")),
    };
    Ok(Written { bytes: (text + "\n").into_bytes(), losses })
}

fn ggf_of(record: &GameRecord, mut game: Record) -> String {
    let info = &record.info;
    for (name, text) in [("PC", &info.place), ("DT", &info.date), ("PB", &info.black), ("PW", &info.white)] {
        text.iter().for_each(|text| game.set_tag(name, text));
    }
    // A finished game gets its count by itself. One that was given up counts as all of the discs.
    if let Some(StatedResult { winner, reason }) = info.result
        && !game.game.position().is_over()
        && reason != Reason::Aborted
    {
        let margin = winner.map_or(0, |side| if side == Side::Black { 64 } else { -64 });
        let forfeit = if reason == Reason::Time { Forfeit::Timeout } else { Forfeit::Resignation };
        game.set_result(margin, winner.map(|_| forfeit).filter(|_| reason != Reason::Recorded));
    }
    for (index, (node, _)) in record.tree.main_line().enumerate() {
        game.notes.insert(index, Note { score: None, time: record.tree.time(node) });
    }
    game.to_ggf()
}
