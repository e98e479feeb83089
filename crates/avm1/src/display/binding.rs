//! What a field shows besides what is set on it: a variable's value, or a translation.

use acetate_stage::InstanceId;
use acetate_swf::Character;
use acetate_text::utf16;

use crate::heap::Obj;
use crate::string::{Key, Name, Str};
use crate::value::{Result, Value};
use crate::vm::Vm;

/// A field's tie to a variable.
pub struct Binding {
    field: InstanceId,
    /// The variable's clip and name, once its path leads anywhere.
    pub variable: Option<(Obj, Name)>,
}

impl Vm {
    pub(crate) fn field_placed(&mut self, id: InstanceId) {
        self.core.translate_field(id);
        self.tie_field(id, true);
    }

    /// Ties a field to the variable that it names, and to no other.
    pub(super) fn rebind_field(&mut self, id: InstanceId) {
        self.tie_field(id, false);
    }

    fn tie_field(&mut self, id: InstanceId, is_new: bool) {
        self.core.budget.charge(self.displays.bindings.len() / 8);
        self.displays.bindings.retain(|binding| binding.field != id);
        if self.core.stage.field(id).is_some_and(|live| !live.variable.is_empty()) {
            let variable = self.bind(id, is_new);
            self.displays.bindings.push(Binding { field: id, variable });
        }
    }

    /// Tries again for the fields whose variable's clip was missing, or has gone.
    pub(crate) fn bind_fields(&mut self) {
        self.displays.bindings.retain(|binding| self.core.stage.get(binding.field).is_some());
        let is_loose = |binding: &&Binding| {
            binding.variable.as_ref().is_none_or(|&(holder, _)| self.is_display(holder) && !self.is_alive(holder))
        };
        for id in self.displays.bindings.iter().filter(is_loose).map(|binding| binding.field).collect::<Vec<_>>() {
            self.rebind_field(id);
        }
    }

    fn bind(&mut self, id: InstanceId, is_new: bool) -> Option<(Obj, Name)> {
        let (path, version) = (self.core.stage.field(id)?.variable.clone(), self.instance_version(id));
        let clip = self.core.stage.ancestry(id).find(|&id| self.core.stage.clip(id).is_some())?;
        let timeline = self.object_for(clip);
        self.guarded(version, |vm| {
            let Some((holder, name)) = vm.on_timeline(timeline, version, |frame| frame.locate(&path))? else {
                return Ok(None);
            };
            if vm.has(holder, name) {
                let value = vm.get(holder, name)?;
                vm.show_value(id, &value)?;
            } else if vm.core.stage.field(id).is_some_and(|live| !live.field.text().units().is_empty()) {
                // The variable starts with the markup as it was written, not as the field would write it.
                let text = vm.initial_text(id).filter(|_| is_new).or_else(|| vm.field_source(id));
                vm.set(holder, name, text)?;
            }
            Ok(Some((holder, Key::from(name).to_name())))
        })?
    }

    fn fields_showing(&self, holder: Obj, key: Key<'_>) -> Vec<InstanceId> {
        let shows = |(other, name): &(Obj, Name)| *other == holder && name.matches(key, self.case_sensitive());
        self.displays.bindings.iter().filter(|it| it.variable.as_ref().is_some_and(shows)).map(|it| it.field).collect()
    }

    /// The field that shows the variable with this path.
    pub(super) fn field_bound_to(&mut self, path: &Value, start: Obj) -> Result<Option<InstanceId>> {
        let Value::Str(path) = path else { return Ok(None) };
        let variable = self.on_timeline(start, self.version(), |frame| frame.locate(path))?;
        Ok(variable.and_then(|(holder, name)| self.fields_showing(holder, name.into()).first().copied()))
    }

    #[inline]
    pub(crate) fn variable_changed(&mut self, holder: Obj, key: Key<'_>) -> Result<()> {
        self.core.budget.charge(self.displays.bindings.len() / 8);
        for id in self.fields_showing(holder, key) {
            if self.displays.writing_back != Some(id) {
                self.show_value(id, &self.stored(holder, key))?;
            }
        }
        Ok(())
    }

    fn initial_text(&self, id: InstanceId) -> Option<Str> {
        let Character::EditText(tag) = &self.core.stage.get(id)?.definition.character else { return None };
        Some(tag.text.as_deref().unwrap_or_default().into())
    }

    pub(super) fn show_initial_text(&mut self, id: InstanceId) -> Result<()> {
        self.initial_text(id).map_or(Ok(()), |text| self.show_text(id, &text, true))
    }

    fn show_value(&mut self, id: InstanceId, value: &Value) -> Result<()> {
        let text = self.string(value)?;
        self.show_text(id, &text, true)
    }

    fn field_source(&self, id: InstanceId) -> Option<Str> {
        self.core.stage.field(id).map(|live| Str::from_units(&live.field.html()))
    }

    /// Copies a field's text to its variable.
    pub(crate) fn write_back(&mut self, id: InstanceId) -> Result<()> {
        let binding = self.displays.bindings.iter().find(|binding| binding.field == id);
        let Some((holder, name)) = binding.and_then(|binding| binding.variable.clone()) else { return Ok(()) };
        let outer = self.displays.writing_back.replace(id);
        let result = self.set(holder, &name, self.field_source(id));
        self.displays.writing_back = outer;
        result
    }

    pub(crate) fn field_edited(&mut self, id: InstanceId) {
        let field = self.object_for(id);
        self.core.stage.field_mut(id).into_iter().for_each(|live| live.untranslated = None);
        self.guarded(self.instance_version(id), |vm| {
            vm.write_back(id)?;
            vm.notify_field(field, "onChanged")
        });
    }

    /// Sets a field's text, or its translation.
    pub(crate) fn show_text(&mut self, id: InstanceId, text: &str, may_be_html: bool) -> Result<()> {
        self.reserve_text(text.len())?;
        self.core.show_text(id, &utf16(text), may_be_html);
        Ok(())
    }
}
