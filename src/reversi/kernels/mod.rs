//! Move generation on bitboards: AVX2 where the processor has it, and a scalar twin.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub mod lines;
mod scalar;

pub use scalar::Scalar;

use super::rules::{Board, Square};

pub trait Kernels: Copy + Send + Sync {
    /// Runs `work` in a function compiled for this instruction set. Kernels inline only there,
    /// so `work`, and everything between it and a kernel, must be `#[inline(always)]`.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// The squares that the mover can play.
    fn moves(self, board: Board) -> u64;

    /// The discs that the mover turns by playing the empty `square`.
    fn flips(self, board: Board, square: Square) -> u64;

    /// Asks for the memory of `item` ahead of its use.
    fn prefetch<T>(self, item: &T);
}

/// Work that is compiled once for each instruction set.
pub trait Task {
    type Output;

    fn run(self, kernels: impl Kernels) -> Self::Output;
}

/// An instruction set that this processor has. The default is the best.
#[derive(Clone, Copy, Debug)]
pub enum Simd {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl Simd {
    pub fn dispatch<T: Task>(self, task: T) -> T::Output {
        match self {
            Self::Scalar => task.run(Scalar),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(kernels) => task.run(kernels),
        }
    }

    pub fn name(self) -> &'static str {
        if matches!(self, Self::Scalar) { "scalar" } else { "avx2" }
    }
}

impl Default for Simd {
    fn default() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernels) = avx2::Avx2::detect() {
            return Self::Avx2(kernels);
        }
        Self::Scalar
    }
}
