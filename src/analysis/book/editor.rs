//! Changes a book. Whatever it learns is on the disk before the call returns.

use std::fs::File;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::import::{Intake, entries_of};
use super::journal::{self, BookError, End, Entry, Finding};
use super::lookup::Book;
use super::values::{back_up, next_search};
use crate::game::{Point, Rule, Size};
use crate::record::GameRecord;
use crate::search::{Handle, Limits, Request, Searcher};

/// The one writer of a book's file.
pub struct Editor {
    book: Book,
    file: File,
    end: End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    Searched,
    /// Nothing is left to search: the position is proven.
    Settled,
    /// The search was stopped, and is not kept.
    Stopped,
}

impl Editor {
    /// Starts an empty book, unless there is a file at `path`.
    pub fn create(path: &Path, rule: Rule, size: Size) -> Result<Self, BookError> {
        journal::create(path, rule, size)?;
        Self::open(path)
    }

    pub fn open(path: &Path) -> Result<Self, BookError> {
        let file = journal::claim(path)?;
        let (book, end) = Book::read(&file)?;
        Ok(Self { book, file, end })
    }

    pub fn book(&self) -> &Book {
        &self.book
    }

    /// Takes the first `game_moves` moves of each game, and every line of each record with variations.
    pub fn add(&mut self, records: &[GameRecord], game_moves: usize) -> Result<Intake, BookError> {
        let (mut intake, mut entries, mut new_ids) = (Intake::default(), Vec::new(), FxHashSet::default());
        for record in records {
            for entry in entries_of(record, (self.book.rule(), self.book.size()), game_moves, &mut intake) {
                let (is_new, count) = match &entry {
                    Entry::Game { id, .. } => {
                        (!self.book.game_ids.contains(id) && new_ids.insert(id.clone()), &mut intake.games)
                    }
                    Entry::Line { moves } | Entry::Search { moves, .. } => {
                        (!self.book.positions.has_line(moves), &mut intake.lines)
                    }
                };
                if is_new {
                    *count += 1;
                    entries.push(entry);
                } else {
                    intake.repeats += 1;
                }
            }
        }
        journal::append(&self.file, &mut self.end, &entries)?;
        for entry in &entries {
            self.book.learn(entry);
        }
        self.book.back_up_all();
        Ok(intake)
    }

    /// Makes the one search that the book most needs at or below the position after `from`, which
    /// must be the moves of an unfinished game.
    pub fn grow(
        &mut self,
        from: &[Point],
        searcher: &mut Searcher,
        limits: Limits,
        handle: &Handle,
    ) -> Result<Growth, BookError> {
        let positions = &self.book.positions;
        let moves = match positions.find(&positions.position_after(from)) {
            None => from.to_vec(),
            Some(top) => match next_search(positions, top) {
                Some(id) => positions.moves_to(id),
                None => return Ok(Growth::Settled),
            },
        };
        let position = positions.position_after(&moves);
        let valued =
            self.book.moves(&position).into_iter().filter(|known| known.score.is_some() && !moves.is_empty());
        let excluded: Vec<Point> = valued.map(|known| known.point).collect();
        let request = Request {
            recent: &moves,
            excluded: &excluded,
            handle: handle.clone(),
            ..Request::new(&position, limits)
        };
        let report = searcher.search(&request, &mut |_| {});
        if handle.is_stopped() {
            return Ok(Growth::Stopped);
        }
        let best = report.lines.first().map(|line| Finding { point: line.moves[0], score: line.score });
        let entry = [Entry::Search { moves, best }];
        journal::append(&self.file, &mut self.end, &entry)?;
        let changed = self.book.learn(&entry[0]);
        back_up(&mut self.book.positions, changed);
        Ok(Growth::Searched)
    }
}
