//! How our types are kept in columns.

use std::fmt::Display;
use std::str::FromStr;

use rusqlite::ToSql;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};

use crate::round::Seat;
use crate::web::viewer::PersonId;
use crate::web::wire::{EntryId, Variant};

macro_rules! column {
    ($type:ty, $write:expr, $read:expr) => {
        impl ToSql for $type {
            fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
                Ok($write(self).into())
            }
        }

        impl FromSql for $type {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                $read(value)
            }
        }
    };
}

column!(EntryId, ToString::to_string, parse);
column!(Variant, ToString::to_string, parse);
column!(PersonId, |id: &PersonId| id.0, |value: ValueRef| value.as_i64().map(PersonId));
column!(Seat, |seat: &Seat| seat.index() as i64, seat_in);

fn parse<T: FromStr<Err: Display>>(value: ValueRef) -> FromSqlResult<T> {
    value.as_str()?.parse().map_err(|error: T::Err| FromSqlError::Other(error.to_string().into()))
}

fn seat_in(value: ValueRef) -> FromSqlResult<Seat> {
    Ok(if value.as_i64()? == 0 { Seat::First } else { Seat::Second })
}
