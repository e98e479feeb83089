//! What a key, a button or an item of the menu can do.

/// Something that the user asks of the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Pause,
    /// By ticks.
    Step(i64),
    /// By seconds.
    Skip(i64),
    Restart,
    Speed(isize),
    /// Goes through what can happen after the last frame.
    Loop,
    /// Turns just the looping on or off.
    Repeat,
    /// Starts, ends or clears the range that is looped over.
    MarkRange,
    ForcePlay,
    Mute,
    Volume(i8),
    Zoom(i32),
    Fit,
    Screenshot,
    Fullscreen,
    /// Opens the movie that is this many places on in the folder.
    Neighbour(isize),
    /// Shows the gallery, or goes back to the movie.
    Gallery,
    /// Opens the gallery's tile of this index.
    Pick(usize),
    ParentFolder,
    SavesFolder,
    /// Gives the movie Control and this letter.
    Edit(char),
    OpenLink,
    DismissLink,
    Menu,
    Warnings,
    Help,
    Quit,
    /// Sliders, which follow the pointer for as long as they are held.
    SeekBar,
    VolumeSlider,
    /// The bare part of a panel, which keeps a click from what lies beneath.
    Nothing,
}

impl Action {
    /// Whether it happens again while its key is held.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Step(_) | Self::Skip(_) | Self::Zoom(_) | Self::Volume(_))
    }
}
