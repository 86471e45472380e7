//! Which request goes where.

use std::io;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, JsonRejection, PathRejection};
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;
use tokio::sync::{Mutex, Semaphore};

use super::files::{self, Format};
use super::guard::{Reach, guard};
use super::line::{Line, Sheet};
use super::refusal::Refusal;
use super::store::{Id, Listed, Saved, Store};
use super::verdict::{Verdict, check_fresh_move};
use super::{assets, limits, socket};
use crate::game::{Rule, Size};

type SharedStore = Arc<Mutex<Store>>;
type Body<T> = Result<Json<T>, JsonRejection>;
type Segments<T> = Result<Path<T>, PathRejection>;
type Answer<T> = Result<Json<T>, Refusal>;

pub fn router(store: Store, reach: Reach) -> Router {
    Router::new()
        .route("/api/judge", post(judge))
        .route("/api/import/{rule}/{size}", post(import).layer(DefaultBodyLimit::max(limits::FILE_BYTES)))
        .route("/api/export/{format}", post(export))
        .route("/api/search", get(socket::upgrade).with_state(Arc::new(Semaphore::new(limits::SEARCHES))))
        .route("/api/games", get(list_games).post(save_game))
        .route("/api/games/{id}", get(load_game).delete(delete_game))
        .fallback(get(assets::serve))
        .with_state(Arc::new(Mutex::new(store)))
        .layer(DefaultBodyLimit::max(limits::REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(reach, guard))
}

#[derive(Deserialize)]
struct Question {
    line: Line,
    /// The last move is being made now.
    fresh: bool,
}

async fn judge(body: Body<Question>) -> Answer<Verdict> {
    let Json(Question { line, fresh }) = body?;
    if fresh {
        check_fresh_move(&line)?;
    }
    Ok(Json(Verdict::of(&line.replay()?)))
}

async fn import(defaults: Segments<(Rule, Size)>, file: Result<Bytes, BytesRejection>) -> Answer<Vec<Sheet>> {
    let (Path((rule, size)), file) = (defaults?, file?);
    off_thread(move || files::import(&file, rule, size)).await
}

async fn export(format: Segments<Format>, sheet: Body<Sheet>) -> Result<String, Refusal> {
    files::export(&sheet?.0, format?.0)
}

async fn list_games(State(store): State<SharedStore>) -> Answer<Vec<Listed>> {
    let store = store.lock_owned().await;
    off_thread(move || store.list()).await
}

async fn load_game(State(store): State<SharedStore>, id: Segments<Id>) -> Answer<Saved> {
    let (Path(id), store) = (id?, store.lock_owned().await);
    off_thread(move || store.load(&id)).await
}

async fn save_game(State(store): State<SharedStore>, saved: Body<Saved>) -> Answer<()> {
    let (Json(saved), mut store) = (saved?, store.lock_owned().await);
    off_thread(move || store.save(&saved)).await
}

async fn delete_game(State(store): State<SharedStore>, id: Segments<Id>) -> Answer<()> {
    let (Path(id), mut store) = (id?, store.lock_owned().await);
    off_thread(move || store.delete(&id)).await
}

/// Keeps slow work away from the one thread that answers every tab.
async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Answer<T> {
    tokio::task::spawn_blocking(work).await.map_err(io::Error::other)?.map(Json)
}
