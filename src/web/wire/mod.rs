//! What the page and the server say to each other. `wire.d.ts` is made from these types.

mod board;
mod declarations;
mod engine;
mod game;
mod library;
mod lobby;
mod people;
mod refusal;
mod socket;
mod study;
mod table;

pub use board::{Board, Forbidden, Line, Move, PlacedStone, Variant};
pub use declarations::declarations;
pub use engine::{
    Analysis, Candidate, Judgement, Progress, Puzzle, PuzzleTry, PuzzleVerdict, Review, ReviewedDecision,
    ReviewedMove, TryResult,
};
pub use game::{
    Decided, GameEnd, GameView, NewGame, Pause, Player, Players, SeatView, TableTerms, TimeLimit,
};
pub use library::{
    BookValue, EntryId, EntryKind, Explored, ExploredGame, ExploredMove, FileFormat, Imported, ListQuery,
    Listing, NewStudy, Opened, Proven, ResultFilter, Summary, Tally, Warning, WarningCode,
};
pub use lobby::{Audience, Invitation, LobbyNews, NewOffer, Offer, OfferTerms, RunningGame};
pub use people::{
    AdminQuery, Credentials, Leader, Me, Password, PasswordChange, Person, Posted, Profile, Rating,
    RatingPoint, Registration, Role, Site, Standing, User, UserChange, Users,
};
pub use refusal::{Code, Refusal};
pub use socket::{Command, Snapshot, ToPage, ToServer};
pub use study::{Branch, Edit, Label, MarkedPoint, Step, StudyView, Twin};
pub use table::{ChatLine, Place, TableCommand, TableSeat, TableView};
