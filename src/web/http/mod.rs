//! The routes and sockets. They are private to the page, and ship with it.

mod assets;
mod connections;
mod guard;
mod replies;
mod routes;
mod services;
mod socket;
mod transfer;

pub use connections::accept;
pub use guard::Reach;
pub use routes::router;
pub use services::Services;
