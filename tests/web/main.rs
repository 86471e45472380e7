//! The server of `fivefold play` over real connections, and its levels. The page is tested in tests/browser.
#![cfg(feature = "web")]

mod files;
mod games;
mod levels;
mod rules;
mod safety;
mod searches;
mod server;
