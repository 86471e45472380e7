//! The frame around each of our binary files, so that a damaged or foreign one is refused.
//!
//! A line of text, `fivefold KIND VERSION LAYOUT`, is followed by the payload's length (8 bytes)
//! and CRC-32 (4 bytes), both little-endian, and the payload.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use thiserror::Error;

const MAX_HEADING_BYTES: usize = 200;
const SEAL_BYTES: usize = 12;

#[derive(Debug, Error)]
pub enum FormatError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("not a Fivefold {0} file")]
    Foreign(&'static str),
    #[error("larger than the limit of {0} bytes")]
    TooLarge(u64),
    #[error("format version {found}, but this program reads only up to version {newest}")]
    Version { found: String, newest: u32 },
    #[error("made for the architecture {0:?}, which this program does not have")]
    Layout(String),
    #[error("damaged: {0}")]
    Damaged(&'static str),
}

#[derive(Clone, Copy)]
pub struct Format {
    pub kind: &'static str,
    /// The one that is written. Earlier ones are read too.
    pub version: u32,
    pub max_bytes: u64,
}

/// What a sound file holds.
pub struct Contents<'a> {
    pub version: u32,
    pub layout: &'a str,
    pub payload: &'a [u8],
}

impl Format {
    /// `layout` is one line that says how to read the payload.
    pub fn wrap(self, layout: &str, payload: &[u8]) -> Vec<u8> {
        let heading = format!("fivefold {} {} {layout}\n", self.kind, self.version);
        let (length, checksum) = (payload.len() as u64, crc32fast::hash(payload));
        [heading.as_bytes(), &length.to_le_bytes(), &checksum.to_le_bytes(), payload].concat()
    }

    /// The layout and the payload, for a format that has only one version.
    pub fn unwrap(self, bytes: &[u8]) -> Result<(&str, &[u8]), FormatError> {
        self.open(bytes).map(|contents| (contents.layout, contents.payload))
    }

    pub fn open(self, bytes: &[u8]) -> Result<Contents<'_>, FormatError> {
        let end = bytes.iter().take(MAX_HEADING_BYTES).position(|&byte| byte == b'\n');
        let opening = format!("fivefold {} ", self.kind);
        if end.is_none()
            && bytes.len() < MAX_HEADING_BYTES
            && bytes.iter().zip(opening.bytes()).all(|(&a, b)| a == b)
        {
            return Err(FormatError::Damaged("it is cut short"));
        }
        let heading = end.and_then(|end| std::str::from_utf8(&bytes[..end]).ok()).unwrap_or_default();
        let words: Vec<&str> = heading.splitn(4, ' ').collect();
        let ["fivefold", kind, version, layout] = words[..] else {
            return Err(FormatError::Foreign(self.kind));
        };
        if kind != self.kind {
            return Err(FormatError::Foreign(self.kind));
        }
        let Some(version) = version.parse().ok().filter(|number| (1..=self.version).contains(number)) else {
            return Err(FormatError::Version { found: version.to_owned(), newest: self.version });
        };
        let rest = &bytes[heading.len() + 1..];
        let (seal, payload) =
            rest.split_at_checked(SEAL_BYTES).ok_or(FormatError::Damaged("it is cut short"))?;
        if seal[..8] != (payload.len() as u64).to_le_bytes() {
            Err(FormatError::Damaged("its length is not the one it states"))
        } else if seal[8..] != crc32fast::hash(payload).to_le_bytes() {
            Err(FormatError::Damaged("its checksum does not match"))
        } else {
            Ok(Contents { version, layout, payload })
        }
    }

    pub fn read(self, path: &Path) -> Result<Vec<u8>, FormatError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(self.max_bytes + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > self.max_bytes {
            Err(FormatError::TooLarge(self.max_bytes))
        } else {
            Ok(bytes)
        }
    }
}
