//! `tournament.json`, in this version and the one before.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};

use super::files::{OPENINGS_FILE, SETTINGS_FILE, cannot_write, parse_json};
use crate::arena::setup::Settings;
use crate::files::write_whole;

pub fn write_settings(dir: &Path, settings: &Settings) -> Result<()> {
    let write = |name, text: String| {
        let path = dir.join(name);
        write_whole(&path, (text + "\n").as_bytes()).with_context(|| cannot_write(&path))
    };
    if !settings.openings.is_empty() {
        write(OPENINGS_FILE, settings.openings.join("\n"))?;
    }
    write(SETTINGS_FILE, serde_json::to_string_pretty(settings)?)
}

pub fn read_settings(dir: &Path) -> Result<Settings> {
    let path = dir.join(SETTINGS_FILE);
    let bytes = fs::read(&path)
        .with_context(|| format!("{} is no tournament folder: cannot read {SETTINGS_FILE}", dir.display()))?;
    parse(&bytes).with_context(|| format!("cannot use {}", path.display()))
}

fn parse(bytes: &[u8]) -> Result<Settings> {
    let mut value: Value = parse_json(bytes)?;
    if value["version"] == 1 {
        value.as_object_mut().and_then(migrate_version_1).context("its list of engines is damaged")?;
    }
    let (found, known) = (&value["version"], Settings::VERSION);
    ensure!(*found == known, "it is of version {found}, and this program reads versions 1 to {known}");
    let settings: Settings = serde_json::from_value(value)?;
    ensure!(settings.engines.len() >= 2, "it lists fewer than two engines");
    let stages: Vec<_> = settings.earlier_stages.iter().copied().chain([settings.stage()]).collect();
    let grew =
        stages.is_sorted_by(|before, after| before.engines < after.engines && before.games <= after.games);
    ensure!(grew, "its earlier stages are not smaller than the tournament");
    Ok(settings)
}

/// A tournament of version 1 is one that has never grown, so its games keep their numbers and the
/// journal stays as it is.
fn migrate_version_1(settings: &mut Map<String, Value>) -> Option<()> {
    let is_swap2 = settings.remove("swap2") == Some(json!(true));
    settings.insert("version".into(), json!(2));
    settings.insert("opening_rule".into(), json!(is_swap2.then_some("swap2")));
    settings.insert("earlier_stages".into(), json!([]));
    settings.insert("origin".into(), json!({ "first_version": 1 }));
    for engine in settings.get_mut("engines")?.as_array_mut()? {
        let engine = engine.as_object_mut()?;
        engine.insert("ponder".into(), json!(false));
        engine.get_mut("limits")?.as_object_mut()?.insert("warm_up".into(), json!("0s"));
    }
    Some(())
}
