//! Changes to RON, JSON and BVH that mostly keep the syntax, and so reach what lies behind the parser.

use std::ops::Range;

use fastrand::Rng;

use super::pick;

#[rustfmt::skip]
const NUMBERS: [&str; 28] = [
    "0", "-0.0", "-1", "1", "2", "3", "4", "0.5", "0.001", "0.999999", "1e-6", "1.5e-9", "1e-30", "1e-44", "17", "90",
    "180", "255", "1000", "65536", "1e6", "3e9", "1e12", "-1e12", "3e38", "1e300", "2147483648", "4294967295",
];

/// A piece of text, and where it stands: pieces in like places can stand for one another.
struct Phrase {
    place: String,
    span: Range<usize>,
}

/// Every word, and every item between commas or line ends.
struct Parts {
    words: Vec<Phrase>,
    items: Vec<Phrase>,
}

const NUMBER: &str = "number";

impl Parts {
    fn of(text: &str) -> Self {
        let (mut words, mut items) = (Vec::new(), Vec::new());
        let (mut open, mut label, mut at) = (vec![(String::new(), 0)], "", 0);
        let separator = if text.contains(',') { ',' } else { '\n' };
        while let Some(letter) = text[at..].chars().next() {
            let is_in_word = |letter: char| letter.is_alphanumeric() || "_.-".contains(letter);
            let length = match letter {
                '"' => text[at + 1..].find('"').map_or(1, |end| end + 2),
                _ => text[at..].find(|letter| !is_in_word(letter)).unwrap_or(0).max(letter.len_utf8()),
            };
            let (word, span) = (&text[at..at + length], at..at + length);
            let (place, start) = open.last().cloned().unwrap_or_default();
            if letter == separator || ")]}".contains(letter) {
                items.push(Phrase { place, span: start..at });
                open.last_mut().into_iter().for_each(|(_, start)| *start = span.end);
                open.pop_if(|_| letter != separator);
                label = "";
            } else if "([{".contains(letter) {
                open.push((format!("{}{letter}", if label.is_empty() { &place } else { label }), span.end));
                label = "";
            } else if word.parse::<f64>().is_ok() {
                words.push(Phrase { place: NUMBER.into(), span });
            } else if length > 1 {
                words.push(Phrase { place: if label.is_empty() { place } else { label.into() }, span });
                label = word;
            }
            at += length;
        }
        items.retain(|item| !text[item.span.clone()].trim().is_empty());
        Self { words, items }
    }
}

/// Texts to borrow from.
pub struct Phrases(Vec<(String, Parts)>);

impl Phrases {
    pub fn of(texts: &[&str]) -> Self {
        Self(texts.iter().map(|&text| (text.into(), Parts::of(text))).collect())
    }

    pub fn mutate(&self, text: &mut String, rng: &mut Rng) {
        let own = (text.clone(), Parts::of(text));
        let numbers = own.1.words.iter().filter(|word| word.place == NUMBER).collect::<Vec<_>>();
        let (Some(number), Some(word), Some(item)) =
            (rng.choice(numbers), rng.choice(&own.1.words), rng.choice(&own.1.items))
        else {
            return;
        };
        // Names agree only within one text.
        let sources = if rng.bool() { std::slice::from_ref(&own) } else { &self.0[..] };
        let like = |phrase: &Phrase, kind: fn(&Parts) -> &[Phrase], rng: &mut Rng| {
            let all = sources.iter().flat_map(|(text, parts)| {
                let alike = kind(parts).iter().filter(|other| other.place == phrase.place);
                alike.map(|other| &text[other.span.clone()])
            });
            rng.choice(all.collect::<Vec<_>>()).unwrap_or_default().to_owned()
        };
        let separator = if text.contains(',') { "," } else { "\n" };
        let with_separator =
            item.span.start..item.span.end + usize::from(text[item.span.end..].starts_with(separator));
        let (span, new) = match rng.u8(..20) {
            0..=6 => (number.span.clone(), pick(&NUMBERS, rng).into()),
            7 => (number.span.clone(), (rng.f64() * 4.0 - 1.0).to_string()),
            8..=10 => (word.span.clone(), like(word, |parts| &parts.words, rng)),
            11..=12 => (item.span.clone(), like(item, |parts| &parts.items, rng)),
            13..=16 => (item.span.start..item.span.start, like(item, |parts| &parts.items, rng) + separator),
            17..=18 => (with_separator, String::new()),
            _ => {
                let at = text.floor_char_boundary(rng.usize(..text.len()));
                (
                    at..at,
                    pick(&["\"", "\\", "(", "]", "}", "/*", "//", "é", "\u{feff}", "\0", "\r", "*"], rng)
                        .into(),
                )
            }
        };
        text.replace_range(span, &new);
    }
}
