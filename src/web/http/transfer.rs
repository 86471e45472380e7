//! Files on their way in and out.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, Request, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use tokio::sync::OwnedSemaphorePermit;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::replies::{Answer, Options, Segment};
use super::services::Services;
use crate::record::Written;
use crate::web::files::{self, ExportOptions, ImportOptions, Parcel};
use crate::web::limits;
use crate::web::wire::{Code, EntryId, Imported, Refusal, Warning, WarningCode};

pub async fn import(
    State(services): State<Services>,
    options: Options<ImportOptions>,
    request: Request,
) -> Answer<Imported> {
    let options = options?.0;
    // The place comes first, so that waiting uploads hold no memory.
    let place = take_place(&services).await?;
    let too_slow = |_| Code::Invalid.because("the file took too long to arrive");
    let bytes = timeout(limits::UPLOAD_TIME, Bytes::from_request(request, &())).await.map_err(too_slow)??;
    let (Parcel { drafts, puzzles, warnings }, place) =
        off_thread(move || Ok((files::read(bytes, &options)?, place))).await?;
    let storing = services.store.call(move |database| {
        let _place = place;
        let added = database.add(drafts)?;
        let puzzles: Vec<_> = puzzles.into_iter().map(|(index, line)| (added[index].id, line)).collect();
        database.add_puzzles(&puzzles)?;
        Ok(added)
    });
    let added = storing.await?;
    let known = added.iter().filter(|entry| !entry.is_new).count();
    Ok(Json(Imported { first: added[0].id, added: added.len() - known, known, warnings }))
}

pub async fn download(
    State(services): State<Services>,
    id: Segment<EntryId>,
    options: Options<ExportOptions>,
) -> Result<Response, Refusal> {
    let (id, options) = (id?.0, options?.0);
    let name = format!("attachment; filename=\"fivefold-{id}.{}\"", options.format().extension());
    let headers =
        [(header::CONTENT_TYPE, "application/octet-stream".to_owned()), (header::CONTENT_DISPOSITION, name)];
    Ok((headers, write(services, id, options).await?.bytes).into_response())
}

/// What the download with the same options leaves out.
pub async fn losses(
    State(services): State<Services>,
    id: Segment<EntryId>,
    options: Options<ExportOptions>,
) -> Answer<Vec<Warning>> {
    let losses = write(services, id?.0, options?.0).await?.losses;
    Ok(Json(losses.into_iter().map(|message| Warning { code: WarningCode::LeftOut, message }).collect()))
}

async fn write(services: Services, id: EntryId, options: ExportOptions) -> Result<Written, Refusal> {
    let place = take_place(&services).await?;
    let stored = services.store.call(move |database| database.load(id)).await?;
    off_thread(move || {
        let _place = place;
        files::write(&stored.rebuild()?, &options)
    })
    .await
}

async fn take_place(services: &Services) -> Result<OwnedSemaphorePermit, Refusal> {
    let place = timeout(limits::QUEUE_TIME, services.transfers.clone().acquire_owned()).await;
    place.ok().and_then(Result::ok).ok_or_else(|| Code::Busy.because("another file is being read or written"))
}

/// Keeps slow work away from the one thread that answers every tab.
async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    spawn_blocking(work).await.map_err(|error| Code::BadFile.because(error))?
}
