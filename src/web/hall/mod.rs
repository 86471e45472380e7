//! Where the people of a site meet: their offers, and the games that run between them.

mod register;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{mpsc, watch};

use super::entry::{Draft, timestamp};
use super::store::{SeatedGame, Store, StoredOffer};
use super::viewer::{Account, PersonId};
use super::wire::{Audience, Code, EntryId, LobbyNews, NewOffer, Offer, OfferTerms, Refusal, RunningGame};
use crate::round::{BySeat, Seat};
use register::Register;

#[derive(Clone)]
pub struct Hall {
    register: Arc<Mutex<Register>>,
    store: Store,
    /// Held while a game or an offer is stored, so that nobody starts two games at once.
    turn: Arc<tokio::sync::Mutex<()>>,
    started: mpsc::UnboundedSender<EntryId>,
}

impl Hall {
    /// The receiver hears of every game that starts, or that was running when the server stopped.
    pub fn open(
        store: Store,
        running: Vec<SeatedGame>,
        invitations: Vec<StoredOffer>,
    ) -> (Self, mpsc::UnboundedReceiver<EntryId>) {
        let (started, starts) = mpsc::unbounded_channel();
        let mut register = Register::default();
        for seated in running {
            let _ = started.send(seated.game.id);
            register.add_game(seated);
        }
        invitations.into_iter().for_each(|offer| register.add_offer(offer));
        (Self { register: Arc::new(Mutex::new(register)), store, turn: Arc::default(), started }, starts)
    }

    pub async fn make_offer(
        &self,
        by: PersonId,
        NewOffer { audience, to, terms }: NewOffer,
    ) -> Result<Offer, Refusal> {
        let id = EntryId::random();
        Draft::table(id, terms, BySeat::both(None))?;
        if (audience == Audience::Person) != to.is_some() {
            return Err(Code::Invalid.because("a challenge names a user, and no other offer does"));
        }
        let (from, to) = self
            .store
            .read(move |database| {
                Ok((database.person(by, terms.rule)?, to.map(|name| database.member(&name)).transpose()?))
            })
            .await?;
        let challenged = to.as_ref().map(|member| member.account.id);
        if challenged == Some(by) {
            return Err(Code::OwnOffer.because("you cannot play yourself"));
        }
        let offer = Offer { id, from, audience, to: to.map(|member| member.name), terms };
        let stored = StoredOffer { offer: offer.clone(), by, to: challenged, made: timestamp() };
        self.in_turn(move |hall| async move {
            hall.lock().expect_room_for_offer(by)?;
            if audience == Audience::Link {
                let copy = stored.clone();
                hall.store.write(move |database| database.add_invitation(&copy)).await?;
            }
            hall.lock().add_offer(stored);
            Ok(offer)
        })
        .await
    }

    /// An offer that this viewer may see.
    pub fn offer(&self, id: EntryId, viewer: Option<PersonId>) -> Option<Offer> {
        self.lock().offer(id, viewer).ok().map(|stored| stored.offer.clone())
    }

    /// Takes back one's own offer, or declines a challenge.
    pub async fn drop_offer(&self, id: EntryId, person: PersonId) -> Result<(), Refusal> {
        self.in_turn(move |hall| async move {
            let stored = hall.lock().offer(id, Some(person))?.clone();
            if stored.by != person && stored.to != Some(person) {
                return Err(Code::Forbidden.because("that offer is someone else's"));
            }
            hall.store.write(move |database| database.delete_invitation(id)).await?;
            hall.lock().remove_offers(|other| other.offer.id == id);
            Ok(())
        })
        .await
    }

    /// For someone who is suspended or gone.
    pub fn drop_offers_of(&self, person: PersonId) {
        self.lock().remove_offers(|stored| stored.by == person || stored.to == Some(person));
    }

    pub async fn accept(&self, id: EntryId, taker: Account) -> Result<(), Refusal> {
        self.in_turn(move |hall| async move {
            let StoredOffer { offer, by, .. } = hall.lock().offer(id, Some(taker.id))?.clone();
            if by == taker.id {
                return Err(Code::OwnOffer.because("you cannot play yourself"));
            } else if taker.me.name.is_none() && (offer.terms.rated || offer.audience != Audience::Link) {
                return Err(Code::SignIn.because("a guest can only take an invitation to an unrated game"));
            }
            let offerer = offer.terms.seat.unwrap_or(Seat::BOTH[fastrand::usize(..2)]);
            hall.start(id, offer.terms, BySeat::from_fn(|seat| if seat == offerer { by } else { taker.id }))
                .await
        })
        .await
    }

    pub async fn start_rematch(
        &self,
        terms: OfferTerms,
        people: BySeat<PersonId>,
    ) -> Result<EntryId, Refusal> {
        let id = EntryId::random();
        self.in_turn(move |hall| async move { hall.start(id, terms, people).await.map(|()| id) }).await
    }

    /// The game has ended, or was removed.
    pub fn finish(&self, id: EntryId) {
        self.lock().remove_game(id);
    }

    pub fn plays_rated(&self, person: PersonId) -> bool {
        self.lock().game_of(person).is_some_and(|game| game.terms.rated)
    }

    /// The person counts as present until the result is dropped.
    pub fn attend(&self, person: Option<PersonId>) -> Attendance {
        let mut register = self.lock();
        let own = person.map(|person| register.arrive(person));
        Attendance { hall: self.clone(), person, own, all: register.watch_lobby() }
    }

    pub fn tidy(&self) {
        self.lock().remove_lapsed_offers(timestamp());
    }

    async fn start(&self, id: EntryId, terms: OfferTerms, people: BySeat<PersonId>) -> Result<(), Refusal> {
        if Seat::BOTH.iter().any(|&seat| self.lock().game_of(people[seat]).is_some()) {
            return Err(Code::InGame.because("one of you is playing another game"));
        }
        let storing = self.store.write(move |database| {
            let (first, second) =
                (database.person(people.first, terms.rule)?, database.person(people.second, terms.rule)?);
            let draft =
                Draft::table(id, terms, BySeat { first: first.name.clone(), second: second.name.clone() })?;
            let sitters =
                BySeat { first: (people.first, first.rating), second: (people.second, second.rating) };
            database.add_table(draft, sitters)?;
            Ok(RunningGame { id, first, second, terms })
        });
        let game = storing.await?;
        self.lock().add_game(SeatedGame { game, people: BySeat::from_fn(|seat| Some(people[seat])) });
        let _ = self.started.send(id);
        Ok(())
    }

    /// Runs the work to its end, even if whoever asked for it hangs up.
    async fn in_turn<T, F>(&self, work: impl FnOnce(Self) -> F) -> Result<T, Refusal>
    where
        T: Send + 'static,
        F: Future<Output = Result<T, Refusal>> + Send + 'static,
    {
        let (turn, work) = (self.turn.clone().lock_owned().await, work(self.clone()));
        let task = tokio::spawn(async move {
            let _turn = turn;
            work.await
        });
        task.await.map_err(|error| Code::Storage.because(error))?
    }

    fn lock(&self) -> MutexGuard<'_, Register> {
        self.register.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One page that listens to the hall.
pub struct Attendance {
    hall: Hall,
    person: Option<PersonId>,
    own: Option<watch::Receiver<()>>,
    all: watch::Receiver<()>,
}

impl Attendance {
    pub fn mine(&self) -> LobbyNews {
        self.hall.lock().news_for(self.person)
    }

    pub fn lobby(&self) -> LobbyNews {
        self.hall.lock().lobby()
    }

    /// Waits until the news may have changed.
    pub async fn change(&mut self, with_lobby: bool) {
        let Self { own, all, .. } = self;
        tokio::select! {
            Some(_) = async { Some(own.as_mut()?.changed().await) } => {}
            _ = all.changed(), if with_lobby => {}
            else => std::future::pending().await,
        }
    }
}

impl Drop for Attendance {
    fn drop(&mut self) {
        self.own = None;
        if let Some(person) = self.person {
            self.hall.lock().leave(person);
        }
    }
}
