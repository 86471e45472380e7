//! The server of `fivefold play` over real connections. The page is tested in tests/browser.
#![cfg(feature = "web")]

mod benchmarks;
mod clocks;
mod crashes;
mod explorer;
mod files;
mod games;
mod json_games;
mod listing;
mod openings;
mod puzzles;
mod safety;
mod searches;
mod server;
mod studies;
mod tab;
mod wire;
