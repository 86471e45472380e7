//! From what the user wrote to a tournament that is known to be playable.

mod engine_options;
mod entrant;
mod entries;
mod launch;
mod options;
mod protocol;
mod settings;
mod shard;

use std::collections::HashMap;
use std::path::{self, Path};

use anyhow::{Context, Result, ensure};
pub use engine_options::EngineOptions;
pub use entrant::entrant;
pub use launch::Launch;
pub use options::Options;
pub use protocol::Protocol;
pub use settings::{Entrant, Format, Limits, Origin, Settings, Stage, same};
pub use shard::Shard;

use super::openings;
use crate::game::{Point, Size, format_moves, reversi};
use crate::record::{self, Encoding};
use crate::round::{GameKind, OpeningRule, Round, Terms, gomocup_stone_limit};

const MAX_ENGINES: usize = 100;
const MAX_GAMES: usize = 10_000_000;

/// How to start each engine on this machine, by its name.
pub type Launches = HashMap<String, Launch>;

/// `earlier` is what the folder holds already, if anything.
pub fn prepare(
    mut options: Options,
    shard: Shard,
    earlier: Option<&Settings>,
) -> Result<(Settings, Launches)> {
    options.opening_rule.take_if(|&mut opening_rule| opening_rule == OpeningRule::Free);
    let first_version = earlier.map_or(Settings::VERSION, |earlier| earlier.origin.first_version);
    let (engines, launches) = entrants(&options, first_version)?;
    let (game, rule) = (options.game.unwrap_or_default(), options.rule.unwrap_or_default());
    let size =
        if game == GameKind::Reversi { reversi::size() } else { options.size.unwrap_or(Size::STANDARD) };
    let games = game_count(&options)?;
    if let Some(opening_rule) = options.opening_rule {
        ensure!(
            options.openings.is_none(),
            "--opening-rule and --swap2 take no --openings: the engines make their own"
        );
        ensure!(opening_rule.suits(rule), "the opening rule {opening_rule} is not played in {rule}");
        Round::new(Terms { opening_rule, ..Terms::new(rule, size) })?;
    }
    let openings = match earlier {
        Some(earlier) if options.keeps_openings && games <= earlier.games => earlier.openings.clone(),
        _ if options.opening_rule.is_some() => Vec::new(),
        _ => choose_openings(&options, &Terms { game, ..Terms::new(rule, size) }, games / 2)?,
    };
    let default_stone_limit = gomocup_stone_limit(rule, size).filter(|_| first_version > 1);
    let openings_file = options.openings.map(path::absolute).transpose()?;
    let settings = Settings {
        version: Settings::VERSION,
        game,
        rule,
        size,
        format: if options.gauntlet { Format::Gauntlet } else { Format::RoundRobin },
        games,
        opening_rule: options.opening_rule,
        sprt: options.sprt,
        draw_after: options.draw_after.or(default_stone_limit).filter(|&stones| stones > 0),
        adjudicate_win: options.adjudicate_win,
        adjudicate_draw: options.adjudicate_draw,
        engines,
        openings,
        earlier_stages: Vec::new(),
        origin: Origin {
            first_version,
            openings_file: openings_file.map(|file| file.display().to_string()),
            seed: options.seed,
            shard: Some(shard).filter(|&shard| shard != Shard::WHOLE),
        },
    };
    ensure!(settings.sprt.is_none() || settings.engines.len() == 2, "--sprt needs exactly two engines");
    Ok((settings, launches))
}

fn game_count(options: &Options) -> Result<usize> {
    let games = options.games.unwrap_or(if options.sprt.is_some() { 100_000 } else { 100 });
    ensure!((1..=MAX_GAMES).contains(&games), "--games must be from 1 to {MAX_GAMES}");
    if games % 2 == 1 {
        log::warn!("playing {} games, since each opening is played with both colours", games + 1);
    }
    Ok(games.next_multiple_of(2))
}

fn choose_openings(options: &Options, terms: &Terms, rounds: usize) -> Result<Vec<String>> {
    let mut list = match &options.openings {
        Some(path) => {
            read_openings(path, options.encoding, terms).with_context(|| path.display().to_string())?
        }
        None if terms.game == GameKind::Reversi => openings::reversi::built_in(),
        None => openings::built_in(terms.rule, terms.size),
    };
    if let Some(seed) = options.seed {
        fastrand::Rng::with_seed(seed).shuffle(&mut list);
    }
    if options.openings.is_none() {
        // Half the reflections of a Reversi opening would need another start.
        let is_legal =
            |moves: &Vec<Point>| Round::new(Terms { fixed_opening: moves.clone(), ..terms.clone() }).is_ok();
        list = openings::with_reflections(&list, terms.size).filter(is_legal).take(rounds).collect();
    }
    if list.len() < rounds {
        let games = 2 * list.len();
        log::warn!(
            "the openings repeat after {games} games, and games that are much alike make the intervals too narrow"
        );
    }
    Ok(list.iter().take(rounds).map(|moves| format_moves(moves)).collect())
}

fn read_openings(path: &Path, encoding: Option<Encoding>, terms: &Terms) -> Result<Vec<Vec<Point>>> {
    let bytes = record::read_file(path)?;
    if terms.game == GameKind::Reversi {
        return openings::reversi::read(&record::decode(&bytes, encoding).text);
    }
    let list = record::read_openings(&bytes, encoding, terms.rule, terms.size)?;
    for warning in &list.warnings {
        log::warn!("{}: {warning}", path.display());
    }
    Ok(list.openings)
}

fn entrants(options: &Options, first_version: u32) -> Result<(Vec<Entrant>, Launches)> {
    let count = options.engines.len();
    ensure!(count >= 2, "a tournament needs two engines or more; name none for self-play");
    ensure!(count <= MAX_ENGINES, "a tournament takes at most {MAX_ENGINES} engines");
    let (mut entrants, mut launches) = (Vec::new(), Launches::new());
    for mut engine in options.engines.iter().cloned() {
        if first_version == 1 {
            engine = entrant::with_version_1_defaults(engine);
        }
        let game = options.game.unwrap_or_default();
        engine.protocol.get_or_insert(Protocol::usual_for(game));
        let (entrant, launch) = entrant(&engine)?;
        let name = &entrant.name;
        ensure!(entrant.protocol.game() == game, "engine {name:?}: its protocol is not for this --game");
        let is_new = launches.insert(entrant.name.clone(), launch).is_none();
        ensure!(is_new, "two engines are named {:?}", entrant.name);
        entrants.push(entrant);
    }
    Ok((entrants, launches))
}
