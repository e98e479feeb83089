//! The system's clipboard.

use std::rc::Rc;

use copypasta::{ClipboardContext, ClipboardProvider};
use winit::window::Window;

pub struct Clipboard {
    provider: Box<dyn ClipboardProvider>,
    /// Keeps the connection to the display open for as long as the provider, which is dropped first, uses it.
    _window: Rc<Window>,
}

impl Clipboard {
    /// A failure is a warning.
    pub fn open(window: &Rc<Window>) -> Option<Self> {
        let provider = wayland_provider(window).map_or_else(|| ClipboardContext::new().map(|it| Box::new(it) as _), Ok);
        let provider = provider.inspect_err(|error| log::warn!("there is no clipboard: {error}")).ok()?;
        Some(Self { provider, _window: window.clone() })
    }

    /// None if it is empty, or holds something else.
    pub fn text(&mut self) -> Option<String> {
        self.provider.get_contents().ok().filter(|text| !text.is_empty())
    }

    pub fn set_text(&mut self, text: String) {
        if let Err(error) = self.provider.set_contents(text) {
            log::warn!("cannot copy: {error}");
        }
    }
}

/// Wayland gives the clipboard only to the connection that has the keyboard, so the window's has to be shared.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn wayland_provider(window: &Window) -> Option<Box<dyn ClipboardProvider>> {
    use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

    let RawDisplayHandle::Wayland(handle) = window.display_handle().ok()?.as_raw() else { return None };
    // SAFETY: the pointer is to the window's live `wl_display`, and `Clipboard` holds the window.
    let (_, clipboard) =
        unsafe { copypasta::wayland_clipboard::create_clipboards_from_external(handle.display.as_ptr()) };
    Some(Box::new(clipboard))
}

#[cfg(not(target_os = "linux"))]
fn wayland_provider(_: &Window) -> Option<Box<dyn ClipboardProvider>> {
    None
}
