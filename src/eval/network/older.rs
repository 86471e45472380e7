//! Networks in earlier layouts. What they lack is filled in so that they play as they did.

use std::mem::offset_of;
use std::ops::Range;

use bytemuck::Zeroable;

use super::*;
use crate::eval::features::Context;

/// The bytes of the trunk's weights from the forcing cells.
const FORCING_WEIGHTS: Range<usize> = {
    let per_input = size_of::<[i16; HIDDEN_UNITS]>();
    offset_of!(Head, trunk) + FIRST_FORCING_INPUT * per_input
        ..offset_of!(Head, trunk) + POOLED_UNITS * per_input
};

/// Each older layout's name, and where in today's head its own ends.
pub const LAYOUTS: [(&str, usize); 2] = [
    ("lines-32-regions-16-hidden-32", offset_of!(Head, doubt)),
    ("lines-32-regions-16-hidden-32-doubt", offset_of!(Head, policy_around)),
];

/// The same network as today's bytes, or `None` if `layout` is not an older one.
pub fn upgrade(layout: &str, bytes: &[u8]) -> Option<Vec<u8>> {
    let (_, end) = LAYOUTS.into_iter().find(|&(name, _)| name == layout)?;
    let old_size = end - FORCING_WEIGHTS.len();
    let (heads, rows) = bytes.split_at_checked(Context::COUNT * old_size).unwrap_or_default();
    let mut whole = Vec::with_capacity(size_of::<Network>());
    for old in heads.chunks(old_size) {
        let (mut head, (before, after)) = (Head::zeroed(), old.split_at(FORCING_WEIGHTS.start));
        bytemuck::bytes_of_mut(&mut head)[..FORCING_WEIGHTS.start].copy_from_slice(before);
        bytemuck::bytes_of_mut(&mut head)[FORCING_WEIGHTS.end..end].copy_from_slice(after);
        if end <= offset_of!(Head, doubt) {
            head.biases[DOUBT_BIAS] = (USUAL_DOUBT * (UNIT_ONE * WEIGHT_ONE) as f32) as i32;
        }
        whole.extend_from_slice(bytemuck::bytes_of(&head));
    }
    whole.extend_from_slice(rows);
    Some(whole)
}
