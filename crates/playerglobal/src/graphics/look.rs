//! The members of `DisplayObject` that are about how it looks.

use acetate_avm2::{Args, Member, Object, Result, State, Str, Value, Vm, native};
use acetate_scene::{BlendMode, Color, FlashMode, Node, Rect, twips};
use acetate_stage::Tilt;

use super::shader;
use crate::{display, filters, geom};

pub const LOOK: &[Member] = &[
    native("get transform(): Transform", |vm, this, _| geom::new_transform(vm, this)),
    native("set transform(value: Transform): void", |vm, this, args| {
        vm.non_null(args.object(0), "transform").and_then(|transform| geom::copy_transform(vm, this, transform))
    }),
    native("get filters(): Array", |vm, this, _| filters::filters_of(vm, this)),
    native("set filters(value: Array): void", |vm, this, args| filters::set_filters(vm, this, args.object(0))),
    native("get blendMode(): String", |vm, this, _| {
        let name = match read(vm, this, |node| node.blend)? {
            BlendMode::Flash(FlashMode::Layer) if has_shader_mode(vm, this) => SHADER_MODE,
            BlendMode::Flash(mode) => mode.name(),
            BlendMode::Layered(_) => FlashMode::Normal.name(),
        };
        Ok(vm.intern(name).into())
    }),
    native("set blendMode(value: String): void", set_blend_mode),
    native("set blendShader(value: Shader): void", |vm, this, _| use_shader_mode(vm, this)),
    native("get cacheAsBitmap(): Boolean", |vm, this, _| read(vm, this, Node::is_cached).map(Value::from)),
    native("set cacheAsBitmap(value: Boolean): void", |vm, this, args| {
        write(vm, this, |node| node.cache_as_bitmap = args.bool(0))
    }),
    native("get opaqueBackground(): Object", |vm, this, _| {
        Ok(read(vm, this, |node| node.opaque_background)?.map(Color::to_rgb).into())
    }),
    native("set opaqueBackground(value: Object): void", |vm, this, args| {
        let color = if args.value(0).is_nullish() { None } else { Some(Color::from_rgb(vm.to_uint(args.value(0))?)) };
        write(vm, this, |node| node.opaque_background = color)
    }),
    native("get scrollRect(): Rectangle", |vm, this, _| {
        let id = display::instance(vm, this)?;
        rectangle(vm, vm.core.stage.scroll_rect(id))
    }),
    native("set scrollRect(value: Rectangle): void", |vm, this, args| {
        let window = rect_argument(vm, args, f64::round_ties_even)?;
        let id = display::instance(vm, this)?;
        vm.core.stage.set_scroll_rect(id, window);
        Ok(Value::UNDEFINED)
    }),
    native("get scale9Grid(): Rectangle", |vm, this, _| {
        read(vm, this, |node| node.scaling_grid).and_then(|grid| rectangle(vm, grid))
    }),
    native("set scale9Grid(innerRectangle: Rectangle): void", |vm, this, args| {
        let grid = rect_argument(vm, args, twips::truncate)?;
        write(vm, this, |node| node.scaling_grid = grid)
    }),
    native("get mask(): DisplayObject", |vm, this, _| {
        let id = display::instance(vm, this)?;
        let stage = &vm.core.stage;
        let mask = stage.get(id).and_then(|it| stage.owner(stage.scene().mask(it.node())?));
        Ok(mask.and_then(|mask| display::object_of(vm, mask)).into())
    }),
    native("set mask(value: DisplayObject): void", set_mask),
    native("get z(): Number", |vm, this, _| tilt(vm, this).map(|tilt| tilt.z.into())),
    native("set z(value: Number): void", |vm, this, args| set_tilt(vm, this, args, |tilt| &mut tilt.z)),
    native("get rotationX(): Number", |vm, this, _| tilt(vm, this).map(|tilt| tilt.rotation_x.into())),
    native("set rotationX(value: Number): void", |vm, this, args| {
        set_tilt(vm, this, args, |tilt| &mut tilt.rotation_x)
    }),
    native("get rotationY(): Number", |vm, this, _| tilt(vm, this).map(|tilt| tilt.rotation_y.into())),
    native("set rotationY(value: Number): void", |vm, this, args| {
        set_tilt(vm, this, args, |tilt| &mut tilt.rotation_y)
    }),
    native("get rotationZ(): Number", |vm, this, _| {
        display::instance(vm, this).map(|id| vm.core.stage.decomposition(id).degrees().into())
    }),
    native("set rotationZ(value: Number): void", |vm, this, args| {
        let id = display::instance(vm, this)?;
        vm.core.stage.change_tilt(id, |_| {});
        vm.core.stage.set_rotation(id, number_or_zero(args));
        Ok(Value::UNDEFINED)
    }),
    native("get scaleZ(): Number", |vm, this, _| tilt(vm, this).map(|tilt| tilt.scale_z.into())),
    native("set scaleZ(value: Number): void", |vm, this, args| set_tilt(vm, this, args, |tilt| &mut tilt.scale_z)),
    native("local3DToGlobal(point3d: Vector3D): Point", |vm, this, args| {
        let id = display::instance(vm, this)?;
        let point = vm.non_null(args.object(0), "point3d")?;
        let seen = vm.core.stage.local_3d_to_global(id, geom::fields(vm, point));
        geom::new_point(vm, twips::round_point(seen))
    }),
    native("globalToLocal3D(point: Point): Vector3D", |vm, this, args| {
        let id = display::instance(vm, this)?;
        let point = vm.non_null(args.object(0), "point")?;
        let point = geom::point_of(vm, point)?;
        let local = vm.core.stage.global_to_local(id, point);
        geom::new_vector_3d(vm, [local.x, local.y, 0.0])
    }),
];

const SHADER_MODE: &str = "shader";

/// On a display object: whether its mode reads as "shader". It is drawn as a layer.
struct ShaderMode(bool);

impl State for ShaderMode {}

/// The mode with exactly this name, or Error #2008.
pub fn blend_mode(vm: &mut Vm, name: Str) -> Result<BlendMode> {
    let name = vm.text(name);
    if name == SHADER_MODE {
        shader::refuse(vm);
        return Ok(FlashMode::Layer.into());
    }
    let mode = FlashMode::ALL.iter().find(|mode| mode.name() == name);
    mode.map(|&mode| mode.into()).ok_or_else(|| vm.argument_error(2008, &["blendMode"]))
}

fn read<T: Default>(vm: &mut Vm, this: Object, part: impl FnOnce(&Node) -> T) -> Result<T> {
    let id = display::instance(vm, this)?;
    Ok(vm.core.stage.node(id).map(part).unwrap_or_default())
}

fn write(vm: &mut Vm, this: Object, change: impl FnOnce(&mut Node)) -> Result<Value> {
    let id = display::instance(vm, this)?;
    vm.core.stage.transform(id, change);
    Ok(Value::UNDEFINED)
}

fn rectangle(vm: &mut Vm, rect: Option<Rect>) -> Result<Value> {
    rect.map_or(Ok(Value::NULL), |rect| geom::new_rectangle(vm, rect))
}

fn rect_argument(vm: &mut Vm, args: &Args, round: fn(f64) -> f64) -> Result<Option<Rect>> {
    let Some(object) = args.object(0) else { return Ok(None) };
    let Rect { left, top, right, bottom } = geom::rect_of(vm, object)?;
    let [left, top, right, bottom] = [left, top, right, bottom].map(|it| if it.is_finite() { round(it) } else { 0.0 });
    Ok(Some(Rect::new(left, top, right, bottom)))
}

fn has_shader_mode(vm: &Vm, this: Object) -> bool {
    matches!(vm.state(this), Some(ShaderMode(true)))
}

fn use_shader_mode(vm: &mut Vm, this: Object) -> Result<Value> {
    shader::refuse(vm);
    vm.set_state(this, ShaderMode(true));
    write(vm, this, |node| node.blend = FlashMode::Layer.into())
}

fn set_blend_mode(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let name = vm.non_null(args.string(0), "blendMode")?;
    let mode = blend_mode(vm, name)?;
    vm.set_state(this, ShaderMode(vm.text(name) == SHADER_MODE));
    write(vm, this, |node| node.blend = mode)
}

fn set_mask(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let id = display::instance(vm, this)?;
    let mask = args.object(0).map(|mask| display::instance(vm, mask)).transpose()?;
    vm.core.stage.set_mask(id, mask);
    Ok(Value::UNDEFINED)
}

fn tilt(vm: &mut Vm, this: Object) -> Result<Tilt> {
    display::instance(vm, this).map(|id| vm.core.stage.tilt(id))
}

fn set_tilt(vm: &mut Vm, this: Object, args: &Args, part: fn(&mut Tilt) -> &mut f64) -> Result<Value> {
    let id = display::instance(vm, this)?;
    vm.core.stage.change_tilt(id, |tilt| *part(tilt) = number_or_zero(args));
    Ok(Value::UNDEFINED)
}

fn number_or_zero(args: &Args) -> f64 {
    Some(args.number(0)).filter(|number| number.is_finite()).unwrap_or(0.0)
}
