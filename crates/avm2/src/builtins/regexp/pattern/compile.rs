//! Turns a pattern's tree into instructions.

use rustc_hash::FxHashMap;

use super::Pattern;
use super::set::{Bitmap, Set};
use super::syntax::{Anchor, Node, Reference, Repeat, Test, Tree};

/// The matcher's registers start with three for each group: its start, its end, and where it was last entered.
pub(super) const GROUP_REGISTERS: u32 = 3;

#[derive(Clone, Copy)]
pub(super) enum Op {
    One(Test),
    /// A repeat of one character, which needs a single choice point however long it gets.
    Run(Test, Repeat),
    Anchor(Anchor),
    /// Goes on, and on failure tries this other place.
    Fork(u32),
    Jump(u32),
    Open(u32),
    Close(u32),
    /// Clears a loop's count, which is in this register. The next has where its latest turn began.
    StartLoop(u32),
    /// Decides between another turn and the exit.
    Loop {
        counter: u32,
        repeat: Repeat,
        exit: u32,
    },
    StartTurn(u32),
    /// Counts the turn, and goes back unless it matched nothing.
    EndTurn {
        counter: u32,
        head: u32,
    },
    /// Notes the number of choice points in this register, and the position in the next.
    Mark(u32),
    /// Drops the choice points made since the mark.
    Cut(u32),
    /// Goes back to the position of the mark.
    Rewind(u32),
    /// Goes back so many characters.
    Back(u32),
    Backreference {
        group: u32,
        ignore_case: bool,
    },
    IsSet(u32),
    Call(u32),
    Fail,
    Match,
}

pub(super) fn compile(tree: Tree) -> Option<Pattern> {
    let Tree { root, sets, groups, names } = tree;
    let mut compiler = Compiler {
        ops: Vec::new(),
        registers: (groups + 1) * GROUP_REGISTERS,
        entries: vec![0; groups as usize + 1],
        names: names.iter().map(|(name, group)| (name.as_str(), *group)).collect(),
    };
    compiler.capture(0, &root)?;
    compiler.ops.push(Op::Match);
    let mut first = Bitmap::default();
    let may_be_empty = add_first_characters(&root, &sets, &mut first);
    let Compiler { ops, registers, entries, .. } = compiler;
    let is_anchored = matches!(ops[1], Op::Anchor(Anchor::Start | Anchor::SearchStart));
    Some(Pattern { ops, sets, registers, entries, names, first: (!may_be_empty).then_some(first), is_anchored })
}

struct Compiler<'a> {
    ops: Vec<Op>,
    registers: u32,
    entries: Vec<u32>,
    names: FxHashMap<&'a str, u32>,
}

impl Compiler<'_> {
    fn here(&self) -> u32 {
        self.ops.len() as u32
    }

    fn emit(&mut self, op: Op) -> u32 {
        self.ops.push(op);
        self.here() - 1
    }

    /// Makes an earlier instruction lead here.
    fn land(&mut self, from: u32) {
        let here = self.here();
        if let Op::Fork(target) | Op::Jump(target) | Op::Loop { exit: target, .. } = &mut self.ops[from as usize] {
            *target = here;
        }
    }

    fn register_pair(&mut self) -> u32 {
        self.registers += 2;
        self.registers - 2
    }

    fn mark(&mut self) -> u32 {
        let mark = self.register_pair();
        self.ops.push(Op::Mark(mark));
        mark
    }

    fn group(&self, reference: &Reference) -> Option<u32> {
        match reference {
            Reference::Number(group) => Some(*group).filter(|&group| (group as usize) < self.entries.len()),
            Reference::Name(name) => self.names.get(name.as_str()).copied(),
        }
    }

    fn node(&mut self, node: &Node) -> Option<()> {
        match node {
            Node::One(test) => self.ops.push(Op::One(*test)),
            Node::Anchor(anchor) => self.ops.push(Op::Anchor(*anchor)),
            Node::Sequence(nodes) => nodes.iter().try_for_each(|node| self.node(node))?,
            Node::Alternatives(branches) => self.alternatives(branches, false)?,
            Node::Capture(group, body) => self.capture(*group, body)?,
            Node::Repeat(repeat, body) => self.repeat(*repeat, body)?,
            Node::Atomic(body) => {
                let mark = self.mark();
                self.node(body)?;
                self.ops.push(Op::Cut(mark));
            }
            Node::Look { behind, negated: false, branches } => {
                let mark = self.mark();
                self.alternatives(branches, *behind)?;
                self.ops.extend([Op::Cut(mark), Op::Rewind(mark)]);
            }
            Node::Look { behind, negated: true, branches } => {
                let mark = self.mark();
                let absent = self.emit(Op::Fork(0));
                self.alternatives(branches, *behind)?;
                self.ops.extend([Op::Cut(mark), Op::Fail]);
                self.land(absent);
            }
            Node::Backreference { group, ignore_case } => {
                self.ops.push(Op::Backreference { group: self.group(group)?, ignore_case: *ignore_case });
            }
            Node::IsSet(group) => self.ops.push(Op::IsSet(self.group(group)?)),
            Node::Conditional(parts) => self.conditional(parts)?,
            Node::Call(group) => self.ops.push(Op::Call(self.group(group)?)),
        }
        Some(())
    }

    fn capture(&mut self, group: u32, body: &Node) -> Option<()> {
        self.entries[group as usize] = self.emit(Op::Open(group));
        self.node(body)?;
        self.ops.push(Op::Close(group));
        Some(())
    }

    /// To look behind, each branch steps back by its own width, which has to be fixed.
    fn alternatives(&mut self, branches: &[Node], behind: bool) -> Option<()> {
        let mut jumps = Vec::new();
        for (index, branch) in branches.iter().enumerate() {
            let fork = (index + 1 < branches.len()).then(|| self.emit(Op::Fork(0)));
            if behind {
                self.ops.push(Op::Back(width(branch)?));
            }
            self.node(branch)?;
            if let Some(fork) = fork {
                jumps.push(self.emit(Op::Jump(0)));
                self.land(fork);
            }
        }
        for jump in jumps {
            self.land(jump);
        }
        Some(())
    }

    fn repeat(&mut self, repeat: Repeat, body: &Node) -> Option<()> {
        if let Node::One(test) = body {
            self.ops.push(Op::Run(*test, repeat));
            return Some(());
        }
        let counter = self.register_pair();
        self.ops.push(Op::StartLoop(counter));
        let head = self.emit(Op::Loop { counter, repeat, exit: 0 });
        self.ops.push(Op::StartTurn(counter));
        self.node(body)?;
        self.ops.push(Op::EndTurn { counter, head });
        self.land(head);
        Some(())
    }

    fn conditional(&mut self, [condition, yes, no]: &[Node; 3]) -> Option<()> {
        let mark = self.mark();
        let otherwise = self.emit(Op::Fork(0));
        self.node(condition)?;
        self.ops.push(Op::Cut(mark));
        self.node(yes)?;
        let done = self.emit(Op::Jump(0));
        self.land(otherwise);
        self.node(no)?;
        self.land(done);
        Some(())
    }
}

/// How many characters a node matches, if always the same.
fn width(node: &Node) -> Option<u32> {
    match node {
        Node::One(_) => Some(1),
        Node::Anchor(_) | Node::Look { .. } | Node::IsSet(_) => Some(0),
        Node::Sequence(nodes) => nodes.iter().try_fold(0u32, |sum, node| sum.checked_add(width(node)?)),
        Node::Alternatives(branches) => branches.iter().map(width).reduce(|a, b| a.filter(|_| a == b))?,
        Node::Capture(_, body) | Node::Atomic(body) => width(body),
        Node::Repeat(repeat, body) if repeat.min == repeat.max => width(body)?.checked_mul(repeat.min),
        Node::Repeat(..) | Node::Backreference { .. } | Node::Conditional(_) | Node::Call(_) => None,
    }
}

/// Adds the Latin-1 characters that a match of the node may start with, and tells whether it may be empty.
fn add_first_characters(node: &Node, sets: &[Set], first: &mut Bitmap) -> bool {
    match node {
        Node::One(test) => {
            match *test {
                Test::Either(one, other) => {
                    for code in [one, other].into_iter().flat_map(u8::try_from) {
                        first.insert(code);
                    }
                }
                Test::Any | Test::NotNewline => first.add(Bitmap::ALL),
                Test::Set(set) => first.add(sets[set as usize].latin1),
            }
            false
        }
        Node::Anchor(_) | Node::Look { .. } | Node::IsSet(_) => true,
        Node::Sequence(nodes) => nodes.iter().all(|node| add_first_characters(node, sets, first)),
        Node::Alternatives(branches) => branches.iter().filter(|it| add_first_characters(it, sets, first)).count() > 0,
        Node::Capture(_, body) | Node::Atomic(body) => add_first_characters(body, sets, first),
        Node::Repeat(repeat, body) => add_first_characters(body, sets, first) || repeat.min == 0,
        Node::Backreference { .. } | Node::Conditional(_) | Node::Call(_) => {
            first.add(Bitmap::ALL);
            true
        }
    }
}
