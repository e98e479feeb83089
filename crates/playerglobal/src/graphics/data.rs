//! Graphics data: the calls of `Graphics`, as objects. Each class has its fields in the order of its constructor.

use acetate_avm2::{Args, Class, NativeClass, Object, Result, Value, Vm, field, native};
use acetate_scene::Paint;
use acetate_stage::LineStyle;

use super::constants::{
    CAPS, CULLINGS, GRADIENT_TYPES, INTERPOLATIONS, JOINTS, SCALE_MODES, SPREADS, WINDINGS, meaning,
};
use super::path::{self, CUBIC_CURVE_TO, CURVE_TO, LINE_TO, MOVE_TO, WIDE_LINE_TO, WIDE_MOVE_TO};
use super::{begin_fill, draw, paint, shader, triangles};

pub static I_GRAPHICS_DATA: NativeClass = NativeClass::new("interface flash.display.IGraphicsData", &[]);
pub static I_GRAPHICS_FILL: NativeClass = NativeClass::new("interface flash.display.IGraphicsFill", &[]);
pub static I_GRAPHICS_PATH: NativeClass = NativeClass::new("interface flash.display.IGraphicsPath", &[]);
pub static I_GRAPHICS_STROKE: NativeClass = NativeClass::new("interface flash.display.IGraphicsStroke", &[]);

/// The setter of a field that takes only the names of a list.
macro_rules! choice {
    ($name:literal, $names:expr) => {
        native(concat!("set ", $name, "(value: String): void"), |vm, this, args| {
            match meaning(vm, args.value(0), &$names) {
                Some(_) => vm.set_field(this, $name, args.value(0)).map(Value::from),
                None => Err(vm.argument_error(2008, &[$name])),
            }
        })
    };
}

pub static END_FILL: NativeClass =
    NativeClass::new("final class flash.display.GraphicsEndFill implements IGraphicsFill, IGraphicsData", &[]);

pub static SOLID_FILL: NativeClass = NativeClass::new(
    "final class flash.display.GraphicsSolidFill implements IGraphicsFill, IGraphicsData",
    &[
        field("var color: uint"),
        field("var alpha: Number"),
        native("new(color: uint = 0, alpha: Number = 1)", |vm, this, args| construct(vm, this, args, &[])),
    ],
);

pub static GRADIENT_FILL: NativeClass = NativeClass::new(
    "final class flash.display.GraphicsGradientFill implements IGraphicsFill, IGraphicsData",
    &[
        field("readonly type: String"),
        field("var colors: Array"),
        field("var alphas: Array"),
        field("var ratios: Array"),
        field("var matrix: Matrix"),
        field("readonly spreadMethod: String"),
        field("readonly interpolationMethod: String"),
        field("var focalPointRatio: Number"),
        choice!("type", GRADIENT_TYPES),
        choice!("spreadMethod", SPREADS),
        choice!("interpolationMethod", INTERPOLATIONS),
        native(
            "new(type: String = 'linear', colors: Array = null, alphas: Array = null, ratios: Array = null, \
             matrix = null, spreadMethod = 'pad', interpolationMethod: String = 'rgb', focalPointRatio: Number = 0)",
            |vm, this, args| construct(vm, this, args, &["type", "spreadMethod", "interpolationMethod"]),
        ),
    ],
);

pub static BITMAP_FILL: NativeClass = NativeClass::new(
    "final class flash.display.GraphicsBitmapFill implements IGraphicsFill, IGraphicsData",
    &[
        field("var bitmapData: BitmapData"),
        field("var matrix: Matrix"),
        field("var repeat: Boolean"),
        field("var smooth: Boolean"),
        native(
            "new(bitmapData: BitmapData = null, matrix: Matrix = null, repeat: Boolean = true, smooth: Boolean = false)",
            |vm, this, args| construct(vm, this, args, &[]),
        ),
    ],
);

pub static SHADER_FILL: NativeClass = NativeClass::new(
    "final class flash.display.GraphicsShaderFill implements IGraphicsFill, IGraphicsData",
    &[
        field("var shader: Shader"),
        field("var matrix: Matrix"),
        native("new(shader: Shader = null, matrix: Matrix = null)", |vm, this, args| construct(vm, this, args, &[])),
    ],
);

pub static STROKE: NativeClass = NativeClass::new(
    "final class flash.display.GraphicsStroke implements IGraphicsStroke, IGraphicsData",
    &[
        field("var thickness: Number"),
        field("var pixelHinting: Boolean"),
        field("readonly scaleMode: String"),
        field("readonly caps: String"),
        field("readonly joints: String"),
        field("var miterLimit: Number"),
        field("var fill: IGraphicsFill"),
        choice!("scaleMode", SCALE_MODES),
        choice!("caps", CAPS),
        choice!("joints", JOINTS),
        native(
            "new(thickness: Number = NaN, pixelHinting: Boolean = false, scaleMode: String = 'normal', \
             caps: String = 'none', joints: String = 'round', miterLimit: Number = 3, fill: IGraphicsFill = null)",
            |vm, this, args| construct(vm, this, args, &["scaleMode", "caps", "joints"]),
        ),
    ],
);

pub static PATH: NativeClass = NativeClass::new(
    "final class flash.display.GraphicsPath implements IGraphicsPath, IGraphicsData",
    &[
        field("var commands: Vector.<int>"),
        field("var data: Vector.<Number>"),
        field("readonly winding: String"),
        choice!("winding", WINDINGS),
        native(
            "new(commands: Vector.<int> = null, data: Vector.<Number> = null, winding: String = 'evenOdd')",
            |vm, this, args| construct(vm, this, args, &["winding"]),
        ),
        native("moveTo(x: Number, y: Number): void", |vm, this, args| extend(vm, this, MOVE_TO, args)),
        native("lineTo(x: Number, y: Number): void", |vm, this, args| extend(vm, this, LINE_TO, args)),
        native("wideMoveTo(x: Number, y: Number): void", |vm, this, args| extend(vm, this, WIDE_MOVE_TO, args)),
        native("wideLineTo(x: Number, y: Number): void", |vm, this, args| extend(vm, this, WIDE_LINE_TO, args)),
        native(
            "curveTo(controlX: Number, controlY: Number, anchorX: Number, anchorY: Number): void",
            |vm, this, args| extend(vm, this, CURVE_TO, args),
        ),
        native(
            "cubicCurveTo(controlX1: Number, controlY1: Number, controlX2: Number, controlY2: Number, \
             anchorX: Number, anchorY: Number): void",
            |vm, this, args| extend(vm, this, CUBIC_CURVE_TO, args),
        ),
    ],
);

pub static TRIANGLE_PATH: NativeClass = NativeClass::new(
    "final class flash.display.GraphicsTrianglePath implements IGraphicsPath, IGraphicsData",
    &[
        field("var vertices: Vector.<Number>"),
        field("var indices: Vector.<int>"),
        field("var uvtData: Vector.<Number>"),
        field("readonly culling: String"),
        choice!("culling", CULLINGS),
        native(
            "new(vertices: Vector.<Number> = null, indices: Vector.<int> = null, uvtData: Vector.<Number> = null, \
             culling: String = 'none')",
            |vm, this, args| construct(vm, this, args, &["culling"]),
        ),
    ],
);

/// Stores the arguments, and has the setters of `choices` check theirs.
fn construct(vm: &mut Vm, this: Object, args: &Args, choices: &[&str]) -> Result<Value> {
    for (slot, &value) in (0..).zip(args.all()) {
        vm.set_slot(this, slot, value)?;
    }
    for name in choices {
        let value = vm.field(this, name);
        vm.set(this, name, value)?;
    }
    Ok(Value::UNDEFINED)
}

fn slots<const N: usize>(vm: &Vm, object: Object) -> [Value; N] {
    std::array::from_fn(|slot| vm.slot(object, slot as u32))
}

/// Adds a command to a `GraphicsPath`.
fn extend(vm: &mut Vm, this: Object, command: i32, args: &Args) -> Result<Value> {
    push(vm, this, "commands", Class::INT, &[command.into()])?;
    if matches!(command, WIDE_MOVE_TO | WIDE_LINE_TO) {
        push(vm, this, "data", Class::NUMBER, &[0.0.into(); 2])?;
    }
    push(vm, this, "data", Class::NUMBER, args.all())
}

fn push(vm: &mut Vm, this: Object, name: &str, element: Class, items: &[Value]) -> Result<Value> {
    let list = vm.field(this, name);
    vm.reserve(size_of_val(items))?;
    match vm.vector_mut(list) {
        Some(vector) if vector.fixed => return Err(vm.range_error(1126, &[])),
        Some(vector) => vector.items.extend_from_slice(items),
        None => {
            let vector = vm.new_vector(element, items.to_vec())?;
            vm.set_field(this, name, vector)?;
        }
    }
    Ok(Value::UNDEFINED)
}

/// `drawGraphicsData`.
pub fn draw_data(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let list = vm.non_null(args.object(0), "graphicsData")?;
    for item in vm.elements(list)?.into_iter().filter_map(Value::as_object) {
        if vm.is_instance(item, &PATH) {
            path::draw_path(vm, this, slots(vm, item))?;
        } else if vm.is_instance(item, &TRIANGLE_PATH) {
            triangles::draw_triangles(vm, this, slots(vm, item))?;
        } else if vm.is_instance(item, &STROKE) {
            let [pen @ .., fill] = slots::<7>(vm, item);
            let paint = fill.as_object().map_or(Ok(None), |fill| paint_of(vm, this, fill))?;
            let line = paint::stroke(vm, pen).zip(paint).map(|(stroke, paint)| LineStyle { stroke, paint });
            draw(vm, this, 1, |drawing| drawing.set_line(line))?;
        } else {
            let paint = paint_of(vm, this, item)?;
            begin_fill(vm, this, paint)?;
        }
    }
    Ok(Value::UNDEFINED)
}

/// A fill that lacks its colours or its bitmap paints nothing.
fn paint_of(vm: &mut Vm, graphics: Object, fill: Object) -> Result<Option<Paint>> {
    let [first, second] = slots(vm, fill);
    if vm.is_instance(fill, &SOLID_FILL) {
        Ok(Some(paint::solid(vm.to_uint(first)?, vm.to_number(second)?)))
    } else if vm.is_instance(fill, &GRADIENT_FILL) && !second.is_nullish() {
        paint::gradient(vm, slots(vm, fill))
    } else if vm.is_instance(fill, &BITMAP_FILL) && !first.is_nullish() {
        paint::bitmap(vm, graphics, slots(vm, fill)).map(Some)
    } else {
        if vm.is_instance(fill, &SHADER_FILL) {
            shader::refuse(vm);
        }
        Ok(None)
    }
}
