//! The server of `fivefold play` and `fivefold serve` over real connections. The page is tested in tests/browser.
#![cfg(feature = "web")]

mod benchmarks;
mod client;
mod clocks;
mod crashes;
mod explorer;
mod files;
mod games;
mod json_games;
mod listing;
mod openings;
mod puzzles;
mod reversi;
mod safety;
mod searches;
mod server;
mod site;
mod studies;
mod tab;
mod wire;
