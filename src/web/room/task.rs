//! What a room does with each message. Its methods fail only when the entry is out of reach.

use std::collections::HashMap;
use std::time::Instant;

use tokio::sync::mpsc;

use super::ledger::Ledger;
use super::message::{Message, TabId};
use super::tab::Tab;
use crate::record::NodeId;
use crate::web::engine::{self, Job, Reviewed, Searches, Thought};
use crate::web::entry::LiveGame;
use crate::web::store::Store;
use crate::web::wire::{Code, Command, Edit, EntryId, Pause, Progress, Refusal, ToPage, ToServer};

pub struct Room {
    ledger: Ledger,
    tabs: HashMap<TabId, Tab>,
    thinking: Option<Thinking>,
    reviewing: Option<Reviewing>,
    jobs_started: u64,
    store: Store,
    searches: Searches,
    own_inbox: mpsc::WeakSender<Message>,
}

struct Thinking {
    job: u64,
    /// Of the game.
    version: u32,
    _task: Job,
}

struct Reviewing {
    job: u64,
    progress: Progress,
    _task: Job,
}

impl Room {
    pub async fn open(
        id: EntryId,
        store: Store,
        searches: Searches,
        own_inbox: mpsc::WeakSender<Message>,
    ) -> Result<Self, Refusal> {
        let ledger = Ledger::load(&store, id).await?;
        let tabs = HashMap::new();
        Ok(Self {
            ledger,
            tabs,
            thinking: None,
            reviewing: None,
            jobs_started: 0,
            store,
            searches,
            own_inbox,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.tabs.is_empty()
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.ledger.entry.game()?.deadline()
    }

    pub async fn receive(&mut self, message: Message) -> Result<(), Refusal> {
        self.flag_if_due().await?;
        match message {
            Message::Join { tab, cursor, outbox } => {
                self.tabs.insert(tab, Tab::new(outbox, cursor, &self.ledger.entry));
                self.show_to(tab);
            }
            Message::Leave { tab } => drop(self.tabs.remove(&tab)),
            Message::Command { tab, command } => self.obey(tab, command).await?,
            Message::ComputerActed { job, seat, actions } => {
                if self.thinking.take_if(|thinking| thinking.job == job).is_some() {
                    self.play(|game| actions?.into_iter().try_for_each(|action| game.act(seat, action)))
                        .await?;
                }
            }
            Message::ReviewProgress { job, progress } => {
                if let Some(reviewing) = self.reviewing.as_mut().filter(|reviewing| reviewing.job == job) {
                    reviewing.progress = progress;
                    self.show_to_all();
                }
            }
            Message::Reviewed { job, reviewed } => {
                if self.reviewing.take_if(|reviewing| reviewing.job == job).is_some() {
                    if let Err(refusal) = self.keep_review(reviewed).await {
                        self.refuse_all(&refusal);
                    }
                    self.show_to_all();
                }
            }
            Message::Deleted => return Err(Refusal::no_such_entry()),
        }
        self.follow_computer();
        Ok(())
    }

    pub async fn flag_if_due(&mut self) -> Result<(), Refusal> {
        if self.deadline().is_some_and(|deadline| Instant::now() >= deadline) {
            self.thinking = None;
            self.play(LiveGame::flag_if_due).await?;
        }
        Ok(())
    }

    /// Stops what nobody is there to see.
    pub async fn rest(&mut self) -> Result<(), Refusal> {
        (self.thinking, self.reviewing) = (None, None);
        self.flag_if_due().await?;
        if self.ledger.entry.game().is_some() {
            self.play(LiveGame::wait_for_people).await?;
        }
        Ok(())
    }

    pub fn refuse_all(&mut self, refusal: &Refusal) {
        for tab in self.tabs.values_mut() {
            tab.refuse(None, refusal.clone());
        }
    }

    /// Does something to the game on the server's own account. If that fails, the game waits.
    async fn play(&mut self, deed: impl FnOnce(&mut LiveGame) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let outcome = match self.ledger.entry.play(deed) {
            Ok(()) => self.save(None).await?.map(drop),
            Err(refusal) => Err(refusal),
        };
        if let Err(refusal) = outcome {
            self.refuse_all(&refusal);
            // It is refused only once the time is up, and then the flag follows.
            drop(self.ledger.entry.play(|game| game.pause(Pause::NoEngine)));
        }
        self.show_to_all();
        Ok(())
    }

    /// The inner result says whether anything was stored, or why not. What could not be stored is undone.
    async fn save(&mut self, command: Option<&str>) -> Result<Result<bool, Refusal>, Refusal> {
        let saved = self.ledger.save(&self.store, command).await;
        if saved.is_err() {
            (self.thinking, self.reviewing) = (None, None);
            self.ledger = Ledger::load(&self.store, self.ledger.entry.id()).await?;
            self.show_to_all();
        }
        Ok(saved)
    }

    async fn obey(&mut self, tab: TabId, ToServer { id, command }: ToServer) -> Result<(), Refusal> {
        let is_for_all = matches!(command, Command::Review { .. });
        let added = match command {
            Command::Edit { edit: Edit::Add { node, r#move } } => Some((node, r#move.0)),
            _ => None,
        };
        let outcome = if self.ledger.has_stored(&id) {
            Ok(false)
        } else {
            match self.carry_out(tab, command) {
                Ok(()) => self.save(Some(&id)).await?,
                Err(refusal) => Err(refusal),
            }
        };
        let entry = &self.ledger.entry;
        if let Some(child) = added.and_then(|(node, point)| entry.study().child(node, point)) {
            self.tabs.entry(tab).and_modify(|tab| tab.look(Some(child), entry));
        }
        let answer = match outcome {
            Ok(has_changed) => {
                if has_changed || is_for_all {
                    self.show_to_all()
                } else {
                    self.show_to(tab)
                }
                ToPage::Done { id }
            }
            Err(refusal) => ToPage::Refused { id: Some(id), refusal },
        };
        self.tabs.entry(tab).and_modify(|tab| tab.send(answer));
        Ok(())
    }

    fn carry_out(&mut self, tab: TabId, command: Command) -> Result<(), Refusal> {
        let entry = &mut self.ledger.entry;
        match command {
            Command::Act { version, action } => {
                entry.play(|game| game.at_version(version)?.answer(action))?
            }
            Command::Undo { version } => entry.play(|game| game.at_version(version)?.undo())?,
            Command::Redo { version } => entry.play(|game| game.at_version(version)?.redo())?,
            Command::Resign { seat } => entry.play(|game| game.resign(seat))?,
            Command::Pause => entry.play(|game| game.pause(Pause::ByChoice))?,
            Command::Resume => entry.play(LiveGame::resume)?,
            Command::Edit { edit } => entry.edit(edit)?,
            Command::Look { node } => {
                node.map_or(Ok(()), |node| entry.study().expect_node(node))?;
                self.tabs.entry(tab).and_modify(|tab| tab.look(node, entry));
            }
            Command::Analyse { on } => _ = self.tabs.entry(tab).and_modify(|tab| tab.set_analysis(on)),
            Command::Review { node: Some(node) } => self.start_review(node)?,
            Command::Review { node: None } => self.reviewing = None,
        }
        Ok(())
    }

    /// Keeps the computer thinking about the game as it stands, and about nothing else.
    fn follow_computer(&mut self) {
        let Some(game) = self.ledger.entry.game() else { return };
        let (version, is_wanted) = (game.version(), game.computer_to_act().is_some());
        self.thinking.take_if(|thinking| thinking.version != version || !is_wanted);
        if self.thinking.is_none()
            && let Some(thought) = Thought::for_game(game)
        {
            let searches = self.searches.clone();
            let (job, task) = self.start_job(|job| async move {
                Message::ComputerActed { job, seat: thought.seat, actions: thought.think(searches).await }
            });
            self.thinking = Some(Thinking { job, version, _task: task });
        }
    }

    fn start_review(&mut self, through: NodeId) -> Result<(), Refusal> {
        let excerpt = self.ledger.entry.excerpt(through)?;
        if excerpt.moves.is_empty() {
            return Err(Code::NothingToReview.because("there are no moves to review"));
        }
        let progress = Progress { done: 0, total: excerpt.moves.len() };
        let (searches, inbox) = (self.searches.clone(), self.own_inbox.clone());
        let (job, task) = self.start_job(|job| async move {
            let mut tell = move |progress| {
                drop(inbox.upgrade().map(|inbox| inbox.try_send(Message::ReviewProgress { job, progress })));
            };
            let reviewed = searches.run(move |handle| engine::review(&excerpt, handle, &mut tell)).await;
            Message::Reviewed { job, reviewed }
        });
        self.reviewing = Some(Reviewing { job, progress, _task: task });
        Ok(())
    }

    /// Numbers a job, and has its last message sent to this room.
    fn start_job<F>(&mut self, work: impl FnOnce(u64) -> F) -> (u64, Job)
    where
        F: Future<Output = Message> + Send + 'static,
    {
        self.jobs_started += 1;
        let (work, inbox) = (work(self.jobs_started), self.own_inbox.clone());
        let task = Job::start(async move {
            let message = work.await;
            if let Some(inbox) = inbox.upgrade() {
                drop(inbox.send(message).await);
            }
        });
        (self.jobs_started, task)
    }

    async fn keep_review(&mut self, reviewed: Result<Reviewed, Refusal>) -> Result<(), Refusal> {
        let (Reviewed { review, puzzles }, id) = (reviewed?, self.ledger.entry.id());
        let storing = self.store.call(move |database| {
            database.put_review(id, &review)?;
            database.add_puzzles(&puzzles.into_iter().map(|line| (id, line)).collect::<Vec<_>>())?;
            Ok(review)
        });
        self.ledger.entry.review = Some(storing.await?);
        Ok(())
    }

    fn show_to(&mut self, tab: TabId) {
        let progress = self.reviewing.as_ref().map(|reviewing| reviewing.progress);
        self.tabs.entry(tab).and_modify(|tab| tab.show(&self.ledger.entry, progress, &self.searches));
    }

    fn show_to_all(&mut self) {
        for tab in self.tabs.keys().copied().collect::<Vec<_>>() {
            self.show_to(tab);
        }
    }
}
