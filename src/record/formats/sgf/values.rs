//! How points, marks, rules, results and choices are spelled in SGF, for reading and for writing.

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use crate::game::{Point, Rule, Side, Size};
use crate::record::model::{Choice, Mark, Shape, StatedResult};
use crate::round::Reason;

/// Our own properties, for what FF[4] has none.
pub(super) const CHOICES: &str = "XC";
pub(super) const DETAILS: &str = "XD";
pub(super) const OPENING_RULE: &str = "XO";
pub(super) const REASON: &str = "XR";
pub(super) const START: &str = "XS";

pub(super) const MARKS: [(Mark, &str, &str); 6] = [
    (Mark::Good, "TE", "1"),
    (Mark::VeryGood, "TE", "2"),
    (Mark::Bad, "BM", "1"),
    (Mark::VeryBad, "BM", "2"),
    (Mark::Interesting, "IT", ""),
    (Mark::Dubious, "DO", ""),
];

pub(super) const SHAPES: [(Shape, &str); 4] =
    [(Shape::Circle, "CR"), (Shape::Square, "SQ"), (Shape::Triangle, "TR"), (Shape::Cross, "MA")];

/// Turns `aa` into a point and back.
#[derive(Clone, Copy)]
pub(super) struct Coordinates {
    pub size: Size,
    /// Fivefold 0.1.0 wrote `aa` for the bottom left. Everyone else means the top left.
    pub rows_from_bottom: bool,
}

impl Coordinates {
    pub fn point(self, text: &str) -> Result<Point, String> {
        let &[column @ (b'a'..=b'z' | b'A'..=b'Z'), row @ (b'a'..=b'z' | b'A'..=b'Z')] =
            text.trim().as_bytes()
        else {
            return Err("that is not a point such as \"hh\"".to_owned());
        };
        let [x, row] = [column, row].map(|letter| i64::from(letter.to_ascii_lowercase() - b'a'));
        let y = if self.rows_from_bottom { row } else { i64::from(self.size.height()) - 1 - row };
        self.size.point(x, y).ok_or_else(|| format!("that is off the {} board", self.size))
    }

    /// One point, or a rectangle given by its corners, `aa:cc`.
    pub fn points(self, text: &str) -> Result<Vec<Point>, String> {
        let (first, last) = text.split_once(':').unwrap_or((text, text));
        let (first, last) = (self.point(first)?, self.point(last)?);
        let span = |a: u8, b: u8| i64::from(a.min(b))..=i64::from(a.max(b));
        let column = |x| span(first.y(), last.y()).filter_map(move |y| Point::new(x, y));
        Ok(span(first.x(), last.x()).flat_map(column).collect())
    }

    /// The point of a move, or `None` for a pass.
    pub fn move_point(self, text: &str) -> Result<Option<Point>, String> {
        let text = text.trim();
        let is_old_pass = text.eq_ignore_ascii_case("tt") && self.point(text).is_err();
        let is_pass = text.is_empty() || is_old_pass || text.eq_ignore_ascii_case("pass");
        if is_pass { Ok(None) } else { self.point(text).map(Some) }
    }
}

pub(super) fn point_text(point: Point, size: Size) -> String {
    String::from_iter([point.x(), size.height() - 1 - point.y()].map(|number| char::from(b'a' + number)))
}

pub(super) fn side_text(side: Side) -> &'static str {
    ["B", "W"][side.index()]
}

pub(super) fn parse_side(text: &str) -> Option<Side> {
    match text.trim() {
        "B" | "b" | "1" => Some(Side::Black),
        "W" | "w" | "2" => Some(Side::White),
        _ => None,
    }
}

/// A rule's name or number, or KataGomo's list of settings if they add nothing to the basic rule.
pub(super) fn parse_rule(text: &str) -> Option<Rule> {
    let text = text.trim().to_ascii_lowercase();
    match text.strip_prefix("basicrule") {
        Some(settings) => Rule::ALL.into_iter().find(|rule| {
            let rest = settings.strip_prefix(rule.name());
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with("vcnrulenovc"))
        }),
        None => text.parse().ok(),
    }
}

/// Whether `RU` names one of renju's opening rules in place of the game's.
pub(super) fn is_renju_opening_rule(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    ["rif", "yamaguchi", "soosorv", "soosyrv", "taraguchi", "tarannikov"]
        .iter()
        .any(|name| text.starts_with(name))
}

pub(super) fn parse_result(text: &str) -> Option<StatedResult> {
    let text = text.trim().to_ascii_lowercase();
    if matches!(&*text, "0" | "draw") {
        return Some(StatedResult::recorded(None));
    }
    let (winner, how) = text.split_once('+').unwrap_or((&text, ""));
    let winner = Side::BOTH.into_iter().find(|&side| winner.eq_ignore_ascii_case(side_text(side)))?;
    let reason = match how {
        "r" | "resign" => Reason::Resignation,
        "t" | "time" => Reason::Time,
        "f" | "forfeit" => Reason::Abandoned,
        _ => Reason::Recorded,
    };
    Some(StatedResult { winner: Some(winner), reason })
}

pub(super) fn result_text(result: StatedResult) -> String {
    let how = match result.reason {
        Reason::Resignation => "R",
        Reason::Time => "T",
        Reason::Abandoned => "F",
        reason if reason.is_forfeit() => "F",
        _ => "",
    };
    result.winner.map_or("0".to_owned(), |winner| format!("{}+{how}", side_text(winner)))
}

pub(super) fn parse_reason(text: &str) -> Option<Reason> {
    Reason::deserialize(StrDeserializer::<Error>::new(text)).ok()
}

pub(super) fn parse_choice(text: &str, coordinates: Coordinates) -> Option<Choice> {
    let mut words = text.split_whitespace();
    match words.next()? {
        "swap" => Some(Choice::Swap),
        "stay" => Some(Choice::Stay),
        "detour" => Some(Choice::Detour),
        "take" => parse_side(words.next()?).map(Choice::Take),
        "count" => words.next()?.parse().ok().map(Choice::Count),
        "offers" => words.map(|word| coordinates.point(word).ok()).collect::<Option<_>>().map(Choice::Offers),
        _ => None,
    }
}

pub(super) fn choice_text(choice: &Choice, size: Size) -> String {
    match choice {
        Choice::Swap => "swap".to_owned(),
        Choice::Stay => "stay".to_owned(),
        Choice::Detour => "detour".to_owned(),
        Choice::Take(side) => format!("take {}", side_text(*side)),
        Choice::Count(count) => format!("count {count}"),
        Choice::Offers(points) => {
            points.iter().fold("offers".to_owned(), |text, &point| text + " " + &point_text(point, size))
        }
    }
}
