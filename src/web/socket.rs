//! One WebSocket for each search: the page sends an order, updates come back, and closing stops it.

use std::sync::Arc;

use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use tokio::sync::{Semaphore, mpsc};
use tokio::time::timeout;

use super::jobs::{Job, Update};
use super::limits;
use super::line::Line;
use super::refusal::Refusal;
use crate::search::Handle;

#[derive(Deserialize)]
struct Order {
    line: Line,
    job: Job,
}

/// However the connection ends, its search ends too.
struct StopOnDrop(Handle);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

pub async fn upgrade(State(places): State<Arc<Semaphore>>, request: WebSocketUpgrade) -> Response {
    let request = request.max_message_size(limits::REQUEST_BYTES).max_frame_size(limits::REQUEST_BYTES);
    request.on_upgrade(async |mut socket| {
        match attend(&mut socket, places).await {
            Ok(()) => send(&mut socket, &Update::Done).await,
            Err(refusal) => send(&mut socket, &refusal.to_json()).await,
        }
        drop(socket.send(Message::Close(None)).await);
    })
}

async fn attend(socket: &mut WebSocket, places: Arc<Semaphore>) -> Result<(), Refusal> {
    let Order { line, job } = receive_order(socket).await?;
    let game = line.replay()?;
    let place = tokio::select! {
        place = timeout(limits::QUEUE_TIME, places.acquire_owned()) => place.map_err(|_| Refusal::Busy)?,
        () = hung_up(socket) => return Ok(()),
    };

    let guard = StopOnDrop(Handle::default());
    let handle = guard.0.clone();
    // A search makes a few hundred updates at most, so it need never wait for a slow reader.
    let (sender, mut updates) = mpsc::unbounded_channel();
    let search = tokio::task::spawn_blocking(move || {
        let _place = place;
        job.run(&game, &handle, &mut |update| drop(sender.send(update)))
    });
    loop {
        tokio::select! {
            update = updates.recv() => match update {
                Some(update) => send(socket, &update).await,
                None => return search.await.map_err(|_| Refusal::EngineFailed)?,
            },
            () = hung_up(socket) => return Ok(()),
        }
    }
}

async fn receive_order(socket: &mut WebSocket) -> Result<Order, Refusal> {
    match timeout(limits::ORDER_TIME, socket.recv()).await {
        Ok(Some(Ok(Message::Text(text)))) => serde_json::from_str(&text).map_err(Refusal::invalid),
        Ok(Some(Err(error))) => Err(Refusal::invalid(error)),
        _ => Err(Refusal::invalid("no order came")),
    }
}

async fn hung_up(socket: &mut WebSocket) {
    while let Some(Ok(Message::Ping(_) | Message::Pong(_))) = socket.recv().await {}
}

/// A failure means that the tab has gone, which reading will show.
async fn send(socket: &mut WebSocket, message: &impl Serialize) {
    let text = serde_json::to_string(message).expect("updates are plain data");
    drop(socket.send(Message::text(text)).await);
}
