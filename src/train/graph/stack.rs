//! Layers in the order in which they run. Each may read the output of any before it.

use std::ops::Range;

use super::floats::vectorised;
use super::layer::{Given, Layer, Slopes, Value};
use super::matrix::{Gradient, Matrix, Parameters};
use crate::train::data::Sample;

/// A layer behind a pointer, compiled for each instruction set.
trait AnyLayer: Send + Sync {
    fn run_forward(&self, given: Given, output: &mut Matrix);
    fn run_backward(&self, given: Given, output: &Matrix, output_slopes: &Matrix, slopes: Slopes);
}

impl<L: Layer> AnyLayer for L {
    fn run_forward(&self, given: Given, output: &mut Matrix) {
        vectorised(
            #[inline(always)]
            || self.forward(given, output),
        );
    }

    fn run_backward(&self, given: Given, output: &Matrix, output_slopes: &Matrix, slopes: Slopes) {
        vectorised(
            #[inline(always)]
            || self.backward(given, output, output_slopes, slopes),
        );
    }
}

/// A layer, with where its output and its weights are.
#[derive(Clone)]
pub struct Placed<L> {
    pub layer: L,
    pub output: Value,
    /// Within a head.
    pub weights: Range<usize>,
}

/// Room for one position's way through a graph, by layer.
#[derive(Default)]
pub struct Trace {
    pub values: Vec<Matrix>,
    pub slopes: Vec<Matrix>,
}

#[derive(Default)]
pub struct Graph(Vec<Placed<Box<dyn AnyLayer>>>);

impl Graph {
    pub fn add(&mut self, layer: impl Layer + Clone) -> Value {
        self.place(layer).output
    }

    /// As [`Self::add`], for a layer whose weights must be found again.
    pub fn place<L: Layer + Clone>(&mut self, layer: L) -> Placed<L> {
        let output = Value { index: self.0.len(), width: layer.width() };
        let weights = self.head_width()..self.head_width() + layer.weight_count();
        self.0.push(Placed { layer: Box::new(layer.clone()), output, weights: weights.clone() });
        Placed { layer, output, weights }
    }

    /// The number of weights in all layers, the table left out.
    pub fn head_width(&self) -> usize {
        self.0.last().map_or(0, |last| last.weights.end)
    }

    pub fn forward(&self, weights: &Parameters, sample: &Sample, trace: &mut Trace) {
        let head = weights.heads.row(sample.context);
        trace.values.resize_with(self.0.len(), Matrix::default);
        for (index, placed) in self.0.iter().enumerate() {
            let (values, later) = trace.values.split_at_mut(index);
            let given =
                Given { sample, table: &weights.table, weights: &head[placed.weights.clone()], values };
            placed.layer.run_forward(given, &mut later[0]);
        }
    }

    /// Follows [`Self::forward`] and [`Trace::clear_slopes`], once the slopes of the graph's results are set.
    pub fn backward(
        &self,
        weights: &Parameters,
        sample: &Sample,
        trace: &mut Trace,
        gradient: &mut Gradient,
    ) {
        let (head, head_slopes) =
            (weights.heads.row(sample.context), gradient.slopes.heads.row_mut(sample.context));
        for (index, placed) in self.0.iter().enumerate().rev() {
            let values = &trace.values[..index];
            let given =
                Given { sample, table: &weights.table, weights: &head[placed.weights.clone()], values };
            let (earlier, later) = trace.slopes.split_at_mut(index);
            let slopes = Slopes {
                table: &mut gradient.slopes.table,
                is_row_used: &mut gradient.is_used,
                weights: &mut head_slopes[placed.weights.clone()],
                values: earlier,
            };
            placed.layer.run_backward(given, &trace.values[index], &later[0], slopes);
        }
    }
}

impl Trace {
    /// Gives every value a slope of zero.
    pub fn clear_slopes(&mut self) {
        self.slopes.resize_with(self.values.len(), Matrix::default);
        for (slopes, values) in self.slopes.iter_mut().zip(&self.values) {
            slopes.reshape_to_zeros(values.row_count(), values.width());
        }
    }
}
