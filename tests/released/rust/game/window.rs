//! A window for the game, and its events as `Input`s.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Instant;

use acetate::{Cursor, Input, Key, Point};
use anyhow::{Result, anyhow};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::Key as WindowKey;
use winit::window::{CursorIcon, Window, WindowId};

use crate::{Game, STEP};

type Surface = softbuffer::Surface<Rc<Window>, Rc<Window>>;

struct App {
    game: Game,
    surface: Option<Surface>,
    pointer: Point,
    last_step: Instant,
    outcome: Result<()>,
}

pub fn run(game: Game) -> Result<()> {
    let mut app = App { game, surface: None, pointer: Point::default(), last_step: Instant::now(), outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

fn failure(error: softbuffer::SoftBufferError) -> anyhow::Error {
    anyhow!("{error}")
}

impl App {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let attributes =
            Window::default_attributes().with_title("Stardust").with_inner_size(LogicalSize::new(1280, 720));
        let window = Rc::new(events.create_window(attributes)?);
        self.surface =
            Some(Surface::new(&softbuffer::Context::new(window.clone()).map_err(failure)?, window).map_err(failure)?);
        Ok(())
    }

    fn redraw(&mut self) -> Result<()> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let size = surface.window().inner_size();
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height)) else {
            return Ok(());
        };
        surface.resize(width, height).map_err(failure)?;
        self.game.resize(size.width, size.height);
        self.game.step(std::mem::replace(&mut self.last_step, Instant::now()).elapsed().min(4 * STEP))?;
        surface.window().set_cursor(match self.game.ui.cursor() {
            Cursor::Hand => CursorIcon::Pointer,
            Cursor::Text => CursorIcon::Text,
            _ => CursorIcon::Default,
        });
        let mut buffer = surface.buffer_mut().map_err(failure)?;
        self.game.draw(bytemuck::cast_slice_mut(&mut buffer))?;
        buffer.present().map_err(failure)
    }

    fn key(&mut self, event: &KeyEvent) -> Result<()> {
        // The names of keys are those of the web, in winit as in Acetate.
        let key = match &event.logical_key {
            WindowKey::Named(named) => format!("{named:?}").parse::<Key>().ok(),
            other => other.to_text().and_then(|text| text.parse().ok()),
        };
        let press = key.map(if event.state.is_pressed() { Input::KeyDown } else { Input::KeyUp });
        let text = event.text.as_ref().filter(|_| event.state.is_pressed()).map(|text| Input::Text(text.to_string()));
        press.into_iter().chain(text).try_for_each(|input| self.game.input(&input))
    }

    fn finish_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let outcome = self.open(events);
        self.finish_on_error(events, outcome);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event == WindowEvent::CloseRequested || self.game.ui.wants_to_quit() {
            return events.exit();
        }
        let outcome = match event {
            WindowEvent::RedrawRequested => self.redraw(),
            WindowEvent::KeyboardInput { event, .. } => self.key(&event),
            WindowEvent::CursorLeft { .. } => self.game.input(&Input::Leave),
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = Point::new(position.x, position.y);
                self.game.input(&Input::Move(self.pointer))
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                self.game.input(&if state.is_pressed() { Input::Down(self.pointer) } else { Input::Up(self.pointer) })
            }
            _ => Ok(()),
        };
        self.finish_on_error(events, outcome);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.last_step.elapsed() >= STEP {
            self.surface.iter().for_each(|surface| surface.window().request_redraw());
        }
        events.set_control_flow(ControlFlow::WaitUntil(
            Instant::now() + STEP.saturating_sub(self.last_step.elapsed()).max(STEP / 8),
        ));
    }
}
