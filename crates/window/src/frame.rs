//! A window with its title, its pointer's shape and, where the desktop gives it none, its title bar.

use std::rc::Rc;

use acetate::{Drawable, Rect, Renderer};
use anyhow::Result;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{ElementState, MouseButton, WindowEvent};
use winit::window::{CursorIcon, Window};

use crate::Screen;
use crate::title_bar::{Part, TitleBar};

/// A window whose sizes and positions are those of the part beneath the title bar.
pub struct FramedWindow {
    /// What is shown in that part.
    pub screen: Screen,
    window: Rc<Window>,
    title: String,
    bar: Option<TitleBar>,
    /// The bar as it was last drawn, and its size then.
    drawn_bar: Option<(TitleBar, (u32, u32))>,
    /// None hides the pointer.
    cursor: Option<CursorIcon>,
    /// A press that began in the content keeps the pointer, even over the frame.
    is_pressed: bool,
    caret: Option<Rect>,
}

impl FramedWindow {
    /// Frames a new window, whose content this renderer draws.
    pub fn new(window: Window, renderer: Renderer) -> Result<Self> {
        let window = Rc::new(window);
        Ok(Self {
            bar: TitleBar::replace_frame(&window),
            screen: Screen::new(window.clone(), renderer)?,
            title: window.title(),
            window,
            drawn_bar: None,
            cursor: Some(CursorIcon::Default),
            is_pressed: false,
            caret: None,
        })
    }

    /// The window itself.
    pub fn window(&self) -> &Rc<Window> {
        &self.window
    }

    fn bar_height(&self) -> u32 {
        self.bar.as_ref().map_or(0, |_| TitleBar::height(&self.window))
    }

    /// The content's width and height, in the window's own pixels.
    pub fn size(&self) -> (u32, u32) {
        let PhysicalSize { width, height } = self.window.inner_size();
        (width.max(1), (height - self.bar_height()).max(1))
    }

    /// Sets the title, which costs nothing if it is the same.
    pub fn set_title(&mut self, title: String) {
        if title != self.title {
            self.window.set_title(&title);
            if let Some(bar) = &mut self.bar {
                bar.title.clone_from(&title);
            }
            self.title = title;
        }
    }

    /// Sets the pointer's shape over the content, or hides it there.
    pub fn set_cursor(&mut self, cursor: Option<CursorIcon>) {
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            self.show_cursor();
        }
    }

    fn show_cursor(&self) {
        let cursor = match self.bar.as_ref().and_then(|bar| bar.hovered) {
            Some(Part::Edge(direction)) => Some(direction.into()),
            Some(_) => Some(CursorIcon::Default),
            None => self.cursor,
        };
        self.window.set_cursor_visible(cursor.is_some());
        self.window.set_cursor(cursor.unwrap_or_default());
    }

    /// Turns the input method on, with its own window by the caret, or off.
    pub fn set_caret(&mut self, caret: Option<Rect>) {
        let last = std::mem::replace(&mut self.caret, caret);
        if last.is_some() != caret.is_some() {
            self.window.set_ime_allowed(caret.is_some());
        }
        if let Some(rect) = caret.filter(|_| caret != last) {
            let corner = PhysicalPosition::new(rect.left, rect.top + f64::from(self.bar_height()));
            self.window.set_ime_cursor_area(corner, PhysicalSize::new(rect.width().max(1.0), rect.height()));
        }
    }

    /// Acts on an event that is the frame's, and gives back what the content is to hear.
    pub fn filter(&mut self, event: WindowEvent) -> Option<WindowEvent> {
        // A window that began by filling the screen has had no frame until now.
        if self.bar.is_none() && matches!(event, WindowEvent::Resized(_)) {
            self.bar = TitleBar::replace_frame(&self.window);
        }
        let Some(hovered) = self.bar.as_ref().map(|bar| bar.hovered) else { return Some(event) };
        match event {
            WindowEvent::CursorMoved { device_id, mut position } => {
                let part = TitleBar::part_at(&self.window, position.to_logical(self.window.scale_factor()));
                let part = part.filter(|_| !self.is_pressed);
                self.hover(part);
                position.y -= f64::from(self.bar_height());
                match part {
                    Some(_) => hovered.is_none().then_some(WindowEvent::CursorLeft { device_id }),
                    None => Some(WindowEvent::CursorMoved { device_id, position }),
                }
            }
            WindowEvent::CursorLeft { .. } => {
                self.hover(None);
                Some(event)
            }
            WindowEvent::MouseInput { state, button, .. } => match hovered {
                Some(part) if (state, button) == (ElementState::Pressed, MouseButton::Left) => self.press(part),
                Some(_) => None,
                None => {
                    self.is_pressed = state.is_pressed();
                    Some(event)
                }
            },
            _ => Some(event),
        }
    }

    fn hover(&mut self, part: Option<Part>) {
        if self.bar.as_mut().is_some_and(|bar| std::mem::replace(&mut bar.hovered, part) != part) {
            self.show_cursor();
        }
    }

    fn press(&self, part: Part) -> Option<WindowEvent> {
        match part {
            Part::Close => return Some(WindowEvent::CloseRequested),
            Part::Minimize => self.window.set_minimized(true),
            Part::Maximize => self.window.set_maximized(!self.window.is_maximized()),
            // A compositor may refuse either, and then nothing happens.
            Part::Title => _ = self.window.drag_window(),
            Part::Edge(direction) => _ = self.window.drag_resize_window(direction),
        }
        None
    }

    /// Like [`Screen::present`], with the title bar above the content.
    pub fn present(&mut self, content: &dyn Drawable, size: (u32, u32), mut exposed: bool) -> Result<()> {
        let bar_size = (size.0, self.bar_height());
        let wanted = self.bar.clone().filter(|_| bar_size.1 > 0).map(|bar| (bar, bar_size));
        if wanted != self.drawn_bar {
            let scene = wanted.as_ref().map(|(bar, size)| bar.draw(*size, self.window.scale_factor())).transpose()?;
            self.screen.set_header(scene.as_ref())?;
            self.drawn_bar = wanted;
            exposed = true;
        }
        self.screen.present(content, size, exposed)
    }
}
