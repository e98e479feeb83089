//! The viewer's window, and what its events do.

use std::rc::Rc;
use std::time::Instant;

use acetate::{Point, Rect, Renderer};
use acetate_window::{App, Screen, Sketch, notches};
use anyhow::{Context, Result};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{MouseButton, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::command::Command;
use super::pane::{Camera, pixel_at};
use super::panels;
use super::ui::{Scrolls, Span, Ui, Widget};
use super::viewer::Viewer;

/// How far the pointer may stray in a click, in logical pixels.
const CLICK_REACH: f64 = 4.0;
const ZOOM_PER_NOTCH: f64 = std::f64::consts::SQRT_2;
const ROWS_PER_NOTCH: f64 = 3.0;

/// A button that is held down.
#[derive(Clone, Copy)]
struct Press {
    start: Point,
    rect: Rect,
    widget: Widget,
    has_strayed: bool,
}

pub struct Controls<'a> {
    viewer: Viewer<'a>,
    window: Option<(Rc<Window>, Screen)>,
    /// As of the last drawing.
    widgets: Vec<(Rect, Widget)>,
    scrolls: Scrolls,
    pointer: Point,
    press: Option<Press>,
    shift: bool,
    /// Seeks wait for the end of a batch of events, so that a drag costs only one.
    wanted_seek: Option<Command>,
    is_stale: bool,
}

impl<'a> Controls<'a> {
    pub fn new(viewer: Viewer<'a>) -> Self {
        Self {
            viewer,
            window: None,
            widgets: Vec::new(),
            scrolls: Scrolls::default(),
            pointer: Point::default(),
            press: None,
            shift: false,
            wanted_seek: None,
            is_stale: true,
        }
    }

    fn density(&self) -> f64 {
        self.window.as_ref().map_or(1.0, |(window, _)| window.scale_factor())
    }

    /// The topmost first.
    fn widgets_under_pointer(&self) -> impl Iterator<Item = (Rect, Widget)> {
        self.widgets.iter().rev().copied().filter(|(rect, _)| rect.contains(self.pointer))
    }

    fn panes(&self) -> impl Iterator<Item = (Rect, Camera)> {
        self.widgets.iter().filter_map(
            |&(rect, widget)| if let Widget::Picture(camera) = widget { Some((rect, camera)) } else { None },
        )
    }

    /// The camera of the pane under the pointer, and the point of the picture there.
    fn pointed(&self) -> Option<(Camera, Point)> {
        let (rect, shown) = self.panes().find(|(rect, _)| rect.contains(self.pointer))?;
        let camera = self.viewer.camera.unwrap_or(shown);
        Some((camera, camera.point_under(self.pointer, rect)))
    }

    fn perform(&mut self, command: Command) {
        let shown = self.panes().next().map(|pane| pane.1);
        self.viewer.perform(command, shown);
    }

    fn pointer_moved(&mut self, to: Point) {
        self.pointer = to;
        let Some(Press { start, rect, widget, has_strayed }) = &mut self.press else {
            let main = self.panes().next().filter(|(rect, _)| rect.contains(to));
            self.viewer.swipe = main.map_or(self.viewer.swipe, |(rect, _)| (to.x - rect.left) / rect.width());
            return;
        };
        *has_strayed |= (to.x - start.x).hypot(to.y - start.y) > CLICK_REACH;
        match *widget {
            Widget::Picture(Camera { centre, zoom }) if *has_strayed => {
                let centre = Point::new(centre.x - (to.x - start.x) / zoom, centre.y - (to.y - start.y) / zoom);
                self.viewer.camera = Some(Camera { centre, zoom });
            }
            Widget::Scrubber(Span { first, last, seek, .. }) => {
                let share = ((to.x - rect.left) / rect.width()).clamp(0.0, 1.0);
                self.wanted_seek = Some(seek(first + (share * (last - first) as f64).round() as u64));
            }
            _ => {}
        }
    }

    fn button(&mut self, is_pressed: bool) {
        if is_pressed {
            let under = self.widgets_under_pointer().next();
            self.press = under.map(|(rect, widget)| Press { start: self.pointer, rect, widget, has_strayed: false });
            return self.pointer_moved(self.pointer);
        }
        match self.press.take() {
            Some(Press { widget: Widget::Button(command), rect, .. }) if rect.contains(self.pointer) => {
                self.perform(command)
            }
            Some(Press { widget: Widget::Picture(camera), rect, start, has_strayed: false }) => {
                let (x, y) = pixel_at(camera.point_under(start, rect));
                self.perform(Command::Pick(x, y));
            }
            _ => {}
        }
    }

    fn wheel(&mut self, notches: f64) {
        let list = self
            .widgets_under_pointer()
            .find_map(|(_, widget)| if let Widget::List(name) = widget { Some(name) } else { None });
        if let Some(name) = list {
            self.scrolls.entry(name).or_default().rows -= notches * ROWS_PER_NOTCH;
        } else if let Some((camera, point)) = self.pointed() {
            self.viewer.camera = Some(camera.zoomed(ZOOM_PER_NOTCH.powf(notches), point));
        }
    }

    fn draw(&mut self) -> Result<()> {
        let density = self.density();
        let pointed = self.pointed().map(|(_, point)| pixel_at(point));
        let Some((window, screen)) = &mut self.window else { return Ok(()) };
        let PhysicalSize { width, height } = window.inner_size();
        let size = (width.max(1), height.max(1));
        let mut ui = Ui { sketch: Sketch::new(size, density)?, widgets: Vec::new(), scrolls: &mut self.scrolls };
        let area = Rect::new(0.0, 0.0, f64::from(size.0) / density, f64::from(size.1) / density);
        panels::draw(&mut ui, &self.viewer, area, pointed)?;
        self.widgets = ui.widgets;
        screen.present(&ui.sketch.scene, size, true)
    }
}

impl App for Controls<'_> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let screen = acetate_window::screen_size(event_loop).unwrap_or(LogicalSize::new(f64::MAX, f64::MAX));
        let attributes = acetate_window::attributes()
            .with_title(format!("{} - Acetate viewer", self.viewer.options.path.display()))
            .with_inner_size(LogicalSize::new(screen.width.min(1440.0), screen.height.min(860.0)))
            .with_min_inner_size(LogicalSize::new(640.0, 480.0));
        let window = Rc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        self.window = Some((window.clone(), Screen::new(window, Renderer::default())?));
        Ok(())
    }

    fn handle(&mut self, event: WindowEvent) -> Result<()> {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.shift = modifiers.state().shift_key(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                if let Some(command) = Command::of_key(&event.logical_key, self.shift) {
                    self.perform(command);
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer_moved(Point::new(position.x / self.density(), position.y / self.density()));
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                // A click means what is on show once the commands before it have been drawn.
                self.update()?;
                self.button(state.is_pressed());
            }
            WindowEvent::MouseWheel { delta, .. } => self.wheel(notches(delta, self.density())),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } | WindowEvent::RedrawRequested => {}
            _ => return Ok(()),
        }
        self.is_stale = true;
        Ok(())
    }

    fn update(&mut self) -> Result<Option<Instant>> {
        if let Some(seek) = self.wanted_seek.take() {
            self.perform(seek);
        }
        if std::mem::take(&mut self.is_stale) {
            self.draw()?;
        }
        Ok(None)
    }

    fn wants_to_quit(&self) -> bool {
        self.viewer.quits
    }

    fn close(&mut self) {
        self.window = None;
    }
}
