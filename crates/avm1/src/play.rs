//! The order of a tick: what the stage reports is queued, and run once the display list has settled.

use std::collections::VecDeque;

use acetate_player::price;
use acetate_stage::{Control, Event, Host, InstanceId, Kind, Stage, Touch};
use acetate_swf::{ButtonTransitions, Bytes, ClipEvents};

use crate::heap::{Epoch, Obj, Tracer};
use crate::interpreter::Code;
use crate::value::{Result, Value};
use crate::vm::Vm;

/// Scripts that wait their turn, by priority.
#[derive(Default)]
pub struct Queue([VecDeque<Job>; 4]);

impl Queue {
    pub fn trace(&self, tracer: &mut Tracer) {
        for job in self.0.iter().flatten() {
            if let Work::Construct(class) = job.work {
                tracer.objects(class);
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Priority {
    Initialise,
    Construct,
    Normal,
    Last,
}

struct Job {
    subject: InstanceId,
    work: Work,
    /// Whether it runs though its subject has been removed.
    runs_after_unload: bool,
}

enum Work {
    Script(Bytes),
    Method(&'static str),
    /// A method for what the pointer does, which Scaleform gives arguments.
    Touch(Touch),
    /// Tells a field's listeners.
    Message(&'static str),
    /// Gives a clip its registered class, runs its `on (construct)` and then the constructor.
    Construct(Option<Obj>),
}

/// The clip event, the method and the button transitions of what the pointer does to a control.
fn handlers_of(touch: Touch) -> (ClipEvents, &'static str, ButtonTransitions) {
    use ButtonTransitions as To;
    match touch {
        Touch::RollOver => (ClipEvents::ROLL_OVER, "onRollOver", To::IDLE_TO_OVER_UP),
        Touch::RollOut => (ClipEvents::ROLL_OUT, "onRollOut", To::OVER_UP_TO_IDLE),
        Touch::Press => (ClipEvents::PRESS, "onPress", To::OVER_UP_TO_OVER_DOWN),
        Touch::Release => (ClipEvents::RELEASE, "onRelease", To::OVER_DOWN_TO_OVER_UP),
        Touch::ReleaseOutside => (ClipEvents::RELEASE_OUTSIDE, "onReleaseOutside", To::OUT_DOWN_TO_IDLE),
        Touch::DragOver => (ClipEvents::DRAG_OVER, "onDragOver", To::OUT_DOWN_TO_OVER_DOWN | To::IDLE_TO_OVER_DOWN),
        Touch::DragOut => (ClipEvents::DRAG_OUT, "onDragOut", To::OVER_DOWN_TO_OUT_DOWN | To::OVER_DOWN_TO_IDLE),
    }
}

impl Host for Vm {
    fn stage(&mut self) -> &mut Stage {
        &mut self.core.stage
    }

    fn construct(&mut self, id: InstanceId) {
        if self.nesting > 0 {
            self.core.budget.charge(price::INSTANCE);
        }
        if self.core.stage.field(id).is_some() {
            return self.field_placed(id);
        }
        self.queue_handlers(id, ClipEvents::INITIALIZE, Priority::Initialise);
        if self.displays.attaching == Some(id) {
            return;
        }
        let class = self.registered_class(id);
        let has_handler = self.handlers(id, ClipEvents::CONSTRUCT).next().is_some();
        if class.is_some() || has_handler || self.has_method(id, "onConstruct") {
            self.enqueue(id, Work::Construct(class), Priority::Construct);
        }
    }

    fn event(&mut self, id: InstanceId, event: Event) {
        if matches!(event, Event::Load) {
            self.initialise_imports(id);
        }
        match event {
            // A level hears of its loading after its first frame's script, which can so define the handler.
            Event::Load if self.core.stage.parent(id).is_none() && self.instance_version(id) >= 6 => {
                self.enqueue(id, Work::Method("onLoad"), Priority::Last);
            }
            Event::Load => self.clip_event(id, ClipEvents::LOAD, "onLoad"),
            Event::EnterFrame => self.clip_event(id, ClipEvents::ENTER_FRAME, "onEnterFrame"),
            Event::Unload => {
                self.silence_movie(id);
                if self.core.stage.focus() == Some(id) {
                    acetate_stage::focus(self, None);
                }
                self.clip_event(id, ClipEvents::UNLOAD, "onUnload");
            }
            Event::FrameScript(code) => self.enqueue(id, Work::Script(code), Priority::Normal),
            Event::InitScript(action) => self.initialise_symbol(id, action),
            Event::Touch(touch) => {
                let (events, method, transitions) = handlers_of(touch);
                self.queue_button_handlers(id, |handler| handler.transitions.intersects(transitions));
                if self.has_extensions() {
                    self.queue_clip_scripts(id, events);
                    self.enqueue(id, Work::Touch(touch), Priority::Normal);
                } else {
                    self.clip_event(id, events, method);
                }
            }
            Event::Edited => self.field_edited(id),
            Event::Link { url, window } => self.follow_link(id, &url, &window),
        }
    }

    fn lingers(&mut self, id: InstanceId) -> bool {
        self.handlers(id, ClipEvents::UNLOAD).next().is_some() || self.has_method(id, "onUnload")
    }

    fn reacts(&mut self, id: InstanceId) -> bool {
        let is_scriptable = self.core.stage.parent(id).is_some();
        let reacts_to = |(events, method, _)| self.handlers(id, events).next().is_some() || self.has_method(id, method);
        let reacts = is_scriptable && Touch::ALL.map(handlers_of).into_iter().any(reacts_to);
        reacts || (is_scriptable && self.has_extensions() && self.has_method(id, "onPressAux"))
    }

    fn control(&mut self, id: InstanceId) -> Control {
        self.describe_control(id)
    }

    fn focus_moved(&mut self, from: Option<InstanceId>, to: Option<InstanceId>) {
        self.announce_focus(from, to);
    }

    fn settle(&mut self) {
        if self.nesting == 0 {
            self.run_queue();
        }
    }
}

impl Vm {
    /// One tick: the timelines, their scripts, and then the timers and loads of the next `milliseconds`.
    pub(crate) fn run_tick(&mut self, milliseconds: f64) {
        self.session(|vm| {
            vm.registers.fill(Value::Undefined);
            vm.announce_resize();
            acetate_stage::advance(vm);
            vm.run_queue();
            vm.announce_first_frames();
            vm.run_timers(vm.core.clock.now() + milliseconds);
            let stream_rate = vm.core.stage.stream_frame_rate();
            vm.core.stage.advance_sounds(milliseconds / 1000.0);
            vm.finish_sounds();
            vm.run_streams();
            vm.deliver_messages();
            vm.set_pace(stream_rate);
            vm.run_loads();
            vm.core.stage.refresh_drawings();
            acetate_stage::for_each_controller(vm, acetate_stage::follow_pointer);
        });
    }

    /// Ticks come at the rate of the movie on level 0, unless a stream is playing: its frames keep step with it.
    fn set_pace(&mut self, stream_rate: Option<f64>) {
        let main = self.core.stage.level(0).and_then(|root| self.movie_of(root));
        let rate = stream_rate.or(main.map(|movie| movie.library.header().playing_rate()));
        self.core.frame_rate = rate.unwrap_or(self.core.frame_rate);
    }

    /// Starts an instance that was put on the stage in place of the main timeline, whose classes it may need.
    pub(crate) fn run_symbol(&mut self, id: InstanceId) {
        self.session(|vm| {
            let (Some(movie), Some(root)) = (vm.movie_of(id), vm.core.stage.parent(id)) else { return };
            for action in movie.library.root().frames.iter().flat_map(|frame| &frame.init_actions) {
                vm.initialise_symbol(root, action.clone());
            }
            acetate_stage::start(vm, id);
        });
    }

    /// Does something for the host with a fresh budget, and leaves the stage ready to draw.
    pub(crate) fn session<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        if self.core.is_calling_host() {
            return body(self);
        }
        self.core.budget.refuel();
        self.core.stage.take_work();
        let result = body(self);
        self.run_queue();
        self.core.stage.refresh_drawings();
        Stage::refresh_focus(self);
        self.run_queue();
        self.core.stage.refresh_drawings();
        self.core.stage.drop_lingering();
        self.core.stage.refresh_fields();
        if std::mem::take(&mut self.owes_collection) || self.heap.wants_collection(self.core.limits.script_heap_bytes) {
            self.collect_garbage(Tracer::default(), Epoch::default());
        }
        self.report_exhaustion();
        result
    }

    fn enqueue(&mut self, subject: InstanceId, work: Work, priority: Priority) {
        let runs_after_unload = self.core.stage.get(subject).is_some_and(|instance| instance.is_unloaded());
        if self.core.budget.has_fuel() {
            self.core.budget.charge(price::QUEUED_JOB);
            self.queue.0[priority as usize].push_back(Job { subject, work, runs_after_unload });
        }
    }

    pub(crate) fn queue_field_message(&mut self, id: InstanceId, message: &'static str) {
        self.enqueue(id, Work::Message(message), Priority::Normal);
    }

    fn handlers(&self, id: InstanceId, events: ClipEvents) -> impl Iterator<Item = Bytes> + use<> {
        let handlers = self.core.stage.clip(id).and_then(|clip| clip.handlers.clone());
        handlers.into_iter().flat_map(move |handlers| {
            (0..handlers.len()).filter_map(move |i| {
                Some(&handlers[i]).filter(|it| it.events.intersects(events)).map(|it| it.code.clone())
            })
        })
    }

    /// Says whether there were any.
    fn queue_scripts<'a>(&mut self, id: InstanceId, scripts: impl Iterator<Item = &'a Bytes>) -> bool {
        let mut any = false;
        for code in scripts {
            self.enqueue(id, Work::Script(code.clone()), Priority::Normal);
            any = true;
        }
        any
    }

    /// Queues an instance's `onClipEvent` scripts alone.
    pub(crate) fn queue_clip_scripts(&mut self, id: InstanceId, events: ClipEvents) {
        self.queue_handlers(id, events, Priority::Normal);
    }

    fn queue_handlers(&mut self, id: InstanceId, events: ClipEvents, priority: Priority) {
        for code in self.handlers(id, events) {
            self.enqueue(id, Work::Script(code), priority);
        }
    }

    /// A button's scripts run on the timeline around it. Says whether there were any.
    fn queue_button_handlers(&mut self, id: InstanceId, wanted: impl Fn(&acetate_swf::ButtonHandler) -> bool) -> bool {
        let (Some(button), Some(parent)) = (self.core.stage.button(id), self.core.stage.parent(id)) else {
            return false;
        };
        let button = button.definition().clone();
        let handlers = button.handlers.iter().filter(|handler| wanted(handler));
        self.queue_scripts(parent, handlers.map(|handler| &handler.code))
    }

    /// Queues the `on (keyPress)` scripts of the topmost instance that has any for this key.
    pub(crate) fn queue_key_press(&mut self, id: InstanceId, key: u8) -> bool {
        if self.core.stage.button(id).is_some() {
            let is_visible = self.core.stage.node(id).is_some_and(|node| node.visible);
            return is_visible && self.queue_button_handlers(id, |handler| handler.key == Some(key));
        }
        let children: Vec<_> = self.core.stage.children(id).collect();
        if children.into_iter().rev().any(|child| self.queue_key_press(child, key)) {
            return true;
        }
        let handlers = self.core.stage.clip(id).and_then(|clip| clip.handlers.clone()).unwrap_or_default();
        let handlers = handlers.iter().filter(|handler| handler.key == Some(key));
        self.queue_scripts(id, handlers.map(|handler| &handler.code))
    }

    /// Queues an instance's `onClipEvent` scripts and then its method.
    pub(crate) fn clip_event(&mut self, id: InstanceId, events: ClipEvents, method: &'static str) {
        self.queue_clip_scripts(id, events);
        // A script earlier in the queue may yet define the method, but not on an instance that no script knows.
        let is_waiting = self.queue.0.iter().any(|jobs| !jobs.is_empty()) || events == ClipEvents::LOAD;
        if self.instance_version(id) >= 6 && (self.has_method(id, method) || is_waiting) {
            self.enqueue(id, Work::Method(method), Priority::Normal);
        }
    }

    /// An instance's object, or the prototype that it would have.
    pub(crate) fn object_or_prototype(&mut self, id: InstanceId) -> Obj {
        self.objects.get(id).copied().unwrap_or_else(|| self.prototype_for(id))
    }

    pub(crate) fn has_method(&mut self, id: InstanceId, method: &str) -> bool {
        let key = method.into();
        let object = self.object_or_prototype(id);
        let case_sensitive = self.instance_version(id) >= 7;
        self.chain(object).any(|holder| self.heap[holder].properties.get(key, case_sensitive).is_some())
    }

    pub(crate) fn run_queue(&mut self) {
        self.bind_fields();
        let mut generation = self.heap.open_generation();
        // The scripts of one frame share a stack, so each finds what the one before has left.
        let floor = self.stack.len();
        loop {
            self.safepoint(&mut generation, |_| {});
            let Some(job) = self.queue.0.iter_mut().find_map(VecDeque::pop_front) else { break };
            let id = job.subject;
            if self.core.stage.get(id).is_none_or(|instance| instance.is_unloaded() && !job.runs_after_unload) {
                continue;
            }
            match job.work {
                Work::Method(method) if !self.has_method(id, method) => {}
                Work::Method(method) => self.call_handler(id, method, &[]),
                Work::Touch(touch) => {
                    let is_by_key = matches!(touch, Touch::Press | Touch::Release) && self.core.stage.is_keyboard_led();
                    let args = [self.core.stage.controller().into(), (-i32::from(is_by_key)).into()];
                    self.call_handler(id, handlers_of(touch).1, &args);
                }
                Work::Message(message) => {
                    let field = self.object_for(id);
                    self.guarded(self.instance_version(id), |vm| vm.notify_field(field, message));
                }
                Work::Script(code) => _ = self.guarded(self.instance_version(id), |vm| vm.run_in_turn(id, code, floor)),
                Work::Construct(class) => {
                    _ = self.guarded(self.instance_version(id), |vm| vm.construct_clip(id, class, None))
                }
            }
        }
        self.stack.truncate(floor);
    }

    pub(crate) fn call_handler(&mut self, id: InstanceId, method: &str, args: &[Value]) {
        let object = self.object_for(id);
        self.guarded(self.instance_version(id), |vm| vm.call_method(object, method, args));
    }

    /// Runs bytecode of an instance's own movie on its timeline.
    fn run_on(&mut self, id: InstanceId, bytes: Bytes) -> Result<()> {
        let height = self.stack.len();
        let result = self.run_in_turn(id, bytes, height);
        self.stack.truncate(height);
        result
    }

    /// Like [`Vm::run_on`], sharing the stack above `floor` with other scripts.
    pub(crate) fn run_in_turn(&mut self, id: InstanceId, bytes: Bytes, floor: usize) -> Result<()> {
        let Some(instance) = self.core.stage.get(id) else { return Ok(()) };
        let header = instance.definition.movie.library.header();
        let code = Code { range: 0..bytes.len(), bytes, encoding: header.encoding };
        let version = self.instance_version(id);
        let timeline = self.object_for(id);
        self.run_on_stack(&code, version, timeline, floor)
    }

    fn initialise_symbol(&mut self, id: InstanceId, action: acetate_swf::InitAction) {
        let is_root =
            self.core.stage.get(id).is_some_and(|it| it.definition.id == 0 && matches!(it.kind, Kind::Clip(_)));
        if is_root && self.link_mut_for(id).is_some_and(|link| link.initialised_symbols.insert(action.sprite)) {
            self.guarded(self.instance_version(id), |vm| vm.run_on(id, action.code));
        }
    }

    /// Runs the `#initclip` blocks of the libraries that a movie imports from, which define their symbols' classes.
    fn initialise_imports(&mut self, id: InstanceId) {
        let is_root =
            |it: &&acetate_stage::Instance| it.definition.id == 0 && !it.definition.movie.sources().is_empty();
        let has_frames = self.core.stage.clip(id).is_some_and(|clip| clip.timeline().last_frame() > 0);
        let Some(movie) =
            self.core.stage.get(id).filter(is_root).filter(|_| has_frames).map(|it| it.definition.movie.clone())
        else {
            return;
        };
        let first_blocks = movie.library.root().frame(1).into_iter().flat_map(|frame| &frame.init_actions);
        for action in first_blocks.take(movie.library.init_actions_before_imports()) {
            self.initialise_symbol(id, action.clone());
        }
        let timeline = self.object_for(id);
        for library in movie.sources().iter().map(|source| &source.library) {
            let version = library.header().version;
            let encoding = library.header().encoding;
            for action in library.root().frames.iter().flat_map(|frame| &frame.init_actions) {
                let code = Code { range: 0..action.code.len(), bytes: action.code.clone(), encoding };
                self.guarded(version, |vm| vm.run_script(&code, version, timeline));
            }
        }
    }

    /// Gives a clip its class and the properties of `initial`, and constructs it.
    pub(crate) fn construct_clip(&mut self, id: InstanceId, class: Option<Obj>, initial: Option<Obj>) -> Result<()> {
        let object = self.object_for(id);
        if let Some(class) = class {
            let prototype = self.get(class, "prototype")?;
            self.define(object, "__proto__", prototype, crate::properties::flags::BUILT_IN);
        }
        for code in self.handlers(id, ClipEvents::CONSTRUCT) {
            self.run_on(id, code)?;
        }
        if self.instance_version(id) >= 6 && self.has_method(id, "onConstruct") {
            self.call_method(object, "onConstruct", &[])?;
        }
        if let Some(initial) = initial.filter(|_| self.core.stage.clip(id).is_some()) {
            for name in self.keys(initial)?.iter().rev() {
                let value = self.get(initial, name)?;
                self.set(object, name, value)?;
            }
        }
        class.map_or(Ok(()), |class| self.construct_on(class, object, &[]).map(drop))
    }
}
