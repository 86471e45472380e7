//! Who is here, what is on offer and who is playing. It rings for the pages that each change concerns.

use std::collections::HashMap;

use tokio::sync::watch;

use crate::web::limits;
use crate::web::store::{SeatedGame, StoredOffer};
use crate::web::viewer::PersonId;
use crate::web::wire::{Audience, Code, EntryId, LobbyNews, Refusal, RunningGame};

const OFFERS_SHOWN: usize = 100;
const GAMES_SHOWN: usize = 20;

#[derive(Default)]
pub struct Register {
    /// Oldest first, like the games.
    offers: Vec<StoredOffer>,
    games: Vec<Game>,
    /// For each person with a page open.
    bells: HashMap<PersonId, watch::Sender<()>>,
    lobby_bell: watch::Sender<()>,
}

struct Game {
    shown: RunningGame,
    people: [Option<PersonId>; 2],
}

impl Register {
    pub fn offer(&self, id: EntryId, viewer: Option<PersonId>) -> Result<&StoredOffer, Refusal> {
        let found =
            self.offers.iter().find(|stored| stored.offer.id == id && self.is_open_to(stored, viewer));
        found.ok_or_else(|| Code::OfferGone.because("that offer is no longer open"))
    }

    pub fn expect_room_for_offer(&self, by: PersonId) -> Result<(), Refusal> {
        let most = limits::OFFERS_PER_PERSON;
        if self.game_of(by).is_some() {
            Err(Code::InGame.because("finish your game first"))
        } else if self.offers.iter().filter(|stored| stored.by == by).count() >= most {
            Err(Code::TooMany.because(format!("you have {most} offers open already")))
        } else {
            Ok(())
        }
    }

    pub fn add_offer(&mut self, stored: StoredOffer) {
        self.ring([Some(stored.by), stored.to]);
        self.offers.push(stored);
    }

    pub fn remove_offers(&mut self, is_it: impl Fn(&StoredOffer) -> bool) {
        let removed: Vec<_> = self.offers.extract_if(.., |stored| is_it(stored)).collect();
        for stored in removed {
            self.ring([Some(stored.by), stored.to]);
        }
    }

    pub fn remove_lapsed_offers(&mut self, now: i64) {
        self.remove_offers(|stored| now - stored.made > limits::OFFER_LIFE.as_millis() as i64);
    }

    /// The players' other offers are withdrawn, except for the links that they have sent out.
    pub fn add_game(&mut self, SeatedGame { game: shown, people }: SeatedGame) {
        let people = [people.first, people.second];
        self.remove_offers(|StoredOffer { offer, by, .. }| {
            offer.id == shown.id || (offer.audience != Audience::Link && people.contains(&Some(*by)))
        });
        self.games.push(Game { shown, people });
        self.ring(people);
    }

    pub fn remove_game(&mut self, id: EntryId) {
        if let Some(index) = self.games.iter().position(|game| game.shown.id == id) {
            let game = self.games.remove(index);
            self.ring(game.people);
        }
    }

    pub fn game_of(&self, person: PersonId) -> Option<&RunningGame> {
        self.games.iter().find(|game| game.people.contains(&Some(person))).map(|game| &game.shown)
    }

    pub fn arrive(&mut self, person: PersonId) -> watch::Receiver<()> {
        let bell = self.bells.entry(person).or_default().subscribe();
        self.ring_for_offers_of(person);
        bell
    }

    /// Call it after the page's receiver is dropped.
    pub fn leave(&mut self, person: PersonId) {
        if self.bells.get(&person).is_some_and(watch::Sender::is_closed) {
            self.bells.remove(&person);
            self.ring_for_offers_of(person);
        }
    }

    pub fn watch_lobby(&self) -> watch::Receiver<()> {
        self.lobby_bell.subscribe()
    }

    pub fn news_for(&self, viewer: Option<PersonId>) -> LobbyNews {
        let Some(person) = viewer else { return LobbyNews::Mine { offers: Vec::new(), playing: None } };
        let is_theirs =
            |it: &&StoredOffer| (it.by == person || it.to == viewer) && self.is_open_to(it, viewer);
        LobbyNews::Mine {
            offers: self.offers.iter().filter(is_theirs).map(|stored| stored.offer.clone()).collect(),
            playing: self.game_of(person).map(|game| game.id),
        }
    }

    pub fn lobby(&self) -> LobbyNews {
        let is_listed = |it: &&StoredOffer| it.offer.audience == Audience::Lobby && self.is_open_to(it, None);
        let offers = self.offers.iter().rev().filter(is_listed).map(|stored| stored.offer.clone());
        let games = self.games.iter().rev().map(|game| &game.shown).filter(|game| game.terms.public);
        LobbyNews::Lobby {
            offers: offers.take(OFFERS_SHOWN).collect(),
            games: games.take(GAMES_SHOWN).cloned().collect(),
            online: self.bells.len(),
        }
    }

    /// Nobody is drawn into a game with someone who has gone, unless they were sent a link.
    fn is_open_to(&self, stored: &StoredOffer, viewer: Option<PersonId>) -> bool {
        match stored.offer.audience {
            _ if viewer == Some(stored.by) => true,
            Audience::Link => true,
            Audience::Lobby => self.bells.contains_key(&stored.by),
            Audience::Person => self.bells.contains_key(&stored.by) && viewer == stored.to,
        }
    }

    fn ring_for_offers_of(&self, person: PersonId) {
        self.ring(self.offers.iter().filter(|stored| stored.by == person).map(|stored| stored.to));
    }

    fn ring(&self, people: impl IntoIterator<Item = Option<PersonId>>) {
        for bell in people.into_iter().flatten().filter_map(|person| self.bells.get(&person)) {
            bell.send_replace(());
        }
        self.lobby_bell.send_replace(());
    }
}
