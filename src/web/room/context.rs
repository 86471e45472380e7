//! What rooms and routes share.

use crate::web::engine::{Purpose, Queue, Searches};
use crate::web::hall::Hall;
use crate::web::limits::{self, Capacity};
use crate::web::quotas::Quotas;
use crate::web::store::Store;
use crate::web::viewer::{Need, Viewer};
use crate::web::wire::{Code, Refusal};

#[derive(Clone)]
pub struct Context {
    pub capacity: &'static Capacity,
    pub store: Store,
    pub searches: Searches,
    pub hall: Hall,
    pub quotas: Quotas,
}

impl Context {
    /// Whoever plays a rated game gets no help, in that game or beside it.
    pub fn expect_no_rated_game(&self, viewer: &Viewer) -> Result<(), Refusal> {
        if viewer.id().is_some_and(|id| self.hall.plays_rated(id)) {
            return Err(Code::RatedGame.because("there is no help while you play a rated game"));
        }
        Ok(())
    }

    /// The way to one search that a viewer asks for.
    pub fn queue_for(&self, viewer: &Viewer) -> Result<Queue, Refusal> {
        viewer.require(Need::Login)?;
        self.expect_no_rated_game(viewer)?;
        self.quotas.charge_viewer(limits::ENGINE, viewer)?;
        Ok(self.searches.queue(Purpose::Study, viewer.id()))
    }
}
