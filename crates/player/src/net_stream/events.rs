//! What a stream has to tell its script.

use crate::HostValue;

/// Something that has happened to a stream.
#[derive(Clone, Debug, PartialEq)]
pub enum StreamEvent {
    /// For `onStatus`, or a `netStatus` event.
    Status(Status),
    /// The file calls a method, such as `onMetaData` or `onCuePoint`, with these arguments.
    Call(String, Vec<HostValue>),
}

/// A change in a stream or a connection.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "they are Flash's codes")]
pub enum Status {
    ConnectSuccess,
    ConnectFailed,
    ConnectClosed,
    PlayStart,
    PlayStop,
    PlayComplete,
    StreamNotFound,
    FileStructureInvalid,
    NoSupportedTrackFound,
    BufferFull,
    BufferFlush,
    BufferEmpty,
    Pause,
    Unpause,
    Seek,
    /// With the last time, in seconds, that can be sought.
    InvalidTime(f64),
}

impl Status {
    /// The object that scripts get.
    pub fn info(self) -> HostValue {
        let (code, level) = match self {
            Self::ConnectSuccess => ("NetConnection.Connect.Success", "status"),
            Self::ConnectFailed => ("NetConnection.Connect.Failed", "error"),
            Self::ConnectClosed => ("NetConnection.Connect.Closed", "status"),
            Self::PlayStart => ("NetStream.Play.Start", "status"),
            Self::PlayStop => ("NetStream.Play.Stop", "status"),
            Self::PlayComplete => ("NetStream.Play.Complete", "status"),
            Self::StreamNotFound => ("NetStream.Play.StreamNotFound", "error"),
            Self::FileStructureInvalid => ("NetStream.Play.FileStructureInvalid", "error"),
            Self::NoSupportedTrackFound => ("NetStream.Play.NoSupportedTrackFound", "error"),
            Self::BufferFull => ("NetStream.Buffer.Full", "status"),
            Self::BufferFlush => ("NetStream.Buffer.Flush", "status"),
            Self::BufferEmpty => ("NetStream.Buffer.Empty", "status"),
            Self::Pause => ("NetStream.Pause.Notify", "status"),
            Self::Unpause => ("NetStream.Unpause.Notify", "status"),
            Self::Seek => ("NetStream.Seek.Notify", "status"),
            Self::InvalidTime(_) => ("NetStream.Seek.InvalidTime", "error"),
        };
        let details = if let Self::InvalidTime(last) = self { Some(("details", last.into())) } else { None };
        HostValue::object([("code", code.into()), ("level", level.into())].into_iter().chain(details))
    }
}
