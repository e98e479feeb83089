//! The window's life, and what its events do.

use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use acetate::{Cursor, Input, Matrix, Movie, Player, Point};
use acetate_playback::span;
use acetate_window::{App, Screen, notches, screen_size};
use anyhow::{Context, Result};
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{Key, ModifiersState, NamedKey, PhysicalKey};
use winit::window::{CursorIcon, Fullscreen, Window};

use super::Args;
use super::keys::{self, Action, Claim};
use super::overlay::{self, BAR_HEIGHT, Bar, Overlay};
use super::transport::{Ending, Transport};

/// How long the seek bar and messages stay.
const LINGER: Duration = Duration::from_secs(2);
const ZOOM_STEP: f64 = 1.25;
/// How many lines Flash scrolls for one notch of a wheel.
const LINES_PER_NOTCH: f64 = 3.0;

/// What a held button is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Drag {
    InMovie,
    Seeking,
    Panning,
}

pub struct PlayerWindow<'a> {
    args: &'a Args,
    transport: Transport,
    window: Option<(Rc<Window>, Screen)>,
    /// What the screen has over the movie.
    overlay: Overlay,
    quits: bool,
    exposed: bool,
    density: f64,
    uses_keyboard: bool,
    modifiers: ModifiersState,
    /// The keys that the movie has seen go down, which it must see go up under the same name.
    held_keys: Vec<(PhysicalKey, acetate::Key)>,
    pointer: Point,
    cursor: Cursor,
    drag: Option<Drag>,
    /// Seeks wait for the end of a batch of events, so that a drag costs only one.
    wanted_frame: Option<u64>,
    unscrolled_lines: f64,
    bar_until: Option<Instant>,
    message: Option<(String, Option<Instant>)>,
    shows_help: bool,
    ticks_played: u64,
    ticks_unseen: u64,
}

impl<'a> PlayerWindow<'a> {
    pub fn new(transport: Transport, args: &'a Args) -> Self {
        Self {
            args,
            uses_keyboard: transport.document.movie().is_some_and(Movie::uses_keyboard),
            transport,
            window: None,
            overlay: Overlay::default(),
            quits: false,
            exposed: true,
            density: 1.0,
            modifiers: ModifiersState::empty(),
            held_keys: Vec::new(),
            pointer: Point::default(),
            cursor: Cursor::Arrow,
            drag: None,
            wanted_frame: None,
            unscrolled_lines: 0.0,
            bar_until: None,
            message: None,
            shows_help: false,
            ticks_played: 0,
            ticks_unseen: 0,
        }
    }

    pub fn finish(self) -> Transport {
        if self.ticks_unseen * 50 > self.ticks_played {
            let shown = self.ticks_played - self.ticks_unseen;
            let all = self.ticks_played;
            log::info!("showed {shown} of {all} frames; a smaller window or a lower --quality would show more");
        }
        self.transport
    }

    fn title(&self) -> String {
        format!("{} - Acetate (F1 for help)", self.transport.document.path.file_name().unwrap_or_default().display())
    }

    fn fit_to_window(&mut self) {
        if let Some((window, _)) = &self.window {
            let PhysicalSize { width, height } = window.inner_size();
            self.density = window.scale_factor();
            self.transport.resize((width.max(1), height.max(1)), self.density * self.args.size.scale.unwrap_or(1.0));
        }
    }

    /// A file that cannot be opened leaves the old one on show, under the reason.
    fn open_file(&mut self, path: &Path) {
        match Transport::open(path, self.args).and_then(|mut transport| transport.seek_tick(1).map(|()| transport)) {
            Ok(transport) => {
                self.uses_keyboard = transport.document.movie().is_some_and(Movie::uses_keyboard);
                self.transport = transport;
                self.message = None;
                self.fit_to_window();
                if let Some((window, _)) = &self.window {
                    window.set_title(&self.title());
                }
            }
            Err(error) => {
                log::error!("{error:#}");
                let stays = path == self.transport.document.path;
                self.message = Some((format!("{error:#}"), (!stays).then(|| Instant::now() + 3 * LINGER)));
            }
        }
    }

    fn say(&mut self, message: impl Into<String>) {
        self.message = Some((message.into(), Some(Instant::now() + LINGER)));
    }

    fn show_bar(&mut self) {
        self.bar_until = (self.transport.progress().1 > 1).then(|| Instant::now() + LINGER);
    }

    fn has_control_key(&self) -> bool {
        // Ctrl with Alt is how Windows reports AltGr, which types.
        (self.modifiers.control_key() && !self.modifiers.alt_key()) || self.modifiers.super_key()
    }

    fn key_down(&mut self, event: &KeyEvent) -> Result<()> {
        let is_typing = self.transport.playback.player().is_some_and(Player::wants_text);
        let claim = match (self.uses_keyboard || is_typing, self.has_control_key()) {
            (false, _) => Claim::All,
            (true, true) => Claim::Letters,
            (true, false) => Claim::FunctionKeys,
        };
        let is_escape = event.logical_key == Key::Named(NamedKey::Escape);
        let is_fullscreen = self.window.as_ref().is_some_and(|(window, _)| window.fullscreen().is_some());
        let escape = [(self.shows_help, Action::Help), (is_fullscreen, Action::Fullscreen)];
        let escape = escape.into_iter().find_map(|(applies, action)| (is_escape && applies).then_some(action));
        if let Some(action) = escape.or(keys::action(&event.logical_key, claim)) {
            let repeats = matches!(action, Action::Step(_) | Action::Skip(_) | Action::Zoom(_));
            return if repeats || !event.repeat { self.perform(action) } else { Ok(()) };
        }
        if let Some(key) = keys::for_movie(&event.logical_key) {
            if !self.held_keys.iter().any(|held| held.0 == event.physical_key) {
                self.held_keys.push((event.physical_key, key));
            }
            self.transport.input(&Input::KeyDown(key));
        }
        if let Some(text) =
            event.text.as_ref().filter(|text| !text.contains(char::is_control) && !self.has_control_key())
        {
            self.transport.input(&Input::Text(text.to_string()));
        }
        Ok(())
    }

    fn release_keys(&mut self, only: Option<PhysicalKey>) {
        for (_, key) in self.held_keys.extract_if(.., |held| only.is_none_or(|only| only == held.0)) {
            self.transport.input(&Input::KeyUp(key));
        }
    }

    fn perform(&mut self, action: Action) -> Result<()> {
        let transport = &mut self.transport;
        match action {
            Action::Pause => transport.set_paused(!transport.paused),
            Action::Step(ticks) => {
                transport.set_paused(true);
                transport.seek_tick(transport.playback.ticks().saturating_add_signed(ticks))?;
            }
            Action::Skip(seconds) => {
                let ticks = (seconds as f64 * transport.playback.frame_rate()) as i64;
                transport.seek_tick(transport.playback.ticks().saturating_add_signed(ticks))?;
            }
            Action::Restart => transport.seek_tick(1)?,
            Action::Speed(steps) => {
                transport.change_speed(steps);
                self.say(format!("Speed {}×", self.transport.speed()));
            }
            Action::Loop => {
                let message;
                (transport.ending, message) = match transport.ending {
                    Ending::AsAuthored => (Ending::Repeat, "Loop"),
                    Ending::Repeat => (Ending::Pause, "Pause at the end"),
                    Ending::Pause => (Ending::AsAuthored, "End as the movie does"),
                };
                self.say(message);
            }
            Action::Mute => {
                transport.muted = !transport.muted;
                self.say(if self.transport.muted { "Sound off" } else { "Sound on" });
            }
            Action::Zoom(steps) => {
                let middle =
                    Point::new(f64::from(transport.playback.size.0) / 2.0, f64::from(transport.playback.size.1) / 2.0);
                transport.zoom_about(middle, ZOOM_STEP.powi(steps));
            }
            Action::Fit => transport.set_zoomed(None),
            Action::Screenshot => self.say(self.save_screenshot().unwrap_or_else(|error| format!("{error:#}"))),
            Action::Fullscreen => {
                if let Some((window, _)) = &self.window {
                    window.set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
                }
            }
            Action::Help => self.shows_help = !self.shows_help,
            Action::Quit => self.quits = true,
        }
        if matches!(action, Action::Pause | Action::Step(_) | Action::Skip(_) | Action::Restart) {
            self.show_bar();
        }
        Ok(())
    }

    /// Saves the picture in the working folder, under a name that is not taken.
    fn save_screenshot(&self) -> Result<String> {
        let stem = self.transport.document.path.file_stem().unwrap_or_default().display();
        let mut name = format!("{stem}-{:05}.png", self.transport.playback.ticks());
        while Path::new(&name).exists() {
            name.insert(name.len() - ".png".len(), '+');
        }
        self.window.as_ref().context("no window")?.1.picture().save_png(name.as_ref())?;
        Ok(format!("Saved {name}"))
    }

    /// Whether the pointer is where the seek bar goes. The movie's own controls there come first.
    fn is_over_bar(&self, reach: f64) -> bool {
        let from_bottom = (f64::from(self.transport.playback.size.1) - self.pointer.y) / self.density;
        from_bottom < reach && self.transport.playback.player().is_some_and(|player| player.cursor() == Cursor::Arrow)
    }

    fn seek_to_pointer(&mut self) {
        let width = f64::from(self.transport.playback.size.0) / self.density;
        self.wanted_frame = Some(overlay::frame_at(self.pointer.x / self.density, width, self.transport.progress().1));
        self.show_bar();
    }

    fn pointer_moved(&mut self, to: Point) {
        let from = std::mem::replace(&mut self.pointer, to);
        match self.drag {
            Some(Drag::Seeking) => self.seek_to_pointer(),
            Some(Drag::Panning) => _ = self.transport.move_view(Matrix::translate(to.x - from.x, to.y - from.y)),
            _ => self.transport.input(&Input::Move(to)),
        }
        if self.drag.is_none() && self.is_over_bar(2.0 * BAR_HEIGHT) {
            self.show_bar();
        } else if self.drag.is_none() && !self.is_over_bar(f64::INFINITY) {
            self.bar_until = None;
        }
    }

    fn button(&mut self, button: MouseButton, state: ElementState) {
        match (button, state.is_pressed(), self.drag) {
            (MouseButton::Left, true, None) if self.bar_until.is_some() && self.is_over_bar(BAR_HEIGHT) => {
                self.drag = Some(Drag::Seeking);
                self.seek_to_pointer();
            }
            (MouseButton::Left, true, None) => {
                self.drag = Some(Drag::InMovie);
                self.transport.input(&Input::Down(self.pointer));
            }
            (MouseButton::Right | MouseButton::Middle, true, None) => self.drag = Some(Drag::Panning),
            (MouseButton::Left, false, Some(Drag::InMovie)) => {
                self.drag = None;
                self.transport.input(&Input::Up(self.pointer));
            }
            (_, false, Some(Drag::Seeking | Drag::Panning)) => self.drag = None,
            _ => {}
        }
    }

    fn wheel(&mut self, delta: MouseScrollDelta) {
        let notches = notches(delta, self.density);
        if self.has_control_key() {
            return self.transport.zoom_about(self.pointer, ZOOM_STEP.powf(notches));
        }
        let lines = notches * LINES_PER_NOTCH + self.unscrolled_lines;
        self.unscrolled_lines = lines.fract();
        if lines.abs() >= 1.0 {
            self.transport.input(&Input::Wheel(lines as i32));
        }
    }

    fn present(&mut self) -> Result<()> {
        let Some((window, screen)) = &mut self.window else { return Ok(()) };
        let playback = &self.transport.playback;
        let (frame, length) = self.transport.progress();
        let cursor = playback.player().map_or(Cursor::Arrow, Player::cursor);
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            window.set_cursor_visible(cursor != Cursor::Hidden);
            window.set_cursor(match cursor {
                Cursor::Hand => CursorIcon::Pointer,
                Cursor::Text => CursorIcon::Text,
                _ => CursorIcon::Default,
            });
        }
        let overlay = Overlay {
            size: playback.size,
            density: self.density,
            bar: self.bar_until.map(|_| Bar { frame, length, frame_rate: playback.frame_rate() }),
            message: self.message.as_ref().map(|message| message.0.clone()),
            help: self.shows_help.then_some(self.uses_keyboard),
        };
        if overlay != self.overlay && !(overlay.is_empty() && self.overlay.is_empty()) {
            screen.set_overlay(&overlay.scene()?)?;
        }
        self.overlay = overlay;
        screen.present(playback.content(), playback.size, std::mem::take(&mut self.exposed))
    }
}

impl App for PlayerWindow<'_> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let (width, height) = self.transport.playback.size;
        let size: Size = match (self.args.size.size, self.args.size.width) {
            (None, None) => {
                let (width, height) = (f64::from(width), f64::from(height));
                let fit = screen_size(event_loop).map_or(1.0, |it| (it.width / width).min(it.height / height).min(1.0));
                LogicalSize::new((width * fit).clamp(1.0, 8192.0), (height * fit).clamp(1.0, 8192.0)).into()
            }
            _ => {
                acetate::Limits::default().check_stage(width, height).map(|()| PhysicalSize::new(width, height))?.into()
            }
        };
        let fullscreen = self.args.fullscreen.then_some(Fullscreen::Borderless(None));
        let attributes =
            Window::default_attributes().with_title(self.title()).with_inner_size(size).with_fullscreen(fullscreen);
        let window = Rc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        self.window = Some((window.clone(), Screen::new(window, self.args.options().renderer())?));
        self.fit_to_window();
        self.transport.set_paused(self.transport.paused);
        Ok(())
    }

    fn handle(&mut self, event: WindowEvent) -> Result<()> {
        match event {
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => self.fit_to_window(),
            WindowEvent::RedrawRequested => self.exposed = true,
            WindowEvent::DroppedFile(path) if self.args.record.is_none() => self.open_file(&path),
            WindowEvent::DroppedFile(_) => self.say("Another file cannot be opened while recording"),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } if event.state.is_pressed() && !is_synthetic => {
                self.key_down(&event)?;
            }
            WindowEvent::KeyboardInput { event, .. } if !event.state.is_pressed() => {
                self.release_keys(Some(event.physical_key))
            }
            WindowEvent::Focused(false) => self.release_keys(None),
            WindowEvent::CursorMoved { position, .. } => self.pointer_moved(Point::new(position.x, position.y)),
            WindowEvent::CursorLeft { .. } if self.drag.is_none() => self.transport.input(&Input::Leave),
            WindowEvent::MouseInput { state, button, .. } => self.button(button, state),
            WindowEvent::MouseWheel { delta, .. } => self.wheel(delta),
            _ => {}
        }
        Ok(())
    }

    fn update(&mut self) -> Result<Option<Instant>> {
        if let Some(frame) = self.wanted_frame.take() {
            self.transport.seek_frame(frame)?;
            if let Some(note) =
                span::waiting_note(&self.transport.playback).filter(|_| self.transport.progress().0 < frame)
            {
                self.say(note);
            }
        }
        let now = Instant::now();
        let is_seeking = self.drag == Some(Drag::Seeking);
        if self.transport.was_saved(now) {
            self.open_file(&self.transport.document.path.clone());
        } else if is_seeking {
            self.transport.set_paused(self.transport.paused);
        } else {
            let ticks = self.transport.run_due_ticks(now)?;
            self.ticks_played += u64::from(ticks);
            self.ticks_unseen += u64::from(ticks.saturating_sub(1));
        }
        self.quits |= self.transport.playback.player().is_some_and(Player::wants_to_quit);
        self.bar_until.take_if(|until| *until <= now && !is_seeking);
        self.message.take_if(|(_, until)| until.is_some_and(|until| until <= now));
        self.present()?;
        let wakes = [self.transport.next_wake(), self.bar_until, self.message.as_ref().and_then(|message| message.1)];
        Ok(wakes.into_iter().flatten().min().filter(|_| !is_seeking))
    }

    fn wants_to_quit(&self) -> bool {
        self.quits
    }

    fn close(&mut self) {
        self.window = None;
    }
}
