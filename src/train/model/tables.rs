//! The tables' layers, and their weights to and from the engine's integers.

use crate::board::Combo;
use crate::eval::tables::Tables;
use crate::eval::{RatedMove, Score};
use crate::train::data::combo_row;
use crate::train::graph::layers::{
    CodePolicy, CodeValue, NearnessPolicy, POLICY_LANE, VALUE_LANE, VALUE_STEP,
};
use crate::train::graph::{Graph, Parameters, Placed};

/// From a lane to the stored integer.
const VALUE_ONE: f32 = VALUE_STEP * Score::PER_LOGIT * Tables::VALUE_SCALE as f32;
const POLICY_ONE: f32 = RatedMove::PER_LOGIT;

pub struct TablesLayers {
    pub value: Placed<CodeValue>,
    pub nearness: Placed<NearnessPolicy>,
}

impl TablesLayers {
    pub fn build(graph: &mut Graph) -> Self {
        let (value, logits) = (graph.place(CodeValue), graph.add(CodePolicy));
        Self { value, nearness: graph.place(NearnessPolicy { logits }) }
    }

    pub fn import(&self, weights: &mut Parameters, tables: &Tables) {
        self.pair_up(weights, &mut Box::new(*tables), |float, integer, one| {
            *float = f32::from(*integer) / one
        });
    }

    pub fn export(&self, weights: &Parameters) -> Box<Tables> {
        let mut tables = bytemuck::zeroed_box();
        self.pair_up(&mut weights.clone(), &mut tables, |float, integer, one| {
            *integer = (*float * one).round() as i16
        });
        tables
    }

    /// Shows `copy` each float, its integer, and the integer that stands for 1.
    fn pair_up(&self, weights: &mut Parameters, tables: &mut Tables, copy: impl Fn(&mut f32, &mut i16, f32)) {
        for (context, tables) in tables.0.iter_mut().enumerate() {
            for owner in 0..2 {
                for code in 0..Combo::CODE_COUNT {
                    let row = weights.table.row_mut(combo_row(context, owner, code));
                    copy(&mut row[POLICY_LANE], &mut tables.policy[owner][code], POLICY_ONE);
                    if code != 0 {
                        copy(&mut row[VALUE_LANE], &mut tables.value[owner][code], VALUE_ONE);
                    }
                }
            }
            let head = weights.heads.row_mut(context);
            copy(&mut head[self.value.weights.start], &mut tables.tempo, Score::PER_LOGIT);
            for (float, rating) in
                head[self.nearness.weights.clone()].iter_mut().zip(tables.nearness.as_flattened_mut())
            {
                copy(float, rating, POLICY_ONE);
            }
        }
    }
}
