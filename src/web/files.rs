//! Between entries and the files of other programs.

use serde::Deserialize;
use serde_with::{DisplayFromStr, serde_as};

use super::entry::{Draft, Entry, lines};
use super::wire::{Code, FileFormat, Line, Refusal, Warning, WarningCode};
use crate::game::{Rule, Size};
use crate::record::{self, Encoding, Format, GameRecord, NodeId, ReadOptions, Written};

/// A game whose event starts so is a puzzle, as in the file that `fivefold review --out` writes.
const PUZZLE_EVENT: &str = "Puzzle";
/// Further warnings are only counted.
const WARNINGS_SHOWN: usize = 100;

/// The rule and the size stand in for what the file does not state.
#[serde_as]
#[derive(Deserialize)]
pub struct ImportOptions {
    name: Option<String>,
    rule: Option<Rule>,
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
    let collection =
        record::read(bytes.as_ref(), &ReadOptions { encoding, rule, size, file_name: name.as_deref() })?;
    drop(bytes);
    let warnings = collection.warnings.iter().map(warning).collect();
    let mut parcel = Parcel { drafts: Vec::new(), puzzles: Vec::new(), warnings };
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

impl Parcel {
    fn add(&mut self, record: &GameRecord) -> Result<(), Refusal> {
        if record.tree.first_child(NodeId::ROOT).is_none() && record.tree.notes(NodeId::ROOT).is_empty() {
            return Err(Code::NoMoves.because("there are no moves in it"));
        }
        let mut draft = Draft::imported(record)?;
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
    pub fn format(&self) -> Format {
        match self.format {
            FileFormat::Sgf => Format::Sgf,
            FileFormat::Lib => Format::Lib,
            FileFormat::Psq => Format::Psq,
            FileFormat::Pos => Format::Pos,
            FileFormat::Txt => Format::Moves,
        }
    }
}

pub fn write(entry: &Entry, options: &ExportOptions) -> Result<Written, Refusal> {
    let format = options.format();
    let mut record = entry.to_record();
    if let Some(node) = options.node.filter(|_| !matches!(format, Format::Sgf | Format::Lib)) {
        entry.study().expect_node(node)?;
        if !entry.study().tree().path(entry.end()).contains(&node) {
            // The rest of the tree stays, so that the writer can say what it leaves out.
            record.tree.promote(node);
            (record.info.result, record.info.result_details) = (None, None);
        }
    }
    record::write(&[record], format, options.encoding).map_err(|error| Code::CannotHold.because(error))
}
