//! An entry in memory, and the changes that make it what it is.

use serde::{Deserialize, Serialize};

use super::game::{GameChange, GameStart, LiveGame};
use super::study::{Study, TreeChange};
use super::{summary, view};
use crate::record::{self, NodeId, ReadOptions};
use crate::round::GameKind;
use crate::web::wire::{Code, Edit, EntryId, Progress, Refusal, Review, Snapshot, Summary};

/// What an entry started as.
#[derive(Clone, Debug)]
pub struct Origin {
    pub kind: GameKind,
    /// The tree. Its nodes are numbered in the order of the text, and changes name them so.
    pub sgf: String,
    pub game: Option<GameStart>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Game(GameChange),
    Tree(TreeChange),
}

impl Change {
    /// About how much it takes to store.
    pub fn bytes(&self) -> usize {
        const ROW_BYTES: usize = 100;
        match self {
            Self::Tree(TreeChange::Comment { text, .. }) => ROW_BYTES + text.len(),
            _ => ROW_BYTES,
        }
    }

    /// Whether the tree may no longer hold all that it started with.
    pub fn deletes(&self) -> bool {
        matches!(self, Self::Tree(TreeChange::Delete { .. }))
    }
}

pub struct Entry {
    id: EntryId,
    updated: i64,
    study: Study,
    game: Option<LiveGame>,
    pub review: Option<Review>,
    /// The changes made since they were last taken.
    changes: Vec<Change>,
}

impl Entry {
    pub fn rebuild(id: EntryId, updated: i64, origin: &Origin, changes: &[Change]) -> Result<Self, Refusal> {
        let collection = record::read(origin.sgf.as_bytes(), &ReadOptions::default())?;
        let record = collection.games.into_iter().next().expect("a collection is never empty")?;
        let game = origin.game.clone().map(LiveGame::new).transpose()?;
        let mut entry = Self {
            id,
            updated,
            study: Study::new(origin.kind, record),
            game,
            review: None,
            changes: Vec::new(),
        };
        entry.follow_game();
        for change in changes.iter().cloned() {
            match change {
                Change::Tree(change) => entry.study.apply(change)?,
                Change::Game(change) => {
                    entry.game.as_mut().ok_or_else(not_a_game)?.replay(change)?;
                    entry.follow_game();
                }
            }
        }
        Ok(entry)
    }

    pub fn id(&self) -> EntryId {
        self.id
    }

    pub fn study(&self) -> &Study {
        &self.study
    }

    pub fn game(&self) -> Option<&LiveGame> {
        self.game.as_ref()
    }

    /// The game's last move, or the end of a study's main line.
    pub fn end(&self) -> NodeId {
        if self.game.is_some() { self.study.end_of_game() } else { self.study.tree().end_of_main_line() }
    }

    /// Does something to the game. If any part of it is refused, nothing has changed.
    pub fn play(&mut self, deed: impl FnOnce(&mut LiveGame) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let mut game = self.game.clone().ok_or_else(not_a_game)?;
        deed(&mut game)?;
        self.changes.extend(game.take_changes().into_iter().map(Change::Game));
        let version = self.version();
        self.game = Some(game);
        if self.version() != version {
            self.updated = summary::timestamp();
            self.follow_game();
        }
        Ok(())
    }

    pub fn edit(&mut self, edit: Edit) -> Result<(), Refusal> {
        if let Some(change) = self.study.plan(edit)? {
            self.study.apply(change.clone())?;
            self.changes.push(Change::Tree(change));
            self.updated = summary::timestamp();
        }
        Ok(())
    }

    /// Grows with every change but a pause.
    pub fn version(&self) -> u32 {
        self.study.version() + self.game.as_ref().map_or(0, LiveGame::version)
    }

    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    pub fn summary(&self) -> Summary {
        match &self.game {
            Some(game) => summary::of_game(self.id, self.updated, game, &self.study),
            None => summary::of_study(self.id, self.updated, self.study.kind(), self.study.record()),
        }
    }

    pub fn snapshot(&self, cursor: NodeId, reviewing: Option<Progress>) -> Snapshot {
        Snapshot {
            summary: self.summary(),
            game: self.game.as_ref().map(|game| view::game_view(game, &self.study)),
            table: None,
            study: view::study_view(&self.study, cursor),
            review: self.review.clone(),
            reviewing,
        }
    }

    fn follow_game(&mut self) {
        if let Some(game) = &self.game {
            self.study.follow_game(&game.moves());
        }
    }
}

fn not_a_game() -> Refusal {
    Code::NotNow.because("this is a study, not a game")
}
