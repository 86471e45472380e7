//! Who is asking, and what they may do.

use super::wire::{Code, Me, Refusal, Role};
use crate::round::{BySeat, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PersonId(pub i64);

/// Someone with a login: a user or a guest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub id: PersonId,
    pub me: Me,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// The user of `fivefold play`, who owns everything.
    Local,
    Stranger,
    Known(Account),
}

/// The least that a route or a command asks of a viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Anyone,
    /// A guest will do.
    Login,
    /// An account, even a suspended one.
    Name,
    User,
    Admin,
}

impl Viewer {
    pub fn account(&self) -> Option<&Account> {
        match self {
            Self::Known(account) => Some(account),
            Self::Local | Self::Stranger => None,
        }
    }

    pub fn id(&self) -> Option<PersonId> {
        self.account().map(|account| account.id)
    }

    pub fn require(&self, need: Need) -> Result<(), Refusal> {
        if need == Need::Anyone || *self == Self::Local {
            return Ok(());
        }
        let me = &self.expect_account()?.me;
        if me.role == Role::Guest && need != Need::Login {
            Err(Code::SignIn.because("that needs an account"))
        } else if me.suspended && need != Need::Name {
            Err(Code::Suspended.because("your account is suspended"))
        } else if need == Need::Admin && me.role != Role::Admin {
            Err(Code::Forbidden.because("only an administrator may do that"))
        } else {
            Ok(())
        }
    }

    pub fn expect_account(&self) -> Result<&Account, Refusal> {
        self.account().ok_or_else(|| Code::SignIn.because("sign in first"))
    }
}

/// Whose an entry is. A game between two people has seats, and anything else on a site has an owner.
#[derive(Clone, Copy, Debug, Default)]
pub struct Access {
    pub owner: Option<PersonId>,
    pub seats: BySeat<Option<PersonId>>,
    pub is_public: bool,
}

impl Access {
    pub fn is_owned_by(&self, viewer: &Viewer) -> bool {
        *viewer == Viewer::Local || (self.owner.is_some() && self.owner == viewer.id())
    }

    pub fn seat_of(&self, viewer: &Viewer) -> Option<Seat> {
        let id = viewer.id()?;
        Seat::BOTH.into_iter().find(|&seat| self.seats[seat] == Some(id))
    }

    pub fn belongs_to(&self, viewer: &Viewer) -> bool {
        self.is_owned_by(viewer) || self.seat_of(viewer).is_some()
    }

    /// What someone may not see does not exist for them.
    pub fn admit(&self, viewer: &Viewer) -> Result<(), Refusal> {
        if self.is_public || self.belongs_to(viewer) { Ok(()) } else { Err(Refusal::no_such_entry()) }
    }
}
