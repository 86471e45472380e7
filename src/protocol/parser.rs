//! Turns lines into commands, gathering those that span several.

use super::block::Block;
use super::heading::{Heading, Skipped, Tail};
use super::words::has_unpaired_quote;
use super::{Command, InputLine, ParseError, YixinCommand};

pub type Parsed = Result<Command, ParseError>;

/// A quotation that never closes must not swallow the rest of the session.
const MAX_QUOTED_LINES: usize = 1000;

/// What the next line belongs to.
#[derive(Default)]
enum State {
    #[default]
    Idle,
    Listing(Block),
    /// Lines up to DONE that nobody needs.
    SkippingList,
    SkippingLine,
    /// Inside quotation marks, where any text may stand. A list follows.
    SkippingQuote {
        lines_left: usize,
    },
}

#[derive(Default)]
pub struct Parser {
    state: State,
}

impl Parser {
    /// Passes on whatever this line completes: nothing, a command, or an error and then a command.
    pub fn feed(&mut self, line: &InputLine, mut emit: impl FnMut(Parsed)) {
        self.state = match std::mem::take(&mut self.state) {
            State::Idle => begin(Heading::parse(line), &mut emit),
            State::Listing(block) => continue_list(Some(block), line, &mut emit),
            State::SkippingList => continue_list(None, line, &mut emit),
            State::SkippingLine => State::Idle,
            State::SkippingQuote { lines_left } if lines_left == 0 || has_unpaired_quote(&line.text) => {
                State::SkippingList
            }
            State::SkippingQuote { lines_left } => State::SkippingQuote { lines_left: lines_left - 1 },
        };
    }
}

fn begin(heading: Result<Heading, ParseError>, emit: &mut impl FnMut(Parsed)) -> State {
    match heading {
        Ok(Heading::Whole(command)) => emit(Ok(command)),
        Ok(Heading::Opens(listing)) => return State::Listing(Block::new(listing)),
        Ok(Heading::Skipped(skipped)) => return begin_skipping(skipped, emit),
        Err(error) => emit(Err(error)),
    }
    State::Idle
}

fn begin_skipping(skipped: Skipped, emit: &mut impl FnMut(Parsed)) -> State {
    if let Some(feature) = skipped.missing {
        emit(Ok(Command::Yixin(YixinCommand::Unsupported(feature))));
    }
    match skipped.tail {
        Tail::Nothing => State::Idle,
        Tail::Path => State::SkippingLine,
        Tail::List => State::SkippingList,
        Tail::QuoteAndList => State::SkippingQuote { lines_left: MAX_QUOTED_LINES },
    }
}

/// Reads a line of a list, which is skipped if there is no block to keep it.
fn continue_list(block: Option<Block>, line: &InputLine, emit: &mut impl FnMut(Parsed)) -> State {
    if line.text.eq_ignore_ascii_case("DONE") {
        block.map(Block::finish).into_iter().for_each(emit);
        return State::Idle;
    }
    let block = match Heading::parse(line) {
        Err(_) => block.and_then(|block| block.add(line).map_err(|error| emit(Err(error))).ok()),
        Ok(Heading::Whole(command @ (Command::Info(_) | Command::Stop | Command::End))) => {
            emit(Ok(command));
            block
        }
        heading => {
            block.into_iter().for_each(|block| emit(Err(block.abandon())));
            return begin(heading, emit);
        }
    };
    block.map_or(State::SkippingList, State::Listing)
}
