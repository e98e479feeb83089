//! The tags that make up frames.

use acetate_scene::Color;
use bytes::Bytes;
use rustc_hash::FxHashSet;
use swf::error::Result;
use swf::extensions::ReadSwfExt;
use swf::{PlaceObjectAction, TagCode};

use super::Loader;
use super::sound::StreamBuilder;
use crate::{
    AbcBlock, ClipEvents, ClipHandler, Command, Frame, InitAction, Label, Place, PlaceMode, SceneStart, Timeline,
    convert,
};

/// The flag of a DoABC2 tag whose scripts wait until they are needed.
const LAZY_INITIALISE: u32 = 1;

pub(super) struct TimelineBuilder {
    timeline: Timeline,
    frame: Frame,
    pub stream: StreamBuilder,
    lists_labels: bool,
}

impl TimelineBuilder {
    pub fn new(declared_frames: u16, bytes: u32, frame_rate: f64) -> Self {
        let timeline = Timeline { declared_frames, bytes, ..Timeline::default() };
        Self { timeline, frame: Frame::default(), stream: StreamBuilder::new(frame_rate), lists_labels: false }
    }

    fn next_frame(&self) -> u16 {
        self.timeline.last_frame().saturating_add(1)
    }

    fn show_frame(&mut self) {
        let mut frame = std::mem::take(&mut self.frame);
        frame.commands.shrink_to_fit();
        if self.timeline.last_frame() < u16::MAX {
            self.timeline.frames.push(frame);
        }
    }

    pub fn finish(mut self, complete: bool, is_root: bool) -> Timeline {
        let shown = self.timeline.last_frame();
        // Some tools leave out the last ShowFrame. In a file that is cut off, a half frame is better left out.
        let is_owed = (complete && shown < self.timeline.declared_frames) || (!is_root && shown == 1);
        let has_content = !self.frame.commands.is_empty() || !self.frame.init_actions.is_empty();
        if has_content && (is_owed || shown == 0) {
            self.show_frame();
        }
        self.stream.finish(&mut self.timeline.frames);
        // A label may come both in the list of scenes and on its frame.
        let mut seen = FxHashSet::default();
        self.timeline.labels.retain(|label| seen.insert((label.frame, label.name.clone())));
        Timeline { complete, loops: complete && shown > 1, ..self.timeline }
    }
}

impl Loader {
    pub(super) fn read_tag(&mut self, code: TagCode, body: Bytes, builder: &mut TimelineBuilder) -> Result<()> {
        let mut reader = self.reader(&body);
        let commands = &mut builder.frame.commands;
        let earlier_commands = commands.len();
        match code {
            TagCode::ShowFrame => builder.show_frame(),
            TagCode::PlaceObject => commands.extend(self.place(reader.read_place_object()?, &body)),
            TagCode::PlaceObject2 => commands.extend(self.read_place(2, body)?),
            TagCode::PlaceObject3 => commands.extend(self.read_place(3, body)?),
            TagCode::PlaceObject4 => commands.extend(self.read_place(4, body)?),
            TagCode::RemoveObject => commands.push(Command::Remove(reader.read_remove_object_1()?.depth)),
            TagCode::RemoveObject2 => commands.push(Command::Remove(reader.read_remove_object_2()?.depth)),
            TagCode::SetTabIndex => {
                commands.push(Command::TabIndex { depth: reader.read_u16()?, index: reader.read_u16()? });
            }
            TagCode::DoAction | TagCode::DoInitAction if self.library.header.is_action_script_3 => {}
            TagCode::DoAction => commands.push(Command::Action(body)),
            TagCode::DoInitAction => {
                builder.frame.init_actions.push(InitAction { sprite: reader.read_u16()?, code: body.slice(2..) });
            }
            TagCode::StartSound => {
                let tag = reader.read_start_sound_1()?;
                commands.push(Command::Sound(Box::new(super::sound::cue(tag.id, &tag.sound_info))));
            }
            TagCode::StartSound2 => {
                let (class, info) = (self.string(reader.read_str()?), reader.read_sound_info()?);
                let cue = self.library.find_symbol(&class).map(|id| Box::new(super::sound::cue(id, &info)));
                commands.extend(cue.map(Command::Sound));
            }
            TagCode::SoundStreamHead | TagCode::SoundStreamHead2 => builder.stream.set_head(&body),
            TagCode::SoundStreamBlock => {
                builder.stream.add_block(builder.timeline.frames.len(), body, &mut self.library)
            }
            // A timeline with scenes lists its labels along with them, and then again frame by frame.
            TagCode::FrameLabel if builder.lists_labels => {}
            TagCode::FrameLabel => {
                let name = self.string(reader.read_frame_label()?.label);
                builder.timeline.labels.push(Label { name, frame: builder.next_frame() });
            }
            TagCode::DefineSceneAndFrameLabelData if self.library.header.is_action_script_3 => {
                let tag = reader.read_define_scene_and_frame_label_data()?;
                let offset = |entry: &swf::FrameLabelData<'_>| u16::try_from(entry.frame_num).unwrap_or(u16::MAX);
                let label = |it: &swf::FrameLabelData<'_>| Label {
                    name: self.string(it.label),
                    frame: offset(it).saturating_add(1),
                };
                let scene =
                    |it: &swf::FrameLabelData<'_>| SceneStart { name: self.string(it.label), offset: offset(it) };
                builder.lists_labels = !tag.frame_labels.is_empty();
                builder.timeline.labels.extend(tag.frame_labels.iter().map(label));
                builder.timeline.scenes.extend(tag.scenes.iter().map(scene));
                builder.timeline.scenes.sort_by_key(|scene| scene.offset);
            }
            TagCode::DoAbc | TagCode::DoAbc2 if self.library.header.is_action_script_3 => {
                let is_lazy = code == TagCode::DoAbc2 && {
                    let flags = reader.read_u32()?;
                    let _name = reader.read_str()?;
                    flags & LAZY_INITIALISE != 0
                };
                let block = AbcBlock { code: body.slice_ref(reader.as_slice()), is_lazy };
                self.library.code_frame_mut(builder.next_frame()).blocks.push(block);
            }
            TagCode::SymbolClass => {
                let symbols = self.read_symbols(&mut reader)?;
                self.library.code_frame_mut(builder.next_frame()).classes.extend_from_slice(&symbols);
                self.library.classes.extend(symbols);
            }
            TagCode::ExportAssets => {
                let symbols = self.read_symbols(&mut reader)?;
                for symbol in &symbols {
                    self.library.export_frames.entry(symbol.id).or_insert(builder.next_frame());
                }
                self.library.exports.extend(symbols);
            }
            TagCode::ImportAssets | TagCode::ImportAssets2 if self.library.imports.is_empty() => {
                self.library.init_actions_before_imports = builder.frame.init_actions.len();
                self.read_definition(code, body)?;
            }
            _ => self.read_definition(code, body)?,
        }
        if let Some(command) = builder.frame.commands.get_mut(earlier_commands) {
            self.follow_redefinitions(command);
        }
        Ok(())
    }

    fn read_place(&self, tag_version: u8, body: Bytes) -> Result<Option<Command>> {
        self.read_with_blend_modes(body, |reader, body| {
            Ok(self.place(reader.read_place_object_2_or_3(tag_version)?, body))
        })
    }

    fn place(&self, tag: swf::PlaceObject<'_>, body: &Bytes) -> Option<Command> {
        let mode = match tag.action {
            PlaceObjectAction::Place(id) => PlaceMode::New(id),
            PlaceObjectAction::Replace(id) => PlaceMode::Replace(id),
            PlaceObjectAction::Modify => PlaceMode::Modify,
            PlaceObjectAction::None => PlaceMode::New(self.library.find_symbol(&self.string(tag.class_name?))?),
        };
        // Flash looks for a handler only if the summary before them names its event.
        let summary = tag.clip_actions.as_ref().map_or(ClipEvents::empty(), |actions| actions.all_event_flags);
        let handler = |action: &swf::ClipAction<'_>| ClipHandler {
            events: action.events & summary,
            key: action.key_code,
            code: body.slice_ref(action.action_data),
        };
        let opaque = |color: swf::Color| (color.a > 0).then(|| Color::rgb(color.r, color.g, color.b));
        Some(Command::Place(Box::new(Place {
            depth: tag.depth,
            mode,
            matrix: tag.matrix.as_ref().map(convert::matrix),
            color: tag.color_transform.as_ref().map(convert::color_transform),
            ratio: tag.ratio,
            name: tag.name.map(|name| self.string(name).into()),
            clip_depth: tag.clip_depth,
            blend: tag.blend_mode.map(convert::blend_mode),
            filters: tag.filters.as_deref().map(convert::filters),
            cache_as_bitmap: tag.is_bitmap_cached,
            visible: tag.is_visible,
            background: tag.background_color.map(opaque),
            handlers: tag.clip_actions.map(|actions| actions.records.iter().map(handler).collect()),
            metadata: tag.amf_data.map(|data| body.slice_ref(data)),
        })))
    }
}
