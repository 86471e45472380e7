//! Registering, signing in and out, and what is public about a user.

use axum::Json;
use axum_extra::extract::CookieJar;
use serde::Deserialize;

use super::caller::{Caller, Front};
use super::replies::{Answer, Body, Options, Segment, Shared, Who};
use super::services::Services;
use crate::web::credentials::{Name, TokenHash, check_password, hash_password, name_key, random_token};
use crate::web::store::{Database, Member};
use crate::web::wire::{
    Code, Credentials, Leader, Me, Password, PasswordChange, Profile, Refusal, Role, Site, Variant,
};
use crate::web::{limits, threads};

type WithCookie<T> = Result<(CookieJar, Json<T>), Refusal>;

/// Null under `fivefold play`.
pub async fn site(services: Shared, caller: Who) -> Answer<Option<Site>> {
    if let Front::Local(_) = services.front {
        return Ok(Json(None));
    }
    let registration_open = services.store.read(Database::is_registration_open).await?;
    Ok(Json(Some(Site { me: caller.viewer.account().map(|account| account.me.clone()), registration_open })))
}

pub async fn become_guest(services: Shared, caller: Who) -> WithCookie<Me> {
    if let Some(account) = caller.viewer.account() {
        return Ok((CookieJar::new(), Json(account.me.clone())));
    }
    services.quotas.charge(limits::GUESTS, caller.client.network())?;
    start_login(&services, &caller, Database::add_guest).await
}

pub async fn register(services: Shared, caller: Who, body: Body<Credentials>) -> WithCookie<Me> {
    let Credentials { name, password } = body?.0;
    let name = Name::new(&name)?;
    services.store.read(Database::expect_registration_open).await?;
    services.quotas.charge(limits::REGISTRATIONS, caller.client.network())?;
    let hash = hash_slowly(&services, move || hash_password(&password)).await?;
    let guest =
        caller.viewer.account().filter(|account| account.me.role == Role::Guest).map(|account| account.id);
    start_login(&services, &caller, move |database, token| database.register(&name, &hash, guest, token))
        .await
}

pub async fn sign_in(services: Shared, caller: Who, body: Body<Credentials>) -> WithCookie<Me> {
    let Credentials { name, password } = body?.0;
    let member = verify(&services, &caller, name, password).await?;
    start_login(&services, &caller, move |database, token| database.sign_in(&member, token)).await
}

pub async fn sign_out(services: Shared, caller: Who) -> WithCookie<()> {
    end_login(&services, &caller).await?;
    Ok((caller.client.cookie(None), Json(())))
}

/// Every other login of the account ends.
pub async fn change_password(services: Shared, caller: Who, body: Body<PasswordChange>) -> WithCookie<Me> {
    let PasswordChange { old, new } = body?.0;
    let id = verify_own(&services, &caller, old).await?.account.id;
    let hash = hash_slowly(&services, move || hash_password(&new)).await?;
    start_login(&services, &caller, move |database, token| database.set_password(id, &hash, Some(token)))
        .await
}

pub async fn delete(services: Shared, caller: Who, body: Body<Password>) -> WithCookie<()> {
    let id = verify_own(&services, &caller, body?.0.password).await?.account.id;
    let entries = services.write_about(id, move |database| database.delete_person(id)).await?;
    services.hall.drop_offers_of(id);
    for entry in entries {
        services.rooms.refresh(entry).await;
    }
    Ok((caller.client.cookie(None), Json(())))
}

pub async fn profile(services: Shared, name: Segment<String>) -> Answer<Profile> {
    let name = name?.0;
    services.store.read(move |database| database.profile(&name)).await.map(Json)
}

#[derive(Deserialize)]
pub struct Under {
    rule: Variant,
}

pub async fn leaders(services: Shared, query: Options<Under>) -> Answer<Vec<Leader>> {
    let rule = query?.rule;
    services.store.read(move |database| database.leaders(rule)).await.map(Json)
}

/// Runs a few at a time, since each takes much memory.
pub async fn hash_slowly<T: Send + 'static>(
    services: &Services,
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let place = services.hashings.clone().acquire_owned().await;
    threads::run(true, move || {
        let _place = place;
        work()
    })
    .await
}

async fn verify(
    services: &Services,
    caller: &Caller,
    name: String,
    password: String,
) -> Result<Member, Refusal> {
    let network = caller.client.network();
    services.quotas.charge(limits::SIGN_INS, network)?;
    // Counting by address too keeps a stranger from locking someone out.
    services.quotas.charge(limits::PASSWORD_TRIES, (network, name_key(&name)))?;
    let found = services.store.read(move |database| database.member(&name)).await;
    let member =
        found.map_err(|it| if it.code == Code::NoSuchUser { Refusal::wrong_password() } else { it })?;
    hash_slowly(services, move || check_password(&password, &member.password_hash).map(|()| member)).await
}

async fn verify_own(services: &Services, caller: &Caller, password: String) -> Result<Member, Refusal> {
    verify(services, caller, caller.viewer.expect_account()?.me.name.clone().unwrap_or_default(), password)
        .await
}

/// `keep` stores the new login. It takes the place of the one that the caller came with.
async fn start_login(
    services: &Services,
    caller: &Caller,
    keep: impl FnOnce(&mut Database, TokenHash) -> Result<(), Refusal> + Send + 'static,
) -> WithCookie<Me> {
    let token = random_token();
    let (hash, former, changes) = (TokenHash::of(&token), caller.clone(), services.changed_people.clone());
    let starting = services.store.write(move |database| {
        keep(database, hash)?;
        if let Some((token, person)) = former.token.zip(former.viewer.id()) {
            database.sign_out(token)?;
            let _ = changes.send(person);
        }
        database.login(hash)?.ok_or_else(Refusal::wrong_password)
    });
    let me = starting.await?.me;
    Ok((caller.client.cookie(Some(token)), Json(me)))
}

async fn end_login(services: &Services, caller: &Caller) -> Result<(), Refusal> {
    let Some((token, person)) = caller.token.zip(caller.viewer.id()) else { return Ok(()) };
    services.write_about(person, move |database| database.sign_out(token)).await
}
