//! `TextFieldEx`.

use acetate_avm2::{Args, NativeClass, Result, Value, Vm, field, native};
use acetate_text::{Rules, TextFit, VerticalAnchor};

use super::{instance_switch, lacking, subject};

/// What a character of text costs in memory, with its glyph.
const LAID_OUT_BYTES: usize = 128;

pub static TEXT_FIELD_EX: NativeClass = NativeClass::new(
    "final class scaleform.gfx.TextFieldEx extends InteractiveObjectEx",
    &[
        field("static const TEXTAUTOSZ_NONE: String = 'none'"),
        field("static const TEXTAUTOSZ_SHRINK: String = 'shrink'"),
        field("static const TEXTAUTOSZ_FIT: String = 'fit'"),
        field("static const VALIGN_NONE: String = 'none'"),
        field("static const VALIGN_TOP: String = 'top'"),
        field("static const VALIGN_CENTER: String = 'center'"),
        field("static const VALIGN_BOTTOM: String = 'bottom'"),
        field("static const VAUTOSIZE_NONE: String = 'none'"),
        field("static const VAUTOSIZE_TOP: String = 'top'"),
        field("static const VAUTOSIZE_CENTER: String = 'center'"),
        field("static const VAUTOSIZE_BOTTOM: String = 'bottom'"),
        instance_switch!(get "NoTranslate", no_translate),
        instance_switch!(set "NoTranslate", no_translate),
        native("static getTextAutoSize(field: TextField): String", |vm, _, args| {
            rule(vm, args, &TextFit::NAMES, |rules| rules.text_fit)
        }),
        native("static setTextAutoSize(field: TextField, value: String): void", |vm, _, args| {
            set_rule(vm, args, &TextFit::NAMES, |rules| &mut rules.text_fit)
        }),
        native("static getVerticalAlign(field: TextField): String", |vm, _, args| {
            rule(vm, args, &VerticalAnchor::NAMES, |rules| rules.vertical_align)
        }),
        native("static setVerticalAlign(field: TextField, value: String): void", |vm, _, args| {
            set_rule(vm, args, &VerticalAnchor::NAMES, |rules| &mut rules.vertical_align)
        }),
        native("static getVerticalAutoSize(field: TextField): String", |vm, _, args| {
            rule(vm, args, &VerticalAnchor::NAMES, |rules| rules.vertical_auto_size)
        }),
        native("static setVerticalAutoSize(field: TextField, value: String): void", |vm, _, args| {
            set_rule(vm, args, &VerticalAnchor::NAMES, |rules| &mut rules.vertical_auto_size)
        }),
        native("static appendHtml(field: TextField, html: String): void", |vm, _, args| {
            if let Some((id, html)) = subject(vm, args).zip(args.string(1).map(|html| vm.text(html))) {
                vm.reserve(html.len() * LAID_OUT_BYTES)?;
                vm.core.append_html(id, &html);
            }
            Ok(Value::UNDEFINED)
        }),
        lacking!(TextFieldEx.setIMEEnabled),
        lacking!(TextFieldEx.setImageSubstitutions),
        lacking!(TextFieldEx.updateImageSubstitution),
        lacking!(TextFieldEx.setForceVector),
        lacking!(TextFieldEx.getForceVector),
        lacking!(TextFieldEx.setBidirectionalTextEnabled),
        lacking!(TextFieldEx.getBidirectionalTextEnabled),
        lacking!(TextFieldEx.setSelectionTextColor),
        lacking!(TextFieldEx.getSelectionTextColor),
        lacking!(TextFieldEx.setSelectionBkgColor),
        lacking!(TextFieldEx.getSelectionBkgColor),
        lacking!(TextFieldEx.setInactiveSelectionTextColor),
        lacking!(TextFieldEx.getInactiveSelectionTextColor),
        lacking!(TextFieldEx.setInactiveSelectionBkgColor),
        lacking!(TextFieldEx.getInactiveSelectionBkgColor),
        lacking!(TextFieldEx.copyToClipboard),
        lacking!(TextFieldEx.cutToClipboard),
        lacking!(TextFieldEx.pasteFromClipboard),
    ],
);

fn rule<T: PartialEq>(vm: &mut Vm, args: &Args, names: &[(&str, T)], pick: fn(&Rules) -> T) -> Result<Value> {
    let value = subject(vm, args).and_then(|id| vm.core.stage.field(id)).map(|live| pick(live.field.rules()));
    let name = names.iter().find(|(_, meaning)| Some(meaning) == value.as_ref()).map_or("none", |(name, _)| name);
    Ok(vm.intern(name).into())
}

fn set_rule<T: Copy + Default>(
    vm: &mut Vm,
    args: &Args,
    names: &[(&str, T)],
    pick: fn(&mut Rules) -> &mut T,
) -> Result<Value> {
    let word = args.string(1).map(|word| vm.text(word)).unwrap_or_default();
    let meaning = names.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word)).map(|&(_, meaning)| meaning);
    if let Some(live) = subject(vm, args).and_then(|id| vm.core.stage.field_mut(id)) {
        *pick(live.field.rules_mut()) = meaning.unwrap_or_default();
    }
    Ok(Value::UNDEFINED)
}
