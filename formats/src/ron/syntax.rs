//! The shape of RON text, one level at a time, with every space and comment kept.
//!
//! It is only given text that the parser has accepted, so it reports nothing.

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Space,
    Comment,
    Open,
    Close,
    Comma,
    Colon,
    /// A name, a number or a string.
    Word,
}

#[derive(Clone, Copy)]
struct Token {
    kind: Kind,
    start: usize,
    end: usize,
}

/// One field, entry or element. Its parts follow one another in the text.
#[derive(Clone, Copy, Default)]
pub struct Item<'a> {
    /// From the end of the line before, or from the comma before if that is on this line.
    pub before: &'a str,
    /// A field's name or an entry's key, with the colon and the space after it.
    pub label: &'a str,
    pub value: &'a str,
    /// The comma, and the rest of the line unless another item is on it.
    pub after: &'a str,
}

/// Items in brackets. `Some`, or a variant that only wraps a list or another variant, is part of its brackets.
pub struct Group<'a> {
    /// Such as `(`, or `Muted(Sequence([`.
    pub head: &'a str,
    /// The rest of the head's line, unless an item is on it.
    pub opening: &'a str,
    pub items: Vec<Item<'a>>,
    pub closing: &'a str,
    pub tail: &'a str,
}

/// A comment, with the spaces on either side of it.
pub struct Remark<'a> {
    pub before: &'a str,
    pub text: &'a str,
    pub after: &'a str,
}

impl<'a> Item<'a> {
    /// A file's outermost record, with all that is around it.
    pub fn root(text: &'a str) -> Self {
        // Attributes come first, in square brackets.
        let mut depth = 0;
        let is_record = |token: &Token| {
            depth += token.step();
            depth == 1 && token.kind == Kind::Open && text.as_bytes()[token.start] == b'('
        };
        let start = tokens(text, 0).find(is_record).map_or(0, |token| token.start);
        let end = value_end(text, start);
        Self { before: &text[..start], label: "", value: &text[start..end], after: &text[end..] }
    }

    /// The field's name or the entry's key, as it is spelt.
    pub fn name(&self) -> &'a str {
        tokens(self.label, 0).next().map_or("", |token| &self.label[..token.end])
    }

    pub fn has_comma(&self) -> bool {
        tokens(self.after, 0).any(|token| token.kind == Kind::Comma)
    }
}

impl<'a> Group<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let mut at = head_end(text)?;
        let mut group = Self { head: &text[..at], opening: "", items: Vec::new(), closing: "", tail: "" };
        loop {
            let next = code(text, at).find(|token| token.kind != Kind::Comma)?;
            let (gap, is_last) = (&text[at..next.start], next.kind == Kind::Close);
            let (after, before) = gap.split_at(divide(gap, is_last && !group.items.is_empty()));
            *group.items.last_mut().map_or(&mut group.opening, |item| &mut item.after) = after;
            if is_last {
                return Some(Self { closing: before, tail: &text[next.start..], ..group });
            }
            let mut rest = code(text, next.end);
            let is_labelled = next.kind == Kind::Word && rest.next()?.kind == Kind::Colon;
            let start = if is_labelled { rest.next()?.start } else { next.start };
            at = value_end(text, start).max(next.end);
            group.items.push(Item {
                before,
                label: &text[next.start..start],
                value: &text[start..at],
                after: "",
            });
        }
    }

    /// Whether `part` is a slice of the text between its brackets.
    pub fn holds(&self, part: &str) -> bool {
        (self.head.as_ptr()..=self.tail.as_ptr()).contains(&part.as_ptr())
    }

    /// Whether its items are named fields, which may come in any order.
    pub fn is_record(&self) -> bool {
        self.head.ends_with('(') && self.items.iter().all(|item| !item.label.is_empty())
    }
}

/// Quicker than [`remarks`], but a string can mislead it.
pub fn may_have_comments(text: &str) -> bool {
    text.contains("//") || text.contains("/*")
}

/// Whether what came next would be part of a `//` comment.
pub fn ends_in_line_comment(text: &str) -> bool {
    tokens(text, 0).last().is_some_and(|token| text[token.start..].starts_with("//"))
}

pub fn remarks(text: &str) -> impl Iterator<Item = Remark<'_>> {
    tokens(text, 0).filter(|token| token.kind == Kind::Comment).map(|Token { start, end, .. }| Remark {
        before: &text[text[..start].trim_end().len()..start],
        text: text[start..end].trim_end(),
        after: &text[end..text.len() - text[end..].trim_start().len()],
    })
}

/// Where the innermost opening bracket of a group ends.
fn head_end(text: &str) -> Option<usize> {
    let (mut at, is_name) = (0, |token: Token| text.as_bytes()[token.start].is_ascii_alphabetic());
    loop {
        let mut rest = code(text, at);
        let first = rest.next()?;
        if !is_name(first) {
            return (first.kind == Kind::Open).then_some(first.end);
        }
        at = rest.next().filter(|token| token.kind == Kind::Open)?.end;
        let inner = rest.next()?;
        let wraps_variant = is_name(inner) && rest.next()?.kind != Kind::Colon;
        let is_some = &text[first.start..first.end] == "Some" && inner.kind == Kind::Open;
        if !wraps_variant && !is_some && text.as_bytes()[inner.start] != b'[' {
            return Some(at);
        }
    }
}

fn value_end(text: &str, start: usize) -> usize {
    let mut depth = 0;
    let is_inside = |token: &Token| {
        depth += token.step();
        depth > 0 || (depth == 0 && token.kind != Kind::Comma)
    };
    code(text, start).take_while(is_inside).last().map_or(start, |token| token.end)
}

/// How much of what lies between two items belongs to the first.
fn divide(gap: &str, follows_last: bool) -> usize {
    let comma = tokens(gap, 0).find(|token| token.kind == Kind::Comma).map_or(0, |token| token.end);
    let mut spaces = tokens(gap, comma).filter(|token| token.kind == Kind::Space);
    let line_end = spaces.find_map(|token| Some(token.start + gap[token.start..token.end].find('\n')?));
    line_end.unwrap_or(if follows_last { gap.len() } else { comma })
}

impl Token {
    /// How it changes the depth of brackets.
    fn step(self) -> isize {
        isize::from(self.kind == Kind::Open) - isize::from(self.kind == Kind::Close)
    }
}

fn code(text: &str, at: usize) -> impl Iterator<Item = Token> {
    tokens(text, at).filter(|token| !matches!(token.kind, Kind::Space | Kind::Comment))
}

fn tokens(text: &str, mut at: usize) -> impl Iterator<Item = Token> {
    std::iter::from_fn(move || {
        let (start, (kind, length)) = (at, measure(&text.as_bytes()[at..])?);
        at = text.len().min(at + length);
        Some(Token { kind, start, end: at })
    })
}

/// The first token and its length.
fn measure(bytes: &[u8]) -> Option<(Kind, usize)> {
    let run = |goes_on: fn(u8) -> bool| 1 + bytes[1..].iter().take_while(|byte| goes_on(**byte)).count();
    Some(match bytes {
        [] => return None,
        [b'(' | b'[' | b'{', ..] => (Kind::Open, 1),
        [b')' | b']' | b'}', ..] => (Kind::Close, 1),
        [b',', ..] => (Kind::Comma, 1),
        [b':', ..] => (Kind::Colon, 1),
        [b'/', b'/', ..] => (Kind::Comment, run(|byte| byte != b'\n')),
        [b'/', b'*', ..] => (Kind::Comment, block_length(bytes)),
        [b'"', ..] => (Kind::Word, string_length(bytes)),
        [b'r', ..] if bytes.get(run(|byte| byte == b'#')) == Some(&b'"') => {
            (Kind::Word, raw_string_length(bytes, run(|byte| byte == b'#') - 1))
        }
        [first, ..] if !first.is_ascii_graphic() => (Kind::Space, run(|byte| !byte.is_ascii_graphic())),
        _ => (Kind::Word, run(|byte| byte.is_ascii_graphic() && !b"()[]{},:/\"".contains(&byte))),
    })
}

fn block_length(bytes: &[u8]) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < bytes.len() {
        (at, depth) = match bytes[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}

fn string_length(bytes: &[u8]) -> usize {
    let mut at = 1;
    while let Some(byte) = bytes.get(at).filter(|byte| **byte != b'"') {
        at += if *byte == b'\\' { 2 } else { 1 };
    }
    at + 1
}

fn raw_string_length(bytes: &[u8], hashes: usize) -> usize {
    let is_end = |end: &[u8]| end[0] == b'"' && end[1..].iter().all(|byte| *byte == b'#');
    bytes[hashes + 2..].windows(hashes + 1).position(is_end).map_or(bytes.len(), |at| at + 2 * hashes + 3)
}
