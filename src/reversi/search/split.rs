//! Threads, by Young Brothers Wait: once a scout's first move has failed, the rest will probably
//! all be needed, so idle threads may take them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::node::{Best, Node};
use super::ordering::{Child, Children};
use super::worker::{Fork, Interrupted, Worker};
use crate::reversi::eval::Score;
use crate::reversi::kernels::Kernels;

/// Smaller trees are done before another thread would have woken.
const MIN_DEPTH: u32 = 9;
const MIN_EMPTIES: u32 = 15;

struct Work<'a> {
    node: &'a Node,
    beta: Score,
    children: Vec<Child>,
    next: AtomicUsize,
    best: Mutex<Best>,
    fork: Fork<'a>,
}

impl<K: Kernels> Worker<'_, K> {
    #[inline(always)]
    pub fn should_split(&self, node: &Node, children: &Children) -> bool {
        self.shared.threads > 1
            && children.remaining().len() > 1
            && node.depth >= if node.reaches_end() { MIN_EMPTIES } else { MIN_DEPTH }
    }

    /// Searches the remaining children together with any threads that are free.
    pub fn split(
        &mut self,
        node: &Node,
        rest: &mut Children,
        best: Best,
        beta: Score,
    ) -> Result<Best, Interrupted> {
        let mut children = Vec::new();
        self.kernels.run(
            #[inline(always)]
            || {
                while let Some(child) = self.next_child(node, rest, None, beta)? {
                    children.push(child);
                }
                Ok(())
            },
        )?;
        let helpers = children.len().min(self.shared.threads) - 1;
        let fork = Fork { is_cut: false.into(), parent: self.fork };
        let work = Work { node, beta, children, next: 0.into(), best: best.into(), fork };
        let (kernels, shared, selectivity) = (self.kernels, self.shared, self.selectivity);
        let take_part = || Worker::new(kernels, shared, selectivity, Some(&work.fork)).take_children(&work);
        rayon::in_place_scope(|scope| {
            for _ in 0..helpers {
                scope.spawn(|_| take_part());
            }
            take_part();
        });
        // A child was interrupted either by a cut-off here, which settles the node, or from above.
        self.check_now()?;
        Ok(work.best.into_inner().expect("no thread panics with the lock"))
    }

    fn take_children(mut self, work: &Work) {
        while !work.fork.is_cut.load(Relaxed)
            && let Some(child) = work.children.get(work.next.fetch_add(1, Relaxed))
            && let Ok(reply) = self.scout(work.node.child(child), Self::reply_beta(work.beta))
        {
            work.best.lock().expect("no thread panics with the lock").consider(-reply, child.square);
            if -reply >= work.beta {
                work.fork.is_cut.store(true, Relaxed);
            }
        }
        self.hand_in_nodes();
    }
}
