//! A board's cells with a margin around them, and their surroundings in floating point.

use super::floats::{FloatRow, add};
use crate::eval::network::{CHANNELS, FORCING_REACH, POLICY_REACH};
use crate::game::{Point, Size};

const MARGIN: usize = FORCING_REACH as usize;
const _: () = assert!(POLICY_REACH <= FORCING_REACH);

/// Neighbouring rows share the margin between them.
#[derive(Clone, Copy)]
pub struct Grid {
    stride: usize,
    height: usize,
}

impl Grid {
    pub fn new(size: Size) -> Self {
        Self { stride: usize::from(size.width()) + MARGIN, height: size.height().into() }
    }

    pub fn place_count(self) -> usize {
        (self.height + 2 * MARGIN) * self.stride + MARGIN
    }

    pub fn place(self, point: Point) -> u16 {
        ((usize::from(point.y()) + MARGIN) * self.stride + usize::from(point.x()) + MARGIN) as u16
    }

    #[inline(always)]
    fn for_each_around(self, place: u16, reach: i32, mut visit: impl FnMut(usize)) {
        for step in [1, self.stride - 1, self.stride, self.stride + 1] {
            for steps in 1..reach as usize + 1 {
                visit(usize::from(place) - step * steps);
                visit(usize::from(place) + step * steps);
            }
        }
    }

    /// The largest of each channel up to `reach` steps along a cell's lines.
    #[inline(always)]
    pub fn surroundings(self, activations: &[FloatRow], place: u16, reach: i32) -> [f32; CHANNELS] {
        let mut largest = [0.0; CHANNELS];
        self.for_each_around(
            place,
            reach,
            #[inline(always)]
            |other| {
                let other = activations[other].0;
                for i in 0..CHANNELS {
                    largest[i] = if other[i] > largest[i] { other[i] } else { largest[i] };
                }
            },
        );
        largest
    }

    /// Adds each channel's slope to the first cell that gave [`Self::surroundings`] its value.
    #[inline(always)]
    pub fn pass_back(
        self,
        activations: &[FloatRow],
        place: u16,
        reach: i32,
        mut slopes: [f32; CHANNELS],
        cell_slopes: &mut [FloatRow],
    ) {
        let largest = self.surroundings(activations, place, reach);
        self.for_each_around(
            place,
            reach,
            #[inline(always)]
            |other| {
                let (values, mut passed) = (activations[other].0, [0.0; CHANNELS]);
                for i in 0..CHANNELS {
                    let keep = u32::from(values[i] == largest[i]).wrapping_neg();
                    passed[i] = f32::from_bits(slopes[i].to_bits() & keep);
                    slopes[i] -= passed[i];
                }
                add(&mut cell_slopes[other].0, &passed);
            },
        );
    }
}
