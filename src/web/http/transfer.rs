//! Files on their way in and out.

use std::io::{Cursor, Write};

use axum::Json;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, Request};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::timeout;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::caller::Caller;
use super::replies::{Answer, Options, Segment, Shared, Who};
use super::services::Services;
use crate::record::Written;
use crate::web::files::{self, ExportOptions, ImportOptions, Parcel};
use crate::web::viewer::Viewer;
use crate::web::wire::{Code, EntryId, Imported, Refusal, Warning, WarningCode};
use crate::web::{limits, threads};

pub async fn import(
    services: Shared,
    caller: Who,
    options: Options<ImportOptions>,
    mut request: Request,
) -> Answer<Imported> {
    let (options, owner, capacity) = (options?.0, caller.viewer.id(), services.capacity);
    services.quotas.charge_viewer(limits::NEW_ENTRIES, &caller.viewer)?;
    // The place comes first, so that waiting uploads hold no memory.
    let place = take_place(&services, &caller).await?;
    DefaultBodyLimit::max(capacity.file_bytes).apply(&mut request);
    let bytes = Bytes::from_request(request, &()).await?;
    let reading = threads::run(capacity.searches_yield, move || Ok((files::read(bytes, &options)?, place)));
    let (Parcel { drafts, puzzles, warnings }, place) = reading.await?;
    if drafts.len() > capacity.games_in_file {
        return Err(
            Code::TooMany.because(format!("a file may hold at most {} games", capacity.games_in_file))
        );
    }
    let storing = services.store.write(move |database| {
        let _place = place;
        let added = database.add(drafts, owner)?;
        let puzzles: Vec<_> = puzzles.into_iter().map(|(index, line)| (added[index].id, line)).collect();
        database.add_puzzles(owner, &puzzles)?;
        Ok(added)
    });
    let added = storing.await?;
    let known = added.iter().filter(|entry| !entry.is_new).count();
    Ok(Json(Imported { first: added[0].id, added: added.len() - known, known, warnings }))
}

pub async fn download(
    services: Shared,
    caller: Who,
    id: Segment<EntryId>,
    options: Options<ExportOptions>,
) -> Result<Response, Refusal> {
    let (id, options) = (id?.0, options?.0);
    let name = options.file_name(id);
    Ok(attachment(&name, write(&services, &caller, id, options).await?.bytes))
}

/// What the download with the same options leaves out.
pub async fn losses(
    services: Shared,
    caller: Who,
    id: Segment<EntryId>,
    options: Options<ExportOptions>,
) -> Answer<Vec<Warning>> {
    let losses = write(&services, &caller, id?.0, options?.0).await?.losses;
    Ok(Json(losses.into_iter().map(|message| Warning { code: WarningCode::LeftOut, message }).collect()))
}

/// All of a user's games and studies, a file for each.
pub async fn export_all(services: Shared, caller: Who) -> Result<Response, Refusal> {
    let person = caller.viewer.expect_account()?.id;
    services.quotas.charge(limits::EXPORTS, person)?;
    let _place = take_place(&services, &caller).await?;
    let failed = |error: &dyn std::error::Error| Code::CannotHold.because(error);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for id in services.store.read(move |database| database.entries_of(person)).await? {
        let stored = services.store.read(move |database| database.load(id)).await?;
        let adding = threads::run(true, move || {
            let (name, Written { bytes, losses }) = files::write_whole(&stored.rebuild()?)?;
            let note = (!losses.is_empty())
                .then(|| (format!("{name}.left-out.txt"), losses.join("\n").into_bytes()));
            for (name, bytes) in [(name, bytes)].into_iter().chain(note) {
                archive.start_file(name, SimpleFileOptions::default()).map_err(|error| failed(&error))?;
                archive.write_all(&bytes).map_err(|error| failed(&error))?;
            }
            Ok(archive)
        });
        archive = adding.await?;
    }
    Ok(attachment("fivefold-games.zip", archive.finish().map_err(|error| failed(&error))?.into_inner()))
}

fn attachment(name: &str, bytes: Vec<u8>) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(header::CONTENT_TYPE, "application/octet-stream"), (header::CONTENT_DISPOSITION, &disposition)], bytes)
        .into_response()
}

async fn write(
    services: &Services,
    caller: &Caller,
    id: EntryId,
    options: ExportOptions,
) -> Result<Written, Refusal> {
    services.admit(&caller.viewer, id).await?;
    let place = take_place(services, caller).await?;
    let stored = services.store.read(move |database| database.load(id)).await?;
    threads::run(services.capacity.searches_yield, move || {
        let _place = place;
        files::write(&stored.rebuild()?, &options)
    })
    .await
}

async fn take_place(services: &Services, caller: &Caller) -> Result<Vec<OwnedSemaphorePermit>, Refusal> {
    let share = (caller.viewer != Viewer::Local).then(|| {
        services.quotas.share(("transfers", caller.client.network()), limits::TRANSFERS_PER_ADDRESS)
    });
    let waiting = async {
        let mut places = Vec::new();
        for gate in share.into_iter().chain([services.transfers.clone()]) {
            places.extend(gate.acquire_owned().await);
        }
        places
    };
    let busy = |_| Code::Busy.because("other files are being read or written");
    timeout(services.capacity.queue_time, waiting).await.map_err(busy)
}
