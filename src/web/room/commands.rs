//! What each command of a tab does. The room then stores the entry's changes.

use std::time::Duration;

use super::audience::Whom;
use super::context::Context;
use super::jobs::Jobs;
use super::ledger::Ledger;
use super::message::TabId;
use super::permissions;
use super::tab::Tab;

use crate::record::NodeId;
use crate::round::{Action, Proposal, Seat};
use crate::web::entry::{LiveGame, answers_prompt};
use crate::web::wire::{Code, Command, OfferTerms, Pause, Refusal, TableCommand};

/// One command on its way through a room.
pub struct Errand<'a> {
    pub id: &'a str,
    pub tab_id: TabId,
    pub tab: &'a mut Tab,
    pub lag: Duration,
    pub ledger: &'a mut Ledger,
    pub jobs: &'a mut Jobs,
    pub context: &'a Context,
}

/// What to show once a command is done. A stored change is shown to all in any case.
#[derive(Clone, Copy)]
pub enum News {
    Snapshot(Whom),
    Chat,
}

impl Errand<'_> {
    pub async fn carry_out(mut self, command: Command) -> Result<News, Refusal> {
        permissions::admit(&command, &self.tab.viewer, self.ledger, self.context)?;
        let seat = self.ledger.access.seat_of(&self.tab.viewer);
        let entry = &mut self.ledger.entry;
        match (command, seat) {
            (Command::Table { command }, Some(seat)) => return self.at_table(seat, command).await,
            (Command::Table { .. }, None) => {
                return Err(Code::NotNow.because("this is no game between two people"));
            }
            (Command::Act { version, action }, Some(seat)) => self.act_at_table(seat, version, action)?,
            (Command::Act { version, action }, None) => {
                entry.play(|game| game.at_version(version)?.answer(action))?
            }
            (Command::Undo { version }, _) => entry.play(|game| game.at_version(version)?.undo())?,
            (Command::Redo { version }, _) => entry.play(|game| game.at_version(version)?.redo())?,
            (Command::Resign { seat }, _) => entry.play(|game| game.resign(seat))?,
            (Command::Pause, _) => entry.play(|game| game.pause(Pause::ByChoice))?,
            (Command::Resume, _) => entry.play(LiveGame::resume)?,
            (Command::Edit { edit }, _) => entry.edit(edit)?,
            (Command::Look { node }, _) => {
                node.map_or(Ok(()), |node| entry.study().expect_node(node))?;
                self.tab.look(node, entry);
            }
            (Command::Analyse { on }, _) => self.tab.set_analysis(on),
            (Command::Review { node }, _) => return self.review(node).map(|()| News::Snapshot(Whom::All)),
        }
        Ok(News::Snapshot(Whom::One(self.tab_id)))
    }

    fn review(&mut self, through: Option<NodeId>) -> Result<(), Refusal> {
        let viewer = &self.tab.viewer;
        let Some(mut node) = through else { return self.jobs.stop_review(viewer.id()) };
        if self.ledger.is_table() {
            // Both players and every watcher will see it, so it is of the whole game.
            if !self.ledger.is_over() {
                return Err(Code::NotNow.because("the game is reviewed once it is over"));
            }
            node = NodeId::ROOT;
        }
        let excerpt = self.ledger.entry.excerpt(node)?;
        self.jobs.start_review(excerpt, self.context.queue_for(viewer)?, viewer.id())
    }

    fn act_at_table(&mut self, seat: Seat, version: u32, action: Action) -> Result<(), Refusal> {
        let Ledger { entry, table, .. } = &mut *self.ledger;
        let table = table.as_mut().expect("only a table has seats");
        let depends_on_position = answers_prompt(action)
            || matches!(action, Action::Accept | Action::Propose { proposal: Proposal::TakeBack });
        entry.play(|game| {
            let game = if depends_on_position { game.at_version(version)? } else { game };
            table.act(game, seat, action, self.lag)
        })
    }

    async fn at_table(&mut self, seat: Seat, command: TableCommand) -> Result<News, Refusal> {
        let (store, is_over) = (&self.context.store, self.ledger.is_over());
        let Ledger { entry, table, .. } = &mut *self.ledger;
        let (game_id, table) = (entry.id(), table.as_mut().expect("only a table has seats"));
        match command {
            TableCommand::Abort => entry.play(LiveGame::abort)?,
            TableCommand::Claim { draw } => entry.play(|game| table.claim(game, seat, draw))?,
            TableCommand::Rematch { .. } if !is_over => {
                return Err(Code::NotNow.because("the game is not over"));
            }
            TableCommand::Rematch { .. } if table.rematch.is_some() => {}
            TableCommand::Rematch { on: false } => table.rematch_by = None,
            TableCommand::Rematch { on: true } if table.rematch_by != Some(!seat) => {
                table.rematch_by = Some(seat)
            }
            TableCommand::Rematch { on: true } => {
                let (terms, people) = (OfferTerms::of(&entry.summary()), table.swapped_people()?);
                table.rematch = Some(self.context.hall.start_rematch(terms, people).await?);
                table.rematch_by = None;
            }
            TableCommand::Chat { text } => {
                let (id, text) = (self.id.to_owned(), table.chat_line(seat, &text)?);
                store.write(move |database| database.add_chat(game_id, seat, &id, &text)).await?;
                return self.ledger.refresh(store).await.map(|()| News::Chat);
            }
            TableCommand::Mute { on } => {
                store.write(move |database| database.set_muted(game_id, seat, on)).await?;
                return self.ledger.refresh(store).await.map(|()| News::Chat);
            }
        }
        Ok(News::Snapshot(Whom::All))
    }
}
