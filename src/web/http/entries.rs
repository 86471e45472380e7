//! Games and studies: making, listing and deleting them, and the explorer and puzzles over them.

use std::cmp::Reverse;

use axum::Json;
use serde::Deserialize;

use super::replies::{Answer, Body, Options, Segment, Shared, Who};
use crate::eval::Score;
use crate::record::NodeId;
use crate::web::entry::{Draft, lines};
use crate::web::store::{Shelf, StoredPuzzle};
use crate::web::viewer::Need;
use crate::web::wire::{
    BookValue, Code, EntryId, Explored, Line, ListQuery, Listing, NewGame, NewStudy, Opened, Proven, Puzzle,
    PuzzleTry, PuzzleVerdict, TryResult, Variant,
};
use crate::web::{engine, limits};

pub async fn new_game(services: Shared, caller: Who, game: Body<NewGame>) -> Answer<Opened> {
    let mut game = game?.0;
    services.expect_no_rated_game(&caller.viewer)?;
    if let Some(account) = caller.viewer.account()
        && let (None, Some(_)) | (Some(_), None) = (game.first.level, game.second.level)
    {
        let person = if game.first.level.is_none() { &mut game.first } else { &mut game.second };
        person.name.clone_from(&account.me.name);
    }
    open(services, caller, Draft::new_game(game)?).await
}

pub async fn new_study(services: Shared, caller: Who, study: Body<NewStudy>) -> Answer<Opened> {
    open(services, caller, Draft::new_study(study?.0)?).await
}

async fn open(services: Shared, caller: Who, (draft, node): (Draft, NodeId)) -> Answer<Opened> {
    services.quotas.charge_viewer(limits::NEW_ENTRIES, &caller.viewer)?;
    let added = services.store.write(move |database| database.add(vec![draft], caller.viewer.id())).await?;
    Ok(Json(Opened { id: added[0].id, node }))
}

/// Anyone may list a user's public games, as their profile does.
pub async fn list(services: Shared, caller: Who, query: Options<ListQuery>) -> Answer<Listing> {
    let query = query?.0;
    caller.viewer.require(if query.user.is_some() { Need::Anyone } else { Need::User })?;
    let listing = services.store.read(move |database| {
        let shelf = match &query.user {
            Some(name) => Shelf::Public(database.member(name)?.account.id),
            None => caller.viewer.id().map_or(Shelf::Everything, Shelf::Own),
        };
        database.list(shelf, &query)
    });
    Ok(Json(Listing { warnings: services.warnings.to_vec(), ..listing.await? }))
}

/// A game between two people is not either one's to delete.
pub async fn delete(services: Shared, caller: Who, id: Segment<EntryId>) -> Answer<()> {
    let (id, viewer) = (id?.0, &caller.viewer);
    if viewer.require(Need::Admin).is_err() && !services.admit(viewer, id).await?.is_owned_by(viewer) {
        return Err(Code::Forbidden.because("only an administrator removes a game between two people"));
    }
    services.rooms.delete(id).await.map(Json)
}

pub async fn explore(services: Shared, caller: Who, line: Body<Line>) -> Answer<Explored> {
    let line = line?.0;
    services.expect_no_rated_game(&caller.viewer)?;
    if line.rule == Variant::Reversi {
        return Ok(Json(Explored { moves: Vec::new(), games: Vec::new() }));
    }
    let position = lines::end_of(&line)?;
    let book_moves = services.book.as_ref().map(|book| book.moves(&position)).unwrap_or_default();
    let points: Vec<_> = book_moves.iter().map(|known| known.point).collect();
    let asked = position.clone();
    let mut explored = services.store.read(move |database| database.explore(&asked, &points)).await?;
    for listed in &mut explored.moves {
        let mirrors = position.grid.mirrors(listed.point);
        let known = book_moves.iter().find(|it| it.point == listed.point || mirrors.contains(&it.point));
        listed.book = known.and_then(|known| known.score).map(book_value);
    }
    let per_mille = |value: BookValue| (value.chance * 1000.0) as u32;
    explored.moves.sort_by_key(|listed| Reverse((listed.tally.total(), listed.book.map(per_mille))));
    Ok(Json(explored))
}

fn book_value(score: Score) -> BookValue {
    let proven = score.is_win().then_some(Proven::Win).or(score.is_loss().then_some(Proven::Loss));
    BookValue { chance: score.win_chance(), proven }
}

#[derive(Deserialize)]
pub struct After {
    after: Option<u32>,
}

pub async fn next_puzzle(services: Shared, caller: Who, query: Options<After>) -> Answer<Option<Puzzle>> {
    let (owner, after) = (caller.viewer.id(), query?.after.unwrap_or(0));
    let next = services.store.read(move |database| {
        let Some(StoredPuzzle { id, line, entry, solved }) = database.puzzle_after(owner, after)? else {
            return Ok(None);
        };
        let (total, solved_total) = database.count_puzzles(owner)?;
        Ok(Some(Puzzle { id, board: lines::board_of(&line)?, entry, solved, total, solved_total }))
    });
    next.await.map(Json)
}

pub async fn try_puzzle(
    services: Shared,
    caller: Who,
    id: Segment<u32>,
    attempt: Body<PuzzleTry>,
) -> Answer<PuzzleVerdict> {
    let (owner, id, moves) = (caller.viewer.id(), id?.0, attempt?.0.moves);
    let puzzle = services.store.read(move |database| database.puzzle(owner, id)).await?;
    let line = puzzle.ok_or_else(|| Code::NoSuchEntry.because("there is no such puzzle"))?.line;
    let queue = services.queue_for(&caller.viewer)?;
    let verdict = queue.run(move |handle| engine::judge_puzzle(line, &moves, handle)).await?;
    if verdict.verdict == TryResult::Solved {
        services.store.write(move |database| database.set_solved(id)).await?;
    }
    Ok(Json(verdict))
}
