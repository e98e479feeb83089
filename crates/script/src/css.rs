//! The CSS that `StyleSheet.parseCSS` takes: plain selectors, each with its declarations.

/// `selectors { declarations }`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// What the commas part, as written.
    pub selectors: Vec<String>,
    /// Names, in the camel case that scripts use, and their values.
    pub declarations: Vec<(String, String)>,
}

/// How the text of a style becomes a property of a text format.
#[derive(Clone, Copy, Debug)]
pub enum Reading {
    /// It is passed on.
    AsGiven,
    /// By [`color`].
    Color,
    /// By [`font_list`].
    Fonts,
    /// As `parseInt` reads it.
    Integer,
    /// The same, if that is above 0.
    PositiveInteger,
    /// As `parseFloat` reads it.
    Decimal,
    /// True for `true`, and for any number but 0.
    Truth,
    /// By one of two words.
    Switch {
        /// The one for true.
        on: &'static str,
        /// The one for false.
        off: &'static str,
    },
}

/// Each style that Flash knows, the property of `TextFormat` that it sets, and how its text is read.
pub const STYLES: [(&str, &str, Reading); 14] = [
    ("color", "color", Reading::Color),
    ("display", "display", Reading::AsGiven),
    ("fontFamily", "font", Reading::Fonts),
    ("fontSize", "size", Reading::PositiveInteger),
    ("fontStyle", "italic", Reading::Switch { on: "italic", off: "normal" }),
    ("fontWeight", "bold", Reading::Switch { on: "bold", off: "normal" }),
    ("kerning", "kerning", Reading::Truth),
    ("leading", "leading", Reading::Integer),
    ("letterSpacing", "letterSpacing", Reading::Decimal),
    ("marginLeft", "leftMargin", Reading::Integer),
    ("marginRight", "rightMargin", Reading::Integer),
    ("textAlign", "align", Reading::AsGiven),
    ("textDecoration", "underline", Reading::Switch { on: "underline", off: "none" }),
    ("textIndent", "indent", Reading::Integer),
];

/// The rules of a style sheet. As in Flash, one mistake spoils them all.
pub fn parse(source: &str) -> Option<Vec<Rule>> {
    let source = without_comments(source);
    let mut rest = source.as_str();
    let mut rules = Vec::new();
    while !rest.trim_start().is_empty() {
        let (selectors, mut body) = rest.split_once('{')?;
        let selectors = selectors.split(',').map(selector).collect::<Option<_>>()?;
        let mut declarations = Vec::new();
        // The last block need not be closed.
        while !body.trim_start().is_empty() && !body.trim_start().starts_with('}') {
            declarations.push(declaration(&mut body)?);
        }
        rules.push(Rule { selectors, declarations });
        rest = body.trim_start().strip_prefix('}').unwrap_or_default();
    }
    Some(rules)
}

/// A `font-family` as a text format's font: the generic families become Flash's device fonts.
pub fn font_list(families: &str) -> String {
    let fonts = families.split(',').map(|family| match family.trim_start() {
        "mono" => "_typewriter",
        "sans-serif" => "_sans",
        "serif" => "_serif",
        family => family,
    });
    fonts.filter(|font| !font.is_empty()).collect::<Vec<_>>().join(",")
}

/// The value of up to six hexadecimal digits after a `#`, the only way that Flash takes a colour.
pub fn color(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() <= 6)?;
    u32::from_str_radix(digits, 16).ok()
}

fn without_comments(source: &str) -> String {
    let mut pieces = source.split("/*");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    plain.extend(pieces.filter_map(|piece| piece.split_once("*/")).map(|(_, after)| after));
    plain
}

/// Flash has no descendant selectors.
fn selector(text: &str) -> Option<String> {
    let name = text.trim();
    (!name.contains(char::is_whitespace)).then(|| name.to_owned())
}

/// Takes one off the front of `body`. A name is whatever comes before a colon, and keeps its spaces, as a value does.
fn declaration(body: &mut &str) -> Option<(String, String)> {
    let (name, rest) = body.trim_start().split_once(':')?;
    if name.trim_end().contains(char::is_whitespace) {
        return None;
    }
    let rest = rest.trim_start();
    let (value, after) = rest.split_at(rest.find([';', '}'])?);
    let first_line = value.split(['\r', '\n']).next().unwrap_or_default();
    *body = after.strip_prefix(';').unwrap_or(after);
    Some((camel_case(name), if after.starts_with('}') { first_line } else { value }.to_owned()))
}

fn camel_case(name: &str) -> String {
    let mut letters = name.chars();
    std::iter::from_fn(|| match letters.next()? {
        '-' => letters.next().map(|letter| letter.to_ascii_uppercase()),
        letter => Some(letter),
    })
    .collect()
}
