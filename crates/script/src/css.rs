//! The CSS that `StyleSheet.parseCSS` takes: plain selectors, each with its declarations.

/// `selectors { declarations }`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// What the commas part, as written.
    pub selectors: Vec<String>,
    /// Names, in the camel case that scripts use, and their values.
    pub declarations: Vec<(String, String)>,
}

/// The rules of a style sheet. As in Flash, one mistake spoils them all.
pub fn parse(source: &str) -> Option<Vec<Rule>> {
    let source = without_comments(source);
    let mut rest = source.trim();
    let mut rules = Vec::new();
    while !rest.is_empty() {
        let (selectors, after_brace) = rest.split_once('{')?;
        let (body, after_rule) = after_brace.split_once('}')?;
        let declarations = body.split(';').filter(|text| !text.trim().is_empty());
        rules.push(Rule {
            selectors: selectors.split(',').map(selector).collect::<Option<_>>()?,
            declarations: declarations.map(declaration).collect::<Option<_>>()?,
        });
        rest = after_rule;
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

/// The value of `#rrggbb`, the only way that Flash takes a colour.
pub fn color(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6)?;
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

/// Flash keeps the spaces after a value.
fn declaration(text: &str) -> Option<(String, String)> {
    let (name, value) = text.split_once(':')?;
    Some((camel_case(name.trim()), value.trim_start().to_owned()))
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('-');
    let mut joined = words.next().unwrap_or_default().to_owned();
    for word in words {
        let mut letters = word.chars();
        joined.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        joined.extend(letters);
    }
    joined
}
