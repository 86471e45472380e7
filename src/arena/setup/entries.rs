//! Finds the engines in a folder, and unpacks those that are zipped as Gomocup publishes them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::engine_options::EngineOptions;
use super::launch::hash_file;
use crate::game::{Rule, Size};

const MAX_UNPACKED_BYTES: u64 = 2 << 30;
const MAX_ZIPPED_FILES: usize = 10_000;

/// Each program in the folder, each `pbrain-*` program one folder down, and one from each zip.
pub fn engines_in(folder: &Path, rule: Rule, size: Size, unpack_into: &Path) -> Result<Vec<EngineOptions>> {
    let mut engines = Vec::new();
    for path in list(folder)? {
        if path.is_dir() {
            for program in programs_in(&path)?.into_iter().filter(|program| is_brain(program)) {
                engines.push(engine(&format!("{}/{}", name_of(&path), name_of(&program)), &program)?);
            }
        } else if has_extension(&path, "zip") {
            let unpacked =
                unpack(&path, unpack_into).with_context(|| format!("cannot unpack {}", path.display()))?;
            match entry_in(&unpacked, rule, size)? {
                Some(program) => engines.push(engine(&stem_of(&path), &program)?),
                None => log::warn!(
                    "{} is left out: it holds no pbrain-* program for {rule} {size}",
                    path.display()
                ),
            }
        } else if is_program(&path) {
            engines.push(engine(&name_of(&path), &path)?);
        }
    }
    ensure!(!engines.is_empty(), "there is no engine in {}", folder.display());
    Ok(engines)
}

fn engine(name: &str, program: &Path) -> Result<EngineOptions> {
    let mut command = format!("./{}", name_of(program));
    if needs_wine(program) {
        ensure!(which::which("wine").is_ok(), "{} is a Windows program: install wine", program.display());
        command = format!("wine {}", shlex::try_quote(&name_of(program))?);
    }
    let mut options = EngineOptions::named(&name.replace('=', "_"), &command);
    options.base = program.parent().unwrap_or(Path::new("")).to_owned();
    Ok(options)
}

/// The program that Gomocup's judge would take: the one named most exactly for this rule and size,
/// and of those a 64-bit one.
fn entry_in(unpacked: &Path, rule: Rule, size: Size) -> Result<Option<PathBuf>> {
    let mut programs = programs_in(unpacked)?;
    for folder in list(unpacked)?.iter().filter(|path| path.is_dir()) {
        programs.extend(programs_in(folder)?);
    }
    let rule = if rule.is_caro() { "caro" } else { rule.name() };
    let side = size.width();
    let suffixes = [format!("{rule}-{side}"), rule.to_owned(), side.to_string()];
    let is_a_league = |suffix: &str| {
        ["freestyle", "standard", "renju", "caro", "15", "20"]
            .contains(&suffix.split('-').next().unwrap_or(""))
    };
    let rank = |program: PathBuf| {
        let stem = stem_of(&program).to_lowercase();
        let fit = match stem.rsplit_once('_') {
            Some((_, suffix)) if is_a_league(suffix) => {
                suffixes.iter().position(|wanted| wanted == suffix)?
            }
            _ => suffixes.len(),
        };
        Some((fit, !stem.contains("64"), program))
    };
    let best = programs.into_iter().filter(|program| is_brain(program)).filter_map(rank).min();
    Ok(best.map(|(.., program)| program))
}

/// The folder is named after the zip's content, so it is unpacked once, and anew if it changes.
fn unpack(zip: &Path, parent: &Path) -> Result<PathBuf> {
    let folder = parent.join(format!("{}-{}", stem_of(zip), &hash_file(zip)?[..8]));
    if folder.is_dir() {
        return Ok(folder);
    }
    let mut archive = zip::ZipArchive::new(File::open(zip)?)?;
    ensure!(archive.len() <= MAX_ZIPPED_FILES, "it holds more than {MAX_ZIPPED_FILES} files");
    fs::create_dir_all(parent)?;
    let draft = tempfile::tempdir_in(parent)?;
    let mut room = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        let path = draft.path().join(entry.enclosed_name().context("a path in it leads outside it")?);
        if entry.is_dir() {
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(draft.path()))?;
        let mut options = File::options();
        #[cfg(unix)]
        if entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0) {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o755);
        }
        room -= io::copy(&mut entry.take(room), &mut options.write(true).create_new(true).open(path)?)?;
        ensure!(room > 0, "it unpacks to more than {} GiB", MAX_UNPACKED_BYTES >> 30);
    }
    match fs::rename(draft.path(), &folder) {
        // Another share of the tournament may have unpacked it meanwhile.
        Err(error) if !folder.is_dir() => Err(error.into()),
        _ => Ok(folder),
    }
}

fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let read = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
    let mut paths = read().with_context(|| format!("cannot read the folder {}", folder.display()))?;
    paths.retain(|path| !name_of(path).starts_with('.'));
    paths.sort();
    Ok(paths)
}

fn programs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(list(folder)?.into_iter().filter(|path| is_program(path)).collect())
}

/// Warns of a file that is named as an engine and cannot be run.
fn is_program(path: &Path) -> bool {
    if !path.is_file() || ["dll", "so", "zip"].iter().any(|extension| has_extension(path, extension)) {
        return false;
    }
    let runs = needs_wine(path) || which::which(path).is_ok();
    if !runs && is_brain(path) {
        log::warn!("{} is left out: it is not executable", path.display());
    }
    runs
}

fn is_brain(path: &Path) -> bool {
    name_of(path).to_lowercase().starts_with("pbrain-")
}

fn needs_wine(path: &Path) -> bool {
    !cfg!(windows) && has_extension(path, "exe")
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}
