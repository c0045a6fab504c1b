//! Why an edit was not made.

/// What an edit returns.
pub type Edited<T = ()> = Result<T, Refusal>;

/// The reason that nothing changed, as a sentence for the status line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    pub fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

impl From<lissom::Error> for Refusal {
    fn from(error: lissom::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<lissom_formats::Error> for Refusal {
    fn from(error: lissom_formats::Error) -> Self {
        Self(error.to_string())
    }
}
