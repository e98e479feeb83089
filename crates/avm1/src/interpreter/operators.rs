//! The actions that turn values into a value.

use super::Frame;
use super::code::op;
use crate::string::Str;
use crate::value::{Result, Value};

impl Frame<'_> {
    #[inline]
    pub(super) fn operator(&mut self, action: u8) -> Result<()> {
        let value: Value = match action {
            op::ADD..=op::LESS | op::MODULO => self.arithmetic(action)?,
            op::BIT_AND..=op::BIT_URSHIFT => self.bitwise(action)?,
            op::ADD_2 | op::STRING_ADD => {
                let right = self.pop();
                if let Some(length) = self.appendable_length() {
                    let right = if action == op::ADD_2 { self.vm.addend(&right)? } else { right };
                    return self.append_later(length, &right);
                }
                let left = self.pop();
                if action == op::ADD_2 { self.vm.add(&left, &right)? } else { self.vm.concatenate(&left, &right)? }
            }
            op::LESS_2 | op::EQUALS_2 | op::STRICT_EQUALS | op::GREATER => {
                let right = self.pop();
                let left = self.pop();
                match action {
                    op::LESS_2 => self.vm.less(&left, &right)?,
                    op::GREATER => self.vm.less(&right, &left)?,
                    op::EQUALS_2 => self.vm.equal(&left, &right)?.into(),
                    _ => self.vm.identical(&left, &right).into(),
                }
            }
            // SWF 4's `and` and `or` take both sides, with no short cut.
            op::AND => (self.pop_truth() & self.pop_truth()).into(),
            op::OR => (self.pop_truth() | self.pop_truth()).into(),
            op::NOT => (!self.pop_truth()).into(),
            op::INCREMENT => (self.pop_number()? + 1.0).into(),
            op::DECREMENT => (self.pop_number()? - 1.0).into(),
            op::TO_INTEGER => self.pop_int()?.into(),
            op::TO_NUMBER => self.pop_number()?.into(),
            op::TO_STRING => self.pop_string()?.into(),
            op::TYPE_OF => {
                let value = self.pop();
                self.vm.type_of(&value).into()
            }
            op::PUSH_DUPLICATE => {
                let value = self.pop();
                self.push(value.clone());
                value
            }
            op::STACK_SWAP => {
                let top = self.pop();
                let below = self.pop();
                self.push(top);
                below
            }
            op::RANDOM_NUMBER => {
                let bound = self.pop_int()?;
                self.vm.core.random.i32(0..bound.max(1)).into()
            }
            op::GET_TIME => self.vm.core.read_timer().into(),
            op::STRING_EQUALS | op::STRING_LESS | op::STRING_GREATER => {
                let right = self.pop_string()?;
                let left = self.pop_string()?;
                self.vm.spend_on_text(left.len().min(right.len()))?;
                Value::Bool(match action {
                    op::STRING_EQUALS => left == right,
                    op::STRING_LESS => left < right,
                    _ => left > right,
                })
            }
            op::STRING_LENGTH | op::MB_STRING_LENGTH => self.pop_string()?.len().into(),
            op::STRING_EXTRACT | op::MB_STRING_EXTRACT => {
                let count = self.pop_int()?;
                let start = self.pop_int()?;
                let text = self.pop_string()?;
                let start = start.max(1) as usize - 1;
                let part = text.slice(start..usize::try_from(count).map_or(usize::MAX, |count| start + count));
                self.vm.reserve(part.len())?;
                part.into()
            }
            op::CHAR_TO_ASCII | op::MB_CHAR_TO_ASCII => self.pop_string()?.view().unit(0).unwrap_or(0).into(),
            op::ASCII_TO_CHAR | op::MB_ASCII_TO_CHAR => {
                let is_byte = action == op::ASCII_TO_CHAR && self.vm.version() < 6;
                match self.pop_int()? as u16 & if is_byte { 0xff } else { 0xffff } {
                    0 => Str::default().into(),
                    unit => Str::from_units(&[unit]).into(),
                }
            }
            _ => return self.timeline_action(action),
        };
        self.push(value);
        Ok(())
    }

    #[inline]
    fn arithmetic(&mut self, action: u8) -> Result {
        let right = self.pop();
        let left = self.pop();
        // Scripts can see which side is converted first.
        let (left, right) = match action {
            op::ADD | op::MULTIPLY | op::LESS => (self.vm.number(&left)?, self.vm.number(&right)?),
            _ => self.vm.number(&right).and_then(|right| Ok((self.vm.number(&left)?, right)))?,
        };
        Ok(match action {
            op::ADD => (left + right).into(),
            op::SUBTRACT => (left - right).into(),
            op::MULTIPLY => (left * right).into(),
            // SWF 4 has no infinity.
            op::DIVIDE if right == 0.0 && self.vm.version() < 5 => "#ERROR#".into(),
            op::DIVIDE => (left / right).into(),
            op::MODULO => (left % right).into(),
            op::EQUALS => (left == right).into(),
            _ => (left < right).into(),
        })
    }

    fn bitwise(&mut self, action: u8) -> Result {
        let right = self.pop_int()?;
        let left = self.pop_int()?;
        Ok(match action {
            op::BIT_AND => (left & right).into(),
            op::BIT_OR => (left | right).into(),
            op::BIT_XOR => (left ^ right).into(),
            op::BIT_LSHIFT => left.wrapping_shl(right as u32).into(),
            op::BIT_RSHIFT => left.wrapping_shr(right as u32).into(),
            // For these two versions Flash gives the unsigned shift a sign.
            _ if matches!(self.vm.version(), 8 | 9) => ((left as u32).wrapping_shr(right as u32) as i32).into(),
            _ => (left as u32).wrapping_shr(right as u32).into(),
        })
    }
}
