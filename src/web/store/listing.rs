//! The list of entries: its pages, filters and search.

use rusqlite::{Connection, params, params_from_iter};

use super::database::{Database, from_json, to_json};
use crate::web::limits;
use crate::web::viewer::PersonId;
use crate::web::wire::{Code, EntryKind, ListQuery, Listing, Refusal, ResultFilter, Summary};

/// Which entries a list draws on.
#[derive(Clone, Copy)]
pub enum Shelf {
    Everything,
    /// What a person owns or has played in.
    Own(PersonId),
    /// Their public games with others.
    Public(PersonId),
}

impl Shelf {
    fn condition(self) -> String {
        // The plus keeps SQLite from walking everybody's entries in the order of their age.
        match self {
            Self::Everything => "listed = 1".to_owned(),
            Self::Own(PersonId(id)) => format!(
                "+listed = 1 AND entry IN
                 (SELECT number FROM entries WHERE owner = {id} UNION SELECT entry FROM seats WHERE person = {id})"
            ),
            Self::Public(PersonId(id)) => format!(
                "+listed = 1 AND entry IN
                 (SELECT entry FROM seats JOIN tables USING (entry) WHERE person = {id} AND is_public)"
            ),
        }
    }
}

impl Database {
    pub fn list(&self, shelf: Shelf, query: &ListQuery) -> Result<Listing, Refusal> {
        let (filter, values) = filter_of(shelf, query)?;
        let (page, page_size) = (query.page.unwrap_or(0), limits::PAGE_SIZE);
        let skipped = u64::from(page) * u64::from(page_size);
        let mut select = self.connection.prepare(&format!(
            "SELECT updated, entry FROM summaries WHERE {filter}
             ORDER BY updated DESC, entry DESC LIMIT {page_size} OFFSET {skipped}"
        ))?;
        let (mut entries, mut oldest) = (Vec::new(), None);
        let mut rows = select.query(params_from_iter(&values))?;
        while let Some(row) = rows.next()? {
            let (updated, entry): (i64, i64) = row.try_into()?;
            entries.push(summary_of(&self.connection, entry)?);
            oldest = Some((updated, entry));
        }
        let count = |filter: &str| {
            let count = format!("SELECT count(*) FROM summaries WHERE {filter}");
            self.connection.query_row(&count, params_from_iter(&values), |row| row.get::<_, u32>(0))
        };
        // Counting goes on from where the page stopped, so that the index is read only once.
        let seen = || skipped as u32 + entries.len() as u32;
        let total = match oldest {
            None if page > 0 => count(&filter)?,
            Some((updated, entry)) if entries.len() as u32 == page_size => {
                seen() + count(&format!("{filter} AND (updated, entry) < ({updated}, {entry})"))?
            }
            _ => seen(),
        };
        Ok(Listing { entries, total, page, page_size, warnings: Vec::new() })
    }
}

/// The conditions, and the values for their placeholders.
fn filter_of(shelf: Shelf, query: &ListQuery) -> Result<(String, Vec<String>), Refusal> {
    let mut conditions = Vec::new();
    conditions.extend(query.kind.map(|kind| ("kind = ?", kind_name(kind).to_owned())));
    conditions.extend(query.rule.map(|rule| ("rule = ?", rule.to_string())));
    conditions.extend(query.result.map(|result| ("result = ?", result_name(result).to_owned())));
    let search = query.search.as_deref().unwrap_or_default().to_lowercase();
    if search.split_whitespace().count() > limits::SEARCH_WORDS {
        return Err(Code::TooLong.because(format!("a search has at most {} words", limits::SEARCH_WORDS)));
    }
    conditions.extend(search.split_whitespace().map(|word| ("instr(words, ?)", word.to_owned())));
    let (mut texts, values): (Vec<_>, Vec<_>) = conditions.into_iter().unzip();
    let shelf = shelf.condition();
    texts.insert(0, &shelf);
    Ok((texts.join(" AND "), values))
}

pub(super) fn summary_of(connection: &Connection, entry: i64) -> Result<Summary, Refusal> {
    let mut statement = connection.prepare_cached("SELECT summary FROM summaries WHERE entry = ?")?;
    from_json(&statement.query_row([entry], |row| row.get::<_, String>(0))?)
}

pub(super) fn put_summary(
    connection: &Connection,
    entry: i64,
    summary: &Summary,
    is_listed: bool,
) -> Result<(), Refusal> {
    let Summary { players, title, date, .. } = summary;
    let texts = [players.black.full_name(), players.white.full_name(), title.clone(), date.clone()];
    let words = texts.into_iter().flatten().collect::<Vec<_>>().join(" ").to_lowercase();
    connection.prepare_cached("INSERT OR REPLACE INTO summaries VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?.execute(
        params![
            entry,
            is_listed,
            summary.updated,
            kind_name(summary.kind),
            summary.line.rule,
            result_name(ResultFilter::of(summary.result)),
            words,
            to_json(summary),
        ],
    )?;
    Ok(())
}

fn kind_name(kind: EntryKind) -> &'static str {
    match kind {
        EntryKind::Game => "game",
        EntryKind::Study => "study",
    }
}

fn result_name(result: ResultFilter) -> &'static str {
    match result {
        ResultFilter::Black => "black",
        ResultFilter::White => "white",
        ResultFilter::Draw => "draw",
        ResultFilter::Unfinished => "unfinished",
    }
}
