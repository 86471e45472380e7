//! The WebSockets: one for each tab that shows an entry, and one for each page that listens to the lobby.

use std::time::Duration;

use axum::extract::ws::{self, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use governor::{DefaultDirectRateLimiter, RateLimiter};
use serde::Deserialize;
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio::time::{Instant, MissedTickBehavior, interval, interval_at, timeout};

use super::caller::Caller;
use super::lobby::tell_news;
use super::replies::{Options, Segment, Shared, Who};
use super::services::Services;
use crate::web::room::{Cursor, Message, TabId, Text, text_of};
use crate::web::viewer::{Need, Viewer};
use crate::web::wire::{Code, EntryId, Refusal, ToPage, ToServer};
use crate::web::{limits, quotas};

/// A page that falls this far behind is cut off.
const OUTBOX_MESSAGES: usize = 128;
const READ_BUFFER_BYTES: usize = 1 << 10;

pub async fn to_entry(
    services: Shared,
    caller: Who,
    id: Segment<EntryId>,
    cursor: Options<Cursor>,
    request: WebSocketUpgrade,
) -> Result<Response, Refusal> {
    let (id, cursor) = (id?.0, cursor?.0);
    // A browser hides why an upgrade was refused, so the reason goes over the socket.
    let admitted = services.admit(&caller.viewer, id).await;
    upgrade(services.0, caller.0, request, async move |mut channel| {
        if let Err(refusal) = admitted {
            channel.tell(&text_of(&ToPage::Refused { id: None, refusal })).await;
            return channel;
        }
        let (room, tab) = (channel.services.rooms.enter(id), TabId(fastrand::u64(..)));
        let ((outbox, messages), viewer) = (mpsc::channel(OUTBOX_MESSAGES), channel.caller.viewer.clone());
        if room.send(Message::Join { tab, viewer, cursor, outbox }).await.is_ok() {
            channel.relay(messages, Some((tab, &room))).await;
            drop(room.send(Message::Leave { tab }).await);
        }
        channel
    })
}

#[derive(Deserialize)]
pub struct Interest {
    #[serde(default)]
    all: bool,
}

pub async fn to_lobby(
    services: Shared,
    caller: Who,
    interest: Options<Interest>,
    request: WebSocketUpgrade,
) -> Result<Response, Refusal> {
    let (with_lobby, person) =
        (interest?.all, caller.viewer.require(Need::Login).ok().and(caller.viewer.id()));
    upgrade(services.0, caller.0, request, async move |mut channel| {
        let (outbox, messages) = mpsc::channel(1);
        let attendance = channel.services.hall.attend(person);
        tokio::select! {
            _ = channel.relay(messages, None) => {}
            _ = tell_news(attendance, with_lobby, outbox) => {}
        }
        channel
    })
}

fn upgrade<F: Future<Output = Channel> + Send>(
    services: Services,
    caller: Caller,
    request: WebSocketUpgrade,
    talk: impl FnOnce(Channel) -> F + Send + 'static,
) -> Result<Response, Refusal> {
    let places = take_places(&services, &caller)?;
    let request = request
        .max_message_size(limits::REQUEST_BYTES)
        .max_frame_size(limits::REQUEST_BYTES)
        .read_buffer_size(READ_BUFFER_BYTES);
    let pace = (caller.viewer != Viewer::Local).then(|| RateLimiter::direct(quotas::quota(limits::MESSAGES)));
    Ok(request.on_upgrade(async move |socket| {
        let _places = places;
        talk(Channel { socket, services, caller, pace }).await.send(ws::Message::Close(None)).await;
    }))
}

fn take_places(services: &Services, caller: &Caller) -> Result<Vec<OwnedSemaphorePermit>, Refusal> {
    let mut gates = vec![services.sockets.clone()];
    if caller.viewer != Viewer::Local {
        gates.push(services.quotas.share(("sockets", caller.client.network()), limits::SOCKETS_PER_ADDRESS));
        gates.extend(
            caller.viewer.id().map(|id| services.quotas.share(("sockets", id), limits::SOCKETS_PER_PERSON)),
        );
    }
    let places: Result<_, _> = gates.into_iter().map(|gate| gate.try_acquire_owned()).collect();
    places.map_err(|_| Code::Busy.because("too many tabs are open"))
}

struct Channel {
    socket: WebSocket,
    services: Services,
    caller: Caller,
    pace: Option<DefaultDirectRateLimiter>,
}

impl Channel {
    /// Carries messages to the page, and its commands to a room. Runs until either end has gone, or the
    /// login is no longer what it was.
    async fn relay(
        &mut self,
        mut messages: mpsc::Receiver<Text>,
        room: Option<(TabId, &mpsc::Sender<Message>)>,
    ) -> Option<()> {
        let person = self.caller.viewer.id();
        let mut changed_people = self.services.changed_people.subscribe();
        // The first check comes at once, for a login that ended before the line above.
        let mut login_checks = interval(limits::LOGIN_CHECK);
        let mut beats = interval_at(Instant::now() + limits::BEAT, limits::BEAT);
        beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let (mut last_heard, mut pinged, mut lag) = (Instant::now(), None, Duration::ZERO);
        loop {
            tokio::select! {
                // Answers go out before more commands come in, so a burst of them cannot fill the outbox.
                biased;
                changed = changed_people.recv(), if person.is_some() => {
                    if changed.is_err() || changed.ok() == person {
                        self.check_login().await?;
                    }
                }
                _ = login_checks.tick(), if person.is_some() => self.check_login().await?,
                message = messages.recv() => self.tell(&message?).await?,
                _ = beats.tick() => {
                    if last_heard.elapsed() > limits::SILENCE {
                        return None;
                    }
                    self.tell(&text_of(&ToPage::Beat)).await?;
                    pinged.get_or_insert_with(Instant::now);
                    self.send(ws::Message::Ping(Vec::new().into())).await?;
                }
                received = self.socket.recv() => {
                    last_heard = Instant::now();
                    if let Some(pace) = &self.pace {
                        pace.until_ready().await;
                    }
                    match (received?.ok()?, room) {
                        (ws::Message::Pong(_), _) => lag = pinged.take().map_or(lag, |sent| last_heard - sent),
                        (ws::Message::Text(text), Some((tab, room))) => match read_command(&text) {
                            // A room that has closed may still have left its reason among the messages.
                            Ok(command) => drop(room.send(Message::Command { tab, command, lag }).await),
                            Err(refused) => self.tell(&refused).await?,
                        },
                        _ => {}
                    }
                }
            }
        }
    }

    async fn check_login(&mut self) -> Option<()> {
        let token = self.caller.token?;
        let account = self.services.store.read(move |database| database.login(token)).await.ok()?;
        (account.as_ref() == self.caller.viewer.account()).then_some(())
    }

    async fn tell(&mut self, text: &str) -> Option<()> {
        self.send(ws::Message::text(text)).await
    }

    async fn send(&mut self, message: ws::Message) -> Option<()> {
        timeout(limits::STALL_TIME, self.socket.send(message)).await.ok()?.ok()
    }
}

fn read_command(text: &str) -> Result<ToServer, Text> {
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
    Err(text_of(&ToPage::Refused { id, refusal: Code::Invalid.because(problem) }))
}
