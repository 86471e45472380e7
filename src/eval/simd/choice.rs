//! Picks an instruction set at run time.

use thiserror::Error;

use super::Kernels;
use super::scalar::Scalar;
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum InstructionSet {
    /// Any processor
    Scalar,
    /// AVX2, with POPCNT, BMI1 and BMI2
    Avx2,
    /// Those, with AVX-512 F, BW, VL and VNNI
    Avx512,
}

#[derive(Debug, Error)]
#[error("this processor lacks the {0:?} instructions")]
pub struct SimdError(InstructionSet);

/// Work that is compiled once for each instruction set.
pub trait Task {
    type Output;

    fn run(self, kernels: impl Kernels) -> Self::Output;
}

/// An instruction set that this processor has. The default is the best.
#[derive(Clone, Copy)]
pub struct Simd(Available);

#[derive(Clone, Copy)]
enum Available {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl Simd {
    pub fn new(set: InstructionSet) -> Result<Self, SimdError> {
        let available = match set {
            InstructionSet::Scalar => Some(Available::Scalar),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => Avx2::detect().map(Available::Avx2),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => Avx512::detect().map(Available::Avx512),
            #[cfg(not(target_arch = "x86_64"))]
            _ => None,
        };
        available.map(Self).ok_or(SimdError(set))
    }

    pub fn dispatch<T: Task>(self, task: T) -> T::Output {
        match self.0 {
            Available::Scalar => task.run(Scalar),
            #[cfg(target_arch = "x86_64")]
            Available::Avx2(kernels) => task.run(kernels),
            #[cfg(target_arch = "x86_64")]
            Available::Avx512(kernels) => task.run(kernels),
        }
    }
}

impl Default for Simd {
    fn default() -> Self {
        Self::new(InstructionSet::Avx512)
            .or_else(|_| Self::new(InstructionSet::Avx2))
            .unwrap_or(Self(Available::Scalar))
    }
}
