//! Tells whether a game has been seen before.

use sha2::{Digest, Sha256};

use crate::record::{GameRecord, NodeId};

/// The same for two records of the same main line and players. Other facts are left out, since not every
/// format holds them. Books and review folders store it, so it must never change.
pub(super) fn fingerprint(record: &GameRecord) -> String {
    let mut text = format!("{}\n", record.size);
    for node in record.tree.line_from(NodeId::ROOT) {
        for (point, side) in &record.tree.notes(node).setup {
            text += &format!("{point}={} ", side.map(|side| side.to_string()).unwrap_or_default());
        }
        if let Some(played) = record.tree.played(node) {
            text += &format!(
                "{}:{} ",
                played.side,
                played.point.map(|point| point.to_string()).unwrap_or_default()
            );
        }
    }
    for name in [&record.info.black, &record.info.white] {
        text += &format!("\n{}", name.as_deref().unwrap_or_default());
    }
    Sha256::digest(text)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
