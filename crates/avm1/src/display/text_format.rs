//! `TextFormat`.

use std::sync::Arc;

use acetate_scene::{Color, Rect, twips};
use acetate_script::number::truncate;
use acetate_text::{Align, AutoSize, Display, Field, Format, FormatChange, GUTTER, Rules, Style};

use crate::color::{opaque, rgb_of};
use crate::function::Call;
use crate::heap::{Data, Obj};
use crate::library::{NativeProperty, method, name_of, named, properties};
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

properties! {
    /// The constructor takes them in this order, up to `leading`.
    enum Property {
        Font = "font",
        Size = "size",
        Color = "color",
        Bold = "bold",
        Italic = "italic",
        Underline = "underline",
        Url = "url",
        Target = "target",
        Align = "align",
        LeftMargin = "leftMargin",
        RightMargin = "rightMargin",
        Indent = "indent",
        Leading = "leading",
        BlockIndent = "blockIndent",
        TabStops = "tabStops",
        Bullet = "bullet",
        Display = "display",
        Kerning = "kerning",
        LetterSpacing = "letterSpacing",
    }
}

const DISPLAYS: [(&str, Display); 3] =
    [("block", Display::Block), ("inline", Display::Inline), ("none", Display::None)];

const LONGEST_FONT_NAME: usize = 64;

impl Data for Style {}

pub fn install(vm: &mut Vm) {
    let class = vm.class("TextFormat", |vm, call| {
        vm.heap.attach(call.this, Style { display: Some(Display::Block), ..Style::default() });
        let parameters = &Property::ALL[..=Property::Leading as usize];
        for (&(property, ..), value) in parameters.iter().zip(call.args) {
            set(vm, call.this, property, value)?;
        }
        ok(())
    });
    vm.accessors::<Property>(class.prototype, 0, |vm, call| match call.args.first() {
        None => get(vm, call.this, call.property()),
        Some(value) => set(vm, call.this, call.property(), value).map(Value::from),
    });
    vm.methods(class.prototype, 0, &[method("getTextExtent", text_extent)]);
}

impl Vm {
    /// What a `TextFormat` does to text. It keeps the top byte of its colour, which has no effect.
    pub(super) fn text_style(&self, value: &Value) -> Option<Style> {
        let mut style = self.heap.data::<Style>(value.as_object()?)?.clone();
        style.format.color = style.format.color.map(|color| Color { a: u8::MAX, ..color });
        Some(style)
    }

    pub(super) fn new_text_format(&mut self, format: FormatChange) -> Obj {
        let object = self.instantiate("TextFormat");
        self.heap.attach(object, Style { format, display: Some(Display::Block) });
        object
    }
}

fn get(vm: &mut Vm, this: Obj, property: Property) -> Result {
    let Some(Style { format, display }) = vm.heap.data::<Style>(this) else { return ok(()) };
    Ok(match property {
        Property::Font => Value::or_null(format.font.as_deref()),
        Property::Url => Value::or_null(format.url.as_deref()),
        Property::Target => Value::or_null(format.target.as_deref()),
        Property::Color => Value::or_null(format.color.map(|color| rgb_of(color) | u32::from(!color.a) << 24)),
        Property::Bold => Value::or_null(format.bold),
        Property::Italic => Value::or_null(format.italic),
        Property::Underline => Value::or_null(format.underline),
        Property::Bullet => Value::or_null(format.bullet),
        Property::Kerning => Value::or_null(format.kerning),
        Property::Align => Value::or_null(format.align.map(Align::name)),
        Property::Display => Value::or_null(display.and_then(|display| name_of(&DISPLAYS, display))),
        Property::TabStops => {
            Value::or_null(format.tab_stops.clone().map(|stops| vm.new_array(stops.iter().map(|&it| it.into()))))
        }
        Property::Size => Value::or_null(format.size),
        Property::LeftMargin => Value::or_null(format.left_margin),
        Property::RightMargin => Value::or_null(format.right_margin),
        Property::Indent => Value::or_null(format.indent),
        Property::Leading => Value::or_null(format.leading),
        Property::BlockIndent => Value::or_null(format.block_indent),
        Property::LetterSpacing => Value::or_null(format.letter_spacing),
    })
}

fn set(vm: &mut Vm, this: Obj, property: Property, value: &Value) -> Result<()> {
    let Some(mut style) = vm.heap.data::<Style>(this).cloned() else { return Ok(()) };
    let format = &mut style.format;
    let given = Some(value).filter(|value| !value.is_nothing());
    let version = vm.version();
    let truth = given.map(|value| vm.truth(value));
    let text = |vm: &mut Vm| given.map(|value| vm.string(value).map(|text| Arc::<str>::from(&*text))).transpose();
    let number = |vm: &mut Vm| given.map(|value| vm.number(value)).transpose();
    // SWF 8 began to round lengths, and to allow negative indents and leading.
    let whole = |number: f64| f64::from(truncate(if version < 8 { number } else { number.round_ties_even() }));
    let margin = |number: f64| whole(number.max(0.0));
    let offset = |number: f64| if version < 8 { margin(number) } else { whole(number) };
    match property {
        Property::Font => {
            format.font = text(vm)?.map(|name| name.chars().take(LONGEST_FONT_NAME).collect::<String>().into())
        }
        Property::Url => format.url = text(vm)?,
        Property::Target => format.target = text(vm)?,
        Property::Bold => format.bold = truth,
        Property::Italic => format.italic = truth,
        Property::Underline => format.underline = truth,
        Property::Bullet => format.bullet = truth,
        Property::Kerning => format.kerning = truth,
        Property::Color => {
            format.color = given
                .map(|value| vm.int(value))
                .transpose()?
                .map(|bits| Color { a: !bits.to_be_bytes()[0], ..opaque(bits) })
        }
        Property::Align => format.align = text(vm)?.and_then(|name| Align::from_name(&name).or(format.align)),
        Property::Display => {
            style.display = Some(text(vm)?.and_then(|name| named(&DISPLAYS, &name)).unwrap_or(Display::Block))
        }
        Property::TabStops => {
            let stops = value.as_object().map(|list| vm.numbers_in(list)).transpose()?;
            format.tab_stops = stops.map(|stops| stops.into_iter().map(whole).collect());
        }
        Property::Size => format.size = number(vm)?.map(whole),
        Property::LeftMargin => format.left_margin = number(vm)?.map(margin),
        Property::RightMargin => format.right_margin = number(vm)?.map(margin),
        Property::Indent => format.indent = number(vm)?.map(offset),
        Property::Leading => format.leading = number(vm)?.map(offset),
        Property::BlockIndent => format.block_indent = number(vm)?.map(offset),
        Property::LetterSpacing => format.letter_spacing = number(vm)?,
    }
    if let Some(stored) = vm.heap.data_mut(this) {
        *stored = style;
    }
    Ok(())
}

fn text_extent(vm: &mut Vm, call: &Call<'_>) -> Result {
    let text = call.string(vm, 0)?;
    let width = call.defined(1).map(|width| vm.number(width)).transpose()?;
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
    field.set_text(&text.to_units());
    vm.core.stage.lay_out(&mut field, &movie);
    let layout = field.layout();
    let line = field.layout().lines().first();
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
