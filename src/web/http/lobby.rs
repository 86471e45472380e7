//! Offers of a game, and the lobby's news.

use std::time::Duration;

use axum::Json;
use tokio::sync::mpsc;
use tokio::time::sleep;

use super::replies::{Answer, Body, Segment, Shared, Who};
use crate::record::NodeId;
use crate::web::hall::Attendance;
use crate::web::limits;
use crate::web::room::{Text, text_of};
use crate::web::wire::{EntryId, Invitation, NewOffer, Offer, Opened};

/// A busy lobby changes faster than anyone can read it.
const NEWS_EVERY: Duration = Duration::from_millis(250);

pub async fn make_offer(services: Shared, caller: Who, offer: Body<NewOffer>) -> Answer<Offer> {
    services.quotas.charge_viewer(limits::OFFERS, &caller.viewer)?;
    services.hall.make_offer(caller.viewer.expect_account()?.id, offer?.0).await.map(Json)
}

pub async fn invitation(services: Shared, caller: Who, id: Segment<EntryId>) -> Answer<Invitation> {
    let id = id?.0;
    let offer = services.hall.offer(id, caller.viewer.id());
    let game = services.admit(&caller.viewer, id).await.ok().map(|_| id);
    Ok(Json(Invitation { offer, game }))
}

pub async fn drop_offer(services: Shared, caller: Who, id: Segment<EntryId>) -> Answer<()> {
    services.hall.drop_offer(id?.0, caller.viewer.expect_account()?.id).await.map(Json)
}

pub async fn accept(services: Shared, caller: Who, id: Segment<EntryId>) -> Answer<Opened> {
    let id = id?.0;
    services.quotas.charge_viewer(limits::OFFERS, &caller.viewer)?;
    services.hall.accept(id, caller.viewer.expect_account()?.clone()).await?;
    Ok(Json(Opened { id, node: NodeId::ROOT }))
}

/// Tells a page the news, and again whenever it differs. Runs until the page has gone.
pub async fn tell_news(
    mut attendance: Attendance,
    with_lobby: bool,
    outbox: mpsc::Sender<Text>,
) -> Option<()> {
    let mut told = [None, None];
    loop {
        let news = [Some(attendance.mine()), with_lobby.then(|| attendance.lobby())];
        for (new, old) in news.iter().zip(&told) {
            if new != old {
                outbox.send(text_of(new)).await.ok()?;
            }
        }
        told = news;
        sleep(NEWS_EVERY).await;
        attendance.change(with_lobby).await;
    }
}
