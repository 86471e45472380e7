//! Training: self-play games with a score for each position, and weights fitted to them.

pub mod deviations;
pub mod fit;
pub mod openings;
pub mod selfplay;
pub mod shard;
