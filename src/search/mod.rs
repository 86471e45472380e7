//! A threat-aware alpha-beta search, on any number of threads. It prints nothing and has no global state.

mod correction;
mod depth;
mod fours;
mod handle;
mod history;
mod memory;
mod moves;
mod node;
mod pace;
mod params;
mod picker;
mod request;
mod root;
mod root_moves;
mod rules;
mod searcher;
mod table;
mod team;
mod threads;
mod watch;
mod worker;

pub use handle::{Deadline, Handle};
pub use params::{ParamError, Params, Tunable};
pub use request::{Candidate, Limits, Line, Report, Request};
pub use searcher::{Config, Searcher};
