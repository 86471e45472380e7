//! SGF's brackets: finds the properties on the main line of each game.

use crate::record::RecordError;
use crate::record::error::excerpt;

/// One value of a property. `AB[aa][bb]` gives two.
pub(super) struct Property<'a> {
    pub name: &'a str,
    /// Still escaped.
    raw_value: &'a str,
}

impl Property<'_> {
    /// The value without its escapes, on one line.
    pub fn value(&self) -> String {
        let mut value = String::new();
        let mut chars = self.raw_value.chars();
        while let Some(c) = chars.next() {
            // An escaped line break is a soft one, and vanishes.
            value.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
        }
        crate::record::text::single_line(&value)
    }
}

/// Where the first game starts. The standard allows any text before it.
fn find_start(text: &str) -> Option<usize> {
    let mut brackets = text.match_indices('(').map(|(index, _)| index);
    brackets.find(|&index| text[index + 1..].trim_start().starts_with(';'))
}

pub(in crate::record) fn is_sgf(text: &str) -> bool {
    text.trim_start().starts_with('(') || find_start(text).is_some()
}

pub(super) struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        let start = if text.trim_start().starts_with('(') { 0 } else { find_start(text).unwrap_or(0) };
        Self { text, rest: text[start..].trim_start() }
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// Reads one game tree, showing `visit` the properties of its main line.
    pub fn scan_game(
        &mut self,
        mut visit: impl FnMut(&Property) -> Result<(), String>,
    ) -> Result<(), RecordError> {
        if !self.rest.starts_with('(') {
            return Err(self.unexpected());
        }
        let mut depth = 0_usize;
        // The main line takes the first branch everywhere, so it ends at the first `)`.
        let mut on_main_line = true;
        loop {
            if self.take('(') {
                depth += 1;
            } else if self.take(')') {
                (depth, on_main_line) = (depth - 1, false);
                if depth == 0 {
                    return Ok(());
                }
            } else if !self.take(';') {
                self.scan_property(|property| if on_main_line { visit(property) } else { Ok(()) })?;
            }
        }
    }

    fn scan_property(
        &mut self,
        mut visit: impl FnMut(&Property) -> Result<(), String>,
    ) -> Result<(), RecordError> {
        let after = self.rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let name = normalise_name(&self.rest[..self.rest.len() - after.len()]);
        if name.is_empty() || !after.trim_start().starts_with('[') {
            return Err(self.unexpected());
        }
        self.rest = after.trim_start();
        while let Some(inside) = self.rest.strip_prefix('[') {
            let unclosed = || self.error(format!("the value of {} has no closing ]", excerpt(&name)));
            let end = find_closing_bracket(inside).ok_or_else(unclosed)?;
            visit(&Property { name: &name, raw_value: &inside[..end] }).map_err(|e| self.error(e))?;
            self.rest = inside[end + 1..].trim_start();
        }
        Ok(())
    }

    fn take(&mut self, mark: char) -> bool {
        let after = self.rest.strip_prefix(mark);
        self.rest = after.map_or(self.rest, str::trim_start);
        after.is_some()
    }

    fn unexpected(&self) -> RecordError {
        match self.rest.lines().next() {
            Some(line) => self.error(format!("{} is not SGF", excerpt(line))),
            None => self.error("the file ends before the game's closing )".to_owned()),
        }
    }

    fn error(&self, problem: String) -> RecordError {
        let read = &self.text[..self.text.len() - self.rest.len()];
        let read = if self.is_at_end() { read.trim_end() } else { read };
        RecordError::at_line(read.matches('\n').count() + 1, problem)
    }
}

/// Old files spell `AB` as `AddBlack`, and people type `ab`.
fn normalise_name(name: &str) -> String {
    let capitals: String = name.chars().filter(char::is_ascii_uppercase).collect();
    if name.len() <= 2 || capitals.is_empty() { name.to_ascii_uppercase() } else { capitals }
}

fn find_closing_bracket(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    text.bytes().position(|byte| {
        let closes = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    })
}
