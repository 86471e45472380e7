//! Which request goes where.

use std::cmp::Reverse;

use axum::extract::{DefaultBodyLimit, State};
use axum::routing::{delete, get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;
use tower_http::timeout::RequestBodyTimeoutLayer;

use super::guard::{Reach, guard};
use super::replies::{Answer, Body, Options, Segment};
use super::services::Services;
use super::{assets, socket, transfer};
use crate::eval::Score;
use crate::record::NodeId;
use crate::web::entry::{Draft, lines};
use crate::web::store::StoredPuzzle;
use crate::web::wire::{
    BookValue, Code, EntryId, Explored, Line, ListQuery, Listing, NewGame, NewStudy, Opened, Proven, Puzzle,
    PuzzleTry, PuzzleVerdict, TryResult,
};
use crate::web::{engine, limits};

pub fn router(services: Services, reach: Reach) -> Router {
    Router::new()
        .route("/api/site", get(Json(())))
        .route("/api/games", post(new_game))
        .route("/api/studies", post(new_study))
        .route("/api/import", post(transfer::import).layer(DefaultBodyLimit::max(limits::FILE_BYTES)))
        .route("/api/entries", get(list))
        .route("/api/entries/{id}", delete(delete_entry))
        .route("/api/entries/{id}/socket", get(socket::upgrade))
        .route("/api/entries/{id}/file", get(transfer::download))
        .route("/api/entries/{id}/losses", get(transfer::losses))
        .route("/api/explore", post(explore))
        .route("/api/puzzles/next", get(next_puzzle))
        .route("/api/puzzles/{id}", post(try_puzzle))
        .fallback(get(assets::serve))
        .with_state(services)
        .layer(DefaultBodyLimit::max(limits::REQUEST_BYTES))
        .layer(RequestBodyTimeoutLayer::new(limits::STALL_TIME))
        .layer(middleware::from_fn_with_state(reach, guard))
}

async fn new_game(State(services): State<Services>, game: Body<NewGame>) -> Answer<Opened> {
    open(services, Draft::new_game(game?.0)?).await
}

async fn new_study(State(services): State<Services>, study: Body<NewStudy>) -> Answer<Opened> {
    open(services, Draft::new_study(study?.0)?).await
}

async fn open(services: Services, (draft, node): (Draft, NodeId)) -> Answer<Opened> {
    let added = services.store.call(|database| database.add(vec![draft])).await?;
    Ok(Json(Opened { id: added[0].id, node }))
}

async fn list(State(services): State<Services>, query: Options<ListQuery>) -> Answer<Listing> {
    let query = query?.0;
    let listing = services.store.call(move |database| database.list(&query)).await?;
    Ok(Json(Listing { warnings: services.warnings.to_vec(), ..listing }))
}

async fn delete_entry(State(services): State<Services>, id: Segment<EntryId>) -> Answer<()> {
    services.rooms.delete(id?.0).await.map(Json)
}

async fn explore(State(services): State<Services>, line: Body<Line>) -> Answer<Explored> {
    let position = lines::end_of(&line?.0)?;
    let book_moves = services.book.map(|book| book.moves(&position)).unwrap_or_default();
    let points: Vec<_> = book_moves.iter().map(|known| known.point).collect();
    let asked = position.clone();
    let mut explored = services.store.call(move |database| database.explore(&asked, &points)).await?;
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
struct After {
    after: Option<u32>,
}

async fn next_puzzle(State(services): State<Services>, query: Options<After>) -> Answer<Option<Puzzle>> {
    let after = query?.after.unwrap_or(0);
    let next = services.store.call(move |database| {
        let Some(StoredPuzzle { id, line, entry, solved }) = database.puzzle_after(after)? else {
            return Ok(None);
        };
        let (total, solved_total) = database.count_puzzles()?;
        Ok(Some(Puzzle { id, board: lines::board_of(&line)?, entry, solved, total, solved_total }))
    });
    next.await.map(Json)
}

async fn try_puzzle(
    State(services): State<Services>,
    id: Segment<u32>,
    attempt: Body<PuzzleTry>,
) -> Answer<PuzzleVerdict> {
    let (id, moves) = (id?.0, attempt?.0.moves);
    let puzzle = services.store.call(move |database| database.puzzle(id)).await?;
    let line = puzzle.ok_or_else(|| Code::NoSuchEntry.because("there is no such puzzle"))?.line;
    let verdict = services.searches.run(move |handle| engine::judge_puzzle(line, &moves, handle)).await?;
    if verdict.verdict == TryResult::Solved {
        services.store.call(move |database| database.set_solved(id)).await?;
    }
    Ok(Json(verdict))
}
