//! Ratings, and the profiles and leaderboards made of them.

use rusqlite::{Connection, OptionalExtension, Row, params};
use skillratings::glicko2::Glicko2Rating;

use super::database::Database;
use crate::web::entry::timestamp;
use crate::web::rating::Skill;
use crate::web::viewer::PersonId;
use crate::web::wire::{Code, Leader, Person, Profile, RatingPoint, Refusal, Standing, Variant};

const LEADERS: u32 = 100;
const GRAPH_POINTS: u32 = 500;

impl Database {
    pub fn person(&self, id: PersonId, rule: Variant) -> Result<Person, Refusal> {
        let mut statement = self.connection.prepare_cached("SELECT name FROM people WHERE number = ?")?;
        let found: Option<Option<String>> = statement.query_row([id], |row| row.get(0)).optional()?;
        let name = found.ok_or_else(|| Code::NoSuchUser.because("that account was deleted"))?;
        let rating = skill_of(&self.connection, id, rule)?.rating();
        Ok(Person { rating: name.is_some().then_some(rating), name })
    }

    pub fn leaders(&self, rule: Variant) -> Result<Vec<Leader>, Refusal> {
        let mut statement = self.connection.prepare_cached(
            "SELECT name, ratings.* FROM ratings JOIN people ON number = person
             WHERE rule = ? AND NOT is_suspended ORDER BY rating DESC LIMIT ?",
        )?;
        let leader = |row: &Row| {
            Ok(Leader { name: row.get("name")?, rating: skill_in(row)?.rating(), games: row.get("games")? })
        };
        Ok(statement.query_map(params![rule, LEADERS], leader)?.collect::<Result<_, _>>()?)
    }

    pub fn profile(&self, name: &str) -> Result<Profile, Refusal> {
        let member = self.member(name)?;
        let id = member.account.id;
        // A private game that was not rated leaves no trace here.
        let mut records = self.connection.prepare_cached(
            "SELECT rule, sum(score = 2), sum(score = 1), sum(score = 0) FROM seats JOIN tables USING (entry)
             WHERE person = ? AND score IS NOT NULL AND (is_public OR is_rated)
             GROUP BY rule ORDER BY count(*) DESC",
        )?;
        let mut ratings = Vec::new();
        for row in records.query_map([id], |row| row.try_into())? {
            let (rule, wins, draws, losses) = row?;
            let rating = skill_of(&self.connection, id, rule)?.rating();
            ratings.push(Standing { rule, rating, wins, draws, losses, history: self.history(id, rule)? });
        }
        Ok(Profile { name: member.name, joined: member.joined, ratings })
    }

    fn history(&self, id: PersonId, rule: Variant) -> Result<Vec<RatingPoint>, Refusal> {
        let mut statement = self.connection.prepare_cached(
            "SELECT ended, new_rating FROM seats JOIN tables USING (entry)
             WHERE person = ? AND rule = ? AND new_rating IS NOT NULL ORDER BY entry DESC LIMIT ?",
        )?;
        let point = |row: &Row| Ok(RatingPoint { at: row.get(0)?, rating: row.get(1)? });
        let mut history: Vec<_> =
            statement.query_map(params![id, rule, GRAPH_POINTS], point)?.collect::<Result<_, _>>()?;
        history.reverse();
        Ok(history)
    }
}

pub(super) fn skill_of(connection: &Connection, id: PersonId, rule: Variant) -> Result<Skill, Refusal> {
    let mut statement = connection.prepare_cached("SELECT * FROM ratings WHERE person = ? AND rule = ?")?;
    Ok(statement.query_row(params![id, rule], skill_in).optional()?.unwrap_or_default())
}

/// Stores what one more game has made of a rating.
pub(super) fn put_skill(
    connection: &Connection,
    id: PersonId,
    rule: Variant,
    skill: Skill,
) -> Result<(), Refusal> {
    let Glicko2Rating { rating, deviation, volatility } = skill.0;
    let mut statement = connection.prepare_cached(
        "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, 1, ?6) ON CONFLICT DO UPDATE
         SET rating = ?3, deviation = ?4, volatility = ?5, games = games + 1, updated = ?6",
    )?;
    statement.execute(params![id, rule, rating, deviation, volatility, timestamp()])?;
    Ok(())
}

fn skill_in(row: &Row) -> rusqlite::Result<Skill> {
    let stored = Glicko2Rating {
        rating: row.get("rating")?,
        deviation: row.get("deviation")?,
        volatility: row.get("volatility")?,
    };
    Ok(Skill(stored).after_idling(timestamp() - row.get::<_, i64>("updated")?))
}
