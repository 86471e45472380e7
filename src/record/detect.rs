//! Tells the formats apart, and hands a file to its reader.

use std::path::Path;

use super::error::{Limit, MAX_BYTES, RecordError, excerpt};
use super::format::{Collection, Format, ReadOptions};
use super::formats::{contest, lib, moves, piskvork, playok, pos, rif, sav, sgf};
use super::reader::Reader;
use super::text::{Encoding, decode};

type TextReader = fn(&str, &mut Reader) -> Result<(), RecordError>;

/// Reads a file of any format. Its content tells which; its name only helps with the two binary
/// formats that have no header.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Collection, RecordError> {
    if bytes.len() > MAX_BYTES {
        return Err(Limit::Bytes.into());
    }
    let extension = options.file_name.and_then(|name| Path::new(name).extension());
    let is_named = |format: Format| extension.is_some_and(|end| end.eq_ignore_ascii_case(format.extension()));
    let mut reader = Reader::new(options);
    if lib::is_lib(bytes, is_named(Format::Lib)) {
        let outcome = lib::read(bytes, &mut reader);
        return reader.finish(Format::Lib, outcome);
    }
    let as_text = read_text(bytes, options);
    // A line feed and ten different characters have the shape of `.pos` too.
    if pos::is_pos(bytes, is_named(Format::Pos)) && !as_text.as_ref().is_ok_and(is_clean_game) {
        let outcome = pos::read(bytes, &mut reader);
        return reader.finish(Format::Pos, outcome);
    }
    as_text
}

fn is_clean_game(collection: &Collection) -> bool {
    !collection.is_misdecoded && collection.games.iter().flatten().any(|game| game.tree.move_count() > 0)
}

fn read_text(bytes: &[u8], options: &ReadOptions) -> Result<Collection, RecordError> {
    let mut reader = Reader::new(options);
    let given = options.encoding.or(Encoding::of_byte_order_mark(bytes));
    let decoded = decode(bytes, given.or_else(|| declared_encoding(bytes, &mut reader)));
    reader.failed_encoding = decoded.is_damaged.then_some(decoded.encoding);
    let (format, read_format) = text_format(&decoded.text);
    let outcome = read_format(&decoded.text, &mut reader);
    reader.finish(format, outcome)
}

/// Text that is nothing else is tried as a move list.
fn text_format(text: &str) -> (Format, TextReader) {
    if piskvork::is_psq(text) {
        (Format::Psq, piskvork::read_psq)
    } else if rif::is_rif(text) {
        (Format::Rif, rif::read)
    } else if contest::is_contest(text) {
        (Format::Contest, contest::read)
    } else if playok::is_playok(text) {
        (Format::PlayOk, playok::read)
    } else if sav::is_sav(text) {
        (Format::Sav, sav::read)
    } else if piskvork::is_rec(text) {
        (Format::Rec, piskvork::read_rec)
    } else if sgf::is_sgf(text) {
        (Format::Sgf, sgf::read)
    } else {
        (Format::Moves, moves::read)
    }
}

/// The encoding that an XML declaration or SGF's `CA` names.
fn declared_encoding(bytes: &[u8], reader: &mut Reader) -> Option<Encoding> {
    let head = decode(&bytes[..bytes.len().min(rif::HEAD_LENGTH)], None).text;
    let labels = match text_format(&head).0 {
        Format::Rif => Vec::from_iter(rif::declared_encoding(&head)),
        // SGF may follow any amount of other text.
        Format::Sgf | Format::Moves => sgf::declared_encodings(bytes),
        _ => return None,
    };
    let label = labels.first()?;
    let Ok(encoding) = label.parse::<Encoding>() else {
        reader.warn_of_file(format!(
            "the encoding {} is unknown, so the text is read as UTF-8",
            excerpt(label)
        ));
        return None;
    };
    if let Some(other) =
        labels.iter().find(|other| other.parse().is_ok_and(|other: Encoding| other != encoding))
    {
        reader.warn_of_file(format!(
            "all games are read as {encoding}, though some declare {}",
            excerpt(other)
        ));
    }
    // The declaration was found as ASCII, so the file cannot be UTF-16, whatever it says.
    Some(encoding.ascii_compatible())
}
