//! The network's layers, for any shape. A new layer is tried by adding it here.

use fastrand::Rng;

use super::shape::Shape;
use crate::eval::network::{
    BOARD_DIVISOR, DOUBT_BIAS, FORCING_DIVISOR, REGION_KINDS, ROW_ONE, UNIT_LIMIT, UNIT_ONE, USUAL_DOUBT,
    VALUE_BIAS,
};
use crate::train::data::FIRST_COMBO_ROW;
use crate::train::graph::floats::{Clip, LANES};
use crate::train::graph::layers::{
    BuiltLines, CellPolicy, Cells, Dense, ForcingCells, ForcingPolicy, ForcingUnits, Grouping, Join,
    LineMixing, NearnessPolicy, Pool,
};
use crate::train::graph::{Graph, Parameters, Placed, Value};

const LIMIT: f32 = UNIT_LIMIT as f32 / UNIT_ONE as f32;
const UNIT_RANGE: Clip = Clip { floor: 0.0, ceiling: LIMIT };
const VECTOR_RANGE: Clip = Clip { floor: -LIMIT, ceiling: LIMIT };
/// From a sum of activations to an input of the head.
const SUM_SCALE: f32 = ROW_ONE as f32 / UNIT_ONE as f32;

/// The layers that have weights in the engine.
pub struct NetworkLayers {
    pub shape: Shape,
    pub regions: Placed<Dense>,
    pub by_threat: Placed<Dense>,
    pub by_line: Placed<Dense>,
    pub trunk: Placed<Dense>,
    pub value_hidden: Placed<Dense>,
    /// Units [`VALUE_BIAS`] and [`DOUBT_BIAS`] are the value and the doubt; the rest fill a row.
    pub judgement: Placed<Dense>,
    pub own_vector: Placed<Dense>,
    pub around_vector: Placed<Dense>,
    pub forcing_vector: Placed<Dense>,
    pub nearness: Placed<NearnessPolicy>,
}

impl NetworkLayers {
    pub fn build(shape: Shape, graph: &mut Graph) -> Self {
        let pool = |input, grouping, scale| Pool { input, grouping, scale, clip: Clip::NONE };
        let dense = |input: Value, units, clip| Dense { input, units, grouping: Grouping::One, clip };

        let mut cells = graph.add(Cells { channels: shape.channels });
        if shape.mixing_reach > 0 {
            cells = graph.add(LineMixing { cells, reach: shape.mixing_reach });
        }

        let sums = graph.add(pool(cells, Grouping::Region, SUM_SCALE));
        let regions =
            graph.place(Dense { grouping: Grouping::Kind, ..dense(sums, shape.region_units, UNIT_RANGE) });
        let by_kind = graph.add(pool(regions.output, Grouping::Kind, 1.0));
        let whole_board = graph.add(pool(sums, Grouping::One, 1.0 / BOARD_DIVISOR as f32));

        let forcing_part =
            |input, grouping| Dense { grouping, ..dense(input, shape.forcing_units, Clip::NONE) };
        let (forcing_cells, built_lines) =
            (graph.add(ForcingCells { cells }), graph.add(BuiltLines { cells }));
        let by_threat = graph.place(forcing_part(forcing_cells, Grouping::Threat));
        let by_line = graph.place(forcing_part(built_lines, Grouping::Line));
        let forcing =
            graph.add(ForcingUnits { by_cell: by_threat.output, by_line: by_line.output, clip: UNIT_RANGE });
        let by_owner = graph
            .add(Pool { clip: UNIT_RANGE, ..pool(forcing, Grouping::Owner, 1.0 / FORCING_DIVISOR as f32) });

        let pooled =
            graph.add(Join { inputs: vec![(by_kind, REGION_KINDS), (whole_board, 1), (by_owner, 2)] });
        let trunk = graph.place(dense(pooled, shape.hidden_units, UNIT_RANGE));
        let value_hidden = graph.place(dense(trunk.output, shape.hidden_units, UNIT_RANGE));
        let judgement = graph.place(dense(value_hidden.output, LANES, Clip::NONE));

        let own_vector = graph.place(dense(trunk.output, shape.channels, VECTOR_RANGE));
        let around_vector = graph.place(dense(trunk.output, shape.channels, VECTOR_RANGE));
        let logits = graph.add(CellPolicy {
            cells,
            own_vector: own_vector.output,
            around_vector: around_vector.output,
        });
        let forcing_vector = graph.place(dense(trunk.output, 2 * shape.forcing_units, VECTOR_RANGE));
        let logits = graph.add(ForcingPolicy { logits, units: forcing, vector: forcing_vector.output });
        let nearness = graph.place(NearnessPolicy { logits });

        Self {
            shape,
            regions,
            by_threat,
            by_line,
            trunk,
            value_hidden,
            judgement,
            own_vector,
            around_vector,
            forcing_vector,
            nearness,
        }
    }

    pub fn dense_layers(&self) -> [&Placed<Dense>; 9] {
        [
            &self.regions,
            &self.by_threat,
            &self.by_line,
            &self.trunk,
            &self.value_hidden,
            &self.judgement,
            &self.own_vector,
            &self.around_vector,
            &self.forcing_vector,
        ]
    }

    /// Turns weights that are all zero into some to start training from.
    pub fn randomise(&self, weights: &mut Parameters, rng: &mut Rng) {
        // Every channel starts just awake, and the random head drives them apart.
        weights.table.floats_mut()[..FIRST_COMBO_ROW * self.shape.channels].fill(1.0 / ROW_ONE as f32);
        let mut scatter =
            |weights: &mut [f32], spread: f32| weights.fill_with(|| (2.0 * rng.f32() - 1.0) * spread);
        let mut head = vec![0.0; weights.heads.width()];
        for Placed { layer, weights, .. } in [&self.regions, &self.by_threat, &self.trunk, &self.value_hidden]
        {
            scatter(&mut head[weights.clone()], (2.0 / layer.input.width as f32).sqrt());
        }
        let (_, biases) = self.own_vector.layer.group_mut(&mut head[self.own_vector.weights.clone()], 0);
        scatter(biases, 0.6);
        let (by_unit, biases) = self.judgement.layer.group_mut(&mut head[self.judgement.weights.clone()], 0);
        scatter(&mut by_unit[VALUE_BIAS * self.shape.hidden_units..][..self.shape.hidden_units], 0.15);
        biases[DOUBT_BIAS] = USUAL_DOUBT;
        for context in 0..weights.heads.row_count() {
            weights.heads.row_mut(context).copy_from_slice(&head);
        }
    }
}
