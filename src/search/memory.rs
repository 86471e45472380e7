//! Memory straight from the operating system.

use std::io;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapOptions, MmapRaw};

/// Whether the system would let this process map `bytes` more. None of it is touched or kept.
pub fn has_room(bytes: usize) -> bool {
    MmapOptions::new().len(bytes.max(1)).no_reserve_swap().map_anon().is_ok()
}

/// One cache line.
#[repr(C, align(64))]
pub struct CacheLine(pub [[AtomicU64; 2]; 4]);

/// Zeroed cache lines that cost nothing until they are touched, and are returned when dropped.
pub struct ZeroedLines(MmapRaw);

impl ZeroedLines {
    pub fn new(count: usize) -> io::Result<Self> {
        // No large pages: the first few nodes would fault in the whole table, which takes up to a
        // second on some virtual machines and cannot be interrupted.
        Ok(Self(MmapMut::map_anon(count.max(1) * size_of::<CacheLine>())?.into()))
    }

    #[inline(always)]
    pub fn lines(&self) -> &[CacheLine] {
        // SAFETY: the mapping is private, page-aligned, zeroed and lives as long as `self`. Any
        // bits are valid atomics, and it is never reached except through them.
        unsafe {
            std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / size_of::<CacheLine>())
        }
    }
}
