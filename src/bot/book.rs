//! Plays from an opening book.

use crate::analysis::book::{Book, BookMove};
use crate::game::{Point, Position};
use crate::search::{Line, Report, Request};

/// A generous guess at the memory that a book takes for each of its positions and games.
const BYTES_PER_ENTRY: u64 = 256;

pub fn memory_bytes(book: &Book) -> u64 {
    let totals = book.totals();
    (totals.positions + totals.games) as u64 * BYTES_PER_ENTRY
}

/// Why the book is of no use in this kind of game, if it is not.
pub fn mismatch(book: &Book, position: &Position) -> Option<String> {
    let (rule, size) = (book.rule(), book.size());
    ((rule, size) != (position.rule, position.size()))
        .then(|| format!("the book is for {rule} on {size}, so it is not used in this game"))
}

/// The book's move if it has one, or else that of a search which leaves out the book's proven losses.
/// Like `search`, it gives a line that starts with the move, and a report.
pub fn choose(
    book: &Book,
    request: &Request,
    search: impl FnOnce(&Request) -> (Vec<Point>, Report),
) -> (Vec<Point>, Report) {
    let advice = book.advise(request.position);
    let mut known = book.moves(request.position);
    known.retain(|entry| !request.excluded.contains(&entry.point));
    if let Some(entry) = known.iter().find(|entry| Some(entry.point) == advice.play) {
        return played(entry);
    }
    let excluded = [request.excluded, &advice.avoid].concat();
    let (line, report) = search(&Request { excluded: &excluded, ..request.clone() });
    // If the other moves lose too, and sooner, the book has the longest defence.
    let found = report.lines.first().map(|line| line.score);
    let longest_defence = known.iter().find(|entry| advice.avoid.contains(&entry.point));
    match longest_defence {
        Some(entry) if line.is_empty() || found.is_some_and(|score| entry.score > Some(score)) => {
            played(entry)
        }
        _ => (line, report),
    }
}

fn played(entry: &BookMove) -> (Vec<Point>, Report) {
    let line = entry.score.map(|score| Line { score, moves: vec![entry.point] });
    (vec![entry.point], Report { lines: line.into_iter().collect(), ..Report::default() })
}
