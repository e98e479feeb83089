//! The instruction set, and how to read one instruction.

use super::Malformed;
use super::read::Reader;

/// What follows an opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// One byte.
    Byte,
    /// A count, a slot or a plain number.
    Number,
    /// A local register.
    Register,
    /// A distance from the end of the instruction.
    Jump,
    /// The distances of `lookupswitch`, from the start of the instruction.
    Cases,
    /// An entry of the pool of `int`.
    Int,
    /// An entry of the pool of `uint`.
    Uint,
    /// An entry of the pool of `Number`.
    Double,
    /// An entry of the pool of strings.
    String,
    /// An entry of the pool of namespaces.
    Namespace,
    /// An entry of the pool of names.
    Name,
    /// One of the file's methods.
    Method,
    /// One of the file's classes.
    Class,
}

macro_rules! opcodes {
    ($($byte:literal $name:ident($($operand:ident),*))*) => {
        /// An instruction's first byte.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[expect(missing_docs, reason = "the names are the specification's")]
        #[repr(u8)]
        pub enum Opcode {
            $($name = $byte,)*
        }

        impl Opcode {
            /// The opcode that is written as `byte`.
            pub fn from_byte(byte: u8) -> Option<Opcode> {
                match byte {
                    $($byte => Some(Opcode::$name),)*
                    _ => None,
                }
            }

            /// What follows it.
            pub fn operands(self) -> &'static [Operand] {
                match self {
                    $(Opcode::$name => &[$(Operand::$operand),*],)*
                }
            }
        }
    };
}

opcodes! {
    0x01 Bkpt()
    0x02 Nop()
    0x03 Throw()
    0x04 GetSuper(Name)
    0x05 SetSuper(Name)
    0x06 Dxns(String)
    0x07 DxnsLate()
    0x08 Kill(Register)
    0x09 Label()
    0x0c IfNlt(Jump)
    0x0d IfNle(Jump)
    0x0e IfNgt(Jump)
    0x0f IfNge(Jump)
    0x10 Jump(Jump)
    0x11 IfTrue(Jump)
    0x12 IfFalse(Jump)
    0x13 IfEq(Jump)
    0x14 IfNe(Jump)
    0x15 IfLt(Jump)
    0x16 IfLe(Jump)
    0x17 IfGt(Jump)
    0x18 IfGe(Jump)
    0x19 IfStrictEq(Jump)
    0x1a IfStrictNe(Jump)
    0x1b LookupSwitch(Cases)
    0x1c PushWith()
    0x1d PopScope()
    0x1e NextName()
    0x1f HasNext()
    0x20 PushNull()
    0x21 PushUndefined()
    0x23 NextValue()
    0x24 PushByte(Byte)
    0x25 PushShort(Number)
    0x26 PushTrue()
    0x27 PushFalse()
    0x28 PushNaN()
    0x29 Pop()
    0x2a Dup()
    0x2b Swap()
    0x2c PushString(String)
    0x2d PushInt(Int)
    0x2e PushUint(Uint)
    0x2f PushDouble(Double)
    0x30 PushScope()
    0x31 PushNamespace(Namespace)
    0x32 HasNext2(Register, Register)
    0x35 Li8()
    0x36 Li16()
    0x37 Li32()
    0x38 Lf32()
    0x39 Lf64()
    0x3a Si8()
    0x3b Si16()
    0x3c Si32()
    0x3d Sf32()
    0x3e Sf64()
    0x40 NewFunction(Method)
    0x41 Call(Number)
    0x42 Construct(Number)
    0x43 CallMethod(Number, Number)
    0x44 CallStatic(Method, Number)
    0x45 CallSuper(Name, Number)
    0x46 CallProperty(Name, Number)
    0x47 ReturnVoid()
    0x48 ReturnValue()
    0x49 ConstructSuper(Number)
    0x4a ConstructProp(Name, Number)
    0x4c CallPropLex(Name, Number)
    0x4e CallSuperVoid(Name, Number)
    0x4f CallPropVoid(Name, Number)
    0x50 Sxi1()
    0x51 Sxi8()
    0x52 Sxi16()
    0x53 ApplyType(Number)
    0x55 NewObject(Number)
    0x56 NewArray(Number)
    0x57 NewActivation()
    0x58 NewClass(Class)
    0x59 GetDescendants(Name)
    0x5a NewCatch(Number)
    0x5d FindPropStrict(Name)
    0x5e FindProperty(Name)
    0x5f FindDef(Name)
    0x60 GetLex(Name)
    0x61 SetProperty(Name)
    0x62 GetLocal(Register)
    0x63 SetLocal(Register)
    0x64 GetGlobalScope()
    0x65 GetScopeObject(Byte)
    0x66 GetProperty(Name)
    0x67 GetOuterScope(Number)
    0x68 InitProperty(Name)
    0x6a DeleteProperty(Name)
    0x6c GetSlot(Number)
    0x6d SetSlot(Number)
    0x6e GetGlobalSlot(Number)
    0x6f SetGlobalSlot(Number)
    0x70 ConvertS()
    0x71 EscXElem()
    0x72 EscXAttr()
    0x73 ConvertI()
    0x74 ConvertU()
    0x75 ConvertD()
    0x76 ConvertB()
    0x77 ConvertO()
    0x78 CheckFilter()
    0x80 Coerce(Name)
    0x81 CoerceB()
    0x82 CoerceA()
    0x83 CoerceI()
    0x84 CoerceD()
    0x85 CoerceS()
    0x86 AsType(Name)
    0x87 AsTypeLate()
    0x88 CoerceU()
    0x89 CoerceO()
    0x90 Negate()
    0x91 Increment()
    0x92 IncLocal(Register)
    0x93 Decrement()
    0x94 DecLocal(Register)
    0x95 TypeOf()
    0x96 Not()
    0x97 BitNot()
    0xa0 Add()
    0xa1 Subtract()
    0xa2 Multiply()
    0xa3 Divide()
    0xa4 Modulo()
    0xa5 LShift()
    0xa6 RShift()
    0xa7 URShift()
    0xa8 BitAnd()
    0xa9 BitOr()
    0xaa BitXor()
    0xab Equals()
    0xac StrictEquals()
    0xad LessThan()
    0xae LessEquals()
    0xaf GreaterThan()
    0xb0 GreaterEquals()
    0xb1 InstanceOf()
    0xb2 IsType(Name)
    0xb3 IsTypeLate()
    0xb4 In()
    0xc0 IncrementI()
    0xc1 DecrementI()
    0xc2 IncLocalI(Register)
    0xc3 DecLocalI(Register)
    0xc4 NegateI()
    0xc5 AddI()
    0xc6 SubtractI()
    0xc7 MultiplyI()
    0xd0 GetLocal0()
    0xd1 GetLocal1()
    0xd2 GetLocal2()
    0xd3 GetLocal3()
    0xd4 SetLocal0()
    0xd5 SetLocal1()
    0xd6 SetLocal2()
    0xd7 SetLocal3()
    0xef Debug(Byte, String, Byte, Number)
    0xf0 DebugLine(Number)
    0xf1 DebugFile(String)
    0xf2 BkptLine(Number)
    0xf3 Timestamp()
}

impl Opcode {
    /// Whether the next instruction can run after it.
    pub fn falls_through(self) -> bool {
        !matches!(self, Opcode::Jump | Opcode::LookupSwitch | Opcode::Throw | Opcode::ReturnVoid | Opcode::ReturnValue)
    }
}

/// An opcode with its operands.
#[derive(Clone, Debug)]
pub struct Instruction {
    /// What it does.
    pub opcode: Opcode,
    /// Its first two operands, jumps aside.
    pub operands: [u32; 2],
    /// The offsets that it may jump to, which may lie outside the code. A switch has its default first.
    pub targets: Vec<i64>,
    /// The offset of the next instruction.
    pub end: usize,
}

impl Instruction {
    /// Reads the instruction that starts at `offset`.
    pub fn read(code: &[u8], offset: usize) -> Result<Instruction, Malformed> {
        let mut reader = Reader { rest: code.get(offset..).unwrap_or_default() };
        let byte = reader.u8()?;
        let opcode = Opcode::from_byte(byte).ok_or(Malformed::Opcode(byte))?;
        let mut operands = [0; 4];
        let mut targets = Vec::new();
        for (operand, value) in opcode.operands().iter().zip(&mut operands) {
            match operand {
                Operand::Byte => *value = reader.u8()?.into(),
                Operand::Jump => {
                    let distance = reader.s24()?;
                    targets.push((code.len() - reader.rest.len()) as i64 + i64::from(distance));
                }
                Operand::Cases => {
                    targets.push(offset as i64 + i64::from(reader.s24()?));
                    for _ in 0..=reader.u30()? {
                        targets.push(offset as i64 + i64::from(reader.s24()?));
                    }
                }
                _ => *value = reader.u32()?,
            }
        }
        Ok(Instruction { opcode, operands: [operands[0], operands[1]], targets, end: code.len() - reader.rest.len() })
    }
}
