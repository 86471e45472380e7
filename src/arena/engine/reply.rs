//! What an engine's output lines mean.

use std::fmt;

/// A point as an engine wrote it, which may be off any board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coordinates {
    pub x: i64,
    pub y: i64,
}

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply<'a> {
    Ok,
    Points(Vec<Coordinates>),
    Swap,
    Suggest(Coordinates),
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
fn parse_points(text: &str) -> Option<Vec<Coordinates>> {
    let fields = text.split([',', ' ', '\t']).filter(|field| !field.is_empty());
    let numbers: Vec<i64> = fields.map(|field| field.parse().ok()).collect::<Option<_>>()?;
    let (pairs, odd) = numbers.as_chunks();
    let is_pairs = odd.is_empty() && !pairs.is_empty() && text.matches(',').count() >= pairs.len();
    is_pairs.then(|| pairs.iter().map(|&[x, y]| Coordinates { x, y }).collect())
}

/// The last depth and score that an engine mentioned. The protocol fixes no layout for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Thought {
    pub depth: Option<u32>,
    pub score: Option<i32>,
    pub mate: Option<i32>,
}

impl Thought {
    pub fn update(&mut self, remark: &str) {
        let is_separator = |c: char| c.is_whitespace() || "|=:,;()[]".contains(c);
        let words = || remark.split(is_separator).filter(|word| !word.is_empty());
        for (key, value) in words().zip(words().skip(1)) {
            let is_any = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(key));
            if is_any(&["depth", "dep"]) {
                self.depth = value.split(['-', '/']).next().and_then(|n| n.parse().ok()).or(self.depth);
            } else if is_any(&["ev", "eval", "evaluation", "score", "val", "value", "cp"]) {
                self.read_score(value);
            }
        }
    }

    fn read_score(&mut self, text: &str) {
        if let Ok(score) = text.parse() {
            (self.score, self.mate) = (Some(score), None);
        } else if let Ok(distance) = text.replacen(['M', 'm'], "", 1).parse() {
            (self.score, self.mate) = (None, Some(distance));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_coordinates_are_moves() {
        let origin = Reply::Points(vec![Coordinates { x: 0, y: 0 }]);
        assert_eq!([Reply::parse("0,0"), Reply::parse(" 0 , 0 ")], [origin.clone(), origin]);
        for line in ["MESSAGE 3,4", "DEBUG 3,4", "3 4", "3,", "3,4,5", "3,4 nodes", "OKAY"] {
            assert!(matches!(Reply::parse(line), Reply::Remark(_) | Reply::Other), "{line}");
        }
    }

    #[test]
    fn thoughts_are_read_in_several_layouts() {
        for (remark, score, mate) in [
            ("depth 8-14 ev 35 n 120345 pv h8", Some(35), None),
            ("Speed 500K | Depth 8-21 | Eval -M6 | Node 10K", None, Some(-6)),
            ("depth=8, score=+M3", None, Some(3)),
            ("depth: 8/12 score cp -20", Some(-20), None),
        ] {
            let mut thought = Thought { depth: Some(1), score: Some(1), mate: None };
            thought.update(remark);
            assert_eq!(thought, Thought { depth: Some(8), score, mate }, "{remark}");
        }
    }
}
