//! What the host adds to a field's text: translations, and the pictures of `<img>`.

use std::task::Poll;

use acetate_stage::InstanceId;
use acetate_text::{FormatChange, utf16};

use crate::Core;

impl Core {
    /// Sets a field's text, or its translation: as HTML if the field takes that and `may_be_html`.
    pub fn show_text(&mut self, id: InstanceId, units: &[u16], may_be_html: bool) {
        self.follow_extensions(id);
        let Some(live) = self.stage.field_mut(id) else { return };
        if may_be_html {
            live.field.set_html(units);
        } else {
            live.field.set_text(units);
        }
        live.untranslated = None;
        self.translate_field(id);
    }

    /// Scaleform's `appendHtml`, which does nothing under a style sheet.
    pub fn append_html(&mut self, id: InstanceId, html: &str) {
        self.follow_extensions(id);
        if let Some(live) = self.stage.field_mut(id).filter(|live| !live.field.has_style_sheet()) {
            live.field.append_html(html);
            self.fetch_pictures(id);
        }
    }

    /// A field may be older than the script that turned the extensions on.
    fn follow_extensions(&mut self, id: InstanceId) {
        let are_enabled = self.stage.extensions.are_enabled;
        if let Some(live) = self.stage.field_mut(id).filter(|live| live.field.rules().is_scaleform != are_enabled) {
            live.field.rules_mut().is_scaleform = are_enabled;
        }
    }

    /// A translation takes the format of the first character. What the user types is left alone.
    pub fn translate_field(&mut self, id: InstanceId) {
        self.fetch_pictures(id);
        let may_translate = !self.stage.extensions_of(id).no_translate;
        let Some(live) = self.stage.field_mut(id).filter(|live| !live.field.rules().editable) else { return };
        let was_translated = live.untranslated.is_some();
        let source = live.untranslated.take().unwrap_or_else(|| String::from_utf16_lossy(live.field.text().units()));
        let key = source.trim_end_matches('\r');
        let translation = if may_translate && !key.is_empty() {
            let path = self.path_of(id);
            self.environment.translate(&path, key)
        } else {
            None
        };
        let Some(live) = self.stage.field_mut(id) else { return };
        if was_translated || translation.is_some() {
            let format = live.field.text().format_at(0).map(|format| FormatChange::from(&**format)).unwrap_or_default();
            live.field.set_text(&utf16(translation.as_ref().unwrap_or(&source)));
            live.field.restyle(0..usize::MAX, &format);
        }
        live.untranslated = translation.map(|_| source);
    }

    /// Asks the host again for the translation of every field.
    pub fn retranslate(&mut self) {
        for id in self.stage.fields().collect::<Vec<_>>() {
            self.translate_field(id);
        }
        self.stage.refresh_fields();
    }

    fn fetch_pictures(&mut self, id: InstanceId) {
        for address in self.stage.wanted_pictures(id) {
            self.fetch_picture(address);
        }
    }

    /// Asks again for the pictures that were not there yet.
    pub fn fetch_awaited_pictures(&mut self) {
        for address in std::mem::take(&mut self.awaited_pictures) {
            self.fetch_picture(address);
        }
    }

    fn fetch_picture(&mut self, address: String) {
        if self.picture_pixels > self.limits.bitmap_pixels || self.budget.is_overdrawn() {
            return self.unsupported("more pictures in text fields than one bitmap's worth of pixels");
        }
        let picture = match self.load_movie(&address) {
            Poll::Ready(loaded) => loaded.and_then(|loaded| loaded.movie?.picture()),
            Poll::Pending => {
                self.awaited_pictures.push(address.clone());
                None
            }
        };
        let pixels = picture.as_ref().map_or(0.0, |shape| shape.bounds().width() * shape.bounds().height());
        self.picture_pixels += pixels as u64 + 64 * address.len() as u64;
        self.stage.set_field_picture(address, picture);
    }
}
