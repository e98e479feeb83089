//! How the desktop knows Acetate's windows.

use acetate::{Limits, Renderer, Scene};
use acetate_playback::{Pixmap, straight};
use anyhow::Result;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{Icon, Window, WindowAttributes};

/// The attributes that every window starts from: the icon, and the name of the desktop entry.
pub fn attributes() -> WindowAttributes {
    let attributes = Window::default_attributes().with_window_icon(icon().ok());
    // This sets Wayland's app id, and X11's class too.
    #[cfg(target_os = "linux")]
    let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "acetate", "acetate");
    attributes
}

fn icon() -> Result<Icon> {
    let scene = Scene::parse(include_bytes!("../icon.toml"), Limits::default(), |_| Ok(Vec::new()))?;
    let mut picture = Pixmap::new(scene.width(), scene.height())?;
    Renderer::new(1).render(&scene, &mut picture.canvas()?)?;
    Ok(Icon::from_rgba(picture.pixels.iter().copied().flat_map(straight).collect(), picture.width, picture.height)?)
}

/// Whether a window is on a Wayland display.
pub fn is_on_wayland(window: &Window) -> bool {
    window.display_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawDisplayHandle::Wayland(_)))
}
