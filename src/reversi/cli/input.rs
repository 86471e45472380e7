//! Text from files and from standard input.

use std::io::{self, BufRead, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::record::{decode, read_file, read_limited};

/// Botzone's history may bring 200 KB of stored data, which escapes can make six times as long.
const MAX_LINE_BYTES: u64 = 2 << 20;

/// A file's text; `-` is standard input.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = if path == Path::new("-") { read_limited(io::stdin()) } else { read_file(path) };
    Ok(decode(&bytes.with_context(|| path.display().to_string())?, None).text.into_owned())
}

/// The next line of standard input, trimmed, or `None` at its end.
pub fn read_line() -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = io::stdin().lock().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes)?;
    ensure!(length as u64 <= MAX_LINE_BYTES, "a line of input is longer than {MAX_LINE_BYTES} bytes");
    let line = String::from_utf8_lossy(&bytes);
    Ok((length > 0).then(|| line.trim_start_matches('\u{feff}').trim().to_owned()))
}
