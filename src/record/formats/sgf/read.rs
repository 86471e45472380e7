//! Follows SGF's branches, and builds a game from each tree.

use super::node::Builder;
use super::syntax::{Scanner, Token};
use crate::record::error::{Limit, MAX_DEPTH, MAX_NOTES, RecordError, excerpt};
use crate::record::model::GameRecord;
use crate::record::reader::Reader;

pub fn read(text: &str, reader: &mut Reader) -> Result<(), RecordError> {
    let mut scanner = Scanner::new(text, reader.failed_encoding.is_some());
    scanner.skip_to_game();
    while !scanner.is_at_end() {
        match read_game(&mut scanner, reader) {
            Ok(game) => reader.add_game(game)?,
            // With the brackets broken, there is no telling where the next game starts.
            Err(fault) => {
                if !scanner.is_at_end() {
                    reader.warn_of_file(format!("nothing after line {} could be read", scanner.line));
                }
                return reader.add_game(Err(fault));
            }
        }
        let line = scanner.line;
        let between = scanner.skip_to_game().trim();
        if !between.is_empty() {
            reader.warn_of_file(format!("after line {line}, {} is outside any game", excerpt(between)));
        }
    }
    Ok(())
}

/// The outer error is one of syntax or a limit. After the inner one, the next game can be read.
fn read_game(
    scanner: &mut Scanner,
    reader: &mut Reader,
) -> Result<Result<GameRecord, RecordError>, RecordError> {
    let mut builder = Builder::new(reader);
    let mut first_fault = None;
    // Where each branch that is still open set out from.
    let mut forks = Vec::new();
    let mut values = Vec::new();
    let mut is_in_node = false;
    loop {
        let token = scanner.next_token()?;
        if let Token::Value(value) = token {
            if values.len() == MAX_NOTES {
                return Err(Limit::Notes.into());
            }
            values.push(value);
            is_in_node = true;
            continue;
        }
        if is_in_node && first_fault.is_none() {
            first_fault = builder.add_node(&values).err();
            if let Some(RecordError::Limit(limit)) = first_fault {
                return Err(limit.into());
            }
        }
        values.clear();
        is_in_node = matches!(token, Token::Node);
        match token {
            Token::Open if forks.len() > MAX_DEPTH => return Err(Limit::Depth.into()),
            Token::Open => {
                builder.has_branched |= !forks.is_empty();
                forks.push(builder.place);
            }
            Token::Close => match forks.pop() {
                Some(fork) if !forks.is_empty() => builder.place = fork,
                _ => return Ok(first_fault.map_or_else(|| builder.finish(), Err)),
            },
            _ => {}
        }
    }
}
