//! The widths of a network, and their name.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use crate::eval::network::{CHANNELS, FORCING_UNITS, HIDDEN_UNITS, REGION_UNITS, TRUNK_UNITS};
use crate::train::data::MAX_REACH;
use crate::train::graph::floats::LANES;
use crate::train::graph::layers::CELL_BLOCK;

const MAX_WIDTH: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Of each cell.
    pub channels: usize,
    pub region_units: usize,
    pub forcing_units: usize,
    pub trunk_units: usize,
    pub hidden_units: usize,
    /// How many steps along its lines each cell is mixed with its neighbours; 0 for none.
    pub mixing_reach: usize,
}

impl Shape {
    /// The only shape that the engine has kernels for.
    pub const ENGINE: Self = Self {
        channels: CHANNELS,
        region_units: REGION_UNITS,
        forcing_units: FORCING_UNITS,
        trunk_units: TRUNK_UNITS,
        hidden_units: HIDDEN_UNITS,
        mixing_reach: 0,
    };
}

#[derive(Debug, Error)]
pub enum ShapeError {
    #[error("{0:?} is none of lines, regions, forcing, trunk, hidden and mixing")]
    Part(String),
    #[error("{part} must be followed by a multiple of {step} from {least} to {most}")]
    Number { part: String, step: usize, least: usize, most: usize },
}

impl FromStr for Shape {
    type Err = ShapeError;

    /// Parts and numbers, such as `lines-64-mixing-4`. A part that is left out is as in the engine.
    fn from_str(name: &str) -> Result<Self, ShapeError> {
        let (mut shape, mut words) = (Self::ENGINE, name.split('-'));
        while let Some(part) = words.next() {
            let (slot, step, least, most) = match part {
                "lines" => (&mut shape.channels, CELL_BLOCK, CELL_BLOCK, MAX_WIDTH),
                "regions" => (&mut shape.region_units, LANES, LANES, MAX_WIDTH),
                "forcing" => (&mut shape.forcing_units, LANES, LANES, MAX_WIDTH),
                "trunk" => (&mut shape.trunk_units, LANES, LANES, MAX_WIDTH),
                "hidden" => (&mut shape.hidden_units, LANES, LANES, MAX_WIDTH),
                "mixing" => (&mut shape.mixing_reach, 1, 0, MAX_REACH),
                _ => return Err(ShapeError::Part(part.to_owned())),
            };
            match words.next().and_then(|word| word.parse::<usize>().ok()) {
                Some(number) if (least..=most).contains(&number) && number.is_multiple_of(step) => {
                    *slot = number
                }
                _ => return Err(ShapeError::Number { part: part.to_owned(), step, least, most }),
            }
        }
        Ok(shape)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { channels, region_units, forcing_units, trunk_units, hidden_units, mixing_reach } = self;
        write!(f, "lines-{channels}-regions-{region_units}-forcing-{forcing_units}")?;
        write!(f, "-trunk-{trunk_units}-hidden-{hidden_units}")?;
        if *mixing_reach > 0 {
            write!(f, "-mixing-{mixing_reach}")?;
        }
        Ok(())
    }
}
