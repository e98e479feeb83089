//! What the player's and the viewer's windows share: the event loop, the [`Screen`], and controls drawn as
//! a [`Sketch`]. Internal to Acetate: use the `acetate` program.

mod frame;
mod identity;
mod screen;
mod sketch;
mod title_bar;

use std::time::Instant;

use acetate_playback::Cancel;
use anyhow::Result;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

pub use self::frame::FramedWindow;
pub use self::identity::{attributes, is_on_wayland};
pub use self::screen::Screen;
pub use self::sketch::{ACCENT, INK, Sketch};

/// How far a touchpad scrolls for one notch of a wheel, in logical pixels.
const PIXELS_PER_NOTCH: f64 = 48.0;

/// The error of a machine that has no display.
#[derive(Debug, thiserror::Error)]
#[error("there is no display to open a window on; `acetate render` and `acetate export` need none")]
pub struct NoDisplay;

/// A program with one window. An error ends it.
pub trait App {
    /// Opens the window.
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()>;

    /// Takes one event.
    fn handle(&mut self, event: WindowEvent) -> Result<()>;

    /// After a batch of events: does what is due, shows the result, and says when there is next something to do.
    fn update(&mut self) -> Result<Option<Instant>>;

    /// Whether the loop should end.
    fn wants_to_quit(&self) -> bool;

    /// Drops the window, which must go before the connection to the display does.
    fn close(&mut self);
}

/// The connection to the display.
pub struct Display(EventLoop<()>);

impl Display {
    /// Connects, or says that there is no display.
    pub fn connect() -> Result<Self> {
        #[cfg(target_os = "linux")]
        check_keyboard_library()?;
        let event_loop = EventLoop::new().map_err(|error| {
            log::debug!("{error}");
            NoDisplay
        })?;
        Ok(Self(event_loop))
    }

    /// A function that ends [`Display::run`] from any thread.
    pub fn closer(&self) -> impl Fn() + Send + use<> {
        let proxy = self.0.create_proxy();
        move || _ = proxy.send_event(())
    }

    /// Runs a program until it quits or fails. Being cancelled is a proper way to leave.
    pub fn run(self, app: &mut impl App, cancel: &Cancel) -> Result<()> {
        let mut runner = Runner { app, is_open: false, outcome: Ok(()) };
        let ran = self.0.run_app(&mut runner);
        if cancel.is_requested() {
            return Ok(());
        }
        runner.outcome?;
        Ok(ran?)
    }
}

/// winit panics where this library is missing.
#[cfg(target_os = "linux")]
fn check_keyboard_library() -> Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let uses_x11 = is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET");
    anyhow::ensure!(
        !uses_x11 || xkbcommon_dl::x11::xkbcommon_x11_option().is_some(),
        "the window needs libxkbcommon-x11: install the package libxkbcommon-x11-0 or libxkbcommon-x11"
    );
    Ok(())
}

/// The size of the first monitor, where it is known.
pub fn screen_size(event_loop: &ActiveEventLoop) -> Option<LogicalSize<f64>> {
    let monitor = event_loop.available_monitors().next()?;
    Some(monitor.size().to_logical(monitor.scale_factor())).filter(|size| size.width > 0.0)
}

/// How many notches a wheel has turned away from the user.
pub fn notches(delta: MouseScrollDelta, density: f64) -> f64 {
    match delta {
        MouseScrollDelta::LineDelta(_, notches) => notches.into(),
        MouseScrollDelta::PixelDelta(pixels) => pixels.y / density / PIXELS_PER_NOTCH,
    }
}

struct Runner<'a, A> {
    app: &'a mut A,
    is_open: bool,
    outcome: Result<()>,
}

impl<A: App> Runner<'_, A> {
    fn attempt(&mut self, event_loop: &ActiveEventLoop, step: impl FnOnce(&mut A) -> Result<()>) {
        if self.outcome.is_ok() && !self.app.wants_to_quit() {
            self.outcome = step(self.app);
        }
        if self.outcome.is_err() || self.app.wants_to_quit() {
            event_loop.exit();
        }
    }
}

impl<A: App> ApplicationHandler for Runner<'_, A> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if !std::mem::replace(&mut self.is_open, true) {
            self.attempt(event_loop, |app| app.open(event_loop));
        }
    }

    /// From a [`Display::closer`].
    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        event_loop.exit();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            event => self.attempt(event_loop, |app| app.handle(event)),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if event_loop.exiting() {
            return;
        }
        self.attempt(event_loop, |app| {
            event_loop.set_control_flow(app.update()?.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
            Ok(())
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.app.close();
    }
}
