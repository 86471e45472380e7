//! Self-play, and fitting the tables and the network to it.
//!
//! `data` turns games into positions, `graph` has the layers, `model` joins them into an
//! evaluation, and `fit` trains that.

pub mod data;
pub mod fit;
mod graph;
pub mod model;
pub mod selfplay;
pub mod tune;
pub mod verdict;
