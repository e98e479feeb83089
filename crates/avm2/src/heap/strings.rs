//! The heap's strings.
//!
//! A string is a window on a buffer, which it owns or shares with an older string. Appending to a string that ends
//! where its buffer does grows the buffer and makes a longer window, so a loop of `text += more` takes linear time.

use std::hash::BuildHasher;

use acetate_script::{StrBuf, StrView};
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::Str;

/// Shorter strings are copied, which is as quick as sharing and keeps no buffer alive.
const SHORTEST_SHARED: usize = 48;
const NOT_INTERNED: Str = Str(u32::MAX);

struct Cell {
    /// Empty unless the cell is its own owner.
    buffer: StrBuf,
    owner: u32,
    start: u32,
    length: u32,
    /// The interned string with the same text, once it has been looked up.
    interned: Str,
}

impl Cell {
    const FREE: Cell = Cell { buffer: StrBuf::new(), owner: 0, start: 0, length: 0, interned: Str::EMPTY };
}

pub(crate) struct Strings {
    cells: Vec<Cell>,
    free: Vec<u32>,
    /// The cells in use, oldest first.
    pub(super) live: Vec<u32>,
    interned: HashTable<(Str, u64)>,
    /// The names and literals of code, which is never unloaded.
    pub(super) permanent: Vec<Str>,
}

/// What a string takes apart from its text.
pub(super) const CELL_BYTES: usize = size_of::<Cell>() + size_of::<u32>();

impl Strings {
    /// Holds the empty string, and after it each Latin-1 character.
    pub fn new() -> Strings {
        let mut cells = vec![Cell::FREE];
        cells.extend((0..256).map(|start| Cell { owner: 1, start, length: 1, interned: Str(start + 1), ..Cell::FREE }));
        cells[1].buffer = StrBuf::from_latin1((0..=u8::MAX).collect());
        Strings { cells, free: Vec::new(), live: Vec::new(), interned: HashTable::new(), permanent: Vec::new() }
    }

    /// The strings that are there from the start.
    #[inline]
    pub fn ready_made(text: StrView<'_>) -> Option<Str> {
        match text.len() {
            0 => Some(Str::EMPTY),
            1 => text.unit(0).filter(|&unit| unit < 256).map(|unit| Str(u32::from(unit) + 1)),
            _ => None,
        }
    }

    pub fn capacity(&self) -> usize {
        self.cells.len()
    }

    #[inline(always)]
    fn cell(&self, string: Str) -> &Cell {
        self.cells.get(string.0 as usize).unwrap_or(const { &Cell::FREE })
    }

    #[inline(always)]
    pub fn length(&self, string: Str) -> usize {
        self.cell(string).length as usize
    }

    #[inline]
    pub fn view(&self, string: Str) -> StrView<'_> {
        let cell = self.cell(string);
        let start = cell.start as usize;
        self.cell(Str(cell.owner)).buffer.view().slice(start..start + cell.length as usize)
    }

    #[inline(always)]
    pub fn unit(&self, string: Str, index: u32) -> Option<u16> {
        let cell = self.cell(string);
        (index < cell.length).then(|| self.cell(Str(cell.owner)).buffer.view().unit((cell.start + index) as usize))?
    }

    /// Whether two strings are equal, unless they are so long that comparing them has to be paid for.
    #[inline]
    pub fn quick_equal(&self, left: Str, right: Str) -> Option<bool> {
        const LONGEST_FREE: usize = 256;
        let length = self.length(left);
        if length != self.length(right) {
            return Some(false);
        }
        (length <= LONGEST_FREE).then(|| self.view(left) == self.view(right))
    }

    #[inline]
    fn insert(&mut self, cell: impl FnOnce(u32) -> Cell) -> Str {
        let index = self.free.pop().unwrap_or_else(|| {
            self.cells.push(Cell::FREE);
            self.cells.len() as u32 - 1
        });
        self.cells[index as usize] = cell(index);
        self.live.push(index);
        Str(index)
    }

    #[inline]
    pub(super) fn add(&mut self, buffer: StrBuf, debt: &mut usize) -> Str {
        if let Some(string) = Strings::ready_made(buffer.view()) {
            return string;
        }
        *debt += CELL_BYTES + buffer.heap_bytes();
        let length = buffer.len() as u32;
        self.insert(|owner| Cell { buffer, owner, start: 0, length, interned: NOT_INTERNED })
    }

    fn window(&mut self, owner: u32, start: usize, length: usize, debt: &mut usize) -> Str {
        *debt += CELL_BYTES;
        self.insert(|_| Cell {
            owner,
            start: start as u32,
            length: length as u32,
            interned: NOT_INTERNED,
            ..Cell::FREE
        })
    }

    #[inline]
    fn appends_in_place(&self, left: Str, right: Str) -> bool {
        let &Cell { owner, start, length, .. } = self.cell(left);
        length as usize >= SHORTEST_SHARED
            && self.cell(Str(owner)).buffer.len() == start as usize + length as usize
            && self.cell(right).owner != owner
    }

    /// The work of joining two strings.
    #[inline]
    pub fn units_to_copy(&self, left: Str, right: Str) -> usize {
        self.length(right) + if self.appends_in_place(left, right) { 0 } else { self.length(left) }
    }

    pub(super) fn concat(&mut self, left: Str, right: Str, debt: &mut usize) -> Str {
        let &Cell { owner, start, length, .. } = self.cell(left);
        let (start, length) = (start as usize, length as usize);
        if length == 0 || right == Str::EMPTY {
            return if length == 0 { right } else { left };
        }
        if !self.appends_in_place(left, right) {
            return self.add(StrBuf::concat(&[self.view(left), self.view(right)]), debt);
        }
        let mut buffer = std::mem::take(&mut self.cells[owner as usize].buffer);
        let before = buffer.heap_bytes();
        buffer.push_view(self.view(right));
        *debt += buffer.heap_bytes().saturating_sub(before);
        self.cells[owner as usize].buffer = buffer;
        self.window(owner, start, length + self.length(right), debt)
    }

    pub(super) fn slice(&mut self, string: Str, from: usize, to: usize, debt: &mut usize) -> Str {
        let part = self.view(string).slice(from..to);
        let &Cell { owner, start, length, .. } = self.cell(string);
        if let Some(ready) = Strings::ready_made(part) {
            ready
        } else if part.len() == length as usize {
            string
        } else if part.len() >= SHORTEST_SHARED.max(self.cell(Str(owner)).buffer.len() / 4) {
            self.window(owner, start as usize + from, part.len(), debt)
        } else {
            self.add(part.into(), debt)
        }
    }

    /// The interned string with this text, or else the hash under which to file one.
    fn find(&self, text: StrView<'_>) -> Result<Str, u64> {
        if let Some(string) = Strings::ready_made(text) {
            return Ok(string);
        }
        let hash = FxBuildHasher.hash_one(text);
        let found = self.interned.find(hash, |&(string, other)| other == hash && self.view(string) == text);
        found.map(|&(string, _)| string).ok_or(hash)
    }

    fn file(&mut self, string: Str, hash: u64) -> Str {
        self.interned.insert_unique(hash, (string, hash), |&(_, hash)| hash);
        self.cells[string.0 as usize].interned = string;
        string
    }

    /// The interned twin of a string, if that is known without a search.
    #[inline(always)]
    pub fn known_interned(&self, string: Str) -> Option<Str> {
        Some(self.cell(string).interned).filter(|&interned| interned != NOT_INTERNED)
    }

    /// The one handle that stands for all strings with the same text.
    #[inline]
    pub fn intern(&mut self, string: Str) -> Str {
        self.known_interned(string).unwrap_or_else(|| {
            let interned = self.find(self.view(string)).unwrap_or_else(|hash| self.file(string, hash));
            self.cells[string.0 as usize].interned = interned;
            interned
        })
    }

    pub(super) fn intern_text(&mut self, text: StrView<'_>, debt: &mut usize) -> Str {
        self.find(text).unwrap_or_else(|hash| {
            let string = self.add(text.into(), debt);
            self.file(string, hash)
        })
    }

    /// The strings that `string` keeps alive, and its own size.
    pub(super) fn holdings(&self, string: Str) -> ([Str; 2], usize) {
        let cell = self.cell(string);
        let interned = self.known_interned(string).unwrap_or(Str::EMPTY);
        ([Str(cell.owner), interned], CELL_BYTES + cell.buffer.heap_bytes())
    }

    pub(super) fn sweep(&mut self, is_marked: impl Fn(Str) -> bool) {
        self.interned.retain(|(string, _)| is_marked(*string));
        self.live.retain(|&index| {
            let keep = is_marked(Str(index));
            if !keep {
                self.cells[index as usize] = Cell::FREE;
                self.free.push(index);
            }
            keep
        });
    }
}
