//! What each instruction becomes.

use super::Verifier;
use super::branches::Relation;
use super::stack::coerces_to;
use crate::abc::{self, Instruction, Opcode, kind};
use crate::interpret::{Access, Binary, Op, Unary, Width};
use crate::unit::PoolName;
use crate::{Class, Result, Value};

impl Verifier<'_> {
    pub(super) fn instruction(&mut self, instruction: &Instruction) -> Result<()> {
        use Opcode::*;
        let opcode = instruction.opcode;
        let [first, second] = instruction.operands;
        if opcode.operands().first() == Some(&abc::Operand::Name) && !matches!(opcode, Coerce | AsType | IsType) {
            let name = self.vm.pool_name(self.unit, first)?;
            return self.instruction_with_name(opcode, name, second);
        }
        match opcode {
            PushNull => self.push_constant(Value::NULL),
            PushUndefined => self.push_constant(Value::UNDEFINED),
            PushTrue | PushFalse => self.push_constant(opcode == PushTrue),
            PushNaN => self.push_constant(Value::NAN),
            PushByte => self.push_constant(i32::from(first as i8)),
            PushShort => self.push_constant(i32::from(first as i16)),
            PushInt => self.push_from_pool(kind::INT, first),
            PushUint => self.push_from_pool(kind::UINT, first),
            PushDouble => self.push_from_pool(kind::DOUBLE, first),
            PushString => self.push_from_pool(kind::STRING, first),
            PushNamespace => self.push_from_pool(kind::NAMESPACE, first),
            Pop => self.pop().map(drop),
            Dup => self.duplicate(),
            Swap => self.swap(),

            GetLocal => self.get_local(first),
            GetLocal0 | GetLocal1 | GetLocal2 | GetLocal3 => self.get_local(opcode as u32 - GetLocal0 as u32),
            SetLocal => self.set_local(first),
            SetLocal0 | SetLocal1 | SetLocal2 | SetLocal3 => self.set_local(opcode as u32 - SetLocal0 as u32),
            Kill => self.write_local(first, self.constant(Value::UNDEFINED)),
            IncLocal => self.step_local(first, 1, Class::NUMBER),
            DecLocal => self.step_local(first, -1, Class::NUMBER),
            IncLocalI => self.step_local(first, 1, Class::INT),
            DecLocalI => self.step_local(first, -1, Class::INT),

            Jump => self.jump(instruction.targets[0], Op::Jump),
            IfTrue | IfFalse => self.branch_on_truth(instruction, opcode == IfTrue),
            IfEq | IfNe => self.branch(instruction, Relation::Equal, opcode == IfEq),
            IfStrictEq | IfStrictNe => self.branch(instruction, Relation::StrictlyEqual, opcode == IfStrictEq),
            IfLt | IfNlt => self.branch(instruction, Relation::Less, opcode == IfLt),
            IfLe | IfNle => self.branch(instruction, Relation::LessOrEqual, opcode == IfLe),
            IfGt | IfNgt => self.branch(instruction, Relation::Greater, opcode == IfGt),
            IfGe | IfNge => self.branch(instruction, Relation::GreaterOrEqual, opcode == IfGe),
            LookupSwitch => self.switch(instruction),
            Equals => self.comparison(Relation::Equal),
            StrictEquals => self.comparison(Relation::StrictlyEqual),
            LessThan => self.comparison(Relation::Less),
            LessEquals => self.comparison(Relation::LessOrEqual),
            GreaterThan => self.comparison(Relation::Greater),
            GreaterEquals => self.comparison(Relation::GreaterOrEqual),
            Not => self.not(),

            Add | Subtract | Multiply | Divide | Modulo => {
                self.pop_pair().and_then(|(left, right)| self.arithmetic(opcode, left, right))
            }
            AddI | SubtractI | MultiplyI | BitAnd | BitOr | BitXor | LShift | RShift | URShift => {
                self.pop_pair().and_then(|(left, right)| self.integer_operation(opcode, left, right))
            }
            Increment => self.step(1),
            Decrement => self.step(-1),
            Negate => self.negate(),
            IncrementI => self.integer_operation_with(AddI, 1),
            DecrementI => self.integer_operation_with(AddI, -1),
            NegateI => self.integer_operation_with(MultiplyI, -1),
            BitNot => self.integer_operation_with(BitXor, -1),
            Sxi1 => self.extend_sign(1),
            Sxi8 => self.extend_sign(8),
            Sxi16 => self.extend_sign(16),

            _ if let Some(class) = coerces_to(opcode) => self.coerce_top(class),
            Coerce => self.named_type(first).and_then(|class| self.coerce_top(class)),
            IsType | AsType => self.named_type(first).and_then(|class| self.type_test(class, opcode == AsType)),
            IsTypeLate | AsTypeLate => self.late_type_test(opcode == AsTypeLate),
            ConvertO => {
                let operand = self.pop()?;
                let from = self.register(operand);
                self.produce(operand.class, |to| Op::NonNull(to, from))
            }
            ConvertS => self.unary(Unary::ToString, Class::STRING),
            TypeOf => self.unary(Unary::TypeOf, Class::STRING),
            EscXElem => self.unary(Unary::EscapeText, Class::STRING),
            EscXAttr => self.unary(Unary::EscapeAttribute, Class::STRING),
            CheckFilter => self.unary(Unary::CheckFilter, Class::ANY),
            In => self.binary(Binary::In, Class::BOOLEAN),
            InstanceOf => self.binary(Binary::InstanceOf, Class::BOOLEAN),
            HasNext => self.at_cursor(Binary::NextCursor, Class::INT),
            NextName => self.at_cursor(Binary::NextName, Class::ANY),
            NextValue => self.at_cursor(Binary::NextValue, Class::ANY),
            HasNext2 => self.advance_loop(first, second),

            Li8 => self.load(Width::Byte),
            Li16 => self.load(Width::Short),
            Li32 => self.load(Width::Int),
            Lf32 => self.load(Width::Float),
            Lf64 => self.load(Width::Double),
            Si8 => self.store(Width::Byte),
            Si16 => self.store(Width::Short),
            Si32 => self.store(Width::Int),
            Sf32 => self.store(Width::Float),
            Sf64 => self.store(Width::Double),

            PushScope | PushWith => self.push_scope(opcode == PushWith),
            PopScope => self.pop_scope(),
            GetScopeObject | GetOuterScope => self.get_scope(first, opcode == GetOuterScope),
            GetGlobalScope => self.global_scope().and_then(|global| self.push(global)),
            GetSlot => self.pop().and_then(|object| self.get_numbered_slot(object, first)),
            SetSlot => self.pop_pair().and_then(|(object, value)| self.set_numbered_slot(object, first, value)),
            GetGlobalSlot => self.global_scope().and_then(|global| self.get_numbered_slot(global, first)),
            SetGlobalSlot => {
                let global = self.global_scope()?;
                self.pop().and_then(|value| self.set_numbered_slot(global, first, value))
            }
            Dxns => {
                self.vm.pool_string(self.unit, first).and_then(|uri| self.set_default_namespace(self.constant(uri)))
            }
            DxnsLate => self.pop().and_then(|uri| self.set_default_namespace(uri)),

            NewFunction => self.new_function(first),
            NewClass => self.new_class(first),
            NewActivation => self.new_activation(),
            NewCatch => self.new_catch(first),
            NewArray => self.gather(first as usize, Class::ARRAY, Op::NewArray),
            NewObject => self.gather((first as usize).saturating_mul(2), Class::OBJECT, Op::NewObject),
            ApplyType => self.apply_type(first),
            Call => self.call(first),
            CallStatic => self.call_static(first, second),
            // The places in a table of methods are the machine's own business, and Flash too refuses to call by them.
            CallMethod if first == 0 => self.fail(1072, &[]),
            CallMethod => Err(self.vm.verify_error(1051, &["*"])),
            Construct => self.construct(first),
            ConstructSuper => self.construct_super(first),
            ReturnValue => self.pop().map(|operand| self.return_value(operand)),
            ReturnVoid => {
                self.return_void();
                Ok(())
            }
            Throw => self.pop_register().map(|from| self.emit(Op::Throw(from))),
            // The rest are for debuggers.
            _ => Ok(()),
        }
    }

    fn instruction_with_name(&mut self, opcode: Opcode, name: PoolName, count: u32) -> Result<()> {
        use Opcode::*;
        match opcode {
            GetProperty => self.get_property(name),
            SetProperty => self.set_property(name, Access::Set),
            InitProperty => self.set_property(name, Access::Init),
            DeleteProperty => self.query(name, Access::Delete, Class::BOOLEAN),
            GetDescendants => self.query(name, Access::Descendants, Class::ANY),
            CallProperty | CallPropVoid => self.call_property(name, count, opcode == CallProperty),
            CallPropLex => self.call_lexically(name, count),
            ConstructProp => self.construct_property(name, count),
            GetSuper => self.use_super(name, 0, Access::GetSuper, true),
            SetSuper => self.use_super(name, 1, Access::SetSuper, false),
            CallSuper | CallSuperVoid => self.use_super(name, count as usize, Access::CallSuper, opcode == CallSuper),
            FindProperty | FindPropStrict => self.find_property(name, opcode == FindPropStrict),
            FindDef | GetLex if name.late_parts() > 0 => {
                Err(self.vm.verify_error(1078, &[&(opcode as u8).to_string(), &self.vm.name_text(name.name)]))
            }
            FindDef => self.find_in_domain(name),
            _ => {
                // The scope is an operand for a moment, and no local is about to get it.
                let next = std::mem::replace(&mut self.next, usize::MAX);
                self.find_property(name, true)?;
                self.next = next;
                self.get_property(name)
            }
        }
    }

    fn push_from_pool(&mut self, kind: u8, index: u32) -> Result<()> {
        let value = self.vm.pool_constant(self.unit, abc::Constant { kind, index })?;
        self.push_constant(value)
    }

    fn get_local(&mut self, local: u32) -> Result<()> {
        self.read_local(local).and_then(|operand| self.push(operand))
    }

    fn set_local(&mut self, local: u32) -> Result<()> {
        self.pop().and_then(|operand| self.write_local(local, operand))
    }

    /// A type that an instruction names, which cannot be `*`.
    fn named_type(&mut self, index: u32) -> Result<Class> {
        self.vm.pool_name(self.unit, index)?;
        self.vm.pool_type(self.unit, index)
    }

    fn type_test(&mut self, class: Class, casts: bool) -> Result<()> {
        let from = self.pop_register()?;
        if !casts {
            return self.produce(Class::BOOLEAN, |to| Op::IsType(to, from, class));
        }
        let result = if class.default_value().is_null() { class } else { Class::ANY };
        self.produce(result, |to| Op::AsType(to, from, class))
    }

    fn late_type_test(&mut self, casts: bool) -> Result<()> {
        if let Some(class) = self.stack.last().and_then(|operand| self.vm.as_class(operand.constant()?)) {
            self.pop()?;
            return self.type_test(class, casts);
        }
        if casts {
            let class = self.stack.last().and_then(|operand| self.vm.classes[operand.class].instances);
            self.binary(Binary::AsType, class.filter(|class| class.default_value().is_null()).unwrap_or(Class::ANY))
        } else {
            self.binary(Binary::IsType, Class::BOOLEAN)
        }
    }

    fn unary(&mut self, unary: Unary, class: Class) -> Result<()> {
        let from = self.pop_register()?;
        self.produce(class, |to| Op::Unary(to, from, unary))
    }

    fn binary(&mut self, binary: Binary, class: Class) -> Result<()> {
        let (left, right) = self.pop_pair()?;
        self.on_registers(left, right, class, |to, left, right| Op::Binary(to, left, right, binary))
    }

    fn at_cursor(&mut self, binary: Binary, class: Class) -> Result<()> {
        let cursor = self.pop_int()?;
        let cursor = self.coerced(cursor, Class::INT);
        self.push(cursor)?;
        self.binary(binary, class)
    }

    fn advance_loop(&mut self, object: u32, cursor: u32) -> Result<()> {
        if object == cursor {
            return self.fail(1124, &[]);
        }
        for (local, class) in [(object, Class::ANY), (cursor, Class::INT)] {
            self.read_local(local)?;
            self.vacate(local as u16);
            self.set_local_type(local as u16, class);
        }
        self.produce(Class::BOOLEAN, |to| Op::HasNext(to, object as u16, cursor as u16))
    }

    fn load(&mut self, width: Width) -> Result<()> {
        let address = self.pop()?;
        let address = self.bits_register(address);
        let class = if matches!(width, Width::Float | Width::Double) { Class::NUMBER } else { Class::INT };
        let domain = self.vm.origin(self.unit).domain;
        self.produce(class, |to| Op::Load(to, address, width, domain))
    }

    fn store(&mut self, width: Width) -> Result<()> {
        let (value, address) = self.pop_pair()?;
        let value = match width {
            Width::Float | Width::Double => self.coerced_register(value, Class::NUMBER),
            _ => self.bits_register(value),
        };
        let address = self.bits_register(address);
        self.emit(Op::Store(value, address, width, self.vm.origin(self.unit).domain));
        Ok(())
    }
}
