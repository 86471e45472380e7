//! One page that shows an entry: whose it is, where it looks, and its live analysis.

use std::time::Duration;

use tokio::sync::mpsc;

use super::context::Context;
use super::ledger::Ledger;
use super::message::{Cursor, Text, text_of};
use super::permissions::admit_engine;
use crate::record::NodeId;
use crate::web::engine::{Job, Queue, Subject};
use crate::web::entry::Entry;
use crate::web::viewer::Viewer;
use crate::web::wire::{Analysis, Refusal, ToPage};

pub struct Tab {
    pub viewer: Viewer,
    /// `None` once the page has fallen too far behind. Its socket then closes, and it connects again.
    outbox: Option<mpsc::Sender<Text>>,
    /// The path to the cursor, so that it can retreat from a deleted branch. `None` follows the game.
    path: Option<Vec<NodeId>>,
    wants_analysis: bool,
    analysis: Option<(NodeId, Job)>,
}

impl Tab {
    pub fn new(viewer: Viewer, outbox: mpsc::Sender<Text>, cursor: Cursor, entry: &Entry) -> Self {
        let mut tab =
            Self { viewer, outbox: Some(outbox), path: None, wants_analysis: false, analysis: None };
        let tree = entry.study().tree();
        let after_moves = |ply: usize| {
            let mut moves = tree.path(entry.end()).into_iter().filter(|&node| tree.played(node).is_some());
            ply.checked_sub(1).map_or(Some(NodeId::ROOT), |index| moves.nth(index))
        };
        let node = cursor.node.filter(|&node| tree.contains(node));
        tab.look(node.or_else(|| after_moves(cursor.ply?)), entry);
        tab
    }

    pub fn look(&mut self, node: Option<NodeId>, entry: &Entry) {
        self.path = node.map(|node| entry.study().tree().path(node));
    }

    pub fn cursor(&self, entry: &Entry) -> NodeId {
        self.path.as_ref().map_or(entry.study().end_of_game(), |path| entry.study().nearest(path))
    }

    /// It takes effect with the next [`Tab::follow_with_analysis`].
    pub fn set_analysis(&mut self, is_wanted: bool) {
        (self.wants_analysis, self.analysis) = (is_wanted, None);
    }

    pub fn send(&mut self, text: Text) {
        if self.outbox.as_ref().is_some_and(|outbox| outbox.try_send(text).is_err()) {
            (self.outbox, self.analysis) = (None, None);
        }
    }

    pub fn tell(&mut self, message: &ToPage) {
        self.send(text_of(message));
    }

    pub fn refuse(&mut self, refusal: Refusal) {
        self.tell(&ToPage::Refused { id: None, refusal });
    }

    /// Keeps the analysis on the cursor. Each position needs leave, since a rated game may have begun.
    pub fn follow_with_analysis(&mut self, ledger: &Ledger, context: &Context) {
        let cursor = self.cursor(&ledger.entry);
        self.analysis.take_if(|(node, _)| *node != cursor);
        if !self.wants_analysis || self.analysis.is_some() {
            return;
        }
        let Some(outbox) = self.outbox.clone() else { return };
        match admit_engine(&self.viewer, ledger, context).and_then(|()| context.queue_for(&self.viewer)) {
            Ok(queue) => {
                let time = context.capacity.analysis_time;
                self.analysis = Some((cursor, analyse(&ledger.entry, cursor, time, outbox, queue)));
            }
            Err(refusal) => {
                self.wants_analysis = false;
                self.refuse(refusal);
            }
        }
    }
}

fn analyse(entry: &Entry, node: NodeId, time: Duration, outbox: mpsc::Sender<Text>, queue: Queue) -> Job {
    let subject = Subject::at(entry.study(), node);
    let updates = outbox.downgrade();
    // A slow page misses some depths, which leaves room for its snapshots.
    let mut tell = move |analysis| {
        if let Some(outbox) = updates.upgrade().filter(|it| it.capacity() > it.max_capacity() / 2) {
            drop(outbox.try_send(text_of(&ToPage::Analysis(analysis))));
        }
    };
    Job::start(async move {
        let last_word = match subject {
            Some(subject) => {
                queue.run(move |handle| Ok(subject.analyse(node, time, handle, &mut tell))).await
            }
            None => Ok(Analysis { node, depth: 0, candidates: Vec::new(), finished: true }),
        };
        let message =
            last_word.map_or_else(|refusal| ToPage::Refused { id: None, refusal }, ToPage::Analysis);
        drop(outbox.send(text_of(&message)).await);
    })
}
