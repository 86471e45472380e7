//! Runs positions through a model, for one thread.

use super::loss::Loss;
use crate::eval::network::{DOUBT_BIAS, VALUE_BIAS};
use crate::train::data::Sample;
use crate::train::graph::{Gradient, Trace};
use crate::train::model::{Design, Model};

#[derive(Default)]
pub struct Learner {
    trace: Trace,
    /// Of every position so far.
    pub loss: Loss,
}

impl Learner {
    /// Adds a position to the loss, and leaves the slopes of the model's outputs in the trace.
    pub fn judge(&mut self, model: &Model, sample: &Sample) {
        model.graph.forward(&model.weights, sample, &mut self.trace);
        self.trace.clear_slopes();
        let (values, slopes) = (&self.trace.values[..], &mut self.trace.slopes[..]);
        let (judgement, judgement_slopes) =
            (values[model.judgement()].floats(), slopes[model.judgement()].floats_mut());
        judgement_slopes[VALUE_BIAS] = self.loss.judge_value(sample, judgement[VALUE_BIAS]);
        if model.design() != Design::Tables {
            judgement_slopes[DOUBT_BIAS] =
                self.loss.judge_doubt(sample, judgement[VALUE_BIAS], judgement[DOUBT_BIAS]);
        }
        self.loss.judge_policy(sample, values[model.policy()].floats(), slopes[model.policy()].floats_mut());
    }

    /// Adds a position to the loss, and its slopes to `gradient`.
    pub fn learn(&mut self, model: &Model, sample: &Sample, gradient: &mut Gradient) {
        self.judge(model, sample);
        model.graph.backward(&model.weights, sample, &mut self.trace, gradient);
    }
}
