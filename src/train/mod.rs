//! Self-play, and fitting the tables and the network to it.
//!
//! `data` turns games into positions, `graph` has the layers, `model` joins them into an
//! evaluation, and `fit` trains that. `teacher` plays the games of a larger network, which runs elsewhere.

pub mod data;
pub mod fit;
mod graph;
pub mod model;
mod openings;
pub mod selfplay;
pub mod teacher;
pub mod tune;
pub mod verdict;
