//! The offers that were sent out as links, which outlast a restart.

use rusqlite::params;

use super::database::{Database, from_json, to_json};
use crate::web::viewer::PersonId;
use crate::web::wire::{Audience, EntryId, Offer, OfferTerms, Refusal};

#[derive(Clone)]
pub struct StoredOffer {
    pub offer: Offer,
    pub by: PersonId,
    /// The one who is challenged.
    pub to: Option<PersonId>,
    pub made: i64,
}

impl Database {
    pub fn add_invitation(
        &mut self,
        StoredOffer { offer, by, made, .. }: &StoredOffer,
    ) -> Result<(), Refusal> {
        let insert = "INSERT INTO invitations VALUES (?, ?, ?, ?)";
        self.connection.execute(insert, params![offer.id, by, to_json(&offer.terms), made])?;
        Ok(())
    }

    pub fn delete_invitation(&mut self, id: EntryId) -> Result<(), Refusal> {
        self.connection.execute("DELETE FROM invitations WHERE id = ?", [id])?;
        Ok(())
    }

    pub fn invitations(&self) -> Result<Vec<StoredOffer>, Refusal> {
        let mut statement = self.connection.prepare("SELECT * FROM invitations ORDER BY made")?;
        let mut offers = Vec::new();
        for row in statement.query_map([], |row| row.try_into())? {
            let (id, by, terms, made): (_, _, String, _) = row?;
            let terms: OfferTerms = from_json(&terms)?;
            let offer =
                Offer { id, from: self.person(by, terms.rule)?, audience: Audience::Link, to: None, terms };
            offers.push(StoredOffer { offer, by, to: None, made });
        }
        Ok(offers)
    }
}
