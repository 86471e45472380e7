//! What players say to each other.

use rusqlite::{OptionalExtension, Row, params};

use super::database::Database;
use super::entries::number_of;
use crate::round::Seat;
use crate::web::credentials::name_key;
use crate::web::entry::timestamp;
use crate::web::limits;
use crate::web::wire::{AdminQuery, ChatLine, Code, EntryId, Posted, Refusal};

impl Database {
    /// A command that comes again adds nothing.
    pub fn add_chat(&mut self, id: EntryId, seat: Seat, command: &str, text: &str) -> Result<(), Refusal> {
        self.connection.execute(
            "INSERT OR IGNORE INTO chat (entry, seat, person, command, at, text)
             SELECT entry, seat, person, ?, ?, ? FROM seats WHERE entry = ? AND seat = ?",
            params![command, timestamp(), text, number_of(&self.connection, id)?, seat],
        )?;
        Ok(())
    }

    pub(super) fn chat_of(&self, entry: i64) -> Result<Vec<ChatLine>, Refusal> {
        let mut statement = self
            .connection
            .prepare_cached("SELECT number, seat, text FROM chat WHERE entry = ? ORDER BY number")?;
        let line = |row: &Row| Ok(ChatLine { id: row.get(0)?, seat: row.get(1)?, text: row.get(2)? });
        Ok(statement.query_map([entry], line)?.collect::<Result<_, _>>()?)
    }

    /// Newest first.
    pub fn posted(&self, query: &AdminQuery) -> Result<Vec<Posted>, Refusal> {
        let mut statement = self.connection.prepare_cached(
            "SELECT chat.number, id, name, at, text FROM chat
             JOIN entries ON entries.number = entry JOIN people ON people.number = person
             WHERE ?1 = '' OR instr(name_key, ?1) ORDER BY chat.number DESC LIMIT ?2 OFFSET ?2 * ?3",
        )?;
        let search = name_key(query.search.as_deref().unwrap_or_default());
        let posted = |row: &Row| {
            let (id, game, name, at, text) = row.try_into()?;
            Ok(Posted { id, game, name, at, text })
        };
        let rows =
            statement.query_map(params![search, limits::PAGE_SIZE, query.page.unwrap_or(0)], posted)?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    /// Gives the game in which it was said.
    pub fn delete_chat(&mut self, number: i64) -> Result<EntryId, Refusal> {
        let select = "SELECT id FROM chat JOIN entries ON entries.number = entry WHERE chat.number = ?";
        let game = self.connection.query_row(select, [number], |row| row.get(0)).optional()?;
        self.connection.execute("DELETE FROM chat WHERE number = ?", [number])?;
        game.ok_or_else(|| Code::NoSuchEntry.because("there is no such message"))
    }
}
