//! The targets for what ActionScript 3's classes parse. They run on a bare machine.

use std::sync::{Arc, LazyLock};

use acetate_author::Swf;
use acetate_avm2::builtins::amf::Encoding;
use acetate_avm2::{Domain, Error, Result, Value, Vm};
use acetate_player::{Budget, Core, Settings};
use acetate_swf::{Library, LoadOptions};
use anyhow::anyhow;

fn machine() -> Vm {
    static EMPTY: LazyLock<Arc<Library>> = LazyLock::new(|| {
        let movie = Swf::new(20, 10.0, 10.0).finish();
        Arc::new(Library::load(movie, &LoadOptions::default()).expect("an empty movie"))
    });
    let mut core = Core::new(EMPTY.clone(), Box::new(()), &Settings::default());
    core.limits = super::limits();
    core.budget = Budget::new(&core.limits);
    Vm::new(core)
}

fn on_machine(work: impl FnOnce(&mut Vm) -> Result<()>) -> anyhow::Result<()> {
    work(&mut machine()).map_err(|error| anyhow!("{error:?}"))
}

fn construct(vm: &mut Vm, class: &str, arguments: &[Value]) -> Result<Value> {
    let class = vm.definition(Domain::SYSTEM, class)?;
    vm.construct(class, arguments)
}

/// Goes on after an exception, but not after a limit.
fn attempt(result: Result<Value>) -> Result<Option<Value>> {
    match result {
        Err(Error::Thrown(_)) => Ok(None),
        other => other.map(Some),
    }
}

fn encode(vm: &mut Vm, value: Value, encoding: Encoding) -> Result<Vec<u8>> {
    let array = vm.new_byte_array(Vec::new())?;
    vm.write_amf(array, value, encoding)?;
    Ok(vm.bytes(array).map(|bytes| bytes.data.clone()).unwrap_or_default())
}

/// The first byte chooses the version. What is read is written in both, and as JSON.
pub fn amf(data: &[u8]) -> anyhow::Result<()> {
    let Some((version, message)) = data.split_first() else { return Ok(()) };
    on_machine(|vm| {
        let register = vm.definition(Domain::SYSTEM, "flash.net.registerClassAlias")?;
        for (alias, class) in
            [("a", "Array"), ("b", "flash.utils.ByteArray"), ("d", "flash.xml.XMLDocument"), ("x", "XML")]
        {
            let arguments = [vm.string(alias), vm.definition(Domain::SYSTEM, class)?];
            vm.call(register, Value::NULL, &arguments)?;
        }
        let array = vm.new_byte_array(message.to_vec())?;
        let value = vm.read_amf(array, if version & 1 == 0 { Encoding::Amf0 } else { Encoding::Amf3 })?;
        encode(vm, value, Encoding::Amf3)?;
        encode(vm, value, Encoding::Amf0)?;
        attempt(call_json(vm, "stringify", value)).map(drop)
    })
}

pub fn messages() -> Vec<Vec<u8>> {
    let vm = &mut machine();
    let sample = |vm: &mut Vm| -> Result<Value> {
        let (json, markup) = (vm.string(JSON_SEED), vm.string("<a b='c'>d</a>"));
        let tree = call_json(vm, "parse", json)?;
        let mut items = vec![tree, tree, vm.new_date(1e12).into(), vm.new_byte_array(vec![1, 2, 3])?.into()];
        for class in ["XML", "flash.xml.XMLDocument", "flash.utils.Dictionary"] {
            items.push(construct(vm, class, &[markup])?);
        }
        vm.set(items[6], "key", tree)?;
        for element in [acetate_avm2::Class::INT, acetate_avm2::Class::NUMBER, acetate_avm2::Class::OBJECT] {
            items.push(vm.new_vector(element, vec![1.into(), 2.5.into()])?.into());
        }
        Ok(vm.new_array(items).into())
    };
    let value = sample(vm).expect("a sample");
    let message = |encoding| [vec![encoding as u8], encode(vm, value, encoding).expect("a message")].concat();
    [Encoding::Amf3, Encoding::Amf0].map(message).into()
}

pub const JSON_SEED: &str = r#"{"a": [1, -2.5e3, true, null, {}], "b\u00e9\n": {"0": "x", "c": [[], false]}}"#;

fn call_json(vm: &mut Vm, method: &str, argument: Value) -> Result<Value> {
    let json = vm.definition(Domain::SYSTEM, "JSON")?;
    vm.call_named(json, method, &[argument])
}

pub fn json(data: &[u8]) -> anyhow::Result<()> {
    on_machine(|vm| {
        let text = vm.string(&*String::from_utf8_lossy(data));
        let value = call_json(vm, "parse", text)?;
        call_json(vm, "stringify", value).map(drop)
    })
}

/// The methods of `XML`, `XMLList` and `XMLNode`, with how many arguments each takes.
#[rustfmt::skip]
const XML_METHODS: &[(&str, usize)] = &[
    ("children", 0), ("descendants", 0), ("attributes", 0), ("parent", 0), ("copy", 0), ("normalize", 0), ("text", 0),
    ("toXMLString", 0), ("toString", 0), ("name", 0), ("namespace", 0), ("inScopeNamespaces", 0), ("childIndex", 0),
    ("namespaceDeclarations", 0), ("child", 1), ("attribute", 1), ("contains", 1), ("appendChild", 1),
    ("prependChild", 1), ("setChildren", 1), ("setName", 1), ("setLocalName", 1), ("setNamespace", 1),
    ("addNamespace", 1), ("removeNamespace", 1), ("insertChildAfter", 2), ("insertChildBefore", 2), ("replace", 2),
    ("removeNode", 0), ("cloneNode", 1), ("insertBefore", 2), ("getPrefixForNamespace", 1),
];

const XML_PROPERTIES: &[&str] =
    &["*", "@*", "a", "b", "@c", "0", "1", "7", "firstChild", "nextSibling", "parentNode", "childNodes"];

/// Markup, a zero byte, and then four bytes for each step. A step's result can take part in later ones.
pub fn e4x(data: &[u8]) -> anyhow::Result<()> {
    let (markup, steps) = data.split_at(data.iter().position(|&byte| byte == 0).unwrap_or(data.len()));
    on_machine(|vm| {
        let markup = vm.string(&*String::from_utf8_lossy(markup));
        let mut values = Vec::new();
        for class in ["XML", "XMLList", "flash.xml.XMLDocument"] {
            values.extend(attempt(construct(vm, class, &[markup]))?);
        }
        values.extend([vm.string("b"), Value::NULL, 1.into()]);
        for &[action, this, first, second] in steps.get(1..).unwrap_or_default().as_chunks().0 {
            let [this, one, other] = [this, first, second].map(|index| values[usize::from(index) % values.len()]);
            let property = XML_PROPERTIES[usize::from(first) % XML_PROPERTIES.len()];
            let result = match (XML_METHODS.get(usize::from(action % 48)), action % 4) {
                (Some(&(method, count)), _) => vm.call_named(this, method, &[one, other][..count]),
                (None, 0) => vm.get(this, property),
                (None, 1) => {
                    let name = vm.public_name(property);
                    vm.delete_property(this, name).map(Value::from)
                }
                (None, _) => vm.set(this, property, other).map(Value::from),
            };
            values.extend(attempt(result)?.filter(|value| value.as_object().is_some()));
        }
        values.into_iter().try_for_each(|value| attempt(vm.to_string(value).map(Value::from)).map(drop))
    })
}

pub fn documents() -> Vec<Vec<u8>> {
    let markup =
        "<?xml version='1.0'?><r xmlns:p='u' c='&amp;'><a p:c=\"1\">t<![CDATA[<]]></a><!--n--><p:b/><b><?i j?></b></r>";
    let steps = |seed: u8| (0..48).map(move |index: u8| index.wrapping_mul(index ^ seed).wrapping_add(seed) / 3);
    (0..16).map(|seed| markup.bytes().chain([0]).chain(steps(seed)).collect()).collect()
}

/// A line each for the pattern, its flags and a replacement, and then the text.
pub fn pattern(data: &[u8]) -> anyhow::Result<()> {
    let data = String::from_utf8_lossy(data);
    let mut lines = data.splitn(4, '\n');
    on_machine(|vm| {
        let [source, flags, replacement, text] = [(); 4].map(|()| vm.string(lines.next().unwrap_or_default()));
        let pattern = construct(vm, "RegExp", &[source, flags])?;
        vm.call_named(pattern, "exec", &[text])?;
        vm.call_named(text, "match", &[pattern])?;
        vm.call_named(text, "split", &[pattern])?;
        vm.call_named(text, "replace", &[pattern, replacement]).map(drop)
    })
}

pub fn patterns() -> Vec<Vec<u8>> {
    let sources = [
        r"(?P<word>\w+)\s*?(?P=word)|[^a-f\d]{2,4}$",
        r"(?<!x|yz)(?=(a))\1(?>b+)*+(?i:C)\b",
        r"^(\((?:[^()]|(?1))*\))(?(1)\Q.\E|\x{e9})",
        r"(?x) [[:alpha:]\u00e9-]+ # note",
    ];
    sources.map(|source| format!("{source}\ngim\n$1$&$`$'$$\nab ab (a(b)). abbc \u{e9}\u{1f600}\nend").into()).into()
}
