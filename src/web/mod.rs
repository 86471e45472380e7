//! The server behind `fivefold play`: it serves the embedded page, judges its moves, searches for
//! it and stores its games. The routes are private to the page and ship with it.

mod assets;
mod files;
mod guard;
mod jobs;
pub mod limits;
mod line;
mod refusal;
mod routes;
mod socket;
mod store;
mod verdict;

use std::io;
use std::net::TcpListener;

use axum::serve::ListenerExt;
pub use store::Store;

/// Threads for files, beside those that search.
const FILE_THREADS: usize = 2;

/// Serves until the process ends.
pub fn serve(listener: TcpListener, store: Store) -> io::Result<()> {
    let router = routes::router(store, guard::Reach::of(listener.local_addr()?.ip()));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(limits::SEARCHES + FILE_THREADS)
        .build()?;
    runtime.block_on(async {
        // Small messages must not wait for the acknowledgement of the one before.
        let listener =
            tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
        axum::serve(listener, router).await
    })
}
