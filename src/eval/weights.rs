//! The weights that an evaluation runs on, and their file format.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use bytemuck::Pod;

use super::network::Network;
use super::tables::Tables;
use crate::container::{Format, FormatError};

const FORMAT: Format = Format { kind: "weights", version: 1, max_bytes: 1 << 25 };
const TABLES_LAYOUT: &str = "tables-2380";
const NETWORK_LAYOUT: &str = "lines-32-regions-16-hidden-32-doubt";
const DOUBTLESS_LAYOUT: &str = "lines-32-regions-16-hidden-32";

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
            (DOUBTLESS_LAYOUT, payload) => Ok(Self::Network(copy_from(&Network::add_doubt(payload))?)),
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

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use super::*;
    use crate::board::Board;
    use crate::eval::network::{Head, NetworkEvaluator};
    use crate::eval::simd::Scalar;
    use crate::eval::{Doubt, Estimate, Evaluator};
    use crate::game::{Game, Rule, Size, parse_moves};

    #[test]
    fn a_network_without_doubt_keeps_its_values_and_gets_the_usual_doubt() {
        let Weights::Network(new) = Weights::default() else { panic!("not a network") };
        let heads = new.heads.iter().flat_map(|head| &bytemuck::bytes_of(head)[..offset_of!(Head, doubt)]);
        let payload: Vec<u8> =
            heads.chain(&bytemuck::bytes_of(&*new)[offset_of!(Network, lines)..]).copied().collect();
        assert_eq!(payload.len(), 2_244_352, "the size of every file in that layout");
        let loaded = Weights::from_bytes(&FORMAT.wrap(DOUBTLESS_LAYOUT, &payload));
        let Ok(Weights::Network(old)) = loaded else { panic!("not loaded as a network") };
        for rule in Rule::ALL {
            let game = Game::from_moves(rule, Size::STANDARD, &parse_moves("h8i9j8i8i7").unwrap()).unwrap();
            let board = Board::new(game.position());
            let [old, new] =
                [&old, &new].map(|network| NetworkEvaluator::new(Scalar, network, &board).evaluate(&board));
            assert_eq!(old, Estimate { doubt: Doubt::USUAL, ..new });
        }
    }
}
