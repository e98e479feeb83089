//! The properties of `TextField`.

use std::sync::Arc;

use acetate_scene::twips;
use acetate_stage::InstanceId;
use acetate_text::{AntiAliasing, AutoSize, FormatChange, StyleSheet};

use super::{change_field, restyle};
use crate::color::{opaque, rgb_of};
use crate::display::look::{self, LookProperty};
use crate::display::on_instance;
use crate::heap::Obj;
use crate::library::{name_of, named_in_any_case, properties};
use crate::properties::flags;
use crate::string::Str;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

properties! {
    enum Property {
        GridFitType = "gridFitType" since 8,
        AntiAliasType = "antiAliasType" since 8,
        Thickness = "thickness" since 8,
        Sharpness = "sharpness" since 8,
        Filters = "filters" since 8,
        Scroll = "scroll",
        MaxScroll = "maxscroll",
        BorderColor = "borderColor",
        BackgroundColor = "backgroundColor",
        TextColor = "textColor",
        TabIndex = "tabIndex",
        AutoSize = "autoSize",
        Text = "text",
        Type = "type",
        HtmlText = "htmlText",
        Variable = "variable",
        HScroll = "hscroll",
        MaxHScroll = "maxhscroll",
        MaxChars = "maxChars",
        EmbedFonts = "embedFonts",
        Html = "html",
        Border = "border",
        Background = "background",
        WordWrap = "wordWrap",
        Password = "password",
        Multiline = "multiline",
        Selectable = "selectable",
        Length = "length",
        BottomScroll = "bottomScroll",
        TextWidth = "textWidth",
        TextHeight = "textHeight",
        Restrict = "restrict",
        CondenseWhite = "condenseWhite",
        MouseWheelEnabled = "mouseWheelEnabled",
        StyleSheet = "styleSheet",
    }
}

const AUTO_SIZES: [(&str, AutoSize); 4] =
    [("none", AutoSize::None), ("left", AutoSize::Left), ("center", AutoSize::Center), ("right", AutoSize::Right)];

impl Property {
    fn needs_layout(self) -> bool {
        use Property::*;
        matches!(self, Scroll | MaxScroll | BottomScroll | HScroll | MaxHScroll | TextWidth | TextHeight)
    }
}

/// The settings that only scripts read.
#[derive(Default)]
pub struct FieldSettings {
    pub style_sheet: Option<Obj>,
    ignores_wheel: bool,
}

pub fn install(vm: &mut Vm, prototype: Obj) {
    vm.accessors::<Property>(
        prototype,
        flags::PERMANENT,
        on_instance!(|vm, id, call| match call.args.first() {
            None => get(vm, id, call.property()),
            Some(value) => set(vm, id, call.property(), value).map(Value::from),
        }),
    );
}

fn get(vm: &mut Vm, id: InstanceId, property: Property) -> Result {
    if property.needs_layout() {
        vm.measure_field(id);
    }
    let (Some(live), settings) = (vm.core.stage.field(id), vm.link_for(id).map(|link| &link.field)) else {
        return ok(());
    };
    let field = &live.field;
    let rules = live.field.rules();
    let look = live.field.look();
    let value: Value = match property {
        Property::Filters => return look::get_property(vm, id, LookProperty::Filters),
        Property::TabIndex => vm.core.stage.get(id).and_then(|it| it.tab_index).map(i32::cast_unsigned).into(),
        Property::Text => Str::from_units(field.text().units()).into(),
        Property::HtmlText => Str::from_units(&field.html()).into(),
        Property::Length => field.text().units().len().into(),
        Property::Scroll => (field.visible_lines().start + 1).into(),
        Property::BottomScroll => field.visible_lines().end.into(),
        Property::MaxScroll => (field.max_scroll() + 1).into(),
        Property::HScroll => field.horizontal_scroll().into(),
        Property::MaxHScroll => field.max_horizontal_scroll().into(),
        Property::TextWidth => twips::round(field.layout().width()).floor().into(),
        Property::TextHeight => twips::round(field.layout().height()).floor().into(),
        Property::BorderColor => rgb_of(look.border_color).into(),
        Property::BackgroundColor => rgb_of(look.background_color).into(),
        Property::TextColor => rgb_of(field.default_format().color).into(),
        Property::AutoSize => name_of(&AUTO_SIZES, rules.auto_size).into(),
        Property::Type => if rules.editable { "input" } else { "dynamic" }.into(),
        Property::Variable => Value::or_null(Some(live.variable.as_str()).filter(|it| !it.is_empty())),
        Property::MaxChars => Value::or_null(Some(live.max_chars as i32).filter(|&count| count != 0)),
        Property::Restrict => Value::or_null(live.restrict.as_deref()),
        Property::Border => look.border.into(),
        Property::Background => look.background.into(),
        Property::EmbedFonts => rules.embed_fonts.into(),
        Property::Html => rules.html.into(),
        Property::WordWrap => rules.word_wrap.into(),
        Property::Password => rules.password.into(),
        Property::Multiline => rules.multiline.into(),
        Property::Selectable => rules.selectable.into(),
        Property::CondenseWhite => rules.condense_white.into(),
        Property::MouseWheelEnabled => settings.is_none_or(|it| !it.ignores_wheel).into(),
        Property::StyleSheet => settings.and_then(|it| it.style_sheet).into(),
        Property::GridFitType => live.anti_aliasing.grid_fit().into(),
        Property::AntiAliasType => live.anti_aliasing.kind().into(),
        Property::Thickness => live.anti_aliasing.thickness().into(),
        Property::Sharpness => live.anti_aliasing.sharpness().into(),
    };
    let length = value.as_str().map_or(0, Str::len);
    // Markup has to be written out, where plain text is only copied.
    vm.spend(if property == Property::HtmlText { length / 4 } else { 0 })?;
    vm.reserve(length)?;
    Ok(value)
}

fn set(vm: &mut Vm, id: InstanceId, property: Property, value: &Value) -> Result<()> {
    let truth = vm.truth(value);
    match property {
        Property::Filters => look::set_property(vm, id, LookProperty::Filters, value)?,
        Property::TabIndex => look::set_property(vm, id, LookProperty::TabIndex, value)?,
        Property::Text | Property::HtmlText => {
            let text = vm.string(value)?;
            vm.show_text(id, &text, property == Property::HtmlText)?;
            vm.write_back(id)?;
        }
        Property::Scroll => {
            let line = vm.int(value)?.wrapping_sub(1).max(0) as usize;
            vm.scroll_field(id, |_| line);
        }
        Property::HScroll => {
            let pixels = vm.int(value)?;
            if let Some(field) = vm.measure_field(id) {
                field.scroll_horizontally_to(pixels.into());
            }
        }
        Property::BorderColor => {
            let color = opaque(vm.int(value)?);
            change_field(vm, id, |field| field.look_mut().border_color = color);
        }
        Property::BackgroundColor => {
            let color = opaque(vm.int(value)?);
            change_field(vm, id, |field| field.look_mut().background_color = color);
        }
        Property::TextColor => {
            let change = FormatChange { color: Some(opaque(vm.int(value)?)), ..FormatChange::default() };
            change_field(vm, id, |field| field.restyle_default(&change));
            restyle(vm, id, 0..usize::MAX, &change)?;
        }
        Property::AutoSize => {
            let word = if *value == true.into() { "left".into() } else { vm.string(value)? };
            let size = named_in_any_case(&AUTO_SIZES, &word).unwrap_or_default();
            change_field(vm, id, |field| field.rules_mut().auto_size = size);
        }
        Property::Type => {
            if let Some(is_editable) = named_in_any_case(&[("input", true), ("dynamic", false)], &vm.string(value)?) {
                change_field(vm, id, |field| field.rules_mut().editable = is_editable);
            }
        }
        Property::Variable | Property::Restrict => {
            let text = if value.is_nothing() { None } else { Some(vm.string(value)?.to_string()) };
            vm.reserve(text.as_ref().map_or(0, String::len))?;
            let Some(live) = vm.core.stage.field_mut(id) else { return Ok(()) };
            if property == Property::Restrict {
                live.restrict = text.filter(|text| !text.is_empty());
            } else {
                // The field goes back to the text that it was authored with, until the variable is found.
                live.variable = text.unwrap_or_default();
                vm.show_initial_text(id)?;
                vm.rebind_field(id);
            }
        }
        Property::MaxChars => {
            let count = vm.int(value)?;
            if let Some(live) = vm.core.stage.field_mut(id) {
                live.max_chars = count as u32;
            }
        }
        Property::StyleSheet => {
            let sheet = value.as_object().filter(|&sheet| !vm.is_display(sheet));
            let styles = sheet.map(|sheet| read_style_sheet(vm, sheet)).transpose()?;
            change_settings(vm, id, |settings| settings.style_sheet = sheet);
            vm.spend(vm.core.stage.field(id).map_or(0, |live| live.field.text().units().len()))?;
            change_field(vm, id, |field| field.set_style_sheet(styles.map(Arc::new)));
        }
        Property::GridFitType => {
            let word = vm.string(value)?;
            if AntiAliasing::GRID_FITS.contains(&&*word) {
                change_anti_aliasing(vm, id, |settings| settings.set_grid_fit(&word));
            }
        }
        Property::AntiAliasType => {
            let word = vm.string(value)?;
            change_anti_aliasing(vm, id, |settings| settings.set_kind(&word));
        }
        Property::Thickness => {
            let number = vm.number(value)?;
            change_anti_aliasing(vm, id, |settings| settings.set_thickness(number));
        }
        Property::Sharpness => {
            let number = vm.number(value)?;
            change_anti_aliasing(vm, id, |settings| settings.set_sharpness(number));
        }
        Property::MouseWheelEnabled => change_settings(vm, id, |settings| settings.ignores_wheel = !truth),
        Property::Border => change_field(vm, id, |field| field.look_mut().border = truth),
        Property::Background => change_field(vm, id, |field| field.look_mut().background = truth),
        Property::EmbedFonts => change_field(vm, id, |field| field.rules_mut().embed_fonts = truth),
        Property::Html => change_field(vm, id, |field| field.rules_mut().html = truth),
        Property::WordWrap => change_field(vm, id, |field| field.rules_mut().word_wrap = truth),
        Property::Password => change_field(vm, id, |field| field.rules_mut().password = truth),
        Property::Multiline => change_field(vm, id, |field| field.rules_mut().multiline = truth),
        Property::Selectable => change_field(vm, id, |field| field.rules_mut().selectable = truth),
        Property::CondenseWhite => change_field(vm, id, |field| field.rules_mut().condense_white = truth),
        Property::Length
        | Property::MaxScroll
        | Property::MaxHScroll
        | Property::BottomScroll
        | Property::TextWidth
        | Property::TextHeight => {}
    }
    Ok(())
}

fn change_anti_aliasing(vm: &mut Vm, id: InstanceId, change: impl FnOnce(&mut AntiAliasing)) {
    if let Some(live) = vm.core.stage.field_mut(id) {
        change(&mut live.anti_aliasing);
    }
}

fn change_settings(vm: &mut Vm, id: InstanceId, change: impl FnOnce(&mut FieldSettings)) {
    if let Some(link) = vm.link_mut_for(id) {
        change(&mut link.field);
    }
}

fn read_style_sheet(vm: &mut Vm, sheet: Obj) -> Result<StyleSheet> {
    let Value::Object(styles) = vm.get(sheet, "_styles")? else { return Ok(StyleSheet::default()) };
    let style = |selector: &Str| Some((selector.to_lowercase(), vm.text_style(&vm.stored(styles, selector))?));
    Ok(vm.own_keys(styles).iter().map(|name| name.to_str()).filter_map(|selector| style(&selector)).collect())
}
