//! Layers in floating point, and a list of them that is run forwards and backwards.

pub mod floats;
mod layer;
pub mod layers;
mod matrix;
mod stack;

pub use layer::Value;
pub use matrix::{Gradient, Matrix, Parameters};
pub use stack::{Graph, Placed, Trace};
