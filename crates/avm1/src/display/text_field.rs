//! `TextField`.

use std::ops::Range;
use std::sync::Arc;

use acetate_scene::{Matrix, twips};
use acetate_stage::InstanceId;
use acetate_text::{AutoSize, Field, FormatChange, Selection, StyleSheet};

use super::drawing::color;
use super::{clip, look, on_instance};
use crate::function::Call;
use crate::heap::Obj;
use crate::library::filters::rgb_of;
use crate::library::{nothing, style_sheet};
use crate::properties::flags;
use crate::string::Str;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

#[rustfmt::skip]
const PROPERTIES: [&str; 35] = [
    "gridFitType@8", "antiAliasType@8", "thickness@8", "sharpness@8", "filters@8", "scroll", "maxscroll", "borderColor",
    "backgroundColor", "textColor", "tabIndex", "autoSize", "text", "type", "htmlText", "variable", "hscroll",
    "maxhscroll", "maxChars", "embedFonts", "html", "border", "background", "wordWrap", "password", "multiline",
    "selectable", "length", "bottomScroll", "textWidth", "textHeight", "restrict", "condenseWhite",
    "mouseWheelEnabled", "styleSheet",
];
const AUTO_SIZES: [(&str, AutoSize); 4] =
    [("none", AutoSize::None), ("left", AutoSize::Left), ("center", AutoSize::Center), ("right", AutoSize::Right)];

/// The settings that only scripts read.
#[derive(Default)]
pub struct FieldSettings {
    pub style_sheet: Option<Obj>,
    ignores_wheel: bool,
    /// Those of Flash's "advanced" text rasteriser, which we do not have.
    rasteriser: [Option<Value>; 4],
}

pub fn install(vm: &mut Vm) {
    let class = vm.class("TextField", nothing);
    vm.accessors(
        class.prototype,
        flags::PERMANENT | flags::SINCE_6,
        PROPERTIES,
        on_instance!(|vm, id, call| {
            let name = PROPERTIES[call.variant].trim_end_matches("@8");
            call.args.first().map_or(Ok(()), |value| set(vm, id, call.variant, name, value))?;
            if call.args.is_empty() { get(vm, id, call.variant, name) } else { ok(()) }
        }),
    );
    vm.numbered_methods(
        class.prototype,
        flags::BUILT_IN | flags::SINCE_6,
        (104, 100),
        &[
            (
                "replaceSel",
                on_instance!(|vm, id, call| {
                    let Some(range) = vm.core.stage.field(id).map(|live| live.field.selection().range()) else {
                        return ok(());
                    };
                    let text = call.string(vm, 0)?;
                    vm.core
                        .stage
                        .field_mut(id)
                        .into_iter()
                        .for_each(|live| live.field.select(Selection::at(range.start + text.length())));
                    replace(vm, id, range, &text, true)
                }),
            ),
            (
                "getTextFormat",
                on_instance!(|vm, id, call| {
                    let range = range_in(vm, call.args)?;
                    ok(vm
                        .core
                        .stage
                        .field(id)
                        .map(|live| live.field.text().common_format(range))
                        .map(|it| vm.new_text_format(it)))
                }),
            ),
            (
                "setTextFormat",
                on_instance!(|vm, id, call| {
                    let Some((format, bounds)) = call.args.split_last() else { return ok(()) };
                    let (range, style) = (range_in(vm, bounds)?, vm.text_style(format));
                    change_field(vm, id, |field| {
                        style.into_iter().for_each(|style| field.restyle(range.clone(), &style.format))
                    })
                }),
            ),
            (
                "removeTextField",
                on_instance!(|vm, id, _| ok(vm.core.stage.field(id).is_some().then(|| vm.remove_by_script(id)))),
            ),
            (
                "getNewTextFormat",
                on_instance!(|vm, id, _| {
                    ok(vm
                        .core
                        .stage
                        .field(id)
                        .map(|live| FormatChange::from(&**live.field.default_format()))
                        .map(|it| vm.new_text_format(it)))
                }),
            ),
            (
                "setNewTextFormat",
                on_instance!(|vm, id, call| {
                    let style = vm.text_style(call.arg(0));
                    change_field(vm, id, |field| {
                        style.into_iter().for_each(|style| field.restyle_default(&style.format))
                    })
                }),
            ),
            ("getDepth", clip::get_depth),
            (
                "replaceText@7",
                on_instance!(|vm, id, call| {
                    let (start, end, text) = (call.int(vm, 0)?, call.int(vm, 1)?, call.string(vm, 2)?);
                    if call.args.len() < 3 || start < 0 || end < start {
                        ok(())
                    } else {
                        replace(vm, id, start as usize..end as usize, &text, false)
                    }
                }),
            ),
        ],
    );
    vm.methods(
        class.constructor,
        flags::BUILT_IN,
        &[("getFontList@6", |vm, _| ok(vm.new_array(["Arial", "Courier New", "Times New Roman"].map(Value::from))))],
    );
    vm.make_broadcaster(class.prototype);
    let style_sheet = style_sheet::install(vm);
    vm.make_loadable_style_sheet(style_sheet);
}

/// `MovieClip.createTextField`.
pub fn create(vm: &mut Vm, parent: InstanceId, call: &Call<'_>) -> Result {
    let Some(movie) = vm.movie_of(parent).filter(|_| call.args.len() >= 6) else { return ok(()) };
    let (name, depth) = (call.string(vm, 0)?, call.int(vm, 1)?);
    let [x, y, width, height] = [call.int(vm, 2)?, call.int(vm, 3)?, call.int(vm, 4)?, call.int(vm, 5)?].map(f64::from);
    let Some(id) = acetate_stage::attach(vm, parent, depth, movie.empty_field(width.abs(), height.abs()), &name) else {
        return ok(());
    };
    vm.core.stage.transform(id, |node| node.matrix = Matrix::translate(x, y));
    let field = vm.start_attached(id, None)?;
    ok((vm.version() >= 8).then_some(field))
}

impl Vm {
    /// Lays a field out if it needs that, and pays for it.
    pub(super) fn measure_field(&mut self, id: InstanceId) -> Option<&mut Field> {
        self.core.stage.refresh_field(id);
        self.core.charge_stage_work();
        Some(&mut self.core.stage.field_mut(id)?.field)
    }

    pub(super) fn scroll_field(&mut self, id: InstanceId, to: impl FnOnce(usize) -> usize) {
        let Some(field) = self.measure_field(id) else { return };
        let first = field.visible_lines().start;
        field.scroll_to(to(first));
        if field.visible_lines().start != first {
            self.queue_field_message(id, "onScroller");
        }
    }

    /// A field is its own first listener.
    pub(crate) fn notify_field(&mut self, field: Obj, message: &str) -> Result<()> {
        self.broadcast(field, message, &[field.into()])
    }

    /// `asfunction:name,argument` calls a function of the field's timeline. Other links are the host's.
    pub(crate) fn follow_link(&mut self, id: InstanceId, url: &str, window: &str) {
        let (Some(call), Some(clip)) = (url.strip_prefix("asfunction:"), self.core.stage.parent(id)) else {
            return self.get_url(url, window);
        };
        let (name, argument) =
            call.split_once(',').map_or((call, None), |(name, argument)| (name, Some(argument.into())));
        let (timeline, version) = (self.object_for(clip), self.instance_version(id));
        self.guarded(version, |vm| match vm.on_timeline(timeline, version, |frame| frame.lookup(&name.into()))? {
            (Value::Object(function), holder) => vm.call(function, holder.unwrap_or(vm.global), argument.as_slice()),
            _ => ok(()),
        });
    }
}

fn change_field(vm: &mut Vm, id: InstanceId, change: impl FnOnce(&mut Field)) -> Result {
    let Some(live) = vm.core.stage.field_mut(id) else { return ok(()) };
    change(&mut live.field);
    let length = live.field.text().units().len();
    vm.spend(length / 4).map(Value::from)
}

fn replace(vm: &mut Vm, id: InstanceId, range: Range<usize>, text: &Str, in_new_format: bool) -> Result {
    vm.reserve_text(text.len())?;
    change_field(vm, id, |field| {
        field.replace(range, text.units(), in_new_format.then(|| field.default_format().clone()).as_ref())
    })?;
    vm.write_back(id).map(Value::from)
}

/// All the text, one character, or from one index up to another.
fn range_in(vm: &mut Vm, bounds: &[Value]) -> Result<Range<usize>> {
    let mut index = |value| vm.int(value).map(|index| index.max(0) as usize);
    Ok(match bounds {
        [] => 0..usize::MAX,
        [at] => index(at).map(|at| at..at + 1)?,
        [start, end, ..] => index(start)?..index(end)?,
    })
}

fn switch<'a>(field: &'a mut Field, name: &str) -> Option<&'a mut bool> {
    Some(match name {
        "border" => &mut field.look_mut().border,
        "background" => &mut field.look_mut().background,
        "embedFonts" => &mut field.rules_mut().embed_fonts,
        "html" => &mut field.rules_mut().html,
        "wordWrap" => &mut field.rules_mut().word_wrap,
        "password" => &mut field.rules_mut().password,
        "multiline" => &mut field.rules_mut().multiline,
        "selectable" => &mut field.rules_mut().selectable,
        "condenseWhite" => &mut field.rules_mut().condense_white,
        _ => return None,
    })
}

fn get(vm: &mut Vm, id: InstanceId, index: usize, name: &str) -> Result {
    if matches!(name, "scroll" | "maxscroll" | "bottomScroll" | "hscroll" | "maxhscroll" | "textWidth" | "textHeight") {
        vm.measure_field(id);
    }
    let (Some(live), settings) = (vm.core.stage.field(id), vm.link_for(id).map(|link| &link.field)) else {
        return ok(());
    };
    let (field, rules, look) = (&live.field, live.field.rules(), live.field.look());
    let value: Value = match name {
        "filters" | "tabIndex" => return look::get_property(vm, id, name),
        "text" => Str::from_units(field.text().units()).into(),
        "htmlText" => Str::from_units(&field.html()).into(),
        "length" => field.text().units().len().into(),
        "scroll" => (field.visible_lines().start + 1).into(),
        "bottomScroll" => field.visible_lines().end.into(),
        "maxscroll" => (field.max_scroll() + 1).into(),
        "hscroll" => field.horizontal_scroll().into(),
        "maxhscroll" => field.max_horizontal_scroll().into(),
        "textWidth" => twips::round(field.layout().width()).floor().into(),
        "textHeight" => twips::round(field.layout().height()).floor().into(),
        "borderColor" => rgb_of(look.border_color).into(),
        "backgroundColor" => rgb_of(look.background_color).into(),
        "textColor" => rgb_of(field.default_format().color).into(),
        "autoSize" => AUTO_SIZES.iter().find(|it| it.1 == rules.auto_size).map(|it| it.0).into(),
        "type" => if rules.editable { "input" } else { "dynamic" }.into(),
        "variable" => Value::or_null(Some(live.variable.as_str()).filter(|it| !it.is_empty())),
        "maxChars" => Value::or_null(Some(live.max_chars as i32).filter(|&count| count != 0)),
        "restrict" => Value::or_null(live.restrict.as_deref()),
        "border" => look.border.into(),
        "background" => look.background.into(),
        "embedFonts" => rules.embed_fonts.into(),
        "html" => rules.html.into(),
        "wordWrap" => rules.word_wrap.into(),
        "password" => rules.password.into(),
        "multiline" => rules.multiline.into(),
        "selectable" => rules.selectable.into(),
        "condenseWhite" => rules.condense_white.into(),
        "mouseWheelEnabled" => settings.is_none_or(|it| !it.ignores_wheel).into(),
        "styleSheet" => settings.and_then(|it| it.style_sheet).into(),
        _ => settings.and_then(|it| it.rasteriser[index].clone()).unwrap_or(match index {
            0 => "pixel".into(),
            1 => "normal".into(),
            _ => 0.into(),
        }),
    };
    vm.reserve(value.as_str().map_or(0, |text| text.len() * 8))?;
    Ok(value)
}

fn set(vm: &mut Vm, id: InstanceId, index: usize, name: &str, value: &Value) -> Result<()> {
    let truth = vm.truth(value);
    match name {
        "filters" | "tabIndex" => return look::set_property(vm, id, name, value),
        "text" | "htmlText" => {
            let text = vm.string(value)?;
            vm.show_text(id, &text, name == "htmlText")?;
            return vm.write_back(id);
        }
        "scroll" => vm.int(value).map(|line| vm.scroll_field(id, |_| line.max(1) as usize - 1))?,
        "hscroll" => {
            let pixels = vm.int(value)?;
            vm.measure_field(id).into_iter().for_each(|field| field.scroll_horizontally_to(pixels.into()));
        }
        "borderColor" | "backgroundColor" | "textColor" => {
            let color = color(vm.int(value)?, 100.0);
            change_field(vm, id, |field| match name {
                "borderColor" => field.look_mut().border_color = color,
                "backgroundColor" => field.look_mut().background_color = color,
                _ => {
                    let change = FormatChange { color: Some(color), ..FormatChange::default() };
                    field.restyle(0..usize::MAX, &change);
                    field.restyle_default(&change);
                }
            })?;
        }
        "autoSize" => {
            let word = if *value == true.into() { "left".into() } else { vm.string(value)? };
            let size = AUTO_SIZES.iter().find(|it| it.0.eq_ignore_ascii_case(&word)).map(|it| it.1);
            change_field(vm, id, |field| field.rules_mut().auto_size = size.unwrap_or_default())?;
        }
        "type" => {
            let word = vm.string(value)?.to_ascii_lowercase();
            change_field(vm, id, |field| {
                field.rules_mut().editable = word == "input" || (word != "dynamic" && field.rules().editable)
            })?;
        }
        "variable" | "restrict" => {
            let text = if value.is_nothing() { None } else { Some(vm.string(value)?.to_string()) };
            let Some(live) = vm.core.stage.field_mut(id) else { return Ok(()) };
            if name == "restrict" {
                live.restrict = text.filter(|text| !text.is_empty());
            } else {
                live.variable = text.unwrap_or_default();
                vm.show_initial_text(id)?;
                vm.rebind_field(id);
            }
        }
        "maxChars" => vm
            .int(value)
            .map(|count| vm.core.stage.field_mut(id).into_iter().for_each(|live| live.max_chars = count as u32))?,
        "mouseWheelEnabled" => vm.link_mut_for(id).into_iter().for_each(|link| link.field.ignores_wheel = !truth),
        "styleSheet" => {
            let sheet = value.as_object().filter(|&sheet| !vm.is_display(sheet));
            let styles = sheet.map(|sheet| read_style_sheet(vm, sheet)).transpose()?;
            vm.link_mut_for(id).into_iter().for_each(|link| link.field.style_sheet = sheet);
            change_field(vm, id, |field| field.set_style_sheet(styles.map(Arc::new)))?;
        }
        _ if index < 4 => {
            let setting: Value = if index < 2 { vm.string(value)?.into() } else { vm.number(value)?.into() };
            vm.link_mut_for(id).into_iter().for_each(|link| link.field.rasteriser[index] = Some(setting.clone()));
        }
        _ => _ = change_field(vm, id, |field| switch(field, name).into_iter().for_each(|switch| *switch = truth))?,
    }
    Ok(())
}

fn read_style_sheet(vm: &mut Vm, sheet: Obj) -> Result<StyleSheet> {
    let Value::Object(styles) = vm.get(sheet, "_styles")? else { return Ok(StyleSheet::default()) };
    let style = |selector: &Str| Some((selector.to_lowercase(), vm.text_style(&vm.stored(styles, selector))?));
    Ok(vm.own_keys(styles).iter().map(|name| name.to_str()).filter_map(|selector| style(&selector)).collect())
}
