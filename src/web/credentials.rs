//! Names, passwords and the tokens of logins.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::limits;
use super::wire::{Code, Refusal};

/// A name that may be registered, as it is shown.
pub struct Name(String);

impl Name {
    pub fn new(typed: &str) -> Result<Self, Refusal> {
        let name: String = typed.trim().nfkc().collect();
        let (least, most) = limits::USER_NAME_CHARS;
        let fits =
            |c: char| (c.is_alphanumeric() || is_combining_mark(c) || "_-".contains(c)) && is_visible(c);
        let is_good = (least..=most).contains(&name.chars().count())
            && name.chars().all(fits)
            && !name.starts_with(is_combining_mark);
        if !is_good {
            return Err(Code::BadName.because(format!("a name is {least} to {most} letters, digits, _ or -")));
        }
        Ok(Self(name))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Unicode counts these fillers and selectors as letters or marks, though nothing is drawn for them.
fn is_visible(c: char) -> bool {
    !matches!(c, '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}')
        && !matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

/// The same for all names that differ only in case or Unicode form.
pub fn name_key(typed: &str) -> String {
    // Going through upper case makes one of `ß` and `ss`, and of the two small sigmas.
    let lower = typed.trim().nfkc().flat_map(char::to_lowercase);
    lower.flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfkc().collect()
}

/// Argon2id with 19 MiB and two passes. It is slow on purpose.
pub fn hash_password(password: &str) -> Result<String, Refusal> {
    let (least, most) = limits::PASSWORD_CHARS;
    if !(least..=most).contains(&password.chars().count()) {
        return Err(Code::BadPassword.because(format!("a password has {least} to {most} characters")));
    }
    let hash = Argon2::default().hash_password(&bytes_of(password));
    Ok(hash.map_err(|error| Code::Busy.because(error))?.to_string())
}

pub fn check_password(password: &str, hash: &str) -> Result<(), Refusal> {
    let hash = PasswordHash::new(hash).map_err(|error| Code::Damaged.because(error))?;
    Argon2::default().verify_password(&bytes_of(password), &hash).map_err(|_| Refusal::wrong_password())
}

/// Two keyboards may send the same text in different forms.
fn bytes_of(password: &str) -> Vec<u8> {
    password.nfkc().collect::<String>().into_bytes()
}

/// 80 random bits, in letters and digits that are hard to mistake for each other.
pub fn random_password() -> String {
    const SIGNS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
    random_bytes::<16>().iter().map(|&byte| char::from(SIGNS[usize::from(byte) % SIGNS.len()])).collect()
}

fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system gives random numbers");
    bytes
}

/// What the database keeps of a login's token. A copy of the database therefore signs nobody in.
#[derive(Clone, Copy, Debug)]
pub struct TokenHash(pub [u8; 32]);

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }
}

pub fn random_token() -> String {
    random_bytes::<32>().iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_in_case_or_form_have_one_key() {
        for same in [["Émile", "E\u{301}MILE"], ["ＡＢ１", "ab1"], ["Straße", "STRASSE"], ["ΟΔΟΣ", "οδος"]]
        {
            assert_eq!(name_key(same[0]), name_key(same[1]));
        }
        assert_ne!(name_key("Émile"), name_key("Emile"));
    }

    #[test]
    fn a_name_is_visible_text_in_any_script() {
        for good in ["李雷", "a_b-9", "नमस्ते", " Zoë "] {
            assert!(Name::new(good).is_ok(), "{good}");
        }
        for bad in ["x", "a b", "<b>", "a\u{200b}b", "ab\u{fe0f}", "ab\u{3164}", "\u{301}ab", &"x".repeat(21)]
        {
            assert!(Name::new(bad).is_err(), "{bad:?}");
        }
    }
}
