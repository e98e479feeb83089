//! What a field shows besides what is set on it: a variable's value, or a translation.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use acetate_stage::InstanceId;
use acetate_swf::Character;
use rustc_hash::FxHashMap;

use crate::heap::{Obj, Tracer};
use crate::key::{Key, Name};
use crate::string::Str;
use crate::value::{Result, Value};
use crate::vm::Vm;

const PLAIN_UNITS_PER_INSTRUCTION: usize = 16;

/// The ties of fields to variables.
#[derive(Default)]
pub struct Bindings {
    by_field: FxHashMap<InstanceId, Binding>,
    /// By a variable's holder and the hash of its name.
    by_variable: FxHashMap<(Obj, u32), Fields>,
    /// The fields whose variable's clip is missing, or may be removed without them.
    unsettled: Fields,
    last_serial: u64,
}

/// By the serial numbers of their bindings, and so oldest first.
type Fields = BTreeMap<u64, InstanceId>;

struct Binding {
    serial: u64,
    /// The variable's holder and name, once its path leads anywhere.
    variable: Option<(Obj, Name)>,
    /// Whether its path has ever led anywhere.
    has_met_variable: bool,
}

/// Why a field is being tied to its variable.
#[derive(Clone, Copy, PartialEq)]
enum Occasion {
    Placed,
    Named,
    /// The variable's clip has gone. When one comes in its stead, Flash copies nothing either way at first.
    Lost,
}

impl Bindings {
    pub fn trace(&self, tracer: &mut Tracer) {
        tracer.objects(self.by_variable.keys().map(|&(holder, _)| holder));
    }

    fn variable_of(&self, field: InstanceId) -> Option<&(Obj, Name)> {
        self.by_field.get(&field)?.variable.as_ref()
    }

    fn insert(&mut self, field: InstanceId, variable: Option<(Obj, Name)>, is_settled: bool, occasion: Occasion) {
        self.remove(field);
        self.last_serial += 1;
        let serial = self.last_serial;
        if let Some((holder, name)) = &variable {
            self.by_variable.entry((*holder, Key::from(name).hash())).or_default().insert(serial, field);
        }
        if !is_settled {
            self.unsettled.insert(serial, field);
        }
        let has_met_variable = variable.is_some() || occasion == Occasion::Lost;
        self.by_field.insert(field, Binding { serial, variable, has_met_variable });
    }

    fn remove(&mut self, field: InstanceId) {
        let Some(Binding { serial, variable, .. }) = self.by_field.remove(&field) else { return };
        self.unsettled.remove(&serial);
        if let Some((holder, name)) = variable
            && let Entry::Occupied(mut fields) = self.by_variable.entry((holder, Key::from(&name).hash()))
        {
            fields.get_mut().remove(&serial);
            if fields.get().is_empty() {
                fields.remove();
            }
        }
    }
}

impl Vm {
    pub(crate) fn field_placed(&mut self, id: InstanceId) {
        self.core.translate_field(id);
        if self.core.stage.field(id).is_some_and(|live| live.field.rules().html) {
            self.guarded(self.instance_version(id), |vm| vm.renew_picture_clips(id));
        }
        self.tie_field(id, Occasion::Placed);
    }

    /// Ties a field to the variable that it names, and to no other.
    pub(super) fn rebind_field(&mut self, id: InstanceId) {
        self.tie_field(id, Occasion::Named);
    }

    fn tie_field(&mut self, id: InstanceId, occasion: Occasion) {
        self.displays.bindings.remove(id);
        if self.core.stage.field(id).is_none_or(|live| live.variable.is_empty()) {
            return;
        }
        let variable = self.bind(id, occasion);
        let outlasts_field = |holder: Obj| {
            !self.is_display(holder) || self.core.stage.ancestry(id).any(|it| self.objects.get(it) == Some(&holder))
        };
        let is_settled = variable.as_ref().is_some_and(|&(holder, _)| outlasts_field(holder));
        self.displays.bindings.insert(id, variable, is_settled, occasion);
    }

    /// Tries again for the fields whose variable's clip was missing, or has gone.
    pub(crate) fn bind_fields(&mut self) {
        let bindings = &self.displays.bindings;
        let is_loose = |&id: &InstanceId| bindings.variable_of(id).is_none_or(|&(holder, _)| !self.is_alive(holder));
        let loose: Vec<_> = bindings.unsettled.values().copied().filter(is_loose).collect();
        self.core.budget.charge(bindings.unsettled.len());
        for id in loose {
            let was_tied = self.displays.bindings.by_field.get(&id).is_some_and(|binding| binding.has_met_variable);
            self.tie_field(id, if was_tied { Occasion::Lost } else { Occasion::Named });
        }
    }

    pub(crate) fn forget_removed_fields(&mut self) {
        let fields = self.displays.bindings.by_field.keys().copied();
        for id in fields.filter(|&id| self.core.stage.get(id).is_none()).collect::<Vec<_>>() {
            self.displays.bindings.remove(id);
        }
    }

    fn bind(&mut self, id: InstanceId, occasion: Occasion) -> Option<(Obj, Name)> {
        let path = self.core.stage.field(id)?.variable.clone();
        let version = self.instance_version(id);
        let clip = self.core.stage.ancestry(id).find(|&id| self.core.stage.clip(id).is_some())?;
        let timeline = self.object_for(clip);
        self.guarded(version, |vm| {
            let Some((holder, name)) = vm.on_timeline(timeline, version, |frame| frame.locate(&path))? else {
                return Ok(None);
            };
            let variable = Some((holder, Key::from(name).to_name()));
            if occasion == Occasion::Lost {
                return Ok(variable);
            }
            if vm.has(holder, name) {
                let value = vm.get(holder, name)?;
                vm.show_value(id, &value)?;
            } else if vm.core.stage.field(id).is_some_and(|live| !live.field.text().units().is_empty()) {
                // The variable starts with the markup as it was written, not as the field would write it.
                let text = vm.initial_text(id).filter(|_| occasion == Occasion::Placed).or_else(|| vm.field_source(id));
                vm.set(holder, name, text)?;
            }
            Ok(variable)
        })?
    }

    fn fields_showing(&self, holder: Obj, key: Key<'_>) -> Vec<InstanceId> {
        let bindings = &self.displays.bindings;
        let Some(fields) = bindings.by_variable.get(&(holder, key.hash())) else { return Vec::new() };
        let shows = |&id: &InstanceId| {
            bindings.variable_of(id).is_some_and(|(_, name)| name.matches(key, self.case_sensitive()))
        };
        fields.values().copied().filter(shows).collect()
    }

    /// The field that shows the variable with this path.
    pub(super) fn field_bound_to(&mut self, path: &Value, start: Obj) -> Result<Option<InstanceId>> {
        let Value::Str(path) = path else { return Ok(None) };
        let variable = self.on_timeline(start, self.version(), |frame| frame.locate(path))?;
        let mut fields = variable.into_iter().flat_map(|(holder, name)| self.fields_showing(holder, name.into()));
        Ok(fields.find(|&id| self.core.stage.get(id).is_some()))
    }

    #[inline]
    pub(crate) fn variable_changed(&mut self, holder: Obj, key: Key<'_>) -> Result<()> {
        for id in self.fields_showing(holder, key) {
            if self.core.stage.get(id).is_none() {
                self.displays.bindings.remove(id);
            } else if self.displays.writing_back != Some(id) {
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
        let Some((holder, name)) = self.displays.bindings.variable_of(id).cloned() else { return Ok(()) };
        let outer = self.displays.writing_back.replace(id);
        let result = self.set(holder, &name, self.field_source(id));
        self.displays.writing_back = outer;
        result
    }

    pub(crate) fn field_edited(&mut self, id: InstanceId) {
        let field = self.object_for(id);
        if let Some(live) = self.core.stage.field_mut(id) {
            live.untranslated = None;
        }
        self.guarded(self.instance_version(id), |vm| {
            vm.write_back(id)?;
            vm.notify_field(field, "onChanged")
        });
    }

    /// Sets a field's text, or its translation.
    pub(crate) fn show_text(&mut self, id: InstanceId, text: &Str, may_be_html: bool) -> Result<()> {
        let Some(field) = self.core.stage.field(id).map(|live| &live.field) else { return Ok(()) };
        // `text += more` comes here with all the text, of which the old part is only copied.
        let added = text.len().saturating_sub(field.text().units().len());
        let is_parsed = field.has_style_sheet() || (may_be_html && field.rules().html);
        self.spend(if is_parsed { text.len() } else { text.len() / PLAIN_UNITS_PER_INSTRUCTION })?;
        self.reserve_text(added)?;
        self.core.show_text(id, &text.to_units(), may_be_html);
        self.renew_picture_clips(id)
    }
}
