//! `fivefold serve`, and the commands that look after its data.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::address::{say, url_of};
use crate::toolbox::interrupt::on_interrupt;
use crate::web::{Server, operator};

/// Run a site where people play each other, with accounts, a lobby and ratings
#[derive(Args)]
pub struct ServeCommand {
    /// The folder for the site's database; it is made if need be
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// The port to listen on; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 5056)]
    port: u16,
    /// The IP address to listen on; 0.0.0.0 lets your network in
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// Believe the X-Forwarded-For and X-Forwarded-Proto of the proxy at this IP address; may be repeated
    #[arg(long, value_name = "ADDRESS")]
    trusted_proxy: Vec<IpAddr>,
}

impl ServeCommand {
    pub fn run(self) -> Result<()> {
        let (address, data) = (SocketAddr::new(self.host, self.port), self.data.display());
        let listener = TcpListener::bind(address).with_context(|| format!("cannot listen on {address}"))?;
        let server =
            Server::site(&self.data, self.trusted_proxy).with_context(|| format!("cannot use {data}"))?;
        on_interrupt(server.stopper())?;
        say(io::stdout(), &format!("The site is at {}\nIts data is kept in {data}", url_of(&listener)?));
        server.serve(listener, None)
    }
}

/// Make an administrator of a site, and print their password
#[derive(Args)]
pub struct AdminCommand {
    name: String,
    /// The site's folder
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// Use the account that has this name already: it gets the role and a new password
    #[arg(long)]
    existing: bool,
}

impl AdminCommand {
    pub fn run(self) -> Result<()> {
        let make = if self.existing { operator::take_over } else { operator::add_admin };
        let password = make(&self.data, &self.name)?;
        say(io::stdout(), &format!("{} is an administrator, with the password {password}", self.name));
        Ok(())
    }
}

/// Copy the database of a site or a board, even while it runs
#[derive(Args)]
pub struct BackupCommand {
    /// The folder that `serve --data` or `play --games` uses
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// The copy, which must not exist yet
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl BackupCommand {
    pub fn run(self) -> Result<()> {
        operator::back_up(&self.data, &self.out)
            .with_context(|| format!("cannot back up to {}", self.out.display()))
    }
}
