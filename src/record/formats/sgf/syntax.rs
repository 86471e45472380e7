//! SGF's brackets: cuts text into the starts and ends of branches, nodes and properties.

use std::borrow::Cow;

use crate::record::error::{RecordError, excerpt};

pub(super) enum Token<'a> {
    Open,
    Close,
    Node,
    Value(Value<'a>),
}

/// One value of a property. `AB[aa][bb]` gives two.
pub(super) struct Value<'a> {
    pub name: Cow<'a, str>,
    escaped: &'a str,
    pub line: usize,
}

impl<'a> Value<'a> {
    pub fn text(&self) -> Cow<'a, str> {
        if !self.escaped.contains('\\') {
            return self.escaped.into();
        }
        let mut text = String::new();
        let mut chars = self.escaped.chars();
        while let Some(c) = chars.next() {
            // An escaped line break is a soft one, and vanishes.
            text.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
        }
        text.into()
    }
}

pub fn is_sgf(text: &str) -> bool {
    // A binary file can hold `(;` by chance, but has control characters before it.
    let is_text = |before: &str| !before.contains(|c: char| c.is_control() && !c.is_whitespace());
    find_game(text).is_some_and(|start| is_text(&text[..start]))
}

/// Where the next game starts. The standard allows any text before it.
fn find_game(text: &str) -> Option<usize> {
    let starts_game = |inside: &str| match inside.trim_start().strip_prefix(';') {
        Some(node) => node.trim_start().is_empty() || starts_token(node),
        None => starts_property(inside.trim_start()),
    };
    text.match_indices('(').map(|(index, _)| index).find(|&index| starts_game(&text[index + 1..]))
}

fn starts_token(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with(['(', ')', ';', '[']) || starts_property(text)
}

fn starts_property(text: &str) -> bool {
    let (name, rest) = split_name(text);
    !name.is_empty() && rest.starts_with('[')
}

fn split_name(text: &str) -> (&str, &str) {
    let (name, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    (name, rest.trim_start())
}

/// The values of `CA`, which must be found before the text can be decoded.
pub fn declared_encodings(bytes: &[u8]) -> Vec<String> {
    const LONGEST_LABEL: usize = 24;
    const MOST_LABELS: usize = 8;
    let mut labels = Vec::new();
    for (index, window) in bytes.windows(4).enumerate() {
        let follows_token = matches!(window[0], b';' | b']' | b'(') || window[0].is_ascii_whitespace();
        if window[3] != b'[' || !window[1..3].eq_ignore_ascii_case(b"CA") || !follows_token {
            continue;
        }
        let rest = &bytes[index + 4..];
        let Some(length) = rest.iter().take(LONGEST_LABEL).position(|&byte| byte == b']') else { continue };
        let label = String::from_utf8_lossy(rest[..length].trim_ascii()).into_owned();
        // In a comment, the closing bracket would be escaped.
        if !label.is_empty()
            && !label.ends_with('\\')
            && labels.len() < MOST_LABELS
            && !labels.contains(&label)
        {
            labels.push(label);
        }
    }
    labels
}

pub(super) struct Scanner<'a> {
    rest: &'a str,
    /// The line on which `rest` starts.
    pub line: usize,
    /// The property whose values are being read.
    name: Option<Cow<'a, str>>,
    is_misdecoded: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, is_misdecoded: bool) -> Self {
        Self { rest: text, line: 1, name: None, is_misdecoded }
    }

    /// Skips to the next game, or to the end, and gives the text in between.
    pub fn skip_to_game(&mut self) -> &'a str {
        self.advance(find_game(self.rest).unwrap_or(self.rest.len()))
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn next_token(&mut self) -> Result<Token<'a>, RecordError> {
        let trimmed = self.rest.trim_start();
        if trimmed.is_empty() {
            self.rest = trimmed;
            return Err(RecordError::at_line(self.line, "the file ends before the game's closing )"));
        }
        self.advance(self.rest.len() - trimmed.len());
        let token = match trimmed.as_bytes()[0] {
            b'(' => Token::Open,
            b')' => Token::Close,
            b';' => Token::Node,
            _ => return self.next_value().map(Token::Value),
        };
        self.name = None;
        self.advance(1);
        Ok(token)
    }

    fn next_value(&mut self) -> Result<Value<'a>, RecordError> {
        let (name, rest) = split_name(self.rest);
        if !name.is_empty() {
            self.name = Some(normalise_name(name));
        }
        let line = self.line;
        let (Some(name), Some(inside)) = (self.name.clone(), rest.strip_prefix('[')) else {
            let culprit = excerpt(self.rest.lines().next().unwrap_or_default());
            return Err(RecordError::at_line(line, format!("{culprit} is not SGF")));
        };
        let Some(end) = self.find_closing_bracket(inside) else {
            return Err(RecordError::at_line(
                line,
                format!("the value of {} has no closing ]", excerpt(&name)),
            ));
        };
        self.advance(self.rest.len() - inside.len() + end + 1);
        Ok(Value { name, escaped: &inside[..end], line })
    }

    fn find_closing_bracket(&self, text: &str) -> Option<usize> {
        let bytes = text.as_bytes();
        let mut is_escaped = false;
        for (index, &byte) in bytes.iter().enumerate() {
            if byte == b']' {
                // In GBK and Shift_JIS the second byte of a character can be `]` or `\`. Where such
                // text was not decoded, only what follows shows whether the value ends.
                let before = index.checked_sub(if is_escaped { 2 } else { 1 });
                let is_doubtful =
                    self.is_misdecoded && before.is_some_and(|before| !bytes[before].is_ascii());
                if if is_doubtful { starts_token(&text[index + 1..]) } else { !is_escaped } {
                    return Some(index);
                }
            }
            is_escaped = byte == b'\\' && !is_escaped;
        }
        None
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(length);
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        passed
    }
}

/// Old files spell `AB` as `AddBlack`, and people type `ab`. Each value carries a copy of its name,
/// so an absurdly long one is cut.
fn normalise_name(name: &str) -> Cow<'_, str> {
    let name = &name[..name.len().min(32)];
    if name.bytes().all(|letter| letter.is_ascii_uppercase()) {
        return name.into();
    }
    let capitals: String = name.chars().filter(char::is_ascii_uppercase).collect();
    if name.len() <= 2 || capitals.is_empty() { name.to_ascii_uppercase() } else { capitals }.into()
}
