//! What the owner of a site does from the command line. The server may be running meanwhile.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::credentials::{Name, hash_password, random_password};
use super::store::Database;
use super::wire::{Code, UserChange};

/// Makes a new account, and gives its password.
pub fn add_admin(folder: &Path, name: &str) -> Result<String> {
    let (name, password) = (Name::new(name)?, random_password());
    match Database::open(folder)?.add_admin(&name, &hash_password(&password)?) {
        Err(refusal) if refusal.code == Code::NameTaken => {
            bail!("{} is taken: use --existing to take that account over", name.as_str())
        }
        added => Ok(added.map(|()| password)?),
    }
}

/// Gives an account the role and a new password, so that whoever held it before is shut out.
pub fn take_over(folder: &Path, name: &str) -> Result<String> {
    expect_database(folder)?;
    let (mut database, password) = (Database::open(folder)?, random_password());
    let id = database.member(name)?.account.id;
    database.set_password(id, &hash_password(&password)?, None)?;
    database.change_user(id, UserChange { suspended: Some(false), admin: Some(true) })?;
    Ok(password)
}

pub fn back_up(folder: &Path, copy: &Path) -> Result<()> {
    expect_database(folder)?;
    ensure!(!copy.exists(), "{} exists already", copy.display());
    Database::back_up(folder, copy)
}

fn expect_database(folder: &Path) -> Result<()> {
    ensure!(
        folder.join(Database::FILE_NAME).exists(),
        "there is no {} in {}",
        Database::FILE_NAME,
        folder.display()
    );
    Ok(())
}
