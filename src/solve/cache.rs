//! The nodes of a search by position, within a limit on memory.

use rustc_hash::FxHashMap;

struct Entry<T> {
    node: T,
    /// The nodes searched below it, which is what forgetting it would cost.
    work: u64,
    bytes: usize,
}

pub(super) struct NodeCache<T> {
    entries: FxHashMap<u64, Entry<T>>,
    bytes: usize,
    most_bytes: usize,
}

impl<T> NodeCache<T> {
    pub fn new(most_bytes: usize) -> Self {
        Self { entries: FxHashMap::default(), bytes: 0, most_bytes }
    }

    /// Hands out a node and the work done on it, until it is put back.
    pub fn take(&mut self, hash: u64) -> Option<(T, u64)> {
        let entry = self.entries.remove(&hash)?;
        self.bytes -= entry.bytes;
        Some((entry.node, entry.work))
    }

    pub fn put(&mut self, hash: u64, node: T, work: u64, heap_bytes: usize) {
        if self.bytes > self.most_bytes {
            self.forget_cheapest();
        }
        // A map that has just grown is less than half full.
        let bytes = 3 * size_of::<(u64, Entry<T>)>() + heap_bytes;
        self.bytes += bytes;
        self.entries.insert(hash, Entry { node, work, bytes });
    }

    fn forget_cheapest(&mut self) {
        let mut least_work = 16;
        while self.bytes > self.most_bytes / 2 {
            self.entries.retain(|_, entry| entry.work >= least_work);
            self.bytes = self.entries.values().map(|entry| entry.bytes).sum();
            least_work *= 2;
        }
    }
}
