//! Accepts connections, so that stalled ones can neither pile up nor keep others out.

use std::collections::VecDeque;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

use crate::web::limits;

/// The most that is read of a request at once, and so the largest head.
const BUFFER_BYTES: usize = 64 << 10;
const RETRY_TIME: Duration = Duration::from_millis(100);

/// Serves until the process ends.
pub async fn accept(listener: TcpListener, router: Router) -> ! {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(limits::STALL_TIME).max_buf_size(BUFFER_BYTES);
    // A connection leaves this list when it becomes a socket.
    let mut connections: VecDeque<JoinHandle<_>> = VecDeque::new();
    loop {
        let stream = match listener.accept().await {
            Ok((stream, _)) => stream,
            Err(error) => {
                log::warn!("cannot accept a connection: {error}");
                tokio::time::sleep(RETRY_TIME).await;
                continue;
            }
        };
        // Small messages must not wait for the acknowledgement of the one before.
        drop(stream.set_nodelay(true));
        connections.retain(|connection| !connection.is_finished());
        if connections.len() >= limits::CONNECTIONS
            && let Some(oldest) = connections.pop_front()
        {
            oldest.abort();
            drop(oldest.await);
        }
        let service = TowerToHyperService::new(router.clone());
        connections
            .push_back(tokio::spawn(http.serve_connection(TokioIo::new(stream), service).with_upgrades()));
    }
}
