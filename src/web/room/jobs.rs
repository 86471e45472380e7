//! The searches that run for a room: the computer's move, and a review.

use tokio::sync::mpsc;

use super::message::Message;
use crate::web::engine::{self, Job, Purpose, Queue, Searches, Thought};
use crate::web::entry::{Excerpt, LiveGame};
use crate::web::viewer::PersonId;
use crate::web::wire::{Code, Progress, Refusal};

pub struct Jobs {
    thinking: Option<Thinking>,
    reviewing: Option<Reviewing>,
    started: u64,
    inbox: mpsc::WeakSender<Message>,
}

struct Thinking {
    job: u64,
    /// Of the game.
    version: u32,
    _task: Job,
}

struct Reviewing {
    job: u64,
    asker: Option<PersonId>,
    progress: Progress,
    _task: Job,
}

impl Jobs {
    /// Each job sends its answer to the inbox.
    pub fn new(inbox: mpsc::WeakSender<Message>) -> Self {
        Self { thinking: None, reviewing: None, started: 0, inbox }
    }

    pub fn stop_all(&mut self) {
        (self.thinking, self.reviewing) = (None, None);
    }

    /// Keeps the computer thinking about the game as it stands, and about nothing else.
    pub fn follow_computer(&mut self, game: &LiveGame, searches: &Searches, owner: Option<PersonId>) {
        let (version, is_wanted) = (game.version(), game.computer_to_act().is_some());
        self.thinking.take_if(|thinking| thinking.version != version || !is_wanted);
        if self.thinking.is_none()
            && let Some(thought) = Thought::for_game(game)
        {
            let queue = searches.queue(Purpose::Move, owner);
            let (job, task) = self.start(|job| async move {
                Message::ComputerActed { job, seat: thought.seat, actions: thought.think(queue).await }
            });
            self.thinking = Some(Thinking { job, version, _task: task });
        }
    }

    /// False if that search was called off.
    pub fn finish_thinking(&mut self, job: u64) -> bool {
        self.thinking.take_if(|thinking| thinking.job == job).is_some()
    }

    pub fn start_review(
        &mut self,
        excerpt: Excerpt,
        queue: Queue,
        asker: Option<PersonId>,
    ) -> Result<(), Refusal> {
        if excerpt.moves.is_empty() {
            return Err(Code::NothingToReview.because("there are no moves to review"));
        }
        self.stop_review(asker)?;
        let progress = Progress { done: 0, total: excerpt.moves.len() };
        let inbox = self.inbox.clone();
        let (job, task) = self.start(|job| async move {
            let mut tell = move |progress| {
                drop(inbox.upgrade().map(|inbox| inbox.try_send(Message::ReviewProgress { job, progress })));
            };
            let reviewed = queue.run(move |handle| engine::review(&excerpt, handle, &mut tell)).await;
            Message::Reviewed { job, reviewed }
        });
        self.reviewing = Some(Reviewing { job, asker, progress, _task: task });
        Ok(())
    }

    pub fn stop_review(&mut self, asker: Option<PersonId>) -> Result<(), Refusal> {
        if self.reviewing.as_ref().is_some_and(|reviewing| reviewing.asker != asker) {
            return Err(Code::NotNow.because("someone else's review is running"));
        }
        self.reviewing = None;
        Ok(())
    }

    pub fn progress(&self) -> Option<Progress> {
        self.reviewing.as_ref().map(|reviewing| reviewing.progress)
    }

    /// False if that review was called off.
    pub fn note_progress(&mut self, job: u64, progress: Progress) -> bool {
        let reviewing = self.reviewing.as_mut().filter(|reviewing| reviewing.job == job);
        reviewing.map(|reviewing| reviewing.progress = progress).is_some()
    }

    /// Who asked for the review, unless it was called off.
    pub fn finish_review(&mut self, job: u64) -> Option<Option<PersonId>> {
        self.reviewing.take_if(|reviewing| reviewing.job == job).map(|reviewing| reviewing.asker)
    }

    fn start<F>(&mut self, work: impl FnOnce(u64) -> F) -> (u64, Job)
    where
        F: Future<Output = Message> + Send + 'static,
    {
        self.started += 1;
        let (work, inbox) = (work(self.started), self.inbox.clone());
        let task = Job::start(async move {
            let message = work.await;
            if let Some(inbox) = inbox.upgrade() {
                drop(inbox.send(message).await);
            }
        });
        (self.started, task)
    }
}
