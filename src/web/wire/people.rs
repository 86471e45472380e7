//! Accounts, profiles and their administration, under `fivefold serve`.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::board::Variant;
use super::library::EntryId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Has no account, and may play by invitation or against the computer.
    Guest,
    User,
    Admin,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Me {
    /// Null for a guest.
    pub name: Option<String>,
    pub role: Role,
    pub suspended: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Site {
    /// Null for a stranger.
    pub me: Option<Me>,
    pub registration_open: bool,
}

#[derive(Clone, Deserialize, TS)]
pub struct Credentials {
    pub name: String,
    pub password: String,
}

#[derive(Clone, Deserialize, TS)]
pub struct PasswordChange {
    pub old: String,
    pub new: String,
}

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Password {
    pub password: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Rating {
    pub rating: i32,
    /// Too few recent games stand behind it.
    pub provisional: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Person {
    /// Null for a guest, and once an account is deleted.
    pub name: Option<String>,
    /// Under the rule in question. Null without a name.
    pub rating: Option<Rating>,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct RatingPoint {
    /// Milliseconds since 1970.
    pub at: i64,
    pub rating: i32,
}

/// How someone has done against people under one rule.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Standing {
    pub rule: Variant,
    pub rating: Rating,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// After each of the latest rated games, oldest first.
    pub history: Vec<RatingPoint>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Profile {
    pub name: String,
    pub joined: i64,
    pub ratings: Vec<Standing>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Leader {
    pub name: String,
    pub rating: Rating,
    /// The rated ones.
    pub games: u32,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct AdminQuery {
    /// Part of a name.
    pub search: Option<String>,
    /// Counts from 0.
    pub page: Option<u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct User {
    pub name: String,
    pub role: Role,
    pub suspended: bool,
    pub joined: i64,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Users {
    pub users: Vec<User>,
    pub total: u32,
    pub page: u32,
    pub page_size: u32,
}

/// What is left out stays as it is.
#[derive(Clone, Copy, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct UserChange {
    pub suspended: Option<bool>,
    pub admin: Option<bool>,
}

#[derive(Clone, Copy, Debug, Deserialize, TS)]
pub struct Registration {
    pub open: bool,
}

/// A chat message, as an administrator sees it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Posted {
    pub id: i64,
    pub game: EntryId,
    /// Null for a guest.
    pub name: Option<String>,
    pub at: i64,
    pub text: String,
}
