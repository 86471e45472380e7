//! What an administrator does, and the health route.

use axum::Json;

use super::accounts::hash_slowly;
use super::replies::{Answer, Body, Options, Segment, Shared, Who};
use super::services::Services;
use crate::web::credentials::{hash_password, random_password};
use crate::web::store::Database;
use crate::web::viewer::PersonId;
use crate::web::wire::{AdminQuery, Code, Password, Posted, Refusal, Registration, UserChange, Users};

/// It passes through the thread that stores the moves, so it hangs or fails when they would.
pub async fn health(services: Shared) -> Answer<&'static str> {
    services.store.write(|database| database.is_registration_open()).await.map(|_| Json("ok"))
}

pub async fn users(services: Shared, query: Options<AdminQuery>) -> Answer<Users> {
    let query = query?.0;
    services.store.read(move |database| database.users(&query)).await.map(Json)
}

pub async fn change_user(
    services: Shared,
    caller: Who,
    name: Segment<String>,
    change: Body<UserChange>,
) -> Answer<()> {
    let (id, change) = (someone_else(&services, &caller, name?.0).await?, change?.0);
    services.write_about(id, move |database| database.change_user(id, change)).await?;
    if change.suspended == Some(true) {
        services.hall.drop_offers_of(id);
    }
    Ok(Json(()))
}

pub async fn reset_password(services: Shared, caller: Who, name: Segment<String>) -> Answer<Password> {
    let (id, password) = (someone_else(&services, &caller, name?.0).await?, random_password());
    let (hash, password) = hash_slowly(&services, move || Ok((hash_password(&password)?, password))).await?;
    services.write_about(id, move |database| database.set_password(id, &hash, None)).await?;
    Ok(Json(Password { password }))
}

pub async fn set_registration(services: Shared, body: Body<Registration>) -> Answer<()> {
    let is_open = body?.open;
    services.store.write(move |database| database.set_registration_open(is_open)).await.map(Json)
}

pub async fn messages(services: Shared, query: Options<AdminQuery>) -> Answer<Vec<Posted>> {
    let query = query?.0;
    services.store.read(move |database| database.posted(&query)).await.map(Json)
}

pub async fn delete_message(services: Shared, id: Segment<i64>) -> Answer<()> {
    let id = id?.0;
    let game = services.store.write(move |database: &mut Database| database.delete_chat(id)).await?;
    services.rooms.refresh(game).await;
    Ok(Json(()))
}

/// So that the last administrator cannot shut themselves out.
async fn someone_else(services: &Services, caller: &Who, name: String) -> Result<PersonId, Refusal> {
    let id = services.store.read(move |database| database.member(&name)).await?.account.id;
    if caller.viewer.id() == Some(id) {
        return Err(Code::Forbidden.because("ask another administrator to change your own account"));
    }
    Ok(id)
}
