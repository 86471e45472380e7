//! Between entries and the files of other programs.

mod reversi;

use serde::Deserialize;
use serde_with::{DisplayFromStr, serde_as};

use super::entry::{Draft, Entry, lines};
use super::wire::{Code, EntryId, FileFormat, Line, Refusal, Variant, Warning, WarningCode};
use crate::game::Size;
use crate::record::{self, Encoding, Format, GameRecord, NodeId, ReadOptions, Written};
use crate::round::GameKind;

/// A game whose event starts so is a puzzle, as in the file that `fivefold review --out` writes.
const PUZZLE_EVENT: &str = "Puzzle";
/// Further warnings are only counted.
const WARNINGS_SHOWN: usize = 100;

/// The rule and the size stand in for what the file does not state.
#[serde_as]
#[derive(Deserialize)]
pub struct ImportOptions {
    name: Option<String>,
    rule: Option<Variant>,
    size: Option<Size>,
    #[serde_as(as = "Option<DisplayFromStr>")]
    encoding: Option<Encoding>,
}

/// What a file brings.
pub struct Parcel {
    /// Never empty.
    pub drafts: Vec<Draft>,
    /// Each with the index of its draft.
    pub puzzles: Vec<(usize, Line)>,
    pub warnings: Vec<Warning>,
}

pub fn read(bytes: impl AsRef<[u8]>, options: &ImportOptions) -> Result<Parcel, Refusal> {
    let ImportOptions { ref name, rule, size, encoding } = *options;
    let mut parcel = Parcel { drafts: Vec::new(), puzzles: Vec::new(), warnings: Vec::new() };
    let options =
        ReadOptions { encoding, rule: rule.and_then(Variant::rule), size, file_name: name.as_deref() };
    let read_gomoku = |options| record::read(bytes.as_ref(), &options);
    let collection = if reversi::is_ggf(bytes.as_ref()) {
        return read_reversi(bytes.as_ref(), encoding, parcel);
    } else if rule == Some(Variant::Reversi) {
        // Only a move string does not say which game it is.
        match read_gomoku(ReadOptions { size: None, ..options }) {
            Ok(collection) if collection.format != Format::Moves => collection,
            _ => return read_reversi(bytes.as_ref(), encoding, parcel),
        }
    } else {
        read_gomoku(options)?
    };
    drop(bytes);
    parcel.warnings.extend(collection.warnings.iter().map(warning));
    let mut first_refusal = None;
    for (number, game) in (1..).zip(collection.games) {
        if let Err(refusal) = game.map_err(Refusal::from).and_then(|record| parcel.add(&record)) {
            let message = format!("game {number} is left out: {refusal}");
            parcel.warnings.push(Warning { code: WarningCode::Damaged, message });
            first_refusal.get_or_insert(refusal);
        }
    }
    if let Some(more) = parcel.warnings.len().checked_sub(WARNINGS_SHOWN).filter(|&more| more > 0) {
        parcel.warnings.truncate(WARNINGS_SHOWN);
        parcel
            .warnings
            .push(Warning { code: WarningCode::File, message: format!("and {more} more warnings") });
    }
    first_refusal.filter(|_| parcel.drafts.is_empty()).map_or(Ok(parcel), Err)
}

fn read_reversi(bytes: &[u8], encoding: Option<Encoding>, mut parcel: Parcel) -> Result<Parcel, Refusal> {
    let decoded = record::decode(bytes, encoding);
    if decoded.is_damaged {
        let message = "some of the text does not decode".to_owned();
        parcel.warnings.push(Warning { code: WarningCode::Encoding, message });
    }
    reversi::read(&decoded.text, &mut parcel).map(|()| parcel)
}

impl Parcel {
    fn add(&mut self, record: &GameRecord) -> Result<(), Refusal> {
        if record.tree.first_child(NodeId::ROOT).is_none() && record.tree.notes(NodeId::ROOT).is_empty() {
            return Err(Code::NoMoves.because("there are no moves in it"));
        }
        let mut draft = Draft::imported(GameKind::Gomoku, record)?;
        if record.info.event.as_ref().is_some_and(|event| event.starts_with(PUZZLE_EVENT)) {
            let start = lines::line_to(record, NodeId::ROOT);
            if start.setup.is_some() {
                lines::to_record(&start)?;
                self.puzzles.push((self.drafts.len(), start));
                draft.is_explored = false;
            }
        }
        self.drafts.push(draft);
        Ok(())
    }
}

fn warning(warning: &record::Warning) -> Warning {
    let message = warning.to_string();
    let code = if message.contains("--encoding") { WarningCode::Encoding } else { WarningCode::File };
    Warning { code, message }
}

#[serde_as]
#[derive(Deserialize)]
pub struct ExportOptions {
    format: FileFormat,
    #[serde_as(as = "Option<DisplayFromStr>")]
    encoding: Option<Encoding>,
    /// A format that holds one line takes the line through this node.
    node: Option<NodeId>,
}

impl ExportOptions {
    pub fn file_name(&self, id: EntryId) -> String {
        format!("fivefold-{id}.{}", self.gomoku_format().map_or("ggf", Format::extension))
    }

    fn gomoku_format(&self) -> Option<Format> {
        match self.format {
            FileFormat::Sgf => Some(Format::Sgf),
            FileFormat::Lib => Some(Format::Lib),
            FileFormat::Psq => Some(Format::Psq),
            FileFormat::Pos => Some(Format::Pos),
            FileFormat::Txt => Some(Format::Moves),
            FileFormat::Ggf => None,
        }
    }
}

/// An entry in the format that holds the most of it, with the file's name.
pub fn write_whole(entry: &Entry) -> Result<(String, Written), Refusal> {
    let format = if entry.study().kind() == GameKind::Gomoku { FileFormat::Sgf } else { FileFormat::Ggf };
    let options = ExportOptions { format, encoding: None, node: None };
    Ok((options.file_name(entry.id()), write(entry, &options)?))
}

pub fn write(entry: &Entry, options: &ExportOptions) -> Result<Written, Refusal> {
    let format = options.gomoku_format();
    let mut record = entry.to_record();
    if let Some(node) = options.node.filter(|_| !matches!(format, Some(Format::Sgf | Format::Lib))) {
        entry.study().expect_node(node)?;
        if !entry.study().tree().path(entry.end()).contains(&node) {
            // The rest of the tree stays, so that the writer can say what it leaves out.
            record.tree.promote(node);
            (record.info.result, record.info.result_details) = (None, None);
        }
    }
    if entry.study().kind() == GameKind::Reversi {
        return reversi::write(&record, options.format);
    }
    let format = format.ok_or_else(|| Code::CannotHold.because("GGF holds only Reversi"))?;
    record::write(&[record], format, options.encoding).map_err(|error| Code::CannotHold.because(error))
}
