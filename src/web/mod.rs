//! The server behind `fivefold play` and `fivefold serve`. It owns every game and study; the page draws
//! what it is sent.
//!
//! Each part uses only those after it: `http` (routes and sockets), `room` (a task for each open entry),
//! `hall` (offers and running games), `engine` (searches), `store` (SQLite), `entry` (games and trees,
//! without I/O), `wire` (the messages).

mod credentials;
mod engine;
mod entry;
mod files;
mod hall;
mod http;
mod json_games;
pub mod limits;
pub mod operator;
mod quotas;
mod rating;
mod room;
mod server;
mod store;
mod threads;
mod viewer;
pub mod wire;

pub use http::site_routes;
pub use server::Server;
