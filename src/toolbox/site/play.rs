//! `fivefold play`: the browser board.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::address::{say, url_of};
use crate::analysis::book::Book;
use crate::toolbox::interrupt::on_interrupt;
use crate::web::Server;

/// A steady port keeps links, and the browser's settings for the page, from one run to the next.
const USUAL_PORT: u16 = 5055;

/// Play and study on a board in your browser
#[derive(Args)]
pub struct PlayCommand {
    /// The port to listen on; 0 takes any free one [default: 5055, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The IP address to listen on; 0.0.0.0 lets everyone on your network play and see your games
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// Where games are kept [default: fivefold/games in your data folder]
    #[arg(long, value_name = "FOLDER")]
    games: Option<PathBuf>,
    /// A book made by `fivefold book`, whose values the explorer shows
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
}

impl PlayCommand {
    pub fn run(self) -> Result<()> {
        let usual_folder = || dirs::data_dir().map(|data| data.join("fivefold").join("games"));
        let folder =
            self.games.clone().or_else(usual_folder).context("no data folder was found: use --games")?;
        let open_book =
            |path: &PathBuf| Book::open(path).with_context(|| format!("cannot read {}", path.display()));
        let book = self.book.as_ref().map(open_book).transpose()?;
        let listener = self.listen()?;
        let server =
            Server::local(&folder).with_context(|| format!("cannot keep games in {}", folder.display()))?;
        on_interrupt(server.stopper())?;
        let url = url_of(&listener)?;
        let kept = folder.display();
        say(io::stdout(), &format!("The board is at {url}\nGames are kept in {kept}\nPress Ctrl-C to stop."));
        for warning in server.warnings() {
            say(io::stderr(), &format!("warning: {}", warning.message));
        }
        if !self.host.is_loopback() {
            let risk = "warning: anyone who can reach this machine can play, and open or delete your games";
            say(io::stderr(), risk);
        }
        if !self.no_open && open::that_detached(&url).is_err() {
            say(io::stderr(), "No browser could be started: open the address yourself.");
        }
        server.serve(listener, book)
    }

    fn listen(&self) -> Result<TcpListener> {
        let address = SocketAddr::new(self.host, self.port.unwrap_or(USUAL_PORT));
        match TcpListener::bind(address) {
            Err(error) if error.kind() == ErrorKind::AddrInUse && self.port.is_none() => {
                TcpListener::bind((self.host, 0))
            }
            bound => bound,
        }
        .with_context(|| format!("cannot listen on {address}"))
    }
}
