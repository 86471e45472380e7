//! Self-play, and fitting the tables and the network to it.

pub mod selfplay;
pub mod shard;
