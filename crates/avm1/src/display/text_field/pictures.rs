//! The clips that stand for `<img>` tags with an `id`, by which scripts reach those pictures.

use acetate_stage::InstanceId;
use acetate_swf::Character;

use crate::value::Result;
use crate::vm::Vm;

impl Vm {
    /// Replaces the clips in a field with those that its text now calls for. The stage puts them in place.
    pub(crate) fn renew_picture_clips(&mut self, field: InstanceId) -> Result<()> {
        for old in self.core.stage.children(field).collect::<Vec<_>>() {
            acetate_stage::remove(self, old);
        }
        let (Some(live), Some(movie)) = (self.core.stage.field(field), self.movie_of(field)) else { return Ok(()) };
        // Scaleform's pictures stand in the line, and are no clips.
        if live.field.rules().is_scaleform {
            return Ok(());
        }
        let tags = live.field.text().runs(0..usize::MAX).filter_map(|(_, format)| format.image.as_ref());
        let named: Vec<_> = tags.filter_map(|tag| Some((tag.id.clone()?, tag.source.clone()))).collect();
        for (depth, (name, source)) in (1..).zip(named) {
            super::change_field(self, field, |field| field.look_mut().has_picture_clips = true);
            let symbol = movie.find_symbol(&source).filter(|it| matches!(it.character, Character::Sprite(_)));
            let definition = symbol.unwrap_or_else(|| movie.empty_clip());
            if let Some(clip) = acetate_stage::attach(self, field, depth, definition, &name) {
                self.start_attached(clip, None)?;
            }
        }
        Ok(())
    }
}
