//! A model's layers together with its weights.

use std::fmt;

use fastrand::Rng;

use super::integers;
use super::network::NetworkLayers;
use super::shape::Shape;
use super::tables::TablesLayers;
use crate::eval::Weights;
use crate::eval::features::Context;
use crate::train::data::ROW_COUNT;
use crate::train::graph::floats::LANES;
use crate::train::graph::layers::Dense;
use crate::train::graph::{Graph, Matrix, Parameters, Placed, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Design {
    Tables,
    Network(Shape),
}

impl fmt::Display for Design {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tables => f.write_str("tables"),
            Self::Network(shape) => shape.fmt(f),
        }
    }
}

enum Layers {
    Tables(TablesLayers),
    Network(Box<NetworkLayers>),
}

pub struct Model {
    layers: Layers,
    pub(in crate::train) graph: Graph,
    pub(in crate::train) weights: Parameters,
}

impl Model {
    pub(super) fn zeros(design: Design) -> Self {
        let mut graph = Graph::default();
        let (layers, width) = match design {
            Design::Tables => (Layers::Tables(TablesLayers::build(&mut graph)), LANES),
            Design::Network(shape) => {
                (Layers::Network(NetworkLayers::build(shape, &mut graph).into()), shape.channels)
            }
        };
        let (table, heads) =
            (Matrix::zeros(ROW_COUNT, width), Matrix::zeros(Context::COUNT, graph.head_width()));
        Self { layers, graph, weights: Parameters { table, heads } }
    }

    /// A model that has learnt nothing.
    pub fn fresh(design: Design, seed: u64) -> Self {
        let mut model = Self::zeros(design);
        if let Layers::Network(layers) = &model.layers {
            layers.randomise(&mut model.weights, &mut Rng::with_seed(seed));
        }
        model
    }

    pub fn import(weights: &Weights) -> Self {
        let is_tables = matches!(weights, Weights::Tables(_));
        let mut model = Self::zeros(if is_tables { Design::Tables } else { Design::Network(Shape::ENGINE) });
        match (&model.layers, weights) {
            (Layers::Tables(layers), Weights::Tables(tables)) => layers.import(&mut model.weights, tables),
            (Layers::Network(layers), Weights::Network(network)) => {
                integers::import(layers, &mut model.weights, network)
            }
            _ => unreachable!("the design was chosen to fit the weights"),
        }
        model
    }

    /// `None` for a shape that the engine has no kernels for.
    pub fn export(&self) -> Option<Weights> {
        match &self.layers {
            Layers::Tables(layers) => Some(Weights::Tables(layers.export(&self.weights).into())),
            Layers::Network(layers) if layers.shape == Shape::ENGINE => {
                Some(Weights::Network(integers::export(layers, &self.weights).into()))
            }
            Layers::Network(_) => None,
        }
    }

    pub fn design(&self) -> Design {
        match &self.layers {
            Layers::Tables(_) => Design::Tables,
            Layers::Network(layers) => Design::Network(layers.shape),
        }
    }

    /// A row with the value's logit first. A network has its doubt second.
    pub(in crate::train) fn judgement(&self) -> Value {
        match &self.layers {
            Layers::Tables(layers) => layers.value.output,
            Layers::Network(layers) => layers.judgement.output,
        }
    }

    /// A row with a logit for each cell.
    pub(in crate::train) fn policy(&self) -> Value {
        match &self.layers {
            Layers::Tables(layers) => layers.nearness.output,
            Layers::Network(layers) => layers.nearness.output,
        }
    }

    pub(in crate::train) fn dense_layers(&self) -> Vec<Placed<Dense>> {
        match &self.layers {
            Layers::Tables(_) => Vec::new(),
            Layers::Network(layers) => layers.dense_layers().map(Placed::clone).to_vec(),
        }
    }
}
