//! Who may give which command. Whoever is in a room may see its entry.

use super::context::Context;
use super::ledger::Ledger;
use crate::round::Action;
use crate::web::entry::LiveGame;
use crate::web::limits;
use crate::web::viewer::{Need, Viewer};
use crate::web::wire::{Code, Command, Refusal, TableCommand};

/// Refuses a command that is not the viewer's to give, or that comes too often.
pub fn admit(command: &Command, viewer: &Viewer, ledger: &Ledger, context: &Context) -> Result<(), Refusal> {
    match command {
        Command::Look { .. } | Command::Analyse { on: false } => return Ok(()),
        Command::Analyse { on: true } => return admit_engine(viewer, ledger, context),
        Command::Review { .. } => admit_engine(viewer, ledger, context)?,
        _ if ledger.is_table() => admit_at_table(command, viewer, ledger, context)?,
        _ => admit_at_home(command, viewer, ledger, context)?,
    }
    let may_go_on_for_ever = match command {
        Command::Act { action, .. } => matches!(action, Action::Propose { .. } | Action::Withdraw { .. }),
        Command::Edit { .. } | Command::Undo { .. } | Command::Pause => true,
        _ => false,
    };
    let most = context.capacity.change_bytes;
    if may_go_on_for_ever && ledger.stored_bytes() >= most {
        return Err(
            Code::TooMany.because(format!("a game or study takes at most {} MiB of changes", most >> 20))
        );
    }
    context.quotas.charge_viewer(limits::CHANGES, viewer)
}

pub fn admit_engine(viewer: &Viewer, ledger: &Ledger, context: &Context) -> Result<(), Refusal> {
    viewer.require(if ledger.access.belongs_to(viewer) { Need::Login } else { Need::User })?;
    let is_rated_now = |game: &LiveGame| game.table().is_some_and(|it| it.rated) && game.result().is_none();
    if ledger.entry.game().is_some_and(is_rated_now) {
        return Err(Code::RatedGame.because("a rated game is analysed only once it is over"));
    }
    context.expect_no_rated_game(viewer)
}

fn admit_at_table(
    command: &Command,
    viewer: &Viewer,
    ledger: &Ledger,
    context: &Context,
) -> Result<(), Refusal> {
    viewer.require(Need::Login)?;
    let own_seat =
        ledger.access.seat_of(viewer).ok_or_else(|| Code::Forbidden.because("you are only watching"))?;
    let charge = |rate| context.quotas.charge_viewer(rate, viewer);
    match command {
        Command::Act { action: Action::Propose { .. }, .. } => charge(limits::PROPOSALS),
        Command::Table { command: TableCommand::Rematch { on: true } } => charge(limits::OFFERS),
        Command::Table { command: TableCommand::Chat { .. } } => charge(limits::CHAT),
        Command::Act { .. } | Command::Table { .. } => Ok(()),
        Command::Resign { seat } if *seat == own_seat => Ok(()),
        _ => Err(Code::Forbidden.because("one player alone cannot do that to a game between two")),
    }
}

fn admit_at_home(
    command: &Command,
    viewer: &Viewer,
    ledger: &Ledger,
    context: &Context,
) -> Result<(), Refusal> {
    viewer.require(Need::Login)?;
    if !ledger.access.is_owned_by(viewer) {
        return Err(Code::Forbidden.because("that is someone else's"));
    }
    match command {
        // The computer's replies would be hints.
        Command::Act { .. } | Command::Undo { .. } | Command::Redo { .. } | Command::Resume => {
            context.expect_no_rated_game(viewer)
        }
        _ => Ok(()),
    }
}
