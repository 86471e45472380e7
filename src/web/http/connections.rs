//! Accepts connections, so that stalled ones can neither pile up nor keep others out.

use std::collections::VecDeque;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

use tokio::time::timeout;

use super::caller::Peer;
use crate::web::limits::{self, Capacity};

/// The most that is read of a request at once, and so the largest head.
const BUFFER_BYTES: usize = 64 << 10;
const RETRY_TIME: Duration = Duration::from_millis(100);

/// After this long a connection takes no further request.
const KEEP_ALIVE: Duration = Duration::from_secs(30);

/// Serves until the future is dropped.
pub async fn accept(listener: TcpListener, router: Router, capacity: &'static Capacity) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(limits::STALL_TIME).max_buf_size(BUFFER_BYTES);
    // A connection leaves this list when it becomes a socket.
    let mut connections: VecDeque<JoinHandle<_>> = VecDeque::new();
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok((stream, address)) => (stream, Peer(address.ip())),
            Err(error) => {
                log::warn!("cannot accept a connection: {error}");
                tokio::time::sleep(RETRY_TIME).await;
                continue;
            }
        };
        // Small messages must not wait for the acknowledgement of the one before.
        drop(stream.set_nodelay(true));
        connections.retain(|connection| !connection.is_finished());
        if connections.len() >= capacity.connections
            && let Some(oldest) = connections.pop_front()
        {
            oldest.abort();
            drop(oldest.await);
        }
        let router = TowerToHyperService::new(router.clone());
        let service = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(peer);
            router.call(request)
        });
        let connection = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
        connections.push_back(tokio::spawn(async move {
            let mut connection = pin!(connection);
            if timeout(KEEP_ALIVE, &mut connection).await.is_err() {
                connection.as_mut().graceful_shutdown();
                drop(timeout(capacity.request_time, connection).await);
            }
        }));
    }
}
