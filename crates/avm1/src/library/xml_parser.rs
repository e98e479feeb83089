//! XML as Flash reads it: forgiving, without validation, and with its own codes for faults.

/// One piece of a document.
pub enum Token<'a> {
    Start { name: &'a str, attributes: Vec<(&'a str, String)>, is_empty: bool },
    End(&'a str),
    Text(&'a str),
    CharacterData(&'a str),
    Declaration(&'a str),
    DocumentType(&'a str),
    Comment,
}

/// The values of `XML.status`.
#[derive(Clone, Copy)]
pub enum Fault {
    OpenCharacterData = -2,
    OpenDeclaration = -3,
    OpenDocumentType = -4,
    OpenComment = -5,
    MalformedElement = -6,
    OpenAttribute = -8,
    MissingEndTag = -9,
    StrayEndTag = -10,
}

pub const SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

/// Takes the first token off `rest`.
pub fn next_token<'a>(rest: &mut &'a str) -> Result<Token<'a>, Fault> {
    let text = *rest;
    let starts = |prefix: &str| text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
    let mut through = |start: usize, end: &str, fault| {
        let (inside, after) = text[start..].split_once(end).ok_or(fault)?;
        *rest = after;
        Ok((inside, &text[..text.len() - after.len()]))
    };
    if starts("<!--") {
        through(4, "-->", Fault::OpenComment).map(|_| Token::Comment)
    } else if starts("<![CDATA[") {
        through(9, "]]>", Fault::OpenCharacterData).map(|(inside, _)| Token::CharacterData(inside))
    } else if starts("<?") {
        through(2, "?>", Fault::OpenDeclaration).map(|(_, whole)| Token::Declaration(whole))
    } else if starts("<!DOCTYPE") {
        let has_subset = text.find(['[', '>']).is_some_and(|at| text[at..].starts_with('['));
        through(2, if has_subset { "]>" } else { ">" }, Fault::OpenDocumentType)
            .map(|(_, whole)| Token::DocumentType(whole))
    } else if starts("</") {
        through(2, ">", Fault::MalformedElement).map(|(name, _)| Token::End(name.trim_end_matches(SPACE)))
    } else if starts("<") {
        start_tag(rest)
    } else {
        let content;
        (content, *rest) = text.split_at(text.find('<').unwrap_or(text.len()));
        Ok(Token::Text(content))
    }
}

fn start_tag<'a>(rest: &mut &'a str) -> Result<Token<'a>, Fault> {
    let word = |text: &'a str| {
        let length = text.find(|c| SPACE.contains(&c) || matches!(c, '>' | '/' | '=')).filter(|&length| length > 0);
        length.map(|length| text.split_at(length)).ok_or(Fault::MalformedElement)
    };
    let ((name, mut text), mut attributes) = (word(&rest[1..])?, Vec::new());
    loop {
        text = text.trim_start_matches(SPACE);
        if let Some(after) = text.strip_prefix('>').or_else(|| text.strip_prefix("/>")) {
            *rest = after;
            return Ok(Token::Start { name, attributes, is_empty: text.starts_with('/') });
        }
        let (attribute, after) = word(text)?;
        let value =
            after.trim_start_matches(SPACE).strip_prefix('=').ok_or(Fault::MalformedElement)?.trim_start_matches(SPACE);
        let quote = value.chars().next().filter(|c| matches!(c, '"' | '\'')).ok_or(Fault::MalformedElement)?;
        let (value, after) = value[1..].split_once(quote).ok_or(Fault::OpenAttribute)?;
        attributes.push((attribute, unescape(value)));
        text = after;
    }
}

const ENTITIES: [(&str, char); 6] =
    [("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\''), ("nbsp", '\u{a0}')];

/// Replaces the entities that Flash knows, and leaves the others as they are.
pub fn unescape(text: &str) -> String {
    let character = |name: &str| match name.strip_prefix('#') {
        Some(code) => {
            let code = code.strip_prefix('x').map_or_else(|| code.parse(), |hex| u32::from_str_radix(hex, 16));
            char::from_u32(code.ok()?)
        }
        None => ENTITIES.iter().find(|entity| entity.0 == name).map(|entity| entity.1),
    };
    let mut parts = text.split('&');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (first, rest) =
            part.split_once(';').and_then(|(name, rest)| Some((character(name)?, rest))).unwrap_or(('&', part));
        plain.push(first);
        plain.push_str(rest);
    }
    plain
}

pub fn escape(text: &str) -> String {
    text.chars().fold(String::new(), |mut escaped, c| {
        match ENTITIES.iter().find(|entity| entity.1 == c) {
            Some((name, _)) => escaped.extend(["&", name, ";"]),
            None => escaped.push(c),
        }
        escaped
    })
}
