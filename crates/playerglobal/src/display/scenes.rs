//! A timeline as ActionScript 3 sees it: a row of scenes, each of which counts its frames from 1.

use acetate_avm2::{NativeClass, Result, Value, Vm, field, native};
use acetate_swf::{Label, Timeline};

use crate::inert::keep_arguments;

pub static FRAME_LABEL: NativeClass = NativeClass::new(
    "final class flash.display.FrameLabel extends EventDispatcher",
    &[
        field("readonly name: String"),
        field("readonly frame: int"),
        native("new(name: String, frame: int)", keep_arguments),
    ],
);

pub static SCENE: NativeClass = NativeClass::new(
    "final class flash.display.Scene",
    &[
        field("readonly name: String"),
        field("readonly labels: Array"),
        field("readonly numFrames: int"),
        native("new(name: String, labels: Array, numFrames: int)", keep_arguments),
    ],
);

/// A run of a timeline's frames.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    timeline: &'a Timeline,
    index: usize,
}

impl<'a> Scene<'a> {
    /// A timeline that names no scene is one, without a name.
    pub fn all(timeline: &'a Timeline) -> impl DoubleEndedIterator<Item = Self> {
        (0..timeline.scenes.len().max(1)).map(move |index| Self { timeline, index })
    }

    /// The scene that holds a frame of the whole timeline.
    pub fn at(timeline: &'a Timeline, frame: u16) -> Self {
        let index = timeline.scenes.partition_point(|scene| scene.offset < frame).saturating_sub(1);
        Self { timeline, index }
    }

    /// The scene `step` further on, if there is one.
    pub fn neighbour(self, step: isize) -> Option<Self> {
        let index = self.index.checked_add_signed(step).filter(|&index| index < self.timeline.scenes.len())?;
        Some(Self { index, ..self })
    }

    pub fn name(self) -> &'a str {
        self.timeline.scenes.get(self.index).map_or("", |scene| &scene.name)
    }

    /// How many frames of the timeline come before it.
    pub fn offset(self) -> u16 {
        self.timeline.scenes.get(self.index).map_or(0, |scene| scene.offset)
    }

    fn end(self) -> u16 {
        self.neighbour(1).map_or(self.timeline.declared_frames, Self::offset)
    }

    /// Its labels, in file order, with the frame numbers of the whole timeline.
    pub fn labels(self) -> impl DoubleEndedIterator<Item = &'a Label> {
        let end = self.neighbour(1).map_or(u16::MAX, Self::offset);
        self.timeline.labels.iter().filter(move |label| label.frame > self.offset() && label.frame <= end)
    }

    /// An array of its `FrameLabel`s.
    pub fn label_objects(self, vm: &mut Vm) -> Result<Value> {
        let mut labels: Vec<_> = self.labels().collect();
        labels.sort_by_key(|label| label.frame);
        let mut objects = Vec::new();
        for label in labels {
            let arguments = [vm.string(label.name.as_str()), (label.frame - self.offset()).into()];
            objects.push(Value::from(vm.construct_native(&FRAME_LABEL, &arguments)?));
        }
        Ok(vm.new_array(objects).into())
    }

    /// Its `Scene`.
    pub fn object(self, vm: &mut Vm) -> Result<Value> {
        let arguments =
            [vm.string(self.name()), self.label_objects(vm)?, self.end().saturating_sub(self.offset()).into()];
        vm.construct_native(&SCENE, &arguments).map(Value::from)
    }
}
