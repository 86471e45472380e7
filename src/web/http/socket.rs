//! One WebSocket for each tab. It carries commands to the entry's room, and what the room says back.

use axum::extract::State;
use axum::extract::ws::{self, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde::Deserialize;
use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use super::replies::{Options, Segment};
use super::services::Services;
use crate::web::limits;
use crate::web::room::{Cursor, Message, TabId};
use crate::web::wire::{Code, EntryId, Refusal, ToPage, ToServer};

/// A page that falls this far behind is cut off.
const OUTBOX_MESSAGES: usize = 128;
const READ_BUFFER_BYTES: usize = 4 << 10;

pub async fn upgrade(
    State(services): State<Services>,
    id: Segment<EntryId>,
    cursor: Options<Cursor>,
    request: WebSocketUpgrade,
) -> Result<Response, Refusal> {
    let (id, cursor) = (id?.0, cursor?.0);
    let busy = |_| Code::Busy.because(format!("{} tabs are open already", limits::SOCKETS));
    let place = services.sockets.try_acquire_owned().map_err(busy)?;
    let request = request
        .max_message_size(limits::REQUEST_BYTES)
        .max_frame_size(limits::REQUEST_BYTES)
        .read_buffer_size(READ_BUFFER_BYTES);
    Ok(request.on_upgrade(async move |mut socket| {
        let _place = place;
        let (room, tab) = (services.rooms.enter(id), TabId(fastrand::u64(..)));
        let (outbox, messages) = mpsc::channel(OUTBOX_MESSAGES);
        if room.send(Message::Join { tab, cursor, outbox }).await.is_ok() {
            relay(&mut socket, tab, &room, messages).await;
            drop(room.send(Message::Leave { tab }).await);
        }
        send(&mut socket, ws::Message::Close(None)).await;
    }))
}

/// Runs until either end has gone.
async fn relay(
    socket: &mut WebSocket,
    tab: TabId,
    room: &mpsc::Sender<Message>,
    mut messages: mpsc::Receiver<ToPage>,
) -> Option<()> {
    let mut beats = interval_at(Instant::now() + limits::BEAT, limits::BEAT);
    beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut last_heard = Instant::now();
    loop {
        tokio::select! {
            // Answers go out before more commands come in, so a burst of them cannot fill the outbox.
            biased;
            message = messages.recv() => tell(socket, &message?).await?,
            _ = beats.tick() => {
                if last_heard.elapsed() > limits::SILENCE {
                    return None;
                }
                tell(socket, &ToPage::Beat).await?;
                send(socket, ws::Message::Ping(Vec::new().into())).await?;
            }
            received = socket.recv() => {
                last_heard = Instant::now();
                let ws::Message::Text(text) = received?.ok()? else { continue };
                match read_command(&text) {
                    // A room that has closed may still have left its reason among the messages.
                    Ok(command) => drop(room.send(Message::Command { tab, command }).await),
                    Err(refused) => tell(socket, &refused).await?,
                }
            }
        }
    }
}

fn read_command(text: &str) -> Result<ToServer, ToPage> {
    #[derive(Deserialize)]
    struct JustId {
        id: String,
    }
    let problem = match serde_json::from_str::<ToServer>(text) {
        Ok(command) if command.id.len() <= limits::COMMAND_ID_BYTES => return Ok(command),
        Ok(_) => format!("a command's id has at most {} bytes", limits::COMMAND_ID_BYTES),
        Err(error) => error.to_string(),
    };
    let id = serde_json::from_str(text).ok().map(|JustId { id }| id);
    Err(ToPage::Refused { id, refusal: Code::Invalid.because(problem) })
}

async fn tell(socket: &mut WebSocket, message: &ToPage) -> Option<()> {
    send(socket, ws::Message::text(serde_json::to_string(message).expect("messages are plain data"))).await
}

async fn send(socket: &mut WebSocket, message: ws::Message) -> Option<()> {
    timeout(limits::STALL_TIME, socket.send(message)).await.ok()?.ok()
}
