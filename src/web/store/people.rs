//! Accounts and their logins.

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::database::Database;
use super::tables;
use crate::web::credentials::{Name, TokenHash, name_key};
use crate::web::entry::timestamp;
use crate::web::limits;
use crate::web::viewer::{Account, PersonId};
use crate::web::wire::{AdminQuery, Code, EntryId, Me, Refusal, Role, User, UserChange, Users};

const ACCOUNT: &str = "SELECT number, name, is_admin, is_suspended, joined, password FROM people";

/// Someone with an account.
pub struct Member {
    pub account: Account,
    pub name: String,
    pub joined: i64,
    pub password_hash: String,
}

impl Database {
    /// Whose login it is, unless it has ended.
    pub fn login(&self, token: TokenHash) -> Result<Option<Account>, Refusal> {
        let select = format!("{ACCOUNT} JOIN logins ON person = number WHERE token = ? AND expires > ?");
        let mut statement = self.connection.prepare_cached(&select)?;
        Ok(statement.query_row(params![token.0, timestamp()], account_in).optional()?)
    }

    pub fn member(&self, name: &str) -> Result<Member, Refusal> {
        let mut statement = self.connection.prepare_cached(&format!("{ACCOUNT} WHERE name_key = ?"))?;
        let member = statement.query_row([name_key(name)], member_in).optional()?;
        member.ok_or_else(|| Code::NoSuchUser.because("nobody has that name"))
    }

    pub fn add_guest(&mut self, token: TokenHash) -> Result<(), Refusal> {
        self.write(|connection| add_login(connection, add_person(connection)?, token))
    }

    /// A guest becomes the new user, with their games and a new login.
    pub fn register(
        &mut self,
        name: &Name,
        password_hash: &str,
        guest: Option<PersonId>,
        token: TokenHash,
    ) -> Result<(), Refusal> {
        self.expect_registration_open()?;
        self.write(|connection| {
            let id = guest.map_or_else(|| add_person(connection), Ok)?;
            give_name(connection, id, name, password_hash)?;
            end_logins(connection, id)?;
            add_login(connection, id, token)
        })
    }

    pub fn add_admin(&mut self, name: &Name, password_hash: &str) -> Result<(), Refusal> {
        self.write(|connection| {
            let id = add_person(connection)?;
            connection.execute("UPDATE people SET is_admin = 1 WHERE number = ?", [id])?;
            give_name(connection, id, name, password_hash)
        })
    }

    /// Refused if the password has changed since it was checked.
    pub fn sign_in(&mut self, checked: &Member, token: TokenHash) -> Result<(), Refusal> {
        if self.member(&checked.name)?.password_hash != checked.password_hash {
            return Err(Refusal::wrong_password());
        }
        add_login(&self.connection, checked.account.id, token)
    }

    pub fn sign_out(&mut self, token: TokenHash) -> Result<(), Refusal> {
        self.connection.execute("DELETE FROM logins WHERE token = ?", [token.0])?;
        Ok(())
    }

    /// Ends all of the person's logins, and starts one with the token if there is one.
    pub fn set_password(
        &mut self,
        id: PersonId,
        hash: &str,
        token: Option<TokenHash>,
    ) -> Result<(), Refusal> {
        self.write(|connection| {
            connection.execute("UPDATE people SET password = ? WHERE number = ?", params![hash, id])?;
            end_logins(connection, id)?;
            token.map_or(Ok(()), |token| add_login(connection, id, token))
        })
    }

    /// A change of role ends the person's logins.
    pub fn change_user(&mut self, id: PersonId, change: UserChange) -> Result<(), Refusal> {
        self.write(|connection| {
            let set_role = "UPDATE people SET is_admin = ?1 WHERE number = ?2 AND is_admin != ?1";
            if connection.execute(set_role, params![change.admin, id])? > 0 {
                end_logins(connection, id)?;
            }
            let suspend = "UPDATE people SET is_suspended = ?1 WHERE number = ?2 AND is_suspended != ?1";
            if connection.execute(suspend, params![change.suspended, id])? > 0 {
                connection.execute("DELETE FROM invitations WHERE person = ?", [id])?;
            }
            Ok(())
        })
    }

    /// All that is theirs goes. Their games with others stay, without their name.
    /// Gives the entries that are gone or changed.
    pub fn delete_person(&mut self, id: PersonId) -> Result<Vec<EntryId>, Refusal> {
        let entries = self.entries_of(id)?;
        self.write(|connection| {
            tables::strike_name(connection, id)?;
            connection.execute("DELETE FROM people WHERE number = ?", [id])?;
            Ok(entries)
        })
    }

    pub fn users(&self, query: &AdminQuery) -> Result<Users, Refusal> {
        let (page, page_size) = (query.page.unwrap_or(0), limits::PAGE_SIZE);
        let search = name_key(query.search.as_deref().unwrap_or_default());
        let count = "SELECT count(*) FROM people WHERE instr(name_key, ?)";
        let total = self.connection.query_row(count, [&search], |row| row.get(0))?;
        let select = format!("{ACCOUNT} WHERE instr(name_key, ?1) ORDER BY name_key LIMIT ?2 OFFSET ?2 * ?3");
        let mut statement = self.connection.prepare_cached(&select)?;
        let mut users = Vec::new();
        for member in statement.query_map(params![search, page_size, page], member_in)? {
            let Member { account: Account { me, .. }, name, joined, .. } = member?;
            users.push(User { name, role: me.role, suspended: me.suspended, joined });
        }
        Ok(Users { users, total, page, page_size })
    }

    pub fn is_registration_open(&self) -> Result<bool, Refusal> {
        Ok(self.connection.query_row("SELECT is_registration_open FROM settings", [], |row| row.get(0))?)
    }

    pub fn expect_registration_open(&self) -> Result<(), Refusal> {
        let closed = || Code::RegistrationClosed.because("this site takes no new accounts");
        self.is_registration_open()?.then_some(()).ok_or_else(closed)
    }

    pub fn set_registration_open(&mut self, is_open: bool) -> Result<(), Refusal> {
        self.connection.execute("UPDATE settings SET is_registration_open = ?", [is_open])?;
        Ok(())
    }
}

/// Deletes the logins that have ended, and the guests who can therefore never come back.
pub(super) fn forget_expired(connection: &Connection) -> Result<(), Refusal> {
    connection.execute("DELETE FROM logins WHERE expires <= ?", [timestamp()])?;
    connection
        .execute("DELETE FROM people WHERE name IS NULL AND number NOT IN (SELECT person FROM logins)", [])?;
    Ok(())
}

fn add_person(connection: &Connection) -> Result<PersonId, Refusal> {
    connection.execute("INSERT INTO people (joined) VALUES (?)", [timestamp()])?;
    Ok(PersonId(connection.last_insert_rowid()))
}

fn give_name(connection: &Connection, id: PersonId, name: &Name, password_hash: &str) -> Result<(), Refusal> {
    let changed = connection.execute(
        "UPDATE OR IGNORE people SET name = ?, name_key = ?, password = ? WHERE number = ? AND name IS NULL",
        params![name.as_str(), name_key(name.as_str()), password_hash, id],
    )?;
    if changed == 1 { Ok(()) } else { Err(Code::NameTaken.because("that name is taken")) }
}

fn add_login(connection: &Connection, id: PersonId, token: TokenHash) -> Result<(), Refusal> {
    let expires = timestamp() + limits::LOGIN_LIFE.as_millis() as i64;
    connection.execute("INSERT INTO logins VALUES (?, ?, ?)", params![token.0, id, expires])?;
    Ok(())
}

fn end_logins(connection: &Connection, id: PersonId) -> Result<(), Refusal> {
    connection.execute("DELETE FROM logins WHERE person = ?", [id])?;
    Ok(())
}

fn account_in(row: &Row) -> rusqlite::Result<Account> {
    let name: Option<String> = row.get("name")?;
    let role = match (&name, row.get("is_admin")?) {
        (None, _) => Role::Guest,
        (Some(_), false) => Role::User,
        (Some(_), true) => Role::Admin,
    };
    Ok(Account { id: row.get("number")?, me: Me { name, role, suspended: row.get("is_suspended")? } })
}

fn member_in(row: &Row) -> rusqlite::Result<Member> {
    Ok(Member {
        account: account_in(row)?,
        name: row.get("name")?,
        joined: row.get("joined")?,
        password_hash: row.get("password")?,
    })
}
