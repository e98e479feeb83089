//! The engine that runs no script: timelines play, buttons light up, and fields take typing.

use acetate_scene::Point;
use acetate_stage::{Event, Host, InstanceId, Stage, key};
use acetate_text::utf16;
use rustc_hash::FxHashMap;

use crate::{
    ClipMethod, Core, Engine, HostValue, InputEvent, KeyStroke, Member, Origin, Passing, ScriptError, split_path,
};

/// Plays a movie of any version as if it held no script. A host can still drive it by path.
pub struct ScriptFree {
    core: Core,
    /// What the host has stored on instances, and can read back.
    variables: FxHashMap<(InstanceId, String), HostValue>,
}

impl ScriptFree {
    /// Puts the core's movie on level 0, before its first frame.
    pub fn new(mut core: Core) -> Self {
        let mut variables = FxHashMap::default();
        if let Some(root) = core.stage.add_level(0, &core.movie) {
            variables.extend(core.variables.iter().map(|(name, value)| ((root, name.clone()), value.as_str().into())));
        }
        Self { core, variables }
    }

    /// Does something for the host, and leaves the stage ready to draw.
    fn serve<T>(&mut self, request: impl FnOnce(&mut Self) -> T) -> T {
        let result = request(self);
        Stage::refresh_focus(self);
        self.core.stage.refresh_fields();
        self.variables.retain(|&(id, _), _| self.core.stage.get(id).is_some());
        result
    }

    fn move_pointer(&mut self, point: Option<Point>) -> bool {
        if point.is_none_or(|point| !self.core.stage.is_pointer_at(point)) {
            self.core.stage.place_pointer(point);
        }
        acetate_stage::follow_pointer(self);
        self.core.stage.pointer_target().is_some()
    }

    fn turn_wheel(&mut self, lines: i32) -> bool {
        let Some(target) = self.core.stage.pointer_target() else { return false };
        if let Some(field) = self.core.stage.refresh_field(target) {
            field.scroll_to(field.visible_lines().start.saturating_add_signed(-(lines as isize)));
        }
        true
    }

    fn press_key(&mut self, stroke: KeyStroke) -> bool {
        self.core.keyboard.set_key(stroke, true);
        let shift = self.core.keyboard.shift();
        let control = self.core.keyboard.control();
        match stroke.code {
            key::TAB => acetate_stage::tab(self, shift),
            code if acetate_stage::edit(self, code, shift, control) => true,
            key::ENTER | key::SPACE => self.core.stage.is_keyboard_led() && acetate_stage::activate_focus(self),
            _ => false,
        }
    }

    /// The instance that all but the last name of `path` lead to, and that name.
    fn holder_of<'p>(&self, from: Origin<'_>, path: &'p str) -> Result<(InstanceId, &'p str), ScriptError> {
        let Origin::Instance(start) = from else { return Err(ScriptError::foreign_reference()) };
        let (mut names, last) = split_path(path).ok_or_else(|| ScriptError::unnamed(path))?;
        let step = |id, name| self.core.relative(id, name).ok_or_else(|| ScriptError::missing(name, path));
        Ok((names.try_fold(start, step)?, last))
    }

    fn call_method(&mut self, id: InstanceId, method: ClipMethod, args: &[HostValue]) {
        let stage = &self.core.stage;
        if let Some((frame, plays)) = stage.clip(id).and_then(|clip| method.destination(clip, args)) {
            return acetate_stage::goto(self, id, frame, plays);
        }
        // As under ActionScript 2, what a timeline has placed stays.
        let is_removable = stage.parent(id).is_some() && stage.node(id).is_some_and(|node| node.depth >= 0);
        if method == ClipMethod::Remove && is_removable {
            acetate_stage::remove(self, id);
        }
    }
}

impl Host for ScriptFree {
    fn stage(&mut self) -> &mut Stage {
        &mut self.core.stage
    }

    fn construct(&mut self, id: InstanceId) {
        self.core.translate_field(id);
    }

    fn event(&mut self, _id: InstanceId, event: Event) {
        if let Event::Link { url, window } = event {
            self.core.environment.open_url(&url, &window);
        }
    }
}

impl Engine for ScriptFree {
    fn core(&self) -> &Core {
        &self.core
    }

    fn core_mut(&mut self) -> &mut Core {
        &mut self.core
    }

    fn heap_bytes(&self) -> usize {
        0
    }

    fn tick(&mut self, milliseconds: f64) {
        self.serve(|engine| {
            acetate_stage::advance(engine);
            engine.core.clock.set(engine.core.clock.now() + milliseconds);
            engine.core.stage.advance_sounds(milliseconds / 1000.0);
            acetate_stage::for_each_controller(engine, acetate_stage::follow_pointer);
        });
    }

    fn start_symbol(&mut self, id: InstanceId) {
        self.serve(|engine| acetate_stage::start(engine, id));
    }

    fn input(&mut self, event: InputEvent<'_>) -> bool {
        self.serve(|engine| match event {
            InputEvent::PointerMove(point) => engine.move_pointer(point),
            InputEvent::PointerDown(point) => {
                engine.move_pointer(Some(point));
                acetate_stage::press(engine);
                engine.core.stage.pointer_target().is_some()
            }
            InputEvent::PointerUp(point) => {
                let was_captured = engine.move_pointer(Some(point));
                acetate_stage::release(engine);
                was_captured
            }
            InputEvent::OtherButton { point, .. } => engine.move_pointer(Some(point)),
            InputEvent::DeleteSelection => acetate_stage::edit(engine, key::DELETE, false, false),
            InputEvent::Wheel(lines) => engine.turn_wheel(lines),
            InputEvent::KeyDown(stroke) => engine.press_key(stroke),
            InputEvent::KeyUp(stroke) => {
                engine.core.keyboard.set_key(stroke, false);
                engine.core.stage.wants_text()
            }
            InputEvent::Text(text) => acetate_stage::type_text(engine, text),
            InputEvent::MoveFocus(direction) => acetate_stage::move_focus(engine, direction),
            InputEvent::Activate => engine.core.stage.is_focus_in_sight() && acetate_stage::activate_focus(engine),
        })
    }

    fn set_focus(&mut self, id: Option<InstanceId>) -> bool {
        self.serve(|engine| acetate_stage::focus(engine, id))
    }

    fn screen_changed(&mut self) {
        Stage::refresh_focus(self);
    }

    fn find_path(&mut self, from: Origin<'_>, path: &str) -> Result<InstanceId, ScriptError> {
        let (holder, name) = self.holder_of(from, path)?;
        self.core.relative(holder, name).ok_or_else(|| ScriptError::missing(name, path))
    }

    fn get_path(&mut self, from: Origin<'_>, path: &str, _: Passing) -> Result<HostValue, ScriptError> {
        let (holder, name) = self.holder_of(from, path)?;
        let member = Member::named(name).and_then(|member| member.get(&mut self.core, holder));
        member
            .or_else(|| self.variables.get(&(holder, name.into())).cloned())
            .or_else(|| self.core.relative(holder, name).map(|id| self.core.path_of(id).into()))
            .ok_or_else(|| ScriptError::missing(name, path))
    }

    fn set_path(&mut self, from: Origin<'_>, path: &str, value: &HostValue) -> Result<(), ScriptError> {
        let (holder, name) = self.holder_of(from, path)?;
        match Member::named(name).filter(|member| member.get(&mut self.core, holder).is_some()) {
            Some(member) => self.serve(|engine| member.set(&mut engine.core, holder, value)),
            None => _ = self.variables.insert((holder, name.into()), value.clone()),
        }
        Ok(())
    }

    fn call_path(
        &mut self,
        from: Origin<'_>,
        path: &str,
        args: &[HostValue],
        _: Passing,
    ) -> Result<HostValue, ScriptError> {
        let (holder, name) = self.holder_of(from, path)?;
        let method = ClipMethod::named(name).filter(|_| self.core.stage.clip(holder).is_some());
        let method = method.ok_or_else(|| ScriptError::missing(name, path))?;
        self.serve(|engine| engine.call_method(holder, method, args));
        Ok(HostValue::Undefined)
    }

    fn go_to(&mut self, id: InstanceId, frame: u16, plays: bool) -> Result<(), ScriptError> {
        self.serve(|engine| acetate_stage::goto(engine, id, frame, plays));
        Ok(())
    }

    fn set_text(&mut self, id: InstanceId, text: &str) -> Result<(), ScriptError> {
        self.serve(|engine| engine.core.show_text(id, &utf16(text), false));
        Ok(())
    }

    fn attach_symbol(&mut self, parent: InstanceId, symbol: &str, name: &str) -> Result<InstanceId, ScriptError> {
        let stage = &self.core.stage;
        let definition = stage.get(parent).and_then(|parent| parent.definition.movie.find_artwork(symbol));
        let definition = definition.ok_or_else(|| ScriptError::no_artwork(symbol))?;
        let depth = stage.next_depth(parent);
        let id = acetate_stage::attach(self, parent, depth, definition, name);
        let id = id.ok_or_else(|| self.core.placing_error())?;
        self.start_symbol(id);
        Ok(id)
    }

    fn remove_instance(&mut self, id: InstanceId) {
        self.serve(|engine| acetate_stage::remove(engine, id));
    }
}
