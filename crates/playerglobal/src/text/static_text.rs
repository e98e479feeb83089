//! `StaticText`, and `TextSnapshot`, which reads all the static text in a container.

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, field, native};
use acetate_stage::InstanceId;
use acetate_swf::Character;

use crate::display;
use crate::inert::inert;

pub static STATIC_TEXT: NativeClass = NativeClass::new(
    "final abstract class flash.text.StaticText extends DisplayObject",
    &[native("get text(): String", |vm, this, _| {
        let id = display::instance(vm, this)?;
        let text = lines_of(vm, id).concat();
        Ok((!text.is_empty()).then(|| vm.new_string(text)).into())
    })],
);

pub static TEXT_SNAPSHOT: NativeClass = NativeClass::new(
    "abstract class flash.text.TextSnapshot",
    &[
        field("private var container: Object"),
        native("get charCount(): int", |vm, this, _| Ok(characters(vm, this)?.len().into())),
        native("getText(beginIndex: int, endIndex: int, includeLineEndings: Boolean = false): String", text),
        native("findText(beginIndex: int, textToFind: String, caseSensitive: Boolean): int", find),
        inert("getSelected(beginIndex: int, endIndex: int): Boolean"),
        inert("getSelectedText(includeLineEndings: Boolean = false): String"),
        inert("getTextRunInfo(beginIndex: int, endIndex: int): Array"),
        inert("hitTestTextNearPos(x: Number, y: Number, maxDistance: Number = 0): Number"),
        inert("setSelectColor(hexColor: uint = 0xffff00): void"),
        inert("setSelected(beginIndex: int, endIndex: int, select: Boolean): void"),
    ],
);

/// An instance's runs of static text. It has none if a font does not say what its glyphs stand for.
fn lines_of(vm: &Vm, id: InstanceId) -> Vec<String> {
    let Some(definition) = vm.core.stage.get(id).map(|instance| &instance.definition) else { return Vec::new() };
    let Character::StaticText(text) = &definition.character else { return Vec::new() };
    text.lines(&definition.movie.library, |font| definition.movie.font(font).cloned()).unwrap_or_default()
}

/// Each character of a snapshot, and whether it begins a line.
fn characters(vm: &mut Vm, this: Object) -> Result<Vec<(char, bool)>> {
    let container = vm.field(this, "container").as_object().and_then(|it| display::instance_if_any(vm, it));
    let children = container.into_iter().flat_map(|container| vm.core.stage.children(container));
    let mut characters = Vec::new();
    for line in children.flat_map(|child| lines_of(vm, child)) {
        characters.extend(line.chars().enumerate().map(|(index, character)| (character, index == 0)));
    }
    vm.spend(4 * characters.len()).map(|()| characters)
}

/// It gives at least one character.
fn text(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let characters = characters(vm, this)?;
    let start = (args.int(0).max(0) as usize).min(characters.len().saturating_sub(1));
    let count = (args.int(1).max(0) as usize).saturating_sub(start).max(1);
    let mut text = String::new();
    for &(character, begins_line) in characters.iter().skip(start).take(count) {
        if begins_line && args.bool(2) && !text.is_empty() {
            text.push('\n');
        }
        text.push(character);
    }
    Ok(vm.string(text))
}

fn find(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let fold =
        |character: char| if args.bool(2) { character } else { character.to_lowercase().next().unwrap_or(character) };
    let wanted: Vec<_> = vm.to_text(args.value(1))?.chars().map(fold).collect();
    let all: Vec<_> = characters(vm, this)?.into_iter().map(|(character, _)| fold(character)).collect();
    vm.spend_on_bulk(all.len() * wanted.len())?;
    let start = args.int(0).max(0) as usize;
    let found = (start..all.len()).find(|&index| !wanted.is_empty() && all[index..].starts_with(&wanted));
    Ok(found.map_or((-1).into(), Value::from))
}
