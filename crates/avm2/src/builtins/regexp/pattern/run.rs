//! The backtracking matcher.
//!
//! It does not recurse. Where there is more than one way on, it pushes a *choice point*; each change to a register is
//! noted on a *trail*. A failure goes back to the newest choice point, and undoes the trail that far.

use acetate_script::StrView;

use super::compile::{GROUP_REGISTERS, Op};
use super::set::{is_word, other_case};
use super::syntax::{Anchor, Repeat, Test};
use super::{Captures, Pattern, join_surrogates};

/// PCRE gives up after so many steps from one position, and Flash then sees no match.
const MOST_STEPS: usize = 10_000_000;
/// Likewise for the choice points and the trail together, which keeps them to some tens of megabytes.
const LARGEST_STACK: usize = 2_000_000;
/// Steps between payments.
const BATCH: usize = 1024;
pub(super) const UNSET: u32 = u32::MAX;
const NEWLINE: u32 = b'\n' as u32;

#[derive(Clone, Copy)]
enum Retry {
    /// Go on from the instruction.
    Resume,
    /// A greedy run gives back a character, down to this position.
    Shorter(u32),
    /// A lazy run takes another character, up to so many.
    Longer(Test, u32),
    /// A call has failed.
    Return,
}

#[derive(Clone, Copy)]
struct Choice {
    retry: Retry,
    pc: u32,
    position: u32,
    trail: u32,
}

/// A group that runs as a subroutine, and the choice point that stands for the call.
struct Call {
    group: u32,
    choice: usize,
}

enum Step {
    Next,
    Failed,
    Matched,
}

pub(super) struct Matcher<'a> {
    pattern: &'a Pattern,
    text: StrView<'a>,
    search_start: u32,
    pc: u32,
    position: u32,
    registers: Vec<u32>,
    choices: Vec<Choice>,
    /// Registers, and what they held.
    trail: Vec<(u32, u32)>,
    calls: Vec<Call>,
    steps: usize,
    paid: usize,
}

impl<'a> Matcher<'a> {
    pub fn new(pattern: &'a Pattern, text: StrView<'a>, search_start: u32) -> Matcher<'a> {
        Matcher {
            pattern,
            text,
            search_start,
            pc: 0,
            position: 0,
            registers: vec![UNSET; pattern.registers as usize],
            choices: Vec::new(),
            trail: Vec::new(),
            calls: Vec::new(),
            steps: 1 + pattern.registers as usize / 4,
            paid: 0,
        }
    }

    pub fn search<E>(mut self, pay: &mut impl FnMut(usize) -> Result<(), E>) -> Result<Option<Captures>, E> {
        let mut start = self.next_candidate(self.search_start);
        let mut step_limit = self.steps + MOST_STEPS;
        let mut found = false;
        self.position = start.unwrap_or(0);
        while let Some(from) = start {
            self.steps += 1;
            if self.steps - self.paid >= BATCH {
                pay(self.steps - self.paid)?;
                self.paid = self.steps;
                if self.steps > step_limit || self.choices.len() + self.trail.len() > LARGEST_STACK {
                    break;
                }
            }
            match self.step() {
                Step::Next => {}
                Step::Failed if self.backtrack() => {}
                Step::Failed => {
                    self.undo(0);
                    let next = self.after(from).filter(|_| !self.pattern.is_anchored);
                    start = next.and_then(|(_, next)| self.next_candidate(next));
                    step_limit = self.steps + MOST_STEPS;
                    self.pc = 0;
                    self.position = start.unwrap_or(0);
                }
                Step::Matched => {
                    found = true;
                    break;
                }
            }
        }
        pay(self.steps - self.paid)?;
        self.registers.truncate(self.pattern.entries.len() * GROUP_REGISTERS as usize);
        Ok(found.then_some(Captures(self.registers)))
    }

    /// The first position from `from` on whose character a match could start with.
    fn next_candidate(&mut self, from: u32) -> Option<u32> {
        let Some(first) = self.pattern.first.as_ref().filter(|_| !self.pattern.is_anchored) else { return Some(from) };
        let rest = self.text.slice(from as usize..);
        let skipped = rest.position(|unit| u8::try_from(unit).map_or(true, |code| first.contains(code)));
        self.steps += skipped.unwrap_or(rest.len()) / 8;
        Some(from + skipped? as u32)
    }

    /// The character that starts at a position, and its end.
    #[inline]
    fn after(&self, position: u32) -> Option<(u32, u32)> {
        let unit = self.unit(position)?;
        let pair =
            if unit < 0xd800 { None } else { self.unit(position + 1).and_then(|low| join_surrogates(unit, low)) };
        Some(pair.map_or((unit, position + 1), |code| (code, position + 2)))
    }

    /// The start of the character that ends at a position.
    fn before(&self, position: u32) -> Option<u32> {
        let pair = position.checked_sub(2).filter(|&start| self.after(start).is_some_and(|(_, end)| end == position));
        pair.or(position.checked_sub(1))
    }

    #[inline]
    fn unit(&self, position: u32) -> Option<u32> {
        self.text.unit(position as usize).map(u32::from)
    }

    #[inline]
    fn consume(&mut self, test: Test) -> bool {
        let Some((code, end)) = self.after(self.position) else { return false };
        let passes = match test {
            Test::Either(one, other) => code == one || code == other,
            Test::Any => true,
            Test::NotNewline => code != NEWLINE,
            Test::Set(set) => self.pattern.sets[set as usize].contains(code),
        };
        if passes {
            self.position = end;
        }
        passes
    }

    fn get(&self, register: u32) -> u32 {
        self.registers[register as usize]
    }

    fn set(&mut self, register: u32, value: u32) {
        let old = std::mem::replace(&mut self.registers[register as usize], value);
        self.trail.push((register, old));
    }

    fn undo(&mut self, trail: u32) {
        for (register, old) in self.trail.drain(trail as usize..).rev() {
            self.registers[register as usize] = old;
        }
    }

    fn choose(&mut self, retry: Retry, pc: u32) {
        self.choices.push(Choice { retry, pc, position: self.position, trail: self.trail.len() as u32 });
    }

    fn step(&mut self) -> Step {
        let op = self.pattern.ops[self.pc as usize];
        self.pc += 1;
        let holds = match op {
            Op::One(test) => self.consume(test),
            Op::Run(test, repeat) => self.run(test, repeat),
            Op::Anchor(anchor) => self.is_at(anchor),
            Op::Back(count) => self.step_back(count),
            Op::Backreference { group, ignore_case } => self.match_again(group, ignore_case),
            Op::IsSet(group) => self.get(group * GROUP_REGISTERS) != UNSET,
            Op::Fail => false,
            Op::Match => return Step::Matched,
            _ => {
                self.control(op);
                true
            }
        };
        if holds { Step::Next } else { Step::Failed }
    }

    /// Runs an instruction that cannot fail.
    fn control(&mut self, op: Op) {
        match op {
            Op::Fork(other) => self.choose(Retry::Resume, other),
            Op::Jump(target) => self.pc = target,
            Op::Open(group) => self.set(group * GROUP_REGISTERS + 2, self.position),
            Op::Close(group) => self.close(group),
            Op::StartLoop(counter) => self.set(counter, 0),
            Op::Loop { counter, repeat, exit } => match self.get(counter) {
                count if count < repeat.min => {}
                count if count >= repeat.max => self.pc = exit,
                _ if repeat.greedy => self.choose(Retry::Resume, exit),
                _ => {
                    self.choose(Retry::Resume, self.pc);
                    self.pc = exit;
                }
            },
            Op::StartTurn(counter) => self.set(counter + 1, self.position),
            Op::EndTurn { counter, head } if self.get(counter + 1) != self.position => {
                self.set(counter, self.get(counter) + 1);
                self.pc = head;
            }
            Op::Mark(mark) => {
                self.set(mark, self.choices.len() as u32);
                self.set(mark + 1, self.position);
            }
            Op::Cut(mark) => self.choices.truncate(self.get(mark) as usize),
            Op::Rewind(mark) => self.position = self.get(mark + 1),
            Op::Call(group) => {
                self.calls.push(Call { group, choice: self.choices.len() });
                self.choose(Retry::Return, self.pc);
                self.pc = self.pattern.entries[group as usize];
            }
            _ => {}
        }
    }

    fn close(&mut self, group: u32) {
        if let Some(call) = self.calls.pop_if(|call| call.group == group) {
            // As in PCRE, a call is atomic and leaves no captures.
            let Choice { pc, trail, .. } = self.choices[call.choice];
            self.choices.truncate(call.choice);
            self.undo(trail);
            self.pc = pc;
        } else {
            let start = group * GROUP_REGISTERS;
            self.set(start, self.get(start + 2));
            self.set(start + 1, self.position);
        }
    }

    /// Consumes up to `most` characters, and tells how many.
    fn consume_many(&mut self, test: Test, most: u32) -> u32 {
        let mut count = 0;
        while count < most && self.consume(test) {
            count += 1;
        }
        self.steps += count as usize / 4;
        count
    }

    fn run(&mut self, test: Test, Repeat { min, max, greedy }: Repeat) -> bool {
        if self.consume_many(test, min) < min {
            return false;
        }
        let shortest = self.position;
        if greedy && self.consume_many(test, max - min) > 0 {
            self.choose(Retry::Shorter(shortest), self.pc);
        } else if !greedy && max > min {
            self.choose(Retry::Longer(test, max - min), self.pc);
        }
        true
    }

    /// Goes back to the newest choice point that has a way left.
    fn backtrack(&mut self) -> bool {
        while let Some(Choice { retry, pc, position, trail }) = self.choices.pop() {
            self.undo(trail);
            self.pc = pc;
            self.position = position;
            match retry {
                Retry::Resume => {}
                Retry::Shorter(shortest) => {
                    self.position = self.before(position).unwrap_or(0).max(shortest);
                    if self.position > shortest {
                        self.choose(retry, pc);
                    }
                }
                Retry::Longer(test, left) => {
                    if !self.consume(test) {
                        continue;
                    }
                    if left > 1 {
                        self.choose(Retry::Longer(test, left - 1), pc);
                    }
                }
                Retry::Return => {
                    self.calls.pop();
                    continue;
                }
            }
            return true;
        }
        false
    }

    fn step_back(&mut self, count: u32) -> bool {
        self.steps += count.min(self.position) as usize / 4;
        let start = (0..count).try_fold(self.position, |position, _| self.before(position));
        self.position = start.unwrap_or(0);
        start.is_some()
    }

    fn is_at(&self, anchor: Anchor) -> bool {
        let previous = self.position.checked_sub(1).and_then(|position| self.unit(position));
        let next = self.unit(self.position);
        match anchor {
            Anchor::Start => previous.is_none(),
            Anchor::LineStart => previous.is_none() || (previous == Some(NEWLINE) && next.is_some()),
            Anchor::End => next.is_none(),
            Anchor::LastLineEnd => next.is_none_or(|next| next == NEWLINE && self.unit(self.position + 1).is_none()),
            Anchor::LineEnd => next.is_none_or(|next| next == NEWLINE),
            Anchor::WordBoundary => previous.is_some_and(is_word) != next.is_some_and(is_word),
            Anchor::NotWordBoundary => previous.is_some_and(is_word) == next.is_some_and(is_word),
            Anchor::SearchStart => self.position == self.search_start,
        }
    }

    /// As in ECMAScript, a group that has not matched counts as empty.
    fn match_again(&mut self, group: u32, ignore_case: bool) -> bool {
        for earlier in self.get(group * GROUP_REGISTERS)..self.get(group * GROUP_REGISTERS + 1) {
            self.steps += 1;
            let wanted = self.unit(earlier);
            let found = self.unit(self.position);
            if found != wanted && !(ignore_case && found.map(other_case) == wanted) {
                return false;
            }
            self.position += 1;
        }
        true
    }
}
