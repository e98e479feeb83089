//! Reads a pattern into a tree. The syntax is that of PCRE 7, with ECMAScript's `\uFFFF` and `\v`.

use super::Flags;
use super::set::{Members, Named, Set, other_case};

/// Groups nest no deeper, which bounds all recursion over the tree.
const DEEPEST: u32 = 200;
/// PCRE's limit on the numbers in `{n,m}`.
const LARGEST_COUNT: u32 = 65535;
pub(super) const UNBOUNDED: u32 = u32::MAX;

/// What one character has to be.
#[derive(Clone, Copy)]
pub(super) enum Test {
    /// Either of two, which differ only for a letter whose case does not matter.
    Either(u32, u32),
    Any,
    NotNewline,
    Set(u32),
}

/// A place between characters.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Anchor {
    Start,
    LineStart,
    End,
    /// The end, or before a newline that is last.
    LastLineEnd,
    LineEnd,
    WordBoundary,
    NotWordBoundary,
    /// Where the search began.
    SearchStart,
}

#[derive(Clone, Copy)]
pub(super) struct Repeat {
    pub min: u32,
    pub max: u32,
    pub greedy: bool,
}

/// A group that the pattern refers to, which may come later.
pub(super) enum Reference {
    Number(u32),
    Name(String),
}

pub(super) enum Node {
    One(Test),
    Anchor(Anchor),
    Sequence(Vec<Node>),
    Alternatives(Vec<Node>),
    Capture(u32, Box<Node>),
    Repeat(Repeat, Box<Node>),
    /// Once it has matched, no other way is tried.
    Atomic(Box<Node>),
    Look {
        behind: bool,
        negated: bool,
        branches: Vec<Node>,
    },
    Backreference {
        group: Reference,
        ignore_case: bool,
    },
    /// Matches nothing, if the group has matched.
    IsSet(Reference),
    /// The condition, and what follows if it holds and if not.
    Conditional(Box<[Node; 3]>),
    Call(Reference),
}

pub(super) struct Tree {
    pub root: Node,
    pub sets: Vec<Set>,
    /// Not counting the whole match.
    pub groups: u32,
    pub names: Vec<(String, u32)>,
}

pub(super) fn parse(source: &[char], flags: Flags) -> Option<Tree> {
    let mut parser =
        Parser { rest: source, flags, is_quoting: false, depth: 0, sets: Vec::new(), groups: 0, names: Vec::new() };
    let root = Node::Alternatives(parser.branches()?);
    parser.rest.is_empty().then_some(Tree { root, sets: parser.sets, groups: parser.groups, names: parser.names })
}

/// A character or a set, between brackets.
enum Item {
    Code(u32),
    Named(Named),
}

struct Parser<'a> {
    rest: &'a [char],
    flags: Flags,
    /// Between `\Q` and `\E`.
    is_quoting: bool,
    depth: u32,
    sets: Vec<Set>,
    groups: u32,
    names: Vec<(String, u32)>,
}

impl Parser<'_> {
    fn peek(&self) -> Option<char> {
        self.rest.first().copied()
    }

    fn next(&mut self) -> Option<char> {
        self.rest.split_off_first().copied()
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest.iter().copied().take(text.len()).eq(text.chars());
        if found {
            self.rest = &self.rest[text.len()..];
        }
        found
    }

    fn expect(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    /// Reads something, or else reads nothing.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.rest;
        let result = read(self);
        if result.is_none() {
            self.rest = start;
        }
        result
    }

    fn number(&mut self, radix: u32, most_digits: usize) -> Option<u32> {
        let mut number = None;
        for _ in 0..most_digits {
            let Some(digit) = self.peek().and_then(|it| it.to_digit(radix)) else { break };
            number = Some(number.unwrap_or(0u32).saturating_mul(radix).saturating_add(digit));
            self.next();
        }
        number
    }

    fn decimal(&mut self) -> Option<u32> {
        self.number(10, usize::MAX)
    }

    fn name(&mut self, end: &str) -> Option<String> {
        let length = self.rest.iter().take_while(|it| it.is_ascii_alphanumeric() || **it == '_').count();
        let name = self.rest.split_off(..length)?.iter().collect();
        self.expect(end).filter(|()| length > 0).map(|()| name)
    }

    fn reference(&mut self, end: &str) -> Option<Reference> {
        let number = self.attempt(|parser| {
            let number = if parser.eat("-") {
                (parser.groups + 1).checked_sub(parser.decimal()?)?
            } else if parser.eat("+") {
                parser.groups.checked_add(parser.decimal()?)?
            } else {
                parser.decimal()?
            };
            parser.expect(end).map(|()| number)
        });
        number.map(Reference::Number).or_else(|| self.name(end).map(Reference::Name))
    }

    fn skip_past(&mut self, end: char) {
        while self.next().is_some_and(|it| it != end) {}
    }

    /// Skips comments, the marks of quotation, and under the `x` flag white space.
    fn skip_ignored(&mut self) {
        loop {
            if self.eat("\\E") {
                self.is_quoting = false;
            } else if self.is_quoting {
                return;
            } else if self.eat("\\Q") {
                self.is_quoting = true;
            } else if self.eat("(?#") {
                self.skip_past(')');
            } else if self.flags.extended && self.eat("#") {
                self.skip_past('\n');
            } else if self.flags.extended && self.peek().is_some_and(|it| it.is_ascii_whitespace()) {
                self.next();
            } else {
                return;
            }
        }
    }

    fn branches(&mut self) -> Option<Vec<Node>> {
        let mut branches = vec![self.sequence()?];
        while self.eat("|") {
            branches.push(self.sequence()?);
        }
        Some(branches)
    }

    fn sequence(&mut self) -> Option<Node> {
        let mut nodes = Vec::new();
        self.skip_ignored();
        while self.peek().is_some_and(|next| self.is_quoting || !matches!(next, '|' | ')')) {
            let atom = self.atom()?;
            self.skip_ignored();
            nodes.push(if self.is_quoting { atom } else { self.quantified(atom)? });
            self.skip_ignored();
        }
        Some(Node::Sequence(nodes))
    }

    fn counts(&mut self) -> Option<(u32, u32)> {
        self.attempt(|parser| match parser.next()? {
            '*' => Some((0, UNBOUNDED)),
            '+' => Some((1, UNBOUNDED)),
            '?' => Some((0, 1)),
            '{' => {
                let min = parser.decimal()?;
                let max = if parser.eat(",") { parser.decimal().unwrap_or(UNBOUNDED) } else { min };
                parser.expect("}").map(|()| (min, max))
            }
            _ => None,
        })
    }

    fn quantified(&mut self, atom: Node) -> Option<Node> {
        let Some((min, max)) = self.counts() else { return Some(atom) };
        if min > max.min(LARGEST_COUNT) || (LARGEST_COUNT + 1..UNBOUNDED).contains(&max) {
            return None;
        }
        let possessive = self.eat("+");
        let greedy = possessive || self.eat("?") == self.flags.ungreedy;
        let repeat = Node::Repeat(Repeat { min, max, greedy }, Box::new(atom));
        Some(if possessive { Node::Atomic(Box::new(repeat)) } else { repeat })
    }

    fn atom(&mut self) -> Option<Node> {
        if self.is_quoting {
            return self.next().map(|character| self.literal(character.into()));
        }
        if self.counts().is_some() {
            return None;
        }
        Some(match self.next()? {
            '.' => Node::One(if self.flags.dotall { Test::Any } else { Test::NotNewline }),
            '^' => Node::Anchor(if self.flags.multiline { Anchor::LineStart } else { Anchor::Start }),
            '$' => Node::Anchor(if self.flags.multiline { Anchor::LineEnd } else { Anchor::LastLineEnd }),
            '[' => self.bracket()?,
            '(' => self.group()?,
            '\\' => self.escape()?,
            character => self.literal(character.into()),
        })
    }

    fn literal(&self, code: u32) -> Node {
        Node::One(Test::Either(code, if self.flags.ignore_case { other_case(code) } else { code }))
    }

    fn set(&mut self, members: Members, negated: bool) -> Node {
        self.sets.push(Set::new(members, negated, self.flags.ignore_case));
        Node::One(Test::Set(self.sets.len() as u32 - 1))
    }

    fn backreference(&self, group: Reference) -> Node {
        Node::Backreference { group, ignore_case: self.flags.ignore_case }
    }

    /// After `(`.
    fn group(&mut self) -> Option<Node> {
        if !self.eat("?") {
            return self.capture(None);
        }
        for (mark, behind, negated) in
            [("=", false, false), ("!", false, true), ("<=", true, false), ("<!", true, true)]
        {
            if self.eat(mark) {
                return Some(Node::Look { behind, negated, branches: self.body(self.flags)? });
            }
        }
        for (mark, end) in [("P<", ">"), ("<", ">"), ("'", "'")] {
            if self.eat(mark) {
                let name = self.name(end)?;
                return self.capture(Some(name));
            }
        }
        if self.eat(">") {
            Some(Node::Atomic(Box::new(Node::Alternatives(self.body(self.flags)?))))
        } else if self.eat("P=") {
            self.reference(")").map(|group| self.backreference(group))
        } else if self.eat("R)") {
            Some(Node::Call(Reference::Number(0)))
        } else if self.eat("(") {
            self.conditional()
        } else if let Some(flags) = self.attempt(Self::changed_flags) {
            if self.eat(":") {
                return self.body(flags).map(Node::Alternatives);
            }
            self.flags = flags;
            self.expect(")").map(|()| Node::Sequence(Vec::new()))
        } else {
            let _ = self.eat("P>") || self.eat("&");
            self.reference(")").map(Node::Call)
        }
    }

    /// As in `(?i-s)`, up to the `)` or `:`.
    fn changed_flags(&mut self) -> Option<Flags> {
        let mut flags = self.flags;
        let mut on = true;
        while !matches!(self.peek()?, ')' | ':') {
            match self.next()? {
                '-' => on = false,
                'U' => flags.ungreedy = on,
                letter => *flags.by_letter(letter)? = on,
            }
        }
        Some(flags)
    }

    /// The branches up to and with the `)`.
    fn body(&mut self, flags: Flags) -> Option<Vec<Node>> {
        let outer = std::mem::replace(&mut self.flags, flags);
        let branches = self.nested(Self::branches)?;
        self.flags = outer;
        self.expect(")").map(|()| branches)
    }

    fn nested<T>(&mut self, read: fn(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let result = if self.depth > DEEPEST { None } else { read(self) };
        self.depth -= 1;
        result
    }

    fn capture(&mut self, name: Option<String>) -> Option<Node> {
        self.groups += 1;
        let group = self.groups;
        self.names.extend(name.map(|name| (name, group)));
        Some(Node::Capture(group, Box::new(Node::Alternatives(self.body(self.flags)?))))
    }

    /// After `(?(`.
    fn conditional(&mut self) -> Option<Node> {
        let condition = if self.peek()? == '?' {
            self.nested(Self::group).filter(|node| matches!(node, Node::Look { .. }))?
        } else {
            let end = if self.eat("<") { ">)" } else { ")" };
            Node::IsSet(self.reference(end)?)
        };
        let mut branches = self.body(self.flags)?.into_iter();
        let yes = branches.next()?;
        let no = branches.next().unwrap_or(Node::Sequence(Vec::new()));
        branches.next().is_none().then(|| Node::Conditional(Box::new([condition, yes, no])))
    }

    /// After a backslash that is outside brackets.
    fn escape(&mut self) -> Option<Node> {
        let anchor = self.attempt(|parser| match parser.next()? {
            'A' => Some(Anchor::Start),
            'z' => Some(Anchor::End),
            'Z' => Some(Anchor::LastLineEnd),
            'b' => Some(Anchor::WordBoundary),
            'B' => Some(Anchor::NotWordBoundary),
            'G' => Some(Anchor::SearchStart),
            _ => None,
        });
        if let Some(anchor) = anchor {
            return Some(Node::Anchor(anchor));
        }
        for (mark, end) in [("k<", ">"), ("k'", "'"), ("k{", "}"), ("g{", "}")] {
            if self.eat(mark) {
                return self.reference(end).map(|group| self.backreference(group));
            }
        }
        // A larger number than there are groups so far is an octal code, unless it has one digit.
        let group = self.attempt(|parser| {
            parser.peek().filter(|&digit| digit != '0')?;
            parser.decimal().filter(|&number| number < 10 || number <= parser.groups)
        });
        if let Some(group) = group {
            return Some(self.backreference(Reference::Number(group)));
        }
        Some(match self.escaped_item()? {
            Item::Code(code) => self.literal(code),
            Item::Named(named) => self.set(Members { ranges: Vec::new(), named: vec![named] }, false),
        })
    }

    /// After a backslash.
    fn escaped_item(&mut self) -> Option<Item> {
        if let Some(code) = self.number(8, 3) {
            return Some(Item::Code(code));
        }
        let letter = self.next()?;
        let code = match letter {
            'a' => 7,
            'b' => 8,
            't' => 9,
            'n' => 10,
            'v' => 11,
            'f' => 12,
            'r' => 13,
            'e' => 27,
            'c' => u32::from(self.next()?.to_ascii_uppercase()) ^ 0x40,
            'x' => self.attempt(Self::braced_code).or_else(|| self.number(16, 2)).unwrap_or(0),
            'u' => self.attempt(Self::surrogate_pair).or_else(|| self.attempt(Self::unit)).unwrap_or(letter.into()),
            _ => return Some(Named::escape(letter).map_or(Item::Code(letter.into()), Item::Named)),
        };
        Some(Item::Code(code))
    }

    fn braced_code(&mut self) -> Option<u32> {
        self.expect("{")?;
        self.number(16, 8).filter(|_| self.eat("}"))
    }

    fn unit(&mut self) -> Option<u32> {
        let before = self.rest.len();
        self.number(16, 4).filter(|_| before - self.rest.len() == 4)
    }

    fn surrogate_pair(&mut self) -> Option<u32> {
        let high = self.unit()?;
        self.expect("\\u")?;
        super::join_surrogates(high, self.unit()?)
    }

    /// After `[`.
    fn bracket(&mut self) -> Option<Node> {
        let negated = self.eat("^");
        let mut members = Members::default();
        // A `]` that comes first is a member, unless none follows: then it is ECMAScript's empty set.
        let mut is_first = self.peek() == Some(']') && self.rest[1..].contains(&']');
        while std::mem::take(&mut is_first) || !self.eat("]") {
            if self.eat("\\Q") {
                while !self.eat("\\E") {
                    let code = self.next()?.into();
                    members.ranges.push((code, code));
                }
                continue;
            }
            match self.item()? {
                Item::Named(named) => members.named.push(named),
                Item::Code(first) => {
                    let last = self.attempt(Self::range_end).unwrap_or(first);
                    members.ranges.push((first <= last).then_some((first, last))?);
                }
            }
        }
        Some(self.set(members, negated))
    }

    fn range_end(&mut self) -> Option<u32> {
        self.expect("-").filter(|()| self.peek() != Some(']'))?;
        match self.item()? {
            Item::Code(code) => Some(code),
            Item::Named(_) => None,
        }
    }

    fn item(&mut self) -> Option<Item> {
        let posix = self.attempt(|parser| {
            parser.expect("[:")?;
            let sign = if parser.eat("^") { "^" } else { "" };
            Named::posix(&format!("{sign}{}", parser.name(":]")?))
        });
        match posix {
            Some(named) => Some(Item::Named(named)),
            None if self.eat("\\") => self.escaped_item(),
            None => self.next().map(|character| Item::Code(character.into())),
        }
    }
}
