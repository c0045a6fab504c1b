//! What a `uri` names. Only inline data and local files are ever read.

use std::path::Path;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;

use crate::{Error, disk};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub fn read(uri: &str, folder: &Path) -> Result<Vec<u8>, Error> {
    if let Some((_, data)) = scheme(uri).filter(|(scheme, _)| scheme.eq_ignore_ascii_case("data")) {
        return inline(data);
    }
    let remote = || Error::new(format!("`{uri}` is not a local path, and Lissom never uses the network"));
    let path = local_path(uri).ok_or_else(remote)?;
    disk::read(&folder.join(&path)).map_err(|error| error.within(format!("`{path}`")))
}

/// The path that `uri` names, unless it is inline data or on another machine.
pub fn local_path(uri: &str) -> Option<String> {
    if scheme(uri).is_some() {
        return None;
    }
    // Windows takes a path that starts with two slashes to another machine.
    Some(percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/"))
        .filter(|path| !path.starts_with("//"))
}

/// The scheme and what follows it. One letter is a drive.
fn scheme(uri: &str) -> Option<(&str, &str)> {
    let is_scheme =
        |word: &str| word.len() > 1 && word.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c));
    uri.split_once(':').filter(|(scheme, _)| is_scheme(scheme))
}

fn inline(data: &str) -> Result<Vec<u8>, Error> {
    let (kind, data) = data.split_once(',').ok_or_else(|| Error::new("a data URI has no comma"))?;
    let data: std::borrow::Cow<[u8]> = percent_decode_str(data).into();
    if kind.ends_with(";base64") {
        BASE64.decode(data).map_err(|error| Error::new(format!("a data URI is not base64: {error}")))
    } else {
        Ok(data.into_owned())
    }
}
