//! The tabs of a room, and what each is shown.

use std::collections::HashMap;

use super::context::Context;
use super::ledger::Ledger;
use super::message::{TabId, text_of};
use super::tab::Tab;
use crate::round::Seat;
use crate::web::wire::{Progress, Refusal, Snapshot, ToPage};

/// Which tabs to tell.
#[derive(Clone, Copy)]
pub enum Whom {
    All,
    One(TabId),
    /// At a table. A crowd is not told of each watcher who comes or goes.
    PlayersAnd(TabId),
}

#[derive(Default)]
pub struct Audience {
    pub tabs: HashMap<TabId, Tab>,
}

impl Audience {
    pub fn has_tab_at(&self, seat: Seat, ledger: &Ledger) -> bool {
        self.tabs.values().any(|tab| ledger.access.seat_of(&tab.viewer) == Some(seat))
    }

    pub fn refuse_all(&mut self, refusal: &Refusal) {
        self.tabs.values_mut().for_each(|tab| tab.refuse(refusal.clone()));
    }

    /// Tabs that look at the same node get the same text.
    pub fn show(&mut self, whom: Whom, ledger: &Ledger, reviewing: Option<Progress>, context: &Context) {
        let watchers = self.tabs.values().filter(|tab| ledger.access.seat_of(&tab.viewer).is_none()).count();
        let table =
            ledger.table.as_ref().zip(ledger.entry.game()).map(|(table, game)| table.view(game, watchers));
        let mut texts = HashMap::new();
        for tab in self.select(whom, ledger) {
            let cursor = tab.cursor(&ledger.entry);
            let text = texts.entry(cursor).or_insert_with(|| {
                let snapshot = Snapshot { table: table.clone(), ..ledger.entry.snapshot(cursor, reviewing) };
                text_of(&ToPage::Snapshot(Box::new(snapshot)))
            });
            tab.send(text.clone());
            tab.follow_with_analysis(ledger, context);
        }
    }

    /// Tells the tabs at a table their seats and their chat.
    pub fn show_places(&mut self, whom: Whom, ledger: &Ledger) {
        let Some(table) = &ledger.table else { return };
        for tab in self.select(whom, ledger) {
            tab.tell(&ToPage::Place(table.place(ledger.access.seat_of(&tab.viewer))));
        }
    }

    fn select(&mut self, whom: Whom, ledger: &Ledger) -> impl Iterator<Item = &mut Tab> {
        self.tabs.iter_mut().filter_map(move |(&id, tab)| {
            let is_meant = match whom {
                Whom::All => true,
                Whom::One(one) => id == one,
                Whom::PlayersAnd(one) => id == one || ledger.access.seat_of(&tab.viewer).is_some(),
            };
            is_meant.then_some(tab)
        })
    }
}
