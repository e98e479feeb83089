//! Conversions and comparisons, which differ with the version of the running script.

use std::cmp::Ordering;

use acetate_script::StrBuf;
use acetate_script::number::to_i32;

use crate::heap::{Kind, Obj};
use crate::key::{Key, Name};
use crate::number;
use crate::string::Str;
use crate::value::{Result, Value};
use crate::vm::Vm;

/// No longer string is worth reading to see if it is true.
const LONGEST_NUMERAL: usize = 1024;

impl Vm {
    #[inline]
    pub(crate) fn number(&mut self, value: &Value) -> Result<f64> {
        match value {
            Value::Number(number) => Ok(*number),
            _ => self.convert_to_number(value),
        }
    }

    fn convert_to_number(&mut self, value: &Value) -> Result<f64> {
        let version = self.version();
        Ok(match self.value_of(value)? {
            // SWF 7 brought ECMAScript's NaN for undefined, and gave it to null too.
            Value::Undefined | Value::Null if version < 7 => 0.0,
            Value::Object(_) if version < 5 => 0.0,
            Value::Undefined | Value::Null | Value::Object(_) => f64::NAN,
            Value::Bool(truth) => u8::from(truth).into(),
            Value::Number(number) => number,
            Value::Str(text) => {
                self.spend_on_text(text.len())?;
                number::from_text(&text, version)
            }
        })
    }

    #[inline]
    pub(crate) fn int(&mut self, value: &Value) -> Result<i32> {
        self.number(value).map(to_i32)
    }

    #[inline]
    pub(crate) fn truth(&self, value: &Value) -> bool {
        let nonzero = |number: f64| number != 0.0 && !number.is_nan();
        match value {
            Value::Undefined | Value::Null => false,
            Value::Bool(truth) => *truth,
            Value::Number(number) => nonzero(*number),
            Value::Str(text) if self.version() >= 7 => !text.is_empty(),
            // Before SWF 7 a string counts as the number that it spells.
            Value::Str(text) => text.len() < LONGEST_NUMERAL && nonzero(number::from_text(text, self.version())),
            Value::Object(_) => true,
        }
    }

    pub(crate) fn string(&mut self, value: &Value) -> Result<Str> {
        Ok(match value {
            Value::Str(text) => text.clone(),
            Value::Undefined if self.version() < 7 => Str::default(),
            Value::Undefined => "undefined".into(),
            Value::Null => "null".into(),
            // SWF 4 has no booleans, only 1 and 0.
            Value::Bool(truth) if self.version() < 5 => u8::from(*truth).to_string().into(),
            Value::Bool(truth) => truth.to_string().into(),
            Value::Number(number) => number::format(*number).into(),
            &Value::Object(object) => match &self.heap[object].kind {
                Kind::Display(_) => self.dot_path(object).into(),
                Kind::String(text) => text.clone(),
                _ => match self.call_conversion(object, "toString")? {
                    Value::Str(text) => text,
                    // Flash converts no other answer, and never falls back on `valueOf`.
                    _ if self.is_function(object) => "[type Function]".into(),
                    _ => "[type Object]".into(),
                },
            },
        })
    }

    /// A value used as the name of a property.
    #[inline]
    pub(crate) fn name(&mut self, value: Value) -> Result<Name> {
        Ok(match value {
            Value::Str(text) => text.into(),
            Value::Number(index) if index >= 0.0 && f64::from(index as i32) == index => Name::Index(index as u32),
            _ => self.string(&value)?.into(),
        })
    }

    /// The object itself, or a new box for a primitive. A reference to a clip that is gone gives none.
    pub(crate) fn object(&mut self, value: &Value) -> Result<Option<Obj>> {
        let class = match value {
            Value::Undefined | Value::Null => return Ok(None),
            Value::Object(object) => return Ok(self.rebind(*object)),
            Value::Bool(_) => "Boolean",
            Value::Number(_) => "Number",
            Value::Str(_) => "String",
        };
        // A movie may have put its own class there.
        let Some((Value::Object(class), _)) = self.find(self.global, self.global, class.into())? else {
            return Ok(None);
        };
        Ok(self.construct(class, std::slice::from_ref(value))?.as_object())
    }

    /// Whether `String` is still the library's, so that boxing a string would show no effect.
    pub(crate) fn has_own_string_class(&self) -> bool {
        const STRING: Key<'_> = Key::word("String");
        self.stored(self.global, STRING) == self.realm.string_class.into()
    }

    /// What `valueOf` makes of an object other than a clip. That may still be an object.
    pub(crate) fn value_of(&mut self, value: &Value) -> Result {
        match value {
            &Value::Object(object) if !self.is_display(object) => self.call_conversion(object, "valueOf"),
            _ => Ok(value.clone()),
        }
    }

    /// Conversions do not consult `__resolve`.
    fn call_conversion(&mut self, object: Obj, method: &str) -> Result {
        match self.find(object, object, method.into())? {
            Some((Value::Object(method), depth)) => {
                // A function of SWF 6 keeps its closure here, even for a movie that has none.
                let has_closure = matches!(&self.heap[method].kind, Kind::Function(function) if function.version >= 6);
                let version = if has_closure { self.version().max(6) } else { self.version() };
                self.as_version(version, |vm| vm.invoke(method, object.into(), &[], depth.max(1), false))
            }
            _ => Ok(Value::Undefined),
        }
    }

    /// What `+` makes of one side before it chooses between adding and joining.
    pub(crate) fn addend(&mut self, value: &Value) -> Result {
        let converted = match value.as_object() {
            Some(date) if self.version() > 5 && matches!(self.heap[date].kind, Kind::Date(_)) => {
                self.call_conversion(date, "toString")?
            }
            _ => self.value_of(value)?,
        };
        Ok(if converted.as_object().is_some() { value.clone() } else { converted })
    }

    /// The `+` of SWF 5 and later.
    pub(crate) fn add(&mut self, left: &Value, right: &Value) -> Result {
        if let (Value::Number(left), Value::Number(right)) = (left, right) {
            return Ok(Value::Number(left + right));
        }
        // Flash converts the right side first.
        let right = self.addend(right)?;
        let left = self.addend(left)?;
        if left.as_str().is_some() || right.as_str().is_some() {
            return self.concatenate(&left, &right);
        }
        let right = self.number(&right)?;
        Ok((self.number(&left)? + right).into())
    }

    pub(crate) fn concatenate(&mut self, left: &Value, right: &Value) -> Result {
        let right = self.string(right)?;
        let left = self.string(left)?;
        self.reserve(left.len() + right.len())?;
        Ok(StrBuf::concat(&[left.view(), right.view()]).into())
    }

    /// The `<` of SWF 5 and later, which is undefined for NaN.
    pub(crate) fn less(&mut self, left: &Value, right: &Value) -> Result {
        if let (Value::Number(left), Value::Number(right)) = (left, right) {
            return Ok(left.partial_cmp(right).map(Ordering::is_lt).into());
        }
        let mut sides = [Value::Undefined, Value::Undefined];
        for (side, value) in sides.iter_mut().zip([left, right]) {
            *side = self.value_of(value)?;
            // What stays an object is less than nothing, and the other side is not even converted.
            if side.as_object().is_some_and(|object| !self.is_display(object)) {
                return Ok(false.into());
            }
        }
        if let [Value::Str(left), Value::Str(right)] = &sides {
            self.spend_on_text(left.len().min(right.len()))?;
            return Ok((left < right).into());
        }
        let left = self.number(&sides[0])?;
        let right = self.number(&sides[1])?;
        Ok(left.partial_cmp(&right).map(Ordering::is_lt).into())
    }

    /// `===`.
    pub(crate) fn identical(&mut self, left: &Value, right: &Value) -> bool {
        match (left, right) {
            (&Value::Object(left), &Value::Object(right)) => {
                left == right || self.rebind(left) == self.rebind(right) || self.have_one_path(left, right)
            }
            // Flash tries the bits first, so that NaN equals itself.
            (Value::Number(left), Value::Number(right)) => left == right || (left.is_nan() && right.is_nan()),
            (Value::Str(left), Value::Str(right)) => {
                self.core.budget.charge(left.len().min(right.len()) / 256);
                left == right
            }
            _ => left == right,
        }
    }

    /// The `==` of SWF 5 and later.
    pub(crate) fn equal(&mut self, left: &Value, right: &Value) -> Result<bool> {
        use Value::{Bool, Null, Number, Object, Str, Undefined};
        Ok(match (left, right) {
            // SWF 5 compares even two objects by their values.
            (Object(_), Object(_)) if self.version() <= 5 => {
                let right_value = self.value_of(right)?;
                let left_value = self.value_of(left)?;
                match (&left_value, &right_value) {
                    (Object(_), _) | (_, Object(_)) => self.identical(&left_value, &right_value),
                    _ => self.equal(&left_value, &right_value)?,
                }
            }
            (Object(_), Object(_)) => self.identical(left, right),
            (object @ Object(_), other) | (other, object @ Object(_)) => match self.value_of(object)? {
                Object(_) => false,
                primitive => self.equal(&primitive, other)?,
            },
            (Undefined | Null, other) | (other, Undefined | Null) => other.is_nothing(),
            (Number(_), Number(_)) | (Str(_), Str(_)) | (Bool(_), Bool(_)) => self.identical(left, right),
            _ => self.number(left)? == self.number(right)?,
        })
    }

    pub(crate) fn type_of(&mut self, value: &Value) -> &'static str {
        match value {
            Value::Undefined => "undefined",
            Value::Null => "null",
            Value::Bool(_) => "boolean",
            Value::Number(_) => "number",
            Value::Str(_) => "string",
            &Value::Object(object) if self.is_function(object) => "function",
            &Value::Object(object) if self.is_display(object) && self.passes_for_clip(object) => "movieclip",
            Value::Object(_) => "object",
        }
    }
}
