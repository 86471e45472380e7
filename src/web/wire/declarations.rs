//! The TypeScript declarations of everything that crosses the wire.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::engine::{Puzzle, PuzzleTry, PuzzleVerdict};
use super::game::NewGame;
use super::library::{Explored, FileFormat, Imported, ListQuery, Listing, NewStudy, Opened};
use super::lobby::{Invitation, LobbyNews, NewOffer};
use super::people::{
    AdminQuery, Credentials, Leader, Password, PasswordChange, Posted, Profile, Registration, Site,
    UserChange, Users,
};
use super::socket::{ToPage, ToServer};
use crate::game::Rule;

const HEADING: &str =
    "// Made from src/web/wire/ by `UPDATE_WIRE=1 cargo test --test web wire`. Do not edit.\n";

/// The text of `wire.d.ts`.
pub fn declarations() -> String {
    let mut collector = Collector { config: Config::new().with_large_int("number"), found: BTreeMap::new() };
    <(ToPage, ToServer, NewGame, NewStudy, Opened, ListQuery, Listing)>::visit_generics(&mut collector);
    <(Imported, FileFormat, Explored, Puzzle, PuzzleTry, PuzzleVerdict)>::visit_generics(&mut collector);
    <(Rule, Site, Credentials, Password, PasswordChange, Profile, Leader)>::visit_generics(&mut collector);
    <(NewOffer, Invitation, LobbyNews)>::visit_generics(&mut collector);
    <(AdminQuery, Users, UserChange, Registration, Posted)>::visit_generics(&mut collector);
    let text = HEADING.to_owned() + &collector.found.into_values().collect::<String>();
    text.lines().map(|line| line.trim_end().to_owned() + "\n").collect()
}

/// Gathers the declarations of types, and of all that they name.
struct Collector {
    config: Config,
    found: BTreeMap<String, String>,
}

impl TypeVisitor for Collector {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_declared = T::output_path().is_some();
        if is_declared && !self.found.contains_key(&T::ident(&self.config)) {
            let text = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.found.insert(T::ident(&self.config), text);
            T::visit_dependencies(self);
        }
    }
}
