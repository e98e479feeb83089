//! Bringing the window up to date.

use std::time::Instant;

use acetate::{Cursor, Player, Scene};
use anyhow::Result;
use winit::window::CursorIcon;

use super::{PlayerWindow, Surface};
use crate::action::Action;
use crate::controls::Controls;
use crate::gallery::HEADER_HEIGHT;
use crate::overlay::{Bar, Menu, Overlay, Panel};
use crate::transport::Transport;

impl PlayerWindow<'_> {
    fn wanted_overlay(&self) -> Overlay {
        let volume = if self.volume.is_muted { 0 } else { self.volume.level };
        let bar = |transport: &Transport| {
            let (frame, length) = transport.progress();
            let range = transport.range.frames();
            Bar {
                frame,
                length,
                frame_rate: transport.playback.frame_rate(),
                is_paused: transport.paused,
                volume,
                range,
            }
        };
        let panel = |action| match action {
            Action::Warnings => Panel::Warnings(self.notices.warnings.clone()),
            _ => {
                // winit cannot take drops on Wayland.
                let takes_drops = !self.is_on_wayland();
                Panel::Help { needs_control: self.movie_has_the_keys(), takes_drops }
            }
        };
        // Over a movie that shows nothing, the reason stays. So does the mistake in a scene file that is being edited.
        let shows_nothing =
            |transport: &Transport| transport.playback.player().is_none_or(|player| player.bounds().is_empty());
        let warning_stays = !self.notices.warnings.is_empty() && self.movie().is_some_and(shows_nothing);
        Overlay {
            size: self.size,
            density: self.density,
            notices_top: if self.shows_gallery { HEADER_HEIGHT } else { 0.0 },
            bar: self.bar_until.and(self.movie()).map(bar),
            message: self.notices.message(),
            warning: self.notices.warning(warning_stays).filter(|_| self.panel.is_none()),
            link: self.movie().and(self.notices.link()).cloned(),
            panel: self.panel.map(panel),
            menu: self.menu.map(|corner| Menu { corner, items: self.menu_items(), volume }),
            hovered: self.pointer.hovered.filter(|action| !matches!(action, Action::Pick(_))),
        }
    }

    /// Draws the controls as they are now, so that a click finds what the user is about to see.
    pub(super) fn refresh_targets(&mut self) {
        let drawn = self.draw_controls();
        self.survive(drawn);
    }

    fn draw_controls(&mut self) -> Result<()> {
        let overlay = self.wanted_overlay();
        if let Some(surface) = self.surface.as_mut().filter(|_| overlay != self.overlay) {
            let (scene, targets) = overlay.draw()?;
            surface.frame.screen.set_overlay(&scene)?;
            self.overlay_targets = targets;
            self.overlay = overlay;
        }
        if self.shows_gallery && self.gallery_picture.is_none() {
            let mut controls = Controls::new(self.size, self.density, self.pointer.hovered)?;
            self.gallery.draw(&mut controls, self.transport.is_some())?;
            let (scene, targets) = controls.finish();
            self.gallery_picture = Some(scene);
            self.gallery_targets = targets;
        }
        Ok(())
    }

    pub(super) fn present(&mut self, now: Instant) -> Result<()> {
        self.notices.take_in(now);
        self.draw_controls()?;
        // What is under the pointer may have come, gone or scrolled. In the menu, the keys choose too.
        if self.menu.is_none() {
            self.hover();
            self.draw_controls()?;
        }
        self.follow_movie();
        let Some(Surface { frame, is_exposed, .. }) = &mut self.surface else { return Ok(()) };
        let is_exposed = std::mem::take(is_exposed);
        let shown = match (&self.transport, &self.gallery_picture) {
            (Some(transport), _) if !self.shows_gallery => {
                frame.present(transport.playback.content(), self.size, is_exposed)
            }
            (_, Some(gallery)) => return frame.present(gallery, self.size, is_exposed),
            _ => return Ok(()),
        };
        if shown.is_ok() {
            return Ok(());
        }
        // A frame that passes a limit cannot be drawn, but the reason can.
        self.survive(shown);
        self.draw_controls()?;
        let blank = Scene::new(self.size.0, self.size.1)?;
        self.surface.as_mut().map_or(Ok(()), |surface| surface.frame.present(&blank, self.size, true))
    }

    /// Gives the window the title, the pointer's shape and the input method that go with what it shows.
    fn follow_movie(&mut self) {
        let title = self.title();
        let player = self.player();
        let cursor = player
            .filter(|_| self.pointer.hovered.is_none() && self.menu.is_none())
            .map_or(Cursor::Arrow, Player::cursor);
        let caret = player.filter(|_| self.menu.is_none()).and_then(Player::caret_rect);
        let Some(Surface { frame, .. }) = &mut self.surface else { return };
        frame.set_title(title);
        frame.set_cursor(match cursor {
            Cursor::Hidden => None,
            Cursor::Hand => Some(CursorIcon::Pointer),
            Cursor::Text => Some(CursorIcon::Text),
            _ => Some(CursorIcon::Default),
        });
        // An input method is on only while a field takes typing, for it would swallow a game's keys.
        frame.set_caret(caret);
    }
}
