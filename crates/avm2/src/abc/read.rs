//! Bytes to [`File`].

use super::{
    Body, Class, Constant, File, Handler, Malformed, Metadata, Method, Multiname, Namespace, Namespaces, Script, Trait,
    TraitKind, kind,
};

type Result<T> = std::result::Result<T, Malformed>;

pub(super) struct Reader<'a> {
    pub rest: &'a [u8],
}

impl<'a> Reader<'a> {
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..count).ok_or(Malformed::Corrupt)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.bytes(N)?.try_into().map_err(|_| Malformed::Corrupt)
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.rest.split_off_first().copied().ok_or(Malformed::Corrupt)
    }

    pub fn s24(&mut self) -> Result<i32> {
        let [low, middle, high] = self.array()?;
        Ok(i32::from_le_bytes([0, low, middle, high]) >> 8)
    }

    /// Seven bits a byte, in five bytes at most.
    pub fn u32(&mut self) -> Result<u32> {
        let mut value = 0;
        for shift in (0..32).step_by(7) {
            let byte = self.u8()?;
            value |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                break;
            }
        }
        Ok(value)
    }

    pub fn u30(&mut self) -> Result<u32> {
        Some(self.u32()?).filter(|value| value >> 30 == 0).ok_or(Malformed::Corrupt)
    }

    /// Every item takes a byte or more, so a false count cannot make a long list.
    fn repeat<T>(&mut self, count: u32, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        if count as usize > self.rest.len() {
            return Err(Malformed::Corrupt);
        }
        let mut items = Vec::with_capacity(count as usize);
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn list<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let count = self.u30()?;
        self.repeat(count, item)
    }

    fn pool<T>(&mut self, first: T, mut item: impl FnMut(&mut Self, u32) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![first];
        for index in 1..self.u30()? {
            items.push(item(self, index)?);
        }
        Ok(items)
    }

    fn string(&mut self) -> Result<Vec<u8>> {
        let length = self.u30()?;
        Ok(self.bytes(length as usize)?.to_vec())
    }

    fn namespace(&mut self, index: u32) -> Result<Namespace> {
        match self.u8()? {
            kind @ (kind::PRIVATE_NAMESPACE
            | kind::NAMESPACE
            | kind::PACKAGE_NAMESPACE..=kind::STATIC_PROTECTED_NAMESPACE) => Ok(Namespace { kind, uri: self.u30()? }),
            _ => Err(Malformed::PoolEntry(index)),
        }
    }

    fn multiname(&mut self, index: u32) -> Result<Multiname> {
        let kind = self.u8()?;
        let (namespaces, local) = match kind {
            0x07 | 0x0d => (Namespaces::One(self.u30()?), Some(self.u30()?)),
            0x0f | 0x10 => (Namespaces::Late, Some(self.u30()?)),
            0x11 | 0x12 => (Namespaces::Late, None),
            0x09 | 0x0e => {
                let local = self.u30()?;
                (Namespaces::Set(self.u30()?), Some(local))
            }
            0x1b | 0x1c => (Namespaces::Set(self.u30()?), None),
            0x1d => {
                let base = self.u30()?;
                return match self.list(Self::u30)?[..] {
                    [parameter] => Ok(Multiname::Applied { base, parameter }),
                    _ => Err(Malformed::Corrupt),
                };
            }
            _ => return Err(Malformed::PoolEntry(index)),
        };
        Ok(Multiname::Plain { namespaces, local, attribute: matches!(kind, 0x0d | 0x0e | 0x10 | 0x12 | 0x1c) })
    }

    fn method(&mut self) -> Result<Method> {
        let count = self.u30()?;
        let result = self.u30()?;
        let parameters = self.repeat(count, Self::u30)?;
        let name = self.u30()?;
        let flags = self.u8()?;
        let mut defaults = Vec::new();
        if flags & Method::HAS_DEFAULTS != 0 {
            defaults = self.list(|reader| Ok(Constant { index: reader.u30()?, kind: reader.u8()? }))?;
            if defaults.is_empty() || defaults.len() > parameters.len() {
                return Err(Malformed::Corrupt);
            }
        }
        if flags & Method::HAS_PARAMETER_NAMES != 0 {
            self.repeat(count, Self::u32)?;
        }
        Ok(Method { parameters, result, name, flags, defaults, body: None })
    }

    /// All keys come before all values, although the specification pairs them.
    fn metadata(&mut self) -> Result<Metadata> {
        let name = self.u30()?;
        let keys = self.list(Self::u30)?;
        let values = self.repeat(keys.len() as u32, Self::u30)?;
        Ok(Metadata { name, items: keys.into_iter().zip(values).collect() })
    }

    fn member(&mut self) -> Result<Trait> {
        const FINAL: u8 = 0x10;
        const OVERRIDE: u8 = 0x20;
        const HAS_METADATA: u8 = 0x40;
        let name = self.u30()?;
        let tag = self.u8()?;
        let slot = self.u30()?;
        let index = self.u30()?;
        let kind = match tag & 0xf {
            kind @ (0 | 6) => {
                let value = match self.u30()? {
                    0 => None,
                    index => Some(Constant { index, kind: self.u8()? }),
                };
                TraitKind::Slot { slot, holds: index, value, constant: kind == 6 }
            }
            1 => TraitKind::Method(index),
            2 => TraitKind::Getter(index),
            3 => TraitKind::Setter(index),
            4 => TraitKind::Class { slot, class: index },
            kind => return Err(Malformed::TraitKind(kind)),
        };
        let metadata = if tag & HAS_METADATA != 0 { self.list(Self::u30)? } else { Vec::new() };
        Ok(Trait { name, kind, is_final: tag & FINAL != 0, is_override: tag & OVERRIDE != 0, metadata })
    }

    fn instance(&mut self) -> Result<Class> {
        let name = self.u30()?;
        let base = self.u30()?;
        let flags = self.u8()?;
        let protected = if flags & Class::HAS_PROTECTED != 0 { Some(self.u30()?) } else { None };
        let interfaces = self.list(Self::u30)?;
        let constructor = self.u30()?;
        let traits = self.list(Self::member)?;
        Ok(Class { name, base, flags, protected, interfaces, constructor, traits, ..Class::default() })
    }

    fn handler(&mut self) -> Result<Handler> {
        Ok(Handler {
            from: self.u30()?,
            to: self.u30()?,
            target: self.u30()?,
            catches: self.u30()?,
            variable: self.u30()?,
        })
    }

    fn body(&mut self) -> Result<Body> {
        Ok(Body {
            max_stack: self.u30()?,
            locals: self.u30()?,
            initial_scope_depth: self.u30()?,
            max_scope_depth: self.u30()?,
            code: self.string()?,
            handlers: self.list(Self::handler)?,
            activation: self.list(Self::member)?,
        })
    }
}

impl File {
    /// Reads a file, in time and memory that are linear in its length.
    pub fn read(bytes: &[u8]) -> Result<File> {
        let mut reader = Reader { rest: bytes };
        let minor = u16::from_le_bytes(reader.array()?);
        let major = u16::from_le_bytes(reader.array()?);
        if !matches!(major, 46 | 47) {
            return Err(Malformed::Version(major, minor));
        }
        let any_name = Multiname::Plain { namespaces: Namespaces::One(0), local: Some(0), attribute: false };
        let mut file = File {
            ints: reader.pool(0, |reader, _| Ok(reader.u32()? as i32))?,
            uints: reader.pool(0, |reader, _| reader.u32())?,
            doubles: reader.pool(f64::NAN, |reader, _| reader.array().map(f64::from_le_bytes))?,
            strings: reader.pool(Vec::new(), |reader, _| reader.string())?,
            namespaces: reader.pool(Namespace::default(), Reader::namespace)?,
            namespace_sets: reader.pool(Vec::new(), |reader, _| reader.list(Reader::u30))?,
            multinames: reader.pool(any_name, Reader::multiname)?,
            methods: reader.list(Reader::method)?,
            metadata: reader.list(Reader::metadata)?,
            classes: reader.list(Reader::instance)?,
            scripts: Vec::new(),
        };
        for class in &mut file.classes {
            class.initializer = reader.u30()?;
            class.static_traits = reader.list(Reader::member)?;
        }
        file.scripts =
            reader.list(|reader| Ok(Script { initializer: reader.u30()?, traits: reader.list(Reader::member)? }))?;
        let count = file.methods.len() as u32;
        for _ in 0..reader.u30()? {
            let index = reader.u30()?;
            let method = file.methods.get_mut(index as usize);
            let method = method.ok_or(Malformed::BodyWithoutMethod { method: index, count })?;
            if method.body.replace(reader.body()?).is_some() {
                return Err(Malformed::DuplicateBody(index));
            }
        }
        Ok(file)
    }
}
