//! An evaluation in floating point: the tables, or a network of any shape.

mod design;
mod file;
mod integers;
mod network;
mod shape;
mod tables;

pub use design::{Design, Model};
pub use shape::Shape;
