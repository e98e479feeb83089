//! `TextSnapshot`, which reads and selects the static text in a clip.

use std::ops::Range;
use std::sync::Arc;

use acetate_scene::{Color, Draw, FillRule, Matrix, Paint, Path, Point, Rect, Shape, twips};
use acetate_stage::InstanceId;
use acetate_swf::{Character, StaticGlyph};
use rustc_hash::FxHashMap;
use slotmap::SparseSecondaryMap;

use crate::color::opaque;
use crate::function::Call;
use crate::heap::Data;
use crate::library::method;
use crate::properties::flags;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

const USUAL_HIGHLIGHT: Color = Color::rgb(255, 255, 0);
const RUN_INFO_PRICE: usize = 50;

/// The corners of a glyph's box, as `getTextRunInfo` names them: from the bottom left, anticlockwise.
const CORNERS: [[&str; 2]; 4] =
    [["corner0x", "corner0y"], ["corner1x", "corner1y"], ["corner2x", "corner2y"], ["corner3x", "corner3y"]];

/// What is selected in each piece of static text. All snapshots of it share this.
pub type Selections = SparseSecondaryMap<InstanceId, Selection>;

pub struct Selection {
    glyphs: Vec<bool>,
    color: Color,
    /// The text's artwork without highlights.
    plain: Shape,
}

/// The characters that a clip had when the snapshot was taken, bottom text first.
struct Snapshot(Arc<[Letter]>);

struct Letter {
    text: InstanceId,
    /// Its index in that text.
    index: usize,
    glyph: StaticGlyph,
}

impl Data for Snapshot {
    fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}

impl Letter {
    fn character(&self) -> char {
        char::from_u32(self.glyph.font.code(self.glyph.index).into()).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    /// Around the pen's position.
    fn area(&self) -> Rect {
        let StaticGlyph { font, size, advance, .. } = &self.glyph;
        let (ascent, descent) = if font.has_layout { (font.ascent, font.descent) } else { (1.0, 0.0) };
        Rect::new(0.0, -ascent * size, *advance, descent * size)
    }

    /// From the pen's position to the clip.
    fn matrix(&self, vm: &Vm) -> Matrix {
        vm.core.stage.matrix(self.text) * self.glyph.matrix
    }

    fn is_selected(&self, vm: &Vm) -> bool {
        vm.displays.selections.get(self.text).is_some_and(|it| it.glyphs.get(self.index) == Some(&true))
    }
}

type Operation = fn(&mut Vm, &[Letter], &Call<'_>) -> Result;

/// Each method, with the numbers of arguments that it takes. With any other it does nothing.
const OPERATIONS: [(&str, Range<usize>, Operation); 9] = [
    ("getCount", 0..1, |_, letters, _| ok(letters.len())),
    ("setSelected", 2..4, set_selected),
    ("getSelected", 2..3, |vm, letters, call| {
        let range = range_in(vm, call, letters)?;
        ok(letters[range].iter().any(|letter| letter.is_selected(vm)))
    }),
    ("getText", 2..4, |vm, letters, call| {
        let range = range_in(vm, call, letters)?;
        ok(spell(letters[range].iter(), call.truth(vm, 2)))
    }),
    ("getSelectedText", 0..2, |vm, letters, call| {
        ok(spell(letters.iter().filter(|letter| letter.is_selected(vm)), call.truth(vm, 0)))
    }),
    ("hitTestTextNearPos", 2..4, nearest_letter),
    ("findText", 3..4, find_text),
    ("setSelectColor", 1..2, |vm, letters, call| {
        let color = opaque(call.int(vm, 0)?);
        ok(change_selections(vm, letters, |selection, _| selection.color = color))
    }),
    ("getTextRunInfo", 2..3, run_info),
];

pub fn install(vm: &mut Vm) {
    let class = vm.class("TextSnapshot", construct);
    for (index, (name, ..)) in (0..).zip(OPERATIONS) {
        vm.method(class.prototype, name, flags::BUILT_IN | flags::SINCE_6, operate, index.into());
        vm.numbered.insert((1067, index + 1), (operate, index));
    }
    if let Some(clip) = vm.stored(vm.original("MovieClip"), "prototype").as_object() {
        let take = method("getTextSnapshot", |vm, call| vm.make("TextSnapshot", std::slice::from_ref(&call.receiver)));
        vm.methods(clip, flags::BUILT_IN, &[take.since(6)]);
    }
}

fn construct(vm: &mut Vm, call: &Call<'_>) -> Result {
    let clip = call.object(0).and_then(|clip| vm.instance(clip)).filter(|&id| vm.core.stage.clip(id).is_some());
    let (Some(clip), [_]) = (clip, call.args) else { return ok(()) };
    let mut letters = Vec::new();
    for text in vm.core.stage.children(clip).collect::<Vec<_>>() {
        let glyphs = glyphs_of(vm, text);
        vm.spend(1 + glyphs.len())?;
        vm.reserve(glyphs.len() * size_of::<Letter>())?;
        letters.extend(glyphs.into_iter().enumerate().map(|(index, glyph)| Letter { text, index, glyph }));
    }
    ok(vm.heap.attach(call.this, Snapshot(letters.into())))
}

/// Text has none if its font does not say what its glyphs stand for.
fn glyphs_of(vm: &Vm, id: InstanceId) -> Vec<StaticGlyph> {
    let Some(definition) = vm.core.stage.get(id).map(|instance| &instance.definition) else { return Vec::new() };
    let Character::StaticText(text) = &definition.character else { return Vec::new() };
    let glyphs = text.glyphs(&definition.movie.library, |font| definition.movie.font(font).cloned());
    if glyphs.iter().all(|glyph| glyph.font.code(glyph.index) != 0) { glyphs } else { Vec::new() }
}

fn operate(vm: &mut Vm, call: &Call<'_>) -> Result {
    let (_, argument_counts, operation) = &OPERATIONS[call.variant];
    let snapshot = vm.heap.data::<Snapshot>(call.this).filter(|_| argument_counts.contains(&call.args.len()));
    let Some(letters) = snapshot.map(|Snapshot(letters)| letters.clone()) else { return ok(()) };
    vm.spend(letters.len() / 4)?;
    operation(vm, &letters, call)
}

/// The first two arguments. As in Flash, they always take in at least one character.
fn range_in(vm: &mut Vm, call: &Call<'_>, letters: &[Letter]) -> Result<Range<usize>> {
    let start = (call.int(vm, 0)?.max(0) as usize).min(letters.len().saturating_sub(1));
    let end = (call.int(vm, 1)?.max(0) as usize).max(start + 1);
    Ok(start..end.min(letters.len()))
}

fn spell<'a>(letters: impl Iterator<Item = &'a Letter>, ends_lines: bool) -> String {
    let mut text = String::new();
    for letter in letters {
        if ends_lines && letter.glyph.begins_run && !text.is_empty() {
            text.push('\n');
        }
        text.push(letter.character());
    }
    text
}

fn find_text(vm: &mut Vm, letters: &[Letter], call: &Call<'_>) -> Result {
    let start = call.int(vm, 0)?;
    let wanted = call.string(vm, 1)?;
    let heeds_case = call.truth(vm, 2);
    let fold = |letter: char| if heeds_case { letter } else { letter.to_lowercase().next().unwrap_or(letter) };
    vm.spend_on_text(letters.len().saturating_mul(wanted.len()))?;
    let wanted: Vec<_> = wanted.chars().map(fold).collect();
    let all: Vec<_> = letters.iter().map(Letter::character).map(fold).collect();
    let start = usize::try_from(start).ok().filter(|_| !wanted.is_empty());
    start.and_then(|start| (start..all.len()).find(|&index| all[index..].starts_with(&wanted))).map_or(ok(-1), ok)
}

fn nearest_letter(vm: &mut Vm, letters: &[Letter], call: &Call<'_>) -> Result {
    let [x, y] = call.numbers(vm)?;
    let reach = call.number_or(vm, 2, 0.0)?;
    vm.spend(letters.len())?;
    let distance = |letter: &Letter| {
        let area = letter.matrix(vm).apply_rect(letter.area());
        let across = (area.left - x).max(x - area.right).max(0.0);
        let down = (area.top - y).max(y - area.bottom).max(0.0);
        (across * across + down * down).sqrt()
    };
    let near = letters.iter().map(distance).enumerate().filter(|&(_, distance)| distance <= reach);
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(ok(-1), |(index, _)| ok(index))
}

fn run_info(vm: &mut Vm, letters: &[Letter], call: &Call<'_>) -> Result {
    let mut records = Vec::new();
    for index in range_in(vm, call, letters)? {
        vm.spend(RUN_INFO_PRICE)?;
        let letter = &letters[index];
        let StaticGlyph { font, color, size, .. } = &letter.glyph;
        let matrix = letter.matrix(vm);
        let mut fields: Vec<(&str, Value)> = vec![
            ("indexInRun", index.into()),
            ("selected", letter.is_selected(vm).into()),
            ("font", font.name.as_str().into()),
            ("color", (u32::from(color.a) << 24 | color.to_rgb()).into()),
            ("height", (*size).into()),
            ("matrix_a", matrix.a.into()),
            ("matrix_b", matrix.b.into()),
            ("matrix_c", matrix.c.into()),
            ("matrix_d", matrix.d.into()),
            ("matrix_tx", twips::round(matrix.tx).into()),
            ("matrix_ty", twips::round(matrix.ty).into()),
        ];
        let Rect { left, top, right, bottom } = letter.area();
        let corners = [(left, bottom), (right, bottom), (right, top), (left, top)];
        for ([x_name, y_name], (x, y)) in CORNERS.into_iter().zip(corners) {
            let corner = twips::round_point(matrix.apply(Point::new(x, y)));
            fields.extend([(x_name, corner.x.into()), (y_name, corner.y.into())]);
        }
        records.push(vm.new_record(fields).into());
    }
    ok(vm.new_array(records))
}

fn set_selected(vm: &mut Vm, letters: &[Letter], call: &Call<'_>) -> Result {
    let range = call.int(vm, 0)?.max(0) as usize..call.int(vm, 1)?.max(0) as usize;
    let selects = call.truth_or(vm, 2, true);
    vm.spend(letters.len())?;
    ok(change_selections(vm, letters, |selection, index| {
        if range.contains(&index) {
            selection.glyphs[letters[index].index] = selects;
        }
    }))
}

/// Calls `change` with the index of each letter and the selection of its text, and then redraws the highlights.
fn change_selections(vm: &mut Vm, letters: &[Letter], mut change: impl FnMut(&mut Selection, usize)) {
    let mut highlights: FxHashMap<InstanceId, Vec<Draw>> = FxHashMap::default();
    for (index, letter) in letters.iter().enumerate() {
        let Some(shape) = vm.core.stage.node(letter.text).and_then(|node| node.shape.as_ref()) else { continue };
        let Some(entry) = vm.displays.selections.entry(letter.text) else { continue };
        let nothing = || Selection { glyphs: Vec::new(), color: USUAL_HIGHLIGHT, plain: shape.clone() };
        let selection = entry.or_insert_with(nothing);
        selection.glyphs.resize(selection.glyphs.len().max(letter.index + 1), false);
        change(selection, index);
        let draws = highlights.entry(letter.text).or_default();
        if selection.glyphs[letter.index] {
            let fill = Draw::fill(Path::rect(letter.area()), FillRule::NonZero, Paint::Solid(selection.color));
            draws.push(Draw { matrix: letter.glyph.matrix, ..fill });
        }
    }
    for (text, mut draws) in highlights {
        if let (Some(Selection { plain, .. }), Some(node)) =
            (vm.displays.selections.get(text), vm.core.stage.node_mut(text))
        {
            draws.extend_from_slice(plain.draws());
            node.shape = Some(Shape::with_bounds(draws, plain.bounds(), plain.edge_bounds()));
        }
    }
}
