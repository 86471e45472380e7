//! What a room does with each message. Its methods fail only when the entry is out of reach.

use std::time::{Duration, Instant};

use tokio::sync::mpsc;

use super::audience::{Audience, Whom};
use super::commands::{Errand, News};
use super::context::Context;
use super::jobs::Jobs;
use super::ledger::Ledger;
use super::message::{Message, TabId};
use super::tab::Tab;
use super::table::Table;
use crate::round::Seat;
use crate::web::engine::Reviewed;
use crate::web::entry::LiveGame;
use crate::web::viewer::PersonId;
use crate::web::wire::{Command, Edit, EntryId, Pause, Refusal, ToPage, ToServer};

pub struct Room {
    ledger: Ledger,
    audience: Audience,
    jobs: Jobs,
    context: Context,
}

impl Room {
    pub async fn open(
        id: EntryId,
        context: Context,
        own_inbox: mpsc::WeakSender<Message>,
    ) -> Result<Self, Refusal> {
        let ledger = Ledger::load(&context.store, id).await?;
        Ok(Self { ledger, audience: Audience::default(), jobs: Jobs::new(own_inbox), context })
    }

    /// The clocks of a game between two people run whether or not anyone looks.
    pub fn is_idle(&self) -> bool {
        self.audience.tabs.is_empty() && !(self.ledger.is_table() && self.deadline().is_some())
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.ledger.deadline()
    }

    pub async fn receive(&mut self, message: Message) -> Result<(), Refusal> {
        self.keep_time().await?;
        match message {
            Message::Join { tab, viewer, cursor, outbox } => {
                let mut newcomer = Tab::new(viewer, outbox, cursor, &self.ledger.entry);
                match self.ledger.access.admit(&newcomer.viewer) {
                    Ok(()) => self.welcome(tab, newcomer),
                    Err(refusal) => newcomer.refuse(refusal),
                }
            }
            Message::Leave { tab } => {
                if self.audience.tabs.remove(&tab).is_some() {
                    self.note_presence(tab);
                }
            }
            Message::Command { tab, command, lag } => self.obey(tab, command, lag).await?,
            Message::ComputerActed { job, seat, actions } => {
                if self.jobs.finish_thinking(job) {
                    self.play(|game| actions?.into_iter().try_for_each(|action| game.act(seat, action)))
                        .await?;
                }
            }
            Message::ReviewProgress { job, progress } => {
                if self.jobs.note_progress(job, progress) {
                    self.show(Whom::All);
                }
            }
            Message::Reviewed { job, reviewed } => {
                if let Some(asker) = self.jobs.finish_review(job) {
                    if let Err(refusal) = self.keep_review(reviewed, asker).await {
                        self.refuse_all(&refusal);
                    }
                    self.show(Whom::All);
                }
            }
            Message::Changed => {
                self.ledger.refresh(&self.context.store).await?;
                self.audience.show_places(Whom::All, &self.ledger);
                self.show(Whom::All);
            }
            Message::Stop(stopped) => {
                self.rest().await?;
                let _ = stopped.send(());
                return std::future::pending().await;
            }
        }
        if let Some(game) = self.ledger.entry.game() {
            self.jobs.follow_computer(game, &self.context.searches, self.ledger.access.owner);
        }
        Ok(())
    }

    /// Does what has fallen due: above all, it flags.
    pub async fn keep_time(&mut self) -> Result<(), Refusal> {
        if self.deadline().is_some_and(|deadline| Instant::now() >= deadline) {
            self.play(if self.ledger.is_table() { Table::keep_time } else { LiveGame::flag_if_due }).await?;
        }
        Ok(())
    }

    /// Stops what nobody is there to see.
    pub async fn rest(&mut self) -> Result<(), Refusal> {
        self.jobs.stop_all();
        self.keep_time().await?;
        if self.ledger.entry.game().is_some() {
            self.play(LiveGame::wait_for_people).await?;
        }
        Ok(())
    }

    pub fn refuse_all(&mut self, refusal: &Refusal) {
        self.audience.refuse_all(refusal);
    }

    fn welcome(&mut self, id: TabId, tab: Tab) {
        self.audience.tabs.insert(id, tab);
        self.audience.show_places(Whom::One(id), &self.ledger);
        self.note_presence(id);
    }

    /// Shows that a tab has come or gone.
    fn note_presence(&mut self, tab: TabId) {
        let is_a_player = self.update_presence();
        self.show(if is_a_player { Whom::All } else { Whom::PlayersAnd(tab) });
    }

    /// Says whether a player has come or gone.
    fn update_presence(&mut self) -> bool {
        let mut is_news = false;
        for seat in Seat::BOTH {
            let is_present = self.audience.has_tab_at(seat, &self.ledger);
            is_news |= self.ledger.table.as_mut().is_some_and(|table| table.set_present(seat, is_present));
        }
        is_news
    }

    /// Does something to the game on the server's own account. If that fails, the game waits.
    async fn play(&mut self, deed: impl FnOnce(&mut LiveGame) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let outcome = match self.ledger.entry.play(deed) {
            Ok(()) => self.save(None).await?.map(drop),
            Err(refusal) => Err(refusal),
        };
        if let Err(refusal) = outcome {
            self.refuse_all(&refusal);
            if !self.ledger.is_table() {
                // It is refused only once the time is up, and then the flag follows.
                drop(self.ledger.entry.play(|game| game.pause(Pause::NoEngine)));
            }
        }
        self.show(Whom::All);
        Ok(())
    }

    /// The inner result says whether anything was stored, or why not. What could not be stored is undone.
    async fn save(&mut self, command: Option<&str>) -> Result<Result<bool, Refusal>, Refusal> {
        let store = &self.context.store;
        let saved = self.ledger.save(store, command).await;
        match saved {
            Ok(true) if self.ledger.is_table() && self.ledger.is_over() => {
                self.context.hall.finish(self.ledger.entry.id());
                self.ledger.refresh(store).await?;
            }
            Ok(_) => {}
            Err(ref refusal) => {
                log::error!("a change was not stored: {refusal}");
                self.jobs.stop_all();
                self.ledger = Ledger::load(store, self.ledger.entry.id()).await?;
                if let Some(table) = &mut self.ledger.table {
                    table.has_failed = true;
                }
                self.update_presence();
                self.show(Whom::All);
            }
        }
        Ok(saved)
    }

    async fn obey(
        &mut self,
        tab_id: TabId,
        ToServer { id, command }: ToServer,
        lag: Duration,
    ) -> Result<(), Refusal> {
        let Self { ledger, audience, jobs, context } = self;
        let Some(tab) = audience.tabs.get_mut(&tab_id) else { return Ok(()) };
        let added = match command {
            Command::Edit { edit: Edit::Add { node, r#move } } => Some((node, r#move.0)),
            _ => None,
        };
        let mut outcome = if ledger.has_stored(&id) {
            Ok(News::Snapshot(Whom::One(tab_id)))
        } else {
            Errand { id: &id, tab_id, tab, lag, ledger, jobs, context }.carry_out(command).await
        };
        if outcome.is_ok() {
            outcome = self
                .save(Some(&id))
                .await?
                .and_then(|is_news| if is_news { Ok(News::Snapshot(Whom::All)) } else { outcome });
        }
        let entry = &self.ledger.entry;
        if let Some(child) = added.and_then(|(node, point)| entry.study().after(node, point)) {
            self.audience.tabs.entry(tab_id).and_modify(|tab| tab.look(Some(child), entry));
        }
        match outcome {
            Ok(News::Snapshot(whom)) => self.show(whom),
            Ok(News::Chat) => self.audience.show_places(Whom::PlayersAnd(tab_id), &self.ledger),
            Err(_) => {}
        }
        let answer = match outcome {
            Ok(_) => ToPage::Done { id },
            Err(refusal) => ToPage::Refused { id: Some(id), refusal },
        };
        self.audience.tabs.entry(tab_id).and_modify(|tab| tab.tell(&answer));
        Ok(())
    }

    async fn keep_review(
        &mut self,
        reviewed: Result<Reviewed, Refusal>,
        asker: Option<PersonId>,
    ) -> Result<(), Refusal> {
        let (Reviewed { review, puzzles }, id) = (reviewed?, self.ledger.entry.id());
        let storing = self.context.store.write(move |database| {
            database.put_review(id, &review)?;
            database.add_puzzles(asker, &puzzles.into_iter().map(|line| (id, line)).collect::<Vec<_>>())?;
            Ok(review)
        });
        self.ledger.entry.review = Some(storing.await?);
        Ok(())
    }

    fn show(&mut self, whom: Whom) {
        self.audience.show(whom, &self.ledger, self.jobs.progress(), &self.context);
    }
}
