//! The first line of a command.

use super::block::Listing;
use super::opening::{extension, soosorv};
use super::words::{Excerpt, has_unpaired_quote, parse_number, parse_numbers, split_word};
use super::yixin::{Feature, YixinCommand};
use super::{Command, Coord, InputLine, ParseError, Setting};
use crate::game::Size;

pub enum Heading {
    Whole(Command),
    /// Lines follow, up to DONE.
    Opens(Listing),
    Skipped(Skipped),
}

impl Heading {
    pub fn parse(line: &InputLine) -> Result<Self, ParseError> {
        let (word, rest) = split_word(&line.text);
        let coord = |command| {
            let [x, y] = parse_numbers(rest).ok_or_else(|| ParseError::malformed(command, "x,y", rest))?;
            Ok::<_, ParseError>(Coord { x, y })
        };
        Ok(Self::Whole(match word.as_str() {
            "INFO" if line.is_too_long => {
                Command::Info(Setting::Invalid(format!("ignored INFO: {}", ParseError::LineTooLong)))
            }
            _ if line.is_too_long => return Err(ParseError::LineTooLong),
            "START" => Command::Start(parse_start(rest)?),
            "RECTSTART" => Command::Start(parse_rectangle(rest)?),
            "RESTART" => Command::Restart,
            "BEGIN" => Command::Begin,
            "TURN" => Command::Turn(coord("TURN")?),
            "BOARD" => return Ok(Self::Opens(Listing::Board)),
            "SWAP2BOARD" => return Ok(Self::Opens(Listing::Swap2)),
            "OPENING" => parse_opening(rest)?,
            "TAKEBACK" => Command::Takeback(coord("TAKEBACK")?),
            "PLAY" => Command::Play(coord("PLAY")?),
            "INFO" => Command::Info(Setting::parse(rest)),
            "ABOUT" => Command::About,
            "STOP" | "YXSTOP" => Command::Stop,
            "END" => Command::End,
            _ => {
                let heading = parse_yixin(&word, rest)?;
                return heading.ok_or_else(|| ParseError::Unknown(Excerpt::of(&line.text)));
            }
        }))
    }
}

/// Yixin-Board sends both sides, columns first, although its points are rows first.
fn parse_start(text: &str) -> Result<Size, ParseError> {
    let sides = parse_numbers(text).or_else(|| parse_numbers(text).map(|[side]| [side, side]));
    let [columns, rows] = sides.ok_or_else(|| ParseError::malformed("START", "a board size", text))?;
    Ok(Size::new(rows, columns)?)
}

fn parse_opening(text: &str) -> Result<Command, ParseError> {
    let (rule, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let malformed = || ParseError::malformed("OPENING", extension::ACTIONS, rest);
    Ok(Command::Opening(rule.parse()?, extension::parse_actions(rest).ok_or_else(malformed)?))
}

fn parse_rectangle(text: &str) -> Result<Size, ParseError> {
    let [width, height] =
        parse_numbers(text).ok_or_else(|| ParseError::malformed("RECTSTART", "width,height", text))?;
    Ok(Size::new(width, height)?)
}

/// A command that is read to its end and not carried out.
pub struct Skipped {
    /// `None` for what Yixin-Board sends of its own accord, which deserves no remark.
    pub missing: Option<Feature>,
    pub tail: Tail,
}

/// What follows a skipped command's first line.
pub enum Tail {
    Nothing,
    Path,
    List,
    QuoteAndList,
}

/// Reads a line that starts with `word`, in upper case, if that is one of Yixin-Board's.
fn parse_yixin(word: &str, rest: &str) -> Result<Option<Heading>, ParseError> {
    let Some(name) = word.strip_prefix("YX") else { return Ok(None) };
    let soosorv = |step| Ok(Some(Heading::Opens(Listing::Soosorv(step))));
    // A bad count is refused with the list that follows it.
    let count = || rest.parse().unwrap_or(0);
    let command = match name {
        "SOOSORVSTEP1" => YixinCommand::Soosorv(soosorv::Step::Pattern, Vec::new()),
        "SOOSORVSTEP2" => return soosorv(soosorv::Step::FirstSwap),
        "SOOSORVSTEP3" => return soosorv(soosorv::Step::FourthMove),
        "SOOSORVSTEP4" => return soosorv(soosorv::Step::SecondSwap { count: count() }),
        "SOOSORVSTEP5" => return soosorv(soosorv::Step::Offers { count: count() }),
        "SOOSORVSTEP6" => return soosorv(soosorv::Step::Keep),
        "BOARD" => return Ok(Some(Heading::Opens(Listing::YixinBoard))),
        "BLOCK" => return Ok(Some(Heading::Opens(Listing::Block))),
        "BLOCKUNDO" => return Ok(Some(Heading::Opens(Listing::Unblock))),
        "BLOCKRESET" => YixinCommand::UnblockAll,
        "SHOWINFO" => YixinCommand::ShowInfo,
        "SHOWFORBID" => YixinCommand::ShowForbidden,
        "HASHCLEAR" => YixinCommand::ClearHash,
        "SHOWHASHUSAGE" => YixinCommand::ShowHashUsage,
        "NBEST" => YixinCommand::Best(parse_line_count(rest)?),
        "SEARCHDEFEND" => YixinCommand::Defend,
        "BALANCEONE" => YixinCommand::Balance { moves: 1, target: parse_target("YXBALANCEONE", rest)? },
        "BALANCETWO" => YixinCommand::Balance { moves: 2, target: parse_target("YXBALANCETWO", rest)? },
        "SWAP2STEP1" => YixinCommand::Swap2 { stones: 0 },
        "SWAP2STEP2" => YixinCommand::Swap2 { stones: 3 },
        "SWAP2STEP3" => YixinCommand::Swap2 { stones: 5 },
        _ => return Ok(parse_skipped(name, rest).map(Heading::Skipped)),
    };
    Ok(Some(Heading::Whole(Command::Yixin(command))))
}

/// Yixin-Board passes on any number that is typed, and expects a move in return.
fn parse_line_count(text: &str) -> Result<usize, ParseError> {
    let count = parse_number(text).ok_or_else(|| ParseError::malformed("YXNBEST", "a count", text))?;
    Ok(count.clamp(1, Size::MAX_AREA as i64) as usize)
}

fn parse_target(command: &'static str, text: &str) -> Result<i32, ParseError> {
    let target = if text.is_empty() { Some(0) } else { parse_number(text) };
    let target = target.ok_or_else(|| ParseError::malformed(command, "a score", text))?;
    Ok(target.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}

fn parse_skipped(name: &str, rest: &str) -> Option<Skipped> {
    let (missing, tail) = match name {
        "DRAW" | "RESIGN" | "PRINTFEATURE" | "BLOCKPATHRESET" => (None, Tail::Nothing),
        "FORBID" => (Some(Feature::EditedFouls), Tail::Nothing),
        "BLOCKPATH" | "BLOCKPATHUNDO" => (Some(Feature::BlockedPaths), Tail::List),
        "HASHDUMP" | "HASHLOAD" => (Some(Feature::HashFiles), Tail::Path),
        "DBCHECK" | "DBFIX" | "SAVEDATABASE" => (Some(Feature::Database), Tail::Nothing),
        "SETDATABASE" | "DBTOTXT" | "DBTOTXTALL" | "DBTOPOS" | "TXTTODB" | "LIBTODB" | "DBMERGE"
        | "DBSPLIT" => (Some(Feature::Database), Tail::Path),
        "EDITTEXTDATABASE" if has_unpaired_quote(rest) => (Some(Feature::Database), Tail::QuoteAndList),
        _ if name.starts_with("QUERYDATABASE") => (None, Tail::List),
        _ if name.contains("DATABASE") => (Some(Feature::Database), Tail::List),
        _ => return None,
    };
    Some(Skipped { missing, tail })
}
