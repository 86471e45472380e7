//! The layers that models are made of.
//!
//! A value with a row for each cell has one more row, of zeros, for all that lies beyond the edge.
//! Its width is a multiple of [`CELL_BLOCK`]. A policy is one row, with a logit for each cell.

mod cells;
mod codes;
mod dense;
mod forcing;
mod forcing_units;
mod gated;
mod grouping;
mod largest;
mod mixing;
mod policy;
mod pooling;

pub use cells::{CELL_BLOCK, Cells, STORED_RANGE};
pub use codes::{CodePolicy, CodeValue, POLICY_LANE, VALUE_LANE, VALUE_STEP};
pub use dense::Dense;
pub use forcing::{LargestAt, Place};
pub use forcing_units::{ForcingUnits, LargestUnits, Messages, StepParts};
pub use gated::Gated;
pub use grouping::Grouping;
pub use mixing::LineMixing;
pub use policy::{CellPolicy, ForcingPolicy, NearnessPolicy};
pub use pooling::{Join, Pool};
