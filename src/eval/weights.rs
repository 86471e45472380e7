//! The weights that an evaluation runs on, and their file format.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use bytemuck::Pod;

use super::network::{FirstNetwork, Network};
use super::tables::Tables;
use crate::container::{Format, FormatError};

const FORMAT: Format = Format { kind: "weights", version: 1, max_bytes: 1 << 25 };
const TABLES_LAYOUT: &str = "tables-2380";
const NETWORK_LAYOUT: &str = "lines-32-regions-16-forcing-16-trunk-64-hidden-32";
const FIRST_NETWORK_LAYOUT: &str = "lines-32-regions-16-forcing-16-hidden-32";

// A payload is the weights' own bytes.
const _: () = assert!(cfg!(target_endian = "little"));

/// Cheap to clone.
#[derive(Clone)]
pub enum Weights {
    Tables(Arc<Tables>),
    Network(Arc<Network>),
}

impl Default for Weights {
    /// The built-in network.
    fn default() -> Self {
        static BUILT_IN: OnceLock<Weights> = OnceLock::new();
        let bytes = include_bytes!("../../weights/network.weights");
        BUILT_IN.get_or_init(|| Self::from_bytes(bytes).expect("the built-in network is sound")).clone()
    }
}

impl Weights {
    pub fn hand_set() -> Self {
        Self::Tables(Tables::hand_set().into())
    }

    pub fn load(path: &Path) -> Result<Self, FormatError> {
        Self::from_bytes(&FORMAT.read(path)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        match FORMAT.unwrap(bytes)? {
            (TABLES_LAYOUT, payload) => Ok(Self::Tables(copy_from(payload)?)),
            (NETWORK_LAYOUT, payload) => Ok(Self::Network(copy_from(payload)?)),
            (FIRST_NETWORK_LAYOUT, payload) => {
                Ok(Self::Network(copy_from::<FirstNetwork>(payload)?.converted().into()))
            }
            (layout, _) => Err(FormatError::Layout(layout.to_owned())),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let (layout, payload) = self.contents();
        FORMAT.wrap(layout, payload)
    }

    /// The architecture and a checksum, to tell weights apart.
    pub fn label(&self) -> String {
        let (layout, payload) = self.contents();
        format!("{layout}-{:08x}", crc32fast::hash(payload))
    }

    fn contents(&self) -> (&'static str, &[u8]) {
        match self {
            Self::Tables(tables) => (TABLES_LAYOUT, bytemuck::bytes_of(&**tables)),
            Self::Network(network) => (NETWORK_LAYOUT, bytemuck::bytes_of(&**network)),
        }
    }
}

fn copy_from<T: Pod>(payload: &[u8]) -> Result<Arc<T>, FormatError> {
    if payload.len() != size_of::<T>() {
        return Err(FormatError::Damaged("its size does not fit its architecture"));
    }
    let mut weights = bytemuck::zeroed_box::<T>();
    bytemuck::bytes_of_mut(&mut *weights).copy_from_slice(payload);
    Ok(weights.into())
}
