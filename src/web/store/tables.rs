//! Games between two people: who sits at them, and what their ends do to the ratings.

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::database::Database;
use super::entries::{add_all, number_of};
use super::listing::{put_summary, summary_of};
use super::ratings::{put_skill, skill_of};
use crate::round::{BySeat, Ending, Reason, Seat};
use crate::web::entry::{Draft, timestamp};
use crate::web::rating;
use crate::web::viewer::{Access, PersonId};
use crate::web::wire::{
    ChatLine, Code, EntryId, OfferTerms, Person, Rating, Refusal, RunningGame, TableTerms, Variant,
};

#[derive(Clone, Debug)]
pub struct Sitter {
    /// `None` once the account is deleted.
    pub id: Option<PersonId>,
    pub person: Person,
    pub rating_change: Option<i32>,
    pub is_muted: bool,
}

/// What is stored of a table besides its game.
pub struct Seating {
    pub sitters: BySeat<Sitter>,
    pub chat: Vec<ChatLine>,
}

pub struct SeatedGame {
    pub game: RunningGame,
    pub people: BySeat<Option<PersonId>>,
}

impl Database {
    /// Stores a new game, and uses up the invitation that has its id.
    pub fn add_table(
        &mut self,
        draft: Draft,
        sitters: BySeat<(PersonId, Option<Rating>)>,
    ) -> Result<(), Refusal> {
        let (id, rule) = (draft.summary.id, draft.summary.line.rule);
        let TableTerms { rated, public } = draft.summary.table.expect("the draft is a table's");
        self.write(|connection| {
            add_all(connection, vec![draft], None)?;
            let entry = number_of(connection, id)?;
            connection.execute(
                "INSERT INTO tables VALUES (?, ?, ?, ?, NULL)",
                params![entry, rule, rated, public],
            )?;
            let mut insert = connection.prepare_cached(
                "INSERT INTO seats (entry, seat, person, rating, is_provisional) VALUES (?, ?, ?, ?, ?)",
            )?;
            for seat in Seat::BOTH {
                let (person, rating) = sitters[seat];
                let is_provisional = rating.is_some_and(|rating| rating.provisional);
                insert.execute(params![entry, seat, person, rating.map(|it| it.rating), is_provisional])?;
            }
            connection.execute("DELETE FROM invitations WHERE id = ?", [id])?;
            Ok(())
        })
    }

    pub fn access(&self, id: EntryId) -> Result<Access, Refusal> {
        let mut statement = self.connection.prepare_cached(
            "SELECT owner, coalesce(is_public, 0),
                    (SELECT person FROM seats WHERE entry = number AND seat = 0),
                    (SELECT person FROM seats WHERE entry = number AND seat = 1)
             FROM entries LEFT JOIN tables ON entry = number WHERE id = ?",
        )?;
        let row = statement.query_row([id], |row| row.try_into()).optional()?;
        let (owner, is_public, first, second) = row.ok_or_else(Refusal::no_such_entry)?;
        Ok(Access { owner, seats: BySeat { first, second }, is_public })
    }

    /// `None` unless the entry is a game between two people.
    pub fn seating(&self, id: EntryId) -> Result<Option<Seating>, Refusal> {
        let entry = number_of(&self.connection, id)?;
        if !self.connection.prepare_cached("SELECT 1 FROM tables WHERE entry = ?")?.exists([entry])? {
            return Ok(None);
        }
        Ok(Some(Seating { sitters: sitters_at(&self.connection, entry)?, chat: self.chat_of(entry)? }))
    }

    /// The games that were under way when the server stopped, oldest first.
    pub fn running_tables(&self) -> Result<Vec<SeatedGame>, Refusal> {
        let mut statement =
            self.connection.prepare("SELECT entry FROM tables WHERE ended IS NULL ORDER BY entry")?;
        let mut running = Vec::new();
        for entry in statement.query_map([], |row| row.get(0))? {
            let entry = entry?;
            let summary = summary_of(&self.connection, entry)?;
            let BySeat { first, second } = sitters_at(&self.connection, entry)?;
            let people = BySeat { first: first.id, second: second.id };
            let terms = OfferTerms::of(&summary);
            let game = RunningGame { id: summary.id, first: first.person, second: second.person, terms };
            running.push(SeatedGame { game, people });
        }
        Ok(running)
    }

    pub fn set_muted(&mut self, id: EntryId, seat: Seat, is_muted: bool) -> Result<(), Refusal> {
        let update = "UPDATE seats SET is_muted = ? WHERE entry = ? AND seat = ?";
        self.connection.execute(update, params![is_muted, number_of(&self.connection, id)?, seat])?;
        Ok(())
    }
}

fn sitters_at(connection: &Connection, entry: i64) -> Result<BySeat<Sitter>, Refusal> {
    let mut statement = connection.prepare_cached(
        "SELECT person, name, rating, is_provisional, new_rating - rating, is_muted
         FROM seats LEFT JOIN people ON number = person WHERE entry = ? AND seat = ?",
    )?;
    let sitter = |row: &Row| {
        let (id, name, rating, provisional, rating_change, is_muted) = row.try_into()?;
        let rating = Option::map(rating, |rating| Rating { rating, provisional });
        Ok(Sitter { id, person: Person { name, rating }, rating_change, is_muted })
    };
    let first = statement.query_row(params![entry, Seat::First], sitter)?;
    Ok(BySeat { first, second: statement.query_row(params![entry, Seat::Second], sitter)? })
}

/// Notes the scores, and rates the game. Only the first call for a game does anything.
pub(super) fn settle(connection: &Connection, entry: i64, ending: Ending) -> Result<(), Refusal> {
    let mut close = connection.prepare_cached(
        "UPDATE tables SET ended = ? WHERE entry = ? AND ended IS NULL RETURNING rule, is_rated",
    )?;
    let closed: Option<(Variant, bool)> =
        close.query_row([timestamp(), entry], |row| row.try_into()).optional()?;
    let Some((rule, is_rated)) = closed.filter(|_| ending.reason != Reason::Aborted) else { return Ok(()) };

    let sitters = sitters_at(connection, entry)?;
    let mut new_ratings = BySeat::both(None);
    if let (true, Some(first), Some(second)) = (is_rated, sitters.first.id, sitters.second.id) {
        let before =
            BySeat { first: skill_of(connection, first, rule)?, second: skill_of(connection, second, rule)? };
        let after = rating::after_game(before, ending.winner);
        put_skill(connection, first, rule, after.first)?;
        put_skill(connection, second, rule, after.second)?;
        new_ratings = BySeat::from_fn(|seat| Some(after[seat].rating().rating));
    }
    let mut update = connection
        .prepare_cached("UPDATE seats SET score = ?, new_rating = ? WHERE entry = ? AND seat = ?")?;
    for seat in Seat::BOTH {
        let score = ending.winner.map_or(1, |winner| if winner == seat { 2 } else { 0 });
        update.execute(params![score, new_ratings[seat], entry, seat])?;
    }
    Ok(())
}

/// Takes a person's name out of their games with others. Refused while one of them runs.
pub(super) fn strike_name(connection: &Connection, id: PersonId) -> Result<(), Refusal> {
    let mut statement = connection.prepare(
        "SELECT entry, seat, ended IS NULL, name, listed FROM seats JOIN tables USING (entry)
         JOIN summaries USING (entry) JOIN people ON number = person WHERE person = ?",
    )?;
    let games: Vec<(i64, Seat, bool, Option<String>, bool)> =
        statement.query_map([id], |row| row.try_into())?.collect::<Result<_, _>>()?;
    for (entry, seat, is_running, name, is_listed) in games {
        if is_running {
            return Err(Code::InGame.because("finish your game first"));
        }
        let strike = "UPDATE entries SET game = json_set(game, ?, NULL) WHERE number = ?";
        connection.execute(strike, params![format!("$.players.{seat}.name"), entry])?;
        let mut summary = summary_of(connection, entry)?;
        for player in [&mut summary.players.black, &mut summary.players.white] {
            player.name.take_if(|shown| Some(&*shown) == name.as_ref());
        }
        put_summary(connection, entry, &summary, is_listed)?;
    }
    Ok(())
}
