//! The inner loop.

use super::quick::{arithmetic, modulo_doubles, modulo_ints, multiply_ints, numbers};
use super::{Binary, Cached, Frame, Op, Stop, TO_RUST, WINDOW};
use crate::call::slot;
use crate::value::wrap_to_int;
use crate::{Class, Value, Vm};

#[inline(always)]
fn window(file: &mut [Value], base: usize) -> &mut [Value; WINDOW] {
    file[base..].first_chunk_mut().expect("a frame is pushed only if it has a whole window")
}

impl Vm {
    /// Runs operations until one needs the whole machine.
    #[inline(never)]
    pub(super) fn run_fast(&mut self) -> Stop {
        let mut base = self.base();
        let mut pc = self.pc as usize;
        let mut fuel = self.fuel;
        let most_frames = self.most_frames();
        let code = &self.code[..];
        let file = &mut self.registers[..];
        let last_base = file.len().saturating_sub(WINDOW);
        let mut registers = window(file, base);
        let Vm { heap, classes, methods, frames, sites, closure_sites, domains, .. } = self;

        let stop = 'run: loop {
            macro_rules! r {
                ($register:expr) => {
                    registers[usize::from($register)]
                };
            }
            /// Unwraps a common case, or leaves the operation to the outer loop.
            macro_rules! quick {
                ($option:expr) => {
                    match $option {
                        Some(value) => value,
                        None => {
                            std::hint::cold_path();
                            break 'run Stop::Slow;
                        }
                    }
                };
            }
            macro_rules! poll_if {
                ($condition:expr) => {
                    if $condition {
                        std::hint::cold_path();
                        break 'run Stop::Poll;
                    }
                };
            }
            /// A jump back pays for the operations that it will repeat.
            macro_rules! jump_if {
                ($condition:expr, $target:expr) => {
                    if $condition {
                        fuel -= (pc as i32 - $target as i32).max(0);
                        pc = $target as usize;
                        poll_if!(fuel < 0);
                    }
                };
            }
            macro_rules! int {
                ($to:expr, $a:expr, $b:expr, $operation:expr) => {
                    r![$to] = $operation(r![$a].raw_int(), $b).into()
                };
            }
            macro_rules! double {
                ($to:expr, $a:expr, $operator:tt, $b:expr) => {
                    r![$to] = Value::double(r![$a].raw_double() $operator $b)
                };
            }
            macro_rules! compare {
                ($test:expr, $operator:tt, $target:expr) => {{
                    let (left, right) = quick!(numbers(r![$test.left], r![$test.right]));
                    jump_if!((left $operator right) == $test.expect, $target);
                }};
            }
            /// Pushes a frame for a compiled method that takes just these arguments. `$receiver` is evaluated last.
            macro_rules! enter {
                ($to:expr, $window:expr, $method:expr, $typed:expr, $callee:expr, $constructs:expr, $receiver:expr) => {{
                    let method = $method;
                    let entry = &quick!(methods.get(method)).entry;
                    let callee_base = base + usize::from($window.first);
                    let has_room = frames.len() < most_frames && callee_base <= last_base;
                    quick!((entry.plain_count == u32::from($window.count) && has_room).then_some(()));
                    let receiver = $receiver;
                    base = callee_base;
                    frames.push(Frame {
                        method,
                        base: base as u32,
                        return_to: pc as u32,
                        destination: $to,
                        callee: $callee,
                        constructed: if $constructs { receiver } else { Value::UNDEFINED },
                    });
                    registers = window(file, base);
                    registers[0] = receiver;
                    pc = if $typed { entry.unchecked } else { entry.checked } as usize;
                    fuel -= entry.cost as i32;
                    poll_if!(fuel < 0 || ($constructs && heap.collection_is_due()));
                }};
            }
            macro_rules! enter_function {
                ($to:expr, $window:expr, $function:expr) => {{
                    let callee = $function;
                    let function = quick!(callee.as_object());
                    let given = r![$window.first];
                    let receiver = quick!(match heap.class_of(function) {
                        Class::FUNCTION if given.is_nullish() => methods[heap.method_of(function)].constant_global(),
                        Class::FUNCTION => Some(given),
                        Class::METHOD_CLOSURE => Some(heap.slot(function, slot::CONTEXT)),
                        _ => None,
                    });
                    enter!($to, $window, heap.method_of(function), false, callee, false, receiver)
                }};
            }
            macro_rules! leave {
                ($value:expr) => {{
                    let mut value = $value;
                    let frame = quick!(frames.pop());
                    if !frame.constructed.is_undefined() && (value.as_object().is_none() || frame.callee.is_undefined())
                    {
                        value = frame.constructed;
                    }
                    if frame.return_to == TO_RUST {
                        break 'run Stop::Returned(value);
                    }
                    pc = frame.return_to as usize;
                    base = frames.last().map_or(0, |caller| caller.base as usize);
                    registers = window(file, base);
                    r![frame.destination] = value;
                }};
            }

            let op = &code[pc];
            pc += 1;
            match *op {
                Op::Move(to, from) => r![to] = r![from],
                Op::Const(to, value) => r![to] = value,

                Op::AddInt(to, a, b) => int!(to, a, r![b].raw_int(), i32::wrapping_add),
                Op::SubtractInt(to, a, b) => int!(to, a, r![b].raw_int(), i32::wrapping_sub),
                Op::MultiplyInt(to, a, b) => int!(to, a, r![b].raw_int(), i32::wrapping_mul),
                Op::MultiplyToInt(to, a, b) => int!(to, a, r![b].raw_int(), multiply_to_int),
                Op::AndInt(to, a, b) => int!(to, a, r![b].raw_int(), std::ops::BitAnd::bitand),
                Op::OrInt(to, a, b) => int!(to, a, r![b].raw_int(), std::ops::BitOr::bitor),
                Op::XorInt(to, a, b) => int!(to, a, r![b].raw_int(), std::ops::BitXor::bitxor),
                Op::ShiftLeftInt(to, a, b) => int!(to, a, r![b].raw_int() as u32, i32::wrapping_shl),
                Op::ShiftRightInt(to, a, b) => int!(to, a, r![b].raw_int() as u32, i32::wrapping_shr),
                Op::ShiftRightUint(to, a, b) => int!(to, a, r![b].raw_int(), shift_right_unsigned),
                Op::AddIntBy(to, a, by) => int!(to, a, by, i32::wrapping_add),
                Op::MultiplyIntBy(to, a, by) => int!(to, a, by, i32::wrapping_mul),
                Op::ModuloIntBy(to, a, by) => int!(to, a, by.max(1), std::ops::Rem::rem),
                Op::AndIntBy(to, a, by) => int!(to, a, by, std::ops::BitAnd::bitand),
                Op::OrIntBy(to, a, by) => int!(to, a, by, std::ops::BitOr::bitor),
                Op::XorIntBy(to, a, by) => int!(to, a, by, std::ops::BitXor::bitxor),
                Op::ShiftLeftIntBy(to, a, by) => int!(to, a, by as u32, i32::wrapping_shl),
                Op::ShiftRightIntBy(to, a, by) => int!(to, a, by as u32, i32::wrapping_shr),
                Op::ShiftRightUintBy(to, a, by) => int!(to, a, by, shift_right_unsigned),
                Op::AddDouble(to, a, b) => double!(to, a, +, r![b].raw_double()),
                Op::SubtractDouble(to, a, b) => double!(to, a, -, r![b].raw_double()),
                Op::MultiplyDouble(to, a, b) => double!(to, a, *, r![b].raw_double()),
                Op::DivideDouble(to, a, b) => double!(to, a, /, r![b].raw_double()),
                Op::AddDoubleBy(to, a, by) => double!(to, a, +, by),
                Op::MultiplyDoubleBy(to, a, by) => double!(to, a, *, by),
                Op::Math(to, a, function) => r![to] = Value::double(function(r![a].raw_double())),
                Op::Add(to, a, b) => match arithmetic(r![a], r![b], i32::checked_add, |a, b| a + b) {
                    Some(sum) => r![to] = sum,
                    None => {
                        r![to] = quick!(heap.quick_concat(r![a], r![b]));
                        poll_if!(heap.collection_is_due());
                    }
                },
                Op::Subtract(to, a, b) => r![to] = quick!(arithmetic(r![a], r![b], i32::checked_sub, |a, b| a - b)),
                Op::Multiply(to, a, b) => r![to] = quick!(arithmetic(r![a], r![b], multiply_ints, |a, b| a * b)),
                Op::Modulo(to, a, b) => r![to] = quick!(arithmetic(r![a], r![b], modulo_ints, modulo_doubles)),
                Op::Not(to, from) => r![to] = Value::bool(!r![from].is_truthy()),

                Op::ToInt(to, from) => r![to] = Value::int(quick!(r![from].as_int())),
                Op::ToUint(to, from) => r![to] = Value::uint(quick!(r![from].as_int()) as u32),
                Op::ToDouble(to, from) => r![to] = Value::double(quick!(r![from].as_number())),
                Op::Coerce(to, from, class) => r![to] = quick!(classes.quick_coerce(heap, r![from], class)),
                Op::IsType(to, from, class) => r![to] = Value::bool(classes.holds(heap, r![from], class)),
                Op::AsType(to, from, class) => {
                    r![to] = if classes.holds(heap, r![from], class) { r![from] } else { Value::NULL };
                }
                Op::NonNull(to, from) => r![to] = quick!(Some(r![from]).filter(|value| !value.is_nullish())),

                Op::Jump(target) => jump_if!(true, target),
                Op::IfTruthy(a, target) => jump_if!(r![a].is_truthy(), target),
                Op::IfFalsy(a, target) => jump_if!(!r![a].is_truthy(), target),
                Op::IfNullish(a, expect, target) => jump_if!(r![a].is_nullish() == expect, target),
                Op::IfLessInt(a, b, target) => jump_if!(r![a].raw_int() < r![b].raw_int(), target),
                Op::IfLessOrEqualInt(a, b, target) => jump_if!(r![a].raw_int() <= r![b].raw_int(), target),
                Op::IfSame(a, b, target) => jump_if!(r![a] == r![b], target),
                Op::IfNotSame(a, b, target) => jump_if!(r![a] != r![b], target),
                Op::IfIntBelow(a, b, target) => jump_if!(r![a].raw_int() < b, target),
                Op::IfIntAtLeast(a, b, target) => jump_if!(r![a].raw_int() >= b, target),
                Op::IfIntIs(a, b, target) => jump_if!(r![a].raw_int() == b, target),
                Op::IfIntIsNot(a, b, target) => jump_if!(r![a].raw_int() != b, target),
                Op::IfLess(test, target) => compare!(test, <, target),
                Op::IfLessOrEqual(test, target) => compare!(test, <=, target),
                Op::IfGreater(test, target) => compare!(test, >, target),
                Op::IfGreaterOrEqual(test, target) => compare!(test, >=, target),
                Op::IfEquals(test, target) => {
                    jump_if!(quick!(heap.quick_equals(classes, r![test.left], r![test.right])) == test.expect, target);
                }
                Op::IfStrictEquals(test, target) => {
                    jump_if!(quick!(heap.quick_strict_equals(r![test.left], r![test.right])) == test.expect, target);
                }
                Op::Switch(index, cases) => pc += (r![index].raw_int() as u32).min(cases) as usize,

                Op::GetSlot(to, object, slot) => r![to] = heap.slot(quick!(r![object].as_object()), slot),
                Op::SetSlot(object, value, slot) => heap.set_slot(quick!(r![object].as_object()), slot, r![value]),
                Op::GetProperty(to, object, site) => {
                    r![to] = quick!(heap.quick_get(quick!(sites.get_mut(site)), r![object]))
                }
                Op::SetProperty(object, value, site) => {
                    quick!(heap.quick_set(classes, quick!(sites.get_mut(site)), r![object], r![value]));
                }
                Op::GetIndexed(to, object, key, _) => r![to] = quick!(heap.quick_get_indexed(r![object], r![key])),
                Op::SetIndexed(object, key, value, _) => {
                    quick!(heap.quick_set_indexed(classes, r![object], r![key], r![value]));
                }
                Op::Length(to, from) => r![to] = quick!(heap.quick_length(r![from])),
                Op::CharCodeAt(to, string, index) => {
                    let unit = heap.strings.unit(quick!(r![string].as_string()), r![index].raw_int() as u32);
                    r![to] = unit.map_or(Value::NAN, Value::from);
                }
                Op::HasNext(to, list, cursor) => {
                    let index = quick!(r![cursor].as_int());
                    quick!(heap.quick_element(r![list], index));
                    r![cursor] = Value::int(index + 1);
                    r![to] = Value::TRUE;
                }
                Op::Binary(to, list, cursor, Binary::NextValue) => {
                    r![to] = quick!(heap.quick_element(r![list], r![cursor].raw_int().wrapping_sub(1)));
                }
                Op::GetCaptured(to, links) => r![to] = heap.captured(quick!(frames.last()).callee, links),
                Op::Load(to, address, width, domain) => {
                    r![to] = quick!(heap.load(quick!(domains[domain].memory), r![address], width));
                }
                Op::Store(value, address, width, domain) => {
                    quick!(heap.store(quick!(domains[domain].memory), r![address], width, r![value]));
                }

                Op::CallMethod(to, call, place, typed) => {
                    let receiver = r![call.first];
                    let class = heap.class_of(quick!(receiver.as_object()));
                    let method = *quick!(quick!(classes.get(class)).methods.get(place as usize));
                    enter!(to, call, method, typed, Value::UNDEFINED, false, receiver);
                }
                Op::CallDirect(to, call, method, typed) => {
                    let receiver = quick!(Some(r![call.first]).filter(|receiver| !receiver.is_nullish()));
                    enter!(to, call, method, typed, Value::UNDEFINED, false, receiver);
                }
                Op::CallProperty(to, call, site) => {
                    let receiver = r![call.first];
                    let site = quick!(sites.get_mut(site));
                    match site.cached(heap.class_of(quick!(receiver.as_object()))) {
                        Cached::Method(method) => enter!(to, call, method, false, Value::UNDEFINED, false, receiver),
                        _ => enter_function!(to, call, quick!(heap.quick_get(site, receiver))),
                    }
                }
                Op::Call(to, call, function) => enter_function!(to, call, r![function]),
                Op::Construct(to, call) => {
                    let statics = heap.class_of(quick!(r![call.first].as_object()));
                    let class = quick!(quick!(classes.get(statics)).instances);
                    let data = quick!(classes.get(class));
                    let constructor = quick!(data.plain_constructor);
                    enter!(
                        to,
                        call,
                        constructor,
                        false,
                        Value::UNDEFINED,
                        true,
                        heap.allocate(class, &data.defaults).into()
                    );
                }
                Op::Return(from) => leave!(r![from]),
                Op::ReturnConst(value) => leave!(value),

                Op::NewScope(to, class) => {
                    r![to] = heap.allocate(class, &classes[class].defaults).into();
                    poll_if!(heap.collection_is_due());
                }
                Op::NewFunction(to, site) => {
                    let site = &closure_sites[site];
                    let method = quick!(site.method);
                    let chain = heap.capture(quick!(frames.last()).callee, &site.scopes, registers);
                    r![to] = heap.new_function(classes, method, chain).into();
                    poll_if!(heap.collection_is_due());
                }
                Op::Unary(..)
                | Op::Binary(..)
                | Op::Named(..)
                | Op::GetGlobal(..)
                | Op::Throw(_)
                | Op::NewArray(..)
                | Op::NewObject(..)
                | Op::ApplyType(..)
                | Op::NewClass(..) => break 'run Stop::Slow,
            }
        };
        self.pc = pc as u32;
        self.fuel = fuel;
        stop
    }
}

#[inline(always)]
fn multiply_to_int(left: i32, right: i32) -> i32 {
    left.checked_mul(right).unwrap_or_else(|| wrap_to_int(f64::from(left) * f64::from(right)))
}

#[inline(always)]
fn shift_right_unsigned(value: i32, by: i32) -> u32 {
    (value as u32).wrapping_shr(by as u32)
}
