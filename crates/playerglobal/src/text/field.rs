//! `TextField`: its text, its settings and its selection. Formats and measures are in the files beside this one.

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, field, native};
use acetate_stage::FieldInstance;
use acetate_text::{AutoSize, Field, Selection};

use super::format::{color_of, rgb_of};
use super::{field_format, metrics, new_text, style_sheet};
use crate::constants::{name_of, one_of};
use crate::display;
use crate::inert::inert;

/// About what one character of a field takes, with its glyph.
const LAID_OUT_BYTES: usize = 128;

const AUTO_SIZES: [(&str, AutoSize); 4] =
    [("none", AutoSize::None), ("left", AutoSize::Left), ("center", AutoSize::Center), ("right", AutoSize::Right)];

/// The getter and the setter of a Boolean among a field's rules or its look.
macro_rules! switch {
    (get $name:literal, $part:ident.$field:ident) => {
        native(concat!("get ", $name, "(): Boolean"), |vm, this, _| Ok(live(vm, this)?.field.$part().$field.into()))
    };
    (set $name:literal, $part:ident.$field:ident) => {
        native(concat!("set ", $name, "(value: Boolean): void"), |vm, this, args| {
            live(vm, this)?.field.$part().$field = args.bool(0);
            Ok(Value::UNDEFINED)
        })
    };
}

pub static TEXT_FIELD: NativeClass = NativeClass::new(
    "class flash.text.TextField extends InteractiveObject",
    &[
        field("property mouseWheelEnabled: Boolean = true"),
        field("property useRichTextClipboard: Boolean"),
        field("readonly textInteractionMode: String = 'normal'"),
        field("private var sheet: Object"),
        native("new()", construct),
        native("get text(): String", |vm, this, _| {
            let units = live(vm, this)?.field.text().units().to_vec();
            new_text(vm, &units)
        }),
        native("set text(value: String): void", |vm, this, args| set_text(vm, this, args, false)),
        native("get htmlText(): String", |vm, this, _| {
            let units = live(vm, this)?.field.html();
            vm.spend(units.len())?;
            new_text(vm, &units)
        }),
        native("set htmlText(value: String): void", |vm, this, args| set_text(vm, this, args, true)),
        native("get length(): int", |vm, this, _| Ok(live(vm, this)?.field.text().units().len().into())),
        native("appendText(newText: String): void", |vm, this, args| {
            let units = units_of(vm, args, 0)?;
            let field = editable(vm, this)?;
            let end = field.text().units().len();
            field.replace(end..end, &units, None);
            Ok(Value::UNDEFINED)
        }),
        native("replaceText(beginIndex: int, endIndex: int, newText: String): void", |vm, this, args| {
            let units = units_of(vm, args, 2)?;
            let field = editable(vm, this)?;
            if let (Ok(start), Ok(end)) = (usize::try_from(args.int(0)), usize::try_from(args.int(1)))
                && start <= end
            {
                field.replace(start..end, &units, None);
            }
            Ok(Value::UNDEFINED)
        }),
        native("replaceSelectedText(value: String): void", |vm, this, args| {
            let units = units_of(vm, args, 0)?;
            let field = editable(vm, this)?;
            let range = field.selection().range();
            let format = field.default_format().clone();
            field.replace(range.clone(), &units, Some(&format));
            field.select(Selection::at(range.start + units.len()));
            Ok(Value::UNDEFINED)
        }),
        native("get caretIndex(): int", |vm, this, _| Ok(live(vm, this)?.field.selection().caret.into())),
        native("get selectionBeginIndex(): int", |vm, this, _| {
            Ok(live(vm, this)?.field.selection().range().start.into())
        }),
        native("get selectionEndIndex(): int", |vm, this, _| Ok(live(vm, this)?.field.selection().range().end.into())),
        native("get selectedText(): String", |vm, this, _| {
            let field = &live(vm, this)?.field;
            let units = field.text().units()[field.selection().range()].to_vec();
            new_text(vm, &units)
        }),
        native("setSelection(beginIndex: int, endIndex: int): void", |vm, this, args| {
            let field = &mut live(vm, this)?.field;
            let [anchor, caret] = [0, 1].map(|index| (args.int(index).max(0) as usize).min(field.text().units().len()));
            field.select(Selection { anchor, caret });
            Ok(Value::UNDEFINED)
        }),
        switch!(get "alwaysShowSelection", look.always_shows_selection),
        switch!(set "alwaysShowSelection", look_mut.always_shows_selection),
        native("get autoSize(): String", |vm, this, _| {
            let name = name_of(&AUTO_SIZES, live(vm, this)?.field.rules().auto_size);
            Ok(vm.intern(name).into())
        }),
        native("set autoSize(value: String): void", |vm, this, args| {
            let auto_size = one_of(vm, args.string(0), "autoSize", &AUTO_SIZES)?;
            live(vm, this)?.field.rules_mut().auto_size = auto_size;
            Ok(Value::UNDEFINED)
        }),
        native("get type(): String", |vm, this, _| {
            let name = if live(vm, this)?.field.rules().editable { "input" } else { "dynamic" };
            Ok(vm.intern(name).into())
        }),
        native("set type(value: String): void", set_type),
        native("get maxChars(): int", |vm, this, _| Ok(live(vm, this)?.max_chars.cast_signed().into())),
        native("set maxChars(value: int): void", |vm, this, args| {
            live(vm, this)?.max_chars = args.int(0).cast_unsigned();
            Ok(Value::UNDEFINED)
        }),
        native("get restrict(): String", |vm, this, _| {
            Ok(live(vm, this)?.restrict.clone().map(|restrict| vm.new_string(restrict)).into())
        }),
        native("set restrict(value: String): void", |vm, this, args| {
            let restrict = args.string(0).map(|restrict| vm.text(restrict));
            vm.reserve(restrict.as_ref().map_or(0, String::len))?;
            live(vm, this)?.restrict = restrict;
            Ok(Value::UNDEFINED)
        }),
        native("get backgroundColor(): uint", |vm, this, _| {
            Ok(rgb_of(live(vm, this)?.field.look().background_color).into())
        }),
        native("set backgroundColor(value: uint): void", |vm, this, args| {
            live(vm, this)?.field.look_mut().background_color = color_of(args.uint(0));
            Ok(Value::UNDEFINED)
        }),
        native("get borderColor(): uint", |vm, this, _| Ok(rgb_of(live(vm, this)?.field.look().border_color).into())),
        native("set borderColor(value: uint): void", |vm, this, args| {
            live(vm, this)?.field.look_mut().border_color = color_of(args.uint(0));
            Ok(Value::UNDEFINED)
        }),
        switch!(get "background", look.background),
        switch!(set "background", look_mut.background),
        switch!(get "border", look.border),
        switch!(set "border", look_mut.border),
        switch!(get "condenseWhite", rules.condense_white),
        switch!(set "condenseWhite", rules_mut.condense_white),
        switch!(get "displayAsPassword", rules.password),
        switch!(set "displayAsPassword", rules_mut.password),
        switch!(get "embedFonts", rules.embed_fonts),
        switch!(set "embedFonts", rules_mut.embed_fonts),
        switch!(get "multiline", rules.multiline),
        switch!(set "multiline", rules_mut.multiline),
        switch!(get "selectable", rules.selectable),
        switch!(set "selectable", rules_mut.selectable),
        switch!(get "wordWrap", rules.word_wrap),
        switch!(set "wordWrap", rules_mut.word_wrap),
        native("get antiAliasType(): String", |vm, this, _| {
            let name = live(vm, this)?.anti_aliasing.kind();
            Ok(vm.intern(name).into())
        }),
        native("set antiAliasType(antiAliasType: String): void", |vm, this, args| {
            let name = vm.non_null(args.string(0), "antiAliasType").map(|name| vm.text(name))?;
            live(vm, this)?.anti_aliasing.set_kind(&name);
            Ok(Value::UNDEFINED)
        }),
        native("get gridFitType(): String", |vm, this, _| {
            let name = live(vm, this)?.anti_aliasing.grid_fit();
            Ok(vm.intern(name).into())
        }),
        native("set gridFitType(gridFitType: String): void", |vm, this, args| {
            let name = vm.non_null(args.string(0), "gridFitType").map(|name| vm.text(name))?;
            live(vm, this)?.anti_aliasing.set_grid_fit(&name);
            Ok(Value::UNDEFINED)
        }),
        native("get sharpness(): Number", |vm, this, _| Ok(live(vm, this)?.anti_aliasing.sharpness().into())),
        native("set sharpness(value: Number): void", |vm, this, args| {
            live(vm, this)?.anti_aliasing.set_sharpness(args.number(0).clamp(-400.0, 400.0));
            Ok(Value::UNDEFINED)
        }),
        native("get thickness(): Number", |vm, this, _| Ok(live(vm, this)?.anti_aliasing.thickness().into())),
        native("set thickness(value: Number): void", |vm, this, args| {
            live(vm, this)?.anti_aliasing.set_thickness(args.number(0).clamp(-200.0, 200.0));
            Ok(Value::UNDEFINED)
        }),
        native("get styleSheet(): StyleSheet", |vm, this, _| Ok(vm.field(this, "sheet"))),
        native("set styleSheet(value: StyleSheet): void", |vm, this, args| {
            vm.set_field(this, "sheet", args.value(0))?;
            follow_style_sheet(vm, this).map(Value::from)
        }),
        native("get defaultTextFormat(): TextFormat", field_format::default_format),
        native("set defaultTextFormat(format: TextFormat): void", field_format::set_default_format),
        native("get textColor(): uint", |vm, this, _| Ok(rgb_of(live(vm, this)?.field.default_format().color).into())),
        native("set textColor(value: uint): void", field_format::set_color),
        native("getTextFormat(beginIndex: int = -1, endIndex: int = -1): TextFormat", field_format::format),
        native(
            "setTextFormat(format: TextFormat, beginIndex: int = -1, endIndex: int = -1): void",
            field_format::set_format,
        ),
        native("getTextRuns(beginIndex: int = 0, endIndex: int = 2147483647): Array", field_format::runs),
        native("static isFontCompatible(fontName: String, fontStyle: String): Boolean", super::font::is_compatible),
        inert("getImageReference(id: String): DisplayObject"),
    ],
)
.and(metrics::MEMBERS);

/// A `TextField`'s state on the stage. Its layout may be out of date.
pub(super) fn live(vm: &mut Vm, this: Object) -> Result<&mut FieldInstance> {
    let id = display::instance(vm, this)?;
    // A class that extends TextField may be linked to a symbol of another kind.
    if vm.core.stage.field(id).is_none() {
        return Err(vm.argument_error(2004, &[]));
    }
    Ok(vm.core.stage.field_mut(id).expect("it was just found to be a field"))
}

/// A field whose text may be changed piece by piece, which under a style sheet it may not.
pub(super) fn editable(vm: &mut Vm, this: Object) -> Result<&mut Field> {
    if live(vm, this)?.field.has_style_sheet() {
        return Err(vm.plain_error(2009, &[]));
    }
    Ok(&mut live(vm, this)?.field)
}

/// Every field has an `htmlText`, whatever its tag says. One that a script makes has none of its symbol's text.
fn construct(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    let id = display::instance(vm, this)?;
    let is_made_by_script = vm.core.stage.get(id).is_some_and(|instance| instance.is_placed_by_script());
    let field = &mut live(vm, this)?.field;
    field.rules_mut().html = true;
    if is_made_by_script {
        field.set_text(&[]);
    }
    Ok(Value::UNDEFINED)
}

/// A text argument, paid for as if it were laid out.
fn units_of(vm: &mut Vm, args: &Args, index: usize) -> Result<Vec<u16>> {
    let text = vm.non_null(args.string(index), "text")?;
    vm.reserve(vm.view(text).len() * LAID_OUT_BYTES)?;
    Ok(vm.view(text).units().collect())
}

/// Setting what it already has changes nothing, not even the formats.
fn set_text(vm: &mut Vm, this: Object, args: &Args, is_html: bool) -> Result<Value> {
    let units = units_of(vm, args, 0)?;
    let live = live(vm, this)?;
    let is_same = match is_html || live.field.has_style_sheet() {
        true => live.field.html() == units,
        false => live.field.text().units() == units,
    };
    if !is_same || live.untranslated.is_some() {
        follow_style_sheet(vm, this)?;
        vm.spend(if is_html { 4 * units.len() } else { 0 })?;
        let id = display::instance(vm, this)?;
        vm.core.show_text(id, &units, is_html);
    }
    Ok(Value::UNDEFINED)
}

/// Gives the field its sheet's styles as they are now.
fn follow_style_sheet(vm: &mut Vm, this: Object) -> Result<()> {
    let styles = vm.field(this, "sheet").as_object().map(|sheet| style_sheet::styles_of(vm, sheet));
    let field = &mut live(vm, this)?.field;
    if styles.is_some() || field.has_style_sheet() {
        field.set_style_sheet(styles);
    }
    Ok(())
}

fn set_type(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let name = vm.non_null(args.string(0), "type")?;
    let editable = match vm.text(name).to_ascii_lowercase().as_str() {
        "input" => true,
        "dynamic" => false,
        _ => return Err(vm.argument_error(2008, &["type"])),
    };
    live(vm, this)?.field.rules_mut().editable = editable;
    Ok(Value::UNDEFINED)
}
