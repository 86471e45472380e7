//! A model on disk: as the engine's weights if it can play, and otherwise as floats.

use std::path::Path;

use super::design::{Design, Model};
use crate::container::{Format, FormatError};
use crate::eval::Weights;

/// The layout is the shape, and the payload is the table and then the heads.
const FLOATS: Format = Format { kind: "model", version: 1, max_bytes: 1 << 26 };

impl Model {
    pub fn load(path: &Path) -> Result<Self, FormatError> {
        let bytes = FLOATS.read(path)?;
        let (layout, payload) = match FLOATS.unwrap(&bytes) {
            Err(FormatError::Foreign(_)) => return Ok(Self::import(&Weights::from_bytes(&bytes)?)),
            contents => contents?,
        };
        let shape = layout.parse().map_err(|_| FormatError::Layout(layout.to_owned()))?;
        let mut model = Self::zeros(Design::Network(shape));
        let table: &mut [u8] = bytemuck::cast_slice_mut(model.weights.table.floats_mut());
        let heads: &mut [u8] = bytemuck::cast_slice_mut(model.weights.heads.floats_mut());
        if payload.len() != table.len() + heads.len() {
            return Err(FormatError::Damaged("its size does not fit its architecture"));
        }
        heads.copy_from_slice(&payload[table.len()..]);
        table.copy_from_slice(&payload[..table.len()]);
        Ok(model)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        match self.export() {
            Some(weights) => weights.to_bytes(),
            None => FLOATS.wrap(&self.design().to_string(), &self.float_bytes()),
        }
    }

    /// The design and a checksum, to tell models apart.
    pub fn label(&self) -> String {
        match self.export() {
            Some(weights) => weights.label(),
            None => format!("{}-{:08x}", self.design(), crc32fast::hash(&self.float_bytes())),
        }
    }

    fn float_bytes(&self) -> Vec<u8> {
        [self.weights.table.floats(), self.weights.heads.floats()]
            .map(bytemuck::cast_slice::<f32, u8>)
            .concat()
    }
}
