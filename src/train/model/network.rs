//! The network's layers, for any shape. A new layer is tried by adding it here.

use fastrand::Rng;

use super::shape::Shape;
use crate::eval::network::inputs::SITUATIONS;
use crate::eval::network::{
    BOARD_DIVISOR, DOUBT_BIAS, FORCING_DIVISOR, REGION_KINDS, ROW_ONE, UNIT_LIMIT, UNIT_ONE, USUAL_DOUBT,
    VALUE_BIAS,
};
use crate::train::data::FIRST_COMBO_ROW;
use crate::train::graph::floats::{Clip, LANES};
use crate::train::graph::layers::{
    CellPolicy, Cells, Dense, ForcingPolicy, ForcingUnits, Gated, Grouping, Join, LargestAt, LargestUnits,
    LineMixing, Messages, NearnessPolicy, Place, Pool, StepParts,
};
use crate::train::graph::{Graph, Parameters, Placed, Value};

const LIMIT: f32 = UNIT_LIMIT as f32 / UNIT_ONE as f32;
const UNIT_RANGE: Clip = Clip { floor: 0.0, ceiling: LIMIT };
const SIGNED_RANGE: Clip = Clip { floor: -LIMIT, ceiling: LIMIT };
/// From a sum of activations to an input of the head.
const SUM_SCALE: f32 = ROW_ONE as f32 / UNIT_ONE as f32;

/// One of the two steps that make a forcing cell's units.
pub struct StepLayers {
    pub by_threat: Placed<Dense>,
    pub by_line: Placed<Dense>,
}

impl StepLayers {
    /// `cells` has a row for every cell, which a forcing cell reads at `places` and at its follow-ups.
    fn build(graph: &mut Graph, cells: Value, places: &'static [Place], units: usize) -> Self {
        let own = graph.add(LargestAt { cells, places });
        let lines = graph.add(LargestAt { cells, places: &[Place::FollowUps] });
        Self {
            by_threat: graph.place(Dense { input: own, units, grouping: Grouping::Threat, clip: Clip::NONE }),
            by_line: graph.place(Dense { input: lines, units, grouping: Grouping::Line, clip: Clip::NONE }),
        }
    }

    fn parts(&self) -> StepParts {
        StepParts { by_cell: self.by_threat.output, by_line: self.by_line.output }
    }
}

/// The layers that have weights in the engine.
pub struct NetworkLayers {
    pub shape: Shape,
    pub regions: Placed<Dense>,
    pub first_step: StepLayers,
    pub second_step: StepLayers,
    pub trunk: Placed<Dense>,
    pub value_hidden: Placed<Dense>,
    pub value_gate: Placed<Dense>,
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
        let dense = |input: Value, units, clip| Dense { input, units, grouping: Grouping::Situation, clip };

        let mut cells = graph.add(Cells { channels: shape.channels });
        if shape.mixing_reach > 0 {
            cells = graph.add(LineMixing { cells, reach: shape.mixing_reach });
        }

        let sums = graph.add(pool(cells, Grouping::Region, SUM_SCALE));
        let regions =
            graph.place(Dense { grouping: Grouping::Kind, ..dense(sums, shape.region_units, UNIT_RANGE) });
        let by_kind = graph.add(pool(regions.output, Grouping::Kind, 1.0));
        let whole_board = graph.add(pool(sums, Grouping::One, 1.0 / BOARD_DIVISOR as f32));

        let places = &[Place::ForcingCell, Place::Surroundings];
        let first_step = StepLayers::build(graph, cells, places, shape.forcing_units);
        let first_units = graph.add(ForcingUnits { steps: vec![first_step.parts()], clip: UNIT_RANGE });
        let messages = graph.add(Messages { units: first_units });
        let second_step = StepLayers::build(graph, messages, &[Place::ForcingCell], shape.forcing_units);
        let steps = vec![first_step.parts(), second_step.parts()];
        let forcing = graph.add(ForcingUnits { steps, clip: UNIT_RANGE });

        let by_owner =
            |units| Pool { clip: UNIT_RANGE, ..pool(units, Grouping::Owner, 1.0 / FORCING_DIVISOR as f32) };
        let inputs = vec![
            (by_kind, REGION_KINDS),
            (whole_board, 1),
            (graph.add(by_owner(forcing)), 2),
            (graph.add(by_owner(first_units)), 2),
            (graph.add(LargestUnits { units: forcing }), 2),
        ];
        let pooled = graph.add(Join { inputs });
        let trunk = graph.place(dense(pooled, shape.trunk_units, UNIT_RANGE));
        let value_hidden = graph.place(dense(trunk.output, shape.hidden_units, UNIT_RANGE));
        let value_gate = graph.place(dense(trunk.output, shape.hidden_units, SIGNED_RANGE));
        let gated =
            graph.add(Gated { units: value_hidden.output, gate: value_gate.output, clip: SIGNED_RANGE });
        let judgement = graph.place(dense(gated, LANES, Clip::NONE));

        let own_vector = graph.place(dense(trunk.output, shape.channels, SIGNED_RANGE));
        let around_vector = graph.place(dense(trunk.output, shape.channels, SIGNED_RANGE));
        let logits = graph.add(CellPolicy {
            cells,
            own_vector: own_vector.output,
            around_vector: around_vector.output,
        });
        let forcing_vector = graph.place(dense(trunk.output, 2 * shape.forcing_units, SIGNED_RANGE));
        let logits = graph.add(ForcingPolicy { logits, units: forcing, vector: forcing_vector.output });
        let nearness = graph.place(NearnessPolicy { logits });

        Self {
            shape,
            regions,
            first_step,
            second_step,
            trunk,
            value_hidden,
            value_gate,
            judgement,
            own_vector,
            around_vector,
            forcing_vector,
            nearness,
        }
    }

    pub fn dense_layers(&self) -> [&Placed<Dense>; 12] {
        [
            &self.regions,
            &self.first_step.by_threat,
            &self.first_step.by_line,
            &self.second_step.by_threat,
            &self.second_step.by_line,
            &self.trunk,
            &self.value_hidden,
            &self.value_gate,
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
        for Placed { layer, weights, .. } in
            [&self.regions, &self.first_step.by_threat, &self.trunk, &self.value_hidden]
        {
            scatter(&mut head[weights.clone()], (2.0 / layer.input.width as f32).sqrt());
        }
        for situation in 0..SITUATIONS {
            self.value_gate.group_in(&mut head, situation).1.fill(1.0);
            scatter(self.own_vector.group_in(&mut head, situation).1, 0.6);
            let (by_unit, biases) = self.judgement.group_in(&mut head, situation);
            scatter(&mut by_unit[VALUE_BIAS * self.shape.hidden_units..][..self.shape.hidden_units], 0.15);
            biases[DOUBT_BIAS] = USUAL_DOUBT;
        }
        for context in 0..weights.heads.row_count() {
            weights.heads.row_mut(context).copy_from_slice(&head);
        }
    }
}
