//! The weights that an evaluation runs on, and their file format.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use bytemuck::Pod;

use super::network::{Network, older};
use super::tables::Tables;
use crate::container::{Format, FormatError};

const FORMAT: Format = Format { kind: "weights", version: 1, max_bytes: 1 << 25 };
const TABLES_LAYOUT: &str = "tables-2380";
const NETWORK_LAYOUT: &str = "lines-32-regions-16-forcing-16-hidden-32";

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
            (layout, payload) => match older::upgrade(layout, payload) {
                Some(payload) => Ok(Self::Network(copy_from(&payload)?)),
                None => Err(FormatError::Layout(layout.to_owned())),
            },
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

    use bytemuck::Zeroable;

    use super::*;
    use crate::board::Board;
    use crate::eval::network::{DOUBT_BIAS, FIRST_FORCING_INPUT, Head, NetworkEvaluator};
    use crate::eval::simd::Scalar;
    use crate::eval::{Doubt, Evaluator};
    use crate::game::{Game, Rule, Size, parse_moves};

    /// The built-in network without what older layouts lack.
    fn reduced_network() -> Box<Network> {
        let mut network = bytemuck::zeroed_box::<Network>();
        bytemuck::bytes_of_mut(&mut *network).copy_from_slice(Weights::default().contents().1);
        for head in &mut network.heads {
            head.trunk.weights[FIRST_FORCING_INPUT / 2..].fill(Zeroable::zeroed());
            (head.policy_around, head.forcing) = Zeroable::zeroed();
        }
        network
    }

    /// Writes a network field by field as an older layout had it, and reads it back.
    fn through_older(network: &Network, layout: &str, size: usize) -> Arc<Network> {
        let mut payload = Vec::new();
        for head in &network.heads {
            payload.extend(bytemuck::bytes_of(&head.regions));
            payload.extend(bytemuck::cast_slice(&head.trunk.weights[..FIRST_FORCING_INPUT / 2]));
            payload.extend(bytemuck::bytes_of(&head.trunk.biases));
            payload
                .extend(&bytemuck::bytes_of(head)[offset_of!(Head, value_hidden)..offset_of!(Head, doubt)]);
            if layout.ends_with("-doubt") {
                payload.extend(bytemuck::bytes_of(&head.doubt));
            }
        }
        payload.extend(&bytemuck::bytes_of(network)[offset_of!(Network, lines)..]);
        assert_eq!(payload.len(), size, "the size of every file in that layout");
        let cut = Weights::from_bytes(&FORMAT.wrap(layout, &payload[1..]));
        assert!(matches!(cut, Err(FormatError::Damaged(_))));
        match Weights::from_bytes(&FORMAT.wrap(layout, &payload)) {
            Ok(Weights::Network(network)) => network,
            _ => panic!("not loaded as a network"),
        }
    }

    #[test]
    fn a_network_without_forcing_cells_keeps_every_weight() {
        let network = reduced_network();
        let loaded = through_older(&network, "lines-32-regions-16-hidden-32-doubt", 2_244_672);
        assert!(bytemuck::bytes_of(&*loaded) == bytemuck::bytes_of(&*network));
    }

    #[test]
    fn a_network_without_doubt_keeps_every_weight_and_gets_the_usual_doubt() {
        let mut network = reduced_network();
        let loaded = through_older(&network, "lines-32-regions-16-hidden-32", 2_244_352);
        for (head, loaded) in network.heads.iter_mut().zip(&loaded.heads) {
            (head.doubt, head.biases[DOUBT_BIAS]) = (Zeroable::zeroed(), loaded.biases[DOUBT_BIAS]);
        }
        assert!(bytemuck::bytes_of(&*loaded) == bytemuck::bytes_of(&*network));
        for rule in Rule::ALL {
            let game = Game::from_moves(rule, Size::STANDARD, &parse_moves("h8i9j8i8i7").unwrap()).unwrap();
            let board = Board::new(game.position());
            assert_eq!(NetworkEvaluator::new(Scalar, &loaded, &board).evaluate(&board).doubt, Doubt::USUAL);
        }
    }
}
