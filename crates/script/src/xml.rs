//! XML as Flash reads it: forgiving, and without validation. The engines build their own trees.

/// What XML counts as white space.
pub const WHITESPACE: [char; 4] = [' ', '\t', '\r', '\n'];

const ENTITIES: [(&str, char); 6] =
    [("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\''), ("nbsp", '\u{a0}')];

/// One piece of a document. Entities are still in place: see [`unescape`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// `<name a="b">` or `<name/>`.
    Start {
        /// The name, with any prefix.
        name: &'a str,
        /// Names and values, in order.
        attributes: Vec<(&'a str, &'a str)>,
        /// Whether the tag closes itself.
        is_empty: bool,
    },
    /// The name in `</name>`.
    End(&'a str),
    /// What lies between tags.
    Text(&'a str),
    /// The inside of `<![CDATA[…]]>`.
    CharacterData(&'a str),
    /// The whole of `<?…?>`: a processing instruction, or the XML declaration.
    Instruction(&'a str),
    /// The whole of `<!DOCTYPE…>`.
    DocumentType(&'a str),
    /// The inside of `<!--…-->`.
    Comment(&'a str),
}

/// Why the rest of a document cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyntaxError {
    /// A CDATA section does not end.
    UnterminatedCharacterData,
    /// A processing instruction or the declaration does not end.
    UnterminatedInstruction,
    /// The document type does not end.
    UnterminatedDocumentType,
    /// A comment does not end.
    UnterminatedComment,
    /// An attribute's value lacks its closing quote.
    UnterminatedAttribute,
    /// Anything else that is wrong with a tag.
    MalformedElement,
}

/// The tokens of a document, up to and including the first error.
#[derive(Clone, Debug)]
pub struct Tokens<'a> {
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    /// Starts at the beginning of `document`.
    pub fn new(document: &'a str) -> Self {
        Self { rest: document }
    }

    fn token(&mut self) -> Result<Token<'a>, SyntaxError> {
        let start = self.rest;
        let consumed = |tokens: &Self| &start[..start.len() - tokens.rest.len()];
        if self.skip("<!--") {
            self.until("-->", SyntaxError::UnterminatedComment).map(Token::Comment)
        } else if self.skip("<![CDATA[") {
            self.until("]]>", SyntaxError::UnterminatedCharacterData).map(Token::CharacterData)
        } else if self.skip("<?") {
            self.until("?>", SyntaxError::UnterminatedInstruction)?;
            Ok(Token::Instruction(consumed(self)))
        } else if self.skip("<!DOCTYPE") {
            let has_subset = self.rest.matches(['[', '>']).next() == Some("[");
            self.until(if has_subset { "]>" } else { ">" }, SyntaxError::UnterminatedDocumentType)?;
            Ok(Token::DocumentType(consumed(self)))
        } else if self.skip("</") {
            let name = self.until(">", SyntaxError::MalformedElement)?;
            Ok(Token::End(name.trim_end_matches(WHITESPACE)))
        } else if self.skip("<") {
            self.start_tag()
        } else {
            Ok(Token::Text(self.take(self.rest.find('<').unwrap_or(self.rest.len()))))
        }
    }

    fn start_tag(&mut self) -> Result<Token<'a>, SyntaxError> {
        let name = self.name()?;
        let mut attributes = Vec::new();
        loop {
            self.skip_whitespace();
            let is_empty = self.skip("/>");
            if is_empty || self.skip(">") {
                return Ok(Token::Start { name, attributes, is_empty });
            }
            attributes.push(self.attribute()?);
        }
    }

    fn attribute(&mut self) -> Result<(&'a str, &'a str), SyntaxError> {
        let name = self.name()?;
        self.skip_whitespace();
        if !self.skip("=") {
            return Err(SyntaxError::MalformedElement);
        }
        self.skip_whitespace();
        let quote = ["\"", "'"].into_iter().find(|quote| self.skip(quote)).ok_or(SyntaxError::MalformedElement)?;
        Ok((name, self.until(quote, SyntaxError::UnterminatedAttribute)?))
    }

    fn name(&mut self) -> Result<&'a str, SyntaxError> {
        let ends_name = |character| WHITESPACE.contains(&character) || matches!(character, '>' | '/' | '=');
        let length = self.rest.find(ends_name).filter(|&length| length > 0);
        length.map(|length| self.take(length)).ok_or(SyntaxError::MalformedElement)
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// Passes `prefix` if it comes next. Flash takes keywords in either case.
    fn skip(&mut self, prefix: &str) -> bool {
        let is_next = self.rest.get(..prefix.len()).is_some_and(|next| next.eq_ignore_ascii_case(prefix));
        if is_next {
            self.take(prefix.len());
        }
        is_next
    }

    fn skip_whitespace(&mut self) {
        self.rest = self.rest.trim_start_matches(WHITESPACE);
    }

    /// Passes the next `end`, and gives what came before it.
    fn until(&mut self, end: &str, error: SyntaxError) -> Result<&'a str, SyntaxError> {
        let (inside, rest) = self.rest.split_once(end).ok_or(error)?;
        self.rest = rest;
        Ok(inside)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Result<Token<'a>, SyntaxError>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.rest.is_empty()).then(|| self.token().inspect_err(|_| self.rest = ""))
    }
}

/// Replaces the entities that Flash knows, and leaves the others as they are.
pub fn unescape(text: &str) -> String {
    let mut parts = text.split('&');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let entity = part.split_once(';').and_then(|(name, rest)| Some((entity_character(name)?, rest)));
        let (first, rest) = entity.unwrap_or(('&', part));
        plain.push(first);
        plain.push_str(rest);
    }
    plain
}

fn entity_character(name: &str) -> Option<char> {
    let Some(number) = name.strip_prefix('#') else {
        return ENTITIES.iter().find(|&&(known, _)| known == name).map(|&(_, character)| character);
    };
    let code = match number.strip_prefix('x') {
        Some(hex) => u32::from_str_radix(hex, 16),
        None => number.parse(),
    };
    char::from_u32(code.ok()?)
}

/// Writes each character that has a named entity as that.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match ENTITIES.iter().find(|&&(_, known)| known == character) {
            Some((name, _)) => escaped.extend(["&", name, ";"]),
            None => escaped.push(character),
        }
    }
    escaped
}
