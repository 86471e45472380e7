//! Finds an engine's program, and notices when it changes.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;
use std::{env, io};

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256};

pub(super) const OWN_ENGINE: &str = "pbrain-fivefold";
pub(super) const OWN_REVERSI_ENGINE: &str = "fivefold-reversi";

pub struct Launch {
    program: PathBuf,
    arguments: Vec<String>,
    dir: PathBuf,
    modified: Option<SystemTime>,
}

impl Launch {
    /// Looks for the program of `command` from `base`, then from `dir`.
    pub(super) fn new(command: &str, dir: Option<&Path>, base: &Path) -> Result<Self> {
        let base = path::absolute(Path::new(".").join(base))?;
        let dir = dir.map(path::absolute).transpose()?;
        let folders: Vec<&Path> = [base.as_path()].into_iter().chain(dir.as_deref()).collect();
        let mut arguments = split(command, &folders)?;
        ensure!(!arguments.is_empty(), "its command is empty");
        let program = find_program(&arguments.remove(0), &folders)?;
        Self::of(program, arguments, dir.as_deref(), &base)
    }

    /// The launch that a folder recorded. Without `dir`, it is as if the command were typed here.
    pub(super) fn stored(program: &str, arguments: &[String], dir: Option<&Path>) -> Result<Self> {
        let here = env::current_dir()?;
        Self::of(find_program(program, &[&here])?, arguments.to_vec(), dir, &here)
    }

    fn of(program: PathBuf, arguments: Vec<String>, dir: Option<&Path>, base: &Path) -> Result<Self> {
        // Engines look for their data beside them, but arguments are relative to where they were typed.
        let home = program.parent().filter(|_| arguments.is_empty());
        let dir = path::absolute(dir.or(home).unwrap_or(base))?;
        ensure!(dir.is_dir(), "its working folder {} does not exist", dir.display());
        Ok(Self { modified: modified(&program), dir, program, arguments })
    }

    pub fn command(&self) -> Result<Command> {
        let program = self.program.display();
        ensure!(modified(&self.program) == self.modified, "{program} changed during the tournament");
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).current_dir(&self.dir);
        Ok(command)
    }

    pub fn program(&self) -> &Path {
        &self.program
    }

    pub(super) fn dir(&self) -> &Path {
        &self.dir
    }

    pub(super) fn arguments(&self) -> &[String] {
        &self.arguments
    }

    pub(super) fn program_hash(&self) -> Result<String> {
        hash_file(&self.program).with_context(|| format!("cannot read {}", self.program.display()))
    }

    /// The hashes of the files that arguments name, apart from logs.
    pub(super) fn argument_hashes(&self) -> BTreeMap<String, String> {
        let hash = |argument: &String| {
            let option_value = argument.split_once('=').filter(|_| argument.starts_with('-'));
            let name = option_value.map_or(argument.as_str(), |(_, value)| value);
            let path = self.dir.join(name);
            let has_content = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
            let is_input = has_content && path.extension().is_none_or(|extension| extension != "log");
            Some((name.to_owned(), is_input.then(|| hash_file(&path))?.ok()?))
        };
        self.arguments.iter().filter_map(hash).collect()
    }
}

pub(super) fn hash_file(path: &Path) -> io::Result<String> {
    let mut hasher = Sha256::new();
    io::copy(&mut File::open(path)?, &mut hasher)?;
    Ok(format!("{:x}", hasher.finalize()))
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

/// Splits words as a shell does, except that a file's name needs no quotes when it stands alone.
fn split(command: &str, folders: &[&Path]) -> Result<Vec<String>> {
    let command = command.trim();
    if folders.iter().any(|folder| folder.join(command).is_file()) {
        return Ok(vec![command.to_owned()]);
    }
    let escaped = if cfg!(windows) { command.replace('\\', r"\\") } else { command.to_owned() };
    let mut words = shlex::split(&escaped).with_context(|| format!("a quote is left open in {command:?}"))?;
    for word in &mut words {
        if let (Some(rest), Some(home)) = (word.strip_prefix("~/"), env::home_dir()) {
            *word = home.join(rest).display().to_string();
        }
    }
    Ok(words)
}

fn find_program(name: &str, folders: &[&Path]) -> Result<PathBuf> {
    let is_own = [OWN_ENGINE, OWN_REVERSI_ENGINE].contains(&name);
    let beside_us = env::current_exe().ok().filter(|_| is_own).map(|us| us.with_file_name(name));
    let on_path = (!name.contains(path::is_separator)).then(|| PathBuf::from(name));
    let local = || folders.iter().map(|folder| folder.join(name));
    if let Some(program) =
        beside_us.into_iter().chain(on_path).chain(local()).find_map(|p| which::which(p).ok())
    {
        return Ok(program);
    }
    match local().find(|path| path.exists()) {
        Some(path) => bail!("{} is not an executable file", path.display()),
        None => bail!("cannot find the program {name:?}"),
    }
}
