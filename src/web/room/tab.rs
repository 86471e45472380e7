//! One page that shows an entry: where it looks, and its live analysis.

use tokio::sync::mpsc;

use super::message::Cursor;
use crate::record::NodeId;
use crate::web::engine::{self, Job, Searches};
use crate::web::entry::Entry;
use crate::web::wire::{Analysis, Progress, Refusal, ToPage};

pub struct Tab {
    /// `None` once the page has fallen too far behind. Its socket then closes, and it connects again.
    outbox: Option<mpsc::Sender<ToPage>>,
    /// The path to the cursor, so that it can retreat from a deleted branch. `None` follows the game.
    path: Option<Vec<NodeId>>,
    wants_analysis: bool,
    analysis: Option<(NodeId, Job)>,
}

impl Tab {
    pub fn new(outbox: mpsc::Sender<ToPage>, cursor: Cursor, entry: &Entry) -> Self {
        let mut tab = Self { outbox: Some(outbox), path: None, wants_analysis: false, analysis: None };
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

    /// It takes effect with the next [`Tab::show`].
    pub fn set_analysis(&mut self, is_wanted: bool) {
        (self.wants_analysis, self.analysis) = (is_wanted, None);
    }

    pub fn send(&mut self, message: ToPage) {
        if self.outbox.as_ref().is_some_and(|outbox| outbox.try_send(message).is_err()) {
            (self.outbox, self.analysis) = (None, None);
        }
    }

    pub fn refuse(&mut self, id: Option<String>, refusal: Refusal) {
        self.send(ToPage::Refused { id, refusal });
    }

    /// Sends the page what it should show, and keeps its analysis on that position.
    pub fn show(&mut self, entry: &Entry, reviewing: Option<Progress>, searches: &Searches) {
        let study = entry.study();
        let cursor = self.path.as_ref().map_or(study.end_of_game(), |path| study.nearest(path));
        self.send(ToPage::Snapshot(Box::new(entry.snapshot(cursor, reviewing))));
        self.analysis.take_if(|(node, _)| *node != cursor);
        if self.wants_analysis
            && self.analysis.is_none()
            && let Some(outbox) = &self.outbox
        {
            self.analysis = Some((cursor, analyse(entry, cursor, outbox.clone(), searches.clone())));
        }
    }
}

fn analyse(entry: &Entry, node: NodeId, outbox: mpsc::Sender<ToPage>, searches: Searches) -> Job {
    let game = entry.study().record().game_at(node).ok().filter(|game| game.outcome().is_none());
    let updates = outbox.downgrade();
    // A slow page misses some depths, which leaves room for its snapshots.
    let mut tell = move |analysis| {
        if let Some(outbox) = updates.upgrade().filter(|it| it.capacity() > it.max_capacity() / 2) {
            drop(outbox.try_send(ToPage::Analysis(analysis)));
        }
    };
    Job::start(async move {
        let last_word = match game {
            Some(game) => {
                searches.run(move |handle| Ok(engine::analyse(&game, node, handle, &mut tell))).await
            }
            None => Ok(Analysis { node, depth: 0, candidates: Vec::new(), finished: true }),
        };
        let message =
            last_word.map_or_else(|refusal| ToPage::Refused { id: None, refusal }, ToPage::Analysis);
        drop(outbox.send(message).await);
    })
}
