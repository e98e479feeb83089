//! Typing in any language, and finding the text that does not show.

use acetate_player::InputEvent;

use crate::{Handle, Player, Rect};

/// A text field that does not show all of its text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextFault {
    /// The field.
    pub field: Handle,
    /// Its path, such as `_level0.menu.title`.
    pub path: String,
    /// Its text.
    pub text: String,
    /// The characters that none of its fonts has.
    pub missing: String,
    /// Whether some of its text lies outside its box.
    pub overflows: bool,
}

impl Player {
    /// The visible text fields that now lack a glyph, or are too small. One for typing in is never too small.
    pub fn text_report(&self) -> Vec<TextFault> {
        let core = self.engine.core();
        let shown = core.stage.fields().filter(|&id| core.stage.is_on_stage(id) && core.stage.is_visible(id));
        let fault = |id| {
            let field = &core.stage.field(id)?.field;
            let missing = String::from_iter(field.layout().missing_characters());
            let overflows = !field.rules().editable && field.overflows();
            (overflows || !missing.is_empty()).then(|| {
                let text = String::from_utf16_lossy(field.text().units()).replace('\r', "\n");
                TextFault { field: self.handle(id), path: core.path_of(id), text, missing, overflows }
            })
        };
        shown.filter_map(fault).collect()
    }

    pub(crate) fn missing_device_characters(&self) -> String {
        let stage = self.stage();
        let lacking = stage.fields().filter_map(|id| {
            let field = &stage.field(id).filter(|live| !live.field.rules().embed_fonts)?.field;
            let missing = field.layout().missing_characters();
            (!missing.is_empty() && stage.is_on_stage(id) && stage.is_visible(id)).then_some(missing)
        });
        lacking.flatten().collect()
    }

    /// Where the caret is in the viewport, while a field takes typing: the place for an input method's window.
    pub fn caret_rect(&self) -> Option<Rect> {
        let stage = self.stage();
        let id = stage.focus().filter(|_| stage.wants_text())?;
        let matrix = self.view_matrix() * stage.scene().world_matrix(stage.get(id)?.node());
        Some(matrix.apply_rect(stage.field(id)?.field.caret_box()?))
    }

    /// What is selected in the field that has the focus, unless that is a password.
    pub fn selected_text(&self) -> Option<String> {
        self.stage().selected_text()
    }

    /// Copies, cuts or pastes through the host, if Control is down with this key. Says whether it did.
    pub(super) fn work_clipboard(&mut self, code: u8) -> bool {
        if !self.engine.core().keyboard.control() {
            return false;
        }
        match code {
            b'C' => self.copy_selection(),
            b'X' => self.wants_text() && self.copy_selection() && self.engine.input(InputEvent::DeleteSelection),
            b'V' if self.wants_text() => {
                let text = self.bridge_mut().and_then(|bridge| bridge.host.clipboard());
                text.is_some_and(|text| self.engine.input(InputEvent::Text(&text)))
            }
            _ => false,
        }
    }

    fn copy_selection(&mut self) -> bool {
        self.selected_text().is_some_and(|text| self.engine.core_mut().environment.set_clipboard(&text))
    }
}
