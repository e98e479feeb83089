//! `JSON.parse`.

use acetate_script::{StrBuf, StrView};

use crate::{Args, Error, Name, Object, Result, Str, Value, Vm, number};

pub(super) fn parse(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let source = args.string(0).unwrap_or(Str::EMPTY);
    vm.spend(vm.view(source).len() / 4)?;
    let mut parser = Parser { source, position: 0 };
    let value = parser.value(vm)?;
    if parser.next_token(vm).is_some() {
        return Err(invalid(vm));
    }
    let Some(reviver) = args.object(1) else { return Ok(value) };
    let holder = vm.new_object_with(&[("", value)]);
    revive(vm, reviver, holder, Str::EMPTY)
}

fn invalid(vm: &mut Vm) -> Error {
    vm.error(&crate::builtins::error::SYNTAX_ERROR, 1132, &[])
}

/// Gives each value to the reviver, the innermost first.
fn revive(vm: &mut Vm, reviver: Object, holder: Object, name: Str) -> Result<Value> {
    let key = vm.string_key(name);
    let value = vm.get_property(holder.into(), Name::public(key))?;
    if let Some(object) = value.as_object() {
        for (name, _) in vm.enumerate(object)? {
            let name = vm.to_string(name)?;
            let revived = vm.nested(|vm| revive(vm, reviver, object, name))?;
            let name = Name::public(vm.string_key(name));
            if revived.is_undefined() {
                vm.delete_property(value, name)?;
            } else {
                vm.set_property(value, name, revived)?;
            }
        }
    }
    vm.call(reviver, holder, &[name.into(), value])
}

struct Parser {
    source: Str,
    position: usize,
}

impl Parser {
    fn rest<'a>(&self, vm: &'a Vm) -> StrView<'a> {
        vm.view(self.source).slice(self.position..)
    }

    /// Every unit beyond ASCII looks the same to the grammar.
    fn peek(&self, vm: &Vm) -> Option<u8> {
        vm.view(self.source).unit(self.position).map(|unit| unit.min(0xff) as u8)
    }

    fn next_token(&mut self, vm: &Vm) -> Option<u8> {
        while matches!(self.peek(vm), Some(b' ' | b'\t' | b'\n' | b'\r')) {
            self.position += 1;
        }
        self.peek(vm)
    }

    /// Passes the next unit if it is one of these.
    fn eat(&mut self, vm: &Vm, choices: &[u8]) -> bool {
        let found = self.peek(vm).is_some_and(|next| choices.contains(&next));
        self.position += usize::from(found);
        found
    }

    fn eat_token(&mut self, vm: &Vm, token: u8) -> bool {
        self.next_token(vm);
        self.eat(vm, &[token])
    }

    fn expect(&mut self, vm: &mut Vm, token: u8) -> Result<()> {
        if self.eat_token(vm, token) { Ok(()) } else { Err(invalid(vm)) }
    }

    fn value(&mut self, vm: &mut Vm) -> Result<Value> {
        vm.spend(2)?;
        vm.check_heap(0)?;
        let value = match self.next_token(vm) {
            Some(b'{') => return vm.nested(|vm| self.object(vm)),
            Some(b'[') => return vm.nested(|vm| self.array(vm)),
            Some(b'"') => return self.string(vm).map(Value::from),
            Some(b't') => self.word(vm, "true", Value::TRUE),
            Some(b'f') => self.word(vm, "false", Value::FALSE),
            Some(b'n') => self.word(vm, "null", Value::NULL),
            _ => self.number(vm),
        };
        value.ok_or_else(|| invalid(vm))
    }

    fn word(&mut self, vm: &Vm, word: &str, value: Value) -> Option<Value> {
        self.rest(vm).strip_prefix(StrView::ascii(word))?;
        self.position += word.len();
        Some(value)
    }

    fn digits(&mut self, vm: &Vm) -> Option<()> {
        let start = self.position;
        while self.eat(vm, b"0123456789") {}
        (self.position > start).then_some(())
    }

    /// Flash lets a number start with zeros.
    fn number(&mut self, vm: &Vm) -> Option<Value> {
        let start = self.position;
        self.eat(vm, b"-");
        self.digits(vm)?;
        if self.eat(vm, b".") {
            self.digits(vm)?;
        }
        if self.eat(vm, b"eE") {
            self.eat(vm, b"+-");
            self.digits(vm)?;
        }
        Some(Value::number(number::parse(vm.view(self.source).slice(start..self.position))))
    }

    fn string(&mut self, vm: &mut Vm) -> Result<Str> {
        self.expect(vm, b'"')?;
        let text = self.string_contents(vm).ok_or_else(|| invalid(vm))?;
        Ok(vm.new_string(text))
    }

    fn string_contents(&mut self, vm: &Vm) -> Option<StrBuf> {
        let mut text = StrBuf::new();
        loop {
            let rest = self.rest(vm);
            let plain = rest.position(|unit| unit < 0x20 || unit == u16::from(b'"') || unit == u16::from(b'\\'))?;
            text.push_view(rest.slice(..plain));
            self.position += plain;
            if !self.eat(vm, b"\\") {
                return self.eat(vm, b"\"").then_some(text);
            }
            text.push(self.escape(vm)?);
        }
    }

    fn escape(&mut self, vm: &Vm) -> Option<u16> {
        let letter = self.peek(vm)?;
        self.position += 1;
        Some(match letter {
            b'"' | b'\\' | b'/' => letter.into(),
            b'b' => 8,
            b't' => 9,
            b'n' => 10,
            b'f' => 12,
            b'r' => 13,
            b'u' => (0..4).try_fold(0, |unit, _| {
                let digit = char::from(self.peek(vm)?).to_digit(16)?;
                self.position += 1;
                Some(unit << 4 | digit as u16)
            })?,
            _ => return None,
        })
    }

    /// Reads the items that lie between the bracket at the position and its `end`.
    fn items(&mut self, vm: &mut Vm, end: u8, mut item: impl FnMut(&mut Self, &mut Vm) -> Result<()>) -> Result<()> {
        self.position += 1;
        if self.eat_token(vm, end) {
            return Ok(());
        }
        item(self, vm)?;
        while self.eat_token(vm, b',') {
            item(self, vm)?;
        }
        self.expect(vm, end)
    }

    fn array(&mut self, vm: &mut Vm) -> Result<Value> {
        let mut elements = Vec::new();
        self.items(vm, b']', |parser, vm| {
            elements.push(parser.value(vm)?);
            vm.check_heap(size_of_val(&elements[..]))
        })?;
        Ok(vm.new_array(elements).into())
    }

    fn object(&mut self, vm: &mut Vm) -> Result<Value> {
        let object = vm.new_object();
        self.items(vm, b'}', |parser, vm| {
            let name = parser.string(vm)?;
            parser.expect(vm, b':')?;
            let value = parser.value(vm)?;
            let key = vm.string_key(name);
            vm.define_dynamic(object, key, value);
            Ok(())
        })?;
        Ok(object.into())
    }
}
