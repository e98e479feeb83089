//! Enough of `macro_rules!` to see the items that our own macros declare.
//!
//! Only a macro's first rule is tried, and a fragment of several tokens ends at `,`, `;` or `=>`.

use std::collections::HashMap;

use proc_macro2::{Group, TokenStream, TokenTree};

/// What each `$name` stood for.
type Bindings = HashMap<String, Binding>;

#[derive(Clone)]
enum Binding {
    Fragment(TokenStream),
    Repeated(Vec<Binding>),
}

/// A part of a rule's pattern or of its body.
enum Piece {
    Token(TokenTree),
    Group(Group, Vec<Piece>),
    Variable { name: String, kind: String },
    Repetition { pieces: Vec<Piece>, separator: Option<TokenTree> },
}

/// What a macro with these rules makes of `input`, if its first rule matches.
pub fn expand(rules: &TokenStream, input: &TokenStream) -> Option<TokenStream> {
    let mut groups = rules.clone().into_iter().filter_map(|token| match token {
        TokenTree::Group(group) => Some(group.stream()),
        _ => None,
    });
    let pattern = parse(groups.next()?, Side::Pattern);
    let body = parse(groups.next()?, Side::Body);
    let mut bindings = Bindings::new();
    match_whole(&pattern, input.clone(), &mut bindings)?;
    Some(transcribe(&body, &bindings))
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Pattern,
    Body,
}

fn is_one_of(token: &TokenTree, marks: &str) -> bool {
    matches!(token, TokenTree::Punct(mark) if marks.contains(mark.as_char()))
}

fn parse(stream: TokenStream, side: Side) -> Vec<Piece> {
    let mut tokens = stream.into_iter().peekable();
    let mut pieces = Vec::new();
    while let Some(token) = tokens.next() {
        pieces.push(match token {
            TokenTree::Group(group) => Piece::Group(group.clone(), parse(group.stream(), side)),
            token if !is_one_of(&token, "$") => Piece::Token(token),
            _ => match tokens.next().expect("something after a dollar sign") {
                TokenTree::Group(group) => {
                    let separator = tokens.next_if(|token| !is_one_of(token, "*+?"));
                    tokens.next();
                    Piece::Repetition { pieces: parse(group.stream(), side), separator }
                }
                name => {
                    let kind = if side == Side::Pattern { tokens.nth(1) } else { None };
                    Piece::Variable { name: name.to_string(), kind: kind.map(|it| it.to_string()).unwrap_or_default() }
                }
            },
        });
    }
    pieces
}

fn variables(pieces: &[Piece]) -> Vec<&String> {
    let mut names = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Token(_) => {}
            Piece::Variable { name, .. } => names.push(name),
            Piece::Group(_, pieces) | Piece::Repetition { pieces, .. } => names.extend(variables(pieces)),
        }
    }
    names
}

fn match_whole(pattern: &[Piece], input: TokenStream, bindings: &mut Bindings) -> Option<()> {
    match_start(pattern, &Vec::from_iter(input), bindings)?.is_empty().then_some(())
}

/// Returns the rest of the input.
fn match_start<'a>(pattern: &[Piece], mut input: &'a [TokenTree], bindings: &mut Bindings) -> Option<&'a [TokenTree]> {
    for piece in pattern {
        input = match piece {
            Piece::Token(token) => skip(token, input)?,
            Piece::Group(_, pieces) => {
                let (TokenTree::Group(group), rest) = input.split_first()? else { return None };
                match_whole(pieces, group.stream(), bindings)?;
                rest
            }
            Piece::Variable { name, kind } => {
                let length = match kind.as_str() {
                    "ident" | "literal" | "tt" | "block" => 1,
                    _ => (0..input.len()).take_while(|&index| !ends_fragment(&input[index..])).count(),
                };
                let (fragment, rest) = input.split_at_checked(length.max(1))?;
                bindings.insert(name.clone(), Binding::Fragment(fragment.iter().cloned().collect()));
                rest
            }
            Piece::Repetition { pieces, separator } => match_repetition(pieces, separator.as_ref(), input, bindings),
        };
    }
    Some(input)
}

fn ends_fragment(rest: &[TokenTree]) -> bool {
    is_one_of(&rest[0], ",;") || matches!(rest, [first, second, ..] if is_one_of(first, "=") && is_one_of(second, ">"))
}

fn skip<'a>(token: &TokenTree, input: &'a [TokenTree]) -> Option<&'a [TokenTree]> {
    let (first, rest) = input.split_first()?;
    (first.to_string() == token.to_string()).then_some(rest)
}

fn match_repetition<'a>(
    pattern: &[Piece],
    separator: Option<&TokenTree>,
    mut input: &'a [TokenTree],
    bindings: &mut Bindings,
) -> &'a [TokenTree] {
    let mut rounds = Vec::new();
    loop {
        let start = match separator {
            Some(separator) if !rounds.is_empty() => skip(separator, input),
            _ => Some(input),
        };
        let mut round = Bindings::new();
        let Some(rest) = start.and_then(|start| match_start(pattern, start, &mut round)) else { break };
        rounds.push(round);
        input = rest;
    }
    for name in variables(pattern) {
        bindings.insert(name.clone(), Binding::Repeated(rounds.iter().map(|round| round[name].clone()).collect()));
    }
    input
}

fn transcribe(body: &[Piece], bindings: &Bindings) -> TokenStream {
    let mut output = TokenStream::new();
    for piece in body {
        match piece {
            Piece::Token(token) => output.extend([token.clone()]),
            Piece::Group(group, pieces) => {
                output.extend([TokenTree::Group(Group::new(group.delimiter(), transcribe(pieces, bindings)))]);
            }
            Piece::Variable { name, .. } => match bindings.get(name) {
                Some(Binding::Fragment(fragment)) => output.extend(fragment.clone()),
                // `$crate`.
                _ => output.extend(name.parse::<TokenStream>()),
            },
            Piece::Repetition { pieces, separator } => {
                for (index, round) in rounds(pieces, bindings).iter().enumerate() {
                    if index > 0 {
                        output.extend(separator.clone());
                    }
                    output.extend(transcribe(pieces, round));
                }
            }
        }
    }
    output
}

/// The bindings for each time that a repetition is written out.
fn rounds(body: &[Piece], bindings: &Bindings) -> Vec<Bindings> {
    let mut rounds = Vec::new();
    for name in variables(body) {
        if let Some(Binding::Repeated(values)) = bindings.get(name) {
            rounds.resize(values.len(), bindings.clone());
            for (round, value) in rounds.iter_mut().zip(values) {
                round.insert(name.clone(), value.clone());
            }
        }
    }
    rounds
}
