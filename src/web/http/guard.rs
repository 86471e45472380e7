//! What every request passes: it keeps other web sites out, finds out who asks, and keeps the page from
//! running anything but its own scripts.

use std::time::Instant;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::caller::{Caller, Client, Front, Peer};
use super::services::Services;
use crate::web::limits;
use crate::web::viewer::Viewer;
use crate::web::wire::{Code, Refusal};

const RESPONSE_HEADERS: [(HeaderName, &str); 3] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

pub async fn guard(
    State(services): State<Services>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let (started, method, path) = (Instant::now(), request.method().clone(), request.uri().path().to_owned());
    let is_api = path.starts_with("/api/");
    let client = match &services.front {
        Front::Local(_) => Client { address: peer.0, is_https: false },
        Front::Site { proxies, .. } => Client::behind(proxies, peer, request.headers()),
    };
    let mut response = match identify(&services, client, &method, request.headers(), is_api).await {
        Ok(caller) => {
            request.extensions_mut().insert(caller);
            next.run(request).await
        }
        Err(refusal) => refusal.into_response(),
    };
    let headers = response.headers_mut();
    headers.extend(RESPONSE_HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    headers.insert(
        header::CACHE_CONTROL,
        HeaderValue::from_static(if is_api { "no-store" } else { "no-cache" }),
    );
    if let Front::Site { log, .. } = &services.front {
        log.note(client.address, &method, &without_ids(&path), response.status(), started.elapsed());
    }
    response
}

async fn identify(
    services: &Services,
    client: Client,
    method: &Method,
    headers: &HeaderMap,
    is_api: bool,
) -> Result<Caller, Refusal> {
    expect_own_page(&services.front, client, method, headers, is_api)?;
    if let Front::Local(_) = services.front {
        return Ok(Caller { client, viewer: Viewer::Local, token: None });
    }
    services.quotas.charge(limits::REQUESTS, client.network())?;
    let token = client.token_in(headers).filter(|_| is_api);
    let account = match token {
        Some(token) => services.store.read(move |database| database.login(token)).await?,
        None => None,
    };
    Ok(Caller { client, viewer: account.map_or(Viewer::Stranger, Viewer::Known), token })
}

/// Other sites may link to the page, but not call the routes behind it.
fn expect_own_page(
    front: &Front,
    client: Client,
    method: &Method,
    headers: &HeaderMap,
    is_api: bool,
) -> Result<(), Refusal> {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text("host").unwrap_or_default();
    let is_from = |scheme| text("origin").is_some_and(|origin| origin.strip_prefix(scheme) == Some(host));
    let is_own_origin = is_from(if client.is_https { "https://" } else { "http://" });
    let is_welcome = match front {
        Front::Local(reach) => reach.admits(host) && (is_own_origin || text("origin").is_none()),
        Front::Site { .. } if is_from("https://") && !client.is_https => {
            return Err(Code::Foreign.because("behind a TLS proxy, start the server with --trusted-proxy"));
        }
        // Browsers name the origin of every socket, and of every request that may change something.
        Front::Site { .. } => {
            is_own_origin || (text("origin").is_none() && method.is_safe() && text("upgrade").is_none())
        }
    };
    let is_own_site = text("sec-fetch-site").is_none_or(|site| matches!(site, "same-origin" | "none"));
    if is_welcome && (is_own_site || !is_api) {
        Ok(())
    } else {
        Err(Code::Foreign.because("this server answers only its own page, at its own address"))
    }
}

/// An invitation's id is its secret.
fn without_ids(path: &str) -> String {
    let mut segments: Vec<_> = path.split('/').collect();
    if let ["", "api", "offers", id, ..] = &mut segments[..] {
        *id = "ID";
    }
    segments.join("/")
}
