//! The one error type of the public API.

use acetate_scene::{LimitError, TreeError};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong. Its text names the cause and is fit to show to a user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The broad kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file is not what it should be.
    Format,
    /// The input passes one of the limits.
    Limit,
    /// An argument makes no sense.
    Argument,
    /// What a name, a path or an id refers to is not there, or is there no longer.
    NotFound,
    /// A script has run away or thrown, and was stopped. The movie goes on.
    Script,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub(crate) fn script_limit(error: LimitError) -> Self {
        Self::new(ErrorKind::Script, format!("a script was stopped: {error}"))
    }

    pub(crate) fn limit(error: LimitError) -> Self {
        Self::new(ErrorKind::Limit, error)
    }

    pub(crate) fn tree(error: TreeError) -> Self {
        let kind = match error {
            TreeError::Removed => ErrorKind::NotFound,
            TreeError::Cycle => ErrorKind::Argument,
            TreeError::Limit(_) => ErrorKind::Limit,
        };
        Self::new(kind, error)
    }

    /// The broad kind.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}
