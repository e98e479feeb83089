//! The actions on timelines, which date from before clips were objects.

use acetate_render::Quality;
use acetate_script::number::to_i32;
use acetate_stage::{InstanceId, TIMELINE_DEPTHS};
use acetate_swf::Command;

use super::Frame;
use super::code::{Code, Operands, op};
use crate::display::DisplayProperty;
use crate::heap::Obj;
use crate::string::Str;
use crate::value::{Result, Value};

/// To `ifFrameLoaded`, no frame beyond this has ever loaded.
const LAST_AWAITED_FRAME: i32 = 16_001;

impl Frame<'_> {
    fn target_clip(&mut self) -> Option<InstanceId> {
        self.vm.context.target.and_then(|target| self.vm.instance(target))
    }

    /// The instance that a value is, or is the path of.
    pub(crate) fn instance_named(&mut self, value: &Value) -> Result<Option<InstanceId>> {
        let object = match value.as_object().filter(|&object| self.vm.is_display(object)) {
            Some(object) => Some(object),
            None => {
                let path = self.vm.string(value)?;
                let start = self.vm.target_or_root();
                self.follow(start, &path, true)?
            }
        };
        Ok(object.and_then(|object| self.vm.instance(object)))
    }

    fn pop_instance(&mut self) -> Result<Option<InstanceId>> {
        let value = self.pop();
        self.instance_named(&value)
    }

    fn pop_property(&mut self) -> Result<(Option<InstanceId>, Option<DisplayProperty>)> {
        let property = DisplayProperty::numbered(self.pop_number()?);
        let object = match self.pop() {
            Value::Object(object) if self.vm.is_display(object) => Some(object),
            path => match self.vm.string(&path)? {
                // Inside a `tellTarget` that has failed, there is no such clip.
                path if path.is_empty() && self.vm.context.target.is_none() => None,
                path => {
                    let start = self.vm.target_or_root();
                    self.follow_target(start, &path, false)?
                }
            },
        };
        Ok((object.and_then(|object| self.vm.instance(object)), property))
    }

    fn set_property(&mut self) -> Result<()> {
        use DisplayProperty::{DropTarget, FocusRect, HighQuality, Name, Quality, SoundBufferTime, Target, Url};
        let value = self.pop();
        let is_word = |text: &Str| crate::number::from_text(text, 5).is_nan();
        match self.pop_property()? {
            (_, None | Some(Target | DropTarget | Url)) => Ok(()),
            // Flash converts the value though there is nothing to give it to.
            (None, Some(Name | Quality)) => self.vm.string(&value).map(drop),
            (None, Some(_)) => self.vm.number(&value).map(drop),
            // Even in SWF 4, where a word is otherwise 0.
            (_, Some(HighQuality | FocusRect | SoundBufferTime))
                if self.vm.version() < 5 && value.as_str().is_some_and(is_word) =>
            {
                Ok(())
            }
            (Some(id), Some(Name)) if self.vm.version() >= 7 && value.as_number().is_some_and(f64::is_nan) => {
                self.vm.set_display_property(id, Name, &0.into())
            }
            (Some(id), Some(property)) => self.vm.set_display_property(id, property, &value),
        }
    }

    pub(super) fn timeline_action(&mut self, action: u8) -> Result<()> {
        match action {
            op::NEXT_FRAME | op::PREVIOUS_FRAME => {
                let step = if action == op::NEXT_FRAME { 1 } else { -1 };
                self.target_clip().map_or(Ok(()), |clip| self.vm.step_frame(clip, step))?;
            }
            op::PLAY | op::STOP => {
                if let Some(clip) = self.target_clip() {
                    self.vm.set_playing(clip, action == op::PLAY);
                }
            }
            op::TOGGLE_QUALITY => {
                let quality = &mut self.vm.core.quality;
                *quality = if *quality == Quality::Low { Quality::High } else { Quality::Low };
            }
            op::STOP_SOUNDS => self.vm.stop_all_sounds(),
            op::TRACE => {
                let value = self.pop();
                self.vm.trace_value(&value)?;
            }
            op::TARGET_PATH => {
                let clip = self.pop().as_object().filter(|&object| self.vm.instance(object).is_some());
                let path = clip.map(|clip| self.vm.dot_path(clip));
                self.push(path);
            }
            op::SET_TARGET_2 => self.pop_string().and_then(|path| self.set_target(&path))?,
            op::GET_PROPERTY => {
                let (instance, property) = self.pop_property()?;
                let value = instance.zip(property).map(|(id, property)| self.vm.display_property(id, property));
                self.push(value);
            }
            op::SET_PROPERTY => self.set_property()?,
            op::CLONE_SPRITE => {
                let depth = self.pop_int()?;
                let name = self.pop_string()?;
                let source = self.pop_instance()?;
                if let Some(source) = source {
                    self.vm.duplicate_clip(source, &name, depth.wrapping_sub(TIMELINE_DEPTHS), None)?;
                }
            }
            op::REMOVE_SPRITE => {
                if let Some(clip) = self.pop_instance()? {
                    self.vm.remove_by_script(clip);
                }
            }
            op::START_DRAG => {
                let clip = self.pop_instance()?;
                let locks_centre = self.pop_int()? != 0;
                let is_bounded = self.pop_int()? == 1;
                let mut edges = Vec::new();
                while is_bounded && edges.len() < 4 {
                    edges.insert(0, self.pop_number()?.into());
                }
                clip.map_or(Ok(()), |clip| self.vm.start_drag(clip, locks_centre, Some(&edges)))?;
            }
            op::END_DRAG => self.vm.core.stage.stop_drag(),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn long_timeline_action(&mut self, action: u8, code: &Code, mut operands: Operands<'_>) -> Result<()> {
        match action {
            op::GOTO_FRAME => {
                self.target_clip().map_or(Ok(()), |clip| self.vm.goto(clip, i32::from(operands.u16()) + 1, false))
            }
            op::GOTO_LABEL => {
                let clip = self.target_clip();
                let frame =
                    clip.and_then(|clip| self.vm.core.stage.clip(clip)?.timeline().find_label(&operands.string(code)));
                clip.zip(frame).map_or(Ok(()), |(clip, frame)| self.vm.goto(clip, frame.into(), false))
            }
            op::GOTO_FRAME_2 => {
                let plays = operands.u8() & 1 != 0;
                let scene_start = operands.u16();
                let frame = self.pop();
                let found = self.frame_named(&frame)?;
                found.map_or(Ok(()), |(clip, frame)| self.vm.goto(clip, frame.wrapping_add(scene_start.into()), plays))
            }
            op::SET_TARGET => self.set_target(&operands.string(code)),
            op::GET_URL => {
                let url = operands.string(code);
                let window = operands.string(code);
                self.vm.get_url(&url, &window);
                Ok(())
            }
            op::GET_URL_2 => self.get_url(operands.u8()),
            _ => Ok(()),
        }
    }

    fn get_url(&mut self, flags: u8) -> Result<()> {
        const LOADS_VARIABLES: u8 = 0x80;
        const NAMES_CLIP: u8 = 0x40;
        let loads_variables = flags & LOADS_VARIABLES != 0;
        let names_clip = flags & NAMES_CLIP != 0;
        let target = self.pop();
        let window = self.vm.string(&target)?;
        let url = self.pop_string()?;
        let is_clip = target.as_object().is_some_and(|object| self.vm.is_display(object));
        let target = if is_clip { target } else { window.clone().into() };
        let level = self.vm.level_number(&window);
        if crate::loading::command_in(&url).is_some() || !(loads_variables || names_clip) {
            self.vm.get_url(&url, &window);
        } else if let Some(clip) = self.instance_named(&target)? {
            let object = self.vm.object_for(clip);
            if loads_variables { self.vm.load_variables(object, url) } else { self.vm.load_movie(object, url, None) }
        } else if let Some(level) = level.and_then(|level| self.vm.level_for_loading(level)) {
            if loads_variables { self.vm.load_variables(level, url) } else { self.vm.load_movie(level, url, None) }
        }
        Ok(())
    }

    /// The clip and the frame in a number, a label, or either after a path and a colon.
    pub(crate) fn frame_named(&mut self, frame: &Value) -> Result<Option<(InstanceId, i32)>> {
        let start = self.vm.target_or_root();
        if let Some(number) = frame.as_number().filter(|number| number.fract() == 0.0) {
            return Ok(self.vm.instance(start).zip(Some(to_i32(number))));
        }
        let text: Str = self.vm.string(frame)?;
        let label_in = |frame: &mut Self, holder: Obj, name: &str| {
            let clip = frame.vm.instance(holder)?;
            let number = name.parse::<i64>().ok().map(|number| number as i32);
            Some((clip, number.or_else(|| frame.vm.core.stage.clip(clip)?.timeline().find_label(name).map(i32::from))?))
        };
        if let Some((path, name)) = text.rsplit_once([':', '.'])
            && let Some(holder) = self.follow(start, path, true)?
        {
            return Ok(label_in(self, holder, name));
        }
        Ok(label_in(self, start, &text))
    }

    /// `call`: runs another frame's scripts now, without going there.
    pub(super) fn call_frame(&mut self) -> Result<()> {
        let frame = self.pop();
        let Some((clip, number)) = self.frame_named(&frame)? else { return Ok(()) };
        let Some(timeline) = self.vm.core.stage.clip(clip).map(|clip| clip.timeline().clone()) else { return Ok(()) };
        for command in
            u16::try_from(number).ok().and_then(|number| timeline.frame(number)).iter().flat_map(|it| &it.commands)
        {
            if let Command::Action(code) = command {
                self.vm.nested(|vm| vm.run_in_turn(clip, code.clone(), vm.stack.len()))?;
            }
        }
        Ok(())
    }

    /// `ifFrameLoaded`. A movie is loaded whole, so only a file that is cut off has frames to wait for.
    pub(super) fn actions_to_skip(&mut self, action: u8, mut operands: Operands<'_>) -> Result<u8> {
        let wanted = if action == op::WAIT_FOR_FRAME {
            self.target_clip().zip(Some(i32::from(operands.u16()) + 1))
        } else {
            let frame = self.pop();
            self.frame_named(&frame)?
        };
        let is_loaded = wanted.is_none_or(|(clip, frame)| {
            let timeline = self.vm.core.stage.clip(clip).map(|clip| clip.timeline());
            frame.wrapping_sub(1) < LAST_AWAITED_FRAME
                && timeline
                    .is_none_or(|it| it.complete || frame.min(it.declared_frames.into()) <= it.last_frame().into())
        });
        Ok(if is_loaded { 0 } else { operands.u8() })
    }

    fn set_target(&mut self, path: &str) -> Result<()> {
        let base = self.vm.context.base;
        let found = self
            .follow_target(base, path, false)?
            .filter(|&object| path.is_empty() || self.vm.instance(object).is_some());
        self.retarget(found);
        Ok(())
    }

    fn retarget(&mut self, target: Option<Obj>) {
        self.vm.context.target = target;
        self.scope = self.scope.retargeted(self.vm.target_or_root());
    }
}
