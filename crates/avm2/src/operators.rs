//! The operators, for any operands. The interpreter has quicker ways for numbers.

use acetate_script::StrBuf;

use crate::{Class, Hint, Kind, Result, Str, Value, Vm};

impl crate::heap::Heap {
    /// `===`, unless both are namespaces or long strings.
    #[inline(always)]
    pub fn quick_strict_equals(&self, left: Value, right: Value) -> Option<bool> {
        if left == right {
            return Some(!(left.is_raw_double() && left.raw_double().is_nan()));
        }
        if let (Some(left), Some(right)) = (left.as_object(), right.as_object()) {
            let are_namespaces = self.class_of(left) == Class::NAMESPACE && self.class_of(right) == Class::NAMESPACE;
            return (!are_namespaces).then_some(false);
        }
        if let (Some(left), Some(right)) = (left.as_string(), right.as_string()) {
            return self.strings.quick_equal(left, right);
        }
        Some(matches!((left.as_number(), right.as_number()), (Some(left), Some(right)) if left == right))
    }
}

impl Vm {
    /// `left === right`.
    #[inline]
    pub fn strict_equals(&self, left: Value, right: Value) -> bool {
        self.heap.quick_strict_equals(left, right).unwrap_or_else(|| match (left.as_string(), right.as_string()) {
            (Some(left), Some(right)) => self.view(left) == self.view(right),
            _ => self.as_namespace(left).map(|it| it.0.uri) == self.as_namespace(right).map(|it| it.0.uri),
        })
    }

    /// Pays for comparing two values, if they are strings.
    pub(crate) fn spend_on_comparison(&mut self, left: Value, right: Value) -> Result<()> {
        let length = |value: Value| value.as_string().map_or(0, |string| self.heap.strings.length(string));
        self.spend_on_bulk(length(left).min(length(right)) / 4)
    }

    /// `left == right`.
    pub fn equals(&mut self, left: Value, right: Value) -> Result<bool> {
        for (one, other) in [(left, right), (right, left)] {
            if let Some(object) = one.as_object()
                && let Some(equal) = self.behaviour(object).equals(self, object, other)?
            {
                return Ok(equal);
            }
        }
        if left.is_nullish() || right.is_nullish() {
            return Ok(left.is_nullish() && right.is_nullish());
        }
        match (left.kind(), right.kind()) {
            (Kind::Object(_), Kind::Object(_)) => Ok(match (self.as_qname(left), self.as_qname(right)) {
                (Some(left), Some(right)) => {
                    left.local == right.local && left.namespace().map(|it| it.uri) == right.namespace().map(|it| it.uri)
                }
                _ => self.strict_equals(left, right),
            }),
            (Kind::Object(_), _) | (_, Kind::Object(_)) => {
                let left = self.to_primitive(left, Hint::None)?;
                let right = self.to_primitive(right, Hint::None)?;
                self.equals(left, right)
            }
            (Kind::String(_), Kind::String(_)) => {
                self.spend_on_comparison(left, right)?;
                Ok(self.strict_equals(left, right))
            }
            _ => Ok(self.to_number(left)? == self.to_number(right)?),
        }
    }

    /// How two values compare for `<` and its kin, or `None` if one is `NaN`.
    pub fn compare(&mut self, left: Value, right: Value) -> Result<Option<std::cmp::Ordering>> {
        let left = self.to_primitive(left, Hint::Number)?;
        let right = self.to_primitive(right, Hint::Number)?;
        self.spend_on_comparison(left, right)?;
        if let (Some(left), Some(right)) = (left.as_string(), right.as_string()) {
            return Ok(Some(self.view(left).cmp(&self.view(right))));
        }
        Ok(self.to_number(left)?.partial_cmp(&self.to_number(right)?))
    }

    /// `left + right`.
    pub fn add(&mut self, mut left: Value, mut right: Value) -> Result<Value> {
        let is_text = |vm: &Vm, value: Value| {
            value.as_string().is_some() || value.as_object().is_some_and(|it| vm.behaviour(it).prefers_string())
        };
        // Unlike ECMAScript, Flash asks for an object's string if the other operand is a string.
        if !is_text(self, left) && !is_text(self, right) {
            if let Some(object) = left.as_object()
                && let Some(sum) = self.behaviour(object).add(self, object, right)?
            {
                return Ok(sum);
            }
            left = self.to_primitive(left, Hint::None)?;
            right = self.to_primitive(right, Hint::None)?;
            if !is_text(self, left) && !is_text(self, right) {
                return Ok(Value::number(self.to_number(left)? + self.to_number(right)?));
            }
        }
        let left = self.to_string(left)?;
        let right = self.to_string(right)?;
        Ok(self.concat(left, right)?.into())
    }

    /// `typeof value`.
    pub fn type_of(&self, value: Value) -> &'static str {
        match value.kind() {
            Kind::Undefined => "undefined",
            Kind::Bool(_) => "boolean",
            Kind::Number(_) => "number",
            Kind::String(_) => "string",
            _ if self.is_function(value) => "function",
            _ if self.is_xml(value) => "xml",
            _ => "object",
        }
    }

    /// `value instanceof constructor`.
    pub fn instance_of(&mut self, value: Value, constructor: Value) -> Result<bool> {
        let wanted = match (self.as_class(constructor), constructor.as_object()) {
            (Some(class), _) => self.prototype(class).into(),
            (_, Some(function)) if self.is_function(constructor) => self.function_prototype(function),
            _ => return Err(self.type_error(1040, &[])),
        };
        if value.is_undefined() {
            return Err(self.null_error(value));
        }
        self.inherits_from(value, wanted)
    }

    /// Whether `prototype` is in the value's prototype chain.
    pub(crate) fn inherits_from(&mut self, mut value: Value, prototype: Value) -> Result<bool> {
        while let Some(next) = self.prototype_of(value) {
            value = next.into();
            if value == prototype {
                return Ok(true);
            }
            self.spend(1)?;
        }
        Ok(false)
    }

    /// The right side of `is` or `as`.
    pub(crate) fn type_operand(&mut self, operand: Value) -> Result<Class> {
        match self.as_class(operand) {
            Some(class) => Ok(class),
            None if operand.as_object().is_none() => Err(self.null_error(operand)),
            None => Err(self.type_error(1041, &[])),
        }
    }

    /// Text as it is written between XML tags.
    pub fn escape_xml_text(&mut self, text: Str) -> Result<Str> {
        self.escape_xml(text, &[(b'<', "&lt;"), (b'>', "&gt;"), (b'&', "&amp;"), (0, "&#x0;")])
    }

    /// Text as it is written in an XML attribute.
    pub fn escape_xml_attribute(&mut self, text: Str) -> Result<Str> {
        let escapes = [
            (b'"', "&quot;"),
            (b'<', "&lt;"),
            (b'&', "&amp;"),
            (b'\n', "&#xA;"),
            (b'\r', "&#xD;"),
            (b'\t', "&#x9;"),
            (0, "&#x0;"),
        ];
        self.escape_xml(text, &escapes)
    }

    fn escape_xml(&mut self, text: Str, escapes: &[(u8, &str)]) -> Result<Str> {
        self.spend(self.view(text).len() / 4)?;
        let mut escaped = StrBuf::new();
        for unit in self.view(text).units() {
            match escapes.iter().find(|(special, _)| u16::from(*special) == unit) {
                Some((_, escape)) => escaped.push_str(escape),
                None => escaped.push(unit),
            }
        }
        Ok(self.new_string(escaped))
    }
}
