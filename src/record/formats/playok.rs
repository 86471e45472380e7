//! PlayOK's text: tags such as `[Black "name"]`, then numbered moves. The two players' turns
//! alternate, so `white` or `black` takes a turn as a choice of colour, and `--` fills one.

use std::mem;

use super::moves;
use crate::game::{Point, Rule, Side, Size};
use crate::record::error::{Limit, MAX_DEPTH, RecordError, excerpt};
use crate::record::model::{Choice, GameRecord, Info, NodeId, StatedResult};
use crate::record::reader::Reader;
use crate::record::text::{Line, date, fact, numbered_lines};

pub fn is_playok(text: &str) -> bool {
    numbered_lines(text).next().is_some_and(|(_, line)| parse_tag(line).is_some())
}

fn parse_tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix('[')?.strip_suffix(']')?.split_once(char::is_whitespace)?;
    let value = value.trim().strip_prefix('"')?.strip_suffix('"')?;
    name.chars().all(char::is_alphabetic).then_some((name, value))
}

pub fn read(text: &str, reader: &mut Reader) -> Result<(), RecordError> {
    let mut lines = numbered_lines(text).peekable();
    while lines.peek().is_some() {
        let mut draft = Draft::default();
        let mut outcome = Ok(());
        while let Some((number, line)) = lines.next_if(|(_, line)| line.starts_with('[')) {
            outcome = outcome.and_then(|()| draft.read_tag((number, line)));
        }
        while let Some(line) = lines.next_if(|(_, line)| !line.starts_with('[')) {
            outcome = outcome.and_then(|()| draft.read_turns(line));
        }
        let game = outcome.and_then(|()| draft.finish(reader));
        reader.add_game(game)?;
    }
    Ok(())
}

/// Until the end, black stands for the player who began, whatever colour they took.
#[derive(Default)]
struct Draft {
    info: Info,
    other_tags: Vec<String>,
    size: Option<Size>,
    points: Vec<Option<Point>>,
    turns: usize,
    /// After how many moves a colour was taken, and which.
    choices: Vec<(usize, Side)>,
    has_swapped: bool,
    has_closing_result: bool,
}

impl Draft {
    fn read_tag(&mut self, (number, line): Line) -> Result<(), RecordError> {
        let not_a_tag = || RecordError::at_line(number, format!("{} is not a tag", excerpt(line)));
        let (name, value) = parse_tag(line).ok_or_else(not_a_tag)?;
        let known = fact(value).filter(|value| value != "?" && value != "-");
        match &*name.to_ascii_lowercase() {
            "black" => self.info.black = known,
            "white" => self.info.white = known,
            "event" => self.info.event = known,
            "site" => self.info.place = known,
            "round" => self.info.round = known,
            "date" => self.info.date = date(value),
            "result" => self.info.result = parse_result(value),
            "gametype" => {
                let side = value.rsplit(',').next().unwrap_or_default();
                self.size = Some(side.parse().map_err(|error| RecordError::at_line(number, error))?);
            }
            _ => self.other_tags.extend(known.map(|value| format!("{name}: {value}"))),
        }
        Ok(())
    }

    fn read_turns(&mut self, (number, line): Line) -> Result<(), RecordError> {
        for word in line.split_whitespace() {
            if self.turns > 2 * MAX_DEPTH {
                return Err(Limit::Depth.into());
            }
            let colour = Side::BOTH.into_iter().find(|side| word.eq_ignore_ascii_case(&side.to_string()));
            if let Some(colour) = colour {
                self.has_swapped = colour != Side::after_moves(self.turns);
                self.choices.push((self.points.len(), colour));
                self.turns += 1;
            } else if word == "--" {
                self.turns += 1;
            } else if word == "*" || parse_result(word).is_some() {
                self.info.result = self.info.result.or(parse_result(word));
                self.has_closing_result = true;
            } else {
                let before = self.points.len();
                moves::parse_onto(&mut self.points, word)
                    .map_err(|fault| RecordError::at_line(number, fault))?;
                self.turns += self.points.len() - before;
            }
        }
        Ok(())
    }

    fn finish(mut self, reader: &mut Reader) -> Result<GameRecord, RecordError> {
        if self.size.is_none() {
            let problem = "there is no GameType tag, so this is not PlayOK's text (PGN holds no real moves)";
            return Err(RecordError::Invalid(problem.to_owned()));
        }
        if !self.has_closing_result {
            reader.warn("no result follows the moves, so the game may be incomplete");
        }
        if self.has_swapped {
            mem::swap(&mut self.info.black, &mut self.info.white);
            self.info.result =
                self.info.result.map(|result| StatedResult::recorded(result.winner.map(|side| !side)));
        }
        let mut game = reader.new_game(reader.options.rule.or(Some(Rule::Standard)), self.size);
        game.info = self.info;
        let nodes = reader.add_moves(&mut game, &self.points)?;
        reader.count_notes(self.choices.len() + self.other_tags.len())?;
        if !self.other_tags.is_empty() {
            game.tree.notes_mut(NodeId::ROOT).keep_facts(&self.other_tags);
        }
        for (moves, colour) in self.choices {
            game.tree.notes_mut(nodes[moves]).choices.push(Choice::Take(colour));
        }
        Ok(game)
    }
}

fn parse_result(text: &str) -> Option<StatedResult> {
    match text.trim() {
        "1-0" => Some(StatedResult::recorded(Some(Side::Black))),
        "0-1" => Some(StatedResult::recorded(Some(Side::White))),
        "1/2-1/2" => Some(StatedResult::recorded(None)),
        _ => None,
    }
}
