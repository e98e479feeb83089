//! What Scaleform adds to `TextField`: ways to fit text, and Flash 9's measures of it.

use acetate_scene::{Point, Rect, twips};
use acetate_stage::InstanceId;
use acetate_text::{Field, GUTTER, Line, NEWLINE, Rules, TextFit, VerticalAnchor};

use super::instance_switch;
use crate::display::on_instance;
use crate::function::Call;
use crate::library::{method, name_of, named_in_any_case, properties};
use crate::properties::flags;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

/// The index of a line or a character that is not there.
const NONE: i32 = -1;

properties! {
    enum Measure {
        NumLines = "numLines",
        CaretIndex = "caretIndex",
        SelectionBeginIndex = "selectionBeginIndex",
        SelectionEndIndex = "selectionEndIndex",
    }
}

pub fn install(vm: &mut Vm) {
    let field = vm.prototype_named("TextField");
    vm.accessors::<Measure>(field, flags::BUILT_IN, on_instance!(measure));
    vm.accessor(field, "noAutoSelection", flags::BUILT_IN, instance_switch!(no_auto_selection));
    vm.accessor(field, "noTranslate", flags::BUILT_IN, instance_switch!(no_translate));
    vm.accessor(field, "alwaysShowSelection", flags::BUILT_IN, on_instance!(always_show_selection));
    vm.accessor(
        field,
        "textAutoSize",
        flags::BUILT_IN,
        on_instance!(|vm, id, call| rule(vm, id, call, &TextFit::NAMES, |rules| &mut rules.text_fit)),
    );
    vm.accessor(
        field,
        "verticalAlign",
        flags::BUILT_IN,
        on_instance!(|vm, id, call| rule(vm, id, call, &VerticalAnchor::NAMES, |rules| &mut rules.vertical_align)),
    );
    vm.accessor(
        field,
        "verticalAutoSize",
        flags::BUILT_IN,
        on_instance!(|vm, id, call| rule(vm, id, call, &VerticalAnchor::NAMES, |rules| &mut rules.vertical_auto_size)),
    );
    vm.methods(
        field,
        flags::BUILT_IN,
        &[
            method("appendText", on_instance!(append_text)),
            method("appendHtml", on_instance!(append_html)),
            method("getLineMetrics", on_instance!(line_metrics)),
            method("getLineOffset", on_instance!(|vm, id, call| or_none(line(vm, id, call)?.map(|it| it.range.start)))),
            method("getLineLength", on_instance!(|vm, id, call| or_none(line(vm, id, call)?.map(|it| it.range.len())))),
            method("getCharBoundaries", on_instance!(character_boundaries)),
            method("getExactCharBoundaries", on_instance!(character_boundaries)),
            method(
                "getLineIndexOfChar",
                on_instance!(|vm, id, call| {
                    or_none(character(vm, id, call)?.map(|(field, index)| field.layout().line_of(index)))
                }),
            ),
            method(
                "getFirstCharInParagraph",
                on_instance!(|vm, id, call| {
                    let before = character(vm, id, call)?.map(|(field, index)| &field.text().units()[..index]);
                    or_none(before.map(|units| units.iter().rposition(|&unit| unit == NEWLINE).map_or(0, |at| at + 1)))
                }),
            ),
            method(
                "getLineIndexAtPoint",
                on_instance!(|vm, id, call| or_none(
                    in_layout(vm, id, call)?.map(|(field, at)| field.layout().line_at(at.y))
                )),
            ),
            method(
                "getCharIndexAtPoint",
                on_instance!(|vm, id, call| {
                    or_none(in_layout(vm, id, call)?.and_then(|(field, at)| field.layout().character_at(at.x, at.y)))
                }),
            ),
        ],
    );
}

fn or_none(index: Option<usize>) -> Result {
    index.map_or(ok(NONE), ok)
}

fn measure(vm: &mut Vm, id: InstanceId, call: &Call<'_>) -> Result {
    let Some(field) = vm.measure_field(id) else { return ok(()) };
    ok(match call.property() {
        Measure::NumLines => field.layout().lines().len(),
        Measure::CaretIndex => field.selection().caret,
        Measure::SelectionBeginIndex => field.selection().range().start,
        Measure::SelectionEndIndex => field.selection().range().end,
    })
}

/// Reads or writes a rule that scripts know by words.
fn rule<T: Copy + Default + PartialEq>(
    vm: &mut Vm,
    id: InstanceId,
    call: &Call<'_>,
    names: &[(&'static str, T)],
    pick: fn(&mut Rules) -> &mut T,
) -> Result {
    let word = call.args.first().map(|value| vm.string(value)).transpose()?;
    let Some(field) = vm.core.stage.field_mut(id).map(|live| &mut live.field) else { return ok(()) };
    match word {
        Some(word) => ok(*pick(field.rules_mut()) = named_in_any_case(names, &word).unwrap_or_default()),
        None => ok(name_of(names, *pick(&mut field.rules().clone()))),
    }
}

fn always_show_selection(vm: &mut Vm, id: InstanceId, call: &Call<'_>) -> Result {
    let wanted = call.args.first().map(|value| vm.truth(value));
    let Some(field) = vm.core.stage.field_mut(id).map(|live| &mut live.field) else { return ok(()) };
    match wanted {
        Some(shows) => ok(field.look_mut().always_shows_selection = shows),
        None => ok(field.look().always_shows_selection),
    }
}

fn append_text(vm: &mut Vm, id: InstanceId, call: &Call<'_>) -> Result {
    let text = call.string(vm, 0)?;
    vm.reserve_text(text.len())?;
    let Some(live) = vm.core.stage.field_mut(id).filter(|live| !live.field.has_style_sheet()) else { return ok(()) };
    let end = live.field.text().units().len();
    live.field.replace(end..end, &text.to_units(), None);
    vm.write_back(id).map(Value::from)
}

fn append_html(vm: &mut Vm, id: InstanceId, call: &Call<'_>) -> Result {
    let html = call.string(vm, 0)?;
    vm.reserve_text(html.len())?;
    vm.core.append_html(id, &html);
    vm.write_back(id).map(Value::from)
}

fn line(vm: &mut Vm, id: InstanceId, call: &Call<'_>) -> Result<Option<Line>> {
    let index = usize::try_from(call.int(vm, 0)?).ok();
    Ok(vm.measure_field(id).zip(index).and_then(|(field, index)| field.layout().lines().get(index).cloned()))
}

fn line_metrics(vm: &mut Vm, id: InstanceId, call: &Call<'_>) -> Result {
    let Some(Line { left, width, ascent, descent, leading, .. }) = line(vm, id, call)? else { return ok(()) };
    let measures = [
        ("ascent", ascent),
        ("descent", descent),
        ("height", ascent + descent + leading),
        ("leading", leading),
        ("width", width),
        ("x", left + GUTTER),
    ];
    ok(vm.new_record(measures.map(|(name, length)| (name, twips::round(length).into()))))
}

/// The field, and the index of a character that it has.
fn character<'a>(vm: &'a mut Vm, id: InstanceId, call: &Call<'_>) -> Result<Option<(&'a Field, usize)>> {
    let index = usize::try_from(call.int(vm, 0)?).ok();
    let field = vm.measure_field(id).map(|field| &*field);
    Ok(field.zip(index).filter(|(field, index)| *index < field.text().units().len()))
}

/// From the corner of a field's box to the origin of its layout.
fn layout_offset(field: &Field) -> Point {
    let origin = field.text_origin();
    Point::new(origin.x - field.bounds().left, origin.y - field.bounds().top)
}

fn character_boundaries(vm: &mut Vm, id: InstanceId, call: &Call<'_>) -> Result {
    let found = character(vm, id, call)?.and_then(|(field, index)| {
        let cell = field.layout().character_box(index)?;
        let offset = layout_offset(field);
        Some(Rect::from_xywh(cell.left + offset.x, cell.top + offset.y, cell.width(), cell.height()))
    });
    found.map_or(Ok(Value::Null), |cell| vm.extension_rectangle(twips::round_rect(cell)))
}

/// The field, and a point of its box in the space of its layout.
fn in_layout<'a>(vm: &'a mut Vm, id: InstanceId, call: &Call<'_>) -> Result<Option<(&'a Field, Point)>> {
    let [x, y] = call.numbers(vm)?;
    let is_inside =
        |field: &&Field| (0.0..field.bounds().width()).contains(&x) && (0.0..field.bounds().height()).contains(&y);
    let field = vm.measure_field(id).map(|field| &*field).filter(is_inside);
    Ok(field.map(|field| (field, Point::new(x - layout_offset(field).x, y - layout_offset(field).y))))
}
