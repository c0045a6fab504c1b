//! Splits the text into words, and knows where it is.

use crate::{Error, Position};

#[derive(Clone)]
pub struct Words<'a> {
    text: &'a str,
    /// Where the last word starts.
    start: usize,
    /// Where it ends.
    end: usize,
}

fn is_punctuation(byte: u8) -> bool {
    matches!(byte, b'{' | b'}' | b':')
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, start: 0, end: 0 }
    }

    /// The next word, brace or colon; empty at the end of the text.
    #[inline]
    pub fn next(&mut self) -> &'a str {
        let rest = self.text.as_bytes()[self.end..].trim_ascii_start();
        let length = rest.iter().position(|byte| byte.is_ascii_whitespace() || is_punctuation(*byte));
        self.start = self.text.len() - rest.len();
        self.end = self.start + length.map_or(rest.len(), |length| length.max(1));
        &self.text[self.start..self.end]
    }

    pub fn peek(&self) -> &'a str {
        self.clone().next()
    }

    /// Takes the next word if it is `keyword`, in either case.
    pub fn accept(&mut self, keyword: &str) -> bool {
        self.peek().eq_ignore_ascii_case(keyword) && !self.next().is_empty()
    }

    pub fn expect(&mut self, keyword: &str) -> Result<(), Error> {
        if self.next().eq_ignore_ascii_case(keyword) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{keyword}`")))
        }
    }

    /// What is left of the line up to any brace. Names may have spaces and colons.
    pub fn rest_of_line(&mut self) -> &'a str {
        let rest = &self.text[self.end..];
        let line = &rest[..rest.find(['\n', '\r', '{']).unwrap_or(rest.len())];
        self.end += line.len();
        line.trim()
    }

    pub fn is_at_line_end(&self) -> bool {
        self.text[self.end..]
            .trim_start_matches([' ', '\t'])
            .bytes()
            .next()
            .is_none_or(|byte| byte.is_ascii_whitespace())
    }

    #[inline]
    pub fn number(&mut self) -> Result<f32, Error> {
        self.next()
            .parse()
            .ok()
            .filter(|number: &f32| number.is_finite())
            .ok_or_else(|| self.expected("a finite number"))
    }

    pub fn count(&mut self) -> Result<usize, Error> {
        self.next().parse().map_err(|_| self.expected("a whole number"))
    }

    pub fn bytes_left(&self) -> usize {
        self.text.len() - self.end
    }

    /// An error at the last word.
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error { position: Some(Position::of(self.text, self.start)), ..Error::new(cause) }
    }

    pub fn expected(&self, what: &str) -> Error {
        match &self.text[self.start..self.end] {
            "" => self.error(format!("expected {what}, but the file ends")),
            word => self.error(format!("expected {what}, but found `{word:.40}`")),
        }
    }
}
