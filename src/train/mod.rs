//! Self-play, and fitting the tables and the network to it.

mod conditioning;
mod factors;
mod fit;
mod floats;
mod grid;
mod head;
mod loss;
mod model;
mod network_model;
mod optimiser;
mod samples;
pub mod selfplay;
pub mod shard;
mod tables_model;
#[cfg(test)]
mod tests;
pub mod tune;

pub use fit::{Fit, Plan};
pub use model::Model;
pub use network_model::NetworkModel;
pub use tables_model::TablesModel;
