//! Puts the parts together, and runs them until told to stop.

use std::fs::File;
use std::net::{IpAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, Result};
use tokio::runtime::Builder;
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use super::engine::Searches;
use super::hall::Hall;
use super::http::{self, Front, Reach, RequestLog, Services};
use super::quotas::Quotas;
use super::room::{Context, Rooms};
use super::store::{Database, Store};
use super::wire::Warning;
use super::{json_games, limits};
use crate::analysis::book::Book;

const TIDY_EVERY: Duration = Duration::from_secs(600);
/// How long the rooms get to store their clocks.
const STOP_TIME: Duration = Duration::from_secs(20);

pub struct Server {
    writer: Database,
    reader: Database,
    warnings: Vec<Warning>,
    site: Option<Site>,
    stop: Arc<Notify>,
}

struct Site {
    proxies: Vec<IpAddr>,
    /// Two servers on one database would each run the same games.
    _lock: File,
}

impl Server {
    /// One person's board. It takes in the JSON games that lie in the folder.
    pub fn local(folder: &Path) -> Result<Self> {
        let mut server = Self::open(folder, None)?;
        server.warnings = json_games::take_in(folder, &mut server.writer)?;
        Ok(server)
    }

    /// A site for many. It believes what the `proxies` say about their clients.
    pub fn site(folder: &Path, proxies: Vec<IpAddr>) -> Result<Self> {
        std::fs::create_dir_all(folder)?;
        let lock = File::create(folder.join("serve.lock"))?;
        lock.try_lock().context("another server is using it")?;
        raise_file_limit();
        Self::open(folder, Some(Site { proxies, _lock: lock }))
    }

    fn open(folder: &Path, site: Option<Site>) -> Result<Self> {
        let mut writer = Database::open(folder)?;
        writer.tidy()?;
        Ok(Self { writer, reader: Database::open(folder)?, warnings: Vec::new(), site, stop: Arc::default() })
    }

    /// What could not be taken in.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// A function that makes [`Server::serve`] return, from any thread.
    pub fn stopper(&self) -> impl Fn() + Send + 'static {
        let stop = self.stop.clone();
        move || stop.notify_one()
    }

    /// The explorer shows the book's values.
    pub fn serve(self, listener: TcpListener, book: Option<Book>) -> Result<()> {
        let (mut runtime, capacity, front) = match &self.site {
            Some(Site { proxies, .. }) => {
                let front = Front::Site { proxies: proxies.as_slice().into(), log: RequestLog::start()? };
                (Builder::new_multi_thread(), &limits::SITE, front)
            }
            None => (
                Builder::new_current_thread(),
                &limits::LOCAL,
                Front::Local(Reach::of(listener.local_addr()?.ip())),
            ),
        };
        let (running, invitations) = (self.reader.running_tables()?, self.reader.invitations()?);
        let (store, quotas) = (Store::start(self.writer, self.reader)?, Quotas::default());
        let (hall, mut starts) = Hall::open(store.clone(), running, invitations);
        let context =
            Context { capacity, store, searches: Searches::new(capacity, quotas.clone()), hall, quotas };
        let rooms = Rooms::new(context.clone());
        let router = http::router(Services::new(context.clone(), rooms.clone(), front, book, self.warnings));

        listener.set_nonblocking(true)?;
        let runtime = runtime.enable_all().build()?;
        let outcome = runtime.block_on(async {
            // A room runs its game's clocks even before anyone comes to it.
            let open_rooms = async {
                while let Some(id) = starts.recv().await {
                    rooms.enter(id);
                }
            };
            tokio::select! {
                () = http::accept(tokio::net::TcpListener::from_std(listener)?, router, capacity) => {}
                () = open_rooms, if self.site.is_some() => {}
                () = keep_tidy(&context) => {}
                () = self.stop.notified() => {}
            }
            timeout(STOP_TIME, rooms.stop()).await.context("the clocks could not be stored in time")?;
            Ok(context.store.write(Database::checkpoint).await?)
        });
        runtime.shutdown_background();
        outcome
    }
}

async fn keep_tidy(context: &Context) {
    loop {
        sleep(TIDY_EVERY).await;
        context.quotas.tidy();
        context.hall.tidy();
        if let Err(refusal) = context.store.write(Database::tidy).await {
            log::error!("{refusal}");
        }
    }
}

/// Each socket is an open file, and a shell usually allows only 1,024.
fn raise_file_limit() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        if let Err(error) = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum }) {
            log::warn!("cannot raise the limit on open files: {error}");
        }
    }
}
