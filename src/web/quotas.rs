//! Keeps one person or address from taking what all must share.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::sync::Semaphore;

use super::limits::Rate;
use super::viewer::Viewer;
use super::wire::{Code, Refusal};

#[derive(Clone, Default)]
pub struct Quotas(Arc<Mutex<Accounts>>);

#[derive(Default)]
struct Accounts {
    hasher: RandomState,
    rates: HashMap<Rate, DefaultKeyedRateLimiter<u64>>,
    shares: HashMap<u64, Weak<Semaphore>>,
}

impl Quotas {
    /// Counts one use against whoever the key stands for.
    pub fn charge(&self, rate: Rate, key: impl Hash) -> Result<(), Refusal> {
        let mut accounts = self.lock();
        let key = accounts.hasher.hash_one(key);
        let limiter = accounts.rates.entry(rate).or_insert_with(|| RateLimiter::keyed(quota(rate)));
        limiter
            .check_key(&key)
            .map_err(|_| Code::TooFast.because(format!("too many {}: wait a little", rate.of)))
    }

    /// The user of `fivefold play` has no limits.
    pub fn charge_viewer(&self, rate: Rate, viewer: &Viewer) -> Result<(), Refusal> {
        viewer.id().map_or(Ok(()), |id| self.charge(rate, id))
    }

    /// The places that a key may hold at once.
    pub fn share(&self, key: impl Hash, places: usize) -> Arc<Semaphore> {
        let mut accounts = self.lock();
        let key = accounts.hasher.hash_one(key);
        let known = accounts.shares.entry(key).or_default();
        let share = known.upgrade().unwrap_or_else(|| Arc::new(Semaphore::new(places)));
        *known = Arc::downgrade(&share);
        share
    }

    /// Forgets the keys that owe and hold nothing.
    pub fn tidy(&self) {
        let mut accounts = self.lock();
        accounts.shares.retain(|_, share| share.strong_count() > 0);
        accounts.rates.values().for_each(RateLimiter::retain_recent);
    }

    fn lock(&self) -> MutexGuard<'_, Accounts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn quota(rate: Rate) -> Quota {
    let burst = NonZeroU32::new(rate.burst).expect("a rate allows something");
    Quota::with_period(rate.every).expect("a rate has a period").allow_burst(burst)
}
