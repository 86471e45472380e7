//! The server of `fivefold play` over real connections. The page is tested in tests/browser.
#![cfg(feature = "web")]

mod files;
mod games;
mod rules;
mod safety;
mod searches;
mod server;
