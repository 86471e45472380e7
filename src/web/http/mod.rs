//! The routes and sockets. They are private to the page, and ship with it.

mod accounts;
mod admin;
mod assets;
mod caller;
mod connections;
mod entries;
mod guard;
mod lobby;
mod replies;
mod request_log;
mod routes;
mod services;
mod socket;
mod transfer;

pub use caller::{Front, Reach};
pub use connections::accept;
pub use request_log::RequestLog;
pub use routes::{router, site_routes};
pub use services::Services;
