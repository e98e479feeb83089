//! The classes of Pixel Bender. They exist so that movies load, and no shader is ever run.

use acetate_avm2::{NativeClass, Value, Vm, field, native};

use crate::constants::constants_class;

pub fn refuse(vm: &mut Vm) -> Value {
    vm.core.unsupported("Pixel Bender shaders");
    Value::UNDEFINED
}

pub static SHADER: NativeClass = NativeClass::new(
    "class flash.display.Shader",
    &[
        field("property data: ShaderData"),
        field("property precisionHint: String = 'full'"),
        native("new(code: ByteArray = null)", |vm, this, args| match args.object(0) {
            Some(code) => vm.set(this, "byteCode", code).map(Value::from),
            None => Ok(Value::UNDEFINED),
        }),
        native("set byteCode(code: ByteArray): void", |vm, this, args| {
            let data = vm.construct_native(&SHADER_DATA, args.all())?;
            vm.set_field(this, "data", data).map(Value::from)
        }),
    ],
);

pub static SHADER_DATA: NativeClass = NativeClass::new(
    "final dynamic class flash.display.ShaderData",
    &[native("new(byteCode: ByteArray)", |vm, _, _| Ok(refuse(vm)))],
);

pub static SHADER_INPUT: NativeClass = NativeClass::new(
    "final dynamic class flash.display.ShaderInput",
    &[
        field("readonly channels: int"),
        field("readonly index: int"),
        field("property input: Object"),
        field("property width: int"),
        field("property height: int"),
    ],
);

pub static SHADER_PARAMETER: NativeClass = NativeClass::new(
    "final dynamic class flash.display.ShaderParameter",
    &[field("readonly index: int"), field("readonly type: String"), field("property value: Array")],
);

pub static SHADER_JOB: NativeClass = NativeClass::new(
    "class flash.display.ShaderJob extends EventDispatcher",
    &[
        field("property shader: Shader"),
        field("property target: Object"),
        field("property width: int"),
        field("property height: int"),
        field("readonly progress: Number = 0"),
        native(
            "new(shader: Shader = null, target: Object = null, width: int = 0, height: int = 0)",
            |vm, this, args| {
                for (name, &value) in ["shader", "target", "width", "height"].into_iter().zip(args.all()) {
                    vm.set_field(this, name, value)?;
                }
                Ok(Value::UNDEFINED)
            },
        ),
        native("start(waitForCompletion: Boolean = false): void", |vm, _, _| Ok(refuse(vm))),
        native("cancel(): void", |vm, _, _| Ok(refuse(vm))),
    ],
);

pub static SHADER_PARAMETER_TYPE: NativeClass = constants_class!("flash.display.ShaderParameterType" {
    BOOL = "bool",
    BOOL2 = "bool2",
    BOOL3 = "bool3",
    BOOL4 = "bool4",
    FLOAT = "float",
    FLOAT2 = "float2",
    FLOAT3 = "float3",
    FLOAT4 = "float4",
    INT = "int",
    INT2 = "int2",
    INT3 = "int3",
    INT4 = "int4",
    MATRIX2X2 = "matrix2x2",
    MATRIX3X3 = "matrix3x3",
    MATRIX4X4 = "matrix4x4",
});

pub static SHADER_PRECISION: NativeClass =
    constants_class!("flash.display.ShaderPrecision" { FAST = "fast", FULL = "full" });
