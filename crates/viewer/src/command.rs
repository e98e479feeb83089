//! What the user can ask for, and the keys that ask for it. Those for comparing are the report's.

use acetate::BlendMode;
use winit::keyboard::{Key, NamedKey};

/// How a picture and its baseline are shown together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrangement {
    SideBySide,
    Flip,
    Swipe,
    HeatMap,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Seek(u64),
    StepTick(i64),
    /// Shows the picture after this many draws.
    SeekDraw(usize),
    StepDraw(isize),
    /// Shows it after the selected node's last draw.
    DrawToSelected,
    /// Nodes are named by their index in the inspector.
    Select(usize),
    StepNode(isize),
    Fold(Option<usize>),
    GroupsOnly,
    Hide,
    Solo,
    SetMode(BlendMode),
    StepMode(isize),
    Equations,
    Reset,
    Pick(i32, i32),
    WorstPixel,
    Zoom(f64),
    Fit,
    Arrange(Arrangement),
    Flip,
    Alpha,
    Checkerboard,
    OpenCase(usize),
    StepCase(isize),
    StepFailure(isize),
    Accept {
        force: bool,
    },
    Undo,
    Reload,
    Quit,
}

impl Command {
    pub fn of_key(key: &Key, shift: bool) -> Option<Self> {
        let stride = if shift { 10 } else { 1 };
        Some(match key {
            Key::Named(NamedKey::ArrowLeft) => Self::StepTick(-stride),
            Key::Named(NamedKey::ArrowRight) => Self::StepTick(stride),
            Key::Named(NamedKey::Home) => Self::Seek(1),
            Key::Named(NamedKey::ArrowUp) => Self::StepNode(-1),
            Key::Named(NamedKey::ArrowDown) => Self::StepNode(1),
            Key::Named(NamedKey::Enter) => Self::Fold(None),
            Key::Named(NamedKey::Space) => Self::Flip,
            Key::Named(NamedKey::F5) => Self::Reload,
            Key::Character(text) => match text.to_lowercase().as_str() {
                "," | "<" => Self::StepDraw(-stride as isize),
                "." | ">" => Self::StepDraw(stride as isize),
                "d" => Self::DrawToSelected,
                "g" => Self::GroupsOnly,
                "h" => Self::Hide,
                "s" => Self::Solo,
                "m" => Self::StepMode(if shift { -1 } else { 1 }),
                "e" => Self::Equations,
                "r" => Self::Reset,
                "w" => Self::WorstPixel,
                "+" | "=" => Self::Zoom(2.0),
                "-" => Self::Zoom(0.5),
                "0" => Self::Fit,
                "1" => Self::Arrange(Arrangement::SideBySide),
                "2" => Self::Arrange(Arrangement::Flip),
                "3" => Self::Arrange(Arrangement::Swipe),
                "4" => Self::Arrange(Arrangement::HeatMap),
                "a" => Self::Alpha,
                "c" => Self::Checkerboard,
                "j" => Self::StepCase(1),
                "k" => Self::StepCase(-1),
                "n" => Self::StepFailure(1),
                "p" => Self::StepFailure(-1),
                "y" => Self::Accept { force: shift },
                "u" => Self::Undo,
                "q" => Self::Quit,
                _ => return None,
            },
            _ => return None,
        })
    }
}
