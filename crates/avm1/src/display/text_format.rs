//! `TextFormat`.

use std::sync::Arc;

use acetate_scene::{Rect, twips};
use acetate_text::{Align, AutoSize, Display, Field, Format, FormatChange, GUTTER, Rules, Style, utf16};

use crate::function::Call;
use crate::heap::{Data, Obj};
use crate::library::filters::rgb_of;
use crate::number::truncate;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

/// The constructor takes the first thirteen, in this order.
#[rustfmt::skip]
const PROPERTIES: [&str; 19] = [
    "font", "size", "color", "bold", "italic", "underline", "url", "target", "align", "leftMargin", "rightMargin",
    "indent", "leading", "blockIndent", "tabStops", "bullet", "display", "kerning", "letterSpacing",
];
const DISPLAYS: [(&str, Display); 3] =
    [("block", Display::Block), ("inline", Display::Inline), ("none", Display::None)];

impl Data for Style {}

pub fn install(vm: &mut Vm) {
    let class = vm.class("TextFormat", |vm, call| {
        vm.heap.attach(call.this, Style { display: Some(Display::Block), ..Style::default() });
        PROPERTIES
            .iter()
            .zip(call.args)
            .take(13)
            .try_for_each(|(name, value)| set(vm, call.this, name, value))
            .map(Value::from)
    });
    vm.accessors(class.prototype, 0, PROPERTIES, |vm, call| match call.args.first() {
        None => get(vm, call.this, PROPERTIES[call.variant]),
        Some(value) => set(vm, call.this, PROPERTIES[call.variant], value).map(Value::from),
    });
    vm.methods(class.prototype, 0, &[("getTextExtent", text_extent)]);
}

impl Vm {
    pub(super) fn text_style(&self, value: &Value) -> Option<Style> {
        self.heap.data::<Style>(value.as_object()?).cloned()
    }

    pub(super) fn new_text_format(&mut self, format: FormatChange) -> Obj {
        let object = self.instantiate("TextFormat");
        let display = (format != FormatChange::default()).then_some(Display::Block);
        self.heap.attach(object, Style { format, display });
        object
    }
}

fn get(vm: &mut Vm, this: Obj, name: &str) -> Result {
    let Some(Style { format, display }) = vm.heap.data::<Style>(this) else { return ok(()) };
    Ok(match name {
        "font" => Value::or_null(format.font.as_deref()),
        "url" => Value::or_null(format.url.as_deref()),
        "target" => Value::or_null(format.target.as_deref()),
        "color" => Value::or_null(format.color.map(|color| rgb_of(color) | u32::from(!color.a) << 24)),
        "bold" => Value::or_null(format.bold),
        "italic" => Value::or_null(format.italic),
        "underline" => Value::or_null(format.underline),
        "bullet" => Value::or_null(format.bullet),
        "kerning" => Value::or_null(format.kerning),
        "align" => Value::or_null(format.align.map(Align::name)),
        "display" => Value::or_null(DISPLAYS.iter().find(|it| Some(it.1) == *display).map(|it| it.0)),
        "tabStops" => {
            Value::or_null(format.tab_stops.clone().map(|stops| vm.new_array(stops.iter().map(|&it| it.into()))))
        }
        _ => Value::or_null(*length_of(&mut format.clone(), name)),
    })
}

fn length_of<'a>(format: &'a mut FormatChange, name: &str) -> &'a mut Option<f64> {
    match name {
        "size" => &mut format.size,
        "leftMargin" => &mut format.left_margin,
        "rightMargin" => &mut format.right_margin,
        "indent" => &mut format.indent,
        "leading" => &mut format.leading,
        "blockIndent" => &mut format.block_indent,
        _ => &mut format.letter_spacing,
    }
}

fn set(vm: &mut Vm, this: Obj, name: &str, value: &Value) -> Result<()> {
    let Some(mut style) = vm.text_style(&this.into()) else { return Ok(()) };
    let (format, given, version) = (&mut style.format, Some(value).filter(|value| !value.is_nothing()), vm.version());
    let truth = given.map(|value| vm.truth(value));
    let text = |vm: &mut Vm| given.map(|value| vm.string(value).map(|text| Arc::<str>::from(&*text))).transpose();
    let whole = |number: f64| f64::from(truncate(if version < 8 { number } else { number.round_ties_even() }));
    match name {
        "font" => format.font = text(vm)?,
        "url" => format.url = text(vm)?,
        "target" => format.target = text(vm)?,
        "bold" => format.bold = truth,
        "italic" => format.italic = truth,
        "underline" => format.underline = truth,
        "bullet" => format.bullet = truth,
        "kerning" => format.kerning = truth,
        "color" => {
            format.color = given.map(|value| vm.int(value)).transpose()?.map(|rgb| super::drawing::color(rgb, 100.0))
        }
        "align" => format.align = text(vm)?.and_then(|name| Align::from_name(&name).or(format.align)),
        "display" => {
            style.display =
                Some(text(vm)?.and_then(|name| DISPLAYS.iter().find(|it| *it.0 == *name)).unwrap_or(&DISPLAYS[0]).1)
        }
        "tabStops" => {
            let stops = value.as_object().map(|list| vm.numbers_in(list)).transpose()?;
            format.tab_stops = stops.map(|stops| stops.into_iter().map(whole).collect());
        }
        _ => {
            *length_of(format, name) = given.map(|value| vm.number(value)).transpose()?.map(|number| match name {
                "letterSpacing" => number,
                "size" => whole(number),
                "leftMargin" | "rightMargin" => whole(number).max(0.0),
                _ => whole(number).max(if version < 8 { 0.0 } else { f64::MIN }),
            });
        }
    }
    vm.heap.data_mut(this).into_iter().zip([style]).for_each(|(stored, style)| *stored = style);
    Ok(())
}

fn text_extent(vm: &mut Vm, call: &Call<'_>) -> Result {
    let (text, width) = (call.string(vm, 0)?, call.defined(1).map(|width| vm.number(width)).transpose()?);
    vm.reserve_text(text.len())?;
    vm.spend(8 * text.len())?;
    let movie = vm.instance(vm.context.base).and_then(|id| vm.movie_of(id));
    let (Some(style), Some(movie)) = (vm.text_style(&call.receiver), movie) else { return ok(()) };
    let rules = Rules {
        swf_version: vm.version(),
        multiline: true,
        word_wrap: width.is_some(),
        embed_fonts: true,
        device_fallback: true,
        auto_size: AutoSize::Left,
        ..Rules::default()
    };
    let bounds = Rect::new(0.0, 0.0, twips::truncate(width.unwrap_or(0.0)).max(0.0), 0.0);
    let mut field = Field::new(bounds, Format::default().with(&style.format), rules);
    field.set_text(&utf16(&text));
    vm.core.stage.lay_out(&mut field, &movie);
    let (layout, line) = (field.layout(), field.layout().lines().first());
    let measures = [
        ("width", layout.width()),
        ("height", layout.height()),
        ("textFieldWidth", field.bounds().width()),
        ("textFieldHeight", layout.height() + 2.0 * GUTTER),
        ("descent", line.map_or(0.0, |line| line.descent)),
        ("ascent", line.map_or(0.0, |line| line.ascent)),
    ];
    ok(vm.new_record(measures.map(|(name, measure)| (name, twips::round(measure).into()))))
}
