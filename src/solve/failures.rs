//! Remembers positions in which a search for fours failed.

use super::scope::Scope;

const FIRST_SLOT_COUNT: usize = 1 << 14;
const MOST_SLOTS: usize = 1 << 22;

/// An entry is a key with its low byte replaced by the most fours that were allowed. The slot still
/// tells that byte, so all 64 bits are compared.
pub(super) struct Failures {
    slots: Vec<u64>,
    most_slots: usize,
    insertions: usize,
}

impl Failures {
    /// Starts small, because most searches are over before a large table would be cleared.
    pub fn new(most_bytes: usize) -> Self {
        let most_slots = (most_bytes / size_of::<u64>()).min(MOST_SLOTS);
        Self { slots: vec![0; FIRST_SLOT_COUNT], most_slots, insertions: 0 }
    }

    pub fn contains(&self, hash: u64, scope: Scope) -> bool {
        let (key, slot) = self.locate(hash, scope);
        let entry = self.slots[slot];
        entry >> 8 == key >> 8 && entry as u8 >= scope.fours
    }

    pub fn insert(&mut self, hash: u64, scope: Scope) {
        self.insertions += 1;
        if self.insertions > self.slots.len() && 2 * self.slots.len() <= self.most_slots {
            // Each entry is copied to both slots that it might now belong in.
            self.slots.extend_from_within(..);
        }
        let (key, slot) = self.locate(hash, scope);
        self.slots[slot] = key & !0xff | u64::from(scope.fours);
    }

    fn locate(&self, hash: u64, scope: Scope) -> (u64, usize) {
        let key = if scope.is_complete { hash } else { !hash };
        (key, key as usize & (self.slots.len() - 1))
    }
}
