//! What an engine's output lines mean.

use crate::arena::played::{Score, Thought};
use crate::protocol::Coord;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply<'a> {
    Ok,
    Points(Vec<Coord>),
    Swap,
    Suggest(Coord),
    /// `MESSAGE` or `DEBUG`.
    Remark(&'a str),
    Error,
    Unknown,
    Other,
}

impl<'a> Reply<'a> {
    pub fn parse(line: &'a str) -> Self {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (word, rest) = line.split_at(line.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(line.len()));
        match word.to_ascii_uppercase().as_str() {
            "" => parse_points(line).map_or(Self::Other, Self::Points),
            "OK" => Self::Ok,
            "SWAP" if rest.is_empty() => Self::Swap,
            "SUGGEST" => parse_points(rest).map_or(Self::Other, |points| Self::Suggest(points[0])),
            "MESSAGE" | "DEBUG" => Self::Remark(rest),
            "ERROR" => Self::Error,
            "UNKNOWN" => Self::Unknown,
            _ => Self::Other,
        }
    }
}

/// Reads `x,y`, once or more.
fn parse_points(text: &str) -> Option<Vec<Coord>> {
    let fields = text.split([',', ' ', '\t']).filter(|field| !field.is_empty());
    let numbers: Vec<i64> = fields.map(|field| field.parse().ok()).collect::<Option<_>>()?;
    let (pairs, odd) = numbers.as_chunks();
    let is_pairs = odd.is_empty() && !pairs.is_empty() && text.matches(',').count() >= pairs.len();
    is_pairs.then(|| pairs.iter().map(|&[x, y]| Coord { x, y }).collect())
}

/// Notes any depth and score in a remark. The protocol fixes no layout for them.
pub fn read_thought(remark: &str, thought: &mut Thought) {
    let is_separator = |c: char| c.is_whitespace() || "|=:,;()[]".contains(c);
    let words = || remark.split(is_separator).filter(|word| !word.is_empty());
    for (key, value) in words().zip(words().skip(1)) {
        let is_any = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(key));
        if is_any(&["depth", "dep"]) {
            thought.depth = value.split(['-', '/']).next().and_then(|n| n.parse().ok()).or(thought.depth);
        } else if is_any(&["ev", "eval", "evaluation", "score", "val", "value", "cp"]) {
            if let Some(score) = value.trim_end_matches('%').parse().ok().filter(|n: &f64| n.is_finite()) {
                (thought.score, thought.mate) = (Some(Score(score)), None);
            } else if let Some(distance) = parse_mate(value) {
                (thought.score, thought.mate) = (None, Some(distance));
            }
        }
    }
}

/// Reads `+M5` and `-M6`, or AlphaGomoku's `W5` and `L6`.
fn parse_mate(text: &str) -> Option<i32> {
    let (sign, distance) = text.split_once(char::is_alphabetic)?;
    let distance: i16 = distance.parse().ok()?;
    match (sign, text[sign.len()..].chars().next()?.to_ascii_uppercase()) {
        ("" | "+", 'M' | 'W') => Some(distance.into()),
        ("-", 'M') | ("", 'L') => Some(-i32::from(distance)),
        _ => None,
    }
}

/// The start of an engine's line, safe to show on a terminal.
pub fn excerpt(line: &str) -> String {
    line.chars().take(200).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_coordinates_are_moves() {
        let origin = Reply::Points(vec![Coord { x: 0, y: 0 }]);
        assert_eq!([Reply::parse("0,0"), Reply::parse(" 0 , 0 ")], [origin.clone(), origin]);
        for line in ["MESSAGE 3,4", "DEBUG 3,4", "3 4", "3,", "3,4,5", "3,4 nodes", "OKAY"] {
            assert!(matches!(Reply::parse(line), Reply::Remark(_) | Reply::Other), "{line}");
        }
    }

    #[test]
    fn thoughts_are_read_in_several_layouts() {
        for (remark, score, mate) in [
            ("depth 8-14 ev 35 n 120345 pv h8", Some(35.0), None),
            ("Speed 500K | Depth 8-21 | Eval -M6 | Node 10K", None, Some(-6)),
            ("depth=8, score=+M3", None, Some(3)),
            ("depth: 8/12 score cp -20", Some(-20.0), None),
            ("depth 8-12 ev 54.3 n 1234", Some(54.3), None),
            ("depth 8-12 ev W5", None, Some(5)),
            ("depth 8-12 ev L4", None, Some(-4)),
            ("depth 8 ev NaN", Some(1.0), None),
        ] {
            let mut thought = Thought { depth: Some(1), score: Some(Score(1.0)), mate: None };
            read_thought(remark, &mut thought);
            assert_eq!(thought, Thought { depth: Some(8), score: score.map(Score), mate }, "{remark}");
        }
    }
}
